//! One queue's tasks and workers.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use jiff::Timestamp;
use pawl_core::run::FrameId;
use pawl_protocol::{AttemptId, QueueLoad, RunId, WorkerId};
use uuid::Uuid;

use super::Outbox;
use super::exchange::Poll;
use super::silence::Watch;
use crate::types::catalog::{QueueSettings, Rules};
use crate::types::ids::{Map, Set, Slot};
use crate::types::peer_message::{Lease, LeaseEnd, OfferId, ParkedBacklog, Rank, ToOwner};

#[derive(Default)]
pub(super) struct Queue {
    pub rules: Rules,
    pub tickets: Map<AttemptId, Ticket>,
    pub ready: BTreeMap<Rank, AttemptId>,
    /// Each owner's ready tasks that are only in Postgres.
    pub reserves: BTreeMap<Slot, ParkedBacklog>,
    /// Tasks that a worker has, or that a worker or a pod is about to.
    pub running: u64,
    /// Tickets that began under another `config`. Nothing begins until they are gone.
    outdated: u64,
    /// When its rate next lets a task begin.
    pub next_start: Timestamp,
    /// The leases that have a heartbeat to keep, or have been told to stop.
    pub watches: Map<AttemptId, Watch>,
    pub workers: Map<WorkerId, Worker>,
    /// Workers whose poll has room for a task, in the order that they get one.
    pub hungry: VecDeque<WorkerId>,
    /// Workers whose poll may be due an answer.
    pub stirred: BTreeSet<WorkerId>,
    /// Hosts that get no more tasks.
    pub draining: BTreeSet<String>,
    pub peak: u64,
    /// The load above which its pool's controller wants to be told.
    pub capacity: Option<u64>,
}

#[derive(Default)]
pub(super) struct Worker {
    /// What is granted or leased to it.
    pub attempts: Set<AttemptId>,
    /// How many of those are only granted so far.
    pub granted: usize,
    /// The attempts that it has been told to stop.
    pub told: Set<AttemptId>,
    pub poll: Option<Poll>,
    pub is_hungry: bool,
    pub sequence: u64,
    pub seen_at: Timestamp,
}

#[derive(Default)]
pub(super) struct Ticket {
    pub serial: OfferId,
    pub rank: Rank,
    pub bytes: usize,
    pub state: State,
    /// The digest of the `config` that it was granted under.
    pub config: Option<Uuid>,
    pub is_outdated: bool,
    /// The `sequence` of the last exchange whose answer may have carried it.
    pub sent_with: Option<u64>,
}

#[derive(Default)]
pub(super) enum State {
    #[default]
    Ready,
    /// A pod is on its way to it.
    Launching,
    Granted(WorkerId),
    Leased(Box<Lease>),
    /// It is given up. Its code may be running yet, so it counts until its owner has committed that.
    LeaseEnd,
    /// Its worker has done with it, and its owner has yet to commit that.
    Over,
}

impl State {
    pub(super) fn worker(&self) -> Option<&WorkerId> {
        match self {
            Self::Granted(worker) => Some(worker),
            Self::Leased(lease) => Some(&lease.worker),
            Self::Ready | Self::Launching | Self::LeaseEnd | Self::Over => None,
        }
    }

    fn is_running(&self) -> bool {
        !matches!(self, Self::Ready | Self::Over)
    }
}

impl Queue {
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            rules,
            ..Self::default()
        }
    }

    /// Moves a ticket to another state, and keeps every index and count true.
    pub(super) fn shift(&mut self, attempt: AttemptId, state: State) {
        let Some(ticket) = self.tickets.get_mut(&attempt) else {
            return;
        };
        let before = std::mem::replace(&mut ticket.state, state);
        self.running =
            self.running + u64::from(ticket.state.is_running()) - u64::from(before.is_running());
        match before {
            State::Ready => drop(self.ready.remove(&ticket.rank)),
            State::Leased(_) => drop(self.watches.remove(&attempt)),
            _ => {}
        }
        if matches!(ticket.state, State::Ready) {
            self.ready.insert(ticket.rank, attempt);
            self.outdated -= u64::from(std::mem::take(&mut ticket.is_outdated));
        }
        if let Some(id) = before.worker()
            && let Some(worker) = self.workers.get_mut(id)
        {
            worker.granted -= usize::from(matches!(before, State::Granted(_)));
            if ticket.state.worker() != Some(id) {
                worker.attempts.remove(&attempt);
                if worker.poll.is_some() {
                    self.stirred.insert(id.clone());
                }
            }
        }
        if let Some(worker) = ticket
            .state
            .worker()
            .and_then(|id| self.workers.get_mut(id))
        {
            worker.granted += usize::from(matches!(ticket.state, State::Granted(_)));
            worker.attempts.insert(attempt);
        }
    }

    /// Gives up on a ticket that a worker has.
    pub(super) fn end(&mut self, attempt: AttemptId, ending: LeaseEnd, out: &mut Outbox) {
        self.shift(attempt, State::LeaseEnd);
        out.order(attempt, ToOwner::End(attempt, ending));
    }

    pub(super) fn forget(&mut self, attempt: AttemptId) {
        self.shift(attempt, State::Over);
        self.outdated -= u64::from(
            self.tickets
                .remove(&attempt)
                .is_some_and(|ticket| ticket.is_outdated),
        );
    }

    pub(super) fn take_lease(&mut self, lease: Box<Lease>, now: Timestamp) {
        let (attempt, id, heartbeat_timeout) = (
            lease.task.attempt,
            lease.worker.clone(),
            lease.heartbeat_timeout,
        );
        // One that is not known is of an earlier view, in which any exchange may have carried it.
        let inherited = || Ticket {
            state: State::Launching,
            sent_with: Some(u64::MAX),
            ..Ticket::default()
        };
        let is_inherited = !self.tickets.contains_key(&attempt);
        let ticket = self.tickets.entry(attempt).or_insert_with(inherited);
        if matches!(ticket.state, State::LeaseEnd) {
            return;
        }
        if is_inherited {
            (ticket.config, ticket.bytes) = (lease.config, lease.task.size());
            ticket.is_outdated = lease.is_outdated || lease.config != self.rules.config;
            self.outdated += u64::from(ticket.is_outdated);
            self.running += 1;
        }
        let worker = self.workers.entry(id.clone()).or_insert_with(|| Worker {
            seen_at: now,
            ..Worker::default()
        });
        if let Some(poll) = worker
            .poll
            .as_mut()
            .filter(|poll| !poll.holding.contains(&attempt))
        {
            poll.due.push(attempt);
            self.stirred.insert(id);
        }
        self.shift(attempt, State::Leased(lease));
        self.watches.extend(
            heartbeat_timeout
                .map(|heartbeat_timeout| (attempt, Watch::of_pulse(heartbeat_timeout, now))),
        );
    }

    pub(super) fn adopt(&mut self, rules: Rules) {
        let has_begun =
            |ticket: &&mut Ticket| !matches!(ticket.state, State::Ready | State::Launching);
        for ticket in self
            .tickets
            .values_mut()
            .filter(has_begun)
            .filter(|ticket| ticket.config != rules.config)
        {
            self.outdated += u64::from(!std::mem::replace(&mut ticket.is_outdated, true));
        }
        self.rules = rules;
        // A peak from before its limits were known would grow its pool past them.
        self.peak = self.wanted();
    }

    /// Does without the pods that have not claimed their attempts.
    pub(super) fn withdraw_pods(&mut self, out: &mut Outbox) {
        let launching = self
            .tickets
            .iter()
            .filter(|(_, ticket)| matches!(ticket.state, State::Launching));
        for (attempt, serial) in launching
            .map(|(attempt, ticket)| (*attempt, ticket.serial))
            .collect::<Vec<_>>()
        {
            self.shift(attempt, State::Ready);
            out.order(
                attempt,
                ToOwner::Pod {
                    attempt,
                    serial,
                    is_wanted: false,
                },
            );
        }
    }

    /// Whether no task may begin, however few are running.
    pub(super) fn is_held(&self) -> bool {
        self.rules.is_held || (self.outdated > 0 && crate::types::safeguard::BARRIER.holds())
    }

    /// Its ready tasks, wherever they are.
    pub(super) fn backlog(&self) -> u64 {
        self.ready.len() as u64
            + self
                .reserves
                .values()
                .map(|reserve| reserve.tasks)
                .sum::<u64>()
    }

    /// How many tasks there are that its limits let run.
    pub(super) fn wanted(&self) -> u64 {
        let QueueSettings {
            concurrency,
            per_second,
            ..
        } = *self.rules.settings;
        let may_begin = if self.rules.is_held {
            0
        } else {
            per_second.map_or(u64::MAX, |rate| rate.ceil() as u64)
        };
        let wanted = self.running + self.backlog().min(may_begin);
        wanted
            .min(concurrency.map_or(u64::MAX, u64::from))
            .max(self.running)
    }

    pub(super) fn load(&self, now: Timestamp) -> QueueLoad {
        // Each priority's oldest task is its first.
        let heads = std::iter::successors(self.ready.keys().next(), |(Reverse(priority), ..)| {
            let lower = (
                Reverse(priority.checked_sub(1)?),
                Timestamp::MIN,
                RunId::default(),
                FrameId(0),
            );
            self.ready.range(lower..).next().map(|(rank, _)| rank)
        });
        let waits =
            heads.map(|(_, since, ..)| now.duration_since(*since).as_secs().max(0).unsigned_abs());
        QueueLoad {
            ready: self.backlog(),
            running: self.running,
            wanted: self.wanted(),
            workers: self
                .workers
                .keys()
                .map(WorkerId::host)
                .collect::<Set<_>>()
                .len() as u64,
            oldest_wait_seconds: waits.max().unwrap_or(0),
        }
    }
}
