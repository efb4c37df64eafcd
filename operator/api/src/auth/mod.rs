//! Authenticates callers, and checks their rights with Kubernetes RBAC.

pub(crate) mod access;
pub(crate) mod authorizer;
mod cache;
pub(crate) mod identity;
