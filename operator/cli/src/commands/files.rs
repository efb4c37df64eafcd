//! `pawl files`: uploads, lists and downloads files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use axum::body::Body;
use clap::Subcommand;
use http::Method;
use http_body_util::BodyExt;
use pawl_protocol::FilePointer;
use pawl_worker::{read_file, write_file};

use crate::client::api::{ApiClient, read_json};
use crate::client::path::path_segment;
use crate::client::runs::History;
use crate::error::bad_input;
use crate::options::Format;
use crate::terminal::print::{note, print_or};
use crate::terminal::style::table;

#[derive(Subcommand)]
pub(crate) enum FilesCommand {
    /// Store a file, and print the pointer that a run's input can carry
    Upload { file: PathBuf },
    /// List the files that a run's steps have left
    List { run: String },
    /// Fetch one file by its pointer, or all of a run's into a folder for each step
    Download {
        /// A pointer, or a run's name
        source: String,
        /// Only this step's files
        #[arg(long)]
        step: Option<String>,
        /// The folder to write in
        #[arg(long, value_name = "DIR", default_value = ".")]
        to: PathBuf,
    },
}

pub(crate) async fn run(
    command: FilesCommand,
    api: &ApiClient,
    format: Option<Format>,
) -> Result<ExitCode> {
    match command {
        FilesCommand::Upload { file } => {
            let name = file
                .file_name()
                .and_then(|name| name.to_str())
                .ok_or_else(|| bad_input("the file has no name in UTF-8"))?;
            if file.is_dir() {
                return Err(bad_input(format!(
                    "{} is a folder; upload its files one by one, or an archive",
                    file.display()
                )));
            }
            let bytes = read_file(&file)
                .await
                .with_context(|| format!("cannot read {}", file.display()))?;
            let body = Body::from_stream(bytes);
            let pointer: FilePointer = read_json(
                api.send(
                    Method::POST,
                    &format!("files/{}", FilePointer::escape(name)),
                    body,
                    None,
                )
                .await?,
            )
            .await?;
            print_or(format, &pointer, || pointer.to_string())
        }
        FilesCommand::List { run } => {
            let found = list_run_files(api, &run, None).await?;
            let rows = found
                .iter()
                .map(|(path, pointer)| vec![path.display().to_string(), pointer.to_string()]);
            print_or(format, &found, || table(&rows.collect::<Vec<_>>()))
        }
        FilesCommand::Download { source, step, to } => {
            let wanted = match source
                .starts_with(FilePointer::SCHEME)
                .then(|| source.parse::<FilePointer>())
            {
                Some(_) if step.is_some() => {
                    return Err(bad_input(
                        "--step goes with a run's name, not with a pointer",
                    ));
                }
                Some(pointer) => pointer
                    .map(|pointer| [(Path::new(&pointer.name).into(), pointer)].into())
                    .map_err(bad_input)?,
                None => list_run_files(api, &source, step.as_deref()).await?,
            };
            if wanted.is_empty() {
                return Err(bad_input(format!("run {source} has no such files")));
            }
            for (path, pointer) in wanted {
                download(api, &pointer, &to.join(path)).await?;
            }
            Ok(ExitCode::SUCCESS)
        }
    }
}

/// Lists a run's files as `STEP/NAME`, or `STEP/INDEX/NAME` within loops. A step's latest files
/// replace its earlier ones.
async fn list_run_files(
    api: &ApiClient,
    run: &str,
    only: Option<&str>,
) -> Result<BTreeMap<PathBuf, FilePointer>> {
    let mut sets = BTreeMap::<PathBuf, BTreeMap<String, FilePointer>>::new();
    let mut history = History::of(api, run)?;
    while let Some(events) = history.next().await? {
        for event in events {
            let (Some(step), Some(files), Some(indexes)) = (
                &event.step,
                event.data.get("files"),
                event.data.get("indexes"),
            ) else {
                continue;
            };
            if only.is_none_or(|only| only == step) {
                let undo = if event.data.contains_key("undo") {
                    ".undo"
                } else {
                    ""
                };
                let mut folder =
                    PathBuf::from(format!("{}{undo}", path_segment("step name", step)?));
                folder.extend(
                    indexes
                        .decode::<Vec<u64>>()?
                        .iter()
                        .map(|index| format!("{index:04}")),
                );
                sets.insert(folder, files.decode()?);
            }
        }
    }
    let placed = sets.into_iter().flat_map(|(folder, set)| {
        set.into_values()
            .map(move |file| (folder.join(&file.name), file))
    });
    Ok(placed.collect())
}

/// Downloads through a temporary file, so that a failure leaves nothing under the file's name.
async fn download(api: &ApiClient, pointer: &FilePointer, to: &Path) -> Result<()> {
    let response = api
        .send(
            Method::GET,
            &format!(
                "files/{}/{}",
                pointer.set,
                FilePointer::escape(&pointer.name)
            ),
            Body::default(),
            None,
        )
        .await?;
    let folder = to.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let partial = tempfile::Builder::new()
        .permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666))
        .tempfile_in(folder)?
        .into_temp_path();
    write_file(&partial, response.into_body().into_data_stream()).await?;
    partial.persist(to)?;
    note(to.display().to_string());
    Ok(())
}
