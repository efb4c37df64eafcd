//! What `pawl operator` and `pawl dev` share: a replica's settings, its port, its store, and how it stops.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result};
use pawl_api::Server;
use pawl_core::time::parse_duration;
use pawl_engine::{Engine, FileStore, PeerSettings, Settings, Site};
use tokio::net::{TcpListener, TcpSocket};

use crate::bad_input;

/// Longer than a worker's poll is held.
const DRAIN: Duration = Duration::from_secs(6);

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct Replica {
    /// How long a run is kept once it has ended
    #[arg(long, value_name = "DURATION", value_parser = positive_duration, allow_hyphen_values = true, default_value = "30d")]
    retention: Duration,
    /// Roughly the mebibytes that runs may take in memory, before new starts are refused
    #[arg(long, value_name = "MIB", default_value_t = 512, value_parser = clap::value_parser!(u32).range(1..))]
    run_memory: u32,
    /// Take no shards, and only pass requests on to the replicas that do
    #[arg(long)]
    api_only: bool,
    /// What to call this site
    #[arg(long, value_name = "NAME")]
    pub site: Option<String>,
    /// Join a database that another site has used
    #[arg(long)]
    join: bool,
    /// How long the site that holds the shards must be silent before this one takes them
    #[arg(long, value_name = "DURATION", value_parser = positive_duration, allow_hyphen_values = true, default_value = "30s")]
    seize_after: Duration,
    /// Where to listen for the other replicas [default: a free port on loopback]
    #[arg(long, value_name = "ADDR")]
    peer_listen: Option<SocketAddr>,
    /// What they are to dial, if that is another address
    #[arg(long, value_name = "ADDR")]
    peer_address: Option<SocketAddr>,
}

impl Replica {
    /// The settings of the replica `name`, in the site that `site_id` identifies.
    pub(crate) fn settings(&self, name: String, site_id: String) -> Result<Settings> {
        let site_name = self
            .site
            .clone()
            .unwrap_or_else(|| site_id.chars().take(8).collect());
        let listen = self.peer_listen.unwrap_or(([127, 0, 0, 1], 0).into());
        Ok(Settings {
            spans: crate::traces::export()?,
            site: Site {
                id: site_id,
                name: site_name,
                may_join: self.join,
                seize_after: self.seize_after,
            },
            serves: !self.api_only,
            peers: Some(PeerSettings {
                listen,
                advertise: self.peer_address,
            }),
            memory: (self.run_memory as usize) << 20,
            retention: self.retention,
            ..Settings::new(name)
        })
    }
}

/// Reads a period after which something is deleted, failed or taken over. Elsewhere zero often means "never", and here
/// it would mean "at once".
pub(crate) fn positive_duration(text: &str) -> Result<Duration, String> {
    match parse_duration(text)? {
        Duration::ZERO => Err(
            "it must be more than zero; for no limit, give a long time such as 36500d".to_owned(),
        ),
        duration => Ok(duration),
    }
}

/// A listener whose backlog can take a thousand callers at once.
pub(crate) fn listen(address: SocketAddr) -> Result<TcpListener> {
    let socket = if address.is_ipv4() {
        TcpSocket::new_v4()?
    } else {
        TcpSocket::new_v6()?
    };
    socket.set_reuseaddr(true)?;
    socket
        .bind(address)
        .and_then(|()| socket.listen(4096))
        .with_context(|| format!("cannot listen on {address}, so give another port"))
}

/// The variables of this process's environment that a store may take its settings and credentials from.
pub(crate) fn store_variables() -> BTreeMap<String, String> {
    let is_for_a_store = |name: &str| {
        ["AWS_", "GOOGLE_", "AZURE_"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
    };
    let texts = std::env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    texts.filter(|(name, _)| is_for_a_store(name)).collect()
}

pub(crate) fn store(url: &str) -> Result<FileStore> {
    FileStore::open(url, store_variables())
        .map_err(|why| bad_input(format!("cannot use the store for files: {why}")))
}

/// Hands the shards over, and goes on passing calls to their new owners: new ones for `notification`, while the load balancer
/// learns of it, and then only those in progress.
pub(crate) async fn bow_out(engine: &Engine, server: Option<Server>, notification: Duration) {
    if let Some(server) = server
        && engine.hand_over().await
    {
        tokio::time::sleep(notification).await;
        let _ = tokio::time::timeout(DRAIN, server.drain()).await;
    }
}
