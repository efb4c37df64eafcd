//! `pawl check`: reports the problems in files without running them.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::error::bad_input;
use crate::manifest::{Environment, Manifests};
use crate::options::Format;
use crate::terminal::print::print_or;

#[derive(clap::Args)]
pub(crate) struct CheckArgs {
    /// Files or folders; - is stdin
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub(crate) fn run(args: CheckArgs, format: Option<Format>) -> Result<ExitCode> {
    let manifests = Manifests::read(&args.files, None, Environment::Cluster)?;
    let names: Vec<_> = manifests
        .0
        .iter()
        .map(|manifest| format!("{}/{}", manifest.kind, manifest.name))
        .collect();
    if names.is_empty() {
        return Err(bad_input(format!(
            "the files hold no resource of {}",
            pawl_crds::API_VERSION
        )));
    }
    print_or(format, &names, || {
        names
            .iter()
            .map(|name| format!("{name} is valid\n"))
            .collect()
    })
}
