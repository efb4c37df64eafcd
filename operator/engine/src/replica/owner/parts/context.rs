//! The surroundings that every handler reads: settings, shards, the catalog, the time and new ids.

use std::sync::Arc;

use jiff::Timestamp;
use pawl_core::run::Message;
use pawl_protocol::RunId;

use crate::types::batch::Envelope;
use crate::types::catalog::Catalog;
use crate::types::ids::{Shard, ShardAssignment, TenantId};
use crate::types::metrics::Metrics;
use crate::types::settings::Settings;

pub struct Context {
    pub settings: Settings,
    pub metrics: Arc<Metrics>,
    pub assignment: ShardAssignment,
    pub catalog: Arc<Catalog>,
    pub now: Timestamp,
    pub rng: fastrand::Rng,
    /// The millisecond of the last new run id, and how many ids were made before it in that
    /// millisecond.
    last_id: (Timestamp, u16),
    /// The highest id in a generated name whose start has been sent more than once.
    last_repeated: Option<RunId>,
}

impl Context {
    pub fn new(
        settings: Settings,
        metrics: Arc<Metrics>,
        assignment: ShardAssignment,
        catalog: Arc<Catalog>,
        now: Timestamp,
        rng: fastrand::Rng,
    ) -> Self {
        Self {
            settings,
            metrics,
            assignment,
            catalog,
            now,
            rng,
            last_id: (now, 0),
            last_repeated: None,
        }
    }

    pub fn is_halted(&self, tenant: TenantId) -> bool {
        self.catalog.halt(tenant).is_some()
    }

    /// Makes the id of a new run. A counter keeps the ids of one millisecond in order, so indexes
    /// grow at their ends.
    pub fn new_run_id(&mut self, shard: Shard) -> RunId {
        let (last_time, last_count) = self.last_id;
        let count = if last_time == self.now {
            last_count.saturating_add(1)
        } else {
            0
        };
        self.last_id = (self.now, count);
        let mut rest = [0; 10];
        rest[..2].copy_from_slice(&count.min(0xfff).to_be_bytes());
        self.rng.fill(&mut rest[2..]);
        let millis = self.now.as_millisecond() as u64;
        shard.stamp(RunId(
            uuid::Builder::from_unix_timestamp_millis(millis, &rest).into_uuid(),
        ))
    }

    /// Gives `message` the id that the inbox stores it under.
    pub fn envelope(&mut self, tenant: TenantId, message: Message) -> Envelope {
        let id = uuid::Builder::from_random_bytes(self.rng.u128(..).to_le_bytes()).into_uuid();
        Envelope {
            tenant,
            id,
            message,
        }
    }

    /// Records that the start of a run with this generated id has been sent again.
    pub fn note_repeated_start(&mut self, generated: Option<RunId>) {
        self.last_repeated = self.last_repeated.max(generated);
    }

    /// True if a repeat of the start with this generated id may have arrived before the first
    /// attempt.
    pub fn may_be_overtaken(&self, generated: Option<RunId>) -> bool {
        generated <= self.last_repeated
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::{context, run_id};
    use super::*;

    #[test]
    fn the_ids_of_one_millisecond_are_in_order_and_name_their_shard() {
        let mut context = context();
        let ids: Vec<_> = (0..100).map(|_| context.new_run_id(Shard(7))).collect();
        assert!(ids.is_sorted());
        assert!(ids.iter().all(|id| Shard::of(*id) == Shard(7)));
    }

    #[test]
    fn a_first_attempt_is_trusted_only_if_it_is_newer_than_every_repeat() {
        let mut context = context();
        context.note_repeated_start(Some(run_id(5)));
        let overtaken = [4, 5, 6].map(|number| context.may_be_overtaken(Some(run_id(number))));
        assert_eq!(overtaken, [true, true, false]);
    }
}
