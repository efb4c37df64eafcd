//! Takes an input, and then advances frames until none has anything to do.

use std::sync::Arc;

use pawl_protocol::{Abandoned, Code, Failure, Nonce, Payload, Phase, Refusal, Report, WorkerId, error_type, limits};

use super::event::{Change, Fact};
use super::evolve::Consequences;
use super::frame::{Detail, Frame};
use super::scope::FrameScope;
use super::{Caller, Event, FrameId, Outcome, Rewind, Run, SignalKey, Turn};
use crate::expr;

/// A turn yields after this many events, or this much work in expressions.
const TURN_EVENTS: usize = 2_000;
const TURN_WORK: u64 = 200_000;

/// Something that happens to a run.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum Input {
    /// Time has passed, or the run may go on after yielding.
    Tick,
    /// A signal has come.
    Signal { name: Arc<str>, payload: Payload, key: Option<SignalKey> },
    /// A worker is to have the attempt that is ready in this frame.
    Lease(FrameId, WorkerId),
    /// The attempt in this frame has ended.
    Report(FrameId, Report),
    /// The worker that held the attempt in this frame is gone, for this reason.
    Lose(FrameId, String),
    /// A child has ended.
    Answer(Caller, Outcome),
    /// A lock is held.
    Grant(Caller),
    /// Another run's step is to be told when this run ends.
    Join(Caller),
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
}

pub(super) struct Decider<'a, 't> {
    pub run: &'a mut Run,
    pub turn: &'a mut Turn<'t>,
    spent_before: u64,
}

impl<'a, 't> Decider<'a, 't> {
    pub(super) fn new(run: &'a mut Run, turn: &'a mut Turn<'t>) -> Self {
        Self { run, turn, spent_before: expr::spent() }
    }

    pub(super) fn take(&mut self, input: Input) -> Result<(), Refusal> {
        // A lease only adds to the turn that offered the task, so that the matcher's view of the run stays true.
        if let Input::Lease(frame, worker) = input {
            self.lease(frame, worker);
            return Ok(());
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

    fn apply(&mut self, input: Input) -> Result<(), Refusal> {
        let state = &self.run.state;
        match input {
            Input::Tick | Input::Lease(..) => {}
            Input::Report(frame, report) => self.report(frame, report)?,
            Input::Lose(frame, why) => self.lose(frame, Change::Lost(why)),
            Input::Answer(to, outcome) => self.answer(&to, outcome),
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
            Input::Signal { key: Some(key), .. } if state.inbox.has_had(&key) => {}
            Input::Cancel(_) if state.phase() == Phase::Cancelled => {}
            Input::Terminate(_) if state.phase() == Phase::Terminated => {}
            _ if state.has_ended() => {
                return Err(Code::Conflict.because(format!("run {} has ended ({})", state.origin.name, state.phase())));
            }
            Input::Signal { name, payload, key } => self.signal(name, payload, key)?,
            Input::Join(caller) => self.emit(Fact::Joined(caller)),
            Input::Cancel(why) if state.cancelled.is_none() => self.emit(Fact::CancelRequested(why)),
            Input::Terminate(why) => {
                self.emit(Fact::Ended(Phase::Terminated, Failure::fatal(error_type::CANCELLED, why).into()));
            }
            Input::Pause if state.cancelled.is_some() => {
                return Err(Code::Conflict.because(format!("run {} is being cancelled", state.origin.name)));
            }
            Input::Pause if !state.paused => self.emit(Fact::Paused { suspended: false }),
            Input::Suspend if !state.suspended && state.cancelled.is_none() => {
                self.emit(Fact::Paused { suspended: true })
            }
            Input::Resume if state.paused => self.emit(Fact::Resumed),
            Input::Cancel(_) | Input::Pause | Input::Suspend | Input::Resume => {}
        }
        Ok(())
    }

    fn report(&mut self, frame: FrameId, report: Report) -> Result<(), Refusal> {
        if self.run.task(frame).is_none_or(|task| task.id() != report.attempt) {
            return Err(Code::Conflict.because("the attempt is over"));
        }
        let nonce = report.attempt.nonce;
        if let Some(how) = report.abandoned {
            self.lose(frame, Change::Abandoned(nonce, how == Abandoned::Interrupted));
            return Ok(());
        }
        let outcome = match report.error {
            Some(failure) => self.blame(frame, failure.bounded()),
            None if report.output.size() > limits::PAYLOAD => self.blame(frame, Failure::too_large("the result")),
            None => Outcome::Succeeded(report.output),
        };
        self.change(frame, Change::Reported(nonce, outcome));
        Ok(())
    }

    fn answer(&mut self, to: &Caller, outcome: Outcome) {
        let waiting = self.run.state.frames.get(&to.frame).map(|frame| &frame.detail);
        if matches!(waiting, Some(Detail::Child { call, .. }) if *call == to.call) {
            let outcome = outcome.error().map_or(outcome, |error| self.blame(to.frame, Arc::unwrap_or_clone(error)));
            self.change(to.frame, Change::Answered(outcome));
        }
    }

    /// Goes on until nothing is left to do at this time, or the turn has had its share.
    pub(super) fn settle(&mut self) {
        while !self.run.state.has_ended() {
            if self.turn.events.len() >= TURN_EVENTS || expr::spent() - self.spent_before >= TURN_WORK {
                return;
            }
            if let Some(frame) = self.run.agenda.pop() {
                self.visit(frame);
            } else if !(self.fire_timer() || (self.run.state.frames.is_empty() && self.begin_or_end())) {
                return;
            }
        }
        self.run.agenda.clear();
    }

    /// Fires one timer if any is due. One at a time, those that fell due during an outage still come in order.
    fn fire_timer(&mut self) -> bool {
        let due = self.run.state.timers.first().filter(|(due, _)| *due <= self.turn.now).copied();
        due.inspect(|(_, frame)| self.change(*frame, Change::TimerFired)).is_some()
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
            (_, Some(why)) => Fact::Ended(Phase::Cancelled, Failure::fatal(error_type::CANCELLED, why).into()),
            (None, None) if state.paused => return false,
            (None, None) => Fact::At(state.next_frame, self.run.plan.root, Change::Entered(None, 0)),
        };
        self.emit(fact);
        true
    }

    pub(super) fn emit(&mut self, event: impl Into<Event>) {
        let event = event.into();
        let Run { plan, state, agenda } = &mut *self.run;
        state.evolve(plan, self.turn.now, &event, &mut Consequences { effects: &mut self.turn.effects, agenda });
        self.turn.events.push(event);
    }

    pub(super) fn change(&mut self, frame: FrameId, change: Change) {
        self.emit(Fact::At(frame, self.frame(frame).node, change));
    }

    pub(super) fn frame(&self, frame: FrameId) -> &Frame {
        self.run.state.frame(frame)
    }

    pub(super) fn scope(&mut self, frame: FrameId) -> FrameScope<'_> {
        let seed = self.turn.rng.u64(..).into();
        FrameScope { plan: &self.run.plan, state: &self.run.state, frame, now: self.turn.now, signal: None, seed }
    }

    pub(super) fn nonce(&mut self) -> Nonce {
        Nonce(self.turn.rng.u64(..))
    }

    /// `failure`, as raised by the step of `frame`.
    pub(super) fn blame(&self, frame: FrameId, failure: Failure) -> Outcome {
        let plan = &self.run.plan;
        let name = &plan[plan[self.frame(frame).node].step].name;
        Failure { step: (!name.is_empty()).then(|| name.to_string()), ..failure }.into()
    }
}
