// Draws steps as bars on a time axis.

import { h } from "./dom.js";
import { duration, elapsed } from "./format.js";
import { stepLink } from "./graph.js";
import { phaseIcon } from "./parts.js";

const SECOND = 1000;
const MINUTE = 60_000;
const HOUR = 3_600_000;
const DAY = 86_400_000;
const INTERVALS = [
  ...[1, 10, 100].flatMap((unit) => [unit, 2 * unit, 5 * unit]),
  ...[SECOND, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((number) => number * unit)),
  ...[1, 2, 6, 12].map((number) => number * HOUR),
  ...[1, 2, 7, 30, 100, 365].map((number) => number * DAY),
];
const MAX_TICKS = 6;

/** @param {Run} run @param {Step[]} steps @param {string} [chosen] */
export function timeline(run, steps, chosen) {
  const start = Date.parse(run.startedAt);
  const end = run.endedAt ? Date.parse(run.endedAt) : Date.now();
  const length = Math.max(end - start, 1);
  const share = (/** @type {string | undefined} */ time) =>
    Math.min(100, (100 * ((time ? Date.parse(time) : end) - start)) / length);
  const interval = INTERVALS.find((size) => length / size <= MAX_TICKS) ?? length / MAX_TICKS;
  const ticks = Array.from({ length: Math.ceil((0.93 * length) / interval) }, (_, index) => index * interval);

  /** @param {string} kind @param {string} title @param {string} from @param {string} [until] */
  const bar = (kind, title, from, until) =>
    h(`i.${kind}`, {
      title: `${title}: ${elapsed({ startedAt: from, endedAt: until })}`,
      style: `left: ${share(from)}%; width: ${share(until) - share(from)}%`,
    });

  /** @param {Span} span */
  const attempt = ({ phase, undo, queuedAt, startedAt, endedAt }) => [
    bar("queued", "Waiting for a worker", queuedAt, startedAt ?? endedAt),
    startedAt && bar(undo && phase !== "Failed" ? "Stalled" : phase, undo ? "Undo" : "Attempt", startedAt, endedAt),
  ];

  /** @param {Step} step */
  const row = (step) =>
    h(
      "a.row",
      stepLink(step, chosen),
      h("span.name", { style: `padding-left: ${step.depth * 14}px` }, phaseIcon(step.phase), h("span", {}, step.name)),
      h(
        "span.track",
        {},
        step.startedAt &&
          step.phase !== "Skipped" &&
          bar(step.spans.length ? `whole.${step.phase}` : step.phase, step.phase, step.startedAt, step.endedAt),
        step.spans.map(attempt),
      ),
      h("span.quiet", {}, step.phase !== "Skipped" && elapsed(step)),
    );

  const axis = ticks.map((tick) =>
    h("small", { style: `left: ${(100 * tick) / length}%` }, tick ? duration(tick) : "0"),
  );
  const legend = [
    ["queued", "waiting for a worker"],
    ["Succeeded", "succeeded"],
    ["Failed", "failed"],
    ["Stalled", "undo"],
  ];
  return h(
    "div.card.timeline",
    { role: "group", "aria-label": "Timeline", style: `--tick: ${(100 * interval) / length}%` },
    h("div.row", {}, h("span"), h("span.track", {}, axis)),
    steps.map(row),
    h(
      "p.legend",
      {},
      legend.map(([kind, meaning]) => h("span", {}, h(`i.${kind}`), meaning)),
    ),
  );
}
