//! What each call does.

use std::sync::Arc;

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, FromRequestParts, Query, RawPathParams, Request};
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use pawl_core::plan::digest;
use pawl_core::run::{Input, SignalKey};
use pawl_engine::{Engine, ListFilter, Name};
use pawl_protocol::{Code, Payload, Refusal, RollbackRequest, limits};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Gate;
use crate::gate::Admitted;
use crate::identity::Access;

/// Room for a payload and the fields around it.
const BODY: usize = limits::PAYLOAD + 4096;

struct Api {
    engine: Engine,
    gate: Gate,
}

pub(crate) fn router(engine: Engine, gate: Gate) -> Router {
    let path = |rest: &str| format!("/v1/namespaces/{{namespace}}/{rest}");
    Router::new()
        .route(&path("runs"), post(start).get(list))
        .route(&path("runs/{name}"), get(inspect))
        .route(&path("runs/{name}/history"), get(history))
        .route(&path("runs/{name}/signals/{signal}"), post(signal))
        .route(
            &path("runs/{name}/cancel"),
            post(|call| steer(call, "cancel", Input::Cancel("it was cancelled".to_owned()))),
        )
        .route(
            &path("runs/{name}/terminate"),
            post(|call| steer(call, "terminate", Input::Terminate("it was terminated".to_owned()))),
        )
        .route(&path("runs/{name}/pause"), post(|call| steer(call, "pause", Input::Pause)))
        .route(&path("runs/{name}/resume"), post(|call| steer(call, "resume", Input::Resume)))
        .route(&path("runs/{name}/retry"), post(retry))
        .route(&path("runs/{name}/rollback"), post(rollback))
        .route(&path("queues/{name}/exchange"), post(exchange))
        .fallback(unknown)
        .method_not_allowed_fallback(unknown)
        .with_state(Arc::new(Api { engine, gate }))
}

/// A request that has not been let in yet. Only the gate gives the tenant that the engine needs.
struct Call {
    api: Arc<Api>,
    parts: Parts,
    body: Body,
    parameters: Option<RawPathParams>,
}

impl FromRequest<Arc<Api>> for Call {
    type Rejection = std::convert::Infallible;

    async fn from_request(request: Request, api: &Arc<Api>) -> Result<Self, Self::Rejection> {
        let (mut parts, body) = request.into_parts();
        let parameters = RawPathParams::from_request_parts(&mut parts, api).await.ok();
        Ok(Self { api: api.clone(), parts, body, parameters })
    }
}

impl Call {
    fn parameter(&self, name: &str) -> Option<&str> {
        self.parameters.iter().flatten().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    async fn admit(
        &mut self,
        verb: &'static str,
        resource: &'static str,
        subresource: Option<&'static str>,
    ) -> Result<Admitted, Refusal> {
        let namespace = self.parameter("namespace").unwrap_or_default().to_owned();
        let access = Access { verb, resource, subresource, namespace, name: self.parameter("name").map(str::to_owned) };
        self.api.gate.admit(&self.api.engine, &self.parts, access).await
    }

    /// The run in the path, if the caller may do this to it.
    async fn run(&mut self, verb: &'static str, subresource: Option<&'static str>) -> Result<Name, Refusal> {
        Ok(self.admit(verb, "runs", subresource).await?.tenant.name(self.parameter("name").unwrap_or_default()))
    }

    fn query<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        Query::try_from_uri(&self.parts.uri)
            .map(|Query(query)| query)
            .map_err(|why| Code::Invalid.because(why.body_text()))
    }

    /// The body as JSON. An empty one is null.
    async fn json<T: DeserializeOwned>(&mut self, limit: usize) -> Result<T, Refusal> {
        let too_large = || match limit {
            BODY => Code::TooLarge.because(limits::over_payload("the request")),
            _ => Code::TooLarge.because(format!(
                "the request is over the limit of {} MiB; each payload in it is limited to 2 MiB",
                limit >> 20
            )),
        };
        let body = std::mem::take(&mut self.body);
        if body.size_hint().lower() > limit as u64 {
            discard(body);
            return Err(too_large());
        }
        let bytes = axum::body::to_bytes(body, limit).await.map_err(|_| too_large())?;
        let text = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes);
        serde_json::from_slice(if text.is_empty() { b"null" } else { text }).map_err(|why| {
            Code::Invalid.because(format!(
                "the body is not what this call takes: {}",
                pawl_protocol::clipped(&why.to_string(), 500)
            ))
        })
    }
}

/// Reads a refused body for a moment. Hanging up on a client that is still sending would cost it the answer.
fn discard(body: Body) {
    use futures::StreamExt;
    tokio::spawn(tokio::time::timeout(
        std::time::Duration::from_secs(5),
        body.into_data_stream().take_while(|chunk| std::future::ready(chunk.is_ok())).count(),
    ));
}

/// A JSON response.
struct Answer(Response);

impl Answer {
    fn of(status: StatusCode, body: &impl Serialize) -> Self {
        let body = serde_json::to_vec(body).unwrap_or_default();
        Self((status, [(CONTENT_TYPE, HeaderValue::from_static("application/json"))], body).into_response())
    }
}

impl From<Refusal> for Answer {
    fn from(refusal: Refusal) -> Self {
        Self::of(StatusCode::from_u16(refusal.code.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR), &refusal)
    }
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        self.0
    }
}

type Answered = Result<Answer, Answer>;

fn ok(body: impl Serialize) -> Answered {
    Ok(Answer::of(StatusCode::OK, &body))
}

async fn start(mut call: Call) -> Answered {
    let tenant = call.admit("create", "runs", None).await?.tenant;
    let request = call.json(BODY).await?;
    ok(call.api.engine.start_template(tenant, request).await?)
}

async fn list(mut call: Call) -> Answered {
    let tenant = call.admit("list", "runs", None).await?.tenant;
    let filter: ListFilter = call.query()?;
    ok(call.api.engine.list(tenant, &filter).await?)
}

async fn inspect(mut call: Call) -> Answered {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Options {
        #[serde(default)]
        wait: bool,
    }
    let name = call.run("get", None).await?;
    let Options { wait } = call.query()?;
    if wait {
        call.api.engine.wait(name.clone()).await?;
    }
    ok(call.api.engine.inspect(name).await?.view)
}

async fn history(mut call: Call) -> Answered {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Page {
        #[serde(default)]
        after: u64,
    }
    let name = call.run("get", None).await?;
    let Page { after } = call.query()?;
    ok(call.api.engine.history(name, after).await?)
}

async fn signal(mut call: Call) -> Answered {
    let name = call.run("create", Some("signal")).await?;
    let key = call
        .parts
        .headers
        .get("idempotency-key")
        .filter(|key| !key.is_empty())
        .map(|key| SignalKey::Request(digest(&[key.as_bytes()])));
    let payload: Payload = call.json(BODY).await?;
    let signal = call.parameter("signal").unwrap_or_default().to_owned();
    ok(without_result(call.api.engine.signal(name, None, &signal, payload, key).await?))
}

async fn steer(mut call: Call, subresource: &'static str, input: Input) -> Answered {
    let name = call.run("create", Some(subresource)).await?;
    ok(without_result(call.api.engine.steer(name, None, input).await?))
}

async fn retry(mut call: Call) -> Answered {
    let name = call.run("create", Some("retry")).await?;
    ok(without_result(call.api.engine.rewind(name, None).await?))
}

async fn rollback(mut call: Call) -> Answered {
    let name = call.run("create", Some("rollback")).await?;
    let RollbackRequest { to } = call.json(BODY).await?;
    ok(without_result(call.api.engine.rewind(name, Some(to)).await?))
}

/// The right to steer a run is not the right to read it.
fn without_result(summary: pawl_protocol::RunSummary) -> pawl_protocol::RunSummary {
    pawl_protocol::RunSummary { output: None, error: None, ..summary }
}

async fn exchange(mut call: Call) -> Answered {
    let Admitted { tenant, claim } = call.admit("create", "taskqueues", Some("exchange")).await?;
    let request = call.json(limits::EXCHANGE).await?;
    let queue = tenant.name(call.parameter("name").unwrap_or_default());
    ok(call.api.engine.exchange(queue, claim, request).await?)
}

async fn unknown(Call { api, parts, .. }: Call) -> Answered {
    api.gate.authenticate(&parts).await?;
    Err(Code::NotFound
        .because(format!("there is no call {} {}", parts.method, pawl_protocol::clipped(parts.uri.path(), 200)))
        .into())
}
