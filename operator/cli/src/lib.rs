//! The `pawl` command: wiring, and what each subcommand does.
//!
//! Results go to stdout and progress to stderr. It exits 0 on success, 1 if the run or the call did not succeed, and 2
//! on bad input.

mod admin;
mod args;
mod client;
mod cluster;
mod files;
mod graph;
mod local;
mod manifest;
mod operator;
mod output;
mod replica;
mod runs;
mod screen;
mod traces;
mod tree;
mod ui;

use std::io::IsTerminal;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
pub use local::postgres::Postgres;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use pawl_protocol::{ApiError, Code, Reason, printable};
use tokio::runtime::{Builder, Runtime};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::args::{Args, Command};
use crate::manifest::Manifests;

/// An error that the user's input is to blame for.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadInput(String);

fn bad_input(message: impl Into<String>) -> anyhow::Error {
    BadInput(message.into()).into()
}

/// Runs the command on this process's command line.
pub fn main() -> ExitCode {
    let args = Args::parse();
    let own = if matches!(args.command, Command::Operator(_)) {
        Level::INFO
    } else {
        Level::WARN
    };
    // Libraries return the errors that matter, and we say what they mean.
    let targets = Targets::new().with_target("pawl", own);
    let logs = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
    let is_for_programs = own == Level::INFO && !std::io::stderr().is_terminal();
    tracing_subscriber::registry()
        .with(if is_for_programs {
            logs.json().flatten_event(true).boxed()
        } else {
            logs.boxed()
        })
        .with(targets)
        .init();
    // Each caller that waits for a run holds a connection.
    let _ = getrlimit(Resource::RLIMIT_NOFILE)
        .and_then(|(_, most)| setrlimit(Resource::RLIMIT_NOFILE, most.min(1 << 16), most));

    let ran = runtime(&args.command)
        .map_err(Into::into)
        .and_then(|runtime| runtime.block_on(run(args)));
    ran.unwrap_or_else(|error| {
        if error
            .downcast_ref::<std::io::Error>()
            .is_none_or(|error| error.kind() != std::io::ErrorKind::BrokenPipe)
        {
            eprintln!("error: {}", printable(&format!("{error:#}")));
        }
        error
            .downcast_ref()
            .and_then(hint)
            .into_iter()
            .for_each(output::note);
        let is_refused_input = error.downcast_ref::<ApiError>().is_some_and(|refusal| {
            matches!(
                refusal.code,
                Code::Invalid | Code::NotFound | Code::Conflict | Code::TooLarge
            )
        });
        ExitCode::from(if error.is::<BadInput>() || is_refused_input {
            2
        } else {
            1
        })
    })
}

/// What to do next about an error of the API.
fn hint(error: &ApiError) -> Option<String> {
    let hint = match (error.reason, error.code) {
        (Some(Reason::RunNotFound), _) => {
            return error
                .name
                .as_ref()
                .map(|name| format!("`pawl list -A --search {name}` looks in every namespace"));
        }
        (Some(Reason::TemplateNotFound), _) => {
            "`kubectl get workflowtemplates` shows which there are, and why one is not Ready; \
             `pawl dev` has those in its files"
        }
        (Some(Reason::NameInUse), _) => "give the new run another --name",
        (Some(Reason::MissingRight), _) => {
            "ask for a role that allows it: pawl-viewer, pawl-signaller, pawl-starter, \
             pawl-author or pawl-admin"
        }
        (_, Code::Unauthenticated) => {
            "log in to the cluster again, or with --server set PAWL_TOKEN"
        }
        _ => return None,
    };
    Some(hint.to_owned())
}

/// Only the operator has its cores to itself. In local mode Postgres and the workers need one, and a thread that has to
/// fight them for it costs more in wake-ups than it does work.
fn runtime(command: &Command) -> std::io::Result<Runtime> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = if matches!(command, Command::Operator(_)) {
        cores
    } else {
        (cores - 1).max(1)
    };
    Builder::new_multi_thread()
        .worker_threads(threads)
        .enable_all()
        .build()
}

async fn run(Args { command, target }: Args) -> Result<ExitCode> {
    match command {
        Command::Check { files } => {
            Manifests::read(&files, None, manifest::Use::Cluster)?.summarise(target.output)
        }
        Command::Run(run) if run.local => local::run(run, &target).await,
        Command::Run(run) => cluster::run(run, &target).await,
        Command::Dev(dev) => local::dev(dev, &target).await,
        Command::Operator(settings) => operator::run(*settings).await,
        Command::Admin(admin) => admin::run(admin, &target).await,
        Command::Graph(graph) => graph::run(graph, &target).await,
        Command::Ui(ui) => ui::run(ui, target).await,
        Command::Crds {
            editor_schema: true,
            ..
        } => output::print(pawl_crds::schema::for_editors()),
        Command::Crds {
            reference: true, ..
        } => output::print(pawl_crds::reference()),
        Command::Crds { .. } => output::print(pawl_crds::schema::crds()),
        Command::Completion { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "pawl", &mut script);
            output::print(String::from_utf8(script)?)
        }
        Command::Call(call) => runs::call(call, &target).await,
    }
}
