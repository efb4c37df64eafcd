//! The throughput of each kind of worker.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use http_body_util::{BodyExt, Full};
use hyper::body::Incoming;
use hyper_util::rt::TokioIo;
use pawl_e2e::{Dev, Process, add_worker, command, repository, sdk_worker};
use pawl_protocol::{Action, Program};
use serde_json::json;
use tempfile::NamedTempFile;
use tokio::net::TcpListener;

use crate::args::Args;
use crate::load::{Endpoint, measure};
use crate::stats::quantile;

const KINDS: [&str; 6] = [
    "library",
    "http",
    "command",
    "Python",
    "TypeScript",
    "shell",
];

pub(crate) async fn kinds(args: &Args) -> Result<()> {
    println!(
        "\nOne worker process on `chain`: the median of {} measurements of {} s\n",
        args.rounds, args.seconds
    );
    println!("| Worker | Tasks/s, 64 callers | ms a run, 1 caller |\n| --- | --- | --- |");
    let adder = serve_adding().await?;
    for kind in KINDS {
        let dev = Dev::start(|dev| dev.arg(repository("docs/examples/chain.yaml")))?;
        let activities = NamedTempFile::new()?;
        let sdk =
            |file| Process::spawn(sdk_worker(file, dev.address, "math").stderr(Stdio::null()));
        let _worker = match kind {
            "library" => add_worker(&dev.url())?,
            "http" => pool_worker(
                &dev,
                &activities,
                [("add", Action::Post(format!("http://{adder}/")))],
            )?,
            "command" => pool_worker(
                &dev,
                &activities,
                [("add", script("read n || :; echo $((n + 1)) > $PAWL_OUTPUT"))],
            )?,
            "Python" => sdk("docs/examples/workers/worker.py")?,
            "TypeScript" => sdk("docs/examples/workers/worker.ts")?,
            _ => Process::spawn(on_math(
                &dev,
                &mut Command::new(repository("docs/examples/workers/worker.sh")),
            ))?,
        };
        let endpoint = [Endpoint::of_template(&dev, "chain")];
        let mut rounds = Vec::new();
        measure(&endpoint, 1, Duration::from_secs(1)).await?;
        // The shell worker takes one task at a time, so more callers would only wait past the
        // measurement's end.
        let callers = if kind == "shell" { 1 } else { 64 };
        let duration = Duration::from_secs(args.seconds);
        for _ in 0..args.rounds {
            rounds.push((
                measure(&endpoint, callers, duration).await?,
                measure(&endpoint, 1, duration / 5).await?,
            ));
        }
        let rate = quantile(
            rounds.iter().map(|(busy, _)| busy.runs_per_second * 3.0),
            0.5,
        );
        println!(
            "| {kind} | {rate:.0} | {:.1} |",
            quantile(rounds.iter().map(|(_, alone)| alone.median_ms), 0.5)
        );
    }
    Ok(())
}

pub(crate) async fn files() -> Result<()> {
    println!("\nFiles, written by one step and read by the next, through a folder\n");
    println!(
        "| Files | Seconds | Worker's peak, MB | pawl's peak, MB |\n| --- | --- | --- | --- |"
    );
    let write = r#"cd "$PAWL_FILES_OUT"; head -c "$(tr -dc 0-9, | cut -d, -f1)" /dev/zero | split -a 4 -b "$(tr -dc 0-9, < "$PAWL_INPUT" | cut -d, -f2)""#;
    let read = r#"cat "$PAWL_FILES_IN"/all/* | wc -c > "$PAWL_OUTPUT""#;
    for (label, count, size) in [
        ("1 of 1 GB", 1, 1_000_000_000_u64),
        ("1,000 of 1 kB", 1000, 1000),
        ("10,000 of 1 kB", 10_000, 1000),
    ] {
        let dev = Dev::start(|dev| dev.arg(repository("e2e/src/bench/files.yaml")))?;
        let activities = NamedTempFile::new()?;
        let worker = pool_worker(
            &dev,
            &activities,
            [("write", script(write)), ("read", script(read))],
        )?;
        let began = Instant::now();
        let (_, run) = dev
            .post(
                "runs",
                json!({"template": "files", "input": [count * size, size], "wait": true}),
            )
            .await?;
        ensure!(run["output"] == count * size, "the run ended with {run}");
        let seconds = began.elapsed().as_secs_f64();
        let theirs = worker.megabytes(true)?;
        let ours = dev.process.megabytes(true)?;
        println!("| {label} | {seconds:.1} | {theirs:.0} | {ours:.0} |");
    }
    Ok(())
}

fn script(text: &str) -> Action {
    Action::Run(Program {
        script: Some(text.to_owned()),
        ..Program::default()
    })
}

fn on_math<'a>(dev: &Dev, worker: &'a mut Command) -> &'a mut Command {
    worker
        .env("PAWL_SERVER", dev.url())
        .env("PAWL_NAMESPACE", "default")
        .env("PAWL_QUEUE", "math")
}

/// `pawl-worker` as a pool runs it, with its default number of slots.
fn pool_worker<const N: usize>(
    dev: &Dev,
    file: &NamedTempFile,
    actions: [(&str, Action); N],
) -> Result<Process> {
    serde_json::to_writer(file, &std::collections::BTreeMap::from(actions))?;
    Process::spawn(on_math(
        dev,
        command("pawl-worker")
            .arg("pool")
            .arg(file.path())
            .env("PAWL_SLOTS", "8"),
    ))
}

/// An HTTP server that adds 1 to what it is sent.
async fn serve_adding() -> Result<SocketAddr> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    let add = hyper::service::service_fn(async |request: http::Request<Incoming>| {
        let body = request
            .into_body()
            .collect()
            .await
            .map(|body| body.to_bytes())
            .unwrap_or_default();
        let sum = serde_json::from_slice::<i64>(&body).map(|n| n + 1).ok();
        Ok::<_, Infallible>(http::Response::new(Full::<bytes::Bytes>::from(
            json!(sum).to_string(),
        )))
    });
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            tokio::spawn(
                hyper::server::conn::http1::Builder::new()
                    .serve_connection(TokioIo::new(stream), add),
            );
        }
    });
    Ok(address)
}
