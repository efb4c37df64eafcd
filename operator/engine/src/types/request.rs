//! The requests that a shard's owner answers.

use std::collections::BTreeSet;

use pawl_core::run::Input;
use pawl_protocol::{AttemptId, ExchangeRequest, RunId};
use serde::{Deserialize, Serialize};

use crate::types::ids::{Name, Shard};
use crate::types::pod::PodStatus;
use crate::types::start::Start;

/// A request to a shard's owner. Any replica accepts it, and forwards it to the owner if necessary.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Request {
    Start {
        name: Name,
        start: Box<Start>,
        wait: bool,
    },
    /// Gives an input to the latest run of `name`. If `only` is set, that run must have this id.
    ApplyInput {
        name: Name,
        only: Option<RunId>,
        input: Input,
    },
    Inspect(Name),
    Await(Name),
    /// Tells the owner that these runs of the name have been deleted from the database.
    Forget(Name, Vec<RunId>),
    /// Takes a worker's results and gives it tasks. A worker with a `claim` can get that attempt
    /// and no other.
    Exchange {
        queue: Name,
        claim: Option<AttemptId>,
        request: ExchangeRequest,
        /// True if a replica submits these results for a worker that has stopped waiting. The
        /// request is then not a poll, and says nothing of what the worker holds now.
        #[serde(default)]
        is_held: bool,
    },
    /// Asks for a notification once the queue has more than `capacity` tasks. The `draining` hosts
    /// get no new tasks.
    Demand {
        queue: Name,
        capacity: u64,
        draining: BTreeSet<String>,
    },
    /// Asks for the load on one queue, or on every queue.
    Loads(Option<Name>),
    /// The workers of `queue` on `host` are known to be gone.
    ExpireWorkers {
        queue: Name,
        host: String,
    },
    LeaseInfo {
        attempt: AttemptId,
        path: String,
    },
    Launch(AttemptId),
    Launches,
    ReportPodStatus {
        attempt: AttemptId,
        status: PodStatus,
    },
}

impl Request {
    /// The shard whose owner answers the request. `None` means that every owner answers for its own
    /// shards.
    pub(crate) fn shard(&self) -> Option<Shard> {
        match self {
            Self::Start { name, .. }
            | Self::ApplyInput { name, .. }
            | Self::Inspect(name)
            | Self::Await(name)
            | Self::Forget(name, _) => Some(Shard::of_name(&name.name)),
            Self::Exchange { queue, .. }
            | Self::Demand { queue, .. }
            | Self::ExpireWorkers { queue, .. }
            | Self::Loads(Some(queue)) => Some(Shard::of_queue(queue)),
            Self::LeaseInfo { attempt, .. }
            | Self::Launch(attempt)
            | Self::ReportPodStatus { attempt, .. } => Some(Shard::of(attempt.run)),
            Self::Loads(None) | Self::Launches => None,
        }
    }

    /// Returns true if the request is harmless to send again after it may have taken effect.
    pub(crate) fn is_repeatable(&self) -> bool {
        let Self::ApplyInput { input, .. } = self else {
            return true;
        };
        !matches!(
            input.bare(),
            Input::Signal { key: None, .. } | Input::Rewind(_)
        )
    }

    /// Returns true for a start with a generated name that has been sent only once.
    pub(crate) fn is_first_attempt(&self) -> bool {
        matches!(self, Self::Start { start, .. } if start.is_first_attempt)
    }

    /// Records that an owner may have seen the request already.
    pub(crate) fn mark_repeated(&mut self) {
        if let Self::Start { start, .. } = self {
            start.is_first_attempt = false;
        }
    }
}
