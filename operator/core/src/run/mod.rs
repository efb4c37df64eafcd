//! The interpreter.
//!
//! [`Run::decide`] turns an [`Input`] into [`Event`]s, evaluating expressions as it goes. Each event is applied at
//! once by `evolve`, which evaluates nothing, so replaying the events gives the same state whatever has become of
//! CEL or the clock. What the world must do about them comes out as [`Effect`]s.
//!
//! The state is a flat table of frames, one for each node of the plan that is in progress. Deciding is
//! level-triggered: looking at a frame that has nothing to do is harmless, so a run that was just loaded looks at all.

mod decide;
mod defaults;
mod earlier_child;
mod effect;
mod event;
mod evolve;
mod frame;
mod frame_id;
mod history;
mod inbox;
mod input;
mod job;
mod message;
mod origin;
mod outcome;
mod retry_analysis;
mod rewind;
mod scope;
mod state;
mod step_reports;
mod task;
#[cfg(test)]
mod tests;
mod turn;
mod view;

pub use effect::Effect;
pub use event::{Entry, Event};
pub use frame_id::FrameId;
pub use history::describe;
pub use inbox::SignalKey;
pub use input::Input;
pub use job::{Job, PodJob};
pub use message::{Caller, ChildRequest, Lineage, Message, Reopen, request_digest};
pub use origin::Origin;
pub use outcome::Outcome;
pub use state::{Rewind, State};
pub use step_reports::StepReporter;
pub use task::TaskRef;
pub use turn::Turn;
pub use view::{BlockedReason, Blocker, Dependency};

use std::sync::Arc;

use pawl_protocol::{ApiError, Payload, RunView};

use self::decide::Decider;
use self::event::EventKind;
use self::view::Viewer;
use crate::plan::Plan;

/// A plan being carried out.
#[derive(Clone, Debug)]
pub struct Run {
    plan: Arc<Plan>,
    state: State,
    /// Frames that may have something to do, the next one last.
    worklist: Vec<FrameId>,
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
            worklist: Vec::new(),
        };
        let mut decider = run.decider(turn);
        decider.emit(EventKind::Started {
            origin: Box::new(origin),
            input,
            delivered,
        });
        if suspended {
            decider.emit(EventKind::Paused { suspended });
        }
        decide::run_until_blocked(&mut decider);
        run
    }

    /// Rebuilds a run from its last checkpoint, if it has one, and the entries after that.
    pub fn recover<'a>(
        plan: Arc<Plan>,
        snapshot: Option<State>,
        entries: impl IntoIterator<Item = &'a Entry>,
    ) -> Self {
        let mut state = snapshot.unwrap_or_default();
        for entry in entries {
            state.fold(&plan, entry);
        }
        Self {
            worklist: state.frames.keys().rev().copied().collect(),
            plan,
            state,
        }
    }

    /// Fires the timers that are due, takes `input`, and goes as far as it can without waiting.
    ///
    /// The turn may hold events even if the input is refused.
    pub fn decide(&mut self, input: Input, turn: &mut Turn) -> Result<(), ApiError> {
        decide::handle_input(&mut self.decider(turn), input)
    }

    /// Whether it stopped short to let other runs have a turn. [`Input::Tick`] lets it go on.
    pub fn has_yielded(&self) -> bool {
        !self.state.has_ended()
            && (!self.worklist.is_empty() || (self.state.frames.is_empty() && !self.state.paused))
    }

    /// What it carries out.
    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// What a checkpoint holds.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Returns the attempt in the frame `at`, if that attempt is ready or leased.
    pub fn task(&self, at: FrameId) -> Option<TaskRef<'_>> {
        TaskRef::find(&self.plan, &self.state, at)
    }

    /// Returns every attempt that is ready or leased.
    pub fn tasks(&self) -> impl Iterator<Item = TaskRef<'_>> {
        self.state
            .frames
            .keys()
            .filter_map(|frame| self.task(*frame))
    }

    /// Describes the run for its users.
    pub fn view(&self, blocked_reason: BlockedReason) -> RunView {
        let viewer = Viewer {
            plan: &self.plan,
            state: &self.state,
        };
        viewer.view(blocked_reason)
    }

    fn decider<'a, 't>(&'a mut self, turn: &'a mut Turn<'t>) -> Decider<'a, 't> {
        Decider::new(&self.plan, &mut self.state, &mut self.worklist, turn)
    }
}
