//! `chain` on three replicas, and what a caller sees when one goes.

use std::time::Duration;

use anyhow::Result;
use nix::sys::signal::Signal;
use pawl_e2e::{Dev, add_worker, repository};
use pawl_postgres::Postgres;
use serde_json::json;

use crate::args::Args;
use crate::load::{Endpoint, RUNS, measure, median};
use crate::stats::quantile;

pub(crate) async fn three(args: &Args) -> Result<()> {
    let postgres = Postgres::start(None).await?;
    let join = || {
        Dev::start(|dev| {
            dev.arg(repository("docs/examples/chain.yaml"))
                .args(["--database-url", &postgres.url()])
        })
    };
    let [first, second, mut third] = [join()?, join()?, join()?];
    let _worker = add_worker(&first.url())?;
    println!(
        "\n`chain` on three replicas: the median of {} measurements of {} s\n",
        args.rounds, args.seconds
    );
    println!("| Callers | Runs/s | Median, ms | p99, ms |\n| --- | --- | --- | --- |");
    let endpoints = [&first, &second, &third].map(|dev| Endpoint::of_template(dev, "chain"));
    for &callers in &args.callers {
        let found = median(&endpoints, callers, args).await?;
        println!(
            "| {callers} | {:.0} | {:.2} | {:.2} |",
            found.runs_per_second, found.median_ms, found.p99_ms
        );
    }

    println!(
        "\n| A third replica gets | The longest that one of 64 callers of the others waits, s |\n| --- | --- |"
    );
    // A run with a generated name might never be placed on the third replica.
    let named = |input| {
        let request = json!({"template": "chain", "name": format!("r{}", fastrand::u64(..)), "input": input, "wait": true});
        (RUNS.to_owned(), request.to_string())
    };
    let endpoints = [&first, &second].map(|dev| Endpoint::new(dev.address, named));
    for signal in [Signal::SIGTERM, Signal::SIGKILL] {
        let mut waits = Vec::new();
        for _ in 0..args.rounds {
            let inject = async {
                tokio::time::sleep(Duration::from_secs(2)).await;
                third.process.signal(signal)
            };
            let (found, ()) =
                tokio::try_join!(measure(&endpoints, 64, Duration::from_secs(2)), inject)?;
            waits.push(found.longest_ms / 1000.0);
            third = join()?;
        }
        println!("| {signal} | {:.2} |", quantile(waits, 0.5));
    }
    Ok(())
}
