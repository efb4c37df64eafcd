//! A pool's Deployment.

use k8s_openapi::api::apps::v1::Deployment;
use kube::ResourceExt;
use pawl_crds::queue::CheckedQueue;
use pawl_crds::{API_VERSION, QUEUE_LABEL, TaskQueue};
use serde_json::{Value, json};

use crate::WorkerSettings;
use crate::pod_spec::{self, Role, Wishes};

/// A worker that is told to stop finishes its tasks first. This is how long it may take, unless the user says.
const DRAIN_SECONDS: u32 = 3600;

pub(super) fn name(queue: &str) -> String {
    format!("pawl-pool-{queue}")
}

pub(super) fn manifest(settings: &WorkerSettings, object: &TaskQueue, queue: &CheckedQueue, replicas: u32) -> Value {
    let queue_name = object.name_any();
    let role = if queue.activities.is_empty() { Role::Own } else { Role::Pool(json!(queue.activities).to_string()) };
    let wishes = Wishes {
        template: queue.pod_template.clone(),
        image: queue.image.as_deref(),
        env: &queue.env,
        resources: queue.resources.clone(),
    };
    let mut pod = pod_spec::build(settings, &queue_name, queue.slots, role, wishes);
    pod["metadata"]["labels"][QUEUE_LABEL] = json!(queue_name);
    pod_spec::default(&mut pod["spec"], "terminationGracePeriodSeconds", DRAIN_SECONDS);
    // None of the queue's own labels are copied: a GitOps tool would take the Deployment for one of its own.
    json!({
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {
            "name": name(&queue_name),
            "labels": {QUEUE_LABEL: queue_name, "app.kubernetes.io/managed-by": "pawl"},
            "ownerReferences": [{"apiVersion": API_VERSION, "kind": "TaskQueue", "name": queue_name, "uid": object.uid(), "controller": true}],
        },
        "spec": {"replicas": replicas, "revisionHistoryLimit": 2, "selector": {"matchLabels": {QUEUE_LABEL: queue_name}}, "template": pod},
    })
}

pub(super) fn replicas(deployment: &Deployment) -> u32 {
    deployment.spec.replicas.unwrap_or_default().unsigned_abs()
}

/// Why the Deployment cannot make its pods, if it says so.
pub(super) fn failure(deployment: &Deployment) -> Option<String> {
    let mut conditions = deployment.status.as_ref()?.conditions.iter().flatten();
    conditions
        .find(|condition| {
            condition.type_.as_deref() == Some("ReplicaFailure") && condition.status.as_deref() == Some("True")
        })?
        .message
        .clone()
}
