//! `pawl start`, `pawl signal` and `pawl rollback`: the commands that send a request body.

use std::process::ExitCode;

use anyhow::Result;
use pawl_protocol::{Payload, RollbackRequest, RunSummary, StartRequest};

use super::follow::wait;
use crate::client::api::ApiClient;
use crate::client::path::{path_segment, run_path};
use crate::options::{Format, Target, parse_json};
use crate::terminal::print::print_or;

#[derive(clap::Args)]
pub(crate) struct StartArgs {
    template: String,
    /// The run's name, which makes the command safe to repeat
    #[arg(long)]
    name: Option<String>,
    /// The run's input
    #[arg(long, value_name = "JSON", value_parser = parse_json, allow_negative_numbers = true)]
    input: Option<Payload>,
    /// Labels to find the run by, such as team=shop,tier=web
    #[arg(short, long, value_name = "KEY=VALUE", value_delimiter = ',', value_parser = label)]
    labels: Vec<(String, String)>,
    /// Wait for the run to end, and print its output
    #[arg(long)]
    wait: bool,
}

fn label(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(key, value)| (key.to_owned(), value.to_owned()))
        .ok_or("a label is KEY=VALUE")
}

pub(crate) async fn start(args: StartArgs, api: ApiClient, target: &Target) -> Result<ExitCode> {
    let request = StartRequest {
        template: args.template,
        name: args.name,
        input: args.input.unwrap_or_default(),
        labels: args.labels.into_iter().collect(),
        wait: false,
    };
    let summary: RunSummary = api.post("runs", &request, None).await?;
    if args.wait {
        wait(api, target, &summary.name).await
    } else {
        print_or(target.output, &summary, || summary.name.clone())
    }
}

#[derive(clap::Args)]
pub(crate) struct SignalArgs {
    run: String,
    name: String,
    /// The signal's payload
    #[arg(value_name = "JSON", value_parser = parse_json, allow_negative_numbers = true)]
    payload: Option<Payload>,
    /// Makes the command safe to repeat
    #[arg(long, value_name = "KEY")]
    idempotency_key: Option<String>,
}

pub(crate) async fn signal(
    args: SignalArgs,
    api: &ApiClient,
    format: Option<Format>,
) -> Result<ExitCode> {
    let signal = path_segment("signal name", &args.name)?;
    let path = run_path(&args.run, &format!("/signals/{signal}"))?;
    let key = args.idempotency_key.as_deref();
    let summary: RunSummary = api.post(&path, &args.payload, key).await?;
    print_or(format, &summary, || format!("{} signalled", summary.name))
}

#[derive(clap::Args)]
pub(crate) struct RollbackArgs {
    run: String,
    /// The step to run again
    #[arg(long, value_name = "STEP")]
    to: String,
}

pub(crate) async fn rollback(
    args: RollbackArgs,
    api: &ApiClient,
    format: Option<Format>,
) -> Result<ExitCode> {
    let path = run_path(&args.run, "/rollback")?;
    let request = RollbackRequest { to: args.to };
    let summary: RunSummary = api.post(&path, &request, None).await?;
    print_or(format, &summary, || format!("{} rolled back", summary.name))
}
