//! The engine as a library on a real Postgres, where its limits can be made small and its database
//! tampered with.

mod catalog;
mod commits;
mod files;
mod fixture;
mod limits;
mod parking;
mod quarantine;
