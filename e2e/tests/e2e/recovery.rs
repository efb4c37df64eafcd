//! Killing the engine, a worker or Postgres at each step of a run.

use std::cell::RefCell;
use std::process::Stdio;
use std::time::Duration;

use pawl_e2e::{Database, Dev, Process, Proxy, command, free_address, sdk_worker};
use pawl_engine::Settings;
use serde_json::json;

use crate::support::*;

const STEPS: [&str; 5] = ["charge", "reserve", "ship", "un-reserve", "un-charge"];

/// An order that fails at its end. Each step, and each undo, runs until the test lets it end.
fn order() -> String {
    let block = |name| format!("activity: {{queue: q, type: block, input: {name}}}");
    let [charge, reserve, ship, un_reserve, un_charge] = STEPS.map(block);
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
    pawl.arg("--data")
        .arg(folder.path("data"))
        .stderr(Stdio::null());
    let mut running = Process::spawn(&mut pawl).unwrap();
    for step in STEPS {
        folder.until_noted(step, 1).await;
        drop(running);
        running = Process::spawn(&mut pawl).unwrap();
        folder.until_noted(step, 2).await;
        folder.unblock(step);
    }
    assert_eq!(
        (running.0.wait().unwrap().code(), folder.ledger()),
        (
            Some(1),
            each_step(2).iter().map(ToString::to_string).collect()
        )
    );
}

/// An engine, a worker and a Postgres, each a process of its own.
struct SeparateProcesses {
    folder: Folder,
    postgres: RefCell<Database>,
    address: String,
}

impl SeparateProcesses {
    fn new() -> Self {
        Self {
            folder: Folder::new(),
            postgres: Database::start().unwrap().into(),
            address: free_address().unwrap().to_string(),
        }
    }

    fn engine(&self, manifests: &str) -> Dev {
        let file = self.folder.write("dev.yaml", manifests);
        Dev::start(|dev| {
            dev.arg(file).args([
                "--listen",
                &self.address,
                "--database-url",
                &self.postgres.borrow().url(),
            ])
        })
        .unwrap()
    }

    fn worker(&self) -> Process {
        let script = r#"name=$(tr -d \"); echo "$name" >> "$LEDGER"; until [ -e "$LEDGER.$name" ]; do sleep 0.02; done"#;
        let activities = self.folder.write(
            "activities.json",
            json!({"block": {"Run": {"script": script}}}).to_string(),
        );
        let mut worker = command("pawl-worker");
        worker
            .arg("pool")
            .arg(activities)
            .env("LEDGER", self.folder.path("ledger"));
        Process::spawn(
            worker
                .env("PAWL_SERVER", format!("http://{}", self.address))
                .env("PAWL_QUEUE", "q")
                .stderr(Stdio::null()),
        )
        .unwrap()
    }

    fn crash_postgres(&self) {
        self.postgres.borrow_mut().crash();
        self.postgres.borrow_mut().resume().unwrap();
    }
}

#[tokio::test]
async fn killing_the_engine_and_postgres_at_each_step_repeats_nothing() {
    let processes = SeparateProcesses::new();
    let mut engine = processes.engine(&order());
    let _worker = processes.worker();
    for step in STEPS {
        processes.folder.until_noted(step, 1).await;
        drop(engine);
        engine = processes.engine(&order());
        processes.crash_postgres();
        processes.folder.unblock(step);
    }
    assert_eq!(
        engine.ended("order").await["error"]["type"],
        "LostInThePost"
    );
    assert_eq!(processes.folder.ledger(), each_step(1));
}

#[tokio::test]
async fn killing_the_worker_at_each_step_repeats_only_that_step() {
    // Each death costs a lease's time, so every step has a run of its own, and they wait together.
    let dying_at = async |fatal: &str| {
        let processes = SeparateProcesses::new();
        let engine = processes.engine(&order());
        let worker = processes.worker();
        STEPS
            .iter()
            .filter(|step| **step != fatal)
            .for_each(|step| processes.folder.unblock(step));
        processes.folder.until_noted(fatal, 1).await;
        drop(worker);
        let _worker = processes.worker();
        processes.folder.until_noted(fatal, 2).await;
        processes.folder.unblock(fatal);
        assert_eq!(
            engine.ended("order").await["error"]["type"],
            "LostInThePost"
        );
        assert_eq!(
            processes.folder.ledger(),
            STEPS
                .iter()
                .flat_map(|step| vec![*step; 1 + usize::from(*step == fatal)])
                .collect::<Vec<_>>()
        );
    };
    futures::future::join_all(STEPS.map(dying_at)).await;
}

#[tokio::test]
async fn an_outage_of_the_engine_or_of_postgres_that_outlasts_a_lease_costs_no_attempt() {
    let outage = async |is_of_postgres: bool| {
        let processes = SeparateProcesses::new();
        let mut engine = Some(processes.engine(&order()));
        let _worker = processes.worker();
        processes.folder.until_noted("charge", 1).await;
        if is_of_postgres {
            processes.postgres.borrow_mut().crash()
        } else {
            engine = None
        }
        tokio::time::sleep(Settings::new("").lease + Duration::from_secs(3)).await;
        processes.postgres.borrow_mut().resume().unwrap();
        let engine = engine.unwrap_or_else(|| processes.engine(&order()));
        engine.until_waiting("order", "attempt 1").await;
        STEPS.iter().for_each(|step| processes.folder.unblock(step));
        assert_eq!(
            engine.ended("order").await["error"]["type"],
            "LostInThePost"
        );
        assert_eq!(processes.folder.ledger(), each_step(1));
    };
    tokio::join!(outage(true), outage(false));
}

#[tokio::test]
async fn a_task_that_was_committed_and_never_dispatched_is_rebuilt_from_postgres() {
    let processes = SeparateProcesses::new();
    let engine = processes.engine(&order());
    // The task's lease is committed too, and the reply that carries the task is thrown away.
    let lost = engine
        .call("queues/q/exchange", json!({"worker": "w", "want": 1}))
        .await;
    drop(engine);
    let again = processes
        .engine(&order())
        .call("queues/q/exchange", json!({"worker": "w", "want": 1}))
        .await;
    assert_eq!(
        (&again["tasks"], &again["tasks"][0]["input"]),
        (&lost["tasks"], &json!("charge"))
    );
}

#[tokio::test]
async fn a_branch_that_the_clock_chose_is_kept_after_the_deadline() {
    let spec = r#"
        steps:
        - name: pickup
          mode: Switch
          steps:
          - {name: same-day, if: "<% now < run.time + duration('1s') %>", activity: {queue: q, type: block, input: same-day}}
          - {name: next-day, activity: {queue: q, type: note, input: next-day}}"#;
    let folder = Folder::new();
    let manifests = ledger_queue() + &workflow("w", spec);
    let dev = folder.dev(&manifests);
    folder.until_noted("same-day", 1).await;
    let deadline = dev.view("w").await["startedAt"]
        .as_str()
        .unwrap()
        .parse::<jiff::Timestamp>()
        .unwrap()
        + std::time::Duration::from_secs(1);
    drop(dev);
    eventually("the deadline", async || {
        (jiff::Timestamp::now() > deadline).then_some(())
    })
    .await;

    let dev = folder.dev(&manifests);
    folder.until_noted("same-day", 2).await;
    folder.unblock("same-day");
    assert_eq!(
        (&dev.ended("w").await["phase"], folder.ledger().len()),
        (&json!("Succeeded"), 2)
    );
}

/// A replica whose Postgres crashes, and which gets it back only after another replica has taken
/// all the shards.
struct Outage {
    folder: Folder,
    postgres: Database,
    proxy: Proxy,
    replica: Dev,
}

impl Outage {
    /// Starts the run `r`, whose one task is the probe's `block`.
    async fn prepare() -> Self {
        let folder = Folder::new();
        let postgres = Database::start().unwrap();
        let proxy = Proxy::new([postgres.address]).await.unwrap();
        let manifests = template(
            "t",
            "steps: [{name: a, activity: {queue: q, type: block, input: charge}}]",
        );
        let replica = folder.dev_with(
            &manifests,
            &format!("--database-url {}", postgres.url_at(proxy.address)),
        );
        replica.begin("t", "r", json!(null)).await;
        Self {
            folder,
            postgres,
            proxy,
            replica,
        }
    }

    fn begin(&mut self) {
        self.postgres.crash();
        self.proxy.point_at([]);
        self.proxy.cut();
    }

    /// Ends the outage in a new view, and asserts that the run gets `[1]` from its first attempt.
    async fn end(mut self) {
        self.postgres.resume().unwrap();
        let successor = self.folder.dev_on(&self.postgres, "", "");
        successor.until_waiting("r", "attempt 1").await;
        self.proxy.point_at([self.postgres.address]);
        assert_eq!(successor.ended("r").await["output"], json!([1]));
        assert_eq!(
            count_events(
                &successor.get("runs/r/history").await.unwrap().1,
                "AttemptStarted"
            ),
            1
        );
    }
}

async fn a_result_outlasts_its_sdks_patience(probe: &str) {
    let mut outage = Outage::prepare().await;
    let log = std::fs::File::create(outage.folder.path("log")).unwrap();
    let mut worker = sdk_worker(probe, outage.replica.address, "q");
    worker
        .env("LEDGER", outage.folder.path("ledger"))
        .stdout(log.try_clone().unwrap())
        .stderr(log);
    let worker = Process::spawn(&mut worker).unwrap();
    outage.folder.until_noted("charge", 1).await;

    outage.begin();
    outage.folder.unblock("charge");
    let has_given_up = || {
        std::fs::read_to_string(outage.folder.path("log"))
            .unwrap()
            .contains("completing activity")
    };
    eventually("the SDK to give up", async || has_given_up().then_some(())).await;
    drop(worker);
    outage.end().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_result_that_the_python_sdk_gave_up_on_in_an_outage_is_committed_in_the_next_view() {
    a_result_outlasts_its_sdks_patience("e2e/sdks/probe.py").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_result_that_the_typescript_sdk_gave_up_on_in_an_outage_is_committed_in_the_next_view() {
    a_result_outlasts_its_sdks_patience("e2e/sdks/probe.ts").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_result_whose_worker_hung_up_in_an_outage_is_committed_in_the_next_view() {
    let mut outage = Outage::prepare().await;
    let reply = outage
        .replica
        .call("queues/q/exchange", json!({"worker": "w", "want": 1}))
        .await;
    outage.begin();
    let results = json!([{"attempt": reply["tasks"][0]["attempt"], "output": [1]}]);
    let request = outage
        .replica
        .request(reqwest::Method::POST, "queues/q/exchange");
    let request =
        request.json(&json!({"worker": "w", "token": reply["token"], "results": results}));
    assert!(
        request
            .timeout(Duration::from_secs(3))
            .send()
            .await
            .unwrap_err()
            .is_timeout()
    );
    outage.end().await;
}
