//! The list of subcommands. Each command defines its own arguments.

use clap::{Parser, Subcommand};

use crate::commands::admin::AdminArgs;
use crate::commands::check::CheckArgs;
use crate::commands::crds::CrdsArgs;
use crate::commands::dev::DevArgs;
use crate::commands::files::FilesCommand;
use crate::commands::graph::GraphArgs;
use crate::commands::operator::args::OperatorArgs;
use crate::commands::run::args::RunArgs;
use crate::commands::runs::follow::GetArgs;
use crate::commands::runs::records::LogsArgs;
use crate::commands::runs::select::{ListArgs, Selection};
use crate::commands::runs::send::{RollbackArgs, SignalArgs, StartArgs};
use crate::commands::ui::UiArgs;
use crate::options::Target;

/// Durable workflows for Kubernetes.
#[derive(Parser)]
#[command(
    name = "pawl",
    version,
    after_help = "Exits 0 on success, 1 if the run did not succeed, and 2 on bad input."
)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub target: Target,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Apply files, follow the Workflow in them, and print its output
    Run(RunArgs),
    /// Serve the API on this machine, with no cluster
    Dev(DevArgs),
    /// Check files without running them
    Check(CheckArgs),
    /// Start a template, and print the run's name
    Start(StartArgs),
    /// Send a signal to a run
    Signal(SignalArgs),
    /// List runs, newest first
    List(ListArgs),
    /// Show a run's steps, its vars, and what it waits for
    Get(GetArgs),
    /// Show all that has happened in a run
    History { run: String },
    /// Show what a run's activities have printed
    Logs(LogsArgs),
    /// Upload, list and download files
    #[command(subcommand)]
    Files(FilesCommand),
    /// Wait for a run to end, and print its output
    Wait { run: String },
    /// Stop a run, undoing its steps and running `finally`
    Cancel(Selection),
    /// Stop a run at once, with nothing undone
    Terminate(Selection),
    /// Let a run start nothing new
    Pause(Selection),
    /// Let a paused run go on
    Resume(Selection),
    /// Go on from what failed, redoing what was undone
    Retry(Selection),
    /// Delete an ended run for good, with its history, logs and files
    Delete(Selection),
    /// Undo back to a step, and run on from there
    Rollback(RollbackArgs),
    /// Print a run, a template or a file as a Mermaid flowchart
    Graph(GraphArgs),
    /// Open the web page, as yourself
    Ui(UiArgs),
    /// Halt, resume, verify, export, import, restore and promote
    Admin(AdminArgs),
    /// Print the CustomResourceDefinitions
    Crds(CrdsArgs),
    /// Print a script that completes commands, as in `source <(pawl completion bash)`
    Completion { shell: clap_complete::Shell },
    /// Run the operator, as the Helm chart does
    Operator(Box<OperatorArgs>),
}
