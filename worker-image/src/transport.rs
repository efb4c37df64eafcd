//! The interface between a worker and its queue.

use std::path::PathBuf;

use futures::future::BoxFuture;
use pawl_protocol::{ApiError, AttemptId, ExchangeReply, ExchangeRequest};

/// Carries exchanges and files to a queue.
pub trait Transport {
    /// Sends one exchange, and returns the reply.
    fn exchange(
        &self,
        request: ExchangeRequest,
    ) -> BoxFuture<'static, Result<ExchangeReply, ApiError>>;

    /// Fetches the file that `attempt` was given at `path`.
    fn download(
        &self,
        attempt: AttemptId,
        path: String,
        to: PathBuf,
    ) -> BoxFuture<'static, Result<(), ApiError>>;

    /// Stores a file of `attempt`.
    fn upload(
        &self,
        attempt: AttemptId,
        name: String,
        from: PathBuf,
    ) -> BoxFuture<'static, Result<(), ApiError>>;
}
