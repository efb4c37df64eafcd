//! The templates, schedules and queues of a namespace.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::payload::Payload;
use crate::runs::QueueLoad;
use crate::steps::StepOutline;

/// The namespaces that the installation serves.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct NamespaceList {
    /// In order of name.
    pub namespaces: Vec<String>,
}

/// The templates that can be started.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct TemplateList {
    /// In order of name.
    pub templates: Vec<TemplateRow>,
}

/// One template in a list.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct TemplateRow {
    /// Its name.
    pub name: String,
    /// How many steps it has, at any depth.
    pub steps: usize,
}

/// What a template takes, and how it is built.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TemplateView {
    /// Its name.
    pub name: String,
    /// Its `inputSchema`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_schema: Option<Payload>,
    /// In the order written, so each comes after its parent.
    pub steps: Vec<StepOutline>,
}

/// The schedules that are in force.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ScheduleList {
    /// In order of name.
    pub schedules: Vec<ScheduleRow>,
}

/// A schedule, and what it has done.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ScheduleRow {
    /// Its name.
    pub name: String,
    /// Its cron line.
    pub cron: String,
    /// The zone whose wall clock that is read on.
    pub time_zone: String,
    /// The template that it starts.
    pub template: String,
    /// Whether it lets times pass.
    pub suspend: bool,
    /// Its next 5 times, unless it is suspended.
    pub next: Vec<Timestamp>,
    /// How many times have come, and have no run yet.
    pub queued: usize,
    /// The name of the last run that it started.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_run: Option<String>,
    /// Why the last time that came has no run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// The queues that exist.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct QueueList {
    /// In order of name.
    pub queues: Vec<QueueRow>,
    /// The server's time. Pass it as `since` for the samples that come later.
    pub time: Timestamp,
}

/// A queue, and the work on it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct QueueRow {
    /// Its name.
    pub name: String,
    /// Whether no task may begin.
    pub paused: bool,
    /// The work on it now.
    #[serde(flatten)]
    pub load: QueueLoad,
    /// What that was after `since`, oldest first. Each sample holds until the next.
    pub samples: Vec<QueueSample>,
}

/// The work on a queue at one time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct QueueSample {
    /// When.
    pub time: Timestamp,
    /// Tasks that waited for a worker.
    pub ready: u64,
    /// Tasks that a worker had.
    pub running: u64,
    /// Workers that served it.
    pub workers: u64,
}
