//! The errors that end a worker.

/// An error that stops a worker. An outage of the server is not one, because the worker waits.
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
        "the server is not the installation that this worker first spoke to, so its results were \
         not handed in"
    )]
    WrongInstallation,
}
