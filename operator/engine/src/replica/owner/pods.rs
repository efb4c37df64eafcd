//! What the pod launcher asks and tells. An attempt stays ready until its pod claims it.

use pawl_protocol::{AttemptId, Report};

use super::Owner;
use crate::types::ids::TenantId;
use crate::types::notification::ChangeNotification;
use crate::types::peer_message::LeaseEnd;
use crate::types::pod::{Launch, PodSource, PodStatus};

impl Owner {
    pub(crate) fn launch(&self, attempt: AttemptId) -> Option<Box<Launch>> {
        let resident = self.runs.get(&attempt.run)?;
        let ticket = self.tickets.get(&attempt).filter(|ticket| ticket.has_pod)?;
        let task = resident.run.task(ticket.frame)?;
        let source = match (&task.job().pod, task.pod_template()) {
            (Some(job), Some(template)) => PodSource::Step((**job).clone(), template.clone()),
            _ => PodSource::Queue(self.catalog.queues.get(&ticket.queue)?.pod.clone()),
        };
        Some(Box::new(Launch {
            tenant: resident.name.tenant,
            run: resident.name.name.clone(),
            step: task.step().clone(),
            claimed: task.worker().is_some(),
            queue: ticket.queue.name.clone(),
            source,
        }))
    }

    pub(crate) fn launches(&self) -> Vec<(TenantId, AttemptId)> {
        let wanted = self.tickets.iter().filter(|(_, ticket)| ticket.has_pod);
        wanted
            .map(|(attempt, ticket)| (ticket.queue.tenant, *attempt))
            .collect()
    }

    pub(crate) fn report_pod_status(&mut self, attempt: AttemptId, verdict: PodStatus) {
        let Some(ticket) = self.tickets.get_mut(&attempt) else {
            return;
        };
        match verdict {
            PodStatus::Blocked(why) if ticket.blocked_reason.as_ref() != Some(&why) => {
                ticket.blocked_reason = Some(why);
                if let Some(resident) = self.runs.get(&attempt.run) {
                    self.notify(ChangeNotification::Run(resident.name.clone()));
                }
            }
            PodStatus::Blocked(_) => {}
            PodStatus::Lost(why) => self.end_lease(attempt, LeaseEnd::Lost(why)),
            PodStatus::Failed(failure) => {
                self.report(Report::new(attempt, Err(failure)));
            }
        }
    }
}
