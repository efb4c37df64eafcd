//! Workers for Pawl's queues.
//!
//! [`Worker`] serves activities that are Rust functions; `examples/add.rs` is a whole one. The
//! `pawl-worker` binary and Pawl's local mode serve [`Commands`] through the same [`Session`].

mod attempt;
mod commands;
mod connection;
mod error;
mod file_io;
mod functions;
mod handler;
mod http;
mod output;
mod process;
mod session;
mod settings;
mod signals;
mod transport;

pub use attempt::Attempt;
pub use commands::Commands;
pub use connection::Connection;
pub use error::Error;
pub use file_io::{read_file, write_file};
pub use functions::Worker;
pub use handler::Handler;
pub use pawl_protocol::{Failure, Task};
pub use process::{Logs, Runner};
pub use session::{OnStop, Session};
pub use settings::{host, slots_from_env};
pub use signals::stop_on_signal;
pub use transport::Transport;
