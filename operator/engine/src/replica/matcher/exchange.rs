//! Workers' polls: passing on what they bring, and answering them.

use std::collections::BTreeMap;
use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::{
    ApiError, AttemptId, Code, ExchangeReply, ExchangeRequest, ServerToken, Task, WorkerId, limits,
};

use super::queue::{Queue, State, Worker};
use super::{Fence, Matcher, Outbox, mark};
use crate::types::ids::{Name, Set, Slot};
use crate::types::peer_message::{CallId, LeaseEnd, PeerMessage, ToOwner, WorkerResults};
use crate::types::reply::Reply;

/// How long a worker that has handed in all that it had is kept waiting for its next task. Sent away at once, it would
/// only ask again, and a task that came meanwhile would need a second commit for its lease.
const LINGER: Duration = Duration::from_millis(50);

/// An exchange that has not been answered.
pub(super) struct Poll {
    reply: Reply,
    call: CallId,
    pub holding: Set<AttemptId>,
    pub claim: Option<AttemptId>,
    want: usize,
    pub until: Timestamp,
    /// How many batches had been sealed when it came.
    pub came_after: u64,
    /// Whether its answer acknowledges anything, and how many owners have yet to commit that.
    hands_in: bool,
    pub owed: usize,
    /// Results that were not taken.
    refused: Vec<AttemptId>,
    /// What is leased to the worker, and it does not hold.
    pub due: Vec<AttemptId>,
    pub bytes: usize,
}

impl Worker {
    pub(super) fn has_room(&self) -> bool {
        self.poll.as_ref().is_some_and(|poll| {
            poll.due.len() + self.granted < poll.want
                && poll.bytes < limits::EXCHANGE_BATCH
                && !poll.reply.is_closed()
        })
    }
}

fn empty_reply(token: ServerToken) -> ExchangeReply {
    ExchangeReply {
        token,
        tasks: Vec::new(),
        cancelled: Vec::new(),
        refused: Vec::new(),
    }
}

impl Matcher {
    fn check_token(&self, request: &ExchangeRequest) -> Result<(), ApiError> {
        if request.token.is_some_and(|token| token != self.token) {
            return Err(Code::WrongInstallation
                .with_message("this worker's server token is that of another installation"));
        }
        Ok(())
    }

    /// Passes on a held result. `request` is about one attempt, so one owner acknowledges it. The worker may have moved
    /// on since, and its poll and its other attempts are left as they are.
    pub(crate) fn hand_in(&mut self, name: Name, request: ExchangeRequest, reply: Reply) {
        if let Err(refusal) = self.check_token(&request) {
            return reply.answer(Err(refusal));
        }
        self.last_call.0 += 1;
        let call = self.last_call;
        self.hand_ins.insert(call, reply);
        let (queue, out) = self.open(&name);
        queue.pass_on(&name, call, request, out);
    }

    pub(super) fn acknowledge_hand_in(&mut self, call: CallId) {
        if let Some(reply) = self.hand_ins.remove(&call) {
            reply.answer(Ok(empty_reply(self.token).into()));
        }
    }

    pub(crate) fn exchange(
        &mut self,
        name: Name,
        claim: Option<AttemptId>,
        request: ExchangeRequest,
        reply: Reply,
    ) {
        if let Err(refusal) = self.check_token(&request) {
            return reply.answer(Err(refusal));
        }
        self.last_call.0 += 1;
        let (now, token, lease, call, came_after) = (
            self.now,
            self.token,
            self.lease,
            self.last_call,
            self.fence.sealed,
        );
        let (queue, out) = self.open(&name);
        let id = request.worker.clone();
        let worker = queue.workers.entry(id.clone()).or_default();
        if request.sequence < worker.sequence {
            return reply.answer(Err(Code::Conflict
                .with_message("a later exchange of this worker has overtaken this one")));
        }
        (worker.sequence, worker.seen_at) = (request.sequence, now);
        // What was handed in is acknowledged only after its commit.
        match worker.poll.take() {
            Some(earlier) if earlier.hands_in => {
                earlier.reply.answer(Err(Code::Unavailable
                    .with_message("a later exchange of this worker has ended this one")));
            }
            Some(earlier) => earlier.reply.answer(Ok(empty_reply(token).into())),
            None => {}
        }

        let (holding, want, hurry): (Set<_>, _, _) = (
            request.holding.iter().copied().collect(),
            request.want,
            request.hurry,
        );
        worker.told.retain(|attempt| holding.contains(attempt));
        let owed = queue.pass_on(&name, call, request, out);
        let heartbeat_timeout = queue.beat(&id, &holding, now);
        let patience = match owed {
            _ if hurry => Duration::ZERO,
            0 => heartbeat_timeout.unwrap_or(lease).min(lease) / 3,
            _ if holding.is_empty() && want > 0 && claim.is_none() => LINGER,
            _ => Duration::ZERO,
        };
        let is_due =
            |attempt: &&AttemptId| matches!(queue.tickets[*attempt].state, State::Leased(_));
        let mut due: Vec<_> = queue.workers[&id]
            .attempts
            .difference(&holding)
            .filter(is_due)
            .copied()
            .collect();
        due.sort_unstable();
        let poll = Poll {
            reply,
            call,
            holding,
            claim,
            want: want as usize,
            until: now + patience,
            came_after,
            hands_in: owed > 0,
            owed,
            refused: Vec::new(),
            bytes: due.iter().map(|attempt| queue.tickets[attempt].bytes).sum(),
            due,
        };
        queue.workers.entry(id.clone()).or_default().poll = Some(poll);
        let awaits_pod = |claim: &_| {
            queue
                .tickets
                .get(claim)
                .is_some_and(|ticket| matches!(ticket.state, State::Launching))
        };
        if let Some(attempt) = claim
            .filter(awaits_pod)
            .filter(|_| queue.workers[&id].has_room())
        {
            queue.grant(attempt, &id, out);
        }
        queue.line_up(&id);
        queue.stirred.insert(id);
    }

    /// Answers the polls that have something to hear.
    pub(crate) fn answer_polls(&mut self) {
        for name in self.to_answer.drain() {
            let Some(queue) = self.queues.get_mut(&name) else {
                continue;
            };
            for id in std::mem::take(&mut queue.stirred) {
                if queue.answer(&id, self.token, self.now, &mut self.fence, &mut self.out) {
                    queue.stirred.insert(id);
                    mark(&mut self.fence.awaited_by, &name);
                }
            }
        }
    }
}

impl Queue {
    /// Sends what a request has brought to the owners that it is for, and gives how many those are.
    fn pass_on(
        &mut self,
        name: &Name,
        call: CallId,
        request: ExchangeRequest,
        out: &mut Outbox,
    ) -> usize {
        let ExchangeRequest {
            worker,
            logs,
            checkpoints,
            results,
            ..
        } = request;
        let mut parts = BTreeMap::<Slot, WorkerResults>::new();
        let blank = || {
            let (logs, checkpoints, results) = Default::default();
            WorkerResults {
                queue: name.clone(),
                worker: worker.clone(),
                call,
                logs,
                checkpoints,
                results,
            }
        };
        for chunk in logs {
            parts
                .entry(out.owner_of(chunk.attempt))
                .or_insert_with(blank)
                .logs
                .push(chunk);
        }
        for checkpoint in checkpoints {
            parts
                .entry(out.owner_of(checkpoint.attempt))
                .or_insert_with(blank)
                .checkpoints
                .push(checkpoint);
        }
        for report in results {
            // Its code has stopped, so the next task can be granted in the very commit that records this one.
            let state = self
                .tickets
                .get(&report.attempt)
                .map(|ticket| &ticket.state);
            if matches!(state, Some(State::Leased(lease)) if lease.worker == worker) {
                self.shift(report.attempt, State::Over);
            }
            parts
                .entry(out.owner_of(report.attempt))
                .or_insert_with(blank)
                .results
                .push(report);
        }
        let count = parts.len();
        out.notes.extend(parts.into_iter().map(|(slot, part)| {
            (
                slot,
                PeerMessage::ToOwner(ToOwner::WorkerResults(Box::new(part))),
            )
        }));
        count
    }

    pub(super) fn acknowledge(&mut self, id: WorkerId, call: CallId, refused: Vec<AttemptId>) {
        let poll = self
            .workers
            .get_mut(&id)
            .and_then(|worker| worker.poll.as_mut());
        if let Some(poll) = poll.filter(|poll| poll.call == call) {
            poll.owed -= 1;
            poll.refused.extend(refused);
            self.stirred.insert(id);
        }
    }

    /// Answers a worker's poll if that is due, and gives whether it only waits for the fence.
    fn answer(
        &mut self,
        id: &WorkerId,
        token: ServerToken,
        now: Timestamp,
        fence: &mut Fence,
        out: &mut Outbox,
    ) -> bool {
        self.take_back_undelivered(id, out);
        self.line_up(id);
        let Some(
            worker @ Worker {
                poll: Some(poll), ..
            },
        ) = self.workers.get(id)
        else {
            return false;
        };
        if poll.owed > 0 || (poll.due.is_empty() && worker.granted > 0) {
            return false;
        }
        let is_unwanted =
            |attempt: &AttemptId| !worker.attempts.contains(attempt) || self.must_stop(*attempt);
        let claim = poll
            .claim
            .filter(|claim| poll.want > 0 && !poll.holding.contains(claim));
        let cancelled: Vec<_> = poll
            .holding
            .iter()
            .copied()
            .chain(claim)
            .filter(is_unwanted)
            .collect();
        let has_news = !poll.due.is_empty()
            || cancelled
                .iter()
                .any(|attempt| !worker.told.contains(attempt));
        if !has_news && poll.refused.is_empty() && poll.until > now {
            return false;
        }
        if fence.passed <= poll.came_after && crate::types::safeguard::FENCE.holds() {
            fence.is_wanted |= fence.sealed <= poll.came_after;
            return true;
        }

        let Some(worker) = self.workers.get_mut(id) else {
            return false;
        };
        let Some(Poll {
            reply,
            due,
            refused,
            holding,
            hands_in,
            ..
        }) = worker.poll.take()
        else {
            return false;
        };
        worker.told.extend(&cancelled);
        let sequence = worker.sequence;
        if hands_in {
            // It could say nothing while it waited for this.
            worker.seen_at = now;
            self.beat(id, &holding, now);
        }
        let tasks = self.deliver(due, sequence);
        reply.answer(Ok(ExchangeReply {
            token,
            tasks,
            cancelled,
            refused,
        }
        .into()));
        false
    }

    /// As many of `due` as fit in one answer.
    fn deliver(&mut self, due: Vec<AttemptId>, sequence: u64) -> Vec<Task> {
        let (mut tasks, mut bytes) = (Vec::with_capacity(due.len()), 0);
        for attempt in due {
            if let Some(ticket) = self
                .tickets
                .get_mut(&attempt)
                .filter(|_| bytes < limits::EXCHANGE_BATCH)
                && let State::Leased(lease) = &ticket.state
            {
                ticket.sent_with = ticket.sent_with.max(Some(sequence));
                bytes += tasks.push_mut(lease.task.clone()).size();
            }
        }
        tasks
    }

    /// Leaves a poll only the tasks that are still to begin, and ends the others.
    fn take_back_undelivered(&mut self, id: &WorkerId, out: &mut Outbox) {
        let Some(Worker {
            poll: Some(poll),
            sequence,
            ..
        }) = self.workers.get_mut(id)
        else {
            return;
        };
        let (sequence, is_gone, mut unwanted) = (*sequence, poll.reply.is_closed(), Vec::new());
        poll.due.retain(|attempt| {
            let Some(ticket) = self
                .tickets
                .get(attempt)
                .filter(|ticket| matches!(ticket.state, State::Leased(_)))
            else {
                return false;
            };
            // A Temporal SDK never polls again as the same worker.
            let is_stranded = is_gone && ticket.sent_with.is_none();
            let is_wanted = !is_stranded
                && !ticket.is_outdated
                && !self
                    .watches
                    .get(attempt)
                    .is_some_and(|watch| watch.must_stop());
            unwanted.extend((!is_wanted).then_some((*attempt, ticket.sent_with)));
            is_wanted
        });
        for (attempt, sent_with) in unwanted {
            // Only a later exchange than the one that carried it shows that it never came.
            let ending = match sent_with < Some(sequence) {
                true => LeaseEnd::Undelivered,
                false => LeaseEnd::Lost("its worker does not have it".to_owned()),
            };
            self.end(attempt, ending, out);
        }
    }
}
