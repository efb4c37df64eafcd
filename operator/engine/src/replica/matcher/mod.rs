//! Matches the tasks of some queues with their workers. It does no I/O and reads no clock.
//!
//! Tasks stay with their runs. Their owners tell the matcher what is ready and what is leased; the matcher grants, and
//! the owner commits the lease. So all that is here is a mirror, which is made anew in each view.

mod deal;
mod exchange;
mod queue;
mod silence;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use pawl_core::time::after;
use pawl_protocol::{AttemptId, QueueLoad, ServerToken};

use self::queue::{Queue, State, Ticket};
use crate::types::answer::Demand;
use crate::types::catalog::Catalog;
use crate::types::ids::{Map, Name, Set, Shard, ShardAssignment, Slot};
use crate::types::peer_message::{CallId, PeerMessage, ToMatcher, ToOwner};
use crate::types::reply::Reply;
use crate::types::settings::Settings;

pub(crate) struct Matcher {
    lease: Duration,
    /// How many pods a queue may have at once, if there is a launcher.
    max_pods: Option<u64>,
    token: ServerToken,
    catalog: Arc<Catalog>,
    now: Timestamp,
    queues: Map<Name, Queue>,
    /// Queues that may have a task to grant.
    to_deal: Set<Name>,
    /// Queues that may have a poll to answer.
    to_answer: Set<Name>,
    /// When each queue that is held back by its rate may go on.
    throttled: BTreeSet<(Timestamp, Name)>,
    last_call: CallId,
    /// The calls that hand in a held result, until its owner has committed it.
    hand_ins: Map<CallId, Reply>,
    fence: Fence,
    pub out: Outbox,
}

/// A poll is answered only once a batch that was sealed after it came has passed the fence. Otherwise a replica whose
/// view is over could deliver a task that its worker has finished in the next.
#[derive(Default)]
struct Fence {
    sealed: u64,
    passed: u64,
    /// The queues with polls that wait for this alone.
    awaited_by: Set<Name>,
    is_wanted: bool,
}

pub(crate) struct Outbox {
    assignment: ShardAssignment,
    pub notes: Vec<(Slot, PeerMessage)>,
}

impl Outbox {
    fn owner_of(&self, attempt: AttemptId) -> Slot {
        self.assignment.owner_of(Shard::of(attempt.run))
    }

    fn order(&mut self, attempt: AttemptId, order: ToOwner) {
        self.notes
            .push((self.owner_of(attempt), PeerMessage::ToOwner(order)));
    }
}

fn mark(set: &mut Set<Name>, name: &Name) {
    if !set.contains(name) {
        set.insert(name.clone());
    }
}

impl Matcher {
    pub(crate) fn new(
        settings: &Settings,
        assignment: ShardAssignment,
        token: ServerToken,
        catalog: Arc<Catalog>,
        now: Timestamp,
    ) -> Self {
        Self {
            lease: settings.lease,
            max_pods: settings.has_pods.then_some(settings.window as u64),
            token,
            catalog,
            now,
            queues: Map::default(),
            to_deal: Set::default(),
            to_answer: Set::default(),
            throttled: BTreeSet::new(),
            last_call: CallId::default(),
            hand_ins: Map::default(),
            fence: Fence::default(),
            out: Outbox {
                assignment,
                notes: Vec::new(),
            },
        }
    }

    /// A queue that is about to change, and the way to tell its owners of it.
    fn open(&mut self, name: &Name) -> (&mut Queue, &mut Outbox) {
        mark(&mut self.to_deal, name);
        mark(&mut self.to_answer, name);
        let queue = self
            .queues
            .entry(name.clone())
            .or_insert_with(|| Queue::new(self.catalog.rules(name)));
        (queue, &mut self.out)
    }

    pub(crate) fn tick(&mut self, now: Timestamp) {
        self.now = now;
        while self.throttled.first().is_some_and(|(due, _)| *due <= now) {
            self.to_deal
                .extend(self.throttled.pop_first().map(|(_, queue)| queue));
        }
    }

    pub(crate) fn deadline(&self) -> Option<Timestamp> {
        self.throttled.first().map(|(due, _)| *due)
    }

    pub(crate) fn hear(&mut self, from: Slot, name: &Name, update: ToMatcher) {
        let now = self.now;
        let (queue, _) = self.open(name);
        match update {
            ToMatcher::Ready {
                attempt,
                serial,
                rank,
                bytes,
            } => {
                queue.ready.insert(rank, attempt);
                queue.tickets.insert(
                    attempt,
                    Ticket {
                        serial,
                        rank,
                        bytes,
                        ..Ticket::default()
                    },
                );
            }
            ToMatcher::Declined(attempt, serial) => {
                if queue
                    .tickets
                    .get(&attempt)
                    .is_some_and(|ticket| ticket.serial == serial)
                {
                    queue.shift(attempt, State::Ready);
                }
            }
            ToMatcher::Leased(lease) => queue.take_lease(lease, now),
            ToMatcher::Stop {
                attempt,
                has_timed_out,
            } => queue.stop(attempt, has_timed_out, now),
            ToMatcher::Gone(attempt) => queue.forget(attempt),
            ToMatcher::Parked(reserve) => drop(queue.reserves.insert(from, reserve)),
            ToMatcher::ResultsCommitted {
                worker,
                call,
                refused,
            } => {
                queue.acknowledge(worker, call, refused);
                self.acknowledge_hand_in(call);
            }
        }
    }

    pub(crate) fn reconfigure(&mut self, catalog: Arc<Catalog>) {
        let before = std::mem::replace(&mut self.catalog, catalog);
        let has_changed = |name: &&Name| {
            before.queues.get(name) != self.catalog.queues.get(name)
                || before.halt(name.tenant) != self.catalog.halt(name.tenant)
        };
        for name in self
            .queues
            .keys()
            .filter(has_changed)
            .cloned()
            .collect::<Vec<_>>()
        {
            let (rules, now, has_launcher) =
                (self.catalog.rules(&name), self.now, self.max_pods.is_some());
            let (queue, out) = self.open(&name);
            queue.next_start = queue
                .next_start
                .min(after(now, rules.settings.interval().unwrap_or_default()));
            if rules.settings.is_deleted {
                (queue.capacity, queue.draining) = Default::default();
            }
            queue.adopt(rules);
            if !(has_launcher && queue.rules.has_pods) || queue.is_held() {
                queue.withdraw_pods(out);
            }
        }
    }

    pub(crate) fn wants_fence(&self) -> bool {
        self.fence.is_wanted
    }

    pub(crate) fn sealed(&mut self) {
        self.fence.sealed += 1;
        self.fence.is_wanted = false;
    }

    pub(crate) fn passed_fence(&mut self) {
        self.fence.passed = self.fence.sealed;
        self.to_answer.extend(self.fence.awaited_by.drain());
    }

    pub(crate) fn demand(
        &mut self,
        name: &Name,
        capacity: u64,
        draining: BTreeSet<String>,
    ) -> Demand {
        let now = self.now;
        let (queue, _) = self.open(name);
        let (load, mut hosts) = (queue.load(now), BTreeMap::new());
        for (id, worker) in &queue.workers {
            *hosts.entry(id.host().to_owned()).or_default() += worker.attempts.len();
        }
        // A host that is no longer draining has a poll open that was passed over.
        let passed_over: Vec<_> = queue
            .workers
            .keys()
            .filter(|id| queue.draining.contains(id.host()))
            .cloned()
            .collect();
        passed_over.iter().for_each(|id| queue.line_up(id));
        (queue.capacity, queue.draining) = (Some(capacity.max(load.wanted)), draining);
        Demand {
            peak: std::mem::replace(&mut queue.peak, load.wanted).max(load.wanted),
            load,
            hosts,
        }
    }

    /// The work on the queue named, or on all that exist and are matched here.
    pub(crate) fn loads(&self, only: Option<Name>) -> Vec<(Name, QueueLoad)> {
        let assignment = self.out.assignment;
        let existing = self
            .catalog
            .queues
            .iter()
            .filter(|(_, settings)| !settings.is_deleted)
            .map(|(name, _)| name);
        let own =
            existing.filter(|name| assignment.owner_of(Shard::of_queue(name)) == assignment.slot);
        let load = |name: Name| {
            let load = self.queues.get(&name).map(|queue| queue.load(self.now));
            (name, load.unwrap_or_default())
        };
        only.map_or_else(|| own.cloned().map(load).collect(), |name| vec![load(name)])
    }
}
