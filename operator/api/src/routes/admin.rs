//! The admin handlers. Each acts on the namespace in its path, or else on the whole installation.

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use pawl_protocol::admin::{
    HaltRequest, Imported, Installation, PromoteRequest, Verified, VerifyRequest,
};
use pawl_protocol::{ApiError, NamespaceList};
use schemars::SchemaGenerator;
use serde_json::{Value, json};

use super::authorized::AdminRequest;
use super::content::{ApiResponse, Json, JsonResult, Upload};

const NDJSON: &str = "application/x-ndjson";

pub(super) async fn status(
    AdminRequest { admin, .. }: AdminRequest,
    (): (),
) -> JsonResult<Installation> {
    admin.status().await.map(Json)
}

pub(super) async fn namespaces(
    AdminRequest { admin, .. }: AdminRequest,
    (): (),
) -> JsonResult<NamespaceList> {
    admin
        .namespaces()
        .await
        .map(|namespaces| Json(NamespaceList { namespaces }))
}

/// Removes all but `namespace` from `status`, because the right to halt one namespace does not
/// allow reading about the others.
fn restrict_to(namespace: Option<String>, mut status: Installation) -> JsonResult<Installation> {
    if let Some(namespace) = namespace {
        status
            .halted_namespaces
            .retain(|halted, _| *halted == namespace);
        status.sites.clear();
    }
    Ok(Json(status))
}

pub(super) async fn halt(
    AdminRequest { admin, namespace }: AdminRequest,
    Json(request): Json<Option<HaltRequest>>,
) -> JsonResult<Installation> {
    let status = admin
        .halt(
            namespace.as_deref(),
            request.unwrap_or_default().reason.as_deref(),
        )
        .await?;
    restrict_to(namespace, status)
}

pub(super) async fn resume(
    AdminRequest { admin, namespace }: AdminRequest,
    (): (),
) -> JsonResult<Installation> {
    let status = admin.resume(namespace.as_deref()).await?;
    restrict_to(namespace, status)
}

pub(super) async fn verify(
    AdminRequest { admin, namespace }: AdminRequest,
    Json(request): Json<Option<VerifyRequest>>,
) -> JsonResult<Verified> {
    admin
        .verify(namespace.as_deref(), request.unwrap_or_default())
        .await
        .map(Json)
}

/// An export, streamed as newline-delimited JSON.
pub(super) struct Export(Body);

impl IntoResponse for Export {
    fn into_response(self) -> Response {
        ([(CONTENT_TYPE, NDJSON)], self.0).into_response()
    }
}

impl ApiResponse for Export {
    fn describe(operation: &mut Value, _: &mut SchemaGenerator) {
        operation["responses"]["200"]["content"] = json!({NDJSON: {}});
    }
}

pub(super) async fn export(
    AdminRequest { admin, namespace }: AdminRequest,
    (): (),
) -> Result<Export, ApiError> {
    Ok(Export(Body::from_stream(
        admin.export(namespace.as_deref()).await?,
    )))
}

pub(super) async fn import(
    AdminRequest { admin, .. }: AdminRequest,
    upload: Upload,
) -> JsonResult<Imported> {
    admin.import(upload.bytes()).await.map(Json)
}

pub(super) async fn restore(
    AdminRequest { admin, .. }: AdminRequest,
    (): (),
) -> JsonResult<Installation> {
    admin.restore().await.map(Json)
}

pub(super) async fn promote(
    AdminRequest { admin, .. }: AdminRequest,
    Json(request): Json<Option<PromoteRequest>>,
) -> JsonResult<Installation> {
    admin
        .promote(request.unwrap_or_default().site.as_deref())
        .await
        .map(Json)
}
