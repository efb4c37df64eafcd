//! The interpreter.
//!
//! [`Run::decide`] turns an [`Input`] into [`Event`]s, evaluating expressions as it goes. Each event is applied at
//! once by `evolve`, which evaluates nothing, so replaying the events gives the same state whatever has become of
//! CEL or the clock. What the world must do about them comes out as [`Effect`]s.
//!
//! The state is a flat table of frames, one for each node of the plan that is in progress. Deciding is
//! level-triggered: looking at a frame that has nothing to do is harmless, so a run that was just loaded looks at all.

mod advance;
mod attempts;
mod children;
mod decide;
mod effect;
mod event;
mod evolve;
mod frame;
mod history;
mod inbox;
mod job;
mod leaves;
mod rewind;
mod scope;
mod state;
mod survey;
mod task;
#[cfg(test)]
mod tests;
mod trace;
mod view;

use std::sync::Arc;

use jiff::Timestamp;
use pawl_protocol::{ApiError, Payload};

pub use children::request_digest;
pub use decide::Input;
pub use effect::{Caller, ChildRequest, Effect, Lineage, Message, Reopen};
pub use event::{Entry, Event, Outcome};
pub use frame::FrameId;
pub use history::describe;
pub use inbox::SignalKey;
pub use job::{Job, PodJob};
pub use rewind::Rewind;
pub use state::{Origin, State};
pub use task::TaskRef;
pub use trace::StepReporter;
pub use view::{BlockedReason, Blocker, Dependency};

use crate::plan::Plan;

/// A plan being carried out.
#[derive(Clone, Debug)]
pub struct Run {
    plan: Arc<Plan>,
    state: State,
    /// Frames that may have something to do, the next one last.
    agenda: Vec<FrameId>,
}

/// What a run begins with.
#[derive(Debug, Default)]
pub struct StartOptions {
    /// Who it is.
    pub origin: Origin,
    /// Its input, already admitted by the plan.
    pub input: Payload,
    /// The ids of its resource's signals that an earlier run has had.
    pub delivered: Vec<String>,
    /// Whether its resource says that it is to be paused.
    pub suspended: bool,
}

/// The time and the randomness of a decision, and what comes of it.
#[derive(Debug)]
pub struct Turn<'a> {
    /// The time that its events are recorded with.
    pub now: Timestamp,
    /// For ids and jitter.
    pub rng: &'a mut fastrand::Rng,
    /// What must be stored.
    pub events: Vec<Event>,
    /// What must be done once they are.
    pub effects: Vec<Effect>,
}

impl<'a> Turn<'a> {
    /// A turn in which nothing has happened yet.
    pub fn new(now: Timestamp, rng: &'a mut fastrand::Rng) -> Self {
        Self {
            now,
            rng,
            events: Vec::new(),
            effects: Vec::new(),
        }
    }
}

impl Run {
    /// Begins a run, and goes as far as it can without waiting.
    pub fn start(plan: Arc<Plan>, options: StartOptions, turn: &mut Turn) -> Self {
        let StartOptions {
            origin,
            input,
            delivered,
            suspended,
        } = options;
        let mut run = Self {
            plan,
            state: State::default(),
            agenda: Vec::new(),
        };
        let mut decider = decide::Decider::new(&mut run, turn);
        decider.emit(event::Fact::Started {
            origin: Box::new(origin),
            input,
            delivered,
        });
        if suspended {
            decider.emit(event::Fact::Paused { suspended });
        }
        decider.settle();
        run
    }

    /// Rebuilds a run from its last checkpoint, if it has one, and the entries after that.
    pub fn recover<'a>(
        plan: Arc<Plan>,
        checkpoint: Option<State>,
        entries: impl IntoIterator<Item = &'a Entry>,
    ) -> Self {
        let mut state = checkpoint.unwrap_or_default();
        for entry in entries {
            state.fold(&plan, entry);
        }
        Self {
            agenda: state.frames.keys().rev().copied().collect(),
            plan,
            state,
        }
    }

    /// Fires the timers that are due, takes `input`, and goes as far as it can without waiting.
    ///
    /// The turn may hold events even if the input is refused.
    pub fn decide(&mut self, input: Input, turn: &mut Turn) -> Result<(), ApiError> {
        decide::Decider::new(self, turn).take(input)
    }

    /// Whether it stopped short to let other runs have a turn. [`Input::Tick`] lets it go on.
    pub fn has_yielded(&self) -> bool {
        !self.state.has_ended()
            && (!self.agenda.is_empty() || (self.state.frames.is_empty() && !self.state.paused))
    }

    /// What it carries out.
    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// What a checkpoint holds.
    pub fn state(&self) -> &State {
        &self.state
    }
}
