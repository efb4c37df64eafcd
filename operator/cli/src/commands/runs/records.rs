//! `pawl history` and `pawl logs`.

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use pawl_protocol::{HistoryEvent, HistoryPage, LogPage, printable};

use crate::client::api::ApiClient;
use crate::client::path::{path_segment, run_path};
use crate::client::runs::History;
use crate::options::Format;
use crate::terminal::print::{print, print_as, print_separator};
use crate::terminal::style::one_line;

const POLL_INTERVAL: Duration = Duration::from_millis(250);

pub(crate) async fn history(
    api: &ApiClient,
    run: &str,
    format: Option<Format>,
) -> Result<ExitCode> {
    let mut history = History::of(api, run)?;
    let mut all = HistoryPage {
        events: Vec::new(),
        next: None,
    };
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

#[derive(clap::Args)]
pub(crate) struct LogsArgs {
    run: String,
    /// Only this step's logs
    step: Option<String>,
    /// Keep printing until the run ends
    #[arg(short, long)]
    follow: bool,
}

pub(crate) async fn logs(
    args: LogsArgs,
    api: &ApiClient,
    format: Option<Format>,
) -> Result<ExitCode> {
    let LogsArgs { run, step, follow } = args;
    let filter = step
        .as_deref()
        .map(|step| path_segment("step name", step).map(|step| format!("&step={step}")))
        .transpose()?;
    let path = run_path(&run, "/logs")?;
    let filter = filter.unwrap_or_default();
    // A very long line comes in several chunks. `open_line` is the attempt whose line is open.
    let mut after = 0;
    let mut open_line = None;
    loop {
        let page: LogPage = api.get(&format!("{path}?after={after}{filter}")).await?;
        for chunk in &page.chunks {
            if let Some(format) = format {
                print_separator(format)?;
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
                let opening = match open_line.take() {
                    Some(open) if open == source => String::new(),
                    Some(_) => format!("\n{label}"),
                    None => label.clone(),
                };
                write!(
                    std::io::stdout(),
                    "{opening}{}",
                    printable(&line.replace("\r\n", "\n"))
                )?;
                open_line = (!line.ends_with('\n')).then(|| source.clone());
            }
        }
        match (page.chunks.is_empty(), follow && !page.ended) {
            (true, false) => return Ok(ExitCode::SUCCESS),
            (true, true) => tokio::time::sleep(POLL_INTERVAL).await,
            (false, _) => after = page.next,
        }
    }
}
