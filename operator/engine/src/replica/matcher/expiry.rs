//! Ends the leases whose workers have missed a deadline or are gone.

use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::{AttemptId, WorkerId, WorkerKind};

use super::outbox::Outbox;
use super::queue::Queue;
use super::tasks::TaskState;
use super::workers::Worker;
use crate::types::peer_message::LeaseEnd;

/// The longest that a Temporal SDK may stay silent about an attempt that has no timeout of its own.
const SDK_LEASE: Duration = Duration::from_secs(3600);

/// Revokes the attempts that have missed a deadline, and removes the workers that have been silent
/// for `lease`.
pub(super) fn expire_leases(
    queue: &mut Queue,
    lease: Duration,
    now: Timestamp,
    outbox: &mut Outbox,
) {
    let missed = queue
        .deadlines
        .missed(now)
        .filter(|(attempt, _)| !is_waiting_for_commit(queue, *attempt));
    for (attempt, end) in missed.collect::<Vec<_>>() {
        queue.revoke(attempt, end, outbox);
    }

    let has_timeout = |attempt: &AttemptId| {
        queue
            .tasks
            .lease(*attempt)
            .is_some_and(|lease| lease.has_timeout)
    };
    let is_silent = |id: &WorkerId, worker: &Worker| {
        if worker.poll.is_some() {
            false
        } else if id.kind() == WorkerKind::TemporalSdk {
            worker.seen_at + SDK_LEASE <= now && !worker.attempts().iter().any(has_timeout)
        } else {
            worker.seen_at + lease <= now
        }
    };
    let silent = find_workers(queue, is_silent);
    remove_workers(queue, &silent, "its worker stopped answering", outbox);
}

/// Removes the workers on `host`, which is known to be gone.
pub(super) fn expire_workers(queue: &mut Queue, host: &str, outbox: &mut Outbox) {
    let gone = find_workers(queue, |id, _| id.host() == host);
    remove_workers(queue, &gone, "its worker is gone", outbox);
}

/// Restarts every worker's lease and every attempt's deadlines from `now`.
pub(super) fn renew_leases(queue: &mut Queue, now: Timestamp) {
    for worker in queue.workers.values_mut() {
        worker.seen_at = now;
    }
    queue.deadlines.renew_all(now);
}

/// Returns true if the attempt's worker cannot send a heartbeat, because its poll waits for an
/// owner's commit.
fn is_waiting_for_commit(queue: &Queue, attempt: AttemptId) -> bool {
    let id = queue.tasks.state(attempt).and_then(TaskState::worker);
    id.and_then(|id| queue.workers.get(id))
        .is_some_and(|worker| {
            worker
                .poll
                .as_ref()
                .is_some_and(|poll| poll.pending_acks > 0 || worker.has_pending_grants())
        })
}

fn find_workers(queue: &Queue, matches: impl Fn(&WorkerId, &Worker) -> bool) -> Vec<WorkerId> {
    let found = queue
        .workers
        .iter()
        .filter(|(id, worker)| matches(id, worker));
    found.map(|(id, _)| id.clone()).collect()
}

fn remove_workers(queue: &mut Queue, ids: &[WorkerId], reason: &str, outbox: &mut Outbox) {
    for attempt in queue.workers.remove(ids) {
        queue.revoke(attempt, LeaseEnd::Lost(reason.to_owned()), outbox);
    }
}
