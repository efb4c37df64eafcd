//! How a definition is built, and what each step of a run has done.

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
    /// Its name.
    pub name: String,
    /// What it does, or for a group its mode.
    pub kind: StepKind,
    /// The activity type, image, template, signal, duration or error type that it names, unless that is an expression.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// The step that it is within.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// How many steps it is within.
    pub depth: usize,
    /// Which part of its parent, or of the run, it belongs to.
    pub part: Part,
    /// The siblings that must end before it begins: its `needs`, or in a sequence the step before it.
    pub needs: Vec<String>,
    /// Whether it has an `if`.
    pub conditional: bool,
    /// Whether it has a `forEach`.
    pub for_each: bool,
    /// Whether it has a `repeat`.
    pub repeat: bool,
    /// Whether a step around it has either.
    pub in_loop: bool,
    /// Whether it has a `compensate`.
    pub compensated: bool,
}

/// What a step does, or for a group its mode.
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

/// Every step of a run. Its size does not grow with the width of a loop.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RunSteps {
    /// The run's id.
    pub id: RunId,
    /// In the order written, so each comes after its parent.
    pub steps: Vec<StepReport>,
    /// If the history is pruned or over 256 MiB, the time that counts and times begin at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<Timestamp>,
    /// False if this tells of only the first part of a long history. Asking again reads on.
    pub complete: bool,
}

/// A step, and in summary what it has done.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StepReport {
    /// How it is written.
    #[serde(flatten)]
    pub outline: StepOutline,
    /// Where it stands. Inside a loop it is running if it is in any item, and has failed if it has in any.
    pub phase: Phase,
    /// When it first began.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_at: Option<Timestamp>,
    /// When it last ended, unless it is running.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<Timestamp>,
    /// The items of its `forEach`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Progress>,
    /// Its executions: one, or one for each item or round.
    pub executions: Counts,
    /// The executions of its `compensate`.
    pub undos: Counts,
    /// How many attempts its executions have made in all.
    pub attempts: u64,
    /// What it waits for, in words: at most the first 3 things.
    pub waiting: Vec<String>,
    /// The last error that it ended with or caught, with no details and a short message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
    /// When its latest attempts and undos ran, unless it loops or is inside a loop.
    pub spans: Vec<Span>,
}

/// How many executions are in each phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[allow(missing_docs)]
pub struct Counts {
    pub running: u64,
    pub succeeded: u64,
    /// How many of those that succeeded did so by a `catch`.
    pub caught: u64,
    pub failed: u64,
    /// Cancelled or terminated.
    pub cancelled: u64,
    pub skipped: u64,
}

/// The times of one attempt.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Span {
    /// Where it stands. It is pending while it waits for a worker.
    pub phase: Phase,
    /// Whether it is an attempt to undo the step.
    pub undo: bool,
    /// When it became ready.
    pub queued_at: Timestamp,
    /// When it began.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_at: Option<Timestamp>,
    /// When it ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<Timestamp>,
}

/// Some executions of one step: the 10 that have run the longest, the last 20 with an error, and the last 10 others.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct StepExecutions {
    /// In the order that they began.
    pub executions: Vec<Execution>,
    /// False if this tells of only the first part of a long history. Asking again reads on.
    pub complete: bool,
}

/// One time that a step, or its undo, was carried out, with all its attempts.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Execution {
    /// Tells it from the run's other executions. Later ones have higher numbers.
    pub number: u64,
    /// Its item or round in each loop around it, outermost first.
    pub indexes: Vec<u64>,
    /// Whether it is of the step's `compensate`.
    pub undo: bool,
    /// Where it stands.
    pub phase: Phase,
    /// When it began.
    pub started_at: Timestamp,
    /// When it ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<Timestamp>,
    /// The queue of its activity.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queue: Option<String>,
    /// The name of its child run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub child: Option<String>,
    /// What its activity, pod or child was given, or what its `set` wrote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<Excerpt>,
    /// Its output. A group has one only if something reads it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<Excerpt>,
    /// The error that it ended with, or that it caught. Long details are left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
    /// Its last 10 attempts.
    pub attempts: Vec<AttemptReport>,
}

/// One attempt of an [`Execution`].
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct AttemptReport {
    /// Which it is, from 1.
    pub number: u32,
    /// Its id, if it is for a worker. `GET logs` takes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<AttemptId>,
    /// The pod or machine that it ran on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    /// When it ran.
    #[serde(flatten)]
    pub span: Span,
    /// Why it failed or was lost, with no details and a short message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
}

/// The beginning of a payload. History has all of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Excerpt {
    /// Its JSON text, which is cut short if it has fewer bytes than `size`.
    pub text: String,
    /// The bytes in the whole.
    pub size: usize,
}

impl Excerpt {
    /// At most `max` bytes of `payload`.
    pub fn of(payload: &Payload, max: usize) -> Self {
        let text = payload.text();
        Self {
            text: text[..text.floor_char_boundary(max)].to_owned(),
            size: text.len(),
        }
    }
}
