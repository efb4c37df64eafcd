//! Finds reads of fields that no input can have, because the `inputSchema` is closed and lacks
//! those fields.

use regex_automata::meta::Regex;
use serde_json::Value;

use crate::problem::suggestion;
use crate::shape::resolved;

/// One key of a path into the input. A list's index and a computed key are `None`.
pub(crate) type Key = Option<String>;

/// Refuses a read of `keys` that no input that fits `schema` could satisfy.
pub(crate) fn check_read(schema: &Value, keys: &[Key]) -> Result<(), String> {
    let Some(MissingField { keys_left, fields }) = find_missing(schema, schema, keys) else {
        return Ok(());
    };
    let (before, rest) = keys.split_at(keys.len() - keys_left);
    let spell = |key: &Key| {
        key.as_ref()
            .map_or_else(|| "[…]".to_owned(), |name| format!(".{name}"))
    };
    let owner = before.iter().map(spell).collect::<String>();
    let name = rest[0].as_deref().unwrap_or_default();
    Err(format!(
        "`inputSchema` allows no `{name}` in `input{owner}`{}",
        suggestion(name, fields)
    ))
}

/// The first key of a path that a schema rules out.
struct MissingField<'a> {
    /// The number of keys from the missing key to the end of the path.
    keys_left: usize,
    /// The fields that the schema has at that place.
    fields: Vec<&'a str>,
}

/// Finds the first of `keys` that `schema` rules out. The recursion ends because `measure` has
/// refused any schema whose `$ref`s form a cycle.
fn find_missing<'a>(root: &'a Value, schema: &'a Value, keys: &[Key]) -> Option<MissingField<'a>> {
    let (key, rest) = keys.split_first()?;
    let list = |keyword: &str| schema[keyword].as_array().into_iter().flatten();
    let referred = schema
        .get("$ref")
        .filter(|target| target.is_string())
        .map(|_| resolved(root, schema));
    let in_any_part = || {
        referred
            .into_iter()
            .chain(list("allOf"))
            .find_map(|part| find_missing(root, part, keys))
    };
    let in_every_choice = |keyword| {
        let choices = list(keyword).filter(|choice| choice["type"] != "null");
        choices
            .map(|choice| find_missing(root, choice, keys))
            .collect::<Option<Vec<_>>>()?
            .pop()
    };
    let in_itself = || match key {
        Some(name) => find_missing_in_field(root, schema, name, rest),
        None if schema.get("prefixItems").is_some() => None,
        None if schema["items"].is_object() => find_missing(root, &schema["items"], rest),
        None if schema
            .get("properties")
            .or(schema.get("patternProperties"))
            .is_some() =>
        {
            None
        }
        None => find_missing(root, &schema["additionalProperties"], rest),
    };
    in_itself()
        .or_else(in_any_part)
        .or_else(|| in_every_choice("anyOf"))
        .or_else(|| in_every_choice("oneOf"))
}

fn find_missing_in_field<'a>(
    root: &'a Value,
    schema: &'a Value,
    name: &str,
    rest: &[Key],
) -> Option<MissingField<'a>> {
    if let Some(field) = schema["properties"].get(name) {
        return find_missing(root, field, rest);
    }
    let is_closed = schema["additionalProperties"] == false;
    let parts = match is_closed || schema["unevaluatedProperties"] != false {
        true => vec![schema],
        false => applied_parts(root, schema),
    };
    let keys_of = |keyword| {
        parts
            .iter()
            .filter_map(move |part| part[keyword].as_object())
            .flat_map(|map| map.keys())
    };
    let matches =
        |pattern: &String| Regex::new(pattern).map_or(true, |pattern| pattern.is_match(name));
    if keys_of("properties").any(|field| field == name) || keys_of("patternProperties").any(matches)
    {
        return None;
    }
    let takes_others = |part: &&Value| {
        part.get("additionalProperties")
            .is_some_and(|others| *others != false)
    };
    if is_closed || (schema["unevaluatedProperties"] == false && !parts.iter().any(takes_others)) {
        return Some(MissingField {
            keys_left: rest.len() + 1,
            fields: keys_of("properties").map(String::as_str).collect(),
        });
    }
    find_missing(root, &schema["additionalProperties"], rest)
}

/// Returns `schema`, and each subschema that may apply to the same value.
fn applied_parts<'a>(root: &'a Value, schema: &'a Value) -> Vec<&'a Value> {
    let referred = schema
        .get("$ref")
        .filter(|target| target.is_string())
        .map(|_| resolved(root, schema));
    let listed = ["allOf", "anyOf", "oneOf"]
        .into_iter()
        .filter_map(|keyword| schema[keyword].as_array())
        .flatten();
    let branches = ["if", "then", "else"]
        .into_iter()
        .filter_map(|keyword| schema.get(keyword));
    let dependent = schema["dependentSchemas"]
        .as_object()
        .into_iter()
        .flat_map(|map| map.values());
    let inner = referred
        .into_iter()
        .chain(listed)
        .chain(branches)
        .chain(dependent);
    std::iter::once(schema)
        .chain(inner.flat_map(|part| applied_parts(root, part)))
        .collect()
}
