//! Runs that wait: for a signal, for a worker, or through a crash.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use pawl_e2e::{Dev, eventually, free_address};
use pawl_postgres::Postgres;
use serde_json::json;

use crate::args::Args;
use crate::commands;
use crate::load::{Endpoint, RUNS, fill};
use crate::shapes::{serve, workers};
use crate::stats::{print_medians, quantile};

pub(crate) async fn until_all_have_ended(dev: &Dev) -> Result<()> {
    eventually("every run's end", async || {
        (dev.get("runs?phase=Running&limit=1").await.ok()?.1["runs"] == json!([])).then_some(())
    })
    .await
}

pub(crate) async fn signals(args: &Args) -> Result<()> {
    const COUNT: usize = 30_000;
    println!(
        "\n{COUNT} signals from 250 callers: the median of {} measurements\n",
        args.rounds
    );
    println!("| To | Signals/s |\n| --- | --- |");
    for (label, runs, tick) in [
        ("1,000 runs in memory", 1000, "3s"),
        ("30,000 parked runs", COUNT, "30d"),
    ] {
        let postgres = Postgres::start(None).await?;
        let dev = serve(&postgres.url(), &[])?;
        let mut rates = Vec::new();
        let start = move |n| {
            (
                RUNS.to_owned(),
                json!({"template": "listener", "name": format!("r{n}"), "input": tick}).to_string(),
            )
        };
        fill(Endpoint::new(dev.address, start), runs).await?;
        for _ in 0..args.rounds {
            tokio::time::sleep(Duration::from_secs(if runs == COUNT { 3 } else { 0 })).await;
            let signal = move |n| {
                (
                    format!("{RUNS}/r{}/signals/go", n % runs as i64),
                    String::new(),
                )
            };
            rates.push(fill(Endpoint::new(dev.address, signal), COUNT).await?);
        }
        println!("| {label} | {:.0} |", quantile(rates, 0.5));
    }
    Ok(())
}

pub(crate) async fn backlog(args: &Args) -> Result<()> {
    let title = format!(
        "A backlog of {} tasks with no worker, and then with one",
        args.runs
    );
    let labels = [
        "Started each second",
        "Drained each second",
        "Peak memory, MB",
    ];
    print_medians(args, &title, labels, async || {
        fill_and_drain(args.runs).await
    })
    .await
}

async fn fill_and_drain(runs: usize) -> Result<[f64; 3]> {
    let postgres = Postgres::start(None).await?;
    let dev = serve(&postgres.url(), &[])?;
    let start = |n| {
        (
            RUNS.to_owned(),
            json!({"template": "single", "input": n}).to_string(),
        )
    };
    let rate = fill(Endpoint::new(dev.address, start), runs).await?;
    ensure!(
        dev.get("queues/math").await?.1["ready"] == runs,
        "the backlog is not whole"
    );
    let _worker = workers(&dev, &["math".to_owned()])?;
    let began = Instant::now();
    while dev.get("queues/math").await?.1["ready"] != 0 {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    until_all_have_ended(&dev).await?;
    Ok([
        rate,
        runs as f64 / began.elapsed().as_secs_f64(),
        dev.process.megabytes(true)?,
    ])
}

/// One run with a long history, through a crash and through each command and page.
pub(crate) async fn history(args: &Args) -> Result<()> {
    let postgres = Postgres::start(None).await?;
    let listen = free_address()?.to_string();
    let width = args.runs / 10;
    let folder = tempfile::tempdir()?;
    let arguments = [
        "--listen",
        &listen,
        "--files",
        &format!("file://{}", folder.path().display()),
    ];
    let dev = serve(&postgres.url(), &arguments)?;
    let worker = workers(&dev, &["math".to_owned()])?;
    for (name, input) in [("long", width), ("short", 3)] {
        dev.post(
            "runs",
            json!({"template": "long", "name": name, "input": input}),
        )
        .await?;
        let is_waiting = async || {
            dev.get(&format!("runs/{name}?brief=true"))
                .await
                .ok()
                .filter(|(_, run)| run["waiting"][0]["step"] == "go")
        };
        eventually("the loop's end", is_waiting).await?;
    }
    drop(worker);
    let mut running = Some(dev);
    let restart = async || {
        drop(running.take());
        let began = Instant::now();
        let dev = running.insert(serve(&postgres.url(), &arguments)?);
        ensure!(
            dev.get("runs/long?brief=true").await?.1["phase"] == "Running",
            "the run is lost"
        );
        Ok([began.elapsed().as_secs_f64()])
    };
    print_medians(
        args,
        &format!("A run of {width} activities"),
        ["From kill -9 to an answer, s"],
        restart,
    )
    .await?;
    let dev = running.context("there was no round")?;

    let pages = |run| {
        ["graph", "timeline", "data", "logs", "history"].map(|tab| format!("runs/{run}?tab={tab}"))
    };
    let others = [
        "runs/long?step=each&item=7",
        "runs",
        "queues",
        "queues/math",
        "templates",
        "templates/long",
        "schedules",
    ];
    let pages = [pages("short"), pages("long")].concat();
    commands::time_pages(
        &dev,
        &pages
            .iter()
            .map(String::as_str)
            .chain(others)
            .collect::<Vec<_>>(),
    )?;

    let verbs = [
        "get",
        "history",
        "logs",
        "files list",
        "graph",
        "pause",
        "resume",
        "cancel",
        "retry",
        "rollback --to go",
    ];
    let about = ["short", "long"]
        .map(|run| verbs.map(|verb| format!("{verb} {run}")))
        .concat();
    let others = [
        "list",
        "start long --input 0 --name a-N",
        "signal a-N go",
        "wait a-N",
        "start long --input 0 --name b-N",
        "terminate b-N",
        "files upload README.md",
        "admin status",
        "admin halt",
        "admin resume",
        "admin verify",
        "admin export",
        "check docs/examples",
        "crds",
        "completion bash",
        "run --local docs/examples/order.yaml",
    ];
    commands::time(
        &dev,
        &about
            .iter()
            .map(String::as_str)
            .chain(others)
            .collect::<Vec<_>>(),
    )
}
