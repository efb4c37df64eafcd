//! Serves Temporal's SDKs as activity workers, through the same exchange as any other worker.
//!
//! An SDK takes one task for each poll, and never says what it holds. So each poll is a worker of its own, named in the
//! token of the task that it gets.

mod convert;
mod messages;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::extract::{Path, Request, State};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use pawl_engine::{Engine, Name};
use pawl_protocol::{
    Abandoned, ApiError, AttemptId, Checkpoint, Code, ExchangeReply, ExchangeRequest, LogChunk,
    Report, ServerToken, WorkerId, clipped, limits,
};
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;
use tonic::Status;
use tonic::codec::CompressionEncoding;

use self::messages::*;
use crate::access::Access;
use crate::routes::Api;

pub(crate) const ROUTE: &str = "/temporal.api.workflowservice.v1.WorkflowService/{method}";
/// The methods of Temporal's `WorkflowService` that are served. One that is not listed here is not reached.
pub const TEMPORAL_METHODS: [&str; 9] = [
    "GetSystemInfo",
    "DescribeNamespace",
    "PollActivityTaskQueue",
    "RecordActivityTaskHeartbeat",
    "RespondActivityTaskCompleted",
    "RespondActivityTaskFailed",
    "RespondActivityTaskCanceled",
    "ShutdownWorker",
    "PollWorkflowTaskQueue",
];
/// How long a poll for workflow tasks, of which there are none, is held.
const IDLE_POLL: Duration = Duration::from_secs(50);
/// An SDK that is shutting down drops any task that comes after its first empty answer. So the tasks that are on their
/// way to it get this long to arrive.
const HEAD_START: Duration = Duration::from_secs(1);
/// How long a worker's instance is remembered after its last call.
const REMEMBERED: Duration = Duration::from_secs(120);

/// For each instance of a worker, what ends its polls when it shuts down.
#[derive(Default)]
pub(crate) struct Instances(Mutex<HashMap<String, (CancellationToken, Instant)>>);

impl Instances {
    fn shutdown_of(&self, key: &str) -> CancellationToken {
        let mut instances = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if key.is_empty() || key.len() > limits::NAME {
            return CancellationToken::new();
        }
        if instances.len() == instances.capacity() && !instances.contains_key(key) {
            instances.retain(|_, (_, seen)| seen.elapsed() < REMEMBERED);
        }
        let (shutdown, seen) = instances
            .entry(key.to_owned())
            .or_insert_with(|| (CancellationToken::new(), Instant::now()));
        *seen = Instant::now();
        shutdown.clone()
    }
}

#[derive(Serialize, Deserialize)]
struct TaskToken {
    server: ServerToken,
    namespace: String,
    queue: String,
    worker: WorkerId,
    attempt: AttemptId,
}

struct Call {
    api: Arc<Api>,
    parts: Parts,
}

pub(crate) async fn serve(
    State(api): State<Arc<Api>>,
    Path(method): Path<String>,
    request: Request,
) -> Response {
    let (parts, body) = request.into_parts();
    let (request, call) = (
        Request::from_parts(parts.clone(), body),
        Call { api, parts },
    );
    if let Err(refusal) = call
        .api
        .gate
        .authenticate(&call.api.engine, &call.parts)
        .await
    {
        return status(refusal).into_http::<Body>();
    }
    match TEMPORAL_METHODS
        .into_iter()
        .find(|served| *served == method)
        .unwrap_or_default()
    {
        "GetSystemInfo" => {
            unary(request, async |Empty {}| {
                Ok(SystemInfo {
                    capabilities: Some(SystemCapabilities {
                        activity_failure_include_heartbeat: true,
                    }),
                })
            })
            .await
        }
        "DescribeNamespace" => unary(request, async |Named { name }| Ok(describe(name))).await,
        "PollActivityTaskQueue" => unary(request, |poll| call.poll(poll)).await,
        "RecordActivityTaskHeartbeat" => unary(request, |beat| call.heartbeat(beat)).await,
        "RespondActivityTaskCompleted" => unary(request, |done| call.complete(done)).await,
        "RespondActivityTaskFailed" => unary(request, |failed| call.fail(failed)).await,
        "RespondActivityTaskCanceled" => {
            unary(request, |stopped| call.confirm_cancel(stopped)).await
        }
        "ShutdownWorker" => unary(request, |shutdown| call.shut_down(shutdown)).await,
        "PollWorkflowTaskQueue" => unary(request, |poll| call.idle(poll)).await,
        _ => Status::unimplemented("unknown method: Pawl serves only activity workers")
            .into_http::<Body>(),
    }
}

async fn unary<M, R, F>(request: Request, handle: impl FnOnce(M) -> F) -> Response
where
    M: prost::Message + Default + 'static,
    R: prost::Message + 'static,
    F: Future<Output = Result<R, ApiError>>,
{
    let mut handle = Some(handle);
    let service = tower::service_fn(move |request: tonic::Request<M>| {
        let answer = handle.take().map(|handle| handle(request.into_inner()));
        async {
            answer
                .ok_or_else(|| Status::internal("a unary call has one message"))?
                .await
                .map(tonic::Response::new)
                .map_err(status)
        }
    });
    let grpc = tonic::server::Grpc::new(tonic_prost::ProstCodec::default())
        .accept_compressed(CompressionEncoding::Gzip);
    grpc.max_decoding_message_size(limits::EXCHANGE)
        .unary(service, request)
        .await
        .into_response()
}

fn status(refusal: ApiError) -> Status {
    let code = match refusal.code {
        Code::Invalid | Code::TooLarge => tonic::Code::InvalidArgument,
        Code::Unauthenticated => tonic::Code::Unauthenticated,
        Code::Forbidden => tonic::Code::PermissionDenied,
        Code::NotFound | Code::Conflict | Code::WrongInstallation => tonic::Code::NotFound,
        Code::Overloaded | Code::Unavailable => tonic::Code::Unavailable,
    };
    Status::new(code, refusal.message)
}

fn describe(name: String) -> NamespaceDescription {
    let capabilities = Some(NamespaceCapabilities {
        worker_poll_complete_on_shutdown: true,
    });
    // The SDK counts the envelope too, so it gets a little more, and the exact limit is ours to apply.
    let limits = Some(NamespaceLimits {
        blob_size_limit_error: limits::PAYLOAD as i64 + 1024,
    });
    NamespaceDescription {
        namespace_info: Some(NamespaceInfo {
            name,
            capabilities,
            limits,
        }),
    }
}

impl Call {
    async fn queue(&self, namespace: &str, queue: &str) -> Result<Name, ApiError> {
        let admitted = self
            .api
            .gate
            .admit(
                &self.api.engine,
                &self.parts,
                Access::to_serve(namespace, queue),
            )
            .await?;
        match admitted.claim {
            Some(_) => Err(Code::Forbidden
                .with_message("a Temporal SDK cannot serve a queue with `mode: Pod`")),
            None => Ok(admitted.tenant.name(queue)),
        }
    }

    async fn poll(&self, poll: Poll) -> Result<ActivityTask, ApiError> {
        let queue = self
            .queue(&poll.namespace, &poll.task_queue.unwrap_or_default().name)
            .await?;
        // An identity is `PID@HOST` unless the worker's code has set another.
        let worker = WorkerId::of_sdk(&clipped(
            poll.identity.rsplit('@').next().unwrap_or_default(),
            limits::NAME,
        ));
        let mut open = OpenPoll {
            engine: self.api.engine.clone(),
            queue: queue.clone(),
            worker: Some(worker.clone()),
        };
        let exchange = self.api.engine.exchange(
            queue.clone(),
            None,
            ExchangeRequest {
                want: 1,
                ..ExchangeRequest::new(worker.clone())
            },
        );
        let Some(mut reply) = self
            .api
            .instances
            .shutdown_of(&poll.worker_instance_key)
            .run_until_cancelled(exchange)
            .await
            .transpose()?
        else {
            drop(open);
            tokio::time::sleep(HEAD_START).await;
            return Ok(ActivityTask::default());
        };
        open.worker = None;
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

    /// An exchange about the task of `token`, which `fill` says what of.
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
            .api
            .engine
            .exchange(self.queue(&namespace, &queue).await?, None, request)
            .await?;
        if reply.refused.is_empty() {
            Ok(reply)
        } else {
            Err(Code::NotFound.with_message("the attempt is over"))
        }
    }

    async fn heartbeat(&self, beat: AboutTask) -> Result<HeartbeatAnswer, ApiError> {
        let reply = self
            .exchange(&beat.task_token, beat.payloads, |attempt, request| {
                request.holding.push(attempt)
            })
            .await?;
        Ok(HeartbeatAnswer {
            cancel_requested: !reply.cancelled.is_empty(),
        })
    }

    async fn complete(&self, done: AboutTask) -> Result<Empty, ApiError> {
        self.exchange(&done.task_token, None, |attempt, request| {
            request
                .results
                .push(convert::completed(attempt, done.payloads))
        })
        .await
        .map(|_| Empty {})
    }

    async fn fail(&self, failed: TaskFailed) -> Result<Empty, ApiError> {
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

    async fn confirm_cancel(&self, stopped: AboutTask) -> Result<Empty, ApiError> {
        self.exchange(&stopped.task_token, None, |attempt, request| {
            request
                .results
                .push(Report::abandoned(attempt, Abandoned::Interrupted))
        })
        .await
        .map(|_| Empty {})
    }

    async fn shut_down(&self, shutdown: Shutdown) -> Result<Empty, ApiError> {
        self.api
            .instances
            .shutdown_of(&shutdown.worker_instance_key)
            .cancel();
        Ok(Empty {})
    }

    /// Go's SDK polls for workflow tasks unless it is told not to.
    async fn idle(&self, Empty {}: Empty) -> Result<Empty, ApiError> {
        tokio::time::sleep(IDLE_POLL).await;
        Ok(Empty {})
    }
}

/// A poll that may be given up with a task on its way to it, which is then handed back.
struct OpenPoll {
    engine: Engine,
    queue: Name,
    worker: Option<WorkerId>,
}

impl Drop for OpenPoll {
    fn drop(&mut self) {
        let (Some(worker), engine, queue) =
            (self.worker.take(), self.engine.clone(), self.queue.clone())
        else {
            return;
        };
        tokio::spawn(async move {
            let request = ExchangeRequest {
                hurry: true,
                ..ExchangeRequest::new(worker)
            };
            let reply = engine
                .exchange(queue.clone(), None, request.clone())
                .await?;
            let results = reply
                .tasks
                .iter()
                .map(|task| Report::abandoned(task.attempt, Abandoned::NotBegun))
                .collect();
            engine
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
