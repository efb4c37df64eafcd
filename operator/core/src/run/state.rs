//! The whole state of a run, as a snapshot stores it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;
use pawl_protocol::{Failure, Payload, Phase, RunSummary};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::defaults::is_default;
use super::frame::{Compensation, Detail, EarlierChild, Frame, StepRecord, Timer};
use super::frame_id::FrameId;
use super::inbox::Inbox;
use super::message::Caller;
use super::origin::Origin;
use super::outcome::Outcome;
use crate::plan::{Kind, Plan, StepId};

/// The result of applying all of a run's events.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(super) origin: Origin,
    pub(super) input: Payload,
    pub(super) started_at: Timestamp,
    pub(super) ended: Option<(Timestamp, Phase, Outcome)>,
    pub(super) paused: bool,
    /// True if the run is paused because its resource has `suspend` set.
    pub(super) suspended: bool,
    /// The reason for which the run is being cancelled.
    pub(super) cancelled: Option<String>,
    /// The steps of other runs that wait for this run to end.
    pub(super) callers: Vec<Caller>,
    /// True if the run started as a child, and a step has since requested the run with `detach`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) detached: bool,

    pub(super) frames: BTreeMap<FrameId, Box<Frame>>,
    pub(super) next_frame: FrameId,
    /// The sum of the frames' `input_bytes`.
    #[serde(rename = "weight")]
    pub(super) input_bytes: usize,
    pub(super) timers: BTreeSet<(Timestamp, FrameId)>,
    /// The frames that wait for a signal, by the signal's name and then oldest first.
    pub(super) waiters: BTreeSet<(Arc<str>, FrameId)>,
    /// The outcome of the root frame.
    pub(super) outcome: Option<Outcome>,

    pub(super) steps: BTreeMap<StepId, StepRecord>,
    pub(super) vars: BTreeMap<String, Payload>,
    /// The bytes of the outputs in `steps`, and of `vars`.
    #[serde(rename = "kept")]
    pub(super) retained_bytes: usize,
    pub(super) inbox: Inbox,

    /// The compensations that were still registered when the root frame ended. A rollback runs
    /// them.
    #[serde(rename = "undos")]
    pub(super) compensations: BTreeMap<u64, Compensation>,
    #[serde(rename = "next_undo")]
    pub(super) next_compensation: u64,
    #[serde(rename = "failed_undos")]
    pub(super) failed_compensations: Vec<Arc<Failure>>,
    /// The idempotency keys that must not be used again. A key that was spent in a `repeat` round
    /// is forgotten with the round.
    pub(super) spent_keys: BTreeSet<Uuid>,

    pub(super) rewind: Option<Box<Rewind>>,
    pub(super) rewinds: u32,
    /// A salt for the idempotency keys of each step from the given step on. A rollback to a step
    /// sets the salt.
    pub(super) salts: BTreeMap<StepId, u32>,
    /// The `now`, by key, of the choices and `set`s that a retry makes again.
    #[serde(rename = "clocks")]
    pub(super) saved_times: BTreeMap<Uuid, Timestamp>,
    /// The outputs and files, by key, of steps that need not run again after a retry.
    #[serde(rename = "memo")]
    pub(super) saved_results: BTreeMap<Uuid, (Payload, Payload)>,
    /// The children, by the key of their step, that a retry is to go back to.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) earlier_children: BTreeMap<Uuid, EarlierChild>,
}

impl State {
    /// Estimates the bytes that the state takes in memory. The estimate leaves out the data that
    /// loops, compensations and a retry have gathered.
    pub fn size(&self) -> usize {
        1024 * self.frames.len() + self.payload_size()
    }

    /// Returns the part of [`size`](Self::size) that is user data.
    pub fn payload_size(&self) -> usize {
        self.input_bytes + self.retained_bytes + self.inbox.bytes + self.input.size()
    }

    /// Returns the run's identity.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Returns the time at which the run started.
    pub fn started_at(&self) -> Timestamp {
        self.started_at
    }

    /// Returns the time at which the run ended.
    pub fn ended_at(&self) -> Option<Timestamp> {
        self.ended.as_ref().map(|(at, ..)| *at)
    }

    /// Returns true if the run has ended.
    pub fn has_ended(&self) -> bool {
        self.ended.is_some()
    }

    /// Returns true if the run has been cancelled, and has yet to end.
    pub fn is_cancelling(&self) -> bool {
        self.cancelled.is_some() && !self.has_ended()
    }

    /// Returns true if the run must stop when its last caller leaves.
    pub(super) fn stops_with_callers(&self) -> bool {
        self.origin.lineage.is_some() && !self.detached
    }

    /// Returns the run's phase.
    pub fn phase(&self) -> Phase {
        self.ended
            .as_ref()
            .map_or(Phase::Running, |(_, phase, _)| *phase)
    }

    /// Returns the run's outcome, once the run has ended.
    pub fn result(&self) -> Option<&Outcome> {
        self.ended.as_ref().map(|(.., outcome)| outcome)
    }

    /// Returns the time at which the next timer is due.
    pub fn wake_at(&self) -> Option<Timestamp> {
        self.timers.first().map(|(at, _)| *at)
    }

    /// Returns the ids of the resource's signals that have been delivered, to this run or to an
    /// earlier one.
    pub fn delivered(&self) -> &BTreeSet<String> {
        &self.inbox.delivered
    }

    /// Returns true if the run is paused because its resource has `suspend` set.
    pub fn is_suspended(&self) -> bool {
        self.suspended
    }

    /// Returns the run's name, phase and result.
    pub fn summary(&self) -> RunSummary {
        RunSummary {
            name: self.origin.name.to_string(),
            id: self.origin.id,
            phase: self.phase(),
            output: self
                .result()
                .filter(|outcome| outcome.is_ok())
                .map(Outcome::output),
            error: self
                .result()
                .and_then(Outcome::error)
                .map(Arc::unwrap_or_clone),
        }
    }

    pub(super) fn frame(&self, id: FrameId) -> &Frame {
        &self.frames[&id]
    }

    pub(super) fn frame_mut(&mut self, id: FrameId) -> &mut Frame {
        self.frames
            .get_mut(&id)
            .expect("events name only frames that are in progress")
    }

    pub(super) fn root(&self) -> Option<FrameId> {
        self.frames.keys().next().copied()
    }

    /// Returns `from` and the frames that enclose it, innermost first.
    pub(super) fn enclosing(
        &self,
        from: Option<FrameId>,
    ) -> impl Iterator<Item = (FrameId, &Frame)> {
        let with_frame = |id| (id, self.frame(id));
        std::iter::successors(from.map(with_frame), move |(_, frame)| {
            frame.parent.map(with_frame)
        })
    }

    /// Returns the index of the frame `of` in each loop around it, outermost first.
    pub(super) fn indexes(&self, plan: &Plan, of: FrameId) -> Vec<u64> {
        let rounds = self
            .enclosing(Some(of))
            .filter(|(_, frame)| matches!(plan[frame.node].kind, Kind::Round { .. }));
        let mut indexes: Vec<_> = rounds.map(|(_, frame)| frame.slot).collect();
        indexes.reverse();
        indexes
    }

    /// Returns the value of `steps.NAME`, as seen from the frame `from`.
    pub(super) fn record(
        &self,
        plan: &Plan,
        from: FrameId,
        step: StepId,
    ) -> Option<StepRecordRef<'_>> {
        let found = self.enclosing(Some(from)).find_map(|(_, frame)| {
            let node = &plan[frame.node];
            if let Some(record) = frame.locals.steps.get(&step) {
                return Some(StepRecordRef::Ended(record));
            }
            match (&node.kind, &frame.prior) {
                _ if node.step != step || node.in_compensation => None,
                (Kind::Catch { .. } | Kind::Finally { .. }, Some(prior)) => {
                    Some(StepRecordRef::Handled(prior, frame))
                }
                _ => node.is_head().then_some(StepRecordRef::Running(frame)),
            }
        });
        found.or_else(|| self.steps.get(&step).map(StepRecordRef::Ended))
    }

    /// Returns a loop's variable, or `error`.
    pub(super) fn local(&self, from: FrameId, name: &str) -> Option<&Payload> {
        self.enclosing(Some(from))
            .find_map(|(_, frame)| frame.locals.names.get(name))
    }

    /// Returns the number of the attempt of the nearest `retry` that the frame `from` is part of.
    pub(super) fn attempt(&self, plan: &Plan, from: FrameId) -> u32 {
        let mut within = self
            .enclosing(Some(from))
            .take_while(|(_, frame)| !matches!(plan[frame.node].kind, Kind::Compensation { .. }));
        let found = within.find_map(|(_, frame)| match frame.detail {
            Detail::Retry { lost } => Some(
                u32::try_from(frame.entered)
                    .unwrap_or(u32::MAX)
                    .saturating_add(lost),
            ),
            _ => None,
        });
        found.unwrap_or(1)
    }

    /// Returns the locks that are held for as long as the frame `from` lasts.
    pub(super) fn locks(&self, from: FrameId) -> impl Iterator<Item = &Arc<str>> {
        let own = self
            .enclosing(Some(from))
            .filter_map(|(_, frame)| match &frame.detail {
                Detail::Lock { key, .. } => Some(key),
                _ => None,
            });
        own.chain(
            self.origin
                .lineage
                .iter()
                .flat_map(|lineage| &lineage.locks),
        )
    }

    pub(super) fn caller(&self, frame: FrameId, call: pawl_protocol::Nonce) -> Caller {
        Caller {
            name: self.origin.name.clone(),
            run: self.origin.id,
            frame,
            call,
        }
    }

    pub(super) fn set_timer(&mut self, id: FrameId, timer: Timer) {
        if let Timer::Set(due) = std::mem::replace(&mut self.frame_mut(id).timer, timer) {
            self.timers.remove(&(due, id));
        }
        if let Timer::Set(due) = timer {
            self.timers.insert((due, id));
        }
    }
}

/// The record of a step, or the frame from which a record can be built.
#[derive(Clone, Copy)]
pub(super) enum StepRecordRef<'a> {
    Running(&'a Frame),
    /// The step's action has ended, and its `catch` or `finally` is running.
    Handled(&'a Outcome, &'a Frame),
    Ended(&'a StepRecord),
}

impl StepRecordRef<'_> {
    pub(super) fn to_record(self) -> StepRecord {
        match self {
            Self::Running(frame) => StepRecord {
                phase: Phase::Running,
                ..StepRecord::of(&Outcome::null(), frame)
            },
            Self::Handled(outcome, frame) => StepRecord::of(outcome, frame),
            Self::Ended(record) => record.clone(),
        }
    }
}

/// A retry or a rollback: the earlier state to return to, computed from a run's whole history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rewind {
    pub(super) state: State,
    /// The step to roll back to. A retry has none.
    pub(super) target: Option<String>,
}

impl Rewind {
    /// Returns the first frame that the rewind discards.
    pub(super) fn first_frame(&self) -> FrameId {
        self.state.next_frame
    }
}
