//! What the engine does beside running workflows.

pub(crate) mod admin;
mod metrics;
pub(crate) mod retention;
pub(crate) mod schedules;
