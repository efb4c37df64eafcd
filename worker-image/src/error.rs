//! The errors that end a worker.

/// Why a worker cannot start or go on. A server that is down is no reason: it waits.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error("{name} {problem}")]
    Setting { name: &'static str, problem: String },
    #[error("failed to set up the HTTP client")]
    Client(#[source] reqwest::Error),
    #[error("failed to listen for signals")]
    Signals(#[source] std::io::Error),
    #[error(
        "the server is not the installation that this worker first spoke to, so its results were not handed in"
    )]
    WrongInstallation,
}
