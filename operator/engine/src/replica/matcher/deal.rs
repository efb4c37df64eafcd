//! Granting ready tasks to polls and pods, within each queue's limits.

use std::cmp::Reverse;
use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::{AttemptId, WorkerId};

use super::queue::{Queue, State};
use super::{Matcher, Outbox};
use crate::types::ids::Slot;
use crate::types::notification::ChangeNotification;
use crate::types::peer_message::{PeerMessage, ToOwner};

/// How far a rate may catch up after a late tick. Beyond this, time that was not used is gone.
const BURST: Duration = Duration::from_millis(10);
const TICK: Duration = Duration::from_millis(1);

impl Matcher {
    pub(crate) fn deal(&mut self) {
        for name in self.to_deal.drain() {
            let Some(queue) = self.queues.get_mut(&name) else {
                continue;
            };
            let has_takers = match self.max_pods.filter(|_| queue.rules.has_pods) {
                Some(most) => queue.order_pods(most, self.now, &mut self.out),
                None => queue.feed_workers(self.now, &mut self.out),
            };
            if has_takers && queue.next().is_some() {
                let rounding = jiff::TimestampRound::new()
                    .smallest(jiff::Unit::Millisecond)
                    .mode(jiff::RoundMode::Ceil);
                self.throttled.insert((
                    queue.next_start.round(rounding).unwrap_or(queue.next_start),
                    name.clone(),
                ));
            }
            let wanted = queue.wanted();
            queue.peak = queue.peak.max(wanted);
            if queue
                .capacity
                .take_if(|capacity| wanted > *capacity)
                .is_some()
            {
                self.out.notes.push((
                    Slot::LEADER,
                    PeerMessage::ChangeNotification(ChangeNotification::Demand(name)),
                ));
            }
        }
    }
}

impl Queue {
    /// The first ready task, if the limits but the rate let another run, and none in Postgres must go before it.
    fn next(&self) -> Option<AttemptId> {
        let ((Reverse(priority), ..), attempt) = self.ready.first_key_value()?;
        let has_room = self
            .rules
            .settings
            .concurrency
            .is_none_or(|limit| self.running < limit.into());
        let is_first = self
            .reserves
            .values()
            .all(|reserve| reserve.highest <= Some(*priority));
        (has_room && is_first && !self.is_held()).then_some(*attempt)
    }

    fn next_at(&self, now: Timestamp) -> Option<AttemptId> {
        self.next().filter(|_| self.next_start <= now)
    }

    fn spend_rate(&mut self, now: Timestamp) {
        if let Some(interval) = self.rules.settings.interval() {
            let earliest = now - BURST.min(interval / 2).max(TICK);
            self.next_start = pawl_core::time::after(self.next_start.max(earliest), interval);
        }
    }

    /// Gives whether there is room for more.
    fn order_pods(&mut self, most: u64, now: Timestamp, out: &mut Outbox) -> bool {
        while self.running < most
            && let Some(attempt) = self.next_at(now)
        {
            self.spend_rate(now);
            self.shift(attempt, State::Launching);
            out.order(
                attempt,
                ToOwner::Pod {
                    attempt,
                    serial: self.tickets[&attempt].serial,
                    is_wanted: true,
                },
            );
        }
        self.running < most
    }

    /// Grants to each hungry worker in turn, and gives whether any is still hungry.
    fn feed_workers(&mut self, now: Timestamp, out: &mut Outbox) -> bool {
        while let Some(attempt) = self.next_at(now)
            && let Some(id) = self.hungry.pop_front()
        {
            let Some(worker) = self.workers.get_mut(&id) else {
                continue;
            };
            worker.is_hungry = worker.has_room() && !self.draining.contains(id.host());
            if worker.is_hungry {
                self.spend_rate(now);
                self.grant(attempt, &id, out);
                self.hungry.push_back(id);
            }
        }
        !self.hungry.is_empty()
    }

    pub(super) fn grant(&mut self, attempt: AttemptId, id: &WorkerId, out: &mut Outbox) {
        let Some(ticket) = self.tickets.get_mut(&attempt) else {
            return;
        };
        ticket.config = self.rules.config;
        if let Some(poll) = self
            .workers
            .get_mut(id)
            .and_then(|worker| worker.poll.as_mut())
        {
            poll.bytes += ticket.bytes + self.rules.settings.config.size();
        }
        out.order(
            attempt,
            ToOwner::Grant {
                attempt,
                serial: ticket.serial,
                worker: id.clone(),
                config: ticket.config,
            },
        );
        self.shift(attempt, State::Granted(id.clone()));
    }

    /// Puts a worker in line for tasks, if its poll has room for any.
    pub(super) fn line_up(&mut self, id: &WorkerId) {
        let is_open = |poll: &super::exchange::Poll| poll.claim.is_none();
        if let Some(worker) = self.workers.get_mut(id)
            && worker.has_room()
            && worker.poll.as_ref().is_some_and(is_open)
            && !std::mem::replace(&mut worker.is_hungry, true)
        {
            self.hungry.push_back(id.clone());
        }
    }
}
