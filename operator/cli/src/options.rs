//! Options and value parsers that several commands share.

use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;
use pawl_core::time::parse_duration;
use pawl_protocol::Payload;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct Target {
    /// The namespace [default: the kubeconfig's, or `default`]
    #[arg(short, long, global = true, env = "PAWL_NAMESPACE")]
    pub namespace: Option<String>,
    /// The kubeconfig context
    #[arg(long, global = true)]
    pub context: Option<String>,
    /// The URL of Pawl's API, instead of finding it in the cluster. Uses PAWL_TOKEN and PAWL_CA
    #[arg(long, global = true, env = "PAWL_SERVER", value_name = "URL")]
    pub server: Option<http::Uri>,
    /// Print in a machine-readable format
    #[arg(short, long, global = true, value_name = "FORMAT")]
    pub output: Option<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    Json,
    Yaml,
}

pub(crate) fn parse_json(text: &str) -> Result<Payload, String> {
    Payload::parse(text.as_bytes())
        .map_err(|why| format!("not JSON: {why}; a string needs its own quotes, as in '\"text\"'"))
}

/// Parses a period after which something is deleted, failed or taken over. Zero is rejected,
/// because users may expect "never" while it would mean "at once".
pub(crate) fn positive_duration(text: &str) -> Result<Duration, String> {
    match parse_duration(text)? {
        Duration::ZERO => Err(
            "it must be more than zero; for no limit, give a long time such as 36500d".to_owned(),
        ),
        duration => Ok(duration),
    }
}
