//! The functions that are named after a type, and convert to it.

use crate::expr::format::plain;
use crate::expr::number::{Amount, Number};
use crate::expr::time::{UtcTime, bounded};
use crate::expr::value::Value;
use crate::time::parse_signed;

pub(super) fn call(name: &str, arguments: &[Value]) -> Option<Result<Value, String>> {
    let [value] = arguments else { return None };
    let fails = |kind: &str| format!("{value} cannot be converted to {kind}");
    let number =
        |number: Option<Number>, kind| number.map(Value::Number).ok_or_else(|| fails(kind));
    Some(match (name, value) {
        ("dyn", _)
        | ("bool", Value::Bool(_))
        | ("bytes", Value::Bytes(_))
        | ("string", Value::String(_))
        | ("timestamp", Value::Timestamp(_))
        | ("duration", Value::Duration(_)) => Ok(value.clone()),
        ("type", _) => Ok(Value::Type(value.type_name())),

        ("int", Value::Number(given)) => number(
            truncate(given).map(Number::Int),
            "an int, which has 64 bits",
        ),
        ("int", Value::String(text)) => number(text.parse().ok().map(Number::Int), "an int"),
        ("int", Value::Timestamp(time)) => Ok(time.unix_seconds().into()),
        ("uint", Value::Number(given)) => number(
            truncate(given).map(Number::Uint),
            "a uint, which has 64 bits and no sign",
        ),
        ("uint", Value::String(text)) => number(text.parse().ok().map(Number::Uint), "a uint"),
        ("double", Value::Number(given)) if given.is_data() => {
            Ok(Value::Number(Number::computed(given.double().into())))
        }
        ("double", Value::Number(given)) => Ok(Value::Number(Number::Double(given.double()))),
        ("double", Value::String(text)) => {
            number(text.parse().ok().map(Number::Double), "a double")
        }

        ("bool", Value::String(text)) => match &**text {
            "1" | "t" | "T" | "true" | "TRUE" | "True" => Ok(Value::Bool(true)),
            "0" | "f" | "F" | "false" | "FALSE" | "False" => Ok(Value::Bool(false)),
            _ => Err(fails("a bool")),
        },
        ("bytes", Value::String(text)) => Ok(Value::Bytes(text.as_bytes().into())),
        ("string", Value::Bytes(bytes)) => str::from_utf8(bytes)
            .map(Value::from)
            .map_err(|_| "the bytes are not UTF-8; use base64.encode()".to_owned()),
        (
            "string",
            Value::Bool(_) | Value::Number(_) | Value::Timestamp(_) | Value::Duration(_),
        ) => plain(value).map(|text| Value::String(text.into())),

        ("timestamp", Value::String(text)) => UtcTime::parse(text).map(Value::Timestamp),
        ("timestamp", Value::Number(seconds)) => {
            UtcTime::from_unix(seconds.double()).map(Value::Timestamp)
        }
        ("duration", Value::String(text)) => {
            parse_signed(text).and_then(bounded).map(Value::Duration)
        }
        _ => return None,
    })
}

/// Drops the fraction of `number`, if the rest fits a `T`.
fn truncate<T: TryFrom<i128>>(number: &Number) -> Option<T> {
    match number.amount() {
        Amount::Whole(whole) => whole.try_into().ok(),
        // CEL refuses the least int as a double, since smaller numbers round to it. NaN fails the
        // comparison too.
        Amount::Real(double) if double > i64::MIN as f64 => (double as i128).try_into().ok(),
        Amount::Real(_) => None,
    }
}
