//! The data of each released format version must open in this version, and run on as it would have
//! then.
//!
//! `e2e/formats/VERSION` has an export and a dump of the same runs, and what that version made of
//! them. None of those files is ever changed. `PAWL_RECORD_FORMAT=FOLDER` records a new set.

mod finish;
mod record;
mod worker;

use std::path::PathBuf;

use pawl_e2e::{Database, Dev, repository};
use serde_json::Value;

use self::finish::{LATE, run_on};
use crate::support::*;

const KEEP_FOR_EVER: &str = "--retention 36500d";

fn versions() -> Vec<PathBuf> {
    let entries = std::fs::read_dir(repository("e2e/formats"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let folders: Vec<_> = entries.filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    folders
}

async fn assert_runs_on_as_recorded(dev: &Dev, version: PathBuf) {
    let expected: Value =
        serde_json::from_slice(&std::fs::read(version.join("expected.json")).unwrap()).unwrap();
    let found = run_on(dev).await;
    for (part, expected) in expected.as_object().unwrap() {
        assert!(
            found[part] == *expected,
            "{part} should be {expected:#}\nbut is {:#}",
            found[part]
        );
    }
}

#[tokio::test]
async fn the_export_of_each_version_opens_and_runs_on() {
    if let Some(target) = std::env::var_os("PAWL_RECORD_FORMAT") {
        record::record(target.as_ref()).await;
    }
    for version in versions() {
        let folder = Folder::new();
        let dev = folder.dev_with(LATE, KEEP_FOR_EVER);
        dev.pawl(&[
            "admin",
            "import",
            version.join("export.ndjson").to_str().unwrap(),
        ])
        .text();
        assert_runs_on_as_recorded(&dev, version).await;
    }
}

#[tokio::test]
async fn the_database_of_each_version_is_migrated_and_runs_on() {
    for version in versions() {
        let folder = Folder::new();
        let database = Database::start().unwrap();
        let mut psql = database.tool("psql").unwrap();
        psql.args(["-v", "ON_ERROR_STOP=1", &database.url_at(database.address)]);
        output_of(psql.stdin(std::fs::File::open(version.join("database.sql")).unwrap())).text();
        assert_runs_on_as_recorded(&folder.dev_on(&database, LATE, KEEP_FOR_EVER), version).await;
    }
}
