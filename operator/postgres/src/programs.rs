//! Finds Postgres's programs on this machine.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

const MIN_VERSION: u32 = 15;

const INSTALL_HINT: &str = "install it (`apt-get install postgresql`, `dnf install \
    postgresql-server` or `brew install postgresql@17`), or set PAWL_POSTGRES_BIN to the folder \
    that has `initdb`";

/// Returns the folder of the newest Postgres on this machine, or of the version that `wanted`
/// names.
pub(super) fn find(wanted: Option<u32>) -> Result<PathBuf> {
    let folders: Vec<_> = match std::env::var_os("PAWL_POSTGRES_BIN") {
        Some(folder) => vec![folder.into()],
        None => {
            let packaged = [
                "/usr/lib/postgresql",
                "/usr",
                "/opt/homebrew/opt",
                "/usr/local/opt",
            ]
            .into_iter()
            .flat_map(std::fs::read_dir)
            .flatten()
            .flatten();
            std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
                .chain(packaged.map(|entry| entry.path().join("bin")))
                .collect()
        }
    };
    let real = |folder: &PathBuf| {
        Some(
            folder
                .join("initdb")
                .canonicalize()
                .ok()?
                .parent()?
                .to_owned(),
        )
    };
    let found = folders
        .iter()
        .filter_map(real)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .filter_map(|folder| {
            let version = String::from_utf8(
                Command::new(folder.join("initdb"))
                    .arg("--version")
                    .output()
                    .ok()?
                    .stdout,
            )
            .ok()?;
            let major: u32 = version
                .split(|c: char| !c.is_ascii_digit())
                .find(|part| !part.is_empty())?
                .parse()
                .ok()?;
            wanted
                .map_or(major >= MIN_VERSION, |wanted| major == wanted)
                .then_some((major, folder))
        });
    found
        .max()
        .map(|(_, folder)| folder)
        .with_context(|| match wanted {
            Some(wanted) => format!("this data needs Postgres {wanted}: {INSTALL_HINT}"),
            None => format!("local mode needs Postgres {MIN_VERSION} or later: {INSTALL_HINT}"),
        })
}
