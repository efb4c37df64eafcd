//! The messages between the owners and the matchers of one view. Each message arrives once, and in
//! order.
//!
//! ```text
//! owner   Ready ......... Leased ... Stop ................. ResultsCommitted, Gone
//! matcher ...... Grant .................... WorkerResults ........................
//! ```
//!
//! An owner sends `Ready` at once, because a worker cannot observe it. Every message that a worker
//! could observe is sent only after the owner's commit.

use std::cmp::Reverse;
use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::{AttemptId, Checkpoint, LogChunk, Report, RunId, Task, WorkerId};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::types::batch::Envelope;
use crate::types::ids::Name;
use crate::types::ids::TaskKey;
use crate::types::notification::ChangeNotification;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum PeerMessage {
    /// A message for the matcher of the named queue.
    ToMatcher(Name, ToMatcher),
    /// A message for the owner of a run.
    ToOwner(ToOwner),
    /// A message from one run to another, which is already stored in the inbox.
    Message(Box<Envelope>),
    /// A notification for the leader's reconcilers.
    ChangeNotification(ChangeNotification),
    /// The sending owner has announced every task that it recovered.
    Recovered,
    /// The sending matcher has had `Recovered` from every owner, and has requested the pods that it
    /// needs.
    MatcherReady,
}

/// A ready task's place in the order of dispatch: higher priority first, then older first.
pub(crate) type Rank = (Reverse<i32>, Timestamp, RunId, TaskKey);

/// Identifies one `Ready` message. A run may be parked and loaded again while a grant is in
/// transit, and the owner must ignore a grant for the earlier offer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct OfferId(pub u64);

/// Identifies one exchange, so that an acknowledgement is not credited to the same worker's next
/// exchange.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct CallId(pub u64);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToMatcher {
    /// A task may be granted.
    Ready {
        attempt: AttemptId,
        offer: OfferId,
        rank: Rank,
        bytes: usize,
    },
    /// The owner has declined a grant, because its catalog differs from the matcher's.
    Declined(AttemptId, OfferId),
    /// A lease is committed, so its task may be delivered.
    Leased(Box<Lease>),
    /// The worker must stop an attempt.
    Stop {
        attempt: AttemptId,
        has_timed_out: bool,
    },
    /// A task has ended, or has been parked with its run.
    Gone(AttemptId),
    /// The sender's ready tasks that are only in Postgres.
    Parked(ParkedBacklog),
    /// The worker's results are committed. `refused` lists those rejected as stale.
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
    /// The digest of the `config` that the attempt began under.
    pub config: Option<Uuid>,
    /// True if the owner knows a later `config`. `task` then carries that later one, and must not
    /// be delivered.
    pub is_outdated: bool,
    /// The step's `heartbeatTimeout`.
    pub heartbeat_timeout: Option<Duration>,
    /// True if the attempt has a timeout, and so ends even if its worker stays silent.
    pub has_timeout: bool,
}

/// One owner's ready tasks on one queue whose runs are parked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ParkedBacklog {
    pub tasks: u64,
    /// The highest priority among those tasks.
    pub highest: Option<i32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToOwner {
    /// Asks the owner to lease an attempt to a worker.
    Grant {
        attempt: AttemptId,
        offer: OfferId,
        worker: WorkerId,
        config: Option<Uuid>,
    },
    /// Requests a pod for an attempt, or cancels that request.
    Pod {
        attempt: AttemptId,
        offer: OfferId,
        is_wanted: bool,
    },
    WorkerResults(Box<WorkerResults>),
    /// Asks the owner to end a lease.
    End(AttemptId, LeaseEnd),
}

/// The part of one exchange that concerns one owner's runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct WorkerResults {
    pub queue: Name,
    pub worker: WorkerId,
    pub call: CallId,
    pub logs: Vec<LogChunk>,
    pub checkpoints: Vec<Checkpoint>,
    pub results: Vec<Report>,
}

/// The reason that a lease ends without a result from its worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum LeaseEnd {
    /// The task never reached its worker.
    Undelivered,
    /// The task may have started, and its outcome is unknown. The text is the reason.
    Lost(String),
    /// The attempt missed its `heartbeatTimeout`.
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
    /// The estimated size of the message, in bytes.
    pub(crate) fn size(&self) -> usize {
        256 + match self {
            Self::ToMatcher(_, ToMatcher::Leased(lease)) => lease.task.size(),
            Self::ToOwner(ToOwner::WorkerResults(results)) => results.size(),
            Self::Message(envelope) => envelope.message.size(),
            _ => 0,
        }
    }
}
