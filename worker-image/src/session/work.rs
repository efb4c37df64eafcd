//! A session's running attempts, and what they have yet to hand in.

use std::collections::{HashMap, VecDeque};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures::FutureExt;
use pawl_protocol::{Abandoned, AttemptId, Checkpoint, ExchangeRequest, Failure, LogChunk, Report, Task, limits};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::Session;
use crate::Attempt;
use crate::attempt::{Outbox, Pending};

#[derive(Default)]
pub(super) struct Work {
    pub running: HashMap<AttemptId, CancellationToken>,
    pub outbox: Arc<Outbox>,
    /// In order, so that an attempt's result never overtakes its logs.
    pub unacknowledged: VecDeque<Item>,
    jobs: JoinSet<Report>,
}

pub(super) enum Item {
    Log(LogChunk),
    Checkpoint(Checkpoint),
    Result(Report),
}

impl Work {
    pub(super) fn begin(&mut self, task: Task, session: &Session, stop: CancellationToken) {
        let id = task.attempt;
        self.running.insert(id, stop.clone());
        let attempt = Attempt::new(task, stop, self.outbox.clone(), session.transport.clone());
        let job = AssertUnwindSafe(session.handler.run(attempt.clone())).catch_unwind();
        self.jobs.spawn(job.map(move |result| match (result, attempt.close()) {
            (Ok(Ok(output)), files) => Report { files, ..Report::new(id, Ok(output)) },
            (Ok(Err(_)), _) if attempt.stop().is_cancelled() => Report::abandoned(id, Abandoned::Interrupted),
            (Ok(Err(failure)), _) => Report::new(id, Err(failure)),
            (Err(_), _) => {
                Report::new(id, Err(Failure::new("Panic", "the activity panicked; its worker's log has the cause")))
            }
        }));
    }

    pub(super) fn finish(&mut self, report: Report) {
        self.running.remove(&report.attempt);
        self.outbox.take(report.attempt).into_iter().for_each(|pending| self.queue(pending));
        self.unacknowledged.push_back(Item::Result(report));
    }

    fn queue(&mut self, pending: Pending) {
        self.unacknowledged
            .extend(pending.logs.into_iter().map(Item::Log).chain(pending.checkpoint.map(Item::Checkpoint)));
    }

    pub(super) async fn next_result(&mut self) {
        match self.jobs.join_next().await {
            Some(Ok(report)) => self.finish(report),
            _ => std::future::pending().await,
        }
    }

    /// Takes in results for as long as they keep coming, so that they go out together.
    pub(super) async fn collect(&mut self) {
        // Left in the outbox through an outage, each checkpoint replaces the last.
        if self.unacknowledged.is_empty() {
            self.outbox.take_all().for_each(|pending| self.queue(pending));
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

    /// Puts as much in `request` as fits, and names every other attempt that is held. Gives how many items went in.
    pub(super) fn fill(&self, request: &mut ExchangeRequest) -> usize {
        let (mut count, mut bytes) = (0, 0);
        request.holding.extend(self.running.keys());
        for item in &self.unacknowledged {
            if bytes >= limits::EXCHANGE_BATCH {
                request.holding.extend(if let Item::Result(report) = item { Some(report.attempt) } else { None });
                continue;
            }
            count += 1;
            bytes += 100
                + match item {
                    // JSON may need six bytes for one of text.
                    Item::Log(chunk) => 6 * request.logs.push_mut(chunk.clone()).text.len(),
                    Item::Checkpoint(checkpoint) => request.checkpoints.push_mut(checkpoint.clone()).data.size(),
                    Item::Result(report) => request.results.push_mut(report.clone()).size(),
                };
        }
        count
    }

    pub(super) async fn abandon(self) {
        self.running.values().for_each(CancellationToken::cancel);
        self.jobs.join_all().await;
    }
}
