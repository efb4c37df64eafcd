//! The chart on a real cluster, which `make test` starts. The tests share one install, each in a
//! namespace of its own.

mod access;
mod callers;
mod certificates;
mod chart;
mod faults;
mod gitops;
mod install;
mod pods;
mod pools;
mod queues;
mod replicas;
mod resources;
mod roles;
mod sites;
mod temporal;
mod upgrade;

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use pawl_e2e::{built, repository};
use serde_json::{Value, json};
use tokio::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard};

use crate::support::*;

/// The kubectl arguments that select the pods of the replicas that hold shards.
const OPERATORS: &str = "--namespace pawl --selector app.kubernetes.io/component=operator";

/// The shared installation. A test that disturbs it takes this lock exclusively.
static INSTALL: LazyLock<RwLock<()>> = LazyLock::new(|| {
    let level = json!({"pod-security.kubernetes.io/enforce": "restricted"});
    let namespace = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "pawl", "labels": level}});
    output_with_stdin(
        on_cluster("kubectl").args(["apply", "--filename", "-"]),
        &namespace.to_string(),
    )
    .text();
    helm(&[]);
    RwLock::new(())
});

fn on_cluster(program: &str) -> Command {
    cluster_script(&["exec", program])
}

fn cluster_script(arguments: &[&str]) -> Command {
    // The caller's own PAWL_CLUSTER may name a cluster that the tests must leave alone.
    let cluster = std::env::var("PAWL_TEST_CLUSTER").unwrap_or_else(|_| "pawl-test".to_owned());
    let mut command = Command::new(repository("e2e/bin/cluster"));
    command
        .args(arguments)
        .env("PAWL_CLUSTER", cluster)
        .env_remove("PAWL_SERVER")
        .env_remove("PAWL_NAMESPACE")
        .current_dir(repository(""));
    command
}

#[track_caller]
fn helm(arguments: &[&str]) {
    try_helm(arguments).text();
}

fn try_helm(arguments: &[&str]) -> CommandOutput {
    let install = "upgrade --install pawl charts/pawl --namespace pawl --create-namespace --values e2e/values.yaml --set startGrace=20s --wait --timeout 3m";
    output_of(on_cluster("helm").args(install.split(' ')).args(arguments))
}

/// Runs `command` with `input` on its stdin.
fn output_with_stdin(command: &mut Command, input: &str) -> CommandOutput {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    child.wait_with_output().unwrap().into()
}

fn example(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("docs/examples/{name}.yaml"))).unwrap()
}

/// The way from `folder` to a path in the repository, since Kustomize takes only relative ones.
fn relative(folder: &Folder, path: &str) -> String {
    let path = repository(path).canonicalize().unwrap();
    format!(
        "{}{}",
        "../".repeat(folder.path("").components().count()),
        path.display()
    )
}

/// An entry of a Secret, decoded.
#[track_caller]
fn read_secret(namespace: &str, name: &str, entry: &str) -> String {
    let template = format!("go-template={{{{index .data {entry:?} | base64decode}}}}");
    output_of(on_cluster("kubectl").args([
        "--namespace",
        namespace,
        "get",
        "secret",
        name,
        "--output",
        &template,
    ]))
    .text()
}

/// A script that ends once [`TestNamespace::touch`] has made `file` in its pod.
fn until_touched(file: &str) -> String {
    format!("until [ -e /tmp/{file} ]; do sleep 0.1; done")
}

/// A fresh namespace, which is deleted when this is dropped.
struct TestNamespace {
    name: String,
    _shared: Option<RwLockReadGuard<'static, ()>>,
    exclusive: Option<RwLockWriteGuard<'static, ()>>,
}

impl TestNamespace {
    async fn new() -> Self {
        Self::create(Some(INSTALL.read().await), None)
    }

    async fn exclusive() -> Self {
        Self::create(None, Some(INSTALL.write().await))
    }

    fn create(
        shared: Option<RwLockReadGuard<'static, ()>>,
        exclusive: Option<RwLockWriteGuard<'static, ()>>,
    ) -> Self {
        let namespace = Self {
            name: format!("test-{:08x}", uuid::Uuid::new_v4().as_fields().0),
            _shared: shared,
            exclusive,
        };
        namespace.kubectl(&format!("create namespace {}", namespace.name));
        namespace
    }

    fn try_kubectl(&self, arguments: &str) -> CommandOutput {
        output_of(
            on_cluster("kubectl")
                .args(["--namespace", &self.name])
                .args(arguments.split(' ')),
        )
    }

    #[track_caller]
    fn kubectl(&self, arguments: &str) -> String {
        self.try_kubectl(arguments).text()
    }

    #[track_caller]
    fn apply(&self, manifests: &str) {
        output_with_stdin(
            on_cluster("kubectl").args(["--namespace", &self.name, "apply", "--filename", "-"]),
            manifests,
        )
        .text();
    }

    fn helm(&self, arguments: &str) -> CommandOutput {
        output_of(
            on_cluster("helm")
                .args(["--namespace", &self.name])
                .args(arguments.split(' ')),
        )
    }

    /// Makes a service account that has the ClusterRole `role` here, and is named after it. Gives
    /// its token.
    fn account(&self, role: &str) -> String {
        self.kubectl(&format!("create serviceaccount {role}"));
        self.kubectl(&format!(
            "create rolebinding {role} --clusterrole {role} --serviceaccount {}:{role}",
            self.name
        ));
        self.kubectl(&format!("create token {role}"))
            .trim()
            .to_owned()
    }

    fn pawl(&self, arguments: &[&str]) -> CommandOutput {
        output_of(
            on_cluster(built("pawl").to_str().unwrap())
                .args(["--namespace", &self.name])
                .args(arguments),
        )
    }

    fn get(&self, what: &str) -> Value {
        serde_json::from_str(
            &self
                .try_kubectl(&format!("get {what} --output json"))
                .stdout,
        )
        .unwrap_or_default()
    }

    /// Waits until `what`, as kubectl gets it, is as `holds` wants it.
    async fn until(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let found = pawl_e2e::eventually(what, async || Some(self.get(what)).filter(&holds)).await;
        found.unwrap_or_else(|error| {
            panic!(
                "{error}: {:#}\n{}",
                self.get(what),
                self.try_kubectl(&format!("logs {OPERATORS} --prefix --tail 30"))
                    .stdout
            )
        })
    }

    /// Waits until the status of `what` has `phrase` anywhere in it.
    async fn until_status(&self, what: &str, phrase: &str) -> Value {
        self.until(what, |object| object["status"].to_string().contains(phrase))
            .await["status"]
            .take()
    }

    /// The status of a Workflow once it has finished.
    async fn finished(&self, name: &str) -> Value {
        let is_finished = |object: &Value| {
            object["status"]["endedAt"].is_string()
                && object["status"]["observedGeneration"] == object["metadata"]["generation"]
        };
        self.until(&format!("workflow/{name}"), is_finished).await["status"].take()
    }

    /// How many events of this type a run has.
    fn count(&self, run: &str, kind: &str) -> usize {
        count_events(&self.pawl(&["history", run, "-o", "json"]).json(), kind)
    }

    async fn until_no_pods(&self) {
        self.until("pods", |pods| pods["items"] == json!([])).await;
    }

    /// Makes a quota of pods, which binds only once its status is written.
    async fn limit_pods(&self, name: &str, pods: usize) {
        self.kubectl(&format!("create quota {name} --hard pods={pods}"));
        self.until(&format!("quota/{name}"), |quota| {
            quota["status"]["used"]["pods"].is_string()
        })
        .await;
    }

    fn stop_postgres(&self) {
        self.kubectl("scale --namespace pawl statefulset pawl-postgres --replicas 0");
        self.kubectl("wait --namespace pawl --for=delete pod/pawl-postgres-0 --timeout 1m");
    }

    /// The authorities of the API, as the operator has published them.
    fn published(&self) -> String {
        self.kubectl(r"get --namespace pawl configmap pawl --output jsonpath={.data.ca\.crt}")
    }

    /// An entry of the Secret that holds the key of `queue`.
    async fn key(&self, queue: &str, entry: &str) -> String {
        let status = self
            .until_status(&format!("taskqueue/{queue}"), "keySecret")
            .await;
        read_secret(&self.name, status["keySecret"].as_str().unwrap(), entry)
    }

    /// Makes `/tmp/{file}` in every pod that runs. A pod may end because of it, and take the call
    /// with it.
    fn touch(&self, file: &str) {
        for pod in self.kubectl("get pods --output name").lines() {
            self.try_kubectl(&format!("exec {pod} --container main -- touch /tmp/{file}"));
        }
    }

    /// Starts the run `name`, and waits until it has one blocked task in a pool and another in a
    /// pod. Returns its manifests.
    async fn start_blocked_run(&self, name: &str) -> String {
        self.start_blocked_run_after(name, "true", "").await
    }

    /// Like `start_blocked_run`, but each task first runs the command `first`. `fields` are added
    /// to the pod step.
    async fn start_blocked_run_after(&self, name: &str, first: &str, fields: &str) -> String {
        let script = format!("{first}; {}", until_touched("go"));
        let queue =
            format!("{{image: \"busybox:1.35\", activities: {{wait: {{script: {script:?}}}}}}}");
        let spec = format!(
            r#"
            steps:
            - name: both
              mode: Parallel
              steps:
              - {{name: a, activity: {{queue: blocked, type: wait}}}}
              - {{name: b, pod: {{image: "busybox:1.35", script: {script:?}, {fields}}}}}
            - {{name: c, pod: {{image: "busybox:1.35", command: ["true"]}}}}"#
        );
        let manifests = resource("TaskQueue", "blocked", &queue) + &workflow(name, &spec);
        self.apply(&manifests);
        for step in ["a", "b"] {
            self.until_status(
                &format!("workflow/{name}"),
                &format!("{step}: waiting for attempt 1 on"),
            )
            .await;
        }
        manifests
    }

    /// Lets the run from [`start_blocked_run`](Self::start_blocked_run) end, and asserts that each
    /// step took one attempt.
    async fn finish_blocked_run(&self, name: &str) {
        self.touch("go");
        let phase = self.finished(name).await["phase"].take();
        assert_eq!(
            (phase, self.count(name, "AttemptStarted")),
            (json!("Succeeded"), 3)
        );
    }
}

impl Drop for TestNamespace {
    fn drop(&mut self) {
        self.try_kubectl(&format!("delete namespace {} --wait=false", self.name));
        // Restoring the installation keeps one failed test from failing the others.
        if self.exclusive.is_some() && std::thread::panicking() {
            try_helm(&["--force-conflicts"]);
        }
    }
}

#[tokio::test]
async fn the_manuals_cluster_commands_succeed() {
    let _namespace = TestNamespace::new().await;
    for block in crate::docs::blocks("sh cluster") {
        output_of(crate::docs::shell(&mut on_cluster("bash"), &block)).text();
    }
    let script = crate::docs::blocks("sh tutorial")[..2].concat()
        + &crate::docs::blocks("sh tutorial cluster").concat();
    assert!(crate::docs::follow_tutorial(&mut on_cluster("bash"), &script).contains("the porter"));
}
