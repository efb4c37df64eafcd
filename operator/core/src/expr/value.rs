//! The values of expressions. A clone shares its parts, and a list or a map of data is read in
//! place.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use jiff::SignedDuration;
use pawl_protocol::{Json, clipped};

use super::meter;
use super::number::Number;
use super::time::UtcTime;

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Null,
    Bool(bool),
    Number(Number),
    String(Arc<str>),
    Bytes(Arc<[u8]>),
    Timestamp(UtcTime),
    Duration(SignedDuration),
    List(List),
    Map(Map),
    Optional(Option<Arc<Value>>),
    /// A type, by its name in [`TYPES`].
    Type(&'static str),
}

pub(super) const TYPES: [&str; 13] = [
    "bool",
    "bytes",
    "double",
    "int",
    "list",
    "map",
    "null_type",
    "optional_type",
    "string",
    "type",
    "uint",
    DURATION,
    TIMESTAMP,
];
const DURATION: &str = "google.protobuf.Duration";
const TIMESTAMP: &str = "google.protobuf.Timestamp";

#[derive(Clone, Debug)]
pub(crate) enum List {
    Data(Arc<[Json]>),
    Built(Arc<Vec<Value>>),
}

#[derive(Clone, Debug)]
pub(crate) enum Map {
    Data(Arc<BTreeMap<Arc<str>, Json>>),
    /// The entries in the order of their keys. A tree would take a kilobyte for the smallest map.
    Built(Arc<[(Key, Value)]>),
}

/// A key of a map. Equal numbers are one key, whatever their types.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Number(Number),
    Bool(bool),
    String(Arc<str>),
}

impl Value {
    pub(super) fn optional(value: Option<Self>) -> Self {
        Self::Optional(value.map(Arc::new))
    }

    pub(super) fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// Returns the name that `type()` gives. A number of data is a double, whether or not it is
    /// whole.
    pub(super) fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null_type",
            Self::Bool(_) => "bool",
            Self::Number(Number::Int(_)) => "int",
            Self::Number(Number::Uint(_)) => "uint",
            Self::Number(_) => "double",
            Self::String(_) => "string",
            Self::Bytes(_) => "bytes",
            Self::Timestamp(_) => TIMESTAMP,
            Self::Duration(_) => DURATION,
            Self::List(_) => "list",
            Self::Map(_) => "map",
            Self::Optional(_) => "optional_type",
            Self::Type(_) => "type",
        }
    }

    /// Returns the name that messages give the type.
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Number(Number::Data(..)) => "number",
            Self::Timestamp(_) => "timestamp",
            Self::Duration(_) => "duration",
            Self::Optional(_) => "optional",
            other => other.type_name(),
        }
    }

    /// Returns the length in bytes of the value's own text. An operation that reads the text is
    /// charged for this length.
    pub(super) fn text_length(&self) -> usize {
        match self {
            Self::String(text) => text.len(),
            Self::Bytes(bytes) => bytes.len(),
            Self::Number(number) => number.text().map_or(0, str::len),
            _ => 0,
        }
    }

    /// Returns the item or entry at `key`, if this is a list or a map that has one.
    pub(super) fn get(&self, key: &Self) -> Result<Option<Self>, String> {
        meter::charge_text(key.text_length())?;
        Ok(match (self, key) {
            (Self::List(list), Self::Number(index)) => index
                .whole()
                .and_then(|index| list.get(index.try_into().ok()?)),
            (Self::Map(Map::Data(map)), Self::String(key)) => map.get(key).map(Self::from),
            (Self::Map(Map::Built(map)), key) => {
                let found = Key::of(key)
                    .and_then(|key| map.binary_search_by(|(other, _)| other.cmp(&key)).ok());
                found.map(|position| map[position].1.clone())
            }
            _ => None,
        })
    }
}

impl List {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Data(items) => items.len(),
            Self::Built(items) => items.len(),
        }
    }

    pub(super) fn get(&self, index: usize) -> Option<Value> {
        match self {
            Self::Data(items) => items.get(index).map(Value::from),
            Self::Built(items) => items.get(index).cloned(),
        }
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = Value> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    /// Iterates, having charged for every item.
    pub(super) fn charged(&self) -> Result<impl DoubleEndedIterator<Item = Value>, String> {
        meter::charge(self.len()).map(|()| self.iter())
    }
}

impl Map {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Data(entries) => entries.len(),
            Self::Built(entries) => entries.len(),
        }
    }

    /// Iterates in the order of the keys.
    pub(super) fn iter(&self) -> Box<dyn Iterator<Item = (Value, Value)> + '_> {
        match self {
            Self::Data(map) => Box::new(
                map.iter()
                    .map(|(key, value)| (Value::String(key.clone()), value.into())),
            ),
            Self::Built(map) => Box::new(
                map.iter()
                    .map(|(key, value)| (key.clone().into(), value.clone())),
            ),
        }
    }
}

impl Key {
    fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Bool(bool) => Some(Self::Bool(*bool)),
            Value::Number(number) => Some(Self::Number(number.clone())),
            Value::String(text) => Some(Self::String(text.clone())),
            _ => None,
        }
    }
}

/// Adds an entry to a map that is being built.
pub(super) fn insert(
    map: &mut BTreeMap<Key, Value>,
    key: &Value,
    value: Value,
) -> Result<(), String> {
    meter::charge(1 + key.text_length() / 16)?;
    let valid = Key::of(key).filter(|key| !matches!(key, Key::Number(Number::Double(_))));
    let valid = valid.ok_or_else(|| {
        format!(
            "a map's key is a string, an integer or a bool, not {}",
            key.kind()
        )
    })?;
    map.insert(valid, value)
        .map_or(Ok(()), |_| Err(format!("the map has the key {key} twice")))
}

/// Reports that no form of a function or an operator takes these operands.
pub(super) fn mismatch<'a>(name: &str, operands: impl IntoIterator<Item = &'a Value>) -> String {
    let kinds: Vec<_> = operands.into_iter().map(Value::kind).collect();
    let advice = if kinds.contains(&"optional") {
        "; take the value of an optional with orValue()"
    } else {
        ""
    };
    match kinds.split_last() {
        None => format!("`{name}` needs an argument"),
        Some((last, [])) => format!("`{name}` does not apply to {last}{advice}"),
        Some((last, others)) => format!(
            "`{name}` does not apply to {} and {last}{advice}",
            others.join(", ")
        ),
    }
}

/// Reports well-formed JSON that cannot be parsed.
pub(super) fn unreadable(why: &str) -> String {
    format!(
        "the data nests over 127 levels deep, or has a number or a string that cannot be read \
         ({why})"
    )
}

/// Writes a string, a number or a bool briefly, for a message. Any other value is named by its
/// type.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(bool) => bool.fmt(f),
            Self::Number(number) => f.write_str(&clipped(&number.digits(), 64)),
            Self::String(text) => serde_json::Value::from(clipped(text, 64)).fmt(f),
            other => f.write_str(other.kind()),
        }
    }
}

impl From<&Json> for Value {
    fn from(json: &Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(bool) => Self::Bool(*bool),
            Json::Number(text, double) => Self::Number(Number::written(text, *double)),
            Json::String(text) => Self::String(text.clone()),
            Json::List(items) => Self::List(List::Data(items.clone())),
            Json::Map(entries) => Self::Map(Map::Data(entries.clone())),
        }
    }
}

impl From<Key> for Value {
    fn from(key: Key) -> Self {
        match key {
            Key::Bool(bool) => Self::Bool(bool),
            Key::Number(number) => Self::Number(number),
            Key::String(text) => Self::String(text),
        }
    }
}

impl From<i64> for Value {
    fn from(int: i64) -> Self {
        Self::Number(Number::Int(int))
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<Vec<Self>> for Value {
    fn from(items: Vec<Self>) -> Self {
        Self::List(List::Built(items.into()))
    }
}

impl From<BTreeMap<Key, Self>> for Value {
    fn from(entries: BTreeMap<Key, Self>) -> Self {
        Self::Map(Map::Built(entries.into_iter().collect()))
    }
}
