//! The `pawl` command. This file sets up the process and dispatches to a command.
//!
//! Imports point one way: from `commands`, to `server`, `client`, `manifest` and `terminal`, to
//! `options`, `release` and `error`.
//!
//! Results go to stdout, and progress to stderr. The exit code is 0 on success, 1 if the run or the
//! request did not succeed, and 2 on bad input.

mod args;
mod client;
mod commands;
mod error;
mod manifest;
mod options;
mod release;
mod server;
mod terminal;

use std::io::IsTerminal;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use pawl_protocol::printable;
use tokio::runtime::{Builder, Runtime};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::args::{Args, Command};
use crate::client::api::ApiClient;
use crate::commands::runs::action::Action;
use crate::commands::runs::select::{self, Selection};
use crate::commands::runs::{follow, records, send};
use crate::commands::{admin, check, crds, dev, files, graph, operator, run, ui};
use crate::error::{exit_code, hint};
use crate::terminal::print::{note, print};

/// Runs the command on this process's command line.
pub fn main() -> ExitCode {
    let args = Args::parse();
    let level = if matches!(args.command, Command::Operator(_)) {
        Level::INFO
    } else {
        Level::WARN
    };
    // Libraries' logs are dropped, because Pawl reports the errors that they return.
    let targets = Targets::new().with_target("pawl", level);
    let logs = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
    let is_for_programs = level == Level::INFO && !std::io::stderr().is_terminal();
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

    let result = runtime(&args.command)
        .map_err(Into::into)
        .and_then(|runtime| runtime.block_on(dispatch(args)));
    result.unwrap_or_else(|error| {
        print_error(&error);
        exit_code(&error)
    })
}

fn print_error(error: &anyhow::Error) {
    let is_broken_pipe = error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe);
    if !is_broken_pipe {
        eprintln!("error: {}", printable(&format!("{error:#}")));
    }
    if let Some(hint) = error.downcast_ref().and_then(hint) {
        note(hint);
    }
}

/// Builds the runtime. Every command but the operator leaves one core for Postgres and the workers,
/// because a thread that competes with them costs more in wake-ups than it gains.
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

async fn dispatch(Args { command, target }: Args) -> Result<ExitCode> {
    let format = target.output;
    let api = async || ApiClient::connect(&target).await;
    let apply = async |action, runs: Selection| runs.apply(&api().await?, action, format).await;
    match command {
        Command::Run(args) if args.local => run::local::run(args, &target).await,
        Command::Run(args) => run::cluster::run(args, &target).await,
        Command::Dev(args) => dev::run(args, &target).await,
        Command::Check(args) => check::run(args, format),
        Command::Start(args) => send::start(args, api().await?, &target).await,
        Command::Signal(args) => send::signal(args, &api().await?, format).await,
        Command::List(args) => select::list(args, &api().await?, format).await,
        Command::Get(args) => follow::get(args, api().await?, &target).await,
        Command::History { run } => records::history(&api().await?, &run, format).await,
        Command::Logs(args) => records::logs(args, &api().await?, format).await,
        Command::Files(command) => files::run(command, &api().await?, format).await,
        Command::Wait { run } => follow::wait(api().await?, &target, &run).await,
        Command::Cancel(runs) => apply(Action::Cancel, runs).await,
        Command::Terminate(runs) => apply(Action::Terminate, runs).await,
        Command::Pause(runs) => apply(Action::Pause, runs).await,
        Command::Resume(runs) => apply(Action::Resume, runs).await,
        Command::Retry(runs) => apply(Action::Retry, runs).await,
        Command::Delete(runs) => apply(Action::Delete, runs).await,
        Command::Rollback(args) => send::rollback(args, &api().await?, format).await,
        Command::Graph(args) => graph::run(args, &target).await,
        Command::Ui(args) => ui::run(args, target.clone()).await,
        Command::Admin(args) => admin::run(args, &target).await,
        Command::Crds(args) => crds::run(args),
        Command::Completion { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "pawl", &mut script);
            print(String::from_utf8(script)?)
        }
        Command::Operator(args) => operator::run(*args).await,
    }
}
