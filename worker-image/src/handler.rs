//! The interface between a session and the code that runs its tasks.

use futures::future::BoxFuture;
use pawl_protocol::{Failure, Payload};

use crate::attempt::Attempt;

/// Runs tasks.
pub trait Handler {
    /// Runs one attempt. After [`Attempt::stop`] is cancelled, the future should end soon, but only
    /// once the attempt's side effects have stopped.
    fn run(&self, attempt: Attempt) -> BoxFuture<'static, Result<Payload, Failure>>;
}
