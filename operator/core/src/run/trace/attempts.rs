//! The attempts of an execution: each time that a task is queued, or that a `retry` begins anything else.

use jiff::Timestamp;
use pawl_protocol::{AttemptId, AttemptReport, Failure, Nonce, Phase, Span, error_type};

use super::{StepReporter, brief};
use crate::run::FrameId;
use crate::run::event::Change;

const KEPT: usize = 10;

impl StepReporter {
    /// One that has a `nonce` waits for a worker.
    pub(super) fn begin_attempt(&mut self, at: Timestamp, frame: FrameId, nonce: Option<Nonce>) {
        let id = nonce.map(|nonce| AttemptId {
            run: self.run.state.origin.id,
            nonce,
        });
        let Some(execution) = self.execution(frame) else {
            return;
        };
        let (undo, attempts) = (execution.undo, &mut execution.attempts);
        // One that is still open was given back, and did not count.
        let returned = attempts.pop_if(|last| last.span.ended_at.is_none());
        let (phase, started_at) = if id.is_some() {
            (Phase::Pending, None)
        } else {
            (Phase::Running, Some(at))
        };
        let span = Span {
            phase,
            undo,
            queued_at: at,
            started_at,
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
        attempts.drain(..attempts.len().saturating_sub(KEPT));
        let step = self.run.plan[self.run.state.frame(frame).node].step;
        self.sums(step).attempts += u64::from(!undo && returned.is_none());
    }

    pub(super) fn change_attempt(&mut self, at: Timestamp, frame: FrameId, change: &Change) {
        let lost = |why: &str| Failure::new(error_type::LOST, why);
        match change {
            Change::Scheduled(nonce, _) | Change::Requeued(nonce) => {
                self.begin_attempt(at, frame, Some(*nonce))
            }
            Change::Leased(worker, number, _) => {
                if let Some(attempt) = self.open_attempt(frame) {
                    (attempt.number, attempt.host) = (*number, Some(worker.host().to_owned()));
                    (attempt.span.phase, attempt.span.started_at) = (Phase::Running, Some(at));
                }
            }
            // An attempt that was told to stop ends with what stopped it.
            Change::Lost(_) | Change::Abandoned(..)
                if self.run.state.frame(frame).is_stopping() => {}
            change => {
                if let Some(why) = change.loss() {
                    self.end_attempt(at, frame, Phase::Failed, Some(&lost(why)));
                }
            }
        }
    }

    pub(super) fn end_attempt(
        &mut self,
        at: Timestamp,
        frame: FrameId,
        phase: Phase,
        error: Option<&Failure>,
    ) {
        if let Some(attempt) = self.open_attempt(frame) {
            (attempt.span.phase, attempt.span.ended_at, attempt.error) =
                (phase, Some(at), error.map(brief));
        }
    }

    fn open_attempt(&mut self, frame: FrameId) -> Option<&mut AttemptReport> {
        self.execution(frame)?
            .attempts
            .last_mut()
            .filter(|attempt| attempt.span.ended_at.is_none())
    }
}
