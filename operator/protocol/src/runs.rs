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

/// The state of a run or a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Phase {
    /// The run or step has not started.
    #[default]
    Pending,
    /// The run or step has started and has not ended.
    Running,
    /// The run or step ended with an output.
    Succeeded,
    /// The run or step ended with an error.
    Failed,
    /// The run or step was stopped, and its compensations have run.
    Cancelled,
    /// The run or step was stopped without running compensations.
    Terminated,
    /// The step did not run.
    Skipped,
}

impl Phase {
    /// Returns true if nothing more will happen.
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
    /// The run's name, which makes the request safe to send again. By default the run gets a
    /// generated name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The run's input.
    #[serde(default)]
    pub input: Payload,
    /// The run's labels, by which lists of runs can be filtered.
    #[serde(default, skip_serializing_if = "Labels::is_empty")]
    pub labels: Labels,
    /// If true, the server answers when the run ends.
    #[serde(default)]
    pub wait: bool,
}

/// The body of `POST /runs/{name}/rollback`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RollbackRequest {
    /// The step from which the run continues.
    pub to: String,
}

/// The answer to a call that starts or controls a run.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RunSummary {
    /// The run's name.
    pub name: String,
    /// The run's id.
    pub id: RunId,
    /// The run's phase.
    pub phase: Phase,
    /// The run's output, once the run has succeeded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<Payload>,
    /// The error of a run that did not succeed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
}

/// The full state of a run, without its history.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RunView {
    /// The run's name.
    pub name: String,
    /// The run's id.
    pub id: RunId,
    /// The run's phase.
    pub phase: Phase,
    /// The run's output, once the run has succeeded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<Payload>,
    /// The error of a run that did not succeed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
    /// The template that the run was started from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub template: Option<String>,
    /// The run's labels, by which lists of runs can be filtered.
    #[serde(default, skip_serializing_if = "Labels::is_empty")]
    pub labels: Labels,
    /// The time at which the run started.
    pub started_at: Timestamp,
    /// The time at which the run ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<Timestamp>,
    /// True if the run is paused.
    pub paused: bool,
    /// The number of top-level steps that have ended, and their total.
    pub progress: Progress,
    /// The first 20 things that the run is waiting for.
    pub waiting: Vec<Wait>,
    /// The reason why the run cannot continue without help.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stalled: Option<String>,
    /// The run's steps in the order written, except those inside loops.
    pub steps: Vec<StepView>,
    /// The run's input.
    pub input: Payload,
    /// The variables that `set` steps have written.
    pub vars: BTreeMap<String, Payload>,
    /// The number of signals of each name that no step has taken.
    pub unread_signals: BTreeMap<String, usize>,
    /// The errors of the first 20 compensations that gave up.
    pub failed_undos: Vec<Failure>,
}

/// A count of things done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Progress {
    /// The number that are done.
    pub done: u64,
    /// The total number.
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
    /// A description of the thing that the step waits for.
    #[serde(rename = "for")]
    pub what: String,
    /// The reason for the wait, for programs. Timers, locks and running attempts have no reason.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<WaitReason>,
    /// The name of the queue, template, signal or child run that `reason` is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// True if the step's compensation is waiting, and not the step itself.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub undo: bool,
}

/// The reason why a step waits. Later versions may add reasons.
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
    /// The step's phase.
    pub phase: Phase,
    /// The number of groups that enclose the step.
    pub depth: usize,
    /// The items of a `forEach` that is running.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Progress>,
    /// The error that the step ended with or caught.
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
    /// The run's phase.
    pub phase: Phase,
    /// The template that the run was started from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub template: Option<String>,
    /// The run's labels, by which lists of runs can be filtered.
    #[serde(default, skip_serializing_if = "Labels::is_empty")]
    pub labels: Labels,
    /// The time at which the run started.
    pub started_at: Timestamp,
    /// The time at which the run ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<Timestamp>,
}

/// Runs, newest first.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RunPage {
    /// The runs of this page.
    pub runs: Vec<RunRow>,
    /// The cursor to pass as `after` for the next page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<RunId>,
}

/// One thing that happened in a run.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct HistoryEvent {
    /// The time at which the event was recorded.
    pub time: Timestamp,
    /// The type of the event.
    #[serde(rename = "type")]
    pub kind: String,
    /// The step that the event belongs to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<String>,
    /// The event's data, which depends on the type.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub data: BTreeMap<String, Payload>,
}

/// Events, oldest first.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct HistoryPage {
    /// The events of this page.
    pub events: Vec<HistoryEvent>,
    /// The cursor to pass as `after` for the next page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<u64>,
}

/// A piece of one attempt's logs.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct LogLines {
    /// The attempt's step.
    pub step: String,
    /// The attempt's number, starting at 1.
    pub attempt: u32,
    /// The text.
    pub text: String,
}

/// Logs, in the order that they were stored.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct LogPage {
    /// The logs of this page.
    pub chunks: Vec<LogLines>,
    /// The cursor to pass as `after` for further logs, now or later.
    pub next: i64,
    /// True if the run has ended and has no further logs.
    pub ended: bool,
}

/// The current load of a queue.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueueLoad {
    /// The number of tasks that are waiting for a worker.
    pub ready: u64,
    /// The number of tasks that workers are running.
    pub running: u64,
    /// The number of ready and running tasks that the queue's limits allow to run. A pool is sized
    /// by this number.
    pub wanted: u64,
    /// The number of hosts whose workers have polled recently.
    pub workers: u64,
    /// The time for which the oldest ready task has waited.
    pub oldest_wait_seconds: u64,
}

/// The runs that a call has deleted.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct DeletedRuns {
    /// The name that the runs had.
    pub name: String,
    /// The ids of the runs, oldest first.
    pub ids: Vec<RunId>,
}
