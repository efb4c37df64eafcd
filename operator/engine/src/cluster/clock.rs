//! The wall clock, from which the engine takes every time that it records.

use jiff::Timestamp;

/// The current time in whole milliseconds, so that a time is the same in memory and in the
/// database.
pub(crate) fn now() -> Timestamp {
    let now = Timestamp::now();
    Timestamp::from_millisecond(now.as_millisecond()).unwrap_or(now)
}
