//! What each step of a run has done, worked out from its history when somebody asks.
//!
//! The interpreter forgets a step's times, input and attempts as soon as it can. A [`StepReporter`] replays the history beside
//! it, and keeps counts of every step's executions and a few of them whole, so its size does not grow with a loop's.

mod attempts;
mod report;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use jiff::Timestamp;
use pawl_protocol::{Counts, Excerpt, Execution, Failure, Payload, Phase, Progress, clipped};

use super::event::{Change, Fact};
use super::frame::Frame;
use super::{Entry, FrameId, Outcome, Run, State};
use crate::plan::{Kind, Node, NodeId, Plan, Role, StepId};

/// How many of a step's executions are kept that ended with an error, and how many others.
const TROUBLED: usize = 20;
const UNTROUBLED: usize = 10;
/// The bytes of payloads that are kept of a whole run, and the least and the most of any one.
const ALLOWANCE: usize = 16 << 20;
const EXCERPT: (usize, usize) = (256, 256 << 10);
const BRIEF_MESSAGE: usize = 300;

/// The fold of a history, for people.
#[derive(Debug)]
pub struct StepReporter {
    run: Run,
    /// The only item or round of the outermost loops whose executions are kept.
    item: Option<u64>,
    excerpt: usize,
    tallies: Vec<Tally>,
    begun: u64,
    open: BTreeMap<FrameId, (StepId, Execution)>,
}

/// What is known of one step.
#[derive(Debug, Default)]
struct Tally {
    /// The node that is entered once for each execution: the step's innermost head.
    node: Option<NodeId>,
    sums: Sums,
    troubled: VecDeque<Execution>,
    untroubled: VecDeque<Execution>,
}

/// What a rewind takes back.
#[derive(Debug, Default)]
struct Sums {
    first: Option<(FrameId, Timestamp)>,
    last: Option<(Timestamp, Phase)>,
    error: Option<Failure>,
    items: Option<Progress>,
    executions: Counts,
    undos: Counts,
    attempts: u64,
}

impl StepReporter {
    /// The trace of a run of `plan` that has not begun. With an `item`, loops keep the executions of that one only.
    pub fn new(plan: Arc<Plan>, item: Option<u64>) -> Self {
        let mut tallies: Vec<Tally> = plan.steps.iter().map(|_| Tally::default()).collect();
        let mut kept = plan.steps.len();
        // A step's nodes are numbered from the inside out.
        for (id, node) in (0..)
            .map(NodeId)
            .zip(&plan.nodes)
            .filter(|(_, node)| node.is_head())
        {
            tallies[node.step.0 as usize].node.get_or_insert(id);
            kept += usize::from(node.role == Role::Instance || plan[node.step].in_loop)
                * (TROUBLED + UNTROUBLED);
        }
        let excerpt = (ALLOWANCE / 2 / kept).clamp(EXCERPT.0, EXCERPT.1);
        Self {
            run: Run::recover(plan, None, []),
            item,
            excerpt,
            tallies,
            begun: 0,
            open: BTreeMap::new(),
        }
    }

    /// Begins at a `checkpoint` of the time `at`, knowing nothing of what came before it.
    pub fn skip_to(&mut self, checkpoint: State, at: Timestamp) {
        self.run.state = checkpoint;
        self.reopen(at);
    }

    /// Takes in the next entry of the history.
    pub fn read(&mut self, entry: &Entry) {
        let (plan, at) = (self.run.plan.clone(), entry.at);
        for event in &entry.events {
            // A frame can be looked at only before it is gone, and only after it has come.
            match &event.0 {
                Fact::At(id, node, Change::Left(_)) => self.leave(at, *id, &plan[*node]),
                Fact::Ended(..) => self.abandon(at),
                Fact::Rewound => self.take_back(),
                _ => {}
            }
            self.run.state.replay(&plan, at, event);
            match &event.0 {
                Fact::At(id, _, Change::Entered(..)) => self.enter(at, *id),
                Fact::At(_, _, Change::Left(_)) => {}
                Fact::At(id, node, change) => self.change(at, *id, &plan[*node], change),
                Fact::Rewound => self.reopen(at),
                _ => {}
            }
        }
    }

    /// Takes all that is in progress to have begun `at` this time.
    fn reopen(&mut self, at: Timestamp) {
        for id in Vec::from_iter(self.run.state.frames.keys().copied()) {
            self.enter(at, id);
        }
    }

    fn sums(&mut self, step: StepId) -> &mut Sums {
        &mut self.tallies[step.0 as usize].sums
    }

    /// The execution that the frame `id` is part of.
    fn execution(&mut self, id: FrameId) -> Option<&mut Execution> {
        let (plan, state) = (&self.run.plan, &self.run.state);
        let step = plan[state.frame(id).node].step;
        let mut own = state
            .around(Some(id))
            .take_while(|(_, frame)| plan[frame.node].step == step);
        let (head, _) = own.find(|(id, _)| self.open.contains_key(id))?;
        self.open.get_mut(&head).map(|(_, execution)| execution)
    }

    fn enter(&mut self, at: Timestamp, id: FrameId) {
        let (plan, state) = (&self.run.plan, &self.run.state);
        let frame = state.frame(id);
        let node = &plan[frame.node];
        let (tally, undo) = (
            &mut self.tallies[node.step.0 as usize],
            matches!(node.kind, Kind::Undo { .. }),
        );
        if node.role == Role::Step {
            tally.sums.first.get_or_insert((id, at));
        }
        if undo || tally.node == Some(frame.node) {
            tally.sums.counts(undo).running += 1;
            let indexes = state.indexes(plan, id);
            let (ended_at, queue, child, input, output, error, attempts) = Default::default();
            let (number, phase, started_at) = (self.begun, Phase::Running, at);
            let execution = Execution {
                number,
                indexes,
                undo,
                phase,
                started_at,
                ended_at,
                queue,
                child,
                input,
                output,
                error,
                attempts,
            };
            self.begun += 1;
            self.open.insert(id, (node.step, execution));
        }
        if self.is_retried(frame) && !matches!(node.kind, Kind::Task(_)) {
            self.begin_attempt(at, id, None);
        }
    }

    /// Whether `frame` is one attempt of its step's `retry`.
    fn is_retried(&self, frame: &Frame) -> bool {
        let (plan, state) = (&self.run.plan, &self.run.state);
        let is_retry = |parent| matches!(plan[state.frame(parent).node].kind, Kind::Retry { .. });
        frame.parent.is_some_and(is_retry) && !matches!(plan[frame.node].kind, Kind::Undo { .. })
    }

    fn change(&mut self, at: Timestamp, id: FrameId, node: &Node, change: &Change) {
        self.change_attempt(at, id, change);
        if let Change::Listed { items, .. } = change {
            self.sums(node.step).items.get_or_insert_default().total += items.count();
        }
        let (input, queue, child) = match change {
            Change::Scheduled(_, job) => (
                job.input.clone(),
                job.pod.is_none().then(|| job.queue.to_string()),
                None,
            ),
            Change::Called(call) => (call.input.clone(), None, Some(call.name.to_string())),
            Change::Assigned(values) => (Payload::of(values), None, None),
            _ => return,
        };
        let input = Some(Excerpt::of(&input, self.excerpt));
        if let Some(execution) = self.execution(id) {
            (execution.input, execution.queue, execution.child) = (input, queue, child);
        }
    }

    fn leave(&mut self, at: Timestamp, id: FrameId, node: &Node) {
        let frame = self.run.state.frame(id);
        let outcome = frame.outcome();
        let error = if let Outcome::Failed(error) = &outcome {
            Some(error.clone())
        } else {
            frame.caught.clone()
        };
        if matches!(node.kind, Kind::Task(_)) || self.is_retried(frame) {
            self.end_attempt(at, id, outcome.phase(), error.as_deref());
        }
        let sums = self.sums(node.step);
        if node.role == Role::Step {
            sums.last = Some((at, outcome.phase()));
            sums.error = error.as_deref().map(brief).or(sums.error.take());
        }
        if let (
            Kind::Round {
                variable: Some(_), ..
            },
            Some(items),
            true,
        ) = (&node.kind, &mut sums.items, outcome.is_ok())
        {
            items.done += 1;
        }
        if let Some((step, mut execution)) = self.open.remove(&id) {
            // Groups collect their children's outputs only for a reader.
            if let Outcome::Succeeded(output) = &outcome
                && (node.wanted || !is_group(&self.run.plan, node))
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
        let (is_wanted, tally) = (
            self.is_wanted(&execution),
            &mut self.tallies[step.0 as usize],
        );
        let counts = tally.sums.counts(execution.undo);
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
                (&mut tally.troubled, TROUBLED)
            } else {
                (&mut tally.untroubled, UNTROUBLED)
            };
            kept.push_back(execution);
            kept.drain(..kept.len().saturating_sub(most));
        }
    }

    fn is_wanted(&self, execution: &Execution) -> bool {
        self.item
            .is_none_or(|item| execution.indexes.first() == Some(&item))
    }

    /// Only a run that is terminated ends with frames in progress.
    fn abandon(&mut self, at: Timestamp) {
        let frames = self
            .run
            .state
            .frames
            .iter()
            .map(|(id, frame)| (*id, self.run.plan[frame.node].step));
        for (id, step) in frames.collect::<Vec<_>>() {
            self.end_attempt(at, id, Phase::Terminated, None);
            self.sums(step).last = Some((at, Phase::Terminated));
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

    /// Starts afresh the sums of the steps that a rewind comes before. Their executions stay, as what went before.
    fn take_back(&mut self) {
        let Some(rewind) = &self.run.state.rewind else {
            return;
        };
        for Tally { sums, .. } in &mut self.tallies {
            if sums
                .first
                .is_some_and(|(first, _)| first >= rewind.first_frame())
            {
                *sums = Sums::default();
            } else if sums
                .last
                .is_some_and(|(_, phase)| !matches!(phase, Phase::Succeeded | Phase::Skipped))
            {
                (
                    sums.last,
                    sums.error,
                    sums.executions.failed,
                    sums.executions.cancelled,
                ) = (None, None, 0, 0);
            }
        }
    }
}

impl Sums {
    fn counts(&mut self, undo: bool) -> &mut Counts {
        if undo {
            &mut self.undos
        } else {
            &mut self.executions
        }
    }
}

/// Whether what `node` wraps is a list of steps.
fn is_group(plan: &Plan, node: &Node) -> bool {
    node.kind
        .children()
        .first()
        .is_some_and(|&body| plan[body].step != node.step || is_group(plan, &plan[body]))
}

fn shortened(error: &Failure, max: usize) -> Failure {
    let details = Some(&error.details)
        .filter(|details| details.size() <= max)
        .cloned()
        .unwrap_or_default();
    let (kind, message) = (clipped(&error.kind, max), clipped(&error.message, max));
    Failure {
        kind,
        message,
        details,
        step: error.step.clone(),
        retryable: error.retryable,
    }
}

fn brief(error: &Failure) -> Failure {
    Failure {
        details: Payload::null(),
        ..shortened(error, BRIEF_MESSAGE)
    }
}
