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
    /// Which child, item, round or attempt of its parent it is.
    pub slot: u64,
    /// The idempotency key of its step.
    pub key: Uuid,
    /// The bytes of what it has been given to work on.
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "weight")]
    pub input_bytes: usize,
    /// How many children have begun, not counting undos.
    #[serde(default, skip_serializing_if = "is_default")]
    pub entered: u64,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub children: BTreeSet<FrameId>,
    /// The outcome of the child that decides this frame's: mostly the last to leave.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last: Option<Outcome>,
    /// The outcome that a handler or a further attempt is answering.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prior: Option<Outcome>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Outcome>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cancelled: bool,
    /// The error that its step's `catch` handled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caught: Option<Arc<Failure>>,
    /// The files that its step has left: a map, or under `forEach` a list.
    #[serde(default, skip_serializing_if = "Payload::is_null")]
    pub files: Payload,
    /// What the last attempt of its task left for the next.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checkpoint: Option<Box<Checkpoint>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub timer: Timer,
    /// The undos of what has succeeded within it, oldest first.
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

/// What an attempt left, and the digest of the `config` that it was made under.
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

    /// Whether something that it started has yet to stop.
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

    /// What it leaves with.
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

/// What a frame adds to the scope of those within it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Locals {
    pub steps: BTreeMap<StepId, StepRecord>,
    pub names: BTreeMap<String, Payload>,
}

/// What `steps.NAME` reads.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StepRecord {
    pub phase: Phase,
    pub output: Payload,
    pub files: Payload,
    pub error: Option<Arc<Failure>>,
    pub key: Uuid,
}

impl StepRecord {
    /// The record of the step whose frame is `frame`, as of `outcome`.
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Compensation {
    pub node: NodeId,
    /// The key of the step that it undoes.
    pub key: Uuid,
    pub locals: Locals,
}

/// What only one kind of frame has.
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
    /// Each item's files, if they are read.
    pub files: BTreeMap<u64, Payload>,
    pub bytes: usize,
}

/// What a step with an undo may have done to the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum SideEffectState {
    /// No worker has had it.
    None,
    /// A worker had it, and has not said how it went.
    InDoubt,
    /// It has begun, and any failure is one that it reported.
    Known,
    /// Its undo is on record.
    #[serde(rename = "Owed")]
    CompensationRegistered,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Attempt {
    pub nonce: Nonce,
    pub job: Arc<Job>,
    pub since: Timestamp,
    pub number: u32,
    /// How many before it were lost.
    pub lost: u32,
    pub status: AttemptStatus,
    /// The digest of its queue's `config` when it was leased.
    pub config: Option<Uuid>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum AttemptStatus {
    Queued,
    Leased(WorkerId),
    Over,
}

/// The child that a step had the last time that it ran with its present idempotency key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct EarlierChild {
    pub name: Arc<str>,
    pub request: Uuid,
    /// The `now` and the attempt of the first request. The step is evaluated with them again, so that neither the time
    /// nor `uuid()` makes it look like a request for other work.
    pub at: Timestamp,
    pub attempt: u32,
    pub reopen: Reopen,
}
