//! The inputs that a run reacts to.

use std::sync::Arc;

use pawl_protocol::{Payload, Report, WorkerId};
use serde::{Deserialize, Serialize};

use super::frame_id::FrameId;
use super::inbox::SignalKey;
use super::message::Caller;
use super::outcome::Outcome;
use super::state::Rewind;

/// Something that happens to a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Input {
    /// Time has passed, or the run may go on after yielding.
    Tick,
    /// A new owner has loaded the run. Results may still be on their way to that owner.
    Recover,
    /// A signal has arrived.
    Signal {
        name: Arc<str>,
        payload: Payload,
        key: Option<SignalKey>,
    },
    /// The worker takes the attempt that is ready in this frame, under the `config` with this
    /// digest.
    Lease(FrameId, WorkerId, Option<uuid::Uuid>),
    /// The attempt in this frame leaves a checkpoint for the next attempt.
    Checkpoint(FrameId, Payload),
    /// The attempt in this frame has missed its heartbeats.
    Expire(FrameId),
    /// The attempt in this frame has stopped, and began under a `config` that has changed.
    Supersede(FrameId),
    /// The attempt in this frame has ended.
    Report(FrameId, Report),
    /// The worker that held the attempt in this frame is gone, for this reason.
    Lose(FrameId, String),
    /// A child has ended, or a request for one has failed.
    Answer {
        to: Caller,
        outcome: Outcome,
        is_from_child: bool,
    },
    /// The caller has been granted its lock.
    Grant(Caller),
    /// Another run's step is to be told when this run ends.
    Join(Caller),
    /// Another run's step has been cancelled or terminated, and no longer wants this run.
    Leave { caller: Caller, terminate: bool },
    /// Another run's step wants this run to go on whether or not any step waits for it.
    Detach,
    /// The run belongs to this `Workflow` from now on.
    Adopt(Arc<str>),
    /// Stop, run compensations, and run `finally`, for this reason.
    Cancel(String),
    /// Stop at once, for this reason.
    Terminate(String),
    /// Start nothing new.
    Pause,
    /// Pause, because the run's resource says so.
    Suspend,
    /// Go on after a pause.
    Resume,
    /// Retry, or roll back.
    Rewind(Box<Rewind>),
    /// An input, with the identity of the caller that the history is to name for it.
    By(Arc<str>, Box<Input>),
}

impl Input {
    /// Returns the input without the identity of its caller.
    pub fn bare(&self) -> &Self {
        if let Self::By(_, input) = self {
            input.bare()
        } else {
            self
        }
    }
}
