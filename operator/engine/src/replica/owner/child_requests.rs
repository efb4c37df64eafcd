//! The requests for children that an owner has received and has not acted on yet.
//!
//! Each is still in the inbox, so the next view finds it there. A step that stops meanwhile withdraws its request here,
//! so the two messages need not keep their order while they wait for reads.

use std::collections::{BTreeMap, BTreeSet};

use pawl_core::run::Caller;
use pawl_protocol::{Nonce, RunId};

use crate::types::batch::Envelope;
use crate::types::ids::Name;

/// Tells one request from every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RequestKey(RunId, Nonce);

impl RequestKey {
    const MIN: Self = Self(RunId(uuid::Uuid::nil()), Nonce(0));
    const MAX: Self = Self(RunId(uuid::Uuid::max()), Nonce(u64::MAX));

    fn of(caller: &Caller) -> Self {
        Self(caller.run, caller.call)
    }
}

/// What a request waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Blocker {
    /// Its template is missing, or its namespace is halted.
    Catalog,
    /// The run that has its name is being cancelled, and must end first.
    End(RunId),
    /// The history of this run is being read, so that the run can be retried.
    Retry(RunId),
}

#[derive(Default)]
pub(super) struct ChildRequests {
    pending: BTreeMap<RequestKey, (Envelope, Option<Blocker>)>,
    blocked: BTreeSet<(Blocker, RequestKey)>,
}

impl ChildRequests {
    pub(super) fn add(&mut self, caller: &Caller, envelope: Envelope) -> RequestKey {
        let key = RequestKey::of(caller);
        self.pending.insert(key, (envelope, None));
        key
    }

    pub(super) fn has(&self, caller: &Caller) -> bool {
        self.pending.contains_key(&RequestKey::of(caller))
    }

    /// The request's message, unless it has been withdrawn.
    pub(super) fn get(&self, key: RequestKey) -> Option<&Envelope> {
        self.pending.get(&key).map(|(envelope, _)| envelope)
    }

    pub(super) fn remove(&mut self, caller: &Caller) -> Option<Envelope> {
        let key = RequestKey::of(caller);
        let (envelope, blocker) = self.pending.remove(&key)?;
        if let Some(blocker) = blocker {
            self.blocked.remove(&(blocker, key));
        }
        Some(envelope)
    }

    pub(super) fn block(&mut self, key: RequestKey, on: Blocker) {
        if let Some((_, blocker)) = self.pending.get_mut(&key) {
            *blocker = Some(on);
            self.blocked.insert((on, key));
        }
    }

    /// Whether any request waits for `blocker`.
    pub(super) fn is_blocked_on(&self, blocker: Blocker) -> bool {
        self.blocked
            .range((blocker, RequestKey::MIN)..=(blocker, RequestKey::MAX))
            .next()
            .is_some()
    }

    /// Gives the requests that waited for `blocker`, each with the name of its child. They stay pending.
    pub(super) fn unblock(&mut self, blocker: Blocker) -> Vec<(Name, RequestKey)> {
        let waited = self.blocked.extract_if(
            (blocker, RequestKey::MIN)..=(blocker, RequestKey::MAX),
            |_| true,
        );
        let unblocked = waited.filter_map(|(_, key)| {
            let (envelope, blocker) = self.pending.get_mut(&key)?;
            *blocker = None;
            Some((
                envelope.tenant.name(envelope.message.addressee().clone()),
                key,
            ))
        });
        unblocked.collect()
    }
}
