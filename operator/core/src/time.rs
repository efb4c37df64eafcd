//! Durations and moments as definitions write them.

use std::time::Duration;

use jiff::{SignedDuration, Span, SpanRelativeTo, Timestamp};
use pawl_protocol::clipped;
use serde_json::Value;

/// The minimum `heartbeatTimeout`.
pub(crate) const MIN_HEARTBEAT_TIMEOUT: Duration = Duration::from_secs(1);

/// Reads `250ms`, `30s`, `1h30m` or `5d`. A day is 24 hours. A negative duration is zero.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    parse_signed(text).map(|signed| signed.try_into().unwrap_or_default())
}

/// Reads a duration that is written out, where a negative one can only be a mistake.
pub fn parse_literal(value: &Value) -> Result<Duration, String> {
    let signed = parse_signed(
        &value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned),
    )?;
    signed
        .try_into()
        .map_err(|_| "a duration cannot be negative".to_owned())
}

/// Reads the whole of `text` as a duration. Fields and the `duration` function of expressions both
/// use this parser.
pub(crate) fn parse_signed(text: &str) -> Result<SignedDuration, String> {
    if has_thousands(text) {
        let text = clipped(text, 64);
        return Err(format!(
            "the comma in {text:?} may mark thousands or a fraction; leave it out, or write a point"
        ));
    }
    let signed = parse_span(text).or_else(|| sum_terms(text));
    signed.ok_or_else(|| {
        format!(
            "{:?} is not a duration such as 250ms, 30s, 1h30m or 5d",
            clipped(text, 64)
        )
    })
}

/// Returns true if `text` has a number such as `1,500`, which a `Span` would read as one and a
/// half.
fn has_thousands(text: &str) -> bool {
    text.split(',')
        .skip(1)
        .any(|after| after.bytes().take_while(u8::is_ascii_digit).count() == 3)
}

fn parse_span(text: &str) -> Option<SignedDuration> {
    text.parse::<Span>()
        .and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()))
        .ok()
}

/// Reads what CEL allows and a `Span` does not: a bare `0`, units in any order, and any fraction of
/// any unit.
fn sum_terms(text: &str) -> Option<SignedDuration> {
    let mut rest = text.strip_prefix(['-', '+']).unwrap_or(text);
    if rest == "0" {
        return Some(SignedDuration::ZERO);
    }
    let mut sum = SignedDuration::ZERO;
    loop {
        let (number, after) =
            rest.split_at(rest.find(|c: char| c.is_alphabetic() && !matches!(c, 'e' | 'E'))?);
        let (unit, after) = after.split_at(
            after
                .find(|c: char| !c.is_alphabetic())
                .unwrap_or(after.len()),
        );
        let count = number
            .trim_end()
            .parse::<f64>()
            .ok()
            .filter(|_| !number.starts_with(['-', '+']))?;
        let seconds = count * parse_span(&format!("1{unit}"))?.as_secs_f64();
        sum = sum.checked_add(SignedDuration::try_from_secs_f64(seconds).ok()?)?;
        if after.is_empty() {
            return Some(if text.starts_with('-') { -sum } else { sum });
        }
        rest = after.trim_start();
    }
}

/// Reads a timestamp, or a duration counted from `since`.
pub fn parse_moment(text: &str, since: Timestamp) -> Result<Timestamp, String> {
    match parse_duration(text) {
        Ok(duration) => Ok(after(since, duration)),
        Err(why) => text
            .parse()
            .map_err(|_| format!("{why}, nor a timestamp such as 2030-01-31T09:00:00Z")),
    }
}

/// Returns the time `duration` after `since`, saturating at the latest timestamp.
pub fn after(since: Timestamp, duration: Duration) -> Timestamp {
    since.checked_add(duration).unwrap_or(Timestamp::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_documented_durations_parse() {
        for (text, millis) in [
            ("250ms", 250),
            ("30s", 30_000),
            ("1h30m", 5_400_000),
            ("5d", 432_000_000),
            ("0.5s", 500),
        ] {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(millis)));
        }
    }

    #[test]
    fn every_term_of_a_duration_counts() {
        for (text, millis) in [
            ("1h 30m", 5_400_000),
            ("12h 1d", 129_600_000),
            ("30m1h", 5_400_000),
            ("1.5h30m", 7_200_000),
            ("1.5d", 129_600_000),
            (".5s", 500),
            ("1e3s", 1_000_000),
            ("0.30000000000000004s", 300),
            ("0", 0),
        ] {
            assert_eq!(
                parse_duration(text),
                Ok(Duration::from_millis(millis)),
                "{text}"
            );
        }
    }

    #[test]
    fn a_negative_duration_is_zero_if_it_was_worked_out_and_a_mistake_if_it_was_written() {
        for text in ["-5m", "5m ago"] {
            assert_eq!(parse_duration(text), Ok(Duration::ZERO));
            assert!(parse_literal(&text.into()).is_err(), "{text}");
        }
    }

    #[test]
    fn a_comma_that_may_mark_thousands_is_refused() {
        assert!(
            parse_duration("1,500ms")
                .unwrap_err()
                .contains("may mark thousands")
        );
        assert_eq!(parse_duration("1,5h"), Ok(Duration::from_secs(5400)));
    }

    #[test]
    fn a_bare_number_or_a_month_is_no_duration() {
        for text in [
            "5", "", "-", "1mo", "1month", "1y", "soon", "1h30", "1h 30", "5m!", "1h-30m",
            "1.2.3s", "s",
        ] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }
}
