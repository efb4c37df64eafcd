//! The rule by which a caller sends a request again. The router and the simulation's callers both follow it.

use pawl_protocol::ApiError;

use crate::types::answer::Answer;
use crate::types::reply::RequestOutcome;
use crate::types::request::Request;

/// A caller's next move after one delivery of a request.
#[derive(Debug)]
pub(crate) enum RetryDecision {
    /// The owner has answered, so the call is over.
    Answered(Result<Answer, ApiError>),
    /// The request is safe to send again.
    Retry,
    /// The request may have taken effect, and a second delivery could apply it twice.
    GiveUp,
}

/// Decides what follows `outcome`. Before a retry, it marks `request` as one that an owner may have seen already.
pub(crate) fn decide_retry(request: &mut Request, outcome: RequestOutcome) -> RetryDecision {
    match outcome {
        RequestOutcome::Answered(answer) => RetryDecision::Answered(answer),
        RequestOutcome::InDoubt if !request.is_repeatable() => RetryDecision::GiveUp,
        RequestOutcome::InDoubt | RequestOutcome::Moved => {
            request.repeat();
            RetryDecision::Retry
        }
    }
}
