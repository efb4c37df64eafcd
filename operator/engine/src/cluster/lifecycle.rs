//! A replica's readiness, leadership and shutdown, all of which follow from its heartbeats.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use pawl_protocol::ApiError;
use tokio::sync::watch;
use tokio::time::{sleep, sleep_until, timeout};

use crate::cluster::channels::{HeartbeatTrigger, Observer};
use crate::cluster::lease::LeaseStatus;
use crate::cluster::peers::Peers;
use crate::cluster::route::RouteTable;
use crate::cluster::router::{REQUEST_TIMEOUT, timed_out};
use crate::cluster::tasks::TaskGroup;
use crate::store::members::Role;
use crate::types::ids::{ReplicaId, Revision};
use crate::types::settings::Settings;

/// The longest that each stage of a graceful shutdown waits for the database.
pub(crate) const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(2);

/// The channels between [`Lifecycle`] and the heartbeat loop.
pub(crate) struct LifecycleChannels {
    pub routes: RouteTable,
    /// The heartbeat loop publishes the lease. `Lifecycle` only gives up the leadership.
    pub lease: watch::Sender<LeaseStatus>,
    /// `None` while the driver owns no shards.
    pub applied_revision: Observer<Option<Revision>>,
    pub heartbeat: HeartbeatTrigger,
    /// Once this is set, heartbeats no longer offer to own shards.
    pub is_draining: Arc<AtomicBool>,
}

/// Tells whether a replica is ready and whether it leads, and hands its shards over before it
/// stops.
pub struct Lifecycle {
    id: ReplicaId,
    site_name: String,
    serves: bool,
    channels: LifecycleChannels,
    peers: Arc<Peers>,
    tasks: TaskGroup,
}

impl Lifecycle {
    pub(crate) fn new(
        id: ReplicaId,
        settings: &Settings,
        channels: LifecycleChannels,
        peers: Arc<Peers>,
        tasks: TaskGroup,
    ) -> Self {
        Self {
            id,
            site_name: settings.site.name.clone(),
            serves: settings.serves,
            channels,
            peers,
            tasks,
        }
    }

    pub(crate) fn id(&self) -> ReplicaId {
        self.id
    }

    pub(crate) fn lease(&self) -> LeaseStatus {
        *self.channels.lease.borrow()
    }

    /// Fails unless this site holds the shards.
    pub fn check_site(&self) -> Result<(), ApiError> {
        self.channels.routes.active().map(drop)
    }

    /// The reason why requests should go to another replica, if there is one. A standby site counts
    /// as ready.
    pub fn unready_reason(&self) -> Option<String> {
        let route = self.channels.routes.latest()?;
        let members = &route.members;
        let has_no_shards = route.local_owner.is_none();
        let is_unreachable =
            |owner: &ReplicaId| *owner != self.id && !self.peers.is_connected(*owner, false);
        let reason = match members.role {
            _ if self.channels.is_draining.load(Ordering::Relaxed) => "it is stopping",
            Role::NotJoined => return members.inactive_reason(&self.site_name),
            // If no replica can reach the database, all stay ready, as it is better to hold calls
            // than to reject them.
            _ if !self.lease().is_valid() && self.peers.any_has_lease() => {
                "it cannot reach the database, and others can"
            }
            Role::Active if has_no_shards && members.owners.iter().any(is_unreachable) => {
                "it cannot reach the replicas that hold the shards, or they cannot reach it"
            }
            Role::Active if has_no_shards && self.serves => "it is about to take its shards",
            Role::Active | Role::Standby => return None,
        };
        Some(reason.to_owned())
    }

    /// Waits until this site holds the shards and this replica is ready.
    pub(crate) async fn ready(&self) {
        while self.check_site().is_err() || self.unready_reason().is_some() {
            let mut lease = self.channels.lease.subscribe();
            let _ = timeout(Duration::from_millis(100), lease.changed()).await;
        }
    }

    /// Runs `work` whenever this replica is the leader, and returns once `work` has finished.
    ///
    /// No two replicas lead at once. The future of `work` is dropped when the leadership is lost,
    /// and a new one is made when it is regained.
    pub async fn lead<F: Future>(&self, work: impl Fn() -> F) -> F::Output {
        let mut lease = self.channels.lease.subscribe();
        loop {
            let _ = lease
                .wait_for(|lease| lease.leader_until().is_some())
                .await
                .map(drop);
            let leadership_lost = async {
                loop {
                    let Some(until) = lease.borrow_and_update().leader_until() else {
                        return;
                    };
                    tokio::select! {
                        () = sleep_until(until) => {}
                        _ = lease.changed() => {}
                    }
                }
            };
            tokio::select! {
                biased;
                () = leadership_lost => {}
                output = work() => return output,
            }
        }
    }

    /// Waits until nothing can be committed, because the database does not answer or no replica
    /// owns the shards.
    pub async fn stalled(&self) {
        self.channels.heartbeat.fire();
        let has_no_owner = || {
            let route = self.channels.routes.latest();
            route.is_none_or(|route| route.members.owners.is_empty())
        };
        self.wait_for_lease(|lease| lease.is_failing || has_no_owner())
            .await;
    }

    /// Gives this replica's shards to the others, after which it only forwards requests. Returns
    /// true if another replica has taken them.
    pub async fn hand_over(&self) -> bool {
        let channels = &self.channels;
        channels.is_draining.store(true, Ordering::Relaxed);
        channels.lease.send_modify(|lease| lease.is_leader = false);
        channels.heartbeat.fire();
        let handing_over = async {
            channels
                .routes
                .wait_for(|route| route.local_owner.is_none())
                .await;
            let route = channels.routes.latest();
            channels.applied_revision.wait_for(Option::is_none).await;
            route.is_some_and(|route| !route.members.owners.is_empty())
        };
        let is_down_for_all = |lease: &LeaseStatus| lease.is_failing && !self.peers.any_has_lease();
        let result = tokio::select! {
            result = timeout(SHUTDOWN_TIMEOUT, handing_over) => result,
            // No replica can take the shards while none can reach the database.
            () = self.wait_for_lease(is_down_for_all) => return false,
            () = self.tasks.stopped() => return false,
        };
        result.unwrap_or_else(|_| {
            tracing::warn!(
                "could not hand the shards over; their next owner will wait for the lease"
            );
            false
        })
    }

    /// Hands the shards over, and stops every background task.
    pub(crate) async fn stop(&self) {
        if self.hand_over().await {
            // This replica's last answers to its peers are still being written.
            sleep(Duration::from_millis(50)).await;
        }
        self.tasks.stop();
    }

    pub(crate) async fn stopped(&self) {
        self.tasks.stopped().await;
    }

    /// Waits until every replica has the catalog of `revision`, and has committed all that it
    /// decided under older ones.
    ///
    /// A replica that does not answer loses its lease, and the fence then keeps it from committing
    /// anything.
    pub(crate) async fn wait_for_revision(&self, revision: Revision) -> Result<(), ApiError> {
        self.peers.request_heartbeats();
        let polling = async {
            let mut pause = Duration::from_millis(5);
            loop {
                self.channels.heartbeat.fire();
                let applied = self.wait_for_lease(|lease| lease.applied_everywhere >= revision);
                if timeout(pause, applied).await.is_ok() {
                    return;
                }
                pause = (pause * 2).min(Duration::from_secs(1));
            }
        };
        timeout(REQUEST_TIMEOUT, polling)
            .await
            .map_err(|_| timed_out())
    }

    /// Sends a heartbeat now, and waits for up to a second for the route to change.
    pub(crate) async fn refresh_route(&self) {
        let mut route = self.channels.routes.subscribe();
        self.channels.heartbeat.fire();
        let _ = timeout(Duration::from_secs(1), route.changed()).await;
    }

    async fn wait_for_lease(&self, condition: impl FnMut(&LeaseStatus) -> bool) {
        let _ = self.channels.lease.subscribe().wait_for(condition).await;
    }
}

#[cfg(test)]
mod tests {
    use futures::poll;
    use tokio::time::Instant;

    use super::*;

    fn lifecycle() -> Lifecycle {
        let id = ReplicaId(uuid::Uuid::nil());
        let channels = LifecycleChannels {
            routes: RouteTable::new(&watch::Sender::default(), "local"),
            lease: watch::Sender::default(),
            applied_revision: Observer::of(&watch::Sender::default()),
            heartbeat: HeartbeatTrigger::default(),
            is_draining: Arc::default(),
        };
        let tasks = TaskGroup::default();
        let peers = Peers::new(
            id,
            b"secret",
            channels.routes.clone(),
            channels.heartbeat.clone(),
            tasks.clone(),
        );
        Lifecycle::new(
            id,
            &Settings::new("test"),
            channels,
            Arc::new(peers.unwrap()),
            tasks,
        )
    }

    #[tokio::test]
    async fn the_leaders_work_is_dropped_with_the_leadership_and_begun_again_with_it() {
        let lifecycle = lifecycle();
        let running = Arc::new(());
        let mut leading = std::pin::pin!(lifecycle.lead(|| {
            let running = running.clone();
            async move { (std::future::pending::<()>().await, running) }
        }));
        for is_leader in [false, true, false, true] {
            lifecycle.channels.lease.send_replace(LeaseStatus {
                valid_until: Some(Instant::now() + Duration::from_secs(3600)),
                is_leader,
                ..LeaseStatus::default()
            });
            assert!(poll!(&mut leading).is_pending());
            assert_eq!(Arc::strong_count(&running) > 1, is_leader);
        }
    }

    #[tokio::test]
    async fn a_catalog_change_waits_until_every_replica_has_applied_it() {
        let lifecycle = lifecycle();
        let mut waiting = std::pin::pin!(lifecycle.wait_for_revision(Revision(2)));
        for revision in [1, 2] {
            let lease = &lifecycle.channels.lease;
            lease.send_modify(|lease| lease.applied_everywhere = Revision(revision));
            assert_eq!(poll!(&mut waiting).is_ready(), revision == 2);
        }
    }
}
