//! A private Postgres, run from the machine's own programs.

use std::collections::BTreeSet;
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

use crate::bad_input;

const OLDEST: u32 = 15;
const POLL: Duration = Duration::from_millis(5);
/// How long the Postgres of a killed Pawl gets to be stopped by its keeper.
const LEFTOVER: Duration = Duration::from_secs(3);
const INSTALL: &str = "install it (`apt-get install postgresql`, `dnf install postgresql-server` or `brew install postgresql@17`), \
    or set PAWL_POSTGRES_BIN to the folder that has `initdb`";

/// A server that only this user can reach. It stops when this is dropped, or when this process dies.
pub struct Postgres {
    keeper: Child,
    socket: PathBuf,
    data: PathBuf,
    _in_use: File,
}

impl Postgres {
    /// Starts one whose data is kept in `folder`, or with none is temporary.
    pub async fn start(folder: Option<&Path>) -> Result<Self> {
        let version = folder.and_then(|folder| {
            std::fs::read_to_string(folder.join("postgres/PG_VERSION"))
                .ok()?
                .trim()
                .parse()
                .ok()
        });
        let (programs, account) = (programs(version)?, account()?);
        let private = |prefix| {
            let mut builder = tempfile::Builder::new();
            builder
                .prefix(prefix)
                .permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            builder
        };
        let home = match folder {
            Some(folder) => DirBuilder::new()
                .recursive(true)
                .mode(0o700)
                .create(folder)
                .and_then(|()| folder.canonicalize()),
            None => private("pawl-data-")
                .tempdir()
                .and_then(|folder| folder.keep().canonicalize()),
        };
        let home = home.map_err(|why| bad_input(format!("cannot make the data folder: {why}")))?;
        let in_use = File::create(home.join("pawl.lock"))
            .with_context(|| format!("cannot write in {}", home.display()))?;
        in_use
            .try_lock()
            .map_err(|_| bad_input(format!("another Pawl is using {}", home.display())))?;
        let data = home.join("postgres");
        let lock = end_leftovers(&home, &data).await?;

        // A socket's path must be short, and within reach of the account.
        let socket = private("pawl-socket-").tempdir_in("/tmp")?.keep();
        let mut log = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(home.join("postgres.log"))?;
        log.set_len(0)?;
        let mut keeper = Command::new("/bin/sh");
        keeper
            .args(["-c", include_str!("keeper.sh"), "pawl-postgres"])
            .env_clear()
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        keeper
            .env("BIN", programs)
            .env("HOME_DIR", &home)
            .env("RUN", &socket)
            .env("ACCOUNT", account)
            .env("KEEP", folder.map_or("", |_| "yes"));
        let keeper = keeper
            .stdin(Stdio::piped())
            .stdout(lock)
            .stderr(log.try_clone()?)
            .process_group(0)
            .spawn()?;

        let mut postgres = Self {
            keeper,
            socket,
            data,
            _in_use: in_use,
        };
        while !std::fs::read_to_string(postgres.data.join("postmaster.pid"))
            .is_ok_and(|text| text.trim_end().ends_with("ready"))
        {
            if postgres.keeper.try_wait()?.is_some() {
                let mut said = String::new();
                log.rewind().and_then(|()| log.read_to_string(&mut said))?;
                bail!(
                    "Postgres did not start:\n{}",
                    said[said.floor_char_boundary(said.len().saturating_sub(1500))..].trim()
                );
            }
            sleep(POLL).await;
        }
        Ok(postgres)
    }

    /// The URL of its database.
    pub fn url(&self) -> String {
        format!(
            "postgres:///postgres?user=pawl&port=5432&sslmode=disable&host={}",
            self.socket.display()
        )
    }

    /// The folder that has its data, where more can be kept for as long as that is.
    pub(crate) fn folder(&self) -> &Path {
        self.data.parent().unwrap_or(&self.data)
    }

    /// The folder of the newest Postgres's programs on this machine.
    pub fn programs() -> Result<PathBuf> {
        programs(None)
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        // Waiting closes its stdin first, which is what tells it to stop.
        let _ = self.keeper.wait();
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

/// Waits until no process of an earlier Postgres on this data is left, and gives the lock that says so.
async fn end_leftovers(home: &Path, data: &Path) -> Result<File> {
    let (lock, since, mut was_told) = (
        File::create(home.join("postgres.lock"))?,
        Instant::now(),
        false,
    );
    while lock.try_lock().is_err() {
        if since.elapsed() > LEFTOVER && !std::mem::replace(&mut was_told, true) {
            let _ = postmaster(data).map(|postmaster| kill(postmaster, Signal::SIGQUIT));
        }
        if since.elapsed() > 10 * LEFTOVER {
            bail!("an earlier Postgres on {} will not stop", data.display());
        }
        sleep(POLL).await;
    }
    let _ = std::fs::remove_file(data.join("postmaster.pid"));
    Ok(lock)
}

/// The `UID:GID` to run Postgres as, or nothing if it can run as this user.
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

/// The folder of the newest Postgres on this machine, or of the version that `wanted` names.
fn programs(wanted: Option<u32>) -> Result<PathBuf> {
    let folders: Vec<_> = match std::env::var_os("PAWL_POSTGRES_BIN") {
        Some(folder) => vec![folder.into()],
        None => {
            let packaged = [
                "/usr/lib/postgresql",
                "/usr",
                "/opt/homebrew/opt",
                "/usr/local/opt",
            ]
            .into_iter()
            .flat_map(std::fs::read_dir)
            .flatten()
            .flatten();
            std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
                .chain(packaged.map(|entry| entry.path().join("bin")))
                .collect()
        }
    };
    let real = |folder: &PathBuf| {
        Some(
            folder
                .join("initdb")
                .canonicalize()
                .ok()?
                .parent()?
                .to_owned(),
        )
    };
    let found = folders
        .iter()
        .filter_map(real)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .filter_map(|folder| {
            let version = String::from_utf8(
                Command::new(folder.join("initdb"))
                    .arg("--version")
                    .output()
                    .ok()?
                    .stdout,
            )
            .ok()?;
            let major: u32 = version
                .split(|c: char| !c.is_ascii_digit())
                .find(|part| !part.is_empty())?
                .parse()
                .ok()?;
            wanted
                .map_or(major >= OLDEST, |wanted| major == wanted)
                .then_some((major, folder))
        });
    found
        .max()
        .map(|(_, folder)| folder)
        .with_context(|| match wanted {
            Some(wanted) => format!("this data needs Postgres {wanted}: {INSTALL}"),
            None => format!("local mode needs Postgres {OLDEST} or later: {INSTALL}"),
        })
}
