//! The engine's public face.

mod catalog;
mod files;
mod held_results;
mod keys;
mod routing;
mod runs;
mod traces;
mod workers;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pawl_protocol::{ApiError, Code, limits};
use tokio::net::TcpListener;
use tokio::sync::{Notify, Semaphore, broadcast, mpsc, watch};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

pub use self::files::Download;
use crate::cluster::membership::{LeaseStatus, Membership, Route};
use crate::cluster::peers::Peers;
use crate::services::admin::Admin;
use crate::store::{CommitWatermark, Error, Role, Store};
use crate::types::catalog::Catalog;
use crate::types::ids::{Name, ReplicaId, Revision, Set};
use crate::types::metrics::Metrics;
use crate::types::notification::ChangeNotification;
use crate::types::settings::Settings;

/// How long a graceful stop waits for the database.
const FAREWELL: Duration = Duration::from_secs(2);

/// A handle to one replica. It takes any request, and every answer that it gives is of what has been committed.
#[derive(Clone)]
pub struct Engine(
    pub(crate) Arc<Inner>,
    /// Whom it acts for.
    Option<Arc<str>>,
);

pub(crate) struct Inner {
    pub id: ReplicaId,
    pub settings: Settings,
    pub secret: Vec<u8>,
    pub store: Store,
    pub peers: Peers,
    pub metrics: Arc<Metrics>,
    pub notifications: broadcast::Sender<ChangeNotification>,
    /// From the keeper.
    pub catalog: watch::Sender<Arc<Catalog>>,
    pub route: watch::Sender<Option<Arc<Route>>>,
    pub lease_status: watch::Sender<LeaseStatus>,
    /// For the keeper: the owner's oldest catalog, if there is an owner; how far it has committed; and a call to look now.
    pub applied: watch::Sender<Option<Revision>>,
    pub mark: watch::Sender<CommitWatermark>,
    pub poke: Notify,
    pub is_leaving: AtomicBool,
    /// Entries of the catalog whose last write may or may not have gone through.
    in_doubt: Mutex<Set<(&'static str, Name)>>,
    guests: Semaphore,
    held_results: watch::Sender<held_results::HeldResults>,
    traces: traces::Traces,
    stop: CancellationToken,
}

impl Engine {
    /// Migrates the database at `url`, and joins its replicas. [`ready`](Self::ready) waits until it can answer.
    pub async fn open(url: &str, settings: Settings) -> Result<Self, Error> {
        let store = Store::open(url).await?;
        let (secret, listen) = (store.secret().await?, |why: std::io::Error| {
            Error::Listen(why.into())
        });
        let (mut listener, mut address) = (None, None);
        if let Some(peers) = settings.peers {
            let bound = TcpListener::bind(peers.listen).await.map_err(listen)?;
            address = Some(
                peers
                    .advertise
                    .unwrap_or(bound.local_addr().map_err(listen)?),
            );
            listener = Some(bound);
        }
        let inner = Arc::new(Inner {
            id: ReplicaId(uuid::Uuid::new_v4()),
            peers: Peers::new(&secret)?,
            settings,
            secret,
            store,
            metrics: Arc::default(),
            notifications: broadcast::channel(16_384).0,
            catalog: watch::Sender::default(),
            route: watch::Sender::default(),
            lease_status: watch::Sender::default(),
            applied: watch::Sender::default(),
            mark: watch::Sender::default(),
            poke: Notify::new(),
            is_leaving: AtomicBool::new(false),
            in_doubt: Mutex::default(),
            guests: Semaphore::new(routing::GUESTS),
            held_results: watch::Sender::default(),
            traces: Arc::default(),
            stop: CancellationToken::new(),
        });
        let engine = Self(inner, None);
        let (terms, begun) = mpsc::unbounded_channel();
        let (mut keeper, unless_opened) = (
            Membership::new(engine.clone(), address, terms),
            engine.0.stop.clone().drop_guard(),
        );
        engine.add_first_slices().await;
        keeper.beat().await?;
        unless_opened.disarm();

        engine.spawn_vital(keeper.run());
        engine.spawn_vital(engine.clone().drive(begun));
        listener
            .into_iter()
            .for_each(|listener| engine.spawn_vital(engine.clone().serve_peers(listener)));
        let leader = engine.clone();
        engine.spawn_vital(async move {
            leader
                .lead(async || {
                    tokio::join!(
                        leader.keep_schedules(),
                        leader.keep_files(),
                        leader.keep_retention()
                    )
                })
                .await
        });
        Ok(engine)
    }

    /// A handle whose starts, signals and other steering are recorded in history as those of `caller`.
    pub fn acting_for(&self, caller: Option<Arc<str>>) -> Self {
        Self(self.0.clone(), caller)
    }

    /// Runs `task` until the engine stops.
    pub(crate) fn spawn(&self, task: impl Future<Output: Send> + Send + 'static) {
        tokio::spawn(self.0.stop.clone().run_until_cancelled_owned(task));
    }

    /// The same, for a task that the engine cannot do without.
    fn spawn_vital(&self, task: impl Future<Output: Send> + Send + 'static) {
        let guard = self.0.stop.clone().drop_guard();
        self.spawn(async move { (task.await, guard) });
    }

    pub(crate) fn catalog(&self) -> Arc<Catalog> {
        self.0.catalog.borrow().clone()
    }

    pub(crate) fn has_lease(&self) -> bool {
        self.0
            .lease_status
            .borrow()
            .trusted_until
            .is_some_and(|until| Instant::now() < until)
    }

    /// Refuses to go on unless this site holds the shards.
    pub fn check_site(&self) -> Result<(), ApiError> {
        self.route().map(drop)
    }

    /// Why requests had better go to another replica, if they had. A standby site is in order.
    pub fn unreadiness(&self) -> Option<String> {
        let (inner, route) = (&self.0, self.0.route.borrow().clone()?);
        let is_cut_off =
            |owner: &ReplicaId| *owner != inner.id && !inner.peers.is_in_touch(*owner, false);
        let why = match route.roster.role {
            _ if inner.is_leaving.load(Ordering::Relaxed) => "it is stopping",
            Role::Stranger => return route.roster.idleness(&inner.settings.site.name),
            // When the database is away for all, calls are better held than turned away.
            _ if !self.has_lease() && inner.peers.any_has_lease() => {
                "it cannot reach the database, and others can"
            }
            Role::Active if route.door.is_none() && route.roster.owners.iter().any(is_cut_off) => {
                "it cannot reach the replicas that hold the shards, or they cannot reach it"
            }
            Role::Active if route.door.is_none() && inner.settings.serves => {
                "it is about to take its shards"
            }
            Role::Active | Role::Standby => return None,
        };
        Some(why.to_owned())
    }

    /// Waits until its site holds the shards and it is in order.
    pub async fn ready(&self) {
        while self.check_site().is_err() || self.unreadiness().is_some() {
            let _ = timeout(
                Duration::from_millis(100),
                self.0.lease_status.subscribe().changed(),
            )
            .await;
        }
    }

    /// Does `work` whenever this replica leads, which no two do at once, until it ends by itself.
    pub async fn lead<F: Future>(&self, work: impl Fn() -> F) -> F::Output {
        let until = |lease_status: &LeaseStatus| {
            lease_status
                .trusted_until
                .filter(|until| lease_status.leads && Instant::now() < *until)
        };
        let mut lease_status = self.0.lease_status.subscribe();
        loop {
            let _ = lease_status
                .wait_for(|lease_status| until(lease_status).is_some())
                .await
                .map(drop);
            let deposed = async {
                loop {
                    let Some(until) = until(&lease_status.borrow_and_update()) else {
                        return;
                    };
                    tokio::select! {
                        () = sleep_until(until) => {}
                        _ = lease_status.changed() => {}
                    }
                }
            };
            tokio::select! {
                biased;
                () = deposed => {}
                output = work() => return output,
            }
        }
    }

    /// Waits until it has stopped, whether it was told to or has failed.
    pub async fn stopped(&self) {
        self.0.stop.cancelled().await;
    }

    /// Waits until nothing can be committed, because the database does not answer or no replica holds the shards.
    pub async fn stalled(&self) {
        self.0.poke.notify_one();
        let has_no_owner = || {
            self.0
                .route
                .borrow()
                .as_ref()
                .is_none_or(|route| route.roster.owners.is_empty())
        };
        let _ = self
            .0
            .lease_status
            .subscribe()
            .wait_for(|lease_status| lease_status.is_failing || has_no_owner())
            .await
            .map(drop);
    }

    /// Gives its shards to the other replicas, and from then on only passes requests on. Gives whether there are any.
    pub async fn hand_over(&self) -> bool {
        self.0.is_leaving.store(true, Ordering::Relaxed);
        self.0
            .lease_status
            .send_modify(|lease_status| lease_status.leads = false);
        self.0.poke.notify_one();
        let handing = async {
            let route = self
                .0
                .route
                .subscribe()
                .wait_for(|route| route.as_ref().is_some_and(|route| route.door.is_none()))
                .await
                .ok()?
                .clone();
            self.0
                .applied
                .subscribe()
                .wait_for(Option::is_none)
                .await
                .ok()?;
            route.map(|route| !route.roster.owners.is_empty())
        };
        let mut lease_status = self.0.lease_status.subscribe();
        let handed = tokio::select! {
            handed = timeout(FAREWELL, handing) => handed,
            // With the database away, and no other replica that has it, there is nobody to hand over to.
            _ = lease_status.wait_for(|lease_status| lease_status.is_failing && !self.0.peers.any_has_lease()) => return false,
            () = self.stopped() => return false,
        };
        if handed.is_err() {
            tracing::warn!(
                "could not hand the shards over; their next owner will wait for the lease"
            );
        }
        handed == Ok(Some(true))
    }

    /// Hands the shards over, and leaves.
    pub async fn stop(&self) {
        self.flush_held_results(FAREWELL).await;
        if self.hand_over().await {
            // Its last answers to the others are still on their way out.
            sleep(Duration::from_millis(50)).await;
        }
        self.0.stop.cancel();
        if !self.0.lease_status.borrow().is_failing {
            let _ = timeout(FAREWELL / 2, self.0.store.leave(self.0.id)).await;
        }
    }

    /// Hints of what has changed, for the leader. A receiver that lags has missed some, and should look at everything.
    pub fn notifications(&self) -> broadcast::Receiver<ChangeNotification> {
        self.0.notifications.subscribe()
    }

    /// The controls over the installation.
    pub fn admin(&self) -> Admin {
        Admin {
            store: self.0.store.clone(),
            replica: Some(self.clone()),
        }
    }

    /// The API's certificate authorities, which become `new` first if they are `old`.
    pub async fn authority(
        &self,
        old: Option<&[u8]>,
        new: Option<&[u8]>,
    ) -> Result<Option<Vec<u8>>, Error> {
        self.0.store.swap_authority(old, new).await
    }
}

fn check_name(what: &str, name: &str) -> Result<(), ApiError> {
    limits::check_name(what, name).map_err(|why| Code::Invalid.with_message(why))
}
