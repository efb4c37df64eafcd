//! Reads unquoted scalars as kubectl does, and reports those whose value differs from their text.
//!
//! kubectl follows YAML 1.1 for booleans and Go's syntax for numbers. It has no dates and no base
//! 60.

use pawl_core::check::{FieldPath, PathSegment, Problem};
use pawl_protocol::clipped;
use serde_json::Value;

use super::syntax::needs_text;

/// Returns the value of the unquoted scalar `text`. An infinity or a NaN has none, as JSON cannot
/// hold it.
pub(super) fn resolve(text: &str) -> Option<Value> {
    Some(match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "true" | "True" | "TRUE" | "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" => {
            true.into()
        }
        "false" | "False" | "FALSE" | "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" => {
            false.into()
        }
        ".nan" | ".NaN" | ".NAN" => return None,
        _ if matches!(unsigned(text), ".inf" | ".Inf" | ".INF") => return None,
        _ => number(text).unwrap_or_else(|| text.into()),
    })
}

/// Returns the value of a scalar with a core tag such as `int`, or a string if `text` does not fit
/// the tag.
pub(super) fn resolve_as(tag: &str, text: &str) -> Option<Value> {
    Some(match (tag, resolve(text)) {
        ("str", _) => text.into(),
        ("int", _) if integer(&text.replace('_', "")).is_none() => text.into(),
        ("float", Some(Value::Number(number))) => float(number.as_f64()?),
        (_, value) => value?,
    })
}

/// Returns `number` as kubectl writes it, which is without a fraction if it is whole.
pub(super) fn float(number: f64) -> Value {
    number
        .to_string()
        .parse::<i64>()
        .map_or_else(|_| number.into(), Value::from)
}

fn number(text: &str) -> Option<Value> {
    let between_digits = |(at, _): (usize, &str)| {
        text[..at].ends_with(|c: char| c.is_ascii_digit())
            && text[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    };
    let digits = match text.chars().next()? {
        '0'..='9' | '+' | '-' => text.replace('_', ""),
        '.' if text.match_indices('_').all(between_digits) => text.replace('_', ""),
        _ => return None,
    };
    if let Some(whole) = integer(&digits) {
        return Some(i64::try_from(whole).map_or_else(|_| float(whole as f64), Value::from));
    }
    // Rust also reads words such as `inf`, which are not finite.
    digits
        .parse::<f64>()
        .ok()
        .filter(|number| number.is_finite())
        .map(float)
}

/// Reads a whole number of up to 64 bits, in the base that its prefix gives.
fn integer(text: &str) -> Option<i128> {
    let lower = unsigned(text).to_ascii_lowercase();
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter();
    let prefixed = prefixed
        .filter_map(|(prefix, radix)| Some((lower.strip_prefix(prefix)?, radix)))
        .next();
    let (digits, radix) = prefixed.unwrap_or((&lower, if lower.starts_with('0') { 8 } else { 10 }));
    if digits.starts_with(['+', '-']) {
        // Only binary takes its sign after the prefix.
        return i64::from_str_radix(text.strip_prefix("0b")?, 2)
            .ok()
            .map(i128::from);
    }
    let magnitude = i128::from(u64::from_str_radix(digits, radix).ok()?);
    let whole = if text.starts_with('-') {
        -magnitude
    } else {
        magnitude
    };
    Some(whole).filter(|whole| !text.starts_with(['+', '-']) || i64::try_from(*whole).is_ok())
}

fn unsigned(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

/// Refuses the unquoted key `text` if kubectl would turn it into another.
pub(super) fn check_key(text: &str) -> Result<(), String> {
    let becomes = match resolve(text) {
        Some(Value::String(_)) => return Ok(()),
        Some(Value::Bool(value)) if value.to_string() == text => return Ok(()),
        // kubectl rewrites any other float key, with 32-bit precision or with an exponent.
        Some(Value::Number(number))
            if number.to_string() == text
                && (number.is_i64()
                    || (text.len() <= 7 && !text.contains('e') && !text.contains(".0000"))) =>
        {
            return Ok(());
        }
        Some(Value::Bool(_)) => "a boolean",
        Some(Value::Null) => "null",
        _ => "a number",
    };
    let text = clipped(text, 64);
    Err(format!(
        "kubectl turns the unquoted key `{text}` into {becomes}; quote it, as \"{text}\""
    ))
}

/// Refuses the number `text` if it is whole, and too long for kubectl to keep.
pub(super) fn check_rounding(text: &str, value: &Value, path: &FieldPath) -> Option<Problem> {
    let is_whole = unsigned(text)
        .chars()
        .all(|c| c.is_ascii_digit() || c == '_');
    (is_whole && value.is_f64()).then(|| {
        Problem::new(
            path,
            format!(
                "kubectl rounds `{}`, as it does not fit in 64 bits; quote it",
                clipped(text, 64)
            ),
        )
    })
}

/// Reports the unquoted `text` at `path` if it may be meant as text, and `value` spells it
/// differently.
pub(super) fn check_spelling(text: &str, value: &Value, path: &FieldPath) -> Option<Problem> {
    let key = match path.0.last() {
        Some(PathSegment::Field(key)) => key.to_ascii_lowercase(),
        _ => String::new(),
    };
    let message = || {
        let advice = if needs_text(path) {
            String::new()
        } else {
            format!(" if it is text, or else write {value}")
        };
        format!(
            "kubectl reads `{}` as {value}; quote it{advice}",
            clipped(text, 64)
        )
    };
    match value {
        Value::Bool(value) if text.eq_ignore_ascii_case(&value.to_string()) => None,
        Value::Bool(_) => Some(Problem::warning(path, message())),
        Value::Number(number) => {
            let digits = unsigned(text);
            let has_leading_zero = digits.len() > 1
                && digits.starts_with('0')
                && digits.bytes().all(|c| c.is_ascii_digit());
            let is_zero_fraction = text.split_once('.').is_some_and(|(whole, fraction)| {
                whole == number.to_string() && fraction.bytes().all(|c| c == b'0')
            });
            let is_scientific = text.contains(['e', 'E']) && digits.contains(['.', '-', '+']);
            let is_as_written = number.to_string() == text
                || number.as_f64().is_some_and(|n| n.to_string() == text);
            let is_version = key.contains("version") || key.ends_with("tag");
            // A file's mode is written in octal on purpose.
            let is_mode = has_leading_zero && key.ends_with("mode");
            if is_as_written || is_scientific || is_mode || (is_zero_fraction && !is_version) {
                return None;
            }
            // A single digit after the zeros, as in a month, has the same value in octal.
            let is_wrong = has_leading_zero && digits.trim_start_matches('0').len() > 1;
            Some(if is_wrong {
                Problem::new(path, message())
            } else {
                Problem::warning(path, message())
            })
        }
        _ => None,
    }
}
