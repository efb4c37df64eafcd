//! A session's running attempts, and the items that the server has not yet acknowledged.

use std::collections::{HashMap, VecDeque};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures::FutureExt;
use pawl_protocol::{
    Abandoned, AttemptId, Checkpoint, ExchangeRequest, Failure, LogChunk, Report, Task, limits,
};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use crate::attempt::{Attempt, Outbox, Pending};
use crate::handler::Handler;
use crate::transport::Transport;

#[derive(Default)]
pub(super) struct InFlight {
    pub running: HashMap<AttemptId, CancellationToken>,
    pub outbox: Arc<Outbox>,
    /// The items are kept in order, so that an attempt's result never overtakes its logs.
    unacknowledged: VecDeque<Item>,
    /// The number of items up to the last one that came from the outbox. The outbox is not emptied
    /// again until those are acknowledged, so that during an outage each checkpoint replaces the
    /// previous one instead of piling up.
    outbox_backlog: usize,
    jobs: JoinSet<Report>,
}

enum Item {
    Log(LogChunk),
    Checkpoint(Checkpoint),
    Result(Report),
}

impl InFlight {
    pub(super) fn begin(
        &mut self,
        task: Task,
        handler: &dyn Handler,
        transport: Arc<dyn Transport + Send + Sync>,
        shutdown: CancellationToken,
    ) {
        let id = task.attempt;
        let attempt = Attempt::new(task, shutdown, self.outbox.clone(), transport);
        self.running.insert(id, attempt.stop().clone());
        let job = AssertUnwindSafe(handler.run(attempt.clone())).catch_unwind();
        self.jobs
            .spawn(job.map(move |result| match (result, attempt.close()) {
                // The server would refuse the whole exchange, and the attempt would be lost and run
                // again.
                (Ok(Ok(_)), files)
                    if files.iter().map(String::len).sum::<usize>() > limits::PAYLOAD =>
                {
                    Report::new(id, Err(Failure::too_large("the list of files")))
                }
                (Ok(Ok(output)), files) => Report {
                    files,
                    ..Report::new(id, Ok(output))
                },
                (Ok(Err(_)), _) if attempt.stop().is_cancelled() => {
                    Report::abandoned(id, Abandoned::Interrupted)
                }
                (Ok(Err(failure)), _) => Report::new(id, Err(failure)),
                (Err(_), _) => Report::new(
                    id,
                    Err(Failure::new(
                        "Panic",
                        "the activity panicked; its worker's log has the cause",
                    )),
                ),
            }));
    }

    pub(super) fn finish(&mut self, report: Report) {
        self.running.remove(&report.attempt);
        self.outbox
            .take(report.attempt)
            .into_iter()
            .for_each(|pending| self.queue(pending));
        self.unacknowledged.push_back(Item::Result(report));
    }

    fn queue(&mut self, pending: Pending) {
        self.unacknowledged.extend(
            pending
                .logs
                .into_iter()
                .map(Item::Log)
                .chain(pending.checkpoint.map(Item::Checkpoint)),
        );
    }

    pub(super) async fn next_result(&mut self) {
        match self.jobs.join_next().await {
            Some(Ok(report)) => self.finish(report),
            _ => std::future::pending().await,
        }
    }

    /// Collects results for as long as they keep coming, so that they are sent together.
    pub(super) async fn collect(&mut self) {
        if self.outbox_backlog == 0 {
            for pending in self.outbox.take_all() {
                self.queue(pending);
                self.outbox_backlog = self.unacknowledged.len();
            }
        }
        while let Some(Ok(report)) = self.jobs.try_join_next() {
            self.finish(report);
            while let Some(Ok(report)) = self.jobs.try_join_next() {
                self.finish(report);
            }
            if !self.running.is_empty() {
                tokio::task::yield_now().await;
            }
        }
    }

    /// Puts as many items in `request` as fit, and lists every other attempt as held. Returns the
    /// number of items.
    pub(super) fn fill(&self, request: &mut ExchangeRequest) -> usize {
        let mut count = 0;
        let mut bytes = 0;
        request.holding.extend(self.running.keys());
        for item in &self.unacknowledged {
            if bytes >= limits::EXCHANGE_BATCH {
                request.holding.extend(if let Item::Result(report) = item {
                    Some(report.attempt)
                } else {
                    None
                });
                continue;
            }
            count += 1;
            bytes += 100
                + match item {
                    // JSON may need six bytes for one of text.
                    Item::Log(chunk) => 6 * request.logs.push_mut(chunk.clone()).text.len(),
                    Item::Checkpoint(checkpoint) => {
                        request.checkpoints.push_mut(checkpoint.clone()).data.size()
                    }
                    Item::Result(report) => request.results.push_mut(report.clone()).size(),
                };
        }
        count
    }

    /// Forgets the first `count` items, which the server has committed.
    pub(super) fn acknowledge(&mut self, count: usize) {
        self.unacknowledged.drain(..count);
        self.outbox_backlog = self.outbox_backlog.saturating_sub(count);
    }

    pub(super) fn is_acknowledged(&self) -> bool {
        self.unacknowledged.is_empty()
    }

    /// Returns true if the result of a finished attempt has not been acknowledged.
    pub(super) fn has_results(&self) -> bool {
        self.unacknowledged
            .iter()
            .any(|item| matches!(item, Item::Result(report) if report.abandoned.is_none()))
    }

    pub(super) async fn abandon(self) {
        self.running.values().for_each(CancellationToken::cancel);
        self.jobs.join_all().await;
    }
}

#[cfg(test)]
mod tests {
    use pawl_protocol::{Payload, WorkerId, WorkerKind};
    use serde_json::json;

    use super::*;
    use crate::connection::Connection;

    fn attempt_id(number: u32) -> AttemptId {
        format!("{number:048x}").parse().unwrap()
    }

    fn long_attempt(in_flight: &InFlight) -> Attempt {
        let task = json!({
            "attempt": attempt_id(0), "number": 1, "type": "t", "input": null,
            "run": "r", "step": "s", "idempotencyKey": "00000000-0000-0000-0000-000000000000",
        });
        let unused = Arc::new(Connection::new("http://127.0.0.1", "default", "q", None).unwrap());
        Attempt::new(
            Payload::of(&task).decode().unwrap(),
            CancellationToken::new(),
            in_flight.outbox.clone(),
            unused,
        )
    }

    async fn next_request(in_flight: &mut InFlight) -> (ExchangeRequest, usize) {
        in_flight.collect().await;
        let mut request = ExchangeRequest::new(WorkerId::generate("host", WorkerKind::Native));
        let sent = in_flight.fill(&mut request);
        (request, sent)
    }

    #[tokio::test]
    async fn checkpoints_and_logs_go_out_although_a_result_is_always_waiting() {
        let mut in_flight = InFlight::default();
        let long = long_attempt(&in_flight);
        for round in 1..5 {
            long.checkpoint(&round).unwrap();
            long.log("line");
            in_flight.finish(Report::new(attempt_id(round), Ok(Payload::null())));
            let (request, sent) = next_request(&mut in_flight).await;
            assert_eq!(
                [
                    request.results.len(),
                    request.logs.len(),
                    request.checkpoints.len()
                ],
                [1, 1, 1]
            );
            assert_eq!(request.checkpoints[0].data, Payload::of(&round));
            in_flight.acknowledge(sent);
        }
    }

    #[tokio::test]
    async fn checkpoints_do_not_pile_up_through_an_outage() {
        let mut in_flight = InFlight::default();
        let long = long_attempt(&in_flight);
        for round in 1..=100 {
            long.checkpoint(&round).unwrap();
            assert_eq!(next_request(&mut in_flight).await.1, 1);
        }
        in_flight.acknowledge(1);
        assert_eq!(
            next_request(&mut in_flight).await.0.checkpoints[0].data,
            Payload::of(&100)
        );
    }
}
