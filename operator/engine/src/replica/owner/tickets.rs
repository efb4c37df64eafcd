//! The attempts in memory that are ready or leased, and what their matchers are told of them.

use std::cmp::Reverse;

use jiff::Timestamp;
use pawl_core::run::{FrameId, Input, TaskRef};
use pawl_protocol::{AttemptId, RunId, Task, WorkerId};
use uuid::Uuid;

use super::budget::UNIT;
use super::{Owner, Release};
use crate::types::ids::{Name, Shard};
use crate::types::notification::ChangeNotification;
use crate::types::peer_message::{Lease, OfferId, PeerMessage, ToMatcher, ToOwner};
use crate::types::span::Span;

pub(super) struct Ticket {
    pub queue: Name,
    pub frame: FrameId,
    serial: OfferId,
    priority: i32,
    /// What it counts for in its queue's window while it is ready.
    units: u64,
    pub worker: Option<WorkerId>,
    /// Whether it has a pod of its own, or is to have one now.
    pub has_pod: bool,
    /// Whether it began under a `config` that has changed since.
    pub is_outdated: bool,
    /// Whether it came to a queue that has no room for it in memory.
    pub overflows: bool,
    /// Why its pod has not started.
    pub blocked_reason: Option<String>,
    /// When it was leased, or when this owner found that it was.
    pub leased_at: Timestamp,
    pub span: Option<Box<Span>>,
}

impl Owner {
    pub(super) fn task(&self, attempt: AttemptId) -> Option<TaskRef<'_>> {
        self.runs
            .get(&attempt.run)?
            .run
            .task(self.tickets.get(&attempt)?.frame)
    }

    /// Tells a queue's matcher now.
    pub(super) fn hint(&mut self, queue: Name, update: ToMatcher) {
        self.notes.push((
            self.assignment.owner_of(Shard::of_queue(&queue)),
            PeerMessage::ToMatcher(queue, update),
        ));
    }

    /// Tells a queue's matcher after the commit.
    pub(super) fn update(&mut self, run: Option<RunId>, queue: Name, update: ToMatcher) {
        self.staged.push(Release::PeerMessage(
            run,
            self.assignment.owner_of(Shard::of_queue(&queue)),
            PeerMessage::ToMatcher(queue, update),
        ));
    }

    /// Indexes the attempt in `frame`, if there still is one. With `keep`, it stays however long its queue is.
    pub(super) fn offer(&mut self, run: RunId, frame: FrameId, keep: bool) {
        let Some(resident) = self.runs.get_mut(&run) else {
            return;
        };
        let Some(task) = resident
            .run
            .task(frame)
            .filter(|task| !self.tickets.contains_key(&task.id()))
        else {
            return;
        };
        let (attempt, worker, priority, bytes) = (
            task.id(),
            task.worker().cloned(),
            task.job().priority,
            task.size(),
        );
        let (queue, since) = (
            resident.name.tenant.name(task.job().queue.clone()),
            task.since(),
        );
        // A run's first task stands for all that the run keeps in memory.
        let units = (if resident.tickets == 0 {
            resident.weight + bytes
        } else {
            bytes
        } / UNIT)
            .max(1) as u64;
        resident.tickets += 1;
        self.last_serial.0 += 1;

        let (serial, window, is_leased) = (self.last_serial, self.window(), worker.is_some());
        // The queue's mode may have changed since it began.
        let has_pod = self.settings.has_pods
            && worker
                .as_ref()
                .is_some_and(|worker| worker.is_pod_of(attempt));
        let stock = self.stock(&queue);
        let overflows = !keep && !is_leased && stock.overflows(priority, window);
        if !is_leased {
            stock.in_memory.add(priority, units);
            let rank = (Reverse(priority), since, run, frame);
            self.hint(
                queue.clone(),
                ToMatcher::Ready {
                    attempt,
                    serial,
                    rank,
                    bytes,
                },
            );
        }
        self.tickets.insert(
            attempt,
            Ticket {
                queue,
                frame,
                serial,
                priority,
                units,
                worker,
                has_pod,
                is_outdated: false,
                overflows,
                blocked_reason: None,
                leased_at: self.now,
                span: None,
            },
        );
        if is_leased {
            self.announce(attempt);
            self.review(attempt);
        }
    }

    pub(super) fn retire(&mut self, attempt: AttemptId) {
        let Some(mut ticket) = self.tickets.remove(&attempt) else {
            return;
        };
        self.runs
            .entry(attempt.run)
            .and_modify(|resident| resident.tickets -= 1);
        if ticket.has_pod {
            self.notify(ChangeNotification::Pod(ticket.queue.tenant, attempt));
        }
        if ticket.worker.is_some() {
            self.note_end_of_lease(&mut ticket);
            self.update(None, ticket.queue, ToMatcher::Gone(attempt));
        } else {
            self.stock(&ticket.queue)
                .in_memory
                .remove(ticket.priority, ticket.units);
            self.hint(ticket.queue, ToMatcher::Gone(attempt));
        }
    }

    pub(crate) fn obey(&mut self, order: ToOwner) {
        match order {
            ToOwner::Grant {
                attempt,
                serial,
                worker,
                config,
            } => self.lease(attempt, serial, worker, config),
            ToOwner::Pod {
                attempt,
                serial,
                is_wanted,
            } => {
                let Some(ticket) = self.ready(attempt, serial) else {
                    return;
                };
                ticket.has_pod = is_wanted;
                let tenant = ticket.queue.tenant;
                self.notify(ChangeNotification::Pod(tenant, attempt));
            }
            ToOwner::WorkerResults(hand_in) => self.take_in(*hand_in),
            ToOwner::End(attempt, ending) => self.end_lease(attempt, ending),
        }
    }

    fn ready(&mut self, attempt: AttemptId, serial: OfferId) -> Option<&mut Ticket> {
        self.tickets
            .get_mut(&attempt)
            .filter(|ticket| ticket.serial == serial && ticket.worker.is_none())
    }

    fn lease(
        &mut self,
        attempt: AttemptId,
        serial: OfferId,
        worker: WorkerId,
        config: Option<Uuid>,
    ) {
        let Some(&mut Ticket {
            ref queue,
            frame,
            priority,
            units,
            has_pod,
            ..
        }) = self.ready(attempt, serial)
        else {
            return;
        };
        let queue = queue.clone();
        let stock = self.stock(&queue);
        if stock.rules.is_held || stock.rules.config != config {
            self.update(None, queue, ToMatcher::Declined(attempt, serial));
            if has_pod {
                self.obey(ToOwner::Pod {
                    attempt,
                    serial,
                    is_wanted: false,
                });
            }
            return;
        }
        stock.in_memory.remove(priority, units);
        self.tickets.entry(attempt).and_modify(|ticket| {
            (ticket.worker, ticket.blocked_reason, ticket.overflows) =
                (Some(worker.clone()), None, false);
        });
        self.proceed(attempt.run, Input::Lease(frame, worker, config));
        self.note_lease(attempt);
        self.announce(attempt);
    }

    /// Gives the matcher a lease to deliver, once it is committed.
    fn announce(&mut self, attempt: AttemptId) {
        let span = self.open_span(attempt);
        let traceparent = span.as_ref().map(|span| span.context.to_string());
        self.tickets
            .entry(attempt)
            .and_modify(|ticket| (ticket.leased_at, ticket.span) = (self.now, span));
        let Some((task, ticket)) = self.task(attempt).zip(self.tickets.get(&attempt)) else {
            return;
        };
        let Some(worker) = task.worker().cloned() else {
            return;
        };
        let rules = self.stocks.get(&ticket.queue).map(|stock| &stock.rules);
        let config = rules.map(|rules| rules.settings.config.clone());
        let lease = Lease {
            worker,
            task: Task {
                traceparent,
                ..task.for_worker(config.unwrap_or_default())
            },
            config: task.config(),
            is_outdated: rules.is_some_and(|rules| rules.config != task.config()),
            heartbeat_timeout: task.job().heartbeat_timeout,
            has_timeout: task.job().has_timeout(),
        };
        self.update(
            Some(attempt.run),
            ticket.queue.clone(),
            ToMatcher::Leased(Box::new(lease)),
        );
    }
}
