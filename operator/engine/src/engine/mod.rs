//! The engine's public face.

mod catalog;
mod files;
mod keys;
mod runs;
mod workers;

use std::sync::Arc;
use std::time::Duration;

use pawl_protocol::{Code, Refusal, ServerToken, limits};
use tokio::sync::{Mutex, broadcast, mpsc, oneshot, watch};
use tokio_util::sync::CancellationToken;

pub use self::files::{Download, FileStore};
pub use self::runs::ListFilter;
use crate::catalog::Catalog;
use crate::command::{Command, Notice, Reply};
use crate::driver::Driver;
use crate::journal::{Error, Journal};
use crate::schedule::Schedules;

/// How long a call waits for the shards or the database.
const PATIENCE: Duration = Duration::from_secs(20);

/// How an engine is to run.
#[derive(Clone, Debug)]
pub struct Settings {
    /// This replica's name. One that restarts under the same name need not wait for its own old lease.
    pub replica: String,
    /// How long a worker may be silent before its attempts are lost.
    pub lease: Duration,
    /// How long a run that waits for no task stays in memory.
    pub park_after: Duration,
    /// How many of a queue's ready tasks are kept in memory, and how many runs before idle ones are parked at once.
    pub window: usize,
    /// New starts are refused while this many runs are in memory.
    pub max_resident: usize,
    /// Whether there is a launcher to give tasks pods. Without one, any worker of their queue gets them.
    pub has_pods: bool,
    /// Where files are kept.
    pub files: Option<FileStore>,
}

impl Settings {
    /// The defaults, for the replica named `replica`.
    pub fn new(replica: impl Into<String>) -> Self {
        let (lease, park_after) = (Duration::from_secs(15), Duration::from_secs(2));
        Self {
            replica: replica.into(),
            lease,
            park_after,
            window: 10_000,
            max_resident: 100_000,
            has_pods: false,
            files: None,
        }
    }
}

/// A handle to a running engine. Every answer that it gives is of what has been committed.
#[derive(Clone)]
pub struct Engine(pub(crate) Arc<Inner>);

pub(crate) struct Inner {
    pub journal: Journal,
    pub catalog: Catalog,
    pub notices: broadcast::Sender<Notice>,
    pub schedules: Schedules,
    pub stop: CancellationToken,
    token: ServerToken,
    secret: Vec<u8>,
    files: Option<FileStore>,
    commands: mpsc::Sender<Command>,
    is_owner: watch::Receiver<bool>,
    /// Keeps the catalog's two copies in the same order.
    catalog_writer: Mutex<()>,
}

impl Engine {
    /// Migrates the database at `url`, and starts to take its shards, which [`ready`](Self::ready) waits for.
    pub async fn open(url: &str, settings: Settings) -> Result<Self, Error> {
        let journal = Journal::open(url).await?;
        journal.prepare_days().await?;
        let (token, secret) = journal.identity().await?;
        let (files, catalog, stop) = (settings.files.clone(), Catalog::default(), CancellationToken::new());
        let ((commands, inbox), (notices, _), (announce, is_owner)) =
            (mpsc::channel(4096), broadcast::channel(16_384), watch::channel(false));
        let driver = Driver {
            journal: journal.clone(),
            settings,
            token,
            catalog: catalog.clone(),
            commands: inbox,
            notices: notices.clone(),
            is_owner: announce,
            stop: stop.clone(),
        };
        tokio::spawn(driver.run());
        let (schedules, catalog_writer) = Default::default();
        let engine = Self(Arc::new(Inner {
            journal,
            catalog,
            notices,
            schedules,
            stop,
            token,
            secret,
            files,
            commands,
            is_owner,
            catalog_writer,
        }));
        tokio::spawn(engine.0.stop.clone().run_until_cancelled_owned(engine.clone().keep_days()));
        tokio::spawn(engine.0.stop.clone().run_until_cancelled_owned(engine.clone().keep_schedules()));
        tokio::spawn(engine.0.stop.clone().run_until_cancelled_owned(engine.clone().keep_files()));
        Ok(engine)
    }

    async fn keep_days(self) {
        loop {
            tokio::time::sleep(Duration::from_secs(3600)).await;
            if let Err(error) = self.0.journal.prepare_days().await {
                tracing::warn!(%error, "failed to make the next days' partitions");
            }
        }
    }

    /// Whether it holds the shards.
    pub fn is_ready(&self) -> bool {
        *self.0.is_owner.borrow()
    }

    /// Waits until it holds the shards, or has stopped.
    pub async fn ready(&self) {
        let _ = self.0.is_owner.clone().wait_for(|is_owner| *is_owner).await;
    }

    pub(crate) fn ownership(&self) -> watch::Receiver<bool> {
        self.0.is_owner.clone()
    }

    /// Waits until it has stopped, whether it was told to or has failed.
    pub async fn stopped(&self) {
        self.0.commands.closed().await;
    }

    /// Finishes the commit in flight, and hands the shards back.
    pub async fn stop(&self) {
        self.0.stop.cancel();
        self.stopped().await;
    }

    /// Hints of what has changed. A receiver that lags has missed some, and should look at everything.
    pub fn notices(&self) -> broadcast::Receiver<Notice> {
        self.0.notices.subscribe()
    }

    /// The key of the installation's certificate authority, which becomes `candidate` if there is none yet.
    pub async fn authority(&self, candidate: &[u8]) -> Result<Vec<u8>, Error> {
        self.0.journal.authority(candidate).await
    }

    async fn call<T>(&self, command: impl FnOnce(Reply<T>) -> Command) -> Result<T, Refusal> {
        let unsettled = "the database has not answered; the request may yet take effect";
        tokio::time::timeout(PATIENCE, self.call_patiently(command))
            .await
            .unwrap_or_else(|_| Err(Code::Unavailable.because(unsettled)))
    }

    async fn call_patiently<T>(&self, command: impl FnOnce(Reply<T>) -> Command) -> Result<T, Refusal> {
        let (reply, answer) = oneshot::channel();
        let _ = self.0.commands.send(command(reply)).await;
        answer.await.unwrap_or_else(|_| {
            Err(Code::Unavailable.because("the call was interrupted, and may or may not have taken effect"))
        })
    }
}

fn check_name(what: &str, name: &str) -> Result<(), Refusal> {
    limits::check_name(what, name).map_err(|why| Code::Invalid.because(why))
}
