//! How leases end: by a report, by the matcher's word, or at the config barrier.

use pawl_core::run::{FrameId, Input};
use pawl_protocol::{Abandoned, AttemptId, LogChunk, Report, RunId, error_type, limits};

use super::Owner;
use super::tickets::Ticket;
use crate::types::answer::LeaseInfo;
use crate::types::batch::Log;
use crate::types::catalog::Catalog;
use crate::types::peer_message::{LeaseEnd, ToMatcher, WorkerResults};
use crate::types::safeguard::BARRIER;

impl Owner {
    pub(super) fn take_in(&mut self, hand_in: WorkerResults) {
        let WorkerResults {
            queue,
            worker,
            call,
            logs,
            checkpoints,
            results,
        } = hand_in;
        let own = |owner: &Self, attempt| {
            let is_own =
                |ticket: &&Ticket| ticket.worker.as_ref() == Some(&worker) && ticket.queue == queue;
            owner
                .tickets
                .get(&attempt)
                .filter(is_own)
                .map(|ticket| ticket.frame)
        };
        for chunk in logs {
            if own(self, chunk.attempt).is_some() {
                self.log(chunk);
            }
        }
        for checkpoint in checkpoints {
            if let Some(frame) = own(self, checkpoint.attempt) {
                self.proceed(
                    checkpoint.attempt.run,
                    Input::Checkpoint(frame, checkpoint.data),
                );
            }
        }
        let mut refused = Vec::new();
        for report in results {
            let (attempt, is_result) = (report.attempt, report.abandoned.is_none());
            #[cfg(test)]
            if !crate::types::safeguard::LEASE.holds() && own(self, attempt).is_none() {
                self.take_for_any_lease(report);
                continue;
            }
            if !(own(self, attempt).is_some() && self.report(report)) && is_result {
                refused.push(attempt);
            }
        }
        self.update(
            None,
            queue,
            ToMatcher::ResultsCommitted {
                worker,
                call,
                refused,
            },
        );
    }

    /// What would become of a stale result without the lease check.
    #[cfg(test)]
    fn take_for_any_lease(&mut self, report: Report) {
        let leased = self
            .tickets
            .iter()
            .find(|(attempt, ticket)| attempt.run == report.attempt.run && ticket.worker.is_some());
        if let Some((&attempt, _)) = leased {
            self.report(Report { attempt, ..report });
        }
    }

    fn log(&mut self, mut chunk: LogChunk) {
        let Some((step, attempt)) = self
            .task(chunk.attempt)
            .map(|task| (task.step().clone(), task.number()))
        else {
            return;
        };
        let Some(resident) = self.runs.get_mut(&chunk.attempt.run) else {
            return;
        };
        chunk.text.truncate(
            chunk
                .text
                .floor_char_boundary(limits::LOGS.saturating_sub(chunk.offset) as usize),
        );
        if !chunk.text.is_empty() {
            let run = chunk.attempt.run;
            resident.logs.push(Log {
                chunk,
                step,
                attempt,
            });
            self.touch(run);
        }
    }

    /// Has a leased attempt stopped if it is to, now that it or its queue has changed.
    pub(super) fn review(&mut self, attempt: AttemptId) {
        let Some(task) = self.task(attempt).filter(|task| task.worker().is_some()) else {
            return;
        };
        let (config, may_finish, is_interrupted, has_timed_out) = (
            task.config(),
            task.is_at_most_once(),
            task.is_interrupted(),
            task.has_timed_out(),
        );
        let queue = self.tickets[&attempt].queue.clone();
        let is_current = config == self.stock(&queue).rules.config || !BARRIER.holds();
        let Some(ticket) = self.tickets.get_mut(&attempt) else {
            return;
        };
        ticket.is_outdated |= !is_current;
        if is_interrupted || (ticket.is_outdated && !may_finish) {
            self.update(
                Some(attempt.run),
                queue,
                ToMatcher::Stop {
                    attempt,
                    has_timed_out,
                },
            );
        }
    }

    /// Reviews the leases on the queues whose `config` is not as it was `before`.
    pub(super) fn raise_barriers(&mut self, before: &Catalog) {
        let changed: crate::types::ids::Set<_> = (self.catalog.queues.iter())
            .filter(|(name, now)| {
                before
                    .queues
                    .get(name)
                    .map_or(!now.config.is_null(), |old| old.config != now.config)
            })
            .map(|(name, _)| name)
            .collect();
        if !changed.is_empty() {
            let affected = self
                .tickets
                .iter()
                .filter(|(_, ticket)| changed.contains(&ticket.queue));
            affected
                .map(|(attempt, _)| *attempt)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|attempt| self.review(attempt));
        }
    }

    /// Ends an attempt with what `input` makes of its frame, unless it is from before the barrier. Gives whether it did.
    fn end_attempt(&mut self, attempt: AttemptId, input: impl FnOnce(FrameId) -> Input) -> bool {
        let Some((task, ticket)) = self.task(attempt).zip(self.tickets.get(&attempt)) else {
            return false;
        };
        let is_superseded = ticket.is_outdated && !task.is_at_most_once();
        self.proceed(
            attempt.run,
            if is_superseded {
                Input::Supersede(ticket.frame)
            } else {
                input(ticket.frame)
            },
        );
        !is_superseded
    }

    /// Gives whether the report was taken.
    pub(super) fn report(&mut self, report: Report) -> bool {
        if report.abandoned.is_none() {
            self.note_outcome(
                report.attempt,
                report.error.as_ref().map(|error| error.kind.as_str()),
            );
        }
        self.end_attempt(report.attempt, |frame| Input::Report(frame, report))
    }

    pub(super) fn end_lease(&mut self, attempt: AttemptId, ending: LeaseEnd) {
        if let Some(queue) = self
            .tickets
            .get(&attempt)
            .filter(|ticket| ticket.worker.is_some())
            .map(|ticket| ticket.queue.clone())
        {
            if !matches!(ending, LeaseEnd::Undelivered) {
                self.stock(&queue).meter.lost.inc();
                self.note_outcome(attempt, Some(error_type::LOST));
            }
            self.end_attempt(attempt, |frame| match ending {
                LeaseEnd::Undelivered => {
                    Input::Report(frame, Report::abandoned(attempt, Abandoned::NotBegun))
                }
                LeaseEnd::Lost(why) => Input::Lose(frame, why),
                LeaseEnd::Expired => Input::Expire(frame),
            });
        }
    }

    pub(super) fn forfeit(&mut self, run: RunId) {
        let attempts: Vec<_> = self.runs[&run].run.tasks().map(|task| task.id()).collect();
        for attempt in attempts {
            self.end_lease(
                attempt,
                LeaseEnd::Lost("its run was quarantined".to_owned()),
            );
        }
    }

    pub(crate) fn lease_of(&self, attempt: AttemptId, path: &str) -> Option<LeaseInfo> {
        let (ticket, task) = (self.tickets.get(&attempt)?, self.task(attempt)?);
        task.worker().map(|_| LeaseInfo {
            queue: ticket.queue.clone(),
            file: task.job().files.get(path).cloned(),
        })
    }
}
