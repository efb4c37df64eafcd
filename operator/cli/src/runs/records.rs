//! A run's history and its logs.

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use pawl_protocol::{HistoryEvent, HistoryPage, LogPage, printable};

use crate::args::Format;
use crate::client::{Api, segment};
use crate::output::{one_line, print, print_as};

const POLL: Duration = Duration::from_millis(250);

/// Reads a history a page at a time.
pub(crate) struct History<'a> {
    api: &'a Api,
    path: String,
    after: Option<u64>,
}

impl<'a> History<'a> {
    pub(crate) fn of(api: &'a Api, run: &str) -> Result<Self> {
        Ok(Self {
            api,
            path: super::path(run, "/history")?,
            after: Some(0),
        })
    }

    pub(crate) async fn next(&mut self) -> Result<Option<Vec<HistoryEvent>>> {
        let Some(after) = self.after else {
            return Ok(None);
        };
        let page: HistoryPage = self
            .api
            .get(&format!("{}?after={after}", self.path))
            .await?;
        self.after = page.next;
        Ok(Some(page.events))
    }
}

pub(super) async fn history(api: &Api, run: &str, format: Option<Format>) -> Result<ExitCode> {
    let (mut history, mut all) = (
        History::of(api, run)?,
        HistoryPage {
            events: Vec::new(),
            next: None,
        },
    );
    while let Some(events) = history.next().await? {
        if format.is_some() {
            all.events.extend(events);
            continue;
        }
        for HistoryEvent {
            time,
            kind,
            step,
            data,
        } in events
        {
            let data: Vec<_> = data
                .iter()
                .map(|(name, value)| format!("{name}={}", one_line(value.text())))
                .collect();
            print(
                format!(
                    "{time:.3}  {kind:18}  {:16}  {}",
                    step.unwrap_or_default(),
                    data.join(" ")
                )
                .trim_end(),
            )?;
        }
    }
    format.map_or(Ok(ExitCode::SUCCESS), |format| print_as(format, &all))
}

pub(super) async fn logs(
    api: &Api,
    run: &str,
    step: Option<String>,
    follow: bool,
    format: Option<Format>,
) -> Result<ExitCode> {
    let filter = step
        .as_deref()
        .map(|step| segment("step name", step).map(|step| format!("&step={step}")))
        .transpose()?;
    let (path, filter) = (super::path(run, "/logs")?, filter.unwrap_or_default());
    // A very long line comes in several chunks. `midway` is the attempt whose line is open.
    let (mut after, mut midway) = (0, None);
    loop {
        let page: LogPage = api.get(&format!("{path}?after={after}{filter}")).await?;
        for chunk in &page.chunks {
            if let Some(format) = format {
                format.separate()?;
                print_as(format, chunk)?;
                continue;
            }
            let label = match (&step, chunk.attempt) {
                (Some(_), 1) => String::new(),
                (_, 1) => format!("[{}] ", chunk.step),
                (_, attempt) => format!("[{} #{attempt}] ", chunk.step),
            };
            let source = (chunk.step.clone(), chunk.attempt);
            for line in chunk.text.split_inclusive('\n') {
                let opening = match midway.take() {
                    Some(open) if open == source => String::new(),
                    Some(_) => format!("\n{label}"),
                    None => label.clone(),
                };
                write!(
                    std::io::stdout(),
                    "{opening}{}",
                    printable(&line.replace("\r\n", "\n"))
                )?;
                midway = (!line.ends_with('\n')).then(|| source.clone());
            }
        }
        match (page.chunks.is_empty(), follow && !page.ended) {
            (true, false) => return Ok(ExitCode::SUCCESS),
            (true, true) => tokio::time::sleep(POLL).await,
            (false, _) => after = page.next,
        }
    }
}
