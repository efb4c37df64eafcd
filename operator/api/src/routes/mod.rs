//! Builds the HTTP router from the route table, and adds the web page and the OpenAPI document.

mod admin;
mod authorized;
mod body;
mod catalog;
mod content;
mod files;
mod malformed;
mod openapi;
mod queues;
mod route;
mod runs;
mod samples;
mod state;
mod table;

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use pawl_engine::Engine;
use pawl_protocol::{Code, clipped};

pub use self::content::error_response;
use self::samples::QueueSamples;
use self::state::ApiState;
use self::table::table;
use crate::auth::authorizer::Authorizer;
use crate::metrics::metrics_response;
use crate::{temporal, web};

/// Returns the method and the path of every call, as the OpenAPI document writes them.
pub fn calls() -> Vec<(Method, String)> {
    table()
        .iter()
        .map(|route| (route.spec.method.clone(), route.spec.template()))
        .collect()
}

pub(crate) fn router(engine: Engine, authorizer: Authorizer) -> Router {
    let authorizer = Arc::new(authorizer);
    let table = table();
    let samples = QueueSamples::start(engine.clone());
    let document = (
        [(CONTENT_TYPE, "application/json")],
        Bytes::from(openapi::document(&table).to_string()),
    );
    let page = |state, parts: Parts| {
        let file = web::page_file(parts.uri.path());
        if_authenticated(
            state,
            file.unwrap_or_else(|| no_such_route(&parts, StatusCode::NOT_FOUND)),
            parts,
        )
    };
    table
        .into_iter()
        .fold(Router::new(), |router, route| {
            router.route(&route.spec.path, route.handler)
        })
        .route(
            temporal::ROUTE,
            temporal::handler(engine.clone(), authorizer.clone()),
        )
        .route(
            "/openapi.json",
            get(|state, parts| if_authenticated(state, document.into_response(), parts)),
        )
        .route("/metrics", get(metrics))
        .route("/", get(page))
        .route("/web/{file}", get(page))
        .fallback(|state, parts| {
            if_authenticated(state, no_such_route(&parts, StatusCode::NOT_FOUND), parts)
        })
        .method_not_allowed_fallback(|state, parts| {
            if_authenticated(
                state,
                no_such_route(&parts, StatusCode::METHOD_NOT_ALLOWED),
                parts,
            )
        })
        .with_state(Arc::new(ApiState {
            engine,
            authorizer,
            samples,
            body_limiter: Default::default(),
        }))
}

/// Serves metrics in local mode only. Metrics name every namespace, so a cluster has them only on
/// the health port, which a NetworkPolicy can close.
async fn metrics(state: State<Arc<ApiState>>, parts: Parts) -> Response {
    let response = match *state.authorizer {
        Authorizer::Local => metrics_response(&state.engine).await,
        Authorizer::Kubernetes(_) => no_such_route(&parts, StatusCode::NOT_FOUND),
    };
    if_authenticated(state, response, parts).await
}

/// Sends `response` to any authenticated caller, so `response` must hold no namespace's data.
async fn if_authenticated(
    State(state): State<Arc<ApiState>>,
    response: Response,
    parts: Parts,
) -> Response {
    state
        .authorizer
        .authenticate(&state.engine, &parts)
        .await
        .map_or_else(|error| error_response(&error), |()| response)
}

fn no_such_route(Parts { method, uri, .. }: &Parts, status: StatusCode) -> Response {
    let error = Code::NotFound.with_message(format!(
        "there is no call {method} {}",
        clipped(uri.path(), 200)
    ));
    (status, error_response(&error)).into_response()
}
