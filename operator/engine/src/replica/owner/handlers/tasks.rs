//! Keeps the task index, and the matchers of the tasks' queues, in step with the runs.

use std::cmp::Reverse;

use pawl_protocol::{AttemptId, RunId, Task};

use crate::replica::owner::parts::task_index::NewTask;
use crate::replica::owner::parts::telemetry::{attempt_span, elapsed};
use crate::replica::owner::state::OwnerState;
use crate::types::ids::TaskKey;
use crate::types::notification::ChangeNotification;
use crate::types::peer_message::{Lease, ToMatcher};
use crate::types::safeguard::BARRIER;
use crate::types::span::Span;

/// The treatment of a ready task whose queue's window is full.
#[derive(Clone, Copy, PartialEq)]
pub enum Overflow {
    /// The task's run may be parked again.
    Park,
    /// The task stays in memory, since its run was loaded for that purpose.
    Keep,
}

/// Indexes a task and tells its matcher, unless a later event of the same turn has ended the task.
pub fn offer(state: &mut OwnerState, run: RunId, key: TaskKey, overflow: Overflow) {
    let window = (overflow == Overflow::Park).then(|| state.window());
    let resident = &mut state.runs[run];
    let Some(task) = resident
        .machine
        .task(key)
        .filter(|task| state.tasks.get(task.id()).is_none())
    else {
        return;
    };
    let attempt = task.id();
    let queue = resident.name.tenant.name(task.job().queue.clone());
    let priority = task.job().priority;
    let rank = (Reverse(priority), task.since(), run, key);
    let bytes = task.size();
    let worker = task.worker().cloned();
    let is_leased = worker.is_some();
    // A run's first task also counts for the rest of the run, which it keeps in memory.
    let run_bytes = if resident.indexed_tasks == 0 {
        resident.bytes()
    } else {
        0
    };
    resident.indexed_tasks += 1;

    let new = NewTask {
        attempt,
        key,
        queue: queue.clone(),
        priority,
        bytes: bytes + run_bytes,
        worker,
    };
    let offer = state.tasks.insert(&state.context, new, window);
    if is_leased {
        announce_lease(state, attempt);
        stop_if_needed(state, attempt);
    } else {
        state.commit.send_now(
            queue,
            ToMatcher::Ready {
                attempt,
                offer,
                rank,
                bytes,
            },
        );
    }
}

/// Removes an attempt from the index, if it is there, and tells its matcher.
pub fn retire(state: &mut OwnerState, attempt: AttemptId) {
    let OwnerState {
        context,
        runs,
        tasks,
        commit,
        ..
    } = state;
    let Some(entry) = tasks.remove(context, attempt) else {
        return;
    };
    runs[attempt.run].indexed_tasks -= 1;
    if entry.has_pod {
        commit.notify(ChangeNotification::Pod(entry.queue.tenant, attempt));
    }
    if entry.worker().is_none() {
        return commit.send_now(entry.queue, ToMatcher::Gone(attempt));
    }
    let lasted = elapsed(context, entry.leased_at);
    tasks
        .meter(context, &entry.queue)
        .attempt_seconds
        .observe(lasted.as_secs_f64());
    commit.export_span(entry.span.map(|span| {
        Box::new(Span {
            ended: context.now,
            ..*span
        })
    }));
    commit.send_after_commit(None, entry.queue, ToMatcher::Gone(attempt));
}

/// Gives the matcher a lease to deliver, once the lease is committed.
pub fn announce_lease(state: &mut OwnerState, attempt: AttemptId) {
    let OwnerState {
        context,
        runs,
        tasks,
        commit,
        ..
    } = state;
    let machine = &runs[attempt.run].machine;
    let entry = tasks
        .get_mut(attempt)
        .expect("a leased attempt is in the index");
    let task = machine
        .task(entry.key)
        .expect("an indexed attempt is its run's task");
    entry.leased_at = context.now;
    entry.span = attempt_span(context, machine.origin(), &task);
    let traceparent = entry.span.as_ref().map(|span| span.context.to_string());
    let queue = entry.queue.clone();
    let rules = tasks.rules(context, &queue);
    let lease = Lease {
        worker: task.worker().expect("the attempt is leased").clone(),
        task: Task {
            traceparent,
            ..task.for_worker(rules.settings.config.clone())
        },
        config: task.config(),
        is_outdated: rules.config != task.config(),
        heartbeat_timeout: task.job().heartbeat_timeout,
        has_timeout: task.job().has_timeout(),
    };
    commit.send_after_commit(Some(attempt.run), queue, ToMatcher::Leased(Box::new(lease)));
}

/// Asks the worker to stop a leased attempt if its step was cancelled, or if its queue's `config`
/// has changed.
pub fn stop_if_needed(state: &mut OwnerState, attempt: AttemptId) {
    let OwnerState {
        context,
        runs,
        tasks,
        commit,
        ..
    } = state;
    let Some(entry) = tasks.get(attempt) else {
        return;
    };
    let Some(task) = runs[attempt.run]
        .machine
        .task(entry.key)
        .filter(|task| task.worker().is_some())
    else {
        return;
    };
    let queue = entry.queue.clone();
    let is_current = task.config() == tasks.rules(context, &queue).config || !BARRIER.holds();
    let entry = tasks
        .get_mut(attempt)
        .expect("the attempt was in the index just now");
    entry.is_outdated |= !is_current;
    // An `atMostOnce` attempt cannot be run again, so it may finish under its old `config`.
    if task.is_interrupted() || (entry.is_outdated && !task.is_at_most_once()) {
        let stop = ToMatcher::Stop {
            attempt,
            has_timed_out: task.has_timed_out(),
        };
        commit.send_after_commit(Some(attempt.run), queue, stop);
    }
}

/// Tells the matchers of the queues whose parked tasks have changed.
pub fn report_backlogs(state: &mut OwnerState) {
    let window = state.window();
    let OwnerState {
        context,
        tasks,
        commit,
        ..
    } = state;
    tasks.report_backlogs(context, window, |queue, parked| {
        commit.send_now(queue, ToMatcher::Parked(parked))
    });
}
