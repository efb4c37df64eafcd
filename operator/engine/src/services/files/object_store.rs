//! Streams bytes to and from the object store.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures::stream::BoxStream;
use futures::{Stream, StreamExt, TryStreamExt};
use object_store::buffered::BufWriter;
use object_store::local::LocalFileSystem;
use object_store::path::Path;
use object_store::prefix::PrefixStore;
use object_store::{GetResultPayload, ObjectStore, ObjectStoreExt};
use pawl_protocol::{ApiError, Code};
use tokio::io::AsyncWriteExt;
use tokio_util::io::ReaderStream;

use crate::types::settings::FileStore;

/// The size of one part of a multipart upload. A file can have 10,000 parts.
const PART_BYTES: usize = 8 << 20;
/// With this many parts in flight, an upload takes about 32 MB of memory.
const MAX_PARTS_IN_FLIGHT: usize = 3;

/// The size and the bytes of a file.
pub type Download = (u64, BoxStream<'static, std::io::Result<Bytes>>);

impl FileStore {
    /// Opens the store at an `s3://`, `gs://`, `az://` or `file://` URL. `options` holds settings
    /// and credentials, such as `AWS_ACCESS_KEY_ID`.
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
        Ok(Self::with_defaults(PrefixStore::new(store, prefix)))
    }

    /// Opens a store in a local folder, and creates the folder if it is missing.
    pub fn in_folder(
        folder: &std::path::Path,
    ) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        std::fs::create_dir_all(folder)?;
        let store = LocalFileSystem::new_with_prefix(folder)?.with_fsync(true);
        Ok(Self {
            root: Some(folder.to_owned()),
            ..Self::with_defaults(store)
        })
    }

    fn with_defaults(store: impl ObjectStore) -> Self {
        Self {
            store: Arc::new(store),
            root: None,
            retention: Duration::from_secs(30 * 86_400),
            sweep: Duration::from_secs(60),
        }
    }

    /// Writes an object. If `bytes` fails, no object is created.
    pub(super) async fn write(
        &self,
        path: Path,
        bytes: impl Stream<Item = std::io::Result<Bytes>>,
    ) -> Result<(), ApiError> {
        let mut writer = BufWriter::with_capacity(self.store.clone(), path, PART_BYTES)
            .with_max_concurrency(MAX_PARTS_IN_FLIGHT);
        let mut bytes = std::pin::pin!(bytes);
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
        writer.shutdown().await.map_err(store_failed)
    }

    /// Opens an object, if it exists.
    pub(super) async fn read(&self, path: &Path) -> Result<Option<Download>, ApiError> {
        let object = match self.store.get(path).await {
            Ok(object) => object,
            Err(object_store::Error::NotFound { .. }) => return Ok(None),
            Err(error) => return Err(store_failed(error)),
        };
        let size = object.meta.size;
        let bytes = match object.payload {
            // The library's own stream of a local file is slow: it reads 8 KiB at a time, each on
            // another thread.
            GetResultPayload::File(file, _) => {
                ReaderStream::with_capacity(tokio::fs::File::from_std(file), 256 << 10).boxed()
            }
            GetResultPayload::Stream(stream) => stream
                .map_err(|error| std::io::Error::other(store_failed(error)))
                .boxed(),
        };
        Ok(Some((size, bytes)))
    }

    /// Removes every object in `folder`.
    pub(super) async fn remove(&self, folder: &Path) -> Result<(), ApiError> {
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
        // A listing would not show a partial file that a crash has left.
        match tokio::fs::remove_dir_all(root.join(folder.as_ref())).await {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(store_failed(error)),
            _ => Ok(()),
        }
    }
}

/// Logs the store's error and hides it from the caller, because it may name the store's address or
/// account.
fn store_failed(error: impl std::fmt::Display) -> ApiError {
    tracing::warn!(%error, "the object store failed");
    Code::Unavailable.with_message("the object store failed; the operator's log has the cause")
}

#[cfg(test)]
mod tests {
    use futures::stream::iter;
    use object_store::memory::InMemory;

    use super::*;

    #[tokio::test]
    async fn a_file_can_be_read_until_its_folder_is_removed() {
        let store = FileStore::with_defaults(InMemory::new());
        let path = Path::from("set/file");
        store
            .write(path.clone(), iter([Ok("ab".into()), Ok("c".into())]))
            .await
            .unwrap();

        let (size, bytes) = store.read(&path).await.unwrap().unwrap();
        assert_eq!(size, 3);
        assert_eq!(
            bytes.try_collect::<Vec<_>>().await.unwrap().concat(),
            b"abc"
        );

        store.remove(&Path::from("set")).await.unwrap();
        assert!(store.read(&path).await.unwrap().is_none());
    }

    #[tokio::test]
    async fn an_upload_that_breaks_off_leaves_no_file() {
        let store = FileStore::with_defaults(InMemory::new());
        let path = Path::from("set/file");
        let bytes = iter([Ok("ab".into()), Err(std::io::ErrorKind::BrokenPipe.into())]);

        assert!(store.write(path.clone(), bytes).await.is_err());
        assert!(store.read(&path).await.unwrap().is_none());
    }
}
