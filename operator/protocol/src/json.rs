//! Parsed JSON that keeps the text of its numbers, which `serde_json::Value` rounds to 64 bits.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

/// A JSON value whose clones share their parts. The value serializes compactly, with keys in order
/// and numbers as they were written.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Json {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number's text, and the nearest double.
    #[serde(serialize_with = "serialize_number")]
    Number(Arc<str>, f64),
    /// A string.
    String(Arc<str>),
    /// An array.
    List(Arc<[Json]>),
    /// An object.
    Map(Arc<BTreeMap<Arc<str>, Json>>),
}

impl Json {
    /// Parses JSON text. Fails on more than 127 levels of nesting, and on a number beyond the range
    /// of a double.
    pub fn parse(text: &str) -> serde_json::Result<Self> {
        let mut deserializer = serde_json::Deserializer::from_str(text);
        let json = Numbers(text).deserialize(&mut deserializer)?;
        deserializer.end().map(|()| json)
    }
}

fn serialize_number<S: Serializer>(text: &str, _: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serde_json::from_str::<&RawValue>(text)
        .map_err(serde::ser::Error::custom)?
        .serialize(serializer)
}

/// Iterates over the text of each number in JSON text.
///
/// `serde_json` gives a visitor only the value of a number, so this visitor finds the text by
/// keeping pace with it.
pub(crate) struct Numbers<'a>(pub &'a str);

impl<'a> Iterator for Numbers<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let mut in_string = false;
        let mut is_escaped = false;
        let start = self.0.bytes().position(|byte| {
            in_string ^= byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            !in_string && matches!(byte, b'-' | b'0'..=b'9')
        })?;
        let rest = &self.0[start..];
        let length = rest
            .find(|c| !matches!(c, '0'..='9' | '-' | '+' | '.' | 'e' | 'E'))
            .unwrap_or(rest.len());
        self.0 = &rest[length..];
        Some(&rest[..length])
    }
}

impl<'de> DeserializeSeed<'de> for &mut Numbers<'_> {
    type Value = Json;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Json, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Numbers<'_> {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E: Error>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Json, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Json, E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Json, E> {
        self.next()
            .map(|text| Json::Number(text.into(), value))
            .ok_or_else(|| E::custom("invalid number"))
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Json, E> {
        Ok(Json::String(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Json, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = access.next_element_seed(&mut *self)? {
            list.push(item);
        }
        Ok(Json::List(list.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Json, A::Error> {
        let mut map = BTreeMap::new();
        while let Some(key) = access.next_key()? {
            map.insert(key, access.next_value_seed(&mut *self)?);
        }
        Ok(Json::Map(map.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_their_text_whatever_the_strings_around_them_hold() {
        let text = r#"{"b 1": [20.00, "2\"3", "\\", -1E+2, true, false],
            "a": 1, "a": 123456789012345678901234}"#;
        assert_eq!(
            serde_json::to_string(&Json::parse(text).unwrap()).unwrap(),
            r#"{"a":123456789012345678901234,"b 1":[20.00,"2\"3","\\",-1E+2,true,false]}"#
        );
    }
}
