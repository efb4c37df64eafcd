//! Turns each kind of input into events.

use pawl_protocol::{ApiError, Code, Failure, Phase, error_type};

use super::decider::Decider;
use super::{actions, attempts, children};
use crate::run::event::{Change, EventKind};
use crate::run::frame::Detail;
use crate::run::input::Input;
use crate::run::message::Caller;

pub(super) fn apply(decider: &mut Decider, input: Input) -> Result<(), ApiError> {
    let state = &*decider.state;
    match input {
        Input::Tick | Input::Recover | Input::Lease(..) => {}
        Input::By(who, input) => {
            let before = decider.turn.events.len();
            apply(decider, *input)?;
            // An input that changed nothing is not recorded.
            if decider.turn.events.len() > before {
                decider
                    .turn
                    .events
                    .insert(before, EventKind::By(who).into());
            }
        }
        Input::Report(frame, report) => attempts::report(decider, frame, report)?,
        Input::Lose(frame, why) => attempts::lose(decider, frame, Change::Lost(why)),
        Input::Supersede(frame) => attempts::lose(decider, frame, Change::Superseded),
        Input::Expire(frame) => attempts::expire(decider, frame),
        Input::Checkpoint(frame, data) => attempts::checkpoint(decider, frame, data),
        Input::Answer {
            to,
            outcome,
            is_from_child,
        } => children::answer(decider, &to, outcome, is_from_child),
        Input::Grant(to) => {
            if let Some(frame) = state.frames.get(&to.frame)
                && let Detail::Lock { call, held, .. } = frame.detail
                && call == to.call
                && !held
            {
                decider.change(to.frame, Change::LockGranted);
            }
        }
        Input::Rewind(rewind) => {
            rewind.fits(state)?;
            decider.emit(EventKind::Rewinding(rewind));
        }
        Input::Adopt(resource) => decider.emit(EventKind::Adopted(resource)),
        Input::Signal { key: Some(key), .. } if state.inbox.has_received(&key) => {}
        Input::Cancel(_) if state.phase() == Phase::Cancelled => {}
        Input::Terminate(_) if state.phase() == Phase::Terminated => {}
        _ if state.has_ended() => {
            return Err(Code::Conflict.with_message(format!(
                "run {} has ended ({})",
                state.origin.name,
                state.phase()
            )));
        }
        Input::Signal { name, payload, key } => actions::signal(decider, name, payload, key)?,
        Input::Join(caller) => decider.emit(EventKind::Joined(caller)),
        Input::Leave { caller, terminate } => remove_caller(decider, caller, terminate)?,
        Input::Detach if state.stops_with_callers() => decider.emit(EventKind::Detached),
        Input::Cancel(why) if state.cancelled.is_none() => {
            decider.emit(EventKind::CancelRequested(why))
        }
        Input::Terminate(why) => {
            decider.emit(EventKind::Ended(
                Phase::Terminated,
                Failure::fatal(error_type::CANCELLED, why).into(),
            ));
        }
        Input::Pause if state.cancelled.is_some() => {
            return Err(Code::Conflict
                .with_message(format!("run {} is being cancelled", state.origin.name)));
        }
        Input::Pause if !state.paused => decider.emit(EventKind::Paused { suspended: false }),
        Input::Suspend if !state.suspended && state.cancelled.is_none() => {
            decider.emit(EventKind::Paused { suspended: true })
        }
        Input::Resume if state.paused => decider.emit(EventKind::Resumed),
        Input::Cancel(_) | Input::Detach | Input::Pause | Input::Suspend | Input::Resume => {}
    }
    Ok(())
}

/// Stops `caller` from waiting for this run. A child stops when its last caller leaves, and any
/// other run continues.
fn remove_caller(decider: &mut Decider, caller: Caller, terminate: bool) -> Result<(), ApiError> {
    let state = &*decider.state;
    if !state.callers.iter().rev().any(|waiting| *waiting == caller) {
        return Err(Code::Conflict.with_message("the step does not wait for this run"));
    }
    if state.callers.len() > 1 || !state.stops_with_callers() {
        decider.emit(EventKind::CallerLeft(caller));
        return Ok(());
    }
    let why = format!("its parent {} no longer wants it", caller.name);
    apply(
        decider,
        if terminate {
            Input::Terminate(why)
        } else {
            Input::Cancel(why)
        },
    )
}
