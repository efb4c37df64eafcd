//! One queue's tasks, with the index and the counts that follow from their states.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::Timestamp;
use pawl_protocol::{AttemptId, RunId, WorkerId};
use uuid::Uuid;

use crate::types::ids::TaskKey;
use crate::types::ids::{Map, Slot};
use crate::types::peer_message::{Lease, OfferId, ParkedBacklog, Rank};

#[derive(Default)]
pub(super) struct TaskTable {
    tasks: Map<AttemptId, QueuedTask>,
    /// The tasks in [`TaskState::Ready`], in the order of dispatch.
    ready: BTreeMap<Rank, AttemptId>,
    /// Each owner's ready tasks that are only in Postgres.
    parked: BTreeMap<Slot, ParkedBacklog>,
    /// The number of tasks that count against the queue's `concurrency`.
    running: u64,
    /// The number of tasks that began under an earlier `config`. No task starts until they are
    /// gone.
    outdated: u64,
}

#[derive(Default)]
pub(super) struct QueuedTask {
    pub offer: OfferId,
    rank: Rank,
    pub bytes: usize,
    pub state: TaskState,
    /// The digest of the `config` that the task was granted under.
    config: Option<Uuid>,
    pub is_outdated: bool,
    /// The `sequence` of the last exchange whose answer may have carried the task.
    pub sent_with: Option<u64>,
}

#[derive(Default)]
pub(super) enum TaskState {
    #[default]
    Ready,
    /// A pod has been requested for the task, and has not claimed it yet.
    Launching,
    /// The matcher has chosen a worker, and the owner has yet to commit the lease.
    Granted(WorkerId),
    Leased(Box<Lease>),
    /// The matcher has ended the lease. The code may still be running, so the task counts until the
    /// owner commits.
    Revoked,
    /// The worker has reported a result, and the owner has yet to commit it.
    Reported,
}

impl TaskState {
    pub(super) fn worker(&self) -> Option<&WorkerId> {
        match self {
            Self::Granted(worker) => Some(worker),
            Self::Leased(lease) => Some(&lease.worker),
            Self::Ready | Self::Launching | Self::Revoked | Self::Reported => None,
        }
    }

    pub(super) fn lease(&self) -> Option<&Lease> {
        match self {
            Self::Leased(lease) => Some(lease),
            _ => None,
        }
    }

    fn is_running(&self) -> bool {
        !matches!(self, Self::Ready | Self::Reported)
    }
}

impl TaskTable {
    pub(super) fn get(&self, attempt: AttemptId) -> Option<&QueuedTask> {
        self.tasks.get(&attempt)
    }

    pub(super) fn state(&self, attempt: AttemptId) -> Option<&TaskState> {
        self.get(attempt).map(|task| &task.state)
    }

    pub(super) fn lease(&self, attempt: AttemptId) -> Option<&Lease> {
        self.state(attempt)?.lease()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (AttemptId, &QueuedTask)> {
        self.tasks.iter().map(|(attempt, task)| (*attempt, task))
    }

    pub(super) fn insert_ready(
        &mut self,
        attempt: AttemptId,
        offer: OfferId,
        rank: Rank,
        bytes: usize,
    ) {
        let task = QueuedTask {
            offer,
            rank,
            bytes,
            ..QueuedTask::default()
        };
        self.ready.insert(rank, attempt);
        self.tasks.insert(attempt, task);
    }

    /// Adds a task that was leased in an earlier view. `config` is the digest of the queue's
    /// current `config`.
    ///
    /// The task counts as running at once. The caller then moves it to [`TaskState::Leased`].
    pub(super) fn insert_inherited(&mut self, lease: &Lease, config: Option<Uuid>) {
        let task = QueuedTask {
            bytes: lease.task.size(),
            state: TaskState::Launching,
            config: lease.config,
            is_outdated: lease.is_outdated || lease.config != config,
            // Any exchange of the earlier view may have carried the task.
            sent_with: Some(u64::MAX),
            ..QueuedTask::default()
        };
        self.running += 1;
        self.outdated += u64::from(task.is_outdated);
        self.tasks.insert(lease.task.attempt, task);
    }

    /// Changes a task's state, and returns the previous state and the new one.
    pub(super) fn set_state(
        &mut self,
        attempt: AttemptId,
        state: TaskState,
    ) -> Option<(TaskState, &TaskState)> {
        let task = self.tasks.get_mut(&attempt)?;
        let previous = std::mem::replace(&mut task.state, state);
        self.running += u64::from(task.state.is_running());
        self.running -= u64::from(previous.is_running());
        if matches!(previous, TaskState::Ready) {
            self.ready.remove(&task.rank);
        }
        if matches!(task.state, TaskState::Ready) {
            self.ready.insert(task.rank, attempt);
            self.outdated -= u64::from(std::mem::take(&mut task.is_outdated));
        }
        Some((previous, &task.state))
    }

    /// Removes a task, and returns its last state.
    pub(super) fn remove(&mut self, attempt: AttemptId) -> Option<TaskState> {
        let task = self.tasks.remove(&attempt)?;
        self.running -= u64::from(task.state.is_running());
        self.outdated -= u64::from(task.is_outdated);
        if matches!(task.state, TaskState::Ready) {
            self.ready.remove(&task.rank);
        }
        Some(task.state)
    }

    /// Records the `config` that a task is granted under.
    pub(super) fn set_config(
        &mut self,
        attempt: AttemptId,
        config: Option<Uuid>,
    ) -> Option<&QueuedTask> {
        let task = self.tasks.get_mut(&attempt)?;
        task.config = config;
        Some(task)
    }

    /// Records that the answer to exchange `sequence` carries a task, and returns the task's lease.
    pub(super) fn mark_sent(&mut self, attempt: AttemptId, sequence: u64) -> Option<&Lease> {
        let task = self.tasks.get_mut(&attempt)?;
        let lease = task.state.lease()?;
        task.sent_with = task.sent_with.max(Some(sequence));
        Some(lease)
    }

    /// Marks the tasks that began under any `config` other than this one.
    pub(super) fn mark_outdated(&mut self, config: Option<Uuid>) {
        for task in self.tasks.values_mut() {
            let has_begun = !matches!(task.state, TaskState::Ready | TaskState::Launching);
            if has_begun && task.config != config && !task.is_outdated {
                task.is_outdated = true;
                self.outdated += 1;
            }
        }
    }

    pub(super) fn set_parked(&mut self, owner: Slot, backlog: ParkedBacklog) {
        self.parked.insert(owner, backlog);
    }

    /// The best ready task, unless a parked task has a higher priority and must be loaded first.
    pub(super) fn first_ready(&self) -> Option<AttemptId> {
        let ((Reverse(priority), ..), attempt) = self.ready.first_key_value()?;
        let is_first = self
            .parked
            .values()
            .all(|parked| parked.highest <= Some(*priority));
        is_first.then_some(*attempt)
    }

    /// The time since which the oldest ready task in memory has waited.
    pub(super) fn oldest_ready_since(&self) -> Option<Timestamp> {
        // The first task of each priority is its oldest, so the search skips from one priority to
        // the next.
        let next_priority = |(Reverse(priority), ..): &&Rank| {
            let lower = (
                Reverse(priority.checked_sub(1)?),
                Timestamp::MIN,
                RunId::default(),
                TaskKey(0),
            );
            self.ready.range(lower..).next().map(|(rank, _)| rank)
        };
        std::iter::successors(self.ready.keys().next(), next_priority)
            .map(|(_, since, ..)| *since)
            .min()
    }

    /// The number of ready tasks, in memory or parked.
    pub(super) fn backlog(&self) -> u64 {
        let parked: u64 = self.parked.values().map(|parked| parked.tasks).sum();
        self.ready.len() as u64 + parked
    }

    pub(super) fn running(&self) -> u64 {
        self.running
    }

    pub(super) fn has_outdated(&self) -> bool {
        self.outdated > 0
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tasks.is_empty() && self.backlog() == 0
    }

    #[cfg(test)]
    pub(super) fn check_invariants(&self) {
        let mut ready = 0;
        let mut running = 0;
        let mut outdated = 0;
        for (attempt, task) in &self.tasks {
            if matches!(task.state, TaskState::Ready) {
                assert_eq!(
                    self.ready.get(&task.rank),
                    Some(attempt),
                    "a ready task is not in the index"
                );
                ready += 1;
            }
            running += u64::from(task.state.is_running());
            outdated += u64::from(task.is_outdated);
        }
        assert_eq!(
            self.ready.len(),
            ready,
            "the index has a task that is not ready"
        );
        assert_eq!(self.running, running, "the count of running tasks is wrong");
        assert_eq!(
            self.outdated, outdated,
            "the count of outdated tasks is wrong"
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replica::matcher::fixtures::{at, attempt, rank, worker};

    /// A table with one ready task for each priority and time, numbered from 0.
    fn table(tasks: &[(i32, i64)]) -> TaskTable {
        let mut table = TaskTable::default();
        for (number, (priority, since)) in (0..).zip(tasks) {
            table.insert_ready(
                attempt(number),
                OfferId(0),
                rank(number, *priority, *since),
                0,
            );
        }
        table
    }

    #[test]
    fn the_oldest_task_of_the_highest_priority_goes_first() {
        let table = table(&[(0, 1), (5, 3), (5, 2)]);
        assert_eq!(table.first_ready(), Some(attempt(2)));
        assert_eq!(table.oldest_ready_since(), Some(at(1)));
    }

    #[test]
    fn a_parked_task_of_higher_priority_blocks_those_in_memory() {
        let mut table = table(&[(0, 1)]);
        table.set_parked(
            Slot(1),
            ParkedBacklog {
                tasks: 2,
                highest: Some(1),
            },
        );
        assert_eq!(table.first_ready(), None);
        assert_eq!(table.backlog(), 3);
    }

    #[test]
    fn a_revoked_task_counts_as_running_until_it_is_removed() {
        let mut table = table(&[(0, 1)]);
        table.set_state(attempt(0), TaskState::Granted(worker(0)));
        table.set_state(attempt(0), TaskState::Revoked);
        assert_eq!(table.running(), 1);
        table.remove(attempt(0));
        assert_eq!(table.running(), 0);
        table.check_invariants();
    }

    #[test]
    fn a_new_config_outdates_only_the_tasks_that_have_begun() {
        let mut table = table(&[(0, 1), (0, 2)]);
        table.set_state(attempt(0), TaskState::Granted(worker(0)));
        table.mark_outdated(Some(Uuid::max()));
        assert!(table.has_outdated());
        table.set_state(attempt(0), TaskState::Ready);
        assert!(!table.has_outdated());
        table.check_invariants();
    }
}
