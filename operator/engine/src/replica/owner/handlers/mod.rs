//! The operations that involve several parts of an owner. Imports point down this list.
//!
//! ```text
//! dispatch                   gets a request to its run, once that run is in memory
//! requests, messages         calls from users, and messages between runs
//! children, pods, leases     requests for children, reports of the pod launcher, and grants and results
//! starts, parking            new runs, and runs that enter or leave memory
//! turns                      gives a run an input, and acts on the result
//! tasks                      keeps the task index and the matchers in step with the runs
//! ```

pub(super) mod children;
pub(super) mod dispatch;
pub(super) mod leases;
mod messages;
pub(super) mod parking;
pub(super) mod pods;
pub(super) mod requests;
mod starts;
pub(super) mod tasks;
pub(super) mod turns;
