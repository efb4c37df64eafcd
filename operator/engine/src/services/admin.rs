//! An administrator's controls over a whole installation or one namespace. They need only the
//! database.

use std::sync::Arc;

use bytes::Bytes;
use futures::stream::BoxStream;
use futures::{SinkExt, Stream, StreamExt, TryStreamExt};
use pawl_protocol::admin::{Imported, Installation, Verified, VerifyRequest};
use pawl_protocol::{ApiError, Code, clipped};
use tokio_util::codec::{FramedRead, LinesCodec};
use tokio_util::io::StreamReader;
use tokio_util::task::AbortOnDropHandle;

use crate::cluster::lifecycle::Lifecycle;
use crate::services::names::check_name;
use crate::store::connection::Store;
use crate::store::error::Error;

/// Limit on one line of an export. It fits a snapshot of the largest size, in hexadecimal.
const MAX_LINE_BYTES: usize = 600 << 20;

/// A handle to an installation's controls. Where a namespace is optional, `None` means all
/// namespaces.
#[derive(Clone)]
pub struct Admin {
    store: Store,
    /// Set if the controls are used through a running replica.
    replica: Option<LocalReplica>,
}

#[derive(Clone)]
struct LocalReplica {
    lifecycle: Arc<Lifecycle>,
    site_id: String,
}

fn checked(namespace: Option<&str>) -> Result<Option<&str>, ApiError> {
    if let Some(namespace) = namespace {
        check_name("namespace", namespace)?;
    }
    Ok(namespace)
}

impl Admin {
    pub(crate) fn on_replica(store: Store, lifecycle: Arc<Lifecycle>, site_id: String) -> Self {
        Self {
            store,
            replica: Some(LocalReplica { lifecycle, site_id }),
        }
    }

    /// Opens the controls of the database at `url`, without starting a replica.
    pub async fn open(url: &str) -> Result<Self, Error> {
        Ok(Self {
            store: Store::open(url).await?,
            replica: None,
        })
    }

    /// The installation's sites, replicas and halts.
    pub async fn status(&self) -> Result<Installation, ApiError> {
        Ok(self.store.installation().await?)
    }

    /// Every namespace that has not been deleted, in order.
    pub async fn namespaces(&self) -> Result<Vec<String>, ApiError> {
        Ok(self.store.namespaces().await?)
    }

    /// Halts a namespace or the installation. Once this returns, no run starts, no attempt begins
    /// and no timer fires.
    pub async fn halt(
        &self,
        namespace: Option<&str>,
        reason: Option<&str>,
    ) -> Result<Installation, ApiError> {
        let reason = pawl_protocol::printable(&clipped(
            reason.unwrap_or("an administrator has halted it"),
            500,
        ));
        self.set_halted(namespace, Some(&reason)).await
    }

    /// Ends the halt that was made with the same `namespace`.
    pub async fn resume(&self, namespace: Option<&str>) -> Result<Installation, ApiError> {
        self.set_halted(namespace, None).await
    }

    async fn set_halted(
        &self,
        namespace: Option<&str>,
        reason: Option<&str>,
    ) -> Result<Installation, ApiError> {
        if !self.store.set_halted(checked(namespace)?, reason).await? {
            return Err(Code::NotFound.with_message(format!(
                "there is no namespace {}",
                namespace.unwrap_or_default()
            )));
        }
        self.refresh_replica().await;
        self.status().await
    }

    /// Gives a database that was restored a new server token, and halts it.
    pub async fn restore(&self) -> Result<Installation, ApiError> {
        self.store.restore().await?;
        self.refresh_replica().await;
        self.status().await
    }

    /// Gives the shards to the site that has this name or id. With no `site`, this replica's own
    /// site gets them.
    pub async fn promote(&self, site: Option<&str>) -> Result<Installation, ApiError> {
        let wanted = site.or(self.replica.as_ref().map(|replica| &*replica.site_id));
        let wanted = wanted.ok_or_else(|| {
            Code::Invalid.with_message("name the site; `pawl admin status` lists them")
        })?;
        let sites = self.status().await?.sites;
        let named = sites
            .iter()
            .filter(|site| site.id == wanted || site.name == wanted);
        let shown = clipped(wanted, 64);
        // A rebuilt cluster has a new id and its old name, so the site that was heard from last is
        // chosen.
        let site = named.min_by_key(|site| site.silent_seconds);
        let site = site.ok_or_else(|| {
            Code::NotFound.with_message(format!(
                "no site {shown} has joined; set `site.join: true` in its chart"
            ))
        })?;
        if site.replicas.is_empty() {
            return Err(Code::Conflict.with_message(format!(
                "site {} has no replica running to take the shards",
                site.name
            )));
        }
        self.store.promote(&site.id).await?;
        self.refresh_replica().await;
        self.status().await
    }

    /// Replays the next runs' histories, and compares them with their snapshots and their rows.
    pub async fn verify(
        &self,
        namespace: Option<&str>,
        request: VerifyRequest,
    ) -> Result<Verified, ApiError> {
        Ok(self
            .store
            .background_pool()
            .verify(checked(namespace)?, request.after)
            .await?)
    }

    /// Exports the data as of one moment. If the export fails midway, the stream ends in an error
    /// and lacks its last line.
    pub async fn export(
        &self,
        namespace: Option<&str>,
    ) -> Result<BoxStream<'static, Result<Bytes, ApiError>>, ApiError> {
        let store = self.store.clone();
        let namespace = checked(namespace)?.map(str::to_owned);
        let (lines, mut written) = futures::channel::mpsc::channel(64);
        let writing = tokio::spawn(async move {
            store
                .export(namespace.as_deref(), lines.sink_map_err(drop))
                .await
        });
        let ended = async {
            AbortOnDropHandle::new(writing)
                .await
                .unwrap_or_else(|_| Err(Code::Unavailable.with_message("the export failed")))
        };
        let Some(header) = written.next().await else {
            return Err(ended
                .await
                .err()
                .unwrap_or_else(|| Code::Unavailable.with_message("the export is empty")));
        };
        let chunks = futures::stream::iter([header])
            .chain(written)
            .ready_chunks(64)
            .map(|lines: Vec<String>| Ok(lines.concat().into()));
        Ok(chunks
            .chain(futures::stream::once(ended).filter_map(async |ended| ended.err().map(Err)))
            .boxed())
    }

    /// Imports an export in one transaction. The imported namespaces are left halted.
    pub async fn import(
        &self,
        bytes: impl Stream<Item = std::io::Result<Bytes>>,
    ) -> Result<Imported, ApiError> {
        let lines = FramedRead::new(
            StreamReader::new(bytes),
            LinesCodec::new_with_max_length(MAX_LINE_BYTES),
        );
        let imported = self
            .store
            .import(lines.map_err(|why| why.to_string()))
            .await?;
        self.refresh_replica().await;
        Ok(imported)
    }

    /// Makes this replica notice a change that is already in force, so that the caller's next
    /// request need not wait for a heartbeat.
    async fn refresh_replica(&self) {
        if let Some(replica) = &self.replica {
            replica.lifecycle.refresh_route().await;
        }
    }
}
