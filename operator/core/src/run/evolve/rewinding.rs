//! Begins and finishes a retry or a rollback.

use super::sink::EffectSink;
use super::stopping;
use crate::plan::Plan;
use crate::run::frame::Frame;
use crate::run::state::{Rewind, State};

pub(super) fn begin_rewind(state: &mut State, plan: &Plan, rewind: &Rewind, out: &mut EffectSink) {
    state.ended = None;
    state.cancelled = None;
    state.rewind = Some(Box::new(rewind.clone()));
    let mut left = std::mem::take(&mut state.compensations);
    if rewind.target.is_some() && !left.is_empty() {
        // An ended run has no frame in which to run compensations, so add a frame for that purpose.
        let mut host = Frame::new(plan.root, None, 0, state.origin.id.0);
        std::mem::swap(&mut host.compensations, &mut left);
        state.frames.insert(state.next_frame, Box::new(host));
        state.next_frame.0 += 1;
    }
    for frame in state.frames.values_mut() {
        frame
            .compensations
            .retain(|number, _| *number >= rewind.state.next_compensation);
    }
    stopping::cancel_all(state, plan, out);
}

pub(super) fn finish_rewind(state: &mut State, plan: &Plan, out: &mut EffectSink) {
    let Some(rewind) = state.rewind.take() else {
        return;
    };
    let State {
        origin,
        paused,
        suspended,
        cancelled,
        callers,
        detached,
        next_frame,
        inbox,
        next_compensation,
        failed_compensations,
        ..
    } = std::mem::take(state);
    *state = State {
        origin,
        paused,
        suspended,
        cancelled,
        callers,
        detached,
        next_frame,
        inbox,
        next_compensation,
        failed_compensations,
        ..rewind.state
    };
    out.worklist.extend(state.frames.keys().rev());
    if state.cancelled.is_some() {
        stopping::cancel_all(state, plan, out);
    }
}
