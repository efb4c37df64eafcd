//! The functions that expressions can call: CEL's, its extensions', and Pawl's.

mod conversions;
mod library;
mod lists;
mod math;

pub(super) use lists::sort;

use pawl_protocol::Json;

use super::arithmetic::negate;
use super::regex::Patterns;
use super::time::{UtcTime, duration_field};
use super::value::{Value, mismatch};
use super::{meter, output};
use crate::cron::{self, Cron};

/// Every function and macro. A misspelt name is compared with these.
pub(crate) const NAMES: &str = "size has all exists exists_one existsOne map filter \
    transformList transformMap transformMapEntry cel.bind contains startsWith endsWith matches \
    int uint double bool string bytes dyn type timestamp duration getFullYear getMonth getDate \
    getDayOfMonth getDayOfWeek getDayOfYear getHours getMinutes getSeconds getMilliseconds or \
    orValue value hasValue optMap optFlatMap optional.of optional.ofNonZeroValue optional.none \
    charAt format indexOf lastIndexOf join lowerAscii upperAscii replace reverse split \
    substring trim strings.quote base64.encode base64.decode distinct flatten slice sort sortBy \
    lists.range math.greatest math.least math.abs math.sign math.ceil math.floor math.round \
    math.trunc math.sqrt math.isNaN math.isInf math.isFinite math.bitAnd math.bitOr math.bitXor \
    math.bitNot math.bitShiftLeft math.bitShiftRight uuid range toJson fromJson cron";

pub(crate) fn is_function(name: &str) -> bool {
    NAMES.split(' ').any(|known| known == name)
}

/// The result of a call, or `None` if no form of the function takes the arguments.
type CallResult = Option<Result<Value, String>>;

/// Calls a function. The receiver of a method is its first argument.
pub(super) fn call(
    name: &str,
    arguments: &[Value],
    patterns: &mut Patterns,
) -> Result<Value, String> {
    meter::charge(1 + arguments.iter().map(Value::text_length).sum::<usize>() / 16)?;
    let result = match (name, arguments) {
        ("!", [Value::Bool(bool)]) => Some(Ok(Value::Bool(!bool))),
        ("-", [Value::Number(number)]) => negate(number).map(|negated| negated.map(Value::Number)),
        ("-", [Value::Duration(duration)]) => Some(Ok(Value::Duration(-*duration))),
        ("size", [value]) => size(value).map(|size| Ok((size as i64).into())),
        ("matches", [Value::String(text), Value::String(pattern)]) => {
            Some(patterns.matches(text, pattern).map(Value::Bool))
        }
        ("optional.none", []) => Some(Ok(Value::Optional(None))),
        ("optional.of", [value]) => Some(Ok(Value::optional(Some(value.clone())))),
        ("optional.ofNonZeroValue", [value]) => Some(Ok(Value::optional(
            (!is_zero(value)).then(|| value.clone()),
        ))),
        ("hasValue", [Value::Optional(value)]) => Some(Ok(Value::Bool(value.is_some()))),
        ("value", [Value::Optional(value)]) => Some(
            value
                .as_deref()
                .cloned()
                .ok_or_else(|| "the optional has no value; give one with orValue()".to_owned()),
        ),
        ("toJson", [value]) => {
            Some(output::json(value).map(|json| String::from_utf8_lossy(&json).as_ref().into()))
        }
        ("fromJson", [Value::String(text)]) => Some(from_json(text)),
        (
            "cron",
            [
                Value::String(line),
                Value::String(zone),
                Value::Timestamp(now),
            ],
        ) => Some(next_cron(line, zone, *now)),
        // The third argument is the `now` that lowering adds.
        ("cron", [line, zone, _]) => Some(Err(mismatch(name, [line, zone]))),
        _ => conversions::call(name, arguments)
            .or_else(|| getter(name, arguments))
            .or_else(|| math::call(name, arguments))
            .or_else(|| lists::call(name, arguments))
            .or_else(|| library::call(name, arguments)),
    };
    result.unwrap_or_else(|| Err(mismatch(name, arguments)))
}

fn size(value: &Value) -> Option<usize> {
    match value {
        Value::String(text) => Some(text.chars().count()),
        Value::Bytes(bytes) => Some(bytes.len()),
        Value::List(list) => Some(list.len()),
        Value::Map(map) => Some(map.len()),
        _ => None,
    }
}

fn is_zero(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::Number(number) => number.double() == 0.0,
        Value::Duration(duration) => duration.is_zero(),
        Value::Timestamp(time) => time.timestamp().is_zero(),
        other => size(other) == Some(0),
    }
}

/// Calls a getter of a timestamp or a duration, such as `getHours`.
fn getter(name: &str, arguments: &[Value]) -> CallResult {
    let field = match arguments {
        [Value::Timestamp(time)] => time.field(name, None),
        [Value::Timestamp(time), Value::String(zone)] => time.field(name, Some(zone)),
        [Value::Duration(duration)] => duration_field(*duration, name).map(Ok),
        _ => None,
    };
    field.map(|field| field.map(Value::from))
}

fn from_json(text: &str) -> Result<Value, String> {
    // Each value but the first follows one of these characters. A map takes the memory of several
    // values.
    meter::charge(text.matches([',', '[']).count() + 4 * text.matches('{').count())?;
    let json =
        Json::parse(text).map_err(|why| format!("`fromJson`: the text is not JSON: {why}"))?;
    Ok(Value::from(&json))
}

fn next_cron(line: &str, zone: &str, now: UtcTime) -> Result<Value, String> {
    meter::charge(50_000)?;
    let next = Cron::new(line, cron::zone(zone)?)?.next(now.timestamp());
    next.map(|time| Value::Timestamp(time.into()))
        .ok_or_else(|| format!("{line:?} never comes"))
}
