//! The functions on lists.

use std::cmp::Ordering;
use std::collections::HashSet;

use crate::expr::format::plain;
use crate::expr::meter;
use crate::expr::operators::order;
use crate::expr::value::{List, Value};

pub(super) fn call(name: &str, arguments: &[Value]) -> Option<Result<Value, String>> {
    Some(match (name, arguments) {
        ("range" | "lists.range", [count @ Value::Number(_)]) => range(count),
        ("distinct", [Value::List(list)]) => distinct(list),
        ("flatten", [Value::List(list)]) => flatten(list, &1.into()),
        ("flatten", [Value::List(list), depth @ Value::Number(_)]) => flatten(list, depth),
        ("join", [Value::List(list)]) => join(list, ""),
        ("join", [Value::List(list), Value::String(separator)]) => join(list, separator),
        ("reverse", [Value::List(list)]) => list
            .charged()
            .map(|items| items.rev().collect::<Vec<_>>().into()),
        (
            "slice",
            [
                Value::List(list),
                start @ Value::Number(_),
                end @ Value::Number(_),
            ],
        ) => slice(list, start, end),
        ("sort", [Value::List(list)]) => list
            .charged()
            .and_then(|items| sort(name, items.map(|item| (item.clone(), item)).collect())),
        _ => return None,
    })
}

fn whole(name: &str, value: &Value) -> Result<i128, String> {
    let whole = if let Value::Number(number) = value {
        number.whole()
    } else {
        None
    };
    whole.ok_or_else(|| format!("`{name}` needs a whole number, got {value}"))
}

fn range(count: &Value) -> Result<Value, String> {
    let count = whole("range", count)?.clamp(0, i64::MAX.into()) as i64;
    meter::charge(count as usize)?;
    Ok((0..count).map(Value::from).collect::<Vec<_>>().into())
}

fn slice(list: &List, start: &Value, end: &Value) -> Result<Value, String> {
    let start = whole("slice", start)?;
    let end = whole("slice", end)?;
    if start < 0 || start > end || end > list.len() as i128 {
        return Err(format!(
            "a list of size {} has no slice from {start} to {end}",
            list.len()
        ));
    }
    meter::charge((end - start) as usize)?;
    Ok((start..end)
        .filter_map(|index| list.get(index as usize))
        .collect::<Vec<_>>()
        .into())
}

fn flatten(list: &List, depth: &Value) -> Result<Value, String> {
    let depth = whole("flatten", depth)?
        .try_into()
        .map_err(|_| "the depth of `flatten` cannot be negative")?;
    let mut flat = Vec::new();
    flatten_into(list, depth, &mut flat).map(|()| flat.into())
}

fn flatten_into(list: &List, depth: u128, flat: &mut Vec<Value>) -> Result<(), String> {
    for item in list.charged()? {
        match item {
            Value::List(inner) if depth > 0 => flatten_into(&inner, depth - 1, flat)?,
            other => flat.push(other),
        }
    }
    Ok(())
}

fn join(list: &List, separator: &str) -> Result<Value, String> {
    let mut text = String::new();
    for (position, item) in list.charged()?.enumerate() {
        let part = item
            .as_str()
            .ok_or_else(|| format!("`join` needs a list of strings, and one item is {item}"))?;
        meter::charge_text(separator.len() + part.len())?;
        text.extend([if position > 0 { separator } else { "" }, part]);
    }
    Ok(Value::String(text.into()))
}

/// Sorts items by the key that each is paired with. Items with equal keys keep their order.
pub(in crate::expr) fn sort(name: &str, mut keyed: Vec<(Value, Value)>) -> Result<Value, String> {
    for (key, _) in &keyed {
        meter::charge(1 + key.text_length() / 16)?;
        if order(&keyed[0].0, key).is_none() {
            return Err(format!(
                "`{name}` cannot compare {} with {}",
                keyed[0].0.kind(),
                key.kind()
            ));
        }
    }
    keyed.sort_by(|(left, _), (right, _)| order(left, right).unwrap_or(Ordering::Equal));
    Ok(keyed
        .into_iter()
        .map(|(_, item)| item)
        .collect::<Vec<_>>()
        .into())
}

/// Keeps the first of equal items. A set makes this linear, where comparing every pair would not
/// be.
fn distinct(list: &List) -> Result<Value, String> {
    let mut seen = HashSet::new();
    let mut kept = Vec::new();
    for item in list.iter() {
        let mut identity = String::new();
        identify(&item, &mut identity)?;
        if seen.insert(identity) {
            kept.push(item);
        }
    }
    Ok(kept.into())
}

/// Writes a text that two values share only if they are equal.
fn identify(value: &Value, out: &mut String) -> Result<(), String> {
    meter::charge(1)?;
    let (kind, text) = match value {
        Value::List(list) => {
            list.iter().try_for_each(|item| identify(&item, out))?;
            ("list", list.len().to_string())
        }
        Value::Map(map) => {
            map.iter().try_for_each(|(key, value)| {
                identify(&key, out).and_then(|()| identify(&value, out))
            })?;
            ("map", map.len().to_string())
        }
        Value::Optional(inner) => {
            inner.iter().try_for_each(|inner| identify(inner, out))?;
            ("optional", inner.is_some().to_string())
        }
        Value::Number(number) => ("number", number.digits()),
        Value::Bytes(bytes) => ("bytes", bytes.escape_ascii().to_string()),
        other => (other.kind(), plain(other)?),
    };
    meter::charge_text(if value.as_str().is_some() {
        0
    } else {
        text.len()
    })?;
    out.extend([kind, &text.len().to_string(), ":", &text]);
    Ok(())
}
