//! The data that the other parts of the engine pass to each other. Nothing here does I/O.

pub(crate) mod answer;
pub(crate) mod batch;
pub(crate) mod catalog;
pub(crate) mod codec;
pub(crate) mod filter;
pub(crate) mod ids;
pub(crate) mod metrics;
pub(crate) mod notification;
pub(crate) mod peer_message;
pub(crate) mod pod;
pub(crate) mod read;
pub(crate) mod reply;
pub(crate) mod request;
pub(crate) mod retry;
pub(crate) mod retry_loop;
pub(crate) mod safeguard;
pub(crate) mod schedule;
pub(crate) mod settings;
pub(crate) mod span;
pub(crate) mod start;
