//! Starting and reading runs.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::ids::RunId;
use crate::labels::Labels;
use crate::payload::Payload;

/// Where a run or a step stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Phase {
    /// Not begun.
    #[default]
    Pending,
    /// Begun and not ended.
    Running,
    /// Ended with an output.
    Succeeded,
    /// Ended with an error.
    Failed,
    /// Stopped, and undone.
    Cancelled,
    /// Stopped, with nothing undone.
    Terminated,
    /// A step that did not run.
    Skipped,
}

impl Phase {
    /// Whether nothing more will happen.
    pub fn has_ended(self) -> bool {
        !matches!(self, Self::Pending | Self::Running)
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl FromStr for Phase {
    type Err = serde::de::value::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::deserialize(text.into_deserializer())
    }
}

/// The body of `POST /runs`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StartRequest {
    /// The `WorkflowTemplate` to run.
    pub template: String,
    /// Makes the request safe to send again. Without one, a name is made up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The run's input.
    #[serde(default)]
    pub input: Payload,
    /// What the run can be found by.
    #[serde(default, skip_serializing_if = "Labels::is_empty")]
    pub labels: Labels,
    /// Answer when the run ends.
    #[serde(default)]
    pub wait: bool,
}

/// The body of `POST /runs/{name}/rollback`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RollbackRequest {
    /// The step to run on from.
    pub to: String,
}

/// The answer to a call that starts or steers a run.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RunSummary {
    /// The run's name.
    pub name: String,
    /// The run's id.
    pub id: RunId,
    /// Where it stands.
    pub phase: Phase,
    /// Its output, once it has succeeded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<Payload>,
    /// Why it did not succeed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
}

/// All that there is to see of a run, but its history.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RunView {
    /// The run's name.
    pub name: String,
    /// The run's id.
    pub id: RunId,
    /// Where it stands.
    pub phase: Phase,
    /// Its output, once it has succeeded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<Payload>,
    /// Why it did not succeed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
    /// The template that it was started from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub template: Option<String>,
    /// What it can be found by.
    #[serde(default, skip_serializing_if = "Labels::is_empty")]
    pub labels: Labels,
    /// When it began.
    pub started_at: Timestamp,
    /// When it ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<Timestamp>,
    /// Whether it is paused.
    pub paused: bool,
    /// How many of its top-level steps have ended.
    pub progress: Progress,
    /// What it waits for: at most the first 20 things.
    pub waiting: Vec<Wait>,
    /// Why it cannot go on without help.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stalled: Option<String>,
    /// Its steps, but those inside loops, in the order written.
    pub steps: Vec<StepView>,
    /// Its input.
    pub input: Payload,
    /// What `set` has written.
    pub vars: BTreeMap<String, Payload>,
    /// How many signals of each name no step has taken.
    pub unread_signals: BTreeMap<String, usize>,
    /// The undos that gave up: at most the first 20.
    pub failed_undos: Vec<Failure>,
}

/// A count of things done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Progress {
    /// How many are done.
    pub done: u64,
    /// How many there are.
    pub total: u64,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.done, self.total)
    }
}

/// One thing that a run waits for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Wait {
    /// The step that waits.
    pub step: String,
    /// What for, in words.
    #[serde(rename = "for")]
    pub what: String,
    /// Why the step waits, for programs. Timers, locks and running attempts have no reason.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<WaitReason>,
    /// The name of the queue, template, signal or child run that `reason` is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// True if the step's undo is waiting, and not the step itself.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub undo: bool,
}

/// Why a step waits. Later versions may add reasons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum WaitReason {
    /// No worker of the queue has taken the task yet.
    Worker,
    /// The queue does not exist.
    QueueNotFound,
    /// The queue is paused.
    QueuePaused,
    /// The task's pod cannot be created, scheduled or started.
    PodBlocked,
    /// The child's template does not exist.
    TemplateNotFound,
    /// The signal has not been sent.
    Signal,
    /// The child run has not ended.
    ChildRun,
    /// An attempt has failed, and the next one is not due yet.
    RetryBackoff,
    /// A reason that this version does not know.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl Wait {
    /// Returns true if the wait is unlikely to end until a person acts.
    pub fn is_blocked(&self) -> bool {
        use WaitReason::{PodBlocked, QueueNotFound, QueuePaused, TemplateNotFound};
        matches!(
            self.reason,
            Some(QueueNotFound | QueuePaused | PodBlocked | TemplateNotFound)
        )
    }
}

impl fmt::Display for Wait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: waiting for {}",
            if self.step.is_empty() {
                "the run"
            } else {
                &self.step
            },
            self.what
        )
    }
}

/// One step of a [`RunView`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StepView {
    /// The step's name.
    pub name: String,
    /// Where it stands.
    pub phase: Phase,
    /// How many groups it is within.
    pub depth: usize,
    /// The items of a `forEach` that is running.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Progress>,
    /// The error that it ended with, or that it caught.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
}

/// One run in a list.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RunRow {
    /// The run's name.
    pub name: String,
    /// The run's id.
    pub id: RunId,
    /// Where it stands.
    pub phase: Phase,
    /// The template that it was started from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub template: Option<String>,
    /// What it can be found by.
    #[serde(default, skip_serializing_if = "Labels::is_empty")]
    pub labels: Labels,
    /// When it began.
    pub started_at: Timestamp,
    /// When it ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<Timestamp>,
}

/// Runs, newest first.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RunPage {
    /// The runs of this page.
    pub runs: Vec<RunRow>,
    /// Pass it as `after` for the next page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<RunId>,
}

/// One thing that happened in a run.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct HistoryEvent {
    /// When it was recorded.
    pub time: Timestamp,
    /// What happened.
    #[serde(rename = "type")]
    pub kind: String,
    /// The step that it happened to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<String>,
    /// Its particulars, which depend on the type.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub data: BTreeMap<String, Payload>,
}

/// Events, oldest first.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct HistoryPage {
    /// The events of this page.
    pub events: Vec<HistoryEvent>,
    /// Pass it as `after` for the next page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<u64>,
}

/// Some of what one attempt printed.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct LogLines {
    /// Its step.
    pub step: String,
    /// Its number, from 1.
    pub attempt: u32,
    /// The text.
    pub text: String,
}

/// Logs, in the order that they were stored.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct LogPage {
    /// The logs of this page.
    pub chunks: Vec<LogLines>,
    /// Pass it as `after` for what comes next, now or later.
    pub next: i64,
    /// Whether the run has ended, and nothing comes next.
    pub ended: bool,
}

/// The work on a queue.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueueLoad {
    /// Tasks that wait for a worker.
    pub ready: u64,
    /// Tasks that a worker has.
    pub running: u64,
    /// How many of the two together the queue's limits let run. A pool is sized by this.
    pub wanted: u64,
    /// The hosts whose workers have been heard from lately.
    pub workers: u64,
    /// How long the oldest ready task has waited.
    pub oldest_wait_seconds: u64,
}

/// The runs that a call has deleted.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct DeletedRuns {
    /// The name that they had.
    pub name: String,
    /// Their ids, oldest first.
    pub ids: Vec<RunId>,
}
