//! Moving runs between memory and Postgres.
//!
//! A run leaves memory only when the database has all of it and no read is in flight. So a run that a read brings
//! back is either still in memory, and the copy is dropped, or is as the read found it.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use jiff::Timestamp;
use pawl_core::run::Input;
use pawl_protocol::RunId;

use super::Owner;
use super::budget::UNIT;
use super::requests::PendingRequest;
use super::resident::{Resident, SNAPSHOT_BYTES};
use crate::types::batch::Backlog;
use crate::types::ids::{Map, Name, TenantId};
use crate::types::read::{Found, Loaded, Read, RetryRead};

/// Parked runs are brought back this long before they are to wake.
const LOOKAHEAD: Duration = Duration::from_secs(2);
/// A run that is to wake sooner than this is not worth parking.
const SOON: Duration = Duration::from_secs(4);
const NAMES_AT_ONCE: usize = 256;
const RETRIES_AT_ONCE: usize = 32;

pub(super) struct Loading {
    /// Requests that wait for the latest run of a name to be read.
    pub waiting: Map<Name, Vec<PendingRequest>>,
    pub to_read: VecDeque<Name>,
    /// Children that are to be retried once their histories have been read.
    pub to_retry: VecDeque<RetryRead>,
    is_reading: bool,
    evictable: Vec<RunId>,
    /// Those of `evictable` whose write has just been committed.
    landed: Vec<RunId>,
    /// No parked run is to wake before this.
    next_wake: Option<Timestamp>,
    scan: Scan,
}

/// A scan would find the same runs again until the database knows that they are no longer parked.
#[derive(Clone, Copy, PartialEq)]
enum Scan {
    Allowed,
    AwaitingSeal,
    AwaitingCommit,
}

impl Loading {
    pub(super) fn new(now: Timestamp) -> Self {
        let (waiting, to_read, to_retry, evictable, landed) = Default::default();
        Self {
            waiting,
            to_read,
            to_retry,
            is_reading: false,
            evictable,
            landed,
            next_wake: Some(now),
            scan: Scan::Allowed,
        }
    }

    pub(super) fn sealed(&mut self) {
        if self.scan == Scan::AwaitingSeal {
            self.scan = Scan::AwaitingCommit;
        }
    }

    pub(super) fn committed(&mut self) {
        if self.scan == Scan::AwaitingCommit {
            self.scan = Scan::Allowed;
        }
    }

    pub(super) fn stored_dormant(&mut self, id: RunId, wake_at: Option<Timestamp>) {
        self.landed.push(id);
        self.wake_by(wake_at);
    }

    pub(super) fn wake_by(&mut self, time: Option<Timestamp>) {
        self.next_wake = self.next_wake.into_iter().chain(time).min();
    }
}

impl Owner {
    /// What to read next, if anything, unless a read is in flight. [`found`](Self::found) must follow.
    pub(crate) fn next_read(&mut self) -> Option<Read> {
        let window = self.window();
        let horizon = if self.budget.is_tight() {
            self.now
        } else {
            self.now + LOOKAHEAD
        };
        let loading = &mut self.loading;
        if loading.is_reading {
            return None;
        }
        let mut read = Read {
            names: loading
                .to_read
                .drain(..loading.to_read.len().min(NAMES_AT_ONCE))
                .collect(),
            retries: loading
                .to_retry
                .drain(..loading.to_retry.len().min(RETRIES_AT_ONCE))
                .collect(),
            ..Read::default()
        };
        // Such a child may have left memory since it was asked for.
        read.names
            .extend(read.retries.iter().map(|retry| retry.name.clone()));
        if loading.scan == Scan::Allowed {
            read.due_by = loading
                .next_wake
                .take_if(|due| *due <= horizon)
                .map(|_| horizon);
            while read.refill.is_none()
                && let Some(name) = self.starved.pop_front()
                && let Some(stock) = self.stocks.get_mut(&name)
            {
                read.refill = stock.refill_from(window).map(|priority| (name, priority));
                stock.is_starved = read.refill.is_some();
            }
        }
        if read.due_by.is_some() || read.refill.is_some() {
            read.quarantined = self.quarantined.keys().copied().collect();
            read.tenants = self.catalog.running_tenants().collect();
            read.refill_bytes = window * UNIT / 2;
        } else if read.names.is_empty() {
            return None;
        }
        loading.is_reading = true;
        Some(read)
    }

    pub(crate) fn found(&mut self, read: Read, found: Found) {
        self.loading.is_reading = false;
        self.loading.wake_by(found.next_wake);
        if !found.due.is_empty() || read.refill.is_some() {
            self.loading.scan = Scan::AwaitingSeal;
        }
        let scanned = found.due.into_iter().map(|loaded| (loaded, false));
        for (loaded, is_refill) in
            scanned.chain(found.refilled.into_iter().map(|loaded| (loaded, true)))
        {
            if let Some(id) = self.admit(loaded) {
                self.revive(id, is_refill, Input::Tick);
                self.touch(id);
            }
        }
        if let Some((queue, _)) = read.refill {
            self.stock(&queue).is_starved = false;
        }
        for loaded in found.named {
            self.admit(loaded);
        }
        for name in read.names {
            for request in self.loading.waiting.remove(&name).unwrap_or_default() {
                self.serve(&name, request);
            }
        }
        let mut rewinds = found.rewinds.into_iter();
        for retry in read.retries {
            match rewinds.next() {
                Some(rewind) => {
                    self.retry_child(self.names.get(&retry.name).copied(), retry, rewind)
                }
                None => self.loading.to_retry.push_back(retry),
            }
        }
        self.evict();
    }

    /// Takes a run that was read into memory, not yet active. None if it is quarantined.
    pub(super) fn admit(&mut self, loaded: Loaded) -> Option<RunId> {
        let Loaded {
            name,
            id,
            plan,
            storage,
            backlog,
            next_seq,
            snapshot_bytes,
            bytes_since_snapshot,
            run,
        } = loaded;
        if self.runs.contains_key(&id) || self.quarantined.contains_key(&id) {
            return self.runs.contains_key(&id).then_some(id);
        }
        let run = match run {
            Ok(run) => run,
            Err(why) => {
                tracing::error!(run = %name.name, %id, why, "quarantining a run");
                self.uncount(name.tenant, &backlog);
                self.quarantined.insert(id, (name, why));
                return None;
            }
        };
        self.names.entry(name.clone()).or_insert(id);
        let resident = Resident::new(run, name, plan, self.now);
        let stored = Some(storage);
        self.house(
            id,
            Resident {
                stored,
                backlog,
                next_seq,
                snapshot_bytes,
                bytes_since_snapshot,
                ..resident
            },
        );
        self.loading.evictable.push(id);
        Some(id)
    }

    /// Activates a run that was read, and lets it look at each of its frames.
    pub(super) fn revive(&mut self, id: RunId, keep: bool, input: Input) {
        self.activate(id, keep);
        if self
            .runs
            .get(&id)
            .is_some_and(|resident| self.catalog.halt(resident.name.tenant).is_none())
        {
            self.proceed(id, input);
        }
    }

    /// Puts a run's timer and tasks in the indexes. With `keep`, its tasks stay there however long their queues are.
    pub(super) fn activate(&mut self, id: RunId, keep: bool) {
        let Some(resident) = self
            .runs
            .get_mut(&id)
            .filter(|resident| !resident.is_active)
        else {
            return;
        };
        resident.is_active = true;
        let (tenant, backlog) = (resident.name.tenant, std::mem::take(&mut resident.backlog));
        let frames: Vec<_> = resident.run.tasks().map(|task| task.at).collect();
        self.uncount(tenant, &backlog);
        frames
            .into_iter()
            .for_each(|frame| self.offer(id, frame, keep));
        self.schedule(id);
    }

    pub(super) fn uncount(&mut self, tenant: TenantId, backlog: &[Backlog]) {
        for Backlog {
            queue,
            priority,
            tasks,
            ..
        } in backlog
        {
            self.stock(&tenant.name(queue.clone()))
                .parked
                .remove(*priority, u64::from(*tasks));
        }
    }

    fn may_park(&self, resident: &Resident) -> bool {
        let is_waiting =
            resident.is_active && !resident.run.state().has_ended() && !resident.run.has_yielded();
        is_waiting && resident.wake_at.is_none_or(|due| due > self.now + SOON)
    }

    /// Whether a run is to be parked with the write that it has coming: for want of memory, or of room on its queues.
    pub(super) fn should_park_now(&self, id: RunId) -> bool {
        self.runs.get(&id).is_some_and(|resident| {
            let overflows = |task: pawl_core::run::TaskRef| {
                self.tickets
                    .get(&task.id())
                    .is_some_and(|ticket| ticket.overflows)
            };
            // Reading a large run back at each of its steps would cost more than it saves.
            self.may_park(resident)
                && (resident.snapshot_bytes + resident.bytes_since_snapshot <= SNAPSHOT_BYTES
                    || self.budget.is_tight())
                && if resident.tickets == 0 {
                    self.runs.len() > self.window()
                } else {
                    resident.run.tasks().all(overflows)
                }
        })
    }

    pub(super) fn park_idle_runs(&mut self) {
        let is_idle = |resident: &Resident| {
            let is_halted = || self.catalog.halt(resident.name.tenant).is_some();
            resident.touched_at + self.settings.park_after <= self.now
                && (resident.tickets == 0
                    || (is_halted() && resident.run.tasks().all(|task| task.worker().is_none())))
        };
        let idle: Vec<_> = self
            .runs
            .iter()
            .filter(|(_, resident)| is_idle(resident) && self.may_park(resident))
            .map(|(id, _)| *id)
            .collect();
        idle.into_iter().for_each(|id| self.park(id));
    }

    pub(super) fn park(&mut self, id: RunId) {
        let Some(resident) = self.runs.get_mut(&id) else {
            return;
        };
        let (mut backlog, mut attempts) = (BTreeMap::new(), Vec::new());
        for task in resident.run.tasks() {
            let (queue, priority, since) =
                (task.job().queue.clone(), task.job().priority, task.since());
            let entry = backlog.entry(queue.clone()).or_insert(Backlog {
                queue,
                priority,
                since,
                tasks: 0,
            });
            (entry.priority, entry.tasks) = (entry.priority.max(priority), entry.tasks + 1);
            attempts.push(task.id());
        }
        (resident.is_active, resident.backlog) = (false, backlog.values().cloned().collect());
        let tenant = resident.name.tenant;
        attempts
            .into_iter()
            .for_each(|attempt| self.retire(attempt));
        for Backlog {
            queue,
            priority,
            tasks,
            ..
        } in backlog.into_values()
        {
            self.stock(&tenant.name(queue))
                .parked
                .add(priority, u64::from(tasks));
        }
        self.touch(id);
    }

    pub(super) fn evict(&mut self) {
        for id in std::mem::take(&mut self.loading.landed) {
            self.loading
                .evictable
                .extend(self.runs.get_mut(&id).map(|resident| {
                    resident.is_in_flight = false;
                    id
                }));
        }
        if self.loading.is_reading {
            return;
        }
        for id in std::mem::take(&mut self.loading.evictable) {
            if self.runs.get(&id).is_some_and(|resident| {
                !resident.is_active && !resident.is_dirty && !resident.is_in_flight
            }) {
                self.unhouse(id);
            }
        }
    }
}
