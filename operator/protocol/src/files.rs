//! Pointers to files in the object store.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::ids::AttemptId;
use crate::text::clipped;

/// A stored file, written `pawl://SET/NAME`. A set is the files of one attempt or of one upload.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilePointer {
    /// The attempt that wrote the file. An upload has an id of the same form, which belongs to no
    /// run.
    pub set: AttemptId,
    /// The file's path within the set.
    pub name: String,
}

impl FilePointer {
    /// The prefix of every pointer.
    pub const SCHEME: &str = "pawl://";

    /// Checks a path within a set or within `$PAWL_FILES_IN`. The path must not lead outside that
    /// directory.
    pub fn check_name(name: &str) -> Result<(), String> {
        let is_plain = |part: &str| {
            !matches!(part, "" | "." | "..")
                && part.len() <= 255
                && !part.contains(char::is_control)
        };
        if name.len() <= 800 && name.split('/').all(is_plain) {
            return Ok(());
        }
        Err(format!(
            "{:?} is not a file's name: use a relative path of up to 800 bytes, 255 in each \
             part, with no `..` and no control characters",
            clipped(name, 100)
        ))
    }

    /// Percent-encodes `name` for use in a URL.
    pub fn escape(name: &str) -> String {
        const KEPT: percent_encoding::AsciiSet = percent_encoding::NON_ALPHANUMERIC
            .remove(b'/')
            .remove(b'.')
            .remove(b'-');
        percent_encoding::utf8_percent_encode(name, &KEPT).to_string()
    }
}

impl fmt::Display for FilePointer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}/{}", Self::SCHEME, self.set, self.name)
    }
}

impl FromStr for FilePointer {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text
            .strip_prefix(Self::SCHEME)
            .and_then(|rest| rest.split_once('/'));
        let parts = parts.and_then(|(set, name)| Some((set.parse().ok()?, name)));
        let (set, name) = parts.ok_or_else(|| {
            format!(
                "{:?} is not a file from steps.NAME.files or `pawl files upload`",
                clipped(text, 100)
            )
        })?;
        Self::check_name(name).map(|()| Self {
            set,
            name: name.to_owned(),
        })
    }
}

impl Serialize for FilePointer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for FilePointer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(serde::de::Error::custom)
    }
}
