//! The engine's identifiers, and the mapping from runs and queues to shards and their owners.

use std::ops::RangeInclusive;
use std::sync::Arc;

use pawl_protocol::RunId;
use serde::{Deserialize, Serialize};
use uuid::Uuid;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The number of shards. This number is part of the stored format.
const SHARDS: usize = 256;

/// The simulation must be deterministic, so in tests the order of a map depends only on its
/// contents.
#[cfg(test)]
type Hashing = foldhash::fast::FixedState;
#[cfg(not(test))]
type Hashing = foldhash::fast::RandomState;
pub(crate) type Map<K, V> = std::collections::HashMap<K, V, Hashing>;
pub(crate) type Set<T> = std::collections::HashSet<T, Hashing>;

/// The id of a tenant. A namespace that is deleted and created again is a new tenant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TenantId(pub(crate) i32);

/// The name of a run, queue, template, schedule or lock within its tenant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Name {
    /// The tenant that the name belongs to.
    pub tenant: TenantId,
    /// The name within that tenant.
    pub name: Arc<str>,
}

impl TenantId {
    /// `name`, within this tenant.
    pub fn name(self, name: impl Into<Arc<str>>) -> Name {
        Name {
            tenant: self,
            name: name.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shard(pub u8);

impl Shard {
    /// A run's id ends in its shard, so that an attempt can be routed by its id alone.
    pub(crate) fn of(run: RunId) -> Self {
        Self(run.0.as_bytes()[15])
    }

    pub(crate) fn stamp(self, run: RunId) -> RunId {
        let mut bytes = run.0.into_bytes();
        bytes[15] = self.0;
        RunId(Uuid::from_bytes(bytes))
    }

    /// The shard of a run's name or of a lock's key. The shard is stored, so it must not depend on
    /// the tenant's id, which an import changes.
    pub(crate) fn of_name(name: &str) -> Self {
        RunId::from_generated_name(name)
            .map_or_else(|| Self(xxh3_64(name.as_bytes()) as u8), Self::of)
    }

    /// The shard whose owner matches a queue's tasks with its workers.
    pub(crate) fn of_queue(queue: &Name) -> Self {
        Self(xxh3_64_with_seed(queue.name.as_bytes(), queue.tenant.0 as u64) as u8)
    }

    pub(crate) fn slot(self, slots: usize) -> Slot {
        Slot((usize::from(self.0) * slots / SHARDS) as u8)
    }
}

/// One assignment of the shards to replicas. A later view has a higher number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct View(pub i64);

/// An owner's position in its view. The owner in the first slot is the leader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Slot(pub u8);

impl Slot {
    pub(crate) const LEADER: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn all(slots: usize) -> impl Iterator<Item = Self> {
        (0..slots).map(|index| Self(index as u8))
    }
}

/// A replica's slot in a view, which determines the shards that it owns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ShardAssignment {
    pub view: View,
    pub slot: Slot,
    pub slots: usize,
}

impl ShardAssignment {
    pub(crate) fn shards(self) -> RangeInclusive<u8> {
        let first = |slot: usize| (slot * SHARDS).div_ceil(self.slots);
        first(self.slot.index()) as u8..=(first(self.slot.index() + 1) - 1) as u8
    }

    pub(crate) fn owner_of(self, shard: Shard) -> Slot {
        shard.slot(self.slots)
    }
}

/// The id of one process. A replica that restarts gets a new id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct ReplicaId(pub Uuid);

/// The number of a change to the catalog. A later change has a higher number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Revision(pub i64);

/// A digest of a plan's stored form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlanId(pub(crate) Uuid);

/// Identifies a task within its run. Only the run's machine knows what the number means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct TaskKey(pub u64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shard_is_in_the_range_of_its_owner_and_of_no_other() {
        for slots in 1..=SHARDS {
            let ranges = Slot::all(slots).flat_map(|slot| {
                ShardAssignment {
                    slot,
                    slots,
                    ..ShardAssignment::default()
                }
                .shards()
                .map(move |shard| (Shard(shard), slot))
            });
            assert!(ranges.eq((0..=u8::MAX).map(|shard| (Shard(shard), Shard(shard).slot(slots)))));
        }
    }
}
