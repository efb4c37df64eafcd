//! The folder that an attempt's process works with.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use futures::{StreamExt, TryStreamExt, stream};
use pawl_protocol::{Failure, FilePointer, Task, error_type, limits};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::attempt::Attempt;
use crate::output;

const MAX_CONCURRENT_TRANSFERS: usize = 4;
const CHECKPOINT_POLL: Duration = Duration::from_millis(250);

/// The environment variables that name a file or folder, with the names of those paths.
pub(super) const PATHS: [(&str, &str); 6] = [
    ("PAWL_INPUT", "input"),
    ("PAWL_OUTPUT", "output"),
    ("PAWL_ERROR", "error"),
    ("PAWL_CHECKPOINT", "checkpoint"),
    ("PAWL_FILES_IN", "in"),
    ("PAWL_FILES_OUT", "out"),
];

/// `$PAWL_CHECKPOINT` as JSON.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredCheckpoint {
    Text(String),
    Bytes { base64: String },
}

/// An attempt's temporary folder, which is removed when this value is dropped.
pub(super) struct AttemptFolder(TempDir);

impl AttemptFolder {
    pub(super) fn create(scratch: &Path, task: &Task) -> std::io::Result<Self> {
        let folder = Self(tempfile::tempdir_in(scratch)?);
        std::fs::write(folder.path("input"), task.input.text())?;
        ["in", "out"]
            .into_iter()
            .try_for_each(|name| std::fs::create_dir(folder.path(name)))?;
        if !task.checkpoint.is_null() {
            let bytes = match task.checkpoint.decode() {
                Ok(StoredCheckpoint::Text(text)) => text.into_bytes(),
                Ok(StoredCheckpoint::Bytes { base64 }) => BASE64_STANDARD
                    .decode(base64)
                    .map_err(std::io::Error::other)?,
                // Another kind of worker saved this checkpoint.
                Err(_) => task.checkpoint.text().into(),
            };
            std::fs::write(folder.path("checkpoint"), bytes)?;
        }
        Ok(folder)
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Reads a file, or enough of it to show that it is over the limit. A missing file is empty.
    pub(super) fn read(&self, name: &str) -> std::io::Result<Vec<u8>> {
        let path = self.path(name);
        let mut bytes = Vec::new();
        // Reading a pipe or a device could block for ever, while reading a folder gives an error
        // that names the mistake.
        if path.is_file() || path.is_dir() {
            File::open(path)?
                .take(limits::PAYLOAD as u64 + 2)
                .read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }

    pub(super) async fn fetch_inputs(&self, attempt: &Attempt) -> Result<(), Failure> {
        let fetches = attempt
            .task()
            .files
            .iter()
            .map(|name| self.fetch(attempt, name))
            .collect::<Vec<_>>();
        stream::iter(fetches)
            .buffer_unordered(MAX_CONCURRENT_TRANSFERS)
            .try_collect()
            .await
    }

    async fn fetch(&self, attempt: &Attempt, name: &str) -> Result<(), Failure> {
        let path = self.path("in").join(name);
        let made = FilePointer::check_name(name).and_then(|()| {
            path.parent()
                .map_or(Ok(()), std::fs::create_dir_all)
                .map_err(|why| why.to_string())
        });
        made.map_err(|why| {
            Failure::new(
                error_type::START_FAILED,
                format!("cannot place the file {name}: {why}"),
            )
        })?;
        attempt.download(name, &path).await
    }

    pub(super) async fn store_outputs(&self, attempt: &Attempt) -> Result<(), Failure> {
        let root = self.path("out");
        let mut files = Vec::new();
        let invalid = |why: String| output::invalid(format!("$PAWL_FILES_OUT: {why}"));
        for entry in walkdir::WalkDir::new(&root).follow_links(true) {
            let entry = entry.map_err(|why| invalid(why.to_string()))?;
            if entry.file_type().is_file() {
                let name = entry
                    .path()
                    .strip_prefix(&root)
                    .ok()
                    .and_then(Path::to_str)
                    .ok_or_else(|| invalid("a name is not UTF-8".to_owned()))?;
                files.push((name.to_owned(), entry.into_path()));
            }
            if files.len() > limits::FILES {
                return Err(Failure::too_many_files());
            }
        }
        let uploads = files
            .iter()
            .map(|(name, path)| attempt.upload(name, path))
            .collect::<Vec<_>>();
        stream::iter(uploads)
            .buffer_unordered(MAX_CONCURRENT_TRANSFERS)
            .try_collect()
            .await
    }

    /// Sends `$PAWL_CHECKPOINT` whenever it changes. Returns only if a checkpoint is over the
    /// limit.
    pub(super) async fn follow_checkpoint(&self, attempt: &Attempt) -> Failure {
        let mut seen: Option<SystemTime> = None;
        loop {
            tokio::time::sleep(CHECKPOINT_POLL).await;
            let written = std::fs::metadata(self.path("checkpoint"))
                .and_then(|file| file.modified())
                .ok();
            if written != seen {
                match self.send_checkpoint(attempt) {
                    Ok(true) => seen = written,
                    Ok(false) => {}
                    Err(failure) => return failure,
                }
            }
        }
    }

    /// Sends the checkpoint, and returns true if there was one. An empty file is still being
    /// written.
    pub(super) fn send_checkpoint(&self, attempt: &Attempt) -> Result<bool, Failure> {
        let stored = match String::from_utf8(self.read("checkpoint").unwrap_or_default()) {
            Ok(text) if text.is_empty() => return Ok(false),
            Ok(text) => StoredCheckpoint::Text(text),
            Err(other) => StoredCheckpoint::Bytes {
                base64: BASE64_STANDARD.encode(other.as_bytes()),
            },
        };
        attempt.checkpoint(&stored).map(|()| true)
    }
}
