//! The HTTP API, and the commands that call it.

use pawl_e2e::answer;
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::*;

fn echo() -> String {
    ledger_queue()
        + &template(
            "echo",
            r#"steps: [{name: a, activity: {queue: q, type: echo, input: "<% input %>"}}]"#,
        )
}

fn listener() -> String {
    template(
        "listen",
        "steps: [{name: two, forEach: {in: [1, 2]}, signal: {name: s}}]",
    )
}

#[tokio::test]
async fn a_name_starts_one_run_and_another_request_for_it_is_a_conflict() {
    let folder = Folder::new();
    let dev = folder.dev(&echo());
    let twice = futures::future::join_all(
        (0..2).map(|_| dev.begin("echo", "one", json!({"a": 1, "b": 2}))),
    )
    .await;
    let respelt = dev
        .request(Method::POST, "runs")
        .body(r#"{"input": {"b": 2,  "a": 1}, "name": "one", "template": "echo", "wait": true}"#);
    let (_, again) = answer(respelt).await.unwrap();
    assert_eq!(
        (&twice[0]["id"], &twice[1]["id"], &again["output"]),
        (&again["id"], &again["id"], &json!({"a": 1, "b": 2}))
    );

    for (body, status) in [
        (json!({"template": "echo", "name": "one"}), 409),
        (json!({"template": "nope"}), 404),
        (json!({"template": "echo", "name": "a/b"}), 400),
        (json!({"template": "echo", "inptu": 1}), 400),
    ] {
        assert_eq!(
            dev.post("runs", body.clone()).await.unwrap().0,
            status,
            "{body}"
        );
    }
}

#[tokio::test]
async fn runs_are_listed_in_pages_and_found_by_generated_names() {
    let folder = Folder::new();
    let dev = folder.dev(&(echo() + &listener()));
    let mut names = vec![dev.call("runs", json!({"template": "listen"})).await["name"].clone()];
    for n in 0..4 {
        names.insert(
            0,
            dev.call(
                "runs",
                json!({"template": "echo", "input": n, "wait": true}),
            )
            .await["name"]
                .clone(),
        );
    }
    let listed = |page: &Value| {
        page["runs"]
            .as_array()
            .unwrap()
            .iter()
            .map(|run| run["name"].clone())
            .collect::<Vec<_>>()
    };
    let (_, first) = dev.get("runs?limit=3").await.unwrap();
    let (_, second) = dev
        .get(&format!(
            "runs?limit=3&after={}",
            first["next"].as_str().unwrap()
        ))
        .await
        .unwrap();
    assert_eq!(
        ([listed(&first), listed(&second)].concat(), &second["next"]),
        (names.clone(), &Value::Null)
    );
    assert_eq!(
        listed(
            &dev.pawl(&["list", "--phase", "Running", "-o", "json"])
                .json()
        ),
        names[4..]
    );
    assert_eq!(
        dev.pawl(&["list", "--template", "echo"])
            .text()
            .lines()
            .count(),
        5
    );

    let name = names[0].as_str().unwrap();
    assert_eq!(dev.view(name).await["output"], 3);
    let history = dev.pawl(&["history", name, "-o", "json"]).json();
    assert_eq!(
        kinds(&history),
        [
            "RunStarted",
            "StepStarted",
            "TaskScheduled",
            "AttemptStarted",
            "AttemptSucceeded",
            "StepSucceeded",
            "RunSucceeded"
        ]
    );
    dev.pawl(&["get", &name.replace("echo", "other")])
        .failed(2, &["there is no run named"]);
    dev.pawl(&["get", name, "-n", "elsewhere"])
        .failed(2, &["there is no run named"]);
}

#[tokio::test]
async fn a_resent_signal_counts_once_and_an_ended_or_unknown_run_refuses_one() {
    let folder = Folder::new();
    let dev = folder.dev(&listener());
    dev.begin("listen", "r", json!(null)).await;
    for (payload, key) in [("1", "a"), ("1", "a"), ("2", "b"), ("2", "b")] {
        dev.pawl(&["signal", "r", "s", payload, "--idempotency-key", key])
            .text();
    }
    assert_eq!(dev.ended("r").await["output"], json!([1, 2]));
    dev.pawl(&["signal", "r", "s"]).failed(2, &["has ended"]);
    dev.pawl(&["signal", "nobody", "s"])
        .failed(2, &["no run named"]);
}

#[tokio::test]
async fn nul_in_a_result_a_failure_or_a_signal_harms_nothing() {
    let folder = Folder::new();
    let spec = r#"steps: [{name: s, signal: {name: s}}, {name: a, activity: {queue: q, type: echo, input: "<% steps.s.output %>"}}, {name: f, fail: {message: "<% steps.a.output %>"}}]"#;
    let manifests = echo() + &template("nul", spec);
    let dev = folder.dev(&manifests);
    dev.begin("nul", "nul", json!("\0")).await;
    let (_, other) = tokio::join!(
        dev.call("runs/nul/signals/s", json!("a\0b")),
        dev.call(
            "runs",
            json!({"template": "echo", "input": 1, "wait": true})
        )
    );
    assert_eq!(
        (
            &dev.ended("nul").await["error"]["message"],
            &other["output"]
        ),
        (&json!("a\0b"), &json!(1))
    );
    assert_eq!(dev.get("runs/a%00b").await.unwrap().0, 400);
}

#[tokio::test]
async fn a_payload_passes_up_to_its_limit_and_is_refused_past_it() {
    let folder = Folder::new();
    let dev = folder.dev(&(echo() + &listener()));
    let text = |bytes: usize| json!("x".repeat(bytes - 2));
    assert!(
        dev.call(
            "runs",
            json!({"template": "echo", "input": text(2 << 20), "wait": true})
        )
        .await["output"]
            == text(2 << 20)
    );

    dev.begin("listen", "r", json!(null)).await;
    for bytes in [(2 << 20) + 1, 3_000_000, 50_000_000] {
        for (path, body) in [
            ("runs", json!({"template": "echo", "input": text(bytes)})),
            ("runs/r/signals/s", text(bytes)),
        ] {
            let (status, error) = dev.post(path, body).await.unwrap();
            assert!(
                status == 413
                    && error["message"]
                        .as_str()
                        .unwrap()
                        .contains("limit of 2 MiB"),
                "{path} {bytes}: {error}"
            );
        }
    }
}

#[tokio::test]
async fn a_run_takes_10000_unread_signals_and_no_more() {
    let folder = Folder::new();
    let dev = folder.dev(&listener());
    dev.begin("listen", "r", json!(null)).await;
    for _ in 0..100 {
        futures::future::join_all((0..100).map(|_| dev.call("runs/r/signals/other", json!(1))))
            .await;
    }
    let (status, error) = dev.post("runs/r/signals/other", json!(1)).await.unwrap();
    assert!(
        status == 429 && error["message"].as_str().unwrap().contains("10,000"),
        "{error}"
    );
    for n in 0..2 {
        dev.call("runs/r/signals/s", json!(n)).await;
    }
    assert_eq!(
        dev.ended("r").await["unreadSignals"],
        json!({"other": 10_000})
    );
}

#[tokio::test]
async fn a_run_can_be_paused_cancelled_retried_rolled_back_and_terminated() {
    let spec = "
        steps:
        - {name: a, activity: {queue: q, type: note, input: a}, compensate: {activity: {queue: q, type: note, input: un-a}}}
        - {name: b, activity: {queue: q, type: note, input: b}}
        - {name: gate, signal: {name: go}}
        - {name: c, activity: {queue: q, type: note, input: c}, compensate: {activity: {queue: q, type: note, input: un-c}}}
        - {name: end, signal: {name: end}}
        finally: [{name: f, activity: {queue: q, type: note, input: f}}]";
    let folder = Folder::new();
    let dev = folder.dev(&(ledger_queue() + &workflow("r", spec)));
    let control = |arguments: &[&str]| dev.pawl(arguments).text();
    dev.until_waiting("r", "signal go").await;
    assert_eq!(control(&["cancel", "r"]), "r cancelled\n");
    dev.pawl(&["wait", "r"]).failed(1, &["Cancelled"]);

    control(&["retry", "r"]);
    dev.until_waiting("r", "signal go").await;
    control(&["pause", "r"]);
    control(&["signal", "r", "go"]);
    let view = dev.view("r").await;
    assert_eq!(
        (&view["paused"], &view["steps"][3]["phase"]),
        (&json!(true), &json!("Pending"))
    );
    control(&["resume", "r"]);
    dev.until_waiting("r", "signal end").await;

    dev.pawl(&["rollback", "r", "--to", "gat"])
        .failed(2, &["did you mean `gate`"]);
    control(&["rollback", "r", "--to", "b"]);
    dev.until_waiting("r", "signal go").await;
    control(&["terminate", "r"]);
    assert_eq!(dev.ended("r").await["phase"], "Terminated");
    assert_eq!(
        folder.ledger(),
        ["a", "b", "un-a", "f", "a", "c", "un-c", "b"]
    );
    assert_eq!(
        dev.get("runs").await.unwrap().1["runs"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

#[tokio::test]
async fn a_finally_outlasts_the_runs_timeout() {
    let spec = "timeout: 100ms\nsteps: [{name: a, sleep: 1h}]\nfinally: [{name: slow, sleep: 500ms}, {name: f, activity: {queue: q, type: note, input: tidied}}]";
    let folder = Folder::new();
    output_of(&mut folder.run(&(ledger_queue() + &workflow("w", spec)))).failed(1, &["Timeout"]);
    assert_eq!(folder.ledger(), ["tidied"]);
}
