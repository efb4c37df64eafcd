//! `pawl-worker`: runs commands and scripts, in a pool or as a task pod.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::Arc;

use anyhow::{Context, Result};
use nix::sys::signal::{SigSet, Signal, kill};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;
use pawl_worker::{Commands, Connection, Logs, OnStop, Runner, Session};

const USAGE: &str = "\
Usage: pawl-worker install DIR        copy this program into DIR
       pawl-worker pool ACTIVITIES    serve a queue with the activities in this JSON file
       pawl-worker task [ACTIVITIES]  run the one attempt that this pod is for

It finds its queue by PAWL_SERVER, PAWL_NAMESPACE and PAWL_QUEUE.";

fn main() -> Result<ExitCode> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["install", folder] => install(Path::new(folder))?,
        ["pool" | "task", _] | ["task"] if std::process::id() == 1 => return init(&arguments),
        [role @ ("pool" | "task"), activities] => work(Some(activities), role == "task")?,
        ["task"] => work(None, true)?,
        ["-h" | "--help"] => println!("{USAGE}"),
        _ => {
            eprintln!("{USAGE}");
            return Ok(ExitCode::from(2));
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn install(folder: &Path) -> Result<()> {
    std::fs::copy(std::env::current_exe()?, folder.join("pawl-worker"))
        .with_context(|| format!("cannot write to {}", folder.display()))?;
    Ok(())
}

/// Runs the worker as a child and reaps orphans, which a container's first process inherits.
fn init(arguments: &[String]) -> Result<ExitCode> {
    let worker = Pid::from_raw(
        Command::new(std::env::current_exe()?)
            .args(arguments)
            .spawn()?
            .id() as i32,
    );
    let signals = SigSet::from_iter([Signal::SIGCHLD, Signal::SIGTERM, Signal::SIGINT]);
    signals.thread_block()?;
    loop {
        match waitpid(None, Some(WaitPidFlag::WNOHANG))? {
            WaitStatus::Exited(pid, code) if pid == worker => {
                return Ok(ExitCode::from(code as u8));
            }
            WaitStatus::Signaled(pid, signal, _) if pid == worker => {
                return Ok(ExitCode::from(128 + signal as u8));
            }
            WaitStatus::StillAlive => match signals.wait()? {
                Signal::SIGCHLD => {}
                other => kill(worker, other)?,
            },
            _ => {}
        }
    }
}

#[tokio::main(flavor = "current_thread")]
async fn work(activities: Option<&str>, once: bool) -> Result<()> {
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_target(false)
        .init();
    let actions = match activities {
        Some(path) => serde_json::from_slice(
            &std::fs::read(path).with_context(|| format!("cannot read {path}"))?,
        )?,
        None => BTreeMap::new(),
    };
    let runner = match std::env::var_os("PAWL_SCRATCH") {
        Some(scratch) => Runner::in_container(scratch.into(), Logs::Private),
        None => Runner::supervised(Logs::Private)?,
    };
    let session = Session {
        transport: Arc::new(Connection::from_env()?),
        handler: Arc::new(Commands::new(Arc::new(runner), actions)),
        host: pawl_worker::host(),
        slots: pawl_worker::slots_from_env()?.unwrap_or(1),
        once,
        on_stop: OnStop::Drain,
    };
    Ok(session.run(pawl_worker::stop_on_signal()?).await?)
}
