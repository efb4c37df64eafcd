//! Streams files to and from the local disk.

use std::path::Path;

use bytes::Bytes;
use futures::{Stream, StreamExt};
use pawl_protocol::{ApiError, Code};
use tokio::io::{AsyncWriteExt, BufWriter};
use tokio_util::io::ReaderStream;

/// Streams the bytes of a file.
pub async fn read_file(
    path: &Path,
) -> Result<impl Stream<Item = std::io::Result<Bytes>> + use<>, ApiError> {
    Ok(ReaderStream::with_capacity(
        tokio::fs::File::open(path).await.map_err(local_error)?,
        256 << 10,
    ))
}

/// Writes `bytes` to a file as they come.
pub async fn write_file<E: std::error::Error + Send + Sync + 'static>(
    path: &Path,
    bytes: impl Stream<Item = Result<Bytes, E>>,
) -> Result<(), ApiError> {
    let mut file = BufWriter::with_capacity(
        1 << 20,
        tokio::fs::File::create(path).await.map_err(local_error)?,
    );
    let mut bytes = std::pin::pin!(bytes);
    while let Some(chunk) = bytes.next().await {
        file.write_all(&chunk.map_err(unavailable)?)
            .await
            .map_err(local_error)?;
    }
    file.flush().await.map_err(local_error)
}

pub(crate) fn unavailable(error: impl std::error::Error + Send + Sync + 'static) -> ApiError {
    Code::Unavailable.with_message(format!("{:#}", anyhow::Error::new(error)))
}

/// Converts a local error to one that is not retried, since a retry cannot fix a full disk or a
/// missing file.
fn local_error(error: std::io::Error) -> ApiError {
    Code::Invalid.with_message(error.to_string())
}
