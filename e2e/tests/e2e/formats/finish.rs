//! Takes stored runs to their ends, and describes the results.

use std::collections::BTreeMap;

use pawl_e2e::Dev;
use serde_json::{Value, json};

use super::worker::Worker;
use crate::support::*;

/// The template that the stored runs are waiting for.
pub const LATE: &str =
    "{apiVersion: pawl.dev/v1alpha1, kind: WorkflowTemplate, metadata: {name: late},
  spec: {steps: [{name: nap, sleep: 0s}]}}";

async fn names(dev: &Dev, query: &str) -> Vec<String> {
    let (_, page) = dev.get(&format!("runs?limit=1000&{query}")).await.unwrap();
    page["runs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|run| run["name"].as_str().unwrap().to_owned())
        .collect()
}

/// Describes each of `runs` as users see it, without the parts that depend on the time.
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

/// Takes the stored runs to their ends, then retries those that did not succeed, and gives all that
/// came of it.
pub async fn run_on(dev: &Dev) -> Value {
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

    // A child that a retry goes back to may end otherwise than it did in the version that stored
    // it.
    let parents: Vec<_> = stored
        .iter()
        .filter(|run| !run.starts_with("wait-") && !run.ends_with("-shared"))
        .cloned()
        .collect();
    let after = describe(dev, &parents, &["phase", "output"]).await;
    json!({"before": before, "events": events, "logs": logs, "after": after, "tasks": workers.map(|worker| worker.finished)})
}
