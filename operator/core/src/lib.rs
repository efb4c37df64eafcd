//! Pawl's language and its interpreter. No I/O, clock, async, SQL or Kubernetes.
//!
//! ```text
//! JSON -> check -> Plan
//! Plan + State + Input -> decide -> Events -> evolve -> State + Effects
//! ```

pub mod check;
pub mod cron;
pub mod definition;
mod expr;
#[cfg(test)]
mod fixtures;
mod input_schema;
mod outline;
pub mod plan;
mod problem;
mod references;
pub mod run;
mod shape;
pub mod time;
