//! The cost of a million runs that sleep, wake or have ended.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use pawl_e2e::{Dev, add_worker, free_address, repository};
use pawl_postgres::Postgres;
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::args::Args;
use crate::commands;
use crate::load::{Endpoint, RUNS, fill, measure, median};
use crate::stats::{print_medians, quantile};

fn serve(postgres: &Postgres, arguments: &str) -> Result<Dev> {
    let files = ["e2e/src/bench/scale.yaml", "docs/examples/chain.yaml"].map(repository);
    Dev::start(|dev| {
        dev.args(files)
            .args(["--database-url", &postgres.url()])
            .args(arguments.split_whitespace())
    })
}

fn sleepers_until(dev: &Dev, until: &str) -> Endpoint {
    let body = json!({"template": "sleeper", "input": until}).to_string();
    Endpoint::new(dev.address, move |_| (RUNS.to_owned(), body.clone()))
}

pub(crate) async fn sleepers(args: &Args) -> Result<()> {
    let labels = [
        "Started each second",
        "Peak memory, MB",
        "Idle CPU, %",
        "From kill -9 to an answer, s",
    ];
    print_medians(
        args,
        &format!("{} sleeping runs", args.runs),
        labels,
        async || put_to_sleep(args.runs).await,
    )
    .await
}

async fn put_to_sleep(runs: usize) -> Result<[f64; 4]> {
    let postgres = Postgres::start(None).await?;
    let listen = format!("--listen {}", free_address()?);
    let dev = serve(&postgres, &listen)?;
    dev.post(
        "runs",
        json!({"template": "sleeper", "name": "first", "input": "30d"}),
    )
    .await?;
    let rate = fill(sleepers_until(&dev, "30d"), runs).await?;
    sleep(Duration::from_secs(5)).await;
    let before = dev.process.cpu_seconds()?;
    sleep(Duration::from_secs(10)).await;
    let share = (dev.process.cpu_seconds()? - before) * 10.0;
    let memory = dev.process.megabytes(true)?;

    drop(dev);
    let began = Instant::now();
    let dev = serve(&postgres, &listen)?;
    ensure!(
        dev.get("runs/first").await?.1["phase"] == "Running",
        "the first run is not asleep"
    );
    let restart = began.elapsed().as_secs_f64();
    time_commands(&dev, "first")?;
    Ok([rate, memory, share, restart])
}

fn time_commands(dev: &Dev, run: &str) -> Result<()> {
    commands::time(
        dev,
        &[
            "list",
            "list --phase Failed",
            &format!("get {run}"),
            "check docs/examples/order.yaml",
        ],
    )
}

fn time_in(view: &Value, field: &str) -> Result<Timestamp> {
    Ok(view[field]
        .as_str()
        .context("the run has not ended")?
        .parse()?)
}

pub(crate) async fn timers(args: &Args) -> Result<()> {
    let count = args.runs / 10;
    let last = format!("The last of {count} that are due at once, s");
    let labels = [
        "A lone one, ms",
        "The worst of 9 lone ones, ms",
        &last,
        "Peak memory, MB",
    ];
    print_medians(
        args,
        "How late the runs of parked timers end",
        labels,
        async || wake(count).await,
    )
    .await
}

async fn wake(count: usize) -> Result<[f64; 4]> {
    let postgres = Postgres::start(None).await?;
    let dev = serve(&postgres, "")?;
    // Each timer is far enough off for its run to be parked first.
    let lone = (0..9).map(async |number| {
        let wait = Duration::from_millis(7000 + 300 * number);
        let (_, run) = dev
            .post(
                "runs",
                json!({"template": "sleeper", "input": format!("{wait:?}"), "wait": true}),
            )
            .await?;
        let answered = Timestamp::now();
        let path = format!("runs/{}", run["name"].as_str().context("no name")?);
        Ok(answered
            .duration_since(time_in(&dev.get(&path).await?.1, "startedAt")? + wait)
            .as_secs_f64()
            * 1000.0)
    });
    let lone: Vec<f64> = futures::future::join_all(lone)
        .await
        .into_iter()
        .collect::<Result<_>>()?;

    let due = Timestamp::now() + Duration::from_secs(15);
    fill(sleepers_until(&dev, &due.to_string()), count).await?;
    sleep(
        due.duration_since(Timestamp::now())
            .try_into()
            .context("the runs were not all started in time")?,
    )
    .await;
    crate::waiting::until_all_have_ended(&dev).await?;
    let all = Timestamp::now().duration_since(due).as_secs_f64();
    Ok([
        quantile(lone.clone(), 0.5),
        quantile(lone, 1.0),
        all,
        dev.process.megabytes(true)?,
    ])
}

/// Retention is set to the time needed to finish the runs that are to be stored.
pub(crate) async fn aged(args: &Args) -> Result<()> {
    const CALLERS: usize = 256;
    let fresh = Postgres::start(None).await?;
    let period = Duration::from_secs(args.seconds);
    let dev = serve(&fresh, "")?;
    let worker = add_worker(&dev.url())?;
    let rate = median(&[Endpoint::of_template(&dev, "chain")], CALLERS, args)
        .await?
        .runs_per_second;
    drop((worker, dev, fresh));

    let postgres = Postgres::start(None).await?;
    let retention = (args.runs as f64 / rate).ceil();
    let dev = serve(&postgres, &format!("--retention {retention}s"))?;
    let _worker = add_worker(&dev.url())?;
    let database = sqlx::PgPool::connect(&postgres.url()).await?;
    let began = Instant::now();
    println!(
        "\n`chain` at {CALLERS} callers with a retention of {retention} s; a fresh database does {rate:.0} runs/s\n"
    );
    println!("| Seconds | Runs/s | p99, ms | Database, MB |\n| --- | --- | --- | --- |");
    let mut late = Vec::new();
    while late.len() < 2 * args.rounds {
        let found = measure(&[Endpoint::of_template(&dev, "chain")], CALLERS, period).await?;
        let size: i64 = sqlx::query_scalar("SELECT pg_database_size(current_database()) >> 20")
            .fetch_one(&database)
            .await?;
        println!(
            "| {:.0} | {:.0} | {:.0} | {size} |",
            began.elapsed().as_secs_f64(),
            found.runs_per_second,
            found.p99_ms
        );
        late.extend(
            (began.elapsed().as_secs_f64() > 1.2 * retention).then_some(found.runs_per_second),
        );
    }
    println!(
        "\nOnce it has levelled off: {:.2}× the fresh database's rate",
        quantile(late, 0.5) / rate
    );
    let (_, run) = dev
        .post(
            "runs",
            json!({"template": "chain", "input": 0, "wait": true}),
        )
        .await?;
    time_commands(&dev, run["name"].as_str().context("no name")?)
}
