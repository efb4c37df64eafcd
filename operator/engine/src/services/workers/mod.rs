//! Answers workers, the controller of worker pools, and the pod launcher.

mod held_results;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use pawl_protocol::{ApiError, AttemptId, Code, ExchangeReply, ExchangeRequest, QueueLoad, limits};

use crate::cluster::router::Router;
use crate::cluster::tasks::TaskGroup;
use crate::services::workers::held_results::{HeldResults, OpenExchange};
use crate::store::connection::Store;
use crate::types::answer::Demand;
use crate::types::ids::{Name, TenantId};
use crate::types::pod::{Launch, PodStatus};
use crate::types::request::Request;

/// The operations on queues and their tasks.
pub struct WorkerService {
    router: Arc<Router>,
    store: Store,
    held_results: HeldResults,
}

impl WorkerService {
    pub(crate) fn new(router: Arc<Router>, store: Store, tasks: TaskGroup) -> Self {
        Self {
            held_results: HeldResults::new(router.clone(), tasks),
            router,
            store,
        }
    }

    /// Takes a worker's results and gives it tasks. A worker with a `claim` can get that attempt
    /// and no other.
    ///
    /// If the call is dropped or fails with `Unavailable`, this replica holds the results and
    /// commits them when it can.
    pub async fn exchange(
        &self,
        queue: Name,
        claim: Option<AttemptId>,
        request: ExchangeRequest,
    ) -> Result<ExchangeReply, ApiError> {
        if request.token.is_none() && (request.has_results() || !request.holding.is_empty()) {
            return Err(Code::Invalid
                .with_message("`token` must be that of the reply that brought the tasks"));
        }
        if !(1..=2 * limits::NAME).contains(&request.worker.0.len()) {
            return Err(Code::Invalid.with_message("`worker` is empty or too long"));
        }
        let tenant = queue.tenant;
        let mut exchange = OpenExchange {
            held_results: &self.held_results,
            request: Request::Exchange {
                queue,
                claim,
                request,
                is_held: false,
            },
            is_answered: false,
        };
        let answer = self
            .router
            .call::<ExchangeReply>(&mut exchange.request)
            .await;
        exchange.is_answered = !answer
            .as_ref()
            .is_err_and(|error| error.code == Code::Unavailable);
        let mut reply = answer?;
        // An owner forgets a result once it is recorded, so only history can tell a resent result
        // from a stale one.
        let runs: BTreeSet<_> = reply.refused.iter().map(|attempt| attempt.run).collect();
        for run in runs {
            let recorded = self.store.recent_results(tenant, run).await?;
            reply
                .refused
                .retain(|attempt| attempt.run != run || !recorded.contains(&attempt.nonce));
        }
        Ok(reply)
    }

    /// The work on a queue. A `ChangeNotification::Demand` follows once the work has grown and
    /// exceeds `capacity`.
    ///
    /// From now on, workers on the `draining` hosts get no new tasks.
    pub async fn demand(
        &self,
        queue: Name,
        capacity: u64,
        draining: BTreeSet<String>,
    ) -> Result<Demand, ApiError> {
        let request = Request::Demand {
            queue,
            capacity,
            draining,
        };
        self.router.call(request).await
    }

    /// The load on `queue`. With no queue, it returns the load on every queue that exists.
    pub async fn loads(&self, queue: Option<Name>) -> Result<Vec<(Name, QueueLoad)>, ApiError> {
        if queue.is_some() {
            self.router.call(Request::Loads(queue)).await
        } else {
            self.router.call_all(Request::Loads(None)).await
        }
    }

    /// Ends the leases of the workers of `queue` on `host` at once, because those workers are known
    /// to be gone.
    pub async fn expire_workers(&self, queue: Name, host: String) -> Result<(), ApiError> {
        self.router
            .call(Request::ExpireWorkers { queue, host })
            .await
    }

    /// The description of the pod for `attempt`, if the attempt needs a pod.
    pub async fn launch(&self, attempt: AttemptId) -> Result<Option<Box<Launch>>, ApiError> {
        self.router.call(Request::Launch(attempt)).await
    }

    /// Every attempt that needs a pod.
    pub async fn launches(&self) -> Result<Vec<(TenantId, AttemptId)>, ApiError> {
        self.router.call_all(Request::Launches).await
    }

    /// Tells the owner of `attempt` what has happened to the attempt's pod.
    pub async fn report_pod_status(
        &self,
        attempt: AttemptId,
        status: PodStatus,
    ) -> Result<(), ApiError> {
        let request = Request::ReportPodStatus { attempt, status };
        self.router.call(request).await
    }

    /// Waits until no result is held, for at most `limit` and only until `stalled` completes.
    pub(crate) async fn flush_held_results(
        &self,
        limit: Duration,
        stalled: impl Future<Output = ()>,
    ) {
        self.held_results.flush(limit, stalled).await;
    }
}
