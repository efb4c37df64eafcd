//! The rules for which of a queue's tasks may begin, and when.

use std::time::{Duration, Instant};

use pawl_e2e::Dev;
use serde_json::{Value, json};

use crate::support::*;

/// An external queue `q` with `fields`, and templates that put their input on it at their own
/// priority.
fn queue(fields: &str) -> String {
    let one = |name, priority| {
        let activity =
            format!(r#"{{queue: q, type: t, input: "<% input %>", priority: {priority}}}"#);
        template(name, &format!("steps: [{{name: a, activity: {activity}}}]"))
    };
    resource("TaskQueue", "q", &format!("{{mode: External, {fields}}}"))
        + &one("usual", 0)
        + &one("urgent", 5)
}

/// The inputs of the tasks that `worker` is given at once.
async fn take(dev: &Dev, worker: &str) -> Vec<Value> {
    let reply = dev
        .call(
            "queues/q/exchange",
            json!({"worker": worker, "want": 10, "hurry": true}),
        )
        .await;
    reply["tasks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|task| task["input"].clone())
        .collect()
}

#[tokio::test]
async fn a_paused_queue_begins_nothing_and_then_goes_by_priority_and_age_within_its_limit() {
    let folder = Folder::new();
    let dev = folder.dev(&queue("paused: true"));
    for (n, template) in ["usual", "usual", "urgent", "usual", "urgent"]
        .into_iter()
        .enumerate()
    {
        dev.begin(template, &format!("r{n}"), json!(n)).await;
    }
    assert!(take(&dev, "w").await.is_empty());
    dev.until_waiting("r0", "paused").await;

    drop(dev);
    let dev = folder.dev(&queue("limits: {concurrency: 3}"));
    assert_eq!(take(&dev, "w").await, [2, 4, 0]);
    assert!(take(&dev, "other").await.is_empty());
    let load = dev.get("queues/q").await.unwrap().1;
    assert_eq!(
        [&load["ready"], &load["running"], &load["wanted"]],
        [2, 3, 3]
    );

    // The limit counts attempts that began before a restart.
    drop(dev);
    assert_eq!(
        take(&folder.dev(&queue("limits: {concurrency: 4}")), "other").await,
        [1]
    );
}

#[tokio::test]
async fn a_rate_limit_spaces_tasks_out() {
    let queue = resource(
        "TaskQueue",
        "q",
        r#"{activities: {t: {command: ["true"]}}, limits: {perSecond: 5}}"#,
    );
    let wide = template(
        "t",
        r#"steps: [{name: a, forEach: {in: "<% range(16) %>", concurrency: 16}, activity: {queue: q, type: t}}]"#,
    );
    let folder = Folder::new();
    let dev = folder.dev(&(queue + &wide));
    let began = Instant::now();
    assert_eq!(
        dev.call("runs", json!({"template": "t", "wait": true}))
            .await["phase"],
        "Succeeded"
    );
    assert!(began.elapsed() >= Duration::from_secs(2));
}

#[tokio::test]
async fn an_attempt_that_began_under_an_old_config_cannot_commit_unless_it_is_at_most_once() {
    let folder = Folder::new();
    let once = template(
        "once",
        r#"steps: [{name: a, activity: {queue: q, type: t, atMostOnce: true}}]"#,
    );
    let serve = |config| folder.dev(&(queue(&format!("config: {config}")) + &once));
    let dev = serve("old");
    dev.begin("usual", "usual", json!(null)).await;
    dev.begin("once", "once", json!(null)).await;
    let old = dev
        .call("queues/q/exchange", json!({"worker": "w", "want": 2}))
        .await;
    let [usual, once] = [0, 1].map(|n| &old["tasks"][n]);
    drop(dev);

    let dev = serve("new");
    assert!(take(&dev, "other").await.is_empty());
    let submit = async |tasks: &[&Value]| {
        let results: Vec<_> = tasks
            .iter()
            .map(|task| json!({"attempt": task["attempt"], "output": task["config"]}))
            .collect();
        dev.call(
            "queues/q/exchange",
            json!({"worker": "w", "token": old["token"], "results": results}),
        )
        .await
    };
    assert_eq!(
        submit(&[usual, once]).await["refused"],
        json!([usual["attempt"]])
    );
    let new = dev
        .call("queues/q/exchange", json!({"worker": "w", "want": 2}))
        .await;
    submit(&[&new["tasks"][0]]).await;
    assert_eq!(
        [
            &dev.ended("usual").await["output"],
            &dev.ended("once").await["output"]
        ],
        ["new", "old"]
    );
}
