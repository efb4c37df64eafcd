//! The controls over a whole installation, or one namespace of it. They need only the database.

use std::time::Duration;

use bytes::Bytes;
use futures::stream::BoxStream;
use futures::{SinkExt, Stream, StreamExt, TryStreamExt};
use pawl_protocol::admin::{Imported, Installation, Verified, VerifyRequest};
use pawl_protocol::{ApiError, Code, clipped, limits};
use tokio_util::codec::{FramedRead, LinesCodec};
use tokio_util::io::StreamReader;
use tokio_util::task::AbortOnDropHandle;

use crate::engine::Engine;
use crate::store::{Error, Store};

/// A checkpoint of the largest size, in hexadecimal.
const MAX_LINE: usize = 600 << 20;

/// A handle to an installation's controls. Where a namespace is optional, none means all.
#[derive(Clone)]
pub struct Admin {
    pub(crate) store: Store,
    /// The replica that it is called through, if any.
    pub(crate) replica: Option<Engine>,
}

fn checked(namespace: Option<&str>) -> Result<Option<&str>, ApiError> {
    let check = |name| {
        limits::check_name("namespace", name)
            .map(|()| name)
            .map_err(|why| Code::Invalid.with_message(why))
    };
    namespace.map(check).transpose()
}

impl Admin {
    /// The controls of the database at `url`, with no replica running here.
    pub async fn open(url: &str) -> Result<Self, Error> {
        Ok(Self {
            store: Store::open(url).await?,
            replica: None,
        })
    }

    /// Its sites and replicas, and what is halted.
    pub async fn status(&self) -> Result<Installation, ApiError> {
        Ok(self.store.installation().await?)
    }

    /// Every namespace that has not been deleted, in order.
    pub async fn namespaces(&self) -> Result<Vec<String>, ApiError> {
        Ok(self.store.namespaces().await?)
    }

    /// From when this returns, no run starts, no attempt begins and no timer fires.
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

    /// Ends a halt of the same extent.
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
        self.spread().await;
        self.status().await
    }

    /// Gives a database that was restored a new server token, and halts it.
    pub async fn restore(&self) -> Result<Installation, ApiError> {
        self.store.restore().await?;
        self.spread().await;
        self.status().await
    }

    /// Gives the shards to the site that has this name or id, or else to the one that is called.
    pub async fn promote(&self, site: Option<&str>) -> Result<Installation, ApiError> {
        let wanted = site.or(self
            .replica
            .as_ref()
            .map(|replica| &*replica.0.settings.site.id));
        let wanted = wanted.ok_or_else(|| {
            Code::Invalid.with_message("name the site; `pawl admin status` lists them")
        })?;
        let sites = self.status().await?.sites;
        let named = sites
            .iter()
            .filter(|site| site.id == wanted || site.name == wanted);
        let shown = clipped(wanted, 64);
        // A cluster that was built anew has its old name.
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
        self.spread().await;
        self.status().await
    }

    /// Replays the next runs' histories, and compares them with their checkpoints and their rows.
    pub async fn verify(
        &self,
        namespace: Option<&str>,
        request: VerifyRequest,
    ) -> Result<Verified, ApiError> {
        Ok(self
            .store
            .aside()
            .verify(checked(namespace)?, request.after)
            .await?)
    }

    /// A snapshot as of one moment. One that fails midway ends in an error, and lacks its last line.
    pub async fn export(
        &self,
        namespace: Option<&str>,
    ) -> Result<BoxStream<'static, Result<Bytes, ApiError>>, ApiError> {
        let (store, namespace) = (self.store.clone(), checked(namespace)?.map(str::to_owned));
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

    /// Brings in an export, whole or not at all. What it brings in is halted.
    pub async fn import(
        &self,
        bytes: impl Stream<Item = std::io::Result<Bytes>>,
    ) -> Result<Imported, ApiError> {
        let lines = FramedRead::new(
            StreamReader::new(bytes),
            LinesCodec::new_with_max_length(MAX_LINE),
        );
        let imported = self
            .store
            .import(lines.map_err(|why| why.to_string()))
            .await?;
        self.spread().await;
        Ok(imported)
    }

    /// The change is in force already. This only spares the caller's next request the wait for a heartbeat.
    async fn spread(&self) {
        if let Some(replica) = &self.replica {
            let mut route = replica.0.route.subscribe();
            replica.0.poke.notify_one();
            let _ = tokio::time::timeout(Duration::from_secs(1), route.changed()).await;
        }
    }
}
