//! Checks JSON against the schema of a type, where serde would stop at the first mistake.

use pawl_protocol::clipped;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::problem::{FieldPath, Problem, Problems, closest, suggestion};

/// Returns the JSON Schema of `T`. In a resource, null means absent, so no type in the schema
/// admits null.
pub fn schema_of<T: JsonSchema>() -> Value {
    let settings =
        schemars::generate::SchemaSettings::draft07().with_transform(RecursiveTransform(simplify));
    settings
        .into_generator()
        .into_root_schema_for::<T>()
        .to_value()
}

fn simplify(schema: &mut Schema) {
    // A description comes from a doc comment, whose line breaks mean nothing to its readers.
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
    pawl_protocol::flatten_enum(schema);
    let Some(schema) = schema.as_object_mut() else {
        return;
    };
    for wrapper in ["anyOf", "allOf"] {
        if let Some(Value::Object(inner)) = schema
            .remove(wrapper)
            .and_then(|mut options| options.get_mut(0).map(Value::take))
        {
            schema.extend(inner);
        }
    }
    if let Some(Value::Array(types)) = schema.get("type") {
        schema["type"] = types[0].clone();
    }
    if schema.contains_key("properties") {
        schema.insert("additionalProperties".to_owned(), false.into());
    }
    schema.remove("format");
    schema.remove("default");
}

/// Returns `value` without the null entries of its maps, as `kubectl apply` would send the value.
pub fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Array(list) => list.iter().map(without_nulls).collect(),
        Value::Object(map) => map
            .iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, value)| (key, without_nulls(value)))
            .collect(),
        other => other.clone(),
    }
}

/// Reads `value` as the `T` that `schema` describes, reporting and leaving out whatever does not
/// fit.
pub fn conform<T: DeserializeOwned>(
    schema: &Value,
    mut value: Value,
    path: &FieldPath,
    problems: &mut Problems,
) -> Option<T> {
    let mut checker = ShapeChecker {
        root: schema,
        problems,
    };
    if value.is_null() {
        value = json!({});
    }
    if !checker.fits(schema, &mut value, path) {
        return None;
    }
    problems.note(
        path,
        serde_json::from_value(value).map_err(|error| error.to_string()),
    )
}

/// Returns the schema that `schema` refers to within `root`, or `schema` itself if it is no
/// reference.
pub fn resolved<'a>(root: &'a Value, schema: &'a Value) -> &'a Value {
    schema["$ref"]
        .as_str()
        .and_then(|target| root.pointer(&target[1..]))
        .unwrap_or(schema)
}

struct ShapeChecker<'a> {
    root: &'a Value,
    problems: &'a mut Problems,
}

impl<'a> ShapeChecker<'a> {
    fn fits(&mut self, schema: &'a Value, value: &mut Value, path: &FieldPath) -> bool {
        let schema = resolved(self.root, schema);
        if let Err(why) = has_type(schema, value) {
            self.problems.add(path, why);
            self.problems.replace(path.clone());
            return false;
        }
        match value {
            Value::Array(list) if schema["items"].is_object() => {
                for (index, item) in list.iter_mut().enumerate() {
                    if !self.fits(&schema["items"], item, &path.index(index)) {
                        *item = self.placeholder(&schema["items"]);
                    }
                }
            }
            Value::Object(map) => {
                if let Some(fields) = schema["properties"].as_object() {
                    self.fields(schema, fields, map, path);
                } else if schema["additionalProperties"].is_object() {
                    map.retain(|key, value| {
                        self.fits(&schema["additionalProperties"], value, &path.field(key))
                    });
                }
            }
            _ => {}
        }
        true
    }

    fn fields(
        &mut self,
        schema: &'a Value,
        fields: &'a Map<String, Value>,
        map: &mut Map<String, Value>,
        path: &FieldPath,
    ) {
        map.retain(|key, value| match fields.get(key) {
            Some(field) => !value.is_null() && self.fits(field, value, &path.field(key)),
            None if self.problems.is_full() => false,
            None => {
                let names = || fields.keys().map(String::as_str);
                let mut hint = suggestion(key, names());
                if hint.is_empty() {
                    hint = format!(
                        "; expected one of {}",
                        names().collect::<Vec<_>>().join(", ")
                    );
                }
                let message = format!("unknown field `{}`{hint}", clipped(key, 64));
                self.problems
                    .push(Problem::new(&path.field(key), message).about_key());
                if let Some(meant) = closest(key, names()) {
                    self.problems.replace(path.field(meant));
                }
                false
            }
        });
        for name in required(schema) {
            if !map.contains_key(name) {
                self.problems.add(&path.field(name), "is required");
                self.problems.replace(path.field(name));
                map.insert(name.to_owned(), self.placeholder(&fields[name]));
            }
        }
    }

    /// Returns a value that fits `schema`, to stand in for one that does not.
    fn placeholder(&self, schema: &'a Value) -> Value {
        let schema = resolved(self.root, schema);
        match schema["type"].as_str() {
            Some("object") => required(schema)
                .map(|name| (name, self.placeholder(&schema["properties"][name])))
                .collect(),
            Some("array") => json!([]),
            _ => json!(""),
        }
    }
}

fn required(schema: &Value) -> impl Iterator<Item = &str> {
    schema["required"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
}

fn has_type(schema: &Value, value: &Value) -> Result<(), String> {
    if let Some(options) = schema["enum"].as_array()
        && !options.contains(value)
    {
        let names: Vec<_> = options.iter().filter_map(Value::as_str).collect();
        let hint = suggestion(value.as_str().unwrap_or_default(), names.iter().copied());
        return Err(format!(
            "expected one of {}, got {}{hint}",
            names.join(", "),
            describe(value)
        ));
    }
    let (fits, expected) = match schema["type"].as_str() {
        Some("string") => (value.is_string(), "a string"),
        Some("boolean") => (value.is_boolean(), "true or false"),
        Some("integer") => (
            value.as_u64().is_some_and(|n| n <= i32::MAX as u64),
            "a whole number from 0 to 2147483647",
        ),
        Some("number") => (value.is_number(), "a number"),
        Some("array") => (value.is_array(), "a list"),
        Some("object") => (value.is_object(), "a map"),
        _ => return Ok(()),
    };
    if fits {
        Ok(())
    } else {
        Err(mismatch(expected, schema["type"] == "string", value))
    }
}

/// Says that `value` is not of the `expected` type. If the field takes text, the message also says
/// to quote the value.
pub fn mismatch(expected: &str, takes_text: bool, value: &Value) -> String {
    let hint = match value {
        Value::Bool(_) if takes_text => {
            "; kubectl reads an unquoted y, n, yes, no, on or off as a boolean, so quote it"
        }
        Value::Number(_) if takes_text => "; quote it",
        _ => "",
    };
    format!("expected {expected}, got {}{hint}", describe(value))
}

pub(crate) fn describe(value: &Value) -> String {
    match value {
        Value::Array(_) => "a list".to_owned(),
        Value::Object(_) => "a map".to_owned(),
        other => clipped(&other.to_string(), 64),
    }
}
