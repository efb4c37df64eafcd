//! The heartbeat loop. Each heartbeat renews this replica's lease, and brings back the view and the
//! catalog's revision. Postgres is the only coordinator.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::{broadcast, mpsc, watch};
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::{CancellationToken, DropGuard};
use tracing::{error, info, warn};

use crate::cluster::channels::HeartbeatTrigger;
use crate::cluster::driver::{DriverProgress, OwnerSession};
use crate::cluster::lease::LeaseStatus;
use crate::cluster::peers::Peers;
use crate::cluster::route::{OwnerHandle, Route};
use crate::store::connection::{DedicatedConnection, Store};
use crate::store::error::Error;
use crate::store::members::{Heartbeat, Members};
use crate::types::catalog::Catalog;
use crate::types::ids::{ReplicaId, Revision, Slot};
use crate::types::notification::ChangeNotification;
use crate::types::retry_loop::RetryLoop;
use crate::types::settings::Settings;

/// The time for which the shards stay with a replica that has stopped sending heartbeats.
const LEASE_DURATION: Duration = Duration::from_secs(5);
/// The time after a heartbeat for which a replica relies on its lease. It is shorter than the
/// lease, so the replica stops leading before another can take over.
const RENEW_DEADLINE: Duration = Duration::from_secs(4);
const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(500);
const RETRY_INTERVAL: Duration = Duration::from_millis(100);
/// A gap of this length between heartbeats counts as an outage. Afterwards, the other replicas get
/// the same time to come back before this one evicts them.
const OUTAGE_GAP: Duration = Duration::from_secs(2);
/// After this time, the connection on which the catalog is being read is assumed to be dead.
const CATALOG_TIMEOUT: Duration = Duration::from_secs(30);
/// The capacity of the driver's channels for requests and for packets.
const DRIVER_QUEUE: usize = 4096;
/// The SQLSTATE with which a heartbeat makes the replica exit: the database belongs to another
/// installation, or a newer version has taken it over.
const MUST_EXIT: &str = "PW002";

/// The facts about this process that every heartbeat repeats.
pub(crate) struct Identity {
    pub id: ReplicaId,
    pub settings: Settings,
    /// The address that other replicas dial.
    pub address: Option<SocketAddr>,
    pub secret: Vec<u8>,
}

/// The channels on which [`Membership`] publishes the results of its heartbeats.
pub(crate) struct MembershipOutputs {
    pub route: watch::Sender<Option<Arc<Route>>>,
    pub lease: watch::Sender<LeaseStatus>,
    pub catalog: watch::Sender<Arc<Catalog>>,
    pub notifications: broadcast::Sender<ChangeNotification>,
    pub sessions: mpsc::UnboundedSender<OwnerSession>,
}

/// Sends this replica's heartbeats, and starts an [`OwnerSession`] for each view in which it owns
/// shards.
pub(crate) struct Membership {
    identity: Identity,
    store: Store,
    peers: Arc<Peers>,
    driver: DriverProgress,
    trigger: HeartbeatTrigger,
    is_draining: Arc<AtomicBool>,
    outputs: MembershipOutputs,
    connection: DedicatedConnection,
    /// Dropping this guard ends the driver's current session.
    session: Option<DropGuard>,
    uptime: Uptime,
    /// True if the last heartbeat offered to own shards.
    serves: bool,
}

impl Membership {
    pub(crate) fn new(
        identity: Identity,
        store: Store,
        peers: Arc<Peers>,
        driver: DriverProgress,
        trigger: HeartbeatTrigger,
        is_draining: Arc<AtomicBool>,
        outputs: MembershipOutputs,
    ) -> Self {
        Self {
            identity,
            store,
            peers,
            driver,
            trigger,
            is_draining,
            outputs,
            connection: DedicatedConnection::default(),
            session: None,
            uptime: Uptime::default(),
            serves: false,
        }
    }

    /// Sends heartbeats for ever, unless the database turns out to belong to another installation.
    pub(crate) async fn run(mut self) {
        let mut retry = RetryLoop::new(RETRY_INTERVAL);
        loop {
            let pause = match self.heartbeat().await {
                Ok(true) => continue,
                Ok(false) => {
                    retry.succeeded();
                    sleep(HEARTBEAT_INTERVAL)
                }
                Err(error) if error.code().as_deref() == Some(MUST_EXIT) => {
                    return error!(%error, "stopping");
                }
                Err(error) => {
                    self.outputs
                        .lease
                        .send_modify(|lease| lease.is_failing = true);
                    retry.failed(|| warn!(%error, "a heartbeat failed"))
                }
            };
            tokio::select! {
                biased;
                () = self.trigger.fired() => {}
                () = pause => {}
            }
        }
    }

    /// Sends one heartbeat, and publishes its results. Returns true if there is already news for
    /// another heartbeat.
    pub(crate) async fn heartbeat(&mut self) -> Result<bool, Error> {
        let began = Instant::now();
        let serves = self.may_serve();
        let revision = self.oldest_revision_in_use();
        self.outputs
            .lease
            .send_if_modified(|lease| !serves && std::mem::take(&mut lease.is_leader));
        let is_first = self.uptime.is_first();
        let uptime = self.uptime.at(began);
        let heartbeat = Heartbeat {
            id: self.identity.id,
            settings: &self.identity.settings,
            address: self.identity.address,
            secret: &self.identity.secret,
            is_first,
            serves,
            revision,
            lease: LEASE_DURATION,
            may_evict: is_first || uptime >= OUTAGE_GAP,
            may_seize: uptime >= LEASE_DURATION,
            watermark: self.driver.watermark.get(),
        };
        let members = self
            .store
            .heartbeat(&mut self.connection, heartbeat)
            .await?;
        self.uptime.record(began);
        self.serves = serves;
        self.publish(members, began).await?;
        Ok(self.may_serve() != serves || self.oldest_revision_in_use() > revision)
    }

    /// Publishes the catalog, the route and the lease that follow from a heartbeat which was sent
    /// at `sent_at`.
    async fn publish(&mut self, members: Members, sent_at: Instant) -> Result<(), Error> {
        let previous = self.outputs.route.borrow().clone();
        let previous_members = previous.as_ref().map(|route| &route.members);
        let is_new_view = previous_members.is_none_or(|previous| previous.view != members.view);
        self.refresh_catalog(&members, is_new_view).await?;
        self.peers.set_members(&members.replicas);
        let local_owner = match &previous {
            Some(previous) if !is_new_view => previous.local_owner.clone(),
            _ => self.begin_session(&members),
        };
        if previous_members.is_none_or(|previous| previous.role != members.role) {
            match members.inactive_reason(&self.identity.settings.site.name) {
                Some(reason) => warn!("{reason}"),
                None => info!("this site holds the shards"),
            }
        }
        let is_leader = local_owner
            .as_ref()
            .is_some_and(|owner| owner.assignment.slot == Slot::LEADER);
        let revisions = members.replicas.iter().map(|member| member.revision);
        let oldest_revision = revisions.min().unwrap_or_default();
        if previous_members != Some(&members) {
            let route = Route {
                members,
                local_owner,
            };
            self.outputs.route.send_replace(Some(Arc::new(route)));
        }
        self.outputs.lease.send_modify(|lease| {
            *lease = LeaseStatus {
                valid_until: Some(sent_at + RENEW_DEADLINE),
                is_leader,
                is_failing: false,
                applied_everywhere: oldest_revision.max(lease.applied_everywhere),
            };
        });
        Ok(())
    }

    /// A replica offers to own shards only while it is connected to every owner that joined before
    /// it. Otherwise a network partition between two replicas would stop both.
    fn may_serve(&self) -> bool {
        let Some(route) = self.outputs.route.borrow().clone() else {
            return false;
        };
        let owners = route.members.owners.iter();
        let mut earlier_owners = owners.take_while(|owner| **owner != self.identity.id);
        self.identity.settings.serves
            && !self.is_draining.load(Ordering::Relaxed)
            && earlier_owners.all(|owner| self.peers.is_connected(*owner, self.serves))
    }

    /// The oldest catalog that this replica may still act on.
    fn oldest_revision_in_use(&self) -> Revision {
        let loaded = self.outputs.catalog.borrow().revision;
        let applied = self.driver.applied_revision.get();
        applied.map_or(loaded, |applied| applied.min(loaded))
    }

    async fn refresh_catalog(&self, members: &Members, is_new_view: bool) -> Result<(), Error> {
        let loaded = self.outputs.catalog.borrow().clone();
        if members.revision == loaded.revision && !is_new_view {
            return Ok(());
        }
        // A database that has gone back in time has lost entries, and only reading the whole
        // catalog shows which.
        let mut catalog = if is_new_view || members.revision < loaded.revision {
            Catalog::default()
        } else {
            (*loaded).clone()
        };
        let changed = timeout(CATALOG_TIMEOUT, self.store.refresh_catalog(&mut catalog))
            .await
            .unwrap_or(Err(Error::ConnectionLost))?;
        self.outputs.catalog.send_replace(Arc::new(catalog));
        for tenant in changed {
            let _ = self
                .outputs
                .notifications
                .send(ChangeNotification::Catalog(tenant));
        }
        Ok(())
    }

    /// Ends the driver's session, and starts another if this replica owns shards in the new view.
    fn begin_session(&mut self, members: &Members) -> Option<OwnerHandle> {
        self.session = None;
        self.peers.request_heartbeats();
        let assignment = members.assignment_of(self.identity.id)?;
        let (request_sender, requests) = mpsc::channel(DRIVER_QUEUE);
        let (packet_sender, packets) = mpsc::channel(DRIVER_QUEUE);
        let ended = CancellationToken::new();
        self.session = Some(ended.clone().drop_guard());
        let _ = self.outputs.sessions.send(OwnerSession {
            assignment,
            token: members.token,
            owners: members.owners.clone(),
            requests,
            packets,
            ended,
        });
        Some(OwnerHandle {
            assignment,
            requests: request_sender,
            packets: packet_sender,
        })
    }
}

/// Measures how long heartbeats have succeeded without an outage.
#[derive(Default)]
struct Uptime {
    last_success: Option<Instant>,
    /// The uptime at the last success.
    length: Duration,
}

impl Uptime {
    fn is_first(&self) -> bool {
        self.last_success.is_none()
    }

    /// The uptime for a heartbeat that is sent at `now`.
    fn at(&self, now: Instant) -> Duration {
        match self.last_success {
            Some(last) if now < last + OUTAGE_GAP => self.length + (now - last),
            _ => Duration::ZERO,
        }
    }

    fn record(&mut self, sent_at: Instant) {
        self.length = self.at(sent_at);
        self.last_success = Some(sent_at);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uptime_grows_with_regular_heartbeats_and_restarts_after_an_outage() {
        let start = Instant::now();
        let mut uptime = Uptime::default();
        assert!(uptime.is_first());
        for number in 0..10 {
            let elapsed = HEARTBEAT_INTERVAL * number;
            assert_eq!(uptime.at(start + elapsed), elapsed);
            uptime.record(start + elapsed);
        }

        let resumed = start + HEARTBEAT_INTERVAL * 9 + OUTAGE_GAP;
        assert_eq!(uptime.at(resumed), Duration::ZERO);
        uptime.record(resumed);
        assert_eq!(uptime.at(resumed + HEARTBEAT_INTERVAL), HEARTBEAT_INTERVAL);
        assert!(!uptime.is_first());
    }
}
