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
    /// The namespaces, sorted by name.
    pub namespaces: Vec<String>,
}

/// The templates that can be started.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct TemplateList {
    /// The templates, sorted by name.
    pub templates: Vec<TemplateRow>,
}

/// One template in a list.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct TemplateRow {
    /// The template's name.
    pub name: String,
    /// The number of steps in the template, at any depth.
    pub steps: usize,
}

/// The input schema and the steps of a template.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TemplateView {
    /// The template's name.
    pub name: String,
    /// The template's `inputSchema`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_schema: Option<Payload>,
    /// The steps in the order written, so each step comes after its parent.
    pub steps: Vec<StepOutline>,
}

/// The schedules that are in force.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ScheduleList {
    /// The schedules, sorted by name.
    pub schedules: Vec<ScheduleRow>,
}

/// A schedule and its progress.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ScheduleRow {
    /// The schedule's name.
    pub name: String,
    /// The schedule's cron line.
    pub cron: String,
    /// The time zone in which the cron line is read.
    pub time_zone: String,
    /// The template that the schedule starts.
    pub template: String,
    /// True if scheduled times pass and no run starts.
    pub suspend: bool,
    /// The next 5 scheduled times, unless the schedule is suspended.
    pub next: Vec<Timestamp>,
    /// The number of scheduled times that are due and have no run yet.
    pub queued: usize,
    /// The name of the last run that the schedule started.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_run: Option<String>,
    /// The reason why the last scheduled time has no run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// The queues that exist.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct QueueList {
    /// The queues, sorted by name.
    pub queues: Vec<QueueRow>,
    /// The server's time. Pass this time as `since` to get only later samples.
    pub time: Timestamp,
}

/// A queue and its load.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct QueueRow {
    /// The queue's name.
    pub name: String,
    /// True if no new task may start.
    pub paused: bool,
    /// The queue's current load.
    #[serde(flatten)]
    pub load: QueueLoad,
    /// The queue's load after `since`, oldest first. Each sample holds until the next.
    pub samples: Vec<QueueSample>,
}

/// The load of a queue at one time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct QueueSample {
    /// The time of the sample.
    pub time: Timestamp,
    /// The number of tasks that were waiting for a worker.
    pub ready: u64,
    /// The number of tasks that workers were running.
    pub running: u64,
    /// The number of workers that served the queue.
    pub workers: u64,
}
