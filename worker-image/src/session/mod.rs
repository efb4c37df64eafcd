//! A worker's side of the exchange.
//!
//! It heeds only the reply to its latest request. What an earlier reply carried, the server sends again.

mod work;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use pawl_protocol::{
    Abandoned, ApiError, AttemptId, Code, ExchangeReply, ExchangeRequest, Failure, Payload, Report,
    ServerToken, WorkerId,
};
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;
use tracing::{info, warn};

use self::work::Work;
use crate::{Attempt, Error};

/// How long logs and checkpoints gather before they are worth an exchange of their own.
const GATHER: Duration = Duration::from_millis(200);
/// How long a worker that is leaving tries to hand in its last results.
const FAREWELL: Duration = Duration::from_secs(120);
/// How long to wait for a quick task's result before polling without it.
const LINGER: Duration = Duration::from_millis(1);
const FIRST_RETRY: Duration = Duration::from_millis(50);
const LAST_RETRY: Duration = Duration::from_secs(1);

/// Carries exchanges and files to a queue.
pub trait Transport {
    /// One exchange.
    fn exchange(
        &self,
        request: ExchangeRequest,
    ) -> BoxFuture<'static, Result<ExchangeReply, ApiError>>;

    /// Fetches the file that `attempt` was given at `path`.
    fn download(
        &self,
        attempt: AttemptId,
        path: String,
        to: PathBuf,
    ) -> BoxFuture<'static, Result<(), ApiError>>;

    /// Stores a file of `attempt`.
    fn upload(
        &self,
        attempt: AttemptId,
        name: String,
        from: PathBuf,
    ) -> BoxFuture<'static, Result<(), ApiError>>;
}

/// Runs tasks.
pub trait Handler {
    /// Runs one attempt. Once it is to stop it should end soon, and not before its effects have.
    fn run(&self, attempt: Attempt) -> BoxFuture<'static, Result<Payload, Failure>>;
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
    /// What stopping means for its tasks. The one task of `once` is always interrupted.
    pub on_stop: OnStop,
}

impl Session {
    /// Works until `stop` is cancelled and all its results are handed in. It outlasts any outage of the server.
    pub async fn run(self, stop: CancellationToken) -> Result<(), Error> {
        let (worker, mut work) = (WorkerId::fresh(&self.host), Work::default());
        let interrupt = if self.once || self.on_stop == OnStop::Interrupt {
            stop.clone()
        } else {
            CancellationToken::new()
        };
        let (mut token, mut retry, mut has_had_its_task): (Option<ServerToken>, _, _) =
            (None, FIRST_RETRY, false);
        let mut answered_at = Instant::now();
        for sequence in 0.. {
            work.collect().await;
            let is_leaving = stop.is_cancelled() || has_had_its_task;
            let want = if is_leaving {
                0
            } else {
                self.slots.saturating_sub(work.running.len() as u32)
            };
            let mut request = ExchangeRequest {
                token,
                sequence,
                want,
                ..ExchangeRequest::new(worker.clone())
            };
            let (sent, hurry, outbox) = (
                work.fill(&mut request),
                is_leaving && request.holding.is_empty(),
                work.outbox.clone(),
            );
            let call = self
                .transport
                .exchange(ExchangeRequest { hurry, ..request });
            let answer = if sent > 0 || hurry {
                // The server may be keeping it for a next task. Handing in again is harmless.
                tokio::select! {
                    biased;
                    answer = call => answer,
                    () = stop.cancelled(), if !is_leaving => continue,
                }
            } else {
                // On its own task, a poll that is left behind runs to its end, which keeps its connection usable.
                tokio::select! {
                    biased;
                    Ok(answer) = tokio::spawn(call) => answer,
                    () = work.next_result() => continue,
                    () = outbox.filled.notified().then(|()| sleep(GATHER)) => continue,
                    () = stop.cancelled(), if !is_leaving => continue,
                }
            };

            let reply = match answer {
                Ok(reply) if *token.get_or_insert(reply.token) == reply.token => reply,
                Ok(_)
                | Err(ApiError {
                    code: Code::WrongInstallation,
                    ..
                }) => {
                    return work.abandon().map(|()| Err(Error::WrongInstallation)).await;
                }
                // A worker that interrupts its tasks is to stop at once, and stays only for a result.
                Err(_) if hurry && self.on_stop == OnStop::Interrupt && !work.has_results() => {
                    break;
                }
                Err(_)
                    if hurry
                        && (sent == 0
                            || stop.is_cancelled() && answered_at.elapsed() > FAREWELL) =>
                {
                    break;
                }
                Err(refusal) => {
                    if retry == FIRST_RETRY {
                        warn!(%refusal, "cannot reach the queue; trying until it works");
                    }
                    tokio::select! {
                        () = sleep(retry) => {}
                        () = work.next_result(), if is_leaving => {}
                        () = stop.cancelled(), if !is_leaving => {}
                    }
                    retry = (retry * 2).min(LAST_RETRY);
                    continue;
                }
            };
            if std::mem::replace(&mut retry, FIRST_RETRY) != FIRST_RETRY {
                info!("reached the queue");
            }
            answered_at = Instant::now();
            work.acknowledge(sent);
            reply.refused.iter().for_each(
                |attempt| warn!(%attempt, "the server dropped a result whose lease had ended"),
            );
            reply
                .cancelled
                .iter()
                .filter_map(|attempt| work.running.get(attempt))
                .for_each(CancellationToken::cancel);
            if hurry && reply.tasks.is_empty() && work.is_acknowledged() {
                break;
            }
            has_had_its_task |=
                self.once && !(reply.tasks.is_empty() && reply.cancelled.is_empty());
            let has_begun_any = !reply.tasks.is_empty();
            for task in reply.tasks {
                if stop.is_cancelled() || work.running.len() >= self.slots as usize {
                    work.finish(Report::abandoned(task.attempt, Abandoned::NotBegun));
                } else {
                    work.begin(task, &self, interrupt.clone());
                }
            }
            if has_begun_any {
                let _ = timeout(LINGER, work.next_result()).await;
            }
        }
        Ok(())
    }
}
