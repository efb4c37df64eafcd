//! How Helm, Flux and Argo CD apply the resources, and what they make of their statuses.

use super::*;

/// Makes `folder` a chart that holds `manifests`, and gives its path.
pub(super) fn chart_of(folder: &Folder, manifests: &str) -> String {
    std::fs::create_dir_all(folder.path("chart/templates")).unwrap();
    folder.write(
        "chart/Chart.yaml",
        "{apiVersion: v2, name: test, version: 1.0.0}",
    );
    folder.write("chart/templates/all.yaml", manifests);
    folder.path("chart").display().to_string()
}

fn pool(name: &str, fields: &str) -> String {
    let activities = r#"{echo: {script: 'cat > "$PAWL_OUTPUT"'}, nap: {script: sleep 2}}"#;
    resource(
        "TaskQueue",
        name,
        &format!("{{image: \"busybox:1.35\", activities: {activities}, {fields}}}"),
    )
}

#[tokio::test]
async fn helm_waits_for_all_four_kinds_and_a_failing_run_fails_the_release() {
    let namespace = TestNamespace::new().await;
    let folder = Folder::new();
    let upgrade = |step: &str, timeout| {
        let manifests = [
            workflow("once", &format!("{{onChange: Rerun, steps: [{step}]}}")),
            workflow("long", "{template: t, readyWhen: Started}"),
            resource("WorkflowSchedule", "s", "{cron: \"@yearly\", template: t}"),
            template("t", "steps: [{name: s, signal: {name: never}}]"),
            pool("idle", ""),
            pool("warm", "scaling: {minReplicas: 1}"),
        ];
        namespace.helm(&format!(
            "upgrade --install app {} --wait --timeout {timeout}",
            chart_of(&folder, &manifests.concat())
        ))
    };
    upgrade("{name: a, sleep: 1s}", "2m").text();
    let status = |what: &str| namespace.get(what)["status"].take();
    assert_eq!(
        [
            &status("workflow/once")["phase"],
            &status("workflow/long")["phase"]
        ],
        ["Succeeded", "Running"]
    );
    assert_eq!(status("deployment/pawl-pool-warm")["availableReplicas"], 1);
    assert_eq!(
        namespace.get("deployment/pawl-pool-idle")["spec"]["replicas"],
        0
    );

    upgrade("{name: a, fail: {type: Broken, message: no good}}", "20s")
        .failed(1, &["once", "Failed"]);
    let events = namespace
        .until("events", |events| {
            events.to_string().contains("its status says why")
        })
        .await;
    assert!(
        !events.to_string().contains("no good")
            && status("workflow/once").to_string().contains("no good")
    );
    assert_eq!(
        serde_json::from_str::<Value>(&namespace.helm("status app --output json").text()).unwrap()
            ["info"]["status"],
        "failed"
    );
}

#[tokio::test]
async fn a_folder_applies_in_any_order_and_applying_it_again_under_load_disturbs_nothing() {
    let namespace = TestNamespace::new().await;
    let folder = Folder::new();
    let tracking = "labels: {app.kubernetes.io/instance: tracked, kustomize.toolkit.fluxcd.io/name: tracked}, \
                    annotations: {argocd.argoproj.io/tracking-id: tracked}";
    let queues = pool("q", "slots: 1, scaling: {maxReplicas: 2}")
        + &resource("TaskQueue", "outside", "mode: External");
    let load = "steps: [{name: a, forEach: {in: '<% range(10) %>', concurrency: 10}, activity: {queue: q, type: nap}}]";
    // kubectl goes by name, so each comes before what it needs. The two ways of applying differ
    // over nulls.
    folder.write(
        "1.yaml",
        workflow(
            "w",
            "{template: t, onChange: Rerun, input: {a: null, b: [null, 1.0]}, suspend: null}",
        ),
    );
    folder.write("2.yaml", template("t", load));
    folder.write(
        "3.yaml",
        queues.replace("metadata: {", &format!("metadata: {{{tracking}, ")),
    );
    let apply = |how: &str| {
        namespace.kubectl(&format!(
            "apply --filename {} {how}",
            folder.path("").display()
        ))
    };
    apply("--server-side=false");
    let run = namespace.until_status("workflow/w", "runId").await["runId"].take();
    let grown = namespace
        .until("deployment/pawl-pool-q", |pool| {
            pool["spec"]["replicas"] == 2
        })
        .await;

    // Two more rounds follow the run's end.
    let mut ended = 0;
    for how in [
        "--server-side --force-conflicts --field-manager flux",
        "--server-side=false",
    ]
    .iter()
    .cycle()
    {
        apply(how);
        assert_eq!(
            namespace.get("deployment/pawl-pool-q")["metadata"]["generation"],
            grown["metadata"]["generation"]
        );
        ended += usize::from(namespace.get("workflow/w")["status"]["endedAt"].is_string());
        if ended > 2 {
            break;
        }
    }
    let status = namespace.finished("w").await;
    assert_eq!(
        (
            &status["runId"],
            &status["phase"],
            namespace.count("w", "AttemptStarted")
        ),
        (&run, &json!("Succeeded"), 10)
    );
    assert!(namespace.pawl(&["list", "-o", "json"]).json()["runs"][1].is_null());

    let children = namespace.get("deployments,replicasets,pods,secrets")["items"].take();
    let kinds: Vec<_> = children
        .as_array()
        .unwrap()
        .iter()
        .map(|child| child["kind"].as_str().unwrap())
        .collect();
    assert_eq!(kinds, ["Deployment", "ReplicaSet", "Pod", "Pod", "Secret"]);
    assert!(!children.to_string().contains("tracked"), "{children}");
    assert_eq!(
        [0, 4].map(|child| &children[child]["metadata"]["ownerReferences"][0]["kind"]),
        ["TaskQueue"; 2]
    );
}

#[tokio::test]
async fn a_migration_gates_a_release() {
    let namespace = TestNamespace::new().await;
    let release = |version| {
        namespace.helm(&format!(
            "upgrade --install app docs/gated-release --set version={version} --timeout 2m"
        ))
    };
    let released = || namespace.get("configmap/app")["data"]["version"].take();
    let runs = || {
        namespace.pawl(&["list", "-o", "json"]).json()["runs"]
            .as_array()
            .unwrap()
            .len()
    };
    release("1").text();
    release("1").text();
    assert_eq!((released(), runs()), (json!("1"), 1));
    release("broken").failed(1, &["app-gate"]);
    assert!(released() == "1" && namespace.kubectl("logs job/app-gate").contains("ExitCode"));
    release("2").text();
    assert_eq!((released(), runs()), (json!("2"), 3));
}

fn lua(value: &Value) -> String {
    let text = |text: &str| {
        format!(
            "\"{}\"",
            text.bytes()
                .map(|byte| format!("\\{byte:03}"))
                .collect::<String>()
        )
    };
    match value {
        Value::Null => "nil".to_owned(),
        Value::String(string) => text(string),
        Value::Array(items) => format!(
            "{{{}}}",
            items.iter().map(|item| lua(item) + ",").collect::<String>()
        ),
        Value::Object(fields) => {
            format!(
                "{{{}}}",
                fields
                    .iter()
                    .map(|(key, value)| format!("[{}]={},", text(key), lua(value)))
                    .collect::<String>()
            )
        }
        other => other.to_string(),
    }
}

#[tokio::test]
async fn argo_cds_health_check_judges_real_statuses() {
    let namespace = TestNamespace::new().await;
    let folder = Folder::new();
    // Argo CD's settings, as its installer would have them with our component.
    let component = relative(&folder, "deploy/argocd");
    folder.write(
        "settings.yaml",
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}}",
    );
    folder.write(
        "kustomization.yaml",
        json!({"resources": ["settings.yaml"], "components": [component]}).to_string(),
    );
    namespace.kubectl(&format!("apply --kustomize {}", folder.path("").display()));
    let settings = namespace.get("configmap/argocd-cm")["data"].take();
    let report_pod_status = |object: &Value| {
        let check = &settings[format!(
            "resource.customizations.health.pawl.dev_{}",
            object["kind"].as_str().unwrap()
        )];
        let sandbox = format!("{{obj = {}, ipairs = ipairs, pairs = pairs}}", lua(object));
        let program = format!(
            "local health = setfenv(assert(loadstring({})), {sandbox})() io.write(health.status, ': ', health.message)",
            lua(check)
        );
        output_with_stdin(Command::new("lua5.1").arg("-"), &program).text()
    };

    let schedule = "cron: \"@yearly\", template";
    let broken =
        "podTemplate: {spec: {containers: [{name: main, envFrom: [{secretRef: {name: none}}]}]}}";
    let cases = [
        (
            "Workflow",
            "steps: [{name: a, sleep: 0s}]".to_owned(),
            "Healthy: the run succeeded",
        ),
        (
            "Workflow",
            WAITING.to_owned(),
            "Progressing: s: waiting for signal go",
        ),
        (
            "Workflow",
            format!("{{{WAITING}, readyWhen: Started}}"),
            "Healthy: s: waiting for signal go",
        ),
        (
            "Workflow",
            format!("{{{WAITING}, suspend: true}}"),
            "Suspended: the run is paused",
        ),
        (
            "Workflow",
            "{template: none, readyWhen: Started}".to_owned(),
            "Progressing: waiting for template none",
        ),
        (
            "Workflow",
            "{readyWhen: Started, steps: [{name: a, fail: {type: Broken, message: m}}]}".to_owned(),
            "Degraded: ",
        ),
        (
            "WorkflowTemplate",
            WAITING.to_owned(),
            "Healthy: runs can be started",
        ),
        (
            "WorkflowTemplate",
            "steps: [{name: a, slep: 1s}]".to_owned(),
            "Degraded: spec.steps[0].slep",
        ),
        (
            "WorkflowSchedule",
            format!("{{{schedule}: case-6}}"),
            "Healthy: it starts case-6",
        ),
        (
            "WorkflowSchedule",
            format!("{{{schedule}: none}}"),
            "Progressing: waiting for template none",
        ),
        (
            "WorkflowSchedule",
            format!("{{{schedule}: case-6, suspend: true}}"),
            "Suspended: ",
        ),
        (
            "TaskQueue",
            "image: \"busybox:1.35\"".to_owned(),
            "Healthy: its pool follows",
        ),
        (
            "TaskQueue",
            "{mode: External, paused: true}".to_owned(),
            "Suspended: ",
        ),
        (
            "TaskQueue",
            format!("{{image: \"busybox:1.35\", scaling: {{minReplicas: 1}}, {broken}}}"),
            "Progressing: ",
        ),
        (
            "TaskQueue",
            "{mode: External, slots: 0}".to_owned(),
            "Degraded: spec.slots",
        ),
    ];
    namespace.apply(
        &cases
            .iter()
            .enumerate()
            .map(|(i, (kind, spec, _))| resource(kind, &format!("case-{i}"), spec))
            .collect::<String>(),
    );
    for (i, (kind, _, expected)) in cases.iter().enumerate() {
        let is_judged = |object: &Value| {
            object["status"]["observedGeneration"] == 1
                && report_pod_status(object).starts_with(expected)
        };
        namespace
            .until(&format!("{kind}/case-{i}"), is_judged)
            .await;
    }
    // As the API server has one that is new, and one that is edited, before the operator has
    // spoken.
    for name in ["new", "case-0"] {
        let unseen = folder.write("unseen.yaml", workflow(name, WAITING));
        let unseen = namespace.kubectl(&format!(
            "apply --dry-run=server --output json --filename {}",
            unseen.display()
        ));
        assert_eq!(
            report_pod_status(&serde_json::from_str(&unseen).unwrap()),
            "Progressing: waiting for the operator"
        );
    }
}
