//! The parts of a replica that `pawl operator`, `pawl dev` and `pawl run --local` share.

pub(crate) mod file_store;
pub(crate) mod listener;
pub(crate) mod local;
pub(crate) mod settings;
pub(crate) mod shutdown;
mod traces;
mod workers;
