//! Counts one queue's ready tasks in memory and in Postgres, and decides when the parked ones must
//! be loaded.
//!
//! An owner keeps about one `window` of each queue's ready tasks in memory. The runs of the other
//! tasks are parked.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::types::catalog::Rules;
use crate::types::metrics::QueueMeter;
use crate::types::peer_message::ParkedBacklog;

/// A count for each priority.
#[derive(Debug, Default, PartialEq)]
pub struct PriorityCounts {
    by_priority: BTreeMap<i32, u64>,
    total: u64,
}

impl PriorityCounts {
    pub fn add(&mut self, priority: i32, count: u64) {
        *self.by_priority.entry(priority).or_default() += count;
        self.total += count;
    }

    pub fn remove(&mut self, priority: i32, count: u64) {
        let Entry::Occupied(mut entry) = self.by_priority.entry(priority) else {
            return;
        };
        let count = count.min(*entry.get());
        *entry.get_mut() -= count;
        self.total -= count;
        if *entry.get() == 0 {
            entry.remove();
        }
    }

    fn lowest(&self) -> Option<i32> {
        self.by_priority.keys().next().copied()
    }

    fn highest(&self) -> Option<i32> {
        self.by_priority.keys().next_back().copied()
    }
}

/// One owner's share of a queue's ready tasks.
pub struct QueueBacklog {
    pub rules: Rules,
    pub meter: QueueMeter,
    /// Counted in [units](super::budget::UNIT), so that fewer large tasks are kept in memory than
    /// small ones.
    pub in_memory: PriorityCounts,
    pub parked: PriorityCounts,
    /// True from when the queue asks for a refill until that read has ended.
    pub needs_refill: bool,
    /// The parked tasks as the matcher last heard of them.
    reported: ParkedBacklog,
}

impl QueueBacklog {
    pub fn new(rules: Rules, meter: QueueMeter) -> Self {
        Self {
            rules,
            meter,
            in_memory: PriorityCounts::default(),
            parked: PriorityCounts::default(),
            needs_refill: false,
            reported: ParkedBacklog::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.in_memory.total + self.parked.total == 0 && !self.needs_refill
    }

    /// True if a new task is to wait in Postgres. A task that goes ahead of others has a second
    /// `window` of room.
    pub fn overflows(&self, priority: i32, window: usize) -> bool {
        let is_last = self
            .in_memory
            .lowest()
            .is_none_or(|lowest| lowest >= priority);
        let room = if is_last { window } else { 2 * window };
        self.parked.highest() >= Some(priority) || self.in_memory.total as usize >= room
    }

    /// The lowest priority of the parked tasks that are to be loaded now, if any are.
    pub fn refill_from(&self, window: usize) -> Option<i32> {
        let highest = self.parked.highest()?;
        if self.in_memory.total as usize <= window / 2 {
            return Some(i32::MIN);
        }
        self.in_memory
            .highest()
            .filter(|first| *first < highest)
            .map(|first| first + 1)
    }

    /// A summary of the parked tasks, if that has changed since the last call.
    pub fn take_report(&mut self) -> Option<ParkedBacklog> {
        let parked = ParkedBacklog {
            tasks: self.parked.total,
            highest: self.parked.highest(),
        };
        (std::mem::replace(&mut self.reported, parked) != parked).then_some(parked)
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::{TENANT, context};
    use super::*;

    const WINDOW: usize = 10;

    fn with_ready_tasks(count: u64) -> QueueBacklog {
        let context = context();
        let meter = context
            .metrics
            .of_queue(&context.catalog, &TENANT.name("q"));
        let mut backlog = QueueBacklog::new(Rules::default(), meter);
        backlog.in_memory.add(0, count);
        backlog
    }

    #[test]
    fn a_task_never_overtakes_a_parked_one_of_its_priority() {
        let mut backlog = with_ready_tasks(1);
        backlog.parked.add(0, 1);
        assert!(backlog.overflows(0, WINDOW));
        assert!(!backlog.overflows(1, WINDOW));
    }

    #[test]
    fn a_full_window_is_refilled_only_with_higher_priorities() {
        let mut backlog = with_ready_tasks(10);
        backlog.parked.add(0, 1);
        assert_eq!(backlog.refill_from(WINDOW), None);
        backlog.parked.add(5, 1);
        assert_eq!(backlog.refill_from(WINDOW), Some(1));
        backlog.in_memory.remove(0, 5);
        assert_eq!(backlog.refill_from(WINDOW), Some(i32::MIN));
    }
}
