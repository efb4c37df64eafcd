//! Applies events to the state. Nothing here evaluates an expression or makes a choice.

mod children;
mod frames;
mod rewinding;
mod stopping;

use jiff::Timestamp;

use super::event::{Change, Fact};
use super::frame::{
    Attempt, Checkpoint, Contact, Detail, Locals, Outputs, Record, Status, Timer, Undo,
};
use super::{Effect, Event, FrameId, Message, Outcome, State};
use crate::plan::{Kind, Plan};

/// What follows from an event, beyond the state.
pub(super) struct Consequences<'a> {
    pub effects: &'a mut Vec<Effect>,
    pub agenda: &'a mut Vec<FrameId>,
}

impl Consequences<'_> {
    pub(super) fn wake(&mut self, frame: FrameId) {
        if self.agenda.last() != Some(&frame) {
            self.agenda.push(frame);
        }
    }

    fn send(&mut self, message: Message) {
        self.effects.push(Effect::Send(Box::new(message)));
    }
}

impl State {
    /// Applies an event whose effects are past.
    pub(super) fn replay(&mut self, plan: &Plan, at: Timestamp, event: &Event) {
        self.evolve(
            plan,
            at,
            event,
            &mut Consequences {
                effects: &mut Vec::new(),
                agenda: &mut Vec::new(),
            },
        );
    }

    pub(super) fn evolve(
        &mut self,
        plan: &Plan,
        at: Timestamp,
        event: &Event,
        out: &mut Consequences,
    ) {
        match &event.0 {
            Fact::Started {
                origin,
                input,
                delivered,
            } => {
                (self.origin, self.input, self.started_at) =
                    ((**origin).clone(), input.clone(), at);
                self.callers.extend(
                    origin
                        .lineage
                        .as_ref()
                        .map(|lineage| lineage.parent.clone()),
                );
                self.inbox.delivered.extend(delivered.iter().cloned());
            }
            Fact::Signalled { name, payload, key } => self.inbox.add(name, payload, key.as_ref()),
            Fact::By(_) => {}
            Fact::Joined(caller) => self.callers.push(caller.clone()),
            Fact::CallerLeft(caller) => self.remove_caller(caller, out),
            Fact::Detached => self.detached = true,
            Fact::Adopted(resource) => self.origin.resource = Some(resource.clone()),
            Fact::CancelRequested(why) => {
                self.cancelled = Some(why.clone());
                self.cancel_all(plan, out);
            }
            Fact::Paused { suspended } => {
                (self.paused, self.suspended) = (true, *suspended);
                out.effects.extend(
                    self.queued()
                        .map(|(_, attempt)| Effect::Retire(attempt.nonce)),
                );
            }
            Fact::Resumed => self.resume(out),
            Fact::Rewinding(rewind) => self.begin_rewind(plan, rewind, out),
            Fact::Rewound => self.finish_rewind(plan, out),
            Fact::Ended(phase, outcome) => {
                self.abandon_all(out);
                self.ended = Some((at, *phase, outcome.clone()));
                self.memo.clear();
                self.clocks.clear();
                self.earlier_children.clear();
                self.answer_callers(outcome, out);
            }
            Fact::At(id, node, Change::Entered(parent, slot)) => {
                self.enter(plan, at, *id, *node, *parent, *slot);
                out.wake(*id);
            }
            Fact::At(id, _, Change::Left(_)) => self.leave(plan, *id, out),
            Fact::At(id, _, change) => self.change(plan, at, *id, change, out),
        }
    }

    fn change(
        &mut self,
        plan: &Plan,
        at: Timestamp,
        id: FrameId,
        change: &Change,
        out: &mut Consequences,
    ) {
        if matches!(
            change,
            Change::Scheduled(..) | Change::Listed { .. } | Change::Called(_)
        ) {
            self.frame_mut(id).weight += change.size();
            self.weight += change.size();
        }
        match change {
            Change::Entered(..) | Change::Left(_) => {}
            Change::Ending(outcome) => self.settle_on(plan, id, outcome.clone(), out),
            Change::TimerSet(due) => self.set_timer(id, Timer::Set(*due)),
            Change::TimerFired => {
                self.set_timer(id, Timer::Fired);
                out.wake(id);
            }
            Change::Listed { items, concurrency } => {
                self.frame_mut(id).detail = Detail::ForEach {
                    items: items.clone(),
                    concurrency: *concurrency,
                    outputs: Outputs::default(),
                };
            }
            Change::Satisfied => {
                let detail = &mut self.frame_mut(id).detail;
                *detail = Detail::Satisfied(match std::mem::take(detail) {
                    Detail::ForEach { outputs, .. } | Detail::Satisfied(outputs) => outputs,
                    _ => Outputs::default(),
                });
            }
            Change::Owed => self.owe(plan, id),
            Change::Scheduled(nonce, job) => {
                let attempt = Attempt {
                    nonce: *nonce,
                    job: job.clone(),
                    since: at,
                    number: 0,
                    lost: 0,
                    status: Status::Queued,
                    config: None,
                };
                self.frame_mut(id).detail = Detail::Attempt(Box::new(attempt));
                out.effects
                    .extend((!self.paused).then_some(Effect::Offer(id)));
            }
            Change::Requeued(nonce) => {
                let attempt = self.attempt_mut(id);
                (attempt.nonce, attempt.status) = (*nonce, Status::Queued);
                out.effects
                    .extend((!self.paused).then_some(Effect::Offer(id)));
            }
            Change::Checkpointed(data) => {
                let checkpoint = Checkpoint {
                    data: data.clone(),
                    config: self.attempt_mut(id).config,
                };
                self.frame_mut(id).checkpoint = Some(Box::new(checkpoint));
            }
            Change::Filed(files, _) => self.frame_mut(id).files = files.clone(),
            Change::Superseded => self.retire(id, false, out),
            Change::Leased(worker, number, config) => {
                let attempt = self.attempt_mut(id);
                (attempt.status, attempt.number, attempt.config) =
                    (Status::Leased(worker.clone()), *number, *config);
                self.frame_mut(id)
                    .checkpoint
                    .take_if(|checkpoint| checkpoint.config != *config);
                self.set_timer(id, Timer::Unset);
                self.set_contact(plan, id, Contact::InDoubt);
            }
            Change::Reported(_, outcome) => {
                let was_leased = self.frame(id).is_busy();
                self.retire(id, false, out);
                if was_leased && !self.frame(id).is_stopping() {
                    self.set_contact(plan, id, Contact::Known);
                }
                self.settle_on(plan, id, outcome.clone(), out);
            }
            Change::Abandoned(_, begun) => self.retire(id, *begun, out),
            Change::Lost(_) => self.retire(id, true, out),
            Change::Awaiting(name) => {
                self.frame_mut(id).detail = Detail::Awaiting(name.clone());
                self.waiters.insert((name.clone(), id));
            }
            Change::Took(name, number) => {
                let payload = self.inbox.take(name, *number);
                self.settle_on(plan, id, Outcome::Succeeded(payload), out);
            }
            Change::Assigned(values) => {
                for (name, value) in values {
                    self.kept += value.size();
                    self.kept -= self
                        .vars
                        .insert(name.clone(), value.clone())
                        .map_or(0, |old| old.size());
                }
                self.settle_on(plan, id, Outcome::null(), out);
            }
            Change::Called(call) => self.call(plan, at, id, call, out),
            Change::ChildEnded => self.require_child(plan, id),
            Change::Answered(outcome) => {
                if outcome.is_ok() {
                    self.require_child(plan, id);
                }
                self.frame_mut(id).detail = Detail::None;
                self.settle_on(plan, id, outcome.clone(), out);
            }
            Change::Requested { key, limit, call } => {
                self.frame_mut(id).detail = Detail::Lock {
                    call: *call,
                    key: key.clone(),
                    held: false,
                };
                out.send(Message::Acquire {
                    caller: self.caller(id, *call),
                    key: key.clone(),
                    limit: *limit,
                });
            }
            Change::Granted => {
                if let Detail::Lock { held, .. } = &mut self.frame_mut(id).detail {
                    *held = true;
                }
                // Only after a rewind are there frames within it already.
                std::iter::successors(Some(id), |id| self.frame(*id).children.first().copied())
                    .for_each(|id| out.wake(id));
            }
            Change::Recalled => {
                let (output, files) = self
                    .memo
                    .remove(&self.frame(id).key.clone())
                    .unwrap_or_default();
                self.frame_mut(id).files = files;
                self.set_contact(plan, id, Contact::Known);
                self.settle_on(plan, id, Outcome::Succeeded(output), out);
            }
        }
    }

    fn resume(&mut self, out: &mut Consequences) {
        self.suspended = false;
        if std::mem::take(&mut self.paused) {
            out.effects
                .extend(self.queued().map(|(id, _)| Effect::Offer(id)));
            out.agenda.extend(self.frames.keys().rev());
        }
    }

    fn queued(&self) -> impl Iterator<Item = (FrameId, &Attempt)> {
        self.frames
            .iter()
            .filter_map(|(id, frame)| match &frame.detail {
                Detail::Attempt(attempt) if attempt.status == Status::Queued => {
                    Some((*id, &**attempt))
                }
                _ => None,
            })
    }

    pub(super) fn set_timer(&mut self, id: FrameId, timer: Timer) {
        if let Timer::Set(due) = std::mem::replace(&mut self.frame_mut(id).timer, timer) {
            self.timers.remove(&(due, id));
        }
        if let Timer::Set(due) = timer {
            self.timers.insert((due, id));
        }
    }

    fn attempt_mut(&mut self, id: FrameId) -> &mut Attempt {
        match &mut self.frame_mut(id).detail {
            Detail::Attempt(attempt) => attempt,
            _ => unreachable!("events about an attempt come after it is scheduled"),
        }
    }

    fn retire(&mut self, id: FrameId, is_lost: bool, out: &mut Consequences) {
        self.set_timer(id, Timer::Unset);
        // One that has timed out already counts as a failure, and must not take a second number.
        let is_lost = is_lost && !self.frame(id).is_stopping();
        let attempt = self.attempt_mut(id);
        attempt.status = Status::Over;
        attempt.lost += u32::from(is_lost);
        out.effects.push(Effect::Retire(attempt.nonce));
        out.wake(id);
    }

    /// Tells the `compensate` of the task in `id`, if it has one. Only a `retry` can stand between them.
    fn set_contact(&mut self, plan: &Plan, id: FrameId, contact: Contact) {
        let node = &plan[self.frame(id).node];
        let mut own = self
            .around(Some(id))
            .take(3)
            .filter(|(_, frame)| plan[frame.node].step == node.step && !node.undoes);
        let found = own
            .find(|(_, frame)| matches!(frame.detail, Detail::Compensate(_)))
            .map(|(id, _)| id);
        drop(own);
        if let Some(id) = found {
            self.frame_mut(id).detail = Detail::Compensate(contact);
        }
    }

    /// Puts a step's undo on record, with what it will read.
    fn owe(&mut self, plan: &Plan, id: FrameId) {
        let frame = self.frame(id);
        let (node, key) = (&plan[frame.node], frame.key);
        let (Kind::Compensate { undo, reads, .. }, Some(last)) = (&node.kind, &frame.last) else {
            return;
        };
        let steps = reads.steps.iter().filter_map(|&step| {
            let record = if step == node.step {
                Record::of(last, frame)
            } else {
                self.record(plan, id, step)?.to_record()
            };
            Some((step, record))
        });
        let names = reads
            .names
            .iter()
            .filter_map(|name| Some((name.clone(), self.local(id, name)?.clone())));
        let undo = Undo {
            node: *undo,
            key,
            locals: Locals {
                steps: steps.collect(),
                names: names.collect(),
            },
        };
        let number = self.next_undo;
        self.next_undo += 1;
        let frame = self.frame_mut(id);
        frame.undos.insert(number, undo);
        frame.detail = Detail::Compensate(Contact::Owed);
    }
}
