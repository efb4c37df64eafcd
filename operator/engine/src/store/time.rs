//! Times as the database stores them: milliseconds since the Unix epoch.

use jiff::Timestamp;

/// Converts a stored time. A time that is out of range becomes the latest possible, which means
/// "never".
pub(super) fn timestamp(millis: i64) -> Timestamp {
    Timestamp::from_millisecond(millis).unwrap_or(Timestamp::MAX)
}
