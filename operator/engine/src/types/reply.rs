//! The outcome of one delivery of a request, and the channel that carries it back.

use pawl_protocol::ApiError;
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use crate::types::answer::Answer;

/// What came of an [`Request`].
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum RequestOutcome {
    Answered(Result<Answer, ApiError>),
    /// Its view is over, and it is for the next owner to answer.
    Moved,
    /// It may or may not have taken effect.
    InDoubt,
}

/// Where a fate goes. One that is dropped means [`RequestOutcome::Moved`].
#[derive(Debug)]
pub(crate) struct Reply(oneshot::Sender<RequestOutcome>);

impl Reply {
    pub(crate) fn new() -> (Self, oneshot::Receiver<RequestOutcome>) {
        let (sender, receiver) = oneshot::channel();
        (Self(sender), receiver)
    }

    pub(crate) fn send(self, fate: RequestOutcome) {
        // A caller may have stopped waiting.
        let _ = self.0.send(fate);
    }

    pub(crate) fn answer(self, answer: Result<Answer, ApiError>) {
        self.send(RequestOutcome::Answered(answer));
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.0.is_closed()
    }
}
