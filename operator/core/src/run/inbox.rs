//! The signals that no step has taken yet, and the keys of the signals that have been received.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use pawl_protocol::{ApiError, Code, Payload, limits};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// Limit on the request keys that are remembered, so that an endless run stays small.
const RECENT_KEYS: usize = 10_000;

/// The key by which a signal that is sent again is recognized and ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SignalKey {
    /// A digest of an `Idempotency-Key`.
    Request(Uuid),
    /// An id in `spec.signals`.
    Resource(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Inbox {
    /// The unread signals by name, and then in order of arrival.
    pub unread: BTreeMap<Arc<str>, BTreeMap<u64, Payload>>,
    pub next: u64,
    count: usize,
    pub bytes: usize,
    recent: VecDeque<Uuid>,
    pub delivered: BTreeSet<String>,
}

impl Inbox {
    pub(super) fn has_received(&self, key: &SignalKey) -> bool {
        match key {
            SignalKey::Request(digest) => self.recent.contains(digest),
            SignalKey::Resource(id) => self.delivered.contains(id),
        }
    }

    pub(super) fn check_capacity(&self, payload: &Payload) -> Result<(), ApiError> {
        if self.count >= limits::UNREAD_SIGNALS {
            return Err(
                Code::Overloaded.with_message("the run is at the limit of 10,000 unread signals")
            );
        }
        if self.bytes + payload.size() > limits::UNREAD_BYTES {
            return Err(Code::Overloaded
                .with_message("the run is at the limit of 64 MiB of unread signals"));
        }
        Ok(())
    }

    pub(super) fn add(&mut self, name: &Arc<str>, payload: &Payload, key: Option<&SignalKey>) {
        self.unread
            .entry(name.clone())
            .or_default()
            .insert(self.next, payload.clone());
        self.next += 1;
        self.count += 1;
        self.bytes += payload.size();
        match key {
            Some(SignalKey::Request(digest)) => self.recent.push_back(*digest),
            Some(SignalKey::Resource(id)) => drop(self.delivered.insert(id.clone())),
            None => {}
        }
        if self.recent.len() > RECENT_KEYS {
            self.recent.pop_front();
        }
    }

    pub(super) fn take(&mut self, name: &str, number: u64) -> Payload {
        let payload = self
            .unread
            .get_mut(name)
            .and_then(|signals| signals.remove(&number));
        let payload = payload.expect("events take only signals that are unread");
        if self.unread[name].is_empty() {
            self.unread.remove(name);
        }
        self.count -= 1;
        self.bytes -= payload.size();
        payload
    }
}
