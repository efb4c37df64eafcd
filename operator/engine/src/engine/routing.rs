//! Getting a request to the replica that is to answer it, through any change of view.

use std::borrow::BorrowMut;
use std::sync::Arc;
use std::time::Duration;

use pawl_protocol::{ApiError, Code};
use tokio::sync::SemaphorePermit;
use tokio::time::timeout;

use super::Engine;
use crate::cluster::membership::{OwnerHandle, Route};
use crate::types::answer::Answer;
use crate::types::ids::{Name, Shard, ShardAssignment, Slot};
use crate::types::reply::{Reply, RequestOutcome};
use crate::types::request::Request;
use crate::types::retry::{RetryDecision, decide_retry};

/// How long a call waits for the shards or the database.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);
const RETRY: Duration = Duration::from_millis(100);
/// How many unanswered starts a replica may have sent to be beside their queues. The rest it keeps, which shares a flood.
pub(super) const GUESTS: usize = 256;

impl OwnerHandle {
    pub(crate) async fn request(&self, request: Request) -> RequestOutcome {
        let (reply, fate) = Reply::new();
        let _ = self.requests.send((request, reply)).await;
        fate.await.unwrap_or(RequestOutcome::Moved)
    }
}

pub(super) fn unsettled() -> ApiError {
    Code::Unavailable.with_message(
        "the database or the shard's owner has not answered; the request may yet take effect",
    )
}

impl Engine {
    pub(super) fn route(&self) -> Result<Arc<Route>, ApiError> {
        let route = self
            .0
            .route
            .borrow()
            .clone()
            .ok_or_else(|| Code::Unavailable.with_message("the operator is starting"))?;
        route
            .roster
            .idleness(&self.0.settings.site.name)
            .map_or(Ok(route), |why| Err(Code::Unavailable.with_message(why)))
    }

    /// A shard for a run that may have any: one of this replica's, which saves forwarding it.
    pub(super) fn any_shard(&self) -> Shard {
        let own = self
            .0
            .route
            .borrow()
            .as_ref()
            .and_then(|route| route.door.as_ref().map(|door| door.assignment.shards()));
        Shard(fastrand::u8(own.unwrap_or(0..=u8::MAX)))
    }

    /// A shard of the replica that matches `queue`, if that is another and is keeping up with what it is sent.
    ///
    /// A run there costs one hop in all, where here it would cost a hop and a second commit for each step.
    pub(super) fn shard_beside(
        &self,
        queue: impl FnOnce() -> Option<Name>,
    ) -> Option<(Shard, SemaphorePermit<'_>)> {
        let route = self
            .0
            .route
            .borrow()
            .clone()
            .filter(|route| route.roster.owners.len() > 1)?;
        let (view, slots) = (route.roster.view, route.roster.owners.len());
        let assignment = ShardAssignment {
            view,
            slot: Shard::of_queue(&queue()?).slot(slots),
            slots,
        };
        if route
            .door
            .as_ref()
            .is_some_and(|door| door.assignment == assignment)
        {
            return None;
        }
        Some((
            Shard(fastrand::u8(assignment.shards())),
            self.0.guests.try_acquire().ok()?,
        ))
    }

    pub(super) async fn call<T: TryFrom<Answer, Error = ApiError>>(
        &self,
        request: impl BorrowMut<Request>,
    ) -> Result<T, ApiError> {
        timeout(PATIENCE, self.call_patiently(request))
            .await
            .unwrap_or_else(|_| Err(unsettled()))
    }

    pub(super) async fn call_patiently<T: TryFrom<Answer, Error = ApiError>>(
        &self,
        mut request: impl BorrowMut<Request>,
    ) -> Result<T, ApiError> {
        let request = request.borrow_mut();
        loop {
            let route = self.route()?;
            let slot = request
                .shard()
                .unwrap_or(Shard(0))
                .slot(route.roster.owners.len());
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
            self.await_change(&route).await?;
        }
    }

    /// What all the owners of one view answer, together.
    pub(super) async fn gather<T>(&self, request: Request) -> Result<Vec<T>, ApiError>
    where
        Vec<T>: TryFrom<Answer, Error = ApiError>,
    {
        let gathering = async {
            loop {
                let route = self.route()?;
                let slots = Slot::all(route.roster.owners.len().max(1));
                let fates = futures::future::join_all(
                    slots.map(|slot| self.deliver(&route, slot, request.clone())),
                )
                .await;
                let answers = fates.into_iter().map(|fate| {
                    if let RequestOutcome::Answered(answer) = fate {
                        Some(answer)
                    } else {
                        None
                    }
                });
                if let Some(answers) = answers.collect::<Option<Vec<_>>>() {
                    let parts = answers
                        .into_iter()
                        .map(|answer| Vec::try_from(answer?))
                        .collect::<Result<Vec<_>, _>>()?;
                    return Ok(parts.into_iter().flatten().collect());
                }
                self.await_change(&route).await?;
            }
        };
        timeout(PATIENCE, gathering)
            .await
            .unwrap_or_else(|_| Err(unsettled()))
    }

    async fn deliver(&self, route: &Route, slot: Slot, request: Request) -> RequestOutcome {
        match (&route.door, route.roster.owners.get(slot.index())) {
            (Some(door), _) if door.assignment.slot == slot => door.request(request).await,
            // It is large, and would otherwise be part of every caller's future.
            (_, Some(owner)) => {
                Box::pin(self.0.peers.request(*owner, route.roster.view, request)).await
            }
            (_, None) => RequestOutcome::Moved,
        }
    }

    async fn await_change(&self, old: &Route) -> Result<(), ApiError> {
        if self.0.stop.is_cancelled() {
            return Err(Code::Unavailable
                .with_message("the operator has stopped; the request may have taken effect"));
        }
        let is_new = |route: &Option<Arc<Route>>| {
            route
                .as_ref()
                .is_some_and(|route| route.roster.view != old.roster.view)
        };
        let _ = Box::pin(timeout(RETRY, async {
            self.0.route.subscribe().wait_for(is_new).await.is_ok()
        }))
        .await;
        Ok(())
    }
}
