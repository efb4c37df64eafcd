//! The state of the simulated processes: the nodes that run replicas, the workers, and the users'
//! calls.

use std::collections::BTreeMap;
use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::{AttemptId, Report, WorkerId};
use tokio::sync::oneshot::Receiver;

use super::ledger::Output;
use crate::replica::Replica;
use crate::types::ids::{Name, ShardAssignment, View};
use crate::types::reply::{Reply, RequestOutcome};
use crate::types::request::Request;
use crate::types::settings::Settings;

/// One `pawl` process.
pub(super) struct Node {
    pub settings: Settings,
    pub is_down: bool,
    pub paused_until: Timestamp,
    /// The last view that the node has begun. A node serves each view only once.
    pub view: View,
    pub term: Option<Term>,
}

/// A node's state within one view.
pub(super) struct Term {
    pub replica: Replica,
    pub assignment: ShardAssignment,
    /// The number of batches that the node has committed in this view.
    pub batch: i64,
    pub is_committing: bool,
    /// True once the node knows that the view has ended. It then only waits for the commit in
    /// flight.
    pub is_over: bool,
    /// The requests that wait for the replica to become ready.
    pub requests: Vec<(Request, Reply)>,
    /// The time of the next tick that is scheduled.
    pub next_tick: Option<Timestamp>,
}

impl Node {
    pub(super) fn new(rng: &mut fastrand::Rng, memory: usize) -> Self {
        let settings = Settings {
            window: [1, 3, 1000][rng.usize(..3)],
            park_after: Duration::from_millis(rng.u64(..2500)),
            memory,
            ..Settings::new("simulated")
        };
        Self {
            settings,
            is_down: false,
            paused_until: Timestamp::MIN,
            view: View::default(),
            term: None,
        }
    }
}

pub(super) struct Worker {
    pub queue: Name,
    pub id: WorkerId,
    pub is_dead: bool,
    pub frozen_until: Timestamp,
    pub sequence: u64,
    pub running: BTreeMap<AttemptId, Output>,
    pub unacknowledged: Vec<Report>,
    /// The number of those reports that the latest request carries.
    pub sent: usize,
    /// Each copy of a request that has arrived, with its `sequence`. Only the first answer to the
    /// latest one counts.
    pub open_polls: Vec<(u64, Receiver<RequestOutcome>)>,
}

/// One request of a user, through all its retries.
pub(super) struct Call {
    pub request: Request,
    pub state: CallState,
}

pub(super) enum CallState {
    /// The request will be sent again after a delay.
    BackingOff,
    Waiting(Receiver<RequestOutcome>),
    Acknowledged,
    Refused,
    InDoubt,
}

impl Call {
    pub(super) fn is_done(&self) -> bool {
        !matches!(self.state, CallState::BackingOff | CallState::Waiting(_))
    }
}
