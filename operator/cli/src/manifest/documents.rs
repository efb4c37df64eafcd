//! From bytes to JSON values.

use std::io::Read;
use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use super::positions::Positions;
use super::render::Report;
use crate::bad_input;

const MAX_FILE: u64 = 64 << 20;
/// More values than the largest resource can have, so that only a runaway meets it.
const MAX_NODES: usize = 4_000_000;

pub(super) struct Source {
    pub name: String,
    pub text: String,
}

pub(super) struct Document {
    pub value: Value,
    pub positions: Positions,
}

impl Source {
    /// Reads UTF-8, or UTF-16 that has a byte-order mark. `-` is stdin.
    pub(super) fn read(path: &Path) -> Result<Self> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "stdin".to_owned() } else { path.display().to_string() };
        let mut bytes = Vec::new();
        let read = match is_stdin {
            true => std::io::stdin().take(MAX_FILE + 1).read_to_end(&mut bytes),
            false => std::fs::File::open(path).and_then(|file| file.take(MAX_FILE + 1).read_to_end(&mut bytes)),
        };
        if read.map_err(|why| bad_input(format!("cannot read {name}: {why}")))? as u64 > MAX_FILE {
            return Err(bad_input(format!(
                "{name} is over the limit of 64 MiB for a file; a definition is limited to 1 MiB"
            )));
        }
        match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => Ok(Self { name, text: text.into_owned() }),
            (text, ..) => {
                let line = 1 + text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().matches('\n').count();
                Err(bad_input(format!("{name}:{line}: this is not UTF-8; save the file as UTF-8")))
            }
        }
    }

    /// Its documents. If it cannot be parsed, `report` is told and there are none.
    pub(super) fn documents(&self, report: &mut Report) -> Vec<Document> {
        self.json().map_or_else(|| self.yaml(), Ok).unwrap_or_else(|(at, why)| {
            report.add_unparsed(self, at, &why);
            Vec::new()
        })
    }

    /// kubectl takes JSON objects one after another, which is not YAML.
    fn json(&self) -> Option<Vec<Document>> {
        let (mut values, mut documents) = (serde_json::Deserializer::from_str(&self.text).into_iter(), Vec::new());
        loop {
            let start = values.byte_offset();
            let Some(value) = values.next() else { return Some(documents) };
            let value = value.ok().filter(Value::is_object)?;
            documents.push(Document {
                value,
                positions: Positions::of(&self.text[start..values.byte_offset()], start).pop().unwrap_or_default(),
            });
        }
    }

    fn yaml(&self) -> Result<Vec<Document>, (usize, String)> {
        let options = serde_saphyr::options! {
            budget: serde_saphyr::budget! {
                max_nodes: MAX_NODES, max_events: 2 * MAX_NODES, max_depth: 120, max_documents: 1_000_000, enforce_alias_anchor_ratio: false,
            },
            legacy_octal_numbers: true,
            skip_null_documents: false,
            with_snippet: false,
        };
        let values: Vec<Value> = serde_saphyr::from_multiple_with_options(&self.text, options).map_err(|error| {
            let chars = error.location().map_or(0, |location| location.span().offset() as usize);
            let at = self.text.char_indices().nth(chars).map_or(self.text.len(), |(at, _)| at);
            (at, error.render_with_formatter(&serde_saphyr::UserMessageFormatter))
        })?;
        let positions = Positions::of(&self.text, 0).into_iter().chain(std::iter::repeat_with(Positions::default));
        Ok(values.into_iter().zip(positions).map(|(value, positions)| Document { value, positions }).collect())
    }
}
