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
    /// The name of the step's run.
    pub name: Arc<str>,
    /// The id of the step's run.
    pub run: RunId,
    /// The step's frame.
    pub frame: FrameId,
    /// Distinguishes this request from any other that the frame has made.
    pub call: Nonce,
}

/// The context that a child inherits from the runs that wait for the child.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lineage {
    /// The step that started the child.
    pub parent: Caller,
    /// The runs that wait for the child, with the parent last.
    pub ancestors: Vec<RunId>,
    /// The locks that the ancestors hold while they wait.
    pub locks: Vec<Arc<str>>,
    /// The parent's span.
    pub span: TraceParent,
}

/// A step's request for a child run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChildRequest {
    /// The requesting step and its run's ancestors.
    pub lineage: Lineage,
    /// The id that a new child is to have.
    pub id: RunId,
    /// The child's name.
    pub name: Arc<str>,
    /// The template that a new child starts from.
    pub template: Arc<str>,
    /// The child's input.
    pub input: Payload,
    /// True if the step goes on without waiting for the child.
    pub detach: bool,
    /// Set if the step has asked for this child before, so that a child that did not succeed is to
    /// be retried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reopen: Option<Reopen>,
}

/// The action to take if a step goes back to its earlier child, and no run has that name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reopen {
    /// Start the child, since the earlier request may never have started it.
    IfFound,
    /// Fail the step. The child is known to have run, and a new one would repeat its work.
    Required,
}

/// A message between runs, or between a run and a lock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Message {
    /// Start a child. The caller is answered when the child ends, or at once if the child is
    /// detached.
    Start(ChildRequest),
    /// The caller no longer wants the child.
    Stop {
        caller: Caller,
        name: Arc<str>,
        terminate: bool,
    },
    /// The outcome of a child, or the reason why no child was started.
    Answer {
        to: Caller,
        outcome: Outcome,
        #[serde(default, skip_serializing_if = "is_default")]
        is_from_child: bool,
    },
    /// A child's reminder to itself to answer this caller. The message replaces an `Answer` while
    /// many callers wait for a large result, so that one commit does not have to store a copy for
    /// each caller.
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
    /// Release a lock, or leave its queue.
    Release { caller: Caller, key: Arc<str> },
    /// The caller now holds the lock.
    Grant { to: Caller },
    /// The run's leases are lost, because the results that their workers reported may not have been
    /// recorded.
    Forfeit { name: Arc<str>, run: RunId },
}

impl Message {
    /// Returns the bytes of user data that the message carries.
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

    /// Returns the name of the run, or the key of the lock, to which the message is addressed.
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

/// Returns a digest that is equal for two requests of the same `template` and `input`, however that
/// input is spelled.
pub fn request_digest(template: &str, input: &Payload) -> Uuid {
    digest(&[template.as_bytes(), input.canonical_text().as_bytes()])
}
