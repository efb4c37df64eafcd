//! Leases begin with a matcher's grant. They end with a worker's result, a matcher's message or a
//! new `config`.

use pawl_protocol::{Abandoned, AttemptId, LogChunk, Report, RunId, WorkerId, error_type, limits};
use uuid::Uuid;

use super::{tasks, turns};
use crate::replica::machine::{MachineInput, TaskInput};
use crate::replica::owner::parts::telemetry::elapsed;
use crate::replica::owner::state::OwnerState;
use crate::types::answer::LeaseInfo;
use crate::types::batch::Log;
use crate::types::catalog::Catalog;
use crate::types::ids::Set;
use crate::types::notification::ChangeNotification;
use crate::types::peer_message::{LeaseEnd, OfferId, ToMatcher, ToOwner, WorkerResults};

pub fn handle_matcher_message(state: &mut OwnerState, message: ToOwner) {
    match message {
        ToOwner::Grant {
            attempt,
            offer,
            worker,
            config,
        } => grant(state, attempt, offer, worker, config),
        ToOwner::Pod {
            attempt,
            offer,
            is_wanted,
        } => set_pod_wanted(state, attempt, offer, is_wanted),
        ToOwner::WorkerResults(results) => accept_results(state, *results),
        ToOwner::End(attempt, end) => end_lease(state, attempt, end),
    }
}

/// Leases a ready attempt to `worker`. The grant is declined if this owner's catalog differs from
/// the matcher's.
fn grant(
    state: &mut OwnerState,
    attempt: AttemptId,
    offer: OfferId,
    worker: WorkerId,
    config: Option<Uuid>,
) {
    let Some(entry) = state.tasks.ready(attempt, offer) else {
        return;
    };
    let queue = entry.queue.clone();
    let key = entry.key;
    let has_pod = entry.has_pod;
    let rules = state.tasks.rules(&state.context, &queue);
    if rules.is_held || rules.config != config {
        state
            .commit
            .send_after_commit(None, queue, ToMatcher::Declined(attempt, offer));
        if has_pod {
            set_pod_wanted(state, attempt, offer, false);
        }
        return;
    }
    state.tasks.lease(attempt, worker.clone());
    turns::apply_ignoring_errors(
        state,
        attempt.run,
        MachineInput::Task(key, TaskInput::Lease(worker, config)),
    );
    // The task is gone only if its run has just been quarantined.
    let Some(task) = state.task(attempt) else {
        return;
    };
    // The wait of a later attempt would include the time that the lost attempts ran.
    if !task.has_lost_any() {
        let waited = elapsed(&state.context, task.since());
        state
            .tasks
            .meter(&state.context, &queue)
            .wait_seconds
            .observe(waited.as_secs_f64());
    }
    tasks::announce_lease(state, attempt);
}

fn set_pod_wanted(state: &mut OwnerState, attempt: AttemptId, offer: OfferId, is_wanted: bool) {
    if let Some(entry) = state.tasks.ready(attempt, offer) {
        entry.has_pod = is_wanted;
        state
            .commit
            .notify(ChangeNotification::Pod(entry.queue.tenant, attempt));
    }
}

/// Takes the logs, checkpoints and results of the attempts that the worker still has the lease of.
fn accept_results(state: &mut OwnerState, results: WorkerResults) {
    let WorkerResults {
        queue,
        worker,
        call,
        logs,
        checkpoints,
        results,
    } = results;
    let leased_task = |state: &OwnerState, attempt| {
        let entry = state.tasks.get(attempt)?;
        (entry.worker() == Some(&worker) && entry.queue == queue).then_some(entry.key)
    };
    for chunk in logs {
        if leased_task(state, chunk.attempt).is_some() {
            append_log(state, chunk);
        }
    }
    for checkpoint in checkpoints {
        if let Some(key) = leased_task(state, checkpoint.attempt) {
            let input = MachineInput::Task(key, TaskInput::Checkpoint(checkpoint.data));
            turns::apply_ignoring_errors(state, checkpoint.attempt.run, input);
        }
    }
    let mut refused = Vec::new();
    for report in results {
        let attempt = report.attempt;
        let is_result = report.abandoned.is_none();
        let has_lease = leased_task(state, attempt).is_some();
        #[cfg(test)]
        if !has_lease && !crate::types::safeguard::LEASE.holds() {
            accept_for_any_lease(state, report);
            continue;
        }
        let is_accepted = has_lease && accept_report(state, report);
        if is_result && !is_accepted {
            refused.push(attempt);
        }
    }
    state.commit.send_after_commit(
        None,
        queue,
        ToMatcher::ResultsCommitted {
            worker,
            call,
            refused,
        },
    );
}

/// Treats a stale result as an owner without the lease check would, so that the simulation can show
/// that it notices.
#[cfg(test)]
fn accept_for_any_lease(state: &mut OwnerState, report: Report) {
    let is_leased =
        |attempt: AttemptId, has_worker: bool| attempt.run == report.attempt.run && has_worker;
    let leased = state
        .tasks
        .iter()
        .find(|(attempt, entry)| is_leased(*attempt, entry.worker().is_some()));
    if let Some(attempt) = leased.map(|(attempt, _)| attempt) {
        accept_report(state, Report { attempt, ..report });
    }
}

fn append_log(state: &mut OwnerState, mut chunk: LogChunk) {
    let room = limits::LOGS.saturating_sub(chunk.offset) as usize;
    chunk.text.truncate(chunk.text.floor_char_boundary(room));
    if chunk.text.is_empty() {
        return;
    }
    let run = chunk.attempt.run;
    let task = state
        .task(chunk.attempt)
        .expect("a leased attempt is its run's task");
    let log = Log {
        step: task.step().clone(),
        attempt: task.number(),
        chunk,
    };
    state.runs[run].add_log(log);
    turns::mark_dirty(state, run);
}

/// Ends an attempt with its report. Returns false if the attempt is over, or began under an earlier
/// `config`.
pub fn accept_report(state: &mut OwnerState, report: Report) -> bool {
    if report.abandoned.is_none() {
        set_span_error(
            state,
            report.attempt,
            report.error.as_ref().map(|error| error.kind.as_str()),
        );
    }
    end_attempt(state, report.attempt, TaskInput::Report(report))
}

/// Ends a lease that its worker has not reported on.
pub fn end_lease(state: &mut OwnerState, attempt: AttemptId, end: LeaseEnd) {
    let Some(entry) = state
        .tasks
        .get(attempt)
        .filter(|entry| entry.worker().is_some())
    else {
        return;
    };
    if !matches!(end, LeaseEnd::Undelivered) {
        let queue = entry.queue.clone();
        state.tasks.meter(&state.context, &queue).lost.inc();
        set_span_error(state, attempt, Some(error_type::LOST));
    }
    let input = match end {
        LeaseEnd::Undelivered => TaskInput::Report(Report::abandoned(attempt, Abandoned::NotBegun)),
        LeaseEnd::Lost(reason) => TaskInput::Lose(reason),
        LeaseEnd::Expired => TaskInput::Expire,
    };
    end_attempt(state, attempt, input);
}

/// Ends every lease of a run that was quarantined in an earlier view.
pub fn forfeit(state: &mut OwnerState, run: RunId) {
    let attempts: Vec<_> = state.runs[run]
        .machine
        .tasks()
        .map(|(_, task)| task.id())
        .collect();
    for attempt in attempts {
        end_lease(
            state,
            attempt,
            LeaseEnd::Lost("its run was quarantined".to_owned()),
        );
    }
}

/// Ends an attempt with `input`. An attempt from before the configuration barrier is superseded
/// instead, so that its result is dropped. Returns true if `input` was applied.
fn end_attempt(state: &mut OwnerState, attempt: AttemptId, input: TaskInput) -> bool {
    let Some((task, entry)) = state.task(attempt).zip(state.tasks.get(attempt)) else {
        return false;
    };
    let is_superseded = entry.is_outdated && !task.is_at_most_once();
    let input = MachineInput::Task(
        entry.key,
        if is_superseded {
            TaskInput::Supersede
        } else {
            input
        },
    );
    turns::apply_ignoring_errors(state, attempt.run, input);
    !is_superseded
}

fn set_span_error(state: &mut OwnerState, attempt: AttemptId, error_type: Option<&str>) {
    if let Some(span) = state
        .tasks
        .get_mut(attempt)
        .and_then(|entry| entry.span.as_mut())
    {
        span.error = error_type.map(str::to_owned);
    }
}

/// Stops the leased attempts on the queues whose `config` differs from the one in the catalog
/// `before`.
pub fn raise_barriers(state: &mut OwnerState, before: &Catalog) {
    let changed = state
        .context
        .catalog
        .queues
        .iter()
        .filter(|(queue, settings)| {
            before
                .queues
                .get(queue)
                .map_or(!settings.config.is_null(), |old| {
                    old.config != settings.config
                })
        });
    let changed: Set<_> = changed.map(|(queue, _)| queue).collect();
    if changed.is_empty() {
        return;
    }
    let affected = state
        .tasks
        .iter()
        .filter(|(_, entry)| changed.contains(&entry.queue));
    for attempt in affected.map(|(attempt, _)| attempt).collect::<Vec<_>>() {
        tasks::stop_if_needed(state, attempt);
    }
}

/// The queue of a leased attempt, and the file that the attempt was given at `path`.
pub fn lease_info(state: &OwnerState, attempt: AttemptId, path: &str) -> Option<LeaseInfo> {
    let task = state.task(attempt).filter(|task| task.worker().is_some())?;
    Some(LeaseInfo {
        queue: state.tasks.get(attempt)?.queue.clone(),
        file: task.job().files.get(path).cloned(),
    })
}
