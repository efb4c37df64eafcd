//! `make bench`. Every run is durable and its result is checked, and everything shares the
//! machine's cores.

mod args;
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
mod stats;
mod systems;
mod waiting;
mod workers;

use anyhow::Result;
use clap::Parser;
use nix::sys::resource::{Resource, getrlimit, setrlimit};

use crate::args::{Args, Workload};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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
