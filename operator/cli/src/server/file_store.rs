//! Opens the object store that holds the files of runs.

use std::collections::BTreeMap;

use anyhow::Result;
use pawl_engine::FileStore;

use crate::error::bad_input;

/// Returns the environment variables that hold an object store's settings and credentials.
pub(crate) fn file_store_variables() -> BTreeMap<String, String> {
    let is_for_a_store = |name: &str| {
        ["AWS_", "GOOGLE_", "AZURE_"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
    };
    let texts = std::env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    texts.filter(|(name, _)| is_for_a_store(name)).collect()
}

pub(crate) fn open_file_store(url: &str) -> Result<FileStore> {
    FileStore::open(url, file_store_variables())
        .map_err(|why| bad_input(format!("cannot use the store for files: {why}")))
}
