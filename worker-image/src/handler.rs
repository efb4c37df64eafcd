//! The interface between a session and the code that runs its tasks.

use futures::future::BoxFuture;
use pawl_protocol::{Failure, Payload};

use crate::attempt::Attempt;

/// Runs tasks.
pub trait Handler {
    /// Runs one attempt. Once it is to stop it should end soon, and not before its effects have.
    fn run(&self, attempt: Attempt) -> BoxFuture<'static, Result<Payload, Failure>>;
}
