//! Reads a run's events for the ledger.

use pawl_core::run::{Entry, Event};
use pawl_protocol::HistoryEvent;
use serde::de::DeserializeOwned;

pub(super) fn field<T: DeserializeOwned>(event: &HistoryEvent, name: &str) -> Option<T> {
    event.data.get(name)?.decode().ok()
}

/// The public history leaves this event out, so it is recognised by its stored form.
pub(super) fn is_end_of_rewind(event: &Event) -> bool {
    serde_json::to_value(event).is_ok_and(|stored| stored == "Rewound")
}

/// Splits an entry as far as it goes, so that the state can be checked between its events.
pub(super) fn single_events(entry: &Entry) -> Vec<Entry> {
    match entry.halves() {
        Some(halves) => halves.iter().flat_map(single_events).collect(),
        None => vec![entry.clone()],
    }
}
