//! The controls. Each is about the namespace in its path, or with none there about the whole installation.

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use pawl_protocol::admin::{
    HaltRequest, Imported, Installation, PromoteRequest, Verified, VerifyRequest,
};
use pawl_protocol::{ApiError, NamespaceList};
use schemars::SchemaGenerator;
use serde_json::{Value, json};

use super::call::Control;
use super::content::{Answered, Gives, Json, Upload};

const LINES: &str = "application/x-ndjson";

pub(super) async fn status(Control { admin, .. }: Control, (): ()) -> Answered<Installation> {
    admin.status().await.map(Json)
}

pub(super) async fn namespaces(Control { admin, .. }: Control, (): ()) -> Answered<NamespaceList> {
    admin
        .namespaces()
        .await
        .map(|namespaces| Json(NamespaceList { namespaces }))
}

/// The right to halt one namespace is not the right to know of the others.
fn within(namespace: Option<String>, mut status: Installation) -> Answered<Installation> {
    if let Some(namespace) = namespace {
        status
            .halted_namespaces
            .retain(|halted, _| *halted == namespace);
        status.sites.clear();
    }
    Ok(Json(status))
}

pub(super) async fn halt(
    Control { admin, namespace }: Control,
    Json(request): Json<Option<HaltRequest>>,
) -> Answered<Installation> {
    let status = admin
        .halt(
            namespace.as_deref(),
            request.unwrap_or_default().reason.as_deref(),
        )
        .await?;
    within(namespace, status)
}

pub(super) async fn resume(
    Control { admin, namespace }: Control,
    (): (),
) -> Answered<Installation> {
    let status = admin.resume(namespace.as_deref()).await?;
    within(namespace, status)
}

pub(super) async fn verify(
    Control { admin, namespace }: Control,
    Json(request): Json<Option<VerifyRequest>>,
) -> Answered<Verified> {
    admin
        .verify(namespace.as_deref(), request.unwrap_or_default())
        .await
        .map(Json)
}

/// JSON, a line at a time.
pub(super) struct Export(Body);

impl IntoResponse for Export {
    fn into_response(self) -> Response {
        ([(CONTENT_TYPE, LINES)], self.0).into_response()
    }
}

impl Gives for Export {
    fn describe(operation: &mut Value, _: &mut SchemaGenerator) {
        operation["responses"]["200"]["content"] = json!({LINES: {}});
    }
}

pub(super) async fn export(
    Control { admin, namespace }: Control,
    (): (),
) -> Result<Export, ApiError> {
    Ok(Export(Body::from_stream(
        admin.export(namespace.as_deref()).await?,
    )))
}

pub(super) async fn import(Control { admin, .. }: Control, upload: Upload) -> Answered<Imported> {
    admin.import(upload.bytes()).await.map(Json)
}

pub(super) async fn restore(Control { admin, .. }: Control, (): ()) -> Answered<Installation> {
    admin.restore().await.map(Json)
}

pub(super) async fn promote(
    Control { admin, .. }: Control,
    Json(request): Json<Option<PromoteRequest>>,
) -> Answered<Installation> {
    admin
        .promote(request.unwrap_or_default().site.as_deref())
        .await
        .map(Json)
}
