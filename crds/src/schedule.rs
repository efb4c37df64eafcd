//! The `WorkflowSchedule` resource.

use std::time::Duration;

use pawl_core::check::{
    FieldPath, Problems, Reference, WrittenInput, check_cron_line, forbid_expressions,
    warn_of_expressions,
};
use pawl_core::cron::{self, Cron, MAX_QUEUED, Overlap, Schedule};
use pawl_protocol::{Payload, limits};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::object::{Spec, cached_schema};

/// Starts a template on a cron schedule.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ScheduleSpec {
    /// The cron line: five fields, six fields with seconds first, or a name such as `@daily`.
    cron: String,
    /// The time zone in which the cron line is read. Defaults to `UTC`.
    time_zone: Option<String>,
    /// The `WorkflowTemplate` to start.
    template: String,
    /// Each run's input.
    input: Option<Value>,
    /// The action to take when a run is due and the previous run has not ended: `Skip` (the
    /// default), `Allow`, `Queue` or `Replace`.
    overlap: Option<Overlap>,
    /// The age up to which missed times still get a run. By default only the latest missed time
    /// does.
    catch_up: Option<Value>,
    /// If true, scheduled times pass and no run starts.
    suspend: Option<bool>,
}

/// The progress of a schedule.
#[derive(Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ScheduleStatus {
    /// The name of the last run that the schedule started.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_run: Option<String>,
    /// The scheduled time of the last run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_time: Option<String>,
    /// The next scheduled time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_time: Option<String>,
    /// The number of scheduled times that are due and have no run yet.
    pub queued: usize,
}

impl Spec for ScheduleSpec {
    const KIND: &str = "WorkflowSchedule";
    const PLURAL: &str = "workflowschedules";
    const SHORT: &str = "pws";
    const COLUMNS: &[(&str, &str, &str)] = &[
        ("Cron", "string", ".spec.cron"),
        ("Last run", "string", ".status.lastRun"),
        ("Next", "string", ".status.nextTime"),
        crate::status::MESSAGE_COLUMN,
    ];
    type Status = ScheduleStatus;
    type Checked = Schedule;

    cached_schema!();

    fn rules(self, _: &Value, path: &FieldPath, problems: &mut Problems) -> Option<Schedule> {
        let names =
            json!({"cron": self.cron, "timeZone": self.time_zone, "template": self.template});
        forbid_expressions(&names, path, "a schedule has no expressions", problems);
        warn_of_expressions(&json!(self.input), &path.field("input"), problems);
        problems.refer(
            path,
            Reference::Starts(self.template.clone(), WrittenInput::Data(json!(self.input))),
        );

        let zone = self.time_zone.unwrap_or_else(|| "UTC".to_owned());
        let known = problems
            .note(&path.field("timeZone"), cron::zone(&zone))
            .unwrap_or(jiff::tz::TimeZone::UTC);
        let times = check_cron_line(&self.cron, known, &path.field("cron"), problems);
        let catch_up = crate::queue::duration(&self.catch_up, &path.field("catchUp"), problems);
        if times
            .zip(catch_up)
            .is_some_and(|(times, window)| overflows_queue(&times, window))
        {
            let message = format!(
                "spans more than {MAX_QUEUED} times of the cron line, and only the newest \
                 {MAX_QUEUED} are run"
            );
            problems.warn(&path.field("catchUp"), message);
        }
        problems.note(
            &path.field("template"),
            limits::check_name("template name", &self.template),
        );
        Some(Schedule {
            cron: self.cron,
            zone,
            template: self.template,
            input: Payload::of(&self.input),
            overlap: self.overlap.unwrap_or_default(),
            catch_up,
            suspend: self.suspend.unwrap_or_default(),
        })
    }
}

/// Returns true if `window` can hold more of `times` than may wait for a run.
fn overflows_queue(times: &Cron, window: Duration) -> bool {
    let Some(first) = times.next(jiff::Timestamp::UNIX_EPOCH) else {
        return false;
    };
    let end = pawl_core::time::after(first, window);
    std::iter::successors(Some(first), |time| times.next(*time))
        .take_while(|time| *time < end)
        .nth(MAX_QUEUED)
        .is_some()
}
