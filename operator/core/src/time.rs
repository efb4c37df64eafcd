//! Durations and moments as definitions write them.

use std::time::Duration;

use jiff::{Span, SpanRelativeTo, Timestamp};
use pawl_protocol::clipped;

/// The least that a `heartbeatTimeout` can be.
pub const SHORTEST_PULSE: Duration = Duration::from_secs(1);

/// Reads `250ms`, `30s`, `1h30m` or `5d`. A day is 24 hours. A negative duration is zero.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let signed = text.parse::<Span>().and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()));
    match signed {
        Ok(signed) => Ok(signed.try_into().unwrap_or_default()),
        Err(_) => Err(format!("{:?} is not a duration such as 250ms, 30s, 1h30m or 5d", clipped(text, 64))),
    }
}

/// Reads a timestamp, or a duration counted from `since`.
pub fn parse_moment(text: &str, since: Timestamp) -> Result<Timestamp, String> {
    match parse_duration(text) {
        Ok(duration) => Ok(after(since, duration)),
        Err(why) => text.parse().map_err(|_| format!("{why}, nor a timestamp such as 2030-01-31T09:00:00Z")),
    }
}

/// `duration` after `since`, or the end of time.
pub fn after(since: Timestamp, duration: Duration) -> Timestamp {
    since.checked_add(duration).unwrap_or(Timestamp::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_documented_durations_parse() {
        for (text, millis) in
            [("250ms", 250), ("30s", 30_000), ("1h30m", 5_400_000), ("5d", 432_000_000), ("0.5s", 500)]
        {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(millis)));
        }
    }

    #[test]
    fn a_bare_number_or_a_month_is_no_duration() {
        for text in ["5", "", "1mo", "soon"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }
}
