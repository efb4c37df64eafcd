//! The commands that start, read and control runs through the API.

pub(crate) mod action;
pub(crate) mod follow;
pub(crate) mod records;
pub(crate) mod select;
pub(crate) mod send;
