//! Takes an input, and then advances frames until none has anything to do.

mod actions;
mod advance;
mod attempts;
mod children;
mod decider;
mod inputs;
mod job;

pub(super) use decider::Decider;

use pawl_protocol::{ApiError, Failure, Phase, error_type};

use super::event::{Change, EventKind};
use super::frame_id::FrameId;
use super::input::Input;
use super::outcome::Outcome;
use crate::expr;
use crate::plan::Kind;

/// A turn's share is this many events, this much work in expressions, or this many bytes.
const TURN_EVENTS: usize = 2_000;
const TURN_WORK: usize = 200_000;
const TURN_BYTES: usize = 8 << 20;

pub(super) fn handle_input(decider: &mut Decider, input: Input) -> Result<(), ApiError> {
    // A lease only adds to the turn that offered the task, so that the matcher's view of the run stays true.
    if let Input::Lease(frame, worker, config) = input {
        attempts::lease(decider, frame, worker, config);
        return Ok(());
    }
    if let Input::Recover = input {
        attempts::extend_attempts(decider);
    }
    // A loop that never waits must not keep the run's other branches, or its timeouts, from their turn.
    if !decider.worklist.is_empty() {
        decider.worklist.rotate_right(1);
        fire_timer(decider);
    }
    run_until_blocked(decider);
    let result = inputs::apply(decider, input);
    run_until_blocked(decider);
    result
}

/// Goes on until nothing is left to do at this time, or the turn has had its share.
pub(super) fn run_until_blocked(decider: &mut Decider) {
    while !decider.state.has_ended() {
        if should_yield(decider) {
            return;
        }
        if let Some(frame) = decider.worklist.pop() {
            visit(decider, frame);
        } else if !(fire_timer(decider)
            || (decider.state.frames.is_empty() && begin_or_end(decider)))
        {
            return;
        }
    }
    decider.worklist.clear();
}

/// A turn that has had its share ends between two rounds of a loop, where no race can tell. At twice that, it ends anywhere.
fn should_yield(decider: &Decider) -> bool {
    let work = (expr::spent() - decider.spent_before) as usize;
    let shares = (decider.turn.events.len() / TURN_EVENTS)
        .max(work / TURN_WORK)
        .max(decider.bytes / TURN_BYTES);
    let plan = decider.plan;
    let state = &*decider.state;
    let is_between_rounds = || {
        let next = decider
            .worklist
            .last()
            .copied()
            .filter(|frame| state.frames.contains_key(frame));
        let mut kinds = state
            .enclosing(next)
            .map(|(_, frame)| &plan[frame.node].kind);
        matches!(
            kinds.next(),
            Some(Kind::ForEach { .. } | Kind::Repeat { .. })
        ) && !kinds.any(|kind| matches!(kind, Kind::Race { .. }))
    };
    shares > 1 || (shares == 1 && is_between_rounds())
}

/// Fires one timer if any is due. One at a time, those that fell due during an outage still come in order.
fn fire_timer(decider: &mut Decider) -> bool {
    let due = decider
        .state
        .timers
        .first()
        .filter(|(due, _)| *due <= decider.turn.now)
        .copied();
    due.inspect(|(_, frame)| decider.change(*frame, Change::TimerFired))
        .is_some()
}

fn visit(decider: &mut Decider, frame: FrameId) {
    if !decider.state.frames.contains_key(&frame) {
        return;
    }
    let events = decider.turn.events.len();
    let beneath = decider.worklist.len();
    if let Err(failure) = advance::advance(decider, frame) {
        let outcome = decider.attribute_to_step(frame, failure);
        decider.change(frame, Change::Ending(outcome));
    }
    // It may have more to do, once what it has just begun has gone as far as it can.
    if decider.turn.events.len() > events
        && decider.state.frames.contains_key(&frame)
        && decider.worklist.get(beneath) != Some(&frame)
    {
        decider.worklist.insert(beneath, frame);
    }
}

/// With no frame in progress, the run is at its beginning or its end. False if it must wait.
fn begin_or_end(decider: &mut Decider) -> bool {
    let state = &*decider.state;
    let kind = match (&state.outcome, &state.cancelled) {
        _ if state.rewind.is_some() => EventKind::Rewound,
        (Some(outcome @ Outcome::Succeeded(_)), _) | (Some(outcome), None) => {
            EventKind::Ended(outcome.phase(), outcome.clone())
        }
        (_, Some(why)) => EventKind::Ended(
            Phase::Cancelled,
            Failure::fatal(error_type::CANCELLED, why).into(),
        ),
        (None, None) if state.paused => return false,
        (None, None) => EventKind::At(
            state.next_frame,
            decider.plan.root,
            Change::Entered(None, 0),
        ),
    };
    decider.emit(kind);
    true
}
