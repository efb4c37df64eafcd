//! What each kind of group and wrapper does next.

use std::collections::BTreeMap;
use std::time::Duration;

use pawl_protocol::{Failure, Payload, error_type, limits};

use super::decide::Decider;
use super::event::{Change, Fact};
use super::frame::{Contact, Detail, Frame, Outputs, Timer};
use super::{FrameId, Outcome};
use crate::expr::Template;
use crate::plan::{Kind, NodeId, Plan, RetryPolicy};
use crate::time;

/// While the inputs of what a run has in progress come to this, its loops and groups grow no wider.
const MAX_WEIGHT: usize = 64 << 20;

pub(super) type Advanced = Result<(), Failure>;

impl Decider<'_, '_> {
    /// Takes the frame's next step, if it has one. An error is one that the frame is to end with.
    pub(super) fn advance(&mut self, id: FrameId) -> Advanced {
        let plan = self.run.plan.clone();
        let frame = self.frame(id);
        let kind = &plan[frame.node].kind;
        if frame.is_stopping() {
            self.conclude(id, kind);
            return Ok(());
        }
        if self.lacks_outer_lock(id) {
            return Ok(());
        }
        let (entered, idle, failed) = (
            frame.entered,
            frame.children.is_empty(),
            frame.has_failed_child(),
        );
        match kind {
            Kind::Task(_) | Kind::Sleep { .. } | Kind::Signal { .. } | Kind::Child { .. } => {
                self.act(id, kind)?
            }
            Kind::Set { .. } | Kind::Fail { .. } => self.act(id, kind)?,
            Kind::Timeout { after, .. } if frame.timer == Timer::Unset && frame.last.is_none() => {
                let after = self.scope(id).duration(after)?;
                self.set_timer(id, after);
            }
            Kind::Timeout { .. } if frame.timer == Timer::Fired && frame.last.is_none() => {
                return Err(Failure::new(error_type::TIMEOUT, "the timeout passed"));
            }
            Kind::Lock { key, limit, .. } if frame.detail == Detail::None => {
                self.request_lock(id, key, limit)?
            }
            Kind::Lock { .. } if matches!(frame.detail, Detail::Lock { held: false, .. }) => {}
            Kind::Race { steps } => self.race(id, steps),
            Kind::ForEach { .. } | Kind::Parallel { .. } if failed => self.end(id, frame.outcome()),
            Kind::ForEach {
                items,
                concurrency,
                body,
                is_exact,
            } => self.for_each(id, items, *is_exact, concurrency, *body)?,
            Kind::Parallel { steps, .. } => self.parallel(id, &plan, steps)?,
            _ if !idle => {}

            Kind::If { condition, body } if entered == 0 => {
                match self.scope(id).holds(condition)? {
                    true => self.enter(id, *body, 0),
                    false => self.end(id, Outcome::Skipped),
                }
            }
            Kind::Switch { arms } if entered == 0 => self.switch(id, arms)?,
            Kind::Sequence { steps } if !failed && entered < steps.len() as u64 => {
                self.enter(id, steps[entered as usize], entered)
            }
            Kind::Repeat { body } if !failed && frame.detail == Detail::None => {
                if !matches!(frame.timer, Timer::Set(_)) {
                    self.enter(id, *body, entered);
                }
            }
            Kind::Round { body, .. }
            | Kind::Finally { body, .. }
            | Kind::Catch { body, .. }
            | Kind::Timeout { body, .. }
            | Kind::Lock { body, .. }
            | Kind::Compensate { body, .. }
            | Kind::Undo { body }
            | Kind::Retry { body, .. }
            | Kind::Output { body, .. }
                if entered == 0 =>
            {
                self.enter(id, *body, 0);
            }

            Kind::Round { until, every, .. } if !failed => {
                self.end_round(id, kind, until, every)?
            }
            Kind::Output { value, .. } if !failed => {
                let output = self.scope(id).value(value)?;
                self.end(id, Outcome::Succeeded(output));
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
                    Some(found) => self.enter(id, handlers[found].1, 1 + found as u64),
                    None => self.conclude(id, kind),
                }
            }
            Kind::Retry { policy, body } if failed => self.retry(id, kind, policy, *body)?,
            _ => self.conclude(id, kind),
        }
        Ok(())
    }

    /// Winds a frame down: waits for what it started, runs what it must, undoes if it did not succeed, and leaves.
    fn conclude(&mut self, id: FrameId, kind: &Kind) {
        let (state, frame) = (&self.run.state, self.frame(id));
        if frame.is_busy() {
            return;
        }
        // A rollback does not end the frames around its target: it comes back into them.
        let really_ends = state
            .rewind
            .as_ref()
            .is_none_or(|rewind| id >= rewind.first_frame());
        let outcome = frame.outcome();
        let is_owed = match (&frame.detail, &frame.last) {
            (Detail::Compensate(Contact::None | Contact::Owed), _) => false,
            (Detail::Compensate(contact), Some(Outcome::Failed(error))) => {
                // A task whose result was refused has done its work all the same.
                let is_refused =
                    [error_type::INVALID_OUTPUT, error_type::LIMIT].contains(&error.kind.as_str());
                *contact == Contact::InDoubt
                    || (is_refused && self.run.plan.compensates_task(frame.node))
            }
            (Detail::Compensate(_), Some(_)) => true,
            _ => false,
        };
        match (kind, frame.undos.last_key_value()) {
            _ if is_owed && really_ends => self.change(id, Change::Owed),
            (_, Some((_, undo))) if !outcome.is_ok() => self.enter(id, undo.node, 0),
            (Kind::Finally { handler, .. }, _) if frame.entered == 1 && really_ends => {
                self.enter(id, *handler, 1)
            }
            _ => self.change(id, Change::Left(outcome.phase())),
        }
    }

    fn enter(&mut self, parent: FrameId, node: NodeId, slot: u64) {
        if !self.run.state.paused {
            self.emit(Fact::At(
                self.run.state.next_frame,
                node,
                Change::Entered(Some(parent), slot),
            ));
        }
    }

    pub(super) fn end(&mut self, id: FrameId, outcome: Outcome) {
        self.change(id, Change::Ending(outcome));
    }

    pub(super) fn set_timer(&mut self, id: FrameId, after: Duration) {
        self.change(id, Change::TimerSet(time::after(self.turn.now, after)));
    }

    /// After a rewind, frames are inside locks that have yet to be taken again.
    fn lacks_outer_lock(&self, id: FrameId) -> bool {
        let state = &self.run.state;
        state.rewinds > 0
            && state.around(state.frame(id).parent).any(|(_, frame)| {
                matches!(self.run.plan[frame.node].kind, Kind::Lock { .. })
                    && !matches!(frame.detail, Detail::Lock { held: true, .. })
                    && !frame.is_stopping()
            })
    }

    fn request_lock(&mut self, id: FrameId, key: &Template, limit: &Template) -> Advanced {
        let scope = self.scope(id);
        let (key, limit) = (key.text(&scope)?, scope.count(limit, 1)?);
        if key.is_empty() || key.len() > limits::NAME || key.contains(char::is_control) {
            let why = format!(
                "a lock's key is from 1 to {} bytes, with no control characters",
                limits::NAME
            );
            return Err(Failure::fatal(error_type::LIMIT, why));
        }
        if self.run.state.locks(id).any(|held| **held == key) {
            let why = format!("lock {key:?} is held by a step or run that waits for this one");
            return Err(Failure::fatal(error_type::DEADLOCK, why));
        }
        let call = self.nonce();
        self.change(
            id,
            Change::Requested {
                key: key.into(),
                limit,
                call,
            },
        );
        Ok(())
    }

    fn switch(&mut self, id: FrameId, arms: &[(Option<Template>, NodeId)]) -> Advanced {
        for (slot, (condition, node)) in (0..).zip(arms) {
            if condition
                .as_ref()
                .map_or(Ok(true), |condition| self.scope(id).holds(condition))?
            {
                self.enter(id, *node, slot);
                return Ok(());
            }
        }
        self.end(id, Outcome::null());
        Ok(())
    }

    fn race(&mut self, id: FrameId, steps: &[NodeId]) {
        let frame = self.frame(id);
        match steps.get(frame.entered as usize) {
            _ if matches!(frame.last, Some(Outcome::Succeeded(_))) => self.end(id, frame.outcome()),
            Some(next) => self.enter(id, *next, frame.entered),
            None if frame.children.is_empty() => self.end(id, frame.outcome()),
            None => {}
        }
    }

    /// Whether a group may begin another step beside those that it has running.
    fn has_room(&self, frame: &Frame) -> bool {
        frame.children.is_empty() || self.run.state.weight < MAX_WEIGHT
    }

    fn parallel(&mut self, id: FrameId, plan: &Plan, steps: &[NodeId]) -> Advanced {
        let frame = self.frame(id);
        let Detail::Parallel { ready, outputs, .. } = &frame.detail else {
            return Ok(());
        };
        within_limit(outputs)?;
        if let Some(&slot) = ready.first().filter(|_| self.has_room(frame)) {
            self.enter(id, steps[slot as usize], slot.into());
        } else if frame.children.is_empty() {
            let named = outputs
                .by_slot
                .iter()
                .map(|(slot, output)| (&plan[plan[steps[*slot as usize]].step].name, output));
            self.end(
                id,
                Outcome::Succeeded(Payload::of(&named.collect::<BTreeMap<_, _>>())),
            );
        }
        Ok(())
    }

    fn for_each(
        &mut self,
        id: FrameId,
        items: &Template,
        is_exact: bool,
        concurrency: &Template,
        body: NodeId,
    ) -> Advanced {
        let frame = self.frame(id);
        let (outputs, is_listed_out) = match &frame.detail {
            Detail::ForEach {
                items,
                concurrency,
                outputs,
            } => {
                within_limit(outputs)?;
                if frame.entered < items.count()
                    && frame.children.len() < *concurrency as usize
                    && self.has_room(frame)
                {
                    self.enter(id, body, frame.entered);
                    return Ok(());
                }
                (outputs, frame.entered == items.count())
            }
            Detail::Satisfied(outputs) => (outputs, true),
            _ => {
                let scope = self.scope(id);
                let items = if is_exact {
                    items.items(&scope)
                } else {
                    items.rounded_items(&scope)
                }?;
                let listed = Change::Listed {
                    items,
                    concurrency: scope.count(concurrency, 1)?,
                };
                self.change(id, listed);
                return Ok(());
            }
        };
        if is_listed_out && frame.children.is_empty() {
            within_limit(outputs)?;
            self.end(
                id,
                Outcome::Succeeded(Payload::of(&outputs.by_slot.values().collect::<Vec<_>>())),
            );
        }
        Ok(())
    }

    fn end_round(
        &mut self,
        id: FrameId,
        kind: &Kind,
        until: &Option<Template>,
        every: &Option<Template>,
    ) -> Advanced {
        let frame = self.frame(id);
        let (Some(parent), &Detail::Round { since, .. }) = (frame.parent, &frame.detail) else {
            return Ok(());
        };
        if until
            .as_ref()
            .map_or(Ok(false), |until| self.scope(id).holds(until))?
        {
            self.change(parent, Change::Satisfied);
        } else if let Some(every) = every {
            let next = self.scope(id).moment(every, since)?;
            self.change(parent, Change::TimerSet(next));
        }
        self.conclude(id, kind);
        Ok(())
    }

    fn retry(&mut self, id: FrameId, kind: &Kind, policy: &RetryPolicy, body: NodeId) -> Advanced {
        let frame = self.frame(id);
        let (failures, error) = (frame.entered, frame.outcome().error());
        match frame.timer {
            Timer::Set(_) => {}
            Timer::Fired => self.enter(id, body, failures),
            Timer::Unset => {
                let attempts = u64::from(self.scope(id).count(&policy.max_attempts, 0)?);
                let may_mend = error
                    .is_some_and(|error| error.retryable && !policy.except.contains(&error.kind));
                if !may_mend || (attempts > 0 && failures >= attempts) {
                    self.conclude(id, kind);
                    return Ok(());
                }
                let scope = self.scope(id);
                let initial = scope.duration(&policy.initial)?;
                let max = policy
                    .max
                    .as_ref()
                    .map(|max| scope.duration(max))
                    .transpose()?;
                let jitter = 0.9 + self.turn.rng.f64() / 5.0;
                self.set_timer(id, policy.wait(failures, initial, max, jitter));
            }
        }
        Ok(())
    }
}

fn within_limit(outputs: &Outputs) -> Advanced {
    if outputs.bytes <= limits::PAYLOAD {
        return Ok(());
    }
    let advice = "outputs are collected only if read, so give the group around this step an `output` that does not read them";
    Err(Failure::fatal(
        error_type::LIMIT,
        format!("{}; {advice}", limits::over_payload("the collected output")),
    ))
}
