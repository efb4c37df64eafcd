//! A private Postgres, run from the machine's own programs.

mod programs;

use std::fs::{DirBuilder, File};
use std::io::{Read, Seek};
use std::os::unix::fs::DirBuilderExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use nix::sys::signal::{Signal, kill};
use nix::unistd::{Pid, Uid, User};
use tokio::time::sleep;

/// The data folder that the caller named cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadFolder(String);

const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// How long the supervisor of a killed Pawl gets to stop its Postgres.
const ORPHAN_GRACE: Duration = Duration::from_secs(3);

/// A Postgres that only this user can reach. The server stops when this value is dropped, or when
/// this process dies.
pub struct Postgres {
    supervisor: Child,
    socket: PathBuf,
    data: PathBuf,
    _in_use: File,
}

impl Postgres {
    /// Starts a server that keeps its data in `folder`, or else in a temporary folder.
    pub async fn start(folder: Option<&Path>) -> Result<Self> {
        let version = folder.and_then(|folder| {
            std::fs::read_to_string(folder.join("postgres/PG_VERSION"))
                .ok()?
                .trim()
                .parse()
                .ok()
        });
        let programs = programs::find(version)?;
        let account = account()?;
        let private = |prefix| {
            let mut builder = tempfile::Builder::new();
            builder
                .prefix(prefix)
                .permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            builder
        };
        let data_dir = match folder {
            Some(folder) => DirBuilder::new()
                .recursive(true)
                .mode(0o700)
                .create(folder)
                .and_then(|()| folder.canonicalize()),
            None => private("pawl-data-")
                .tempdir()
                .and_then(|folder| folder.keep().canonicalize()),
        };
        let data_dir =
            data_dir.map_err(|why| BadFolder(format!("cannot make the data folder: {why}")))?;
        let in_use = File::create(data_dir.join("pawl.lock"))
            .with_context(|| format!("cannot write in {}", data_dir.display()))?;
        in_use
            .try_lock()
            .map_err(|_| BadFolder(format!("another Pawl is using {}", data_dir.display())))?;
        let data = data_dir.join("postgres");
        let lock = stop_orphans(&data_dir, &data).await?;

        // A socket's path must be short, and accessible to the account that runs Postgres.
        let socket = private("pawl-socket-").tempdir_in("/tmp")?.keep();
        let mut log = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(data_dir.join("postgres.log"))?;
        log.set_len(0)?;
        let mut supervisor = Command::new("/bin/sh");
        supervisor
            .args(["-c", include_str!("supervisor.sh"), "pawl-postgres"])
            .env_clear()
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        supervisor
            .env("BIN", programs)
            .env("DATA_DIR", &data_dir)
            .env("RUN", &socket)
            .env("ACCOUNT", account)
            .env("KEEP", folder.map_or("", |_| "yes"));
        let supervisor = supervisor
            .stdin(Stdio::piped())
            .stdout(lock)
            .stderr(log.try_clone()?)
            .process_group(0)
            .spawn()?;

        let mut postgres = Self {
            supervisor,
            socket,
            data,
            _in_use: in_use,
        };
        while !std::fs::read_to_string(postgres.data.join("postmaster.pid"))
            .is_ok_and(|text| text.trim_end().ends_with("ready"))
        {
            if postgres.supervisor.try_wait()?.is_some() {
                let mut log_text = String::new();
                log.rewind()
                    .and_then(|()| log.read_to_string(&mut log_text))?;
                bail!(
                    "Postgres did not start:\n{}",
                    log_text[log_text.floor_char_boundary(log_text.len().saturating_sub(1500))..]
                        .trim()
                );
            }
            sleep(POLL_INTERVAL).await;
        }
        Ok(postgres)
    }

    /// Returns the URL of the server's database.
    pub fn url(&self) -> String {
        format!(
            "postgres:///postgres?user=pawl&port=5432&sslmode=disable&host={}",
            self.socket.display()
        )
    }

    /// Returns the data folder. Other files that are put there last as long as the database.
    pub fn folder(&self) -> &Path {
        self.data.parent().unwrap_or(&self.data)
    }

    /// Returns the folder of the newest Postgres's programs on this machine.
    pub fn programs() -> Result<PathBuf> {
        programs::find(None)
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        // `wait` first closes the supervisor's stdin, which tells the supervisor to stop.
        let _ = self.supervisor.wait();
    }
}

fn postmaster(data: &Path) -> Option<Pid> {
    let id: i32 = std::fs::read_to_string(data.join("postmaster.pid"))
        .ok()?
        .lines()
        .next()?
        .parse()
        .ok()?;
    (id > 0).then(|| Pid::from_raw(id))
}

/// Waits until no process of an earlier Postgres uses this data, and returns the lock that those
/// processes held.
async fn stop_orphans(data_dir: &Path, data: &Path) -> Result<File> {
    let lock = File::create(data_dir.join("postgres.lock"))?;
    let since = Instant::now();
    let mut was_signalled = false;
    while lock.try_lock().is_err() {
        if since.elapsed() > ORPHAN_GRACE && !std::mem::replace(&mut was_signalled, true) {
            let _ = postmaster(data).map(|postmaster| kill(postmaster, Signal::SIGQUIT));
        }
        if since.elapsed() > 10 * ORPHAN_GRACE {
            bail!("an earlier Postgres on {} will not stop", data.display());
        }
        sleep(POLL_INTERVAL).await;
    }
    let _ = std::fs::remove_file(data.join("postmaster.pid"));
    Ok(lock)
}

/// Returns the `UID:GID` to run Postgres as, which is empty if Postgres can run as this user.
fn account() -> Result<String> {
    if !Uid::effective().is_root() {
        return Ok(String::new());
    }
    let user = ["postgres", "nobody"]
        .into_iter()
        .find_map(|name| User::from_name(name).ok().flatten());
    user.map(|user| format!("{}:{}", user.uid, user.gid))
        .context("Postgres will not run as root, and there is no user `postgres` or `nobody`")
}
