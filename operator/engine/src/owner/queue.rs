//! A queue's tasks and workers, as an index over the runs in memory.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use jiff::Timestamp;
use pawl_core::run::FrameId;
use pawl_core::time::after;
use pawl_protocol::{AttemptId, QueueLoad, RunId, WorkerId};
use uuid::Uuid;

use super::backlog::Parked;
use super::exchange::Poll;
use super::{Owner, Release};
use crate::command::{Demand, Notice};
use crate::{Name, QueueSettings};

/// Higher priority first, then older first.
type Rank = (Reverse<i32>, Timestamp, RunId, FrameId);

#[derive(Default)]
pub(super) struct Queue {
    pub settings: Arc<QueueSettings>,
    /// The digest of its `config`.
    pub config: Option<Uuid>,
    pub ready: BTreeMap<Rank, AttemptId>,
    /// Tasks that a worker has, or that a pod is on its way to.
    pub running: u64,
    /// How many of those began under another `config`. Nothing begins until they have stopped.
    pub outdated: u64,
    pub parked: Parked,
    /// Whether it is in line for some of those to be brought back.
    pub is_starved: bool,
    /// When its rate next lets a task begin.
    pub next_start: Timestamp,
    pub workers: HashMap<WorkerId, Worker>,
    /// Workers whose poll has room for a task, in the order that they get one.
    pub hungry: VecDeque<WorkerId>,
    /// Workers whose poll may be due an answer.
    pub stirred: Vec<WorkerId>,
    /// Hosts that get no more tasks.
    pub draining: BTreeSet<String>,
    peak: u64,
    /// The load above which its pool's controller wants to be told.
    capacity: Option<u64>,
}

pub(super) struct Worker {
    pub leases: HashSet<AttemptId>,
    /// The attempts that it has been told to stop.
    pub told: HashSet<AttemptId>,
    pub poll: Option<Poll>,
    pub is_hungry: bool,
    pub sequence: u64,
    pub seen_at: Timestamp,
}

/// Where an attempt that is ready or leased is to be found.
pub(super) struct Ticket {
    pub queue: Name,
    pub frame: FrameId,
    pub rank: Rank,
    pub worker: Option<WorkerId>,
    /// Whether it has a pod of its own, or is to have one now.
    pub has_pod: bool,
    /// Whether it began under a `config` that has changed since.
    pub is_outdated: bool,
    /// Whether it came to a queue that has no room for it in memory.
    pub overflows: bool,
    /// Why its pod has not started.
    pub hindrance: Option<String>,
}

impl Queue {
    /// Whether no task may begin, however few are running.
    pub(super) fn is_held(&self) -> bool {
        self.settings.paused || self.outdated > 0
    }

    /// How many tasks there are that its limits let run.
    fn wanted(&self) -> u64 {
        let QueueSettings { concurrency, per_second, paused, .. } = *self.settings;
        let may_begin = if paused { 0 } else { per_second.map_or(u64::MAX, |rate| rate.ceil() as u64) };
        let wanted = self.running + self.backlog().min(may_begin);
        wanted.min(concurrency.map_or(u64::MAX, u64::from)).max(self.running)
    }

    fn load(&self, now: Timestamp) -> QueueLoad {
        // Each priority's oldest task is its first.
        let heads = std::iter::successors(self.ready.keys().next(), |(Reverse(priority), ..)| {
            let lower = (Reverse(priority.checked_sub(1)?), Timestamp::MIN, RunId::default(), FrameId(0));
            self.ready.range(lower..).next().map(|(rank, _)| rank)
        });
        let oldest_wait_seconds =
            heads.map(|(_, since, ..)| now.duration_since(*since).as_secs().unsigned_abs()).max().unwrap_or(0);
        QueueLoad { ready: self.backlog(), running: self.running, wanted: self.wanted(), oldest_wait_seconds }
    }

    pub(super) fn worker(&mut self, id: &WorkerId, now: Timestamp) -> &mut Worker {
        self.workers.entry(id.clone()).or_insert_with(|| {
            let (leases, told) = Default::default();
            Worker { leases, told, poll: None, is_hungry: false, sequence: 0, seen_at: now }
        })
    }
}

impl Owner {
    /// A queue, which will be looked at before the next batch.
    pub(super) fn queue(&mut self, name: &Name) -> &mut Queue {
        if !self.stirred.contains(name) {
            self.stirred.insert(name.clone());
        }
        self.queues.entry(name.clone()).or_insert_with(|| {
            let settings = self.catalog.read().queues.get(name).cloned().unwrap_or_default();
            Queue { config: settings.config_digest(), settings, ..Queue::default() }
        })
    }

    /// Indexes the attempt in `frame`, if there still is one. With `keep`, it stays however long its queue is.
    pub(super) fn offer(&mut self, run: RunId, frame: FrameId, keep: bool) {
        let Some(resident) = self.runs.get_mut(&run) else { return };
        let Some(task) = resident.run.task(frame).filter(|task| !self.tickets.contains_key(&task.id())) else { return };
        let (attempt, worker) = (task.id(), task.worker().cloned());
        let (name, rank) = (
            resident.name.tenant.name(task.job().queue.clone()),
            (Reverse(task.job().priority), task.since(), run, frame),
        );
        resident.tickets += 1;

        let (now, window, is_leased) = (self.now, self.settings.window, worker.is_some());
        let has_pod = is_leased && self.has_pods(&name);
        let queue = self.queue(&name);
        let overflows = !keep && !is_leased && queue.overflows(rank.0.0, window);
        match &worker {
            Some(worker) => {
                queue.worker(worker, now).leases.insert(attempt);
                queue.running += 1;
            }
            None => drop(queue.ready.insert(rank, attempt)),
        }
        self.tickets.insert(
            attempt,
            Ticket { queue: name, frame, rank, worker, has_pod, is_outdated: false, overflows, hindrance: None },
        );
        if is_leased {
            self.watch(attempt);
        }
    }

    pub(super) fn retire(&mut self, attempt: AttemptId) {
        let Some(ticket) = self.tickets.remove(&attempt) else { return };
        self.watches.remove(&attempt);
        if let Some(resident) = self.runs.get_mut(&attempt.run) {
            resident.tickets -= 1;
        }
        self.staged.extend(ticket.has_pod.then_some(Release::Notice(Notice::Pod(ticket.queue.tenant, attempt))));
        let queue = self.queue(&ticket.queue);
        if queue.ready.remove(&ticket.rank).is_none() {
            queue.running -= 1;
            queue.outdated -= u64::from(ticket.is_outdated);
        }
        if let Some((worker, id)) = ticket.worker.and_then(|id| Some((queue.workers.get_mut(&id)?, id))) {
            worker.leases.remove(&attempt);
            queue
                .stirred
                .extend(worker.poll.as_ref().is_some_and(|poll| poll.holding.contains(&attempt)).then_some(id));
        }
    }

    /// Takes a queue's settings from the catalog.
    pub(super) fn configure(&mut self, name: &Name) {
        let Some(settings) = self.catalog.read().queues.get(name).cloned() else {
            // What has begun may finish as it began, and the rest waits for the queue to come back.
            let queue = self.queue(name);
            queue.settings = Arc::new(QueueSettings { paused: true, ..(*queue.settings).clone() });
            (queue.capacity, queue.draining) = Default::default();
            return;
        };
        let now = self.now;
        let queue = self.queue(name);
        (queue.config, queue.settings) = (settings.config_digest(), settings);
        queue.next_start = queue.next_start.min(after(now, queue.settings.interval().unwrap_or_default()));
        let leased: Vec<_> = queue.workers.values().flat_map(|worker| worker.leases.iter().copied()).collect();
        leased.into_iter().for_each(|attempt| self.watch(attempt));

        // Pods that have not claimed their attempts go, if tasks no longer get pods, or are not to begin.
        if !self.has_pods(name) || self.queue(name).is_held() {
            let unclaimed = self
                .tickets
                .iter()
                .filter(|(_, ticket)| ticket.queue == *name && ticket.has_pod && ticket.worker.is_none());
            for (attempt, frame) in unclaimed.map(|(attempt, ticket)| (*attempt, ticket.frame)).collect::<Vec<_>>() {
                self.retire(attempt);
                self.offer(attempt.run, frame, true);
            }
        }
    }

    /// Acts on a queue's size, once its tasks have been matched.
    pub(super) fn measure(&mut self, name: &Name) {
        let Some(queue) = self.queues.get_mut(name) else { return };
        let wanted = queue.wanted();
        queue.peak = queue.peak.max(wanted);
        if queue.capacity.take_if(|capacity| wanted > *capacity).is_some() {
            self.staged.push(Release::Notice(Notice::Demand(name.clone())));
        }
        if queue.refill_from(self.settings.window).is_some() && !std::mem::replace(&mut queue.is_starved, true) {
            self.starved.push_back(name.clone());
        }
    }

    pub(super) fn demand(&mut self, name: &Name, capacity: u64, draining: BTreeSet<String>) -> Demand {
        let now = self.now;
        let queue = self.queue(name);
        let (load, mut hosts) = (queue.load(now), BTreeMap::new());
        for (id, worker) in &queue.workers {
            *hosts.entry(id.host().to_owned()).or_default() += worker.leases.len();
        }
        // A host that is no longer draining has a poll open that was passed over.
        queue.stirred.extend(queue.workers.keys().filter(|id| queue.draining.contains(id.host())).cloned());
        (queue.capacity, queue.draining) = (Some(capacity.max(load.wanted)), draining);
        Demand { peak: std::mem::replace(&mut queue.peak, load.wanted).max(load.wanted), load, hosts }
    }

    pub(super) fn loads(&self, only: Option<Name>) -> Vec<(Name, QueueLoad)> {
        let names = only.map_or_else(|| self.catalog.read().queues.keys().cloned().collect(), |name| vec![name]);
        names
            .into_iter()
            .map(|name| (name.clone(), self.queues.get(&name).map(|queue| queue.load(self.now)).unwrap_or_default()))
            .collect()
    }

    /// Forgets the queues that have nothing to remember.
    pub(super) fn drop_idle_queues(&mut self) {
        self.queues.retain(|_, queue| {
            let has_tasks = queue.backlog() + queue.running > 0;
            has_tasks || !queue.workers.is_empty() || queue.capacity.is_some() || queue.next_start > self.now
        });
    }
}
