//! Workers that are written with Temporal's SDKs.

use std::fmt::Display;
use std::process::{Command, Stdio};

use crate::programs::repository;

/// A command that becomes the worker in `file`, a `.py` or `.ts` path in the repository. It serves
/// `queue` in the namespace `default` of the `pawl dev` at `address`, and needs `e2e/bin/need
/// sdks`.
pub fn sdk_worker(file: &str, address: impl Display, queue: &str) -> Command {
    let mut command = Command::new(repository("e2e/sdks/run"));
    configure_sdk(command.arg(repository(file)), address, "default", queue);
    command
}

/// Points the SDK in `command` at a queue, with none of the caller's own Temporal settings or
/// proxies.
pub fn configure_sdk(command: &mut Command, address: impl Display, namespace: &str, queue: &str) {
    let is_inherited =
        |name: &String| name.starts_with("TEMPORAL_") || name.to_lowercase().ends_with("_proxy");
    for name in std::env::vars().map(|(name, _)| name).filter(is_inherited) {
        command.env_remove(name);
    }
    command
        .env("TEMPORAL_CONFIG_FILE", repository("e2e/sdks/absent.toml"))
        .env("TEMPORAL_ADDRESS", address.to_string())
        .env("TEMPORAL_NAMESPACE", namespace)
        .env("TEMPORAL_TASK_QUEUE", queue)
        .stdin(Stdio::null());
}
