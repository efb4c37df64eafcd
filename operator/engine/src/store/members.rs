//! The replicas of an installation, and the owners of its shards.

use std::net::SocketAddr;
use std::time::Duration;

use pawl_protocol::ServerToken;
use serde::Deserialize;
use sqlx::query_as;

use crate::store::connection::{DedicatedConnection, Store};
use crate::store::error::Error;
use crate::store::migrations::VERSION;
use crate::store::ownership::CommitWatermark;
use crate::types::ids::{ReplicaId, Revision, ShardAssignment, Slot, View};
use crate::types::settings::Settings;

/// This is longer than the time for which the heartbeat's SQL may wait for a lock.
const HEARTBEAT_TIMEOUT: Duration = Duration::from_secs(6);

/// A replica's report on itself, which also renews its lease.
pub(crate) struct Heartbeat<'a> {
    pub id: ReplicaId,
    pub settings: &'a Settings,
    pub address: Option<SocketAddr>,
    pub secret: &'a [u8],
    pub is_first: bool,
    /// True if the replica offers to own shards.
    pub serves: bool,
    /// The oldest catalog that the replica may still act on.
    pub revision: Revision,
    pub lease: Duration,
    /// True if the replica may remove others whose leases have expired.
    pub may_evict: bool,
    /// True if the replica may take the shards from a site that has gone silent.
    pub may_seize: bool,
    pub watermark: CommitWatermark,
}

/// The installation, as one site sees it.
#[derive(Debug, PartialEq, Deserialize)]
pub(crate) struct Members {
    pub token: ServerToken,
    pub view: View,
    pub revision: Revision,
    pub role: Role,
    /// The name of the site that holds the shards.
    pub holder: String,
    /// The owners, indexed by slot. The list is empty unless this site holds the shards.
    pub owners: Vec<ReplicaId>,
    /// All of this site's replicas, including those that own no shards.
    pub replicas: Vec<Member>,
}

/// A site's role in the installation.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) enum Role {
    /// The site holds the shards.
    Active,
    /// The site has joined, and another site holds the shards.
    Standby,
    /// Another site uses the database, and this one has no permission to share it.
    #[serde(rename = "Stranger")]
    NotJoined,
}

#[derive(Debug, PartialEq, Deserialize)]
pub(crate) struct Member {
    pub id: ReplicaId,
    pub address: Option<SocketAddr>,
    pub revision: Revision,
}

impl Members {
    /// Explains why the site named `site` does nothing, unless it holds the shards.
    pub(crate) fn inactive_reason(&self, site: &str) -> Option<String> {
        let holder = &self.holder;
        match self.role {
            Role::Active => None,
            Role::Standby => Some(format!(
                "site {site} is on standby, as site {holder} holds the shards"
            )),
            Role::NotJoined => Some(format!(
                "site {site} does nothing, as the database is that of site {holder}; if it is meant to share that \
                 database, set `site.join: true` in the chart, or pass --join"
            )),
        }
    }

    pub(crate) fn assignment_of(&self, replica: ReplicaId) -> Option<ShardAssignment> {
        let index = self.owners.iter().position(|owner| *owner == replica)?;
        Some(ShardAssignment {
            view: self.view,
            slot: Slot(index as u8),
            slots: self.owners.len(),
        })
    }
}

impl Store {
    pub(crate) async fn heartbeat(
        &self,
        connection: &mut DedicatedConnection,
        heartbeat: Heartbeat<'_>,
    ) -> Result<Members, Error> {
        let Settings { replica, site, .. } = heartbeat.settings;
        let CommitWatermark {
            assignment,
            batch,
            is_released,
        } = heartbeat.watermark;
        let statement = query_as(
            "SELECT pawl.heartbeat($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, make_interval(secs => $11), $12,
                                   make_interval(secs => $13), $14, $15, $16, $17, $18, $19)",
        )
        .bind(heartbeat.id.0)
        .bind(replica)
        .bind(heartbeat.address.map(|address| address.to_string()))
        .bind(heartbeat.secret)
        .bind(&site.id)
        .bind(&site.name)
        .bind(site.may_join)
        .bind(heartbeat.is_first)
        .bind(heartbeat.serves)
        .bind(heartbeat.revision.0)
        .bind(heartbeat.lease.as_secs_f64())
        .bind(heartbeat.may_evict)
        .bind(heartbeat.may_seize.then_some(site.seize_after.as_secs_f64()))
        .bind(assignment.view.0)
        .bind(i16::from(assignment.slot.0))
        .bind(batch)
        .bind(is_released)
        .bind(VERSION)
        .bind(!heartbeat.settings.serves);
        let (members,): (String,) = self
            .all_dedicated(connection, HEARTBEAT_TIMEOUT, statement)
            .await?
            .pop()
            .unwrap_or_default();
        serde_json::from_str(&members).map_err(|error| Error::Format(error.to_string()))
    }

    /// Ends a replica's lease now.
    pub(crate) async fn leave(&self, replica: ReplicaId) -> Result<(), Error> {
        self.run(
            query_as("DELETE FROM pawl.replicas WHERE id = $1 AND serving_since IS NULL")
                .bind(replica.0),
        )
        .await
    }
}
