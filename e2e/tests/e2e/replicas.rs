//! Several replicas on one database, each a process of its own.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::time::Duration;

use nix::sys::signal::Signal;
use pawl_e2e::{Database, Dev, Proxy, add_worker, free_address, repository};
use serde_json::{Value, json};

use crate::support::*;

struct Group {
    folder: Folder,
    database: Database,
}

impl Group {
    fn new() -> Self {
        Self {
            folder: Folder::new(),
            database: Database::start().unwrap(),
        }
    }

    fn join(&self, manifests: &str, more: &str) -> Dev {
        self.folder.dev_on(&self.database, manifests, more)
    }

    fn three(&self, manifests: &str) -> [Dev; 3] {
        [(); 3].map(|()| self.join(manifests, ""))
    }
}

/// How many shards each replica has.
fn shares(dev: &Dev) -> Vec<u64> {
    let status = dev.pawl(&["admin", "status", "-o", "json"]).json();
    status["sites"][0]["replicas"]
        .as_array()
        .unwrap()
        .iter()
        .map(|replica| replica["shards"].as_u64().unwrap())
        .collect()
}

fn chain() -> String {
    std::fs::read_to_string(repository("docs/examples/chain.yaml")).unwrap()
}

/// An external queue `q` with `fields`, and a template that puts its input on it with that as its
/// priority.
fn queue(fields: &str) -> String {
    let one = r#"steps: [{name: a, activity: {queue: q, type: t, input: "<% input %>", priority: "<% input %>"}}]"#;
    resource("TaskQueue", "q", &format!("{{mode: External, {fields}}}")) + &template("one", one)
}

async fn exchange(dev: &Dev, request: Value) -> Value {
    dev.call("queues/q/exchange", request).await
}

/// Polls as `worker` until it holds `count` tasks.
async fn take(dev: &Dev, worker: &str, count: usize) -> (Value, Vec<Value>) {
    let mut token = Value::Null;
    let mut tasks = Vec::<Value>::new();
    while tasks.len() < count {
        let holding: Vec<_> = tasks.iter().map(|task| &task["attempt"]).collect();
        let reply =
            exchange(dev, json!({"worker": worker, "token": token, "holding": holding, "want": count - tasks.len()}))
                .await;
        tasks.extend(reply["tasks"].as_array().unwrap().iter().cloned());
        token = reply["token"].clone();
    }
    (token, tasks)
}

fn results(tasks: &[Value]) -> Vec<Value> {
    tasks
        .iter()
        .map(|task| json!({"attempt": task["attempt"], "output": task["config"]}))
        .collect()
}

#[tokio::test]
async fn the_shards_are_shared_out_anew_as_replicas_come_and_go_and_any_replica_takes_any_request()
{
    let group = Group::new();
    let [first, second, third] = group.three(&chain());
    let front = group.join("", "--api-only");
    assert_eq!(shares(&front), [86, 85, 85, 0]);
    let _worker = add_worker(&front.url()).unwrap();
    for (n, (to, from)) in [(&first, &third), (&second, &front), (&front, &first)]
        .into_iter()
        .cycle()
        .take(12)
        .enumerate()
    {
        to.begin("chain", &format!("r{n}"), json!(n)).await;
        assert_eq!(from.ended(&format!("r{n}")).await["output"], n + 3);
    }

    drop(first);
    second.process.signal(Signal::SIGTERM).unwrap();
    assert_eq!(
        front
            .call(
                "runs",
                json!({"template": "chain", "input": 1, "wait": true})
            )
            .await["output"],
        4
    );
    eventually("one owner", async || {
        (shares(&front) == [256, 0]).then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_run_with_no_name_takes_one_commit_for_each_step_whichever_replica_is_asked() {
    let group = Group::new();
    let replicas = group.three(&chain());
    let _worker = add_worker(&replicas[0].url()).unwrap();
    for replica in &replicas {
        // A run's first lease needs a commit of its own if no worker is waiting yet.
        eventually("a run of four rows", async || {
            let run = replica
                .call(
                    "runs",
                    json!({"template": "chain", "input": 0, "wait": true}),
                )
                .await;
            let rows = format!(
                "SELECT count(*) FROM pawl.history WHERE run = '{}'",
                run["id"].as_str()?
            );
            (group.database.query(&rows).unwrap() == "4").then_some(())
        })
        .await;
    }
}

#[tokio::test]
async fn the_runs_of_one_queue_can_fill_every_replicas_memory() {
    let group = Group::new();
    // A run with a timer that is about to fire cannot be parked.
    let busy = template(
        "busy",
        "steps: [{name: s, repeat: {every: 1s}, sleep: 0s}, {name: a, activity: {queue: q, type: t}}]",
    );
    let mut halves = Vec::new();
    for replica in &[(); 2].map(|()| group.join(&busy, "--run-memory 1")) {
        let start = async || {
            replica
                .post(
                    "runs",
                    json!({"template": "busy", "input": "x".repeat(50_000)}),
                )
                .await
                .unwrap()
        };
        while let (200, run) = start().await {
            halves.push(run["id"].as_str().unwrap().as_bytes()[34] < b'8');
            assert!(halves.len() < 100);
        }
    }
    assert!(
        halves.contains(&true) && halves.contains(&false),
        "every run is on one half of the shards"
    );
}

#[tokio::test]
async fn no_call_fails_while_the_owners_are_replaced_or_killed() {
    let group = Group::new();
    let mut owner = group.join(&chain(), "");
    let front = group.join("", "--api-only");
    let _worker = add_worker(&front.url()).unwrap();
    let done = Cell::new(0);
    let stop = Cell::new(false);
    let caller = async |_| {
        while !stop.get() {
            assert_eq!(
                front
                    .call(
                        "runs",
                        json!({"template": "chain", "input": 1, "wait": true})
                    )
                    .await["output"],
                4
            );
            done.set(done.get() + 1);
        }
    };
    let replacing = async {
        for signal in [Signal::SIGTERM, Signal::SIGKILL, Signal::SIGTERM] {
            let next = group.join(&chain(), "");
            tokio::time::sleep(Duration::from_millis(200)).await;
            owner.process.signal(signal).unwrap();
            let before = done.get();
            eventually("progress", async || {
                (done.get() > before + 50 && shares(&front).len() == 2).then_some(())
            })
            .await;
            owner = next;
        }
        stop.set(true);
    };
    tokio::join!(futures::future::join_all((0..8).map(caller)), replacing);
    let listed = front
        .pawl(&["list", "--limit", "1000000", "-o", "json"])
        .json();
    assert_eq!(listed["runs"].as_array().unwrap().len(), done.get());
}

#[tokio::test]
async fn a_queues_order_and_limit_hold_across_replicas_and_across_a_takeover() {
    let group = Group::new();
    let [first, second, third] = group.three(&queue("limits: {concurrency: 4}"));
    for n in 0..20 {
        first.begin("one", &format!("r{n}"), json!(n)).await;
    }
    let (token, tasks) = take(&second, "w", 4).await;
    assert_eq!(
        tasks
            .iter()
            .map(|task| task["input"].as_u64().unwrap())
            .collect::<BTreeSet<_>>(),
        (16..20).collect()
    );
    let is_full = async || {
        exchange(&third, json!({"worker": "other", "want": 9, "hurry": true})).await["tasks"]
            == json!([])
    };
    assert!(is_full().await);

    drop(first);
    eventually("the takeover", async || {
        (shares(&second) == [128, 128]).then_some(())
    })
    .await;
    assert!(is_full().await);
    let holding: Vec<_> = tasks[1..].iter().map(|task| &task["attempt"]).collect();
    exchange(
        &second,
        json!({"worker": "w", "token": token, "holding": holding, "results": results(&tasks[..1])}),
    )
    .await;
    assert_eq!(take(&third, "other", 1).await.1[0]["input"], 15);
    assert_eq!(third.get("queues/q").await.unwrap().1["running"], 4);
}

#[tokio::test]
async fn the_config_barrier_holds_on_every_replica() {
    let group = Group::new();
    let [first, second, _third] = group.three(&queue("config: old"));
    for n in 0..12 {
        first.begin("one", &format!("r{n}"), json!(0)).await;
    }
    let (token, old) = take(&second, "w", 12).await;
    // An API-only replica holds no shards, so starting one does not begin a new view.
    let editor = group.join(&queue("config: new"), "--api-only");
    assert_eq!(
        exchange(
            &editor,
            json!({"worker": "other", "want": 9, "hurry": true})
        )
        .await["tasks"],
        json!([])
    );
    let reply = exchange(
        &first,
        json!({"worker": "w", "token": token, "results": results(&old)}),
    )
    .await;
    assert_eq!(reply["refused"].as_array().unwrap().len(), 12);

    let (_, new) = take(&second, "w", 12).await;
    exchange(
        &first,
        json!({"worker": "w", "token": token, "results": results(&new)}),
    )
    .await;
    for n in 0..12 {
        assert_eq!(editor.ended(&format!("r{n}")).await["output"], "new");
    }
}

#[tokio::test]
async fn an_owner_that_was_paused_and_taken_over_writes_and_dispatches_nothing() {
    let group = Group::new();
    let paused = group.join(&queue(""), "");
    paused.begin("one", "r", json!(0)).await;
    let (token, tasks) = take(&paused, "w", 1).await;
    let successor = group.join(&queue(""), "");
    let view = "SELECT view FROM pawl.installation";
    paused.view("r").await;
    let old_view = group.database.query(view).unwrap();
    paused.process.signal(Signal::SIGSTOP).unwrap();
    eventually("the takeover", async || {
        (group.database.query(view).unwrap() != old_view).then_some(())
    })
    .await;
    let batches = format!("SELECT sum(batch) FROM pawl.owners WHERE view = {old_view}");
    let before = group.database.query(&batches).unwrap();
    exchange(
        &successor,
        json!({"worker": "w", "token": token, "results": results(&tasks)}),
    )
    .await;

    // The paused replica believes that the run is open, and that this worker must be sent its task
    // again.
    let asking = async {
        tokio::join!(
            exchange(&paused, json!({"worker": "w", "want": 1, "hurry": true})),
            paused.view("r")
        )
    };
    let ((reply, view), ()) = tokio::join!(asking, async {
        tokio::time::sleep(Duration::from_millis(200)).await;
        paused.process.signal(Signal::SIGCONT).unwrap();
    });
    assert_eq!(
        (&reply["tasks"], &view["phase"]),
        (&json!([]), &json!("Succeeded"))
    );
    assert_eq!(group.database.query(&batches).unwrap(), before);
}

#[tokio::test]
async fn a_replica_that_the_others_cannot_reach_takes_no_shards_until_they_can() {
    let group = Group::new();
    let peer = free_address().unwrap();
    let first = group.join(&chain(), "");
    let wire = Proxy::new([]).await.unwrap();
    let arguments = format!(
        "--database-url {} --peer-listen {peer} --peer-address {}",
        group.database.url(),
        wire.address
    );
    let _second = pawl_e2e::Process::spawn(
        pawl_e2e::command("pawl")
            .args(["dev", "--listen", "127.0.0.1:0"])
            .args(arguments.split(' ')),
    );
    eventually("it to join", async || {
        (shares(&first).len() == 2).then_some(())
    })
    .await;
    let _worker = add_worker(&first.url()).unwrap();
    for n in 0..10 {
        first
            .call(
                "runs",
                json!({"template": "chain", "name": format!("r{n}"), "input": n, "wait": true}),
            )
            .await;
    }
    assert_eq!(shares(&first), [256, 0]);
    wire.point_at([peer]);
    eventually("it to take shards", async || {
        (shares(&first) == [128, 128]).then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_schedule_starts_one_run_for_each_time_while_its_leader_changes_on_the_tick() {
    let group = Group::new();
    let manifests = template("t", "steps: [{name: a, sleep: 0s}]")
        + &resource(
            "WorkflowSchedule",
            "s",
            r#"{cron: "* * * * * *", template: t, overlap: Allow, catchUp: 1h}"#,
        );
    let mut leader = group.join(&manifests, "");
    for signal in [Signal::SIGTERM, Signal::SIGKILL, Signal::SIGTERM] {
        let next = group.join(&manifests, "");
        let second = jiff::Timestamp::now().as_second();
        eventually("the tick", async || {
            (jiff::Timestamp::now().as_second() > second).then_some(())
        })
        .await;
        leader.process.signal(signal).unwrap();
        leader.process.0.wait().unwrap();
        leader = next;
    }
    let now = jiff::Timestamp::now().as_second();
    let time = |run: &Value| run["name"].as_str().unwrap()[2..].parse::<i64>().unwrap();
    let mut times: Vec<_> = eventually("catching up", async || {
        let times: Vec<_> = leader.get("runs").await.unwrap().1["runs"]
            .as_array()?
            .iter()
            .map(time)
            .collect();
        times.contains(&now).then_some(times)
    })
    .await;
    times.sort_unstable();
    assert!(
        times.len() > 5 && times.windows(2).all(|pair| pair[1] == pair[0] + 1),
        "{times:?}"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_standby_that_is_promoted_behind_the_same_address_is_found_with_no_restart() {
    let folder = Folder::new();
    let primary = Database::start().unwrap();
    let standby = primary.copy(true).unwrap();
    let address = Proxy::new([primary.address]).await.unwrap();
    let dev = folder.dev_with(
        &queue(""),
        &format!("--database-url {}", primary.url_at(address.address)),
    );
    dev.begin("one", "before", json!(1)).await;
    let (token, tasks) = take(&dev, "w", 1).await;
    dev.get("runs").await.unwrap();

    // The old connections stay open, to a server that goes on answering reads.
    primary.set("default_transaction_read_only", "on").unwrap();
    standby.promote().unwrap();
    address.point_at([standby.address]);
    exchange(
        &dev,
        json!({"worker": "w", "token": token, "results": results(&tasks)}),
    )
    .await;
    dev.begin("one", "after", json!(2)).await;
    let (_, listed) = dev.get("runs").await.unwrap();
    assert_eq!(
        [&listed["runs"][0]["phase"], &listed["runs"][1]["phase"]],
        ["Running", "Succeeded"]
    );
    assert!(
        dev.pawl(&["admin", "status"])
            .text()
            .contains("Nothing is halted")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_failover_that_loses_commits_halts_the_engine() {
    let folder = Folder::new();
    let primary = Database::start().unwrap();
    let address = Proxy::new([primary.address]).await.unwrap();
    let dev = folder.dev_with(
        &queue(""),
        &format!("--database-url {}", primary.url_at(address.address)),
    );
    dev.begin("one", "kept", json!(1)).await;
    let behind = primary.copy(false).unwrap();
    dev.begin("one", "lost", json!(1)).await;
    address.point_at([behind.address]);
    address.cut();

    dev.until_waiting("kept", "the database has gone back in time")
        .await;
    assert_eq!(
        exchange(&dev, json!({"worker": "w", "want": 1, "hurry": true})).await["tasks"],
        json!([])
    );
    dev.pawl(&["admin", "resume"]).text();
    assert_eq!(take(&dev, "w", 1).await.1[0]["run"], "kept");
}
