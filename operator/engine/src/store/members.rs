//! Which replicas there are, and which of them hold the shards.

use std::net::SocketAddr;
use std::time::Duration;

use pawl_protocol::ServerToken;
use serde::Deserialize;
use sqlx::query_as;

use super::CommitWatermark;
use super::DedicatedConnection;
use super::Error;
use super::Store;
use crate::types::ids::{ReplicaId, Revision, ShardAssignment, Slot, View};
use crate::types::settings::Settings;

/// Longer than a heartbeat may wait for a lock.
const PATIENCE: Duration = Duration::from_secs(6);

/// What a replica says of itself.
pub(crate) struct Beat<'a> {
    pub id: ReplicaId,
    pub settings: &'a Settings,
    pub address: Option<SocketAddr>,
    pub secret: &'a [u8],
    pub is_first: bool,
    pub serves: bool,
    pub revision: Revision,
    pub lease: Duration,
    pub may_evict: bool,
    pub may_seize: bool,
    pub mark: CommitWatermark,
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
    /// By slot. There are none unless this site holds the shards.
    pub owners: Vec<ReplicaId>,
    /// All of this site's, whether they hold shards or not.
    pub replicas: Vec<Member>,
}

/// What a site is to the database.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) enum Role {
    Active,
    Standby,
    Stranger,
}

#[derive(Debug, PartialEq, Deserialize)]
pub(crate) struct Member {
    pub id: ReplicaId,
    pub address: Option<SocketAddr>,
    pub revision: Revision,
}

impl Members {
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
    pub(crate) async fn beat(
        &self,
        line: &mut DedicatedConnection,
        beat: Beat<'_>,
    ) -> Result<Members, Error> {
        let Settings { replica, site, .. } = beat.settings;
        let CommitWatermark {
            assignment,
            batch,
            is_released,
        } = beat.mark;
        let statement = query_as(
            "SELECT pawl.heartbeat($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, make_interval(secs => $11), $12,
                                   make_interval(secs => $13), $14, $15, $16, $17, $18, $19)",
        )
        .bind(beat.id.0)
        .bind(replica)
        .bind(beat.address.map(|address| address.to_string()))
        .bind(beat.secret)
        .bind(&site.id)
        .bind(&site.name)
        .bind(site.may_join)
        .bind(beat.is_first)
        .bind(beat.serves)
        .bind(beat.revision.0)
        .bind(beat.lease.as_secs_f64())
        .bind(beat.may_evict)
        .bind(beat.may_seize.then_some(site.seize_after.as_secs_f64()))
        .bind(assignment.view.0)
        .bind(i16::from(assignment.slot.0))
        .bind(batch)
        .bind(is_released)
.bind(super::VERSION)
.bind(!beat.settings.serves);
        let (roster,): (String,) = self
            .all_on(line, PATIENCE, statement)
            .await?
            .pop()
            .unwrap_or_default();
        serde_json::from_str(&roster).map_err(|error| Error::Format(error.to_string()))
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
