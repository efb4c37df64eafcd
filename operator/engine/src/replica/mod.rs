//! All that one replica decides in one view: its owner, its matcher, and its links to the others. It does no I/O and
//! reads no clock, so the simulation runs it as it is.
//!
//! Nothing here outlives its view. The next begins again from Postgres, so there is no state to hand over.

mod link;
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

const SWEEP: Duration = Duration::from_millis(250);
/// The longest between writes. One that fails is how an outage comes to light.
const PROBE: Duration = Duration::from_secs(1);
/// A gap between commits that is longer than this was an outage, and one between ticks was a pause.
const OUTAGE: Duration = Duration::from_secs(3);

pub(crate) struct Replica {
    pub owner: Owner,
    matcher: Matcher,
    assignment: ShardAssignment,
    links: Vec<Link>,
    /// How many owners have told of their tasks, and how many matchers have then dealt those.
    recovered: usize,
    dealt: usize,
    /// For the reconcilers, if this is the leader.
    pub notifications: Vec<ChangeNotification>,
    now: Timestamp,
    swept_at: Timestamp,
    written_at: Timestamp,
    /// Whether the batch in flight writes, if there is one.
    flight: Option<bool>,
}

impl Replica {
    /// The replica around an owner that has recovered its shards.
    pub(crate) fn new(owner: Owner, token: ServerToken) -> Self {
        let (assignment, now) = (owner.assignment, owner.now);
        Self {
            matcher: Matcher::new(
                &owner.settings,
                assignment,
                token,
                owner.catalog.clone(),
                now,
            ),
            owner,
            assignment,
            links: Slot::all(assignment.slots)
                .map(|_| Link::default())
                .collect(),
            recovered: 0,
            dealt: 0,
            notifications: Vec::new(),
            now,
            swept_at: now,
            written_at: now,
            flight: None,
        }
    }

    /// Whether it can be asked anything. Until then it does not know every lease, so no limit could be kept.
    pub(crate) fn is_ready(&self) -> bool {
        self.dealt == self.assignment.slots
    }

    /// Whether it holds so much for a peer that the view must end.
    pub(crate) fn is_peer_buffer_full(&self) -> bool {
        self.links.iter().any(Link::is_buffer_full)
    }

    /// Moves the clock on, never back, and does what has fallen due.
    pub(crate) fn tick(&mut self, now: Timestamp) {
        if now > self.now + OUTAGE {
            self.matcher.doubt();
        }
        self.now = self.now.max(now);
        self.owner.tick(self.now);
        self.matcher.tick(self.now);
        if self.now >= self.swept_at + SWEEP {
            self.swept_at = self.now;
            self.owner.sweep();
            // While a commit is stuck or was missed, the silence is ours and not the workers'.
            let is_sound = self.now
                <= self.written_at
                    + if self.flight.is_some() {
                        PROBE / 2
                    } else {
                        OUTAGE
                    };
            self.matcher.sweep(is_sound && self.is_ready());
            self.links.iter_mut().for_each(|link| link.sweep(self.now));
        }
    }

    /// When [`tick`](Self::tick) next has something to do.
    pub(crate) fn deadline(&self) -> Timestamp {
        self.owner
            .deadline()
            .into_iter()
            .chain(self.matcher.deadline())
            .fold(self.swept_at + SWEEP, Timestamp::min)
    }

    pub(crate) fn handle(&mut self, request: Request, reply: Reply) {
        let answer = match request {
            Request::Exchange {
                queue,
                request,
                is_held: true,
                ..
            } => {
                return self.matcher.hand_in(queue, request, reply);
            }
            Request::Exchange {
                queue,
                claim,
                request,
                ..
            } => {
                return self.matcher.exchange(queue, claim, request, reply);
            }
            Request::Demand {
                queue,
                capacity,
                draining,
            } => self.matcher.demand(&queue, capacity, draining).into(),
            Request::Loads(only) => self.matcher.loads(only).into(),
            Request::Dismiss { queue, host } => {
                self.matcher.dismiss(&queue, &host);
                ().into()
            }
            Request::Start { name, start, wait } => {
                return self.owner.start(name, start, wait, reply);
            }
            Request::ApplyInput { name, only, input } => {
                return self.owner.apply_input(name, only, input, reply);
            }
            Request::Inspect(name) => return self.owner.show(name, reply),
            Request::Await(name) => return self.owner.wait(name, reply),
            Request::Forget(name, runs) => {
                self.owner.forget(name, &runs);
                ().into()
            }
            Request::LeaseInfo { attempt, path } => self.owner.lease_of(attempt, &path).into(),
            Request::Launch(attempt) => self.owner.launch(attempt).into(),
            Request::Launches => self.owner.launches().into(),
            Request::ReportPodStatus { attempt, verdict } => {
                self.owner.report_pod_status(attempt, verdict);
                ().into()
            }
        };
        self.owner.reply(None, reply, Ok(answer));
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
            link.receive(packet).for_each(|note| self.hear(from, note));
        }
    }

    fn hear(&mut self, from: Slot, note: PeerMessage) {
        match note {
            PeerMessage::ToMatcher(queue, update) => self.matcher.hear(from, &queue, update),
            PeerMessage::ToOwner(order) => self.owner.obey(order),
            PeerMessage::Message(envelope) => self.owner.deliver(*envelope),
            PeerMessage::ChangeNotification(notification) => self.notifications.push(notification),
            PeerMessage::Recovered => {
                self.recovered += 1;
                if self.recovered == self.assignment.slots {
                    self.matcher.deal();
                    self.matcher.out.notes.extend(
                        Slot::all(self.assignment.slots)
                            .map(|slot| (slot, PeerMessage::MatcherReady)),
                    );
                }
            }
            PeerMessage::MatcherReady => {
                self.dealt += 1;
                if self.is_ready() {
                    self.matcher.renew_all_leases();
                    self.notifications.extend(
                        (self.assignment.slot == Slot::LEADER)
                            .then_some(ChangeNotification::Recovered),
                    );
                }
            }
        }
    }

    /// Passes notes on until none is left. Those within this replica take no time, so a lease can ride in the commit
    /// that schedules its task.
    fn circulate(&mut self, may_deal: bool) {
        loop {
            self.owner.take_stock();
            if self.owner.notes.is_empty() && self.matcher.out.notes.is_empty() {
                if may_deal && self.recovered == self.assignment.slots {
                    self.matcher.deal();
                }
                self.matcher.answer_polls();
                if self.matcher.out.notes.is_empty() {
                    return;
                }
            }
            let notes = [
                std::mem::take(&mut self.owner.notes),
                std::mem::take(&mut self.matcher.out.notes),
            ];
            for (to, note) in notes.into_iter().flatten() {
                if to == self.assignment.slot {
                    self.hear(to, note)
                } else {
                    self.links[to.index()].push(note)
                }
            }
        }
    }

    /// Closes the next batch, if one is due and none is in flight. [`conclude`](Self::conclude) must follow.
    ///
    /// The inner `None` has nothing to write, and only has to pass the fence.
    pub(crate) fn seal(&mut self) -> Option<Option<Batch>> {
        if self.flight.is_some() {
            // Alone, it gains nothing by granting before the next batch, when there are more tasks to choose from.
            self.circulate(self.assignment.slots > 1);
            return None;
        }
        self.owner.resume_yielded();
        self.owner.resume_postponed();
        self.circulate(true);
        let must_write = self.now >= self.written_at + PROBE;
        let batch = self.owner.seal(must_write || self.matcher.wants_fence());
        let batch = batch.map(|batch| (must_write || !batch.is_empty()).then_some(batch));
        if let Some(batch) = &batch {
            self.flight = Some(batch.is_some());
            self.matcher.sealed();
        }
        self.circulate(false);
        batch
    }

    /// Releases what the batch in flight held back, but for what belongs to the runs whose writes were rejected. Gives
    /// whether the view goes on.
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
        if self.flight.take() == Some(true) {
            if self.now > self.written_at + OUTAGE {
                self.matcher.renew_all_leases();
            }
            self.written_at = self.now;
        }
        self.owner.committed(rejected);
        self.matcher.passed_fence();
        self.circulate(false);
        true
    }

    /// The next packet that is to go out, and to whom.
    pub(crate) fn next_packet(&mut self) -> Option<(Slot, Packet)> {
        let ShardAssignment { view, slot, slots } = self.assignment;
        Slot::all(slots)
            .zip(&mut self.links)
            .find_map(|(to, link)| Some((to, link.next_packet(view, slot)?)))
    }
}
