//! The response to `GET /metrics`, which the API and the health port share.

use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use pawl_engine::Engine;

pub(crate) async fn metrics_response(engine: &Engine) -> Response {
    (
        [(
            CONTENT_TYPE,
            "application/openmetrics-text; version=1.0.0; charset=utf-8",
        )],
        engine.metrics().render().await,
    )
        .into_response()
}
