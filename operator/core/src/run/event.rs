//! The events that a history holds. Events carry every value and choice that an expression made.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use pawl_protocol::{Nonce, Payload, Phase, RunId, WorkerId};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::defaults::is_default;
use super::frame_id::FrameId;
use super::inbox::SignalKey;
use super::job::Job;
use super::message::{Caller, Reopen};
use super::origin::Origin;
use super::outcome::Outcome;
use super::state::Rewind;
use crate::expr::Items;
use crate::plan::NodeId;

/// Events that happened at one time, and are stored together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    /// The time of the events.
    pub at: Timestamp,
    /// The events, in order.
    pub events: Vec<Event>,
}

impl Entry {
    /// Divides the events between two entries, unless there are too few. An event stays with the
    /// `By` event before it, which says who asked for it.
    pub fn halves(&self) -> Option<[Self; 2]> {
        let may_split_at = |at: &usize| !matches!(self.events[at - 1].0, EventKind::By(_));
        let middle = (1..self.events.len())
            .filter(may_split_at)
            .min_by_key(|at| at.abs_diff(self.events.len() / 2))?;
        let halves: [_; 2] = self.events.split_at(middle).into();
        Some(halves.map(|events| Self {
            at: self.at,
            events: events.to_vec(),
        }))
    }
}

/// One event in a run's history.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Event(pub(super) EventKind);

impl Event {
    /// Returns true if the event ends its run.
    pub fn is_end(&self) -> bool {
        matches!(self.0, EventKind::Ended(..))
    }

    /// Returns the attempt whose result the event records, if the event records a result.
    pub fn reported(&self) -> Option<Nonce> {
        if let EventKind::At(_, _, Change::Reported(nonce, _)) = self.0 {
            Some(nonce)
        } else {
            None
        }
    }
}

impl From<EventKind> for Event {
    fn from(kind: EventKind) -> Self {
        Self(kind)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum EventKind {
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
    /// The identity of the caller that requested the next event.
    By(Arc<str>),
    /// Another run's step waits for this run too.
    Joined(Caller),
    /// This step no longer waits for the run, which goes on for others.
    CallerLeft(Caller),
    /// A step has asked for the run with `detach`, so the run outlives the steps that wait for it.
    Detached,
    /// The run now belongs to this `Workflow`, which has replaced the run's original resource in
    /// another cluster.
    Adopted(Arc<str>),
    CancelRequested(String),
    /// The run was paused, by its resource's `suspend` or by an API call.
    Paused {
        suspended: bool,
    },
    Resumed,
    Rewinding(Box<Rewind>),
    Rewound,
    Ended(Phase, Outcome),
    At(FrameId, NodeId, Change),
}

/// An event of one frame.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Change {
    /// The frame started, under this parent and in this slot.
    Entered(Option<FrameId>, u64),
    /// The frame's outcome is decided. Any frame that is still running within the frame is
    /// cancelled.
    Ending(Outcome),
    /// The frame was removed. Without an earlier `Ending`, the frame has the outcome of its last
    /// child.
    Left(Phase),
    TimerSet(Timestamp),
    TimerFired,
    #[serde(rename = "Listed")]
    ItemsListed {
        items: Items,
        concurrency: u32,
    },
    /// The loop's `until` held.
    #[serde(rename = "Satisfied")]
    UntilSatisfied,
    /// The step has had a side effect, or may have had one, so its compensation is registered.
    #[serde(rename = "Owed")]
    CompensationRegistered,
    Scheduled(Nonce, Arc<Job>),
    /// The attempt was leased to this worker, with this number, under the `config` with this
    /// digest.
    Leased(WorkerId, u32, Option<Uuid>),
    Checkpointed(Payload),
    /// The attempt is about to succeed with these files. The list has the frame's index in each
    /// enclosing loop, outermost first.
    #[serde(rename = "Filed")]
    FilesStored(Payload, Vec<u64>),
    /// The attempt started under a `config` that has since changed, so its result is dropped.
    Superseded,
    Reported(Nonce, Outcome),
    /// The worker gave the attempt back. The flag is true if the attempt had started.
    Abandoned(Nonce, bool),
    Lost(String),
    Requeued(Nonce),
    #[serde(rename = "Awaiting")]
    AwaitingSignal(Arc<str>),
    #[serde(rename = "Took")]
    SignalTaken(Arc<str>, u64),
    #[serde(rename = "Assigned")]
    VarsSet(BTreeMap<String, Payload>),
    #[serde(rename = "Called")]
    ChildRequested(Box<ChildCall>),
    /// The failure in the next `ChildAnswered` is that of a child that ran, and not that of a
    /// request that started none.
    ChildEnded,
    #[serde(rename = "Answered")]
    ChildAnswered(Outcome),
    #[serde(rename = "Requested")]
    LockRequested {
        key: Arc<str>,
        limit: u32,
        call: Nonce,
    },
    #[serde(rename = "Granted")]
    LockGranted,
    /// The step had succeeded before the run was retried, and has the same output again.
    #[serde(rename = "Recalled")]
    ResultReused,
}

impl Change {
    /// Returns the reason for the loss, if the change records a lost attempt.
    pub(super) fn loss(&self) -> Option<&str> {
        match self {
            Self::Lost(why) => Some(why),
            Self::Abandoned(_, true) => Some("its worker was stopped"),
            _ => None,
        }
    }

    /// Returns the bytes of user data that the change carries.
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Scheduled(_, job) => job.size(),
            Self::ItemsListed { items, .. } => items.size(),
            Self::Ending(outcome) | Self::Reported(_, outcome) | Self::ChildAnswered(outcome) => {
                outcome.size()
            }
            Self::Checkpointed(payload) | Self::FilesStored(payload, _) => payload.size(),
            Self::VarsSet(values) => values.values().map(Payload::size).sum(),
            Self::ChildRequested(call) => call.input.size(),
            Self::Entered(..)
            | Self::Left(_)
            | Self::TimerSet(_)
            | Self::TimerFired
            | Self::UntilSatisfied
            | Self::CompensationRegistered
            | Self::Leased(..)
            | Self::Superseded
            | Self::Abandoned(..)
            | Self::Lost(_)
            | Self::Requeued(_)
            | Self::AwaitingSignal(_)
            | Self::SignalTaken(..)
            | Self::ChildEnded
            | Self::LockRequested { .. }
            | Self::LockGranted
            | Self::ResultReused => 0,
        }
    }

    /// Returns the bytes that the change adds to its frame's `input_bytes`.
    ///
    /// Snapshots store the sum, and replaying a history must reproduce that sum. So the sizes of
    /// these three variants are part of the stored format.
    pub(super) fn input_bytes(&self) -> usize {
        match self {
            Self::Scheduled(..) | Self::ItemsListed { .. } | Self::ChildRequested(_) => self.size(),
            _ => 0,
        }
    }
}

/// A request for a child run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ChildCall {
    pub call: Nonce,
    pub id: RunId,
    pub name: Arc<str>,
    pub template: Arc<str>,
    pub input: Payload,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reopen: Option<Reopen>,
    /// True if a `retry` around the step keeps this child for its next attempt.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_remembered: bool,
}
