//! A rolling upgrade of real processes from the last release, under load. `make test-upgrade` runs
//! it.

use std::collections::BTreeMap;
use std::process::Command;
use std::time::{Duration, Instant};

use pawl_e2e::{Database, Dev, Process, Proxy, command, released};
use serde_json::json;
use tokio::task::block_in_place;
use tokio::time::sleep;

use crate::load::{self, Load};
use crate::support::*;

/// How long Kubernetes may take to add a ready pod to a Service.
const ENDPOINT_DELAY: Duration = Duration::from_secs(2);
/// Longer than a worker's lease, so that a lease that nobody renews would expire.
const LONGER_THAN_A_LEASE: Duration = Duration::from_secs(18);

/// A step whose one attempt lasts through the whole upgrade.
const LONG_STEP: &str = "steps: [{name: a, activity: {queue: long, type: wait, atMostOnce: true, heartbeatTimeout: 10s}}]";

fn released_command(program: &str) -> Command {
    command(released(&format!("debug/{program}")))
}

fn start_replica(pawl: Command, folder: &Folder, database: &Database) -> Dev {
    let started = block_in_place(|| {
        Dev::start_with(pawl, |dev| {
            dev.arg(folder.path("all.yaml"))
                .args(["--database-url", &database.url()])
        })
    });
    started.unwrap()
}

/// The released worker on the queue `long`. Its task ends once the file `done` exists.
fn start_released_worker(folder: &Folder, url: &str) -> Process {
    let script = r#"echo long >> "$LEDGER"; until [ -e "$DONE" ]; do sleep 0.1; done"#;
    let env = json!({"LEDGER": folder.path("ledger"), "DONE": folder.path("done")});
    let activities = json!({"wait": {"Run": {"script": script, "env": env}}});
    let mut worker = released_command("pawl-worker");
    worker
        .arg("pool")
        .arg(folder.write("activities.json", activities.to_string()))
        .env("PAWL_SERVER", url)
        .env("PAWL_QUEUE", "long");
    Process::spawn(&mut worker).unwrap()
}

/// How many events of each type there are in the histories of all runs, which must have succeeded.
async fn count_all_events(dev: &Dev) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    let mut query = String::new();
    loop {
        let (_, page) = dev.get(&format!("runs?limit=500{query}")).await.unwrap();
        for run in page["runs"].as_array().unwrap() {
            assert_eq!(run["phase"], "Succeeded", "{run}");
            let path = format!("runs/{}/history", run["name"].as_str().unwrap());
            for kind in kinds(&dev.get(&path).await.unwrap().1) {
                *counts.entry(kind.to_owned()).or_default() += 1;
            }
        }
        match page["next"].as_str() {
            Some(next) => query = format!("&after={next}"),
            None => return counts,
        }
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 3)]
#[ignore = "needs the last release, which `make test-upgrade` builds"]
async fn a_rolling_upgrade_under_load_loses_nothing_and_fails_no_attempt() {
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let long = resource("TaskQueue", "long", "mode: External") + &template("long", LONG_STEP);
    folder.write("all.yaml", load::MANIFESTS.to_owned() + &long);
    let mut old = [(); 3].map(|()| start_replica(released_command("pawl"), &folder, &database));

    // Like a Service, the proxy never moves a connection that is open.
    let mut endpoints: Vec<_> = old.iter().map(|replica| replica.address).collect();
    let service = Proxy::new(endpoints.clone()).await.unwrap();
    let url = format!("http://{}", service.address);
    let _worker = start_released_worker(&folder, &url);
    old[0].begin("long", "long", json!(null)).await;
    folder.until_noted("long", 1).await;
    let load = Load::start(url);
    load.until_more_runs(200).await;

    // No old replica gets a signal, as if the rollout had stalled after its first pod.
    let began = Instant::now();
    let runs_before = load.runs();
    let mut new = Vec::new();
    for _ in &old {
        let replica = start_replica(command("pawl"), &folder, &database);
        eprintln!("a new replica is ready after {:.1?}", began.elapsed());
        sleep(ENDPOINT_DELAY).await;
        endpoints.push(replica.address);
        service.point_at(endpoints.clone());
        new.push(replica);
        load.until_more_runs(50).await;
    }
    sleep(LONGER_THAN_A_LEASE.saturating_sub(began.elapsed())).await;
    folder.write("done", "");
    assert_eq!(new[0].ended("long").await["phase"], "Succeeded");
    assert_eq!(folder.ledger(), ["long"]);

    let summary = load.finish().await;
    let events = count_all_events(&new[0]).await;
    eprintln!("{summary}; {runs_before} runs ended before the upgrade; {events:?}");
    assert_eq!(summary.repeated_steps, 0);
    // An attempt that failed or was lost would have started without succeeding. The one more is the
    // long step's.
    assert_eq!(events["AttemptStarted"], summary.steps + 1);
    assert_eq!(events["AttemptSucceeded"], summary.steps + 1);
    new[0].pawl(&["admin", "verify"]).text();

    for replica in &mut old {
        assert!(replica.process.0.try_wait().unwrap().is_some());
    }
    let arguments = [
        "dev",
        "--listen",
        "127.0.0.1:0",
        "--database-url",
        &database.url(),
    ];
    output_of(released_command("pawl").args(arguments)).failed(1, &["written by a newer Pawl"]);
}
