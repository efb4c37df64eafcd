//! Builds the paths of API requests from names that users give.

use anyhow::Result;
use pawl_protocol::limits;

use crate::error::bad_input;

/// Returns `name` if it is valid in a URL's path. `what` describes the name in the error.
pub(crate) fn path_segment<'a>(what: &str, name: &'a str) -> Result<&'a str> {
    limits::check_name(what, name)
        .map(|()| name)
        .map_err(bad_input)
}

pub(crate) fn run_path(run: &str, rest: &str) -> Result<String> {
    path_segment("run name", run).map(|run| format!("runs/{run}{rest}"))
}
