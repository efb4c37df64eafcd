//! Checks an input that is written in one resource against the `inputSchema` of the template that
//! it is for.

use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind;

use super::schema::InputSchema;
use crate::expr::has_expression;
use crate::problem::{FieldPath, Problem};
use crate::references::WrittenInput;

/// The keywords whose result for one part of an input can depend on the value of another part.
const CONDITIONAL: [&str; 4] = ["then", "else", "unevaluatedProperties", "unevaluatedItems"];

impl InputSchema {
    /// Returns the ways in which `input` cannot fit, whatever its expressions give.
    pub fn mismatches(&self, input: &WrittenInput, path: &FieldPath) -> Vec<Problem> {
        let (WrittenInput::Data(value) | WrittenInput::Template(value)) = input;
        let is_known = matches!(input, WrittenInput::Data(_)) || !has_expression(value);
        self.validate(value, path, |error| is_known || is_certain(error))
            .err()
            .unwrap_or_default()
    }
}

/// Returns true if `error` holds for any values of the expressions in the input.
fn is_certain(error: &ValidationError) -> bool {
    if error
        .evaluation_path()
        .as_str()
        .split('/')
        .any(|keyword| CONDITIONAL.contains(&keyword))
    {
        return false;
    }
    match error.kind() {
        ValidationErrorKind::Required { .. }
        | ValidationErrorKind::AdditionalProperties { .. }
        | ValidationErrorKind::MinItems { .. }
        | ValidationErrorKind::MaxItems { .. } => true,
        ValidationErrorKind::Type { .. } if !error.instance().is_string() => true,
        _ => !has_expression(error.instance()),
    }
}
