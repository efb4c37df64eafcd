//! `pawl admin`: works through the API, or directly on the database when no operator is running.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use axum::body::Body;
use bytes::Bytes;
use futures::stream::BoxStream;
use futures::{StreamExt, TryStreamExt};
use http::Method;
use http_body_util::BodyExt;
use pawl_postgres::Postgres;
use pawl_protocol::admin::{
    HaltRequest, Imported, Installation, PromoteRequest, Verified, VerifyRequest,
};
use tokio::io::AsyncWriteExt;

use crate::client::api::{ApiClient, read_json};
use crate::client::path::path_segment;
use crate::error::bad_input;
use crate::options::{Format, Target};
use crate::terminal::print::{note, print_or};
use crate::terminal::style::table;

#[derive(clap::Args)]
pub(crate) struct AdminArgs {
    #[command(subcommand)]
    command: AdminCommand,
    /// Work on this Postgres itself, with no operator
    #[arg(
        long,
        global = true,
        env = "PAWL_DATABASE_URL",
        hide_env_values = true,
        value_name = "URL"
    )]
    database_url: Option<String>,
    /// Work on the data of `pawl dev` or `pawl run --local`, while that is not running
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum AdminCommand {
    /// Show the sites, their replicas, and what is halted
    Status,
    /// Let no run start, no attempt begin and no timer fire: anywhere, or with -n in one namespace
    Halt {
        /// The reason to show to callers who are blocked
        #[arg(long)]
        reason: Option<String>,
    },
    /// End a halt: that of the whole installation, or with -n that of one namespace
    Resume,
    /// Replay stored histories, and compare them with their snapshots: all, or with -n one
    /// namespace's
    Verify,
    /// Export everything, or with -n one namespace
    Export {
        /// The file to write; - is stdout
        #[arg(default_value = "-")]
        file: PathBuf,
    },
    /// Import an export, and leave it halted. Its namespaces must have no runs here
    Import {
        /// The file to read; - is stdin
        file: PathBuf,
    },
    /// Give a database that was restored from a backup a new server token, and halt it
    Restore,
    /// Give the shards to a site
    Promote {
        /// The site's name or id [default: the site that is called]
        site: Option<String>,
    },
}

enum Backend {
    ApiClient(ApiClient),
    Database(pawl_engine::Admin),
}

pub(crate) async fn run(
    AdminArgs {
        command,
        database_url,
        data,
    }: AdminArgs,
    target: &Target,
) -> Result<ExitCode> {
    let namespace = target
        .namespace
        .as_deref()
        .map(|name| path_segment("namespace", name))
        .transpose()?;
    if namespace.is_some()
        && matches!(
            command,
            AdminCommand::Import { .. } | AdminCommand::Restore | AdminCommand::Promote { .. }
        )
    {
        return Err(bad_input(
            "this is about the whole installation, and takes no namespace",
        ));
    }
    if let Some(data) = data.as_ref().filter(|data| {
        !data.join("postgres").is_dir() && !matches!(command, AdminCommand::Import { .. })
    }) {
        return Err(bad_input(format!(
            "{} holds no data of Pawl's",
            data.display()
        )));
    }
    let postgres = if data.is_some() {
        Some(Postgres::start(data.as_deref()).await?)
    } else {
        None
    };
    let backend = match postgres.as_ref().map(Postgres::url).or(database_url) {
        Some(url) => Backend::Database(pawl_engine::Admin::open(url.trim()).await?),
        None => Backend::ApiClient(ApiClient::connect(target).await?),
    };
    let path = |command: &str| path(namespace, command);
    let format = target.output;
    let status: Installation = match (command, &backend) {
        (AdminCommand::Verify, _) => return verify(&backend, namespace, format).await,
        (AdminCommand::Export { file }, _) => return export(&backend, namespace, &file).await,
        (AdminCommand::Import { file }, _) => return import(&backend, &file, format).await,
        (AdminCommand::Status, Backend::ApiClient(api)) => api.get("/v1/admin/status").await?,
        (AdminCommand::Status, Backend::Database(admin)) => admin.status().await?,
        (AdminCommand::Halt { reason }, Backend::ApiClient(api)) => {
            api.post(&path("halt"), &HaltRequest { reason }, None)
                .await?
        }
        (AdminCommand::Halt { reason }, Backend::Database(admin)) => {
            admin.halt(namespace, reason.as_deref()).await?
        }
        (AdminCommand::Resume, Backend::ApiClient(api)) => {
            api.post(&path("resume"), &(), None).await?
        }
        (AdminCommand::Resume, Backend::Database(admin)) => admin.resume(namespace).await?,
        (AdminCommand::Restore, Backend::ApiClient(api)) => {
            api.post(&path("restore"), &(), None).await?
        }
        (AdminCommand::Restore, Backend::Database(admin)) => admin.restore().await?,
        (AdminCommand::Promote { site }, Backend::ApiClient(api)) => {
            api.post(&path("promote"), &PromoteRequest { site }, None)
                .await?
        }
        (AdminCommand::Promote { site }, Backend::Database(admin)) => {
            admin.promote(site.as_deref()).await?
        }
    };
    print_or(format, &status, || describe(&status))
}

fn path(namespace: Option<&str>, command: &str) -> String {
    format!(
        "/v1/{}admin/{command}",
        namespace
            .map(|name| format!("namespaces/{name}/"))
            .unwrap_or_default()
    )
}

fn describe(status: &Installation) -> String {
    let whole = status
        .halted
        .iter()
        .map(|why| format!("Everything is halted: {why}"));
    let parts = status
        .halted_namespaces
        .iter()
        .map(|(name, why)| format!("Namespace {name} is halted: {why}"));
    let mut halts: Vec<_> = whole.chain(parts).collect();
    halts.extend(halts.is_empty().then(|| "Nothing is halted".to_owned()));

    let mut rows = vec![
        ["SITE", "STATE", "REPLICA", "VERSION", "SHARDS", ""]
            .map(String::from)
            .to_vec(),
    ];
    for site in &status.sites {
        let head = [
            site.name.clone(),
            if site.active { "active" } else { "standby" }.to_owned(),
        ];
        rows.extend(site.replicas.iter().map(|replica| {
            let own = [
                replica.name.clone(),
                replica.version.clone(),
                replica.shards.to_string(),
                if replica.leads { "leads" } else { "" }.to_owned(),
            ];
            head.iter().cloned().chain(own).collect()
        }));
        rows.extend(
            site.replicas
                .is_empty()
                .then(|| [&head[..], &[format!("none for {} s", site.silent_seconds)]].concat()),
        );
    }
    format!(
        "{}\n\n{}",
        halts.join("\n"),
        if rows.len() > 1 {
            table(&rows)
        } else {
            String::new()
        }
    )
}

async fn verify(
    backend: &Backend,
    namespace: Option<&str>,
    format: Option<Format>,
) -> Result<ExitCode> {
    let mut all = Verified::default();
    loop {
        let request = VerifyRequest { after: all.next };
        let page: Verified = match backend {
            Backend::ApiClient(api) => api.post(&path(namespace, "verify"), &request, None).await?,
            Backend::Database(admin) => admin.verify(namespace, request).await?,
        };
        all.runs += page.runs;
        all.snapshots += page.snapshots;
        all.next = page.next;
        all.faults.extend(page.faults);
        if all.next.is_none() {
            break;
        }
    }
    let faults = all.faults.iter().map(|fault| {
        format!(
            "{}/{} ({}): {}\n",
            fault.namespace, fault.name, fault.id, fault.problem
        )
    });
    let summary = format!(
        "{} runs replayed, {} checkpoints compared, {} faults",
        all.runs,
        all.snapshots,
        all.faults.len()
    );
    print_or(format, &all, || faults.chain([summary]).collect::<String>())?;
    Ok(if all.faults.is_empty() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

async fn export(backend: &Backend, namespace: Option<&str>, file: &Path) -> Result<ExitCode> {
    let mut bytes: BoxStream<std::io::Result<Bytes>> = match backend {
        Backend::ApiClient(api) => {
            let response = api
                .send(
                    Method::GET,
                    &path(namespace, "export"),
                    Body::default(),
                    None,
                )
                .await?;
            response
                .into_body()
                .into_data_stream()
                .map_err(std::io::Error::other)
                .boxed()
        }
        Backend::Database(admin) => admin
            .export(namespace)
            .await?
            .map_err(std::io::Error::other)
            .boxed(),
    };
    if file == Path::new("-") {
        let mut stdout = tokio::io::stdout();
        while let Some(chunk) = bytes.try_next().await.context("the export broke off")? {
            stdout.write_all(&chunk).await?;
        }
        stdout.flush().await?;
        return Ok(ExitCode::SUCCESS);
    }
    // A temporary file is readable only by its owner, which matters because an export holds every
    // payload. It also keeps a failed export from replacing an earlier one.
    let folder = file
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let partial = tempfile::NamedTempFile::new_in(folder)
        .map_err(|why| bad_input(format!("cannot write in {}: {why}", folder.display())))?;
    pawl_worker::write_file(partial.path(), bytes)
        .await
        .context("the export broke off")?;
    partial.as_file().sync_all()?;
    partial.persist(file)?;
    Ok(ExitCode::SUCCESS)
}

async fn import(backend: &Backend, file: &Path, format: Option<Format>) -> Result<ExitCode> {
    let source = if file == Path::new("-") {
        Path::new("/dev/stdin")
    } else {
        file
    };
    let bytes = pawl_worker::read_file(source)
        .await
        .with_context(|| format!("cannot read {}", file.display()))?;
    let imported: Imported = match backend {
        Backend::ApiClient(api) => {
            let body = Body::from_stream(bytes);
            read_json(
                api.send(Method::POST, "/v1/admin/import", body, None)
                    .await?,
            )
            .await?
        }
        Backend::Database(admin) => admin.import(bytes).await?,
    };
    note(
        "it is halted: stop it where it came from, see `pawl admin status`, and then `pawl admin \
         resume`",
    );
    print_or(format, &imported, || {
        format!(
            "imported {} runs in {}",
            imported.runs,
            imported.namespaces.join(", ")
        )
    })
}
