//! The calls about runs.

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

use super::call::Call;
use super::content::{Answered, Json, Query, Takes, add_parameter};

/// A start, and the caller's span.
pub(super) struct Start(StartRequest, Option<TraceParent>);

impl Takes for Start {
    async fn take(parts: &Parts, body: Body) -> Result<Self, ApiError> {
        // W3C says to pass over a header that is not valid.
        let trace = parts
            .headers
            .get("traceparent")
            .and_then(|header| header.to_str().ok()?.parse().ok());
        Json::<StartRequest>::take(parts, body)
            .await
            .map(|Json(request)| Self(request, trace))
    }

    fn describe(operation: &mut Value, schemas: &mut SchemaGenerator) {
        <Json<StartRequest> as Takes>::describe(operation, schemas);
    }
}

pub(super) async fn start(call: Call, Start(request, trace): Start) -> Answered<RunSummary> {
    call.engine()
        .start_template(call.tenant, request, trace)
        .await
        .map(Json)
}

pub(super) async fn list(call: Call, Query(filter): Query<ListFilter>) -> Answered<RunPage> {
    call.engine().list(call.tenant, &filter).await.map(Json)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Options {
    /// Answer when the run has ended.
    #[serde(default)]
    wait: bool,
    /// Leave its input, output, vars and steps empty, as those can be large.
    #[serde(default)]
    brief: bool,
}

pub(super) async fn inspect(
    call: Call,
    Query(Options { wait, brief }): Query<Options>,
) -> Answered<RunView> {
    if wait {
        call.engine().wait(call.name()).await?;
    }
    let mut view = call.engine().inspect(call.name()).await?.view;
    if brief {
        (view.input, view.output, view.vars, view.steps) = Default::default();
    }
    Ok(Json(view))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Deletion {
    /// Only the run with this id, and not every ended run that has had the name.
    id: Option<RunId>,
}

pub(super) async fn delete(
    call: Call,
    Query(Deletion { id }): Query<Deletion>,
) -> Answered<DeletedRuns> {
    call.engine().delete(call.name(), id).await.map(Json)
}

pub(super) async fn steps(call: Call, (): ()) -> Answered<RunSteps> {
    call.engine().steps(call.name()).await.map(Json)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Focus {
    /// Only the executions in this item or round of the outermost loop.
    item: Option<u64>,
}

pub(super) async fn executions(
    call: Call,
    Query(Focus { item }): Query<Focus>,
) -> Answered<StepExecutions> {
    call.engine()
        .executions(call.name(), call.parameter("step"), item)
        .await
        .map(Json)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Page {
    /// An earlier page's `next`.
    #[serde(default)]
    after: u64,
    /// The events of at most this many commits, and never of more than 200.
    limit: Option<u32>,
}

pub(super) async fn history(
    call: Call,
    Query(Page { after, limit }): Query<Page>,
) -> Answered<HistoryPage> {
    call.engine()
        .history(call.name(), after, limit)
        .await
        .map(Json)
}

pub(super) async fn logs(call: Call, Query(filter): Query<LogFilter>) -> Answered<LogPage> {
    call.engine().logs(call.name(), &filter).await.map(Json)
}

/// A payload, and the key that makes sending it again harmless.
pub(super) struct Signal(Payload, Option<SignalKey>);

const KEY: &str = "Idempotency-Key";

impl Takes for Signal {
    async fn take(parts: &Parts, body: Body) -> Result<Self, ApiError> {
        let key = parts.headers.get(KEY).filter(|key| !key.is_empty());
        let Json(payload) = Json::<Payload>::take(parts, body).await?;
        Ok(Self(
            payload,
            key.map(|key| SignalKey::Request(digest(&[key.as_bytes()]))),
        ))
    }

    fn describe(operation: &mut Value, schemas: &mut SchemaGenerator) {
        <Json<Payload> as Takes>::describe(operation, schemas);
        let description = "Makes sending it again harmless.";
        add_parameter(
            operation,
            json!({"name": KEY, "in": "header", "description": description, "schema": {"type": "string"}}),
        );
    }
}

pub(super) async fn signal(call: Call, Signal(payload, key): Signal) -> Answered<RunSummary> {
    call.engine()
        .signal(call.name(), None, call.parameter("signal"), payload, key)
        .await
        .map(without_result)
}

pub(super) async fn cancel(call: Call, (): ()) -> Answered<RunSummary> {
    apply_input(call, Input::Cancel("it was cancelled".to_owned())).await
}

pub(super) async fn terminate(call: Call, (): ()) -> Answered<RunSummary> {
    apply_input(call, Input::Terminate("it was terminated".to_owned())).await
}

pub(super) async fn pause(call: Call, (): ()) -> Answered<RunSummary> {
    apply_input(call, Input::Pause).await
}

pub(super) async fn resume(call: Call, (): ()) -> Answered<RunSummary> {
    apply_input(call, Input::Resume).await
}

async fn apply_input(call: Call, input: Input) -> Answered<RunSummary> {
    call.engine()
        .apply_input(call.name(), None, input)
        .await
        .map(without_result)
}

pub(super) async fn retry(call: Call, (): ()) -> Answered<RunSummary> {
    call.engine()
        .rewind(call.name(), None)
        .await
        .map(without_result)
}

pub(super) async fn rollback(
    call: Call,
    Json(request): Json<RollbackRequest>,
) -> Answered<RunSummary> {
    call.engine()
        .rewind(call.name(), Some(request.to))
        .await
        .map(without_result)
}

/// The right to steer a run is not the right to read it.
fn without_result(summary: RunSummary) -> Json<RunSummary> {
    Json(RunSummary {
        output: None,
        error: None,
        ..summary
    })
}
