//! Pawl and its peers, each set up to run `chain` as fast as it durably can.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Result;
use pawl_e2e::{
    Dev, Process, add_worker, command, eventually, free_address, repository, sdk_worker,
};
use pawl_postgres::Postgres;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::args::System;
use crate::load::Endpoint;

/// A system, which runs until this is dropped.
pub(crate) struct Running {
    pub endpoint: Endpoint,
    pub server: Process,
    _worker: Option<Process>,
    pub store: Store,
}

pub(crate) enum Store {
    Postgres(Postgres),
    Folder(TempDir),
}

impl Store {
    /// The system's bytes on disk, and for Postgres the bytes of WAL that it has ever written.
    pub(crate) async fn bytes(&self) -> Result<(f64, Option<f64>)> {
        match self {
            Self::Postgres(postgres) => {
                let sizes = "SELECT pg_database_size(current_database())::float8, (pg_current_wal_lsn() - '0/0')::float8";
                Ok(sqlx::query_as(sizes)
                    .fetch_one(&sqlx::PgPool::connect(&postgres.url()).await?)
                    .await?)
            }
            Self::Folder(folder) => Ok((size_of_all(folder.path()) as f64, None)),
        }
    }
}

fn size_of_all(folder: &Path) -> u64 {
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .flatten()
        .flat_map(|entry| entry.metadata());
    files
        .map(|file| std::os::unix::fs::MetadataExt::blocks(&file) * 512)
        .sum()
}

impl System {
    pub(crate) async fn start(self) -> Result<Running> {
        match self {
            Self::Pawl => pawl().await,
            Self::Restate => restate().await,
            Self::Dbos => dbos().await,
            Self::Temporal => temporal().await,
        }
    }
}

async fn until_taken(url: String, body: Value) -> Result<()> {
    let client = reqwest::Client::builder().no_proxy().build()?;
    eventually(&url, async || {
        client
            .post(&url)
            .json(&body)
            .send()
            .await
            .ok()?
            .error_for_status()
            .ok()
            .map(drop)
    })
    .await
}

async fn pawl() -> Result<Running> {
    let postgres = Postgres::start(None).await?;
    let dev = Dev::start(|dev| {
        dev.arg(repository("docs/examples/chain.yaml"))
            .args(["--database-url", &postgres.url()])
    })?;
    let endpoint = Endpoint::of_template(&dev, "chain");
    let worker = add_worker(&dev.url())?;
    Ok(Running {
        endpoint,
        server: dev.process,
        _worker: Some(worker),
        store: Store::Postgres(postgres),
    })
}

fn tool(name: &str) -> Command {
    let mut tool = Command::new(repository("e2e/bin/tool"));
    tool.arg(name).stdout(Stdio::null());
    tool
}

async fn restate() -> Result<Running> {
    let data = tempfile::tempdir()?;
    let [node, admin, ingress, service] = [
        free_address()?,
        free_address()?,
        free_address()?,
        free_address()?,
    ];
    let mut server = tool("restate-server");
    server.arg("--base-dir").arg(data.path()).args([
        "--log-filter",
        "off,restate=error",
        "--no-logo",
    ]);
    server.envs([
        ("RESTATE_DISABLE_TELEMETRY", "true".to_owned()),
        ("RESTATE_LISTEN_MODE", "tcp".to_owned()),
        ("RESTATE_ADVERTISED_ADDRESS", format!("http://{node}")),
        ("RESTATE_BIND_ADDRESS", node.to_string()),
        ("RESTATE_ADMIN__BIND_ADDRESS", admin.to_string()),
        ("RESTATE_INGRESS__BIND_ADDRESS", ingress.to_string()),
    ]);
    let server = Process::spawn(&mut server)?;
    let worker = Process::spawn(command("restate-chain").arg(service.to_string()))?;
    until_taken(
        format!("http://{admin}/deployments"),
        json!({"uri": format!("http://{service}")}),
    )
    .await?;
    until_taken(format!("http://{ingress}/Chain/run"), json!(0)).await?;
    let endpoint = Endpoint::of_peer(ingress, "/Chain/run");
    Ok(Running {
        endpoint,
        server,
        _worker: Some(worker),
        store: Store::Folder(data),
    })
}

async fn dbos() -> Result<Running> {
    let postgres = Postgres::start(None).await?;
    let address = free_address()?;
    let mut server = Command::new(repository("e2e/sdks/run"));
    server
        .arg(repository("e2e/peers/dbos.ts"))
        .env("PORT", address.port().to_string());
    // DBOS wants a user and a host here, though the socket in the query is what it uses.
    server.env(
        "DATABASE_URL",
        postgres.url().replace(":///", "://pawl@localhost/"),
    );
    let server = Process::spawn(server.stdout(Stdio::null()))?;
    until_taken(format!("http://{address}"), json!(0)).await?;
    Ok(Running {
        endpoint: Endpoint::of_peer(address, "/"),
        server,
        _worker: None,
        store: Store::Postgres(postgres),
    })
}

async fn temporal() -> Result<Running> {
    let data = tempfile::tempdir()?;
    let frontend = free_address()?;
    let address = free_address()?;
    let mut server = tool("temporal");
    server.args([
        "--disable-config-env",
        "--disable-config-file",
        "server",
        "start-dev",
        "--headless",
        "--log-level",
        "never",
    ]);
    server.args([
        "--ip",
        "127.0.0.1",
        "--port",
        &frontend.port().to_string(),
        "--sqlite-pragma",
        "journal_mode=WAL",
    ]);
    let server = Process::spawn(
        server
            .arg("--db-filename")
            .arg(data.path().join("temporal.db")),
    )?;
    eventually("Temporal", async || {
        std::net::TcpStream::connect(frontend).ok()
    })
    .await?;
    let worker = Process::spawn(
        sdk_worker("e2e/peers/temporal.py", frontend, "math")
            .env("PORT", address.port().to_string()),
    )?;
    until_taken(format!("http://{address}"), json!(0)).await?;
    Ok(Running {
        endpoint: Endpoint::of_peer(address, "/"),
        server,
        _worker: Some(worker),
        store: Store::Folder(data),
    })
}

impl std::fmt::Display for System {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if *self == Self::Dbos {
            write!(f, "DBOS")
        } else {
            write!(f, "{self:?}")
        }
    }
}
