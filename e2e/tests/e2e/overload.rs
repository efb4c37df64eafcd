//! Overload in one namespace, and its effect on another.

use std::time::{Duration, Instant};

use pawl_e2e::{Database, Dev};
use serde_json::json;

use crate::support::*;

fn in_both(name: &str, spec: &str) -> String {
    template(name, spec) + &template_in("quiet", name, spec)
}

fn quiet_run(dev: &Dev) {
    assert_eq!(
        dev.pawl(&["start", "nap", "-n", "quiet", "--wait"]).json(),
        json!(null)
    );
}

#[tokio::test]
async fn a_namespace_that_fills_its_share_of_memory_gets_429_and_another_does_not() {
    let folder = Folder::new();
    // A run with a timer that is about to fire cannot be parked.
    let busy = template("busy", "steps: [{name: s, repeat: {every: 1s}, sleep: 0s}]");
    let dev = folder.dev_with(
        &(busy + &in_both("nap", "steps: [{name: s, sleep: 10ms}]")),
        "--run-memory 2",
    );
    let mut started = Vec::new();
    let error = loop {
        match dev
            .post(
                "runs",
                json!({"template": "busy", "input": "x".repeat(50_000)}),
            )
            .await
            .unwrap()
        {
            (200, run) if started.len() < 100 => {
                started.push(run["name"].as_str().unwrap().to_owned())
            }
            other => break other,
        }
    };
    assert_eq!((error.0, &error.1["code"]), (429, &json!("Overloaded")));
    assert!((20..42).contains(&started.len()), "{}", started.len());
    quiet_run(&dev);
    for run in &started[..3] {
        dev.call(&format!("runs/{run}/terminate"), json!(null))
            .await;
    }
    dev.call("runs", json!({"template": "nap"})).await;
}

fn number(database: &Database, query: &str) -> usize {
    database.query(query).unwrap().parse().unwrap()
}

#[tokio::test]
async fn a_backlog_of_large_tasks_waits_in_postgres_and_is_not_refused() {
    const RUNS: usize = 150;
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let spec = r#"steps: [{name: a, activity: {queue: q, type: t, input: "<% input %>"}}]"#;
    let dev = folder.dev_on(&database, &template("t", spec), "--run-memory 8");
    for _ in 0..RUNS {
        dev.call(
            "runs",
            json!({"template": "t", "input": "x".repeat(200_000)}),
        )
        .await;
    }
    assert_eq!(dev.get("queues/q").await.unwrap().1["ready"], RUNS);
    // At most 40 of these inputs fit in 8 MiB.
    let parked = number(&database, "SELECT count(*) FROM pawl.backlog");
    assert!(parked >= RUNS - 40, "only {parked} tasks are in Postgres");

    let mut reply = json!({"tasks": []});
    let mut finished = 0;
    eventually("the backlog to drain", async || {
        let tasks = reply["tasks"].as_array().unwrap();
        let results: Vec<_> = tasks
            .iter()
            .map(|task| json!({"attempt": task["attempt"]}))
            .collect();
        finished += results.len();
        let request =
            json!({"worker": "w", "token": reply["token"], "results": results, "want": 10});
        reply = dev.call("queues/q/exchange", request).await;
        (finished >= RUNS).then_some(())
    })
    .await;
    let succeeded = "SELECT count(*) FROM pawl.ended_runs WHERE phase = 'Succeeded'";
    assert_eq!(number(&database, succeeded), RUNS);
}

#[tokio::test]
async fn runs_that_never_wait_leave_room_for_another_namespace() {
    const BUSY_RUNS: usize = 64;
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let spin = r#"steps: [{name: s, repeat: {}, set: {i: "<% index %>"}}]"#;
    let swarm = format!(
        r#"steps: [{{name: s, forEach: {{in: "<% range({BUSY_RUNS}) %>", concurrency: {BUSY_RUNS}}}, workflow: {{template: spin}}}}]"#
    );
    let nap = "steps: [{name: s, sleep: 10ms}]";
    let manifests =
        template("spin", spin) + &template("swarm", &swarm) + &template_in("quiet", "nap", nap);
    let dev = folder.dev_on(&database, &manifests, "");
    dev.begin("swarm", "swarm", json!(null)).await;
    eventually("every busy run to start", async || {
        (number(&database, "SELECT count(*) FROM pawl.open_runs") > BUSY_RUNS).then_some(())
    })
    .await;

    let began = database.query("SELECT now()").unwrap();
    let clock = Instant::now();
    quiet_run(&dev);
    let elapsed = clock.elapsed();
    // Each turn of a busy run is one row of history. Counting turns gives a bound that holds on a
    // machine of any speed.
    let turns = format!(
        "WITH quiet AS (SELECT tenant, max(written_at) AS ended FROM pawl.history
                        WHERE tenant = (SELECT id FROM pawl.tenants WHERE namespace = 'quiet') GROUP BY tenant)
         SELECT count(*) FROM pawl.history h, quiet
         WHERE h.tenant <> quiet.tenant AND h.written_at BETWEEN '{began}' AND quiet.ended"
    );
    let turns = number(&database, &turns);
    // The busy runs must go on, and the quiet run must end before each of them has had one turn.
    assert!(
        (1..BUSY_RUNS).contains(&turns),
        "the quiet run waited for {turns} turns"
    );
    assert!(
        elapsed < Duration::from_secs(30),
        "the quiet run took {elapsed:?}"
    );
}
