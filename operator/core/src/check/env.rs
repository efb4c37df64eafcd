//! Checks the names of environment variables, for a `pod` step and for a queue.

use std::collections::BTreeSet;

use serde_json::json;

use super::unevaluated::forbid_expressions;
use crate::problem::{FieldPath, Problems};

/// The variables, without their prefix `PAWL_`, that the operator or the worker sets after the
/// user's.
const RESERVED: &str = "SERVER CA TOKEN_FILE QUEUE SLOTS NAMESPACE HOST SCRATCH \
    INPUT OUTPUT ERROR CHECKPOINT FILES_IN FILES_OUT CONFIG IDEMPOTENCY_KEY ATTEMPT ATTEMPT_ID";

/// Checks the `names` of the entries of the `env` list at `path`.
pub fn check_env_names<'a>(
    names: impl Iterator<Item = &'a str>,
    path: &FieldPath,
    problems: &mut Problems,
) {
    let mut seen = BTreeSet::new();
    for (i, name) in names.enumerate() {
        let path = path.index(i).field("name");
        forbid_expressions(
            &json!(name),
            &path,
            "the name of a variable is not evaluated",
            problems,
        );
        if name.is_empty() || name.contains(['=', '\0']) {
            problems.add(&path, "is not the name of an environment variable");
        } else if !seen.insert(name) {
            problems.warn(
                &path,
                "an earlier entry has this name, and only one of them takes effect",
            );
        } else if name
            .strip_prefix("PAWL_")
            .is_some_and(|name| RESERVED.split(' ').any(|known| known == name))
        {
            problems.warn(
                &path,
                "Pawl sets this variable itself, which replaces this value",
            );
        }
    }
}
