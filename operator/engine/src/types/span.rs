//! Spans for OpenTelemetry traces.

use jiff::Timestamp;
use pawl_protocol::TraceParent;

/// A run or an attempt that has ended, for a trace. It holds no payload.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Span {
    pub name: String,
    pub context: TraceParent,
    pub parent: Option<u64>,
    pub began: Timestamp,
    pub ended: Timestamp,
    pub attributes: Vec<(&'static str, String)>,
    /// The type of its error.
    pub error: Option<String>,
}
