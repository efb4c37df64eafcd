//! `make bench`. Every run is durable and its result is checked, and everything shares the machine's cores.

mod chain;
mod cluster;
mod commands;
mod install;
mod load;
mod loops;
mod plot;
mod replicas;
mod scale;
mod shapes;
mod systems;
mod waiting;
mod workers;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use nix::sys::resource::{Resource, getrlimit, setrlimit};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Times Pawl, and its peers on `chain`.
#[derive(Parser)]
struct Args {
    /// What to time
    #[arg(default_values = ["chain", "fan-out", "repeat", "workers", "files", "replicas", "sleepers", "timers", "aged", "shapes", "signals", "backlog", "history"])]
    workloads: Vec<Workload>,
    /// The systems for `chain`
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "pawl,restate,dbos,temporal"
    )]
    systems: Vec<systems::System>,
    /// Where to write a picture of `chain`
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Time only the `shapes` that have this in their names
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Be a worker for each of these queues instead
    #[arg(long, hide = true, value_delimiter = ',')]
    work: Vec<String>,
    /// The cluster for `pods`, `chart` and `resources`, which has Pawl installed
    #[arg(long)]
    kubeconfig: Option<PathBuf>,
    /// How long each measurement of `chain` lasts
    #[arg(long, default_value_t = 10)]
    seconds: u64,
    /// How many measurements each figure is the median of
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    /// How many runs are to sleep, to wait or to be stored. There are a tenth as many timers, and activities in `history`
    #[arg(long, default_value_t = 1_000_000)]
    runs: usize,
    /// The numbers of callers for `chain`
    #[arg(long, value_delimiter = ',', default_value = "1,64,256,1024")]
    callers: Vec<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Workload {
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

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let args = Args::parse();
    let (_, most) = getrlimit(Resource::RLIMIT_NOFILE)?;
    setrlimit(Resource::RLIMIT_NOFILE, most.min(1 << 16), most)?;
    if !args.work.is_empty() {
        return shapes::work(&args.work).await;
    }
    for workload in &args.workloads {
        match workload {
            Workload::Chain => chain::compare(&args).await?,
            Workload::FanOut => loops::fan_out(&args).await?,
            Workload::Repeat => loops::repeat(&args).await?,
            Workload::Workers => workers::kinds(&args).await?,
            Workload::Files => workers::files().await?,
            Workload::Replicas => replicas::three(&args).await?,
            Workload::Sleepers => scale::sleepers(&args).await?,
            Workload::Timers => scale::timers(&args).await?,
            Workload::Aged => scale::aged(&args).await?,
            Workload::Shapes => shapes::all(&args).await?,
            Workload::Signals => waiting::signals(&args).await?,
            Workload::Backlog => waiting::backlog(&args).await?,
            Workload::History => waiting::history(&args).await?,
            Workload::Pods => cluster::pods(&args).await?,
            Workload::Chart => install::chain(&args).await?,
            Workload::Resources => install::resources(&args).await?,
        }
    }
    Ok(())
}

/// Does `work` once for each round, and prints the median of each figure that it gives.
async fn print_medians<const N: usize>(
    args: &Args,
    title: &str,
    labels: [&str; N],
    mut work: impl AsyncFnMut() -> Result<[f64; N]>,
) -> Result<()> {
    let mut rounds = Vec::new();
    for _ in 0..args.rounds {
        rounds.push(work().await?);
    }
    println!(
        "\n{title}: the median of {} runs\n\n| Figure | Median |\n| --- | --- |",
        args.rounds
    );
    for (index, label) in labels.iter().enumerate() {
        println!(
            "| {label} | {:.2} |",
            quantile(rounds.iter().map(|round| round[index]), 0.5)
        );
    }
    Ok(())
}

/// The value that `share` of `values` are at or below.
fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values
        .get((values.len().saturating_sub(1) as f64 * share).round() as usize)
        .copied()
        .unwrap_or(f64::NAN)
}
