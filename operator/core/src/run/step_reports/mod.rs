//! Works out from a run's history what each step has done.
//!
//! The interpreter forgets a step's times, input and attempts as soon as it can. A [`StepReporter`]
//! replays the history, counts every execution and keeps only a few in full, so that its size does
//! not grow with the number of items in a loop.

mod attempts;
mod queries;
mod reporter;
mod shorten;
mod stats;

pub use reporter::StepReporter;
