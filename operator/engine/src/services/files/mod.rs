//! Files that users upload and that attempts produce. Only the engine holds the object store's
//! credentials.
//!
//! An attempt writes a set of files under its own id, and the set becomes readable once the
//! attempt's result is committed. A sweep removes the sets of attempts that ended any other way,
//! and the sets that no run has needed for the retention time.

pub(crate) mod object_store;

use std::sync::Arc;
use std::time::Duration;

use ::object_store::path::Path;
use bytes::Bytes;
use futures::Stream;
use jiff::Timestamp;
use pawl_core::plan::digest;
use pawl_core::time::after;
use pawl_protocol::{ApiError, AttemptId, Code, FilePointer, Nonce, RunId};
use tracing::warn;

use crate::cluster::channels::Observer;
use crate::cluster::router::Router;
use crate::services::files::object_store::Download;
use crate::services::retention::expiry_time;
use crate::store::connection::Store;
use crate::store::files::FileSet;
use crate::types::answer::LeaseInfo;
use crate::types::catalog::Catalog;
use crate::types::ids::{Name, TenantId};
use crate::types::request::Request;
use crate::types::settings::FileStore;

/// Stores, serves and expires files.
pub struct FileService {
    router: Arc<Router>,
    store: Store,
    catalog: Observer<Arc<Catalog>>,
    file_store: Option<FileStore>,
}

/// An upload's set has a random id, whereas the id of a run is a version 7 UUID.
fn is_upload(set: AttemptId) -> bool {
    set.run.0.get_version_num() == 4
}

impl FileService {
    pub(crate) fn new(
        router: Arc<Router>,
        store: Store,
        catalog: Observer<Arc<Catalog>>,
        file_store: Option<FileStore>,
    ) -> Self {
        Self {
            router,
            store,
            catalog,
            file_store,
        }
    }

    /// Stores a file from a user.
    pub async fn upload(
        &self,
        tenant: TenantId,
        name: &str,
        bytes: impl Stream<Item = std::io::Result<Bytes>>,
    ) -> Result<FilePointer, ApiError> {
        let set = AttemptId {
            run: RunId(uuid::Uuid::new_v4()),
            nonce: Nonce(uuid::Uuid::new_v4().as_u64_pair().1),
        };
        let file = FilePointer {
            set,
            name: name.to_owned(),
        };
        self.write(tenant, &file, self.file_store()?.retention, bytes)
            .await?;
        Ok(file)
    }

    /// Opens a file that a user has uploaded or an attempt has committed.
    pub async fn download(
        &self,
        tenant: TenantId,
        file: &FilePointer,
    ) -> Result<Download, ApiError> {
        let missing =
            || Code::NotFound.with_message(format!("there is no file {file}; it may have expired"));
        if !is_upload(file.set) && !self.store.is_file_set_committed(tenant, file.set).await? {
            return Err(missing());
        }
        let found = self.file_store()?.read(&self.path(tenant, file)?).await?;
        found.ok_or_else(missing)
    }

    /// Stores a file of an attempt that is leased on `queue`. The file is unreadable until the
    /// attempt's result names it.
    pub async fn put_attempt_file(
        &self,
        queue: &Name,
        file: FilePointer,
        bytes: impl Stream<Item = std::io::Result<Bytes>>,
    ) -> Result<(), ApiError> {
        self.require_lease(queue, file.set, &file.name).await?;
        self.write(queue.tenant, &file, self.file_store()?.sweep, bytes)
            .await
    }

    /// Opens the input file that an attempt on `queue` was given at `path`.
    pub async fn get_attempt_file(
        &self,
        queue: &Name,
        attempt: AttemptId,
        path: &str,
    ) -> Result<Download, ApiError> {
        let file = self.require_lease(queue, attempt, path).await?.file;
        let file =
            file.ok_or_else(|| Code::NotFound.with_message("the attempt was given no such file"))?;
        self.download(queue.tenant, &file).await
    }

    fn file_store(&self) -> Result<&FileStore, ApiError> {
        self.file_store.as_ref().ok_or_else(|| {
            Code::Conflict.with_message(
                "this installation has no store for files; set the chart's `files.url` or `files.existingClaim`",
            )
        })
    }

    fn folder(&self, tenant: TenantId, set: AttemptId) -> Result<Path, ApiError> {
        match self.catalog.borrow().tenants.get(&tenant) {
            Some(tenant) => Ok(Path::from_iter([
                tenant.folder.to_string(),
                set.to_string(),
            ])),
            None => Err(Code::Unavailable.with_message("the namespace is not known here yet")),
        }
    }

    /// An object is named by a digest, because each store has its own rules for the length and the
    /// characters of a name.
    fn path(&self, tenant: TenantId, file: &FilePointer) -> Result<Path, ApiError> {
        let name = digest(&[file.name.as_bytes()]).simple().to_string();
        Ok(self.folder(tenant, file.set)?.join(name))
    }

    async fn lease(&self, attempt: AttemptId, path: &str) -> Result<Option<LeaseInfo>, ApiError> {
        let path = path.to_owned();
        self.router.call(Request::LeaseInfo { attempt, path }).await
    }

    async fn require_lease(
        &self,
        queue: &Name,
        attempt: AttemptId,
        path: &str,
    ) -> Result<LeaseInfo, ApiError> {
        match self.lease(attempt, path).await? {
            Some(lease) if lease.queue == *queue => Ok(lease),
            _ => Err(Code::Conflict.with_message("the attempt is over")),
        }
    }

    /// Writes a file, and has a sweep review its set after `review_after`.
    async fn write(
        &self,
        tenant: TenantId,
        file: &FilePointer,
        review_after: Duration,
        bytes: impl Stream<Item = std::io::Result<Bytes>>,
    ) -> Result<(), ApiError> {
        FilePointer::check_name(&file.name).map_err(|why| Code::Invalid.with_message(why))?;
        let file_store = self.file_store()?;
        let path = self.path(tenant, file)?;
        self.store
            .keep_file_set(tenant, file.set, review_after)
            .await?;
        file_store.write(path, bytes).await?;
        // A sweep may have forgotten the set during the upload, and the new file would then never
        // be removed.
        Ok(self
            .store
            .keep_file_set(tenant, file.set, review_after)
            .await?)
    }

    /// Sweeps for ever, if there is a file store. Only the leader runs this.
    pub(crate) async fn run_sweeps(&self) {
        let Some(file_store) = &self.file_store else {
            return;
        };
        loop {
            match self.sweep(file_store).await {
                Ok(0) => {}
                Ok(_) => continue,
                Err(error) => warn!(%error, "failed to sweep files"),
            }
            tokio::time::sleep(file_store.sweep).await;
        }
    }

    /// Reviews the first `count` of the sets that are due, without waiting for the leader's next
    /// sweep.
    pub(crate) async fn sweep_now(&self, mut count: usize) -> Result<(), ApiError> {
        let Some(file_store) = &self.file_store else {
            return Ok(());
        };
        while count > 0 {
            match self.sweep(file_store).await? {
                0 => break,
                reviewed => count = count.saturating_sub(reviewed),
            }
        }
        Ok(())
    }

    /// Reviews some of the sets that are due, and returns their number. A set whose review fails is
    /// postponed, so that it does not block the others.
    async fn sweep(&self, file_store: &FileStore) -> Result<usize, ApiError> {
        let now = expiry_time(&self.store).await?;
        let due = self.store.file_sets_due(now).await?;
        for set in &due {
            let next_review = self
                .review(file_store, set, now)
                .await
                .unwrap_or_else(|error| {
                    warn!(%error, set = %set.id, "failed to sweep a set of files");
                    Some(after(now, file_store.sweep))
                });
            match next_review {
                Some(time) => {
                    let delay = time.duration_since(now).unsigned_abs();
                    self.store.keep_file_set(set.tenant, set.id, delay).await?;
                }
                None => self.store.forget_file_set(set.tenant, set.id, now).await?,
            }
        }
        Ok(due.len())
    }

    /// Removes a set's files if they are no longer needed. Otherwise it returns the time of the
    /// set's next review.
    async fn review(
        &self,
        file_store: &FileStore,
        set: &FileSet,
        now: Timestamp,
    ) -> Result<Option<Timestamp>, ApiError> {
        let needed_until = if set.is_committed || is_upload(set.id) {
            let last_used = set.is_in_use.then_some(now).or(set.last_used);
            last_used.map(|used| after(used, file_store.retention.max(file_store.sweep)))
        } else {
            // The lease is checked first, so that a result which commits in between is seen by one
            // of the two checks.
            let is_needed = self.lease(set.id, "").await?.is_some()
                || self.store.is_file_set_committed(set.tenant, set.id).await?;
            is_needed.then(|| after(now, file_store.sweep))
        };
        let next_review = needed_until.filter(|until| *until > now);
        if next_review.is_none() {
            file_store.remove(&self.folder(set.tenant, set.id)?).await?;
        }
        Ok(next_review)
    }
}
