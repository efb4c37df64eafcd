//! Limits how many large bodies a tenant sends at once, and drains the bodies of rejected requests.

use std::collections::HashMap;
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use http_body_util::BodyExt;
use hyper::body::{Frame, SizeHint};
use pawl_engine::TenantId;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Bodies up to this size are not limited, because they use less memory than their connection.
const SMALL_BYTES: u64 = 64 << 10;
const MAX_LARGE_BODIES: usize = 16;
const DRAIN_TIMEOUT: Duration = Duration::from_secs(2);

fn is_small(size: SizeHint) -> bool {
    size.upper().is_some_and(|size| size <= SMALL_BYTES)
}

#[derive(Default)]
pub(super) struct BodyLimiter(Mutex<HashMap<Option<TenantId>, Arc<Semaphore>>>);

impl BodyLimiter {
    /// Waits until a body of `size` may be read.
    pub(super) async fn acquire(
        &self,
        tenant: Option<TenantId>,
        size: SizeHint,
    ) -> Option<OwnedSemaphorePermit> {
        if is_small(size) {
            return None;
        }
        let open = || Arc::new(Semaphore::new(MAX_LARGE_BODIES));
        let semaphore = self
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(tenant)
            .or_insert_with(open)
            .clone();
        semaphore.acquire_owned().await.ok()
    }
}

/// Wraps `body` so that its unread rest is drained for a moment after it is dropped. Otherwise a
/// caller who is still sending would get a broken pipe instead of the error response.
pub(super) fn drain_on_drop(body: Body) -> Body {
    if is_small(body.size_hint()) {
        body
    } else {
        Body::new(DrainOnDrop(body))
    }
}

struct DrainOnDrop(Body);

impl HttpBody for DrainOnDrop {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        Pin::new(&mut self.0).poll_frame(context)
    }

    fn size_hint(&self) -> SizeHint {
        self.0.size_hint()
    }
}

impl Drop for DrainOnDrop {
    fn drop(&mut self) {
        let mut rest = std::mem::take(&mut self.0);
        tokio::spawn(tokio::time::timeout(DRAIN_TIMEOUT, async move {
            while let Some(Ok(_)) = rest.frame().await {}
        }));
    }
}
