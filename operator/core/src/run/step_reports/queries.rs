//! Builds the API's step reports and executions from a [`StepReporter`].

use std::collections::BTreeMap;

use pawl_protocol::{ApiError, Execution, Phase, StepReport, Wait};

use super::reporter::StepReporter;
use super::stats::Totals;
use crate::plan::{Role, StepId};
use crate::run::view::Viewer;

const MAX_WAITS: usize = 3;
const MAX_RUNNING: usize = 10;

impl StepReporter {
    /// Reports on every step. A history cannot show why a task has no worker, so the `waits` of the
    /// run's view take precedence.
    pub fn steps(&self, waits: &[Wait]) -> Vec<StepReport> {
        let plan = &self.plan;
        let state = &self.state;
        let viewer = Viewer { plan, state };
        let mut live: Vec<(bool, Vec<String>)> = vec![Default::default(); plan.steps.len()];
        for (id, frame) in &state.frames {
            let node = &plan[frame.node];
            let (is_running, waiting) = &mut live[node.step.0 as usize];
            *is_running |= node.role == Role::Step;
            if waiting.len() < MAX_WAITS {
                waiting.extend(viewer.wait(*id, frame, &|_| None).map(|wait| wait.what));
            }
        }
        let outside_loops: BTreeMap<_, _> = viewer
            .steps()
            .into_iter()
            .map(|(id, view)| (id, view.phase))
            .collect();
        let open: BTreeMap<_, _> = self
            .open
            .values()
            .map(|(step, execution)| (*step, execution))
            .collect();
        // A step that has not started was skipped if an enclosing step has ended.
        let mut passed_until = StepId(0);
        let steps = (1..)
            .map(StepId)
            .zip(plan.outline())
            .zip(live.into_iter().skip(1));
        let reports = steps.map(|((id, outline), (is_running, waiting))| {
            let stats = &self.stats[id.0 as usize];
            let phase = match (outside_loops.get(&id), stats.totals.last) {
                _ if is_running => Phase::Running,
                (Some(Phase::Skipped), Some((_, Phase::Terminated))) => Phase::Terminated,
                (Some(phase), _) => *phase,
                (None, _) => stats.totals.phase(id < passed_until),
            };
            if phase.has_ended() && !outline.in_loop {
                passed_until = passed_until.max(plan[id].end);
            }
            let messages = waits
                .iter()
                .filter(|wait| wait.step == outline.name)
                .map(|wait| wait.what.clone());
            let mut messages: Vec<_> = messages.take(MAX_WAITS).collect();
            messages = if messages.is_empty() || waiting.is_empty() {
                waiting
            } else {
                messages
            };
            messages.dedup();

            let is_single = !(outline.in_loop || outline.for_each || outline.repeat);
            let kept = stats
                .with_error
                .iter()
                .chain(&stats.without_error)
                .chain(open.get(&id).copied());
            let attempts = kept
                .filter(|_| is_single)
                .flat_map(|execution| &execution.attempts);
            let mut spans: Vec<_> = attempts.map(|attempt| attempt.span).collect();
            spans.sort_by_key(|span| span.queued_at);

            let Totals {
                first,
                last,
                items,
                executions,
                undos,
                attempts,
                ..
            } = stats.totals;
            StepReport {
                phase,
                started_at: first.map(|(_, at)| at),
                ended_at: last.filter(|_| !is_running).map(|(at, _)| at),
                items,
                executions,
                undos,
                attempts,
                waiting: messages,
                error: stats.totals.error.clone(),
                spans,
                outline,
            }
        });
        reports.collect()
    }

    /// Returns the kept executions of the step `name`, in the order in which they started.
    pub fn executions(&self, name: &str) -> Result<Vec<Execution>, ApiError> {
        let step = self.plan.step_named(name)?;
        let stats = &self.stats[step.0 as usize];
        let open = self
            .open
            .values()
            .filter(|(of, execution)| *of == step && self.is_wanted(execution));
        let open = open.map(|(_, execution)| execution).take(MAX_RUNNING);
        let mut kept: Vec<_> = stats
            .with_error
            .iter()
            .chain(&stats.without_error)
            .chain(open)
            .cloned()
            .collect();
        kept.sort_by_key(|execution| (execution.number, execution.started_at));
        Ok(kept)
    }
}
