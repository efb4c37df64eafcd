//! Fields that hold a value or an expression.

use pawl_protocol::limits;
use serde_json::Value;

use super::lower::Lowering;
use super::names::Use;
use super::problem::FieldPath;
use super::shape::{describe, mismatch, without_nulls};
use super::unevaluated::forbid_expressions_in_keys;
use crate::expr::Template;
use crate::time;

/// What a field's value must be. A literal is checked now, and an expression when it runs.
#[derive(Clone, Copy)]
pub(super) enum Expect {
    Anything,
    Condition,
    List,
    Map,
    /// A whole number that is at least this.
    Whole(i32),
    Duration,
    /// A duration that is long enough to send a heartbeat in.
    Pulse,
    /// A duration or a timestamp.
    Moment,
    /// The name of this kind of thing.
    Name(&'static str),
    NotEmpty,
    /// Anything but a number or a boolean, as YAML may have changed how those were spelt.
    Text,
}

impl Expect {
    fn check(self, value: &Value, template: &Template) -> Result<(), String> {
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
            Self::Pulse if time::parse_literal(value)? < time::SHORTEST_PULSE => {
                Err("must be at least 1s".to_owned())
            }
            Self::Moment if time::parse_duration(&text()).is_err() => {
                time::parse_moment(&text(), jiff::Timestamp::UNIX_EPOCH).map(drop)
            }
            Self::Duration | Self::Pulse | Self::Moment => time::parse_literal(value).map(drop),
            Self::Name(what) => limits::check_name(what, &text()),
            Self::NotEmpty if text().is_empty() => Err("cannot be empty".to_owned()),
            Self::NotEmpty => Ok(()),
        }
    }
}

impl Lowering<'_> {
    /// Compiles a field. Its expressions count as belonging to the next node that is added.
    pub(super) fn value(&mut self, value: &Value, path: FieldPath, expect: Expect) -> Template {
        let value = without_nulls(value);
        forbid_expressions_in_keys(&value, &path, self.problems);
        let mut well_formed = true;
        let template = Template::compile(&value, &path, &mut |path, found| match self
            .problems
            .note(path, found)
        {
            Some(expression) => self.pending.push(Use::of(expression, path)),
            None => well_formed = false,
        });
        if well_formed {
            self.problems.note(&path, expect.check(&value, &template));
        }
        template
    }

    pub(super) fn text(&mut self, text: &str, path: FieldPath, expect: Expect) -> Template {
        self.value(&text.into(), path, expect)
    }

    pub(super) fn optional(
        &mut self,
        value: &Option<Value>,
        path: FieldPath,
        expect: Expect,
    ) -> Option<Template> {
        value.as_ref().map(|value| self.value(value, path, expect))
    }

    pub(super) fn or(
        &mut self,
        value: &Option<Value>,
        default: impl Into<Value>,
        path: FieldPath,
        expect: Expect,
    ) -> Template {
        self.value(value.as_ref().unwrap_or(&default.into()), path, expect)
    }
}
