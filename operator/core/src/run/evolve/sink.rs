//! Collects the results of an event other than the new state.

use crate::run::effect::Effect;
use crate::run::frame_id::FrameId;
use crate::run::message::Message;

/// Receives the effects of an event, and the frames that the event wakes.
pub(in crate::run) struct EffectSink<'a> {
    pub effects: &'a mut Vec<Effect>,
    pub worklist: &'a mut Vec<FrameId>,
}

impl EffectSink<'_> {
    pub(super) fn wake(&mut self, frame: FrameId) {
        if self.worklist.last() != Some(&frame) {
            self.worklist.push(frame);
        }
    }

    pub(super) fn send(&mut self, message: Message) {
        self.effects.push(Effect::Send(Box::new(message)));
    }
}
