//! What the owner of some shards keeps in memory, and all that it decides. It does no I/O and reads no clock.
//!
//! Requests change memory at once, but whatever would show a change to the world is staged with the next batch, and
//! released when that is committed. One batch and one read are in flight at a time.

mod backlog;
mod budget;
mod child_requests;
mod children;
mod leases;
mod locks;
mod messages;
mod meters;
mod parking;
mod pods;
mod requests;
mod resident;
mod tickets;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use jiff::Timestamp;
use pawl_core::run::Input;
use pawl_protocol::{ApiError, AttemptId, RunId};

use self::backlog::Stock;
use self::budget::Budget;
use self::child_requests::{Blocker, ChildRequests};
use self::locks::Lock;
use self::parking::Loading;
use self::requests::PendingRequest;
use self::resident::Resident;
use self::tickets::Ticket;
use crate::types::answer::Answer;
use crate::types::batch::Batch;
use crate::types::catalog::Catalog;
use crate::types::ids::{Map, Name, Revision, Set, ShardAssignment, Slot, TenantId};
use crate::types::metrics::{Metrics, RunMeter};
use crate::types::notification::ChangeNotification;
use crate::types::peer_message::{OfferId, PeerMessage, ToMatcher};
use crate::types::read::Recovered;
use crate::types::reply::{Reply, RequestOutcome};
use crate::types::settings::Settings;
use crate::types::span::Span;

/// How many runs have their timers fired before other work gets a turn.
const TIMERS_AT_ONCE: usize = 2_000;
/// How many of one tenant's runs that never wait go on in each batch.
const YIELDS_AT_ONCE: usize = 8;

pub(crate) struct Owner {
    pub settings: Settings,
    metrics: Arc<Metrics>,
    meters: Map<TenantId, RunMeter>,
    pub assignment: ShardAssignment,
    pub catalog: Arc<Catalog>,
    /// It has committed all that it decided under any catalog older than this.
    pub revision: Revision,
    pub now: Timestamp,
    rng: fastrand::Rng,
    /// When the last id was made, and how many had been by then.
    last_id: (Timestamp, u16),
    /// The latest id in a made-up name whose start has been asked for again.
    last_repeated: Option<RunId>,

    runs: Map<RunId, Box<Resident>>,
    budget: Budget,
    /// The latest run of each name, if it is in memory.
    names: Map<Name, RunId>,
    /// Each active run's next timer.
    timers: BTreeSet<(Timestamp, RunId)>,
    /// Runs that go on once what they have done so far is committed.
    yielded: BTreeMap<TenantId, VecDeque<RunId>>,
    waiters: Map<RunId, Vec<Reply>>,
    /// Runs that are left alone until the next view, and why.
    quarantined: Map<RunId, (Name, String)>,
    loading: Loading,

    tickets: Map<AttemptId, Ticket>,
    last_serial: OfferId,
    stocks: Map<Name, Stock>,
    /// Queues whose stock has changed.
    stirred: Set<Name>,
    /// Queues that have room for more of their parked tasks.
    starved: VecDeque<Name>,
    locks: Map<Name, Lock>,
    child_requests: ChildRequests,
    /// Messages that wait for a later batch.
    postponed: VecDeque<(Name, PendingRequest)>,
    /// The bytes of the messages that have been sent or received since the postponed ones last had their turn.
    message_bytes: usize,

    dirty: Vec<RunId>,
    batch: Batch,
    staged: Vec<Release>,
    in_flight: Flight,
    /// What may leave now.
    pub notes: Vec<(Slot, PeerMessage)>,
}

/// What the batch in flight holds back. Unless it is known how that ended, the callers are told that it is in doubt.
#[derive(Default)]
struct Flight(Vec<Release>);

impl Drop for Flight {
    fn drop(&mut self) {
        for release in self.0.drain(..) {
            if let Release::Reply(_, reply, _) = release {
                reply.send(RequestOutcome::InDoubt);
            }
        }
    }
}

/// Something held back until a batch is committed. One that names a run stands or falls with that run's write.
enum Release {
    Reply(Option<RunId>, Reply, Result<Answer, ApiError>),
    PeerMessage(Option<RunId>, Slot, PeerMessage),
    /// A run that the database now has as parked or ended, with the time that it is to wake.
    Dormant(RunId, Option<Timestamp>),
    Revision(Revision),
    Span(Box<Span>),
}

impl Owner {
    pub(crate) fn new(
        settings: Settings,
        metrics: Arc<Metrics>,
        assignment: ShardAssignment,
        catalog: Arc<Catalog>,
        now: Timestamp,
        rng: fastrand::Rng,
    ) -> Self {
        Self {
            budget: Budget::new(settings.memory),
            revision: catalog.revision,
            settings,
            metrics,
            meters: Map::default(),
            assignment,
            catalog,
            now,
            rng,
            last_id: (now, 0),
            last_repeated: None,
            runs: Map::default(),
            names: Map::default(),
            timers: BTreeSet::new(),
            yielded: BTreeMap::new(),
            waiters: Map::default(),
            quarantined: Map::default(),
            loading: Loading::new(now),
            tickets: Map::default(),
            last_serial: OfferId::default(),
            stocks: Map::default(),
            stirred: Set::default(),
            starved: VecDeque::new(),
            locks: Map::default(),
            child_requests: ChildRequests::default(),
            postponed: VecDeque::new(),
            message_bytes: 0,
            dirty: Vec::new(),
            batch: Batch::default(),
            staged: Vec::new(),
            in_flight: Flight::default(),
            notes: Vec::new(),
        }
    }

    pub(crate) fn recover(&mut self, recovered: Recovered) {
        for (queue, priority, tasks) in recovered.backlogs {
            self.stock(&queue).parked.add(priority, tasks);
        }
        for (lock, position, claim) in recovered.claims {
            self.locks.entry(lock).or_default().restore(position, claim);
        }
        for loaded in recovered.residents {
            if let Some(id) = self.admit(loaded) {
                self.revive(id, true, Input::Recover);
            }
        }
        recovered
            .inbox
            .into_iter()
            .for_each(|envelope| self.deliver(envelope));
        self.staged.extend(
            Slot::all(self.assignment.slots)
                .map(|slot| Release::PeerMessage(None, slot, PeerMessage::Recovered)),
        );
    }

    /// Fires the timers that are due.
    pub(crate) fn tick(&mut self, now: Timestamp) {
        self.now = now;
        for _ in 0..TIMERS_AT_ONCE {
            let Some(&(_, id)) = self.timers.first().filter(|(due, _)| *due <= now) else {
                break;
            };
            self.proceed(id, Input::Tick);
        }
    }

    pub(crate) fn deadline(&self) -> Option<Timestamp> {
        self.timers.first().map(|(due, _)| *due)
    }

    /// Frees what has been idle.
    pub(crate) fn sweep(&mut self) {
        self.measure();
        self.park_idle_runs();
        self.take_stock();
        self.stocks.retain(|_, stock| !stock.is_empty());
        self.waiters.retain(|_, replies| {
            replies.retain(|reply| !reply.is_closed());
            !replies.is_empty()
        });
    }

    pub(crate) fn reconfigure(&mut self, catalog: Arc<Catalog>) {
        let before = std::mem::replace(&mut self.catalog, catalog);
        let has_flipped = |tenant: &TenantId| {
            before.halt(*tenant).is_some() != self.catalog.halt(*tenant).is_some()
        };
        let flipped: Set<_> = self
            .catalog
            .tenants
            .keys()
            .copied()
            .filter(has_flipped)
            .collect();
        if !flipped.is_empty() {
            self.loading.wake_by(Some(self.now));
            self.runs
                .keys()
                .copied()
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|id| self.schedule(id));
        }
        for (name, stock) in &mut self.stocks {
            if flipped.contains(&name.tenant)
                || before.queues.get(name) != self.catalog.queues.get(name)
            {
                (stock.rules, stock.meter) = (
                    self.catalog.rules(name),
                    self.metrics.of_queue(&self.catalog, name),
                );
                self.stirred.insert(name.clone());
            }
        }
        self.raise_barriers(&before);
        self.child_requests
            .unblock(Blocker::Catalog)
            .into_iter()
            .for_each(|(_, key)| self.dispatch_request(key));
        self.staged.push(Release::Revision(self.catalog.revision));
    }

    /// Answers once all that has happened so far is committed.
    pub(crate) fn reply(
        &mut self,
        run: Option<RunId>,
        reply: Reply,
        answer: Result<Answer, ApiError>,
    ) {
        self.staged.push(Release::Reply(run, reply, answer));
    }

    fn notify(&mut self, notification: ChangeNotification) {
        self.staged.push(Release::PeerMessage(
            None,
            Slot::LEADER,
            PeerMessage::ChangeNotification(notification),
        ));
    }

    pub(crate) fn resume_yielded(&mut self) {
        let mut turns = Vec::new();
        self.yielded.retain(|tenant, line| {
            let has_more_to_do = |id: &RunId| {
                self.runs.get_mut(id).is_some_and(|resident| {
                    resident.is_in_line = false;
                    resident.run.has_yielded() && self.catalog.halt(*tenant).is_none()
                })
            };
            turns.extend(
                std::iter::from_fn(|| line.pop_front())
                    .filter(has_more_to_do)
                    .take(YIELDS_AT_ONCE),
            );
            !line.is_empty()
        });
        turns
            .into_iter()
            .for_each(|id| self.proceed(id, Input::Tick));
    }

    /// Closes the next batch, if there is anything for it to do or it `is_wanted` anyway.
    pub(crate) fn seal(&mut self, is_wanted: bool) -> Option<Batch> {
        for id in std::mem::take(&mut self.dirty) {
            self.write_run(id);
        }
        let has_more_to_do = !self.yielded.is_empty() || !self.postponed.is_empty();
        if !is_wanted && self.batch.is_empty() && self.staged.is_empty() && !has_more_to_do {
            return None;
        }
        self.loading.sealed();
        self.in_flight = Flight(std::mem::take(&mut self.staged));
        Some(std::mem::take(&mut self.batch))
    }

    pub(crate) fn committed(&mut self, rejected: Vec<(RunId, String)>) {
        let has_rejected = !rejected.is_empty();
        for (id, why) in rejected {
            self.quarantine(id, format!("the database refuses its write: {why}"));
        }
        for release in std::mem::take(&mut self.in_flight.0) {
            match release {
                Release::Reply(Some(run), reply, _) if self.quarantined.contains_key(&run) => {
                    reply.send(RequestOutcome::InDoubt)
                }
                Release::PeerMessage(Some(run), ..) if self.quarantined.contains_key(&run) => {}
                // A worker keeps its results until the rejected run's leases are forfeit for good.
                Release::PeerMessage(
                    _,
                    _,
                    PeerMessage::ToMatcher(_, ToMatcher::ResultsCommitted { .. }),
                ) if has_rejected => self.staged.push(release),
                Release::Reply(_, reply, answer) => reply.answer(answer),
                Release::PeerMessage(_, to, note) => self.notes.push((to, note)),
                Release::Dormant(id, wake_at) => self.loading.stored_dormant(id, wake_at),
                Release::Revision(revision) => self.revision = revision,
                Release::Span(span) => drop(
                    self.settings
                        .spans
                        .as_ref()
                        .map(|spans| spans.try_send(*span).is_ok()),
                ),
            }
        }
        self.loading.committed();
        self.evict();
    }

    /// None of the batch in flight was committed, nor ever will be, so its callers can ask the next owner.
    pub(crate) fn aborted(&mut self) {
        self.in_flight.0.clear();
    }
}
