//! Receives a worker's exchange: forwards its results to their owners, and keeps it open as a poll.

use std::collections::BTreeMap;
use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::{AttemptId, Code, ExchangeReply, ExchangeRequest, ServerToken, WorkerId};

use super::dispatch::grant;
use super::fence::RequiredBatch;
use super::outbox::Outbox;
use super::poll::Poll;
use super::queue::Queue;
use super::tasks::TaskState;
use crate::types::ids::{Name, Set, Slot};
use crate::types::peer_message::{CallId, PeerMessage, ToOwner, WorkerResults};
use crate::types::reply::Reply;

/// The time that a poll stays open after the worker has reported its last task. A worker that was
/// answered at once would only poll again, and a task that arrived in between would need a second
/// commit for its lease.
const LINGER: Duration = Duration::from_millis(50);

/// A worker's request, with all that the matcher knows when it arrives.
pub(super) struct Exchange<'a> {
    pub queue_name: &'a Name,
    pub call: CallId,
    pub claim: Option<AttemptId>,
    pub request: ExchangeRequest,
    pub reply: Reply,
    pub required_batch: RequiredBatch,
    pub token: ServerToken,
    /// The time for which a worker may be silent.
    pub lease: Duration,
    pub now: Timestamp,
}

pub(super) fn empty_reply(token: ServerToken) -> ExchangeReply {
    ExchangeReply {
        token,
        tasks: Vec::new(),
        cancelled: Vec::new(),
        refused: Vec::new(),
    }
}

/// Makes `exchange` the worker's open poll, in place of any earlier one.
pub(super) fn open_poll(queue: &mut Queue, exchange: Exchange, outbox: &mut Outbox) {
    let Exchange {
        queue_name,
        call,
        claim,
        request,
        reply,
        required_batch,
        token,
        lease,
        now,
    } = exchange;
    let id = request.worker.clone();
    let worker = queue.workers.get_or_insert(&id, now);
    if request.sequence < worker.sequence {
        let error =
            Code::Conflict.with_message("a later exchange of this worker has overtaken this one");
        return reply.answer(Err(error));
    }
    worker.sequence = request.sequence;
    worker.seen_at = now;
    if let Some(earlier) = worker.poll.take() {
        close_replaced_poll(earlier, token);
    }

    let holding: Set<_> = request.holding.iter().copied().collect();
    let want = request.want as usize;
    let hurry = request.hurry;
    worker
        .told_to_stop
        .retain(|attempt| holding.contains(attempt));
    let pending_acks = forward_results(queue, queue_name, call, request, outbox);
    let heartbeat_timeout = queue.record_heartbeats(&id, &holding, now);
    let wait = match pending_acks {
        _ if hurry => Duration::ZERO,
        0 => heartbeat_timeout.unwrap_or(lease).min(lease) / 3,
        _ if holding.is_empty() && want > 0 && claim.is_none() => LINGER,
        _ => Duration::ZERO,
    };

    let worker = queue
        .workers
        .get_mut(&id)
        .expect("the worker was added above");
    let mut to_deliver = Vec::new();
    let mut bytes = 0;
    for attempt in worker.attempts().difference(&holding) {
        let task = queue
            .tasks
            .get(*attempt)
            .expect("a worker's attempts are queued");
        if task.state.lease().is_some() {
            to_deliver.push(*attempt);
            bytes += task.bytes;
        }
    }
    to_deliver.sort_unstable();
    worker.poll = Some(Poll {
        reply,
        call,
        holding,
        claim,
        want,
        deadline: now + wait,
        required_batch,
        has_results: pending_acks > 0,
        pending_acks,
        refused: Vec::new(),
        to_deliver,
        bytes,
    });
    if let Some(attempt) = claim
        && matches!(queue.tasks.state(attempt), Some(TaskState::Launching))
        && worker.has_room()
    {
        grant(queue, attempt, id.clone(), outbox);
    }
    queue.workers.enqueue_poller(&id);
    queue.workers.mark_to_answer(id);
}

fn close_replaced_poll(poll: Poll, token: ServerToken) {
    // A successful answer would acknowledge results that may not be committed yet.
    if poll.has_results {
        let error =
            Code::Unavailable.with_message("a later exchange of this worker has ended this one");
        poll.reply.answer(Err(error));
    } else {
        poll.reply.answer(Ok(empty_reply(token).into()));
    }
}

/// Sends a request's results, checkpoints and logs to the owners of their runs, and returns the
/// number of owners.
pub(super) fn forward_results(
    queue: &mut Queue,
    queue_name: &Name,
    call: CallId,
    request: ExchangeRequest,
    outbox: &mut Outbox,
) -> usize {
    let mut by_owner = BTreeMap::<Slot, WorkerResults>::new();
    let empty = || WorkerResults {
        queue: queue_name.clone(),
        worker: request.worker.clone(),
        call,
        logs: Vec::new(),
        checkpoints: Vec::new(),
        results: Vec::new(),
    };
    for chunk in request.logs {
        let owner = outbox.owner_of(chunk.attempt);
        by_owner.entry(owner).or_insert_with(empty).logs.push(chunk);
    }
    for checkpoint in request.checkpoints {
        let owner = outbox.owner_of(checkpoint.attempt);
        by_owner
            .entry(owner)
            .or_insert_with(empty)
            .checkpoints
            .push(checkpoint);
    }
    for report in request.results {
        // The attempt's code has stopped, so the next task can be granted in the commit that
        // records this result.
        if queue
            .tasks
            .lease(report.attempt)
            .is_some_and(|lease| lease.worker == request.worker)
        {
            queue.set_state(report.attempt, TaskState::Reported);
        }
        let owner = outbox.owner_of(report.attempt);
        by_owner
            .entry(owner)
            .or_insert_with(empty)
            .results
            .push(report);
    }
    let owners = by_owner.len();
    for (owner, results) in by_owner {
        outbox.send(
            owner,
            PeerMessage::ToOwner(ToOwner::WorkerResults(Box::new(results))),
        );
    }
    owners
}

/// Records that one owner has committed its part of the results of `call`, if that poll is still
/// open.
pub(super) fn acknowledge_results(
    queue: &mut Queue,
    id: WorkerId,
    call: CallId,
    refused: Vec<AttemptId>,
) {
    if let Some(poll) = queue.workers.poll_mut(&id)
        && poll.call == call
    {
        poll.pending_acks -= 1;
        poll.refused.extend(refused);
        queue.workers.mark_to_answer(id);
    }
}
