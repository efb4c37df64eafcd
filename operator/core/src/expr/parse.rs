//! Runs CEL's parser, and restates its errors without the terms of its grammar.

use cel::{Env, IdedExpr, ParseError};
use pawl_protocol::clipped;

pub(super) const MAX_DEPTH: usize = 100;

/// Parses `source`. Macros stay calls, since the default environment has none to expand.
pub(super) fn parse(source: &str) -> Result<IdedExpr, String> {
    let parser = Env::default()
        .parser()
        .enable_ident_escape_syntax(true)
        .max_recursion_depth(MAX_DEPTH as u16);
    parser.parse(source).map_err(|failure| {
        // A syntax error leaves a broken tree, whose own errors can come earlier in the text.
        let cause = failure
            .errors
            .iter()
            .min_by_key(|error| !error.msg.starts_with("Syntax error"));
        cause
            .map(|cause| explain(source, cause))
            .unwrap_or_default()
    })
}

pub(super) fn too_deep() -> String {
    format!("the expression is over the limit of {MAX_DEPTH} operations within each other")
}

/// Restates a parse error. The parser distinguishes its errors only by their text, so this function
/// matches on the text.
fn explain(source: &str, error: &ParseError) -> String {
    let says = |words| {
        error.msg.contains(words)
            || error
                .source
                .iter()
                .any(|cause| cause.to_string().contains(words))
    };
    let line = error.pos.0.max(1) as usize;
    let column = error.pos.1.max(1) as usize;
    let rest: String = source
        .lines()
        .nth(line - 1)
        .unwrap_or_default()
        .chars()
        .skip(column - 1)
        .collect();
    let token = clipped(first_token(&rest), 40);
    let place = if line > 1 {
        format!("line {line}, column {column}")
    } else {
        format!("column {column}")
    };
    if source.is_empty() {
        "the expression is empty".to_owned()
    } else if says("Recursion limit") {
        too_deep()
    } else if says("invalid int literal")
        || says("invalid uint literal")
        || says("invalid double literal")
    {
        format!("the number at {place} is too large; write a long id as a string")
    } else if says("reserved identifier") {
        format!("`{token}` at {place} is a reserved word")
    } else if says("invalid string literal") || says("invalid bytes literal") {
        format!("the string at {place} has an escape that is not valid")
    } else if says("token recognition") && rest.starts_with(['\'', '"']) {
        format!(
            "the string at {place} is not closed, or has an unknown escape; write a pattern as \
             in r'\\d+'"
        )
    } else if rest.is_empty() {
        "the expression is not complete: something is missing at its end".to_owned()
    } else {
        let advice = match token.as_str() {
            "=" => "; compare with `==`",
            "&" | "and" => "; write `&&`",
            "|" | "or" => "; write `||`",
            "?" => "; for a default, write input.?field.orValue(1)",
            _ => "",
        };
        format!("unexpected `{token}` at {place}{advice}")
    }
}

/// Returns the word, or else the character, that `text` begins with.
fn first_token(text: &str) -> &str {
    let word = text
        .find(|c: char| !c.is_alphanumeric() && c != '_')
        .unwrap_or(text.len());
    &text[..text.ceil_char_boundary(word.max(1))]
}
