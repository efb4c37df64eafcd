//! Workers for Pawl's queues.
//!
//! [`Worker`] serves activities that are Rust functions; `examples/add.rs` is a whole one. The `pawl-worker` binary and
//! Pawl's local mode serve [`Commands`] through the same [`Session`].

mod attempt;
mod commands;
mod connection;
mod functions;
mod output;
mod post;
mod process;
mod session;
mod settings;

pub use attempt::Attempt;
pub use commands::Commands;
pub use connection::{Connection, read_file, write_file};
pub use functions::Worker;
pub use pawl_protocol::{Failure, Task};
pub use process::{Logs, Runner};
pub use session::{Handler, OnStop, Session, Transport};
pub use settings::{host, slots_from_env};
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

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

/// A token that is cancelled by SIGTERM or SIGINT.
pub fn stop_on_signal() -> Result<CancellationToken, Error> {
    let [terminate, interrupt] = [SignalKind::terminate(), SignalKind::interrupt()]
        .map(|kind| signal(kind).map_err(Error::Signals));
    let (mut terminate, mut interrupt, stop) = (terminate?, interrupt?, CancellationToken::new());
    let guard = stop.clone().drop_guard();
    tokio::spawn(async move {
        tokio::select! {
            _ = terminate.recv() => drop(guard),
            _ = interrupt.recv() => drop(guard),
        }
    });
    Ok(stop)
}
