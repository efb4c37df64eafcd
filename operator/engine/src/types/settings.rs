//! The settings of an engine.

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
    /// This replica's name. A replica that restarts under the same name does not wait for its old
    /// lease to expire.
    pub replica: String,
    /// The site that the replica belongs to.
    pub site: Site,
    /// True if the replica takes a share of the shards. Otherwise it only forwards requests.
    pub serves: bool,
    /// The address for other replicas. Without one, the replica can only work alone.
    pub peers: Option<PeerSettings>,
    /// The time for which a worker may be silent before its attempts are lost.
    pub lease: Duration,
    /// The time for which a run that waits for no task stays in memory.
    pub park_after: Duration,
    /// The number of a queue's ready tasks that are kept in memory, if they are small. It is also
    /// the number of runs in memory above which idle runs are parked at once.
    pub window: usize,
    /// The approximate limit on the bytes that runs take in memory. New starts are refused before
    /// it is reached.
    pub memory: usize,
    /// The time for which a run is kept after it has ended.
    pub retention: Duration,
    /// True if a pod launcher is running. Without one, tasks that want a pod go to any worker of
    /// their queue.
    pub has_pods: bool,
    /// The store for files.
    pub files: Option<FileStore>,
    /// The channel for spans, if tracing is on. A span is dropped if the channel is full.
    pub spans: Option<mpsc::Sender<Span>>,
}

/// One Kubernetes cluster. Of the sites that have joined a database, one holds the shards.
#[derive(Clone, Debug)]
pub struct Site {
    /// The site's unique id. A cluster that is rebuilt gets a new one.
    pub id: String,
    /// The name that people use for the site.
    pub name: String,
    /// True if the site may join a database that another site has used. The first site needs no
    /// permission.
    pub may_join: bool,
    /// The time for which the site that holds the shards must be silent before this site takes
    /// them.
    pub seize_after: Duration,
}

/// The address on which a replica listens for other replicas.
#[derive(Clone, Copy, Debug)]
pub struct PeerSettings {
    /// The address to bind.
    pub listen: SocketAddr,
    /// The address that other replicas must dial, if it differs from `listen`.
    pub advertise: Option<SocketAddr>,
}

/// An object store for files, and its retention settings.
#[derive(Clone, Debug)]
pub struct FileStore {
    pub(crate) store: Arc<dyn ObjectStore>,
    /// The store's root, if the store is a local folder.
    pub(crate) root: Option<PathBuf>,
    /// The time for which a file is kept after every run that refers to it has ended.
    pub retention: Duration,
    /// The interval between sweeps. It is also the delay from an attempt's last write to the first
    /// review of its set.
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
