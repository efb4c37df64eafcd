//! How an engine is to run.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use object_store::ObjectStore;
use tokio::sync::mpsc;

use crate::types::span::Span;

/// One replica's settings.
#[derive(Clone, Debug)]
pub struct Settings {
    /// This replica's name. One that restarts under the same name need not wait for its own old lease.
    pub replica: String,
    /// Where it is.
    pub site: Site,
    /// Whether it takes a share of the shards. One that does not only passes requests on.
    pub serves: bool,
    /// How other replicas reach it. Without this it works only alone.
    pub peers: Option<PeerSettings>,
    /// How long a worker may be silent before its attempts are lost.
    pub lease: Duration,
    /// How long a run that waits for no task stays in memory.
    pub park_after: Duration,
    /// How many of a queue's ready tasks are kept in memory, if they are small, and how many runs before idle ones are
    /// parked at once.
    pub window: usize,
    /// Roughly the bytes that runs may take in memory. New starts are refused before that.
    pub memory: usize,
    /// How long a run is kept once it has ended.
    pub retention: Duration,
    /// Whether there is a launcher to give tasks pods. Without one, any worker of their queue gets them.
    pub has_pods: bool,
    /// Where files are kept.
    pub files: Option<FileStore>,
    /// Where spans go, if traces are wanted. One that does not fit is dropped.
    pub spans: Option<mpsc::Sender<Span>>,
}

/// One cluster. Of those that have joined a database, one holds the shards.
#[derive(Clone, Debug)]
pub struct Site {
    /// What tells it from any other, and from itself when it is built anew.
    pub id: String,
    /// What people call it.
    pub name: String,
    /// Whether it may join a database that another site has used. The first needs no leave.
    pub may_join: bool,
    /// How long the site that holds the shards must be silent before this one takes them.
    pub seize_after: Duration,
}

/// Where a replica listens for the others.
#[derive(Clone, Copy, Debug)]
pub struct PeerSettings {
    /// What it binds.
    pub listen: SocketAddr,
    /// What they are to dial, if that is another address.
    pub advertise: Option<SocketAddr>,
}

/// An object store, and how long it keeps things.
#[derive(Clone, Debug)]
pub struct FileStore {
    pub(crate) store: Arc<dyn ObjectStore>,
    /// Its root, if it is a folder.
    pub(crate) root: Option<PathBuf>,
    /// How long a file is kept once every run that points to it has ended.
    pub retention: Duration,
    /// How often the sweep runs, and how long after its last write an attempt's set is first looked at.
    pub sweep: Duration,
}

impl Settings {
    /// The defaults, for the replica named `replica` on this machine.
    pub fn new(replica: impl Into<String>) -> Self {
        let local = || "local".to_owned();
        Self {
            replica: replica.into(),
            site: Site {
                id: local(),
                name: local(),
                may_join: false,
                seize_after: Duration::from_secs(30),
            },
            serves: true,
            peers: None,
            lease: Duration::from_secs(15),
            park_after: Duration::from_secs(2),
            window: 10_000,
            memory: 512 << 20,
            retention: Duration::from_secs(30 * 86_400),
            has_pods: false,
            files: None,
            spans: None,
        }
    }
}
