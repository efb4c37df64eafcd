//! Pawl through the interfaces that users have, on real processes, a real Postgres and a real
//! cluster.
#![allow(clippy::unwrap_used)]

mod activities;
mod admin;
mod api;
mod between_runs;
mod check;
mod children;
mod cli;
mod cluster;
mod deletion;
mod docs;
mod engine;
mod examples;
mod faults;
mod files;
mod formats;
mod fuzz;
mod large_commits;
mod load;
mod local;
mod observability;
mod openapi;
mod overload;
mod page;
mod queues;
mod recovery;
mod replicas;
mod retention;
mod schedules;
mod support;
mod temporal;
mod upgrade;
mod versions;
mod workers;
