//! The errors of a reconcile.

use pawl_protocol::ApiError;

/// Why a reconcile must be tried again.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error("failed to {action}: {source}")]
    Kubernetes {
        action: &'static str,
        source: Box<kube::Error>,
    },
    #[error("the engine refused: {0}")]
    Engine(#[from] ApiError),
    #[error("{0} has not been seen yet")]
    NotCached(String),
}

/// Names the `action` that a Kubernetes error came from.
pub(crate) fn failed_to(action: &'static str) -> impl FnOnce(kube::Error) -> Error {
    move |source| Error::Kubernetes {
        action,
        source: Box::new(source),
    }
}
