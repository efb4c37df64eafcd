//! What the owners and the matchers of one view tell each other. Each note arrives once, and in order.
//!
//! ```text
//! owner   Ready ......... Leased ... Stop ........... Taken, Gone
//! matcher ...... Grant .................... HandIn ..............
//! ```
//!
//! `Ready` is only a hint, so it leaves at once. All that a worker can come to see waits for the owner's commit.

use std::cmp::Reverse;
use std::time::Duration;

use jiff::Timestamp;
use pawl_core::run::FrameId;
use pawl_protocol::{AttemptId, Checkpoint, LogChunk, Report, RunId, Task, WorkerId};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::types::batch::Envelope;
use crate::types::ids::Name;
use crate::types::notification::ChangeNotification;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum PeerMessage {
    /// For the matcher of this queue.
    ToMatcher(Name, ToMatcher),
    /// For the owner of a run.
    ToOwner(ToOwner),
    /// A message between runs, which is in the inbox.
    Message(Box<Envelope>),
    /// For the leader.
    ChangeNotification(ChangeNotification),
    /// The sender has told of every task that it took over.
    Recovered,
    /// The sender has heard that from everyone, and has ordered the pods that it wants.
    MatcherReady,
}

/// Higher priority first, then older first.
pub(crate) type Rank = (Reverse<i32>, Timestamp, RunId, FrameId);

/// Tells one offer of an attempt from the next, as a run may be parked and come back while a grant is on its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct OfferId(pub u64);

/// Tells one exchange from the same worker's next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct CallId(pub u64);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToMatcher {
    Ready {
        attempt: AttemptId,
        serial: OfferId,
        rank: Rank,
        bytes: usize,
    },
    /// The owner's catalog does not allow a grant that the matcher's did.
    Declined(AttemptId, OfferId),
    Leased(Box<Lease>),
    Stop {
        attempt: AttemptId,
        has_timed_out: bool,
    },
    Gone(AttemptId),
    /// The sender's ready tasks that are only in Postgres.
    Parked(ParkedBacklog),
    /// A hand-in is committed, but for these results.
    ResultsCommitted {
        worker: WorkerId,
        call: CallId,
        refused: Vec<AttemptId>,
    },
}

/// A committed lease.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Lease {
    pub worker: WorkerId,
    pub task: Task,
    /// The digest of the `config` that it began under.
    pub config: Option<Uuid>,
    /// Whether its owner knows a later `config`, which `task` then carries, so that it must not be delivered.
    pub is_outdated: bool,
    /// Its `heartbeatTimeout`.
    pub heartbeat_timeout: Option<Duration>,
    /// Whether it ends by itself if its worker says nothing.
    pub has_timeout: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ParkedBacklog {
    pub tasks: u64,
    pub highest: Option<i32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToOwner {
    Grant {
        attempt: AttemptId,
        serial: OfferId,
        worker: WorkerId,
        config: Option<Uuid>,
    },
    /// An attempt is to have a pod, or no longer is.
    Pod {
        attempt: AttemptId,
        serial: OfferId,
        is_wanted: bool,
    },
    WorkerResults(Box<WorkerResults>),
    End(AttemptId, LeaseEnd),
}

/// What one exchange has brought for one owner.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct WorkerResults {
    pub queue: Name,
    pub worker: WorkerId,
    pub call: CallId,
    pub logs: Vec<LogChunk>,
    pub checkpoints: Vec<Checkpoint>,
    pub results: Vec<Report>,
}

/// How a lease ends with no word from its worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum LeaseEnd {
    /// It never reached its worker.
    Undelivered,
    Lost(String),
    /// It missed its heartbeats.
    Expired,
}

impl WorkerResults {
    pub(crate) fn size(&self) -> usize {
        let logs = self.logs.iter().map(|chunk| chunk.text.len());
        let checkpoints = self
            .checkpoints
            .iter()
            .map(|checkpoint| checkpoint.data.size());
        logs.chain(checkpoints)
            .chain(self.results.iter().map(Report::size))
            .sum()
    }
}

impl PeerMessage {
    /// Roughly its bytes.
    pub(crate) fn size(&self) -> usize {
        256 + match self {
            Self::ToMatcher(_, ToMatcher::Leased(lease)) => lease.task.size(),
            Self::ToOwner(ToOwner::WorkerResults(hand_in)) => hand_in.size(),
            Self::Message(envelope) => envelope.message.size(),
            _ => 0,
        }
    }
}
