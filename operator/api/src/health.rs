//! The port for probes and metrics.

use std::sync::{Arc, OnceLock};

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;
use pawl_engine::Engine;
use tokio::net::TcpListener;

use crate::listener::accept;
use crate::metrics::metrics_response;

/// Serves probes and metrics, which need no credential and so have their own port. `engine` is
/// empty until the database has been opened.
pub async fn serve_health(listener: TcpListener, engine: Arc<OnceLock<Engine>>) {
    type EngineState = State<Arc<OnceLock<Engine>>>;
    let ready = async |State(engine): EngineState| {
        let why = engine.get().map_or(
            Some("it is waiting for the database".to_owned()),
            |engine| engine.lifecycle().unready_reason(),
        );
        why.map_or(Ok(()), |why| Err((StatusCode::SERVICE_UNAVAILABLE, why)))
    };
    let metrics = async |State(engine): EngineState| match engine.get() {
        Some(engine) => Ok(metrics_response(engine).await),
        None => Err(StatusCode::SERVICE_UNAVAILABLE),
    };
    let router = Router::new()
        .route("/healthz", get(async || ()))
        .route("/readyz", get(ready))
        .route("/metrics", get(metrics));
    accept(listener, None, router.with_state(engine), Arc::default()).await;
}
