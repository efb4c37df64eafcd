//! Runs one attempt as a process group, with its input and result in files.

mod logs;
mod reaper;

use std::fs::File;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use futures::FutureExt;
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use pawl_protocol::{Failure, Payload, Program, Task, error_type, limits};
use serde::Deserialize;
use tokio::process::Command;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

pub use self::logs::Logs;
use self::reaper::Reaper;

/// The time between SIGTERM and SIGKILL.
const GRACE: Duration = Duration::from_secs(10);
/// How long to go on reading logs that a process outside the group keeps open.
const LAST_LOGS: Duration = Duration::from_millis(500);
const KILLED: i32 = 128 + Signal::SIGKILL as i32;
/// What the worker has and its activities must not.
const CREDENTIALS: [&str; 3] = ["PAWL_TOKEN", "PAWL_TOKEN_FILE", "PAWL_DATABASE_URL"];

/// Runs programs.
pub struct Runner {
    scratch: PathBuf,
    logs: Logs,
    reaper: Option<Reaper>,
}

impl Runner {
    /// For a container, where all processes end with the worker. Attempts keep their files under `scratch`.
    pub fn in_container(scratch: PathBuf, logs: Logs) -> Self {
        Self { scratch, logs, reaper: None }
    }

    /// For any machine. Its processes and their files go when this process does, even by `kill -9`.
    pub fn supervised(logs: Logs) -> std::io::Result<Self> {
        let scratch = tempfile::Builder::new().prefix("pawl-tasks-").tempdir()?.keep();
        Ok(Self { reaper: Some(Reaper::start(&scratch)?), scratch, logs })
    }

    pub(crate) async fn run(
        &self,
        program: &Program,
        task: &Task,
        stop: CancellationToken,
    ) -> Result<Payload, Failure> {
        let cannot_start =
            |what: &str, why: std::io::Error| Failure::new(error_type::START_FAILED, format!("cannot {what}: {why}"));
        let files =
            tempfile::tempdir_in(&self.scratch).map_err(|why| cannot_start("make the attempt's folder", why))?;
        let mut command =
            command(program, task, files.path()).map_err(|why| cannot_start("write the attempt's files", why))?;
        let name = command.as_std().get_program().to_string_lossy().into_owned();
        let oom_kills_before = self.oom_kills();
        let mut child = command.spawn().map_err(|why| cannot_start(&format!("run {name}"), why))?;
        let group = Group::of(&child, self.reaper.as_ref());

        let mut tail = Vec::new();
        let copying = self.logs.copy(&task.step, child.stdout.take(), child.stderr.take(), &mut tail);
        let ended = CancellationToken::new();
        let waiting = async {
            let status = stop.run_until_cancelled(child.wait()).await;
            if status.is_none() {
                let _ = timeout(GRACE, group.terminate(&mut child)).await;
            }
            // What it left running must not outlive its attempt.
            drop(group);
            ended.cancel();
            status
        };
        let logging = async {
            tokio::select! {
                () = copying => {}
                () = ended.cancelled().then(|()| sleep(LAST_LOGS)) => {}
            }
        };
        let (status, ()) = tokio::join!(waiting, logging);
        match status
            .ok_or_else(crate::functions::cancelled)?
            .map_err(|why| cannot_start("wait for the process", why))?
        {
            status if status.success() => parse_result(&read_bounded(&files.path().join("output")), "$PAWL_OUTPUT"),
            status if exit_code(status) == KILLED && self.oom_kills() > oom_kills_before => Err(Failure::new(
                error_type::OUT_OF_MEMORY,
                "it was killed for going over the container's memory limit",
            )),
            status => Err(failure(status, &read_bounded(&files.path().join("error")), &tail)),
        }
    }

    /// How many of the container's processes the kernel has killed for memory, by cgroup v2 or v1.
    fn oom_kills(&self) -> Option<u64> {
        let files = ["/sys/fs/cgroup/memory.events", "/sys/fs/cgroup/memory/memory.oom_control"];
        let text =
            files.iter().filter(|_| self.reaper.is_none()).find_map(|file| std::fs::read_to_string(file).ok())?;
        text.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
    }
}

/// As a shell would give it.
fn exit_code(status: ExitStatus) -> i32 {
    status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or_default()
}

fn command(program: &Program, task: &Task, files: &Path) -> std::io::Result<Command> {
    let input = files.join("input");
    std::fs::write(&input, task.input.text())?;
    let mut command = match (&program.script, program.command.split_first()) {
        (None, Some((name, arguments))) => {
            let mut command = Command::new(name);
            command.args(arguments);
            command
        }
        (script, _) => {
            let (script, path) = (script.as_deref().unwrap_or_default(), files.join("script"));
            std::fs::write(&path, script)?;
            // Reading the `#!` line here works where the folder is `noexec`, and where a fork still has the file open.
            let line = script.lines().next().and_then(|line| line.strip_prefix("#!")).map_or("sh -e", str::trim);
            let (interpreter, argument) =
                line.split_once([' ', '\t']).map_or((line, None), |(name, rest)| (name, Some(rest.trim())));
            let mut command = Command::new(interpreter);
            command.args(argument).arg(path);
            command
        }
    };
    for name in CREDENTIALS {
        command.env_remove(name);
    }
    command
        .envs(&program.env)
        .env("PAWL_INPUT", &input)
        .env("PAWL_OUTPUT", files.join("output"))
        .env("PAWL_ERROR", files.join("error"))
        .env("PAWL_IDEMPOTENCY_KEY", task.idempotency_key.to_string())
        .env("PAWL_ATTEMPT", task.number.to_string())
        .env("PAWL_ATTEMPT_ID", task.attempt.to_string())
        .stdin(File::open(input)?)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .process_group(0);
    Ok(command)
}

/// A process group, which is killed when this is dropped.
struct Group<'a> {
    leader: Option<Pid>,
    reaper: Option<&'a Reaper>,
}

impl<'a> Group<'a> {
    fn of(child: &tokio::process::Child, reaper: Option<&'a Reaper>) -> Self {
        let leader = child.id().map(|id| Pid::from_raw(id as i32));
        reaper.zip(leader).inspect(|(reaper, leader)| reaper.watch(*leader, true));
        Self { leader, reaper }
    }

    /// Whether there was anything to signal.
    fn signal(&self, signal: impl Into<Option<Signal>>) -> bool {
        self.leader.is_some_and(|leader| killpg(leader, signal).is_ok())
    }

    /// Gives the whole group its grace: a shell may die at once while its child cleans up.
    async fn terminate(&self, child: &mut tokio::process::Child) {
        self.signal(Signal::SIGTERM);
        let _ = child.wait().await;
        while self.signal(None) {
            sleep(Duration::from_millis(20)).await;
        }
    }
}

impl Drop for Group<'_> {
    fn drop(&mut self) {
        self.signal(Signal::SIGKILL);
        self.reaper.zip(self.leader).inspect(|(reaper, leader)| reaper.watch(*leader, false));
    }
}

/// The file, or enough of it to show that it is over the limit. One that is not there is empty.
fn read_bounded(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(limits::PAYLOAD as u64 + 2).read_to_end(&mut bytes));
    }
    bytes
}

pub(crate) fn parse_result(bytes: &[u8], source: &str) -> Result<Payload, Failure> {
    match bytes.strip_suffix(b"\n").unwrap_or(bytes) {
        text if text.len() > limits::PAYLOAD => Err(Failure::too_large("the result")),
        text if text.trim_ascii().is_empty() => Ok(Payload::null()),
        text => Payload::parse(text)
            .map_err(|why| Failure::new(error_type::INVALID_OUTPUT, format!("{source} is not JSON: {why}"))),
    }
}

fn failure(status: ExitStatus, written: &[u8], stderr: &[u8]) -> Failure {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Written {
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
    let written = serde_json::from_slice(written).unwrap_or_else(|why| {
        if !written.trim_ascii().is_empty() {
            message = format!("{message} ($PAWL_ERROR is not an error in JSON: {why})");
        }
        Written::default()
    });
    Failure {
        kind: written.r#type.unwrap_or_else(|| error_type::EXIT_CODE.to_owned()),
        message: written.message.unwrap_or(message),
        details: written.details.unwrap_or_else(|| Payload::of(&serde_json::json!({"exitCode": code}))),
        step: None,
        retryable: written.retryable.unwrap_or(true),
    }
}
