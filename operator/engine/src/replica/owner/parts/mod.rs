//! The parts of an owner. Each keeps its state private, and none calls another.

pub(super) mod budget;
pub(super) mod child_requests;
pub(super) mod commit_pipeline;
pub(super) mod context;
#[cfg(test)]
pub mod fixtures;
mod history_buffer;
pub(super) mod loader;
pub(super) mod lock_table;
mod queue_backlog;
pub(super) mod resident;
pub(super) mod run_table;
pub(super) mod scheduler;
pub(super) mod task_index;
pub(super) mod telemetry;
