//! A worker's side of the exchange.
//!
//! It heeds only the reply to its latest request. What an earlier reply carried, the server sends again.

use std::collections::{HashMap, VecDeque};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use pawl_protocol::{
    Abandoned, AttemptId, Code, ExchangeReply, ExchangeRequest, Failure, Payload, Refusal, Report, ServerToken, Task,
    WorkerId, limits,
};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tracing::{info, warn};

use crate::Error;

/// How long to wait for a quick task's result before polling without it.
const LINGER: Duration = Duration::from_millis(1);
const FIRST_RETRY: Duration = Duration::from_millis(50);
const LAST_RETRY: Duration = Duration::from_secs(1);

/// Carries exchanges to a queue.
pub trait Transport {
    /// One exchange.
    fn exchange(&self, request: ExchangeRequest) -> BoxFuture<'static, Result<ExchangeReply, Refusal>>;
}

/// Runs tasks.
pub trait Handler {
    /// Runs one attempt. Once `stop` is cancelled it should end soon, and not before its effects have.
    fn run(&self, task: Task, stop: CancellationToken) -> BoxFuture<'static, Result<Payload, Failure>>;
}

/// What a worker does with its tasks when it is told to stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnStop {
    /// It finishes them.
    Drain,
    /// It stops them, and they are run again elsewhere.
    Interrupt,
}

/// One worker on one queue.
pub struct Session {
    /// Where its tasks come from.
    pub transport: Arc<dyn Transport + Send + Sync>,
    /// What runs them.
    pub handler: Arc<dyn Handler + Send + Sync>,
    /// The pod or machine that it is on.
    pub host: String,
    /// How many it runs at once.
    pub slots: u32,
    /// Whether it ends after one task, or on hearing that there is none for it.
    pub once: bool,
    /// What stopping means for them.
    pub on_stop: OnStop,
}

#[derive(Default)]
struct Work {
    running: HashMap<AttemptId, CancellationToken>,
    jobs: JoinSet<Report>,
    /// Results that have not been acknowledged.
    finished: VecDeque<Report>,
}

impl Session {
    /// Works until `stop` is cancelled and all its results are handed in. It outlasts any outage of the server.
    pub async fn run(self, stop: CancellationToken) -> Result<(), Error> {
        let (worker, mut work) = (WorkerId::fresh(&self.host), Work::default());
        let interrupt = if self.on_stop == OnStop::Interrupt { stop.clone() } else { CancellationToken::new() };
        let (mut token, mut retry, mut has_had_its_task): (Option<ServerToken>, _, _) = (None, FIRST_RETRY, false);
        for sequence in 0.. {
            work.collect().await;
            let is_leaving = stop.is_cancelled() || has_had_its_task;
            let want = if is_leaving { 0 } else { self.slots.saturating_sub(work.running.len() as u32) };
            let (results, holding) = work.outgoing();
            let (sent, hurry) = (results.len(), is_leaving && holding.is_empty());
            let call = self.transport.exchange(ExchangeRequest {
                worker: worker.clone(),
                token,
                sequence,
                holding,
                results,
                want,
                hurry,
            });
            let answer = if sent > 0 || hurry {
                call.await
            } else {
                // On its own task, a poll that is left behind runs to its end, which keeps its connection usable.
                tokio::select! {
                    biased;
                    Ok(answer) = tokio::spawn(call) => answer,
                    () = work.next_result() => continue,
                    () = stop.cancelled(), if !is_leaving => continue,
                }
            };

            let reply = match answer {
                Ok(reply) if *token.get_or_insert(reply.token) == reply.token => reply,
                Ok(_) | Err(Refusal { code: Code::WrongInstallation, .. }) => return work.abandon().await,
                Err(_) if hurry && sent == 0 => break,
                Err(refusal) => {
                    if retry == FIRST_RETRY {
                        warn!(%refusal, "cannot reach the queue; trying until it works");
                    }
                    sleep(retry).await;
                    retry = (retry * 2).min(LAST_RETRY);
                    continue;
                }
            };
            if std::mem::replace(&mut retry, FIRST_RETRY) != FIRST_RETRY {
                info!("reached the queue");
            }
            work.finished.drain(..sent);
            reply
                .refused
                .iter()
                .for_each(|attempt| warn!(%attempt, "the server dropped a result whose lease had ended"));
            reply.cancelled.iter().filter_map(|attempt| work.running.get(attempt)).for_each(CancellationToken::cancel);
            if hurry && reply.tasks.is_empty() && work.finished.is_empty() {
                break;
            }
            has_had_its_task |= self.once && !(reply.tasks.is_empty() && reply.cancelled.is_empty());
            let has_begun_any = !reply.tasks.is_empty();
            for task in reply.tasks {
                if stop.is_cancelled() || work.running.len() >= self.slots as usize {
                    work.finished.push_back(Report::abandoned(task.attempt, Abandoned::NotBegun));
                } else {
                    work.begin(task, &*self.handler, &interrupt);
                }
            }
            if has_begun_any {
                let _ = timeout(LINGER, work.next_result()).await;
            }
        }
        Ok(())
    }
}

impl Work {
    fn begin(&mut self, task: Task, handler: &dyn Handler, interrupt: &CancellationToken) {
        let (attempt, stop, interrupt) = (task.attempt, interrupt.child_token(), interrupt.clone());
        let job = AssertUnwindSafe(handler.run(task, stop.clone())).catch_unwind();
        self.running.insert(attempt, stop);
        self.jobs.spawn(job.map(move |result| match result {
            Ok(Err(_)) if interrupt.is_cancelled() => Report::abandoned(attempt, Abandoned::Interrupted),
            Ok(result) => Report::new(attempt, result),
            Err(_) => Report::new(
                attempt,
                Err(Failure::new("Panic", "the activity panicked; its worker's log has the cause")),
            ),
        }));
    }

    fn finish(&mut self, report: Report) {
        self.running.remove(&report.attempt);
        self.finished.push_back(report);
    }

    async fn next_result(&mut self) {
        match self.jobs.join_next().await {
            Some(Ok(report)) => self.finish(report),
            _ => std::future::pending().await,
        }
    }

    /// Takes in results for as long as they keep coming, so that they go out together.
    async fn collect(&mut self) {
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

    /// The results that fit in one request, and every other attempt that is held.
    fn outgoing(&self) -> (Vec<Report>, Vec<AttemptId>) {
        let mut bytes = 0;
        let fitting = self.finished.iter().take_while(|report| {
            let has_room = bytes < limits::EXCHANGE_BATCH;
            bytes += 100 + report.size();
            has_room
        });
        let results: Vec<_> = fitting.cloned().collect();
        let later = self.finished.iter().skip(results.len()).map(|report| report.attempt);
        (results, self.running.keys().copied().chain(later).collect())
    }

    async fn abandon(self) -> Result<(), Error> {
        self.running.values().for_each(CancellationToken::cancel);
        self.jobs.join_all().await;
        Err(Error::WrongInstallation)
    }
}
