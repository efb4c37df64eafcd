//! Spans for OpenTelemetry traces.

use jiff::Timestamp;
use pawl_protocol::TraceParent;

/// The span of a run or an attempt that has ended. A span never contains a payload.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Span {
    pub name: String,
    pub context: TraceParent,
    pub parent: Option<u64>,
    pub began: Timestamp,
    pub ended: Timestamp,
    pub attributes: Vec<(&'static str, String)>,
    /// The type of the error with which the run or the attempt failed.
    pub error: Option<String>,
}
