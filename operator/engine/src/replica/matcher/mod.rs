//! Matches the tasks of some queues with their workers. The matcher does no I/O and reads no clock.
//!
//! A task is stored with its run. The run's owner tells the matcher which tasks are ready, the
//! matcher grants each to a worker, and the owner commits the lease. The matcher therefore stores
//! nothing, and is rebuilt in each view.
//!
//! ```text
//! exchange (a poll arrives) -> dispatch (grant a task) -> the owner commits -> delivery (answer the poll)
//!                                                                              expiry (the worker is silent)
//! ```
//!
//! Those four modules are functions over a [`Queue`], which is made of `tasks`, `workers`,
//! `deadlines` and a `rate_limiter`. [`Matcher`] finds the queue for each request, and remembers
//! which queues have changed.

mod deadlines;
mod delivery;
mod dispatch;
mod exchange;
mod expiry;
mod fence;
#[cfg(test)]
mod fixtures;
mod outbox;
mod poll;
mod queue;
mod rate_limiter;
mod tasks;
#[cfg(test)]
mod tests;
mod workers;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::{ApiError, AttemptId, Code, ExchangeRequest, QueueLoad, ServerToken};

use self::exchange::Exchange;
use self::fence::Fence;
use self::outbox::Outbox;
use self::queue::Queue;
use crate::types::answer::Demand;
use crate::types::catalog::Catalog;
use crate::types::ids::{Map, Name, Set, Shard, ShardAssignment, Slot};
use crate::types::notification::ChangeNotification;
use crate::types::peer_message::{CallId, PeerMessage, ToMatcher};
use crate::types::reply::Reply;
use crate::types::settings::Settings;

pub(super) struct Matcher {
    assignment: ShardAssignment,
    /// The time for which a worker may be silent.
    lease: Duration,
    /// The limit on each queue's pods, or `None` if there is no pod launcher.
    max_pods: Option<u64>,
    token: ServerToken,
    catalog: Arc<Catalog>,
    now: Timestamp,
    queues: Map<Name, Queue>,
    /// The queues that may have a task to grant.
    to_dispatch: Set<Name>,
    /// The queues that may have a poll to answer.
    to_answer: Set<Name>,
    /// The queues with a poll that waits only for the fence.
    awaiting_fence: Set<Name>,
    /// The queues that wait for their rate limit, by the time at which they may go on.
    throttled: BTreeSet<(Timestamp, Name)>,
    last_call: CallId,
    /// The callers of [`Matcher::submit_held_result`] whose result is not committed yet.
    held_results: Map<CallId, Reply>,
    fence: Fence,
    outbox: Outbox,
}

/// Adds `name` to `set`, and clones it only if it is new.
fn mark(set: &mut Set<Name>, name: &Name) {
    if !set.contains(name) {
        set.insert(name.clone());
    }
}

impl Matcher {
    pub(super) fn new(
        settings: &Settings,
        assignment: ShardAssignment,
        token: ServerToken,
        catalog: Arc<Catalog>,
        now: Timestamp,
    ) -> Self {
        Self {
            assignment,
            lease: settings.lease,
            max_pods: settings.has_pods.then_some(settings.window as u64),
            token,
            catalog,
            now,
            queues: Map::default(),
            to_dispatch: Set::default(),
            to_answer: Set::default(),
            awaiting_fence: Set::default(),
            throttled: BTreeSet::new(),
            last_call: CallId::default(),
            held_results: Map::default(),
            fence: Fence::default(),
            outbox: Outbox::new(assignment),
        }
    }

    /// Finds or creates a queue that is about to change, and marks it for the next dispatch and the
    /// next answers.
    fn queue_mut(&mut self, name: &Name) -> (&mut Queue, &mut Outbox) {
        mark(&mut self.to_dispatch, name);
        mark(&mut self.to_answer, name);
        let queue = self
            .queues
            .entry(name.clone())
            .or_insert_with(|| Queue::new(self.catalog.rules(name)));
        (queue, &mut self.outbox)
    }

    pub(super) fn tick(&mut self, now: Timestamp) {
        self.now = now;
        while self.deadline().is_some_and(|due| due <= now) {
            self.to_dispatch
                .extend(self.throttled.pop_first().map(|(_, queue)| queue));
        }
    }

    /// The time at which [`tick`](Self::tick) next has work.
    pub(super) fn deadline(&self) -> Option<Timestamp> {
        self.throttled.first().map(|(due, _)| *due)
    }

    pub(super) fn handle_owner_message(&mut self, from: Slot, name: &Name, message: ToMatcher) {
        let now = self.now;
        let (queue, _) = self.queue_mut(name);
        match message {
            ToMatcher::Ready {
                attempt,
                offer,
                rank,
                bytes,
            } => queue.tasks.insert_ready(attempt, offer, rank, bytes),
            ToMatcher::Declined(attempt, offer) => queue.cancel_grant(attempt, offer),
            ToMatcher::Leased(lease) => queue.record_lease(lease, now),
            ToMatcher::Stop {
                attempt,
                has_timed_out,
            } => queue.request_stop(attempt, has_timed_out, now),
            ToMatcher::Gone(attempt) => queue.remove_task(attempt),
            ToMatcher::Parked(backlog) => queue.tasks.set_parked(from, backlog),
            ToMatcher::ResultsCommitted {
                worker,
                call,
                refused,
            } => {
                exchange::acknowledge_results(queue, worker, call, refused);
                if let Some(reply) = self.held_results.remove(&call) {
                    reply.answer(Ok(exchange::empty_reply(self.token).into()));
                }
            }
        }
    }

    /// Checks the server token of a worker's request, and numbers the request.
    fn accept(&mut self, request: &ExchangeRequest) -> Result<CallId, ApiError> {
        if request.token.is_some_and(|token| token != self.token) {
            return Err(Code::WrongInstallation
                .with_message("this worker's server token is that of another installation"));
        }
        self.last_call.0 += 1;
        Ok(self.last_call)
    }

    /// Takes a worker's exchange, which a later [`answer_polls`](Self::answer_polls) answers.
    pub(super) fn exchange(
        &mut self,
        name: &Name,
        claim: Option<AttemptId>,
        request: ExchangeRequest,
        reply: Reply,
    ) {
        let call = match self.accept(&request) {
            Ok(call) => call,
            Err(error) => return reply.answer(Err(error)),
        };
        let exchange = Exchange {
            queue_name: name,
            call,
            claim,
            request,
            reply,
            required_batch: self.fence.next_batch(),
            token: self.token,
            lease: self.lease,
            now: self.now,
        };
        let (queue, outbox) = self.queue_mut(name);
        exchange::open_poll(queue, exchange, outbox);
    }

    /// Forwards a result that a replica has held for a worker during an outage.
    ///
    /// `request` is about one attempt, so one owner acknowledges it. The worker may have polled
    /// again since, so its poll and its other attempts are left alone.
    pub(super) fn submit_held_result(
        &mut self,
        name: &Name,
        request: ExchangeRequest,
        reply: Reply,
    ) {
        let call = match self.accept(&request) {
            Ok(call) => call,
            Err(error) => return reply.answer(Err(error)),
        };
        self.held_results.insert(call, reply);
        let (queue, outbox) = self.queue_mut(name);
        exchange::forward_results(queue, name, call, request, outbox);
    }

    /// Grants the ready tasks of every queue that has changed.
    pub(super) fn dispatch(&mut self) {
        for name in self.to_dispatch.drain() {
            let Some(queue) = self.queues.get_mut(&name) else {
                continue;
            };
            if let Some(due) = dispatch::dispatch(queue, self.max_pods, self.now, &mut self.outbox)
            {
                self.throttled.insert((due, name.clone()));
            }
            if queue.record_demand() {
                let notification = ChangeNotification::Demand(name);
                self.outbox
                    .send(Slot::LEADER, PeerMessage::ChangeNotification(notification));
            }
        }
    }

    /// Dispatches for the first time in this view, and then tells every replica that this matcher
    /// is ready.
    pub(super) fn start(&mut self) {
        self.dispatch();
        for slot in Slot::all(self.assignment.slots) {
            self.outbox.send(slot, PeerMessage::MatcherReady);
        }
    }

    /// Answers the polls that are ready, in every queue that has changed.
    pub(super) fn answer_polls(&mut self) {
        for name in self.to_answer.drain() {
            if let Some(queue) = self.queues.get_mut(&name)
                && delivery::answer_polls(
                    queue,
                    &mut self.fence,
                    self.token,
                    self.now,
                    &mut self.outbox,
                )
            {
                self.awaiting_fence.insert(name);
            }
        }
    }

    pub(super) fn has_messages(&self) -> bool {
        !self.outbox.is_empty()
    }

    pub(super) fn take_messages(&mut self) -> Vec<(Slot, PeerMessage)> {
        self.outbox.take()
    }

    /// Returns true if a poll waits for a batch to pass the fence, even an empty batch.
    pub(super) fn needs_batch(&self) -> bool {
        self.fence.needs_batch()
    }

    pub(super) fn batch_sealed(&mut self) {
        self.fence.batch_sealed();
    }

    pub(super) fn batch_passed_fence(&mut self) {
        self.fence.batch_passed();
        self.to_answer.extend(self.awaiting_fence.drain());
    }

    /// Makes every open poll wait for a new batch, because the view may have ended while this
    /// process was paused.
    pub(super) fn require_new_fence(&mut self) {
        let workers = self
            .queues
            .values_mut()
            .flat_map(|queue| queue.workers.values_mut());
        for poll in workers.filter_map(|worker| worker.poll.as_mut()) {
            poll.required_batch = self.fence.next_batch();
        }
    }

    /// Marks the polls that have reached their deadline and frees idle queues. With `may_expire`,
    /// also ends leases.
    pub(super) fn sweep(&mut self, may_expire: bool) {
        for (name, queue) in &mut self.queues {
            queue.workers.sweep(self.now);
            if may_expire {
                expiry::expire_leases(queue, self.lease, self.now, &mut self.outbox);
            }
            if queue.workers.has_polls_to_answer() {
                mark(&mut self.to_answer, name);
            }
        }
        self.queues.retain(|_, queue| !queue.is_idle(self.now));
    }

    /// Gives every lease a full period, after an outage in which the workers could not reach this
    /// matcher.
    pub(super) fn renew_all_leases(&mut self) {
        for queue in self.queues.values_mut() {
            expiry::renew_leases(queue, self.now);
        }
    }

    /// Removes a queue's workers on `host`. Their attempts are lost.
    pub(super) fn expire_workers(&mut self, name: &Name, host: &str) {
        let (queue, outbox) = self.queue_mut(name);
        expiry::expire_workers(queue, host, outbox);
    }

    pub(super) fn reconfigure(&mut self, catalog: Arc<Catalog>) {
        let previous = std::mem::replace(&mut self.catalog, catalog);
        let has_changed = |name: &&Name| {
            previous.queues.get(name) != self.catalog.queues.get(name)
                || previous.halt(name.tenant) != self.catalog.halt(name.tenant)
        };
        let changed: Vec<_> = self.queues.keys().filter(has_changed).cloned().collect();
        let now = self.now;
        for name in changed {
            let rules = self.catalog.rules(&name);
            let uses_pods = self.max_pods.is_some() && rules.has_pods;
            let (queue, outbox) = self.queue_mut(&name);
            queue.set_rules(rules, now);
            if !uses_pods || queue.is_blocked() {
                dispatch::cancel_unclaimed_pods(queue, outbox);
            }
        }
    }

    pub(super) fn demand(
        &mut self,
        name: &Name,
        capacity: u64,
        draining: BTreeSet<String>,
    ) -> Demand {
        let now = self.now;
        let (queue, _) = self.queue_mut(name);
        queue.demand(capacity, draining, now)
    }

    /// The load of the queue `only`, or else of every existing queue that this matcher is
    /// responsible for.
    pub(super) fn loads(&self, only: Option<Name>) -> Vec<(Name, QueueLoad)> {
        let with_load = |name: Name| {
            let load = self.queues.get(&name).map(|queue| queue.load(self.now));
            (name, load.unwrap_or_default())
        };
        if let Some(name) = only {
            return vec![with_load(name)];
        }
        let is_own = |name| self.assignment.owner_of(Shard::of_queue(name)) == self.assignment.slot;
        self.catalog
            .queues
            .iter()
            .filter(|(name, settings)| !settings.is_deleted && is_own(name))
            .map(|(name, _)| with_load(name.clone()))
            .collect()
    }

    #[cfg(test)]
    pub(super) fn check_invariants(&self) {
        self.fence.check_invariants();
        for queue in self.queues.values() {
            queue.check_invariants();
        }
    }
}
