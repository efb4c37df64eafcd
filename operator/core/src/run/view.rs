//! Builds the view of a run that the API shows.

use std::collections::BTreeMap;
use std::sync::Arc;

use pawl_protocol::{
    AttemptId, POD_QUEUE, Phase, Progress, RunSummary, RunView, StepView, Wait, WaitReason, clipped,
};

use super::frame::{AttemptStatus, Detail, Frame, Timer};
use super::frame_id::FrameId;
use super::state::State;
use super::task::TaskRef;
use crate::plan::{Kind, Plan, Role, StepId};

const MAX_WAITS: usize = 20;

/// Something outside the run that a step waits on, and about which the engine may know more.
#[derive(Clone, Copy, Debug)]
pub enum Dependency<'a> {
    /// An attempt that is ready on this queue.
    Task(AttemptId, &'a str),
    /// The template of a child.
    Template(&'a str),
}

/// The reason why a [`Dependency`] cannot make progress.
#[derive(Clone, Debug)]
pub enum Blocker {
    /// The queue or the template does not exist.
    NotFound,
    /// The queue is paused.
    Paused,
    /// The task's pod cannot start. The text describes the pod and the cause.
    Pod(String),
}

/// Looks up the [`Blocker`] of a [`Dependency`], if it has one.
pub type BlockedReason<'a> = &'a dyn Fn(Dependency) -> Option<Blocker>;

/// Describes a run from its plan and its state.
pub(super) struct Viewer<'a> {
    pub plan: &'a Plan,
    pub state: &'a State,
}

impl Viewer<'_> {
    /// Builds the whole view.
    pub(super) fn view(&self, blocked_reason: BlockedReason) -> RunView {
        let state = self.state;
        let RunSummary {
            name,
            id,
            phase,
            output,
            error,
        } = state.summary();
        let steps = self.steps();
        let top = steps
            .iter()
            .filter(|(id, view)| view.depth == 0 && !self.plan[*id].in_handler);
        let done = top
            .clone()
            .filter(|(id, _)| state.steps.contains_key(id))
            .count() as u64;
        let waits = state
            .frames
            .iter()
            .filter_map(|(id, frame)| self.wait(*id, frame, blocked_reason));
        RunView {
            name,
            id,
            phase,
            output,
            error,
            template: state.origin.template.as_deref().map(str::to_owned),
            labels: state.origin.labels.clone(),
            started_at: state.started_at,
            ended_at: state.ended_at(),
            paused: state.paused,
            progress: Progress {
                done,
                total: top.count() as u64,
            },
            waiting: waits.take(MAX_WAITS).collect(),
            stalled: state.frames.values().find_map(|frame| self.stall(frame)),
            steps: steps.into_iter().map(|(_, view)| view).collect(),
            input: state.input.clone(),
            vars: state.vars.clone(),
            unread_signals: state
                .inbox
                .unread
                .iter()
                .map(|(name, signals)| (name.to_string(), signals.len()))
                .collect(),
            failed_undos: state
                .failed_compensations
                .iter()
                .map(|failure| (**failure).clone())
                .collect(),
        }
    }

    pub(super) fn steps(&self) -> Vec<(StepId, StepView)> {
        let plan = self.plan;
        let state = self.state;
        let mut running: BTreeMap<StepId, Option<Progress>> = BTreeMap::new();
        for frame in state
            .frames
            .values()
            .filter(|frame| !plan[frame.node].in_compensation)
        {
            let node = &plan[frame.node];
            if let Detail::ForEach { items, .. } = &frame.detail {
                running.insert(
                    node.step,
                    Some(Progress {
                        done: frame.entered.saturating_sub(frame.children.len() as u64),
                        total: items.count(),
                    }),
                );
            } else if node.role == Role::Step {
                running.entry(node.step).or_default();
            }
        }
        // A step that has no record was skipped if an enclosing step has ended.
        let mut passed_until = if state.has_ended() {
            plan[StepId(0)].end
        } else {
            StepId(0)
        };
        let listed = (0..)
            .map(StepId)
            .zip(&plan.steps)
            .skip(1)
            .filter(|(_, step)| !step.in_loop);
        let views = listed.map(|(id, step)| {
            let record = state.steps.get(&id);
            let phase = match record {
                _ if running.contains_key(&id) => Phase::Running,
                Some(record) => record.phase,
                None if id < passed_until => Phase::Skipped,
                None => Phase::Pending,
            };
            passed_until = passed_until.max(record.map_or(id, |_| step.end));
            let error = record
                .filter(|_| phase != Phase::Cancelled)
                .and_then(|record| record.error.clone())
                .map(Arc::unwrap_or_clone);
            (
                id,
                StepView {
                    name: step.name.to_string(),
                    phase,
                    depth: step.depth,
                    items: running.get(&id).copied().flatten(),
                    error,
                },
            )
        });
        views.collect()
    }

    /// Describes what `frame` waits for, if the frame itself is waiting.
    pub(super) fn wait(
        &self,
        id: FrameId,
        frame: &Frame,
        blocked_reason: BlockedReason,
    ) -> Option<Wait> {
        let node = &self.plan[frame.node];
        let mut wait = match (&frame.detail, frame.timer, &node.kind) {
            (Detail::Attempt(attempt), ..) => match &attempt.status {
                AttemptStatus::Leased(worker) if frame.is_stopping() => {
                    plain_wait(format!("worker {} to stop", worker.host()))
                }
                AttemptStatus::Leased(worker) => {
                    plain_wait(format!("attempt {} on {}", attempt.number, worker.host()))
                }
                _ => match TaskRef::find(self.plan, self.state, id) {
                    Some(task) => {
                        let queue = &*attempt.job.queue;
                        task_wait(queue, blocked_reason(Dependency::Task(task.id(), queue)))
                    }
                    None => plain_wait("the run to be resumed".to_owned()),
                },
            },
            (Detail::AwaitingSignal(name), ..) => {
                named_wait(WaitReason::Signal, name, format!("signal {name}"))
            }
            (Detail::Child { name, template, .. }, ..) => {
                match blocked_reason(Dependency::Template(template)) {
                    Some(_) => named_wait(
                        WaitReason::TemplateNotFound,
                        template,
                        format!("template {template}, which does not exist"),
                    ),
                    None => named_wait(WaitReason::ChildRun, name, format!("child run {name}")),
                }
            }
            (
                Detail::Lock {
                    key, held: false, ..
                },
                ..,
            ) => plain_wait(format!("lock {key}")),
            (_, Timer::Set(due), Kind::Sleep { .. }) => {
                plain_wait(format!("the timer at {due:.0}"))
            }
            (_, Timer::Set(due), Kind::Repeat { .. }) => {
                plain_wait(format!("round {} at {due:.0}", frame.entered))
            }
            (_, Timer::Set(due), Kind::Retry { .. }) => Wait {
                what: format!(
                    "attempt {} at {due:.0}, after {}",
                    frame.entered + 1,
                    clipped(&frame.outcome().error()?.to_string(), 200)
                ),
                reason: Some(WaitReason::RetryBackoff),
                ..Wait::default()
            },
            _ => return None,
        };
        wait.step = self.plan[node.step].name.to_string();
        if node.in_compensation {
            wait.undo = true;
            wait.what.push_str(", to undo it");
        }
        Some(wait)
    }

    /// Describes a compensation that has failed and is being retried, which holds up the rest of
    /// the run.
    fn stall(&self, frame: &Frame) -> Option<String> {
        let node = &self.plan[frame.node];
        let error = frame
            .last
            .as_ref()
            .or(frame.prior.as_ref())
            .filter(|_| node.in_compensation && matches!(node.kind, Kind::Retry { .. }))?
            .error()?;
        Some(format!(
            "the undo of step {} keeps failing: {}: {}",
            self.plan[node.step].name,
            error.kind,
            clipped(&error.message, 500)
        ))
    }
}

/// Describes the wait of a task that no worker has taken from `queue`.
fn task_wait(queue: &str, blocker: Option<Blocker>) -> Wait {
    match blocker {
        Some(Blocker::NotFound) => named_wait(
            WaitReason::QueueNotFound,
            queue,
            format!("queue {queue}, which does not exist"),
        ),
        Some(Blocker::Paused) => named_wait(
            WaitReason::QueuePaused,
            queue,
            format!("queue {queue}, which is paused"),
        ),
        Some(Blocker::Pod(what)) => Wait {
            what,
            reason: Some(WaitReason::PodBlocked),
            ..Wait::default()
        },
        None if queue == POD_QUEUE => plain_wait("its pod to start".to_owned()),
        None => named_wait(
            WaitReason::Worker,
            queue,
            format!("a worker on queue {queue}"),
        ),
    }
}

fn plain_wait(what: String) -> Wait {
    Wait {
        what,
        ..Wait::default()
    }
}

fn named_wait(reason: WaitReason, name: &str, what: String) -> Wait {
    Wait {
        what,
        reason: Some(reason),
        name: Some(name.to_owned()),
        ..Wait::default()
    }
}
