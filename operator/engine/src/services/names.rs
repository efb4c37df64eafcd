//! Validation of the names that callers give.

use pawl_protocol::{ApiError, Code, limits};

/// Rejects an invalid `name`. The error's message calls it a `kind`, such as "run name".
pub(super) fn check_name(kind: &str, name: &str) -> Result<(), ApiError> {
    limits::check_name(kind, name).map_err(|why| Code::Invalid.with_message(why))
}
