//! Assigns a queue's ready tasks to polling workers or to new pods, within the queue's limits.

use jiff::Timestamp;
use pawl_protocol::{AttemptId, WorkerId};

use super::outbox::Outbox;
use super::queue::Queue;
use super::tasks::TaskState;
use crate::types::peer_message::ToOwner;

/// Starts as many tasks as the queue allows. `max_pods` is `None` if the replica has no pod
/// launcher.
///
/// If only the rate limit stops the next task, returns the time at which to dispatch again.
pub(super) fn dispatch(
    queue: &mut Queue,
    max_pods: Option<u64>,
    now: Timestamp,
    outbox: &mut Outbox,
) -> Option<Timestamp> {
    let has_capacity = match max_pods.filter(|_| queue.rules().has_pods) {
        Some(max_pods) => {
            request_pods(queue, max_pods, now, outbox);
            queue.tasks.running() < max_pods
        }
        None => {
            assign_to_pollers(queue, now, outbox);
            queue.workers.has_pollers()
        }
    };
    (has_capacity && next_task(queue).is_some()).then(|| queue.rate_limiter.next_tick())
}

/// The task to start next, if every limit other than the rate allows one.
fn next_task(queue: &Queue) -> Option<AttemptId> {
    let attempt = queue.tasks.first_ready()?;
    let concurrency = queue.rules().settings.concurrency;
    let has_room = concurrency.is_none_or(|limit| queue.tasks.running() < limit.into());
    (has_room && !queue.is_blocked()).then_some(attempt)
}

fn record_start(queue: &mut Queue, now: Timestamp) {
    if let Some(interval) = queue.rules().settings.interval() {
        queue.rate_limiter.record_start(interval, now);
    }
}

fn assign_to_pollers(queue: &mut Queue, now: Timestamp, outbox: &mut Outbox) {
    while queue.rate_limiter.allows_start(now)
        && let Some(attempt) = next_task(queue)
        && let Some(worker) = queue.workers.next_poller()
    {
        record_start(queue, now);
        grant(queue, attempt, worker, outbox);
    }
}

/// Asks the owner of `attempt` to lease it to `worker`.
pub(super) fn grant(queue: &mut Queue, attempt: AttemptId, worker: WorkerId, outbox: &mut Outbox) {
    let config = queue.rules().config;
    let config_bytes = queue.rules().settings.config.size();
    let task = queue
        .tasks
        .set_config(attempt, config)
        .expect("only a queued task is granted");
    if let Some(poll) = queue.workers.poll_mut(&worker) {
        poll.bytes += task.bytes + config_bytes;
    }
    let message = ToOwner::Grant {
        attempt,
        offer: task.offer,
        worker: worker.clone(),
        config,
    };
    outbox.send_to_owner(attempt, message);
    queue.set_state(attempt, TaskState::Granted(worker));
}

fn request_pods(queue: &mut Queue, max_pods: u64, now: Timestamp, outbox: &mut Outbox) {
    while queue.tasks.running() < max_pods
        && queue.rate_limiter.allows_start(now)
        && let Some(attempt) = next_task(queue)
    {
        record_start(queue, now);
        set_pod_wanted(queue, attempt, true, outbox);
    }
}

/// Cancels the pods that have not claimed their attempts yet, and makes those tasks ready again.
pub(super) fn cancel_unclaimed_pods(queue: &mut Queue, outbox: &mut Outbox) {
    let launching = queue
        .tasks
        .iter()
        .filter(|(_, task)| matches!(task.state, TaskState::Launching));
    let attempts: Vec<_> = launching.map(|(attempt, _)| attempt).collect();
    for attempt in attempts {
        set_pod_wanted(queue, attempt, false, outbox);
    }
}

fn set_pod_wanted(queue: &mut Queue, attempt: AttemptId, is_wanted: bool, outbox: &mut Outbox) {
    let task = queue
        .tasks
        .get(attempt)
        .expect("only a queued task has a pod");
    outbox.send_to_owner(
        attempt,
        ToOwner::Pod {
            attempt,
            offer: task.offer,
            is_wanted,
        },
    );
    let state = if is_wanted {
        TaskState::Launching
    } else {
        TaskState::Ready
    };
    queue.set_state(attempt, state);
}
