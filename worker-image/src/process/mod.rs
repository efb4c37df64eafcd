//! Runs one attempt as a process group, with its input and result in files.

mod files;
mod group;
mod logs;
mod reaper;

use std::fs::File;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use encoding_rs::UTF_8;
use futures::{FutureExt, TryFutureExt};
use nix::sys::signal::Signal;
use pawl_protocol::{Failure, Payload, Program, Task, error_type, limits};
use serde::Deserialize;
use tokio::process::Command;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use self::files::AttemptFolder;
use self::group::ProcessGroup;
pub use self::logs::Logs;
use self::reaper::Reaper;
use crate::attempt::Attempt;
use crate::output;

/// The time between SIGTERM and SIGKILL.
const GRACE: Duration = Duration::from_secs(10);
/// How long to go on reading logs that a process outside the group keeps open.
const LOG_DRAIN_TIMEOUT: Duration = Duration::from_millis(500);
const KILLED: i32 = 128 + Signal::SIGKILL as i32;
/// The worker's own credentials, which are removed from an activity's environment.
const CREDENTIALS: [&str; 3] = ["PAWL_TOKEN", "PAWL_TOKEN_FILE", "PAWL_DATABASE_URL"];

/// Runs programs.
pub struct Runner {
    scratch: PathBuf,
    logs: Logs,
    reaper: Option<Reaper>,
    withheld: Vec<String>,
}

impl Runner {
    /// Creates a runner for a container, where all processes end with the worker. Attempts keep
    /// their files under `scratch`.
    pub fn in_container(scratch: PathBuf, logs: Logs) -> Self {
        Self {
            scratch,
            logs,
            reaper: None,
            withheld: Vec::new(),
        }
    }

    /// Creates a runner for any machine. Attempts' processes and files are removed when this
    /// process ends, even by `kill -9`.
    pub fn supervised(logs: Logs) -> std::io::Result<Self> {
        let scratch = tempfile::Builder::new()
            .prefix("pawl-tasks-")
            .tempdir()?
            .keep();
        Ok(Self {
            reaper: Some(Reaper::start(&scratch)?),
            scratch,
            logs,
            withheld: Vec::new(),
        })
    }

    /// Removes the variables in `withheld` from the environment of programs.
    pub fn withholding(self, withheld: Vec<String>) -> Self {
        Self { withheld, ..self }
    }

    pub(crate) async fn run(
        &self,
        program: &Program,
        attempt: &Attempt,
    ) -> Result<Payload, Failure> {
        let folder = AttemptFolder::create(&self.scratch, attempt.task())
            .map_err(|why| start_failed("write the attempt's files", why))?;
        attempt.unless_stopped(folder.fetch_inputs(attempt)).await?;
        let oom_kills_before = self.oom_kills();
        let mut tail = Vec::new();
        let status = self.execute(program, attempt, &folder, &mut tail).await;
        folder.send_checkpoint(attempt)?;
        match status? {
            status if status.success() => {
                let written = folder.read("output").map_err(|why| {
                    output::invalid(format!(
                        "the command succeeded, but $PAWL_OUTPUT cannot be read: {why}"
                    ))
                })?;
                let result = output::of_command(&written)?;
                attempt
                    .collect_result(folder.store_outputs(attempt).map_ok(|()| result))
                    .await
            }
            status if exit_code(status) == KILLED && self.oom_kills() > oom_kills_before => {
                Err(Failure::new(
                    error_type::OUT_OF_MEMORY,
                    "it was killed for going over the container's memory limit",
                ))
            }
            status => Err(failure(
                status,
                &folder.read("error").unwrap_or_default(),
                &tail,
            )),
        }
    }

    /// Runs the process until it ends or must stop, keeping the end of its stderr in `tail`.
    async fn execute(
        &self,
        program: &Program,
        attempt: &Attempt,
        folder: &AttemptFolder,
        tail: &mut Vec<u8>,
    ) -> Result<ExitStatus, Failure> {
        let mut command = command(program, attempt.task(), folder, &self.withheld)
            .map_err(|why| start_failed("write the attempt's files", why))?;
        let name = command
            .as_std()
            .get_program()
            .to_string_lossy()
            .into_owned();
        let mut child = command
            .spawn()
            .map_err(|why| start_failed(&format!("run {name}"), why))?;
        let group = ProcessGroup::of(&child, self.reaper.as_ref());

        let copying = self.logs.for_program(program).copy(
            attempt,
            child.stdout.take(),
            child.stderr.take(),
            tail,
        );
        let ended = CancellationToken::new();
        let waiting = async {
            let checkpoints = folder.follow_checkpoint(attempt).map(Err);
            let status = tokio::select! {
                // A process that has already exited has a result, even if the attempt is also
                // stopped.
                biased;
                status = child.wait() => {
                    status.map_err(|why| start_failed("wait for the process", why))
                }
                failure = attempt.unless_stopped(checkpoints) => failure,
            };
            if status.is_err() {
                let _ = timeout(GRACE, group.terminate(&mut child)).await;
            }
            // Background processes must not outlive their attempt.
            drop(group);
            ended.cancel();
            status
        };
        let logging = async {
            tokio::select! {
                () = copying => {}
                () = ended.cancelled().then(|()| sleep(LOG_DRAIN_TIMEOUT)) => {}
            }
        };
        tokio::join!(waiting, logging).0
    }

    /// Counts the container's processes that the kernel has killed for memory, in cgroup v2 or v1.
    fn oom_kills(&self) -> Option<u64> {
        let files = [
            "/sys/fs/cgroup/memory.events",
            "/sys/fs/cgroup/memory/memory.oom_control",
        ];
        let text = files
            .iter()
            .filter(|_| self.reaper.is_none())
            .find_map(|file| std::fs::read_to_string(file).ok())?;
        text.lines()
            .find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
    }
}

/// Returns the exit code as a shell would report it.
fn exit_code(status: ExitStatus) -> i32 {
    status
        .code()
        .or(status.signal().map(|signal| 128 + signal))
        .unwrap_or_default()
}

fn start_failed(what: &str, why: std::io::Error) -> Failure {
    Failure::new(error_type::START_FAILED, format!("cannot {what}: {why}"))
}

fn command(
    program: &Program,
    task: &Task,
    folder: &AttemptFolder,
    withheld: &[String],
) -> std::io::Result<Command> {
    let mut command = match (&program.script, program.command.split_first()) {
        (None, Some((name, arguments))) => {
            let mut command = Command::new(name);
            command.args(arguments);
            command
        }
        (script, _) => {
            let script = script.as_deref().unwrap_or_default();
            let path = folder.path("script");
            std::fs::write(&path, script)?;
            // Reading the `#!` line here works where the folder is `noexec`, and where a fork still
            // has the file open.
            let line = script
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("#!"))
                .map_or("sh -e", str::trim);
            let (interpreter, argument) = line
                .split_once([' ', '\t'])
                .map_or((line, None), |(name, rest)| (name, Some(rest.trim())));
            let mut command = Command::new(interpreter);
            command.args(argument).arg(path);
            command
        }
    };
    for name in withheld.iter().map(String::as_str).chain(CREDENTIALS) {
        command.env_remove(name);
    }
    command
        .envs(&program.env)
        .envs(files::PATHS.map(|(variable, name)| (variable, folder.path(name))))
        .env("PAWL_CONFIG", task.config.text())
        .env("PAWL_IDEMPOTENCY_KEY", task.idempotency_key.to_string())
        .envs(
            task.traceparent
                .iter()
                .map(|parent| ("TRACEPARENT", parent)),
        )
        .env("PAWL_ATTEMPT", task.number.to_string())
        .env("PAWL_ATTEMPT_ID", task.attempt.to_string())
        .stdin(File::open(folder.path("input"))?)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .process_group(0);
    Ok(command)
}

fn failure(status: ExitStatus, written: &[u8], stderr: &[u8]) -> Failure {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct ErrorFile {
        r#type: Option<String>,
        message: Option<String>,
        details: Option<Payload>,
        retryable: Option<bool>,
    }
    if written.len() > limits::PAYLOAD {
        return Failure::too_large("the failure");
    }
    let code = exit_code(status);
    let mut message = match String::from_utf8_lossy(stderr).trim() {
        "" => format!("exit code {code}"),
        stderr => format!("exit code {code}: {stderr}"),
    };
    let (written, ..) = UTF_8.decode(written);
    let written = serde_json::from_str(&written).unwrap_or_else(|why| {
        if !written.trim_ascii().is_empty() {
            message = format!("{message} ($PAWL_ERROR is not an error in JSON: {why})");
        }
        ErrorFile::default()
    });
    Failure {
        kind: written
            .r#type
            .unwrap_or_else(|| error_type::EXIT_CODE.to_owned()),
        message: written.message.unwrap_or(message),
        details: written
            .details
            .unwrap_or_else(|| Payload::of(&serde_json::json!({"exitCode": code}))),
        step: None,
        retryable: written.retryable.unwrap_or(true),
    }
}
