//! How leases end: by a report, by silence, or at the config barrier. Heartbeats live only here.

use std::time::Duration;

use jiff::Timestamp;
use pawl_core::run::Input;
use pawl_protocol::{AttemptId, Report, WorkerId};

use super::queue::{Ticket, Worker};
use super::{OUTAGE, Owner};
use crate::Name;
use crate::command::Lease;

/// How long a worker may take to stop an attempt before the attempt is given up.
const STOP_GRACE: Duration = Duration::from_secs(60);
/// A Temporal SDK stops an attempt 5 s after its timeout by itself, and tells nobody.
const SDK_STOP_GRACE: Duration = Duration::from_secs(6);
/// How long a Temporal SDK may say nothing of an attempt that has no timeout of its own.
const SDK_SILENCE: Duration = Duration::from_secs(3600);

/// The deadlines of a leased attempt, beyond its worker's.
#[derive(Default)]
pub(super) struct Watch {
    /// Its `heartbeatTimeout`, and its last heartbeat.
    pulse: Option<(Duration, Timestamp)>,
    /// Set once it is to stop.
    stop_by: Option<Timestamp>,
}

impl Owner {
    /// Works out what a leased attempt is held to, now that it or its queue has changed.
    pub(super) fn watch(&mut self, attempt: AttemptId) {
        let Some(task) = self.task(attempt) else { return };
        let (pulse, config, may_finish, is_interrupted) =
            (task.job().heartbeat_timeout, task.config(), task.is_at_most_once(), task.is_interrupted());
        let grace = if task.has_timed_out() && task.worker().is_some_and(WorkerId::is_sdk) {
            SDK_STOP_GRACE
        } else {
            STOP_GRACE
        };
        let Some(Ticket { queue: name, worker: Some(worker), is_outdated, .. }) = self.tickets.get_mut(&attempt) else {
            return;
        };
        let Some(queue) = self.queues.get_mut(name) else { return };
        if config != queue.config && !std::mem::replace(is_outdated, true) {
            queue.outdated += 1;
        }
        let is_to_stop = is_interrupted || (*is_outdated && !may_finish);
        if is_to_stop {
            queue.stirred.push(worker.clone());
            self.stirred.insert(name.clone());
        }
        if is_to_stop || pulse.is_some() {
            let watch = self.watches.entry(attempt).or_default();
            watch.pulse = watch.pulse.or(pulse.map(|timeout| (timeout, self.now)));
            watch.stop_by = watch.stop_by.or(is_to_stop.then(|| self.now + grace));
        }
    }

    pub(super) fn must_stop(&self, attempt: AttemptId) -> bool {
        self.watches.get(&attempt).is_some_and(|watch| watch.stop_by.is_some())
    }

    /// Notes a heartbeat, and gives the time within which the next must come, if there is one.
    pub(super) fn beat(&mut self, attempt: AttemptId) -> Option<Duration> {
        let (timeout, at) = self.watches.get_mut(&attempt)?.pulse.as_mut()?;
        *at = self.now;
        Some(*timeout)
    }

    /// Ends an attempt with what `input` makes of its frame, unless it is from before the barrier. Gives whether it did.
    fn end_attempt(&mut self, attempt: AttemptId, input: impl FnOnce(pawl_core::run::FrameId) -> Input) -> bool {
        let Some((task, ticket)) = self.task(attempt).zip(self.tickets.get(&attempt)) else { return false };
        let is_superseded = ticket.is_outdated && !task.is_at_most_once();
        self.proceed(attempt.run, if is_superseded { Input::Supersede(ticket.frame) } else { input(ticket.frame) });
        !is_superseded
    }

    /// Gives whether the report was taken.
    pub(super) fn report(&mut self, report: Report) -> bool {
        self.end_attempt(report.attempt, |frame| Input::Report(frame, report))
    }

    pub(super) fn lose(&mut self, attempt: AttemptId, why: &str) {
        if self.tickets.get(&attempt).is_some_and(|ticket| ticket.worker.is_some()) {
            self.end_attempt(attempt, |frame| Input::Lose(frame, why.to_owned()));
        }
    }

    pub(super) fn lease_of(&self, attempt: AttemptId, path: &str) -> Option<Lease> {
        let (ticket, task) = (self.tickets.get(&attempt)?, self.task(attempt)?);
        task.worker().map(|_| Lease { queue: ticket.queue.clone(), file: task.job().files.get(path).cloned() })
    }

    pub(super) fn renew_all_leases(&mut self) {
        for worker in self.queues.values_mut().flat_map(|queue| queue.workers.values_mut()) {
            worker.seen_at = self.now;
        }
        for watch in self.watches.values_mut() {
            watch.pulse = watch.pulse.map(|(timeout, _)| (timeout, self.now));
            watch.stop_by = watch.stop_by.map(|_| self.now + STOP_GRACE);
        }
    }

    /// Ends the polls that have waited long enough, and the leases that have lapsed.
    pub(super) fn sweep_queues(&mut self) {
        let now = self.now;
        for (name, queue) in &mut self.queues {
            // Each poll of an SDK is a worker of its own, which is nothing once it has neither a poll nor a task.
            queue.workers.retain(|id, worker| !id.is_sdk() || worker.poll.is_some() || !worker.leases.is_empty());
            queue.hungry.retain(|id| queue.workers.contains_key(id));
            for (id, _) in
                queue.workers.iter().filter(|(_, worker)| worker.poll.as_ref().is_some_and(|poll| poll.until <= now))
            {
                queue.stirred.push(id.clone());
                self.stirred.insert(name.clone());
            }
        }
        // While a commit is stuck or was missed, the silence is ours and not the workers'.
        if now <= self.committed_at + if self.in_flight.is_some() { super::RENEWAL / 2 } else { OUTAGE } {
            self.end_lapsed_leases();
        }
        self.drop_idle_queues();
    }

    fn end_lapsed_leases(&mut self) {
        let (now, lease) = (self.now, self.settings.lease);
        let lapsed = self.watches.iter().filter_map(|(attempt, watch)| {
            let is_silent = watch.pulse.is_some_and(|(timeout, at)| pawl_core::time::after(at, timeout) < now);
            (is_silent || watch.stop_by.is_some_and(|by| by <= now)).then_some((*attempt, is_silent))
        });
        for (attempt, is_silent) in lapsed.collect::<std::collections::BTreeSet<_>>() {
            self.end_attempt(attempt, |frame| {
                if is_silent {
                    Input::Expire(frame)
                } else {
                    Input::Lose(frame, "its worker did not stop it".to_owned())
                }
            });
        }

        let has_timeout = |attempt: &AttemptId| self.task(*attempt).is_some_and(|task| task.job().has_timeout());
        let workers = self.queues.values().flat_map(|queue| &queue.workers).filter(|(_, worker)| worker.poll.is_none());
        let silent = workers.filter(|(id, worker)| match id.is_sdk() {
            true => worker.seen_at + SDK_SILENCE <= now && !worker.leases.iter().any(has_timeout),
            false => worker.seen_at + lease <= now,
        });
        let silent: foldhash::HashSet<_> = silent.map(|(id, _)| id.clone()).collect();
        if !silent.is_empty() {
            self.dismiss(
                |_, id, worker| silent.contains(id) && worker.seen_at + lease <= now,
                "its worker stopped answering",
            );
        }
    }

    /// Forgets the workers that are `gone`. Their attempts are lost.
    pub(super) fn dismiss(&mut self, gone: impl Fn(&Name, &WorkerId, &Worker) -> bool, why: &str) {
        let mut lost = Vec::new();
        for (name, queue) in &mut self.queues {
            lost.extend(
                queue.workers.extract_if(|id, worker| gone(name, id, worker)).flat_map(|(_, worker)| worker.leases),
            );
        }
        lost.sort_unstable();
        lost.into_iter().for_each(|attempt| self.lose(attempt, why));
    }
}
