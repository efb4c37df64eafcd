//! The HTTP API and Temporal's worker protocol, and who may call them.
//!
//! ```text
//! listener (TLS) -> routes or temporal -> auth (identity, rights, tenant) -> engine
//! ```

mod auth;
mod health;
mod listener;
mod metrics;
mod routes;
mod server;
mod temporal;
mod tls;
mod tunnel;
mod web;

pub use auth::authorizer::{Authorizer, local_namespace_uid};
pub use auth::identity::KubernetesAuth;
pub use health::serve_health;
pub use routes::{calls, error_response};
pub use server::Server;
pub use temporal::TEMPORAL_METHODS;
pub use tls::error::Error;
pub use tls::{CertificateSource, Tls};
pub use tunnel::{TUNNEL_PROTOCOL, serve_tunnel};
pub use web::page_file;
