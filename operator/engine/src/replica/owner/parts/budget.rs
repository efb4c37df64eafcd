//! Counts the memory that each tenant's runs take, and decides whether a tenant may start another
//! run.

use crate::types::ids::{Map, TenantId};

/// The bytes that a run counts for beyond its payloads. A queue's window is measured in these
/// units.
pub const UNIT: usize = 4 << 10;

pub struct MemoryBudget {
    limit: usize,
    used: usize,
    by_tenant: Map<TenantId, usize>,
}

impl MemoryBudget {
    pub fn new(limit: usize) -> Self {
        Self {
            limit,
            used: 0,
            by_tenant: Map::default(),
        }
    }

    pub fn used(&self) -> usize {
        self.used
    }

    /// Records that one of the tenant's runs has gone from `before` bytes to `after`.
    pub fn resize(&mut self, tenant: TenantId, before: usize, after: usize) {
        let own = self.by_tenant.entry(tenant).or_default();
        *own = *own + after - before;
        self.used = self.used + after - before;
    }

    /// Admits a start while the tenant uses less than 4 times the free memory. One tenant can
    /// therefore use at most 80% of the budget.
    pub fn has_room_for(&self, tenant: TenantId) -> bool {
        self.by_tenant.get(&tenant).copied().unwrap_or(0) < 4 * self.limit.saturating_sub(self.used)
    }

    /// True once half of the budget is used. Runs that can wait in Postgres are then parked sooner.
    pub fn is_tight(&self) -> bool {
        self.used > self.limit / 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tenant_that_fills_its_share_leaves_room_for_another() {
        let mut budget = MemoryBudget::new(100);
        budget.resize(TenantId(1), 0, 80);
        assert!(!budget.has_room_for(TenantId(1)));
        assert!(budget.has_room_for(TenantId(2)));
        budget.resize(TenantId(1), 80, 79);
        assert!(budget.has_room_for(TenantId(1)));
    }
}
