//! Names one execution of a step without using its idempotency key, so that the ledger can check
//! the keys too.

use serde::{Deserialize, Serialize};

/// The path from a run's root to a step, such as `s1-0-race-s3-`. Each generated step has its place
/// as its input.
///
/// A segment is a step's name, a loop's index, or a marker such as `race`, `retry` or `finally`.
/// Steps are numbered in the order of the definition.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Place(String);

impl Place {
    pub(super) fn join(&self, segment: &str) -> Self {
        Self(format!("{}{segment}-", self.0))
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn has(&self, marker: &str) -> bool {
        self.0.split('-').any(|segment| segment == marker)
    }

    /// Returns true for `outer` itself too.
    pub(super) fn is_within(&self, outer: &Self) -> bool {
        self.0.starts_with(&outer.0)
    }

    /// Returns true if this step is `target`, or comes after `target` in the definition.
    pub(super) fn is_at_or_after(&self, target: &str) -> bool {
        self.0.split('-').filter_map(step_number).max() >= step_number(target)
    }
}

pub(super) fn step_name(number: u32) -> String {
    format!("s{number}")
}

fn step_number(name: &str) -> Option<u32> {
    name.strip_prefix('s')?.parse().ok()
}
