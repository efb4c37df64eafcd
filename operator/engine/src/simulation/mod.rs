//! Runs the real [`Replica`](crate::replica::Replica) code of three processes on a simulated clock,
//! network and database, all driven by one seed.
//!
//! ```text
//! scenario -> callers, workers, faults -> driver -> Replica
//!                                           |
//!                                           +-> model_store (the rows) -> ledger (the guarantees)
//! ```
//!
//! Each seed generates its own workflows in `plans`. `coverage` records which features a seed has
//! really exercised, and `sql_comparison` checks the model of the store against Postgres.
//!
//! `PAWL_SEEDS=FIRST..END` picks the seeds. With `--nocapture`, each seed prints a digest of all
//! the history that it stored, which a refactoring must leave unchanged. `PAWL_TRACE=1` also prints
//! its definitions and events.

mod callers;
mod catalog;
mod coverage;
mod driver;
mod events;
mod faults;
mod ledger;
mod model_store;
mod participants;
mod place;
mod plans;
mod scenario;
mod sql_comparison;
mod step_ledger;
mod tests;
mod trace;
mod workers;
mod world;
