//! Gives a replica its clock, its requests, its peers and its database, for one view after another.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::{BoxFuture, Fuse, FusedFuture};
use jiff::Timestamp;
use pawl_protocol::{RunId, ServerToken};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use tracing::{info, warn};

use crate::engine::Engine;
use crate::replica::owner::Owner;
use crate::replica::{Packet, Replica};
use crate::store::{Error, Ownership};
use crate::types::batch::{Batch, Revoked};
use crate::types::ids::{ReplicaId, Revision, ShardAssignment};
use crate::types::metrics::Metrics;
use crate::types::read::{Found, Read};
use crate::types::reply::Reply;
use crate::types::request::Request;

const RETRY: Duration = Duration::from_millis(250);
const AT_ONCE: usize = 1024;

/// This replica's time as an owner in one view.
pub(crate) struct Term {
    pub assignment: ShardAssignment,
    pub token: ServerToken,
    /// By slot.
    pub owners: Vec<ReplicaId>,
    pub requests: mpsc::Receiver<(Request, Reply)>,
    pub packets: mpsc::Receiver<Packet>,
    pub over: CancellationToken,
}

type Commit = BoxFuture<'static, (Ownership, Result<Vec<(RunId, String)>, Revoked>)>;

/// Recorded times have no more precision than stored ones.
pub(crate) fn now() -> Timestamp {
    let now = Timestamp::now();
    Timestamp::from_millisecond(now.as_millisecond()).unwrap_or(now)
}

impl Engine {
    pub(crate) async fn drive(self, mut terms: mpsc::UnboundedReceiver<Term>) {
        while let Some(term) = terms.recv().await {
            // It must not be taken to have seen a catalog that is newer than the one that it starts from.
            self.0.applied.send_replace(Some(Revision::default()));
            let assignment = term.assignment;
            if let Some(replica) = term
                .over
                .run_until_cancelled(self.recover(assignment, term.token))
                .await
            {
                self.0.metrics.shards.set(assignment.shards().len() as i64);
                self.serve(replica, term).await;
                let Metrics {
                    shards,
                    resident_runs,
                    run_bytes,
                    quarantined,
                    ..
                } = &*self.0.metrics;
                [shards, resident_runs, run_bytes, quarantined]
                    .into_iter()
                    .for_each(|gauge| _ = gauge.set(0));
            }
            self.0.mark.send_modify(|mark| {
                mark.batch = if mark.assignment == assignment {
                    mark.batch
                } else {
                    0
                };
                (mark.assignment, mark.is_released) = (assignment, true);
            });
            self.0.applied.send_replace(None);
            self.0.poke.notify_one();
        }
    }

    async fn recover(&self, assignment: ShardAssignment, token: ServerToken) -> Replica {
        let recovered =
            persistently("take over the shards", || self.0.store.recover(assignment)).await;
        info!(shards = ?assignment.shards(), replicas = assignment.slots, runs = recovered.residents.len(), "took over shards");
        let rng = fastrand::Rng::with_seed(
            uuid::Uuid::new_v4().as_u64_pair().0 ^ uuid::Uuid::new_v4().as_u64_pair().1,
        );
        self.0.metrics.views.inc();
        let mut owner = Owner::new(
            self.0.settings.clone(),
            self.0.metrics.clone(),
            assignment,
            self.catalog(),
            now(),
            rng,
        );
        owner.recover(recovered);
        Replica::new(owner, token)
    }

    /// Whatever is still unanswered when this ends is for the next view.
    async fn serve(&self, mut replica: Replica, mut term: Term) {
        let mut idle = Some(Ownership::new(
            self.0.store.clone(),
            term.assignment,
            self.0.mark.clone(),
        ));
        let mut commit: Fuse<Commit> = Fuse::terminated();
        let mut read: Fuse<BoxFuture<'static, (Read, Found)>> = Fuse::terminated();
        let (mut alarm, mut alarm_at) = (pin!(sleep_until(Instant::now())), None);
        let (mut over, mut catalog) = (pin!(term.over.cancelled()), self.0.catalog.subscribe());
        let mut applied = None;
        catalog.mark_changed();
        while !replica.is_peer_buffer_full() {
            std::iter::from_fn(|| term.packets.try_recv().ok())
                .take(AT_ONCE)
                .for_each(|packet| replica.receive(packet));
            let most = if replica.is_ready() { AT_ONCE } else { 0 };
            std::iter::from_fn(|| term.requests.try_recv().ok())
                .take(most)
                .for_each(|(request, reply)| replica.handle(request, reply));
            if let Some(batch) = replica.seal()
                && let Some(ownership) = idle.take()
            {
                commit = pass_fence(ownership, batch, self.0.metrics.clone())
                    .boxed()
                    .fuse();
            }
            if let Some(wanted) = replica.owner.next_read() {
                read = self.clone().fetch(term.assignment, wanted).boxed().fuse();
            }
            self.announce(&mut replica, &term.owners);
            if applied.replace(replica.owner.revision()) != applied {
                self.0.applied.send_replace(applied);
                self.0.poke.notify_one();
            }
            if alarm_at != Some(replica.deadline()) {
                let wait = replica
                    .deadline()
                    .duration_since(Timestamp::now())
                    .try_into()
                    .unwrap_or_default();
                alarm.as_mut().reset(Instant::now() + wait);
                alarm_at = Some(replica.deadline());
            }

            tokio::select! {
                biased;
                () = &mut over => break,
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
                () = &mut alarm => {
                    replica.tick(now());
                    alarm_at = None;
                }
                Some(packet) = term.packets.recv() => {
                    replica.tick(now());
                    replica.receive(packet);
                }
                Some((request, reply)) = term.requests.recv(), if replica.is_ready() => {
                    replica.tick(now());
                    replica.handle(request, reply);
                }
            }
        }
        if !commit.is_terminated() {
            replica.conclude(commit.await.1);
        }
    }

    fn announce(&self, replica: &mut Replica, owners: &[ReplicaId]) {
        while let Some((to, packet)) = replica.next_packet() {
            self.0.peers.send(owners[to.index()], packet);
        }
        // With nobody listening there is nobody to tell.
        replica
            .notifications
            .drain(..)
            .for_each(|notification| drop(self.0.notifications.send(notification)));
    }

    /// Reads on another task, as folding histories must not hold up commits.
    async fn fetch(self, assignment: ShardAssignment, read: Read) -> (Read, Found) {
        let reading = async move {
            let found = persistently("read runs", || self.0.store.read(assignment, &read)).await;
            (read, found)
        };
        match AbortOnDropHandle::new(tokio::spawn(reading)).await {
            Ok(found) => found,
            Err(error) if error.is_panic() => std::panic::resume_unwind(error.into_panic()),
            Err(_) => std::future::pending().await,
        }
    }
}

async fn pass_fence(
    mut ownership: Ownership,
    batch: Option<Batch>,
    metrics: Arc<Metrics>,
) -> (Ownership, Result<Vec<(RunId, String)>, Revoked>) {
    let result = match batch {
        Some(batch) => {
            let (began, runs) = (Instant::now(), batch.runs.len());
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

/// Waits out any outage.
async fn persistently<T, F: Future<Output = Result<T, Error>>>(
    what: &str,
    attempt: impl Fn() -> F,
) -> T {
    let mut has_warned = false;
    loop {
        match attempt().await {
            Ok(value) => return value,
            Err(error) if !std::mem::replace(&mut has_warned, true) => {
                warn!(%error, "failed to {what}; trying until it works")
            }
            Err(_) => {}
        }
        sleep(RETRY).await;
    }
}
