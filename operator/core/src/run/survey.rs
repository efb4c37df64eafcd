//! What a retry needs to know of a history.

use std::collections::BTreeMap;

use jiff::Timestamp;
use pawl_protocol::{Payload, Phase};
use uuid::Uuid;

use super::children::EarlierChild;
use super::event::{Change, Fact};
use super::frame::Detail;
use super::rewind::Position;
use super::{Event, FrameId, Outcome, Reopen, State};
use crate::plan::{Kind, Plan};

#[derive(Default)]
pub(super) struct Survey {
    frames: BTreeMap<FrameId, Place>,
    /// Where to go back to, to do the step with this key again.
    anchors: BTreeMap<Uuid, Position>,
    /// Where to go back to, to be before all that kept the run from succeeding.
    pub trouble: Option<Position>,
    pub spent: Vec<(Position, Uuid)>,
    pub clocks: Vec<(Position, Uuid, Timestamp)>,
    pub outputs: Vec<(Position, Uuid, (Payload, Payload))>,
    /// The last child of each step, by the key of the step.
    pub children: BTreeMap<Uuid, (Position, EarlierChild)>,
}

#[derive(Clone, Copy)]
struct Place {
    /// Where to go back to, to do this frame again.
    anchor: Position,
    /// Whether frames within it must go back to its anchor too.
    is_whole: bool,
    trouble: Option<Position>,
    since: Timestamp,
}

impl Survey {
    pub(super) fn see(
        &mut self,
        plan: &Plan,
        state: &State,
        position: Position,
        at: Timestamp,
        event: &Event,
    ) {
        match &event.0 {
            Fact::At(id, node, Change::Entered(parent, _)) => {
                let node = &plan[*node];
                let outer = parent.map(|parent| (state.frame(parent), self.place(parent)));
                let is_whole = outer.is_some_and(|(frame, place)| {
                    place.is_whole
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
                let anchor = match outer {
                    Some((_, place))
                        if is_whole
                            || !(node.is_head() || matches!(node.kind, Kind::Round { .. })) =>
                    {
                        place.anchor
                    }
                    _ => position,
                };
                self.frames.insert(
                    *id,
                    Place {
                        anchor,
                        is_whole,
                        trouble: None,
                        since: at,
                    },
                );
                if let (Kind::Undo { .. }, Some(parent)) = (&node.kind, parent)
                    && let Some((_, undo)) = state.frame(*parent).undos.last_key_value()
                {
                    self.spent.push((position, undo.key));
                    self.blame(Some(*parent), self.anchors.get(&undo.key).copied());
                }
            }
            Fact::At(id, _, Change::Owed) => drop(
                self.anchors
                    .insert(state.frame(*id).key, self.place(*id).anchor),
            ),
            Fact::At(id, _, Change::Called(call)) => {
                self.children.insert(
                    state.frame(*id).key,
                    (position, state.child_of(plan, *id, call, at)),
                );
            }
            Fact::At(id, _, Change::ChildEnded | Change::Answered(Outcome::Succeeded(_))) => {
                self.children
                    .entry(state.frame(*id).key)
                    .and_modify(|(_, child)| child.reopen = Reopen::Required);
            }
            Fact::At(id, node, Change::Left(_)) => {
                let (frame, node, place) = (state.frame(*id), &plan[*node], self.place(*id));
                // Frames that a rewind may come back into keep their anchors.
                if place.is_whole {
                    self.frames.remove(id);
                }
                let waited = matches!(
                    node.kind,
                    Kind::Task(_) | Kind::Child { .. } | Kind::Signal { .. } | Kind::Sleep { .. }
                );
                let cleans_up = state
                    .around(Some(*id))
                    .any(|(_, frame)| plan[frame.node].shielded);
                match frame.outcome() {
                    _ if node.undoes => {}
                    Outcome::Succeeded(_) if waited && cleans_up => {
                        self.spent.push((position, frame.key))
                    }
                    Outcome::Succeeded(output) if waited => {
                        self.outputs
                            .push((position, frame.key, (output, frame.files.clone())))
                    }
                    outcome if outcome.is_ok() && node.kind.chooses() && !cleans_up => {
                        self.clocks.push((position, frame.key, place.since))
                    }
                    outcome if !outcome.is_ok() => {
                        self.blame(frame.parent, place.trouble.or(Some(place.anchor)))
                    }
                    _ => {}
                }
            }
            Fact::Ended(Phase::Terminated, _) => {
                for (id, frame) in &state.frames {
                    let place = self.place(*id);
                    self.blame(
                        None,
                        place
                            .trouble
                            .or(frame.children.is_empty().then_some(place.anchor)),
                    );
                }
            }
            Fact::Rewound => {
                self.trouble = None;
                self.frames
                    .values_mut()
                    .for_each(|place| place.trouble = None);
            }
            _ => {}
        }
    }

    /// The frame that hosts the undos of an ended run was never entered.
    fn place(&self, id: FrameId) -> Place {
        self.frames.get(&id).copied().unwrap_or(Place {
            anchor: 1,
            is_whole: true,
            trouble: None,
            since: Timestamp::MIN,
        })
    }

    fn blame(&mut self, frame: Option<FrameId>, at: Option<Position>) {
        let trouble = frame
            .and_then(|frame| self.frames.get_mut(&frame))
            .map_or(&mut self.trouble, |place| &mut place.trouble);
        *trouble = trouble.iter().copied().chain(at).min();
    }
}
