//! What workers, pools and the pod launcher ask.

use std::collections::BTreeSet;

use pawl_protocol::{ApiError, AttemptId, Code, ExchangeReply, ExchangeRequest, QueueLoad, limits};

use super::Engine;
use super::held_results::OpenExchange;
use crate::types::answer::Demand;
use crate::types::ids::{Name, TenantId};
use crate::types::pod::{Launch, PodStatus};
use crate::types::request::Request;

impl Engine {
    /// One exchange with a worker. One that has a `claim` may have that attempt and no other.
    ///
    /// If the call is dropped or gives `Unavailable`, the replica holds its results and commits them when it can.
    pub async fn exchange(
        &self,
        queue: Name,
        claim: Option<AttemptId>,
        request: ExchangeRequest,
    ) -> Result<ExchangeReply, ApiError> {
        match request.token {
            None if request.has_results() || !request.holding.is_empty() => {
                return Err(Code::Invalid
                    .with_message("`token` must be that of the reply that brought the tasks"));
            }
            _ if !(1..=2 * limits::NAME).contains(&request.worker.0.len()) => {
                return Err(Code::Invalid.with_message("`worker` is empty or too long"));
            }
            _ => {}
        }
        let tenant = queue.tenant;
        let request = Request::Exchange {
            queue,
            claim,
            request,
            is_held: false,
        };
        let mut open = OpenExchange {
            engine: self,
            request,
            is_settled: false,
        };
        let answer = self.call::<ExchangeReply>(&mut open.request).await;
        open.is_settled = !answer
            .as_ref()
            .is_err_and(|refusal| refusal.code == Code::Unavailable);
        let mut reply = answer?;
        // The owner has forgotten a result once it is recorded, so only history can tell a resent one from a stale one.
        for run in reply
            .refused
            .iter()
            .map(|attempt| attempt.run)
            .collect::<BTreeSet<_>>()
        {
            let recorded = self.0.store.recent_results(tenant, run).await?;
            reply
                .refused
                .retain(|attempt| attempt.run != run || !recorded.contains(&attempt.nonce));
        }
        Ok(reply)
    }

    /// The work on a queue. A [`ChangeNotification::Demand`] follows once that has grown and is more than `capacity`.
    ///
    /// From now on, workers on the `draining` hosts are given nothing new.
    pub async fn demand(
        &self,
        queue: Name,
        capacity: u64,
        draining: BTreeSet<String>,
    ) -> Result<Demand, ApiError> {
        self.call(Request::Demand {
            queue,
            capacity,
            draining,
        })
        .await
    }

    /// The work on one queue, or with none on every queue that exists.
    pub async fn loads(&self, queue: Option<Name>) -> Result<Vec<(Name, QueueLoad)>, ApiError> {
        if queue.is_some() {
            self.call(Request::Loads(queue)).await
        } else {
            self.gather(Request::Loads(None)).await
        }
    }

    /// Gives up on the workers of `queue` on `host`, which are known to be gone, without waiting for their leases.
    pub async fn dismiss(&self, queue: Name, host: String) -> Result<(), ApiError> {
        self.call(Request::Dismiss { queue, host }).await
    }

    /// What the pod of `attempt` is to be, if it needs one.
    pub async fn launch(&self, attempt: AttemptId) -> Result<Option<Box<Launch>>, ApiError> {
        self.call(Request::Launch(attempt)).await
    }

    /// Every attempt that needs a pod.
    pub async fn launches(&self) -> Result<Vec<(TenantId, AttemptId)>, ApiError> {
        self.gather(Request::Launches).await
    }

    /// Passes on what has become of the pod of `attempt`.
    pub async fn report_pod_status(
        &self,
        attempt: AttemptId,
        verdict: PodStatus,
    ) -> Result<(), ApiError> {
        self.call(Request::ReportPodStatus { attempt, verdict })
            .await
    }
}
