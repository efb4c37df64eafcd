//! One row of the table: a call, who may make it, and what answers it.

use std::sync::Arc;

use axum::body::HttpBody;
use axum::extract::{Request, State};
use axum::http::Method;
use axum::response::Response;
use axum::routing::{MethodFilter, MethodRouter, on};
use pawl_protocol::ApiError;
use schemars::SchemaGenerator;
use serde_json::Value;

use super::Api;
use super::call::Pass;
use super::content::{Gives, Takes, refuse};
use super::intake::lingering;
use crate::access::Right;

/// What is said of a call in words.
pub(super) struct Heading {
    pub method: Method,
    /// As the router writes it, where `{*name}` may hold slashes.
    pub path: String,
    pub right: Right,
    pub summary: &'static str,
}

pub(super) struct Route {
    pub heading: Heading,
    pub handler: MethodRouter<Arc<Api>>,
    /// Adds what the handler takes and gives to an OpenAPI operation.
    pub describe: fn(&mut Value, &mut SchemaGenerator),
}

impl Route {
    /// Makes the headings of calls. A path that does not begin with `/` is within a namespace.
    pub(super) fn on(method: Method) -> impl Fn(&str, Right, &'static str) -> Heading {
        move |path, right, summary| {
            let base = if path.starts_with('/') {
                ""
            } else {
                "/v1/namespaces/{namespace}/"
            };
            Heading {
                method: method.clone(),
                path: format!("{base}{path}"),
                right,
                summary,
            }
        }
    }
}

impl Heading {
    /// The route to `handler`, which is reached only through the gate, and before which no body is read.
    pub(super) fn to<Call: Pass, In: Takes, Out: Gives, Answer>(
        self,
        handler: fn(Call, In) -> Answer,
    ) -> Route
    where
        Answer: Future<Output = Result<Out, ApiError>> + Send + 'static,
    {
        let right = self.right;
        let serve = move |State(api): State<Arc<Api>>, request: Request| async move {
            let answered = async {
                let (mut parts, body) = request.map(lingering).into_parts();
                let call = Call::admit(api.clone(), &mut parts, right).await?;
                let turn = api.intake.turn(call.tenant(), body.size_hint()).await;
                let taken = In::take(&parts, body).await?;
                drop(turn);
                Ok(handler(call, taken).await?.into_response())
            };
            answered
                .await
                .unwrap_or_else(|refusal| -> Response { refuse(&refusal) })
        };
        let filter =
            MethodFilter::try_from(self.method.clone()).expect("the table has only common methods");
        let describe = |operation: &mut Value, schemas: &mut SchemaGenerator| {
            In::describe(operation, schemas);
            Out::describe(operation, schemas);
        };
        Route {
            heading: self,
            handler: on(filter, serve),
            describe,
        }
    }

    /// Its path as OpenAPI writes it.
    pub(super) fn template(&self) -> String {
        self.path.replace("{*", "{")
    }
}
