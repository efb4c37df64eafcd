//! The rule by which a caller sends a request again. The router and the simulation's callers both
//! follow it.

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

/// Decides what follows `outcome`. Before a retry, it marks `request` as one that an owner may have
/// seen already.
pub(crate) fn decide_retry(request: &mut Request, outcome: RequestOutcome) -> RetryDecision {
    match outcome {
        RequestOutcome::Answered(answer) => RetryDecision::Answered(answer),
        RequestOutcome::InDoubt if !request.is_repeatable() => RetryDecision::GiveUp,
        RequestOutcome::InDoubt | RequestOutcome::Moved => {
            request.mark_repeated();
            RetryDecision::Retry
        }
    }
}

#[cfg(test)]
mod tests {
    use pawl_core::run::{Input, SignalKey};
    use pawl_protocol::Payload;

    use super::*;
    use crate::types::ids::TenantId;

    fn signal(key: Option<SignalKey>) -> Request {
        Request::ApplyInput {
            name: TenantId(1).name("run"),
            only: None,
            input: Input::Signal {
                name: "go".into(),
                payload: Payload::default(),
                key,
            },
        }
    }

    #[test]
    fn a_signal_in_doubt_is_sent_again_only_if_it_has_a_key() {
        let key = SignalKey::Request(uuid::Uuid::nil());
        let with_key = decide_retry(&mut signal(Some(key)), RequestOutcome::InDoubt);
        let without_key = decide_retry(&mut signal(None), RequestOutcome::InDoubt);
        assert!(matches!(with_key, RetryDecision::Retry));
        assert!(matches!(without_key, RetryDecision::GiveUp));
    }

    #[test]
    fn a_request_that_had_no_effect_is_always_sent_again() {
        let decision = decide_retry(&mut signal(None), RequestOutcome::Moved);
        assert!(matches!(decision, RetryDecision::Retry));
    }
}
