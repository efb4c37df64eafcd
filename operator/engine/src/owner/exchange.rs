//! Workers' polls: taking in what they bring, and answering them.

use foldhash::HashSet;
use jiff::Timestamp;
use pawl_core::run::{Input, TaskRef};
use pawl_protocol::{
    Abandoned, AttemptId, Code, ExchangeReply, ExchangeRequest, LogChunk, Payload, Report, Task, WorkerId, limits,
};

use super::queue::{Ticket, Worker};
use super::{Owner, Release};
use crate::Name;
use crate::command::Reply;
use crate::journal::Log;

/// An exchange that has not been answered.
pub(super) struct Poll {
    reply: Reply<ExchangeReply>,
    pub holding: HashSet<AttemptId>,
    pub claim: Option<AttemptId>,
    want: usize,
    pub until: Timestamp,
    /// Whether its answer acknowledges anything.
    hands_in: bool,
    /// Results that were not taken.
    refused: Vec<AttemptId>,
    pub tasks: Vec<Task>,
    bytes: usize,
}

impl Poll {
    pub(super) fn has_room(&self) -> bool {
        self.tasks.len() < self.want && self.bytes < limits::EXCHANGE_BATCH && !self.reply.is_closed()
    }

    pub(super) fn add(&mut self, task: TaskRef, config: Payload) {
        let task = task.for_worker(config);
        self.bytes += 256 + task.input.size() + task.config.size() + task.checkpoint.size();
        self.tasks.push(task);
    }
}

impl Owner {
    pub(super) fn exchange(
        &mut self,
        name: Name,
        claim: Option<AttemptId>,
        request: ExchangeRequest,
        reply: Reply<ExchangeReply>,
    ) {
        let hands_in = request.hands_in();
        let ExchangeRequest { worker: id, sequence, holding, results, checkpoints, logs, want, hurry, .. } = request;
        let (now, empty) = (self.now, self.empty_reply());
        let worker = self.queue(&name).worker(&id, now);
        if sequence < worker.sequence {
            let _ = reply.send(Err(Code::Conflict.because("a later exchange of this worker has overtaken this one")));
            return;
        }
        (worker.sequence, worker.seen_at) = (sequence, now);
        // What was handed in is acknowledged only after its commit, so a poll that brought any is dropped.
        if let Some(earlier) = worker.poll.take().filter(|poll| !poll.hands_in) {
            let _ = earlier.reply.send(Ok(empty));
        }

        let own = |owner: &Self, attempt| {
            owner
                .tickets
                .get(&attempt)
                .filter(|ticket| ticket.worker.as_ref() == Some(&id) && ticket.queue == name)
                .map(|ticket| ticket.frame)
        };
        for chunk in logs {
            if own(self, chunk.attempt).is_some() {
                self.log(chunk);
            }
        }
        for checkpoint in checkpoints {
            self.staged_bytes += checkpoint.data.size();
            if let Some(frame) = own(self, checkpoint.attempt) {
                self.proceed(checkpoint.attempt.run, Input::Checkpoint(frame, checkpoint.data));
            }
        }
        let mut refused = Vec::new();
        for report in results {
            self.staged_bytes += report.size();
            let (attempt, is_result) = (report.attempt, report.abandoned.is_none());
            if !(own(self, attempt).is_some() && self.report(report)) && is_result {
                refused.push(attempt);
            }
        }

        let holding: HashSet<_> = holding.into_iter().collect();
        let pulses = holding.iter().filter_map(|attempt| own(self, *attempt).and_then(|_| self.beat(*attempt)));
        let patience = pulses.min().unwrap_or(self.settings.lease).min(self.settings.lease) / 3;
        let until = if hurry { now } else { now + patience };
        let poll =
            Poll { reply, holding, claim, want: want as usize, until, hands_in, refused, tasks: Vec::new(), bytes: 0 };
        let queue = self.queue(&name);
        let worker = queue.worker(&id, now);
        worker.told.retain(|attempt| poll.holding.contains(attempt));
        worker.poll = Some(poll);
        queue.stirred.push(id);
    }

    fn log(&mut self, mut chunk: LogChunk) {
        let Some((step, attempt)) = self.task(chunk.attempt).map(|task| (task.step().clone(), task.number())) else {
            return;
        };
        let Some(resident) = self.runs.get_mut(&chunk.attempt.run) else { return };
        chunk.text.truncate(chunk.text.floor_char_boundary(limits::LOGS.saturating_sub(chunk.offset) as usize));
        if !chunk.text.is_empty() {
            let run = chunk.attempt.run;
            self.staged_bytes += chunk.text.len();
            resident.logs.push(Log { chunk, step, attempt });
            self.touch(run);
        }
    }

    fn empty_reply(&self) -> ExchangeReply {
        ExchangeReply { token: self.token, tasks: Vec::new(), cancelled: Vec::new(), refused: Vec::new() }
    }

    pub(super) fn task(&self, attempt: AttemptId) -> Option<TaskRef<'_>> {
        self.runs.get(&attempt.run)?.run.task(self.tickets.get(&attempt)?.frame)
    }

    pub(super) fn worker_mut(&mut self, queue: &Name, id: &WorkerId) -> Option<&mut Worker> {
        self.queues.get_mut(queue)?.workers.get_mut(id)
    }

    /// Gives a poll what is its own already, and puts it in line for more.
    pub(super) fn review(&mut self, name: &Name, id: &WorkerId) {
        let Some(config) = self.queues.get(name).map(|queue| queue.settings.config.clone()) else { return };
        let Some(worker) = self.worker_mut(name, id) else { return };
        let Some(mut poll) = worker.poll.take() else { return };
        // The reply that carried these was lost, so their code has not begun.
        let mut undelivered: Vec<_> = worker.leases.difference(&poll.holding).copied().collect();
        undelivered.sort_unstable();
        for attempt in undelivered {
            if self.must_stop(attempt) || self.tickets.get(&attempt).is_some_and(|ticket| ticket.is_outdated) {
                self.report(Report::abandoned(attempt, Abandoned::NotBegun));
            } else if let Some(task) = self.task(attempt).filter(|_| poll.bytes < limits::EXCHANGE_BATCH) {
                poll.add(task, config.clone());
            }
        }
        let awaits_pod = |ticket: &Ticket| ticket.queue == *name && ticket.has_pod && ticket.worker.is_none();
        if let Some(attempt) =
            poll.claim.filter(|attempt| self.tickets.get(attempt).is_some_and(awaits_pod) && poll.has_room())
        {
            self.lease(attempt, id, &mut poll);
        }
        let Some(queue) = self.queues.get_mut(name) else { return };
        let may_have_more = poll.claim.is_none() && poll.has_room();
        let worker = queue.worker(id, self.now);
        worker.poll = Some(poll);
        if may_have_more && !std::mem::replace(&mut worker.is_hungry, true) {
            queue.hungry.push_back(id.clone());
        }
    }

    pub(super) fn answer_poll(&mut self, name: &Name, id: &WorkerId) {
        let Some(worker) = self.queues.get(name).and_then(|queue| queue.workers.get(id)) else { return };
        let Some(poll) = &worker.poll else { return };
        let is_unwanted = |attempt: &AttemptId| !worker.leases.contains(attempt) || self.must_stop(*attempt);
        let claim = poll.claim.filter(|claim| poll.want > 0 && !poll.holding.contains(claim));
        let cancelled: Vec<_> = poll.holding.iter().copied().chain(claim).filter(is_unwanted).collect();
        let has_news = !poll.tasks.is_empty() || cancelled.iter().any(|attempt| !worker.told.contains(attempt));
        if !has_news && !poll.hands_in && poll.until > self.now {
            return;
        }
        let empty = self.empty_reply();
        let Some(worker) = self.worker_mut(name, id) else { return };
        let Some(Poll { reply, tasks, refused, .. }) = worker.poll.take() else { return };
        worker.told.extend(&cancelled);
        self.staged.push(Release::Exchange(reply, ExchangeReply { tasks, cancelled, refused, ..empty }));
    }
}
