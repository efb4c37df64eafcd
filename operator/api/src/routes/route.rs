//! One row of the route table: an endpoint, the right that it needs, and its handler.

use std::sync::Arc;

use axum::body::HttpBody;
use axum::extract::{Request, State};
use axum::http::Method;
use axum::response::Response;
use axum::routing::{MethodFilter, MethodRouter, on};
use pawl_protocol::ApiError;
use schemars::SchemaGenerator;
use serde_json::Value;

use super::authorized::Authorized;
use super::body::drain_on_drop;
use super::content::{ApiResponse, FromRequest, error_response};
use super::state::ApiState;
use crate::auth::access::Right;

/// The part of a route that does not depend on its handler's types.
pub(super) struct RouteSpec {
    pub method: Method,
    /// The path in the router's syntax, where `{*name}` may hold slashes.
    pub path: String,
    pub right: Right,
    pub operation_id: &'static str,
    pub summary: &'static str,
}

impl RouteSpec {
    /// Returns the path in OpenAPI's syntax.
    pub(super) fn template(&self) -> String {
        self.path.replace("{*", "{")
    }
}

pub(super) struct Route {
    pub spec: RouteSpec,
    pub handler: MethodRouter<Arc<ApiState>>,
    /// Adds the handler's parameters, body and response to an OpenAPI operation.
    pub describe: fn(&mut Value, &mut SchemaGenerator),
}

/// A route that has no handler yet.
pub(super) struct Endpoint {
    method: Method,
    path: String,
    right: Right,
}

impl Endpoint {
    /// Returns a constructor of endpoints. A path with no leading `/` is within a namespace.
    pub(super) fn with_method(method: Method) -> impl Fn(&str, Right) -> Self {
        move |path, right| {
            let base = if path.starts_with('/') {
                ""
            } else {
                "/v1/namespaces/{namespace}/"
            };
            Self {
                method: method.clone(),
                path: format!("{base}{path}"),
                right,
            }
        }
    }

    /// Completes the route. Each request is authorized before its body is read or `handler` runs.
    pub(super) fn operation<Auth: Authorized, In: FromRequest, Out: ApiResponse, Fut>(
        self,
        operation_id: &'static str,
        summary: &'static str,
        handler: fn(Auth, In) -> Fut,
    ) -> Route
    where
        Fut: Future<Output = Result<Out, ApiError>> + Send + 'static,
    {
        let Self {
            method,
            path,
            right,
        } = self;
        let serve = move |State(state): State<Arc<ApiState>>, request: Request| async move {
            let response = async {
                let (mut parts, body) = request.map(drain_on_drop).into_parts();
                let authorized = Auth::admit(state.clone(), &mut parts, right).await?;
                let tenant = authorized.tenant();
                let permit = state.body_limiter.acquire(tenant, body.size_hint()).await;
                let input = In::from_request(&parts, body).await?;
                drop(permit);
                Ok(handler(authorized, input).await?.into_response())
            };
            response
                .await
                .unwrap_or_else(|error| -> Response { error_response(&error) })
        };
        let filter =
            MethodFilter::try_from(method.clone()).expect("the table has only common methods");
        let describe = |operation: &mut Value, schemas: &mut SchemaGenerator| {
            In::describe(operation, schemas);
            Out::describe(operation, schemas);
        };
        Route {
            spec: RouteSpec {
                method,
                path,
                right,
                operation_id,
                summary,
            },
            handler: on(filter, serve),
            describe,
        }
    }
}
