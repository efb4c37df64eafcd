//! `pawl dev`: serves the API on loopback, with no cluster.

use std::net::ToSocketAddrs;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use pawl_api::{Authorizer, Server};

use crate::error::bad_input;
use crate::manifest::{Environment, Manifests};
use crate::options::Target;
use crate::server::listener::listen;
use crate::server::local::{LOCAL, LocalReplica};
use crate::server::settings::ReplicaArgs;
use crate::terminal::print::note;

#[derive(clap::Args)]
pub(crate) struct DevArgs {
    /// Files or folders to apply; - is stdin
    files: Vec<PathBuf>,
    /// A loopback address to serve on
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7700")]
    listen: String,
    /// Keep the data here, so that running again resumes
    #[arg(long, value_name = "DIR", conflicts_with = "database_url")]
    data: Option<PathBuf>,
    /// Use this Postgres in place of a private one
    #[arg(long, value_name = "URL")]
    database_url: Option<String>,
    /// Keep files at this s3://, gs://, az:// or file:// URL, in place of the data folder
    #[arg(long = "files", value_name = "URL")]
    files_url: Option<String>,
    #[command(flatten)]
    replica: ReplicaArgs,
}

pub(crate) async fn run(args: DevArgs, target: &Target) -> Result<ExitCode> {
    let address = args
        .listen
        .to_socket_addrs()
        .ok()
        .and_then(|mut addresses| addresses.next())
        .filter(|address| address.ip().is_loopback());
    let address = address.ok_or_else(|| {
        bad_input(
            "--listen must be a loopback address and a port, such as 127.0.0.1:7700: this server \
             runs commands and asks for no credential",
        )
    })?;
    let manifests = if args.files.is_empty() {
        Manifests::default()
    } else {
        Manifests::read(&args.files, None, Environment::Local)?
    };
    let listener = listen(address)?;
    let stop = pawl_worker::stop_on_signal()?;
    let address = listener.local_addr()?;
    let name = if args.database_url.is_some() {
        format!("{}:{}", pawl_worker::host(), address.port())
    } else {
        LOCAL.to_owned()
    };
    let mut settings = args.replica.settings(
        name,
        args.replica
            .site
            .clone()
            .unwrap_or_else(|| LOCAL.to_owned()),
    )?;
    // No other replica can reach a private Postgres.
    settings.peers.take_if(|_| args.database_url.is_none());
    let mut local = LocalReplica::start(
        args.data.as_deref(),
        args.database_url,
        args.files_url,
        settings,
        target,
    )
    .await?;
    let mut server = None;
    let serving = async {
        local.apply(&manifests).await?;
        let local = &local;
        let workflows = futures::future::join_all(manifests.workflows().map(
            |(manifest, workflow)| async move {
                let ended = local
                    .follow(manifest, workflow, None, Duration::from_secs(3600))
                    .await;
                note(format!(
                    "{}: {}",
                    manifest.name,
                    ended.map_or_else(|error| error.to_string(), |view| view.phase.to_string())
                ));
            },
        ));
        for (manifest, workflow) in manifests.workflows() {
            local.attach(manifest, workflow).await?;
        }
        server = Some(Server::start(
            listener,
            None,
            local.engine.clone(),
            Authorizer::Local,
        ));
        note(format!("serving on http://{address}"));
        // The server keeps running after its Workflows have ended.
        let follow_forever = futures::future::join(workflows, std::future::pending::<()>());
        tokio::select! {
            _ = follow_forever => {}
            () = local.engine.stopped() => {}
        }
        bail!("the engine stopped")
    };
    let served: Option<Result<()>> = stop.run_until_cancelled(serving).await;
    local.stop(server).await;
    served.transpose().map(|_| ExitCode::SUCCESS)
}
