use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::json::{Json, Numbers};

/// A JSON value that is kept as its original text, and parsed only if something looks inside.
/// Clones share the text.
///
/// Deserializing a payload needs `serde_json` itself, so a payload cannot be below `flatten` or an
/// untagged enum.
#[derive(Clone)]
pub struct Payload(Arc<Inner>);

struct Inner {
    text: Box<RawValue>,
    value: OnceLock<Box<Result<Value, String>>>,
    json: OnceLock<Box<Result<Json, String>>>,
}

impl Payload {
    /// Returns JSON's `null`.
    pub fn null() -> Self {
        static NULL: LazyLock<Payload> = LazyLock::new(|| RawValue::NULL.to_owned().into());
        NULL.clone()
    }

    /// Serializes `value`.
    ///
    /// # Panics
    ///
    /// If `value` is not JSON-shaped, such as a map with lists for keys.
    pub fn of(value: &impl Serialize) -> Self {
        serde_json::value::to_raw_value(value)
            .expect("the value is JSON-shaped")
            .into()
    }

    /// Reads JSON text.
    pub fn parse(text: &[u8]) -> serde_json::Result<Self> {
        serde_json::from_slice(text)
    }

    /// Returns the JSON text.
    pub fn text(&self) -> &str {
        self.0.text.get()
    }

    /// Returns the size of the JSON text in bytes.
    pub fn size(&self) -> usize {
        self.text().len()
    }

    /// Returns true if this is `null`.
    pub fn is_null(&self) -> bool {
        self.text() == "null"
    }

    /// Returns the parsed value, with its numbers rounded to 64 bits. Well-formed text can still
    /// nest too deeply or hold a number out of range.
    pub fn value(&self) -> Result<&Value, &str> {
        let parsed = self
            .0
            .value
            .get_or_init(|| Box::new(self.decode().map_err(|error| error.to_string())));
        parsed.as_ref().as_ref().map_err(String::as_str)
    }

    /// Returns the parsed value, with its numbers as they were written. Fails in the same cases as
    /// [`Self::value`].
    pub fn json(&self) -> Result<&Json, &str> {
        let parsed = self
            .0
            .json
            .get_or_init(|| Box::new(Json::parse(self.text()).map_err(|error| error.to_string())));
        parsed.as_ref().as_ref().map_err(String::as_str)
    }

    /// Returns a text to compare or digest, in which spacing and the order of keys make no
    /// difference.
    ///
    /// Integers beyond 64 bits keep their digits, so that payloads with different ids have
    /// different texts.
    pub fn canonical_text(&self) -> String {
        let is_long_integer = |number: &str| {
            !number.contains(['.', 'e', 'E'])
                && number.parse::<i64>().is_err()
                && number.parse::<u64>().is_err()
        };
        let text = if Numbers(self.text()).any(is_long_integer) {
            Json::parse(self.text()).and_then(|json| serde_json::to_string(&json))
        } else {
            self.decode().map(|value: Value| value.to_string())
        };
        text.unwrap_or_else(|_| self.text().to_owned())
    }

    /// Deserializes the text as a `T`.
    pub fn decode<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        serde_json::from_str(self.text())
    }
}

impl From<Box<RawValue>> for Payload {
    fn from(text: Box<RawValue>) -> Self {
        Self(Arc::new(Inner {
            text,
            value: OnceLock::new(),
            json: OnceLock::new(),
        }))
    }
}

impl Default for Payload {
    fn default() -> Self {
        Self::null()
    }
}

impl PartialEq for Payload {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl fmt::Debug for Payload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl Serialize for Payload {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.text.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Payload {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Box::<RawValue>::deserialize(deserializer).map(Self::from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_passes_through_unchanged() {
        let text = r#"{"b": 123456789012345678901234567890, "a": "\u0000"}"#;
        assert_eq!(
            serde_json::to_string(&Payload::parse(text.as_bytes()).unwrap()).unwrap(),
            text
        );
    }

    #[test]
    fn the_canonical_text_ignores_spelling_but_no_digit_of_an_id() {
        let canonical = |text: &str| Payload::parse(text.as_bytes()).unwrap().canonical_text();
        assert_eq!(
            canonical(r#"{"b": 20.50, "a": "\u0041"}"#),
            r#"{"a":"A","b":20.5}"#
        );
        assert_eq!(
            canonical("[ 123456789012345678901234 ]"),
            "[123456789012345678901234]"
        );
    }

    #[test]
    fn deep_nesting_fails_only_when_read() {
        let deep = Payload::parse(("[".repeat(100_000) + &"]".repeat(100_000)).as_bytes()).unwrap();
        assert!(deep.value().unwrap_err().contains("recursion limit"));
    }
}
