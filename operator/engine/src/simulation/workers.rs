//! Workers that keep to the protocol, but may be killed, or frozen for longer than a lease.

use std::collections::BTreeMap;
use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::{
    Abandoned, AttemptId, ExchangeReply, ExchangeRequest, Payload, Report, WorkerId,
};
use tokio::sync::oneshot::{self, error::TryRecvError};

use super::ledger::Output;
use super::nodes::TOKEN;
use super::world::{TENANT, World};
use crate::types::answer::Answer;
use crate::types::reply::{Reply, RequestOutcome};
use crate::types::request::Request;

const SLOTS: usize = 3;

pub(super) struct Worker {
    queue: &'static str,
    id: WorkerId,
    is_dead: bool,
    frozen_until: Timestamp,
    sequence: u64,
    running: BTreeMap<AttemptId, Output>,
    unacknowledged: Vec<Report>,
    /// How many of those its latest request carries.
    sent: usize,
    /// Each arrival of a request, with its `sequence`. It heeds only the first answer to its latest.
    open: Vec<(u64, oneshot::Receiver<RequestOutcome>)>,
}

impl World {
    pub(super) fn hire(&mut self, queue: &'static str) {
        let (running, unacknowledged, open) = Default::default();
        let id = WorkerId(format!("host/{}", self.workers.len()).into());
        self.workers.push(Worker {
            queue,
            id,
            is_dead: false,
            frozen_until: Timestamp::MIN,
            sequence: 0,
            running,
            unacknowledged,
            sent: 0,
            open,
        });
        self.poll(self.workers.len() - 1);
    }

    pub(super) fn kill_worker(&mut self, index: usize) {
        let worker = &mut self.workers[index];
        if !std::mem::replace(&mut worker.is_dead, true) {
            worker.open.clear();
            std::mem::take(&mut worker.running)
                .into_keys()
                .for_each(|attempt| self.ledger.stopped(attempt));
            let queue = worker.queue;
            self.hire(queue);
        }
    }

    pub(super) fn freeze_worker(&mut self, index: usize) {
        self.workers[index].frozen_until = self.now + Duration::from_millis(self.rng.u64(..25_000));
    }

    fn on_worker(&mut self, index: usize, work: impl FnOnce(&mut Self) + 'static) {
        match self.workers[index] {
            Worker { is_dead: true, .. } => {}
            Worker { frozen_until, .. } if frozen_until > self.now => {
                self.at(frozen_until, move |world| world.on_worker(index, work))
            }
            _ => work(self),
        }
    }

    fn poll(&mut self, index: usize) {
        let worker = &mut self.workers[index];
        (worker.sequence, worker.sent) = (worker.sequence + 1, worker.unacknowledged.len());
        let (sequence, queue) = (worker.sequence, TENANT.name(worker.queue));
        let request = ExchangeRequest {
            token: Some(TOKEN),
            sequence,
            holding: worker.running.keys().copied().collect(),
            results: worker.unacknowledged.clone(),
            want: (SLOTS - worker.running.len()) as u32,
            ..ExchangeRequest::new(worker.id.clone())
        };
        self.transmit(move |world| {
            let ((reply, fate), view) = (Reply::new(), world.any_view());
            world.workers[index].open.push((sequence, fate));
            world.request(
                view,
                Request::Exchange {
                    queue,
                    claim: None,
                    request,
                    is_held: false,
                },
                reply,
            );
        });
        self.poll_again(index, sequence, 8000);
    }

    /// Unless it has moved on from the request `sequence` by then.
    fn poll_again(&mut self, index: usize, sequence: u64, millis: u64) {
        self.after(millis..millis + 1, move |world| {
            world.on_worker(index, move |world| {
                if world.workers[index].sequence == sequence {
                    world.poll(index);
                }
            });
        });
    }

    pub(super) fn collect_exchanges(&mut self) {
        for index in 0..self.workers.len() {
            let mut ended = Vec::new();
            self.workers[index]
                .open
                .retain_mut(|(sequence, fate)| match fate.try_recv() {
                    Err(TryRecvError::Empty) => true,
                    other => {
                        ended.push((*sequence, other.ok()));
                        false
                    }
                });
            for (sequence, fate) in ended {
                match fate {
                    Some(RequestOutcome::Answered(Ok(Answer::Exchange(reply)))) => {
                        self.transmit(move |world| {
                            world.on_worker(index, move |world| world.heed(index, sequence, reply))
                        });
                    }
                    _ => self.poll_again(index, sequence, 200),
                }
            }
        }
    }

    fn heed(&mut self, index: usize, sequence: u64, reply: ExchangeReply) {
        let worker = &mut self.workers[index];
        if worker.sequence != sequence {
            return;
        }
        worker
            .unacknowledged
            .drain(..std::mem::take(&mut worker.sent));
        for attempt in reply.cancelled {
            self.after(0..300, move |world| world.finish(index, attempt, false));
        }
        for task in reply.tasks {
            let (worker, attempt) = (&mut self.workers[index], task.attempt);
            if worker.running.len() == SLOTS {
                worker
                    .unacknowledged
                    .push(Report::abandoned(attempt, Abandoned::NotBegun));
                continue;
            }
            worker
                .running
                .insert(attempt, self.ledger.began(worker.queue, &task));
            let most = [3, 100, 2500][self.rng.usize(..3)];
            self.after(0..most, move |world| world.finish(index, attempt, true));
        }
        self.poll(index);
    }

    fn finish(&mut self, index: usize, attempt: AttemptId, is_whole: bool) {
        self.on_worker(index, move |world| {
            let worker = &mut world.workers[index];
            let Some(output) = worker.running.remove(&attempt) else {
                return;
            };
            world.ledger.stopped(attempt);
            let stopped = Report::abandoned(attempt, Abandoned::Interrupted);
            worker.unacknowledged.push(if is_whole {
                Report::new(attempt, Ok(Payload::of(&output)))
            } else {
                stopped
            });
            if worker.sent == 0 {
                world.poll(index);
            }
        });
    }
}
