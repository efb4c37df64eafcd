//! Turns each method of Temporal's worker protocol into an exchange with a queue.

use std::sync::Arc;
use std::time::Duration;

use axum::http::request::Parts;
use pawl_engine::{Engine, Name};
use pawl_protocol::{
    Abandoned, ApiError, AttemptId, Checkpoint, Code, ExchangeReply, ExchangeRequest, LogChunk,
    Report, ServerToken, WorkerId, WorkerKind, clipped, limits,
};
use serde::{Deserialize, Serialize};

use super::convert;
use super::instances::WorkerInstances;
use super::messages::*;
use crate::auth::access::Access;
use crate::auth::authorizer::Authorizer;

/// How long a poll for workflow tasks is held. Pawl never has such a task.
const IDLE_POLL: Duration = Duration::from_secs(50);

/// How long a shutdown delays the empty response to a poll. An SDK that is shutting down drops any
/// task that arrives after its first empty response, so tasks in transit need time to arrive.
const SHUTDOWN_DELAY: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
struct TaskToken {
    server: ServerToken,
    namespace: String,
    queue: String,
    worker: WorkerId,
    attempt: AttemptId,
}

/// The state that all gRPC requests share.
pub(super) struct TemporalState {
    pub engine: Engine,
    pub authorizer: Arc<Authorizer>,
    pub instances: WorkerInstances,
}

/// Handles one gRPC request, whose headers are in `parts`.
pub(super) struct WorkerService {
    pub state: Arc<TemporalState>,
    pub parts: Parts,
}

impl WorkerService {
    async fn queue(&self, namespace: &str, queue: &str) -> Result<Name, ApiError> {
        let grant = self
            .state
            .authorizer
            .admit(
                &self.state.engine,
                &self.parts,
                Access::to_serve(namespace, queue),
            )
            .await?;
        match grant.claim {
            Some(_) => Err(Code::Forbidden
                .with_message("a Temporal SDK cannot serve a queue with `mode: Pod`")),
            None => Ok(grant.tenant.name(queue)),
        }
    }

    pub(super) async fn poll(&self, poll: Poll) -> Result<ActivityTask, ApiError> {
        let queue = self
            .queue(&poll.namespace, &poll.task_queue.unwrap_or_default().name)
            .await?;
        // An identity is `PID@HOST` unless the worker's code has set another.
        let host = poll.identity.rsplit('@').next().unwrap_or_default();
        let worker = WorkerId::generate(&clipped(host, limits::NAME), WorkerKind::TemporalSdk);
        let mut guard = PollGuard {
            engine: self.state.engine.clone(),
            queue: queue.clone(),
            worker: Some(worker.clone()),
        };
        let exchange = self.state.engine.workers().exchange(
            queue.clone(),
            None,
            ExchangeRequest {
                want: 1,
                ..ExchangeRequest::new(worker.clone())
            },
        );
        let Some(mut reply) = self
            .state
            .instances
            .shutdown_token(&poll.worker_instance_key)
            .run_until_cancelled(exchange)
            .await
            .transpose()?
        else {
            drop(guard);
            tokio::time::sleep(SHUTDOWN_DELAY).await;
            return Ok(ActivityTask::default());
        };
        guard.worker = None;
        Ok(reply
            .tasks
            .pop()
            .map_or_else(ActivityTask::default, |task| {
                let token = TaskToken {
                    server: reply.token,
                    namespace: poll.namespace.clone(),
                    queue: queue.name.to_string(),
                    worker,
                    attempt: task.attempt,
                };
                convert::task(
                    task,
                    poll.namespace,
                    serde_json::to_vec(&token).unwrap_or_default(),
                )
            }))
    }

    /// Sends an exchange about the task that `token` names. `fill` adds the result or the
    /// heartbeat.
    async fn exchange(
        &self,
        token: &[u8],
        details: Option<Payloads>,
        fill: impl FnOnce(AttemptId, &mut ExchangeRequest),
    ) -> Result<ExchangeReply, ApiError> {
        let TaskToken {
            server,
            namespace,
            queue,
            worker,
            attempt,
        } = serde_json::from_slice(token)
            .map_err(|_| Code::Invalid.with_message("the task token is not Pawl's"))?;
        let checkpoints = convert::checkpoint(details)
            .map(|data| Checkpoint { attempt, data })
            .into_iter()
            .collect();
        let mut request = ExchangeRequest {
            token: Some(server),
            checkpoints,
            hurry: true,
            ..ExchangeRequest::new(worker)
        };
        fill(attempt, &mut request);
        let reply = self
            .state
            .engine
            .workers()
            .exchange(self.queue(&namespace, &queue).await?, None, request)
            .await?;
        if reply.refused.is_empty() {
            Ok(reply)
        } else {
            Err(Code::NotFound.with_message("the attempt is over"))
        }
    }

    pub(super) async fn heartbeat(
        &self,
        heartbeat: TaskRequest,
    ) -> Result<HeartbeatResponse, ApiError> {
        let reply = self
            .exchange(
                &heartbeat.task_token,
                heartbeat.payloads,
                |attempt, request| request.holding.push(attempt),
            )
            .await?;
        Ok(HeartbeatResponse {
            cancel_requested: !reply.cancelled.is_empty(),
        })
    }

    pub(super) async fn complete(&self, done: TaskRequest) -> Result<Empty, ApiError> {
        self.exchange(&done.task_token, None, |attempt, request| {
            request
                .results
                .push(convert::completed(attempt, done.payloads))
        })
        .await
        .map(|_| Empty {})
    }

    pub(super) async fn fail(&self, failed: TaskFailed) -> Result<Empty, ApiError> {
        let fill = |attempt, request: &mut ExchangeRequest| {
            let failure = failed.failure.unwrap_or_default();
            request.logs.push(LogChunk {
                attempt,
                offset: 0,
                text: failure.stack_trace.clone(),
            });
            request.results.push(convert::failed(attempt, failure));
        };
        self.exchange(&failed.task_token, failed.last_heartbeat_details, fill)
            .await
            .map(|_| Empty {})
    }

    pub(super) async fn confirm_cancel(&self, stopped: TaskRequest) -> Result<Empty, ApiError> {
        self.exchange(&stopped.task_token, None, |attempt, request| {
            request
                .results
                .push(Report::abandoned(attempt, Abandoned::Interrupted))
        })
        .await
        .map(|_| Empty {})
    }

    pub(super) async fn shut_down(&self, shutdown: Shutdown) -> Result<Empty, ApiError> {
        self.state
            .instances
            .shutdown_token(&shutdown.worker_instance_key)
            .cancel();
        Ok(Empty {})
    }

    /// Answers a poll for workflow tasks, which Go's SDK sends by default.
    pub(super) async fn idle(&self, Empty {}: Empty) -> Result<Empty, ApiError> {
        tokio::time::sleep(IDLE_POLL).await;
        Ok(Empty {})
    }
}

/// Returns a task to its queue if the poll that was assigned the task is dropped.
struct PollGuard {
    engine: Engine,
    queue: Name,
    worker: Option<WorkerId>,
}

impl Drop for PollGuard {
    fn drop(&mut self) {
        let Some(worker) = self.worker.take() else {
            return;
        };
        let engine = self.engine.clone();
        let queue = self.queue.clone();
        tokio::spawn(async move {
            let request = ExchangeRequest {
                hurry: true,
                ..ExchangeRequest::new(worker)
            };
            let reply = engine
                .workers()
                .exchange(queue.clone(), None, request.clone())
                .await?;
            let results = reply
                .tasks
                .iter()
                .map(|task| Report::abandoned(task.attempt, Abandoned::NotBegun))
                .collect();
            engine
                .workers()
                .exchange(
                    queue,
                    None,
                    ExchangeRequest {
                        token: Some(reply.token),
                        results,
                        ..request
                    },
                )
                .await
        });
    }
}
