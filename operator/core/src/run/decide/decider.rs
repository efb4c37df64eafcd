//! The state of one decision, and the operations that every kind of step shares.

use std::time::Duration;

use pawl_protocol::{Failure, Nonce};

use crate::plan::Plan;
use crate::run::event::{Change, Event, EventKind};
use crate::run::evolve::{EffectSink, evolve};
use crate::run::frame::Frame;
use crate::run::frame_id::FrameId;
use crate::run::outcome::Outcome;
use crate::run::scope::FrameScope;
use crate::run::state::State;
use crate::run::task::TaskRef;
use crate::run::turn::Turn;
use crate::{expr, time};

/// Emits the events of one turn, and applies each to the run's state at once.
pub(in crate::run) struct Decider<'a, 't> {
    pub plan: &'a Plan,
    pub state: &'a mut State,
    /// The frames that may have something to do. The last is visited first.
    pub worklist: &'a mut Vec<FrameId>,
    pub turn: &'a mut Turn<'t>,
    /// The reading of the expression meter when the turn began.
    pub spent_before: u64,
    /// The total size of the changes that the turn has made.
    pub bytes: usize,
}

impl<'a, 't> Decider<'a, 't> {
    pub(in crate::run) fn new(
        plan: &'a Plan,
        state: &'a mut State,
        worklist: &'a mut Vec<FrameId>,
        turn: &'a mut Turn<'t>,
    ) -> Self {
        Self {
            plan,
            state,
            worklist,
            turn,
            spent_before: expr::spent(),
            bytes: 0,
        }
    }

    pub(in crate::run) fn emit(&mut self, event: impl Into<Event>) {
        let event = event.into();
        let mut out = EffectSink {
            effects: &mut self.turn.effects,
            worklist: self.worklist,
        };
        evolve(self.state, self.plan, self.turn.now, &event, &mut out);
        self.turn.events.push(event);
    }

    pub(super) fn change(&mut self, frame: FrameId, change: Change) {
        self.bytes += change.size();
        self.emit(EventKind::At(frame, self.frame(frame).node, change));
    }

    pub(super) fn frame(&self, frame: FrameId) -> &Frame {
        self.state.frame(frame)
    }

    pub(super) fn scope(&self, frame: FrameId) -> FrameScope<'_> {
        let plan = self.plan;
        let state = &*self.state;
        let chose_before = state
            .frames
            .get(&frame)
            .filter(|frame| plan[frame.node].kind.chooses())
            .and_then(|frame| state.saved_times.get(&frame.key));
        FrameScope {
            plan,
            state,
            frame,
            now: chose_before.copied().unwrap_or(self.turn.now),
            signal: None,
            uuid_attempt: None,
            drawn: 0.into(),
        }
    }

    /// Returns the attempt in `frame`, if that attempt is ready or leased.
    pub(super) fn task(&self, frame: FrameId) -> Option<TaskRef<'_>> {
        TaskRef::find(self.plan, self.state, frame)
    }

    pub(super) fn nonce(&mut self) -> Nonce {
        Nonce(self.turn.rng.u64(..))
    }

    /// Returns a failed outcome that names the step of `frame` as the source of `failure`.
    pub(super) fn attribute_to_step(&self, frame: FrameId, failure: Failure) -> Outcome {
        let plan = self.plan;
        let name = &plan[plan[self.frame(frame).node].step].name;
        Failure {
            step: (!name.is_empty()).then(|| name.to_string()),
            ..failure
        }
        .into()
    }

    pub(super) fn end(&mut self, id: FrameId, outcome: Outcome) {
        self.change(id, Change::Ending(outcome));
    }

    pub(super) fn set_timer(&mut self, id: FrameId, after: Duration) {
        self.change(id, Change::TimerSet(time::after(self.turn.now, after)));
    }
}

/// An error is the failure that the frame must end with.
pub(super) type AdvanceResult = Result<(), Failure>;
