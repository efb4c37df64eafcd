//! What the engine's keys are made of.

use std::sync::Arc;

use uuid::Uuid;

/// How many shards there are. It is part of the stored format.
pub(crate) const SHARDS: u64 = 256;

/// A namespace in one life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TenantId(pub(crate) i32);

/// The name of a run, queue, template, schedule or lock within its tenant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name {
    /// Whose it is.
    pub tenant: TenantId,
    /// What they call it.
    pub name: Arc<str>,
}

impl TenantId {
    /// `name`, within this tenant.
    pub fn name(self, name: impl Into<Arc<str>>) -> Name {
        Name { tenant: self, name: name.into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shard(pub i16);

impl Name {
    pub(crate) fn shard(&self) -> Shard {
        Shard((xxhash_rust::xxh3::xxh3_64_with_seed(self.name.as_bytes(), self.tenant.0 as u64) % SHARDS) as i16)
    }
}

/// A digest of a plan's stored form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PlanId(pub Uuid);
