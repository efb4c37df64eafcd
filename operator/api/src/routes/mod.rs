//! Which call is which.

mod admin;
mod call;
mod catalog;
mod content;
mod files;
mod intake;
mod malformed;
mod openapi;
mod queues;
mod route;
mod runs;
mod samples;
mod table;

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use pawl_engine::Engine;
use pawl_protocol::{Code, clipped};

pub use self::content::refuse;
use self::samples::Samples;
use self::table::table;
use crate::{Gate, temporal, web};

pub(crate) struct Api {
    pub engine: Engine,
    pub gate: Gate,
    pub instances: temporal::Instances,
    samples: Samples,
    intake: intake::Intake,
}

/// The method and the path of every call, as the OpenAPI document writes them.
pub fn calls() -> Vec<(Method, String)> {
    table()
        .iter()
        .map(|route| (route.heading.method.clone(), route.heading.template()))
        .collect()
}

pub(crate) fn router(engine: Engine, gate: Gate) -> Router {
    let (table, samples) = (table(), Samples::keep(engine.clone()));
    let document = (
        [(CONTENT_TYPE, "application/json")],
        Bytes::from(openapi::document(&table).to_string()),
    );
    let page = |api, parts: Parts| {
        let file = web::page_file(parts.uri.path());
        to_any_caller(
            api,
            file.unwrap_or_else(|| unknown(&parts, StatusCode::NOT_FOUND)),
            parts,
        )
    };
    table
        .into_iter()
        .fold(Router::new(), |router, route| {
            router.route(&route.heading.path, route.handler)
        })
        .route(temporal::ROUTE, post(temporal::serve))
        .route(
            "/openapi.json",
            get(|api, parts| to_any_caller(api, document.into_response(), parts)),
        )
        .route("/metrics", get(metrics))
        .route("/", get(page))
        .route("/web/{file}", get(page))
        .fallback(|api, parts| to_any_caller(api, unknown(&parts, StatusCode::NOT_FOUND), parts))
        .method_not_allowed_fallback(|api, parts| {
            to_any_caller(api, unknown(&parts, StatusCode::METHOD_NOT_ALLOWED), parts)
        })
        .with_state(Arc::new(Api {
            engine,
            gate,
            instances: temporal::Instances::default(),
            samples,
            intake: Default::default(),
        }))
}

/// They name every namespace, so on a cluster they are only on the port that a NetworkPolicy can close.
async fn metrics(api: State<Arc<Api>>, parts: Parts) -> Response {
    let response = match api.gate {
        Gate::Local => crate::server::metrics(&api.engine).await,
        Gate::Kubernetes(_) => unknown(&parts, StatusCode::NOT_FOUND),
    };
    to_any_caller(api, response, parts).await
}

/// Gives `response`, which tells nothing of any namespace, to whoever has a credential.
async fn to_any_caller(State(api): State<Arc<Api>>, response: Response, parts: Parts) -> Response {
    api.gate
        .authenticate(&api.engine, &parts)
        .await
        .map_or_else(|refusal| refuse(&refusal), |()| response)
}

fn unknown(Parts { method, uri, .. }: &Parts, status: StatusCode) -> Response {
    let refusal = Code::NotFound.with_message(format!(
        "there is no call {method} {}",
        clipped(uri.path(), 200)
    ));
    (status, refuse(&refusal)).into_response()
}
