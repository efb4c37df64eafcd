//! The command line of the benchmarks.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(crate) enum System {
    Pawl,
    Restate,
    Dbos,
    Temporal,
}

/// Times Pawl, and its peers on `chain`.
#[derive(Parser)]
pub(crate) struct Args {
    /// The workloads to time
    #[arg(default_values = ["chain", "fan-out", "repeat", "workers", "files", "replicas", "sleepers", "timers", "aged", "shapes", "signals", "backlog", "history"])]
    pub workloads: Vec<Workload>,
    /// The systems for `chain`
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "pawl,restate,dbos,temporal"
    )]
    pub systems: Vec<System>,
    /// Where to write a picture of `chain`
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// Time only the `shapes` that have this in their names
    #[arg(long, value_name = "TEXT")]
    pub only: Option<String>,
    /// Be a worker for each of these queues instead
    #[arg(long, hide = true, value_delimiter = ',')]
    pub work: Vec<String>,
    /// The cluster for `pods`, `chart` and `resources`, which has Pawl installed
    #[arg(long)]
    pub kubeconfig: Option<PathBuf>,
    /// How long each measurement of `chain` lasts
    #[arg(long, default_value_t = 10)]
    pub seconds: u64,
    /// How many measurements each figure is the median of
    #[arg(long, default_value_t = 3)]
    pub rounds: usize,
    /// How many runs are to sleep, to wait or to be stored. There are a tenth as many timers, and
    /// activities in `history`
    #[arg(long, default_value_t = 1_000_000)]
    pub runs: usize,
    /// The numbers of callers for `chain`
    #[arg(long, value_delimiter = ',', default_value = "1,64,256,1024")]
    pub callers: Vec<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Workload {
    Chain,
    FanOut,
    Repeat,
    Workers,
    Files,
    Replicas,
    Sleepers,
    Timers,
    Aged,
    Shapes,
    Signals,
    Backlog,
    History,
    Pods,
    Chart,
    Resources,
}
