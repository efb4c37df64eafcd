//! Finds misspelt keywords in an `inputSchema`. JSON Schema ignores them, so the rule that was
//! meant would not apply.

use serde_json::Value;

use crate::problem::{FieldPath, Problem, Problems, closest};

/// The keywords whose value is a schema or a list of schemas.
const APPLICATORS: &str = "allOf anyOf oneOf not if then else items prefixItems additionalItems \
    contains propertyNames additionalProperties unevaluatedProperties unevaluatedItems";
/// The keywords whose value maps names to schemas.
const MAPS: &str = "properties patternProperties dependentSchemas $defs definitions";
const OTHERS: &str = "$ref $id $schema $comment type enum const default required \
    dependentRequired dependencies pattern format minimum maximum exclusiveMinimum \
    exclusiveMaximum multipleOf minLength maxLength minItems maxItems uniqueItems minContains \
    maxContains minProperties maxProperties title description example examples";

/// Warns of each key in `schema`, at any depth, that is no keyword but is close to one.
pub(super) fn warn_of_misspelt_keywords(schema: &Value, path: &FieldPath, problems: &mut Problems) {
    let keywords = || {
        [APPLICATORS, MAPS, OTHERS]
            .into_iter()
            .flat_map(|list| list.split(' '))
    };
    for (i, part) in schema.as_array().into_iter().flatten().enumerate() {
        warn_of_misspelt_keywords(part, &path.index(i), problems);
    }
    for (key, value) in schema.as_object().into_iter().flatten() {
        let path = path.field(key);
        if APPLICATORS.split(' ').any(|keyword| keyword == key) {
            warn_of_misspelt_keywords(value, &path, problems);
        } else if MAPS.split(' ').any(|keyword| keyword == key) {
            for (name, part) in value.as_object().into_iter().flatten() {
                warn_of_misspelt_keywords(part, &path.field(name), problems);
            }
        } else if let Some(meant) =
            closest(key, keywords()).filter(|_| keywords().all(|keyword| keyword != key))
        {
            let message = format!(
                "is not a keyword of JSON Schema, and has no effect; did you mean `{meant}`?"
            );
            problems.push(Problem::warning(&path, message).about_key());
        }
    }
}
