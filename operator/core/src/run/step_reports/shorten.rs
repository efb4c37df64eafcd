//! Shortens failures, so that a report stays small.

use pawl_protocol::{Failure, Payload, clipped};

const BRIEF_MESSAGE: usize = 300;

pub(super) fn shortened(error: &Failure, max: usize) -> Failure {
    let details = Some(&error.details)
        .filter(|details| details.size() <= max)
        .cloned()
        .unwrap_or_default();
    let kind = clipped(&error.kind, max);
    let message = clipped(&error.message, max);
    Failure {
        kind,
        message,
        details,
        step: error.step.clone(),
        retryable: error.retryable,
    }
}

pub(super) fn brief(error: &Failure) -> Failure {
    Failure {
        details: Payload::null(),
        ..shortened(error, BRIEF_MESSAGE)
    }
}
