//! Records the attempts of one execution. An attempt begins each time that a task is queued, or
//! that a `retry` runs a step that is not a task.

use super::shorten::brief;
use jiff::Timestamp;
use pawl_protocol::{AttemptId, AttemptReport, Execution, Failure, Phase, Span, WorkerId};

/// The number of latest attempts that an execution keeps.
const MAX_KEPT: usize = 10;

/// Adds an attempt, which waits for a worker if it has an `id`. Returns whether the attempt counts
/// towards its step's total.
pub(super) fn begin(execution: &mut Execution, at: Timestamp, id: Option<AttemptId>) -> bool {
    let attempts = &mut execution.attempts;
    // An attempt that is still open was given back unstarted, so the new one takes its place.
    let returned = attempts.pop_if(|last| last.span.ended_at.is_none());
    let span = Span {
        phase: if id.is_some() {
            Phase::Pending
        } else {
            Phase::Running
        },
        undo: execution.undo,
        queued_at: at,
        started_at: id.is_none().then_some(at),
        ended_at: None,
    };
    let number = attempts
        .last()
        .map_or(1, |last| last.number.saturating_add(1));
    attempts.push(AttemptReport {
        number,
        id,
        host: None,
        span,
        error: None,
    });
    attempts.drain(..attempts.len().saturating_sub(MAX_KEPT));
    !execution.undo && returned.is_none()
}

/// Records that `worker` has started the open attempt.
pub(super) fn lease(execution: &mut Execution, at: Timestamp, worker: &WorkerId, number: u32) {
    if let Some(attempt) = open_attempt(execution) {
        attempt.number = number;
        attempt.host = Some(worker.host().to_owned());
        attempt.span.phase = Phase::Running;
        attempt.span.started_at = Some(at);
    }
}

/// Records the end of the open attempt.
pub(super) fn end(execution: &mut Execution, at: Timestamp, phase: Phase, error: Option<&Failure>) {
    if let Some(attempt) = open_attempt(execution) {
        attempt.span.phase = phase;
        attempt.span.ended_at = Some(at);
        attempt.error = error.map(brief);
    }
}

fn open_attempt(execution: &mut Execution) -> Option<&mut AttemptReport> {
    execution
        .attempts
        .last_mut()
        .filter(|attempt| attempt.span.ended_at.is_none())
}
