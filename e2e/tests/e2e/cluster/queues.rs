//! A queue's modes and settings, changed while it has work.

use serde_json::json;

use super::*;

/// A queue whose activity outputs and logs its config and its pod's name. The config `stuck` makes
/// it run for ever.
fn queue(fields: &str) -> String {
    let script = r#"[ "$PAWL_CONFIG" != '"stuck"' ] || sleep 1000; echo "[$PAWL_CONFIG, \"$(hostname)\"]" | tee "$PAWL_OUTPUT""#;
    let spec = format!(
        "{{image: \"busybox:1.35\", activities: {{who: {{script: {}}}}}, {fields}}}",
        json!(script)
    );
    resource("TaskQueue", "q", &spec)
}

fn workflow_on_queue(name: &str) -> String {
    workflow(name, "steps: [{name: a, activity: {queue: q, type: who}}]")
}

#[tokio::test]
async fn a_waiting_task_moves_between_modes_and_its_logs_outlive_its_pod() {
    let namespace = TestNamespace::new().await;
    namespace.apply(&(queue("mode: External") + &workflow_on_queue("first")));
    namespace
        .until("taskqueue/q", |queue| {
            queue["status"]["ready"] == 1 && queue["status"]["oldestWait"].is_string()
        })
        .await;
    namespace.apply(&queue("mode: Pod"));
    let pod = namespace.finished("first").await["output"][1]
        .as_str()
        .unwrap()
        .to_owned();
    namespace.until_no_pods().await;
    assert!(
        !pod.starts_with("pawl-pool") && namespace.pawl(&["logs", "first"]).text().contains(&pod)
    );

    namespace.apply(&(queue("mode: Pod, paused: true") + &workflow_on_queue("second")));
    namespace.until_status("workflow/second", "paused").await;
    namespace.apply(&queue("mode: Pool"));
    assert!(
        namespace.finished("second").await["output"][1]
            .as_str()
            .unwrap()
            .starts_with("pawl-pool-q")
    );
    namespace
        .until("taskqueue/q", |queue| queue["status"]["workers"] == 1)
        .await;
    namespace.apply(&queue("mode: External"));
    namespace.until_no_pods().await;
}

#[tokio::test]
async fn a_changed_config_stops_the_running_attempt_and_runs_it_again_at_no_cost() {
    for mode in ["Pool", "Pod"] {
        let namespace = TestNamespace::new().await;
        namespace
            .apply(&(queue(&format!("mode: {mode}, config: stuck")) + &workflow_on_queue("w")));
        namespace.until_status("workflow/w", "attempt 1 on").await;
        namespace.apply(&queue(&format!("mode: {mode}, config: {{new: true}}")));
        assert_eq!(
            namespace.finished("w").await["output"][0],
            json!({"new": true})
        );
        assert_eq!(
            [
                namespace.count("w", "AttemptStarted"),
                namespace.count("w", "AttemptLost")
            ],
            [2, 0]
        );
    }
}

#[tokio::test]
async fn a_pool_grows_only_as_far_as_its_limit_lets_tasks_run() {
    let namespace = TestNamespace::new().await;
    let six = workflow(
        "w",
        r#"steps: [{name: a, forEach: {in: "<% range(6) %>", concurrency: 6}, activity: {queue: q, type: who}}]"#,
    );
    namespace.apply(&(queue("config: stuck, slots: 1, limits: {concurrency: 2}") + &six));
    let status = namespace
        .until("taskqueue/q", |queue| queue["status"]["running"] == 2)
        .await["status"]
        .take();
    assert_eq!([&status["ready"], &status["replicas"]], [4, 2]);
    namespace.pawl(&["cancel", "w"]).text();
}

#[tokio::test]
async fn a_pool_that_is_scaled_from_outside_keeps_its_size_and_its_backlog_is_a_metric() {
    let namespace = TestNamespace::new().await;
    let external = "scaling: {external: true, scaleDownAfter: 0s}";
    namespace.apply(&queue(external));
    namespace
        .until("deployment/pawl-pool-q", Value::is_object)
        .await;
    namespace.kubectl("scale deployment pawl-pool-q --replicas 0");
    namespace.until_no_pods().await;
    namespace.apply(&workflow_on_queue("w"));
    namespace
        .until("taskqueue/q", |queue| queue["status"]["ready"] == 1)
        .await;

    let operator = namespace.get(&format!("pods {OPERATORS}"));
    let operator = operator["items"][0]["metadata"]["name"].as_str().unwrap();
    let metrics = namespace.kubectl(&format!(
        "get --raw /api/v1/namespaces/pawl/pods/{operator}:8080/proxy/metrics"
    ));
    assert!(
        metrics.contains(&format!(
            r#"pawl_queue_wanted_tasks{{namespace="{}",queue="q"}} 1"#,
            namespace.name
        )),
        "{metrics}"
    );
    assert_eq!(
        namespace.get("deployment/pawl-pool-q")["spec"]["replicas"],
        0
    );
    namespace.kubectl("scale deployment pawl-pool-q --replicas 2");
    assert_eq!(namespace.finished("w").await["phase"], "Succeeded");
    namespace
        .until("taskqueue/q", |queue| {
            queue["status"]["workers"] == 2 && queue["status"]["replicas"] == 2
        })
        .await;
}

#[tokio::test]
async fn an_http_activity_calls_a_server_in_its_own_pod() {
    let namespace = TestNamespace::new().await;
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
    namespace.apply(&(resource("TaskQueue", "q", &spec.to_string()) + &call));
    // The server comes up after the worker, which must not cost the first task anything.
    assert_eq!(namespace.finished("w").await["output"], json!([1, 7]));
}
