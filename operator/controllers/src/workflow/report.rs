//! Turns a run into the status of its `Workflow`, which is bounded in size.

use pawl_core::check::Problem;
use pawl_crds::workflow::{ReadyWhen, WorkflowStatus};
use pawl_engine::Inspection;
use pawl_protocol::{Failure, Payload, Phase, RunView, clipped};
use serde_json::{Value, json};

use crate::attach::{Attachment, NotApplied};
use crate::status::{Health, StatusReport};

const MAX_PAYLOAD: usize = 16 << 10;
const MAX_LINES: usize = 10;
const MAX_LINE: usize = 500;

pub(super) fn of(attachment: Attachment, ready_when: ReadyWhen) -> StatusReport<WorkflowStatus> {
    match attachment {
        Attachment::NeedsTemplate(name) => pending(StatusReport::new(
            Health::Reconciling,
            "TemplateMissing",
            format!("waiting for template {name}"),
        )),
        Attachment::NeedsName => pending(StatusReport::new(
            Health::Reconciling,
            "NameInUse",
            "waiting for an earlier run of this name to end",
        )),
        Attachment::Halted(why) => pending(StatusReport::new(
            Health::Reconciling,
            "Halted",
            format!("waiting for `pawl admin resume`: {why}"),
        )),
        Attachment::Invalid(problems) => invalid(problems, None),
        Attachment::Attached(run, not_applied) => {
            let mut report = running(run.view, &not_applied);
            report.own.edit_ignored = not_applied.contains(&NotApplied::Edit);
            if report.health == Health::Reconciling && ready_when == ReadyWhen::Started {
                report.health = Health::Ready;
            }
            report
        }
    }
}

/// Reports a spec with problems. Such a spec starts nothing, but a run from an earlier spec
/// continues.
pub(super) fn invalid(
    problems: Vec<Problem>,
    run: Option<Inspection>,
) -> StatusReport<WorkflowStatus> {
    let Some(run) = run else {
        return pending(StatusReport::invalid(problems));
    };
    let StatusReport { finished, own, .. } =
        running(run.view, &["the edited spec, which has problems"]);
    StatusReport {
        finished,
        ..StatusReport::<()>::invalid(problems).with(own)
    }
}

/// Returns the status as it was `before`, but stalled.
pub(super) fn stalled(
    reason: &str,
    message: String,
    before: &Value,
) -> StatusReport<WorkflowStatus> {
    let own = serde_json::from_value(before.clone()).unwrap_or_default();
    StatusReport {
        finished: Some(false),
        ..StatusReport::<()>::new(Health::Stalled, reason, message).with(own)
    }
}

/// Returns the status from `before` the run was deleted, without the fields that could quote the
/// run's payloads or logs.
pub(super) fn deleted(before: &Value) -> StatusReport<WorkflowStatus> {
    let WorkflowStatus {
        phase,
        run_id,
        progress,
        started_at,
        ended_at,
        ..
    } = serde_json::from_value(before.clone()).unwrap_or_default();
    let health = if phase == Phase::Succeeded.to_string() {
        Health::Ready
    } else {
        Health::Stalled
    };
    let message =
        "its run has been deleted; delete the Workflow and create it again to run it anew";
    let own = WorkflowStatus {
        phase,
        run_id,
        progress,
        started_at,
        ended_at,
        ..WorkflowStatus::default()
    };
    StatusReport {
        finished: Some(true),
        ..StatusReport::<()>::new(health, "RunDeleted", message).with(own)
    }
}

fn pending(report: StatusReport<()>) -> StatusReport<WorkflowStatus> {
    StatusReport {
        finished: Some(false),
        ..report.with(WorkflowStatus {
            phase: Phase::Pending.to_string(),
            ..WorkflowStatus::default()
        })
    }
}

fn running(view: RunView, not_applied: &[impl ToString]) -> StatusReport<WorkflowStatus> {
    let waiting = lines(&view.waiting);
    let report: StatusReport<()> = match (view.phase, &view.stalled, &view.error) {
        (Phase::Succeeded, ..) => {
            StatusReport::new(Health::Ready, "Succeeded", "the run succeeded")
        }
        (phase, _, Some(error)) => {
            StatusReport::new(Health::Stalled, &phase.to_string(), error.to_string())
        }
        (_, Some(why), _) => StatusReport::new(Health::Stalled, "UndoFailing", why),
        _ if view.paused => StatusReport::new(Health::Reconciling, "Paused", "the run is paused"),
        _ => StatusReport::new(
            Health::Reconciling,
            "Running",
            waiting.first().map_or("running", String::as_str),
        ),
    };
    let has_ended = view.phase.has_ended();
    let output = view.output.as_ref().map(small_payload);
    let own = WorkflowStatus {
        phase: view.phase.to_string(),
        run_id: Some(view.id.to_string()),
        output_omitted: matches!(output, Some(None)),
        output: output.flatten().filter(|output| !output.is_null()),
        error: view.error.as_ref().map(error),
        progress: Some(view.progress.to_string()),
        waiting,
        started_at: Some(view.started_at.to_string()),
        ended_at: view.ended_at.map(|time| time.to_string()),
        unread_signals: view
            .unread_signals
            .into_iter()
            .filter(|_| has_ended)
            .take(MAX_LINES)
            .collect(),
        failed_undos: lines(&view.failed_undos),
        not_applied: lines(not_applied),
        edit_ignored: false,
    };
    StatusReport {
        finished: Some(has_ended),
        ..report.with(own)
    }
}

fn lines(items: &[impl ToString]) -> Vec<String> {
    items
        .iter()
        .take(MAX_LINES)
        .map(|item| clipped(&item.to_string(), MAX_LINE))
        .collect()
}

/// Returns `payload` if it is small enough for a status.
fn small_payload(payload: &Payload) -> Option<Value> {
    (payload.size() <= MAX_PAYLOAD)
        .then(|| payload.decode().ok())
        .flatten()
}

fn error(failure: &Failure) -> Value {
    let kind = clipped(&failure.kind, MAX_LINE);
    let message = clipped(&failure.message, 4 * MAX_LINE);
    json!({
        "type": kind,
        "message": message,
        "details": small_payload(&failure.details),
        "step": failure.step,
    })
}
