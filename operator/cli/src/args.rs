//! The command line.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, Subcommand, ValueEnum};
use pawl_protocol::Payload;

use crate::replica::{Replica, positive_duration};
use crate::runs::{Filter, Selection};

/// Durable workflows for Kubernetes.
#[derive(Parser)]
#[command(
    name = "pawl",
    version,
    after_help = "Exits 0 on success, 1 if the run did not succeed, and 2 on bad input."
)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub target: Target,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct Target {
    /// The namespace [default: the kubeconfig's, or `default`]
    #[arg(short, long, global = true, env = "PAWL_NAMESPACE")]
    pub namespace: Option<String>,
    /// The kubeconfig context
    #[arg(long, global = true)]
    pub context: Option<String>,
    /// Pawl's API, in place of finding it in the cluster. PAWL_TOKEN and PAWL_CA go with it
    #[arg(long, global = true, env = "PAWL_SERVER", value_name = "URL")]
    pub server: Option<http::Uri>,
    /// Print for programs
    #[arg(short, long, global = true, value_name = "FORMAT")]
    pub output: Option<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    Json,
    Yaml,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Apply files, follow the Workflow in them, and print its output
    Run(Run),
    /// Serve the API on this machine, with no cluster
    Dev(Dev),
    /// Check files without running them
    Check {
        /// Files or folders; - is stdin
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    #[command(flatten)]
    Call(Call),
    /// Print a run, a template or a file as a Mermaid flowchart
    Graph(crate::graph::Graph),
    /// Open the web page, as yourself
    Ui(crate::ui::Ui),
    /// Halt, resume, verify, export, import, restore and promote
    Admin(crate::admin::Admin),
    /// Print the CustomResourceDefinitions
    Crds {
        /// Print a JSON Schema for editors instead
        #[arg(long)]
        editor_schema: bool,
        /// Print a reference in Markdown instead
        #[arg(long, conflicts_with = "editor_schema")]
        reference: bool,
    },
    /// Print a script that completes commands, as in `source <(pawl completion bash)`
    Completion { shell: clap_complete::Shell },
    /// Run the operator, as the Helm chart does
    Operator(Box<Operator>),
}

#[derive(clap::Args)]
pub(crate) struct Run {
    /// Files or folders; - is stdin
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// The run's input, in place of spec.input
    #[arg(long, value_name = "JSON", value_parser = json, allow_negative_numbers = true)]
    pub input: Option<Payload>,
    /// Use no cluster: commands run as processes here, on a private Postgres
    #[arg(long)]
    pub local: bool,
    /// Keep the data here, so that running again resumes
    #[arg(long, value_name = "DIR", requires = "local")]
    pub data: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(crate) struct Dev {
    /// Files or folders to apply; - is stdin
    pub files: Vec<PathBuf>,
    /// A loopback address to serve on
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7700")]
    pub listen: String,
    /// Keep the data here, so that running again resumes
    #[arg(long, value_name = "DIR", conflicts_with = "database_url")]
    pub data: Option<PathBuf>,
    /// Use this Postgres in place of a private one
    #[arg(long, value_name = "URL")]
    pub database_url: Option<String>,
    /// Keep files at this s3://, gs://, az:// or file:// URL, in place of the data folder
    #[arg(long = "files", value_name = "URL")]
    pub files_url: Option<String>,
    #[command(flatten)]
    pub replica: Replica,
}

/// The commands that call the API.
#[derive(Subcommand)]
pub(crate) enum Call {
    /// Start a template, and print the run's name
    Start {
        template: String,
        /// The run's name, which makes the command safe to repeat
        #[arg(long)]
        name: Option<String>,
        /// The run's input
        #[arg(long, value_name = "JSON", value_parser = json, allow_negative_numbers = true)]
        input: Option<Payload>,
        /// Labels to find it by, such as team=shop,tier=web
        #[arg(short, long, value_name = "KEY=VALUE", value_delimiter = ',', value_parser = label)]
        labels: Vec<(String, String)>,
        /// Wait for the run to end, and print its output
        #[arg(long)]
        wait: bool,
    },
    /// Send a signal to a run
    Signal {
        run: String,
        name: String,
        /// The signal's payload
        #[arg(value_name = "JSON", value_parser = json, allow_negative_numbers = true)]
        payload: Option<Payload>,
        /// Makes the command safe to repeat
        #[arg(long, value_name = "KEY")]
        idempotency_key: Option<String>,
    },
    /// List runs, newest first
    List {
        /// At most this many
        #[arg(long, default_value_t = 100)]
        limit: usize,
        #[command(flatten)]
        filter: Filter,
    },
    /// Show a run's steps, its vars, and what it waits for
    Get {
        run: String,
        /// Go on showing it until it ends
        #[arg(short, long)]
        watch: bool,
    },
    /// Show all that has happened in a run
    History { run: String },
    /// Show what a run's activities have printed
    Logs {
        run: String,
        /// Only this step's
        step: Option<String>,
        /// Go on until the run ends
        #[arg(short, long)]
        follow: bool,
    },
    /// Upload, list and download files
    #[command(subcommand)]
    Files(Files),
    /// Wait for a run to end, and print its output
    Wait { run: String },
    /// Stop a run, undoing its steps and running `finally`
    Cancel(Selection),
    /// Stop a run at once, with nothing undone
    Terminate(Selection),
    /// Let a run start nothing new
    Pause(Selection),
    /// Let a paused run go on
    Resume(Selection),
    /// Go on from what failed, redoing what was undone
    Retry(Selection),
    /// Delete an ended run for good, with its history, logs and files
    Delete(Selection),
    /// Undo back to a step, and run on from there
    Rollback {
        run: String,
        /// The step to run again
        #[arg(long, value_name = "STEP")]
        to: String,
    },
}

#[derive(Subcommand)]
pub(crate) enum Files {
    /// Store a file, and print the pointer that a run's input can carry
    Upload { file: PathBuf },
    /// List the files that a run's steps have left
    List { run: String },
    /// Fetch one file by its pointer, or all of a run's into a folder for each step
    Download {
        /// A pointer, or a run's name
        source: String,
        /// Only this step's
        #[arg(long)]
        step: Option<String>,
        /// The folder to write in
        #[arg(long, value_name = "DIR", default_value = ".")]
        to: PathBuf,
    },
}

#[derive(clap::Args)]
pub(crate) struct Operator {
    /// The Postgres to use
    #[arg(
        long,
        env = "PAWL_DATABASE_URL",
        hide_env_values = true,
        value_name = "URL",
        required_unless_present = "bundled_postgres"
    )]
    pub database_url: Option<String>,
    /// The Service and the Secret of the chart's own Postgres. The Secret is made if it is missing
    #[arg(long, value_name = "NAME")]
    pub bundled_postgres: Option<String>,
    /// The Service in front of the API, in the operator's namespace. A ConfigMap of this name gets the API's authority
    #[arg(long, value_name = "NAME")]
    pub service: String,
    /// Serve only this namespace. It may be given several times [default: all]
    #[arg(long, value_name = "NAMESPACE")]
    pub serve: Vec<String>,
    /// The generation of Pawl's own certificate authority. Raising it makes a new one
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub tls_generation: u32,
    /// Another name for the certificate from that authority. It may be given several times
    #[arg(long, value_name = "HOST")]
    pub tls_name: Vec<String>,
    /// A folder with tls.crt, tls.key and ca.crt, to follow in place of that authority
    #[arg(long, value_name = "DIR")]
    pub tls_folder: Option<PathBuf>,
    /// More authorities for workers and the CLI to trust
    #[arg(long, env = "PAWL_ALSO_TRUST", value_name = "PEM")]
    pub also_trust: Option<String>,
    /// The image that holds pawl-worker
    #[arg(long, value_name = "IMAGE")]
    pub worker_image: String,
    /// That image's pull policy
    #[arg(long, value_name = "POLICY", default_value = "IfNotPresent")]
    pub worker_pull_policy: String,
    /// How long a task pod that cannot start is given before its step fails
    #[arg(long, value_name = "DURATION", value_parser = positive_duration, allow_hyphen_values = true, default_value = "5m")]
    pub start_grace: Duration,
    /// Keep files at this s3://, gs://, az:// or file:// URL. The store's credentials come from the environment
    #[arg(long = "files", value_name = "URL")]
    pub files_url: Option<String>,
    /// How long a file is kept once every run that points to it has ended
    #[arg(long, value_name = "DURATION", value_parser = positive_duration, allow_hyphen_values = true, default_value = "30d")]
    pub files_retention: Duration,
    /// Where to serve the API, over TLS
    #[arg(long, value_name = "ADDR", default_value = "0.0.0.0:8443")]
    pub listen: SocketAddr,
    /// Where to serve /healthz, /readyz and /metrics
    #[arg(long, value_name = "ADDR", default_value = "0.0.0.0:8080")]
    pub health_listen: SocketAddr,
    /// Where to take connections from the CLI, which come through the API server's proxy
    #[arg(long, value_name = "ADDR")]
    pub tunnel_listen: Option<SocketAddr>,
    /// The pod's address. Other replicas dial port 8444 there, and if it is IPv6, so is every listener
    #[arg(long, value_name = "IP", conflicts_with_all = ["peer_listen", "peer_address"])]
    pub pod_ip: Option<std::net::IpAddr>,
    #[command(flatten)]
    pub replica: Replica,
}

fn json(text: &str) -> Result<Payload, String> {
    Payload::parse(text.as_bytes())
        .map_err(|why| format!("not JSON: {why}; a string needs its own quotes, as in '\"text\"'"))
}

fn label(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(key, value)| (key.to_owned(), value.to_owned()))
        .ok_or("a label is KEY=VALUE")
}
