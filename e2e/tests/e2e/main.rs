//! Pawl through the interfaces that users have, on real processes, a real Postgres and a real cluster.
#![allow(clippy::unwrap_used)]

mod activities;
mod api;
mod between_runs;
mod check;
mod cluster;
mod docs;
mod engine;
mod examples;
mod files;
mod local;
mod queues;
mod recovery;
mod support;
mod temporal;
mod workers;
