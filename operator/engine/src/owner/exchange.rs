//! Workers' polls: taking their results, matching them with tasks, and keeping their leases.
//!
//! Tasks are matched as a batch is sealed, so a lease rides in the commit that schedules its task whenever a worker
//! has a slot free. Heartbeats live only here.

use std::time::Duration;

use foldhash::HashSet;
use jiff::Timestamp;
use pawl_core::run::{Input, TaskRef};
use pawl_protocol::{Abandoned, AttemptId, Code, ExchangeReply, ExchangeRequest, Report, Task, WorkerId, limits};

use super::queue::{Ticket, Worker};
use super::{OUTAGE, Owner, Release};
use crate::Name;
use crate::command::Reply;

/// How long a worker may take to stop an attempt before the attempt is given up for lost.
const STOP_GRACE: Duration = Duration::from_secs(60);

/// An exchange that has not been answered.
pub(super) struct Poll {
    reply: Reply<ExchangeReply>,
    pub holding: HashSet<AttemptId>,
    claim: Option<AttemptId>,
    want: usize,
    until: Timestamp,
    has_results: bool,
    /// Results for attempts that were not leased to the worker.
    unknown: Vec<AttemptId>,
    tasks: Vec<Task>,
    bytes: usize,
}

impl Poll {
    fn has_room(&self) -> bool {
        self.tasks.len() < self.want && self.bytes < limits::EXCHANGE_BATCH && !self.reply.is_closed()
    }

    fn add(&mut self, task: TaskRef) {
        self.bytes += 256 + task.job().input.size();
        self.tasks.push(task.for_worker());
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
        let ExchangeRequest { worker: id, sequence, holding, results, want, hurry, .. } = request;
        let (now, empty) = (self.now, self.empty_reply());
        let worker = self.queue(&name).worker(&id, now);
        if sequence < worker.sequence {
            let _ = reply.send(Err(Code::Conflict.because("a later exchange of this worker has overtaken this one")));
            return;
        }
        (worker.sequence, worker.seen_at) = (sequence, now);
        // Results are acknowledged only after their commit, so a poll that brought some is dropped.
        if let Some(earlier) = worker.poll.take().filter(|poll| !poll.has_results) {
            let _ = earlier.reply.send(Ok(empty));
        }

        let (has_results, mut unknown) = (!results.is_empty(), Vec::new());
        for report in results {
            self.staged_bytes += report.size();
            match self
                .tickets
                .get(&report.attempt)
                .filter(|ticket| ticket.worker.as_ref() == Some(&id) && ticket.queue == name)
            {
                Some(ticket) => self.proceed(report.attempt.run, Input::Report(ticket.frame, report)),
                None => unknown.push(report.attempt),
            }
        }

        let holding: HashSet<_> = holding.into_iter().collect();
        let until = if hurry { now } else { now + self.settings.lease / 3 };
        let poll = Poll {
            reply,
            holding,
            claim,
            want: want as usize,
            until,
            has_results,
            unknown,
            tasks: Vec::new(),
            bytes: 0,
        };
        let queue = self.queue(&name);
        let worker = queue.worker(&id, now);
        worker.stopping.retain(|attempt, _| poll.holding.contains(attempt));
        worker.poll = Some(poll);
        queue.stirred.push(id);
    }

    fn empty_reply(&self) -> ExchangeReply {
        ExchangeReply { token: self.token, tasks: Vec::new(), cancelled: Vec::new(), refused: Vec::new() }
    }

    fn task(&self, attempt: AttemptId) -> Option<TaskRef<'_>> {
        self.runs.get(&attempt.run)?.run.task(self.tickets.get(&attempt)?.frame)
    }

    fn worker_mut(&mut self, queue: &Name, id: &WorkerId) -> Option<&mut Worker> {
        self.queues.get_mut(queue)?.workers.get_mut(id)
    }

    /// Leases what can be leased, and stages the answers to the polls that have something to hear.
    pub(super) fn match_tasks(&mut self) {
        while !self.stirred.is_empty() {
            for name in std::mem::take(&mut self.stirred) {
                let Some(queue) = self.queues.get_mut(&name) else { continue };
                let mut workers = std::mem::take(&mut queue.stirred);
                workers.sort_unstable();
                workers.dedup();
                workers.iter().for_each(|id| self.review(&name, id));
                workers.extend(self.deal(&name));
                workers.iter().for_each(|id| self.answer_poll(&name, id));
                self.measure(&name);
            }
        }
    }

    /// Gives a poll what is its own already, and puts it in line for more.
    fn review(&mut self, name: &Name, id: &WorkerId) {
        let Some(worker) = self.worker_mut(name, id) else { return };
        let Some(mut poll) = worker.poll.take() else { return };
        // The reply that carried these was lost, so their code has not begun.
        let mut undelivered: Vec<_> = worker.leases.difference(&poll.holding).copied().collect();
        undelivered.sort_unstable();
        for attempt in undelivered {
            match self.task(attempt) {
                Some(task) if task.is_interrupted() => {
                    self.proceed(attempt.run, Input::Report(task.at, Report::abandoned(attempt, Abandoned::NotBegun)))
                }
                Some(task) if poll.bytes < limits::EXCHANGE_BATCH => poll.add(task),
                _ => {}
            }
        }
        let is_ready = |attempt: &AttemptId| {
            self.tickets.get(attempt).is_some_and(|ticket| ticket.queue == *name && ticket.worker.is_none())
        };
        if let Some(attempt) = poll.claim.filter(|attempt| is_ready(attempt) && poll.has_room()) {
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

    /// Hands out ready tasks to each hungry worker in turn, and gives those that got any.
    fn deal(&mut self, name: &Name) -> Vec<WorkerId> {
        let mut served = Vec::new();
        while let Some(queue) = self.queues.get_mut(name)
            && let Some(&attempt) = queue.ready.values().next()
            && let Some(id) = queue.hungry.pop_front()
        {
            let is_draining = queue.draining.contains(id.host());
            let Some(worker) = queue.workers.get_mut(&id) else { continue };
            let Some(mut poll) = worker.poll.take_if(|poll| poll.claim.is_none() && poll.has_room() && !is_draining)
            else {
                worker.is_hungry = false;
                continue;
            };
            queue.hungry.push_back(id.clone());
            served.extend(poll.tasks.is_empty().then(|| id.clone()));
            self.lease(attempt, &id, &mut poll);
            if let Some(worker) = self.worker_mut(name, &id) {
                worker.poll = Some(poll);
            }
        }
        served
    }

    fn lease(&mut self, attempt: AttemptId, id: &WorkerId, poll: &mut Poll) {
        let Some(ticket) = self.tickets.get_mut(&attempt) else { return };
        let Some(queue) = self.queues.get_mut(&ticket.queue) else { return };
        queue.ready.remove(&ticket.rank);
        queue.running += 1;
        queue.worker(id, self.now).leases.insert(attempt);
        (ticket.worker, ticket.overflows, ticket.hindrance) = (Some(id.clone()), false, None);
        let frame = ticket.frame;
        self.proceed(attempt.run, Input::Lease(frame, id.clone()));
        self.task(attempt).into_iter().for_each(|task| poll.add(task));
    }

    fn answer_poll(&mut self, name: &Name, id: &WorkerId) {
        let Some(worker) = self.queues.get(name).and_then(|queue| queue.workers.get(id)) else { return };
        let Some(poll) = &worker.poll else { return };
        let is_unwanted = |attempt: &AttemptId| {
            !worker.leases.contains(attempt) || self.task(*attempt).is_none_or(|task| task.is_interrupted())
        };
        let claim = poll.claim.filter(|claim| poll.want > 0 && !poll.holding.contains(claim));
        let cancelled: Vec<_> = poll.holding.iter().copied().chain(claim).filter(is_unwanted).collect();
        let has_news = !poll.tasks.is_empty() || cancelled.iter().any(|attempt| !worker.stopping.contains_key(attempt));
        if !has_news && !poll.has_results && poll.until > self.now {
            return;
        }
        let (now, empty) = (self.now, self.empty_reply());
        let Some(worker) = self.worker_mut(name, id) else { return };
        let Some(Poll { reply, tasks, unknown, .. }) = worker.poll.take() else { return };
        for attempt in &cancelled {
            worker.stopping.entry(*attempt).or_insert(now);
        }
        self.staged.push(Release::Exchange(reply, ExchangeReply { tasks, cancelled, refused: unknown, ..empty }));
    }

    pub(super) fn renew_all_leases(&mut self) {
        for worker in self.queues.values_mut().flat_map(|queue| queue.workers.values_mut()) {
            worker.seen_at = self.now;
        }
    }

    /// Ends the polls that have waited long enough, and the leases that have lapsed.
    pub(super) fn sweep_queues(&mut self) {
        let (now, lease) = (self.now, self.settings.lease);
        let mut overdue = Vec::new();
        for (name, queue) in &mut self.queues {
            for (id, worker) in &queue.workers {
                if worker.poll.as_ref().is_some_and(|poll| poll.until <= now) {
                    queue.stirred.push(id.clone());
                    self.stirred.insert(name.clone());
                }
                let late = worker
                    .stopping
                    .iter()
                    .filter(|(attempt, since)| **since + STOP_GRACE <= now && worker.leases.contains(attempt));
                overdue.extend(late.map(|(attempt, _)| *attempt));
            }
            queue.hungry.retain(|id| queue.workers.contains_key(id));
        }
        // In an outage the silence is ours, not the workers'.
        if now <= self.committed_at + OUTAGE {
            overdue.into_iter().for_each(|attempt| self.lose(attempt, "its worker did not stop it"));
            self.dismiss(
                |_, worker| worker.seen_at + lease <= now && worker.poll.is_none(),
                "its worker stopped answering",
            );
        }
        self.drop_idle_queues();
    }

    /// Forgets the workers that are `gone`. Their attempts are lost.
    pub(super) fn dismiss(&mut self, gone: impl Fn(&WorkerId, &Worker) -> bool, why: &str) {
        let workers =
            self.queues.values_mut().flat_map(|queue| queue.workers.extract_if(|id, worker| gone(id, worker)));
        let mut lost: Vec<_> = workers.flat_map(|(_, worker)| worker.leases).collect();
        lost.sort_unstable();
        lost.into_iter().for_each(|attempt| self.lose(attempt, why));
    }

    pub(super) fn lose(&mut self, attempt: AttemptId, why: &str) {
        if let Some(Ticket { frame, worker: Some(_), .. }) = self.tickets.get(&attempt) {
            self.proceed(attempt.run, Input::Lose(*frame, why.to_owned()));
        }
    }
}
