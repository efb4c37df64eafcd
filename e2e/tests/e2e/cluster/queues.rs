//! A queue's modes and settings, changed while it has work.

use serde_json::json;

use super::*;

/// Outputs its config and its pod's name, and logs them. It runs for ever under the config `stuck`.
fn queue(fields: &str) -> String {
    let script = r#"[ "$PAWL_CONFIG" != '"stuck"' ] || sleep 1000; echo "[$PAWL_CONFIG, \"$(hostname)\"]" | tee "$PAWL_OUTPUT""#;
    let spec = format!(
        "{{image: \"busybox:1.35\", activities: {{who: {{script: {}}}}}, {fields}}}",
        json!(script)
    );
    resource("TaskQueue", "q", &spec)
}

fn asking(name: &str) -> String {
    workflow(name, "steps: [{name: a, activity: {queue: q, type: who}}]")
}

#[tokio::test]
async fn a_waiting_task_moves_between_modes_and_its_logs_outlive_its_pod() {
    let space = Space::new().await;
    space.apply(&(queue("mode: External") + &asking("first")));
    space
        .until("taskqueue/q", |queue| {
            queue["status"]["ready"] == 1 && queue["status"]["oldestWait"].is_string()
        })
        .await;
    space.apply(&queue("mode: Pod"));
    let pod = space.finished("first").await["output"][1]
        .as_str()
        .unwrap()
        .to_owned();
    space.until_no_pods().await;
    assert!(!pod.starts_with("pawl-pool") && space.pawl(&["logs", "first"]).text().contains(&pod));

    space.apply(&(queue("mode: Pod, paused: true") + &asking("second")));
    space.until_status("workflow/second", "paused").await;
    space.apply(&queue("mode: Pool"));
    assert!(
        space.finished("second").await["output"][1]
            .as_str()
            .unwrap()
            .starts_with("pawl-pool-q")
    );
    space
        .until("taskqueue/q", |queue| queue["status"]["workers"] == 1)
        .await;
    space.apply(&queue("mode: External"));
    space.until_no_pods().await;
}

#[tokio::test]
async fn a_changed_config_stops_the_running_attempt_and_runs_it_again_at_no_cost() {
    for mode in ["Pool", "Pod"] {
        let space = Space::new().await;
        space.apply(&(queue(&format!("mode: {mode}, config: stuck")) + &asking("w")));
        space.until_status("workflow/w", "attempt 1 on").await;
        space.apply(&queue(&format!("mode: {mode}, config: {{new: true}}")));
        assert_eq!(space.finished("w").await["output"][0], json!({"new": true}));
        assert_eq!(
            [
                space.count("w", "AttemptStarted"),
                space.count("w", "AttemptLost")
            ],
            [2, 0]
        );
    }
}

#[tokio::test]
async fn a_pool_grows_only_as_far_as_its_limit_lets_tasks_run() {
    let space = Space::new().await;
    let six = workflow(
        "w",
        r#"steps: [{name: a, forEach: {in: "<% range(6) %>", concurrency: 6}, activity: {queue: q, type: who}}]"#,
    );
    space.apply(&(queue("config: stuck, slots: 1, limits: {concurrency: 2}") + &six));
    let status = space
        .until("taskqueue/q", |queue| queue["status"]["running"] == 2)
        .await["status"]
        .take();
    assert_eq!([&status["ready"], &status["replicas"]], [4, 2]);
    space.pawl(&["cancel", "w"]).text();
}

#[tokio::test]
async fn a_pool_that_is_scaled_from_outside_keeps_its_size_and_its_backlog_is_a_metric() {
    let space = Space::new().await;
    let external = "scaling: {external: true, scaleDownAfter: 0s}";
    space.apply(&queue(external));
    space
        .until("deployment/pawl-pool-q", Value::is_object)
        .await;
    space.kubectl("scale deployment pawl-pool-q --replicas 0");
    space.until_no_pods().await;
    space.apply(&asking("w"));
    space
        .until("taskqueue/q", |queue| queue["status"]["ready"] == 1)
        .await;

    let operator = space.get(&format!("pods {OPERATORS}"));
    let operator = operator["items"][0]["metadata"]["name"].as_str().unwrap();
    let metrics = space.kubectl(&format!(
        "get --raw /api/v1/namespaces/pawl/pods/{operator}:8080/proxy/metrics"
    ));
    assert!(
        metrics.contains(&format!(
            r#"pawl_queue_wanted_tasks{{namespace="{}",queue="q"}} 1"#,
            space.name
        )),
        "{metrics}"
    );
    assert_eq!(space.get("deployment/pawl-pool-q")["spec"]["replicas"], 0);
    space.kubectl("scale deployment pawl-pool-q --replicas 2");
    assert_eq!(space.finished("w").await["phase"], "Succeeded");
    space
        .until("taskqueue/q", |queue| {
            queue["status"]["workers"] == 2 && queue["status"]["replicas"] == 2
        })
        .await;
}

#[tokio::test]
async fn an_http_activity_calls_a_server_in_its_own_pod() {
    let space = Space::new().await;
    let server = r#"mkdir /tmp/cgi-bin; printf '#!/bin/sh\necho; echo [$HTTP_PAWL_ATTEMPT, $(cat)]' > /tmp/cgi-bin/a; chmod +x /tmp/cgi-bin/a; exec httpd -f -p 127.0.0.1:8000 -h /tmp"#;
    let spec = json!({
        "image": "busybox:1.35",
        "activities": {"call": {"http": "http://127.0.0.1:8000/cgi-bin/a"}},
        "podTemplate": {"spec": {
            "terminationGracePeriodSeconds": 1,
            "containers": [{"name": "server", "image": "busybox:1.35", "command": ["sh", "-c", format!("sleep 2; {}", server.replace('$', "$$"))]}],
        }},
    });
    let call = workflow(
        "w",
        "steps: [{name: a, activity: {queue: q, type: call, input: 7}}]",
    );
    space.apply(&(resource("TaskQueue", "q", &spec.to_string()) + &call));
    // The server comes up after the worker, which must not cost the first task anything.
    assert_eq!(space.finished("w").await["output"], json!([1, 7]));
}
