//! Says why a request's body or query cannot be read, in the checker's terms rather than serde's.

use pawl_core::check::{self, FieldPath, Problem, Problems};
use pawl_protocol::{ApiError, Code, clipped, limits};
use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde_json::Value;

/// Explains why the body `text` failed with `error` when it was parsed as a `T`.
pub(super) fn body<T: JsonSchema>(text: &[u8], error: &serde_json::Error) -> ApiError {
    // A `Value` takes many times the size of its text, so a very large body gets only serde's
    // message.
    let value = (text.len() <= limits::PAYLOAD)
        .then(|| serde_json::from_slice(text).ok())
        .flatten();
    match value.and_then(|value| mismatches(&check::schema_of::<T>(), value, "body")) {
        Some(why) => Code::Invalid.with_message(why),
        None if error.is_data() => invalid("the body is not what this call takes", error),
        None => invalid("the body is not JSON", error),
    }
}

/// Explains why a query with these `fields` failed with `error` when it was parsed as a `T`.
pub(super) fn query<T: JsonSchema>(
    fields: Vec<(String, String)>,
    error: &dyn std::error::Error,
) -> ApiError {
    let schema = check::schema_of::<T>();
    let typed = fields.into_iter().map(|(name, text)| {
        let is_text = check::resolved(&schema, &schema["properties"][&name])["type"] == "string";
        let value = serde_json::from_str::<Value>(&text)
            .ok()
            .filter(|_| !is_text)
            .unwrap_or(text.into());
        (name, value)
    });
    match mismatches(&schema, typed.collect(), "query") {
        Some(why) => Code::Invalid.with_message(why),
        None => invalid(
            "the query is not what this call takes",
            error.source().unwrap_or(error),
        ),
    }
}

/// Lists on one line how `value` violates `schema`. `part` is "body" or "query".
fn mismatches(schema: &Value, value: Value, part: &str) -> Option<String> {
    let mut problems = Problems::default();
    check::conform::<IgnoredAny>(schema, value, &FieldPath::of(part), &mut problems);
    (!problems.is_empty()).then(|| clipped(&Problem::join(&problems.into_vec()), 500))
}

fn invalid(what: &str, error: &dyn std::error::Error) -> ApiError {
    Code::Invalid.with_message(format!("{what}: {}", clipped(&error.to_string(), 500)))
}
