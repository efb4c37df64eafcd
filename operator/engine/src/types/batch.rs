//! One group commit, as data.

use std::sync::Arc;

use jiff::Timestamp;
use pawl_core::run::{Caller, Message};
use pawl_protocol::{LogChunk, Payload, Phase, RunId};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::types::ids::{Name, PlanId, TenantId};

/// Everything that has changed since the last commit.
#[derive(Debug, Default)]
#[cfg_attr(test, derive(Clone))]
pub(crate) struct Batch {
    pub runs: Vec<RunWrite>,
    /// Messages to add to the inbox. Each is committed only together with the write of the run
    /// beside it.
    pub sent: Vec<(Option<RunId>, Envelope)>,
    pub consumed: Vec<(Option<RunId>, TenantId, Uuid)>,
    /// Changes to lock claims, by lock and position. `None` deletes the claim.
    pub claims: std::collections::BTreeMap<(Name, i64), Option<Claim>>,
}

#[derive(Debug)]
#[cfg_attr(test, derive(Clone))]
pub(crate) struct RunWrite {
    pub name: Name,
    pub id: RunId,
    /// New rows of history, each with its number.
    pub history: Vec<(i64, Vec<u8>)>,
    pub snapshot: Option<(i64, Vec<u8>)>,
    pub row: Option<Row>,
    pub logs: Vec<Log>,
}

#[derive(Debug)]
#[cfg_attr(test, derive(Clone))]
pub(crate) struct Log {
    pub chunk: LogChunk,
    pub step: Arc<str>,
    pub attempt: u32,
}

/// A run's new row.
#[derive(Debug)]
#[cfg_attr(test, derive(Clone))]
pub(crate) struct Row {
    /// The run's state in the database before this write, or `None` for a new run.
    pub was: Option<StorageState>,
    pub storage: StorageState,
    /// True if the name index must point to this run.
    pub takes_name: bool,
    pub plan: PlanId,
    pub template: Option<Arc<str>>,
    pub resource: Option<Arc<str>>,
    pub labels: Option<Payload>,
    pub started_at: Timestamp,
    /// The run's estimated size in memory.
    pub bytes: usize,
    pub phase: Phase,
    /// The wake-up time of a parked run, or the end time of an ended run.
    pub time: Option<Timestamp>,
    pub backlog: Vec<Backlog>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StorageState {
    Resident,
    Parked,
    Ended,
}

/// A parked run's ready tasks on one queue.
#[derive(Clone, Debug)]
pub(crate) struct Backlog {
    pub queue: Arc<str>,
    pub priority: i32,
    pub since: Timestamp,
    pub tasks: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Envelope {
    pub tenant: TenantId,
    pub id: Uuid,
    pub message: Message,
}

/// A place in a lock's queue.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Claim {
    pub caller: Caller,
    pub limit: u32,
    pub held: bool,
}

/// The view has ended, so the state in memory may no longer match the database.
#[derive(Debug)]
pub(crate) struct Revoked {
    /// True if it is certain that no part of the last batch was committed.
    pub is_clean: bool,
}

/// Tells whether the batch after `number` was committed. `row` holds the owner's stored batch
/// number and revoked flag.
pub(crate) fn was_committed(number: i64, row: Option<(i64, bool)>) -> Result<bool, Revoked> {
    match row {
        Some((batch, _)) if batch > number => Ok(true),
        Some((batch, false)) if batch == number => Ok(false),
        _ => Err(Revoked {
            is_clean: row == Some((number, true)),
        }),
    }
}

impl Batch {
    pub(crate) fn is_empty(&self) -> bool {
        self.runs.is_empty()
            && self.sent.is_empty()
            && self.consumed.is_empty()
            && self.claims.is_empty()
    }

    /// Removes and returns the later half of the runs, with their messages.
    pub(crate) fn split_off(&mut self) -> Self {
        let runs = self.runs.split_off(self.runs.len() / 2);
        let ids: std::collections::HashSet<_> = runs.iter().map(|run| Some(run.id)).collect();
        let sent = self
            .sent
            .extract_if(.., |(run, _)| ids.contains(run))
            .collect();
        let consumed = self
            .consumed
            .extract_if(.., |(run, ..)| ids.contains(run))
            .collect();
        Self {
            runs,
            sent,
            consumed,
            claims: Default::default(),
        }
    }
}
