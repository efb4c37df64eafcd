//! Which of a queue's ready tasks are in memory, and when those in Postgres must come back.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::Owner;
use crate::types::catalog::Rules;
use crate::types::ids::Name;
use crate::types::metrics::QueueMeter;
use crate::types::peer_message::{ParkedBacklog, ToMatcher};

/// A queue's window while memory is tight.
const NARROW: usize = 100;

/// A count for each priority.
#[derive(Default)]
pub(super) struct Tally {
    by_priority: BTreeMap<i32, u64>,
    total: u64,
}

impl Tally {
    pub(super) fn add(&mut self, priority: i32, count: u64) {
        *self.by_priority.entry(priority).or_default() += count;
        self.total += count;
    }

    pub(super) fn remove(&mut self, priority: i32, count: u64) {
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

    fn highest(&self) -> Option<i32> {
        self.by_priority.keys().next_back().copied()
    }
}

/// One owner's share of a queue's ready tasks.
pub(super) struct Stock {
    pub rules: Rules,
    pub meter: QueueMeter,
    /// In [units](super::budget::UNIT), so that fewer large tasks are kept than small ones.
    pub in_memory: Tally,
    pub parked: Tally,
    /// Whether it is in line for some of those to be brought back.
    pub is_starved: bool,
    /// What the matcher was last told.
    reported: ParkedBacklog,
}

impl Stock {
    pub(super) fn is_empty(&self) -> bool {
        self.in_memory.total + self.parked.total == 0 && !self.is_starved
    }

    /// Whether a new task is to wait in Postgres. One that goes ahead of others has a second `window` of room.
    pub(super) fn overflows(&self, priority: i32, window: usize) -> bool {
        let is_last = self
            .in_memory
            .by_priority
            .keys()
            .next()
            .is_none_or(|lowest| *lowest >= priority);
        self.parked.highest() >= Some(priority)
            || self.in_memory.total as usize >= if is_last { window } else { 2 * window }
    }

    /// The lowest priority of the tasks that are to be brought back now, if any are.
    pub(super) fn refill_from(&self, window: usize) -> Option<i32> {
        let highest = self.parked.highest()?;
        if self.in_memory.total as usize <= window / 2 {
            return Some(i32::MIN);
        }
        self.in_memory
            .highest()
            .filter(|first| *first < highest)
            .map(|first| first + 1)
    }
}

impl Owner {
    pub(super) fn window(&self) -> usize {
        if self.budget.is_tight() {
            self.settings.window.min(NARROW)
        } else {
            self.settings.window
        }
    }

    /// A queue's stock, which is about to change.
    pub(super) fn stock(&mut self, name: &Name) -> &mut Stock {
        if !self.stirred.contains(name) {
            self.stirred.insert(name.clone());
        }
        self.stocks.entry(name.clone()).or_insert_with(|| {
            let (in_memory, parked, is_starved, reported) = Default::default();
            Stock {
                rules: self.catalog.rules(name),
                meter: self.metrics.of_queue(&self.catalog, name),
                in_memory,
                parked,
                is_starved,
                reported,
            }
        })
    }

    /// Acts on the stocks that have changed.
    pub(crate) fn take_stock(&mut self) {
        let window = self.window();
        for name in std::mem::take(&mut self.stirred) {
            let Some(stock) = self.stocks.get_mut(&name) else {
                continue;
            };
            let is_wanted =
                stock.refill_from(window).is_some() && self.catalog.halt(name.tenant).is_none();
            if is_wanted && !std::mem::replace(&mut stock.is_starved, true) {
                self.starved.push_back(name.clone());
            }
            let reserve = ParkedBacklog {
                tasks: stock.parked.total,
                highest: stock.parked.highest(),
            };
            if std::mem::replace(&mut stock.reported, reserve) != reserve {
                self.hint(name, ToMatcher::Parked(reserve));
            }
        }
    }
}
