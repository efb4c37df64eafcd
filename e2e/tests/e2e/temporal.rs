//! Temporal's Python and TypeScript SDKs as workers. The activities are in `e2e/sdks/`.

use futures::future::join_all;
use nix::sys::signal::Signal;
use pawl_e2e::{Dev, Process, free_address, repository, sdk_worker};
use serde_json::{Value, json};

use crate::support::*;

/// A template for each way of calling the probe, with one step.
fn templates() -> String {
    let retry = "retry: {initial: 1ms}";
    let step = |name, activity, rest| {
        template(
            name,
            &format!("steps: [{{name: a, activity: {{queue: q, {activity}}}, {rest}}}]"),
        )
    };
    [
        step("one", r#"type: arguments, input: "<% input %>""#, ""),
        step("none", "type: arguments", ""),
        step("resume", "type: resume", retry),
        step("decline", "type: decline", retry),
        step("large", "type: large", retry),
        step("binary", "type: binary", retry),
        step("unencodable", "type: unencodable", retry),
        step("unknown", "type: unknown", ""),
        step("block", r#"type: block, input: "<% input %>""#, ""),
        // Nothing but this timeout shows that a worker has been killed.
        step(
            "watched",
            r#"type: block, input: "<% input %>", heartbeatTimeout: 5s"#,
            retry,
        ),
    ]
    .concat()
}

async fn run(dev: &Dev, template: &str, input: Value) -> Value {
    dev.begin(template, template, input).await;
    dev.ended(template).await
}

async fn count(dev: &Dev, run: &str, kind: &str) -> usize {
    count_events(
        &dev.get(&format!("runs/{run}/history")).await.unwrap().1,
        kind,
    )
}

async fn stop(mut worker: Process) {
    worker.signal(Signal::SIGTERM).unwrap();
    assert!(
        eventually("the worker to exit", async || worker.0.try_wait().unwrap())
            .await
            .success()
    );
}

async fn results_and_failures_arrive(dev: &Dev) {
    let input = json!({"text": "é\n", "list": [1, 2.5, null]});
    assert_eq!(
        run(dev, "one", input.clone()).await["output"],
        json!([input])
    );
    assert_eq!(run(dev, "none", input).await["output"], json!([]));
    assert_eq!(
        run(dev, "resume", json!(null)).await["output"],
        json!([{"attempt": 1}, {"attempt": 2}])
    );
    let logs = dev.pawl(&["logs", "resume"]).text();
    assert!(
        logs.contains("probe."),
        "a failure's stack trace is its log: {logs}"
    );

    let declined = json!({"type": "Declined", "message": "no funds", "details": {"short": 5}, "retryable": false, "step": "a"});
    assert_eq!(run(dev, "decline", json!(null)).await["error"], declined);
    assert_eq!(
        run(dev, "large", json!(null)).await["error"]["type"],
        "Limit"
    );
    assert_eq!(
        [
            count(dev, "decline", "AttemptStarted").await,
            count(dev, "large", "AttemptStarted").await
        ],
        [1, 1]
    );
    for name in ["binary", "unencodable"] {
        assert_eq!(
            run(dev, name, json!(null)).await["error"]["type"],
            "InvalidOutput"
        );
        assert_eq!(count(dev, name, "AttemptStarted").await, 1);
    }
    assert_eq!(
        run(dev, "unknown", json!(null)).await["error"]["type"],
        "NotFoundError"
    );
}

async fn serves_a_queue(probe: &str) {
    let folder = Folder::new();
    let address = free_address().unwrap().to_string();
    let file = folder.write("dev.yaml", templates());
    let serve = || {
        Dev::start(|dev| {
            dev.arg(&file)
                .args(["--listen", &address, "--data"])
                .arg(folder.path("data"))
        })
        .unwrap()
    };
    let work = || {
        Process::spawn(sdk_worker(probe, &address, "q").env("LEDGER", folder.path("ledger")))
            .unwrap()
    };
    let dev = serve();
    let worker = work();
    results_and_failures_arrive(&dev).await;

    dev.begin("watched", "cancelled", json!("cancelled")).await;
    folder.until_noted("cancelled", 1).await;
    dev.call("runs/cancelled/cancel", json!({})).await;
    folder.until_noted("cancelled stopped", 1).await;
    assert_eq!(dev.ended("cancelled").await["phase"], "Cancelled");
    assert_eq!(
        count(&dev, "cancelled", "AttemptLost").await,
        0,
        "the worker confirms the cancel"
    );

    // The first attempt outlives the server, and the worker polls its successor.
    dev.begin("block", "kept", json!("kept")).await;
    folder.until_noted("kept", 1).await;
    drop(dev);
    let dev = serve();
    dev.begin("block", "moved", json!("moved")).await;
    folder.until_noted("moved", 1).await;
    folder.unblock("kept");
    assert_eq!(dev.ended("kept").await["output"], json!([1]));

    // An attempt that a shutdown cuts short needs no `retry`, and its successor has its checkpoint.
    stop(worker).await;
    folder.unblock("moved");
    let worker = work();
    assert_eq!(dev.ended("moved").await["output"], json!([2, "moved"]));

    // A worker that is killed says nothing, so only a timeout gives its task to another.
    dev.begin("watched", "killed", json!("killed")).await;
    folder.until_noted("killed", 1).await;
    drop(worker);
    folder.unblock("killed");
    let _worker = work();
    assert_eq!(dev.ended("killed").await["output"][0], 2);
}

/// Each worker is stopped while tasks are on their way to it. A task that got lost would delay its
/// run for an hour.
async fn runs_the_chain(example: &str) {
    let dev = Dev::start(|dev| dev.arg(repository("docs/examples/chain.yaml"))).unwrap();
    let work = || Process::spawn(&mut sdk_worker(example, dev.address, "math")).unwrap();
    let names: Vec<_> = (0..200).map(|input| format!("r{input}")).collect();
    let first = work();
    assert_eq!(run(&dev, "chain", json!(1)).await["output"], 4);

    let mut runs = names
        .iter()
        .enumerate()
        .map(|(input, name)| dev.begin("chain", name, json!(input)));
    join_all(runs.by_ref().take(100)).await;
    tokio::join!(stop(first), join_all(runs));
    let _second = work();
    for (input, name) in names.iter().enumerate() {
        assert_eq!(dev.ended(name).await["output"], input + 3);
    }
}

#[tokio::test]
async fn the_python_sdk_serves_a_queue() {
    serves_a_queue("e2e/sdks/probe.py").await;
}

#[tokio::test]
async fn the_typescript_sdk_serves_a_queue() {
    serves_a_queue("e2e/sdks/probe.ts").await;
}

#[tokio::test]
async fn the_manuals_python_worker_runs_the_chain_and_stops_cleanly() {
    runs_the_chain("docs/examples/workers/worker.py").await;
}

#[tokio::test]
async fn the_manuals_typescript_worker_runs_the_chain_and_stops_cleanly() {
    runs_the_chain("docs/examples/workers/worker.ts").await;
}
