//! The messages between runs, and between a run and a lock.

use std::sync::Arc;

use pawl_protocol::{Nonce, Payload, RunId, TraceParent};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::defaults::is_default;
use super::frame_id::FrameId;
use super::outcome::Outcome;
use crate::plan::digest;

/// A step that waits for another run or for a lock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caller {
    /// Its run's name.
    pub name: Arc<str>,
    /// Its run's id.
    pub run: RunId,
    /// Its frame.
    pub frame: FrameId,
    /// Tells this request from any other that the frame has made.
    pub call: Nonce,
}

/// What a child inherits from the runs that wait for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lineage {
    /// The step that started it.
    pub parent: Caller,
    /// The runs that wait for it, its parent last.
    pub ancestors: Vec<RunId>,
    /// The locks that they hold while they wait.
    pub locks: Vec<Arc<str>>,
    /// Its parent's span.
    pub span: TraceParent,
}

/// A step's request for a child run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChildRequest {
    /// The step that asks, and the runs above it.
    pub lineage: Lineage,
    /// The id that a new child is to have.
    pub id: RunId,
    /// The child's name.
    pub name: Arc<str>,
    /// The template that a new child starts from.
    pub template: Arc<str>,
    /// The child's input.
    pub input: Payload,
    /// Whether the step goes on without waiting for the child.
    pub detach: bool,
    /// Set if the step has asked for this child before, so that a child that did not succeed is to be retried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reopen: Option<Reopen>,
}

/// What to do if a step goes back to its earlier child, and no run has that name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reopen {
    /// Start the child, since the earlier request may never have started it.
    IfFound,
    /// Fail the step. The child is known to have run, and a new one would repeat its work.
    Required,
}

/// What passes between runs, and between a run and a lock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Message {
    /// Start a child. It is answered when it ends, or at once if it is detached.
    Start(ChildRequest),
    /// The caller wants the child no more.
    Stop {
        caller: Caller,
        name: Arc<str>,
        terminate: bool,
    },
    /// How a child ended, or why there is none.
    Answer {
        to: Caller,
        outcome: Outcome,
        #[serde(default, skip_serializing_if = "is_default")]
        is_from_child: bool,
    },
    /// From a child to itself: answer this caller. It stands in for an `Answer` while many callers wait for a large
    /// result, so that one commit does not have to store a copy for each of them.
    Collect {
        to: Caller,
        name: Arc<str>,
        run: RunId,
    },
    /// Join the queue for a lock.
    Acquire {
        caller: Caller,
        key: Arc<str>,
        limit: u32,
    },
    /// Give up a lock, or the place in its queue.
    Release { caller: Caller, key: Arc<str> },
    /// The lock is held.
    Grant { to: Caller },
    /// Its leases are lost, since what their workers reported may not have been recorded.
    Forfeit { name: Arc<str>, run: RunId },
}

impl Message {
    /// The bytes of the payloads that it carries.
    pub fn size(&self) -> usize {
        match self {
            Self::Start(request) => request.input.size(),
            Self::Answer { outcome, .. } => outcome.size(),
            Self::Stop { .. }
            | Self::Collect { .. }
            | Self::Acquire { .. }
            | Self::Release { .. }
            | Self::Grant { .. }
            | Self::Forfeit { .. } => 0,
        }
    }

    /// The name of the run, or the key of the lock, that it is for.
    pub fn addressee(&self) -> &Arc<str> {
        match self {
            Self::Start(request) => &request.name,
            Self::Stop { name, .. } | Self::Collect { name, .. } | Self::Forfeit { name, .. } => {
                name
            }
            Self::Answer { to, .. } | Self::Grant { to } => &to.name,
            Self::Acquire { key, .. } | Self::Release { key, .. } => key,
        }
    }
}

/// A digest that is equal for two requests of the same `template` and `input`, however that input is spelled.
pub fn request_digest(template: &str, input: &Payload) -> Uuid {
    digest(&[template.as_bytes(), input.canonical_text().as_bytes()])
}
