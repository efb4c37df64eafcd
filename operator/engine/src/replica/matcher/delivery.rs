//! Answers an open poll with the worker's new tasks, the attempts that it must stop, and its
//! rejected results.

use jiff::Timestamp;
use pawl_protocol::{AttemptId, ExchangeReply, ServerToken, Task, WorkerId, limits};

use super::fence::Fence;
use super::outbox::Outbox;
use super::queue::Queue;
use crate::types::peer_message::LeaseEnd;

/// Answers the marked polls that are ready. Returns true if any of them waits only for the fence,
/// and so stays marked.
pub(super) fn answer_polls(
    queue: &mut Queue,
    fence: &mut Fence,
    token: ServerToken,
    now: Timestamp,
    outbox: &mut Outbox,
) -> bool {
    let mut awaits_fence = false;
    for id in queue.workers.take_to_answer() {
        revoke_undeliverable(queue, &id, outbox);
        queue.workers.enqueue_poller(&id);
        match readiness(queue, &id, fence, now) {
            Readiness::NotReady => {}
            Readiness::AwaitsFence => {
                queue.workers.mark_to_answer(id);
                awaits_fence = true;
            }
            Readiness::Ready { cancelled } => answer(queue, &id, cancelled, token, now),
        }
    }
    awaits_fence
}

enum Readiness {
    NotReady,
    AwaitsFence,
    Ready { cancelled: Vec<AttemptId> },
}

fn readiness(queue: &Queue, id: &WorkerId, fence: &mut Fence, now: Timestamp) -> Readiness {
    let Some(worker) = queue.workers.get(id) else {
        return Readiness::NotReady;
    };
    let Some(poll) = &worker.poll else {
        return Readiness::NotReady;
    };
    if poll.pending_acks > 0 || (poll.to_deliver.is_empty() && worker.has_pending_grants()) {
        return Readiness::NotReady;
    }
    let is_cancelled = |attempt: &AttemptId| {
        !worker.attempts().contains(attempt) || queue.deadlines.must_stop(*attempt)
    };
    let claim = poll
        .claim
        .filter(|claim| poll.want > 0 && !poll.holding.contains(claim));
    let cancelled: Vec<_> = poll
        .holding
        .iter()
        .copied()
        .chain(claim)
        .filter(is_cancelled)
        .collect();
    let has_content = !poll.to_deliver.is_empty()
        || !poll.refused.is_empty()
        || cancelled
            .iter()
            .any(|attempt| !worker.told_to_stop.contains(attempt));
    if !has_content && poll.deadline > now {
        Readiness::NotReady
    } else if fence.check(poll.required_batch) {
        Readiness::Ready { cancelled }
    } else {
        Readiness::AwaitsFence
    }
}

fn answer(
    queue: &mut Queue,
    id: &WorkerId,
    cancelled: Vec<AttemptId>,
    token: ServerToken,
    now: Timestamp,
) {
    let worker = queue
        .workers
        .get_mut(id)
        .expect("a ready poll has a worker");
    let poll = worker.poll.take().expect("a ready poll is open");
    worker.told_to_stop.extend(&cancelled);
    let sequence = worker.sequence;
    if poll.has_results {
        // The worker could not send another request while it waited for this acknowledgement.
        worker.seen_at = now;
        queue.record_heartbeats(id, &poll.holding, now);
    }
    let tasks = take_tasks(queue, poll.to_deliver, sequence);
    let reply = ExchangeReply {
        token,
        tasks,
        cancelled,
        refused: poll.refused,
    };
    poll.reply.answer(Ok(reply.into()));
}

/// The tasks of as many of `attempts` as fit in one answer. The worker's next poll gets the rest.
fn take_tasks(queue: &mut Queue, attempts: Vec<AttemptId>, sequence: u64) -> Vec<Task> {
    let mut tasks = Vec::with_capacity(attempts.len());
    let mut bytes = 0;
    for attempt in attempts {
        if bytes < limits::EXCHANGE_BATCH
            && let Some(lease) = queue.tasks.mark_sent(attempt, sequence)
        {
            bytes += lease.task.size();
            tasks.push(lease.task.clone());
        }
    }
    tasks
}

/// Removes from a worker's poll the tasks that must no longer start, and revokes their leases.
fn revoke_undeliverable(queue: &mut Queue, id: &WorkerId, outbox: &mut Outbox) {
    let Some(worker) = queue.workers.get_mut(id) else {
        return;
    };
    let sequence = worker.sequence;
    let Some(poll) = &mut worker.poll else {
        return;
    };
    let is_disconnected = poll.reply.is_closed();
    let mut undeliverable = Vec::new();
    poll.to_deliver.retain(|&attempt| {
        let Some(task) = queue
            .tasks
            .get(attempt)
            .filter(|task| task.state.lease().is_some())
        else {
            return false;
        };
        // A Temporal SDK never polls again as the same worker, so a task must not wait for a closed
        // poll's worker.
        let is_unreachable = is_disconnected && task.sent_with.is_none();
        let is_undeliverable =
            is_unreachable || task.is_outdated || queue.deadlines.must_stop(attempt);
        if is_undeliverable {
            undeliverable.push((attempt, task.sent_with));
        }
        !is_undeliverable
    });
    for (attempt, sent_with) in undeliverable {
        // Only an exchange later than the one that carried a task proves that the task never
        // arrived.
        let end = if sent_with < Some(sequence) {
            LeaseEnd::Undelivered
        } else {
            LeaseEnd::Lost("its worker does not have it".to_owned())
        };
        queue.revoke(attempt, end, outbox);
    }
}
