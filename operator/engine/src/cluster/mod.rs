//! How replicas find each other, share the shards, and get a request to the one that answers it.

pub(crate) mod driver;
pub(crate) mod membership;
pub(crate) mod peers;
