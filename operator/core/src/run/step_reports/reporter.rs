//! Replays a history, and records the executions of each step.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use pawl_protocol::{AttemptId, Excerpt, Execution, Failure, Nonce, Payload, Phase, error_type};

use super::attempts;
use super::shorten::{brief, shortened};
use super::stats::{StepStats, Totals};
use crate::plan::{Kind, Node, NodeId, Plan, Role, StepId};
use crate::run::event::{Change, Entry, EventKind};
use crate::run::frame::Frame;
use crate::run::frame_id::FrameId;
use crate::run::outcome::Outcome;
use crate::run::state::State;

/// The number of executions that are kept for each step, with an error and without one.
const MAX_KEPT_WITH_ERROR: usize = 20;
const MAX_KEPT_WITHOUT_ERROR: usize = 10;
/// The bytes of payload excerpts that are kept for a whole run, and the bounds on one excerpt.
const MAX_EXCERPT_TOTAL: usize = 16 << 20;
const EXCERPT: (usize, usize) = (256, 256 << 10);

/// Reads a run's history, and reports what each step has done.
#[derive(Debug)]
pub struct StepReporter {
    pub(super) plan: Arc<Plan>,
    pub(super) state: State,
    /// The only item or round of the outermost loops whose executions are kept.
    item: Option<u64>,
    excerpt: usize,
    pub(super) stats: Vec<StepStats>,
    begun: u64,
    pub(super) open: BTreeMap<FrameId, (StepId, Execution)>,
}

impl StepReporter {
    /// Creates a reporter for a run of `plan` that has not started. With an `item`, loops keep the
    /// executions of that item only.
    pub fn new(plan: Arc<Plan>, item: Option<u64>) -> Self {
        let mut stats: Vec<StepStats> = plan.steps.iter().map(|_| StepStats::default()).collect();
        let mut kept = plan.steps.len();
        // A step's nodes are numbered from the inside out.
        for (id, node) in (0..)
            .map(NodeId)
            .zip(&plan.nodes)
            .filter(|(_, node)| node.is_head())
        {
            stats[node.step.0 as usize].node.get_or_insert(id);
            kept += usize::from(node.role == Role::Instance || plan[node.step].in_loop)
                * (MAX_KEPT_WITH_ERROR + MAX_KEPT_WITHOUT_ERROR);
        }
        let excerpt = (MAX_EXCERPT_TOTAL / 2 / kept).clamp(EXCERPT.0, EXCERPT.1);
        Self {
            plan,
            state: State::default(),
            item,
            excerpt,
            stats,
            begun: 0,
            open: BTreeMap::new(),
        }
    }

    /// Starts from a `snapshot` that was taken at the time `at`, without the history before the
    /// snapshot.
    pub fn skip_to(&mut self, snapshot: State, at: Timestamp) {
        self.state = snapshot;
        self.reopen(at);
    }

    /// Applies the next entry of the history.
    pub fn read(&mut self, entry: &Entry) {
        let plan = self.plan.clone();
        let at = entry.at;
        for event in &entry.events {
            // Inspect an ending frame before the event removes it, and a new frame after the event
            // adds it.
            match &event.0 {
                EventKind::At(id, node, Change::Left(_)) => self.leave(at, *id, &plan[*node]),
                EventKind::Ended(..) => self.abandon(at),
                EventKind::Rewound => self.reset_rewound_steps(),
                _ => {}
            }
            self.state.replay(&plan, at, event);
            match &event.0 {
                EventKind::At(id, _, Change::Entered(..)) => self.enter(at, *id),
                EventKind::At(_, _, Change::Left(_)) => {}
                EventKind::At(id, node, change) => self.change(at, *id, &plan[*node], change),
                EventKind::Rewound => self.reopen(at),
                _ => {}
            }
        }
    }

    /// Treats every frame in progress as having started at the time `at`.
    fn reopen(&mut self, at: Timestamp) {
        for id in Vec::from_iter(self.state.frames.keys().copied()) {
            self.enter(at, id);
        }
    }

    fn totals(&mut self, step: StepId) -> &mut Totals {
        &mut self.stats[step.0 as usize].totals
    }

    /// Returns the execution that the frame `id` is part of.
    fn execution(&mut self, id: FrameId) -> Option<&mut Execution> {
        let plan = &self.plan;
        let state = &self.state;
        let step = plan[state.frame(id).node].step;
        let mut own = state
            .enclosing(Some(id))
            .take_while(|(_, frame)| plan[frame.node].step == step);
        let (head, _) = own.find(|(id, _)| self.open.contains_key(id))?;
        self.open.get_mut(&head).map(|(_, execution)| execution)
    }

    fn enter(&mut self, at: Timestamp, id: FrameId) {
        let plan = &self.plan;
        let state = &self.state;
        let frame = state.frame(id);
        let node = &plan[frame.node];
        let stats = &mut self.stats[node.step.0 as usize];
        let undo = matches!(node.kind, Kind::Compensation { .. });
        if node.role == Role::Step {
            stats.totals.first.get_or_insert((id, at));
        }
        if undo || stats.node == Some(frame.node) {
            stats.totals.counts(undo).running += 1;
            let indexes = state.indexes(plan, id);

            let execution = Execution {
                number: self.begun,
                indexes,
                undo,
                phase: Phase::Running,
                started_at: at,
                ended_at: None,
                queue: None,
                child: None,
                input: None,
                output: None,
                error: None,
                attempts: Vec::new(),
            };
            self.begun += 1;
            self.open.insert(id, (node.step, execution));
        }
        if self.is_retried(frame) && !matches!(node.kind, Kind::Task(_)) {
            self.begin_attempt(at, id, None);
        }
    }

    /// Returns true if `frame` is one attempt of its step's `retry`.
    fn is_retried(&self, frame: &Frame) -> bool {
        let plan = &self.plan;
        let state = &self.state;
        let is_retry = |parent| matches!(plan[state.frame(parent).node].kind, Kind::Retry { .. });
        frame.parent.is_some_and(is_retry)
            && !matches!(plan[frame.node].kind, Kind::Compensation { .. })
    }

    fn change(&mut self, at: Timestamp, id: FrameId, node: &Node, change: &Change) {
        self.change_attempt(at, id, change);
        if let Change::ItemsListed { items, .. } = change {
            self.totals(node.step).items.get_or_insert_default().total += items.count();
        }
        let (input, queue, child) = match change {
            Change::Scheduled(_, job) => (
                job.input.clone(),
                job.pod.is_none().then(|| job.queue.to_string()),
                None,
            ),
            Change::ChildRequested(call) => (call.input.clone(), None, Some(call.name.to_string())),
            Change::VarsSet(values) => (Payload::of(values), None, None),
            _ => return,
        };
        let input = Some(Excerpt::of(&input, self.excerpt));
        if let Some(execution) = self.execution(id) {
            execution.input = input;
            execution.queue = queue;
            execution.child = child;
        }
    }

    /// Records a new attempt in `frame`. An attempt that has a `nonce` waits for a worker.
    fn begin_attempt(&mut self, at: Timestamp, frame: FrameId, nonce: Option<Nonce>) {
        let run = self.state.origin.id;
        let id = nonce.map(|nonce| AttemptId { run, nonce });
        let step = self.plan[self.state.frame(frame).node].step;
        let counts = self
            .execution(frame)
            .is_some_and(|execution| attempts::begin(execution, at, id));
        self.totals(step).attempts += u64::from(counts);
    }

    fn change_attempt(&mut self, at: Timestamp, frame: FrameId, change: &Change) {
        match change {
            Change::Scheduled(nonce, _) | Change::Requeued(nonce) => {
                self.begin_attempt(at, frame, Some(*nonce))
            }
            Change::Leased(worker, number, _) => {
                if let Some(execution) = self.execution(frame) {
                    attempts::lease(execution, at, worker, *number);
                }
            }
            // An attempt that was told to stop ends later, with the outcome of its frame.
            Change::Lost(_) | Change::Abandoned(..) if self.state.frame(frame).is_stopping() => {}
            change => {
                if let Some(why) = change.loss() {
                    let lost = Failure::new(error_type::LOST, why);
                    self.end_attempt(at, frame, Phase::Failed, Some(&lost));
                }
            }
        }
    }

    fn end_attempt(
        &mut self,
        at: Timestamp,
        frame: FrameId,
        phase: Phase,
        error: Option<&Failure>,
    ) {
        if let Some(execution) = self.execution(frame) {
            attempts::end(execution, at, phase, error);
        }
    }

    fn leave(&mut self, at: Timestamp, id: FrameId, node: &Node) {
        let frame = self.state.frame(id);
        let outcome = frame.outcome();
        let error = if let Outcome::Failed(error) = &outcome {
            Some(error.clone())
        } else {
            frame.caught.clone()
        };
        if matches!(node.kind, Kind::Task(_)) || self.is_retried(frame) {
            self.end_attempt(at, id, outcome.phase(), error.as_deref());
        }
        let totals = self.totals(node.step);
        if node.role == Role::Step {
            totals.last = Some((at, outcome.phase()));
            totals.error = error.as_deref().map(brief).or(totals.error.take());
        }
        if let (
            Kind::Round {
                variable: Some(_), ..
            },
            Some(items),
            true,
        ) = (&node.kind, &mut totals.items, outcome.is_ok())
        {
            items.done += 1;
        }
        if let Some((step, mut execution)) = self.open.remove(&id) {
            // Groups collect their children's outputs only for a reader.
            if let Outcome::Succeeded(output) = &outcome
                && (node.wanted || !is_group(&self.plan, node))
            {
                execution.output = Some(Excerpt::of(output, self.excerpt));
            }
            execution.error = error.map(|error| shortened(&error, self.excerpt));
            self.close(
                at,
                step,
                Execution {
                    phase: outcome.phase(),
                    ..execution
                },
            );
        }
    }

    fn close(&mut self, at: Timestamp, step: StepId, mut execution: Execution) {
        execution.ended_at = Some(at);
        let is_wanted = self.is_wanted(&execution);
        let stats = &mut self.stats[step.0 as usize];
        let counts = stats.totals.counts(execution.undo);
        counts.running -= 1;
        counts.caught +=
            u64::from(execution.phase == Phase::Succeeded && execution.error.is_some());
        *match execution.phase {
            Phase::Succeeded => &mut counts.succeeded,
            Phase::Failed => &mut counts.failed,
            Phase::Skipped => &mut counts.skipped,
            _ => &mut counts.cancelled,
        } += 1;
        if is_wanted {
            let (kept, most) = if execution.error.is_some() {
                (&mut stats.with_error, MAX_KEPT_WITH_ERROR)
            } else {
                (&mut stats.without_error, MAX_KEPT_WITHOUT_ERROR)
            };
            kept.push_back(execution);
            kept.drain(..kept.len().saturating_sub(most));
        }
    }

    pub(super) fn is_wanted(&self, execution: &Execution) -> bool {
        self.item
            .is_none_or(|item| execution.indexes.first() == Some(&item))
    }

    /// Marks all work in progress as terminated. Only a terminated run ends with frames in
    /// progress.
    fn abandon(&mut self, at: Timestamp) {
        let frames = self
            .state
            .frames
            .iter()
            .map(|(id, frame)| (*id, self.plan[frame.node].step));
        for (id, step) in frames.collect::<Vec<_>>() {
            self.end_attempt(at, id, Phase::Terminated, None);
            self.totals(step).last = Some((at, Phase::Terminated));
        }
        for (step, execution) in std::mem::take(&mut self.open).into_values() {
            self.close(
                at,
                step,
                Execution {
                    phase: Phase::Terminated,
                    ..execution
                },
            );
        }
    }

    /// Resets the totals of the steps that a rewind discards. Their executions are kept, as a
    /// record of the earlier work.
    fn reset_rewound_steps(&mut self) {
        let Some(rewind) = &self.state.rewind else {
            return;
        };
        for StepStats { totals, .. } in &mut self.stats {
            if totals
                .first
                .is_some_and(|(first, _)| first >= rewind.first_frame())
            {
                *totals = Totals::default();
            } else if totals
                .last
                .is_some_and(|(_, phase)| !matches!(phase, Phase::Succeeded | Phase::Skipped))
            {
                totals.last = None;
                totals.error = None;
                totals.executions.failed = 0;
                totals.executions.cancelled = 0;
            }
        }
    }
}

/// Returns true if `node` wraps a list of steps.
fn is_group(plan: &Plan, node: &Node) -> bool {
    node.kind
        .children()
        .first()
        .is_some_and(|&body| plan[body].step != node.step || is_group(plan, &plan[body]))
}
