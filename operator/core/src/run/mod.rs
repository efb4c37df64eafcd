//! The interpreter.
//!
//! [`Run::decide`] turns an [`Input`] into [`Event`]s, and evaluates expressions to do so (the
//! folder `decide`). Each event is applied at once to the [`State`] (the folder `evolve`). Applying
//! an event evaluates nothing, so a replay gives the same state even if CEL or the clock has
//! changed. The actions that the events require come out as [`Effect`]s.
//!
//! The state is a flat table of frames, one for each node of the plan that is in progress. Deciding
//! is level-triggered: visiting a frame that has nothing to do is harmless, so a run that was just
//! loaded visits every frame.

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

/// One execution of a plan.
#[derive(Clone, Debug)]
pub struct Run {
    plan: Arc<Plan>,
    state: State,
    /// The frames that may have something to do. The last is visited first.
    worklist: Vec<FrameId>,
}

/// The values that a run starts with.
#[derive(Debug, Default)]
pub struct StartOptions {
    /// The run's identity.
    pub origin: Origin,
    /// The run's input, which the plan has already admitted.
    pub input: Payload,
    /// The ids of the resource's signals that were delivered to an earlier run.
    pub delivered: Vec<String>,
    /// True if the run's resource has `suspend` set.
    pub suspended: bool,
}

impl Run {
    /// Starts a run, and advances the run until it has to wait.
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

    /// Rebuilds a run from its last snapshot, if there is one, and the entries after that snapshot.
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

    /// Fires the timers that are due, applies `input`, and advances the run until it has to wait.
    ///
    /// The turn may hold events even if the input is refused.
    pub fn decide(&mut self, input: Input, turn: &mut Turn) -> Result<(), ApiError> {
        decide::handle_input(&mut self.decider(turn), input)
    }

    /// Returns true if the run stopped early to let other runs have a turn. [`Input::Tick`]
    /// continues the run.
    pub fn has_yielded(&self) -> bool {
        !self.state.has_ended()
            && (!self.worklist.is_empty() || (self.state.frames.is_empty() && !self.state.paused))
    }

    /// Returns the plan that the run executes.
    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// Returns the run's state, which a snapshot stores.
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
