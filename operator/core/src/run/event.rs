//! What history holds. Events carry every value and choice that an expression made.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::{Failure, Nonce, Payload, Phase, RunId, WorkerId, error_type};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::frame::is_default;
use super::{Caller, FrameId, Job, Origin, Reopen, Rewind, SignalKey};
use crate::expr::Items;
use crate::plan::NodeId;

/// Events that happened at one time, and are stored together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    /// When.
    pub at: Timestamp,
    /// What.
    pub events: Vec<Event>,
}

impl Entry {
    /// The same events as several entries, each as small as it can be. An event stays with the one that says who asked.
    pub fn split(&self) -> impl Iterator<Item = Self> {
        let parts = self
            .events
            .chunk_by(|event, _| matches!(event.0, Fact::By(_)));
        parts.map(|events| Self {
            at: self.at,
            events: events.to_vec(),
        })
    }
}

/// One fact in a run's history.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Event(pub(super) Fact);

impl Event {
    /// Whether it is the end of its run.
    pub fn is_end(&self) -> bool {
        matches!(self.0, Fact::Ended(..))
    }

    /// The attempt whose result it records, if it does.
    pub fn reported(&self) -> Option<Nonce> {
        if let Fact::At(_, _, Change::Reported(nonce, _)) = self.0 {
            Some(nonce)
        } else {
            None
        }
    }
}

impl From<Fact> for Event {
    fn from(fact: Fact) -> Self {
        Self(fact)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Fact {
    Started {
        origin: Box<Origin>,
        input: Payload,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        delivered: Vec<String>,
    },
    Signalled {
        name: Arc<str>,
        payload: Payload,
        key: Option<SignalKey>,
    },
    /// Who asked for the next event.
    By(Arc<str>),
    /// Another run's step waits for this run too.
    Joined(Caller),
    /// This step no longer waits for the run, which goes on for others.
    CallerLeft(Caller),
    /// A step has asked for the run with `detach`, so the run outlives the steps that wait for it.
    Detached,
    /// It is now the run of this `Workflow`, which has taken its own one's place in another cluster.
    Adopted(Arc<str>),
    CancelRequested(String),
    /// By its resource's `suspend`, or else by a call.
    Paused {
        suspended: bool,
    },
    Resumed,
    Rewinding(Box<Rewind>),
    Rewound,
    Ended(Phase, Outcome),
    At(FrameId, NodeId, Change),
}

/// What can happen to a frame.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Change {
    /// It began, under this parent, as this child, item, round or attempt.
    Entered(Option<FrameId>, u64),
    /// Its outcome is settled. Whatever is still running within it is cancelled.
    Ending(Outcome),
    /// It is gone. Without an `Ending`, its outcome is its last child's.
    Left(Phase),
    TimerSet(Timestamp),
    TimerFired,
    Listed {
        items: Items,
        concurrency: u32,
    },
    /// The loop's `until` held.
    Satisfied,
    /// The step has had an effect, or may have, so its undo is on record.
    Owed,
    Scheduled(Nonce, Arc<Job>),
    /// To this worker, as this attempt, under the `config` of this digest.
    Leased(WorkerId, u32, Option<Uuid>),
    Checkpointed(Payload),
    /// The files that the attempt is about to succeed with, and its index in each loop around it, outermost first.
    Filed(Payload, Vec<u64>),
    /// It began under a `config` that has changed since, so whatever it did is dropped.
    Superseded,
    Reported(Nonce, Outcome),
    /// The worker gave the attempt back, having begun it or not.
    Abandoned(Nonce, bool),
    Lost(String),
    Requeued(Nonce),
    Awaiting(Arc<str>),
    Took(Arc<str>, u64),
    Assigned(BTreeMap<String, Payload>),
    Called(Box<Call>),
    /// The failure in the next `Answered` is that of a child that ran, and not that of a request that started none.
    ChildEnded,
    Answered(Outcome),
    Requested {
        key: Arc<str>,
        limit: u32,
        call: Nonce,
    },
    Granted,
    /// It had succeeded before the run was retried, and has that output again.
    Recalled,
}

impl Change {
    /// Why an attempt was lost, if that is what it says.
    pub(super) fn loss(&self) -> Option<&str> {
        match self {
            Self::Lost(why) => Some(why),
            Self::Abandoned(_, true) => Some("its worker was stopped"),
            _ => None,
        }
    }

    /// Roughly the bytes of payloads that it carries.
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Scheduled(_, job) => job.size(),
            Self::Listed { items, .. } => items.size(),
            Self::Ending(outcome) => outcome.size(),
            Self::Assigned(values) => values.values().map(Payload::size).sum(),
            Self::Called(call) => call.input.size(),
            _ => 0,
        }
    }
}

/// A request for a child run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Call {
    pub call: Nonce,
    pub id: RunId,
    pub name: Arc<str>,
    pub template: Arc<str>,
    pub input: Payload,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reopen: Option<Reopen>,
    /// Whether a `retry` around the step keeps this child for its next attempt.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_remembered: bool,
}

/// How a step or a run ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// With this output.
    Succeeded(Payload),
    /// With this error.
    Failed(Arc<Failure>),
    /// It was stopped from outside.
    Cancelled,
    /// It did not run.
    Skipped,
}

impl Outcome {
    pub(super) fn null() -> Self {
        Self::Succeeded(Payload::null())
    }

    /// Roughly the bytes of its output or its error.
    pub fn size(&self) -> usize {
        match self {
            Self::Succeeded(output) => output.size(),
            Self::Failed(error) => error.kind.len() + error.message.len() + error.details.size(),
            Self::Cancelled | Self::Skipped => 0,
        }
    }

    /// Whether what follows it may go on.
    pub(super) fn is_ok(&self) -> bool {
        matches!(self, Self::Succeeded(_) | Self::Skipped)
    }

    pub(super) fn phase(&self) -> Phase {
        match self {
            Self::Succeeded(_) => Phase::Succeeded,
            Self::Failed(_) => Phase::Failed,
            Self::Cancelled => Phase::Cancelled,
            Self::Skipped => Phase::Skipped,
        }
    }

    pub(super) fn output(&self) -> Payload {
        match self {
            Self::Succeeded(output) => output.clone(),
            _ => Payload::null(),
        }
    }

    pub(super) fn error(&self) -> Option<Arc<Failure>> {
        match self {
            Self::Failed(failure) => Some(failure.clone()),
            Self::Cancelled => Some(Arc::new(Failure::fatal(error_type::CANCELLED, "cancelled"))),
            Self::Succeeded(_) | Self::Skipped => None,
        }
    }
}

impl From<Failure> for Outcome {
    fn from(failure: Failure) -> Self {
        Self::Failed(Arc::new(failure))
    }
}

/// A duration as definitions write it, for messages.
pub(super) fn readable(duration: Duration) -> String {
    format!(
        "{:#}",
        jiff::SignedDuration::try_from(duration).unwrap_or(jiff::SignedDuration::MAX)
    )
}
