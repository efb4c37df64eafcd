//! The requests that a shard's owner answers.

use std::collections::BTreeSet;

use pawl_core::run::Input;
use pawl_protocol::{AttemptId, ExchangeRequest, RunId};
use serde::{Deserialize, Serialize};

use crate::types::ids::{Name, Shard};
use crate::types::pod::PodStatus;
use crate::types::start::Start;

/// A request that can be forwarded.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Request {
    Start {
        name: Name,
        start: Box<Start>,
        wait: bool,
    },
    /// Gives a run an input, provided that the name still points to `only`.
    ApplyInput {
        name: Name,
        only: Option<RunId>,
        input: Input,
    },
    Inspect(Name),
    Await(Name),
    /// Says that these runs of the name have been deleted from the database.
    Forget(Name, Vec<RunId>),
    /// A worker that has a `claim` may have that attempt and no other.
    Exchange {
        queue: Name,
        claim: Option<AttemptId>,
        request: ExchangeRequest,
        /// Whether a replica hands these results in for a worker that has stopped waiting. The request is then no
        /// poll, and says nothing of what the worker holds now.
        #[serde(default)]
        is_held: bool,
    },
    /// Sends a notice once the queue has more than `capacity` tasks, and gives the `draining` hosts no more.
    Demand {
        queue: Name,
        capacity: u64,
        draining: BTreeSet<String>,
    },
    /// The work on the queue named, or on every queue.
    Loads(Option<Name>),
    /// The workers of `queue` on `host` are known to be gone.
    Dismiss {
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
        verdict: PodStatus,
    },
}

impl Request {
    /// The shard whose owner answers it. With none, each owner answers for its own.
    pub(crate) fn shard(&self) -> Option<Shard> {
        match self {
            Self::Start { name, .. }
            | Self::ApplyInput { name, .. }
            | Self::Inspect(name)
            | Self::Await(name)
            | Self::Forget(name, _) => Some(Shard::of_name(&name.name)),
            Self::Exchange { queue, .. }
            | Self::Demand { queue, .. }
            | Self::Dismiss { queue, .. }
            | Self::Loads(Some(queue)) => Some(Shard::of_queue(queue)),
            Self::LeaseInfo { attempt, .. }
            | Self::Launch(attempt)
            | Self::ReportPodStatus { attempt, .. } => Some(Shard::of(attempt.run)),
            Self::Loads(None) | Self::Launches => None,
        }
    }

    /// Whether it is harmless to ask again when it may have taken effect already.
    pub(crate) fn is_repeatable(&self) -> bool {
        let Self::ApplyInput { input, .. } = self else {
            return true;
        };
        !matches!(
            input.bare(),
            Input::Signal { key: None, .. } | Input::Rewind(_)
        )
    }

    /// Whether it is a start under a made-up name that has been asked only once.
    pub(crate) fn is_first_attempt(&self) -> bool {
        matches!(self, Self::Start { start, .. } if start.is_first_attempt)
    }

    /// Makes it fit to be asked again.
    pub(crate) fn repeat(&mut self) {
        if let Self::Start { start, .. } = self {
            start.is_first_attempt = false;
        }
    }
}
