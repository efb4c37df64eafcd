//! Locks: durable queues with no expiry, served strictly in order.

use std::collections::{BTreeMap, BTreeSet};

use pawl_core::run::{Caller, Message};
use pawl_protocol::{Nonce, RunId};

use super::Owner;
use crate::types::batch::Claim;
use crate::types::ids::{Map, Name};

#[derive(Default)]
pub(super) struct Lock {
    /// Each claim's limit and position.
    places: Map<(RunId, Nonce), (u32, i64)>,
    next_position: i64,
    /// The same of those that hold it, so that the lowest limit is first.
    holders: BTreeSet<(u32, i64)>,
    waiters: BTreeMap<i64, Claim>,
}

impl Lock {
    pub(super) fn restore(&mut self, position: i64, claim: Claim) {
        self.places.insert(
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

    /// Lets the first waiter in, if neither its limit nor any holder's would be passed.
    fn admit(&mut self) -> Option<(i64, Claim)> {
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
            Claim {
                held: true,
                ..claim
            },
        ))
    }
}

impl Owner {
    pub(super) fn acquire(&mut self, key: Name, caller: Caller, limit: u32) {
        let lock = self.locks.entry(key.clone()).or_default();
        let (position, claim) = (
            lock.next_position,
            Claim {
                caller,
                limit,
                held: false,
            },
        );
        lock.restore(position, claim.clone());
        self.batch
            .claims
            .insert((key.clone(), position), Some(claim));
        self.grant(key);
    }

    pub(super) fn release(&mut self, key: Name, caller: &Caller) {
        let Some(lock) = self.locks.get_mut(&key) else {
            return;
        };
        let Some((limit, position)) = lock.places.remove(&(caller.run, caller.call)) else {
            return;
        };
        lock.holders.remove(&(limit, position));
        lock.waiters.remove(&position);
        if lock.places.is_empty() {
            self.locks.remove(&key);
        }
        self.batch.claims.insert((key.clone(), position), None);
        self.grant(key);
    }

    fn grant(&mut self, key: Name) {
        while let Some((position, claim)) = self.locks.get_mut(&key).and_then(Lock::admit) {
            self.send(
                None,
                key.tenant,
                Message::Grant {
                    to: claim.caller.clone(),
                },
            );
            self.batch
                .claims
                .insert((key.clone(), position), Some(claim));
        }
    }
}
