//! What an owner reads from the database, and what it gets back.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use jiff::Timestamp;
use pawl_core::plan::Plan;
use pawl_core::run::{Entry, Rewind, Run, State};
use pawl_protocol::{ApiError, RunId};

use super::batch::{Backlog, Claim, Envelope, StorageState};
use super::codec::{DecodeError, decode, plain_size};
use super::ids::{Name, PlanId, TenantId};

/// What the owner needs from the database.
#[derive(Debug, Default)]
pub(crate) struct Read {
    /// The latest run of each.
    pub names: Vec<Name>,
    /// Parked runs of `tenants` that are to wake by this.
    pub due_by: Option<Timestamp>,
    pub tenants: Vec<TenantId>,
    /// Parked runs with the first tasks of this queue, of at least this priority, up to about `refill_bytes`.
    pub refill: Option<(Name, i32)>,
    pub refill_bytes: usize,
    /// Runs that the scans must pass over.
    pub quarantined: Vec<RunId>,
    pub retries: Vec<RetryRead>,
}

#[derive(Debug, Default)]
pub(crate) struct Found {
    pub named: Vec<Loaded>,
    pub due: Vec<Loaded>,
    /// When the first parked run that was not brought back is to wake.
    pub next_wake: Option<Timestamp>,
    pub refilled: Vec<Loaded>,
    /// For the first of the `retries` that were asked for.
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
    /// Or why its history cannot be folded.
    pub run: Result<Run, String>,
}

/// What a new owner starts from.
#[derive(Debug, Default)]
pub(crate) struct Recovered {
    pub residents: Vec<Loaded>,
    /// How many tasks of each queue and priority are parked.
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
    /// The fold of the rows before `seq`, and the rows from there on.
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
pub(crate) struct RetryRead {
    pub name: Name,
    pub id: RunId,
    pub plan: PlanId,
    /// How many rows its history had when the owner asked. If it has more by the answer, the answer is out of date.
    pub rows: i64,
}

/// A retry or a rollback, or why the run cannot have it.
pub(crate) type Planned = Result<Box<Rewind>, ApiError>;
