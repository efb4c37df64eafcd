//! Builds a worker's pod around the user's. It stays JSON, so that fields newer than our types pass through.

use k8s_openapi::api::core::v1::{ContainerStatus, Pod};
use pawl_crds::AUDIENCE;
use serde_json::{Value, json};

use crate::WorkerSettings;

pub(crate) const MAIN: &str = "main";
const ACTIVITIES: &str = "pawl.dev/activities";

/// What the container `main` is to run.
pub(crate) enum Role {
    /// Its own program, which is a worker.
    Own,
    /// `pawl-worker`, with these activities as JSON.
    Pool(String),
    /// `pawl-worker`, for one attempt.
    Task,
}

/// The user's part of a pod.
pub(crate) struct Wishes<'a> {
    /// A `podTemplate`, or null.
    pub template: Value,
    pub image: Option<&'a str>,
    pub env: &'a [Value],
    /// Or null.
    pub resources: Value,
}

/// The list at `key`, which is made if it is not there.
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

/// The `metadata` and `spec` of a pod that serves `queue`.
pub(crate) fn build(settings: &WorkerSettings, queue: &str, slots: u32, role: Role, wishes: Wishes) -> Value {
    let mut pod = wishes.template;
    let spec = &mut pod["spec"];
    // Workers get no Kubernetes rights, unless the user has asked for an account.
    default(spec, "automountServiceAccountToken", spec["serviceAccountName"].is_string());
    default(spec, "enableServiceLinks", false);

    let containers = list(spec, "containers");
    let mut main = containers
        .extract_if(.., |container| container["name"] == MAIN)
        .next()
        .unwrap_or_else(|| json!({"name": MAIN}));
    if let Some(image) = wishes.image {
        main["image"] = image.into();
    }
    if !wishes.resources.is_null() {
        main["resources"] = wishes.resources;
    }
    let field = |name: &str, path: &str| json!({"name": name, "valueFrom": {"fieldRef": {"fieldPath": path}}});
    let value = |name: &str, value: &str| json!({"name": name, "value": value});
    let mut env = vec![
        value("PAWL_SERVER", &settings.server),
        value("PAWL_CA", &settings.ca),
        value("PAWL_TOKEN_FILE", "/pawl/identity/token"),
        value("PAWL_QUEUE", queue),
        value("PAWL_SLOTS", &slots.to_string()),
        field("PAWL_NAMESPACE", "metadata.namespace"),
        field("PAWL_HOST", "metadata.name"),
    ];
    list(&mut main, "volumeMounts")
        .push(json!({"name": "pawl-identity", "mountPath": "/pawl/identity", "readOnly": true}));
    let mut sources =
        vec![json!({"serviceAccountToken": {"path": "token", "audience": AUDIENCE, "expirationSeconds": 86_400}})];

    let command = match &role {
        Role::Own => None,
        Role::Task => Some(json!(["/pawl/work/pawl-worker", "task"])),
        Role::Pool(_) => Some(json!(["/pawl/work/pawl-worker", "pool", "/pawl/identity/activities"])),
    };
    if let Some(command) = command {
        let mount = json!({"name": "pawl-work", "mountPath": "/pawl/work"});
        list(spec, "initContainers").insert(0, installer(settings, &mount));
        list(spec, "volumes").push(json!({"name": "pawl-work", "emptyDir": {}}));
        list(&mut main, "volumeMounts").push(mount);
        env.push(value("PAWL_SCRATCH", "/pawl/work"));
        main["command"] = command;
        list(&mut main, "args").clear();
    }
    if let Role::Pool(activities) = role {
        // A file, because the kubelet would expand `$(…)` in a variable.
        let path = format!("metadata.annotations['{ACTIVITIES}']");
        sources.push(json!({"downwardAPI": {"items": [{"path": "activities", "fieldRef": {"fieldPath": path}}]}}));
        pod["metadata"]["annotations"][ACTIVITIES] = activities.into();
    }

    // Of two variables with one name the later wins, and server-side apply takes only one.
    for variable in wishes.env.iter().cloned().chain(env) {
        list(&mut main, "env").retain(|earlier| earlier["name"] != variable["name"]);
        list(&mut main, "env").push(variable);
    }
    list(&mut pod["spec"], "volumes").push(json!({"name": "pawl-identity", "projected": {"sources": sources}}));
    list(&mut pod["spec"], "containers").insert(0, main);
    pod["metadata"]["labels"]["app.kubernetes.io/managed-by"] = "pawl".into();
    pod
}

/// Copies `pawl-worker` into the pod. It passes the `restricted` Pod Security level, and any quota's demand for limits.
fn installer(settings: &WorkerSettings, mount: &Value) -> Value {
    json!({
        "name": "pawl-install",
        "image": settings.image,
        "imagePullPolicy": settings.pull_policy,
        "args": ["install", mount["mountPath"]],
        "volumeMounts": [mount],
        "resources": {"requests": {"cpu": "10m", "memory": "16Mi"}, "limits": {"cpu": "500m", "memory": "64Mi"}},
        "securityContext": {
            "runAsNonRoot": true,
            "allowPrivilegeEscalation": false,
            "readOnlyRootFilesystem": true,
            "capabilities": {"drop": ["ALL"]},
            "seccompProfile": {"type": "RuntimeDefault"},
        },
    })
}

pub(crate) fn containers(pod: &Pod) -> impl Iterator<Item = &ContainerStatus> {
    pod.status
        .iter()
        .flat_map(|status| status.init_container_statuses.iter().chain(&status.container_statuses).flatten())
}

/// Why a container of `pod` cannot start, if the kubelet says so.
pub(crate) fn cannot_start(pod: &Pod) -> Option<String> {
    containers(pod).find_map(|container| {
        let waiting = container.state.as_ref()?.waiting.as_ref()?;
        let reason =
            waiting.reason.as_deref().filter(|reason| !matches!(*reason, "ContainerCreating" | "PodInitializing"))?;
        Some(format!("{reason}: {}", waiting.message.as_deref().unwrap_or(&container.image)))
    })
}

/// Why `pod` has no node, if the scheduler says so.
pub(crate) fn unschedulable(pod: &Pod) -> Option<String> {
    let mut conditions = pod.status.as_ref()?.conditions.iter().flatten();
    let condition = conditions.find(|condition| condition.type_ == "PodScheduled" && condition.status == "False")?;
    Some(format!("Unschedulable: {}", condition.message.as_deref().unwrap_or_default()))
}
