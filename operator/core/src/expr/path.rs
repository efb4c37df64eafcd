//! Reading a part of the scope, such as `steps.charge.output.id`, without touching the rest.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;

use jiff::Timestamp;
use pawl_protocol::Payload;
use serde_json::Value;
use uuid::Uuid;

/// What expressions can read.
pub(crate) trait Scope: Sync + Send {
    /// The value of the name `root`. Given a `key`, a map may leave out its other keys.
    fn get(&self, root: &str, key: Option<&str>) -> Option<Datum<'_>>;

    /// A new random UUID.
    fn uuid(&self) -> Uuid;
}

/// A value in scope.
#[derive(Clone)]
pub(crate) enum Datum<'a> {
    Payload(&'a Payload),
    Json(Cow<'a, Value>),
    Time(Timestamp),
    Map(BTreeMap<&'a str, Datum<'a>>),
}

impl<'a> Datum<'a> {
    pub(crate) fn of(value: impl Into<Value>) -> Self {
        Self::Json(Cow::Owned(value.into()))
    }

    /// The part at `key`, if there is one.
    fn part(self, key: &Value) -> Result<Option<Self>, String> {
        let within = |value: &'a Value| {
            let part = match (value, key) {
                (Value::Object(map), Value::String(key)) => map.get(key),
                (Value::Array(list), key) => key.as_u64().and_then(|index| list.get(usize::try_from(index).ok()?)),
                _ => None,
            };
            part.map(|part| Self::Json(Cow::Borrowed(part)))
        };
        Ok(match self {
            Self::Payload(payload) => within(payload.value()?),
            Self::Json(Cow::Borrowed(value)) => within(value),
            Self::Map(mut map) => key.as_str().and_then(|key| map.remove(key)),
            Self::Json(Cow::Owned(value)) => match Datum::Json(Cow::Borrowed(&value)).part(key)? {
                Some(Datum::Json(part)) => Some(Self::of(part.into_owned())),
                _ => None,
            },
            Self::Time(_) => None,
        })
    }
}

/// A name in scope and the keys that follow it.
#[derive(Debug)]
pub(crate) struct Path {
    pub root: String,
    pub segments: Vec<Segment>,
}

#[derive(Debug)]
pub(crate) enum Segment {
    Key(Value),
    /// A key that is itself read from the scope, as in `input.files[index]`.
    Lookup(Path),
}

impl Path {
    /// The key at `position`, if it is written out as a name.
    pub(crate) fn key(&self, position: usize) -> Option<&str> {
        match self.segments.get(position)? {
            Segment::Key(key) => key.as_str(),
            Segment::Lookup(_) => None,
        }
    }

    /// This path and those within it.
    pub(super) fn with_lookups(&self) -> Vec<&Self> {
        let inner = self.segments.iter().flat_map(|segment| match segment {
            Segment::Key(_) => Vec::new(),
            Segment::Lookup(path) => path.with_lookups(),
        });
        std::iter::once(self).chain(inner).collect()
    }

    pub(super) fn read<T>(&self, scope: &dyn Scope, convert: fn(&Datum) -> Result<T, String>) -> Result<T, String> {
        convert(&self.find(scope)?.map_err(|missing| missing.why)?)
    }

    /// Whether the last key is there. The keys before it must be.
    pub(super) fn exists(&self, scope: &dyn Scope) -> Result<bool, String> {
        match self.find(scope)? {
            Ok(_) => Ok(true),
            Err(missing) if missing.position + 1 == self.segments.len() => Ok(false),
            Err(missing) => Err(missing.why),
        }
    }

    fn find<'a>(&self, scope: &'a dyn Scope) -> Result<Result<Datum<'a>, Missing>, String> {
        let mut datum = scope.get(&self.root, self.key(0)).ok_or_else(|| format!("{} is not in scope", self.root))?;
        for (position, segment) in self.segments.iter().enumerate() {
            let key = match segment {
                Segment::Key(key) => Cow::Borrowed(key),
                Segment::Lookup(path) => Cow::Owned(path.read(scope, super::convert::to_payload)?.value()?.clone()),
            };
            match datum.part(&key)? {
                Some(part) => datum = part,
                None => return Ok(Err(Missing { position, why: format!("{} has no {key}", self.up_to(position)) })),
            }
        }
        Ok(Ok(datum))
    }

    fn up_to(&self, end: usize) -> String {
        self.segments[..end].iter().fold(self.root.clone(), |mut text, segment| {
            let _ = match segment {
                Segment::Key(Value::String(key)) => write!(text, ".{key}"),
                Segment::Key(index) => write!(text, "[{index}]"),
                Segment::Lookup(path) => write!(text, "[{}]", path.up_to(path.segments.len())),
            };
            text
        })
    }
}

struct Missing {
    position: usize,
    why: String,
}
