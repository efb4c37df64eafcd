//! All that one replica decides in one view: its owner, its matcher, and its links to the others. It does no I/O and
//! reads no clock, so the simulation runs it as it is.
//!
//! Nothing here outlives its view. The next begins again from Postgres, so there is no state to hand over.

mod links;

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::{RunId, ServerToken};

use self::links::Link;
pub(crate) use self::links::Packet;
use crate::Notice;
use crate::catalog::Catalog;
use crate::command::{Ask, Reply};
use crate::journal::{Batch, Revoked};
use crate::matcher::Matcher;
use crate::names::{Place, Slot};
use crate::note::Note;
use crate::owner::Owner;

const SWEEP: Duration = Duration::from_millis(250);
/// The longest between writes. One that fails is how an outage comes to light.
const PROBE: Duration = Duration::from_secs(1);
/// A gap between commits that is longer than this was an outage, and one between ticks was a pause.
const OUTAGE: Duration = Duration::from_secs(3);

pub(crate) struct Replica {
    pub owner: Owner,
    matcher: Matcher,
    place: Place,
    links: Vec<Link>,
    /// How many owners have told of their tasks, and how many matchers have then dealt those.
    recovered: usize,
    dealt: usize,
    /// For the reconcilers, if this is the leader.
    pub notices: Vec<Notice>,
    now: Timestamp,
    swept_at: Timestamp,
    written_at: Timestamp,
    /// Whether the batch in flight writes, if there is one.
    flight: Option<bool>,
}

impl Replica {
    /// The replica around an owner that has recovered its shards.
    pub(crate) fn new(owner: Owner, token: ServerToken) -> Self {
        let (place, now) = (owner.place, owner.now);
        Self {
            matcher: Matcher::new(&owner.settings, place, token, owner.catalog.clone(), now),
            owner,
            place,
            links: Slot::all(place.slots).map(|_| Link::default()).collect(),
            recovered: 0,
            dealt: 0,
            notices: Vec::new(),
            now,
            swept_at: now,
            written_at: now,
            flight: None,
        }
    }

    /// Whether it can be asked anything. Until then it does not know every lease, so no limit could be kept.
    pub(crate) fn is_ready(&self) -> bool {
        self.dealt == self.place.slots
    }

    /// Whether it holds so much for a peer that the view must end.
    pub(crate) fn is_swamped(&self) -> bool {
        self.links.iter().any(Link::is_swamped)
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
            let is_sound = self.now <= self.written_at + if self.flight.is_some() { PROBE / 2 } else { OUTAGE };
            self.matcher.sweep(is_sound && self.is_ready());
            self.links.iter_mut().for_each(|link| link.sweep(self.now));
        }
    }

    /// When [`tick`](Self::tick) next has something to do.
    pub(crate) fn deadline(&self) -> Timestamp {
        self.owner.deadline().into_iter().chain(self.matcher.deadline()).fold(self.swept_at + SWEEP, Timestamp::min)
    }

    pub(crate) fn handle(&mut self, ask: Ask, reply: Reply) {
        let answer = match ask {
            Ask::Exchange { queue, request, is_held: true, .. } => return self.matcher.hand_in(queue, request, reply),
            Ask::Exchange { queue, claim, request, .. } => return self.matcher.exchange(queue, claim, request, reply),
            Ask::Demand { queue, capacity, draining } => self.matcher.demand(&queue, capacity, draining).into(),
            Ask::Loads(only) => self.matcher.loads(only).into(),
            Ask::Dismiss { queue, host } => {
                self.matcher.dismiss(&queue, &host);
                ().into()
            }
            Ask::Start { name, start, wait } => return self.owner.start(name, start, wait, reply),
            Ask::Steer { name, only, input } => return self.owner.steer(name, only, input, reply),
            Ask::Inspect(name) => return self.owner.show(name, reply),
            Ask::Await(name) => return self.owner.wait(name, reply),
            Ask::Forget(name, runs) => {
                self.owner.forget(name, &runs);
                ().into()
            }
            Ask::Lease { attempt, path } => self.owner.lease_of(attempt, &path).into(),
            Ask::Launch(attempt) => self.owner.launch(attempt).into(),
            Ask::Launches => self.owner.launches().into(),
            Ask::Judge { attempt, verdict } => {
                self.owner.judge(attempt, verdict);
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
        if let Some(link) = self.links.get_mut(from.index()).filter(|_| packet.view == self.place.view) {
            link.receive(packet).for_each(|note| self.hear(from, note));
        }
    }

    fn hear(&mut self, from: Slot, note: Note) {
        match note {
            Note::Update(queue, update) => self.matcher.hear(from, &queue, update),
            Note::Order(order) => self.owner.obey(order),
            Note::Message(envelope) => self.owner.deliver(*envelope),
            Note::Notice(notice) => self.notices.push(notice),
            Note::Recovered => {
                self.recovered += 1;
                if self.recovered == self.place.slots {
                    self.matcher.deal();
                    self.matcher.out.notes.extend(Slot::all(self.place.slots).map(|slot| (slot, Note::Dealt)));
                }
            }
            Note::Dealt => {
                self.dealt += 1;
                if self.is_ready() {
                    self.matcher.renew_all_leases();
                    self.notices.extend((self.place.slot == Slot::LEADER).then_some(Notice::Recovered));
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
                if may_deal && self.recovered == self.place.slots {
                    self.matcher.deal();
                }
                self.matcher.answer_polls();
                if self.matcher.out.notes.is_empty() {
                    return;
                }
            }
            let notes = [std::mem::take(&mut self.owner.notes), std::mem::take(&mut self.matcher.out.notes)];
            for (to, note) in notes.into_iter().flatten() {
                if to == self.place.slot { self.hear(to, note) } else { self.links[to.index()].push(note) }
            }
        }
    }

    /// Closes the next batch, if one is due and none is in flight. [`conclude`](Self::conclude) must follow.
    ///
    /// The inner `None` has nothing to write, and only has to pass the fence.
    pub(crate) fn seal(&mut self) -> Option<Option<Batch>> {
        if self.flight.is_some() {
            // Alone, it gains nothing by granting before the next batch, when there are more tasks to choose from.
            self.circulate(self.place.slots > 1);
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
        let Place { view, slot, slots } = self.place;
        Slot::all(slots).zip(&mut self.links).find_map(|(to, link)| Some((to, link.next_packet(view, slot)?)))
    }
}
