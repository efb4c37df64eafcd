//! Filters for listing runs and reading logs. Their doc comments are part of the OpenAPI document.

use jiff::Timestamp;
use pawl_protocol::{AttemptId, Phase, RunId};

/// The runs to list.
#[derive(Debug, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListFilter {
    /// Only runs in this phase.
    pub phase: Option<Phase>,
    /// Only runs of this template.
    pub template: Option<String>,
    /// Only runs whose name contains this text.
    pub search: Option<String>,
    /// Only runs whose labels match this selector, in kubectl's syntax.
    pub selector: Option<String>,
    /// Only runs that were created at this time or later.
    pub since: Option<Timestamp>,
    /// Only runs that were created before this time.
    pub until: Option<Timestamp>,
    /// Only runs older than the run with this id.
    pub after: Option<RunId>,
    /// At most this many runs: 100 by default, and never more than 1000.
    pub limit: Option<usize>,
}

/// The logs of a run to read.
#[derive(Debug, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LogFilter {
    /// Only logs of this step.
    pub step: Option<String>,
    /// Only logs of the attempt with this id.
    pub attempt: Option<AttemptId>,
    /// An earlier page's `next`.
    #[serde(default)]
    pub after: i64,
}
