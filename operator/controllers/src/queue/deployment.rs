//! A pool's Deployment.

use k8s_openapi::api::apps::v1::Deployment;
use kube::ResourceExt;
use pawl_crds::queue::CheckedQueue;
use pawl_crds::{API_VERSION, QUEUE_LABEL, TaskQueue};
use serde_json::{Value, json};

use crate::pod_spec::{self, Role, field, value};
use crate::settings::WorkerSettings;

/// The default time for a stopping worker to finish its tasks.
const DRAIN_SECONDS: u32 = 86_400;

pub(super) fn name(queue: &str) -> String {
    format!("pawl-pool-{queue}")
}

/// Builds the Deployment. With no `replicas`, the field is left to an outside autoscaler. Workers
/// that are the user's own programs get the queue's key from `secret`.
pub(super) fn manifest(
    settings: &WorkerSettings,
    object: &TaskQueue,
    queue: &CheckedQueue,
    secret: Option<&str>,
    replicas: Option<u32>,
) -> Value {
    let queue_name = object.name_any();
    let mut worker = queue.worker.clone();
    worker.env.splice(
        0..0,
        secret
            .into_iter()
            .flat_map(|secret| temporal_env(settings, &queue_name, secret)),
    );
    let mut pod = pod_spec::build(settings, &queue_name, Role::Pool(queue.slots), worker);
    pod["metadata"]["labels"][QUEUE_LABEL] = json!(queue_name);
    pod_spec::default(
        &mut pod["spec"],
        "terminationGracePeriodSeconds",
        DRAIN_SECONDS,
    );
    let mut spec = json!({
        "revisionHistoryLimit": 2,
        "selector": {"matchLabels": {QUEUE_LABEL: queue_name}},
        "template": pod,
    });
    if let Some(replicas) = replicas {
        spec["replicas"] = replicas.into();
    }
    json!({
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": child_metadata(object, &name(&queue_name)),
        "spec": spec,
    })
}

/// Builds the metadata of an object that `queue` owns. The queue's labels are not copied, because a
/// GitOps tool would then treat the object as one that it manages.
pub(super) fn child_metadata(queue: &TaskQueue, name: &str) -> Value {
    json!({
        "name": name,
        "labels": {QUEUE_LABEL: queue.name_any(), "app.kubernetes.io/managed-by": "pawl"},
        "ownerReferences": [
            {
                "apiVersion": API_VERSION,
                "kind": "TaskQueue",
                "name": queue.name_any(),
                "uid": queue.uid(),
                "controller": true,
            },
        ],
    })
}

/// Returns the variables that a Temporal SDK's environment loader reads, and one for the queue's
/// name, which the loader has no variable for.
fn temporal_env(settings: &WorkerSettings, queue: &str, secret: &str) -> [Value; 6] {
    [
        value(
            "TEMPORAL_ADDRESS",
            &format!("{}:443", settings.server.trim_start_matches("https://")),
        ),
        field("TEMPORAL_NAMESPACE", "metadata.namespace"),
        value("TEMPORAL_TASK_QUEUE", queue),
        json!({
            "name": "TEMPORAL_API_KEY",
            "valueFrom": {"secretKeyRef": {"name": secret, "key": "token"}},
        }),
        value("TEMPORAL_TLS", "true"),
        value("TEMPORAL_TLS_SERVER_CA_CERT_DATA", &settings.ca),
    ]
}

pub(super) fn replicas(deployment: &Deployment) -> u32 {
    deployment.spec.replicas.unwrap_or_default().unsigned_abs()
}

/// Returns true if `least` pods are available, and all pods are of `generation` or later.
pub(super) fn has_rolled_out(deployment: &Deployment, generation: Option<i64>, least: u32) -> bool {
    deployment.status.as_ref().is_some_and(|status| {
        status.observed_generation >= generation
            && status.updated_replicas == status.replicas
            && status.available_replicas.unwrap_or_default().unsigned_abs() >= least
    })
}

/// Returns the Deployment's reason that it cannot create pods.
pub(super) fn failure(deployment: &Deployment) -> Option<String> {
    let mut conditions = deployment.status.as_ref()?.conditions.iter().flatten();
    conditions
        .find(|condition| {
            condition.type_.as_deref() == Some("ReplicaFailure")
                && condition.status.as_deref() == Some("True")
        })?
        .message
        .clone()
}
