//! The paths of the repository and of the built programs, and commands that run those programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A program that was built with this one, such as `pawl` or `examples/add`, or one at an absolute
/// path.
///
/// # Panics
/// If the program has not been built.
pub fn built(name: impl AsRef<Path>) -> PathBuf {
    let name = name.as_ref();
    let this = std::env::current_exe().unwrap_or_default();
    let found = this
        .ancestors()
        .skip(1)
        .take(2)
        .map(|folder| folder.join(name))
        .find(|path| path.is_file());
    found.unwrap_or_else(|| {
        panic!("{name:?} has not been built; `make test` and `make bench` build what they need")
    })
}

/// A path in the folder where `make released` has built the last release.
///
/// # Panics
/// If `PAWL_RELEASED` does not name that folder.
pub fn released(path: &str) -> PathBuf {
    let Some(folder) = std::env::var_os("PAWL_RELEASED") else {
        panic!("PAWL_RELEASED is not set; run `make test-upgrade`")
    };
    Path::new(&folder).join(path)
}

/// A command for a built program, with none of the caller's cluster, server or cloud credentials.
pub fn command(name: impl AsRef<Path>) -> Command {
    let mut command = Command::new(built(name));
    let is_ambient = |name: &str| {
        ["PAWL_", "AWS_", "GOOGLE_", "AZURE_", "OTEL_"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
    };
    for (name, _) in
        std::env::vars().filter(|(name, _)| is_ambient(name) && name != "PAWL_POSTGRES_BIN")
    {
        command.env_remove(name);
    }
    command
        .env("KUBECONFIG", "/dev/null")
        .env_remove("KUBERNETES_SERVICE_HOST")
        .stdin(Stdio::null());
    command
}
