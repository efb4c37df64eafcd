//! The errors of setting up TLS.

use std::path::PathBuf;

use rustls::server::VerifierBuilderError;

/// A failure to set up TLS.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error("failed to make a certificate")]
    Issue(#[from] rcgen::Error),
    #[error("failed to fetch the certificate authority")]
    Fetch(#[from] pawl_engine::Error),
    #[error("the stored certificate authority cannot be read")]
    Stored(#[from] serde_json::Error),
    #[error("failed to read {}", path.display())]
    Read {
        path: PathBuf,
        source: std::io::Error,
    },
    /// This variant has no source, because the parser's error could quote the private key.
    #[error("{0} does not hold what it should, in PEM")]
    Pem(&'static str),
    #[error("the cluster's client authority cannot be used")]
    Clients(#[from] VerifierBuilderError),
    #[error("failed to configure TLS")]
    Configure(#[from] rustls::Error),
}
