//! The life of a release: upgrade, rollback, uninstall and reinstall; and releases that serve some
//! namespaces only.

use std::sync::atomic::{AtomicBool, Ordering};

use super::gitops::chart_of;
use super::*;

fn release(arguments: &str) {
    output_of(on_cluster("helm").args(arguments.split(' ')).args([
        "--namespace",
        "pawl",
        "--wait",
        "--timeout",
        "3m",
    ]))
    .text();
}

impl TestNamespace {
    /// Starts the template `load` repeatedly while `disturb` runs, and returns the number of
    /// starts. Every call must succeed.
    fn under_load(&self, disturb: impl FnOnce() + Send) -> usize {
        let is_over = AtomicBool::new(false);
        std::thread::scope(|scope| {
            let load = scope.spawn(|| {
                let calls = (0..).take_while(|_| !is_over.load(Ordering::Relaxed));
                calls
                    .inspect(|_| drop(self.pawl(&["start", "load"]).text()))
                    .count()
            });
            let disturbed = scope.spawn(disturb).join();
            is_over.store(true, Ordering::Relaxed);
            disturbed.and(load.join()).unwrap()
        })
    }

    async fn until_uninstalled(&self) {
        self.until("--namespace pawl pods", |pods| pods["items"] == json!([]))
            .await;
    }
}

#[tokio::test]
async fn no_run_is_lost_to_an_upgrade_a_rollback_an_uninstall_or_a_move_to_plain_manifests_and_back()
 {
    let namespace = TestNamespace::exclusive().await;
    let doomed = TestNamespace::create(None, None);
    let folder = Folder::new();
    let blocked = namespace.start_blocked_run("w").await;
    let run = namespace.get("workflow/w")["status"]["runId"].take();
    let pool = |fields| {
        resource(
            "TaskQueue",
            "q",
            &format!(r#"{{image: "busybox:1.35", slots: 64, {fields}}}"#),
        )
    };
    let pool =
        pool("scaling: {minReplicas: 1, maxReplicas: 1}, activities: {nap: {script: sleep 1}}");
    // With `atMostOnce`, an attempt that is lost fails its run.
    let load = "steps: [{name: a, activity: {queue: q, type: nap, atMostOnce: true}}, {name: b, sleep: 1s}]";
    for namespace in [&namespace, &doomed] {
        namespace.apply(&(pool.clone() + &template("load", load) + &workflow("waiting", WAITING)));
        namespace
            .kubectl("wait --for=condition=Ready taskqueue/q workflowtemplate/load --timeout 2m");
    }

    // A CRD that is behind the chart's, as after a new version. And a change to the worker rolls
    // every pool out.
    let columns = "/spec/versions/0/additionalPrinterColumns";
    namespace.kubectl(&format!(
        r#"patch crd taskqueues.pawl.dev --type json --patch [{{"op":"remove","path":"{columns}"}}]"#
    ));
    let started = namespace.under_load(|| {
        helm(&["--force-conflicts", "--set", "workerImage.pullPolicy=Never"]);
        release("rollback pawl");
    });
    assert!(
        namespace
            .get("crd/taskqueues.pawl.dev")
            .pointer(columns)
            .is_some()
    );
    let phases = eventually("the load to end", async || {
        let runs = namespace
            .pawl(&[
                "list",
                "--template",
                "load",
                "--limit",
                "10000",
                "-o",
                "json",
            ])
            .json()["runs"]
            .take();
        let phases: Vec<_> = runs
            .as_array()?
            .iter()
            .map(|run| run["phase"].clone())
            .collect();
        (!phases.contains(&json!("Running"))).then_some(phases)
    });
    assert!(started > 0);
    assert_eq!(phases.await, vec!["Succeeded"; started]);

    // With Postgres down, neither the uninstall nor the deletion of a namespace hangs.
    namespace.stop_postgres();
    namespace.kubectl(&format!("delete pods {OPERATORS} --timeout 25s"));
    let says_why = async || {
        namespace
            .pawl(&["list"])
            .stderr
            .contains("it is waiting for the database")
            .then_some(())
    };
    eventually("a replica that is not ready to say why", says_why).await;
    release("uninstall pawl");
    namespace.until_uninstalled().await;
    doomed.kubectl(&format!("delete namespace {} --wait=false", doomed.name));
    assert_eq!(namespace.get("workflow/w")["status"]["runId"], run);
    // With no operator, Helm does not take a Workflow for done.
    let chart = chart_of(&folder, &workflow("early", "steps: [{name: a, sleep: 0s}]"));
    namespace
        .helm(&format!("install early {chart} --wait --timeout 10s"))
        .failed(1, &["early", "not ready"]);

    let overlay = json!({
        "resources": [relative(&folder, "deploy/plain")],
        "images": [
            {"name": "postgres", "newName": "pawl-local-postgres", "newTag": "machine"},
            {"name": "pawl-worker", "newName": "docker.io/library/pawl-worker"},
        ],
    });
    folder.write("kustomization.yaml", overlay.to_string());
    let kustomize = |verb| {
        output_of(
            on_cluster("kubectl")
                .args([verb, "--kustomize"])
                .arg(folder.path("")),
        )
        .text()
    };
    kustomize("apply");
    assert_eq!(namespace.finished("early").await["phase"], "Succeeded");
    namespace
        .until("deployment/pawl-pool-q", |pool| {
            pool.to_string().contains("library/pawl-worker:")
        })
        .await;
    doomed.kubectl(&format!(
        "wait --for=delete namespace/{} --timeout 1m",
        doomed.name
    ));

    // This deletes the CRDs too, and every Workflow with them.
    kustomize("delete");
    namespace.until_uninstalled().await;
    helm(&[]);
    assert_eq!(
        namespace.pawl(&["get", "waiting", "-o", "json"]).json()["phase"],
        "Running"
    );
    namespace.apply(&blocked);
    namespace.finish_blocked_run("w").await;
    assert_eq!(namespace.finished("w").await["runId"], run);
}

#[tokio::test]
async fn releases_that_serve_some_namespaces_keep_to_them_and_none_shares_one() {
    let namespace = TestNamespace::exclusive().await;
    let team = TestNamespace::create(None, None);
    let home = TestNamespace::create(None, None);
    let left_out = TestNamespace::create(None, None);
    left_out.apply(&(template("t", WAITING) + &workflow("w", WAITING)));
    let run = left_out.until_status("workflow/w", "signal go").await["runId"].take();

    // Uninstalled however this ends, as its roles are not in its namespace.
    struct Second<'a>(&'a TestNamespace);
    impl Drop for Second<'_> {
        fn drop(&mut self) {
            self.0.helm("uninstall pawl-team");
        }
    }
    let second = Second(&home);
    let values = format!(
        "--values e2e/values.yaml --set crds.install=false,replicas=1,namespaces={{{}}}",
        team.name
    );
    home.helm(&format!("install pawl-team charts/pawl {values}"))
        .text();
    let logs = || home.try_kubectl("logs deployment/pawl-team").stdout;
    eventually("the refusal", async || {
        logs()
            .contains("pawl.pawl.svc already serves")
            .then_some(())
    })
    .await;

    helm(&[
        "--set",
        &format!("namespaces={{{},default}}", namespace.name),
    ]);
    // Sooner than the kubelet would try it again.
    home.kubectl("delete pods --selector app.kubernetes.io/component=operator");
    left_out.apply(&workflow("unseen", WAITING));
    for namespace in [&namespace, &team] {
        namespace.apply(&workflow(
            "w",
            r#"steps: [{name: a, pod: {image: "busybox:1.35", command: ["true"]}}]"#,
        ));
    }
    for namespace in [&namespace, &team] {
        assert_eq!(
            (
                &namespace.finished("w").await["phase"],
                namespace.count("w", "RunStarted")
            ),
            (&json!("Succeeded"), 1)
        );
    }
    for what in ["create pods", "list workflows", "create secrets"] {
        assert_eq!(
            team.try_kubectl(&format!(
                "auth can-i {what} --as system:serviceaccount:pawl:pawl"
            ))
            .stdout,
            "no\n"
        );
    }
    assert_eq!(
        left_out.get("workflow/unseen")["status"]["observedGeneration"],
        -1
    );
    left_out
        .pawl(&["list"])
        .failed(1, &["not installed for namespace"]);

    drop(second);
    helm(&[]);
    left_out.pawl(&["signal", "w", "go"]).text();
    let status = left_out.finished("w").await;
    assert_eq!(
        (&status["runId"], &status["phase"]),
        (&run, &json!("Succeeded"))
    );
}
