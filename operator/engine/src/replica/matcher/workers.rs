//! One queue's workers: their open polls, the tasks assigned to them, and the order in which they
//! get more.

use std::collections::{BTreeSet, VecDeque};

use jiff::Timestamp;
use pawl_protocol::{AttemptId, WorkerId, WorkerKind, limits};

use super::poll::Poll;
use super::tasks::TaskState;
use crate::types::ids::{Map, Set};

#[derive(Default)]
pub(super) struct WorkerTable {
    workers: Map<WorkerId, Worker>,
    /// The workers that wait for a task, in round-robin order. An entry is checked again when its
    /// turn comes.
    pollers: VecDeque<WorkerId>,
    /// The workers whose poll may be ready to answer.
    to_answer: BTreeSet<WorkerId>,
    /// The hosts that get no more tasks.
    draining: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct Worker {
    /// The attempts that are granted or leased to the worker.
    attempts: Set<AttemptId>,
    /// The number of those attempts whose lease is not committed yet.
    granted: usize,
    /// True if the worker is in [`WorkerTable::pollers`].
    is_enqueued: bool,
    /// The attempts that an earlier answer has told the worker to stop.
    pub told_to_stop: Set<AttemptId>,
    pub poll: Option<Poll>,
    /// The `sequence` of the worker's latest exchange.
    pub sequence: u64,
    pub seen_at: Timestamp,
}

impl Worker {
    pub(super) fn attempts(&self) -> &Set<AttemptId> {
        &self.attempts
    }

    pub(super) fn has_pending_grants(&self) -> bool {
        self.granted > 0
    }

    /// Returns true if the worker has an open poll whose answer can carry another task.
    pub(super) fn has_room(&self) -> bool {
        self.poll.as_ref().is_some_and(|poll| {
            poll.to_deliver.len() + self.granted < poll.want
                && poll.bytes < limits::EXCHANGE_BATCH
                && !poll.reply.is_closed()
        })
    }
}

impl WorkerTable {
    pub(super) fn get(&self, id: &WorkerId) -> Option<&Worker> {
        self.workers.get(id)
    }

    pub(super) fn get_mut(&mut self, id: &WorkerId) -> Option<&mut Worker> {
        self.workers.get_mut(id)
    }

    pub(super) fn poll_mut(&mut self, id: &WorkerId) -> Option<&mut Poll> {
        self.get_mut(id)?.poll.as_mut()
    }

    /// Finds a worker, or adds it as last seen at `now`.
    pub(super) fn get_or_insert(&mut self, id: &WorkerId, now: Timestamp) -> &mut Worker {
        self.workers.entry(id.clone()).or_insert_with(|| Worker {
            seen_at: now,
            ..Worker::default()
        })
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&WorkerId, &Worker)> {
        self.workers.iter()
    }

    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut Worker> {
        self.workers.values_mut()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.workers.is_empty()
    }

    /// Removes workers, and returns the attempts that they had, in a repeatable order.
    pub(super) fn remove(&mut self, ids: &[WorkerId]) -> Vec<AttemptId> {
        let removed = ids.iter().filter_map(|id| self.workers.remove(id));
        let mut attempts: Vec<_> = removed.flat_map(|worker| worker.attempts).collect();
        attempts.sort_unstable();
        attempts
    }

    /// Updates the workers' assignments after a task has gone from the state `previous` to
    /// `current`.
    pub(super) fn reassign(
        &mut self,
        attempt: AttemptId,
        previous: &TaskState,
        current: Option<&TaskState>,
    ) {
        let assignee = current.and_then(TaskState::worker);
        if let Some(id) = previous.worker()
            && let Some(worker) = self.workers.get_mut(id)
        {
            worker.granted -= usize::from(matches!(previous, TaskState::Granted(_)));
            if assignee != Some(id) {
                worker.attempts.remove(&attempt);
                if worker.poll.is_some() {
                    self.to_answer.insert(id.clone());
                }
            }
        }
        if let Some(worker) = assignee.and_then(|id| self.workers.get_mut(id)) {
            worker.granted += usize::from(matches!(current, Some(TaskState::Granted(_))));
            worker.attempts.insert(attempt);
        }
    }

    /// Makes a worker wait for tasks, if its poll has room for one and is not limited to a claim.
    pub(super) fn enqueue_poller(&mut self, id: &WorkerId) {
        if let Some(worker) = self.workers.get_mut(id)
            && !worker.is_enqueued
            && worker.has_room()
            && worker
                .poll
                .as_ref()
                .is_some_and(|poll| poll.claim.is_none())
        {
            worker.is_enqueued = true;
            self.pollers.push_back(id.clone());
        }
    }

    /// Chooses the worker for the next task, and moves that worker to the back of the queue of
    /// pollers.
    pub(super) fn next_poller(&mut self) -> Option<WorkerId> {
        while let Some(id) = self.pollers.pop_front() {
            let Some(worker) = self.workers.get_mut(&id) else {
                continue;
            };
            worker.is_enqueued = worker.has_room() && !self.draining.contains(id.host());
            if worker.is_enqueued {
                self.pollers.push_back(id.clone());
                return Some(id);
            }
        }
        None
    }

    pub(super) fn has_pollers(&self) -> bool {
        !self.pollers.is_empty()
    }

    pub(super) fn set_draining(&mut self, hosts: BTreeSet<String>) {
        // Dispatch has dropped the pollers of the hosts that were draining, and their polls may
        // still be open.
        let was_draining = |id: &&WorkerId| self.draining.contains(id.host());
        let skipped: Vec<_> = self.workers.keys().filter(was_draining).cloned().collect();
        for id in &skipped {
            self.enqueue_poller(id);
        }
        self.draining = hosts;
    }

    pub(super) fn clear_draining(&mut self) {
        self.draining.clear();
    }

    pub(super) fn mark_to_answer(&mut self, id: WorkerId) {
        self.to_answer.insert(id);
    }

    pub(super) fn has_polls_to_answer(&self) -> bool {
        !self.to_answer.is_empty()
    }

    pub(super) fn take_to_answer(&mut self) -> BTreeSet<WorkerId> {
        std::mem::take(&mut self.to_answer)
    }

    /// Forgets the idle workers of Temporal SDKs, and marks the polls that have reached their
    /// deadline.
    pub(super) fn sweep(&mut self, now: Timestamp) {
        // Each poll of an SDK is a worker of its own, so a worker with no poll and no task never
        // comes back.
        self.workers.retain(|id, worker| {
            id.kind() == WorkerKind::Native || worker.poll.is_some() || !worker.attempts.is_empty()
        });
        self.pollers.retain(|id| self.workers.contains_key(id));
        for (id, worker) in &self.workers {
            if worker
                .poll
                .as_ref()
                .is_some_and(|poll| poll.deadline <= now)
            {
                self.to_answer.insert(id.clone());
            }
        }
    }

    /// `state_of` looks up a task in the same queue.
    #[cfg(test)]
    pub(super) fn check_invariants<'a>(
        &self,
        state_of: impl Fn(AttemptId) -> Option<&'a TaskState>,
    ) {
        for (id, worker) in &self.workers {
            let mut granted = 0;
            for attempt in &worker.attempts {
                let state = state_of(*attempt);
                assert_eq!(
                    state.and_then(TaskState::worker),
                    Some(id),
                    "a worker has a task that is not assigned to it"
                );
                granted += usize::from(matches!(state, Some(TaskState::Granted(_))));
            }
            assert_eq!(
                worker.granted, granted,
                "a worker's count of grants is wrong"
            );
            assert!(
                !worker.is_enqueued || self.pollers.contains(id),
                "a poller has lost its turn"
            );
        }
    }
}
