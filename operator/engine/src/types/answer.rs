//! The answers that a shard's owner gives to requests.

use std::collections::{BTreeMap, BTreeSet};

use pawl_core::run::Origin;
use pawl_protocol::{ApiError, AttemptId, Code, ExchangeReply, QueueLoad, RunSummary, RunView};
use serde::{Deserialize, Serialize};

use crate::types::ids::{Name, PlanId, TenantId};
use crate::types::pod::Launch;

/// A run as it stands.
#[derive(Debug, Serialize, Deserialize)]
pub struct Inspection {
    /// What users see.
    pub view: RunView,
    /// What started it.
    pub origin: Origin,
    /// The ids of its resource's signals that have been delivered.
    pub delivered: BTreeSet<String>,
    /// Whether it is paused because its resource says so.
    pub suspended: bool,
    /// What it runs, for [`Engine::plan`](crate::Engine::plan).
    pub plan_id: PlanId,
}

/// The work on a queue, for sizing its pool.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Demand {
    /// What there is now.
    pub load: QueueLoad,
    /// The most that was wanted since this was last asked.
    pub peak: u64,
    /// How many tasks each worker's host has.
    pub hosts: BTreeMap<String, usize>,
}

/// An attempt that is leased.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct LeaseInfo {
    pub queue: Name,
    /// The file at the path that was asked about, if it has been given one there.
    pub file: Option<pawl_protocol::FilePointer>,
}

/// Declares [`Answer`], and the way into it and out of it for each type.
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
