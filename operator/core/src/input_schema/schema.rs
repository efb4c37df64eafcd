//! A definition's `inputSchema`.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use jsonschema::error::ValidationErrorKind;
use jsonschema::paths::{Location, LocationSegment};
use jsonschema::{PatternOptions, ValidationError, Validator};
use pawl_protocol::{Payload, clipped};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::keywords::warn_of_misspelt_keywords;
use crate::problem::{FieldPath, Problem, Problems};
use crate::shape::without_nulls;

/// Bounds the work of validating, which references could otherwise make exponential.
const MAX_EXPANDED: usize = 20_000;
const MAX_DEPTH: usize = 100;

/// A JSON Schema that an input must fit.
#[derive(Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct InputSchema {
    pub(crate) source: Payload,
    #[serde(skip)]
    validator: OnceLock<Result<Validator, String>>,
}

impl InputSchema {
    /// Compiles the schema at `path`, or reports why the schema is invalid.
    pub fn new(
        schema: &Map<String, Value>,
        path: &FieldPath,
        problems: &mut Problems,
    ) -> Option<Self> {
        let schema = without_nulls(&json!(schema));
        problems.note(path, measure(&schema, &schema, 0, &mut 0))?;
        warn_of_misspelt_keywords(&schema, path, problems);
        match compile(&schema) {
            Ok(validator) => Some(Self {
                source: Payload::of(&schema),
                validator: OnceLock::from(Ok(validator)),
            }),
            Err(error) => {
                problems.push(describe(innermost(&error), path));
                None
            }
        }
    }

    pub(crate) fn admit(&self, input: Payload, path: &FieldPath) -> Result<Payload, Vec<Problem>> {
        let given = input.value().map_err(|why| vec![Problem::new(path, why)])?;
        let filled = self.validate(given, path, |_| true)?;
        Ok(respell(input.clone(), given, &filled))
    }

    /// Returns `given` with its defaults filled in, or else the validation errors for which
    /// `counts` is true.
    pub(super) fn validate(
        &self,
        given: &Value,
        path: &FieldPath,
        counts: impl Fn(&ValidationError) -> bool,
    ) -> Result<Value, Vec<Problem>> {
        let unreadable = |why: &str| vec![Problem::new(path, why)];
        let schema = self.source.value().map_err(unreadable)?;
        let validator = self
            .validator
            .get_or_init(|| compile(schema).map_err(|error| error.to_string()));
        let validator = validator.as_ref().map_err(|why| unreadable(why))?;

        let mut filled = match (given, default(schema, schema)) {
            (Value::Null, Some(default)) => default.clone(),
            (Value::Null, _)
                if schema["type"] == "object" || schema.get("properties").is_some() =>
            {
                json!({})
            }
            (other, _) => other.clone(),
        };
        let mut room = pawl_protocol::limits::PAYLOAD;
        fill(schema, schema, &mut filled, &mut room);
        let errors = validator.iter_errors(&filled).filter(counts).take(20);
        let problems: Vec<_> = errors.map(|error| describe(&error, path)).collect();
        if problems.is_empty() {
            Ok(filled)
        } else {
            Err(problems)
        }
    }
}

fn describe(error: &ValidationError, path: &FieldPath) -> Problem {
    Problem::new(
        &within(path, error.instance_path()),
        clipped(&error.to_string(), 300),
    )
}

/// Returns the cause of an error in a schema, without the `anyOf`s of the meta-schema, which the
/// user has not written.
fn innermost<'a>(error: &'a ValidationError<'static>) -> &'a ValidationError<'static> {
    match error.kind() {
        ValidationErrorKind::AnyOf { context } => {
            context.iter().flatten().next().map_or(error, innermost)
        }
        _ => error,
    }
}

/// Returns the text of `after`, keeping the original text of each part that equals the same part of
/// `before`. Writing such a part again would round its long numbers.
fn respell<'a>(text: Payload, before: &Value, after: &'a Value) -> Payload {
    match after {
        _ if before == after => text,
        Value::Object(map) if before.is_object() => {
            let mut parts: BTreeMap<String, Payload> = text.decode().unwrap_or_default();
            let part = |(key, value): (&'a String, _)| {
                (
                    key,
                    respell(parts.remove(key).unwrap_or_default(), &before[key], value),
                )
            };
            Payload::of(&map.iter().map(part).collect::<BTreeMap<&String, _>>())
        }
        Value::Array(list) if before.is_array() => {
            let parts = text
                .decode::<Vec<Payload>>()
                .unwrap_or_default()
                .into_iter()
                .enumerate();
            Payload::of(
                &parts
                    .map(|(i, part)| respell(part, &before[i], &list[i]))
                    .collect::<Vec<_>>(),
            )
        }
        _ => Payload::of(after),
    }
}

fn compile(schema: &Value) -> Result<Validator, ValidationError<'static>> {
    jsonschema::options()
        .with_pattern_options(PatternOptions::regex())
        .build(schema)
}

fn within(path: &FieldPath, location: &Location) -> FieldPath {
    location
        .into_iter()
        .fold(path.clone(), |path, segment| match segment {
            LocationSegment::Property(name) => path.field(&name),
            LocationSegment::Index(index) => path.index(index),
        })
}

fn target<'a>(root: &'a Value, reference: &str) -> Option<&'a Value> {
    root.pointer(reference.strip_prefix('#')?)
}

fn default<'a>(root: &'a Value, schema: &'a Value) -> Option<&'a Value> {
    schema
        .get("default")
        .or_else(|| default(root, target(root, schema["$ref"].as_str()?)?))
}

/// Refuses a schema that is too large once its references are followed, as a recursive one is.
fn measure(root: &Value, value: &Value, depth: usize, count: &mut usize) -> Result<(), String> {
    *count += 1;
    if *count > MAX_EXPANDED || depth > MAX_DEPTH {
        return Err(format!(
            "with its `$ref`s followed it is over the limit of {MAX_EXPANDED} values or \
             {MAX_DEPTH} levels; it cannot be recursive"
        ));
    }
    match value {
        Value::Array(list) => list
            .iter()
            .try_for_each(|item| measure(root, item, depth + 1, count)),
        Value::Object(map) => map.iter().try_for_each(|(key, value)| {
            measure(root, follow_reference(root, key, value)?, depth + 1, count)
        }),
        _ => Ok(()),
    }
}

/// Returns the schema that `value` refers to if `key` is a reference keyword, or else `value`.
fn follow_reference<'a>(root: &'a Value, key: &str, value: &'a Value) -> Result<&'a Value, String> {
    let ("$ref" | "$dynamicRef" | "$recursiveRef", Value::String(reference)) = (key, value) else {
        return Ok(value);
    };
    target(root, reference).ok_or_else(|| {
        format!("{reference:?} is not a place in this schema, such as \"#/$defs/address\"")
    })
}

/// Fills in the schema's defaults. Stops when the defaults have used up `room`, because the input
/// is then over its limit.
fn fill(root: &Value, schema: &Value, value: &mut Value, room: &mut usize) {
    let referred = schema["$ref"]
        .as_str()
        .and_then(|reference| target(root, reference));
    for part in referred
        .into_iter()
        .chain(schema["allOf"].as_array().into_iter().flatten())
    {
        fill(root, part, value, room);
    }
    match value {
        Value::Array(list) if schema["items"].is_object() => list
            .iter_mut()
            .for_each(|item| fill(root, &schema["items"], item, room)),
        Value::Object(map) => {
            for (name, property) in schema["properties"].as_object().into_iter().flatten() {
                if let Some(default) =
                    default(root, property).filter(|_| *room > 0 && !map.contains_key(name))
                {
                    *room = room.saturating_sub(default.to_string().len());
                    map.insert(name.clone(), default.clone());
                }
                if let Some(value) = map.get_mut(name) {
                    fill(root, property, value, room);
                }
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_default_is_found_behind_a_reference() {
        let schema = json!({
            "properties": {"size": {"$ref": "#/$defs/size"}},
            "$defs": {"size": {"default": 2}},
        });
        let schema = InputSchema {
            source: Payload::of(&schema),
            validator: OnceLock::new(),
        };
        assert_eq!(
            schema
                .admit(Payload::null(), &FieldPath::of("input"))
                .unwrap()
                .text(),
            r#"{"size":2}"#
        );
    }

    #[test]
    fn filling_in_a_default_rounds_no_number_beside_it() {
        let schema =
            json!({"properties": {"all": {"items": {"properties": {"size": {"default": 1}}}}}});
        let schema = InputSchema {
            source: Payload::of(&schema),
            validator: OnceLock::new(),
        };
        let input = Payload::parse(br#"{"all":[{"id":123456789012345678901}]}"#).unwrap();
        let filled = schema.admit(input, &FieldPath::of("input")).unwrap();
        assert_eq!(
            filled.text(),
            r#"{"all":[{"id":123456789012345678901,"size":1}]}"#
        );
    }
}
