//! Serves Temporal's SDKs as activity workers, through the same exchange as any other worker.
//!
//! An SDK takes one task for each poll, and never lists the tasks that it holds. Each poll is
//! therefore a separate worker, whose id is stored in the task token.

mod convert;
mod instances;
mod messages;
mod service;

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, Request, State};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};
use pawl_engine::Engine;
use pawl_protocol::{ApiError, Code, limits};
use tonic::Status;
use tonic::codec::CompressionEncoding;

use self::instances::WorkerInstances;
use self::messages::*;
use self::service::{TemporalState, WorkerService};
use crate::auth::authorizer::Authorizer;

pub(crate) const ROUTE: &str = "/temporal.api.workflowservice.v1.WorkflowService/{method}";
/// The methods of Temporal's `WorkflowService` that are served. All others are unimplemented.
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

/// Returns the handler of [`ROUTE`].
pub(crate) fn handler<S>(engine: Engine, authorizer: Arc<Authorizer>) -> MethodRouter<S> {
    post(serve).with_state(Arc::new(TemporalState {
        engine,
        authorizer,
        instances: WorkerInstances::default(),
    }))
}

async fn serve(
    State(state): State<Arc<TemporalState>>,
    Path(method): Path<String>,
    request: Request,
) -> Response {
    let (parts, body) = request.into_parts();
    let request = Request::from_parts(parts.clone(), body);
    let service = WorkerService { state, parts };
    if let Err(error) = service
        .state
        .authorizer
        .authenticate(&service.state.engine, &service.parts)
        .await
    {
        return status(error).into_http::<Body>();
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
        "PollActivityTaskQueue" => unary(request, |poll| service.poll(poll)).await,
        "RecordActivityTaskHeartbeat" => {
            unary(request, |heartbeat| service.heartbeat(heartbeat)).await
        }
        "RespondActivityTaskCompleted" => unary(request, |done| service.complete(done)).await,
        "RespondActivityTaskFailed" => unary(request, |failed| service.fail(failed)).await,
        "RespondActivityTaskCanceled" => {
            unary(request, |stopped| service.confirm_cancel(stopped)).await
        }
        "ShutdownWorker" => unary(request, |shutdown| service.shut_down(shutdown)).await,
        "PollWorkflowTaskQueue" => unary(request, |poll| service.idle(poll)).await,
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

fn status(error: ApiError) -> Status {
    let code = match error.code {
        Code::Invalid | Code::TooLarge => tonic::Code::InvalidArgument,
        Code::Unauthenticated => tonic::Code::Unauthenticated,
        Code::Forbidden => tonic::Code::PermissionDenied,
        Code::NotFound | Code::Conflict | Code::WrongInstallation => tonic::Code::NotFound,
        Code::Overloaded | Code::Unavailable => tonic::Code::Unavailable,
    };
    Status::new(code, error.message)
}

fn describe(name: String) -> NamespaceDescription {
    let capabilities = Some(NamespaceCapabilities {
        worker_poll_complete_on_shutdown: true,
    });
    // The SDK counts a payload's envelope too, so this limit has a margin. Pawl applies the exact
    // limit itself.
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
