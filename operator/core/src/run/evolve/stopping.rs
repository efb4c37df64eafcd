//! Cancels, abandons and resumes frames.

use super::sink::EffectSink;
use crate::plan::Plan;
use crate::run::effect::Effect;
use crate::run::frame::{Attempt, AttemptStatus, Detail, Timer};
use crate::run::frame_id::FrameId;
use crate::run::message::Message;
use crate::run::outcome::Outcome;
use crate::run::state::State;

/// Decides the outcome of a frame, unless the frame is already stopping.
pub(super) fn set_outcome(
    state: &mut State,
    plan: &Plan,
    id: FrameId,
    outcome: Outcome,
    out: &mut EffectSink,
) {
    out.wake(id);
    if !state.frame(id).is_stopping() {
        state.frame_mut(id).ending = Some(outcome);
        interrupt(state, plan, id, out);
    }
}

pub(super) fn cancel_all(state: &mut State, plan: &Plan, out: &mut EffectSink) {
    if let Some(root) = state.root() {
        cancel(state, plan, root, out);
    }
    resume(state, out);
}

fn cancel(state: &mut State, plan: &Plan, id: FrameId, out: &mut EffectSink) {
    let was_stopping = state.frame(id).is_stopping();
    state.frame_mut(id).cancelled = true;
    out.wake(id);
    if !was_stopping {
        interrupt(state, plan, id, out);
    }
}

/// Stops whatever a frame waits for. All descendants are marked at once, so that none takes a
/// signal or a worker.
fn interrupt(state: &mut State, plan: &Plan, id: FrameId, out: &mut EffectSink) {
    state.set_timer(id, Timer::Unset);
    match &mut state.frame_mut(id).detail {
        Detail::Attempt(attempt) => match attempt.status {
            AttemptStatus::Queued => {
                attempt.status = AttemptStatus::Over;
                out.effects.push(Effect::Retire(attempt.nonce));
            }
            AttemptStatus::Leased(_) => out.effects.push(Effect::Interrupt(attempt.nonce)),
            AttemptStatus::Over => {}
        },
        Detail::AwaitingSignal(name) => {
            let waiter = (name.clone(), id);
            state.waiters.remove(&waiter);
        }
        _ => stop_child(state, id, false, out),
    }
    let children = state.frame(id).children.iter().rev().copied();
    for child in children
        .filter(|child| !plan[state.frame(*child).node].shielded)
        .collect::<Vec<_>>()
    {
        cancel(state, plan, child, out);
    }
}

/// Removes every frame and releases its tasks, children and locks, without running compensations.
pub(super) fn abandon_all(state: &mut State, out: &mut EffectSink) {
    for (id, frame) in state.frames.iter().rev() {
        if let Detail::Attempt(attempt) = &frame.detail {
            out.effects.push(Effect::Retire(attempt.nonce));
        }
        stop_child(state, *id, true, out);
        release_lock(state, *id, out);
    }
    for frame in std::mem::take(&mut state.frames).into_values() {
        state.compensations.extend(frame.compensations);
    }
    state.timers.clear();
    state.input_bytes = 0;
    state.waiters.clear();
    state.rewind = None;
    state.paused = false;
}

fn stop_child(state: &State, id: FrameId, terminate: bool, out: &mut EffectSink) {
    if let Detail::Child { call, name, .. } = &state.frame(id).detail {
        out.send(Message::Stop {
            caller: state.caller(id, *call),
            name: name.clone(),
            terminate,
        });
    }
}

pub(super) fn release_lock(state: &State, id: FrameId, out: &mut EffectSink) {
    if let Detail::Lock { call, key, .. } = &state.frame(id).detail {
        out.send(Message::Release {
            caller: state.caller(id, *call),
            key: key.clone(),
        });
    }
}

pub(super) fn resume(state: &mut State, out: &mut EffectSink) {
    state.suspended = false;
    if std::mem::take(&mut state.paused) {
        out.effects
            .extend(queued(state).map(|(id, _)| Effect::Offer(id)));
        out.worklist.extend(state.frames.keys().rev());
    }
}

pub(super) fn queued(state: &State) -> impl Iterator<Item = (FrameId, &Attempt)> {
    state
        .frames
        .iter()
        .filter_map(|(id, frame)| match &frame.detail {
            Detail::Attempt(attempt) if attempt.status == AttemptStatus::Queued => {
                Some((*id, &**attempt))
            }
            _ => None,
        })
}
