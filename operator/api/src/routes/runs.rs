//! The handlers for runs.

use axum::body::Body;
use axum::http::request::Parts;
use pawl_core::plan::digest;
use pawl_core::run::{Input, SignalKey};
use pawl_engine::{ListFilter, LogFilter};
use pawl_protocol::{
    ApiError, DeletedRuns, HistoryPage, LogPage, Payload, RollbackRequest, RunId, RunPage,
    RunSteps, RunSummary, RunView, StartRequest, StepExecutions, TraceParent,
};
use schemars::{JsonSchema, SchemaGenerator};
use serde::Deserialize;
use serde_json::{Value, json};

use super::authorized::TenantRequest;
use super::content::{FromRequest, Json, JsonResult, Query, add_parameter};

/// A request to start a run, with the caller's trace context.
pub(super) struct Start(StartRequest, Option<TraceParent>);

impl FromRequest for Start {
    async fn from_request(parts: &Parts, body: Body) -> Result<Self, ApiError> {
        // W3C Trace Context says to ignore an invalid header.
        let trace = parts
            .headers
            .get("traceparent")
            .and_then(|header| header.to_str().ok()?.parse().ok());
        Json::<StartRequest>::from_request(parts, body)
            .await
            .map(|Json(request)| Self(request, trace))
    }

    fn describe(operation: &mut Value, schemas: &mut SchemaGenerator) {
        <Json<StartRequest> as FromRequest>::describe(operation, schemas);
    }
}

pub(super) async fn start(
    request: TenantRequest,
    Start(body, trace): Start,
) -> JsonResult<RunSummary> {
    request
        .engine()
        .runs()
        .start_template(request.tenant, body, trace)
        .await
        .map(Json)
}

pub(super) async fn list(
    request: TenantRequest,
    Query(filter): Query<ListFilter>,
) -> JsonResult<RunPage> {
    request
        .engine()
        .runs()
        .list(request.tenant, &filter)
        .await
        .map(Json)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct GetQuery {
    /// Answer when the run has ended.
    #[serde(default)]
    wait: bool,
    /// Leave its input, output, vars and steps empty, as those can be large.
    #[serde(default)]
    brief: bool,
}

pub(super) async fn inspect(
    request: TenantRequest,
    Query(GetQuery { wait, brief }): Query<GetQuery>,
) -> JsonResult<RunView> {
    if wait {
        request.engine().runs().wait(request.name()).await?;
    }
    let mut view = request.engine().runs().inspect(request.name()).await?.view;
    if brief {
        view.input = Payload::default();
        view.output = None;
        view.vars.clear();
        view.steps.clear();
    }
    Ok(Json(view))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct DeleteQuery {
    /// Only the run with this id, and not every ended run that has had the name.
    id: Option<RunId>,
}

pub(super) async fn delete(
    request: TenantRequest,
    Query(DeleteQuery { id }): Query<DeleteQuery>,
) -> JsonResult<DeletedRuns> {
    request
        .engine()
        .runs()
        .delete(request.name(), id)
        .await
        .map(Json)
}

pub(super) async fn steps(request: TenantRequest, (): ()) -> JsonResult<RunSteps> {
    request
        .engine()
        .step_reports()
        .steps(request.name())
        .await
        .map(Json)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ExecutionsQuery {
    /// Only the executions in this item or round of the outermost loop.
    item: Option<u64>,
}

pub(super) async fn executions(
    request: TenantRequest,
    Query(ExecutionsQuery { item }): Query<ExecutionsQuery>,
) -> JsonResult<StepExecutions> {
    request
        .engine()
        .step_reports()
        .executions(request.name(), request.parameter("step"), item)
        .await
        .map(Json)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct HistoryQuery {
    /// An earlier page's `next`.
    #[serde(default)]
    after: u64,
    /// The events of at most this many commits, and never of more than 200.
    limit: Option<u32>,
}

pub(super) async fn history(
    request: TenantRequest,
    Query(HistoryQuery { after, limit }): Query<HistoryQuery>,
) -> JsonResult<HistoryPage> {
    request
        .engine()
        .runs()
        .history(request.name(), after, limit)
        .await
        .map(Json)
}

pub(super) async fn logs(
    request: TenantRequest,
    Query(filter): Query<LogFilter>,
) -> JsonResult<LogPage> {
    request
        .engine()
        .runs()
        .logs(request.name(), &filter)
        .await
        .map(Json)
}

/// A signal's payload and its idempotency key.
pub(super) struct Signal(Payload, Option<SignalKey>);

const IDEMPOTENCY_KEY: &str = "Idempotency-Key";

impl FromRequest for Signal {
    async fn from_request(parts: &Parts, body: Body) -> Result<Self, ApiError> {
        let key = parts
            .headers
            .get(IDEMPOTENCY_KEY)
            .filter(|key| !key.is_empty());
        let Json(payload) = Json::<Payload>::from_request(parts, body).await?;
        Ok(Self(
            payload,
            key.map(|key| SignalKey::Request(digest(&[key.as_bytes()]))),
        ))
    }

    fn describe(operation: &mut Value, schemas: &mut SchemaGenerator) {
        <Json<Payload> as FromRequest>::describe(operation, schemas);
        let description = "Makes sending it again harmless.";
        add_parameter(
            operation,
            json!({
                "name": IDEMPOTENCY_KEY,
                "in": "header",
                "description": description,
                "schema": {"type": "string"},
            }),
        );
    }
}

pub(super) async fn signal(
    request: TenantRequest,
    Signal(payload, key): Signal,
) -> JsonResult<RunSummary> {
    request
        .engine()
        .runs()
        .signal(
            request.name(),
            None,
            request.parameter("signal"),
            payload,
            key,
        )
        .await
        .map(without_result)
}

pub(super) async fn cancel(request: TenantRequest, (): ()) -> JsonResult<RunSummary> {
    apply_input(request, Input::Cancel("it was cancelled".to_owned())).await
}

pub(super) async fn terminate(request: TenantRequest, (): ()) -> JsonResult<RunSummary> {
    apply_input(request, Input::Terminate("it was terminated".to_owned())).await
}

pub(super) async fn pause(request: TenantRequest, (): ()) -> JsonResult<RunSummary> {
    apply_input(request, Input::Pause).await
}

pub(super) async fn resume(request: TenantRequest, (): ()) -> JsonResult<RunSummary> {
    apply_input(request, Input::Resume).await
}

async fn apply_input(request: TenantRequest, input: Input) -> JsonResult<RunSummary> {
    request
        .engine()
        .runs()
        .apply_input(request.name(), None, input)
        .await
        .map(without_result)
}

pub(super) async fn retry(request: TenantRequest, (): ()) -> JsonResult<RunSummary> {
    request
        .engine()
        .runs()
        .rewind(request.name(), None)
        .await
        .map(without_result)
}

pub(super) async fn rollback(
    request: TenantRequest,
    Json(body): Json<RollbackRequest>,
) -> JsonResult<RunSummary> {
    request
        .engine()
        .runs()
        .rewind(request.name(), Some(body.to))
        .await
        .map(without_result)
}

/// Removes the output and the error, because the right to control a run does not allow reading it.
fn without_result(summary: RunSummary) -> Json<RunSummary> {
    Json(RunSummary {
        output: None,
        error: None,
        ..summary
    })
}
