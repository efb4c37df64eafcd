//! Children that a retry goes back to, and children that several runs share.

use serde_json::json;

use crate::support::*;

/// A template `order` that notes its input, and then fails unless the file `ledger.mended` exists.
fn order() -> String {
    let spec = r#"
        steps:
        - {name: charge, activity: {queue: q, type: note, input: "<% input %>"}}
        - {name: ship, pod: {image: "busybox:1.35", script: 'test -e "$LEDGER.mended"'}}
        output: "<% input %>""#;
    ledger_queue() + &template("order", spec)
}

fn sorted_ledger(folder: &Folder) -> Vec<String> {
    let mut entries = folder.ledger();
    entries.sort();
    entries
}

#[tokio::test]
async fn a_retry_reopens_children_at_any_depth_and_within_loops_through_a_restart() {
    let middle = r#"steps: [{name: c, workflow: {template: order, input: "<% input %>"}}]"#;
    let top = r#"steps: [{name: each, forEach: {in: [a, b]}, workflow: {template: middle, input: "<% item %>"}}]"#;
    let folder = Folder::new();
    let manifests = order() + &template("middle", middle) + &workflow("top", top);
    let dev = folder.dev(&manifests);
    assert_eq!(dev.ended("top").await["phase"], "Failed");
    dev.call("runs/top/retry", json!(null)).await;
    assert_eq!(dev.ended("top").await["phase"], "Failed");
    drop(dev);

    folder.unblock("mended");
    let dev = folder.dev(&manifests);
    dev.call("runs/top/retry", json!(null)).await;
    assert_eq!(dev.ended("top").await["output"], json!(["a", "b"]));
    assert_eq!(sorted_ledger(&folder), ["a", "b"]);
    assert_eq!(
        dev.get("runs").await.unwrap().1["runs"]
            .as_array()
            .unwrap()
            .len(),
        5
    );
}

#[tokio::test]
async fn a_retry_takes_the_result_of_a_child_that_has_since_succeeded() {
    let parent = "steps: [{name: c, workflow: {template: order, name: child, input: a}}]";
    let folder = Folder::new();
    let dev = folder.dev(&(order() + &workflow("parent", parent)));
    dev.ended("parent").await;
    folder.unblock("mended");
    dev.call("runs/child/retry", json!(null)).await;
    let child = dev.ended("child").await;
    dev.call("runs/parent/retry", json!(null)).await;
    assert_eq!(dev.ended("parent").await["output"], "a");
    assert_eq!(
        (dev.view("child").await, folder.ledger()),
        (child, vec!["a".to_owned()])
    );
}

#[tokio::test]
async fn the_retry_of_a_step_reopens_its_child() {
    let parent = "steps: [{name: c, retry: {maxAttempts: 3, initial: 1ms}, workflow: {template: order, name: child, input: a}}]";
    let folder = Folder::new();
    let dev = folder.dev(&(order() + &workflow("parent", parent)));
    assert_eq!(dev.ended("parent").await["error"]["type"], "ExitCode");
    let history = dev.get("runs/child/history").await.unwrap().1;
    assert_eq!(
        (
            count_events(&history, "RetryRequested"),
            folder.ledger().len()
        ),
        (2, 1)
    );
}

#[tokio::test]
async fn a_child_that_is_gone_is_started_anew_only_by_a_rollback() {
    let parent = "steps: [{name: c, workflow: {template: order, name: child, input: a}}]";
    let folder = Folder::new();
    let dev = folder.dev(&(order() + &workflow("parent", parent)));
    dev.ended("parent").await;
    dev.pawl(&["delete", "child"]).text();
    folder.unblock("mended");
    dev.call("runs/parent/retry", json!(null)).await;
    dev.pawl(&["wait", "parent"])
        .failed(1, &["Conflict", "roll back to this step"]);
    dev.call("runs/parent/rollback", json!({"to": "c"})).await;
    assert_eq!(dev.ended("parent").await["output"], "a");
    assert_eq!(folder.ledger(), ["a", "a"]);
}

#[tokio::test]
async fn a_shared_child_lives_while_any_run_waits_for_it() {
    let parent = r#"
        steps:
        - name: both
          mode: Parallel
          steps:
          - {name: c, workflow: {template: child, name: "<% input %>"}}
          # Messages for one name keep their order, so this is refused only after the first step has joined.
          - {name: probe, catch: [{}], workflow: {template: child, name: "<% input %>", input: other}}
        output: "<% steps.c.output %>""#;
    let folder = Folder::new();
    let dev = folder.dev(&(template("child", WAITING) + &template("parent", parent)));
    let join = async |parent: &str, child: &str| {
        dev.begin("parent", parent, json!(child)).await;
        let is_refused = async || {
            let history = dev.get(&format!("runs/{parent}/history")).await.unwrap().1;
            (count_events(&history, "ChildFailed") == 1).then_some(())
        };
        eventually("the probe's refusal", is_refused).await;
    };
    for (parent, child) in [
        ("a", "kept"),
        ("b", "kept"),
        ("c", "kept"),
        ("d", "dropped"),
        ("e", "dropped"),
    ] {
        join(parent, child).await;
    }
    for (parent, ending) in [
        ("b", "terminate"),
        ("a", "cancel"),
        ("d", "cancel"),
        ("e", "cancel"),
    ] {
        dev.call(&format!("runs/{parent}/{ending}"), json!(null))
            .await;
        dev.ended(parent).await;
    }
    assert_eq!(dev.view("dropped").await["phase"], "Cancelled");
    dev.call("runs/kept/signals/go", json!("done")).await;
    assert_eq!(dev.ended("c").await["output"], "done");
}

#[tokio::test]
async fn a_step_that_asks_for_a_child_that_is_being_cancelled_gets_a_new_one() {
    let child = "{steps: [{name: s, signal: {name: go}}], finally: [{name: f, activity: {queue: q, type: block, input: end}}]}";
    let parent = "steps: [{name: c, workflow: {template: child, name: shared}}]";
    let folder = Folder::new();
    let dev =
        folder.dev(&(ledger_queue() + &template("child", child) + &template("parent", parent)));
    dev.begin("parent", "first", json!(null)).await;
    dev.until_waiting("shared", "signal go").await;
    dev.call("runs/first/cancel", json!(null)).await;
    folder.until_noted("end", 1).await;
    dev.begin("parent", "second", json!(null)).await;
    folder.unblock("end");
    dev.until_waiting("shared", "signal go").await;
    dev.call("runs/shared/signals/go", json!("done")).await;
    assert_eq!(dev.ended("second").await["output"], "done");
}
