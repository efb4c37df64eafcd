//! `text.format(list)`, as CEL's strings extension defines it. Whole numbers keep all their digits
//! in every clause.

use super::meter;
use super::number::Number;
use super::time::duration_text;
use super::value::{List, Value};

pub(super) const NULL_IN_TEXT: &str =
    "the value is null, which cannot be used as text; test for it, as in `x == null ? '' : x`";

const DEFAULT_PRECISION: usize = 6;
const MAX_PRECISION: usize = 100;

/// Fills the clauses of `template` with `arguments`. If `is_data`, the arguments may come from
/// data, where a null is a missing value and so an error.
pub(super) fn format(template: &str, arguments: &List, is_data: bool) -> Result<String, String> {
    meter::charge(1 + template.len() / 16)?;
    let mut out = String::new();
    let mut rest = template;
    let mut arguments = arguments.iter();
    while let Some((before, clause)) = rest.split_once('%') {
        out.push_str(before);
        if let Some(after) = clause.strip_prefix('%') {
            out.push('%');
            rest = after;
            continue;
        }
        let (precision, after) = split_precision(clause)?;
        let mut letters = after.chars();
        let verb = letters
            .next()
            .ok_or("`format`: the text ends within a clause; write %% for a percent sign")?;
        let argument = arguments
            .next()
            .ok_or("`format`: the text has more clauses than the list has values")?;
        if is_data && matches!(argument, Value::Null) {
            return Err(format!("`format`: {NULL_IN_TEXT}"));
        }
        let text = write_clause(verb, precision, &argument)?;
        meter::charge(1 + text.len() / 16)?;
        out.push_str(&text);
        rest = letters.as_str();
    }
    Ok(out + rest)
}

fn split_precision(clause: &str) -> Result<(usize, &str), String> {
    let Some(rest) = clause.strip_prefix('.') else {
        return Ok((DEFAULT_PRECISION, clause));
    };
    let (digits, after) = rest.split_at(
        rest.find(|c: char| !c.is_ascii_digit())
            .unwrap_or(rest.len()),
    );
    let precision = digits
        .parse()
        .ok()
        .filter(|precision| *precision <= MAX_PRECISION);
    Ok((
        precision.ok_or_else(|| {
            format!("`format`: a precision is from 0 to {MAX_PRECISION}, as in %.2f")
        })?,
        after,
    ))
}

fn write_clause(verb: char, precision: usize, value: &Value) -> Result<String, String> {
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    Ok(match (verb, value) {
        ('s', _) | ('d', Value::Number(_)) => plain(value)?,
        ('f' | 'e', Value::Number(number)) if !number.double().is_finite() => plain(value)?,
        ('f', Value::Number(number)) => fixed(number, precision),
        ('e', Value::Number(number)) => scientific(number.double(), precision),
        ('b', Value::Bool(bool)) => u8::from(*bool).to_string(),
        ('b' | 'o' | 'x', Value::Number(number)) => {
            let whole = number
                .whole()
                .ok_or_else(|| format!("`format`: %{verb} needs a whole number, got {value}"))?;
            let sign = if whole < 0 { "-" } else { "" };
            let size = whole.unsigned_abs();
            match verb {
                'b' => format!("{sign}{size:b}"),
                'o' => format!("{sign}{size:o}"),
                _ => format!("{sign}{size:x}"),
            }
        }
        ('x', Value::String(text)) => hex(text.as_bytes()),
        ('x', Value::Bytes(bytes)) => hex(bytes),
        ('X', _) => write_clause('x', precision, value)?.to_ascii_uppercase(),
        ('d' | 'f' | 'e' | 'b' | 'o' | 'x', _) => {
            return Err(format!(
                "`format`: %{verb} does not apply to {}",
                value.kind()
            ));
        }
        _ => {
            return Err(format!(
                "`format`: %{verb} is not one of %s, %d, %f, %e, %b, %o, %x and %X"
            ));
        }
    })
}

fn fixed(number: &Number, precision: usize) -> String {
    if !number.is_too_long_for_double() && number.whole().is_none() {
        return format!("{:.precision$}", number.double());
    }
    let point = if precision > 0 { "." } else { "" };
    format!("{}{point}{}", number.digits(), "0".repeat(precision))
}

/// Writes the exponent with a sign and at least two digits, as C does.
fn scientific(double: f64, precision: usize) -> String {
    let text = format!("{double:.precision$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
    format!(
        "{mantissa}e{:+03}",
        exponent.parse::<i32>().unwrap_or_default()
    )
}

/// Writes a value as `%s` does.
pub(super) fn plain(value: &Value) -> Result<String, String> {
    meter::charge(1 + value.text_length() / 16)?;
    Ok(match value {
        Value::Null => "null".to_owned(),
        Value::Bool(bool) => bool.to_string(),
        Value::Number(Number::Double(f64::INFINITY)) => "Infinity".to_owned(),
        Value::Number(Number::Double(f64::NEG_INFINITY)) => "-Infinity".to_owned(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => text.to_string(),
        Value::Bytes(bytes) => String::from_utf8_lossy(bytes).into_owned(),
        Value::Timestamp(time) => time.to_string(),
        Value::Duration(duration) => duration_text(*duration),
        Value::Type(name) => (*name).to_owned(),
        Value::List(list) => {
            format!(
                "[{}]",
                list.iter()
                    .map(|item| plain(&item))
                    .collect::<Result<Vec<_>, _>>()?
                    .join(", ")
            )
        }
        Value::Map(map) => {
            let entries = map
                .iter()
                .map(|(key, value)| Ok([plain(&key)?, plain(&value)?]));
            let mut entries = entries.collect::<Result<Vec<_>, String>>()?;
            entries.sort();
            format!(
                "{{{}}}",
                entries
                    .iter()
                    .map(|entry| entry.join(": "))
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
        Value::Optional(_) => {
            return Err("`format`: take the value of an optional with orValue()".to_owned());
        }
    })
}
