//! Takes an input, and then advances frames until none has anything to do.

use std::sync::Arc;

use pawl_protocol::{ApiError, Code, Failure, Nonce, Payload, Phase, Report, WorkerId, error_type};
use serde::{Deserialize, Serialize};

use super::event::{Change, Fact};
use super::evolve::Consequences;
use super::frame::{Detail, Frame};
use super::scope::FrameScope;
use super::{Caller, Event, FrameId, Outcome, Rewind, Run, SignalKey, Turn};
use crate::expr;
use crate::plan::Kind;

/// A turn's share is this many events, this much work in expressions, or this many bytes.
const TURN_EVENTS: usize = 2_000;
const TURN_WORK: usize = 200_000;
const TURN_BYTES: usize = 8 << 20;

/// Something that happens to a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Input {
    /// Time has passed, or the run may go on after yielding.
    Tick,
    /// The run has been loaded by a new owner, which results may still be on their way to.
    Recover,
    /// A signal has come.
    Signal {
        name: Arc<str>,
        payload: Payload,
        key: Option<SignalKey>,
    },
    /// A worker is to have the attempt that is ready in this frame, under the `config` of this digest.
    Lease(FrameId, WorkerId, Option<uuid::Uuid>),
    /// The attempt in this frame leaves this for the next.
    Checkpoint(FrameId, Payload),
    /// The attempt in this frame has missed its heartbeats.
    Expire(FrameId),
    /// The attempt in this frame has stopped, and began under a `config` that has changed.
    Supersede(FrameId),
    /// The attempt in this frame has ended.
    Report(FrameId, Report),
    /// The worker that held the attempt in this frame is gone, for this reason.
    Lose(FrameId, String),
    /// A child has ended, or a request for one has failed.
    Answer {
        to: Caller,
        outcome: Outcome,
        is_from_child: bool,
    },
    /// A lock is held.
    Grant(Caller),
    /// Another run's step is to be told when this run ends.
    Join(Caller),
    /// Another run's step has been cancelled or terminated, and no longer wants this run.
    Leave { caller: Caller, terminate: bool },
    /// Another run's step wants this run to go on whether or not any step waits for it.
    Detach,
    /// It is to be the run of this `Workflow` from now on.
    Adopt(Arc<str>),
    /// Stop, undo, and run `finally`, for this reason.
    Cancel(String),
    /// Stop at once, for this reason.
    Terminate(String),
    /// Start nothing new.
    Pause,
    /// Pause, because the run's resource says so.
    Suspend,
    /// Go on after a pause.
    Resume,
    /// Retry, or roll back.
    Rewind(Box<Rewind>),
    /// This input, which history is to say is from this caller.
    By(Arc<str>, Box<Input>),
}

impl Input {
    /// What it asks for, whoever it is from.
    pub fn bare(&self) -> &Self {
        if let Self::By(_, input) = self {
            input.bare()
        } else {
            self
        }
    }
}

pub(super) struct Decider<'a, 't> {
    pub run: &'a mut Run,
    pub turn: &'a mut Turn<'t>,
    spent_before: u64,
    bytes: usize,
}

impl<'a, 't> Decider<'a, 't> {
    pub(super) fn new(run: &'a mut Run, turn: &'a mut Turn<'t>) -> Self {
        Self {
            run,
            turn,
            spent_before: expr::spent(),
            bytes: 0,
        }
    }

    pub(super) fn take(&mut self, input: Input) -> Result<(), ApiError> {
        // A lease only adds to the turn that offered the task, so that the matcher's view of the run stays true.
        if let Input::Lease(frame, worker, config) = input {
            self.lease(frame, worker, config);
            return Ok(());
        }
        if let Input::Recover = input {
            self.extend_attempts();
        }
        // A loop that never waits must not keep the run's other branches, or its timeouts, from their turn.
        if !self.run.agenda.is_empty() {
            self.run.agenda.rotate_right(1);
            self.fire_timer();
        }
        self.settle();
        let result = self.apply(input);
        self.settle();
        result
    }

    pub(super) fn apply(&mut self, input: Input) -> Result<(), ApiError> {
        let state = &self.run.state;
        match input {
            Input::Tick | Input::Recover | Input::Lease(..) => {}
            Input::By(who, input) => {
                let before = self.turn.events.len();
                self.apply(*input)?;
                // An input that changed nothing leaves no trace.
                if self.turn.events.len() > before {
                    self.turn.events.insert(before, Fact::By(who).into());
                }
            }
            Input::Report(frame, report) => self.report(frame, report)?,
            Input::Lose(frame, why) => self.lose(frame, Change::Lost(why)),
            Input::Supersede(frame) => self.lose(frame, Change::Superseded),
            Input::Expire(frame) => self.expire(frame),
            Input::Checkpoint(frame, data) => self.checkpoint(frame, data),
            Input::Answer {
                to,
                outcome,
                is_from_child,
            } => self.answer(&to, outcome, is_from_child),
            Input::Grant(to) => {
                if matches!(state.frames.get(&to.frame).map(|frame| &frame.detail), Some(Detail::Lock { call, held: false, .. }) if *call == to.call)
                {
                    self.change(to.frame, Change::Granted);
                }
            }
            Input::Rewind(rewind) => {
                rewind.fits(state)?;
                self.emit(Fact::Rewinding(rewind));
            }
            Input::Adopt(resource) => self.emit(Fact::Adopted(resource)),
            Input::Signal { key: Some(key), .. } if state.inbox.has_had(&key) => {}
            Input::Cancel(_) if state.phase() == Phase::Cancelled => {}
            Input::Terminate(_) if state.phase() == Phase::Terminated => {}
            _ if state.has_ended() => {
                return Err(Code::Conflict.with_message(format!(
                    "run {} has ended ({})",
                    state.origin.name,
                    state.phase()
                )));
            }
            Input::Signal { name, payload, key } => self.signal(name, payload, key)?,
            Input::Join(caller) => self.emit(Fact::Joined(caller)),
            Input::Leave { caller, terminate } => self.leave(caller, terminate)?,
            Input::Detach if state.stops_with_callers() => self.emit(Fact::Detached),
            Input::Cancel(why) if state.cancelled.is_none() => {
                self.emit(Fact::CancelRequested(why))
            }
            Input::Terminate(why) => {
                self.emit(Fact::Ended(
                    Phase::Terminated,
                    Failure::fatal(error_type::CANCELLED, why).into(),
                ));
            }
            Input::Pause if state.cancelled.is_some() => {
                return Err(Code::Conflict
                    .with_message(format!("run {} is being cancelled", state.origin.name)));
            }
            Input::Pause if !state.paused => self.emit(Fact::Paused { suspended: false }),
            Input::Suspend if !state.suspended && state.cancelled.is_none() => {
                self.emit(Fact::Paused { suspended: true })
            }
            Input::Resume if state.paused => self.emit(Fact::Resumed),
            Input::Cancel(_) | Input::Detach | Input::Pause | Input::Suspend | Input::Resume => {}
        }
        Ok(())
    }

    /// Goes on until nothing is left to do at this time, or the turn has had its share.
    pub(super) fn settle(&mut self) {
        while !self.run.state.has_ended() {
            if self.should_yield() {
                return;
            }
            if let Some(frame) = self.run.agenda.pop() {
                self.visit(frame);
            } else if !(self.fire_timer()
                || (self.run.state.frames.is_empty() && self.begin_or_end()))
            {
                return;
            }
        }
        self.run.agenda.clear();
    }

    /// A turn that has had its share ends between two rounds of a loop, where no race can tell. At twice that, it ends anywhere.
    fn should_yield(&self) -> bool {
        let work = (expr::spent() - self.spent_before) as usize;
        let shares = (self.turn.events.len() / TURN_EVENTS)
            .max(work / TURN_WORK)
            .max(self.bytes / TURN_BYTES);
        let (plan, state) = (&self.run.plan, &self.run.state);
        let is_between_rounds = || {
            let next = self
                .run
                .agenda
                .last()
                .copied()
                .filter(|frame| state.frames.contains_key(frame));
            let mut kinds = state.around(next).map(|(_, frame)| &plan[frame.node].kind);
            matches!(
                kinds.next(),
                Some(Kind::ForEach { .. } | Kind::Repeat { .. })
            ) && !kinds.any(|kind| matches!(kind, Kind::Race { .. }))
        };
        shares > 1 || (shares == 1 && is_between_rounds())
    }

    /// Fires one timer if any is due. One at a time, those that fell due during an outage still come in order.
    fn fire_timer(&mut self) -> bool {
        let due = self
            .run
            .state
            .timers
            .first()
            .filter(|(due, _)| *due <= self.turn.now)
            .copied();
        due.inspect(|(_, frame)| self.change(*frame, Change::TimerFired))
            .is_some()
    }

    fn visit(&mut self, frame: FrameId) {
        if !self.run.state.frames.contains_key(&frame) {
            return;
        }
        let (events, beneath) = (self.turn.events.len(), self.run.agenda.len());
        if let Err(failure) = self.advance(frame) {
            let outcome = self.blame(frame, failure);
            self.change(frame, Change::Ending(outcome));
        }
        // It may have more to do, once what it has just begun has gone as far as it can.
        if self.turn.events.len() > events
            && self.run.state.frames.contains_key(&frame)
            && self.run.agenda.get(beneath) != Some(&frame)
        {
            self.run.agenda.insert(beneath, frame);
        }
    }

    /// With no frame in progress, the run is at its beginning or its end. False if it must wait.
    fn begin_or_end(&mut self) -> bool {
        let state = &self.run.state;
        let fact = match (&state.outcome, &state.cancelled) {
            _ if state.rewind.is_some() => Fact::Rewound,
            (Some(outcome @ Outcome::Succeeded(_)), _) | (Some(outcome), None) => {
                Fact::Ended(outcome.phase(), outcome.clone())
            }
            (_, Some(why)) => Fact::Ended(
                Phase::Cancelled,
                Failure::fatal(error_type::CANCELLED, why).into(),
            ),
            (None, None) if state.paused => return false,
            (None, None) => Fact::At(
                state.next_frame,
                self.run.plan.root,
                Change::Entered(None, 0),
            ),
        };
        self.emit(fact);
        true
    }

    pub(super) fn emit(&mut self, event: impl Into<Event>) {
        let event = event.into();
        let Run {
            plan,
            state,
            agenda,
        } = &mut *self.run;
        state.evolve(
            plan,
            self.turn.now,
            &event,
            &mut Consequences {
                effects: &mut self.turn.effects,
                agenda,
            },
        );
        self.turn.events.push(event);
    }

    pub(super) fn change(&mut self, frame: FrameId, change: Change) {
        self.bytes += change.size();
        self.emit(Fact::At(frame, self.frame(frame).node, change));
    }

    pub(super) fn frame(&self, frame: FrameId) -> &Frame {
        self.run.state.frame(frame)
    }

    pub(super) fn scope(&self, frame: FrameId) -> FrameScope<'_> {
        let (plan, state) = (&*self.run.plan, &self.run.state);
        let chose_before = state
            .frames
            .get(&frame)
            .filter(|frame| plan[frame.node].kind.chooses())
            .and_then(|frame| state.clocks.get(&frame.key));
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

    pub(super) fn nonce(&mut self) -> Nonce {
        Nonce(self.turn.rng.u64(..))
    }

    /// `failure`, as raised by the step of `frame`.
    pub(super) fn blame(&self, frame: FrameId, failure: Failure) -> Outcome {
        let plan = &self.run.plan;
        let name = &plan[plan[self.frame(frame).node].step].name;
        Failure {
            step: (!name.is_empty()).then(|| name.to_string()),
            ..failure
        }
        .into()
    }
}
