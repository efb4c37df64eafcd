//! Timestamps and durations as values of expressions.

use std::fmt;

use jiff::civil::{DateTime, date};
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};
use pawl_protocol::clipped;

use crate::cron;

const EPOCH: DateTime = date(1970, 1, 1).at(0, 0, 0, 0);
/// CEL's longest duration, which is 10,000 years.
const MAX_DURATION: SignedDuration = SignedDuration::from_secs(315_576_000_000);

/// A time in UTC. CEL's timestamps reach the end of the year 9999, which a `Timestamp` does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct UtcTime(DateTime);

impl From<Timestamp> for UtcTime {
    fn from(time: Timestamp) -> Self {
        Self(Offset::UTC.to_datetime(time))
    }
}

impl fmt::Display for UtcTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}Z", self.0)
    }
}

impl UtcTime {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let pieces = Pieces::parse(text).ok();
        let parts = pieces.and_then(|pieces| {
            Some((
                pieces.date().to_datetime(pieces.time()?),
                pieces.to_numeric_offset()?,
            ))
        });
        let (local, offset) = parts.ok_or_else(|| {
            let text = clipped(text, 64);
            format!(
                "{text:?} is not a timestamp such as 2030-01-31T09:00:00Z, with a date, a \
                time and a zone"
            )
        })?;
        Self(local).add(-offset.duration_since(Offset::UTC))
    }

    pub(super) fn from_unix(seconds: f64) -> Result<Self, String> {
        let whole =
            SignedDuration::try_from_secs_f64(seconds.trunc()).map_err(|_| out_of_range())?;
        // A double holds a present time to the microsecond, and its further digits are noise.
        Self(EPOCH).add(whole.saturating_add(SignedDuration::from_micros(
            (seconds.fract() * 1e6).round() as i64,
        )))
    }

    pub(super) fn unix_seconds(self) -> i64 {
        self.0
            .duration_since(EPOCH)
            .as_nanos()
            .div_euclid(1_000_000_000) as i64
    }

    pub(super) fn timestamp(self) -> Timestamp {
        Offset::UTC.to_timestamp(self.0).unwrap_or(Timestamp::MAX)
    }

    pub(super) fn add(self, duration: SignedDuration) -> Result<Self, String> {
        self.0
            .checked_add(duration)
            .ok()
            .filter(|time| time.year() >= 1)
            .map(Self)
            .ok_or_else(out_of_range)
    }

    /// Returns the time since `earlier`. CEL requires the difference to fit in 64 bits of
    /// nanoseconds.
    pub(super) fn since(self, earlier: Self) -> Result<SignedDuration, String> {
        let nanoseconds = i64::try_from(self.0.duration_since(earlier.0).as_nanos());
        nanoseconds
            .map(SignedDuration::from_nanos)
            .map_err(|_| "the timestamps are over 292 years apart".to_owned())
    }

    /// Returns the result of a getter such as `getHours` in `zone`, or in UTC. Returns `None` if
    /// `getter` is not the name of a getter.
    pub(super) fn field(self, getter: &str, zone: Option<&str>) -> Option<Result<i64, String>> {
        let read: fn(DateTime) -> i16 = match getter {
            "getFullYear" => DateTime::year,
            "getMonth" => |time| i16::from(time.month()) - 1,
            "getDate" => |time| time.day().into(),
            "getDayOfMonth" => |time| i16::from(time.day()) - 1,
            "getDayOfWeek" => |time| time.weekday().to_sunday_zero_offset().into(),
            "getDayOfYear" => |time| time.day_of_year() - 1,
            "getHours" => |time| time.hour().into(),
            "getMinutes" => |time| time.minute().into(),
            "getSeconds" => |time| time.second().into(),
            "getMilliseconds" => DateTime::millisecond,
            _ => return None,
        };
        Some(
            zone.map_or(Ok(self.0), |zone| self.local(zone))
                .map(|time| read(time).into()),
        )
    }

    fn local(self, zone: &str) -> Result<DateTime, String> {
        let offset = match parse_offset(zone) {
            Some(offset) => offset,
            None => cron::zone(zone)?
                .to_offset(self.timestamp())
                .duration_since(Offset::UTC),
        };
        self.0.checked_add(offset).map_err(|_| out_of_range())
    }
}

/// Reads `+11:00`, `-02:30` or `02:00`.
fn parse_offset(zone: &str) -> Option<SignedDuration> {
    let (hours, minutes) = zone
        .strip_prefix(['+', '-'])
        .unwrap_or(zone)
        .split_once(':')?;
    let below = |text: &str, limit| {
        text.parse::<u8>()
            .ok()
            .filter(|number| *number < limit)
            .map(i64::from)
    };
    let offset = SignedDuration::from_mins(60 * below(hours, 24)? + below(minutes, 60)?);
    Some(if zone.starts_with('-') {
        -offset
    } else {
        offset
    })
}

fn out_of_range() -> String {
    "the timestamp is outside the years 1 to 9999".to_owned()
}

pub(super) fn bounded(duration: SignedDuration) -> Result<SignedDuration, String> {
    let is_in_range = (-MAX_DURATION..=MAX_DURATION).contains(&duration);
    if is_in_range {
        Ok(duration)
    } else {
        Err("the duration is over 10,000 years".to_owned())
    }
}

/// Returns what a getter such as `getHours` gives: the whole duration in that unit.
pub(super) fn duration_field(duration: SignedDuration, getter: &str) -> Option<i64> {
    match getter {
        "getHours" => Some(duration.as_hours()),
        "getMinutes" => Some(duration.as_mins()),
        "getSeconds" => Some(duration.as_secs()),
        "getMilliseconds" => Some(duration.as_millis() as i64),
        _ => None,
    }
}

/// Writes a duration in seconds, as in `90s` or `0.25s`.
pub(super) fn duration_text(duration: SignedDuration) -> String {
    let sign = if duration.is_negative() { "-" } else { "" };
    let seconds = format!(
        "{}.{:09}",
        duration.as_secs().unsigned_abs(),
        duration.subsec_nanos().unsigned_abs()
    );
    format!(
        "{sign}{}s",
        seconds.trim_end_matches('0').trim_end_matches('.')
    )
}
