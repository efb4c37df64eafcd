//! Cancelling and abandoning frames.

use super::Consequences;
use crate::plan::Plan;
use crate::run::frame::{Detail, Status, Timer};
use crate::run::{Effect, FrameId, Message, Outcome, State};

impl State {
    /// Settles how a frame ends, unless it is stopping already.
    pub(super) fn settle_on(
        &mut self,
        plan: &Plan,
        id: FrameId,
        outcome: Outcome,
        out: &mut Consequences,
    ) {
        out.wake(id);
        if !self.frame(id).is_stopping() {
            self.frame_mut(id).ending = Some(outcome);
            self.interrupt(plan, id, out);
        }
    }

    pub(in crate::run) fn cancel_all(&mut self, plan: &Plan, out: &mut Consequences) {
        if let Some(root) = self.root() {
            self.cancel(plan, root, out);
        }
        self.resume(out);
    }

    fn cancel(&mut self, plan: &Plan, id: FrameId, out: &mut Consequences) {
        let was_stopping = self.frame(id).is_stopping();
        self.frame_mut(id).cancelled = true;
        out.wake(id);
        if !was_stopping {
            self.interrupt(plan, id, out);
        }
    }

    /// Stops whatever a frame waits for. All within it are marked at once, so that none takes a signal or a worker.
    fn interrupt(&mut self, plan: &Plan, id: FrameId, out: &mut Consequences) {
        self.set_timer(id, Timer::Unset);
        match &mut self.frame_mut(id).detail {
            Detail::Attempt(attempt) => match attempt.status {
                Status::Queued => {
                    attempt.status = Status::Over;
                    out.effects.push(Effect::Retire(attempt.nonce));
                }
                Status::Leased(_) => out.effects.push(Effect::Interrupt(attempt.nonce)),
                Status::Over => {}
            },
            Detail::Awaiting(name) => {
                let waiter = (name.clone(), id);
                self.waiters.remove(&waiter);
            }
            _ => self.stop_child(id, false, out),
        }
        let children = self.frame(id).children.iter().rev().copied();
        for child in children
            .filter(|child| !plan[self.frame(*child).node].shielded)
            .collect::<Vec<_>>()
        {
            self.cancel(plan, child, out);
        }
    }

    /// Lets go of everything, with nothing undone.
    pub(super) fn abandon_all(&mut self, out: &mut Consequences) {
        for (id, frame) in self.frames.iter().rev() {
            if let Detail::Attempt(attempt) = &frame.detail {
                out.effects.push(Effect::Retire(attempt.nonce));
            }
            self.stop_child(*id, true, out);
            self.release_lock(*id, out);
        }
        for frame in std::mem::take(&mut self.frames).into_values() {
            self.undos.extend(frame.undos);
        }
        self.timers.clear();
        self.weight = 0;
        self.waiters.clear();
        (self.rewind, self.paused) = (None, false);
    }

    fn stop_child(&self, id: FrameId, terminate: bool, out: &mut Consequences) {
        if let Detail::Child { call, name, .. } = &self.frame(id).detail {
            out.send(Message::Stop {
                caller: self.caller(id, *call),
                name: name.clone(),
                terminate,
            });
        }
    }

    pub(super) fn release_lock(&self, id: FrameId, out: &mut Consequences) {
        if let Detail::Lock { call, key, .. } = &self.frame(id).detail {
            out.send(Message::Release {
                caller: self.caller(id, *call),
                key: key.clone(),
            });
        }
    }
}
