// The parts of the API's responses that the page reads. /openapi.json describes them.

type Phase = "Pending" | "Running" | "Succeeded" | "Failed" | "Cancelled" | "Terminated" | "Skipped";
type Failure = { type: string; message: string; details?: unknown; step?: string };
type Progress = { done: number; total: number };
type WaitReason =
  | "Worker"
  | "QueueNotFound"
  | "QueuePaused"
  | "PodBlocked"
  | "TemplateNotFound"
  | "Signal"
  | "ChildRun"
  | "RetryBackoff";
type Wait = { step: string; for: string; reason?: WaitReason; name?: string };
type Excerpt = { text: string; size: number };
type Counts = Record<"running" | "succeeded" | "caught" | "failed" | "cancelled" | "skipped", number>;
type Span = { phase: Phase; undo: boolean; queuedAt: string; startedAt?: string; endedAt?: string };
type Attempt = Span & { number: number; id?: string; host?: string; error?: Failure };
type Sample = { time: string; ready: number; running: number; workers: number };
type Chunk = { step: string; attempt: number; text: string };
type HistoryEvent = { time: string; type: string; step?: string; data?: Record<string, unknown> };

interface RunRow {
  name: string;
  id: string;
  phase: Phase;
  template?: string;
  labels?: Record<string, string>;
  startedAt: string;
  endedAt?: string;
}

interface Run extends RunRow {
  input: unknown;
  output?: unknown;
  error?: Failure;
  paused: boolean;
  progress: Progress;
  waiting: Wait[];
  stalled?: string;
  vars: Record<string, unknown>;
  unreadSignals: Record<string, number>;
  failedUndos: Failure[];
}

interface Outline {
  name: string;
  kind: string;
  subject?: string;
  parent?: string;
  depth: number;
  part: "Steps" | "Catch" | "Finally";
  needs: string[];
  conditional: boolean;
  forEach: boolean;
  repeat: boolean;
  inLoop: boolean;
  compensated: boolean;
}

interface Step extends Outline {
  phase: Phase;
  startedAt?: string;
  endedAt?: string;
  items?: Progress;
  executions: Counts;
  undos: Counts;
  attempts: number;
  waiting: string[];
  error?: Failure;
  spans: Span[];
}

interface Execution {
  number: number;
  indexes: number[];
  undo: boolean;
  phase: Phase;
  startedAt: string;
  endedAt?: string;
  queue?: string;
  child?: string;
  input?: Excerpt;
  output?: Excerpt;
  error?: Failure;
  attempts: Attempt[];
}

interface Load {
  ready: number;
  running: number;
  workers: number;
  oldestWaitSeconds: number;
}

interface Queue extends Load {
  name: string;
  paused: boolean;
  samples: Sample[];
}

interface Schedule {
  name: string;
  cron: string;
  timeZone: string;
  template: string;
  suspend: boolean;
  next: string[];
  queued: number;
  lastRun?: string;
  error?: string;
}

interface Schema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  properties?: Record<string, Schema>;
  required?: string[];
}

/** A child of an element. Anything but a node becomes text, or nothing. */
type Child = Node | string | number | false | null | undefined | Child[];

interface JSON {
  rawJSON?(text: string): unknown;
}
