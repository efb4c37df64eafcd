//! Creates and removes frames.

use std::ops::Bound;

use jiff::Timestamp;
use pawl_protocol::Payload;
use uuid::Uuid;

use super::sink::EffectSink;
use super::stopping;
use crate::plan::{Kind, NodeId, Plan, StepId, digest};
use crate::run::frame::{Detail, Frame, Outputs, SideEffectState, StepRecord, Timer};
use crate::run::frame_id::FrameId;
use crate::run::outcome::Outcome;
use crate::run::scope::error_payload;
use crate::run::state::State;

/// The number of failed compensations that are kept for the run's view. The history has all of
/// them.
const MAX_FAILED_COMPENSATIONS: usize = 20;

pub(super) fn enter(
    state: &mut State,
    plan: &Plan,
    at: Timestamp,
    id: FrameId,
    node: NodeId,
    parent: Option<FrameId>,
    slot: u64,
) {
    let outer_key = parent.map_or(state.origin.id.0, |parent| state.frame(parent).key);
    let mut frame = Box::new(Frame::new(node, parent, slot, outer_key));
    let node = &plan[node];
    if node.is_head() {
        let salt = state
            .salts
            .range(..=node.step)
            .next_back()
            .map_or(0, |(_, salt)| *salt);
        frame.key = fresh_key(
            state,
            &[
                outer_key.as_bytes(),
                plan[node.step].name.as_bytes(),
                &salt.to_le_bytes(),
            ],
        );
    }
    match &node.kind {
        Kind::Round { variable, .. } => {
            let item = parent.map_or_else(Payload::null, |parent| item(state, parent, slot));
            let text = item.canonical_text();
            frame.key = fresh_key(
                state,
                &[outer_key.as_bytes(), &slot.to_le_bytes(), text.as_bytes()],
            );
            frame
                .locals
                .names
                .extend(variable.clone().map(|name| (name, item)));
            frame
                .locals
                .names
                .insert("index".to_owned(), Payload::of(&slot));
            frame.detail = Detail::Round {
                since: at,
                spent: Vec::new(),
            };
        }
        Kind::Parallel { dependants, .. } => {
            let mut unmet = vec![0; dependants.len()];
            dependants
                .iter()
                .flatten()
                .for_each(|&step| unmet[step as usize] += 1);
            let ready = (0..)
                .zip(&unmet)
                .filter(|(_, count)| **count == 0)
                .map(|(step, _)| step)
                .collect();
            frame.detail = Detail::Parallel {
                ready,
                unmet,
                outputs: Outputs::default(),
            };
        }
        Kind::Compensate { .. } => {
            let side_effects = if plan.compensates_task(frame.node) {
                SideEffectState::None
            } else {
                SideEffectState::Known
            };
            frame.detail = Detail::Compensate(side_effects);
        }
        Kind::Retry { .. } => frame.detail = Detail::Retry { lost: 0 },
        _ => {}
    }
    if let Some(parent) = parent {
        state.frame_mut(parent).children.insert(id);
        match node.kind {
            Kind::Compensation { .. } => link_compensation(state, plan, parent, &mut frame),
            _ => link_child(state, plan, parent, &mut frame),
        }
    }
    state.frames.insert(id, frame);
    state.next_frame = FrameId(id.0 + 1);
}

/// Derives an idempotency key from a step's position. The key is the same in every attempt, until a
/// compensation spends the key.
fn fresh_key(state: &State, place: &[&[u8]]) -> Uuid {
    let mut key = digest(place);
    while state.spent_keys.contains(&key) {
        key = digest(&[key.as_bytes()]);
    }
    key
}

fn spend_key(state: &mut State, plan: &Plan, within: Option<FrameId>, key: Uuid) {
    let is_round =
        |frame: &Frame| matches!(plan[frame.node].kind, Kind::Round { variable: None, .. });
    let round = state
        .enclosing(within)
        .find(|(_, frame)| is_round(frame))
        .map(|(id, _)| id);
    if let Some(Detail::Round { spent, .. }) = round.map(|round| &mut state.frame_mut(round).detail)
    {
        spent.push(key);
    }
    state.spent_keys.insert(key);
}

fn item(state: &State, of: FrameId, index: u64) -> Payload {
    match &state.frame(of).detail {
        Detail::ForEach { items, .. } => items.get(index),
        _ => Payload::null(),
    }
}

fn link_child(state: &mut State, plan: &Plan, id: FrameId, child: &mut Frame) {
    let parent = state.frame_mut(id);
    let node = &plan[parent.node];
    parent.entered += 1;
    match (&node.kind, &mut parent.detail) {
        (_, Detail::Parallel { ready, .. }) => drop(ready.remove(&(child.slot as u32))),
        (Kind::Catch { .. } | Kind::Finally { .. }, _) if child.slot > 0 => {
            parent.prior = Some(parent.outcome());
            parent.last = None;
            let error = parent.prior.as_ref().and_then(Outcome::error);
            child
                .locals
                .names
                .insert("error".to_owned(), error_payload(error.as_deref()));
            if matches!(node.kind, Kind::Catch { .. }) {
                parent.caught = error;
            }
        }
        (Kind::Retry { .. }, _) if child.slot > 0 => {
            parent.prior = parent.last.take();
            parent.timer = Timer::Unset;
            child.checkpoint = parent.checkpoint.take();
            // A new attempt must not read the records that its steps left in the previous attempt.
            if !node.in_compensation {
                forget_records(state, id, node.step, plan[node.step].end);
            }
        }
        (Kind::Repeat { .. }, _) => parent.timer = Timer::Unset,
        _ => {}
    }
}

fn link_compensation(state: &mut State, plan: &Plan, parent: FrameId, child: &mut Frame) {
    let Some((_, compensation)) = state.frame_mut(parent).compensations.pop_last() else {
        return;
    };
    child.key = digest(&[compensation.key.as_bytes(), b"undo"]);
    child.locals = compensation.locals;
    spend_key(state, plan, Some(parent), compensation.key);
}

/// Returns the innermost round that encloses `within`. Steps leave their records in that round, or
/// in the run's state if there is no round.
fn round_around(state: &State, within: Option<FrameId>) -> Option<FrameId> {
    state
        .enclosing(within)
        .find(|(_, frame)| matches!(frame.detail, Detail::Round { .. }))
        .map(|(id, _)| id)
}

fn keep_record(state: &mut State, within: Option<FrameId>, step: StepId, record: StepRecord) {
    if let Some(round) = round_around(state, within) {
        state.frame_mut(round).locals.steps.insert(step, record);
    } else {
        state.retained_bytes += record.output.size();
        state.retained_bytes -= state
            .steps
            .insert(step, record)
            .map_or(0, |old| old.output.size());
    }
}

/// Forgets the records of the steps between `after` and `before`.
fn forget_records(state: &mut State, within: FrameId, after: StepId, before: StepId) {
    let steps = (Bound::Excluded(after), Bound::Excluded(before));
    if let Some(round) = round_around(state, Some(within)) {
        state
            .frame_mut(round)
            .locals
            .steps
            .extract_if(steps, |_, _| true)
            .for_each(drop);
    } else {
        state.retained_bytes -= state
            .steps
            .extract_if(steps, |_, _| true)
            .map(|(_, old)| old.output.size())
            .sum::<usize>();
    }
}

pub(super) fn leave(state: &mut State, plan: &Plan, id: FrameId, out: &mut EffectSink) {
    state.set_timer(id, Timer::Unset);
    stopping::release_lock(state, id, out);
    let mut frame = state
        .frames
        .remove(&id)
        .expect("events name only frames that are in progress");
    state.input_bytes -= frame.input_bytes;
    let node = &plan[frame.node];
    let outcome = frame.outcome();
    if let Detail::ForEach { outputs, .. } | Detail::UntilSatisfied(outputs) = &frame.detail
        && matches!(node.kind, Kind::ForEach { .. })
    {
        frame.files = Payload::of(&outputs.files.values().collect::<Vec<_>>());
    }
    if node.is_head() {
        let mut record = StepRecord::of(&outcome, &frame);
        record.error = record.error.or(frame.caught.take());
        if !node.read {
            record.output = Payload::null();
        }
        keep_record(state, frame.parent, node.step, record);
    }
    match &node.kind {
        Kind::Round { variable: None, .. } => {
            frame.compensations.clear();
            if let Detail::Round { spent, .. } = &frame.detail {
                spent
                    .iter()
                    .for_each(|key| _ = state.spent_keys.remove(key));
            }
        }
        // The spent keys of the loop's rounds are forgotten, so a `retry` of the loop must start
        // from a new key.
        Kind::Repeat { .. }
            if state
                .enclosing(frame.parent)
                .any(|(_, frame)| matches!(frame.detail, Detail::Retry { .. })) =>
        {
            spend_key(state, plan, frame.parent, frame.key);
        }
        Kind::Compensation { .. }
            if state.failed_compensations.len() < MAX_FAILED_COMPENSATIONS =>
        {
            state.failed_compensations.extend(outcome.error())
        }
        _ => {}
    }
    match frame.parent {
        None => {
            state.outcome = Some(outcome);
            state.compensations = frame.compensations;
        }
        Some(parent) => {
            state.frame_mut(parent).children.remove(&id);
            if !matches!(node.kind, Kind::Compensation { .. }) {
                merge_child(state.frame_mut(parent), plan, *frame, outcome);
            }
            out.wake(parent);
        }
    }
}

/// Merges the outcome, the files and the compensations of a child that has ended into its parent.
fn merge_child(parent: &mut Frame, plan: &Plan, mut child: Frame, outcome: Outcome) {
    let node = &plan[parent.node];
    parent.caught = parent.caught.take().or(child.caught);
    // Files and checkpoints belong to one step, so a handler's are not passed to the handled step.
    if plan[child.node].step == node.step
        && (child.slot == 0 || !matches!(node.kind, Kind::Catch { .. } | Kind::Finally { .. }))
    {
        parent.files = if outcome.is_ok() {
            child.files
        } else {
            Payload::null()
        };
        parent.checkpoint = child
            .checkpoint
            .filter(|_| matches!(node.kind, Kind::Retry { .. }));
    }
    if !plan[child.node].shielded {
        if parent.compensations.is_empty() {
            std::mem::swap(&mut parent.compensations, &mut child.compensations);
        }
        parent.compensations.extend(child.compensations);
    }
    if let (Detail::Retry { lost }, Detail::Attempt(attempt)) = (&mut parent.detail, &child.detail)
    {
        *lost += attempt.lost
            - u32::from(outcome.error().is_some_and(|error| {
                attempt.lost > 0 && error.kind == pawl_protocol::error_type::LOST
            }));
    }
    if let (Kind::Parallel { dependants, .. }, Detail::Parallel { ready, unmet, .. }) =
        (&node.kind, &mut parent.detail)
    {
        for &step in &dependants[child.slot as usize] {
            unmet[step as usize] -= 1;
            ready.extend((unmet[step as usize] == 0).then_some(step));
        }
    }
    if let Detail::ForEach { outputs, .. }
    | Detail::Parallel { outputs, .. }
    | Detail::UntilSatisfied(outputs) = &mut parent.detail
        && node.wanted
    {
        outputs.bytes += outcome.output().size() + 1;
        outputs.by_slot.insert(child.slot, outcome.output());
    }
    if let Detail::ForEach { outputs, .. } | Detail::UntilSatisfied(outputs) = &mut parent.detail
        && matches!(node.kind, Kind::ForEach { .. })
        && plan[node.step].files_read
    {
        let files = if parent.files.is_null() {
            Payload::of(&serde_json::Map::new())
        } else {
            parent.files.clone()
        };
        outputs.bytes += files.size() + 1;
        outputs.files.insert(child.slot, files);
    }
    parent.last = match (
        &node.kind,
        parent.last.take(),
        parent.prior.take_if(|_| plan[child.node].shielded),
    ) {
        // A `finally` can fail a step that succeeded, but never replaces an error.
        (_, _, Some(prior)) if !prior.is_ok() || outcome.is_ok() => Some(prior),
        (Kind::Race { .. }, Some(last), _)
            if matches!(last, Outcome::Succeeded(_)) || outcome == Outcome::Skipped =>
        {
            Some(last)
        }
        (Kind::ForEach { .. } | Kind::Parallel { .. }, Some(last), _) if !last.is_ok() => {
            Some(last)
        }
        _ => Some(outcome),
    };
}
