//! Files, streamed to and from the object store. Only the engine holds its credentials.
//!
//! An attempt writes under its own id, and its set can be read once its result is committed. A sweep removes the sets
//! of attempts that ended any other way, and those that no run has needed for the retention time.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures::stream::BoxStream;
use futures::{Stream, StreamExt, TryStreamExt};
use jiff::Timestamp;
use object_store::buffered::BufWriter;
use object_store::local::LocalFileSystem;
use object_store::path::Path;
use object_store::prefix::PrefixStore;
use object_store::{GetResult, GetResultPayload, ObjectStore, ObjectStoreExt};
use pawl_core::plan::digest;
use pawl_core::time::after;
use pawl_protocol::{ApiError, AttemptId, Code, FilePointer, Nonce, RunId};
use tokio::io::AsyncWriteExt;
use tokio_util::io::ReaderStream;

use super::Engine;
use crate::store::FileSet;
use crate::types::answer::LeaseInfo;
use crate::types::ids::{Name, TenantId};
use crate::types::request::Request;
use crate::types::settings::FileStore;

/// With this many parts on their way at once, an upload takes about 32 MB. A file can have 10,000 parts.
const PART: usize = 8 << 20;
const PARTS_AT_ONCE: usize = 3;

impl FileStore {
    /// The store at an `s3://`, `gs://`, `az://` or `file://` URL. `options` are such as `AWS_ACCESS_KEY_ID`.
    pub fn open(
        url: &str,
        options: impl IntoIterator<Item = (String, String)>,
    ) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        let url = url::Url::parse(url)?;
        if url.scheme() == "file" {
            return Self::in_folder(
                &url.to_file_path()
                    .map_err(|()| "a file:// URL needs a path from the root")?,
            );
        }
        let options = options
            .into_iter()
            .map(|(name, value)| (name.to_lowercase(), value));
        let (store, prefix) = object_store::parse_url_opts(&url, options)?;
        Ok(Self::of(PrefixStore::new(store, prefix)))
    }

    /// A store in a folder, which is made if it is missing.
    pub fn in_folder(
        folder: &std::path::Path,
    ) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        std::fs::create_dir_all(folder)?;
        let store = LocalFileSystem::new_with_prefix(folder)?.with_fsync(true);
        Ok(Self {
            root: Some(folder.to_owned()),
            ..Self::of(store)
        })
    }

    fn of(store: impl ObjectStore) -> Self {
        Self {
            store: Arc::new(store),
            root: None,
            retention: Duration::from_secs(30 * 86_400),
            sweep: Duration::from_secs(60),
        }
    }

    async fn remove(&self, folder: &Path) -> Result<(), ApiError> {
        let Some(root) = &self.root else {
            let found = self
                .store
                .list(Some(folder))
                .map_ok(|object| object.location)
                .boxed();
            return self
                .store
                .delete_stream(found)
                .try_for_each(|_| std::future::ready(Ok(())))
                .await
                .map_err(store_failed);
        };
        // A listing would not show the part of a file that a crash has left.
        match tokio::fs::remove_dir_all(root.join(folder.as_ref())).await {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(store_failed(error)),
            _ => Ok(()),
        }
    }
}

fn is_upload(set: AttemptId) -> bool {
    set.run.0.get_version_num() == 4
}

/// What the store says may name its address or its account, so it goes to the log and not to the caller.
fn store_failed(error: impl std::fmt::Display) -> ApiError {
    tracing::warn!(%error, "the object store failed");
    Code::Unavailable.with_message("the object store failed; the operator's log has the cause")
}

/// The size and the bytes of a file.
pub type Download = (u64, BoxStream<'static, std::io::Result<Bytes>>);

impl Engine {
    fn file_store(&self) -> Result<&FileStore, ApiError> {
        self.0.settings.files.as_ref().ok_or_else(|| {
            Code::Conflict.with_message(
                "this installation has no store for files; set the chart's `files.url` or `files.existingClaim`",
            )
        })
    }

    fn folder(&self, tenant: TenantId, set: AttemptId) -> Result<Path, ApiError> {
        let known = self
            .catalog()
            .tenants
            .get(&tenant)
            .map(|tenant| tenant.folder);
        let folder = known
            .ok_or_else(|| Code::Unavailable.with_message("the namespace is not known here yet"))?;
        Ok(Path::from_iter([folder.to_string(), set.to_string()]))
    }

    /// An object is named by a digest, since each store has its own rules for the length and the characters of a name.
    fn path(&self, tenant: TenantId, file: &FilePointer) -> Result<Path, ApiError> {
        Ok(self
            .folder(tenant, file.set)?
            .join(digest(&[file.name.as_bytes()]).simple().to_string()))
    }

    async fn lease(&self, attempt: AttemptId, path: &str) -> Result<Option<LeaseInfo>, ApiError> {
        self.call(Request::LeaseInfo {
            attempt,
            path: path.to_owned(),
        })
        .await
    }

    async fn lease_on(
        &self,
        queue: &Name,
        attempt: AttemptId,
        path: &str,
    ) -> Result<LeaseInfo, ApiError> {
        let lease = self
            .lease(attempt, path)
            .await?
            .filter(|lease| lease.queue == *queue);
        lease.ok_or_else(|| Code::Conflict.with_message("the attempt is over"))
    }

    /// Stores a file that a user gives.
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
            .await
            .map(|()| file)
    }

    /// Stores a file of an attempt that is leased on `queue`. Nobody can read it until the attempt's result names it.
    pub async fn put_attempt_file(
        &self,
        queue: &Name,
        file: FilePointer,
        bytes: impl Stream<Item = std::io::Result<Bytes>>,
    ) -> Result<(), ApiError> {
        self.lease_on(queue, file.set, &file.name).await?;
        self.write(queue.tenant, &file, self.file_store()?.sweep, bytes)
            .await
    }

    async fn write(
        &self,
        tenant: TenantId,
        file: &FilePointer,
        keep: Duration,
        bytes: impl Stream<Item = std::io::Result<Bytes>>,
    ) -> Result<(), ApiError> {
        FilePointer::check_name(&file.name).map_err(|why| Code::Invalid.with_message(why))?;
        let writer = BufWriter::with_capacity(
            self.file_store()?.store.clone(),
            self.path(tenant, file)?,
            PART,
        );
        let (mut writer, mut bytes) = (
            writer.with_max_concurrency(PARTS_AT_ONCE),
            std::pin::pin!(bytes),
        );
        self.0.store.keep_file_set(tenant, file.set, keep).await?;
        while let Some(chunk) = bytes.next().await {
            let written = match chunk {
                Ok(chunk) => writer.put(chunk).await.map_err(store_failed),
                Err(error) => {
                    Err(Code::Unavailable.with_message(format!("the upload broke off: {error}")))
                }
            };
            if written.is_err() {
                let _ = writer.abort().await;
                return written;
            }
        }
        writer.shutdown().await.map_err(store_failed)?;
        // The set may have been swept while this was on its way, and then it must be swept again.
        Ok(self.0.store.keep_file_set(tenant, file.set, keep).await?)
    }

    /// The size and the bytes of a file that was uploaded or committed.
    pub async fn download(
        &self,
        tenant: TenantId,
        file: &FilePointer,
    ) -> Result<Download, ApiError> {
        let missing =
            || Code::NotFound.with_message(format!("there is no file {file}; it may have expired"));
        if !is_upload(file.set) && !self.0.store.is_file_set_committed(tenant, file.set).await? {
            return Err(missing());
        }
        match self
            .file_store()?
            .store
            .get(&self.path(tenant, file)?)
            .await
        {
            // A folder's own stream reads 8 KiB at a time, each on another thread.
            Ok(GetResult {
                payload: GetResultPayload::File(file, _),
                meta,
                ..
            }) => Ok((
                meta.size,
                ReaderStream::with_capacity(tokio::fs::File::from_std(file), 256 << 10).boxed(),
            )),
            Ok(found) => Ok((
                found.meta.size,
                found
                    .into_stream()
                    .map_err(|error| std::io::Error::other(store_failed(error)))
                    .boxed(),
            )),
            Err(object_store::Error::NotFound { .. }) => Err(missing()),
            Err(error) => Err(store_failed(error)),
        }
    }

    /// The file that an attempt on `queue` was given at `path`.
    pub async fn get_attempt_file(
        &self,
        queue: &Name,
        attempt: AttemptId,
        path: &str,
    ) -> Result<Download, ApiError> {
        let file = self.lease_on(queue, attempt, path).await?.file;
        self.download(
            queue.tenant,
            &file
                .ok_or_else(|| Code::NotFound.with_message("the attempt was given no such file"))?,
        )
        .await
    }

    pub(super) async fn keep_files(&self) {
        let Some(files) = &self.0.settings.files else {
            return;
        };
        loop {
            match self.sweep_files(files).await {
                Ok(0) => {}
                Ok(_) => continue,
                Err(error) => tracing::warn!(%error, "failed to sweep files"),
            }
            tokio::time::sleep(files.sweep).await;
        }
    }

    /// Reviews the first `count` of the sets that are due, without waiting for the leader's next sweep.
    pub(super) async fn sweep_files_now(&self, mut count: usize) -> Result<(), ApiError> {
        while let Some(files) = self.0.settings.files.as_ref().filter(|_| count > 0) {
            count = match self.sweep_files(files).await? {
                0 => 0,
                reviewed => count.saturating_sub(reviewed),
            };
        }
        Ok(())
    }

    /// Reviews some of the sets that are due, and gives how many. One that fails is put off, so that it holds up no other.
    async fn sweep_files(&self, files: &FileStore) -> Result<usize, ApiError> {
        let (store, began) = (&self.0.store, self.expiry_time().await?);
        let due = store.file_sets_due(began).await?;
        for set in &due {
            let reviewed = self
                .review(files, set, began)
                .await
                .unwrap_or_else(|error| {
                    tracing::warn!(%error, set = %set.id, "failed to sweep a set of files");
                    Some(after(began, files.sweep))
                });
            match reviewed {
                Some(until) => {
                    store
                        .keep_file_set(
                            set.tenant,
                            set.id,
                            until.duration_since(began).unsigned_abs(),
                        )
                        .await?
                }
                None => store.forget_file_set(set.tenant, set.id, began).await?,
            }
        }
        Ok(due.len())
    }

    /// Gives when to look at a set again, or else removes its files.
    async fn review(
        &self,
        files: &FileStore,
        set: &FileSet,
        now: Timestamp,
    ) -> Result<Option<Timestamp>, ApiError> {
        let needed_until = if set.is_committed || is_upload(set.id) {
            set.is_in_use
                .then_some(now)
                .or(set.last_used)
                .map(|used| after(used, files.retention.max(files.sweep)))
        } else {
            // In this order, a result that commits meanwhile is seen by one question or the other.
            let is_alive = self.lease(set.id, "").await?.is_some()
                || self
                    .0
                    .store
                    .is_file_set_committed(set.tenant, set.id)
                    .await?;
            is_alive.then(|| after(now, files.sweep))
        };
        match needed_until.filter(|until| *until > now) {
            None => files
                .remove(&self.folder(set.tenant, set.id)?)
                .await
                .map(|()| None),
            later => Ok(later),
        }
    }
}
