//! `pawl run`: applies files and follows their Workflow, on a cluster or in this process.

pub(crate) mod args;
pub(crate) mod cluster;
pub(crate) mod local;
