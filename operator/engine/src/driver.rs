//! Gives the owner its clock, its commands and its database.

use std::pin::pin;
use std::time::Duration;

use futures::FutureExt;
use futures::future::{BoxFuture, Fuse, FusedFuture};
use jiff::Timestamp;
use pawl_protocol::{RunId, ServerToken};
use tokio::sync::{broadcast, mpsc, watch};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::sync::CancellationToken;
use tracing::{info, warn};

use crate::Settings;
use crate::catalog::Catalog;
use crate::command::{Command, Notice};
use crate::journal::{Error, Found, Journal, Ownership, Read, Revoked};
use crate::names::Shard;
use crate::owner::Owner;

const RETRY: Duration = Duration::from_millis(250);
/// How long a graceful stop waits for the database.
const FAREWELL: Duration = Duration::from_secs(3);
const COMMANDS_AT_ONCE: usize = 1024;

pub(crate) struct Driver {
    pub journal: Journal,
    pub settings: Settings,
    pub token: ServerToken,
    pub catalog: Catalog,
    pub commands: mpsc::Receiver<Command>,
    pub notices: broadcast::Sender<Notice>,
    pub is_owner: watch::Sender<bool>,
    pub stop: CancellationToken,
}

type Commit = BoxFuture<'static, (Ownership, Result<Vec<(RunId, String)>, Revoked>)>;

/// Recorded times have no more precision than stored ones.
pub(crate) fn now() -> Timestamp {
    let now = Timestamp::now();
    Timestamp::from_millisecond(now.as_millisecond()).unwrap_or(now)
}

impl Driver {
    /// Owns the shards whenever it can, until it is stopped. Commands wait while it does not.
    pub(crate) async fn run(mut self) {
        // Only at the start is a replica of our name known to be dead. Later it could be a namesake.
        let mut predecessor = Some(self.settings.replica.clone());
        while let Some(taken) = self.stop.clone().run_until_cancelled(self.take_over(predecessor.as_deref())).await {
            match taken {
                Ok(Some((ownership, owner))) => {
                    predecessor = None;
                    self.is_owner.send_replace(true);
                    let served = self.serve(ownership, owner).await;
                    self.is_owner.send_replace(false);
                    match served {
                        Ok(()) => return,
                        Err(Revoked) => warn!("lost the shards; dropping all that is in memory"),
                    }
                }
                Ok(None) => {}
                Err(error) => warn!(%error, "failed to take over the shards"),
            }
            sleep(RETRY).await;
        }
    }

    async fn take_over(&self, predecessor: Option<&str>) -> Result<Option<(Ownership, Owner)>, Error> {
        let Some(mut ownership) = self.journal.acquire(&self.settings.replica, predecessor).await? else {
            return Ok(None);
        };
        let shards = ownership.shards.clone();
        let mut recovery = pin!(async {
            *self.catalog.write() = self.journal.catalog().await?;
            self.journal.recover(&shards).await
        });
        // Folding may take longer than the lease.
        let recovered = loop {
            match timeout(Duration::from_secs(1), &mut recovery).await {
                Ok(recovered) => break recovered?,
                Err(_) if ownership.commit(Default::default()).await.is_err() => return Ok(None),
                Err(_) => {}
            }
        };
        info!(runs = recovered.residents.len(), "took over the shards");
        let rng = fastrand::Rng::with_seed(uuid::Uuid::new_v4().as_u64_pair().0 ^ uuid::Uuid::new_v4().as_u64_pair().1);
        let mut owner = Owner::new(self.settings.clone(), self.token, self.catalog.clone(), now(), rng);
        owner.recover(recovered);
        Ok(Some((ownership, owner)))
    }

    async fn serve(&mut self, ownership: Ownership, mut owner: Owner) -> Result<(), Revoked> {
        let shards = ownership.shards.clone();
        let mut idle = Some(ownership);
        let mut commit: Fuse<Commit> = Fuse::terminated();
        let mut read: Fuse<BoxFuture<'static, (Read, Found)>> = Fuse::terminated();
        let (mut alarm, mut alarm_at) = (pin!(sleep_until(Instant::now())), None);
        let mut stopped = pin!(self.stop.cancelled());
        let mut commands = Vec::new();
        loop {
            owner.tick(now());
            commands.extend(std::iter::from_fn(|| self.commands.try_recv().ok()).take(COMMANDS_AT_ONCE));
            commands.drain(..).for_each(|command| owner.handle(command));
            match owner.seal() {
                Some(Some(batch)) => {
                    let mut ownership = idle.take().ok_or(Revoked)?;
                    commit = async move {
                        let result = ownership.commit(batch).await;
                        (ownership, result)
                    }
                    .boxed()
                    .fuse();
                }
                Some(None) => {
                    self.announce(owner.committed(Vec::new()));
                    tokio::task::consume_budget().await;
                    continue;
                }
                None => {}
            }
            if let Some(wanted) = owner.next_read() {
                read = fetch(self.journal.clone(), shards.clone(), wanted).boxed().fuse();
            }
            if alarm_at != Some(owner.deadline()) {
                let wait = owner.deadline().duration_since(Timestamp::now()).try_into().unwrap_or_default();
                alarm.as_mut().reset(Instant::now() + wait);
                alarm_at = Some(owner.deadline());
            }

            tokio::select! {
                biased;
                () = &mut stopped => break,
                (ownership, result) = &mut commit, if !commit.is_terminated() => {
                    idle = Some(ownership);
                    let rejected = result?;
                    owner.tick(now());
                    self.announce(owner.committed(rejected));
                }
                (wanted, found) = &mut read, if !read.is_terminated() => {
                    owner.tick(now());
                    owner.found(wanted, found);
                }
                () = &mut alarm => alarm_at = None,
                Some(command) = self.commands.recv() => commands.push(command),
            }
        }

        let farewell = async {
            let ownership = match idle {
                Some(ownership) => ownership,
                None => {
                    let (ownership, result) = commit.await;
                    owner.committed(result.ok()?);
                    ownership
                }
            };
            ownership.release().await.ok()
        };
        if !matches!(timeout(FAREWELL, farewell).await, Ok(Some(()))) {
            warn!("could not hand the shards back; their next owner will wait for the lease");
        }
        Ok(())
    }

    fn announce(&self, notices: Vec<Notice>) {
        // With nobody listening there is nobody to tell.
        notices.into_iter().for_each(|notice| drop(self.notices.send(notice)));
    }
}

/// Reads on another task, as folding histories must not hold up commits, and waits out any outage.
async fn fetch(journal: Journal, shards: Vec<Shard>, read: Read) -> (Read, Found) {
    let reading = async move {
        loop {
            match journal.read(&shards, &read).await {
                Ok(found) => return (read, found),
                Err(error) => warn!(%error, "failed to read runs"),
            }
            sleep(RETRY).await;
        }
    };
    let mut task = tokio::task::JoinSet::new();
    task.spawn(reading);
    task.join_all().await.swap_remove(0)
}
