//! Decides when each active run gets its next tick: at its timer, or in turn with the others that
//! have yielded.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::RunId;

use crate::types::ids::TenantId;

/// The number of one tenant's yielded runs that go on in each batch.
const YIELDS_AT_ONCE: usize = 8;
/// A loop of a million items yields less often than this. A run that yields more is spinning, and
/// is slowed down.
const EAGER_YIELDS: u64 = 10_000;
const SPIN_PAUSE: Duration = Duration::from_millis(250);

/// The scheduler's record of one run. It is kept with the run, which saves a lookup in each turn.
#[derive(Default)]
pub struct ScheduleEntry {
    wake_at: Option<Timestamp>,
    /// The number of turns in a row that have ended with a yield.
    yields: u64,
    /// True while the run is in its tenant's queue of yielded runs.
    is_queued: bool,
}

impl ScheduleEntry {
    pub fn wake_at(&self) -> Option<Timestamp> {
        self.wake_at
    }

    /// Records that [`RunScheduler::take_yielded`] has taken the run out of its queue.
    pub fn dequeued(&mut self) {
        self.is_queued = false;
    }
}

/// The facts about a run that decide its next tick.
pub struct TickNeeds {
    pub tenant: TenantId,
    /// False for a run that is not active, or whose tenant is halted.
    pub may_tick: bool,
    pub has_yielded: bool,
    pub next_timer: Option<Timestamp>,
}

#[derive(Default)]
pub struct RunScheduler {
    timers: BTreeSet<(Timestamp, RunId)>,
    /// The runs that go on once their work so far is committed.
    yielded: BTreeMap<TenantId, VecDeque<RunId>>,
}

impl RunScheduler {
    /// Arranges the next tick of a run after its turn.
    pub fn schedule(
        &mut self,
        id: RunId,
        entry: &mut ScheduleEntry,
        needs: TickNeeds,
        now: Timestamp,
    ) {
        entry.yields = if needs.has_yielded {
            entry.yields + 1
        } else {
            0
        };
        let wake_at = match entry.yields {
            _ if !needs.may_tick => None,
            0 => needs.next_timer,
            1..=EAGER_YIELDS => {
                if !std::mem::replace(&mut entry.is_queued, true) {
                    self.yielded.entry(needs.tenant).or_default().push_back(id);
                }
                None
            }
            _ => Some(now + SPIN_PAUSE),
        };
        self.set_timer(id, entry, wake_at);
    }

    pub fn set_timer(&mut self, id: RunId, entry: &mut ScheduleEntry, wake_at: Option<Timestamp>) {
        if wake_at != entry.wake_at {
            if let Some(old) = std::mem::replace(&mut entry.wake_at, wake_at) {
                self.timers.remove(&(old, id));
            }
            self.timers.extend(wake_at.map(|due| (due, id)));
        }
    }

    /// The earliest timer, and its run.
    pub fn next_timer(&self) -> Option<(Timestamp, RunId)> {
        self.timers.first().copied()
    }

    pub fn has_yielded_runs(&self) -> bool {
        !self.yielded.is_empty()
    }

    /// Takes a few yielded runs of each tenant. `is_runnable` sees each run that leaves its queue,
    /// and drops the ones that have nothing more to do.
    pub fn take_yielded(&mut self, mut is_runnable: impl FnMut(RunId) -> bool) -> Vec<RunId> {
        let mut taken = Vec::new();
        self.yielded.retain(|_, queue| {
            let runnable = std::iter::from_fn(|| queue.pop_front()).filter(|id| is_runnable(*id));
            taken.extend(runnable.take(YIELDS_AT_ONCE));
            !queue.is_empty()
        });
        taken
    }

    /// `entries` are those of all the runs in memory.
    #[cfg(test)]
    pub fn check_invariants<'a>(&self, entries: impl Iterator<Item = (RunId, &'a ScheduleEntry)>) {
        let mut timers = BTreeSet::new();
        for (id, entry) in entries {
            timers.extend(entry.wake_at.map(|due| (due, id)));
            let is_found = || self.yielded.values().any(|queue| queue.contains(&id));
            assert!(
                !entry.is_queued || is_found(),
                "a yielded run would never go on"
            );
        }
        assert_eq!(timers, self.timers, "the timers are not those of the runs");
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::{NOW, TENANT, run_id};
    use super::*;

    fn yielded(tenant: TenantId) -> TickNeeds {
        TickNeeds {
            tenant,
            may_tick: true,
            has_yielded: true,
            next_timer: None,
        }
    }

    #[test]
    fn a_run_has_one_timer_and_none_while_it_may_not_tick() {
        let mut scheduler = RunScheduler::default();
        let mut entry = ScheduleEntry::default();
        for (may_tick, due) in [(true, NOW), (true, Timestamp::MAX), (false, NOW)] {
            let needs = TickNeeds {
                tenant: TENANT,
                may_tick,
                has_yielded: false,
                next_timer: Some(due),
            };
            scheduler.schedule(run_id(1), &mut entry, needs, NOW);
            assert_eq!(scheduler.next_timer(), may_tick.then_some((due, run_id(1))));
            scheduler.check_invariants([(run_id(1), &entry)].into_iter());
        }
    }

    #[test]
    fn one_tenants_yielded_runs_do_not_hold_up_anothers() {
        let mut scheduler = RunScheduler::default();
        for number in 0..=100 {
            let tenant = if number < 100 { TENANT } else { TenantId(2) };
            scheduler.schedule(
                run_id(number),
                &mut ScheduleEntry::default(),
                yielded(tenant),
                NOW,
            );
        }
        let taken = scheduler.take_yielded(|_| true);
        assert_eq!(
            (taken.len(), taken.last()),
            (YIELDS_AT_ONCE + 1, Some(&run_id(100)))
        );
    }

    #[test]
    fn a_spinning_run_is_slowed_down() {
        let mut scheduler = RunScheduler::default();
        let mut entry = ScheduleEntry::default();
        for _ in 0..=EAGER_YIELDS {
            scheduler.schedule(run_id(1), &mut entry, yielded(TENANT), NOW);
        }
        assert_eq!(entry.wake_at(), Some(NOW + SPIN_PAUSE));
    }
}
