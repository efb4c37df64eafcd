//! A queue's tasks and workers, as an index over the runs in memory.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use foldhash::{HashMap, HashSet};
use jiff::Timestamp;
use pawl_core::run::FrameId;
use pawl_protocol::{AttemptId, POD_QUEUE, RunId, WorkerId};

use super::exchange::Poll;
use super::{Owner, Release};
use crate::Name;
use crate::command::{Demand, Notice};

/// Higher priority first, then older first.
type Rank = (Reverse<i32>, Timestamp, RunId, FrameId);

#[derive(Default)]
pub(super) struct Queue {
    pub ready: BTreeMap<Rank, AttemptId>,
    pub running: u64,
    /// Ready tasks that are only in Postgres.
    pub parked: u64,
    /// Whether it is in line for some of those to be brought back.
    pub is_starved: bool,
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
    /// Attempts that it has been told to stop, and since when.
    pub stopping: HashMap<AttemptId, Timestamp>,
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
    /// Whether it came to a queue that has no room for it in memory.
    pub overflows: bool,
    /// Why its pod has not started.
    pub hindrance: Option<String>,
}

impl Queue {
    fn load(&self) -> u64 {
        self.ready.len() as u64 + self.parked + self.running
    }

    pub(super) fn worker(&mut self, id: &WorkerId, now: Timestamp) -> &mut Worker {
        self.workers.entry(id.clone()).or_insert_with(|| {
            let (leases, stopping) = Default::default();
            Worker { leases, stopping, poll: None, is_hungry: false, sequence: 0, seen_at: now }
        })
    }
}

impl Owner {
    pub(super) fn queue(&mut self, name: &Name) -> &mut Queue {
        if !self.stirred.contains(name) {
            self.stirred.insert(name.clone());
        }
        self.queues.entry(name.clone()).or_default()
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

        let (now, window) = (self.now, self.settings.window);
        let queue = self.queue(&name);
        let is_last = queue.ready.last_key_value().is_none_or(|(last, _)| last.0 <= rank.0);
        let overflows = !keep && worker.is_none() && is_last && (queue.parked > 0 || queue.ready.len() >= window);
        match &worker {
            Some(worker) => {
                queue.worker(worker, now).leases.insert(attempt);
                queue.running += 1;
            }
            None => drop(queue.ready.insert(rank, attempt)),
        }
        self.notice_pod(&name, attempt);
        self.tickets.insert(attempt, Ticket { queue: name, frame, rank, worker, overflows, hindrance: None });
    }

    pub(super) fn interrupt(&mut self, attempt: AttemptId) {
        if let Some(Ticket { queue, worker: Some(worker), .. }) = self.tickets.get(&attempt) {
            let (queue, worker) = (queue.clone(), worker.clone());
            self.queue(&queue).stirred.push(worker);
        }
    }

    pub(super) fn retire(&mut self, attempt: AttemptId) {
        let Some(ticket) = self.tickets.remove(&attempt) else { return };
        if let Some(resident) = self.runs.get_mut(&attempt.run) {
            resident.tickets -= 1;
        }
        let queue = self.queue(&ticket.queue);
        match ticket.worker {
            Some(id) => {
                queue.running -= 1;
                if let Some(worker) = queue.workers.get_mut(&id) {
                    worker.leases.remove(&attempt);
                    queue
                        .stirred
                        .extend(worker.poll.as_ref().is_some_and(|poll| poll.holding.contains(&attempt)).then_some(id));
                }
            }
            None => drop(queue.ready.remove(&ticket.rank)),
        }
        self.notice_pod(&ticket.queue, attempt);
    }

    fn notice_pod(&mut self, queue: &Name, attempt: AttemptId) {
        if &*queue.name == POD_QUEUE {
            self.staged.push(Release::Notice(Notice::Pod(queue.tenant, attempt)));
        }
    }

    /// Acts on a queue's size, once its tasks have been matched.
    pub(super) fn measure(&mut self, name: &Name) {
        let Some(queue) = self.queues.get_mut(name) else { return };
        let load = queue.load();
        queue.peak = queue.peak.max(load);
        if queue.capacity.take_if(|capacity| load > *capacity).is_some() {
            self.staged.push(Release::Notice(Notice::Demand(name.clone())));
        }
        if queue.parked > 0
            && queue.ready.len() <= self.settings.window / 2
            && !std::mem::replace(&mut queue.is_starved, true)
        {
            self.starved.push_back(name.clone());
        }
    }

    pub(super) fn demand(&mut self, name: &Name, capacity: u64, draining: BTreeSet<String>) -> Demand {
        let queue = self.queue(name);
        let (load, mut hosts) = (queue.load(), BTreeMap::new());
        for (id, worker) in &queue.workers {
            *hosts.entry(id.host().to_owned()).or_default() += worker.leases.len();
        }
        // A host that is no longer draining has a poll open that was passed over.
        queue.stirred.extend(queue.workers.keys().filter(|id| queue.draining.contains(id.host())).cloned());
        (queue.capacity, queue.draining) = (Some(capacity.max(load)), draining);
        Demand {
            ready: load - queue.running,
            running: queue.running,
            peak: std::mem::replace(&mut queue.peak, load).max(load),
            hosts,
        }
    }

    /// Forgets the queues that have nothing to remember.
    pub(super) fn drop_idle_queues(&mut self) {
        self.queues.retain(|_, queue| queue.load() > 0 || !queue.workers.is_empty() || queue.capacity.is_some());
    }
}
