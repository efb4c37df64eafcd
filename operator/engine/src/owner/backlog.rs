//! Which of a queue's ready tasks are in memory, and when those in Postgres must come back.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::queue::Queue;

/// How many ready tasks of each priority are only in Postgres.
#[derive(Default)]
pub(super) struct Parked {
    by_priority: BTreeMap<i32, u64>,
    total: u64,
}

impl Parked {
    pub(super) fn add(&mut self, priority: i32, tasks: u64) {
        *self.by_priority.entry(priority).or_default() += tasks;
        self.total += tasks;
    }

    pub(super) fn remove(&mut self, priority: i32, tasks: u64) {
        let Entry::Occupied(mut entry) = self.by_priority.entry(priority) else { return };
        let tasks = tasks.min(*entry.get());
        *entry.get_mut() -= tasks;
        self.total -= tasks;
        if *entry.get() == 0 {
            entry.remove();
        }
    }

    fn highest(&self) -> Option<i32> {
        self.by_priority.keys().next_back().copied()
    }
}

impl Queue {
    /// Its ready tasks, wherever they are.
    pub(super) fn backlog(&self) -> u64 {
        self.ready.len() as u64 + self.parked.total
    }

    /// Whether a new task is to wait in Postgres. One that goes ahead of others has a second `window` of room.
    pub(super) fn overflows(&self, priority: i32, window: usize) -> bool {
        let is_last = self.ready.keys().next_back().is_none_or(|(Reverse(lowest), ..)| *lowest >= priority);
        self.parked.highest() >= Some(priority) || self.ready.len() >= if is_last { window } else { 2 * window }
    }

    /// The priority of the first task in memory, if one in Postgres must go before it.
    pub(super) fn outranked(&self) -> Option<i32> {
        let (Reverse(first), ..) = self.ready.keys().next()?;
        (self.parked.highest()? > *first).then_some(*first)
    }

    /// The lowest priority of the tasks that are to be brought back now, if any are.
    pub(super) fn refill_from(&self, window: usize) -> Option<i32> {
        if self.parked.total > 0 && self.ready.len() <= window / 2 {
            return Some(i32::MIN);
        }
        self.outranked().map(|first| first + 1)
    }
}
