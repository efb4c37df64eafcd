//! The requests for children that an owner has received and has not acted on yet.
//!
//! Each is still in the inbox, so the next view finds it there. A step that stops meanwhile
//! withdraws its request here, so the two messages need not keep their order while they wait for
//! reads.

use std::collections::{BTreeMap, BTreeSet};

use pawl_core::run::Caller;
use pawl_protocol::{Nonce, RunId};

use crate::types::batch::Envelope;
use crate::types::ids::{Name, TenantId};

/// The id of a request: the parent run, and the nonce of its call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RequestKey(RunId, Nonce);

impl RequestKey {
    const MIN: Self = Self(RunId(uuid::Uuid::nil()), Nonce(0));
    const MAX: Self = Self(RunId(uuid::Uuid::max()), Nonce(u64::MAX));

    fn of(caller: &Caller) -> Self {
        Self(caller.run, caller.call)
    }
}

/// The thing that a request waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Awaited {
    /// The child's template is missing, or its namespace is halted.
    Catalog,
    /// This tenant's runs have used up their share of the memory budget.
    Memory(TenantId),
    /// The run that has the child's name is being cancelled, and must end first.
    End(RunId),
    /// The history of this run is being read, so that the run can be retried.
    Retry(RunId),
}

#[derive(Default)]
pub struct ChildRequests {
    pending: BTreeMap<RequestKey, (Envelope, Option<Awaited>)>,
    blocked: BTreeSet<(Awaited, RequestKey)>,
}

impl ChildRequests {
    pub fn add(&mut self, caller: &Caller, envelope: Envelope) -> RequestKey {
        let key = RequestKey::of(caller);
        self.pending.insert(key, (envelope, None));
        key
    }

    pub fn has(&self, caller: &Caller) -> bool {
        self.pending.contains_key(&RequestKey::of(caller))
    }

    /// The request's message, unless it has been withdrawn.
    pub fn get(&self, key: RequestKey) -> Option<&Envelope> {
        self.pending.get(&key).map(|(envelope, _)| envelope)
    }

    pub fn remove(&mut self, caller: &Caller) -> Option<Envelope> {
        let key = RequestKey::of(caller);
        let (envelope, awaited) = self.pending.remove(&key)?;
        if let Some(awaited) = awaited {
            self.blocked.remove(&(awaited, key));
        }
        Some(envelope)
    }

    pub fn block(&mut self, key: RequestKey, on: Awaited) {
        if let Some((_, awaited)) = self.pending.get_mut(&key) {
            *awaited = Some(on);
            self.blocked.insert((on, key));
        }
    }

    /// True if any request waits for `awaited`.
    pub fn is_blocked_on(&self, awaited: Awaited) -> bool {
        self.blocked
            .range((awaited, RequestKey::MIN)..=(awaited, RequestKey::MAX))
            .next()
            .is_some()
    }

    /// The tenants that have a request that waits for memory.
    pub fn tenants_blocked_on_memory(&self) -> BTreeSet<TenantId> {
        let first = (Awaited::Memory(TenantId(i32::MIN)), RequestKey::MIN);
        let tenants = self
            .blocked
            .range(first..)
            .map_while(|(awaited, _)| match awaited {
                Awaited::Memory(tenant) => Some(*tenant),
                _ => None,
            });
        tenants.collect()
    }

    /// Returns the requests that waited for `awaited`, each with the name of its child. They stay
    /// pending.
    pub fn unblock(&mut self, awaited: Awaited) -> Vec<(Name, RequestKey)> {
        let waited = self.blocked.extract_if(
            (awaited, RequestKey::MIN)..=(awaited, RequestKey::MAX),
            |_| true,
        );
        let unblocked = waited.filter_map(|(_, key)| {
            let (envelope, awaited) = self.pending.get_mut(&key)?;
            *awaited = None;
            Some((
                envelope.tenant.name(envelope.message.addressee().clone()),
                key,
            ))
        });
        unblocked.collect()
    }

    #[cfg(test)]
    pub fn check_invariants(&self) {
        let blocked = self
            .pending
            .iter()
            .filter_map(|(key, (_, awaited))| Some(((*awaited)?, *key)));
        assert_eq!(
            blocked.collect::<BTreeSet<_>>(),
            self.blocked,
            "the index of blockers is out of date"
        );
    }
}

#[cfg(test)]
mod tests {
    use pawl_core::run::Message;

    use super::super::fixtures::{TENANT, caller, context, run_id};
    use super::*;

    #[test]
    fn unblocking_returns_only_the_requests_that_still_wait_for_that_blocker() {
        let mut requests = ChildRequests::default();
        let causes = [
            (1, Awaited::Catalog),
            (2, Awaited::Catalog),
            (3, Awaited::End(run_id(9))),
        ];
        let keys = causes.map(|(number, awaited)| {
            let envelope = context().envelope(TENANT, Message::Grant { to: caller(number) });
            let key = requests.add(&caller(number), envelope);
            requests.block(key, awaited);
            key
        });
        requests.remove(&caller(1));
        let unblocked: Vec<_> = requests
            .unblock(Awaited::Catalog)
            .into_iter()
            .map(|(_, key)| key)
            .collect();
        assert_eq!(unblocked, [keys[1]]);
        assert!(requests.has(&caller(2)) && requests.is_blocked_on(Awaited::End(run_id(9))));
        requests.check_invariants();
    }
}
