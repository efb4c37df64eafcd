//! Killing the engine, a worker or Postgres at each step of a run.

use std::process::Stdio;

use nix::sys::signal::{Signal, kill};
use pawl::Postgres;
use pawl_e2e::{Dev, Process, add_worker, command, free_address, repository};
use serde_json::json;

use crate::support::*;

const STEPS: [&str; 5] = ["charge", "reserve", "ship", "un-reserve", "un-charge"];

/// An order that fails at its end. Each step, and each undo, runs until the test lets it end.
fn order() -> String {
    let hold = |name| format!("activity: {{queue: q, type: hold, input: {name}}}");
    let [charge, reserve, ship, un_reserve, un_charge] = STEPS.map(hold);
    let spec = format!(
        "steps:
- {{name: charge, {charge}, compensate: {{{un_charge}}}}}
- {{name: reserve, {reserve}, compensate: {{{un_reserve}}}}}
- {{name: nap, sleep: 100ms}}
- {{name: ship, {ship}}}
- {{name: lost, fail: {{type: LostInThePost}}}}"
    );
    workflow("order", &spec)
}

fn each_step(times: usize) -> Vec<&'static str> {
    STEPS.iter().flat_map(|step| vec![*step; times]).collect()
}

#[tokio::test]
async fn killing_pawl_at_each_step_repeats_only_that_step() {
    let folder = Folder::new();
    let mut pawl = folder.run(&(ledger_queue() + &order()));
    pawl.arg("--data").arg(folder.path("data")).stderr(Stdio::null());
    let mut running = Process::spawn(&mut pawl).unwrap();
    for step in STEPS {
        folder.until_noted(step, 1).await;
        drop(running);
        running = Process::spawn(&mut pawl).unwrap();
        folder.until_noted(step, 2).await;
        folder.release(step);
    }
    assert_eq!(
        (running.0.wait().unwrap().code(), folder.ledger()),
        (Some(1), each_step(2).iter().map(ToString::to_string).collect())
    );
}

/// An engine, a worker and a Postgres, each a process of its own.
struct Apart {
    folder: Folder,
    postgres: Postgres,
    address: String,
}

impl Apart {
    async fn new() -> Self {
        Self {
            folder: Folder::new(),
            postgres: Postgres::start(None).await.unwrap(),
            address: free_address().unwrap().to_string(),
        }
    }

    fn engine(&self, manifests: &str) -> Dev {
        let file = self.folder.write("dev.yaml", manifests);
        Dev::start(|dev| dev.arg(file).args(["--listen", &self.address, "--database-url", &self.postgres.url()]))
            .unwrap()
    }

    fn worker(&self) -> Process {
        let script =
            r#"name=$(tr -d \"); echo "$name" >> "$LEDGER"; until [ -e "$LEDGER.$name" ]; do sleep 0.02; done"#;
        let activities = self.folder.write("activities.json", json!({"hold": {"Run": {"script": script}}}).to_string());
        let mut worker = command("pawl-worker");
        worker.arg("pool").arg(activities).env("LEDGER", self.folder.path("ledger"));
        Process::spawn(
            worker.env("PAWL_SERVER", format!("http://{}", self.address)).env("PAWL_QUEUE", "q").stderr(Stdio::null()),
        )
        .unwrap()
    }

    async fn crash_postgres(&self) {
        let postmaster = eventually("Postgres", async || self.postgres.postmaster()).await;
        kill(postmaster, Signal::SIGKILL).unwrap();
        eventually("Postgres to restart", async || self.postgres.postmaster().filter(|new| *new != postmaster)).await;
    }
}

#[tokio::test]
async fn killing_the_engine_and_postgres_at_each_step_repeats_nothing() {
    let apart = Apart::new().await;
    let (mut engine, _worker) = (apart.engine(&order()), apart.worker());
    for step in STEPS {
        apart.folder.until_noted(step, 1).await;
        drop(engine);
        engine = apart.engine(&order());
        apart.crash_postgres().await;
        apart.folder.release(step);
    }
    assert_eq!(engine.ended("order").await["error"]["type"], "LostInThePost");
    assert_eq!(apart.folder.ledger(), each_step(1));
}

#[tokio::test]
async fn killing_the_worker_at_each_step_repeats_only_that_step() {
    // Each death costs a lease's time, so every step has a run of its own, and they wait together.
    let dying_at = async |fatal: &str| {
        let apart = Apart::new().await;
        let (engine, worker) = (apart.engine(&order()), apart.worker());
        STEPS.iter().filter(|step| **step != fatal).for_each(|step| apart.folder.release(step));
        apart.folder.until_noted(fatal, 1).await;
        drop(worker);
        let _worker = apart.worker();
        apart.folder.until_noted(fatal, 2).await;
        apart.folder.release(fatal);
        assert_eq!(engine.ended("order").await["error"]["type"], "LostInThePost");
        assert_eq!(
            apart.folder.ledger(),
            STEPS.iter().flat_map(|step| vec![*step; 1 + usize::from(*step == fatal)]).collect::<Vec<_>>()
        );
    };
    futures::future::join_all(STEPS.map(dying_at)).await;
}

#[tokio::test]
async fn under_load_every_run_has_each_result_once_whatever_is_killed() {
    let (apart, chain) = (Apart::new().await, std::fs::read_to_string(repository("docs/examples/chain.yaml")).unwrap());
    let mut engine = apart.engine(&chain);
    let (_worker, url, client) =
        (add_worker(&engine.url()).unwrap(), engine.url(), reqwest::Client::builder().no_proxy().build().unwrap());
    let (done, stop) = (std::cell::Cell::new(0), std::cell::Cell::new(false));
    let caller = async |caller: i64| {
        let mut names = Vec::new();
        while !stop.get() {
            let (name, input) = (format!("run-{caller}-{}", names.len()), caller * 1000 + names.len() as i64);
            let start = || {
                client
                    .post(format!("{url}/v1/namespaces/default/runs"))
                    .json(&json!({"template": "chain", "name": name, "input": input, "wait": true}))
            };
            let (_, run) = eventually("an answer", async || {
                pawl_e2e::answer(start()).await.ok().filter(|(status, _)| *status == 200)
            })
            .await;
            assert_eq!(run["output"], input + 3);
            names.push(name);
            done.set(done.get() + 1);
        }
        names
    };
    let faults = async {
        for fault in 0..8 {
            let before = done.get();
            eventually("progress", async || (done.get() > before + 40).then_some(())).await;
            if fault % 2 == 0 {
                apart.crash_postgres().await;
            } else {
                engine.process.0.kill().unwrap();
                engine.process.0.wait().unwrap();
                engine = apart.engine(&chain);
            }
        }
        stop.set(true);
    };
    let (names, ()) = tokio::join!(futures::future::join_all((0..16).map(caller)), faults);

    let listed = engine.pawl(&["list", "--limit", "1000000", "-o", "json"]).json();
    assert_eq!(listed["runs"].as_array().unwrap().len(), done.get());
    for name in names.concat() {
        let (_, history) = engine.get(&format!("runs/{name}/history")).await.unwrap();
        let count = |kind| kinds(&history).iter().filter(|found| **found == kind).count();
        assert_eq!([count("RunStarted"), count("AttemptStarted"), count("AttemptSucceeded")], [1, 3, 3], "{history}");
    }
}

#[tokio::test]
async fn a_branch_that_the_clock_chose_is_kept_after_the_deadline() {
    let spec = r#"
        steps:
        - name: pickup
          mode: Switch
          steps:
          - {name: same-day, if: "<% now < run.time + duration('1s') %>", activity: {queue: q, type: hold, input: same-day}}
          - {name: next-day, activity: {queue: q, type: note, input: next-day}}"#;
    let (folder, manifests) = (Folder::new(), ledger_queue() + &workflow("w", spec));
    let dev = folder.dev(&manifests);
    folder.until_noted("same-day", 1).await;
    let deadline = dev.view("w").await["startedAt"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap()
        + std::time::Duration::from_secs(1);
    drop(dev);
    eventually("the deadline", async || (jiff::Timestamp::now() > deadline).then_some(())).await;

    let dev = folder.dev(&manifests);
    folder.until_noted("same-day", 2).await;
    folder.release("same-day");
    assert_eq!((&dev.ended("w").await["phase"], folder.ledger().len()), (&json!("Succeeded"), 2));
}
