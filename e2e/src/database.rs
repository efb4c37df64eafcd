//! A real Postgres on loopback, reached over TLS: alone, with a synchronous standby, or behind
//! PgBouncer.

use std::fs::File;
use std::io::Write;
use std::net::{SocketAddr, TcpStream};
use std::os::unix::fs::{OpenOptionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use nix::sys::signal::Signal;
use nix::unistd::{Uid, User};
use tempfile::TempDir;

use crate::ports::free_address;
use crate::process::Process;

/// One Postgres server. All methods block.
pub struct Database {
    pooler: Option<(Process, SocketAddr)>,
    server: Option<Process>,
    /// The address of the server itself, not of its pooler.
    pub address: SocketAddr,
    password: String,
    folder: TempDir,
}

/// Postgres and PgBouncer will not run as root.
fn account() -> Result<Option<User>> {
    Ok(if Uid::effective().is_root() {
        User::from_name("nobody")?
    } else {
        None
    })
}

fn unprivileged(program: impl AsRef<Path>) -> Result<Command> {
    let mut command = Command::new(program.as_ref());
    command.env_clear().current_dir("/").stdin(Stdio::null());
    if let Some(user) = account()? {
        command.uid(user.uid.as_raw()).gid(user.gid.as_raw());
    }
    Ok(command)
}

fn chown_to_server(path: &Path) -> Result<()> {
    Ok(chown(path, account()?.map(|user| user.uid.as_raw()), None)?)
}

fn finish(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    ensure!(
        output.status.success(),
        "{:?}: {}",
        command.get_program(),
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

fn until(what: &str, mut holds: impl FnMut() -> Result<bool>) -> Result<()> {
    let since = Instant::now();
    while !holds()? {
        if since.elapsed() > Duration::from_secs(120) {
            bail!("gave up waiting for {what}");
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    Ok(())
}

impl Database {
    /// True in the pass of the tests that goes through PgBouncer.
    pub fn is_pooled() -> bool {
        std::env::var_os("PAWL_TEST_POOLER").is_some()
    }

    /// Starts a server with an empty database.
    pub fn start() -> Result<Self> {
        let mut database = Self::without_data(uuid::Uuid::new_v4().simple().to_string())?;
        let pair = rcgen::generate_simple_self_signed(["localhost".to_owned()])?;
        let options =
            "--username pawl --auth scram-sha-256 --encoding UTF8 --no-locale --no-sync --pwfile";
        let password = database.write("password", &database.password)?;
        finish(
            database
                .tool("initdb")?
                .args(options.split(' '))
                .arg(password)
                .arg(database.path("data")),
        )?;
        database.write("data/server.crt", &pair.cert.pem())?;
        database.write("data/server.key", &pair.signing_key.serialize_pem())?;
        database.write(
            "data/pg_hba.conf",
            "hostssl all,replication pawl 127.0.0.1/32 scram-sha-256",
        )?;
        let settings = "ssl = on\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\nshared_buffers = 256MB\n\
                        max_wal_size = 2GB\nwal_keep_size = 128MB\nautovacuum_naptime = 5s\nwal_retrieve_retry_interval = 100ms";
        database.write("data/postgresql.conf", settings)?;
        database.resume()?;
        if Self::is_pooled() {
            database.start_pooler()?;
        }
        Ok(database)
    }

    fn without_data(password: String) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        chown_to_server(folder.path())?;
        Ok(Self {
            pooler: None,
            server: None,
            address: free_address()?,
            password,
            folder,
        })
    }

    /// Copies this server. With `is_standby`, the copy is a synchronous standby, which every commit
    /// here waits for.
    pub fn copy(&self, is_standby: bool) -> Result<Self> {
        let mut copy = Self::without_data(self.password.clone())?;
        let mut backup = self.tool("pg_basebackup")?;
        backup
            .args([
                "--dbname",
                &self.url_at(self.address),
                "--checkpoint=fast",
                "--no-sync",
                "--pgdata",
            ])
            .arg(copy.path("data"));
        finish(backup.args(is_standby.then_some("--write-recovery-conf")))?;
        copy.resume()?;
        if is_standby {
            until("the standby", || {
                Ok(self
                    .query("SELECT count(*) FROM pg_stat_replication WHERE state = 'streaming'")?
                    != "0")
            })?;
            self.set("synchronous_standby_names", "*")?;
        }
        Ok(copy)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, content: &str) -> Result<PathBuf> {
        let path = self.path(name);
        writeln!(
            File::options()
                .create(true)
                .write(true)
                .truncate(true)
                .mode(0o600)
                .open(&path)?,
            "{content}"
        )?;
        chown_to_server(&path).map(|()| path)
    }

    /// One of Postgres's programs.
    pub fn tool(&self, name: &str) -> Result<Command> {
        unprivileged(pawl_postgres::Postgres::programs()?.join(name))
    }

    fn start_pooler(&mut self) -> Result<()> {
        let address = free_address()?;
        let home = self.folder.path().display();
        let port = self.address.port();
        self.write("users", &format!(r#""pawl" "{}""#, self.password))?;
        // Handing out connections in turn shows up any state that is left on one.
        let settings = format!(
            "[databases]\npostgres = host=127.0.0.1 port={port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {}\n\
             unix_socket_dir =\npool_mode = transaction\nserver_round_robin = 1\nserver_login_retry = 0.1\n\
             auth_type = scram-sha-256\nauth_file = {home}/users\nserver_tls_sslmode = require\nclient_tls_sslmode = require\n\
             client_tls_key_file = {home}/data/server.key\nclient_tls_cert_file = {home}/data/server.crt",
            address.port()
        );
        let mut pooler = unprivileged("/usr/sbin/pgbouncer")?;
        let pooler = Process::spawn(
            pooler
                .arg("--quiet")
                .arg(self.write("pgbouncer.ini", &settings)?),
        )?;
        self.pooler = Some((pooler, address));
        until("PgBouncer", || Ok(TcpStream::connect(address).is_ok()))
    }

    /// The URL to give to Pawl, which leads through PgBouncer if there is one.
    pub fn url(&self) -> String {
        self.url_at(
            self.pooler
                .as_ref()
                .map_or(self.address, |(_, address)| *address),
        )
    }

    /// The URL of the database through `address`. The same credentials work for any copy.
    pub fn url_at(&self, address: SocketAddr) -> String {
        format!(
            "postgres://pawl:{}@localhost:{}/postgres?sslmode=require",
            self.password,
            address.port()
        )
    }

    /// The path of the server's certificate.
    pub fn certificate(&self) -> PathBuf {
        self.path("data/server.crt")
    }

    /// Runs `statements`, and returns the output of `psql`.
    pub fn query(&self, statements: &str) -> Result<String> {
        finish(self.tool("psql")?.args([
            "-XAtq",
            "-v",
            "ON_ERROR_STOP=1",
            "-c",
            statements,
            &self.url_at(self.address),
        ]))
    }

    /// Changes a setting, at once.
    pub fn set(&self, name: &str, value: &str) -> Result<()> {
        self.query(&format!("ALTER SYSTEM SET {name} = '{value}'"))?;
        self.query("SELECT pg_reload_conf()").map(drop)
    }

    /// Makes a standby the primary.
    pub fn promote(&self) -> Result<()> {
        self.query("SELECT pg_promote()").map(drop)
    }

    /// Kills the server, as a crash would.
    pub fn crash(&mut self) {
        self.server = None;
    }

    /// Starts the server on its existing data. Postgres refuses to start while a crashed server's
    /// processes are still ending.
    pub fn resume(&mut self) -> Result<()> {
        until("Postgres", || {
            if self.server.as_mut().map_or(Ok(true), |server| {
                server.0.try_wait().map(|status| status.is_some())
            })? {
                let mut postgres = self.tool("postgres")?;
                postgres
                    .arg("-D")
                    .arg(self.path("data"))
                    .args(["-p", &self.address.port().to_string()]);
                self.server = Some(Process::spawn(
                    postgres.stderr(File::create(self.path("log"))?),
                )?);
            }
            let status =
                std::fs::read_to_string(self.path("data/postmaster.pid")).unwrap_or_default();
            let is_own = status.lines().next()
                == Some(
                    &self
                        .server
                        .as_ref()
                        .context("no server")?
                        .0
                        .id()
                        .to_string(),
                );
            Ok(is_own && status.trim_end().ends_with("ready"))
        })
        .with_context(|| std::fs::read_to_string(self.path("log")).unwrap_or_default())
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        // Unlike SIGKILL, this leaves no shared memory behind.
        if let Some(server) = self
            .server
            .as_mut()
            .filter(|server| server.signal(Signal::SIGQUIT).is_ok())
        {
            let _ = server.0.wait();
        }
    }
}
