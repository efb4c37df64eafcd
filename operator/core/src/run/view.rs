//! A run as people see it.

use std::collections::BTreeMap;
use std::sync::Arc;

use pawl_protocol::{
    AttemptId, POD_QUEUE, Phase, Progress, RunSummary, RunView, StepView, Wait, clipped,
};

use super::frame::{Detail, Frame, Status, Timer};
use super::{FrameId, Run};
use crate::plan::{Kind, Role, StepId};

const MAX_WAITS: usize = 20;

/// Something that a step waits on, and of which the world outside the run may know more.
#[derive(Clone, Copy, Debug)]
pub enum Dependency<'a> {
    /// An attempt that is ready on this queue.
    Task(AttemptId, &'a str),
    /// The template of a child.
    Template(&'a str),
}

/// Says what stands in the way of an [`Dependency`], if anything does.
pub type BlockedReason<'a> = &'a dyn Fn(Dependency) -> Option<String>;

impl Run {
    /// All that there is to see of it.
    pub fn view(&self, blocked_reason: BlockedReason) -> RunView {
        let state = &self.state;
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
        let waits = state.frames.iter().filter_map(|(id, frame)| {
            let what = self.wait(*id, frame, blocked_reason)?;
            Some(Wait {
                step: self.plan[self.plan[frame.node].step].name.to_string(),
                what,
            })
        });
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
                .failed_undos
                .iter()
                .map(|failure| (**failure).clone())
                .collect(),
        }
    }

    pub(super) fn steps(&self) -> Vec<(StepId, StepView)> {
        let (plan, state) = (&self.plan, &self.state);
        let mut running: BTreeMap<StepId, Option<Progress>> = BTreeMap::new();
        for frame in state
            .frames
            .values()
            .filter(|frame| !plan[frame.node].undoes)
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
        // A step with no record was passed over if a step around it has ended.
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

    pub(super) fn wait(
        &self,
        id: FrameId,
        frame: &Frame,
        blocked_reason: BlockedReason,
    ) -> Option<String> {
        let hindered =
            |dependency, otherwise: String| blocked_reason(dependency).unwrap_or(otherwise);
        let node = &self.plan[frame.node];
        let what = match (&frame.detail, frame.timer, &node.kind) {
            (Detail::Attempt(attempt), ..) => match (&attempt.status, &*attempt.job.queue) {
                (Status::Leased(worker), _) if frame.is_stopping() => {
                    format!("worker {} to stop", worker.host())
                }
                (Status::Leased(worker), _) => {
                    format!("attempt {} on {}", attempt.number, worker.host())
                }
                (_, queue) => {
                    let usual = if queue == POD_QUEUE {
                        "its pod to start".to_owned()
                    } else {
                        format!("a worker on queue {queue}")
                    };
                    self.task(id).map_or_else(
                        || "the run to be resumed".to_owned(),
                        |task| hindered(Dependency::Task(task.id(), queue), usual),
                    )
                }
            },
            (Detail::Awaiting(name), ..) => format!("signal {name}"),
            (Detail::Child { name, template, .. }, ..) => {
                hindered(Dependency::Template(template), format!("child run {name}"))
            }
            (
                Detail::Lock {
                    key, held: false, ..
                },
                ..,
            ) => format!("lock {key}"),
            (_, Timer::Set(due), Kind::Sleep { .. }) => format!("the timer at {due:.0}"),
            (_, Timer::Set(due), Kind::Repeat { .. }) => {
                format!("round {} at {due:.0}", frame.entered)
            }
            (_, Timer::Set(due), Kind::Retry { .. }) => {
                format!(
                    "attempt {} at {due:.0}, after {}",
                    frame.entered + 1,
                    clipped(&frame.outcome().error()?.to_string(), 200)
                )
            }
            _ => return None,
        };
        Some(if node.undoes {
            format!("{what}, to undo it")
        } else {
            what
        })
    }

    /// An undo that has failed and is being retried holds up everything after it.
    fn stall(&self, frame: &Frame) -> Option<String> {
        let node = &self.plan[frame.node];
        let error = frame
            .last
            .as_ref()
            .or(frame.prior.as_ref())
            .filter(|_| node.undoes && matches!(node.kind, Kind::Retry { .. }))?
            .error()?;
        Some(format!(
            "the undo of step {} keeps failing: {}: {}",
            self.plan[node.step].name,
            error.kind,
            clipped(&error.message, 500)
        ))
    }
}
