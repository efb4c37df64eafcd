//! The data that the other parts of the engine pass to each other. Nothing here does I/O.

pub(crate) mod batch;
pub(crate) mod catalog;
pub(crate) mod codec;
pub(crate) mod ids;
pub(crate) mod peer_message;
pub(crate) mod read;
pub(crate) mod request;
