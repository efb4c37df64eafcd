//! Delivers a request to the owner that must answer it, and follows that owner through changes of
//! view.

use std::borrow::BorrowMut;
use std::sync::Arc;
use std::time::Duration;

use futures::future::join_all;
use pawl_protocol::{ApiError, Code, ServerToken};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;

use crate::cluster::peers::Peers;
use crate::cluster::route::{Route, RouteTable};
use crate::cluster::tasks::TaskGroup;
use crate::types::answer::Answer;
use crate::types::ids::{Name, Shard, ShardAssignment, Slot};
use crate::types::reply::RequestOutcome;
use crate::types::request::Request;
use crate::types::retry::{RetryDecision, decide_retry};

/// The longest that a call waits for a shard's owner or for the database.
pub(crate) const REQUEST_TIMEOUT: Duration = Duration::from_secs(20);
/// The longest pause before a request is sent again. A new view ends the pause early.
const RETRY_INTERVAL: Duration = Duration::from_millis(100);
/// Limit on in-flight starts forwarded to the replica that matches their queue. Past it, runs start
/// locally, which spreads a burst.
const MAX_FORWARDED_STARTS: usize = 256;

/// The error of a call that has reached [`REQUEST_TIMEOUT`].
pub(crate) fn timed_out() -> ApiError {
    Code::Unavailable.with_message(
        "the database or the shard's owner has not answered; the request may yet take effect",
    )
}

/// Sends each request to this replica's driver or to a peer.
pub(crate) struct Router {
    routes: RouteTable,
    peers: Arc<Peers>,
    tasks: TaskGroup,
    forwarded_starts: Semaphore,
}

impl Router {
    pub(crate) fn new(routes: RouteTable, peers: Arc<Peers>, tasks: TaskGroup) -> Self {
        Self {
            routes,
            peers,
            tasks,
            forwarded_starts: Semaphore::new(MAX_FORWARDED_STARTS),
        }
    }

    /// Fails unless this site holds the shards.
    pub(crate) fn check_site(&self) -> Result<(), ApiError> {
        self.routes.active().map(drop)
    }

    /// The installation's token, which changes when its database is restored.
    pub(crate) fn server_token(&self) -> Result<ServerToken, ApiError> {
        Ok(self.routes.active()?.members.token)
    }

    /// Picks a shard for a run that may live anywhere. A shard of this replica is preferred, which
    /// saves a hop.
    pub(crate) fn any_shard(&self) -> Shard {
        let local = self
            .routes
            .latest()
            .and_then(|route| Some(route.local_owner.as_ref()?.assignment.shards()));
        Shard(fastrand::u8(local.unwrap_or(0..=u8::MAX)))
    }

    /// Picks a shard of the replica that matches `queue`, unless that is this replica or too many
    /// starts are in flight. The caller keeps the permit until its start is answered.
    ///
    /// A run on that replica costs one hop in all. On this replica it would cost a hop and a second
    /// commit for each step.
    pub(crate) fn colocated_shard(
        &self,
        queue: impl FnOnce() -> Option<Name>,
    ) -> Option<(Shard, SemaphorePermit<'_>)> {
        let route = self.routes.latest()?;
        let slots = route.members.owners.len();
        if slots <= 1 {
            return None;
        }
        let assignment = ShardAssignment {
            view: route.members.view,
            slot: Shard::of_queue(&queue()?).slot(slots),
            slots,
        };
        let local_owner = route.local_owner.as_ref();
        if local_owner.is_some_and(|owner| owner.assignment == assignment) {
            return None;
        }
        let permit = self.forwarded_starts.try_acquire().ok()?;
        Some((Shard(fastrand::u8(assignment.shards())), permit))
    }

    /// Gets the answer to `request` from its shard's owner, within [`REQUEST_TIMEOUT`].
    pub(crate) async fn call<T: TryFrom<Answer, Error = ApiError>>(
        &self,
        request: impl BorrowMut<Request>,
    ) -> Result<T, ApiError> {
        timeout(REQUEST_TIMEOUT, self.call_without_timeout(request))
            .await
            .unwrap_or_else(|_| Err(timed_out()))
    }

    pub(crate) async fn call_without_timeout<T: TryFrom<Answer, Error = ApiError>>(
        &self,
        mut request: impl BorrowMut<Request>,
    ) -> Result<T, ApiError> {
        let request = request.borrow_mut();
        loop {
            let route = self.routes.active()?;
            let shard = request.shard().unwrap_or(Shard(0));
            let slot = shard.slot(route.members.owners.len());
            let outcome = self.deliver(&route, slot, request.clone()).await;
            match decide_retry(request, outcome) {
                RetryDecision::Answered(answer) => return answer?.try_into(),
                RetryDecision::GiveUp => {
                    return Err(Code::Unavailable.with_message(
                        "the call was interrupted, and may or may not have taken effect",
                    ));
                }
                RetryDecision::Retry => {}
            }
            self.pause_before_retry(&route).await?;
        }
    }

    /// Sends `request` to every owner of one view, and concatenates their answers.
    pub(crate) async fn call_all<T>(&self, request: Request) -> Result<Vec<T>, ApiError>
    where
        Vec<T>: TryFrom<Answer, Error = ApiError>,
    {
        let calling = async {
            loop {
                let route = self.routes.active()?;
                let slots = Slot::all(route.members.owners.len().max(1));
                let deliveries = slots.map(|slot| self.deliver(&route, slot, request.clone()));
                let answers = join_all(deliveries)
                    .await
                    .into_iter()
                    .map(|outcome| match outcome {
                        RequestOutcome::Answered(answer) => Some(answer),
                        RequestOutcome::Moved | RequestOutcome::InDoubt => None,
                    });
                if let Some(answers) = answers.collect::<Option<Vec<_>>>() {
                    let mut all = Vec::new();
                    for answer in answers {
                        all.extend(Vec::try_from(answer?)?);
                    }
                    return Ok(all);
                }
                self.pause_before_retry(&route).await?;
            }
        };
        timeout(REQUEST_TIMEOUT, calling)
            .await
            .unwrap_or_else(|_| Err(timed_out()))
    }

    async fn deliver(&self, route: &Route, slot: Slot, request: Request) -> RequestOutcome {
        match (&route.local_owner, route.members.owners.get(slot.index())) {
            (Some(local), _) if local.assignment.slot == slot => local.request(request).await,
            // The future is boxed because it is large, and would otherwise be part of every
            // caller's future.
            (_, Some(peer)) => {
                Box::pin(self.peers.request(*peer, route.members.view, request)).await
            }
            (_, None) => RequestOutcome::Moved,
        }
    }

    async fn pause_before_retry(&self, tried: &Route) -> Result<(), ApiError> {
        if self.tasks.is_stopped() {
            return Err(Code::Unavailable
                .with_message("the operator has stopped; the request may have taken effect"));
        }
        let is_new_view = |route: &Route| route.members.view != tried.members.view;
        let _ = Box::pin(timeout(RETRY_INTERVAL, self.routes.wait_for(is_new_view))).await;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use pawl_core::run::Input;
    use pawl_protocol::Payload;
    use tokio::sync::{mpsc, watch};
    use uuid::Uuid;

    use super::*;
    use crate::cluster::channels::HeartbeatTrigger;
    use crate::cluster::route::OwnerHandle;
    use crate::store::members::{Members, Role};
    use crate::types::ids::{ReplicaId, Revision, TenantId, View};
    use crate::types::reply::Reply;

    /// A router on the first of `owners` replicas, and the requests that it gives to that replica's
    /// driver.
    fn router(role: Role, owners: u128) -> (Router, mpsc::Receiver<(Request, Reply)>) {
        let id = ReplicaId(Uuid::nil());
        let members = Members {
            token: ServerToken(Uuid::nil()),
            view: View(1),
            revision: Revision::default(),
            role,
            holder: "east".to_owned(),
            owners: (0..owners).map(Uuid::from_u128).map(ReplicaId).collect(),
            replicas: Vec::new(),
        };
        let (requests, received) = mpsc::channel(1);
        let local_owner = members.assignment_of(id).map(|assignment| OwnerHandle {
            assignment,
            requests,
            packets: mpsc::channel(1).0,
        });
        let route = watch::Sender::new(Some(Arc::new(Route {
            members,
            local_owner,
        })));
        let routes = RouteTable::new(&route, "west");
        let tasks = TaskGroup::default();
        let peers = Peers::new(
            id,
            b"secret",
            routes.clone(),
            HeartbeatTrigger::default(),
            tasks.clone(),
        );
        (
            Router::new(routes, Arc::new(peers.unwrap()), tasks),
            received,
        )
    }

    fn signal_without_key() -> Request {
        Request::ApplyInput {
            name: TenantId(1).name("run"),
            only: None,
            input: Input::Signal {
                name: "go".into(),
                payload: Payload::default(),
                key: None,
            },
        }
    }

    #[tokio::test]
    async fn a_request_that_its_owner_dropped_is_sent_again() {
        let (router, mut requests) = router(Role::Active, 1);
        let owner = async {
            drop(requests.recv().await);
            requests.recv().await.unwrap().1.answer(Ok(().into()));
        };
        let (answer, ()) = tokio::join!(router.call::<()>(signal_without_key()), owner);
        assert!(answer.is_ok());
    }

    #[tokio::test]
    async fn a_signal_without_a_key_is_not_sent_again_once_it_is_in_doubt() {
        let (router, mut requests) = router(Role::Active, 1);
        let owner = async {
            requests
                .recv()
                .await
                .unwrap()
                .1
                .send(RequestOutcome::InDoubt)
        };
        let (answer, ()) = tokio::join!(router.call::<()>(signal_without_key()), owner);
        assert_eq!(answer.unwrap_err().code, Code::Unavailable);
        assert!(requests.is_empty());
    }

    #[tokio::test]
    async fn a_standby_site_delivers_nothing() {
        let (router, requests) = router(Role::Standby, 1);
        let error = router.call::<()>(signal_without_key()).await.unwrap_err();
        assert_eq!(error.code, Code::Unavailable);
        assert!(requests.is_empty());
    }

    #[test]
    fn starts_follow_their_queue_to_a_peer_until_too_many_are_in_flight() {
        let (router, _requests) = router(Role::Active, 2);
        let queue_on = |slot| {
            (0..)
                .map(|number| TenantId(1).name(format!("q{number}")))
                .find(|queue| Shard::of_queue(queue).slot(2) == Slot(slot))
        };
        assert!(router.colocated_shard(|| queue_on(0)).is_none());

        let mut forwarded: Vec<_> =
            std::iter::from_fn(|| router.colocated_shard(|| queue_on(1))).collect();
        assert_eq!(forwarded.len(), MAX_FORWARDED_STARTS);
        assert!(forwarded.iter().all(|(shard, _)| shard.slot(2) == Slot(1)));
        assert_eq!(router.any_shard().slot(2), Slot(0));

        forwarded.pop();
        assert!(router.colocated_shard(|| queue_on(1)).is_some());
    }
}
