//! A position in a distributed trace.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// A span of a trace, written as W3C's `traceparent`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TraceParent {
    /// The trace's id.
    pub trace: Uuid,
    /// The span's id.
    pub span: u64,
}

impl fmt::Display for TraceParent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "00-{}-{:016x}-01", self.trace.simple(), self.span)
    }
}

impl FromStr for TraceParent {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed = match text.split('-').collect::<Vec<_>>()[..] {
            [_, trace, span, _, ..] if span.len() == 16 => Uuid::try_parse(trace)
                .ok()
                .zip(u64::from_str_radix(span, 16).ok()),
            _ => None,
        };
        let valid = parsed.filter(|(trace, span)| !trace.is_nil() && *span != 0);
        valid
            .map(|(trace, span)| Self { trace, span })
            .ok_or("not a traceparent")
    }
}
