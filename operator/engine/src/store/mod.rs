//! All of the engine's SQL. [`Store`](connection::Store) holds the connections, and each other file
//! has the statements for one subject.

pub(crate) mod catalog;
pub(crate) mod connection;
mod deletion;
pub(crate) mod error;
mod export;
pub(crate) mod files;
#[cfg(test)]
mod golden;
mod installation;
mod load;
pub(crate) mod members;
pub(crate) mod migrations;
pub(crate) mod ownership;
mod reads;
mod retention;
pub(crate) mod rewinds;
mod statement;
mod time;
mod verify;
