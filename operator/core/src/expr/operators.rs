//! The operators that take two values.

use std::cmp::Ordering;

use super::arithmetic::Arithmetic::{self, Add, Subtract};
use super::value::{Value, mismatch};
use super::{meter, time};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Operator {
    Arithmetic(Arithmetic),
    /// An operator such as `<=`, and the orderings that it holds for.
    Order(&'static str, fn(Ordering) -> bool),
    Equal,
    NotEqual,
    In,
}

impl Operator {
    pub(super) fn apply(self, left: &Value, right: &Value) -> Result<Value, String> {
        match self {
            Self::Arithmetic(arithmetic) => calculate(arithmetic, left, right),
            Self::Order(symbol, holds) => {
                meter::charge(1 + left.text_length().min(right.text_length()) / 16)?;
                let ordering = match (left, right) {
                    (Value::Number(left), Value::Number(right)) => left.compare(right),
                    _ => Some(order(left, right).ok_or_else(|| mismatch(symbol, [left, right]))?),
                };
                Ok(Value::Bool(ordering.is_some_and(holds)))
            }
            Self::Equal => equal(left, right).map(Value::Bool),
            Self::NotEqual => equal(left, right).map(|equal| Value::Bool(!equal)),
            Self::In => contains(right, left).map(Value::Bool),
        }
    }
}

fn calculate(arithmetic: Arithmetic, left: &Value, right: &Value) -> Result<Value, String> {
    meter::charge(1 + (left.text_length() + right.text_length()) / 16)?;
    let mismatch = || mismatch(arithmetic.symbol(), [left, right]);
    Ok(match (arithmetic, left, right) {
        (_, Value::Number(left), Value::Number(right)) => {
            Value::Number(arithmetic.apply(left, right).ok_or_else(mismatch)??)
        }
        (Add, Value::String(left), Value::String(right)) => {
            Value::String([&**left, right].concat().into())
        }
        (Add, Value::Bytes(left), Value::Bytes(right)) => {
            Value::Bytes([&**left, right].concat().into())
        }
        (Add, Value::List(left), Value::List(right)) => left
            .charged()?
            .chain(right.charged()?)
            .collect::<Vec<_>>()
            .into(),
        (Add, Value::Timestamp(time), Value::Duration(duration))
        | (Add, Value::Duration(duration), Value::Timestamp(time)) => {
            Value::Timestamp(time.add(*duration)?)
        }
        (Subtract, Value::Timestamp(time), Value::Duration(duration)) => {
            Value::Timestamp(time.add(-*duration)?)
        }
        (Subtract, Value::Timestamp(left), Value::Timestamp(right)) => {
            Value::Duration(left.since(*right)?)
        }
        (Add, Value::Duration(left), Value::Duration(right)) => {
            Value::Duration(time::bounded(*left + *right)?)
        }
        (Subtract, Value::Duration(left), Value::Duration(right)) => {
            Value::Duration(time::bounded(*left - *right)?)
        }
        _ => return Err(mismatch()),
    })
}

/// Orders two values, if they are of one kind and that kind has an order.
pub(super) fn order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Bool(left), Value::Bool(right)) => Some(left.cmp(right)),
        (Value::Number(left), Value::Number(right)) => Some(left.cmp(right)),
        (Value::String(left), Value::String(right)) => Some(left.cmp(right)),
        (Value::Bytes(left), Value::Bytes(right)) => Some(left.cmp(right)),
        (Value::Timestamp(left), Value::Timestamp(right)) => Some(left.cmp(right)),
        (Value::Duration(left), Value::Duration(right)) => Some(left.cmp(right)),
        _ => None,
    }
}

fn equal(left: &Value, right: &Value) -> Result<bool, String> {
    meter::charge(1 + left.text_length().min(right.text_length()) / 16)?;
    match (left, right) {
        (Value::Null, Value::Null) | (Value::Optional(None), Value::Optional(None)) => Ok(true),
        (Value::Optional(Some(left)), Value::Optional(Some(right))) => equal(left, right),
        (Value::Type(left), Value::Type(right)) => Ok(left == right),
        (Value::Number(left), Value::Number(right)) => {
            Ok(left.compare(right) == Some(Ordering::Equal))
        }
        (Value::List(left), Value::List(right)) if left.len() == right.len() => {
            all_equal(left.iter().zip(right.iter()))
        }
        (Value::Map(left), Value::Map(right)) if left.len() == right.len() => all_equal(
            left.iter()
                .zip(right.iter())
                .flat_map(|(left, right)| [(left.0, right.0), (left.1, right.1)]),
        ),
        _ => Ok(order(left, right) == Some(Ordering::Equal)),
    }
}

fn all_equal(pairs: impl Iterator<Item = (Value, Value)>) -> Result<bool, String> {
    for (left, right) in pairs {
        if !equal(&left, &right)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn contains(container: &Value, wanted: &Value) -> Result<bool, String> {
    meter::charge(1)?;
    match container {
        Value::List(list) => list
            .iter()
            .map(|item| equal(wanted, &item))
            .find(|found| *found != Ok(false))
            .unwrap_or(Ok(false)),
        Value::Map(_) => Ok(container.get(wanted)?.is_some()),
        _ => Err(mismatch("in", [wanted, container])),
    }
}
