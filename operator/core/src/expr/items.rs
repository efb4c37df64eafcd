//! The items of a `forEach`, as history and snapshots store them.

use pawl_protocol::{Json, Payload};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Items {
    /// A list whose items keep the text of their numbers.
    #[serde(rename = "ExactList")]
    List(Payload),
    /// A list whose items have their numbers rounded to 64 bits. Only runs from an earlier release
    /// have such a list, and their idempotency keys depend on the rounding.
    #[serde(rename = "List")]
    RoundedList(Payload),
    Range(u64),
}

impl Items {
    pub(crate) fn get(&self, index: u64) -> Payload {
        match self {
            Self::List(list) => Payload::of(&elements(list).get(index as usize)),
            Self::RoundedList(list) => {
                Payload::of(&list.value().ok().and_then(|list| list.get(index as usize)))
            }
            Self::Range(_) => Payload::of(&index),
        }
    }

    pub(crate) fn count(&self) -> u64 {
        match self {
            Self::List(list) | Self::RoundedList(list) => elements(list).len() as u64,
            Self::Range(count) => *count,
        }
    }

    /// Returns the size of the list in bytes.
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::List(list) | Self::RoundedList(list) => list.size(),
            Self::Range(_) => 0,
        }
    }
}

fn elements(list: &Payload) -> &[Json] {
    match list.json() {
        Ok(Json::List(elements)) => elements,
        _ => &[],
    }
}
