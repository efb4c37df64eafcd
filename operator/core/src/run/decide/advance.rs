//! Decides the next event of a frame, for each kind of group and wrapper.

use std::collections::BTreeMap;

use pawl_protocol::{Failure, Payload, error_type, limits};

use super::actions;
use super::decider::{AdvanceResult, Decider};
use crate::expr::Template;
use crate::plan::{Kind, NodeId, Plan, RetryPolicy};
use crate::run::event::{Change, EventKind};
use crate::run::frame::{Detail, Frame, Outputs, SideEffectState, Timer};
use crate::run::frame_id::FrameId;
use crate::run::outcome::Outcome;

/// Limit on the input bytes of a run's frames in progress. At the limit, loops and groups start no
/// further concurrent steps.
const MAX_INPUT_BYTES: usize = 64 << 20;

/// Emits the frame's next event, if there is one. On an error, the caller must end the frame with
/// that failure.
pub(super) fn advance(decider: &mut Decider, id: FrameId) -> AdvanceResult {
    let plan = decider.plan;
    let frame = decider.frame(id);
    let kind = &plan[frame.node].kind;
    if frame.is_stopping() {
        finish(decider, id, kind);
        return Ok(());
    }
    if lacks_outer_lock(decider, id) {
        return Ok(());
    }
    let entered = frame.entered;
    let idle = frame.children.is_empty();
    let failed = frame.has_failed_child();
    match kind {
        Kind::Task(_) | Kind::Sleep { .. } | Kind::Signal { .. } | Kind::Child { .. } => {
            actions::advance_action(decider, id, kind)?
        }
        Kind::Set { .. } | Kind::Fail { .. } => actions::advance_action(decider, id, kind)?,
        Kind::Timeout { after, .. } if frame.timer == Timer::Unset && frame.last.is_none() => {
            let after = decider.scope(id).duration(after)?;
            decider.set_timer(id, after);
        }
        Kind::Timeout { .. } if frame.timer == Timer::Fired && frame.last.is_none() => {
            return Err(Failure::new(error_type::TIMEOUT, "the timeout passed"));
        }
        Kind::Lock { key, limit, .. } if frame.detail == Detail::None => {
            request_lock(decider, id, key, limit)?
        }
        Kind::Lock { .. } if matches!(frame.detail, Detail::Lock { held: false, .. }) => {}
        Kind::Race { steps } => race(decider, id, steps),
        Kind::ForEach { .. } | Kind::Parallel { .. } if failed => decider.end(id, frame.outcome()),
        Kind::ForEach {
            items,
            concurrency,
            body,
            is_exact,
        } => for_each(decider, id, items, *is_exact, concurrency, *body)?,
        Kind::Parallel { steps, .. } => parallel(decider, id, plan, steps)?,
        _ if !idle => {}

        Kind::If { condition, body } if entered == 0 => {
            match decider.scope(id).holds(condition)? {
                true => enter(decider, id, *body, 0),
                false => decider.end(id, Outcome::Skipped),
            }
        }
        Kind::Switch { arms } if entered == 0 => switch(decider, id, arms)?,
        Kind::Sequence { steps } if !failed && entered < steps.len() as u64 => {
            enter(decider, id, steps[entered as usize], entered)
        }
        Kind::Repeat { body } if !failed && frame.detail == Detail::None => {
            if !matches!(frame.timer, Timer::Set(_)) {
                enter(decider, id, *body, entered);
            }
        }
        Kind::Round { body, .. }
        | Kind::Finally { body, .. }
        | Kind::Catch { body, .. }
        | Kind::Timeout { body, .. }
        | Kind::Lock { body, .. }
        | Kind::Compensate { body, .. }
        | Kind::Compensation { body }
        | Kind::Retry { body, .. }
        | Kind::Output { body, .. }
            if entered == 0 =>
        {
            enter(decider, id, *body, 0);
        }

        Kind::Round { until, every, .. } if !failed => end_round(decider, id, kind, until, every)?,
        Kind::Output { value, .. } if !failed => {
            let output = decider.scope(id).value(value)?;
            decider.end(id, Outcome::Succeeded(output));
        }
        Kind::Catch { handlers, .. } if failed && entered == 1 => {
            let error = frame
                .outcome()
                .error()
                .map(|error| error.kind.clone())
                .unwrap_or_default();
            match handlers.iter().position(|(errors, _)| {
                errors.as_ref().is_none_or(|errors| errors.contains(&error))
            }) {
                Some(found) => enter(decider, id, handlers[found].1, 1 + found as u64),
                None => finish(decider, id, kind),
            }
        }
        Kind::Retry { policy, body } if failed => retry(decider, id, kind, policy, *body)?,
        _ => finish(decider, id, kind),
    }
    Ok(())
}

/// Ends a frame in stages: waits for its children, registers its compensation, runs compensations
/// if the frame did not succeed, runs `finally`, and removes the frame.
fn finish(decider: &mut Decider, id: FrameId, kind: &Kind) {
    let state = &*decider.state;
    let frame = decider.frame(id);
    if frame.is_busy() {
        return;
    }
    // A rollback returns into the frames around its target, so those frames do not really end.
    let really_ends = state
        .rewind
        .as_ref()
        .is_none_or(|rewind| id >= rewind.first_frame());
    let outcome = frame.outcome();
    let must_register = match (&frame.detail, &frame.last) {
        (
            Detail::Compensate(SideEffectState::None | SideEffectState::CompensationRegistered),
            _,
        ) => false,
        (Detail::Compensate(side_effects), Some(Outcome::Failed(error))) => {
            // A task whose result was refused has still done its work.
            let is_refused =
                [error_type::INVALID_OUTPUT, error_type::LIMIT].contains(&error.kind.as_str());
            *side_effects == SideEffectState::InDoubt
                || (is_refused && decider.plan.compensates_task(frame.node))
        }
        (Detail::Compensate(_), Some(_)) => true,
        _ => false,
    };
    match (kind, frame.compensations.last_key_value()) {
        _ if must_register && really_ends => decider.change(id, Change::CompensationRegistered),
        (_, Some((_, compensation))) if !outcome.is_ok() => {
            enter(decider, id, compensation.node, 0)
        }
        (Kind::Finally { handler, .. }, _) if frame.entered == 1 && really_ends => {
            enter(decider, id, *handler, 1)
        }
        _ => decider.change(id, Change::Left(outcome.phase())),
    }
}

fn enter(decider: &mut Decider, parent: FrameId, node: NodeId, slot: u64) {
    if !decider.state.paused {
        decider.emit(EventKind::At(
            decider.state.next_frame,
            node,
            Change::Entered(Some(parent), slot),
        ));
    }
}

/// Returns true if the frame is inside a lock that has to be acquired again after a rewind.
fn lacks_outer_lock(decider: &Decider, id: FrameId) -> bool {
    let state = &*decider.state;
    state.rewinds > 0
        && state.enclosing(state.frame(id).parent).any(|(_, frame)| {
            matches!(decider.plan[frame.node].kind, Kind::Lock { .. })
                && !matches!(frame.detail, Detail::Lock { held: true, .. })
                && !frame.is_stopping()
        })
}

fn request_lock(
    decider: &mut Decider,
    id: FrameId,
    key: &Template,
    limit: &Template,
) -> AdvanceResult {
    let scope = decider.scope(id);
    let key = key.text(&scope)?;
    let limit = scope.count(limit, 1)?;
    if key.is_empty() || key.len() > limits::NAME || key.contains(char::is_control) {
        let why = format!(
            "a lock's key is from 1 to {} bytes, with no control characters",
            limits::NAME
        );
        return Err(Failure::fatal(error_type::LIMIT, why));
    }
    if decider.state.locks(id).any(|held| **held == key) {
        let why = format!("lock {key:?} is held by a step or run that waits for this one");
        return Err(Failure::fatal(error_type::DEADLOCK, why));
    }
    let call = decider.nonce();
    decider.change(
        id,
        Change::LockRequested {
            key: key.into(),
            limit,
            call,
        },
    );
    Ok(())
}

fn switch(
    decider: &mut Decider,
    id: FrameId,
    arms: &[(Option<Template>, NodeId)],
) -> AdvanceResult {
    for (slot, (condition, node)) in (0..).zip(arms) {
        if condition
            .as_ref()
            .map_or(Ok(true), |condition| decider.scope(id).holds(condition))?
        {
            enter(decider, id, *node, slot);
            return Ok(());
        }
    }
    decider.end(id, Outcome::null());
    Ok(())
}

fn race(decider: &mut Decider, id: FrameId, steps: &[NodeId]) {
    let frame = decider.frame(id);
    match steps.get(frame.entered as usize) {
        _ if matches!(frame.last, Some(Outcome::Succeeded(_))) => decider.end(id, frame.outcome()),
        Some(next) => enter(decider, id, *next, frame.entered),
        None if frame.children.is_empty() => decider.end(id, frame.outcome()),
        None => {}
    }
}

/// Returns true if a group may start another step beside those that are running.
fn has_room(decider: &Decider, frame: &Frame) -> bool {
    frame.children.is_empty() || decider.state.input_bytes < MAX_INPUT_BYTES
}

fn parallel(decider: &mut Decider, id: FrameId, plan: &Plan, steps: &[NodeId]) -> AdvanceResult {
    let frame = decider.frame(id);
    let Detail::Parallel { ready, outputs, .. } = &frame.detail else {
        return Ok(());
    };
    check_output_size(outputs)?;
    if let Some(&slot) = ready.first().filter(|_| has_room(decider, frame)) {
        enter(decider, id, steps[slot as usize], slot.into());
    } else if frame.children.is_empty() {
        let named = outputs
            .by_slot
            .iter()
            .map(|(slot, output)| (&plan[plan[steps[*slot as usize]].step].name, output));
        decider.end(
            id,
            Outcome::Succeeded(Payload::of(&named.collect::<BTreeMap<_, _>>())),
        );
    }
    Ok(())
}

fn for_each(
    decider: &mut Decider,
    id: FrameId,
    items: &Template,
    is_exact: bool,
    concurrency: &Template,
    body: NodeId,
) -> AdvanceResult {
    let frame = decider.frame(id);
    let (outputs, all_started) = match &frame.detail {
        Detail::ForEach {
            items,
            concurrency,
            outputs,
        } => {
            check_output_size(outputs)?;
            if frame.entered < items.count()
                && frame.children.len() < *concurrency as usize
                && has_room(decider, frame)
            {
                enter(decider, id, body, frame.entered);
                return Ok(());
            }
            (outputs, frame.entered == items.count())
        }
        Detail::UntilSatisfied(outputs) => (outputs, true),
        _ => {
            let scope = decider.scope(id);
            let items = if is_exact {
                items.items(&scope)
            } else {
                items.rounded_items(&scope)
            }?;
            let listed = Change::ItemsListed {
                items,
                concurrency: scope.count(concurrency, 1)?,
            };
            decider.change(id, listed);
            return Ok(());
        }
    };
    if all_started && frame.children.is_empty() {
        check_output_size(outputs)?;
        decider.end(
            id,
            Outcome::Succeeded(Payload::of(&outputs.by_slot.values().collect::<Vec<_>>())),
        );
    }
    Ok(())
}

fn end_round(
    decider: &mut Decider,
    id: FrameId,
    kind: &Kind,
    until: &Option<Template>,
    every: &Option<Template>,
) -> AdvanceResult {
    let frame = decider.frame(id);
    let (Some(parent), &Detail::Round { since, .. }) = (frame.parent, &frame.detail) else {
        return Ok(());
    };
    if until
        .as_ref()
        .map_or(Ok(false), |until| decider.scope(id).holds(until))?
    {
        decider.change(parent, Change::UntilSatisfied);
    } else if let Some(every) = every {
        let next = decider.scope(id).moment(every, since)?;
        decider.change(parent, Change::TimerSet(next));
    }
    finish(decider, id, kind);
    Ok(())
}

fn retry(
    decider: &mut Decider,
    id: FrameId,
    kind: &Kind,
    policy: &RetryPolicy,
    body: NodeId,
) -> AdvanceResult {
    let frame = decider.frame(id);
    let failures = frame.entered;
    let error = frame.outcome().error();
    match frame.timer {
        Timer::Set(_) => {}
        Timer::Fired => enter(decider, id, body, failures),
        Timer::Unset => {
            let attempts = u64::from(decider.scope(id).count(&policy.max_attempts, 0)?);
            let is_retryable =
                error.is_some_and(|error| error.retryable && !policy.except.contains(&error.kind));
            if !is_retryable || (attempts > 0 && failures >= attempts) {
                finish(decider, id, kind);
                return Ok(());
            }
            let scope = decider.scope(id);
            let initial = scope.duration(&policy.initial)?;
            let max = policy
                .max
                .as_ref()
                .map(|max| scope.duration(max))
                .transpose()?;
            let jitter = 0.9 + decider.turn.rng.f64() / 5.0;
            decider.set_timer(id, policy.wait(failures, initial, max, jitter));
        }
    }
    Ok(())
}

fn check_output_size(outputs: &Outputs) -> AdvanceResult {
    if outputs.bytes <= limits::PAYLOAD {
        return Ok(());
    }
    let advice = "outputs are collected only if read, so give the group around this step an \
        `output` that does not read them";
    Err(Failure::fatal(
        error_type::LIMIT,
        format!("{}; {advice}", limits::over_payload("the collected output")),
    ))
}
