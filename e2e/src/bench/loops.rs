//! The cost of a step in a wide `forEach`, and late in a `repeat`.

use std::time::Instant;

use anyhow::{Result, ensure};
use pawl_e2e::{Dev, Process, add_worker, eventually, repository};
use serde_json::json;

use crate::args::Args;
use crate::stats::{print_medians, quantile};

fn start() -> Result<(Dev, Process)> {
    let dev = Dev::start(|dev| dev.arg(repository("e2e/src/bench/loops.yaml")))?;
    let worker = add_worker(&dev.url())?;
    Ok((dev, worker))
}

pub(crate) async fn fan_out(args: &Args) -> Result<()> {
    println!(
        "\nFan-out, all items at once: the median of {} runs\n",
        args.rounds
    );
    println!("| Activities | µs each | Peak memory, MB |\n| --- | --- | --- |");
    for width in [10_000, 100_000] {
        let (dev, _worker) = start()?;
        let mut times = Vec::new();
        for _ in 0..args.rounds {
            let began = Instant::now();
            let (_, run) = dev
                .post(
                    "runs",
                    json!({"template": "fan-out", "input": width, "wait": true}),
                )
                .await?;
            times.push(began.elapsed().as_secs_f64() * 1e6 / f64::from(width));
            ensure!(
                run["output"] == json!((1..=width).collect::<Vec<_>>()),
                "the fan-out ended with {}",
                run["error"]
            );
        }
        println!(
            "| {width} | {:.1} | {:.0} |",
            quantile(times, 0.5),
            dev.process.megabytes(true)?
        );
    }
    Ok(())
}

pub(crate) async fn repeat(args: &Args) -> Result<()> {
    let labels = [
        "µs a round, up to 1,000",
        "Memory then, MB",
        "µs a round, from 95,000 to 100,000",
        "Memory then, MB",
    ];
    print_medians(args, "`repeat`, one activity a round", labels, time_rounds).await
}

async fn time_rounds() -> Result<[f64; 4]> {
    const BLOCK: u32 = 1000;
    let mut early_memory = None;
    let (dev, _worker) = start()?;
    let mut times = Vec::new();
    dev.post(
        "runs",
        json!({"template": "repeat", "name": "repeat", "input": BLOCK}),
    )
    .await?;
    for round in (1..=100).map(|stretch| stretch * BLOCK) {
        dev.post("runs/repeat/signals/go", json!(null)).await?;
        // The run records how long each block of rounds took, so that the measurement need not poll
        // it.
        let vars = eventually("a stretch", async || {
            Some(dev.get("runs/repeat").await.ok()?.1["vars"].take())
                .filter(|vars| vars["done"] == round)
        })
        .await?;
        times.push(vars["millis"].as_f64().unwrap_or(f64::NAN) * 1000.0 / f64::from(BLOCK));
        early_memory.get_or_insert(dev.process.megabytes(false)?);
    }
    let late = quantile(times.iter().rev().take(5).copied(), 0.5);
    Ok([
        times[0],
        early_memory.unwrap_or(f64::NAN),
        late,
        dev.process.megabytes(false)?,
    ])
}
