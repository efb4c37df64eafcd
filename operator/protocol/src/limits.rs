//! The documented limits. A value over a limit is refused at once, with a message that names the
//! limit.

use crate::text::clipped;

/// Bytes of JSON in an input, a result, a failure or a signal.
pub const PAYLOAD: usize = 2 << 20;
/// Bytes in the two events that hold many payloads: the values of a `set` step, and the state that
/// a retry goes back to.
pub const EVENT: usize = 256 << 20;
/// Bytes of JSON in a definition.
pub const DEFINITION: usize = 1 << 20;
/// Levels of steps within steps, and of child runs.
pub const DEPTH: usize = 32;
/// Items in a `forEach`.
pub const ITEMS: u64 = 1_000_000;
/// Signals that a run has not read yet.
pub const UNREAD_SIGNALS: usize = 10_000;
/// Bytes in the signals that a run has not read yet.
pub const UNREAD_BYTES: usize = 64 << 20;
/// Bytes in the name of a run, queue, activity type, signal or lock.
pub const NAME: usize = 253;
/// Bytes of payloads after which either side of an exchange leaves the rest for the next.
pub const EXCHANGE_BATCH: usize = 8 << 20;
/// Bytes in the body of an exchange.
pub const EXCHANGE: usize = 16 << 20;

/// Bytes of logs that are kept of one attempt.
pub const LOGS: u64 = 1 << 20;
/// Files that one attempt may be given, or may leave.
pub const FILES: usize = 10_000;

/// Returns the message for `what`, which is larger than [`PAYLOAD`].
pub fn over_payload(what: &str) -> String {
    format!("{what} is over the payload limit of 2 MiB")
}

/// Checks a name that becomes part of a URL and of a database key.
pub fn check_name(what: &str, name: &str) -> Result<(), String> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.' | ':');
    if name.len() <= NAME
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(allowed)
    {
        return Ok(());
    }
    let name = clipped(name, 64);
    Err(format!(
        "{name:?} is not a valid {what}: use up to {NAME} letters, digits and `-_.:`, beginning \
         with a letter or digit"
    ))
}
