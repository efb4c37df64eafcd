//! The stored progress of a schedule, and the rule for which of its times are due.

use std::collections::VecDeque;
use std::time::Duration;

use jiff::Timestamp;
use pawl_core::cron::{Cron, MAX_QUEUED, Overlap, Schedule};
use serde::{Deserialize, Serialize};

/// A time that is noticed within this is not a missed one.
const PUNCTUAL: Duration = Duration::from_secs(10);

/// What a schedule has done.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScheduleState {
    /// The [`StoredSchedule::since`] that it follows.
    pub(crate) since: Timestamp,
    /// Times up to this one have been dealt with or queued.
    pub(crate) seen: Timestamp,
    /// Times that have come, and have no run yet.
    pub queued: VecDeque<Timestamp>,
    /// The nominal time and the name of the last run that it started.
    pub last: Option<(Timestamp, String)>,
    /// Why the last time that came has no run.
    pub error: Option<String>,
}

impl ScheduleState {
    /// Queues the times that have come by `now`.
    pub(crate) fn queue_due(&mut self, schedule: &Schedule, cron: &Cron, now: Timestamp) {
        if cron.next(self.seen).is_none_or(|next| next > now) {
            return;
        }
        let due = match schedule.catch_up {
            Some(window) => {
                let from = self.seen.max(
                    now.checked_sub(window.max(PUNCTUAL))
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
        self.queued.drain(
            ..self
                .queued
                .len()
                .saturating_sub(if is_backlog_wanted { MAX_QUEUED } else { 1 }),
        );
        self.seen = now;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn queued_after_an_outage(overlap: Overlap, catch_up: Option<Duration>) -> Vec<String> {
        let (cron, zone, template) = ("0 * * * *".into(), "UTC".into(), "t".into());
        let schedule = Schedule {
            cron,
            zone,
            template,
            input: Default::default(),
            overlap,
            catch_up,
            suspend: false,
        };
        let mut state = ScheduleState {
            seen: "2027-01-01T00:30:00Z".parse().unwrap(),
            ..ScheduleState::default()
        };
        for _ in 0..2 {
            state.queue_due(
                &schedule,
                &schedule.times().unwrap(),
                "2027-01-01T09:30:00Z".parse().unwrap(),
            );
        }
        state
            .queued
            .iter()
            .map(|time| time.strftime("%H").to_string())
            .collect()
    }

    #[test]
    fn by_default_only_the_latest_missed_time_runs() {
        assert_eq!(queued_after_an_outage(Overlap::Queue, None), ["09"]);
    }

    #[test]
    fn catch_up_has_both_passes_of_a_repeated_hour() {
        let (cron, zone, template) = ("*/30 * * * *".into(), "Europe/Berlin".into(), "t".into());
        let (input, overlap, catch_up) = (
            Default::default(),
            Overlap::Queue,
            Some(Duration::from_secs(86_400)),
        );
        let schedule = Schedule {
            cron,
            zone,
            template,
            input,
            overlap,
            catch_up,
            suspend: false,
        };
        let mut state = ScheduleState {
            seen: "2027-10-30T23:45:00Z".parse().unwrap(),
            ..ScheduleState::default()
        };
        state.queue_due(
            &schedule,
            &schedule.times().unwrap(),
            "2027-10-31T02:10:00Z".parse().unwrap(),
        );
        let queued: Vec<_> = state
            .queued
            .iter()
            .map(|time| time.strftime("%H:%M").to_string())
            .collect();
        assert_eq!(queued, ["00:00", "00:30", "01:00", "01:30", "02:00"]);
    }

    #[test]
    fn catch_up_runs_the_missed_times_within_it_in_order() {
        assert_eq!(
            queued_after_an_outage(Overlap::Allow, Some(Duration::from_secs(3 * 3600))),
            ["07", "08", "09"]
        );
        assert!(queued_after_an_outage(Overlap::Allow, Some(Duration::ZERO)).is_empty());
    }
}
