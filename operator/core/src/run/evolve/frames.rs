//! Frames beginning and ending.

use std::ops::Bound;

use jiff::Timestamp;
use pawl_protocol::Payload;
use uuid::Uuid;

use super::Consequences;
use crate::plan::{Kind, NodeId, Plan, StepId, digest};
use crate::run::frame::{Contact, Detail, Frame, Outputs, Record, Timer};
use crate::run::scope::error_payload;
use crate::run::{FrameId, Outcome, State};

/// How many undos that gave up are kept for the run's view. History has them all.
const FAILED_UNDOS: usize = 20;

impl State {
    pub(super) fn enter(
        &mut self,
        plan: &Plan,
        at: Timestamp,
        id: FrameId,
        node: NodeId,
        parent: Option<FrameId>,
        slot: u64,
    ) {
        let outer_key = parent.map_or(self.origin.id.0, |parent| self.frame(parent).key);
        let mut frame = Box::new(Frame::new(node, parent, slot, outer_key));
        let node = &plan[node];
        if node.is_head() {
            let salt = self
                .salts
                .range(..=node.step)
                .next_back()
                .map_or(0, |(_, salt)| *salt);
            frame.key = self.fresh_key(&[
                outer_key.as_bytes(),
                plan[node.step].name.as_bytes(),
                &salt.to_le_bytes(),
            ]);
        }
        match &node.kind {
            Kind::Round { variable, .. } => {
                let item = parent.map_or_else(Payload::null, |parent| self.item(parent, slot));
                let text = item.canonical_text();
                frame.key =
                    self.fresh_key(&[outer_key.as_bytes(), &slot.to_le_bytes(), text.as_bytes()]);
                frame
                    .locals
                    .names
                    .extend(variable.clone().map(|name| (name, item)));
                frame
                    .locals
                    .names
                    .insert("index".to_owned(), Payload::of(&slot));
                frame.detail = Detail::Round {
                    since: at,
                    spent: Vec::new(),
                };
            }
            Kind::Parallel { dependants, .. } => {
                let mut unmet = vec![0; dependants.len()];
                dependants
                    .iter()
                    .flatten()
                    .for_each(|&step| unmet[step as usize] += 1);
                let ready = (0..)
                    .zip(&unmet)
                    .filter(|(_, count)| **count == 0)
                    .map(|(step, _)| step)
                    .collect();
                frame.detail = Detail::Parallel {
                    ready,
                    unmet,
                    outputs: Outputs::default(),
                };
            }
            Kind::Compensate { .. } => {
                let contact = if plan.compensates_task(frame.node) {
                    Contact::None
                } else {
                    Contact::Known
                };
                frame.detail = Detail::Compensate(contact);
            }
            Kind::Retry { .. } => frame.detail = Detail::Retry { lost: 0 },
            _ => {}
        }
        if let Some(parent) = parent {
            self.frame_mut(parent).children.insert(id);
            match node.kind {
                Kind::Undo { .. } => self.adopt_undo(plan, parent, &mut frame),
                _ => self.adopt(plan, parent, &mut frame),
            }
        }
        self.frames.insert(id, frame);
        self.next_frame = FrameId(id.0 + 1);
    }

    /// A key depends only on where its step is, so it is the same in every attempt, until an undo spends it.
    fn fresh_key(&self, place: &[&[u8]]) -> Uuid {
        let mut key = digest(place);
        while self.spent_keys.contains(&key) {
            key = digest(&[key.as_bytes()]);
        }
        key
    }

    fn spend_key(&mut self, plan: &Plan, within: Option<FrameId>, key: Uuid) {
        let is_round =
            |frame: &Frame| matches!(plan[frame.node].kind, Kind::Round { variable: None, .. });
        let round = self
            .around(within)
            .find(|(_, frame)| is_round(frame))
            .map(|(id, _)| id);
        if let Some(Detail::Round { spent, .. }) =
            round.map(|round| &mut self.frame_mut(round).detail)
        {
            spent.push(key);
        }
        self.spent_keys.insert(key);
    }

    fn item(&self, of: FrameId, index: u64) -> Payload {
        match &self.frame(of).detail {
            Detail::ForEach { items, .. } => items.get(index),
            _ => Payload::null(),
        }
    }

    fn adopt(&mut self, plan: &Plan, id: FrameId, child: &mut Frame) {
        let parent = self.frame_mut(id);
        let node = &plan[parent.node];
        parent.entered += 1;
        match (&node.kind, &mut parent.detail) {
            (_, Detail::Parallel { ready, .. }) => drop(ready.remove(&(child.slot as u32))),
            (Kind::Catch { .. } | Kind::Finally { .. }, _) if child.slot > 0 => {
                (parent.prior, parent.last) = (Some(parent.outcome()), None);
                let error = parent.prior.as_ref().and_then(Outcome::error);
                child
                    .locals
                    .names
                    .insert("error".to_owned(), error_payload(error.as_deref()));
                if matches!(node.kind, Kind::Catch { .. }) {
                    parent.caught = error;
                }
            }
            (Kind::Retry { .. }, _) if child.slot > 0 => {
                (parent.prior, parent.timer) = (parent.last.take(), Timer::Unset);
                child.checkpoint = parent.checkpoint.take();
                // A further attempt must not read what the steps within it made of the last one.
                if !node.undoes {
                    self.forget_records(id, node.step, plan[node.step].end);
                }
            }
            (Kind::Repeat { .. }, _) => parent.timer = Timer::Unset,
            _ => {}
        }
    }

    fn adopt_undo(&mut self, plan: &Plan, parent: FrameId, child: &mut Frame) {
        let Some((_, undo)) = self.frame_mut(parent).undos.pop_last() else {
            return;
        };
        child.key = digest(&[undo.key.as_bytes(), b"undo"]);
        child.locals = undo.locals;
        self.spend_key(plan, Some(parent), undo.key);
    }

    /// Where steps within the frame `within` leave their records, unless that is in the run itself.
    fn round_around(&self, within: Option<FrameId>) -> Option<FrameId> {
        self.around(within)
            .find(|(_, frame)| matches!(frame.detail, Detail::Round { .. }))
            .map(|(id, _)| id)
    }

    fn keep_record(&mut self, within: Option<FrameId>, step: StepId, record: Record) {
        if let Some(round) = self.round_around(within) {
            self.frame_mut(round).locals.steps.insert(step, record);
        } else {
            self.kept += record.output.size();
            self.kept -= self
                .steps
                .insert(step, record)
                .map_or(0, |old| old.output.size());
        }
    }

    /// Forgets the records of the steps between `after` and `before`.
    fn forget_records(&mut self, within: FrameId, after: StepId, before: StepId) {
        let steps = (Bound::Excluded(after), Bound::Excluded(before));
        if let Some(round) = self.round_around(Some(within)) {
            self.frame_mut(round)
                .locals
                .steps
                .extract_if(steps, |_, _| true)
                .for_each(drop);
        } else {
            self.kept -= self
                .steps
                .extract_if(steps, |_, _| true)
                .map(|(_, old)| old.output.size())
                .sum::<usize>();
        }
    }

    pub(super) fn leave(&mut self, plan: &Plan, id: FrameId, out: &mut Consequences) {
        self.set_timer(id, Timer::Unset);
        self.release_lock(id, out);
        let mut frame = self
            .frames
            .remove(&id)
            .expect("events name only frames that are in progress");
        self.weight -= frame.weight;
        let (node, outcome) = (&plan[frame.node], frame.outcome());
        if let Detail::ForEach { outputs, .. } | Detail::Satisfied(outputs) = &frame.detail
            && matches!(node.kind, Kind::ForEach { .. })
        {
            frame.files = Payload::of(&outputs.files.values().collect::<Vec<_>>());
        }
        if node.is_head() {
            let mut record = Record::of(&outcome, &frame);
            record.error = record.error.or(frame.caught.take());
            if !node.read {
                record.output = Payload::null();
            }
            self.keep_record(frame.parent, node.step, record);
        }
        match &node.kind {
            Kind::Round { variable: None, .. } => {
                frame.undos.clear();
                if let Detail::Round { spent, .. } = &frame.detail {
                    spent.iter().for_each(|key| _ = self.spent_keys.remove(key));
                }
            }
            // Its rounds' spent keys are forgotten, so if it is ever begun again it must start from a new one.
            Kind::Repeat { .. }
                if self
                    .around(frame.parent)
                    .any(|(_, frame)| matches!(frame.detail, Detail::Retry { .. })) =>
            {
                self.spend_key(plan, frame.parent, frame.key);
            }
            Kind::Undo { .. } if self.failed_undos.len() < FAILED_UNDOS => {
                self.failed_undos.extend(outcome.error())
            }
            _ => {}
        }
        match frame.parent {
            None => (self.outcome, self.undos) = (Some(outcome), frame.undos),
            Some(parent) => {
                self.frame_mut(parent).children.remove(&id);
                if !matches!(node.kind, Kind::Undo { .. }) {
                    self.frame_mut(parent).absorb(plan, *frame, outcome);
                }
                out.wake(parent);
            }
        }
    }
}

impl Frame {
    /// Takes in what a child leaves behind.
    fn absorb(&mut self, plan: &Plan, mut child: Frame, outcome: Outcome) {
        let node = &plan[self.node];
        self.caught = self.caught.take().or(child.caught);
        // Files and checkpoints belong to one step. A handler's are not those of the step that it handles.
        if plan[child.node].step == node.step
            && (child.slot == 0 || !matches!(node.kind, Kind::Catch { .. } | Kind::Finally { .. }))
        {
            self.files = if outcome.is_ok() {
                child.files
            } else {
                Payload::null()
            };
            self.checkpoint = child
                .checkpoint
                .filter(|_| matches!(node.kind, Kind::Retry { .. }));
        }
        if !plan[child.node].shielded {
            if self.undos.is_empty() {
                std::mem::swap(&mut self.undos, &mut child.undos);
            }
            self.undos.extend(child.undos);
        }
        if let (Detail::Retry { lost }, Detail::Attempt(attempt)) =
            (&mut self.detail, &child.detail)
        {
            *lost += attempt.lost
                - u32::from(outcome.error().is_some_and(|error| {
                    attempt.lost > 0 && error.kind == pawl_protocol::error_type::LOST
                }));
        }
        if let (Kind::Parallel { dependants, .. }, Detail::Parallel { ready, unmet, .. }) =
            (&node.kind, &mut self.detail)
        {
            for &step in &dependants[child.slot as usize] {
                unmet[step as usize] -= 1;
                ready.extend((unmet[step as usize] == 0).then_some(step));
            }
        }
        if let Detail::ForEach { outputs, .. }
        | Detail::Parallel { outputs, .. }
        | Detail::Satisfied(outputs) = &mut self.detail
            && node.wanted
        {
            outputs.bytes += outcome.output().size() + 1;
            outputs.by_slot.insert(child.slot, outcome.output());
        }
        if let Detail::ForEach { outputs, .. } | Detail::Satisfied(outputs) = &mut self.detail
            && matches!(node.kind, Kind::ForEach { .. })
            && plan[node.step].files_read
        {
            let files = if self.files.is_null() {
                Payload::of(&serde_json::Map::new())
            } else {
                self.files.clone()
            };
            outputs.bytes += files.size() + 1;
            outputs.files.insert(child.slot, files);
        }
        self.last = match (
            &node.kind,
            self.last.take(),
            self.prior.take_if(|_| plan[child.node].shielded),
        ) {
            // A `finally` can fail a step that succeeded, but never replaces an error.
            (_, _, Some(prior)) if !prior.is_ok() || outcome.is_ok() => Some(prior),
            (Kind::Race { .. }, Some(last), _)
                if matches!(last, Outcome::Succeeded(_)) || outcome == Outcome::Skipped =>
            {
                Some(last)
            }
            (Kind::ForEach { .. } | Kind::Parallel { .. }, Some(last), _) if !last.is_ok() => {
                Some(last)
            }
            _ => Some(outcome),
        };
    }
}
