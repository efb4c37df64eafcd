//! What workers, pools and the pod launcher ask.

use std::collections::BTreeSet;

use pawl_protocol::{AttemptId, Code, ExchangeReply, ExchangeRequest, QueueLoad, Refusal, limits};

use super::Engine;
use super::held_results::OpenExchange;
use crate::command::{Ask, Demand, Launch, Verdict};
use crate::{Name, TenantId};

impl Engine {
    /// One exchange with a worker. One that has a `claim` may have that attempt and no other.
    ///
    /// If the call is dropped or gives `Unavailable`, the replica holds its results and commits them when it can.
    pub async fn exchange(
        &self,
        queue: Name,
        claim: Option<AttemptId>,
        request: ExchangeRequest,
    ) -> Result<ExchangeReply, Refusal> {
        match request.token {
            None if request.hands_in() || !request.holding.is_empty() => {
                return Err(Code::Invalid.because("`token` must be that of the reply that brought the tasks"));
            }
            _ if !(1..=2 * limits::NAME).contains(&request.worker.0.len()) => {
                return Err(Code::Invalid.because("`worker` is empty or too long"));
            }
            _ => {}
        }
        let tenant = queue.tenant;
        let ask = Ask::Exchange { queue, claim, request, is_held: false };
        let mut open = OpenExchange { engine: self, ask, is_settled: false };
        let answer = self.call::<ExchangeReply>(&mut open.ask).await;
        open.is_settled = !answer.as_ref().is_err_and(|refusal| refusal.code == Code::Unavailable);
        let mut reply = answer?;
        // The owner has forgotten a result once it is recorded, so only history can tell a resent one from a stale one.
        for run in reply.refused.iter().map(|attempt| attempt.run).collect::<BTreeSet<_>>() {
            let recorded = self.0.journal.recent_results(tenant, run).await?;
            reply.refused.retain(|attempt| attempt.run != run || !recorded.contains(&attempt.nonce));
        }
        Ok(reply)
    }

    /// The work on a queue. A [`Notice::Demand`] follows once that has grown and is more than `capacity`.
    ///
    /// From now on, workers on the `draining` hosts are given nothing new.
    pub async fn demand(&self, queue: Name, capacity: u64, draining: BTreeSet<String>) -> Result<Demand, Refusal> {
        self.call(Ask::Demand { queue, capacity, draining }).await
    }

    /// The work on one queue, or with none on every queue that exists.
    pub async fn loads(&self, queue: Option<Name>) -> Result<Vec<(Name, QueueLoad)>, Refusal> {
        if queue.is_some() { self.call(Ask::Loads(queue)).await } else { self.gather(Ask::Loads(None)).await }
    }

    /// Gives up on the workers of `queue` on `host`, which are known to be gone, without waiting for their leases.
    pub async fn dismiss(&self, queue: Name, host: String) -> Result<(), Refusal> {
        self.call(Ask::Dismiss { queue, host }).await
    }

    /// What the pod of `attempt` is to be, if it needs one.
    pub async fn launch(&self, attempt: AttemptId) -> Result<Option<Box<Launch>>, Refusal> {
        self.call(Ask::Launch(attempt)).await
    }

    /// Every attempt that needs a pod.
    pub async fn launches(&self) -> Result<Vec<(TenantId, AttemptId)>, Refusal> {
        self.gather(Ask::Launches).await
    }

    /// Passes on what has become of the pod of `attempt`.
    pub async fn judge(&self, attempt: AttemptId, verdict: Verdict) -> Result<(), Refusal> {
        self.call(Ask::Judge { attempt, verdict }).await
    }
}
