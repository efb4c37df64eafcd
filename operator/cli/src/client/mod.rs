//! The client of Pawl's API, and how it reaches an operator in a cluster.

pub(crate) mod api;
pub(crate) mod kubeconfig;
pub(crate) mod path;
mod pem;
pub(crate) mod runs;
mod tunnel;
