//! How much memory each tenant's runs take, and whether it may start another.

use crate::types::ids::{Map, TenantId};

/// What a run counts for beyond its payloads. A queue's window is measured in these.
pub(super) const UNIT: usize = 4 << 10;

pub(super) struct Budget {
    limit: usize,
    pub used: usize,
    by_tenant: Map<TenantId, usize>,
}

impl Budget {
    pub(super) fn new(limit: usize) -> Self {
        Self {
            limit,
            used: 0,
            by_tenant: Map::default(),
        }
    }

    pub(super) fn reweigh(&mut self, tenant: TenantId, before: usize, after: usize) {
        let own = self.by_tenant.entry(tenant).or_default();
        *own = *own + after - before;
        self.used = self.used + after - before;
    }

    /// A tenant may hold four times what is left, so one that floods leaves a fifth, and the next a fifth of that.
    pub(super) fn has_room_for(&self, tenant: TenantId) -> bool {
        self.by_tenant.get(&tenant).copied().unwrap_or(0) < 4 * self.limit.saturating_sub(self.used)
    }

    /// Whether whatever can wait in Postgres should.
    pub(super) fn is_tight(&self) -> bool {
        self.used > self.limit / 2
    }
}
