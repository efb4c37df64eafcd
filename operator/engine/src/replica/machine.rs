//! The boundary between the engine and the interpreter.
//!
//! An owner deals with a run only through [`Machine`], and names a run's tasks by an opaque
//! [`TaskKey`]. So parking, timers, leases and commits do not depend on how a run decides what to
//! do next.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use jiff::Timestamp;
use pawl_core::plan::Plan;
use pawl_core::run::{
    BlockedReason, Effect, Event, FrameId, Input, Message, Origin, Outcome, Run, StartOptions,
    State, TaskRef, Turn,
};
use pawl_protocol::{ApiError, Nonce, Payload, Phase, Report, RunSummary, RunView, WorkerId};
use uuid::Uuid;

use crate::types::codec::encode_within;
use crate::types::ids::TaskKey;

/// The state machine of one run.
#[derive(Debug)]
pub(super) enum Machine {
    /// A run of a definition, which the interpreter in `pawl_core` carries out.
    Definition(Run),
}

/// Something that happens to a run or to one of its tasks.
pub(super) enum MachineInput {
    Run(Input),
    Task(TaskKey, TaskInput),
}

/// Something that happens to a task's current attempt.
pub(super) enum TaskInput {
    /// A worker gets the attempt, under the queue `config` that has this digest.
    Lease(WorkerId, Option<Uuid>),
    Checkpoint(Payload),
    Report(Report),
    /// The attempt's worker is gone, for this reason.
    Lose(String),
    /// The attempt has missed its heartbeats.
    Expire,
    /// The attempt has stopped, and began under a `config` that has changed since.
    Supersede,
}

/// Something that the owner must do because of a turn.
pub(super) enum Action {
    /// The task is ready for a worker.
    Offer(TaskKey),
    /// The worker that has this attempt must stop it.
    Interrupt(Nonce),
    /// This attempt is no longer ready or leased.
    Retire(Nonce),
    Send(Box<Message>),
}

/// The results of one turn of a machine.
pub(super) struct TurnOutput {
    pub events: Vec<Event>,
    pub actions: Vec<Action>,
}

/// The interpreter panicked, so the machine's state can no longer be trusted.
pub(super) struct Panicked;

impl Machine {
    /// Starts a run of `plan`, which goes as far as it can without waiting.
    pub(super) fn start(
        plan: Arc<Plan>,
        options: StartOptions,
        now: Timestamp,
        rng: &mut fastrand::Rng,
    ) -> Result<(Self, TurnOutput), Panicked> {
        take_turn(now, rng, |turn| {
            Self::Definition(Run::start(plan, options, turn))
        })
    }

    /// Gives the run an input. A turn can have events even if the run refuses the input.
    pub(super) fn apply(
        &mut self,
        input: MachineInput,
        now: Timestamp,
        rng: &mut fastrand::Rng,
    ) -> Result<(Result<(), ApiError>, TurnOutput), Panicked> {
        let Self::Definition(run) = self;
        let input = match input {
            MachineInput::Run(input) => input,
            MachineInput::Task(key, input) => frame_input(FrameId(key.0), input),
        };
        take_turn(now, rng, |turn| run.decide(input, turn))
    }

    fn run(&self) -> &Run {
        let Self::Definition(run) = self;
        run
    }

    fn state(&self) -> &State {
        self.run().state()
    }

    /// The tasks that are ready or leased.
    pub(super) fn tasks(&self) -> impl Iterator<Item = (TaskKey, TaskRef<'_>)> {
        self.run().tasks().map(|task| (TaskKey(task.at.0), task))
    }

    /// The task with this key, if the task is ready or leased.
    pub(super) fn task(&self, key: TaskKey) -> Option<TaskRef<'_>> {
        self.run().task(FrameId(key.0))
    }

    /// The time of the run's next timer.
    pub(super) fn wake_at(&self) -> Option<Timestamp> {
        self.state().wake_at()
    }

    /// True if the last turn stopped early to let other runs go on. A tick continues it.
    pub(super) fn has_yielded(&self) -> bool {
        self.run().has_yielded()
    }

    /// An estimate of the bytes that the run takes in memory.
    pub(super) fn size(&self) -> usize {
        self.state().size()
    }

    /// The part of [`Self::size`] that payloads take.
    pub(super) fn payload_size(&self) -> usize {
        self.state().payload_size()
    }

    /// A snapshot of the run, unless the snapshot would have more than `limit` bytes.
    pub(super) fn encode(&self, limit: usize) -> Option<Vec<u8>> {
        encode_within(self.state(), limit)
    }

    pub(super) fn origin(&self) -> &Origin {
        self.state().origin()
    }

    pub(super) fn phase(&self) -> Phase {
        self.state().phase()
    }

    pub(super) fn has_ended(&self) -> bool {
        self.state().has_ended()
    }

    pub(super) fn is_cancelling(&self) -> bool {
        self.state().is_cancelling()
    }

    pub(super) fn is_suspended(&self) -> bool {
        self.state().is_suspended()
    }

    pub(super) fn started_at(&self) -> Timestamp {
        self.state().started_at()
    }

    pub(super) fn ended_at(&self) -> Option<Timestamp> {
        self.state().ended_at()
    }

    pub(super) fn result(&self) -> Option<&Outcome> {
        self.state().result()
    }

    /// The ids of the signals in the run's `Workflow` that have been delivered.
    pub(super) fn delivered(&self) -> &BTreeSet<String> {
        self.state().delivered()
    }

    pub(super) fn summary(&self) -> RunSummary {
        self.state().summary()
    }

    pub(super) fn view(&self, blocked_reason: BlockedReason) -> RunView {
        self.run().view(blocked_reason)
    }
}

/// Runs `decide` as one turn. A panic is caught, so that one run cannot stop the replica.
fn take_turn<T>(
    now: Timestamp,
    rng: &mut fastrand::Rng,
    decide: impl FnOnce(&mut Turn) -> T,
) -> Result<(T, TurnOutput), Panicked> {
    let mut turn = Turn::new(now, rng);
    let result = catch_unwind(AssertUnwindSafe(|| decide(&mut turn))).map_err(|_| Panicked)?;
    let actions = turn.effects.into_iter().map(|effect| match effect {
        Effect::Offer(frame) => Action::Offer(TaskKey(frame.0)),
        Effect::Interrupt(nonce) => Action::Interrupt(nonce),
        Effect::Retire(nonce) => Action::Retire(nonce),
        Effect::Send(message) => Action::Send(message),
    });
    Ok((
        result,
        TurnOutput {
            events: turn.events,
            actions: actions.collect(),
        },
    ))
}

fn frame_input(frame: FrameId, input: TaskInput) -> Input {
    match input {
        TaskInput::Lease(worker, config) => Input::Lease(frame, worker, config),
        TaskInput::Checkpoint(data) => Input::Checkpoint(frame, data),
        TaskInput::Report(report) => Input::Report(frame, report),
        TaskInput::Lose(reason) => Input::Lose(frame, reason),
        TaskInput::Expire => Input::Expire(frame),
        TaskInput::Supersede => Input::Supersede(frame),
    }
}

impl From<Input> for MachineInput {
    fn from(input: Input) -> Self {
        Self::Run(input)
    }
}
