//! `pawl files`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use axum::body::Body;
use http::Method;
use http_body_util::BodyExt;
use pawl_protocol::FilePointer;
use pawl_worker::{read_file, write_file};

use crate::args::{Files, Format};
use crate::bad_input;
use crate::client::{Api, json, segment};
use crate::output::{note, print_or, table};
use crate::runs::History;

pub(crate) async fn call(files: Files, api: &Api, format: Option<Format>) -> Result<ExitCode> {
    match files {
        Files::Upload { file } => {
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
            let pointer: FilePointer = json(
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
        Files::List { run } => {
            let found = of_run(api, &run, None).await?;
            let rows = found
                .iter()
                .map(|(path, pointer)| vec![path.display().to_string(), pointer.to_string()]);
            print_or(format, &found, || table(&rows.collect::<Vec<_>>()))
        }
        Files::Download { source, step, to } => {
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
                None => of_run(api, &source, step.as_deref()).await?,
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

/// A run's files by `STEP/NAME`, or within loops `STEP/INDEX/NAME`. What a step left last replaces what it left before.
async fn of_run(
    api: &Api,
    run: &str,
    only: Option<&str>,
) -> Result<BTreeMap<PathBuf, FilePointer>> {
    let (mut sets, mut history) = (
        BTreeMap::<PathBuf, BTreeMap<String, FilePointer>>::new(),
        History::of(api, run)?,
    );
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
                let mut folder = PathBuf::from(format!("{}{undo}", segment("step name", step)?));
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

/// A download that breaks off leaves nothing under the file's name.
async fn download(api: &Api, pointer: &FilePointer, to: &Path) -> Result<()> {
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
