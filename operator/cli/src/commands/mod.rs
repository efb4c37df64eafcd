//! One module for each command, or for each family of commands, with its arguments.

pub(crate) mod admin;
pub(crate) mod check;
pub(crate) mod crds;
pub(crate) mod dev;
pub(crate) mod files;
pub(crate) mod graph;
pub(crate) mod operator;
pub(crate) mod run;
pub(crate) mod runs;
pub(crate) mod ui;
