//! An owner's reads from the database, and their results.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use jiff::Timestamp;
use pawl_core::plan::Plan;
use pawl_core::run::{Entry, Rewind, Run, State};
use pawl_protocol::{ApiError, RunId};

use crate::types::batch::{Backlog, Claim, Envelope, StorageState};
use crate::types::codec::{DecodeError, decode, plain_size};
use crate::types::ids::{Name, PlanId, TenantId};

/// Everything that an owner wants to load in one round trip.
#[derive(Debug, Default)]
#[cfg_attr(test, derive(Clone))]
pub(crate) struct Read {
    /// Asks for the latest run of each of these names.
    pub names: Vec<Name>,
    /// Asks for the parked runs of `tenants` that must wake by this time.
    pub due_by: Option<Timestamp>,
    pub tenants: Vec<TenantId>,
    /// Asks for the parked runs with this queue's next tasks of at least this priority, up to about
    /// `refill_bytes`.
    pub refill: Option<(Name, i32)>,
    pub refill_bytes: usize,
    /// Runs that the scans must skip.
    pub quarantined: Vec<RunId>,
    pub retries: Vec<RetryRead>,
}

#[derive(Debug, Default)]
pub(crate) struct Found {
    pub named: Vec<Loaded>,
    pub due: Vec<Loaded>,
    /// The earliest wake-up time among the parked runs that were not loaded.
    pub next_wake: Option<Timestamp>,
    pub refilled: Vec<Loaded>,
    /// The plans for the read's `retries`, in order. Later ones are missing if the histories were
    /// too large.
    pub rewinds: Vec<Planned>,
}

#[derive(Debug)]
pub(crate) struct Loaded {
    pub name: Name,
    pub id: RunId,
    pub plan: PlanId,
    pub storage: StorageState,
    pub backlog: Vec<Backlog>,
    pub next_seq: i64,
    pub snapshot_bytes: usize,
    pub bytes_since_snapshot: usize,
    /// The run, or the reason why its history cannot be folded.
    pub run: Result<Run, String>,
}

/// The stored state from which a new owner starts.
#[derive(Debug, Default)]
pub(crate) struct Recovered {
    pub residents: Vec<Loaded>,
    /// The number of parked tasks for each queue and priority.
    pub backlogs: Vec<(Name, i32, u64)>,
    pub inbox: Vec<Envelope>,
    pub claims: Vec<(Name, i64, Claim)>,
}

/// A run as the database has it.
pub(crate) struct StoredRun {
    pub name: Name,
    pub id: RunId,
    pub plan: PlanId,
    pub storage: StorageState,
    pub backlog: Vec<Backlog>,
    /// The fold of the rows of history before `seq`. `bodies` has the rows from `seq` on.
    pub snapshot: Option<Vec<u8>>,
    pub seq: i64,
    pub bodies: Vec<Vec<u8>>,
}

impl StoredRun {
    pub(crate) fn fold(self, plan: Result<Arc<Plan>, String>) -> Loaded {
        let Self {
            name,
            id,
            plan: plan_id,
            storage,
            backlog,
            snapshot,
            seq,
            bodies,
        } = self;
        let fold = |plan| {
            let snapshot = snapshot.as_deref().map(decode::<State>).transpose()?;
            let entries = bodies
                .iter()
                .map(|body| decode::<Vec<Entry>>(body))
                .collect::<Result<Vec<_>, _>>()?;
            catch_unwind(AssertUnwindSafe(|| {
                Run::recover(plan, snapshot, entries.iter().flatten())
            }))
            .ok()
            .filter(|run| run.state().origin().id == id)
            .ok_or_else(|| DecodeError("its events do not follow from each other".to_owned()))
        };
        Loaded {
            name,
            id,
            plan: plan_id,
            storage,
            backlog,
            next_seq: seq + bodies.len() as i64,
            snapshot_bytes: snapshot.as_deref().map_or(0, plain_size),
            bytes_since_snapshot: bodies.iter().map(|body| plain_size(body)).sum(),
            run: plan.and_then(|plan| fold(plan).map_err(|error| error.to_string())),
        }
    }
}

/// An ended run whose retry an owner needs.
#[derive(Debug)]
#[cfg_attr(test, derive(Clone))]
pub(crate) struct RetryRead {
    pub name: Name,
    pub id: RunId,
    pub plan: PlanId,
    /// The number of rows in the run's history when the owner asked. If more are added, the answer
    /// is out of date.
    pub rows: i64,
}

/// A planned retry or rollback, or the reason why it is not possible.
pub(crate) type Planned = Result<Box<Rewind>, ApiError>;
