//! Pools.

use serde_json::json;

use super::*;

fn naps(fields: &str) -> String {
    let activities = r#"{nap: {script: 'sleep "$(cat)"; echo "\"$(hostname) $$(x)\"" > "$PAWL_OUTPUT"'}}"#;
    resource("TaskQueue", "q", &format!("{{activities: {activities}, {fields}}}"))
}

#[tokio::test]
async fn a_pool_follows_its_backlog_and_a_long_task_outlasts_shrinking_and_a_rollout() {
    let space = Space::new().await;
    let scaling = "image: \"busybox:1.35\", slots: 1, scaling: {maxReplicas: 3, scaleDownAfter: 1s}";
    let spec = r#"steps: [{name: each, forEach: {in: [25, 2, 2, 2, 2, 2], concurrency: 6}, activity: {queue: q, type: nap, input: "<% item %>"}}]"#;
    space.apply(&(naps(scaling) + &workflow("w", spec)));
    space.until("deployment/pawl-pool-q", |pool| pool["spec"]["replicas"] == 3).await;
    space.until("taskqueue/q", |queue| queue["status"]["replicas"] == 1 && queue["status"]["running"] == 1).await;
    space.apply(&naps(&scaling.replace("busybox:1.35", "pawl-local-postgres:machine")));

    assert_eq!(space.finished("w").await["phase"], "Succeeded");
    assert_eq!(space.count("w", "AttemptStarted"), 6);
    space.until("pods", |pods| pods["items"] == json!([])).await;
    space.kubectl("delete taskqueue q");
    space.until("deployments", |pools| pools["items"] == json!([])).await;
}

#[tokio::test]
async fn a_pool_that_cannot_start_says_why() {
    let space = Space::new().await;
    let missing = "image: \"missing:1\", podTemplate: {spec: {containers: [{name: main, imagePullPolicy: Never}]}}, scaling: {minReplicas: 1}";
    space.apply(&naps(missing));
    space.until_status("taskqueue/q", "ErrImageNeverPull").await;
}
