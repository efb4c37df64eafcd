//! A worker's side of the exchange.
//!
//! A session uses only the reply to its latest request. The server repeats whatever an earlier
//! reply carried.

mod in_flight;

use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use pawl_protocol::{
    Abandoned, ApiError, Code, ExchangeRequest, Report, ServerToken, WorkerId, WorkerKind,
};
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;
use tracing::{info, warn};

use self::in_flight::InFlight;
use crate::error::Error;
use crate::handler::Handler;
use crate::transport::Transport;

/// How long logs and checkpoints are batched before they get an exchange of their own.
const BATCH_DELAY: Duration = Duration::from_millis(200);
/// How long a stopping worker tries to send its last results.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(120);
/// How long to wait for a quick task's result before polling without it.
const QUICK_RESULT_WAIT: Duration = Duration::from_millis(1);
const MIN_BACKOFF: Duration = Duration::from_millis(50);
const MAX_BACKOFF: Duration = Duration::from_secs(1);

/// The way that a worker treats its running tasks when it is told to stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnStop {
    /// The worker finishes its tasks.
    Drain,
    /// The worker stops its tasks, which then run again elsewhere.
    Interrupt,
}

/// One worker on one queue.
pub struct Session {
    /// The connection to the queue.
    pub transport: Arc<dyn Transport + Send + Sync>,
    /// The code that runs the tasks.
    pub handler: Arc<dyn Handler + Send + Sync>,
    /// The pod or machine that the worker is on.
    pub host: String,
    /// The number of tasks to run at once.
    pub slots: u32,
    /// If true, the session ends after one task, or when the server has no task for it.
    pub once: bool,
    /// The way to treat running tasks on a stop. With `once`, the task is always interrupted.
    pub on_stop: OnStop,
}

impl Session {
    /// Works until `stop` is cancelled and all results are sent. Waits out any outage of the
    /// server.
    pub async fn run(self, stop: CancellationToken) -> Result<(), Error> {
        let worker = WorkerId::generate(&self.host, WorkerKind::Native);
        let mut in_flight = InFlight::default();
        let interrupt = if self.once || self.on_stop == OnStop::Interrupt {
            stop.clone()
        } else {
            CancellationToken::new()
        };
        let mut token: Option<ServerToken> = None;
        let mut backoff = MIN_BACKOFF;
        let mut has_had_its_task = false;
        let mut replied_at = Instant::now();
        for sequence in 0.. {
            in_flight.collect().await;
            let is_stopping = stop.is_cancelled() || has_had_its_task;
            let want = if is_stopping {
                0
            } else {
                self.slots.saturating_sub(in_flight.running.len() as u32)
            };
            let mut request = ExchangeRequest {
                token,
                sequence,
                want,
                ..ExchangeRequest::new(worker.clone())
            };
            let sent = in_flight.fill(&mut request);
            let hurry = is_stopping && request.holding.is_empty();
            let outbox = in_flight.outbox.clone();
            let call = self
                .transport
                .exchange(ExchangeRequest { hurry, ..request });
            let response = if sent > 0 || hurry {
                // The server may hold this request until it has another task. Sending the results
                // again is safe.
                tokio::select! {
                    biased;
                    response = call => response,
                    () = stop.cancelled(), if !is_stopping => continue,
                }
            } else {
                // The poll runs in its own task, so that an abandoned poll finishes and its
                // connection stays usable.
                tokio::select! {
                    biased;
                    Ok(response) = tokio::spawn(call) => response,
                    () = in_flight.next_result() => continue,
                    () = outbox.filled.notified().then(|()| sleep(BATCH_DELAY)) => continue,
                    () = stop.cancelled(), if !is_stopping => continue,
                }
            };

            let reply = match response {
                Ok(reply) if *token.get_or_insert(reply.token) == reply.token => reply,
                Ok(_)
                | Err(ApiError {
                    code: Code::WrongInstallation,
                    ..
                }) => {
                    return in_flight
                        .abandon()
                        .map(|()| Err(Error::WrongInstallation))
                        .await;
                }
                // A worker that interrupts its tasks must stop at once, and waits only to send a
                // result.
                Err(_)
                    if hurry && self.on_stop == OnStop::Interrupt && !in_flight.has_results() =>
                {
                    break;
                }
                Err(_)
                    if hurry
                        && (sent == 0
                            || stop.is_cancelled() && replied_at.elapsed() > SHUTDOWN_TIMEOUT) =>
                {
                    break;
                }
                Err(error) => {
                    if backoff == MIN_BACKOFF {
                        warn!(%error, "cannot reach the queue; trying until it works");
                    }
                    tokio::select! {
                        () = sleep(backoff) => {}
                        () = in_flight.next_result(), if is_stopping => {}
                        () = stop.cancelled(), if !is_stopping => {}
                    }
                    backoff = (backoff * 2).min(MAX_BACKOFF);
                    continue;
                }
            };
            if std::mem::replace(&mut backoff, MIN_BACKOFF) != MIN_BACKOFF {
                info!("reached the queue");
            }
            replied_at = Instant::now();
            in_flight.acknowledge(sent);
            reply.refused.iter().for_each(
                |attempt| warn!(%attempt, "the server dropped a result whose lease had ended"),
            );
            reply
                .cancelled
                .iter()
                .filter_map(|attempt| in_flight.running.get(attempt))
                .for_each(CancellationToken::cancel);
            if hurry && reply.tasks.is_empty() && in_flight.is_acknowledged() {
                break;
            }
            has_had_its_task |=
                self.once && !(reply.tasks.is_empty() && reply.cancelled.is_empty());
            let has_begun_any = !reply.tasks.is_empty();
            for task in reply.tasks {
                if stop.is_cancelled() || in_flight.running.len() >= self.slots as usize {
                    in_flight.finish(Report::abandoned(task.attempt, Abandoned::NotBegun));
                } else {
                    in_flight.begin(
                        task,
                        &*self.handler,
                        self.transport.clone(),
                        interrupt.clone(),
                    );
                }
            }
            if has_begun_any {
                let _ = timeout(QUICK_RESULT_WAIT, in_flight.next_result()).await;
            }
        }
        Ok(())
    }
}
