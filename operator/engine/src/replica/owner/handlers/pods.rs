//! Answers the pod launcher, and takes its reports. An attempt stays ready until its pod claims it.

use pawl_protocol::{AttemptId, Report};

use super::leases;
use crate::replica::owner::state::OwnerState;
use crate::types::ids::TenantId;
use crate::types::notification::ChangeNotification;
use crate::types::peer_message::LeaseEnd;
use crate::types::pod::{Launch, PodSource, PodStatus};

/// The description of an attempt's pod, if the attempt is to have one.
pub fn launch(state: &OwnerState, attempt: AttemptId) -> Option<Box<Launch>> {
    let entry = state.tasks.get(attempt).filter(|entry| entry.has_pod)?;
    let task = state.task(attempt)?;
    let source = match (&task.job().pod, task.pod_template()) {
        (Some(job), Some(template)) => PodSource::Step((**job).clone(), template.clone()),
        _ => PodSource::Queue(state.context.catalog.queues.get(&entry.queue)?.pod.clone()),
    };
    let run = &state.runs[attempt.run].name;
    Some(Box::new(Launch {
        tenant: run.tenant,
        run: run.name.clone(),
        step: task.step().clone(),
        claimed: task.worker().is_some(),
        queue: entry.queue.name.clone(),
        source,
    }))
}

/// Every attempt that is to have a pod.
pub fn launches(state: &OwnerState) -> Vec<(TenantId, AttemptId)> {
    let wanted = state.tasks.iter().filter(|(_, entry)| entry.has_pod);
    wanted
        .map(|(attempt, entry)| (entry.queue.tenant, attempt))
        .collect()
}

pub fn report_pod_status(state: &mut OwnerState, attempt: AttemptId, status: PodStatus) {
    let Some(entry) = state.tasks.get_mut(attempt) else {
        return;
    };
    match status {
        PodStatus::Blocked(reason) if entry.blocked_reason.as_ref() != Some(&reason) => {
            entry.blocked_reason = Some(reason);
            state.commit.notify(ChangeNotification::Run(
                state.runs[attempt.run].name.clone(),
            ));
        }
        PodStatus::Blocked(_) => {}
        PodStatus::Lost(reason) => leases::end_lease(state, attempt, LeaseEnd::Lost(reason)),
        PodStatus::Failed(failure) => {
            leases::accept_report(state, Report::new(attempt, Err(failure)));
        }
    }
}
