//! One run in an owner's memory.

use std::collections::BTreeMap;

use jiff::Timestamp;
use pawl_core::run::Event;
use pawl_protocol::{Payload, RunId};

use super::budget::UNIT;
use super::history_buffer::HistoryBuffer;
use super::scheduler::ScheduleEntry;
use crate::replica::machine::Machine;
use crate::types::batch::{Backlog, Log, Row, RunWrite, StorageState};
use crate::types::ids::{Name, PlanId};
use crate::types::read::Loaded;

/// The reason that a run is in memory.
///
/// ```text
/// start -> Active -> Unloading -> Cached -> evicted
///            ^-----------+----------+         |
///               any new event       ^--read---+
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Residency {
    /// The run's timer and tasks are in the owner's indexes.
    Active,
    /// The run is parked or has ended, and the database does not know that yet.
    Unloading { write_in_flight: bool },
    /// The database has all of the run, so it can be evicted.
    Cached,
}

pub struct Resident {
    pub machine: Machine,
    pub name: Name,
    pub plan: PlanId,
    pub schedule: ScheduleEntry,
    /// The number of the run's tasks that are in the task index.
    pub indexed_tasks: usize,
    residency: Residency,
    /// The state of the run's row after its last write. A new run has no row.
    stored: Option<StorageState>,
    /// The ready tasks of a run that is not active.
    backlog: Vec<Backlog>,
    /// The size that the memory budget has for the run.
    bytes: usize,
    changed_at: Timestamp,
    /// True if the run is to be in the next batch.
    is_dirty: bool,
    history: HistoryBuffer,
    logs: Vec<Log>,
}

impl Resident {
    /// A run that has just started.
    pub fn started(machine: Machine, name: Name, plan: PlanId, now: Timestamp) -> Self {
        Self {
            machine,
            name,
            plan,
            schedule: ScheduleEntry::default(),
            indexed_tasks: 0,
            residency: Residency::Active,
            stored: None,
            backlog: Vec::new(),
            bytes: 0,
            changed_at: now,
            is_dirty: false,
            history: HistoryBuffer::default(),
            logs: Vec::new(),
        }
    }

    /// A run that has been read from the database. If its history cannot be replayed, the error has
    /// the run's name, its ready tasks and the cause.
    pub fn loaded(loaded: Loaded, now: Timestamp) -> Result<Self, (Name, Vec<Backlog>, String)> {
        let run = match loaded.run {
            Ok(run) => run,
            Err(cause) => return Err((loaded.name, loaded.backlog, cause)),
        };
        Ok(Self {
            residency: Residency::Cached,
            stored: Some(loaded.storage),
            backlog: loaded.backlog,
            history: HistoryBuffer::loaded(
                loaded.next_seq,
                loaded.snapshot_bytes,
                loaded.bytes_since_snapshot,
            ),
            ..Self::started(Machine::Definition(run), loaded.name, loaded.plan, now)
        })
    }

    pub fn residency(&self) -> Residency {
        self.residency
    }

    pub fn is_active(&self) -> bool {
        self.residency == Residency::Active
    }

    pub fn is_dirty(&self) -> bool {
        self.is_dirty
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn changed_at(&self) -> Timestamp {
        self.changed_at
    }

    pub fn backlog(&self) -> &[Backlog] {
        &self.backlog
    }

    pub fn history(&self) -> &HistoryBuffer {
        &self.history
    }

    pub fn add_events(&mut self, now: Timestamp, events: Vec<Event>) {
        self.changed_at = now;
        self.history.push(now, events);
    }

    pub fn add_log(&mut self, log: Log) {
        self.logs.push(log);
    }

    /// Makes the run active. If it was not, this returns the ready tasks that were counted as
    /// parked.
    pub fn activate(&mut self) -> Option<Vec<Backlog>> {
        let before = std::mem::replace(&mut self.residency, Residency::Active);
        (before != Residency::Active).then(|| std::mem::take(&mut self.backlog))
    }

    /// Makes the run inactive, and sums up its ready tasks for each queue.
    pub fn park(&mut self) {
        let mut by_queue = BTreeMap::new();
        for (_, task) in self.machine.tasks() {
            let job = task.job();
            let first = Backlog {
                queue: job.queue.clone(),
                priority: job.priority,
                since: task.since(),
                tasks: 0,
            };
            let backlog = by_queue.entry(job.queue.clone()).or_insert(first);
            backlog.priority = backlog.priority.max(job.priority);
            backlog.tasks += 1;
        }
        self.backlog = by_queue.into_values().collect();
        self.residency = Residency::Unloading {
            write_in_flight: false,
        };
    }

    /// Records that the write that unloads the run is committed. A run that has changed since stays
    /// as it is.
    pub fn unloaded(&mut self) {
        if self.residency
            == (Residency::Unloading {
                write_in_flight: true,
            })
        {
            self.residency = Residency::Cached;
        }
    }

    /// Returns true if the run was not dirty before.
    pub(super) fn mark_dirty(&mut self) -> bool {
        !std::mem::replace(&mut self.is_dirty, true)
    }

    /// Estimates the run's size again, and returns the earlier estimate.
    pub(super) fn estimate_bytes(&mut self) -> usize {
        let state = self.machine.size().max(self.history.snapshot_bytes());
        std::mem::replace(&mut self.bytes, UNIT + state / UNIT * UNIT)
    }

    /// Takes all that has changed since the run's last write. `is_latest` says whether the run's
    /// name points to it.
    pub(super) fn take_write(
        &mut self,
        id: RunId,
        is_latest: impl FnOnce(&Name) -> bool,
    ) -> RunWrite {
        let storage = match self.residency {
            _ if self.machine.has_ended() => StorageState::Ended,
            Residency::Active => StorageState::Resident,
            Residency::Unloading { .. } | Residency::Cached => StorageState::Parked,
        };
        self.is_dirty = false;
        let history = self.history.take_rows();
        let snapshot = self
            .history
            .take_snapshot(&self.machine, storage == StorageState::Parked);
        self.estimate_bytes();

        let was = self.stored.replace(storage);
        let stays_resident = was == Some(storage) && storage == StorageState::Resident;
        let row = (!stays_resident).then(|| {
            // A generated name contains the run's id, so it needs no row in the index of names.
            let takes_name = was.is_none()
                && RunId::from_generated_name(&self.name.name) != Some(id)
                && is_latest(&self.name);
            self.row(was, storage, takes_name)
        });
        if storage != StorageState::Resident {
            self.residency = Residency::Unloading {
                write_in_flight: true,
            };
        }
        RunWrite {
            name: self.name.clone(),
            id,
            history,
            snapshot,
            row,
            logs: std::mem::take(&mut self.logs),
        }
    }

    fn row(&self, was: Option<StorageState>, storage: StorageState, takes_name: bool) -> Row {
        let origin = self.machine.origin();
        Row {
            was,
            storage,
            takes_name,
            plan: self.plan,
            template: origin.template.clone(),
            resource: origin.resource.clone(),
            labels: (!origin.labels.is_empty()).then(|| Payload::of(&origin.labels)),
            started_at: self.machine.started_at(),
            bytes: self.bytes,
            phase: self.machine.phase(),
            time: match storage {
                StorageState::Parked => self.machine.wake_at(),
                StorageState::Resident | StorageState::Ended => self.machine.ended_at(),
            },
            backlog: self.backlog.clone(),
        }
    }

    #[cfg(test)]
    pub(super) fn check_invariants(&self) {
        match self.residency {
            Residency::Active => assert!(self.backlog.is_empty(), "an active run has parked tasks"),
            Residency::Unloading { write_in_flight } => {
                assert_eq!(
                    self.is_dirty, !write_in_flight,
                    "an unloading run has no write, or has two"
                )
            }
            Residency::Cached => assert!(!self.is_dirty, "a cached run has changed"),
        }
        assert!(
            self.is_active() || self.indexed_tasks == 0,
            "an inactive run has tasks in the index"
        );
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::{new_run, run_id};
    use super::*;

    fn parked_with_write_in_flight() -> (Resident, RunWrite) {
        let mut resident = new_run(run_id(1), "a");
        resident.park();
        let write = resident.take_write(run_id(1), |_| true);
        (resident, write)
    }

    #[test]
    fn a_parked_run_is_cached_once_its_write_is_committed() {
        let (mut resident, write) = parked_with_write_in_flight();
        let row = write.row.unwrap();
        assert_eq!(
            (row.storage, row.backlog[0].tasks),
            (StorageState::Parked, 1)
        );
        assert_eq!(
            resident.residency(),
            Residency::Unloading {
                write_in_flight: true
            }
        );
        resident.unloaded();
        assert_eq!(resident.residency(), Residency::Cached);
    }

    #[test]
    fn a_run_that_is_parked_again_during_its_write_waits_for_the_next_write() {
        let (mut resident, _) = parked_with_write_in_flight();
        assert_eq!(resident.activate().unwrap().len(), 1);
        resident.park();
        resident.unloaded();
        assert_eq!(
            resident.residency(),
            Residency::Unloading {
                write_in_flight: false
            }
        );
    }

    #[test]
    fn a_run_that_stays_active_writes_its_row_once() {
        let mut resident = new_run(run_id(1), "a");
        assert!(
            resident
                .take_write(run_id(1), |_| true)
                .row
                .unwrap()
                .takes_name
        );
        assert!(resident.take_write(run_id(1), |_| true).row.is_none());
    }
}
