//! A retry or a rollback beginning and ending.

use super::Consequences;
use crate::plan::Plan;
use crate::run::frame::Frame;
use crate::run::{Rewind, State};

impl State {
    pub(super) fn begin_rewind(&mut self, plan: &Plan, rewind: &Rewind, out: &mut Consequences) {
        (self.ended, self.cancelled, self.rewind) = (None, None, Some(Box::new(rewind.clone())));
        let mut left = std::mem::take(&mut self.undos);
        if rewind.target.is_some() && !left.is_empty() {
            // The run has no frame left to undo in, so it gets one that does nothing else.
            let mut host = Frame::new(plan.root, None, 0, self.origin.id.0);
            std::mem::swap(&mut host.undos, &mut left);
            self.frames.insert(self.next_frame, Box::new(host));
            self.next_frame.0 += 1;
        }
        for frame in self.frames.values_mut() {
            frame
                .undos
                .retain(|number, _| *number >= rewind.state.next_undo);
        }
        self.cancel_all(plan, out);
    }

    pub(super) fn finish_rewind(&mut self, plan: &Plan, out: &mut Consequences) {
        let Some(rewind) = self.rewind.take() else {
            return;
        };
        let State {
            origin,
            paused,
            suspended,
            cancelled,
            callers,
            detached,
            next_frame,
            inbox,
            next_undo,
            failed_undos,
            ..
        } = std::mem::take(self);
        *self = State {
            origin,
            paused,
            suspended,
            cancelled,
            callers,
            detached,
            next_frame,
            inbox,
            next_undo,
            failed_undos,
            ..rewind.state
        };
        out.agenda.extend(self.frames.keys().rev());
        if self.cancelled.is_some() {
            self.cancel_all(plan, out);
        }
    }
}
