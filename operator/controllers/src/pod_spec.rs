//! Builds a worker's pod from the user's template. The pod stays JSON, so that fields that are
//! newer than the Rust types pass through.

use pawl_crds::AUDIENCE;
use pawl_crds::queue::WorkerPod;
use pawl_protocol::POD_QUEUE;
use serde_json::{Value, json};

use crate::settings::WorkerSettings;

pub(crate) const MAIN: &str = "main";
pub(crate) const INSTALLER: &str = "pawl-install";
const ACTIVITIES: &str = "pawl.dev/activities";

/// The kind of pod that a worker runs in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// A pod of a pool, with this many slots.
    Pool(u32),
    /// A pod for one attempt.
    Task,
}

/// Returns the list at `key`, and creates it if it is missing.
fn list<'a>(parent: &'a mut Value, key: &str) -> &'a mut Vec<Value> {
    if !parent[key].is_array() {
        parent[key] = json!([]);
    }
    parent[key].as_array_mut().expect("it is a list by now")
}

pub(crate) fn default(parent: &mut Value, key: &str, value: impl Into<Value>) {
    if parent[key].is_null() {
        parent[key] = value.into();
    }
}

/// Returns the `metadata` and `spec` of a pod that serves `queue`.
pub(crate) fn build(
    settings: &WorkerSettings,
    queue: &str,
    role: Role,
    worker: WorkerPod,
) -> Value {
    let mut pod = worker.template;
    let spec = &mut pod["spec"];
    // Workers get no Kubernetes rights, unless the user has asked for an account.
    default(
        spec,
        "automountServiceAccountToken",
        spec["serviceAccountName"].is_string(),
    );
    default(spec, "enableServiceLinks", false);

    let containers = list(spec, "containers");
    let mut main = containers
        .extract_if(.., |container| container["name"] == MAIN)
        .next()
        .unwrap_or_else(|| json!({"name": MAIN}));
    if let Some(image) = worker.image {
        main["image"] = image.into();
    }
    if !worker.resources.is_null() {
        main["resources"] = worker.resources;
    }
    let mut env = vec![
        value("PAWL_SERVER", &settings.server),
        value("PAWL_CA", &settings.ca),
        value("PAWL_TOKEN_FILE", "/pawl/identity/token"),
        value("PAWL_QUEUE", queue),
        value(
            "PAWL_SLOTS",
            &if let Role::Pool(slots) = role {
                slots
            } else {
                1
            }
            .to_string(),
        ),
        field("PAWL_NAMESPACE", "metadata.namespace"),
        field("PAWL_HOST", "metadata.name"),
    ];
    list(&mut main, "volumeMounts")
        .push(json!({"name": "pawl-identity", "mountPath": "/pawl/identity", "readOnly": true}));
    let mut sources = vec![json!({
        "serviceAccountToken": {
            "path": "token",
            "audience": AUDIENCE,
            "expirationSeconds": 86_400,
        },
    })];

    // Without activities, a queue's container is itself the worker.
    if worker.activities.is_empty() && queue != POD_QUEUE {
        env.extend((role == Role::Task).then(|| value("PAWL_ONCE", "true")));
    } else {
        let mount = json!({"name": "pawl-work", "mountPath": "/pawl/work"});
        list(spec, "initContainers").insert(0, installer(settings, &mount));
        list(spec, "volumes").push(json!({"name": "pawl-work", "emptyDir": {}}));
        list(&mut main, "volumeMounts").push(mount);
        env.push(value("PAWL_SCRATCH", "/pawl/work"));
        main["command"] = json!([
            "/pawl/work/pawl-worker",
            if role == Role::Task { "task" } else { "pool" }
        ]);
        list(&mut main, "args").clear();
    }
    if !worker.activities.is_empty() {
        list(&mut main, "command").push("/pawl/identity/activities".into());
        // The activities go in a file, because the kubelet would expand `$(…)` in a variable.
        let path = format!("metadata.annotations['{ACTIVITIES}']");
        sources.push(json!({
            "downwardAPI": {"items": [{"path": "activities", "fieldRef": {"fieldPath": path}}]},
        }));
        pod["metadata"]["annotations"][ACTIVITIES] = json!(worker.activities).to_string().into();
    }

    // Server-side apply rejects two variables with one name, so only the later one is kept.
    for variable in worker.env.into_iter().chain(env) {
        list(&mut main, "env").retain(|earlier| earlier["name"] != variable["name"]);
        list(&mut main, "env").push(variable);
    }
    list(&mut pod["spec"], "volumes")
        .push(json!({"name": "pawl-identity", "projected": {"sources": sources}}));
    list(&mut pod["spec"], "containers").insert(0, main);
    pod["metadata"]["labels"]["app.kubernetes.io/managed-by"] = "pawl".into();
    pod
}

/// Returns an environment variable with this value.
pub(crate) fn value(name: &str, value: &str) -> Value {
    json!({"name": name, "value": value})
}

/// Returns an environment variable with this field of its pod.
pub(crate) fn field(name: &str, path: &str) -> Value {
    json!({"name": name, "valueFrom": {"fieldRef": {"fieldPath": path}}})
}

/// Returns the init container that copies `pawl-worker` into the pod. The container meets the
/// `restricted` Pod Security level, and has the limits that a quota may require.
fn installer(settings: &WorkerSettings, mount: &Value) -> Value {
    json!({
        "name": INSTALLER,
        "image": settings.image,
        "imagePullPolicy": settings.pull_policy,
        "args": ["install", mount["mountPath"]],
        "volumeMounts": [mount],
        "resources": {
            "requests": {"cpu": "10m", "memory": "16Mi"},
            "limits": {"cpu": "500m", "memory": "64Mi"},
        },
        "securityContext": {
            "runAsNonRoot": true,
            "allowPrivilegeEscalation": false,
            "readOnlyRootFilesystem": true,
            "capabilities": {"drop": ["ALL"]},
            "seccompProfile": {"type": "RuntimeDefault"},
        },
    })
}
