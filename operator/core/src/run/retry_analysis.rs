//! Finds in a history the point that a retry goes back to, and the results that the retry can
//! reuse.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use pawl_protocol::{Payload, Phase};
use uuid::Uuid;

use super::earlier_child;
use super::event::{Change, Event, EventKind};
use super::frame::{Detail, EarlierChild};
use super::frame_id::FrameId;
use super::message::Reopen;
use super::outcome::Outcome;
use super::state::State;
use crate::plan::{Kind, Plan};

#[derive(Default)]
pub(super) struct RetryAnalysis {
    frames: BTreeMap<FrameId, FrameInfo>,
    /// The position from which to run each compensated step again, by the step's key.
    restart_points: BTreeMap<Uuid, Position>,
    /// The latest position that comes before everything that kept the run from succeeding.
    pub first_failure: Option<Position>,
    pub spent: Vec<(Position, Uuid)>,
    pub saved_times: Vec<(Position, Uuid, Timestamp)>,
    pub outputs: Vec<(Position, Uuid, (Payload, Payload))>,
    /// The last child of each step, by the key of the step.
    pub children: BTreeMap<Uuid, (Position, EarlierChild)>,
    /// The keys of the `workflow` steps that a `retry` field may run again.
    pub repeatable_children: BTreeSet<Uuid>,
}

#[derive(Clone, Copy)]
struct FrameInfo {
    /// The position from which to run this frame again.
    restart_at: Position,
    /// True if the frame's descendants must restart from the same position as the frame.
    restarts_as_unit: bool,
    first_failure: Option<Position>,
    since: Timestamp,
}

impl RetryAnalysis {
    pub(super) fn observe(
        &mut self,
        plan: &Plan,
        state: &State,
        position: Position,
        at: Timestamp,
        event: &Event,
    ) {
        match &event.0 {
            EventKind::At(id, node, Change::Entered(parent, _)) => {
                let node = &plan[*node];
                let outer = parent.map(|parent| (state.frame(parent), self.info(parent)));
                let restarts_as_unit = outer.is_some_and(|(frame, info)| {
                    info.restarts_as_unit
                        || frame.is_stopping()
                        || matches!(
                            frame.detail,
                            Detail::Parallel { .. }
                                | Detail::Retry { .. }
                                | Detail::ForEach {
                                    concurrency: 2..,
                                    ..
                                }
                        )
                        || matches!(plan[frame.node].kind, Kind::Race { .. })
                });
                let restart_at = match outer {
                    Some((_, info))
                        if restarts_as_unit
                            || !(node.is_head() || matches!(node.kind, Kind::Round { .. })) =>
                    {
                        info.restart_at
                    }
                    _ => position,
                };
                self.frames.insert(
                    *id,
                    FrameInfo {
                        restart_at,
                        restarts_as_unit,
                        first_failure: None,
                        since: at,
                    },
                );
                if let (Kind::Compensation { .. }, Some(parent)) = (&node.kind, parent)
                    && let Some((_, compensation)) =
                        state.frame(*parent).compensations.last_key_value()
                {
                    self.spent.push((position, compensation.key));
                    self.record_failure(
                        Some(*parent),
                        self.restart_points.get(&compensation.key).copied(),
                    );
                }
            }
            EventKind::At(id, _, Change::CompensationRegistered) => drop(
                self.restart_points
                    .insert(state.frame(*id).key, self.info(*id).restart_at),
            ),
            EventKind::At(id, _, Change::ChildRequested(call)) => {
                if call.is_remembered {
                    self.repeatable_children.insert(state.frame(*id).key);
                }
                self.children.insert(
                    state.frame(*id).key,
                    (
                        position,
                        earlier_child::remember(state, plan, *id, call, at),
                    ),
                );
            }
            EventKind::At(
                id,
                _,
                Change::ChildEnded | Change::ChildAnswered(Outcome::Succeeded(_)),
            ) => {
                self.children
                    .entry(state.frame(*id).key)
                    .and_modify(|(_, child)| child.reopen = Reopen::Required);
            }
            EventKind::At(id, node, Change::Left(_)) => {
                let frame = state.frame(*id);
                let node = &plan[*node];
                let info = self.info(*id);
                // Frames that a rewind may return into keep their restart positions.
                if info.restarts_as_unit {
                    self.frames.remove(id);
                }
                let waited = matches!(
                    node.kind,
                    Kind::Task(_) | Kind::Child { .. } | Kind::Signal { .. } | Kind::Sleep { .. }
                );
                let cleans_up = state
                    .enclosing(Some(*id))
                    .any(|(_, frame)| plan[frame.node].shielded);
                match frame.outcome() {
                    _ if node.in_compensation => {}
                    Outcome::Succeeded(_) if waited && cleans_up => {
                        self.spent.push((position, frame.key))
                    }
                    Outcome::Succeeded(output) if waited => {
                        self.outputs
                            .push((position, frame.key, (output, frame.files.clone())))
                    }
                    outcome if outcome.is_ok() && node.kind.chooses() && !cleans_up => {
                        self.saved_times.push((position, frame.key, info.since))
                    }
                    outcome if !outcome.is_ok() => self
                        .record_failure(frame.parent, info.first_failure.or(Some(info.restart_at))),
                    _ => {}
                }
            }
            EventKind::Ended(Phase::Terminated, _) => {
                for (id, frame) in &state.frames {
                    let info = self.info(*id);
                    self.record_failure(
                        None,
                        info.first_failure
                            .or(frame.children.is_empty().then_some(info.restart_at)),
                    );
                }
            }
            EventKind::Rewound => {
                self.first_failure = None;
                self.frames
                    .values_mut()
                    .for_each(|info| info.first_failure = None);
            }
            _ => {}
        }
    }

    /// Returns what is known of the frame `id`. The frame that runs the compensations of an ended
    /// run was never entered, so that frame gets a default.
    fn info(&self, id: FrameId) -> FrameInfo {
        self.frames.get(&id).copied().unwrap_or(FrameInfo {
            restart_at: 1,
            restarts_as_unit: true,
            first_failure: None,
            since: Timestamp::MIN,
        })
    }

    fn record_failure(&mut self, frame: Option<FrameId>, at: Option<Position>) {
        let first_failure = frame
            .and_then(|frame| self.frames.get_mut(&frame))
            .map_or(&mut self.first_failure, |info| &mut info.first_failure);
        *first_failure = first_failure.iter().copied().chain(at).min();
    }
}

/// A position in a history, counted in events.
pub(super) type Position = usize;
