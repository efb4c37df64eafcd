//! The ready and leased tasks of the active runs, and the backlog of each queue.

use std::collections::VecDeque;

use jiff::Timestamp;
use pawl_protocol::{AttemptId, WorkerId};

use super::budget::UNIT;
use super::context::Context;
use super::queue_backlog::QueueBacklog;
use crate::types::batch::Backlog;
use crate::types::catalog::Rules;
use crate::types::ids::{Map, Name, Set, TaskKey, TenantId};
use crate::types::metrics::QueueMeter;
use crate::types::peer_message::{OfferId, ParkedBacklog};
use crate::types::span::Span;

/// A task that is to be indexed.
pub struct NewTask {
    pub attempt: AttemptId,
    pub key: TaskKey,
    pub queue: Name,
    pub priority: i32,
    /// The bytes that the task keeps in memory.
    pub bytes: usize,
    /// The worker of a task that was leased before this owner loaded its run.
    pub worker: Option<WorkerId>,
}

/// The current attempt of one task.
pub struct TaskEntry {
    pub queue: Name,
    pub key: TaskKey,
    /// True if the attempt has a pod of its own, or is to get one now.
    pub has_pod: bool,
    /// True if the attempt began under a `config` that has changed since.
    pub is_outdated: bool,
    /// The reason that the attempt's pod has not started.
    pub blocked_reason: Option<String>,
    /// The time of the lease, or the time that this owner found the lease.
    pub leased_at: Timestamp,
    pub span: Option<Box<Span>>,
    offer: OfferId,
    priority: i32,
    /// The share of its queue's window that the task takes while it is ready.
    units: u64,
    worker: Option<WorkerId>,
    overflows: bool,
}

impl TaskEntry {
    pub fn worker(&self) -> Option<&WorkerId> {
        self.worker.as_ref()
    }

    /// True if the task came to a queue that had no room for it in memory.
    pub fn overflows(&self) -> bool {
        self.overflows
    }
}

#[derive(Default)]
pub struct TaskIndex {
    tasks: Map<AttemptId, TaskEntry>,
    last_offer: OfferId,
    queues: Map<Name, QueueBacklog>,
    /// The queues whose backlog has changed since the last report.
    dirty_queues: Set<Name>,
    /// The queues that have room for more of their parked tasks.
    refill_queue: VecDeque<Name>,
}

impl TaskIndex {
    pub fn get(&self, attempt: AttemptId) -> Option<&TaskEntry> {
        self.tasks.get(&attempt)
    }

    pub fn get_mut(&mut self, attempt: AttemptId) -> Option<&mut TaskEntry> {
        self.tasks.get_mut(&attempt)
    }

    /// The entry of an attempt, if the attempt is still ready and `offer` is its latest offer.
    pub fn ready(&mut self, attempt: AttemptId, offer: OfferId) -> Option<&mut TaskEntry> {
        self.get_mut(attempt)
            .filter(|entry| entry.offer == offer && entry.worker.is_none())
    }

    pub fn iter(&self) -> impl Iterator<Item = (AttemptId, &TaskEntry)> {
        self.tasks.iter().map(|(attempt, entry)| (*attempt, entry))
    }

    /// Indexes a task. With no `window`, the task stays in memory however long its queue is.
    pub fn insert(&mut self, context: &Context, task: NewTask, window: Option<usize>) -> OfferId {
        let NewTask {
            attempt,
            key,
            queue,
            priority,
            bytes,
            worker,
        } = task;
        let units = (bytes / UNIT).max(1) as u64;
        let backlog = self.backlog(context, &queue);
        let overflows =
            worker.is_none() && window.is_some_and(|window| backlog.overflows(priority, window));
        if worker.is_none() {
            backlog.in_memory.add(priority, units);
        }
        self.last_offer.0 += 1;
        let entry = TaskEntry {
            queue,
            key,
            // The queue's mode may have changed since the attempt began, so the worker's id
            // decides.
            has_pod: context.settings.has_pods
                && worker
                    .as_ref()
                    .is_some_and(|worker| worker.is_pod_of(attempt)),
            is_outdated: false,
            blocked_reason: None,
            leased_at: context.now,
            span: None,
            offer: self.last_offer,
            priority,
            units,
            worker,
            overflows,
        };
        self.tasks.insert(attempt, entry);
        self.last_offer
    }

    /// Records that `worker` has an attempt that was ready.
    pub fn lease(&mut self, attempt: AttemptId, worker: WorkerId) {
        let entry = self
            .tasks
            .get_mut(&attempt)
            .expect("a ready task is in the index");
        entry.worker = Some(worker);
        entry.blocked_reason = None;
        entry.overflows = false;
        let backlog = self
            .queues
            .get_mut(&entry.queue)
            .expect("a ready task is in its queue's backlog");
        backlog.in_memory.remove(entry.priority, entry.units);
        mark_dirty(&mut self.dirty_queues, &entry.queue);
    }

    pub fn remove(&mut self, context: &Context, attempt: AttemptId) -> Option<TaskEntry> {
        let entry = self.tasks.remove(&attempt)?;
        if entry.worker.is_none() {
            self.backlog(context, &entry.queue)
                .in_memory
                .remove(entry.priority, entry.units);
        }
        Some(entry)
    }

    /// Counts ready tasks that are only in Postgres.
    pub fn add_parked(&mut self, context: &Context, queue: &Name, priority: i32, tasks: u64) {
        self.backlog(context, queue).parked.add(priority, tasks);
    }

    /// Stops counting the ready tasks of a run that is no longer parked.
    pub fn remove_parked(&mut self, context: &Context, tenant: TenantId, backlog: &[Backlog]) {
        for Backlog {
            queue,
            priority,
            tasks,
            ..
        } in backlog
        {
            self.backlog(context, &tenant.name(queue.clone()))
                .parked
                .remove(*priority, u64::from(*tasks));
        }
    }

    /// The catalog's rules for a queue.
    pub fn rules(&mut self, context: &Context, queue: &Name) -> &Rules {
        &self.backlog(context, queue).rules
    }

    pub fn meter(&mut self, context: &Context, queue: &Name) -> &QueueMeter {
        &self.backlog(context, queue).meter
    }

    fn backlog(&mut self, context: &Context, queue: &Name) -> &mut QueueBacklog {
        mark_dirty(&mut self.dirty_queues, queue);
        self.queues.entry(queue.clone()).or_insert_with(|| {
            QueueBacklog::new(
                context.catalog.rules(queue),
                context.metrics.of_queue(&context.catalog, queue),
            )
        })
    }

    /// Reads the rules of the queues that `has_changed` picks from the catalog again.
    pub fn reconfigure(&mut self, context: &Context, has_changed: impl Fn(&Name) -> bool) {
        for (queue, backlog) in self
            .queues
            .iter_mut()
            .filter(|(queue, _)| has_changed(queue))
        {
            backlog.rules = context.catalog.rules(queue);
            backlog.meter = context.metrics.of_queue(&context.catalog, queue);
            self.dirty_queues.insert(queue.clone());
        }
    }

    /// Lines up the refills that are due, and calls `report` for each queue whose parked tasks have
    /// changed.
    pub fn report_backlogs(
        &mut self,
        context: &Context,
        window: usize,
        mut report: impl FnMut(Name, ParkedBacklog),
    ) {
        for queue in std::mem::take(&mut self.dirty_queues) {
            let Some(backlog) = self.queues.get_mut(&queue) else {
                continue;
            };
            let has_room =
                backlog.refill_from(window).is_some() && !context.is_halted(queue.tenant);
            if has_room && !std::mem::replace(&mut backlog.needs_refill, true) {
                self.refill_queue.push_back(queue.clone());
            }
            if let Some(parked) = backlog.take_report() {
                report(queue, parked);
            }
        }
    }

    /// The next queue to refill, with the lowest priority to load. [`Self::refilled`] must follow.
    pub fn next_refill(&mut self, window: usize) -> Option<(Name, i32)> {
        while let Some(queue) = self.refill_queue.pop_front() {
            let backlog = self
                .queues
                .get_mut(&queue)
                .expect("a backlog that needs a refill is kept");
            match backlog.refill_from(window) {
                Some(priority) => return Some((queue, priority)),
                None => backlog.needs_refill = false,
            }
        }
        None
    }

    pub fn refilled(&mut self, context: &Context, queue: &Name) {
        self.backlog(context, queue).needs_refill = false;
    }

    /// Forgets the queues that have no ready tasks.
    pub fn sweep(&mut self) {
        self.queues.retain(|_, backlog| !backlog.is_empty());
    }

    #[cfg(test)]
    pub fn check_invariants(&self) {
        use super::queue_backlog::PriorityCounts;

        let mut ready = Map::<_, PriorityCounts>::default();
        for entry in self.tasks.values().filter(|entry| entry.worker.is_none()) {
            ready
                .entry(&entry.queue)
                .or_default()
                .add(entry.priority, entry.units);
        }
        for (queue, backlog) in &self.queues {
            assert_eq!(
                ready.remove(queue).unwrap_or_default(),
                backlog.in_memory,
                "a backlog is miscounted"
            );
        }
        assert!(ready.is_empty(), "a ready task is in no backlog");
        assert!(
            self.refill_queue
                .iter()
                .all(|queue| self.queues[queue].needs_refill),
            "a refill is not wanted"
        );
    }
}

fn mark_dirty(dirty_queues: &mut Set<Name>, queue: &Name) {
    if !dirty_queues.contains(queue) {
        dirty_queues.insert(queue.clone());
    }
}

#[cfg(test)]
mod tests {
    use pawl_protocol::Nonce;

    use super::super::fixtures::{TENANT, context, run_id};
    use super::*;

    fn attempt(number: u64) -> AttemptId {
        AttemptId {
            run: run_id(number),
            nonce: Nonce(number),
        }
    }

    fn task(number: u64) -> NewTask {
        NewTask {
            attempt: attempt(number),
            key: TaskKey(0),
            queue: TENANT.name("q"),
            priority: 0,
            bytes: 0,
            worker: None,
        }
    }

    #[test]
    fn a_lease_makes_room_in_the_window() {
        let context = context();
        let mut index = TaskIndex::default();
        index.insert(&context, task(1), Some(1));
        index.insert(&context, task(2), Some(1));
        assert!(index.remove(&context, attempt(2)).unwrap().overflows());
        index.lease(attempt(1), WorkerId("host/1".into()));
        index.insert(&context, task(3), Some(1));
        assert!(!index.get(attempt(3)).unwrap().overflows());
        index.check_invariants();
    }

    #[test]
    fn a_grant_for_an_earlier_offer_finds_nothing() {
        let context = context();
        let mut index = TaskIndex::default();
        let first = index.insert(&context, task(1), None);
        index.remove(&context, attempt(1));
        let second = index.insert(&context, task(1), None);
        assert!(index.ready(attempt(1), first).is_none());
        assert!(index.ready(attempt(1), second).is_some());
    }

    #[test]
    fn parked_tasks_are_reported_once_and_have_one_refill_at_a_time() {
        let context = context();
        let mut index = TaskIndex::default();
        let mut reports = Vec::new();
        for added in [3, 0] {
            index.add_parked(&context, &TENANT.name("q"), 0, added);
            index.report_backlogs(&context, 10, |_, parked| reports.push(parked.tasks));
        }
        assert_eq!(reports, [3]);
        assert_eq!(index.next_refill(10), Some((TENANT.name("q"), i32::MIN)));
        assert_eq!(index.next_refill(10), None);
    }
}
