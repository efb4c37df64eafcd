//! Turns an input into events, and then advances frames until no frame has anything to do.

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

/// The budget of one turn, in events, in units of expression work and in bytes.
const TURN_EVENTS: usize = 2_000;
const TURN_WORK: usize = 200_000;
const TURN_BYTES: usize = 8 << 20;

/// Applies `input`, and advances the run until it has to wait.
pub(super) fn handle_input(decider: &mut Decider, input: Input) -> Result<(), ApiError> {
    // A lease must not advance the run, or the matcher's view of the run's tasks would be out of
    // date.
    if let Input::Lease(frame, worker, config) = input {
        attempts::lease(decider, frame, worker, config);
        return Ok(());
    }
    if let Input::Recover = input {
        attempts::extend_attempts(decider);
    }
    // A loop that never waits must not starve the run's other branches or its timeouts.
    if !decider.worklist.is_empty() {
        decider.worklist.rotate_right(1);
        fire_timer(decider);
    }
    run_until_blocked(decider);
    let result = inputs::apply(decider, input);
    run_until_blocked(decider);
    result
}

/// Advances frames and fires timers until nothing is left to do now, or the turn has spent its
/// budget.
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

/// Returns true if the turn must end. A turn that has spent its budget ends between two rounds of a
/// loop, where yielding cannot decide a race. At twice the budget, the turn ends anywhere.
fn should_yield(decider: &Decider) -> bool {
    let work = (expr::spent() - decider.spent_before) as usize;
    let budgets_spent = (decider.turn.events.len() / TURN_EVENTS)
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
    budgets_spent > 1 || (budgets_spent == 1 && is_between_rounds())
}

/// Fires the earliest timer, if that timer is due. Firing one at a time keeps the order of the
/// timers that fell due during an outage.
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
    // Visit the frame again, after the frames that it has just started have gone as far as they
    // can.
    if decider.turn.events.len() > events
        && decider.state.frames.contains_key(&frame)
        && decider.worklist.get(beneath) != Some(&frame)
    {
        decider.worklist.insert(beneath, frame);
    }
}

/// Enters the root frame, or ends the run, when no frame is in progress. Returns false if the run
/// must wait.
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
