//! The HTTP API, and who may call it.
//!
//! ```text
//! listener (TLS) -> route -> gate (who is it, may they, which tenant) -> engine
//! ```

mod gate;
mod identity;
mod routes;
mod server;
mod tls;

pub use gate::{Gate, local_life};
pub use identity::Identities;
pub use server::{serve, serve_health};
pub use tls::{Authority, Error};
