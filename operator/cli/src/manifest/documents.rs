//! Reads a file, and parses its documents into JSON values.

use std::io::Read;
use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use super::yaml::{self, Document, Notation, ParseError};
use super::{scalars, syntax};
use crate::error::bad_input;

const MAX_FILE: u64 = 64 << 20;

pub(super) struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// Reads UTF-8, or UTF-16 that has a byte-order mark. `-` is stdin.
    pub(super) fn read(path: &Path) -> Result<Self> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin {
            "stdin".to_owned()
        } else {
            path.display().to_string()
        };
        let mut bytes = Vec::new();
        let read = match is_stdin {
            true => std::io::stdin().take(MAX_FILE + 1).read_to_end(&mut bytes),
            false => std::fs::File::open(path)
                .and_then(|file| file.take(MAX_FILE + 1).read_to_end(&mut bytes)),
        };
        if read.map_err(|why| bad_input(format!("cannot read {name}: {why}")))? as u64 > MAX_FILE {
            return Err(bad_input(format!(
                "{name} is over the limit of 64 MiB for a file; a definition is limited to 1 MiB"
            )));
        }
        match encoding_rs::UTF_8.decode(&bytes) {
            // kubectl adds a final newline, which becomes part of a block scalar on the last line.
            (text, _, false) if !text.ends_with('\n') => Ok(Self {
                name,
                text: text.into_owned() + "\n",
            }),
            (text, _, false) => Ok(Self {
                name,
                text: text.into_owned(),
            }),
            (text, ..) => {
                let line = 1 + text
                    .split(char::REPLACEMENT_CHARACTER)
                    .next()
                    .unwrap_or_default()
                    .matches('\n')
                    .count();
                Err(bad_input(format!(
                    "{name}:{line}: this is not UTF-8; save the file as UTF-8"
                )))
            }
        }
    }

    pub(super) fn documents(&self) -> Result<Vec<Document>, ParseError> {
        if let Some(documents) = self.json() {
            return Ok(documents);
        }
        match syntax::unreadable_character(&self.text) {
            Some((at, why)) => Err(ParseError { at, why }),
            None => yaml::documents(&self.text, 0, Notation::Yaml).map_err(|error| {
                let cause = syntax::no_break_space(&self.text[..error.at]);
                cause.map_or(error, |(at, why)| ParseError { at, why })
            }),
        }
    }

    /// Parses a sequence of JSON objects, which kubectl accepts although it is not valid YAML.
    fn json(&self) -> Option<Vec<Document>> {
        let mut values = serde_json::Deserializer::from_str(&self.text).into_iter();
        let mut documents = Vec::new();
        loop {
            let start = values.byte_offset();
            let Some(value) = values.next() else {
                return Some(documents);
            };
            let mut value = value.ok().filter(Value::is_object)?;
            drop_zero_fractions(&mut value);
            // The YAML parser gives only the positions and the problems, as it refuses a few things
            // that JSON allows.
            let parsed = yaml::documents(
                &self.text[start..values.byte_offset()],
                start,
                Notation::Json,
            );
            documents.push(Document {
                value,
                ..parsed
                    .ok()
                    .and_then(|mut parsed| parsed.pop())
                    .unwrap_or_default()
            });
        }
    }
}

fn drop_zero_fractions(value: &mut Value) {
    match value {
        Value::Array(list) => list.iter_mut().for_each(drop_zero_fractions),
        Value::Object(map) => map.values_mut().for_each(drop_zero_fractions),
        Value::Number(number) if !number.is_i64() => {
            *value = scalars::float(number.as_f64().unwrap_or_default())
        }
        _ => {}
    }
}
