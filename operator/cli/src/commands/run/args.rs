//! The arguments of `pawl run`.

use std::path::PathBuf;

use pawl_protocol::Payload;

use crate::options::parse_json;

#[derive(clap::Args)]
pub(crate) struct RunArgs {
    /// Files or folders; - is stdin
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// The run's input, in place of spec.input
    #[arg(long, value_name = "JSON", value_parser = parse_json, allow_negative_numbers = true)]
    pub input: Option<Payload>,
    /// Use no cluster: commands run as processes here, on a private Postgres
    #[arg(long)]
    pub local: bool,
    /// Keep the data here, so that running again resumes
    #[arg(long, value_name = "DIR", requires = "local")]
    pub data: Option<PathBuf>,
}
