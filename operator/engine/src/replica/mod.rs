//! Makes all of one replica's decisions in one view, with an owner, a matcher, and a link to each
//! other replica.
//!
//! A replica does no I/O and reads no clock, so the simulation runs the same code as production. No
//! state outlives a view: the next view starts again from Postgres, so there is nothing to hand
//! over.

mod link;
mod machine;
mod matcher;
pub(crate) mod owner;

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::{RunId, ServerToken};

use self::link::Link;
pub(crate) use self::link::Packet;
use crate::replica::matcher::Matcher;
use crate::replica::owner::Owner;
use crate::types::batch::{Batch, Revoked};
use crate::types::catalog::Catalog;
use crate::types::ids::{ShardAssignment, Slot};
use crate::types::notification::ChangeNotification;
use crate::types::peer_message::PeerMessage;
use crate::types::reply::Reply;
use crate::types::request::Request;

const SWEEP_INTERVAL: Duration = Duration::from_millis(250);
/// The longest time between writes. An idle replica writes too, because a failed write is how it
/// detects an outage.
const PROBE_INTERVAL: Duration = Duration::from_secs(1);
/// A longer gap between commits counts as an outage, and a longer gap between ticks as a pause of
/// this process.
const OUTAGE_THRESHOLD: Duration = Duration::from_secs(3);

pub(crate) struct Replica {
    pub owner: Owner,
    matcher: Matcher,
    assignment: ShardAssignment,
    /// The link to each replica, by slot.
    links: Vec<Link>,
    /// The number of owners that have sent this matcher every task that they recovered.
    recovered_owners: usize,
    /// The number of matchers that have dispatched those tasks.
    ready_matchers: usize,
    /// Notifications for the reconcilers. Only the leader receives any.
    pub notifications: Vec<ChangeNotification>,
    now: Timestamp,
    swept_at: Timestamp,
    written_at: Timestamp,
    in_flight: Option<InFlight>,
}

/// The kind of batch that has been sealed and not yet concluded.
#[derive(Clone, Copy, PartialEq)]
enum InFlight {
    Write,
    /// The batch is empty, and only checks that the view is still current.
    FenceCheck,
}

impl Replica {
    /// Builds a replica around an owner that has recovered its shards.
    pub(crate) fn new(owner: Owner, token: ServerToken) -> Self {
        let context = owner.context();
        let assignment = context.assignment;
        let now = context.now;
        Self {
            matcher: Matcher::new(
                &context.settings,
                assignment,
                token,
                context.catalog.clone(),
                now,
            ),
            owner,
            assignment,
            links: Slot::all(assignment.slots)
                .map(|_| Link::default())
                .collect(),
            recovered_owners: 0,
            ready_matchers: 0,
            notifications: Vec::new(),
            now,
            swept_at: now,
            written_at: now,
            in_flight: None,
        }
    }

    /// Returns true once the replica may take requests. Before that, it could not enforce a queue's
    /// limits, because it does not know every lease.
    pub(crate) fn is_ready(&self) -> bool {
        self.ready_matchers == self.assignment.slots
    }

    /// Returns true if so many messages wait for an unresponsive peer that the view must end.
    pub(crate) fn is_peer_buffer_full(&self) -> bool {
        self.links.iter().any(Link::is_buffer_full)
    }

    /// Advances the clock, which never goes back, and does the work that is due.
    pub(crate) fn tick(&mut self, now: Timestamp) {
        if now > self.now + OUTAGE_THRESHOLD {
            self.matcher.require_new_fence();
        }
        self.now = self.now.max(now);
        self.owner.tick(self.now);
        self.matcher.tick(self.now);
        if self.now >= self.swept_at + SWEEP_INTERVAL {
            self.swept_at = self.now;
            self.owner.sweep();
            self.matcher
                .sweep(self.is_ready() && self.are_commits_on_time());
            self.links.iter_mut().for_each(|link| link.sweep(self.now));
        }
    }

    /// Returns false while a commit is stuck or overdue. Workers get no answers then, so their
    /// leases must not expire.
    fn are_commits_on_time(&self) -> bool {
        let allowed_gap = match self.in_flight {
            Some(_) => PROBE_INTERVAL / 2,
            None => OUTAGE_THRESHOLD,
        };
        self.now <= self.written_at + allowed_gap
    }

    /// The time at which [`tick`](Self::tick) next has work.
    pub(crate) fn deadline(&self) -> Timestamp {
        self.owner
            .deadline()
            .into_iter()
            .chain(self.matcher.deadline())
            .fold(self.swept_at + SWEEP_INTERVAL, Timestamp::min)
    }

    pub(crate) fn handle(&mut self, request: Request, reply: Reply) {
        let answer = match request {
            Request::Exchange {
                queue,
                request,
                is_held: true,
                ..
            } => {
                return self.matcher.submit_held_result(&queue, request, reply);
            }
            Request::Exchange {
                queue,
                claim,
                request,
                ..
            } => {
                return self.matcher.exchange(&queue, claim, request, reply);
            }
            Request::Demand {
                queue,
                capacity,
                draining,
            } => self.matcher.demand(&queue, capacity, draining).into(),
            Request::Loads(only) => self.matcher.loads(only).into(),
            Request::ExpireWorkers { queue, host } => {
                self.matcher.expire_workers(&queue, &host);
                ().into()
            }
            other => return self.owner.handle(other, reply),
        };
        self.owner.reply_after_commit(reply, answer);
    }

    pub(crate) fn reconfigure(&mut self, catalog: Arc<Catalog>) {
        self.owner.reconfigure(catalog.clone());
        self.matcher.reconfigure(catalog);
    }

    pub(crate) fn receive(&mut self, packet: Packet) {
        let from = packet.from;
        if let Some(link) = self
            .links
            .get_mut(from.index())
            .filter(|_| packet.view == self.assignment.view)
        {
            for message in link.receive(packet) {
                self.handle_message(from, message);
            }
        }
    }

    fn handle_message(&mut self, from: Slot, message: PeerMessage) {
        match message {
            PeerMessage::ToMatcher(queue, message) => {
                self.matcher.handle_owner_message(from, &queue, message)
            }
            PeerMessage::ToOwner(message) => self.owner.handle_matcher_message(message),
            PeerMessage::Message(envelope) => self.owner.deliver(*envelope),
            PeerMessage::ChangeNotification(notification) => self.notifications.push(notification),
            PeerMessage::Recovered => {
                self.recovered_owners += 1;
                if self.recovered_owners == self.assignment.slots {
                    self.matcher.start();
                }
            }
            PeerMessage::MatcherReady => {
                self.ready_matchers += 1;
                if self.is_ready() {
                    self.matcher.renew_all_leases();
                    if self.assignment.slot == Slot::LEADER {
                        self.notifications.push(ChangeNotification::Recovered);
                    }
                }
            }
        }
    }

    /// Routes the owner's and the matcher's messages until neither has any left. A message within
    /// this replica is handled at once, so a task can be scheduled and leased in the same commit.
    fn route_messages(&mut self, may_dispatch: bool) {
        loop {
            self.owner.report_backlogs();
            if self.owner.outbox().is_empty() && !self.matcher.has_messages() {
                if may_dispatch && self.recovered_owners == self.assignment.slots {
                    self.matcher.dispatch();
                }
                self.matcher.answer_polls();
                if !self.matcher.has_messages() {
                    return;
                }
            }
            let messages = [
                std::mem::take(self.owner.outbox()),
                self.matcher.take_messages(),
            ];
            for (to, message) in messages.into_iter().flatten() {
                if to == self.assignment.slot {
                    self.handle_message(to, message);
                } else {
                    self.links[to.index()].push(message);
                }
            }
        }
    }

    /// Seals the next batch, if one is due and none is in flight. [`conclude`](Self::conclude) must
    /// follow.
    ///
    /// `Some(None)` is a batch with nothing to write, which only has to pass the fence.
    pub(crate) fn seal(&mut self) -> Option<Option<Batch>> {
        if self.in_flight.is_some() {
            // A lone replica cannot commit a grant before its next batch, so it waits until it has
            // more tasks to choose from.
            self.route_messages(self.assignment.slots > 1);
            return None;
        }
        self.owner.resume();
        self.route_messages(true);
        let must_write = self.now >= self.written_at + PROBE_INTERVAL;
        let batch = self.owner.seal(must_write || self.matcher.needs_batch());
        let batch = batch.map(|batch| (must_write || !batch.is_empty()).then_some(batch));
        if let Some(batch) = &batch {
            self.in_flight = Some(match batch {
                Some(_) => InFlight::Write,
                None => InFlight::FenceCheck,
            });
            self.matcher.batch_sealed();
        }
        self.route_messages(false);
        batch
    }

    /// Takes the outcome of the batch in flight, and returns false if the view has ended.
    ///
    /// The replies and messages that waited for the batch are sent, except those of runs whose
    /// writes were rejected.
    pub(crate) fn conclude(&mut self, result: Result<Vec<(RunId, String)>, Revoked>) -> bool {
        let rejected = match result {
            Ok(rejected) => rejected,
            Err(Revoked { is_clean }) => {
                if is_clean {
                    self.owner.aborted();
                }
                return false;
            }
        };
        if self.in_flight.take() == Some(InFlight::Write) {
            if self.now > self.written_at + OUTAGE_THRESHOLD {
                self.matcher.renew_all_leases();
            }
            self.written_at = self.now;
        }
        self.owner.committed(rejected);
        self.matcher.batch_passed_fence();
        self.route_messages(false);
        true
    }

    /// The next packet to send, with its destination.
    pub(crate) fn next_packet(&mut self) -> Option<(Slot, Packet)> {
        let ShardAssignment { view, slot, slots } = self.assignment;
        Slot::all(slots)
            .zip(&mut self.links)
            .find_map(|(to, link)| Some((to, link.next_packet(view, slot)?)))
    }

    /// Panics if the replica's state is inconsistent. The simulation calls this after every step.
    #[cfg(test)]
    pub(crate) fn check_invariants(&self) {
        assert!(
            self.recovered_owners <= self.assignment.slots,
            "an owner has recovered twice"
        );
        assert!(
            self.ready_matchers <= self.assignment.slots,
            "a matcher has started twice"
        );
        self.owner.check_invariants();
        self.matcher.check_invariants();
        for link in &self.links {
            link.check_invariants();
        }
    }
}
