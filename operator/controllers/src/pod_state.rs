//! Finds out why a pod is not running.

use k8s_openapi::api::core::v1::{ContainerStatus, Event, Pod};
use kube::ResourceExt;
use kube::api::ListParams;

use crate::context::Context;
use crate::error::{Error, failed_to};

pub(crate) fn containers(pod: &Pod) -> impl Iterator<Item = &ContainerStatus> {
    pod.status.iter().flat_map(|status| {
        status
            .init_container_statuses
            .iter()
            .chain(&status.container_statuses)
            .flatten()
    })
}

/// Returns true if `pod` will never run again. Such a pod, an evicted one for example, stays in the
/// API.
pub(crate) fn has_ended(pod: &Pod) -> bool {
    matches!(
        pod.status
            .as_ref()
            .and_then(|status| status.phase.as_deref()),
        Some("Failed" | "Succeeded")
    )
}

/// Returns the kubelet's reason that a container of `pod` cannot start.
pub(crate) fn cannot_start(pod: &Pod) -> Option<String> {
    containers(pod).find_map(|container| {
        let waiting = container.state.as_ref()?.waiting.as_ref()?;
        let reason = waiting
            .reason
            .as_deref()
            .filter(|reason| !matches!(*reason, "ContainerCreating" | "PodInitializing"))?;
        Some(format!(
            "{reason}: {}",
            waiting.message.as_deref().unwrap_or(&container.image)
        ))
    })
}

/// Returns the scheduler's reason that `pod` has no node.
pub(crate) fn unschedulable(pod: &Pod) -> Option<String> {
    let mut conditions = pod.status.as_ref()?.conditions.iter().flatten();
    let condition = conditions
        .find(|condition| condition.type_ == "PodScheduled" && condition.status == "False")?;
    Some(format!(
        "Unschedulable: {}",
        condition.message.as_deref().unwrap_or_default()
    ))
}

/// Returns the kubelet's last warning about a pod that is slow to start, such as a missing volume.
pub(crate) async fn warning(context: &Context, pod: &Pod) -> Result<Option<String>, Error> {
    let is_young = pod.creation_timestamp().is_none_or(|created| {
        jiff::Timestamp::now() < created.0 + std::time::Duration::from_secs(2)
    });
    if is_young || containers(pod).any(|container| container.container_id.is_some()) {
        return Ok(None);
    }
    let about = ListParams::default().fields(&format!(
        "type=Warning,involvedObject.uid={}",
        pod.uid().unwrap_or_default()
    ));
    let events = context
        .api::<Event>(&pod.namespace().unwrap_or_default())
        .list(&about)
        .await
        .map_err(failed_to("list a pod's Events"))?;
    let last = events
        .into_iter()
        .rfind(|event| event.reason.as_deref() != Some("FailedScheduling"));
    Ok(last.map(|event| {
        format!(
            "{}: {}",
            event.reason.unwrap_or_default(),
            event.message.unwrap_or_default()
        )
    }))
}
