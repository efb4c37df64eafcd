//! A run as the status of its `Workflow`, which is bounded in size.

use pawl_core::check::Problem;
use pawl_crds::workflow::{ReadyWhen, WorkflowStatus};
use pawl_engine::Inspection;
use pawl_protocol::{Failure, Payload, Phase, RunView, clipped};
use serde_json::{Value, json};

use crate::attach::Attachment;
use crate::status::{Health, Report};

const PAYLOAD: usize = 16 << 10;
const LINES: usize = 10;
const LINE: usize = 500;

pub(super) fn of(attachment: Attachment, ready_when: ReadyWhen) -> Report<WorkflowStatus> {
    match attachment {
        Attachment::NeedsTemplate(name) => pending(Report::new(
            Health::Reconciling,
            "TemplateMissing",
            format!("waiting for template {name}"),
        )),
        Attachment::NeedsName => pending(Report::new(
            Health::Reconciling,
            "NameInUse",
            "waiting for an earlier run of this name to end",
        )),
        Attachment::Halted(why) => pending(Report::new(
            Health::Reconciling,
            "Halted",
            format!("waiting for `pawl admin resume`: {why}"),
        )),
        Attachment::Invalid(problems) => invalid(problems, None),
        Attachment::Attached(run, not_applied) => match running(run.view, not_applied) {
            report if report.health == Health::Reconciling && ready_when == ReadyWhen::Started => {
                Report {
                    health: Health::Ready,
                    ..report
                }
            }
            report => report,
        },
    }
}

/// A spec with problems starts nothing. A run that an earlier spec started goes on.
pub(super) fn invalid(problems: Vec<Problem>, run: Option<Inspection>) -> Report<WorkflowStatus> {
    let Some(run) = run else {
        return pending(Report::invalid(problems));
    };
    let Report { finished, own, .. } = running(
        run.view,
        vec!["the edited spec, which has problems".to_owned()],
    );
    Report {
        finished,
        ..Report::<()>::invalid(problems).with(own)
    }
}

/// The status as it was `before`, but stalled.
pub(super) fn stalled(reason: &str, message: String, before: &Value) -> Report<WorkflowStatus> {
    let own = serde_json::from_value(before.clone()).unwrap_or_default();
    Report {
        finished: Some(false),
        ..Report::<()>::new(Health::Stalled, reason, message).with(own)
    }
}

/// The status as it was `before` its run was deleted, with nothing that could quote the run's payloads or logs.
pub(super) fn deleted(before: &Value) -> Report<WorkflowStatus> {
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
    Report {
        finished: Some(true),
        ..Report::<()>::new(health, "RunDeleted", message).with(own)
    }
}

fn pending(report: Report<()>) -> Report<WorkflowStatus> {
    Report {
        finished: Some(false),
        ..report.with(WorkflowStatus {
            phase: Phase::Pending.to_string(),
            ..WorkflowStatus::default()
        })
    }
}

fn running(view: RunView, not_applied: Vec<String>) -> Report<WorkflowStatus> {
    let waiting = lines(&view.waiting);
    let report: Report<()> = match (view.phase, &view.stalled, &view.error) {
        (Phase::Succeeded, ..) => Report::new(Health::Ready, "Succeeded", "the run succeeded"),
        (phase, _, Some(error)) => {
            Report::new(Health::Stalled, &phase.to_string(), error.to_string())
        }
        (_, Some(why), _) => Report::new(Health::Stalled, "UndoFailing", why),
        _ if view.paused => Report::new(Health::Reconciling, "Paused", "the run is paused"),
        _ => Report::new(
            Health::Reconciling,
            "Running",
            waiting.first().map_or("running", String::as_str),
        ),
    };
    let has_ended = view.phase.has_ended();
    let output = view.output.as_ref().map(shown);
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
            .take(LINES)
            .collect(),
        failed_undos: lines(&view.failed_undos),
        not_applied: lines(&not_applied),
    };
    Report {
        finished: Some(has_ended),
        ..report.with(own)
    }
}

fn lines(things: &[impl ToString]) -> Vec<String> {
    things
        .iter()
        .take(LINES)
        .map(|thing| clipped(&thing.to_string(), LINE))
        .collect()
}

/// A payload, if a status can hold it.
fn shown(payload: &Payload) -> Option<Value> {
    (payload.size() <= PAYLOAD)
        .then(|| payload.decode().ok())
        .flatten()
}

fn error(failure: &Failure) -> Value {
    let (kind, message) = (
        clipped(&failure.kind, LINE),
        clipped(&failure.message, 4 * LINE),
    );
    json!({"type": kind, "message": message, "details": shown(&failure.details), "step": failure.step})
}
