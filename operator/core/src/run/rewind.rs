//! Computes the earlier state that `retry` or `rollback` returns a run to.
//!
//! That state is from just before a step started, when only the frames around that step were in
//! progress. A rollback first compensates the later steps. A retry has nothing left to compensate,
//! and reuses the outputs of the later steps that succeeded and were not compensated.

use std::collections::BTreeSet;

use jiff::Timestamp;
use pawl_protocol::{ApiError, Code, Phase};

use super::event::{Change, Entry, Event, EventKind};
use super::frame::{Detail, Timer};
use super::retry_analysis::{Position, RetryAnalysis};
use super::state::{Rewind, State};
use crate::plan::{Kind, Plan, Role, StepId};

impl Rewind {
    /// Computes the rewind that continues a run from its first failure.
    pub fn retry(plan: &Plan, history: &[Entry]) -> Result<Self, ApiError> {
        let mut analysis = RetryAnalysis::default();
        let now = fold(
            plan,
            history,
            Position::MAX,
            |state, position, at, event| analysis.observe(plan, state, position, at, event),
        );
        may_retry(&now)?;
        let point = analysis.first_failure.unwrap_or(1);
        let mut state = reopened(plan, history, point, &now);
        state.spent_keys.extend(
            analysis
                .spent
                .into_iter()
                .filter(|(at, _)| *at >= point)
                .map(|(_, key)| key),
        );
        state.saved_results.extend(
            analysis
                .outputs
                .into_iter()
                .filter(|(at, ..)| *at >= point)
                .map(|(_, key, output)| (key, output)),
        );
        state.saved_times.extend(
            analysis
                .saved_times
                .into_iter()
                .filter(|(at, ..)| *at >= point)
                .rev()
                .map(|(_, key, time)| (key, time)),
        );
        // A saved result is used only once, so a step that a `retry` field runs again needs its
        // child even then.
        let may_request_again = |key: &_| {
            !state.saved_results.contains_key(key) || analysis.repeatable_children.contains(key)
        };
        let needed = analysis
            .children
            .into_iter()
            .filter(|(key, (at, _))| *at >= point && may_request_again(key));
        state
            .earlier_children
            .extend(needed.map(|(key, (_, child))| (key, child)));
        Ok(Self {
            state,
            target: None,
        })
    }

    /// Computes the rewind to just before the step `target` last started.
    pub fn rollback(plan: &Plan, history: &[Entry], target: &str) -> Result<Self, ApiError> {
        let step = plan.step_named(target)?;
        let mut point = None;
        let now = fold(
            plan,
            history,
            Position::MAX,
            |state, position, _, event| match event.0 {
                EventKind::At(_, node, Change::Entered(..))
                    if plan[node].step == step && plan[node].role == Role::Step =>
                {
                    point = Some((position, state.next_frame));
                }
                EventKind::Rewound => {
                    point = point.filter(|(_, frame)| {
                        state
                            .rewind
                            .as_ref()
                            .is_some_and(|rewind| *frame < rewind.first_frame())
                    })
                }
                _ => {}
            },
        );
        let (point, _) = point
            .ok_or_else(|| Code::Conflict.with_message(format!("step {target} has not begun")))?;
        let mut state = reopened(plan, history, point, &now);
        let mut enclosing = state.frames.values().map(|frame| &plan[frame.node]);
        if let Some(node) = enclosing.find(|node| {
            node.shielded
                || matches!(
                    node.kind,
                    Kind::Round { .. } | Kind::Parallel { .. } | Kind::Race { .. }
                )
        }) {
            let outer = Some(node.step)
                .filter(|step| *step != StepId(0))
                .map(|step| format!("; roll back to {}", plan[step].name));
            let why = format!(
                "step {target} is inside a loop, a Parallel, a Race or a `finally`{}",
                outer.unwrap_or_default()
            );
            return Err(Code::Invalid.with_message(why));
        }
        // The undo of a group covers all its steps, including those before the target, which would
        // not run again.
        let mut enclosing = state.frames.values().map(|frame| &plan[frame.node]);
        if let Some(group) = enclosing.find(|node| matches!(node.kind, Kind::Compensate { .. })) {
            let group = &plan[group.step].name;
            return Err(Code::Invalid.with_message(format!(
                "step {target} is inside a group that has `compensate`; roll back to {group}"
            )));
        }
        state.salts.retain(|from, _| *from < step);
        state.salts.insert(step, state.rewinds);
        state.saved_results.clear();
        state.saved_times.clear();
        state.earlier_children.clear();
        Ok(Self {
            state,
            target: Some(target.to_owned()),
        })
    }

    /// Checks that the rewind still applies, now that the run is in `state`.
    pub(super) fn fits(&self, state: &State) -> Result<(), ApiError> {
        let is_leaving = state.rewind.is_some() || state.is_cancelling();
        if is_leaving
            || state.origin.id != self.state.origin.id
            || state.rewinds + 1 != self.state.rewinds
        {
            return Err(Code::Conflict
                .with_message("the run is already being cancelled, retried or rolled back"));
        }
        match &self.target {
            None => may_retry(state),
            Some(_) if registered(&self.state).is_subset(&registered(state)) => Ok(()),
            Some(target) => Err(Code::Conflict.with_message(format!(
                "steps before {target} have been undone; retry the run, or roll back further"
            ))),
        }
    }
}

fn may_retry(state: &State) -> Result<(), ApiError> {
    match state.phase() {
        Phase::Failed | Phase::Cancelled | Phase::Terminated => Ok(()),
        phase => Err(Code::Conflict.with_message(format!(
            "only a run that did not succeed can be retried, and this one is {phase}"
        ))),
    }
}

fn registered(state: &State) -> BTreeSet<u64> {
    state
        .frames
        .values()
        .flat_map(|frame| frame.compensations.keys())
        .chain(state.compensations.keys())
        .copied()
        .collect()
}

/// Returns the state after the first `count` events. `before` is called with each event, and with
/// the state before that event.
fn fold(
    plan: &Plan,
    history: &[Entry],
    count: Position,
    mut before: impl FnMut(&State, Position, Timestamp, &Event),
) -> State {
    let mut state = State::default();
    let events = history
        .iter()
        .flat_map(|entry| entry.events.iter().map(|event| (entry.at, event)));
    for (position, (at, event)) in events.take(count).enumerate() {
        before(&state, position, at, event);
        state.replay(plan, at, event);
    }
    state
}

/// Returns the state at `point`, with its timers cleared and its locks to be acquired again.
fn reopened(plan: &Plan, history: &[Entry], point: Position, now: &State) -> State {
    let mut state = State {
        rewinds: now.rewinds + 1,
        salts: now.salts.clone(),
        inbox: Default::default(),
        ..fold(plan, history, point, |_, _, _, _| ())
    };
    for id in state.frames.keys().copied().collect::<Vec<_>>() {
        state.set_timer(id, Timer::Unset);
        if matches!(state.frame(id).detail, Detail::Lock { .. }) {
            state.frame_mut(id).detail = Detail::None;
        }
    }
    state
}
