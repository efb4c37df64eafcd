//! The type of value that each field expects, and the check of a literal against that type.

use pawl_protocol::limits;
use serde_json::Value;

use crate::expr::Template;
use crate::shape::{describe, mismatch};
use crate::time;

/// The type that a field's value must have. A literal is checked at once, and an expression is
/// checked when it runs.
#[derive(Clone, Copy)]
pub(super) enum Expect {
    Anything,
    Condition,
    List,
    Map,
    /// A whole number with this minimum.
    Whole(i32),
    Duration,
    /// A duration that is long enough to send a heartbeat in.
    HeartbeatTimeout,
    /// A duration or a timestamp.
    Moment,
    /// A valid name. The text says what is named, for messages.
    Name(&'static str),
    NotEmpty,
    /// Anything but a number or a boolean, as YAML may have changed how those were spelt.
    Text,
}

impl Expect {
    pub(super) fn check(self, value: &Value, template: &Template) -> Result<(), String> {
        let text = || {
            value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned)
        };
        let either = |fits: bool, what: &str| {
            if fits || matches!(template, Template::Expression(_)) {
                return Ok(());
            }
            let hint = if value.is_string() {
                "; an expression is the whole string, as in \"<% … %>\""
            } else {
                ""
            };
            Err(format!(
                "expected {what} or an expression, got {}{hint}",
                describe(value)
            ))
        };
        match self {
            Self::Condition => either(value.is_boolean(), "true, false"),
            Self::List => either(value.is_array(), "a list"),
            Self::Map => either(value.is_object(), "a map"),
            Self::Whole(least) => either(
                value
                    .as_i64()
                    .and_then(|n| i32::try_from(n).ok())
                    .is_some_and(|n| n >= least),
                &if least < 0 {
                    "a whole number".to_owned()
                } else {
                    format!("a whole number from {least}")
                },
            ),
            Self::Text if value.is_number() || value.is_boolean() => {
                Err(mismatch("a string", true, value))
            }
            Self::Anything | Self::Text => Ok(()),
            _ if value.is_string() && template.literal().is_none() => Ok(()),
            Self::HeartbeatTimeout if time::parse_literal(value)? < time::MIN_HEARTBEAT_TIMEOUT => {
                Err("must be at least 1s".to_owned())
            }
            Self::Moment if time::parse_duration(&text()).is_err() => {
                time::parse_moment(&text(), jiff::Timestamp::UNIX_EPOCH).map(drop)
            }
            Self::Duration | Self::HeartbeatTimeout | Self::Moment => {
                time::parse_literal(value).map(drop)
            }
            Self::Name(what) => limits::check_name(what, &text()),
            Self::NotEmpty if text().is_empty() => Err("cannot be empty".to_owned()),
            Self::NotEmpty => Ok(()),
        }
    }
}
