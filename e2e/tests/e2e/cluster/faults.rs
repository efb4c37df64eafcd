//! Faults in the installation itself.

use serde_json::json;

use super::*;

impl TestNamespace {
    fn kill(&self, component: &str) {
        self.kubectl(&format!(
            "delete --namespace pawl pods --selector app.kubernetes.io/component={component} --force --grace-period=0"
        ));
    }

    pub(super) async fn scale_operator(&self, replicas: usize) {
        self.kubectl(&format!(
            "scale --namespace pawl deployment pawl --replicas {replicas}"
        ));
        self.until(&format!("pods {OPERATORS}"), |pods| {
            pods["items"].as_array().unwrap().len() == replicas
        })
        .await;
        self.kubectl("rollout status --namespace pawl deployment pawl");
    }
}

#[tokio::test]
async fn a_run_goes_on_through_the_death_of_the_operator_postgres_and_its_worker() {
    let namespace = TestNamespace::exclusive().await;
    let [a, b, c] = ["a", "b", "c"].map(until_touched);
    let queue = json!({
        "image": "busybox:1.35",
        "activities": {"a": {"script": a}, "c": {"script": c}, "stuck": {"script": "[ $PAWL_ATTEMPT != 1 ] || sleep 1000"}},
    });
    let spec = format!(
        r#"
        steps:
        - {{name: a, activity: {{queue: q, type: a}}}}
        - {{name: b, pod: {{image: "busybox:1.35", script: {b:?}}}}}
        - {{name: c, activity: {{queue: q, type: c}}}}
        - {{name: d, activity: {{queue: q, type: stuck}}}}"#
    );
    namespace.apply(&(resource("TaskQueue", "q", &queue.to_string()) + &workflow("w", &spec)));
    for (step, victim) in [("a", "operator"), ("b", "operator"), ("c", "postgres")] {
        namespace
            .until_status("workflow/w", &format!("{step}: waiting for attempt 1 on"))
            .await;
        match victim {
            // The next Postgres must not start on the volume while this one is still running.
            "postgres" => drop(namespace.try_kubectl(
                "exec --namespace pawl pawl-postgres-0 -- pg_ctl stop --mode immediate --no-wait",
            )),
            _ => namespace.kill(victim),
        }
        namespace.touch(step);
    }
    namespace
        .until_status("workflow/w", "d: waiting for attempt 1")
        .await;
    namespace.kubectl("delete pods --all --force --grace-period=0");

    assert_eq!(namespace.finished("w").await["phase"], "Succeeded");
    assert_eq!(
        [
            namespace.count("w", "AttemptStarted"),
            namespace.count("w", "AttemptLost")
        ],
        [5, 1]
    );
}

#[tokio::test]
async fn a_locks_holder_that_is_deleted_while_the_operator_is_down_makes_way() {
    let namespace = TestNamespace::exclusive().await;
    let holder = |name| {
        workflow(
            name,
            "{lock: {key: k}, steps: [{name: s, signal: {name: go}}]}",
        )
    };
    namespace.apply(&holder("first"));
    namespace.until_status("workflow/first", "signal go").await;
    namespace.apply(&holder("second"));
    namespace.until_status("workflow/second", "lock k").await;

    namespace.scale_operator(0).await;
    namespace.kubectl("delete workflow first");
    namespace.apply(&holder("third"));
    assert_eq!(
        namespace.get("workflow/third")["status"]["observedGeneration"],
        -1
    );
    namespace.scale_operator(2).await;
    namespace.until_status("workflow/second", "signal go").await;
    namespace.until_status("workflow/third", "lock k").await;
    assert_eq!(
        namespace.pawl(&["get", "first", "-o", "json"]).json()["phase"],
        "Cancelled"
    );
}

#[tokio::test]
async fn an_outside_postgres_and_an_object_store_are_named_by_secrets() {
    let namespace = TestNamespace::exclusive().await;
    let password = read_secret("pawl", "pawl-postgres", "password");
    namespace.apply(&workflow("w", WAITING));
    namespace.until_status("workflow/w", "signal go").await;

    // The bundled Postgres is kept, to stand in for the outside one.
    let keep = |change| {
        namespace.kubectl(&format!(
            "annotate --namespace pawl statefulset/pawl-postgres service/pawl-postgres helm.sh/resource-policy{change}"
        ))
    };
    keep("=keep");
    let uri = format!("uri=postgres://pawl:{password}@pawl-postgres/postgres");
    let settings = [
        &uri,
        "AWS_ACCESS_KEY_ID=a",
        "AWS_SECRET_ACCESS_KEY=b",
        "AWS_ENDPOINT=https://127.0.0.1:9",
    ];
    let literals = settings
        .map(|setting| format!(" --from-literal {setting}"))
        .concat();
    namespace.kubectl(&format!(
        "create --namespace pawl secret generic {}{literals}",
        namespace.name
    ));
    // The operator becomes ready only if its image has what it takes to open the store.
    helm(&[
        "--set",
        &format!(
            "postgres.existingSecret={0},files.existingSecret={0},files.url=s3://bucket",
            namespace.name
        ),
    ]);
    let operator = namespace
        .get("--namespace pawl deployment/pawl")
        .to_string();
    let signalled = namespace.pawl(&["signal", "w", "go"]);
    helm(&[]);
    keep("-");

    assert!(operator.contains("PAWL_DATABASE_URL") && !operator.contains("bundled"));
    assert!(operator.contains("--files=s3://bucket"));
    signalled.text();
    assert_eq!(namespace.finished("w").await["phase"], "Succeeded");
}

#[tokio::test]
async fn an_upgrade_interrupts_no_task_and_can_add_a_volume_for_files() {
    let namespace = TestNamespace::exclusive().await;
    let folder = Folder::new();
    namespace.start_blocked_run("w").await;
    namespace
        .pawl(&["files", "upload", "README.md"])
        .failed(2, &["no store for files"]);

    let claim = json!({
        "apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "files"},
        "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}},
    });
    namespace.kubectl(&format!(
        "apply --namespace pawl --filename {}",
        folder.write("claim", claim.to_string()).display()
    ));
    // A change to how the worker is added rolls every pool out, as a new version does.
    helm(&[
        "--set",
        "files.existingClaim=files,workerImage.pullPolicy=Never",
    ]);
    namespace
        .until("pods", |pods| {
            pods["items"]
                .as_array()
                .unwrap()
                .iter()
                .any(|pod| pod["metadata"]["deletionTimestamp"].is_string())
        })
        .await;
    namespace.finish_blocked_run("w").await;

    namespace.apply(&example("video").replace(
        "activity: {queue: video, type: merge,",
        "pod: {image: \"busybox:1.35\", script: 'cat $PAWL_FILES_IN/parts/*/* > $PAWL_FILES_OUT/video.mp4',",
    ));
    let video = namespace.finished("video").await["output"].take();
    let downloaded = namespace.pawl(&[
        "files",
        "download",
        video.as_str().unwrap_or_default(),
        "--to",
        folder.path("").to_str().unwrap(),
    ]);
    helm(&[]);
    downloaded.text();
    assert!(
        std::fs::read_to_string(folder.path("video.mp4"))
            .unwrap()
            .ends_with("SCENE 6\nSCENE 7\n")
    );
}

#[tokio::test]
async fn a_pool_holds_its_size_while_postgres_is_away() {
    let namespace = TestNamespace::exclusive().await;
    let queue = json!({
        "image": "busybox:1.35", "slots": 1, "scaling": {"scaleDownAfter": "1s"},
        "activities": {"wait": {"script": until_touched("go")}},
    });
    let two = "steps: [{name: a, forEach: {in: [1, 2], concurrency: 2}, activity: {queue: q, type: wait}}]";
    namespace.apply(&(resource("TaskQueue", "q", &queue.to_string()) + &workflow("w", two)));
    namespace
        .until("taskqueue/q", |queue| queue["status"]["running"] == 2)
        .await;
    namespace.stop_postgres();
    namespace.touch("go");
    // Longer than a worker's lease and `scaleDownAfter`.
    tokio::time::sleep(std::time::Duration::from_secs(16)).await;
    let replicas = namespace.get("deployment/pawl-pool-q")["spec"]["replicas"].take();
    namespace.kubectl("scale --namespace pawl statefulset pawl-postgres --replicas 1");
    assert_eq!(
        (replicas, &namespace.finished("w").await["phase"]),
        (json!(2), &json!("Succeeded"))
    );
    assert_eq!(namespace.count("w", "AttemptStarted"), 2);
}
