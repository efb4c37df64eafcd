//! Pools.

use serde_json::json;

use super::*;

fn naps(fields: &str) -> String {
    let nap = r#"{script: 'sleep "$(cat)"; echo "\"$(hostname) $$(x)\"" > "$PAWL_OUTPUT"'}"#;
    let wait = until_touched("go");
    resource(
        "TaskQueue",
        "q",
        &format!("{{activities: {{nap: {nap}, wait: {{script: {wait:?}}}}}, {fields}}}"),
    )
}

#[tokio::test]
async fn a_pool_follows_its_backlog_and_a_long_task_outlasts_shrinking_and_a_rollout() {
    let namespace = TestNamespace::new().await;
    let scaling =
        "image: \"busybox:1.35\", slots: 1, scaling: {maxReplicas: 3, scaleDownAfter: 1s}";
    let spec = r#"
        steps:
        - name: all
          mode: Parallel
          steps:
          - {name: long, activity: {queue: q, type: wait}}
          - {name: short, forEach: {in: "<% range(5) %>", concurrency: 5}, activity: {queue: q, type: nap, input: 2}}"#;
    namespace.apply(&(naps(scaling) + &workflow("w", spec)));
    namespace
        .until("deployment/pawl-pool-q", |pool| {
            pool["spec"]["replicas"] == 3
        })
        .await;
    namespace
        .until("taskqueue/q", |queue| {
            queue["status"]["replicas"] == 1 && queue["status"]["running"] == 1
        })
        .await;
    namespace.apply(&naps(
        &scaling.replace("busybox:1.35", "pawl-local-postgres:machine"),
    ));
    let is_old_and_staying = |pod: &Value| {
        pod["spec"]["containers"][0]["image"] == "busybox:1.35"
            && pod["metadata"]["deletionTimestamp"].is_null()
    };
    namespace
        .until("pods", |pods| {
            pods["items"]
                .as_array()
                .is_some_and(|pods| !pods.iter().any(is_old_and_staying))
        })
        .await;
    namespace.touch("go");

    assert_eq!(namespace.finished("w").await["phase"], "Succeeded");
    assert_eq!(namespace.count("w", "AttemptStarted"), 6);
    namespace.until_no_pods().await;
    namespace.kubectl("delete taskqueue q");
    namespace
        .until("deployments", |pools| pools["items"] == json!([]))
        .await;
}

#[tokio::test]
async fn a_pool_that_cannot_start_says_why() {
    let namespace = TestNamespace::new().await;
    let missing = "image: \"missing:1\", podTemplate: {spec: {containers: [{name: main, imagePullPolicy: Never}]}}, scaling: {minReplicas: 1}";
    namespace.apply(&naps(missing));
    namespace
        .until_status("taskqueue/q", "ErrImageNeverPull")
        .await;
}

#[tokio::test]
async fn a_pool_with_no_activities_runs_its_own_command_with_what_a_temporal_sdk_reads() {
    let namespace = TestNamespace::new().await;
    let pod = r#"{spec: {terminationGracePeriodSeconds: 1, containers: [{name: main, command: [sleep, "999"]}]}}"#;
    let spec =
        format!("{{image: \"busybox:1.35\", scaling: {{minReplicas: 1}}, podTemplate: {pod}}}");
    namespace.apply(&resource("TaskQueue", "q", &spec));
    namespace
        .until("deployment/pawl-pool-q", |pool| {
            pool["status"]["readyReplicas"] == 1
        })
        .await;
    let seen = namespace.kubectl("exec deployment/pawl-pool-q -- env");
    for expected in [
        "TEMPORAL_ADDRESS=pawl.pawl.svc:443\n",
        &format!("TEMPORAL_NAMESPACE={}\n", namespace.name),
        "TEMPORAL_TASK_QUEUE=q\n",
        &format!("TEMPORAL_API_KEY=pawl.{}.", namespace.name),
        "TEMPORAL_TLS=true\n",
        "TEMPORAL_TLS_SERVER_CA_CERT_DATA=-----BEGIN CERTIFICATE-----",
    ] {
        assert!(seen.contains(expected), "{expected}");
    }
}

#[tokio::test]
async fn a_pod_that_the_kubelet_has_evicted_does_not_count_towards_its_pool() {
    let namespace = TestNamespace::new().await;
    let volume = "{volumes: [{name: v, emptyDir: {sizeLimit: 1Mi}}], containers: [{name: main, volumeMounts: [{name: v, mountPath: /v}]}]}";
    namespace.apply(&naps(&format!(
        "image: \"busybox:1.35\", scaling: {{minReplicas: 1, maxReplicas: 1}}, podTemplate: {{spec: {volume}}}"
    )));
    namespace
        .until("deployment/pawl-pool-q", |pool| {
            pool["status"]["readyReplicas"] == 1
        })
        .await;
    namespace.kubectl(
        "exec deployment/pawl-pool-q --container main -- dd if=/dev/zero of=/v/full bs=1M count=2",
    );
    namespace
        .until("pods", |pods| pods["items"][1].is_object())
        .await;
    namespace.apply(&workflow(
        "w",
        "steps: [{name: a, activity: {queue: q, type: nap, input: 0}}]",
    ));
    assert_eq!(namespace.finished("w").await["phase"], "Succeeded");
}
