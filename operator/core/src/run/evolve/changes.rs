//! Applies a change to a frame that is in progress.

use jiff::Timestamp;

use super::sink::EffectSink;
use super::{children, stopping};
use crate::plan::{Kind, Plan};
use crate::run::effect::Effect;
use crate::run::event::Change;
use crate::run::frame::{
    Attempt, AttemptStatus, Checkpoint, Compensation, Detail, Locals, Outputs, SideEffectState,
    StepRecord, Timer,
};
use crate::run::frame_id::FrameId;
use crate::run::message::Message;
use crate::run::outcome::Outcome;
use crate::run::state::State;

pub(super) fn change(
    state: &mut State,
    plan: &Plan,
    at: Timestamp,
    id: FrameId,
    change: &Change,
    out: &mut EffectSink,
) {
    let bytes = change.input_bytes();
    if bytes > 0 {
        state.frame_mut(id).input_bytes += bytes;
        state.input_bytes += bytes;
    }
    match change {
        Change::Entered(..) | Change::Left(_) => {}
        Change::Ending(outcome) => stopping::set_outcome(state, plan, id, outcome.clone(), out),
        Change::TimerSet(due) => state.set_timer(id, Timer::Set(*due)),
        Change::TimerFired => {
            state.set_timer(id, Timer::Fired);
            out.wake(id);
        }
        Change::ItemsListed { items, concurrency } => {
            state.frame_mut(id).detail = Detail::ForEach {
                items: items.clone(),
                concurrency: *concurrency,
                outputs: Outputs::default(),
            };
        }
        Change::UntilSatisfied => {
            let detail = &mut state.frame_mut(id).detail;
            *detail = Detail::UntilSatisfied(match std::mem::take(detail) {
                Detail::ForEach { outputs, .. } | Detail::UntilSatisfied(outputs) => outputs,
                _ => Outputs::default(),
            });
        }
        Change::CompensationRegistered => register_compensation(state, plan, id),
        Change::Scheduled(nonce, job) => {
            let attempt = Attempt {
                nonce: *nonce,
                job: job.clone(),
                since: at,
                number: 0,
                lost: 0,
                status: AttemptStatus::Queued,
                config: None,
            };
            state.frame_mut(id).detail = Detail::Attempt(Box::new(attempt));
            out.effects
                .extend((!state.paused).then_some(Effect::Offer(id)));
        }
        Change::Requeued(nonce) => {
            let attempt = attempt_mut(state, id);
            attempt.nonce = *nonce;
            attempt.status = AttemptStatus::Queued;
            out.effects
                .extend((!state.paused).then_some(Effect::Offer(id)));
        }
        Change::Checkpointed(data) => {
            let checkpoint = Checkpoint {
                data: data.clone(),
                config: attempt_mut(state, id).config,
            };
            state.frame_mut(id).checkpoint = Some(Box::new(checkpoint));
        }
        Change::FilesStored(files, _) => state.frame_mut(id).files = files.clone(),
        Change::Superseded => retire(state, id, false, out),
        Change::Leased(worker, number, config) => {
            let attempt = attempt_mut(state, id);
            attempt.status = AttemptStatus::Leased(worker.clone());
            attempt.number = *number;
            attempt.config = *config;
            state
                .frame_mut(id)
                .checkpoint
                .take_if(|checkpoint| checkpoint.config != *config);
            state.set_timer(id, Timer::Unset);
            set_side_effect_state(state, plan, id, SideEffectState::InDoubt);
        }
        Change::Reported(_, outcome) => {
            let was_leased = state.frame(id).is_busy();
            retire(state, id, false, out);
            if was_leased && !state.frame(id).is_stopping() {
                set_side_effect_state(state, plan, id, SideEffectState::Known);
            }
            stopping::set_outcome(state, plan, id, outcome.clone(), out);
        }
        Change::Abandoned(_, begun) => retire(state, id, *begun, out),
        Change::Lost(_) => retire(state, id, true, out),
        Change::AwaitingSignal(name) => {
            state.frame_mut(id).detail = Detail::AwaitingSignal(name.clone());
            state.waiters.insert((name.clone(), id));
        }
        Change::SignalTaken(name, number) => {
            let payload = state.inbox.take(name, *number);
            stopping::set_outcome(state, plan, id, Outcome::Succeeded(payload), out);
        }
        Change::VarsSet(values) => {
            for (name, value) in values {
                state.retained_bytes += value.size();
                state.retained_bytes -= state
                    .vars
                    .insert(name.clone(), value.clone())
                    .map_or(0, |old| old.size());
            }
            stopping::set_outcome(state, plan, id, Outcome::null(), out);
        }
        Change::ChildRequested(call) => children::call(state, plan, at, id, call, out),
        Change::ChildEnded => children::require_child(state, plan, id),
        Change::ChildAnswered(outcome) => {
            if outcome.is_ok() {
                children::require_child(state, plan, id);
            }
            state.frame_mut(id).detail = Detail::None;
            stopping::set_outcome(state, plan, id, outcome.clone(), out);
        }
        Change::LockRequested { key, limit, call } => {
            state.frame_mut(id).detail = Detail::Lock {
                call: *call,
                key: key.clone(),
                held: false,
            };
            out.send(Message::Acquire {
                caller: state.caller(id, *call),
                key: key.clone(),
                limit: *limit,
            });
        }
        Change::LockGranted => {
            if let Detail::Lock { held, .. } = &mut state.frame_mut(id).detail {
                *held = true;
            }
            // A lock's frame already has children only after a rewind.
            std::iter::successors(Some(id), |id| state.frame(*id).children.first().copied())
                .for_each(|id| out.wake(id));
        }
        Change::ResultReused => {
            let (output, files) = state
                .saved_results
                .remove(&state.frame(id).key.clone())
                .unwrap_or_default();
            state.frame_mut(id).files = files;
            set_side_effect_state(state, plan, id, SideEffectState::Known);
            stopping::set_outcome(state, plan, id, Outcome::Succeeded(output), out);
        }
    }
}

fn attempt_mut(state: &mut State, id: FrameId) -> &mut Attempt {
    match &mut state.frame_mut(id).detail {
        Detail::Attempt(attempt) => attempt,
        _ => unreachable!("events about an attempt come after it is scheduled"),
    }
}

fn retire(state: &mut State, id: FrameId, is_lost: bool, out: &mut EffectSink) {
    state.set_timer(id, Timer::Unset);
    // An attempt that has timed out already counts as a failure, and must not be counted again as
    // lost.
    let is_lost = is_lost && !state.frame(id).is_stopping();
    let attempt = attempt_mut(state, id);
    attempt.status = AttemptStatus::Over;
    attempt.lost += u32::from(is_lost);
    out.effects.push(Effect::Retire(attempt.nonce));
    out.wake(id);
}

/// Updates the `compensate` frame of the task in `id`, if the task has one. Only a `retry` frame
/// can be between the two.
fn set_side_effect_state(
    state: &mut State,
    plan: &Plan,
    id: FrameId,
    side_effects: SideEffectState,
) {
    let node = &plan[state.frame(id).node];
    let mut own = state
        .enclosing(Some(id))
        .take(3)
        .filter(|(_, frame)| plan[frame.node].step == node.step && !node.in_compensation);
    let found = own
        .find(|(_, frame)| matches!(frame.detail, Detail::Compensate(_)))
        .map(|(id, _)| id);
    drop(own);
    if let Some(id) = found {
        state.frame_mut(id).detail = Detail::Compensate(side_effects);
    }
}

/// Registers a step's compensation, with the values that the compensation will read.
fn register_compensation(state: &mut State, plan: &Plan, id: FrameId) {
    let frame = state.frame(id);
    let node = &plan[frame.node];
    let key = frame.key;
    let (
        Kind::Compensate {
            compensation,
            reads,
            ..
        },
        Some(last),
    ) = (&node.kind, &frame.last)
    else {
        return;
    };
    let steps = reads.steps.iter().filter_map(|&step| {
        let record = if step == node.step {
            StepRecord::of(last, frame)
        } else {
            state.record(plan, id, step)?.to_record()
        };
        Some((step, record))
    });
    let names = reads
        .names
        .iter()
        .filter_map(|name| Some((name.clone(), state.local(id, name)?.clone())));
    let compensation = Compensation {
        node: *compensation,
        key,
        locals: Locals {
            steps: steps.collect(),
            names: names.collect(),
        },
    };
    let number = state.next_compensation;
    state.next_compensation += 1;
    let frame = state.frame_mut(id);
    frame.compensations.insert(number, compensation);
    frame.detail = Detail::Compensate(SideEffectState::CompensationRegistered);
}
