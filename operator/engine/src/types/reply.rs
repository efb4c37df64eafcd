//! The outcome of one delivery of a request, and the channel that carries it back.

use pawl_protocol::ApiError;
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use crate::types::answer::Answer;

/// The outcome of one delivery of a request.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum RequestOutcome {
    Answered(Result<Answer, ApiError>),
    /// The request had no effect, because its view has ended. The next owner must answer it.
    Moved,
    /// The request may or may not have taken effect.
    InDoubt,
}

/// The channel for a request's outcome. Dropping a reply means [`RequestOutcome::Moved`].
#[derive(Debug)]
pub(crate) struct Reply(oneshot::Sender<RequestOutcome>);

impl Reply {
    pub(crate) fn new() -> (Self, oneshot::Receiver<RequestOutcome>) {
        let (sender, receiver) = oneshot::channel();
        (Self(sender), receiver)
    }

    pub(crate) fn send(self, outcome: RequestOutcome) {
        // A caller may have stopped waiting.
        let _ = self.0.send(outcome);
    }

    pub(crate) fn answer(self, answer: Result<Answer, ApiError>) {
        self.send(RequestOutcome::Answered(answer));
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.0.is_closed()
    }
}
