//! Task pods, and the ways in which they fail.

use serde_json::json;

use super::*;

/// A Workflow `w` of one busybox pod. `fields` are the pod's.
fn pod(script: &str, fields: &str) -> String {
    workflow(
        "w",
        &format!(
            "steps: [{{name: a, pod: {{image: \"busybox:1.35\", script: {}, {fields}}}}}]",
            json!(script)
        ),
    )
}

/// Runs for ever on its first attempt, and then outputs the attempt's number.
const STUCK_AT_FIRST: &str =
    r#"[ "$PAWL_ATTEMPT" != 1 ] || sleep 1000; echo "$PAWL_ATTEMPT" > "$PAWL_OUTPUT""#;

impl TestNamespace {
    async fn task_pod(&self) -> Value {
        self.until("pods", |pods| pods["items"][0].is_object())
            .await["items"][0]
            .take()
    }
}

#[tokio::test]
async fn awkward_data_passes_through_a_pod_unchanged() {
    let namespace = TestNamespace::new().await;
    let folder = Folder::new();
    let awkward = r#"$$ $(HOME) "quoted" 'too' <% 1 %> \ é "#;
    let input = json!({"large": awkward.repeat(13_500), "small": awkward});
    let spec = json!({
        "input": input,
        "steps": [
            {"name": "a", "pod": {"image": "busybox:1.35", "script": "cat > $PAWL_OUTPUT", "input": "<% input %>"}},
            {"name": "b", "pod": {"image": "busybox:1.35", "script": "printf '\"%s\"' $(printf %s \"$X\" | base64 -w 0) > $PAWL_OUTPUT", "env": [{"name": "X", "value": "<% input.small %>"}]}},
        ],
        "output": "<% [steps.a.output, string(base64.decode(steps.b.output))] %>",
    });
    let file = folder.write("w.yaml", workflow("w", &spec.to_string()));
    assert!(namespace.pawl(&["run", file.to_str().unwrap()]).json() == json!([input, awkward]));
}

#[tokio::test]
async fn a_pod_that_is_force_deleted_before_it_starts_costs_no_attempt() {
    let namespace = TestNamespace::new().await;
    namespace.apply(&pod("echo $PAWL_ATTEMPT > $PAWL_OUTPUT", "atMostOnce: true, podTemplate: {spec: {initContainers: [{name: slow, image: \"busybox:1.35\", command: [sleep, \"4\"]}]}}"));
    namespace.task_pod().await;
    namespace.kubectl("delete pods --all --force --grace-period=0");
    assert_eq!(namespace.finished("w").await["output"], 1);
}

#[tokio::test]
async fn a_pod_that_is_force_deleted_or_evicted_mid_run_is_a_lost_attempt() {
    let namespace = TestNamespace::new().await;
    let folder = Folder::new();
    namespace.apply(&pod(&STUCK_AT_FIRST.replace("!= 1", "-gt 2"), ""));
    namespace.until_status("workflow/w", "attempt 1 on").await;
    namespace.kubectl("delete pods --all --force --grace-period=0");

    namespace.until_status("workflow/w", "attempt 2 on").await;
    let name = namespace.task_pod().await["metadata"]["name"].take();
    let eviction = folder.write(
        "eviction.json",
        json!({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}})
            .to_string(),
    );
    namespace.kubectl(&format!(
        "create --raw /api/v1/namespaces/{}/pods/{}/eviction --filename {}",
        namespace.name,
        name.as_str().unwrap(),
        eviction.display()
    ));
    assert_eq!(
        (
            &namespace.finished("w").await["output"],
            namespace.count("w", "AttemptLost")
        ),
        (&json!(3), 2)
    );
    namespace.until_no_pods().await;
}

#[tokio::test]
async fn a_pod_that_is_force_deleted_just_after_its_code_exits_loses_nothing() {
    let namespace = TestNamespace::new().await;
    namespace
        .apply(&pod("until [ -e /tmp/go ] || [ $PAWL_ATTEMPT != 1 ]; do usleep 1000; done; echo 7 > $PAWL_OUTPUT", ""));
    namespace.until_status("workflow/w", "attempt 1 on").await;
    let name = namespace.task_pod().await["metadata"]["name"]
        .as_str()
        .unwrap()
        .to_owned();
    namespace.try_kubectl(&format!("exec {name} --container main -- touch /tmp/go"));
    namespace.kubectl("delete pods --all --force --grace-period=0");
    assert_eq!(
        (
            &namespace.finished("w").await["output"],
            namespace.count("w", "AttemptSucceeded")
        ),
        (&json!(7), 1)
    );
}

#[tokio::test]
async fn a_pod_that_is_made_again_from_its_manifest_runs_nothing() {
    let namespace = TestNamespace::new().await;
    let folder = Folder::new();
    std::fs::set_permissions(
        folder.path(""),
        std::os::unix::fs::PermissionsExt::from_mode(0o777),
    )
    .unwrap();
    let volume = format!(
        "podTemplate: {{spec: {{volumes: [{{name: v, hostPath: {{path: {:?}}}}}], containers: [{{name: main, volumeMounts: [{{name: v, mountPath: /v}}]}}]}}}}",
        folder.path("")
    );
    namespace.apply(&pod(
        "echo ran >> /v/ledger; until [ -e /v/ledger.go ]; do sleep 0.1; done",
        &volume,
    ));
    folder.until_noted("ran", 1).await;
    let mut saved = namespace.task_pod().await;
    folder.unblock("go");
    namespace.finished("w").await;
    namespace.until_no_pods().await;

    saved["metadata"] =
        json!({"name": saved["metadata"]["name"], "labels": saved["metadata"]["labels"]});
    namespace.apply(&saved.to_string());
    namespace.until_no_pods().await;
    assert_eq!(folder.ledger(), ["ran"]);
}

#[tokio::test]
async fn a_missing_image_is_named_at_once_and_fails_the_step_after_the_grace() {
    let namespace = TestNamespace::new().await;
    namespace.apply(
        &pod(
            "true",
            "podTemplate: {spec: {containers: [{name: main, imagePullPolicy: Never}]}}",
        )
        .replace("busybox:1.35", "missing:1"),
    );
    assert_eq!(
        namespace
            .until_status("workflow/w", "ErrImageNeverPull")
            .await["phase"],
        "Running"
    );
    assert_eq!(
        namespace.finished("w").await["error"]["type"],
        "StartFailed"
    );
    namespace.until_no_pods().await;
}

#[tokio::test]
async fn a_missing_secret_is_named_and_the_step_succeeds_if_it_comes_in_time() {
    let namespace = TestNamespace::new().await;
    let mount = "podTemplate: {spec: {volumes: [{name: v, secret: {secretName: late}}], containers: [{name: main, volumeMounts: [{name: v, mountPath: /v}]}]}}";
    namespace.apply(&pod(
        "echo \"[$(cat /v/k), $K]\" > $PAWL_OUTPUT",
        &format!(
            "env: [{{name: K, valueFrom: {{secretKeyRef: {{name: late, key: k}}}}}}], {mount}"
        ),
    ));
    namespace
        .until_status("workflow/w", r#"secret \"late\" not found"#)
        .await;
    namespace.kubectl("create secret generic late --from-literal k=5");
    assert_eq!(namespace.finished("w").await["output"], json!([5, 5]));
}

#[tokio::test]
async fn a_step_ends_with_main_and_its_pod_goes_with_its_sidecar() {
    let namespace = TestNamespace::new().await;
    namespace.apply(&pod("true", "podTemplate: {spec: {terminationGracePeriodSeconds: 1, containers: [{name: side, image: \"busybox:1.35\", command: [sleep, \"9999\"]}]}}"));
    assert_eq!(namespace.finished("w").await["phase"], "Succeeded");
    namespace.until_no_pods().await;
}

#[tokio::test]
async fn twenty_pods_get_through_a_quota_of_two() {
    let namespace = TestNamespace::new().await;
    namespace.limit_pods("few", 2).await;
    namespace.apply(&workflow("w", r#"steps: [{name: a, forEach: {in: "<% range(20) %>", concurrency: 20}, pod: {image: "busybox:1.35", command: ["true"]}}]"#));
    namespace
        .until_status("workflow/w", "exceeded quota: few")
        .await;
    assert_eq!(namespace.finished("w").await["phase"], "Succeeded");
}

#[tokio::test]
async fn a_pod_that_runs_out_of_memory_can_be_retried_with_more() {
    let namespace = TestNamespace::new().await;
    let spec = r#"
        steps:
        - name: a
          pod:
            image: busybox:1.35
            script: dd if=/dev/zero of=/dev/null bs=100M count=1; echo "$PAWL_ATTEMPT" > "$PAWL_OUTPUT"
            resources: {limits: {memory: "<% attempt == 1 ? 64 : 256 %>Mi"}}
          retry: {maxAttempts: 2}"#;
    namespace.apply(&workflow("w", spec));
    assert_eq!(namespace.finished("w").await["output"], 2);
    assert!(
        namespace
            .pawl(&["history", "w"])
            .text()
            .contains("OutOfMemory")
    );
}

#[tokio::test]
async fn cancel_reaches_a_pods_process_group_and_the_pod_passes_restricted() {
    let namespace = TestNamespace::new().await;
    namespace.kubectl(&format!(
        "label namespace {} pod-security.kubernetes.io/enforce=restricted",
        namespace.name
    ));
    let strict = "{runAsUser: 12345, runAsNonRoot: true, readOnlyRootFilesystem: true, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}, seccompProfile: {type: RuntimeDefault}}";
    let script = r#"[ ! -e /var/run/secrets/kubernetes.io ]; sh -c 'trap "echo tidied; exit" TERM; echo ready; while :; do sleep 0.1; done' & wait"#;
    namespace.apply(&pod(
        script,
        &format!(
            "podTemplate: {{spec: {{containers: [{{name: main, securityContext: {strict}}}]}}}}"
        ),
    ));
    eventually("the trap", async || {
        namespace
            .pawl(&["logs", "w"])
            .stdout
            .contains("ready")
            .then_some(())
    })
    .await;
    namespace.pawl(&["cancel", "w"]).text();
    assert_eq!(
        (
            &namespace.finished("w").await["phase"],
            namespace.count("w", "AttemptLost")
        ),
        (&json!("Cancelled"), 0)
    );
    let logs = namespace.pawl(&["logs", "w"]).text();
    assert!(logs.contains("tidied"), "{logs}");
    namespace.until_no_pods().await;
}
