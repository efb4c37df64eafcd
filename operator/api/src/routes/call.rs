//! A request on its way in, and its answer on the way out.

use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, FromRequestParts, Query, RawPathParams, Request};
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use futures::StreamExt;
use pawl_engine::Name;
use pawl_protocol::{Code, Refusal, limits};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Api;
use crate::gate::Admitted;
use crate::identity::Access;

/// Room for a payload and the fields around it.
pub(super) const BODY: usize = limits::PAYLOAD + 4096;

/// A request that has not been let in yet. Only the gate gives the tenant that the engine needs.
pub(super) struct Call {
    pub api: Arc<Api>,
    pub parts: Parts,
    pub body: Body,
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
    pub(super) fn parameter(&self, name: &str) -> Option<&str> {
        self.parameters.iter().flatten().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    pub(super) async fn admit(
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
    pub(super) async fn run(&mut self, verb: &'static str, subresource: Option<&'static str>) -> Result<Name, Refusal> {
        Ok(self.admit(verb, "runs", subresource).await?.tenant.name(self.parameter("name").unwrap_or_default()))
    }

    pub(super) fn query<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        Query::try_from_uri(&self.parts.uri)
            .map(|Query(query)| query)
            .map_err(|why| Code::Invalid.because(why.body_text()))
    }

    /// The body as JSON. An empty one is null.
    pub(super) async fn json<T: DeserializeOwned>(&mut self, limit: usize) -> Result<T, Refusal> {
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
    tokio::spawn(tokio::time::timeout(
        std::time::Duration::from_secs(5),
        body.into_data_stream().take_while(|chunk| std::future::ready(chunk.is_ok())).count(),
    ));
}

/// A JSON response.
pub(super) struct Answer(pub Response);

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

pub(super) type Answered = Result<Answer, Answer>;

pub(super) fn ok(body: impl Serialize) -> Answered {
    Ok(Answer::of(StatusCode::OK, &body))
}
