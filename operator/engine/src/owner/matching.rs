//! Matching ready tasks with polls and pods, within each queue's limits.
//!
//! It happens as a batch is sealed, so a lease rides in the commit that schedules its task whenever a worker has a slot free.

use std::time::Duration;

use pawl_core::run::Input;
use pawl_protocol::{AttemptId, POD_QUEUE, WorkerId};

use super::exchange::Poll;
use super::queue::Queue;
use super::{Owner, Release};
use crate::Name;
use crate::command::Notice;

/// How far a rate may catch up after a late tick. Beyond this, time that was not used is gone.
const BURST: Duration = Duration::from_millis(10);

impl Queue {
    /// The first ready task, if the limits but the rate let another run.
    fn next(&self) -> Option<AttemptId> {
        let has_room = self.settings.concurrency.is_none_or(|limit| self.running < limit.into());
        self.ready.values().next().copied().filter(|_| has_room && !self.is_held() && self.outranked().is_none())
    }
}

impl Owner {
    /// Leases what can be leased, and stages the answers to the polls that have something to hear.
    pub(super) fn match_tasks(&mut self) {
        while !self.stirred.is_empty() {
            for name in std::mem::take(&mut self.stirred) {
                let Some(queue) = self.queues.get_mut(&name) else { continue };
                let mut workers = std::mem::take(&mut queue.stirred);
                workers.sort_unstable();
                workers.dedup();
                workers.iter().for_each(|id| self.review(&name, id));
                if self.has_pods(&name) {
                    self.order_pods(&name);
                } else {
                    workers.extend(self.deal(&name));
                }
                workers.iter().for_each(|id| self.answer_poll(&name, id));
                self.measure(&name);
            }
        }
    }

    /// Whether each task of a queue gets a pod of its own.
    pub(super) fn has_pods(&self, name: &Name) -> bool {
        let settings = || {
            self.queues
                .get(name)
                .map(|queue| queue.settings.clone())
                .or_else(|| self.catalog.read().queues.get(name).cloned())
        };
        self.settings.has_pods
            && (&*name.name == POD_QUEUE || settings().is_some_and(|settings| !settings.pod.is_null()))
    }

    /// The next task that may begin now. If only the rate is in the way, the queue is woken when it no longer is.
    fn next_task(&mut self, name: &Name) -> Option<AttemptId> {
        let queue = self.queues.get(name)?;
        let attempt = queue.next()?;
        if queue.next_start > self.now {
            let due = queue
                .next_start
                .round(jiff::TimestampRound::new().smallest(jiff::Unit::Millisecond).mode(jiff::RoundMode::Ceil));
            self.throttled.insert((due.unwrap_or(queue.next_start), name.clone()));
            return None;
        }
        Some(attempt)
    }

    /// Counts a ready task as running.
    fn begin_task(&mut self, attempt: AttemptId) {
        let Some(ticket) = self.tickets.get_mut(&attempt) else { return };
        let Some(queue) = self.queues.get_mut(&ticket.queue) else { return };
        queue.ready.remove(&ticket.rank);
        queue.running += 1;
        ticket.overflows = false;
        if let Some(interval) = queue.settings.interval() {
            queue.next_start = pawl_core::time::after(
                queue.next_start.max(self.now - BURST.min(interval / 2).max(Duration::from_millis(1))),
                interval,
            );
        }
    }

    fn order_pods(&mut self, name: &Name) {
        while self.queues.get(name).is_some_and(|queue| queue.running < self.settings.window as u64)
            && let Some(attempt) = self.next_task(name)
        {
            self.begin_task(attempt);
            self.tickets.entry(attempt).and_modify(|ticket| ticket.has_pod = true);
            self.staged.push(Release::Notice(Notice::Pod(name.tenant, attempt)));
        }
    }

    /// Hands out ready tasks to each hungry worker in turn, and gives those that got any.
    fn deal(&mut self, name: &Name) -> Vec<WorkerId> {
        let mut served = Vec::new();
        while self.queues.get(name).is_some_and(|queue| !queue.hungry.is_empty())
            && let Some(attempt) = self.next_task(name)
            && let Some(queue) = self.queues.get_mut(name)
            && let Some(id) = queue.hungry.pop_front()
        {
            let is_draining = queue.draining.contains(id.host());
            let Some(worker) = queue.workers.get_mut(&id) else { continue };
            let Some(mut poll) = worker.poll.take_if(|poll| poll.claim.is_none() && poll.has_room() && !is_draining)
            else {
                worker.is_hungry = false;
                continue;
            };
            queue.hungry.push_back(id.clone());
            served.extend(poll.tasks.is_empty().then(|| id.clone()));
            self.begin_task(attempt);
            self.lease(attempt, &id, &mut poll);
            if let Some(worker) = self.worker_mut(name, &id) {
                worker.poll = Some(poll);
            }
        }
        served
    }

    /// Leases an attempt that counts as running already.
    pub(super) fn lease(&mut self, attempt: AttemptId, id: &WorkerId, poll: &mut Poll) {
        let Some(ticket) = self.tickets.get_mut(&attempt) else { return };
        let Some(queue) = self.queues.get_mut(&ticket.queue) else { return };
        queue.worker(id, self.now).leases.insert(attempt);
        (ticket.worker, ticket.hindrance) = (Some(id.clone()), None);
        let (lease, config) = (Input::Lease(ticket.frame, id.clone(), queue.config), queue.settings.config.clone());
        self.proceed(attempt.run, lease);
        let Some(task) = self.task(attempt) else { return };
        poll.add(task, config);
        if task.job().heartbeat_timeout.is_some() {
            self.watch(attempt);
        }
    }
}
