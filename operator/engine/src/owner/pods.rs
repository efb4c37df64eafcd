//! What the pod launcher asks and tells. An attempt stays ready until its pod claims it.

use pawl_core::run::Input;
use pawl_protocol::{AttemptId, POD_QUEUE, Report};

use super::{Owner, Release};
use crate::TenantId;
use crate::command::{Launch, Notice, Verdict};

impl Owner {
    pub(super) fn launch(&self, attempt: AttemptId) -> Option<Launch> {
        let resident = self.runs.get(&attempt.run)?;
        let task = resident.run.task(self.tickets.get(&attempt)?.frame)?;
        Some(Launch {
            tenant: resident.name.tenant,
            run: resident.name.name.clone(),
            step: task.step().clone(),
            since: task.since(),
            claimed: task.worker().is_some(),
            job: task.job().pod.as_deref()?.clone(),
            template: task.pod_template()?.clone(),
        })
    }

    pub(super) fn launches(&self) -> Vec<(TenantId, AttemptId)> {
        let wanted = self.tickets.iter().filter(|(_, ticket)| &*ticket.queue.name == POD_QUEUE);
        wanted.map(|(attempt, ticket)| (ticket.queue.tenant, *attempt)).collect()
    }

    pub(super) fn judge(&mut self, attempt: AttemptId, verdict: Verdict) {
        let Some(ticket) = self.tickets.get_mut(&attempt) else { return };
        match verdict {
            Verdict::Hindered(why) if ticket.hindrance.as_ref() != Some(&why) => {
                ticket.hindrance = Some(why);
                self.staged.extend(
                    self.runs.get(&attempt.run).map(|resident| Release::Notice(Notice::Run(resident.name.clone()))),
                );
            }
            Verdict::Hindered(_) => {}
            Verdict::Lost(why) => self.lose(attempt, &why),
            Verdict::Failed(failure) => {
                let frame = ticket.frame;
                self.proceed(attempt.run, Input::Report(frame, Report::new(attempt, Err(failure))));
            }
        }
    }
}
