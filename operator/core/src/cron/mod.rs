//! Cron lines in a time zone.

mod line;

use std::time::Duration;

use chrono::DateTime;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone, TimeZoneDatabase};
use jiff::{SignedDuration, Timestamp, civil};
use pawl_protocol::{Payload, clipped};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::line::Line;

/// Limit on the scheduled times that may wait for their run. Past the limit, the oldest time is
/// dropped.
pub const MAX_QUEUED: usize = 1000;

/// The times that a cron line names on a zone's wall clock.
///
/// A time that daylight saving skips comes at the next instant. In an hour that is repeated, a
/// fixed time comes only in the first pass, and an interval such as `*/15` goes on through both.
#[derive(Clone, Debug)]
pub struct Cron {
    line: Line,
    zone: TimeZone,
}

/// The settings of a schedule: the template to start, and the times at which to start it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    /// A cron line.
    pub cron: String,
    /// The time zone in which the cron line is read.
    pub zone: String,
    /// The template to start.
    pub template: String,
    /// Each run's input.
    pub input: Payload,
    /// The action to take when a run is due and the previous run has not ended.
    pub overlap: Overlap,
    /// The age up to which missed times still get a run. Without an age, only the latest missed
    /// time does.
    pub catch_up: Option<Duration>,
    /// True if scheduled times pass and no run starts.
    pub suspend: bool,
}

/// The action to take when a run is due and the previous run has not ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[allow(missing_docs)]
pub enum Overlap {
    #[default]
    Skip,
    Allow,
    Queue,
    Replace,
}

impl Schedule {
    /// Returns the schedule's times, unless the schedule is suspended. Like a stored plan, a stored
    /// line is not checked again.
    pub fn times(&self) -> Option<Cron> {
        Some(Cron {
            line: Line::parse(&self.cron).ok()?,
            zone: zone(&self.zone).ok()?,
        })
        .filter(|_| !self.suspend)
    }
}

/// Looks up an IANA time zone in the copy that is built in, so that every replica has the same
/// answer.
pub fn zone(name: &str) -> Result<TimeZone, String> {
    TimeZoneDatabase::bundled().get(name).map_err(|_| {
        format!(
            "{:?} is not a time zone such as UTC or Europe/Berlin",
            clipped(name, 64)
        )
    })
}

impl Cron {
    /// Reads five fields, or six with seconds first, or a name such as `@daily`.
    pub fn new(line: &str, zone: TimeZone) -> Result<Self, String> {
        let checked = Line::parse(line).and_then(|line| line.check().map(|()| line));
        let line =
            checked.map_err(|why| format!("{:?} is not a cron line: {why}", clipped(line, 64)))?;
        Ok(Self { line, zone })
    }

    /// Describes each way in which the line is commonly misread.
    pub fn warnings(&self) -> Vec<String> {
        self.line.warnings()
    }

    /// Returns the first time after `moment`, if there is one.
    pub fn next(&self, moment: Timestamp) -> Option<Timestamp> {
        self.next_in_first_pass(moment)
            .into_iter()
            .chain(self.next_in_second_pass(moment))
            .min()
    }

    /// Returns the first time after `moment`. A wall-clock time that occurs twice stands for the
    /// earlier instant.
    fn next_in_first_pass(&self, moment: Timestamp) -> Option<Timestamp> {
        let mut wall = self.zone.to_datetime(moment);
        loop {
            wall = self.next_on_wall(wall)?;
            let reading = self.zone.to_ambiguous_timestamp(wall);
            let mut time = reading.earlier().ok()?;
            if matches!(reading.offset(), AmbiguousOffset::Gap { .. }) {
                time = self.zone.following(time).next()?.timestamp();
            }
            if time > moment {
                return Some(time);
            }
        }
    }

    /// Returns the next time from the second pass of a repeated hour on. Applies only if the line
    /// is an interval and `moment` is in either pass of that hour.
    fn next_in_second_pass(&self, moment: Timestamp) -> Option<Timestamp> {
        let reading = self
            .zone
            .to_ambiguous_timestamp(self.zone.to_datetime(moment));
        let (AmbiguousOffset::Fold { after, .. }, true) =
            (reading.offset(), self.line.is_interval())
        else {
            return None;
        };
        let clocks_go_back = self
            .zone
            .following(reading.earlier().ok()?)
            .next()?
            .timestamp();
        let from = moment.max(clocks_go_back - SignedDuration::from_secs(1));
        self.zone
            .to_ambiguous_timestamp(self.next_on_wall(after.to_datetime(from))?)
            .later()
            .ok()
    }

    /// Returns the first reading of the wall clock after `wall` that the line matches.
    fn next_on_wall(&self, wall: civil::DateTime) -> Option<civil::DateTime> {
        // The pattern is given the wall clock as if it were UTC, which keeps the zone's rules in
        // one place.
        let wall = DateTime::from_timestamp(Offset::UTC.to_timestamp(wall).ok()?.as_second(), 0)?;
        let found = self.line.pattern.find_next_occurrence(&wall, false).ok()?;
        Some(Offset::UTC.to_datetime(Timestamp::from_second(found.timestamp()).ok()?))
    }

    /// Returns the last time that is after `since` and not after `until`.
    pub fn latest(&self, since: Timestamp, until: Timestamp) -> Option<Timestamp> {
        let mut found = self.next(since).filter(|time| *time <= until)?;
        let mut limit = until;
        // Search by bisection, because an outage can span millions of scheduled times.
        while limit.duration_since(found) >= SignedDuration::from_secs(2) {
            let middle = found + limit.duration_since(found) / 2;
            match self.next(middle).filter(|time| *time <= limit) {
                Some(later) => found = later,
                None => limit = middle,
            }
        }
        Some(
            self.next(found)
                .filter(|time| *time <= until)
                .unwrap_or(found),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn times(line: &str, name: &str, from: &str, count: usize) -> Vec<String> {
        let cron = Cron::new(line, zone(name).unwrap()).unwrap();
        std::iter::successors(cron.next(from.parse().unwrap()), |time| cron.next(*time))
            .take(count)
            .map(|time| time.to_string())
            .collect()
    }

    #[test]
    fn a_skipped_time_comes_at_the_next_instant() {
        assert_eq!(
            times("30 2 * * *", "America/New_York", "2027-03-13T00:00:00Z", 3),
            [
                "2027-03-13T07:30:00Z",
                "2027-03-14T07:00:00Z",
                "2027-03-15T06:30:00Z"
            ]
        );
    }

    #[test]
    fn a_repeated_time_comes_once() {
        assert_eq!(
            times("30 1 * * *", "America/New_York", "2027-11-06T00:00:00Z", 3),
            [
                "2027-11-06T05:30:00Z",
                "2027-11-07T05:30:00Z",
                "2027-11-08T06:30:00Z"
            ]
        );
        assert_eq!(
            times("30 1 * * *", "America/New_York", "2027-11-07T06:10:00Z", 1),
            ["2027-11-08T06:30:00Z"]
        );
    }

    #[test]
    fn an_interval_keeps_its_pace_through_a_whole_day_on_which_the_clocks_go_back() {
        for (name, day) in [
            ("Europe/Berlin", "2027-10-30T12:00:00Z"),
            ("America/New_York", "2027-11-06T12:00:00Z"),
            ("Australia/Lord_Howe", "2027-04-03T00:00:00Z"),
        ] {
            for (line, minutes) in [
                ("*/15 * * * *", 15),
                ("0,30 0-23 * * *", 30),
                ("0 */10 * * * *", 10),
            ] {
                let cron = Cron::new(line, zone(name).unwrap()).unwrap();
                let pace = SignedDuration::from_mins(minutes);
                let start: Timestamp = day.parse().unwrap();
                for time in (0..(24 * 60 / minutes) as i32).map(|n| start + pace * n) {
                    assert_eq!(cron.next(time), Some(time + pace), "{line} in {name}");
                    assert_eq!(
                        cron.next(time + pace / 2),
                        Some(time + pace),
                        "{line} in {name}"
                    );
                    assert_eq!(
                        cron.latest(start - pace, time + pace / 2),
                        Some(time),
                        "{line} in {name}"
                    );
                }
            }
        }
        assert_eq!(
            times("@hourly", "Europe/Berlin", "2027-10-30T23:30:00Z", 3),
            [
                "2027-10-31T00:00:00Z",
                "2027-10-31T01:00:00Z",
                "2027-10-31T02:00:00Z"
            ]
        );
    }

    #[test]
    fn the_last_sunday_has_both_of_sundays_numbers() {
        for line in ["0 0 * * 0L", "0 0 * * 7L", "0 0 * * SUN#L"] {
            assert_eq!(
                times(line, "UTC", "2027-02-01T00:00:00Z", 1),
                ["2027-02-28T00:00:00Z"],
                "{line}"
            );
        }
    }

    #[test]
    fn a_stored_line_that_would_now_be_refused_keeps_its_times() {
        let stored = r#"{"cron": "*/90 * * * *", "zone": "UTC", "template": "t", "input": null,
            "overlap": "Skip",
            "catch_up": null, "suspend": false}"#;
        let cron = serde_json::from_str::<Schedule>(stored)
            .unwrap()
            .times()
            .unwrap();
        assert_eq!(
            cron.next(Timestamp::UNIX_EPOCH).unwrap().to_string(),
            "1970-01-01T01:00:00Z"
        );
    }

    #[test]
    fn the_latest_missed_time_is_found_across_years() {
        let cron = Cron::new("*/5 * * * *", TimeZone::UTC).unwrap();
        let latest = cron.latest(
            "2020-01-01T00:00:00Z".parse().unwrap(),
            "2027-06-01T10:09:59Z".parse().unwrap(),
        );
        assert_eq!(latest.unwrap().to_string(), "2027-06-01T10:05:00Z");
    }

    #[test]
    fn a_date_that_never_comes_has_no_time() {
        assert!(times("0 0 30 2 *", "UTC", "2027-01-01T00:00:00Z", 1).is_empty());
    }
}
