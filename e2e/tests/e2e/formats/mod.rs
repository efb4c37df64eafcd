//! What each released format version stored must open in this one, and run on as it would have then.
//!
//! `e2e/formats/VERSION` has an export and a dump of the same runs, and what that version made of them. None of those
//! files is ever changed. `PAWL_RECORD_FORMAT=FOLDER` records a new set.

mod record;
mod worker;

use std::collections::BTreeMap;
use std::path::PathBuf;

use pawl_e2e::{Database, Dev, repository};
use serde_json::{Value, json};

use self::worker::Worker;
use crate::support::*;

/// The template that the stored runs are waiting for.
const LATE: &str = "{apiVersion: pawl.dev/v1alpha1, kind: WorkflowTemplate, metadata: {name: late},
  spec: {steps: [{name: nap, sleep: 0s}]}}";
const KEEP_FOR_EVER: &str = "--retention 36500d";

fn versions() -> Vec<PathBuf> {
    let entries = std::fs::read_dir(repository("e2e/formats"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let folders: Vec<_> = entries.filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    folders
}

async fn names(dev: &Dev, query: &str) -> Vec<String> {
    let (_, page) = dev.get(&format!("runs?limit=1000&{query}")).await.unwrap();
    page["runs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|run| run["name"].as_str().unwrap().to_owned())
        .collect()
}

/// What users see of each of `runs`, without the parts that depend on the time.
async fn describe(dev: &Dev, runs: &[String], fields: &[&str]) -> BTreeMap<String, Vec<String>> {
    let mut described = BTreeMap::new();
    for run in runs {
        let view = dev.view(run).await;
        described.insert(
            run.clone(),
            fields
                .iter()
                .map(|field| format!("{field}: {}", view[field]))
                .collect(),
        );
    }
    described
}

/// Serves every task and sends every awaited signal, until no run is open.
async fn finish_all(dev: &Dev, workers: &mut [Worker]) {
    eventually("every run to end", async || {
        for worker in &mut *workers {
            worker.finish(dev, |_| true).await;
        }
        let open = names(dev, "phase=Running").await;
        for run in open.iter().filter(|run| !run.starts_with("tick")) {
            let view = dev.view(run).await;
            let waits = view["waiting"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|wait| wait["for"].as_str());
            // The run may end before any of these calls arrives.
            for signal in waits.filter_map(|what| what.strip_prefix("signal ")) {
                dev.post(&format!("runs/{run}/signals/{signal}"), json!("sent"))
                    .await
                    .unwrap();
            }
            dev.post(&format!("runs/{run}/resume"), json!(null))
                .await
                .unwrap();
        }
        open.iter().all(|run| run.starts_with("tick")).then_some(())
    })
    .await;
}

/// Takes the stored runs to their ends, then retries those that did not succeed, and gives all that came of it.
async fn run_on(dev: &Dev) -> Value {
    let stored = names(dev, "").await;
    let before = describe(
        dev,
        &stored,
        &[
            "phase",
            "output",
            "error",
            "vars",
            "progress",
            "unreadSignals",
        ],
    )
    .await;
    let mut events = BTreeMap::new();
    for run in &stored {
        events.insert(
            run,
            kinds(&dev.get(&format!("runs/{run}/history")).await.unwrap().1).len(),
        );
    }
    let logs = dev.pawl(&["logs", "open", "flaky"]).text();
    assert!(
        dev.pawl(&["admin", "verify"])
            .text()
            .starts_with(&format!("{} runs replayed", stored.len()))
    );

    dev.pawl(&["admin", "resume"]).text();
    let mut workers = [Worker::new("outside"), Worker::new("idle")];
    finish_all(dev, &mut workers).await;
    for run in ["failed", "cancelled", "terminated"] {
        dev.call(&format!("runs/{run}/retry"), json!(null)).await;
    }
    dev.call("runs/retried/rollback", json!({"to": "charge"}))
        .await;
    finish_all(dev, &mut workers).await;
    dev.pawl(&["admin", "verify"]).text();

    // A child that a retry goes back to may end otherwise than it did in the version that stored it.
    let parents: Vec<_> = stored
        .iter()
        .filter(|run| !run.starts_with("wait-") && !run.ends_with("-shared"))
        .cloned()
        .collect();
    let after = describe(dev, &parents, &["phase", "output"]).await;
    json!({"before": before, "events": events, "logs": logs, "after": after, "tasks": workers.map(|worker| worker.finished)})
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
        let (folder, database) = (Folder::new(), Database::start().unwrap());
        let mut psql = database.tool("psql").unwrap();
        psql.args(["-v", "ON_ERROR_STOP=1", &database.url_at(database.address)]);
        ran(psql.stdin(std::fs::File::open(version.join("database.sql")).unwrap())).text();
        assert_runs_on_as_recorded(&folder.dev_on(&database, LATE, KEEP_FOR_EVER), version).await;
    }
}
