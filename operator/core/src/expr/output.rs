//! Writes the values of expressions as JSON.

use std::collections::BTreeMap;

use pawl_protocol::Payload;
use serde::Serialize;

use super::meter;
use super::number::{Amount, Number};
use super::time::duration_text;
use super::value::{List, Map, Value};

pub(super) fn payload(value: &Value) -> Result<Payload, String> {
    Payload::parse(&json(value)?).map_err(|why| why.to_string())
}

/// Returns compact JSON with its keys in order.
pub(super) fn json(value: &Value) -> Result<Vec<u8>, String> {
    let mut out = Vec::new();
    write(value, &mut out).map(|()| out)
}

fn write(value: &Value, out: &mut Vec<u8>) -> Result<(), String> {
    meter::charge(1)?;
    match value {
        Value::Null | Value::Optional(None) => serialize(&(), out),
        Value::Optional(Some(value)) => write(value, out),
        Value::Bool(bool) => serialize(bool, out),
        Value::Number(number) => write_number(number, out),
        Value::String(text) => serialize(text, out),
        Value::Timestamp(time) => serialize(&time.to_string(), out),
        Value::Duration(duration) => serialize(&duration_text(*duration), out),
        Value::List(List::Data(items)) => serialize(items, out),
        Value::Map(Map::Data(entries)) => serialize(entries, out),
        Value::List(List::Built(items)) => write_all(*b"[]", items.iter(), out, write),
        Value::Map(map) => write_all(
            *b"{}",
            by_name(map)?.into_iter(),
            out,
            |(name, value), out| {
                serialize(&name, out)?;
                out.push(b':');
                write(&value, out)
            },
        ),
        Value::Bytes(_) => Err("bytes are not JSON: use string() or base64.encode()".to_owned()),
        Value::Type(name) => Err(format!("the type `{name}` is not JSON")),
    }
}

fn write_number(number: &Number, out: &mut Vec<u8>) -> Result<(), String> {
    match (number.text(), number.amount()) {
        (Some(text), _) => meter::charge_text(text.len()).map(|()| out.extend(text.as_bytes())),
        (None, Amount::Whole(whole)) => serialize(&whole, out),
        (None, Amount::Real(double)) if double.is_finite() => serialize(&double, out),
        (None, Amount::Real(_)) => {
            Err("the result is not a finite number, as after a division by zero".to_owned())
        }
    }
}

fn write_all<T>(
    [open, close]: [u8; 2],
    parts: impl Iterator<Item = T>,
    out: &mut Vec<u8>,
    write_part: impl Fn(T, &mut Vec<u8>) -> Result<(), String>,
) -> Result<(), String> {
    out.push(open);
    for (position, part) in parts.enumerate() {
        out.extend((position > 0).then_some(b','));
        write_part(part, out)?;
    }
    out.push(close);
    Ok(())
}

/// Turns each key into a string, as JSON has no others.
fn by_name(map: &Map) -> Result<BTreeMap<String, Value>, String> {
    let mut named = BTreeMap::new();
    for (key, value) in map.iter() {
        let name = match &key {
            Value::String(text) => text.to_string(),
            Value::Number(number) => number.to_string(),
            other => other.to_string(),
        };
        if named.insert(name, value).is_some() {
            return Err(format!("two keys of the map are both {key} as JSON"));
        }
    }
    Ok(named)
}

fn serialize(value: &impl Serialize, out: &mut Vec<u8>) -> Result<(), String> {
    let before = out.len();
    serde_json::to_writer(&mut *out, value).map_err(|why| why.to_string())?;
    meter::charge_text(out.len() - before)
}
