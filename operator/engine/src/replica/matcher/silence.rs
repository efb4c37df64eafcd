//! Leases that end because their workers say nothing. Heartbeats live only here.

use std::time::Duration;

use jiff::Timestamp;
use pawl_core::time::after;
use pawl_protocol::{AttemptId, WorkerId};

use super::queue::{Queue, State, Worker};
use super::{Matcher, Outbox, mark};
use crate::types::ids::{Name, Set};
use crate::types::peer_message::LeaseEnd;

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
    heartbeat_timeout: Option<(Duration, Timestamp)>,
    /// Set once it is to stop.
    stop_by: Option<Timestamp>,
}

impl Watch {
    pub(super) fn of_pulse(timeout: Duration, now: Timestamp) -> Self {
        Self {
            heartbeat_timeout: Some((timeout, now)),
            stop_by: None,
        }
    }

    pub(super) fn must_stop(&self) -> bool {
        self.stop_by.is_some()
    }
}

impl Matcher {
    /// Ends the polls that have waited long enough, and with `may_expire` the leases that have lapsed.
    pub(crate) fn sweep(&mut self, may_expire: bool) {
        let now = self.now;
        for (name, queue) in &mut self.queues {
            // Each poll of an SDK is a worker of its own, which is nothing once it has neither a poll nor a task.
            queue.workers.retain(|id, worker| {
                !id.is_sdk() || worker.poll.is_some() || !worker.attempts.is_empty()
            });
            queue.hungry.retain(|id| queue.workers.contains_key(id));
            let is_over =
                |worker: &Worker| worker.poll.as_ref().is_some_and(|poll| poll.until <= now);
            queue.stirred.extend(
                queue
                    .workers
                    .iter()
                    .filter(|(_, worker)| is_over(worker))
                    .map(|(id, _)| id.clone()),
            );
            if may_expire {
                queue.end_lapsed_leases(self.lease, now, &mut self.out);
            }
            if !queue.stirred.is_empty() {
                mark(&mut self.to_answer, name);
            }
        }
        self.queues.retain(|_, queue| {
            let has_tasks = !queue.tickets.is_empty() || queue.backlog() > 0;
            has_tasks
                || !queue.workers.is_empty()
                || queue.capacity.is_some()
                || queue.next_start > now
        });
    }

    /// Gives every lease a full period, after a silence that was ours and not the workers'.
    pub(crate) fn renew_all_leases(&mut self) {
        for queue in self.queues.values_mut() {
            queue
                .workers
                .values_mut()
                .for_each(|worker| worker.seen_at = self.now);
            for watch in queue.watches.values_mut() {
                watch.heartbeat_timeout = watch
                    .heartbeat_timeout
                    .map(|(timeout, _)| (timeout, self.now));
                watch.stop_by = watch.stop_by.map(|_| self.now + STOP_GRACE);
            }
        }
    }

    /// Makes every open poll wait for the fence again, as the view may have ended while this process was paused.
    pub(crate) fn doubt(&mut self) {
        let workers = self
            .queues
            .values_mut()
            .flat_map(|queue| queue.workers.values_mut());
        workers
            .filter_map(|worker| worker.poll.as_mut())
            .for_each(|poll| poll.came_after = self.fence.sealed);
    }

    /// Forgets the workers of a queue that are on `host`. Their attempts are lost.
    pub(crate) fn dismiss(&mut self, name: &Name, host: &str) {
        let (queue, out) = self.open(name);
        let gone = queue
            .workers
            .keys()
            .filter(|id| id.host() == host)
            .cloned()
            .collect();
        queue.dismiss(gone, "its worker is gone", out);
    }
}

impl Queue {
    pub(super) fn must_stop(&self, attempt: AttemptId) -> bool {
        self.watches.get(&attempt).is_some_and(Watch::must_stop)
    }

    pub(super) fn stop(&mut self, attempt: AttemptId, has_timed_out: bool, now: Timestamp) {
        let Some(worker) = self
            .tickets
            .get(&attempt)
            .and_then(|ticket| ticket.state.worker())
        else {
            return;
        };
        let grace = if has_timed_out && worker.is_sdk() {
            SDK_STOP_GRACE
        } else {
            STOP_GRACE
        };
        self.watches
            .entry(attempt)
            .or_default()
            .stop_by
            .get_or_insert(now + grace);
        self.stirred.insert(worker.clone());
    }

    /// Notes a heartbeat of what a worker holds, and gives the time within which the next must come, if there is one.
    pub(super) fn beat(
        &mut self,
        id: &WorkerId,
        holding: &Set<AttemptId>,
        now: Timestamp,
    ) -> Option<Duration> {
        let own = &self
            .workers
            .get(id)
            .filter(|_| !self.watches.is_empty())?
            .attempts;
        let beat = |attempt| {
            let (timeout, at) = self.watches.get_mut(attempt)?.heartbeat_timeout.as_mut()?;
            *at = now;
            Some(*timeout)
        };
        holding.intersection(own).filter_map(beat).min()
    }

    fn end_lapsed_leases(&mut self, lease: Duration, now: Timestamp, out: &mut Outbox) {
        // A worker that waits for an owner's commit cannot say anything more.
        let is_held_up = |attempt: &AttemptId| {
            let worker = self.tickets[attempt]
                .state
                .worker()
                .and_then(|id| self.workers.get(id));
            worker.is_some_and(|worker| {
                worker
                    .poll
                    .as_ref()
                    .is_some_and(|poll| poll.owed > 0 || worker.granted > 0)
            })
        };
        let lapsed = self.watches.iter().filter_map(|(attempt, watch)| {
            let ending = match watch.heartbeat_timeout {
                Some((timeout, at)) if after(at, timeout) < now => LeaseEnd::Expired,
                _ if watch.stop_by? <= now => {
                    LeaseEnd::Lost("its worker did not stop it".to_owned())
                }
                _ => return None,
            };
            (!is_held_up(attempt)).then_some((*attempt, ending))
        });
        lapsed
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|(attempt, ending)| self.end(attempt, ending, out));

        let has_timeout = |attempt| matches!(&self.tickets[attempt].state, State::Leased(lease) if lease.has_timeout);
        let silent = self
            .workers
            .iter()
            .filter(|(id, worker)| match id.is_sdk() {
                _ if worker.poll.is_some() => false,
                true => {
                    worker.seen_at + SDK_SILENCE <= now && !worker.attempts.iter().any(has_timeout)
                }
                false => worker.seen_at + lease <= now,
            });
        self.dismiss(
            silent.map(|(id, _)| id.clone()).collect(),
            "its worker stopped answering",
            out,
        );
    }

    fn dismiss(&mut self, gone: Vec<WorkerId>, why: &str, out: &mut Outbox) {
        let mut lost: Vec<_> = gone
            .iter()
            .filter_map(|id| self.workers.remove(id))
            .flat_map(|gone| gone.attempts)
            .collect();
        lost.sort_unstable();
        lost.into_iter()
            .for_each(|attempt| self.end(attempt, LeaseEnd::Lost(why.to_owned()), out));
    }
}
