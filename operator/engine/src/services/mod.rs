//! The operations that the API and the controllers call, and the leader's background duties. Each
//! service is a struct that is given only the router, the store and the channels that it needs.

pub(crate) mod admin;
pub(crate) mod catalog;
pub(crate) mod files;
pub(crate) mod metrics;
mod names;
pub(crate) mod queue_keys;
pub(crate) mod retention;
pub(crate) mod runs;
pub(crate) mod schedules;
pub(crate) mod step_reports;
pub(crate) mod workers;
