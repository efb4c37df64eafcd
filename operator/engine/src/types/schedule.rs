//! The stored progress of a schedule, and the rule for which of its times are due.

use std::collections::VecDeque;
use std::time::Duration;

use jiff::Timestamp;
use pawl_core::cron::{Cron, MAX_QUEUED, Overlap, Schedule};
use serde::{Deserialize, Serialize};

/// A time that is noticed within this period does not count as missed.
const GRACE_PERIOD: Duration = Duration::from_secs(10);

/// The progress of a schedule.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScheduleState {
    /// The `since` of the stored schedule that this state belongs to.
    since: Timestamp,
    /// Times up to this one have been started, skipped or queued.
    seen: Timestamp,
    /// Times that have come, and have no run yet.
    pub queued: VecDeque<Timestamp>,
    /// The nominal time and the name of the last run that the schedule started.
    pub last: Option<(Timestamp, String)>,
    /// The reason why the last time that came has no run.
    pub error: Option<String>,
}

impl ScheduleState {
    /// The state to continue from, for a schedule whose times last changed at `since`.
    ///
    /// If they changed after this state was stored, the queue starts empty. The past times of a new
    /// cron expression, and those that passed while the schedule was suspended, do not count as
    /// missed.
    pub(crate) fn for_times_since(self, since: Timestamp) -> Self {
        if self.since == since {
            return self;
        }
        Self {
            since,
            seen: since,
            last: self.last,
            ..Self::default()
        }
    }

    /// The first time that has not been queued yet.
    pub(crate) fn next_time(&self, cron: &Cron) -> Option<Timestamp> {
        cron.next(self.seen)
    }

    /// Queues the times that have come by `now`.
    pub(crate) fn queue_due(&mut self, schedule: &Schedule, cron: &Cron, now: Timestamp) {
        if self.next_time(cron).is_none_or(|next| next > now) {
            return;
        }
        let due = match schedule.catch_up {
            Some(window) => {
                let from = self.seen.max(
                    now.checked_sub(window.max(GRACE_PERIOD))
                        .unwrap_or(Timestamp::MIN),
                );
                let newest_first = std::iter::successors(cron.latest(from, now), |time| {
                    cron.latest(from, *time - Duration::from_secs(1))
                });
                newest_first.take(MAX_QUEUED).collect()
            }
            None => Vec::from_iter(cron.latest(self.seen, now)),
        };
        self.queued.extend(due.into_iter().rev());
        let is_backlog_wanted = schedule.overlap == Overlap::Queue
            || (schedule.catch_up.is_some() && schedule.overlap != Overlap::Replace);
        let limit = if is_backlog_wanted { MAX_QUEUED } else { 1 };
        self.queued.drain(..self.queued.len().saturating_sub(limit));
        self.seen = now;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    fn hourly(overlap: Overlap, catch_up: Option<Duration>) -> Schedule {
        Schedule {
            cron: "0 * * * *".into(),
            zone: "UTC".into(),
            template: "t".into(),
            input: Default::default(),
            overlap,
            catch_up,
            suspend: false,
        }
    }

    /// The state of a schedule that was last looked at at `seen`, after it has been looked at twice
    /// at `now`.
    fn state_after(schedule: &Schedule, seen: &str, now: &str) -> ScheduleState {
        let mut state = ScheduleState::default().for_times_since(seen.parse().unwrap());
        for _ in 0..2 {
            state.queue_due(schedule, &schedule.times().unwrap(), now.parse().unwrap());
        }
        state
    }

    fn after_an_outage(schedule: &Schedule) -> ScheduleState {
        state_after(schedule, "2027-01-01T00:30:00Z", "2027-01-01T09:30:00Z")
    }

    fn queued(state: &ScheduleState) -> Vec<String> {
        state
            .queued
            .iter()
            .map(|time| time.strftime("%H:%M").to_string())
            .collect()
    }

    #[test]
    fn by_default_only_the_latest_missed_time_runs() {
        assert_eq!(
            queued(&after_an_outage(&hourly(Overlap::Queue, None))),
            ["09:00"]
        );
    }

    #[test]
    fn catch_up_has_both_passes_of_a_repeated_hour() {
        let schedule = Schedule {
            cron: "*/30 * * * *".into(),
            zone: "Europe/Berlin".into(),
            ..hourly(Overlap::Queue, Some(24 * HOUR))
        };
        let state = state_after(&schedule, "2027-10-30T23:45:00Z", "2027-10-31T02:10:00Z");
        assert_eq!(
            queued(&state),
            ["00:00", "00:30", "01:00", "01:30", "02:00"]
        );
    }

    #[test]
    fn catch_up_runs_the_missed_times_within_it_in_order() {
        let within = |window| queued(&after_an_outage(&hourly(Overlap::Allow, Some(window))));
        assert_eq!(within(3 * HOUR), ["07:00", "08:00", "09:00"]);
        assert!(within(Duration::ZERO).is_empty());
    }

    #[test]
    fn queued_times_are_dropped_only_when_the_schedules_times_change() {
        let state = after_an_outage(&hourly(Overlap::Queue, None));
        assert_eq!(state.clone().for_times_since(state.since), state);
        assert!(state.clone().for_times_since(state.seen).queued.is_empty());
    }
}
