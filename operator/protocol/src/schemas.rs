//! The JSON Schemas of the types that write their own JSON, and the form that enums take.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;

use crate::files::FilePointer;
use crate::ids::{AttemptId, RunId, ServerToken, WorkerId};
use crate::payload::Payload;

/// Rewrites a `oneOf` of string constants as one `enum`, which is the form that client generators
/// make a type of.
///
/// schemars writes the first form for an enum whose variants have comments. The comments move to
/// the description.
pub fn flatten_enum(schema: &mut Schema) {
    let Some(variants) = schema.get("oneOf").and_then(Value::as_array) else {
        return;
    };
    let names: Option<Vec<_>> = variants
        .iter()
        .map(|variant| variant["const"].as_str())
        .collect();
    let Some(names) = names else { return };
    let text = |description: Option<&Value>| {
        description
            .and_then(Value::as_str)
            .unwrap_or_default()
            .to_owned()
    };
    let meanings = names
        .iter()
        .zip(variants)
        .map(|(name, variant)| format!("\n- `{name}`: {}", text(variant.get("description"))));
    let description = format!(
        "{}\n{}",
        text(schema.get("description")),
        meanings.collect::<String>()
    );
    *schema = json_schema!({"type": "string", "enum": names, "description": description});
}

macro_rules! described {
    ($($name:ident: $schema:tt,)*) => {$(
        impl JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

described! {
    Payload: {},
    RunId: {"type": "string", "format": "uuid"},
    ServerToken: {"type": "string", "format": "uuid"},
    AttemptId: {"type": "string", "pattern": "^[0-9a-f]{48}$"},
    WorkerId: {"type": "string", "minLength": 1},
    FilePointer: {"type": "string", "pattern": "^pawl://[0-9a-f]{48}/"},
}
