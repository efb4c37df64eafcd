//! The structure of a definition, and reports of what each step of a run has done.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::ids::{AttemptId, RunId};
use crate::payload::Payload;
use crate::runs::{Phase, Progress};

/// A step as it is written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StepOutline {
    /// The step's name.
    pub name: String,
    /// The step's action, or the mode of a group.
    pub kind: StepKind,
    /// The activity type, image, template, signal, duration or error type that the step names,
    /// unless that name is an expression.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// The step that encloses this step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// The number of steps that enclose this step.
    pub depth: usize,
    /// The part of the parent, or of the run, that the step belongs to.
    pub part: Part,
    /// The siblings that must end before the step starts: its `needs`, or the previous step in a
    /// sequence.
    pub needs: Vec<String>,
    /// True if the step has an `if`.
    pub conditional: bool,
    /// True if the step has a `forEach`.
    pub for_each: bool,
    /// True if the step has a `repeat`.
    pub repeat: bool,
    /// True if an enclosing step has a `forEach` or a `repeat`.
    pub in_loop: bool,
    /// True if the step has a `compensate`.
    pub compensated: bool,
}

/// The step's action, or the mode of a group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[allow(missing_docs)]
pub enum StepKind {
    Activity,
    Pod,
    Sleep,
    Signal,
    Workflow,
    Set,
    Fail,
    #[default]
    Sequence,
    Parallel,
    Race,
    Switch,
}

/// The list of steps that a step is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[allow(missing_docs)]
pub enum Part {
    #[default]
    Steps,
    Catch,
    Finally,
}

/// Every step of a run. The size of this body does not grow with the number of items in a loop.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RunSteps {
    /// The run's id.
    pub id: RunId,
    /// The steps in the order written, so each step comes after its parent.
    pub steps: Vec<StepReport>,
    /// The time from which counts and times are known, if the history is pruned or is over 256 MiB.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<Timestamp>,
    /// False if the answer covers only the first part of a long history. Ask again to read further.
    pub complete: bool,
}

/// A step, and a summary of what the step has done.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StepReport {
    /// The step as it is written.
    #[serde(flatten)]
    pub outline: StepOutline,
    /// The step's phase. A step inside a loop is running if it is running in any item, and has
    /// failed if it has failed in any item.
    pub phase: Phase,
    /// The time at which the step first started.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_at: Option<Timestamp>,
    /// The time at which the step last ended, unless the step is running.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<Timestamp>,
    /// The progress of the step's `forEach`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Progress>,
    /// The counts of the step's executions. A step has one execution, or one for each item or
    /// round.
    pub executions: Counts,
    /// The counts of the executions of the step's `compensate`.
    pub undos: Counts,
    /// The total number of attempts of the step's executions.
    pub attempts: u64,
    /// Descriptions of the first 3 things that the step is waiting for.
    pub waiting: Vec<String>,
    /// The last error that the step ended with or caught, with no details and a short message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
    /// The times of the latest attempts of the step and its compensation, unless the step loops or
    /// is inside a loop.
    pub spans: Vec<Span>,
}

/// The number of executions in each phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[allow(missing_docs)]
pub struct Counts {
    pub running: u64,
    pub succeeded: u64,
    /// The number of executions that succeeded because a `catch` handled their error.
    pub caught: u64,
    pub failed: u64,
    /// The number of executions that were cancelled or terminated.
    pub cancelled: u64,
    pub skipped: u64,
}

/// The times of one attempt.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Span {
    /// The attempt's phase. An attempt is pending while it waits for a worker.
    pub phase: Phase,
    /// True if the attempt belongs to the step's compensation.
    pub undo: bool,
    /// The time at which the attempt became ready.
    pub queued_at: Timestamp,
    /// The time at which the attempt started.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_at: Option<Timestamp>,
    /// The time at which the attempt ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<Timestamp>,
}

/// Some executions of one step: the 10 that have run the longest, the last 20 with an error, and
/// the last 10 others.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct StepExecutions {
    /// The executions, in the order in which they started.
    pub executions: Vec<Execution>,
    /// False if the answer covers only the first part of a long history. Ask again to read further.
    pub complete: bool,
}

/// One execution of a step or of its compensation, with the execution's attempts.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Execution {
    /// A number that is unique among the run's executions. Later executions have higher numbers.
    pub number: u64,
    /// The item or round of the execution in each enclosing loop, outermost first.
    pub indexes: Vec<u64>,
    /// True if this is an execution of the step's `compensate`.
    pub undo: bool,
    /// The execution's phase.
    pub phase: Phase,
    /// The time at which the execution started.
    pub started_at: Timestamp,
    /// The time at which the execution ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<Timestamp>,
    /// The queue of the step's activity.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queue: Option<String>,
    /// The name of the step's child run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub child: Option<String>,
    /// The input of the activity, pod or child, or the values that a `set` wrote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<Excerpt>,
    /// The execution's output. A group has an output only if something reads the output.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<Excerpt>,
    /// The error that the execution ended with or caught. Long details are left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
    /// The execution's last 10 attempts.
    pub attempts: Vec<AttemptReport>,
}

/// One attempt of an [`Execution`].
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct AttemptReport {
    /// The attempt's number, starting at 1.
    pub number: u32,
    /// The attempt's id, if the attempt is for a worker. `GET logs` takes this id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<AttemptId>,
    /// The pod or machine that the attempt ran on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    /// The attempt's phase and times.
    #[serde(flatten)]
    pub span: Span,
    /// The error of an attempt that failed or was lost, with no details and a short message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
}

/// The beginning of a payload. The history has the whole payload.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Excerpt {
    /// The payload's JSON text. The text has been cut short if it has fewer bytes than `size`.
    pub text: String,
    /// The size of the whole payload in bytes.
    pub size: usize,
}

impl Excerpt {
    /// Takes at most `max` bytes of `payload`.
    pub fn of(payload: &Payload, max: usize) -> Self {
        let text = payload.text();
        Self {
            text: text[..text.floor_char_boundary(max)].to_owned(),
            size: text.len(),
        }
    }
}
