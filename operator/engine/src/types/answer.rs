//! The answers that a shard's owner gives to requests.

use std::collections::{BTreeMap, BTreeSet};

use pawl_core::run::Origin;
use pawl_protocol::{ApiError, AttemptId, Code, ExchangeReply, QueueLoad, RunSummary, RunView};
use serde::{Deserialize, Serialize};

use crate::types::ids::{Name, PlanId, TenantId};
use crate::types::pod::Launch;

/// The current state of a run.
#[derive(Debug, Serialize, Deserialize)]
pub struct Inspection {
    /// The run as users see it.
    pub view: RunView,
    /// The request that started the run.
    pub origin: Origin,
    /// The ids of the signals in the run's `Workflow` that have been delivered.
    pub delivered: BTreeSet<String>,
    /// True if the run is paused because its `Workflow` is suspended.
    pub suspended: bool,
    /// The id of the run's plan.
    pub plan_id: PlanId,
}

/// The work on a queue, for sizing its pool.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Demand {
    /// The queue's current load.
    pub load: QueueLoad,
    /// The highest number of wanted tasks since the demand was last requested.
    pub peak: u64,
    /// The number of running tasks on each host.
    pub hosts: BTreeMap<String, usize>,
}

/// An attempt that is leased.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct LeaseInfo {
    pub queue: Name,
    /// The attempt's input file at the requested path, if there is one.
    pub file: Option<pawl_protocol::FilePointer>,
}

/// Declares [`Answer`], and the conversions to and from each variant's type.
macro_rules! answers {
    ($($variant:ident($type:ty)),+) => {
        #[derive(Debug, Serialize, Deserialize)]
        pub(crate) enum Answer {
            $($variant($type)),+
        }

        $(impl From<$type> for Answer {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }

        impl TryFrom<Answer> for $type {
            type Error = ApiError;

            fn try_from(answer: Answer) -> Result<Self, ApiError> {
                match answer {
                    Answer::$variant(value) => Ok(value),
                    _ => Err(Code::Unavailable.with_message("another replica gave the wrong kind of answer")),
                }
            }
        })+
    };
}

answers!(
    Done(()),
    Summary(Box<RunSummary>),
    Inspection(Box<Inspection>),
    Exchange(ExchangeReply),
    Demand(Demand),
    Loads(Vec<(Name, QueueLoad)>),
    LeaseInfo(Option<LeaseInfo>),
    Launch(Option<Box<Launch>>),
    Launches(Vec<(TenantId, AttemptId)>)
);
