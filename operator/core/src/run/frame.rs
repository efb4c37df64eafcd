//! One node of a plan, in progress.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;
use pawl_protocol::{Failure, Nonce, Payload, Phase, WorkerId};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::defaults::is_default;
use super::frame_id::FrameId;
use super::job::Job;
use super::message::Reopen;
use super::outcome::Outcome;
use crate::expr::Items;
use crate::plan::{NodeId, StepId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Frame {
    pub node: NodeId,
    pub parent: Option<FrameId>,
    /// The frame's position in its parent: the index of the child, item, round or attempt.
    pub slot: u64,
    /// The idempotency key of the frame's step.
    pub key: Uuid,
    /// The bytes of the job, the items or the child's input that the frame works on.
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "weight")]
    pub input_bytes: usize,
    /// The number of children that have started, not counting compensations.
    #[serde(default, skip_serializing_if = "is_default")]
    pub entered: u64,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub children: BTreeSet<FrameId>,
    /// The outcome of the child that decides this frame's outcome, which is usually the last child
    /// to end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last: Option<Outcome>,
    /// The earlier outcome that the running handler or retry responds to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prior: Option<Outcome>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Outcome>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cancelled: bool,
    /// The error that the step's `catch` handled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caught: Option<Arc<Failure>>,
    /// The files that the step has stored: a map, or a list under `forEach`.
    #[serde(default, skip_serializing_if = "Payload::is_null")]
    pub files: Payload,
    /// The checkpoint that the task's last attempt left for the next attempt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checkpoint: Option<Box<Checkpoint>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub timer: Timer,
    /// The compensations that steps within the frame have registered, oldest first.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(rename = "undos")]
    pub compensations: BTreeMap<u64, Compensation>,
    /// For a `retry`: the children that its attempts have asked for, by the key of their step.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub earlier_children: BTreeMap<Uuid, EarlierChild>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub locals: Locals,
    #[serde(default, skip_serializing_if = "is_default")]
    pub detail: Detail,
}

/// The data that an attempt left for the next, and the digest of the `config` under which the
/// attempt ran.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub data: Payload,
    pub config: Option<Uuid>,
}

impl Frame {
    pub(super) fn new(node: NodeId, parent: Option<FrameId>, slot: u64, key: Uuid) -> Self {
        Self {
            node,
            parent,
            slot,
            key,
            ..Self::default()
        }
    }

    pub(super) fn is_stopping(&self) -> bool {
        self.cancelled || self.ending.is_some()
    }

    /// Returns true if an attempt, a child run or a child frame has yet to stop.
    pub(super) fn is_busy(&self) -> bool {
        match &self.detail {
            Detail::Attempt(attempt) => matches!(attempt.status, AttemptStatus::Leased(_)),
            Detail::Child { .. } => true,
            _ => !self.children.is_empty(),
        }
    }

    pub(super) fn has_failed_child(&self) -> bool {
        self.last.as_ref().is_some_and(|last| !last.is_ok())
    }

    /// Returns the outcome that the frame would end with now.
    pub(super) fn outcome(&self) -> Outcome {
        match (&self.ending, &self.last) {
            (Some(failed @ Outcome::Failed(_)), _) => failed.clone(),
            _ if self.cancelled => Outcome::Cancelled,
            (Some(ending), _) => ending.clone(),
            (None, None | Some(Outcome::Skipped)) => Outcome::null(),
            (None, Some(last)) => last.clone(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Timer {
    #[default]
    Unset,
    Set(Timestamp),
    Fired,
}

/// The names and step records that a frame adds to the scope of its descendants.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Locals {
    pub steps: BTreeMap<StepId, StepRecord>,
    pub names: BTreeMap<String, Payload>,
}

/// The value of `steps.NAME`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StepRecord {
    pub phase: Phase,
    pub output: Payload,
    pub files: Payload,
    pub error: Option<Arc<Failure>>,
    pub key: Uuid,
}

impl StepRecord {
    /// Creates the record of the step whose frame is `frame`, as of `outcome`.
    pub(super) fn of(outcome: &Outcome, frame: &Frame) -> Self {
        let files = if outcome.is_ok() {
            frame.files.clone()
        } else {
            Payload::null()
        };
        Self {
            phase: outcome.phase(),
            output: outcome.output(),
            files,
            error: outcome.error(),
            key: frame.key,
        }
    }
}

/// A registered compensation, with the values that its expressions will read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Compensation {
    pub node: NodeId,
    /// The idempotency key of the step that is compensated.
    pub key: Uuid,
    pub locals: Locals,
}

/// The state that is specific to one kind of frame.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Detail {
    #[default]
    None,
    ForEach {
        items: Items,
        concurrency: u32,
        outputs: Outputs,
    },
    Parallel {
        ready: BTreeSet<u32>,
        unmet: Vec<u32>,
        outputs: Outputs,
    },
    Round {
        since: Timestamp,
        spent: Vec<Uuid>,
    },
    /// A loop whose `until` has held.
    #[serde(rename = "Satisfied")]
    UntilSatisfied(Outputs),
    Compensate(SideEffectState),
    Retry {
        lost: u32,
    },
    Attempt(Box<Attempt>),
    #[serde(rename = "Awaiting")]
    AwaitingSignal(Arc<str>),
    Child {
        call: Nonce,
        name: Arc<str>,
        template: Arc<str>,
    },
    Lock {
        call: Nonce,
        key: Arc<str>,
        held: bool,
    },
}

/// Children's outputs by slot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Outputs {
    pub by_slot: BTreeMap<u64, Payload>,
    /// Each item's files, if an expression reads them.
    pub files: BTreeMap<u64, Payload>,
    pub bytes: usize,
}

/// The interpreter's knowledge of the side effects of a step that has a `compensate`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum SideEffectState {
    /// No worker has been given the task.
    None,
    /// A worker was given the task, and has not reported a result.
    InDoubt,
    /// The step has started, and any failure is one that the step itself reported.
    Known,
    /// The step's compensation is registered.
    #[serde(rename = "Owed")]
    CompensationRegistered,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Attempt {
    pub nonce: Nonce,
    pub job: Arc<Job>,
    pub since: Timestamp,
    pub number: u32,
    /// The number of earlier attempts that were lost.
    pub lost: u32,
    pub status: AttemptStatus,
    /// The digest of the queue's `config` when the attempt was leased.
    pub config: Option<Uuid>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum AttemptStatus {
    Queued,
    Leased(WorkerId),
    Over,
}

/// The child that a step had when the step last ran with its present idempotency key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct EarlierChild {
    pub name: Arc<str>,
    pub request: Uuid,
    /// The `now` and the attempt of the first request. The step is evaluated with these values
    /// again, so that neither the time nor `uuid()` makes the request look like one for other work.
    pub at: Timestamp,
    pub attempt: u32,
    pub reopen: Reopen,
}
