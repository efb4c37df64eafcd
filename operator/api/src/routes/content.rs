//! The inputs and responses of handlers. Each type also writes its own part of the OpenAPI
//! document, so that the document stays true to the code.

use axum::body::{Body, Bytes, HttpBody};
use axum::http::header::{
    CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use futures::{Stream, TryStreamExt};
use pawl_protocol::{ApiError, Code, limits};
use schemars::{JsonSchema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::malformed;

/// Room for a payload and the fields around it.
const DEFAULT_LIMIT: usize = limits::PAYLOAD + 4096;
const OCTETS: &str = "application/octet-stream";

/// An input that a handler reads from the query, headers or body of a request.
pub(super) trait FromRequest: Sized + Send + 'static {
    fn from_request(
        parts: &Parts,
        body: Body,
    ) -> impl Future<Output = Result<Self, ApiError>> + Send;

    fn describe(operation: &mut Value, schemas: &mut SchemaGenerator);
}

/// A handler's response, which can describe itself in OpenAPI.
pub(super) trait ApiResponse: IntoResponse + 'static {
    fn describe(operation: &mut Value, schemas: &mut SchemaGenerator);
}

impl FromRequest for () {
    async fn from_request(_: &Parts, _: Body) -> Result<Self, ApiError> {
        Ok(())
    }

    fn describe(_: &mut Value, _: &mut SchemaGenerator) {}
}

/// The fields of a query string.
pub(super) struct Query<T>(pub T);

impl<T: DeserializeOwned + JsonSchema + Send + 'static> FromRequest for Query<T> {
    async fn from_request(parts: &Parts, _: Body) -> Result<Self, ApiError> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query.map(|query| Self(query.0)).map_err(|why| {
            let fields = axum::extract::Query::try_from_uri(&parts.uri).map(|fields| fields.0);
            malformed::query::<T>(fields.unwrap_or_default(), &why)
        })
    }

    fn describe(operation: &mut Value, schemas: &mut SchemaGenerator) {
        let fields = T::json_schema(schemas).to_value();
        for (name, schema) in fields["properties"].as_object().into_iter().flatten() {
            let schema = without_null(schema);
            let description = schema["description"].as_str().unwrap_or_default();
            add_parameter(
                operation,
                json!({"name": name, "in": "query", "description": description, "schema": schema}),
            );
        }
    }
}

/// Removes null from `schema`, because a query leaves out an optional field instead.
fn without_null(schema: &Value) -> Value {
    let mut plain = schema.clone();
    if let Some(choice) = plain
        .as_object_mut()
        .and_then(|fields| fields.remove("anyOf"))
    {
        plain["$ref"] = choice[0]["$ref"].clone();
    } else if let Some(types) = schema["type"].as_array() {
        plain["type"] = types[0].clone();
    }
    plain
}

pub(super) fn add_parameter(operation: &mut Value, parameter: Value) {
    operation["parameters"]
        .as_array_mut()
        .into_iter()
        .for_each(|parameters| parameters.push(parameter.clone()));
}

/// A JSON body of at most `LIMIT` bytes. An empty body is read as null.
pub(super) struct Json<T, const LIMIT: usize = DEFAULT_LIMIT>(pub T);

impl<T: DeserializeOwned + JsonSchema + Send + 'static, const LIMIT: usize> FromRequest
    for Json<T, LIMIT>
{
    async fn from_request(_: &Parts, body: Body) -> Result<Self, ApiError> {
        let too_large = || match LIMIT {
            DEFAULT_LIMIT => Code::TooLarge.with_message(limits::over_payload("the request")),
            _ => Code::TooLarge.with_message(format!(
                "the request is over the limit of {} MiB; each payload in it is limited to 2 MiB",
                LIMIT >> 20
            )),
        };
        if body.size_hint().lower() > LIMIT as u64 {
            return Err(too_large());
        }
        let bytes = axum::body::to_bytes(body, LIMIT)
            .await
            .map_err(|_| too_large())?;
        let text = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes);
        let text = if text.is_empty() { b"null" } else { text };
        serde_json::from_slice(text)
            .map(Self)
            .map_err(|why| malformed::body::<T>(text, &why))
    }

    fn describe(operation: &mut Value, schemas: &mut SchemaGenerator) {
        let required = serde_json::from_str::<T>("null").is_err();
        operation["requestBody"] =
            json!({"required": required, "content": json_content::<T>(schemas)});
    }
}

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        let body = serde_json::to_vec(&self.0).unwrap_or_default();
        (
            [(CONTENT_TYPE, HeaderValue::from_static("application/json"))],
            body,
        )
            .into_response()
    }
}

impl<T: Serialize + JsonSchema + 'static> ApiResponse for Json<T> {
    fn describe(operation: &mut Value, schemas: &mut SchemaGenerator) {
        operation["responses"]["200"]["content"] = json_content::<T>(schemas);
    }
}

pub(super) type JsonResult<T> = Result<Json<T>, ApiError>;

pub(super) fn json_content<T: JsonSchema>(schemas: &mut SchemaGenerator) -> Value {
    json!({"application/json": {"schema": schemas.subschema_for::<T>()}})
}

/// Returns the response that carries `error`.
pub fn error_response(error: &ApiError) -> Response {
    let status =
        StatusCode::from_u16(error.code.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    (status, Json::<_>(error)).into_response()
}

/// A request body that is streamed, such as a file.
pub(super) struct Upload(Body);

impl Upload {
    pub(super) fn bytes(self) -> impl Stream<Item = std::io::Result<Bytes>> {
        self.0.into_data_stream().map_err(std::io::Error::other)
    }
}

impl FromRequest for Upload {
    async fn from_request(_: &Parts, body: Body) -> Result<Self, ApiError> {
        Ok(Self(body))
    }

    fn describe(operation: &mut Value, _: &mut SchemaGenerator) {
        operation["requestBody"] =
            json!({"content": {OCTETS: {"schema": {"type": "string", "format": "binary"}}}});
    }
}

/// A streamed file. Its headers keep a browser from rendering the file as a page.
pub(super) struct Download(pub pawl_engine::Download);

impl IntoResponse for Download {
    fn into_response(self) -> Response {
        let (size, bytes) = self.0;
        let headers = [
            (CONTENT_TYPE, OCTETS),
            (CONTENT_DISPOSITION, "attachment"),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        (headers, [(CONTENT_LENGTH, size)], Body::from_stream(bytes)).into_response()
    }
}

impl ApiResponse for Download {
    fn describe(operation: &mut Value, _: &mut SchemaGenerator) {
        operation["responses"]["200"]["content"] = json!({OCTETS: {}});
    }
}
