//! Filters for listing runs and reading logs. Their doc comments are part of the OpenAPI document.

use jiff::Timestamp;
use pawl_protocol::{AttemptId, Phase, RunId};

/// Which runs to list.
#[derive(Debug, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListFilter {
    /// Only those in this phase.
    pub phase: Option<Phase>,
    /// Only those of this template.
    pub template: Option<String>,
    /// Only those whose name has this in it.
    pub search: Option<String>,
    /// Only those whose labels fit this, as kubectl would read it.
    pub selector: Option<String>,
    /// Only those that were made at this time or later.
    pub since: Option<Timestamp>,
    /// Only those that were made before this time.
    pub until: Option<Timestamp>,
    /// Only those older than this one.
    pub after: Option<RunId>,
    /// At most this many: 100 by default, and never more than 1000.
    pub limit: Option<usize>,
}

/// Which of a run's logs to read.
#[derive(Debug, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LogFilter {
    /// Only those of this step.
    pub step: Option<String>,
    /// Only those of the attempt with this id.
    pub attempt: Option<AttemptId>,
    /// An earlier page's `next`.
    #[serde(default)]
    pub after: i64,
}
