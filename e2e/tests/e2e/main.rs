//! Pawl through the interfaces that users have, on real processes, a real Postgres and a real cluster.
#![allow(clippy::unwrap_used)]

mod api;
mod between_runs;
mod check;
mod cluster;
mod docs;
mod engine;
mod examples;
mod local;
mod recovery;
mod support;
mod workers;
