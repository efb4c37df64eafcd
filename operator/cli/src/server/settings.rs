//! The options of a replica that `pawl operator` and `pawl dev` share.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::Result;
use pawl_engine::{PeerSettings, Settings, Site};

use super::traces;

use crate::options::positive_duration;

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct ReplicaArgs {
    /// How long a run is kept once it has ended
    #[arg(
        long,
        value_name = "DURATION",
        value_parser = positive_duration,
        allow_hyphen_values = true,
        default_value = "30d"
    )]
    retention: Duration,
    /// The approximate memory for runs, in MiB. Past it, new starts are refused
    #[arg(
        long,
        value_name = "MIB",
        default_value_t = 512,
        value_parser = clap::value_parser!(u32).range(1..)
    )]
    run_memory: u32,
    /// Take no shards, and only pass requests on to the replicas that do
    #[arg(long)]
    api_only: bool,
    /// The name of this site
    #[arg(long, value_name = "NAME")]
    pub site: Option<String>,
    /// Join a database that another site has used
    #[arg(long)]
    join: bool,
    /// How long the site that holds the shards must be silent before this one takes them
    #[arg(
        long,
        value_name = "DURATION",
        value_parser = positive_duration,
        allow_hyphen_values = true,
        default_value = "30s"
    )]
    seize_after: Duration,
    /// Where to listen for the other replicas [default: a free port on loopback]
    #[arg(long, value_name = "ADDR")]
    peer_listen: Option<SocketAddr>,
    /// The address that other replicas dial, if it differs from --peer-listen
    #[arg(long, value_name = "ADDR")]
    peer_address: Option<SocketAddr>,
}

impl ReplicaArgs {
    /// Returns the settings of the replica `name`, in the site that `site_id` identifies.
    pub(crate) fn settings(&self, name: String, site_id: String) -> Result<Settings> {
        let site_name = self
            .site
            .clone()
            .unwrap_or_else(|| site_id.chars().take(8).collect());
        let listen = self.peer_listen.unwrap_or(([127, 0, 0, 1], 0).into());
        Ok(Settings {
            spans: traces::export()?,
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
