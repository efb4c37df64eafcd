//! Reads the `--input` that takes the place of a Workflow's `spec.input`.

use pawl_protocol::{Json, Payload, clipped};
use serde_json::Value;

/// Parses `input`, and rejects an integer that Kubernetes would round, as the file reader does.
pub(super) fn for_spec(input: &Payload) -> Result<Value, String> {
    if let Some(number) = long_integer(input.json()?) {
        return Err(format!(
            "a Workflow cannot hold {}, as it does not fit in 64 bits; quote it, or give it to a \
             template with `pawl start`",
            clipped(number, 64)
        ));
    }
    Ok(input.value()?.clone())
}

fn long_integer(json: &Json) -> Option<&str> {
    match json {
        Json::Number(text, _)
            if !text.contains(['.', 'e', 'E']) && text.parse::<i64>().is_err() =>
        {
            Some(text)
        }
        Json::List(list) => list.iter().find_map(long_integer),
        Json::Map(map) => map.values().find_map(long_integer),
        _ => None,
    }
}
