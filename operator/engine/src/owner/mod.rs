//! What the owner of some shards keeps in memory, and all that it decides. It does no I/O and reads no clock.
//!
//! Commands change memory at once, but whatever would show a change to the world is staged with the next batch, and
//! released when that is committed. One batch and one read are in flight at a time.

mod backlog;
mod exchange;
mod leases;
mod locks;
mod matching;
mod messages;
mod parking;
mod pods;
mod queue;
mod requests;
mod resident;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use foldhash::{HashMap, HashSet};
use jiff::Timestamp;
use pawl_core::run::Input;
use pawl_protocol::{AttemptId, ExchangeReply, Nonce, Refusal, RunId, RunSummary, ServerToken};

use self::locks::Lock;
use self::parking::Loading;
use self::queue::{Queue, Ticket};
use self::resident::Resident;
use crate::catalog::Catalog;
use crate::command::{Command, Notice, Reply};
use crate::journal::{Batch, Envelope, Recovered};
use crate::{Name, Settings};

/// The longest between commits, each of which renews the lease on the shards.
const RENEWAL: Duration = Duration::from_secs(1);
/// A gap between commits that is longer than this was an outage.
const OUTAGE: Duration = Duration::from_secs(3);
const SWEEP: Duration = Duration::from_millis(250);
/// How many runs have their timers fired before other work gets a turn.
const TIMERS_AT_ONCE: usize = 2_000;

pub(crate) struct Owner {
    settings: Settings,
    token: ServerToken,
    catalog: Catalog,
    now: Timestamp,
    rng: fastrand::Rng,
    last_id_at: Timestamp,
    ids_made: u16,

    runs: HashMap<RunId, Box<Resident>>,
    /// The latest run of each name, if it is in memory.
    names: HashMap<Name, RunId>,
    /// Each active run's next timer.
    timers: BTreeSet<(Timestamp, RunId)>,
    /// Runs that go on once what they have done so far is committed.
    yielded: BTreeSet<RunId>,
    waiters: HashMap<RunId, Vec<Reply<RunSummary>>>,
    /// Runs that are left alone until the next takeover, and why.
    quarantined: HashMap<RunId, (Name, String)>,
    loading: Loading,

    queues: HashMap<Name, Queue>,
    tickets: HashMap<AttemptId, Ticket>,
    /// Queues that may have a task to match or a poll to answer.
    stirred: HashSet<Name>,
    /// When each queue that is held back by its rate may go on.
    throttled: BTreeSet<(Timestamp, Name)>,
    /// The attempts that have a heartbeat to keep, or have been told to stop.
    watches: HashMap<AttemptId, leases::Watch>,
    /// Queues that have room for more of their parked tasks.
    starved: VecDeque<Name>,
    locks: HashMap<Name, Lock>,
    /// Requests for children whose template is missing, by caller.
    deferred: BTreeMap<(RunId, Nonce), Envelope>,

    dirty: Vec<RunId>,
    batch: Batch,
    staged: Vec<Release>,
    /// Roughly what has come in since the last batch.
    staged_bytes: usize,
    in_flight: Option<Flight>,
    committed_at: Timestamp,
    swept_at: Timestamp,
}

struct Flight {
    releases: Vec<Release>,
    is_written: bool,
}

/// Something held back until a batch is committed.
enum Release {
    /// A reply, which is dropped if the write of its run is rejected.
    Reply(Option<RunId>, Box<dyn FnOnce() + Send>),
    Exchange(Reply<ExchangeReply>, ExchangeReply),
    Message(Option<RunId>, Envelope),
    Notice(Notice),
    /// A run that the database now has as parked or ended, with the time that it is to wake.
    Dormant(RunId, Option<Timestamp>),
}

impl Owner {
    pub(crate) fn new(
        settings: Settings,
        token: ServerToken,
        catalog: Catalog,
        now: Timestamp,
        rng: fastrand::Rng,
    ) -> Self {
        Self {
            settings,
            token,
            catalog,
            now,
            rng,
            last_id_at: now,
            ids_made: 0,
            runs: HashMap::default(),
            names: HashMap::default(),
            timers: BTreeSet::new(),
            yielded: BTreeSet::new(),
            waiters: HashMap::default(),
            quarantined: HashMap::default(),
            loading: Loading::new(now),
            queues: HashMap::default(),
            tickets: HashMap::default(),
            stirred: HashSet::default(),
            throttled: BTreeSet::new(),
            watches: HashMap::default(),
            starved: VecDeque::new(),
            locks: HashMap::default(),
            deferred: BTreeMap::new(),
            dirty: Vec::new(),
            batch: Batch::default(),
            staged: Vec::new(),
            staged_bytes: 0,
            in_flight: None,
            committed_at: now,
            swept_at: now,
        }
    }

    pub(crate) fn recover(&mut self, recovered: Recovered) {
        for (queue, priority, tasks) in recovered.backlogs {
            self.queue(&queue).parked.add(priority, tasks);
        }
        for (lock, position, claim) in recovered.claims {
            self.locks.entry(lock).or_default().restore(position, claim);
        }
        for loaded in recovered.residents {
            if let Some(id) = self.admit(loaded) {
                self.activate(id, true);
            }
        }
        recovered.inbox.into_iter().for_each(|envelope| self.deliver(envelope));
        self.staged.push(Release::Notice(Notice::Recovered));
    }

    /// Moves the clock on, never back, and does what has fallen due.
    pub(crate) fn tick(&mut self, now: Timestamp) {
        self.now = self.now.max(now);
        for _ in 0..TIMERS_AT_ONCE {
            let Some(&(_, id)) = self.timers.first().filter(|(due, _)| *due <= self.now) else { break };
            self.proceed(id, Input::Tick);
        }
        while self.throttled.first().is_some_and(|(due, _)| *due <= self.now) {
            self.stirred.extend(self.throttled.pop_first().map(|(_, queue)| queue));
        }
        if self.now >= self.swept_at + SWEEP {
            self.swept_at = self.now;
            self.park_idle_runs();
            self.sweep_queues();
            self.waiters.retain(|_, replies| {
                replies.retain(|reply| !reply.is_closed());
                !replies.is_empty()
            });
        }
    }

    /// When [`tick`](Self::tick) next has something to do.
    pub(crate) fn deadline(&self) -> Timestamp {
        let due =
            self.timers.first().map(|(due, _)| *due).into_iter().chain(self.throttled.first().map(|(due, _)| *due));
        due.fold(self.swept_at + SWEEP, Timestamp::min)
    }

    pub(crate) fn handle(&mut self, command: Command) {
        match command {
            Command::Start { tenant, start, wait, reply } => self.start(tenant, start, wait, reply),
            Command::Steer { name, only, input, reply } => {
                self.at_name(name, requests::Request::Steer { only, input, reply })
            }
            Command::Inspect { name, reply } => self.at_name(name, requests::Request::Inspect(reply)),
            Command::Await { name, reply } => self.at_name(name, requests::Request::Await(reply)),
            Command::Exchange { queue, claim, request, reply } => self.exchange(queue, claim, request, reply),
            Command::Demand { queue, capacity, draining, reply } => {
                let demand = self.demand(&queue, capacity, draining);
                self.reply(None, reply, Ok(demand));
            }
            Command::Loads { queue, reply } => self.reply(None, reply, Ok(self.loads(queue))),
            Command::Configure { queue, reply } => {
                self.configure(&queue);
                self.reply(None, reply, Ok(()));
            }
            Command::Dismiss { queue, host, reply } => {
                self.dismiss(|name, id, _| *name == queue && id.host() == host, "its worker is gone");
                self.reply(None, reply, Ok(()));
            }
            Command::Lease { attempt, path, reply } => {
                self.reply(Some(attempt.run), reply, Ok(self.lease_of(attempt, &path)))
            }
            Command::Launch { attempt, reply } => self.reply(Some(attempt.run), reply, Ok(self.launch(attempt))),
            Command::Launches { reply } => self.reply(None, reply, Ok(self.launches())),
            Command::Judge { attempt, verdict, reply } => {
                self.judge(attempt, verdict);
                self.reply(Some(attempt.run), reply, Ok(()));
            }
            Command::TemplateAdded => {
                std::mem::take(&mut self.deferred).into_values().for_each(|envelope| self.deliver(envelope))
            }
        }
    }

    /// Answers once all that has happened so far is committed.
    fn reply<T: Send + 'static>(&mut self, run: Option<RunId>, reply: Reply<T>, answer: Result<T, Refusal>) {
        self.staged.push(Release::Reply(run, Box::new(move || drop(reply.send(answer)))));
    }

    /// Closes the next batch, if one is due and none is in flight. [`committed`](Self::committed) must follow.
    ///
    /// The inner `None` is a batch with nothing to write, which is committed as it is.
    pub(crate) fn seal(&mut self) -> Option<Option<Batch>> {
        if self.in_flight.is_some() {
            return None;
        }
        for id in std::mem::take(&mut self.yielded) {
            self.proceed(id, Input::Tick);
        }
        self.match_tasks();
        for id in std::mem::take(&mut self.dirty) {
            self.write_run(id);
        }
        let is_written = !self.batch.is_empty() || self.now >= self.committed_at + RENEWAL;
        if !is_written && self.staged.is_empty() && self.yielded.is_empty() {
            return None;
        }
        self.staged_bytes = 0;
        self.loading.sealed();
        self.in_flight = Some(Flight { releases: std::mem::take(&mut self.staged), is_written });
        Some(is_written.then(|| std::mem::take(&mut self.batch)))
    }

    /// Releases what the batch in flight held back, but for what belongs to the `rejected` runs.
    pub(crate) fn committed(&mut self, rejected: Vec<(RunId, String)>) -> Vec<Notice> {
        let Some(flight) = self.in_flight.take() else { return Vec::new() };
        for (id, why) in rejected {
            self.quarantine(id, format!("the database refuses its write: {why}"));
        }
        if flight.is_written {
            if self.now > self.committed_at + OUTAGE {
                self.renew_all_leases();
            }
            self.committed_at = self.now;
        }
        let mut notices = Vec::new();
        for release in flight.releases {
            match release {
                Release::Reply(Some(run), _) | Release::Message(Some(run), _)
                    if self.quarantined.contains_key(&run) => {}
                Release::Reply(_, send) => send(),
                Release::Message(_, envelope) => self.deliver(envelope),
                Release::Notice(notice) => notices.push(notice),
                Release::Dormant(id, wake_at) => self.loading.stored_dormant(id, wake_at),
                Release::Exchange(reply, mut answer) => {
                    answer.tasks.retain(|task| !self.quarantined.contains_key(&task.attempt.run));
                    let _ = reply.send(Ok(answer));
                }
            }
        }
        self.loading.committed();
        self.evict();
        notices
    }
}
