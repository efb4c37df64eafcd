//! Shares the shards among the replicas, and gets each request to the replica that must answer it.
//!
//! ```text
//! Router --+--------------------------------------> Driver -> Replica -> Store
//!    ^     +--> Peers ==> a peer's PeerServer ----> its Driver
//!    |                                                ^
//!    +-- route -- Membership (heartbeats) -- session -+
//!                     +-- lease --> Lifecycle
//! ```
//!
//! This file only creates the parts and the channels between them.

pub(crate) mod channels;
pub(crate) mod clock;
mod driver;
mod lease;
pub(crate) mod lifecycle;
mod membership;
mod peers;
mod route;
pub(crate) mod router;
pub(crate) mod tasks;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use tokio::net::TcpListener;
use tokio::sync::{broadcast, mpsc, watch};

use crate::cluster::channels::{HeartbeatTrigger, Observer};
use crate::cluster::driver::Driver;
use crate::cluster::lifecycle::{Lifecycle, LifecycleChannels};
use crate::cluster::membership::{Identity, Membership, MembershipOutputs};
use crate::cluster::peers::Peers;
use crate::cluster::route::RouteTable;
use crate::cluster::router::Router;
use crate::cluster::tasks::TaskGroup;
use crate::store::connection::Store;
use crate::store::error::Error;
use crate::types::catalog::Catalog;
use crate::types::ids::ReplicaId;
use crate::types::metrics::Metrics;
use crate::types::notification::ChangeNotification;
use crate::types::settings::{PeerSettings, Settings};

/// A subscriber that falls this many notifications behind misses some.
const NOTIFICATION_BUFFER: usize = 16_384;

/// The handles through which services use a replica that has joined the cluster.
pub(crate) struct Cluster {
    pub router: Arc<Router>,
    pub lifecycle: Arc<Lifecycle>,
    pub catalog: Observer<Arc<Catalog>>,
    pub notifications: broadcast::Sender<ChangeNotification>,
    pub metrics: Arc<Metrics>,
    pub tasks: TaskGroup,
}

impl Cluster {
    /// Sends this replica's first heartbeat, and starts its background tasks.
    pub(crate) async fn join(
        store: &Store,
        settings: &Settings,
        secret: &[u8],
    ) -> Result<Self, Error> {
        let (listener, address) = match settings.peers {
            Some(peers) => Some(
                bind(peers)
                    .await
                    .map_err(|error| Error::Listen(error.into()))?,
            ),
            None => None,
        }
        .unzip();

        let id = ReplicaId(uuid::Uuid::new_v4());
        let tasks = TaskGroup::default();
        let metrics = Arc::<Metrics>::default();
        let heartbeat = HeartbeatTrigger::default();
        let is_draining = Arc::<AtomicBool>::default();
        let (session_sender, sessions) = mpsc::unbounded_channel();
        let outputs = MembershipOutputs {
            route: watch::Sender::default(),
            lease: watch::Sender::default(),
            catalog: watch::Sender::default(),
            notifications: broadcast::Sender::new(NOTIFICATION_BUFFER),
            sessions: session_sender,
        };
        let routes = RouteTable::new(&outputs.route, &settings.site.name);
        let catalog = Observer::of(&outputs.catalog);
        let notifications = outputs.notifications.clone();

        let peers = Peers::new(id, secret, routes.clone(), heartbeat.clone(), tasks.clone())?;
        let peers = Arc::new(peers);
        let peer_server = peers.server(store.clone(), Observer::of(&outputs.lease));
        let router = Router::new(routes.clone(), peers.clone(), tasks.clone());
        let driver = Driver::new(
            settings.clone(),
            store.clone(),
            peers.clone(),
            metrics.clone(),
            catalog.clone(),
            notifications.clone(),
            heartbeat.clone(),
        );
        let channels = LifecycleChannels {
            routes,
            lease: outputs.lease.clone(),
            applied_revision: driver.progress().applied_revision,
            heartbeat: heartbeat.clone(),
            is_draining: is_draining.clone(),
        };
        let lifecycle = Lifecycle::new(id, settings, channels, peers.clone(), tasks.clone());
        let identity = Identity {
            id,
            settings: settings.clone(),
            address,
            secret: secret.to_vec(),
        };
        let mut membership = Membership::new(
            identity,
            store.clone(),
            peers,
            driver.progress(),
            heartbeat,
            is_draining,
            outputs,
        );

        // The first heartbeat may dial peers, and those tasks must not outlive a join that fails or
        // is cancelled.
        let stop_unless_joined = tasks.stop_on_drop();
        membership.heartbeat().await?;
        stop_unless_joined.disarm();

        tasks.spawn_critical(membership.run());
        tasks.spawn_critical(driver.run(sessions));
        if let Some(listener) = listener {
            tasks.spawn_critical(peer_server.run(listener));
        }
        Ok(Self {
            router: Arc::new(router),
            lifecycle: Arc::new(lifecycle),
            catalog,
            notifications,
            metrics,
            tasks,
        })
    }
}

/// Binds the port for other replicas. Also returns the address that they must dial.
async fn bind(settings: PeerSettings) -> io::Result<(TcpListener, SocketAddr)> {
    let listener = TcpListener::bind(settings.listen).await?;
    let address = settings.advertise.unwrap_or(listener.local_addr()?);
    Ok((listener, address))
}
