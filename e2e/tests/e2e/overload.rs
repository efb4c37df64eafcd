//! Overload in one namespace, and its effect on another.

use pawl_e2e::Dev;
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
    let refusal = loop {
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
    assert_eq!((refusal.0, &refusal.1["code"]), (429, &json!("Overloaded")));
    assert!((20..42).contains(&started.len()), "{}", started.len());
    quiet_run(&dev);
    for run in &started[..3] {
        dev.call(&format!("runs/{run}/terminate"), json!(null))
            .await;
    }
    dev.call("runs", json!({"template": "nap"})).await;
}

#[tokio::test]
async fn a_backlog_of_large_tasks_waits_in_postgres_and_is_not_refused() {
    let folder = Folder::new();
    let dev = folder.dev_with(
        &template(
            "t",
            r#"steps: [{name: a, activity: {queue: q, type: t, input: "<% input %>"}}]"#,
        ),
        "--run-memory 8",
    );
    for _ in 0..150 {
        dev.call(
            "runs",
            json!({"template": "t", "input": "x".repeat(200_000)}),
        )
        .await;
    }
    assert_eq!(dev.get("queues/q").await.unwrap().1["ready"], 150);
    let mut reply = json!({"tasks": []});
    while dev.get("runs?phase=Running&limit=1").await.unwrap().1["runs"] != json!([]) {
        let results: Vec<_> = reply["tasks"]
            .as_array()
            .unwrap()
            .iter()
            .map(|task| json!({"attempt": task["attempt"]}))
            .collect();
        reply = dev
            .call(
                "queues/q/exchange",
                json!({"worker": "w", "token": reply["token"], "results": results, "want": 10}),
            )
            .await;
    }
}

#[tokio::test]
async fn runs_that_never_wait_leave_room_for_another_namespace() {
    let folder = Folder::new();
    let spin = template(
        "spin",
        "steps: [{name: s, repeat: {}, set: {i: \"<% index %>\"}}]",
    );
    let swarm = template(
        "swarm",
        r#"steps: [{name: s, forEach: {in: "<% range(40) %>", concurrency: 40}, workflow: {template: spin}}]"#,
    );
    let dev = folder.dev(&(spin + &swarm + &in_both("nap", "steps: [{name: s, sleep: 10ms}]")));
    dev.begin("swarm", "swarm", json!(null)).await;
    quiet_run(&dev);
    assert_eq!(dev.view("swarm").await["phase"], "Running");
}
