//! The scope of an expression, and paths into it such as `steps.charge.output.id`.

use std::collections::BTreeMap;

use jiff::Timestamp;
use pawl_protocol::Payload;
use uuid::Uuid;

use super::node::Node;
use super::time::UtcTime;
use super::value::{Key, Value, unreadable};
use super::{meter, output};

/// The names that expressions can read.
pub(crate) trait Scope {
    /// Returns the value of the root of `path`. Maps in the value may leave out the keys that
    /// `path` does not lead through.
    fn get(&self, path: &Path) -> Option<Datum<'_>>;

    /// Returns a new random UUID.
    fn uuid(&self) -> Uuid;
}

/// A value in scope. A payload is parsed only if an expression looks into it.
pub(crate) enum Datum<'a> {
    Payload(Payload),
    Value(Value),
    Map(Vec<(&'a str, Datum<'a>)>),
}

impl Datum<'_> {
    pub(crate) fn of(payload: &Payload) -> Self {
        Self::Payload(payload.clone())
    }

    /// Wraps an integer that Pawl counts. Unlike a number in a payload, this integer divides as
    /// CEL's integers do.
    pub(crate) fn int(int: i64) -> Self {
        Self::Value(int.into())
    }

    pub(crate) fn text(text: &str) -> Self {
        Self::Value(text.into())
    }

    pub(crate) fn time(time: Timestamp) -> Self {
        Self::Value(Value::Timestamp(UtcTime::from(time)))
    }

    pub(super) fn is_null(&self) -> bool {
        matches!(self, Self::Value(Value::Null))
            || matches!(self, Self::Payload(payload) if payload.is_null())
    }

    /// Returns the part at `key`, if there is one.
    pub(super) fn part(self, key: &Value) -> Result<Option<Self>, String> {
        Ok(match self {
            Self::Map(map) => map
                .into_iter()
                .find(|(name, _)| key.as_str() == Some(name))
                .map(|(_, part)| part),
            other => other.into_value()?.get(key)?.map(Self::Value),
        })
    }

    pub(super) fn into_value(self) -> Result<Value, String> {
        match self {
            Self::Payload(payload) => payload.json().map(Value::from).map_err(unreadable),
            Self::Value(value) => Ok(value),
            Self::Map(map) => {
                meter::charge(map.len())?;
                let entries = map
                    .into_iter()
                    .map(|(key, datum)| Ok((Key::String(key.into()), datum.into_value()?)));
                entries
                    .collect::<Result<BTreeMap<_, _>, String>>()
                    .map(Value::from)
            }
        }
    }

    pub(super) fn into_payload(self) -> Result<Payload, String> {
        match self {
            Self::Payload(payload) => Ok(payload),
            Self::Value(value) => output::payload(&value),
            Self::Map(map) => {
                let entries = map
                    .into_iter()
                    .map(|(key, datum)| Ok((key, datum.into_payload()?)));
                Ok(Payload::of(
                    &entries.collect::<Result<BTreeMap<_, _>, String>>()?,
                ))
            }
        }
    }
}

/// A name in scope and the keys that follow it.
#[derive(Debug)]
pub(crate) struct Path {
    pub root: String,
    /// Each key is a literal, or is worked out as in `input.files[index + 1]`.
    pub segments: Vec<Node>,
}

impl Path {
    /// Returns the key at `position`, if that key is a literal name.
    pub(crate) fn key(&self, position: usize) -> Option<&str> {
        match self.segments.get(position)? {
            Node::Literal(key) => key.as_str(),
            _ => None,
        }
    }

    pub(super) fn is_literal(&self) -> bool {
        self.segments
            .iter()
            .all(|segment| matches!(segment, Node::Literal(_)))
    }

    /// Writes the root and the first `length` keys, for a message.
    pub(super) fn prefix(&self, length: usize) -> String {
        let keys = self.segments[..length].iter().map(|segment| match segment {
            Node::Literal(Value::String(key)) => format!(".{key}"),
            Node::Literal(index) => format!("[{index}]"),
            _ => "[…]".to_owned(),
        });
        format!("{}{}", self.root, keys.collect::<String>())
    }
}
