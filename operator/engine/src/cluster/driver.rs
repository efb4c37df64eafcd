//! Does a [`Replica`]'s I/O. The driver feeds it the time, requests, packets and the database's
//! answers, and builds a new one for each view.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::{BoxFuture, Fuse, FusedFuture};
use jiff::Timestamp;
use pawl_protocol::{RunId, ServerToken};
use tokio::sync::{broadcast, mpsc, watch};
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use tracing::{info, warn};

use crate::cluster::channels::{HeartbeatTrigger, Observer};
use crate::cluster::clock::now;
use crate::cluster::peers::Peers;
use crate::replica::owner::Owner;
use crate::replica::{Packet, Replica};
use crate::store::connection::Store;
use crate::store::error::Error;
use crate::store::ownership::{CommitWatermark, Ownership};
use crate::types::batch::{Batch, Revoked};
use crate::types::catalog::Catalog;
use crate::types::ids::{ReplicaId, Revision, ShardAssignment};
use crate::types::metrics::Metrics;
use crate::types::notification::ChangeNotification;
use crate::types::read::{Found, Read};
use crate::types::reply::Reply;
use crate::types::request::Request;
use crate::types::retry_loop::RetryLoop;
use crate::types::settings::Settings;

const RETRY_INTERVAL: Duration = Duration::from_millis(250);
/// Limit on the packets, and on the requests, that one turn of the loop takes before it looks for a
/// batch to commit.
const MAX_PER_TURN: usize = 1024;

/// Everything that the driver needs to own shards for the length of one view.
pub(crate) struct OwnerSession {
    pub assignment: ShardAssignment,
    pub token: ServerToken,
    /// The view's owners, indexed by slot.
    pub owners: Vec<ReplicaId>,
    pub requests: mpsc::Receiver<(Request, Reply)>,
    pub packets: mpsc::Receiver<Packet>,
    /// Cancelled when the view ends.
    pub ended: CancellationToken,
}

/// The driver's progress, which each heartbeat reports to the database.
#[derive(Clone)]
pub(crate) struct DriverProgress {
    /// The oldest catalog under which the owner may still commit, or `None` while this replica owns
    /// no shards.
    pub applied_revision: Observer<Option<Revision>>,
    pub watermark: Observer<CommitWatermark>,
}

/// The runs whose writes the database rejected, each with the reason.
type CommitResult = Result<Vec<(RunId, String)>, Revoked>;

/// Runs this replica's [`OwnerSession`]s, one after another.
pub(crate) struct Driver {
    settings: Settings,
    store: Store,
    peers: Arc<Peers>,
    metrics: Arc<Metrics>,
    catalog: Observer<Arc<Catalog>>,
    notifications: broadcast::Sender<ChangeNotification>,
    heartbeat: HeartbeatTrigger,
    applied_revision: watch::Sender<Option<Revision>>,
    watermark: watch::Sender<CommitWatermark>,
}

impl Driver {
    pub(crate) fn new(
        settings: Settings,
        store: Store,
        peers: Arc<Peers>,
        metrics: Arc<Metrics>,
        catalog: Observer<Arc<Catalog>>,
        notifications: broadcast::Sender<ChangeNotification>,
        heartbeat: HeartbeatTrigger,
    ) -> Self {
        Self {
            settings,
            store,
            peers,
            metrics,
            catalog,
            notifications,
            heartbeat,
            applied_revision: watch::Sender::default(),
            watermark: watch::Sender::default(),
        }
    }

    pub(crate) fn progress(&self) -> DriverProgress {
        DriverProgress {
            applied_revision: Observer::of(&self.applied_revision),
            watermark: Observer::of(&self.watermark),
        }
    }

    pub(crate) async fn run(self, mut sessions: mpsc::UnboundedReceiver<OwnerSession>) {
        while let Some(session) = sessions.recv().await {
            // Until the owner exists, heartbeats must not report a newer catalog than the one that
            // it will start from.
            self.applied_revision
                .send_replace(Some(Revision::default()));
            let assignment = session.assignment;
            let recovering = self.recover(assignment, session.token);
            if let Some(replica) = session.ended.run_until_cancelled(recovering).await {
                self.metrics.shards.set(assignment.shards().len() as i64);
                self.serve(replica, session).await;
                self.metrics.reset_owner_gauges();
            }
            self.watermark
                .send_modify(|watermark| watermark.release(assignment));
            self.applied_revision.send_replace(None);
            self.heartbeat.fire();
        }
    }

    async fn recover(&self, assignment: ShardAssignment, token: ServerToken) -> Replica {
        let recovered =
            until_success("take over the shards", || self.store.recover(assignment)).await;
        info!(shards = ?assignment.shards(), replicas = assignment.slots, runs = recovered.residents.len(), "took over shards");
        let rng = fastrand::Rng::with_seed(
            uuid::Uuid::new_v4().as_u64_pair().0 ^ uuid::Uuid::new_v4().as_u64_pair().1,
        );
        self.metrics.views.inc();
        let mut owner = Owner::new(
            self.settings.clone(),
            self.metrics.clone(),
            assignment,
            self.catalog.get(),
            now(),
            rng,
        );
        owner.recover(recovered);
        Replica::new(owner, token)
    }

    /// Runs `replica` until its view ends. Requests that are unanswered by then are dropped, so
    /// their callers send them to the next view.
    async fn serve(&self, mut replica: Replica, mut session: OwnerSession) {
        // A commit takes the ownership and gives it back, so only one commit is in flight.
        let mut idle = Some(Ownership::new(
            self.store.clone(),
            session.assignment,
            self.watermark.clone(),
        ));
        let mut commit: Fuse<BoxFuture<'static, (Ownership, CommitResult)>> = Fuse::terminated();
        let mut read: Fuse<BoxFuture<'static, (Read, Found)>> = Fuse::terminated();
        let mut timer = pin!(sleep_until(Instant::now()));
        let mut timer_deadline = None;
        let mut ended = pin!(session.ended.cancelled());
        let mut catalog = self.catalog.subscribe();
        let mut applied = None;
        catalog.mark_changed();
        while !replica.is_peer_buffer_full() {
            std::iter::from_fn(|| session.packets.try_recv().ok())
                .take(MAX_PER_TURN)
                .for_each(|packet| replica.receive(packet));
            let max_requests = if replica.is_ready() { MAX_PER_TURN } else { 0 };
            std::iter::from_fn(|| session.requests.try_recv().ok())
                .take(max_requests)
                .for_each(|(request, reply)| replica.handle(request, reply));
            if let Some(batch) = replica.seal()
                && let Some(ownership) = idle.take()
            {
                commit = commit_or_confirm(ownership, batch, self.metrics.clone())
                    .boxed()
                    .fuse();
            }
            if let Some(wanted) = replica.owner.next_read() {
                read = read_runs(self.store.clone(), session.assignment, wanted)
                    .boxed()
                    .fuse();
            }
            self.send_output(&mut replica, &session.owners);
            if applied.replace(replica.owner.revision()) != applied {
                self.applied_revision.send_replace(applied);
                self.heartbeat.fire();
            }
            if timer_deadline != Some(replica.deadline()) {
                let wait = replica
                    .deadline()
                    .duration_since(Timestamp::now())
                    .try_into()
                    .unwrap_or_default();
                timer.as_mut().reset(Instant::now() + wait);
                timer_deadline = Some(replica.deadline());
            }

            tokio::select! {
                biased;
                () = &mut ended => break,
                (ownership, result) = &mut commit, if !commit.is_terminated() => {
                    idle = Some(ownership);
                    replica.tick(now());
                    if !replica.conclude(result) {
                        return;
                    }
                }
                (wanted, found) = &mut read, if !read.is_terminated() => {
                    replica.tick(now());
                    replica.owner.found(wanted, found);
                }
                Ok(()) = catalog.changed() => {
                    replica.tick(now());
                    replica.reconfigure(catalog.borrow_and_update().clone());
                }
                () = &mut timer => {
                    replica.tick(now());
                    timer_deadline = None;
                }
                Some(packet) = session.packets.recv() => {
                    replica.tick(now());
                    replica.receive(packet);
                }
                Some((request, reply)) = session.requests.recv(), if replica.is_ready() => {
                    replica.tick(now());
                    replica.handle(request, reply);
                }
            }
        }
        if !commit.is_terminated() {
            replica.conclude(commit.await.1);
        }
    }

    /// Sends the replica's packets to its peers, and its notifications to the controllers.
    fn send_output(&self, replica: &mut Replica, owners: &[ReplicaId]) {
        while let Some((to, packet)) = replica.next_packet() {
            self.peers.send(owners[to.index()], packet);
        }
        for notification in replica.notifications.drain(..) {
            // Sending fails only when no controller is subscribed.
            let _ = self.notifications.send(notification);
        }
    }
}

/// Reads on another task, so that folding histories does not delay commits.
async fn read_runs(store: Store, assignment: ShardAssignment, read: Read) -> (Read, Found) {
    let reading = async move {
        let found = until_success("read runs", || store.read(assignment, &read)).await;
        (read, found)
    };
    match AbortOnDropHandle::new(tokio::spawn(reading)).await {
        Ok(found) => found,
        Err(error) if error.is_panic() => std::panic::resume_unwind(error.into_panic()),
        Err(_) => std::future::pending().await,
    }
}

/// Commits `batch`. With nothing to write, it only confirms that this replica still owns its
/// shards.
async fn commit_or_confirm(
    mut ownership: Ownership,
    batch: Option<Batch>,
    metrics: Arc<Metrics>,
) -> (Ownership, CommitResult) {
    let result = match batch {
        Some(batch) => {
            let began = Instant::now();
            let runs = batch.runs.len();
            let result = ownership.commit(batch).await;
            metrics
                .commit_seconds
                .observe(began.elapsed().as_secs_f64());
            metrics.commit_runs.observe(runs as f64);
            result
        }
        None => ownership.confirm().await.map(|()| Vec::new()),
    };
    (ownership, result)
}

/// Repeats `attempt` through an outage of any length.
async fn until_success<T, F: Future<Output = Result<T, Error>>>(
    action: &str,
    attempt: impl Fn() -> F,
) -> T {
    let mut retry = RetryLoop::new(RETRY_INTERVAL);
    loop {
        match attempt().await {
            Ok(value) => return value,
            Err(error) => {
                retry
                    .failed(|| warn!(%error, "failed to {action}; trying until it works"))
                    .await;
            }
        }
    }
}
