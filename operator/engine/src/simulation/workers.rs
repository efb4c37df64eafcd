//! Workers that follow the protocol, but may fail a task, be killed, or freeze for longer than a
//! lease.

use std::collections::BTreeMap;
use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::{
    Abandoned, AttemptId, ExchangeReply, ExchangeRequest, Failure, Payload, Report, WorkerId,
};
use tokio::sync::oneshot::error::TryRecvError;

use super::coverage::Feature;
use super::driver::{TOKEN, any_view, route_request};
use super::participants::Worker;
use super::world::World;
use crate::types::answer::Answer;
use crate::types::ids::Name;
use crate::types::reply::{Reply, RequestOutcome};
use crate::types::request::Request;

/// The number of tasks that a worker runs at once.
const CONCURRENCY: usize = 3;
const POLL_TIMEOUT: Duration = Duration::from_secs(8);
const RETRY_DELAY: Duration = Duration::from_millis(200);

pub(super) fn start(world: &mut World, queue: Name) {
    let index = world.workers.len();
    world.workers.push(Worker {
        queue,
        id: WorkerId(format!("host/{index}").into()),
        is_dead: false,
        frozen_until: Timestamp::MIN,
        sequence: 0,
        running: BTreeMap::new(),
        unacknowledged: Vec::new(),
        sent: 0,
        open_polls: Vec::new(),
    });
    poll(world, index);
}

/// Kills a worker, and starts another on the same queue.
pub(super) fn kill(world: &mut World, index: usize) {
    let worker = &mut world.workers[index];
    if worker.is_dead {
        return;
    }
    worker.is_dead = true;
    worker.open_polls.clear();
    for attempt in std::mem::take(&mut worker.running).into_keys() {
        world.ledger.stopped(attempt);
    }
    let queue = worker.queue.clone();
    start(world, queue);
}

pub(super) fn freeze(world: &mut World, index: usize) {
    world.workers[index].frozen_until = world.now + Duration::from_millis(world.rng.u64(..25_000));
}

/// Runs `work` as soon as the worker is not frozen, unless the worker is dead.
fn on_worker(world: &mut World, index: usize, work: impl FnOnce(&mut World) + 'static) {
    match world.workers[index] {
        Worker { is_dead: true, .. } => {}
        Worker { frozen_until, .. } if frozen_until > world.now => {
            world.at(frozen_until, move |world| on_worker(world, index, work));
        }
        _ => work(world),
    }
}

fn poll(world: &mut World, index: usize) {
    let worker = &mut world.workers[index];
    worker.sequence += 1;
    worker.sent = worker.unacknowledged.len();
    let sequence = worker.sequence;
    let request = Request::Exchange {
        queue: worker.queue.clone(),
        claim: None,
        request: ExchangeRequest {
            token: Some(TOKEN),
            sequence,
            holding: worker.running.keys().copied().collect(),
            results: worker.unacknowledged.clone(),
            want: (CONCURRENCY - worker.running.len()) as u32,
            ..ExchangeRequest::new(worker.id.clone())
        },
        is_held: false,
    };
    world.send_unreliably(move |world| {
        let (reply, outcome) = Reply::new();
        world.workers[index].open_polls.push((sequence, outcome));
        let view = any_view(world);
        route_request(world, view, request, reply);
    });
    poll_again(world, index, sequence, POLL_TIMEOUT);
}

/// Polls after `delay`, unless the worker has sent a request later than `sequence` by then.
fn poll_again(world: &mut World, index: usize, sequence: u64, delay: Duration) {
    world.at(world.now + delay, move |world| {
        on_worker(world, index, move |world| {
            if world.workers[index].sequence == sequence {
                poll(world, index);
            }
        });
    });
}

/// Sends the answers that replicas have just given on their way to the workers.
pub(super) fn collect_answers(world: &mut World) {
    for index in 0..world.workers.len() {
        let mut ended = Vec::new();
        world.workers[index]
            .open_polls
            .retain_mut(|(sequence, outcome)| match outcome.try_recv() {
                Err(TryRecvError::Empty) => true,
                outcome => {
                    ended.push((*sequence, outcome.ok()));
                    false
                }
            });
        for (sequence, outcome) in ended {
            match outcome {
                Some(RequestOutcome::Answered(Ok(Answer::Exchange(reply)))) => {
                    world.send_unreliably(move |world| {
                        on_worker(world, index, move |world| {
                            handle_answer(world, index, sequence, reply)
                        });
                    });
                }
                _ => poll_again(world, index, sequence, RETRY_DELAY),
            }
        }
    }
}

fn handle_answer(world: &mut World, index: usize, sequence: u64, reply: ExchangeReply) {
    let worker = &mut world.workers[index];
    if worker.sequence != sequence {
        return;
    }
    for report in worker.unacknowledged.drain(..worker.sent) {
        if reply.refused.contains(&report.attempt) {
            world.ledger.coverage.record(Feature::StaleResultRefused);
        } else if report.abandoned.is_none() {
            world.ledger.result_acknowledged(report.attempt);
        }
    }
    for attempt in reply.cancelled {
        world.after(0..300, move |world| finish(world, index, attempt, true));
    }
    for task in reply.tasks {
        let worker = &mut world.workers[index];
        let attempt = task.attempt;
        if worker.running.len() == CONCURRENCY {
            worker
                .unacknowledged
                .push(Report::abandoned(attempt, Abandoned::NotBegun));
            continue;
        }
        let output = world.ledger.began(&worker.queue, &task);
        worker.running.insert(attempt, output);
        let max_millis = [3, 100, 2500][world.rng.usize(..3)];
        world.after(0..max_millis, move |world| {
            finish(world, index, attempt, false)
        });
    }
    poll(world, index);
}

fn finish(world: &mut World, index: usize, attempt: AttemptId, is_interrupted: bool) {
    on_worker(world, index, move |world| {
        let Some(output) = world.workers[index].running.remove(&attempt) else {
            return;
        };
        world.ledger.stopped(attempt);
        let report = if is_interrupted {
            Report::abandoned(attempt, Abandoned::Interrupted)
        } else if world.draw_fault(world.task_failure_rate) {
            Report::new(attempt, Err(Failure::new("Simulated", "the task failed")))
        } else {
            Report::new(attempt, Ok(Payload::of(&output)))
        };
        let worker = &mut world.workers[index];
        worker.unacknowledged.push(report);
        if worker.sent == 0 {
            poll(world, index);
        }
    });
}
