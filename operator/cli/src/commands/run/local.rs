//! `pawl run --local`: runs a Workflow in this process.

use std::process::ExitCode;

use anyhow::{Result, bail};
use console::Term;
use pawl_engine::Settings;

use super::args::RunArgs;
use crate::manifest::{Environment, Manifests};
use crate::options::Target;
use crate::server::local::{LOCAL, LocalReplica, POLL_INTERVAL};
use crate::terminal::print::print_outcome;
use crate::terminal::screen::Screen;

pub(crate) async fn run(args: RunArgs, target: &Target) -> Result<ExitCode> {
    let manifests = Manifests::read(&args.files, args.input, Environment::Local)?;
    let (manifest, workflow) = manifests.only_workflow()?;
    let stop = pawl_worker::stop_on_signal()?;
    let mut local = LocalReplica::start(
        args.data.as_deref(),
        None,
        None,
        Settings::new(LOCAL),
        target,
    )
    .await?;
    let following = async {
        local.apply(&manifests).await?;
        let screen = Screen::on(Term::stderr());
        let pause = if screen.is_some() {
            POLL_INTERVAL
        } else {
            5 * POLL_INTERVAL
        };
        local.follow(manifest, workflow, screen, pause).await
    };
    let ended = stop.run_until_cancelled(following).await;
    local.stop(None).await;
    match (ended, args.data) {
        (Some(view), _) => print_outcome(&view?, target.output),
        (None, Some(_)) => bail!("interrupted; the same command resumes the run"),
        (None, None) => bail!("interrupted; with --data, a run can be resumed"),
    }
}
