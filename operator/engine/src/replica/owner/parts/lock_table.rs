//! The locks of an owner's shards. Each is a durable queue with no expiry, which is served strictly
//! in order.

use std::collections::{BTreeMap, BTreeSet};

use pawl_core::run::Caller;
use pawl_protocol::{Nonce, RunId};

use crate::types::batch::Claim;
use crate::types::ids::{Map, Name};

/// A claim that is to be stored at a position in its lock's queue, or with none a position that is
/// to be deleted.
pub type ClaimChange = (i64, Option<Claim>);

#[derive(Default)]
pub struct LockTable {
    locks: Map<Name, Lock>,
}

#[derive(Default)]
struct Lock {
    /// The limit and the position of each claim.
    claims: Map<(RunId, Nonce), (u32, i64)>,
    next_position: i64,
    /// The limit and the position of each holder, so that the lowest limit is first.
    holders: BTreeSet<(u32, i64)>,
    waiters: BTreeMap<i64, Claim>,
}

impl LockTable {
    /// Adds a claim that the database has.
    pub fn restore(&mut self, key: Name, position: i64, claim: Claim) {
        self.locks.entry(key).or_default().insert(position, claim);
    }

    /// Adds `caller` to the end of a lock's queue. A change whose claim is held is a grant.
    pub fn acquire(&mut self, key: &Name, caller: Caller, limit: u32) -> Vec<ClaimChange> {
        let lock = self.locks.entry(key.clone()).or_default();
        let position = lock.next_position;
        let claim = Claim {
            caller,
            limit,
            held: false,
        };
        lock.insert(position, claim.clone());
        lock.grant_after((position, Some(claim)))
    }

    /// Removes the claim of `caller`, whether it holds the lock or waits for it.
    pub fn release(&mut self, key: &Name, caller: &Caller) -> Vec<ClaimChange> {
        let Some(lock) = self.locks.get_mut(key) else {
            return Vec::new();
        };
        let Some((limit, position)) = lock.claims.remove(&(caller.run, caller.call)) else {
            return Vec::new();
        };
        lock.holders.remove(&(limit, position));
        lock.waiters.remove(&position);
        let changes = lock.grant_after((position, None));
        if lock.claims.is_empty() {
            self.locks.remove(key);
        }
        changes
    }

    #[cfg(test)]
    pub fn check_invariants(&self) {
        for lock in self.locks.values() {
            assert_eq!(
                lock.claims.len(),
                lock.holders.len() + lock.waiters.len(),
                "a claim is lost"
            );
            let lowest = lock.holders.first().map(|(limit, _)| *limit as usize);
            assert!(
                lowest.is_some_and(|limit| lock.holders.len() <= limit),
                "a lock has no holder, or too many"
            );
        }
    }
}

impl Lock {
    fn insert(&mut self, position: i64, claim: Claim) {
        self.claims.insert(
            (claim.caller.run, claim.caller.call),
            (claim.limit, position),
        );
        self.next_position = self.next_position.max(position + 1);
        if claim.held {
            self.holders.insert((claim.limit, position));
        } else {
            self.waiters.insert(position, claim);
        }
    }

    /// Returns `change`, followed by the grants that it allows.
    fn grant_after(&mut self, change: ClaimChange) -> Vec<ClaimChange> {
        std::iter::once(change)
            .chain(std::iter::from_fn(|| self.grant_next()))
            .collect()
    }

    /// Grants the lock to the first waiter, if that passes neither the waiter's limit nor any
    /// holder's.
    fn grant_next(&mut self) -> Option<ClaimChange> {
        let first = self.waiters.first_entry()?;
        let lowest = self
            .holders
            .first()
            .map_or(u32::MAX, |(limit, _)| *limit)
            .min(first.get().limit);
        if self.holders.len() >= lowest as usize {
            return None;
        }
        let (position, claim) = first.remove_entry();
        self.holders.insert((claim.limit, position));
        Some((
            position,
            Some(Claim {
                held: true,
                ..claim
            }),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::{TENANT, caller};
    use super::*;

    fn granted(changes: Vec<ClaimChange>) -> Vec<u64> {
        let claims = changes.into_iter().filter_map(|(_, claim)| claim);
        claims
            .filter(|claim| claim.held)
            .map(|claim| claim.caller.call.0)
            .collect()
    }

    #[test]
    fn a_waiter_with_a_low_limit_is_not_overtaken_and_then_holds_the_lock_alone() {
        let key = TENANT.name("k");
        let mut table = LockTable::default();
        assert_eq!(granted(table.acquire(&key, caller(1), 3)), [1]);
        for (number, limit) in [(2, 1), (3, 3), (4, 3)] {
            assert!(granted(table.acquire(&key, caller(number), limit)).is_empty());
        }
        assert_eq!(granted(table.release(&key, &caller(1))), [2]);
        assert_eq!(granted(table.release(&key, &caller(2))), [3, 4]);
        table.check_invariants();
    }

    #[test]
    fn releasing_twice_changes_nothing() {
        let key = TENANT.name("k");
        let mut table = LockTable::default();
        table.acquire(&key, caller(1), 1);
        assert_eq!(table.release(&key, &caller(1)).len(), 1);
        assert!(table.release(&key, &caller(1)).is_empty());
    }
}
