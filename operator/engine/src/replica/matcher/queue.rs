//! One queue: its tasks, workers and limits, and the changes that must keep them consistent with
//! each other.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::{AttemptId, QueueLoad, WorkerId, WorkerKind};

use super::deadlines::{LeaseDeadlines, STOP_GRACE};
use super::outbox::Outbox;
use super::rate_limiter::RateLimiter;
use super::tasks::{TaskState, TaskTable};
use super::workers::WorkerTable;
use crate::types::answer::Demand;
use crate::types::catalog::Rules;
use crate::types::ids::Set;
use crate::types::peer_message::{Lease, LeaseEnd, OfferId, ToOwner};

/// A Temporal SDK stops an attempt by itself 5 s after the attempt's timeout, and does not report
/// that.
const SDK_STOP_GRACE: Duration = Duration::from_secs(6);

/// A task's state is changed only by [`Queue::set_state`] and [`Queue::remove_task`], which update
/// all three tables.
#[derive(Default)]
pub(super) struct Queue {
    pub tasks: TaskTable,
    pub workers: WorkerTable,
    pub deadlines: LeaseDeadlines,
    pub rate_limiter: RateLimiter,
    rules: Rules,
    /// The highest [`Queue::wanted`] since the pool's controller last asked.
    peak: u64,
    /// The pool's controller is notified once [`Queue::wanted`] exceeds this.
    capacity: Option<u64>,
}

impl Queue {
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            rules,
            ..Self::default()
        }
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn set_rules(&mut self, rules: Rules, now: Timestamp) {
        self.rate_limiter
            .limit_wait(rules.settings.interval().unwrap_or_default(), now);
        if rules.settings.is_deleted {
            self.capacity = None;
            self.workers.clear_draining();
        }
        self.tasks.mark_outdated(rules.config);
        self.rules = rules;
        // A peak from before the limits were known would grow the pool past them.
        self.peak = self.wanted();
    }

    pub(super) fn set_state(&mut self, attempt: AttemptId, state: TaskState) {
        if let Some((previous, current)) = self.tasks.set_state(attempt, state) {
            if previous.lease().is_some() {
                self.deadlines.remove(attempt);
            }
            self.workers.reassign(attempt, &previous, Some(current));
        }
    }

    pub(super) fn remove_task(&mut self, attempt: AttemptId) {
        if let Some(previous) = self.tasks.remove(attempt) {
            if previous.lease().is_some() {
                self.deadlines.remove(attempt);
            }
            self.workers.reassign(attempt, &previous, None);
        }
    }

    /// Makes a task ready again after its owner has declined a grant, unless the task has been
    /// offered anew since.
    pub(super) fn cancel_grant(&mut self, attempt: AttemptId, offer: OfferId) {
        if self
            .tasks
            .get(attempt)
            .is_some_and(|task| task.offer == offer)
        {
            self.set_state(attempt, TaskState::Ready);
        }
    }

    /// Records a committed lease, and adds its task to the worker's open poll.
    pub(super) fn record_lease(&mut self, lease: Box<Lease>, now: Timestamp) {
        let attempt = lease.task.attempt;
        match self.tasks.state(attempt) {
            Some(TaskState::Revoked) => return,
            Some(_) => {}
            None => self.tasks.insert_inherited(&lease, self.rules.config),
        }
        if let Some(poll) = &mut self.workers.get_or_insert(&lease.worker, now).poll
            && !poll.holding.contains(&attempt)
        {
            poll.to_deliver.push(attempt);
            self.workers.mark_to_answer(lease.worker.clone());
        }
        let heartbeat_timeout = lease.heartbeat_timeout;
        self.set_state(attempt, TaskState::Leased(lease));
        if let Some(timeout) = heartbeat_timeout {
            self.deadlines.require_heartbeats(attempt, timeout, now);
        }
    }

    /// Takes a task away from its worker, and asks the owner to end the attempt.
    pub(super) fn revoke(&mut self, attempt: AttemptId, end: LeaseEnd, outbox: &mut Outbox) {
        self.set_state(attempt, TaskState::Revoked);
        outbox.send_to_owner(attempt, ToOwner::End(attempt, end));
    }

    /// Arranges for the worker to be told to stop an attempt, and starts the grace period.
    pub(super) fn request_stop(&mut self, attempt: AttemptId, has_timed_out: bool, now: Timestamp) {
        let Some(worker) = self.tasks.state(attempt).and_then(TaskState::worker) else {
            return;
        };
        let grace = if has_timed_out && worker.kind() == WorkerKind::TemporalSdk {
            SDK_STOP_GRACE
        } else {
            STOP_GRACE
        };
        self.deadlines.require_stop(attempt, now + grace);
        self.workers.mark_to_answer(worker.clone());
    }

    /// Records a heartbeat for each attempt that a worker holds, and returns their shortest
    /// `heartbeatTimeout`.
    pub(super) fn record_heartbeats(
        &mut self,
        id: &WorkerId,
        holding: &Set<AttemptId>,
        now: Timestamp,
    ) -> Option<Duration> {
        if self.deadlines.is_empty() {
            return None;
        }
        holding
            .intersection(self.workers.get(id)?.attempts())
            .filter_map(|attempt| self.deadlines.record_heartbeat(*attempt, now))
            .min()
    }

    /// Returns true if no task may start, however few are running.
    pub(super) fn is_blocked(&self) -> bool {
        self.rules.is_held
            || (self.tasks.has_outdated() && crate::types::safeguard::BARRIER.holds())
    }

    /// Returns true if the queue has no state that must be remembered.
    pub(super) fn is_idle(&self, now: Timestamp) -> bool {
        self.tasks.is_empty()
            && self.workers.is_empty()
            && self.capacity.is_none()
            && self.rate_limiter.allows_start(now)
    }

    /// The number of tasks that would be running if there were enough workers.
    fn wanted(&self) -> u64 {
        let settings = &self.rules.settings;
        let may_start = match settings.per_second {
            _ if self.rules.is_held => 0,
            Some(rate) => rate.ceil() as u64,
            None => u64::MAX,
        };
        let running = self.tasks.running();
        let wanted = running + self.tasks.backlog().min(may_start);
        wanted
            .min(settings.concurrency.map_or(u64::MAX, u64::from))
            .max(running)
    }

    /// Updates the peak. Returns true, once for each call of [`Queue::demand`], if the pool has
    /// become too small.
    pub(super) fn record_demand(&mut self) -> bool {
        let wanted = self.wanted();
        self.peak = self.peak.max(wanted);
        self.capacity
            .take_if(|capacity| wanted > *capacity)
            .is_some()
    }

    /// Reports the demand to the pool's controller, and records the pool's capacity and its
    /// draining hosts.
    pub(super) fn demand(
        &mut self,
        capacity: u64,
        draining: BTreeSet<String>,
        now: Timestamp,
    ) -> Demand {
        let load = self.load(now);
        let mut hosts = BTreeMap::new();
        for (id, worker) in self.workers.iter() {
            *hosts.entry(id.host().to_owned()).or_default() += worker.attempts().len();
        }
        self.workers.set_draining(draining);
        self.capacity = Some(capacity.max(load.wanted));
        let peak = std::mem::replace(&mut self.peak, load.wanted).max(load.wanted);
        Demand { load, peak, hosts }
    }

    pub(super) fn load(&self, now: Timestamp) -> QueueLoad {
        let hosts: Set<_> = self.workers.iter().map(|(id, _)| id.host()).collect();
        let oldest = self.tasks.oldest_ready_since().unwrap_or(now);
        QueueLoad {
            ready: self.tasks.backlog(),
            running: self.tasks.running(),
            wanted: self.wanted(),
            workers: hosts.len() as u64,
            oldest_wait_seconds: now.duration_since(oldest).as_secs().max(0).unsigned_abs(),
        }
    }

    #[cfg(test)]
    pub(super) fn check_invariants(&self) {
        self.tasks.check_invariants();
        self.workers
            .check_invariants(|attempt| self.tasks.state(attempt));
        for (attempt, task) in self.tasks.iter() {
            if let Some(id) = task.state.worker() {
                let worker = self.workers.get(id);
                assert!(
                    worker.is_some_and(|worker| worker.attempts().contains(&attempt)),
                    "a task is assigned to a worker that does not have it"
                );
            }
        }
        for attempt in self.deadlines.attempts() {
            assert!(
                self.tasks.lease(attempt).is_some(),
                "a deadline has no lease"
            );
        }
    }
}
