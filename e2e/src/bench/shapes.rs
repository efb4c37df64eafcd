//! Runs of other shapes than `chain`'s, and on other queues.

use std::io::{Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use pawl_e2e::{Dev, Process, command, repository};
use pawl_postgres::Postgres;
use pawl_protocol::Payload;
use pawl_worker::{Connection, Worker};
use serde_json::json;

use crate::args::Args;
use crate::load::{Endpoint, RUNS, measure, median, start_and_wait};

/// Runs one worker for each of `queues`, all in this process.
pub(crate) async fn work(queues: &[String]) -> Result<()> {
    let server = std::env::var("PAWL_SERVER")?;
    let worker = async |queue: &String| {
        let worker = Worker::new(Connection::new(&server, "default", queue, None)?);
        worker
            .activity("add", async |n: i64, _| Ok(n + 1))
            .activity("echo", async |all: Payload, _| Ok(all))
            .run()
            .await
    };
    let workers: futures::stream::FuturesUnordered<_> = queues.iter().map(worker).collect();
    Ok(futures::TryStreamExt::try_collect(workers).await?)
}

pub(crate) fn workers(dev: &Dev, queues: &[String]) -> Result<Process> {
    Process::spawn(
        command("pawl-bench")
            .args(["--work", &queues.join(",")])
            .env("PAWL_SERVER", dev.url()),
    )
}

pub(crate) fn serve(database: &str, arguments: &[&str]) -> Result<Dev> {
    let files = ["e2e/src/bench/shapes.yaml", "docs/examples/chain.yaml"].map(repository);
    Dev::start(|dev| {
        dev.args(files)
            .args(["--database-url", database])
            .args(arguments)
    })
}

fn thousand_steps() -> Result<tempfile::NamedTempFile> {
    let step = |n: i32| {
        let input = if n == 0 {
            "<% input - 997 %>".to_owned()
        } else {
            format!("<% steps.s{}.output %>", n - 1)
        };
        json!({"name": format!("s{n}"), "activity": {"queue": "math", "type": "add", "input": input}})
    };
    let file = tempfile::NamedTempFile::new()?;
    let spec = json!({"steps": (0..1000).map(step).collect::<Vec<_>>()});
    let template = json!({"apiVersion": "pawl.dev/v1alpha1", "kind": "WorkflowTemplate", "metadata": {"name": "thousand"}, "spec": spec});
    serde_json::to_writer(&file, &template)?;
    Ok(file)
}

pub(crate) async fn all(args: &Args) -> Result<()> {
    println!(
        "\nOther shapes: the median of {} measurements of {} s, and one with a lone caller\n",
        args.rounds, args.seconds
    );
    println!(
        "| Run | Callers | Runs/s | p99, ms | Alone, ms | Peak memory, MB |\n| --- | --- | --- | --- | --- | --- |"
    );
    let postgres = Postgres::start(None).await?;
    let thousand = thousand_steps()?;
    let math = vec!["math".to_owned()];
    let url = postgres.url();
    let near = tempfile::tempdir()?;
    let far = behind_delay(&url, near.path())?;
    for (label, callers, template, padding, queues, database) in [
        ("`chain`", 64, "chain", 0, &math, &url),
        ("Payloads of 1 KB", 64, "payload", 1000, &math, &url),
        ("Payloads of 100 KB", 64, "payload", 100_000, &math, &url),
        ("Payloads of 2 MB", 8, "payload", 2_000_000, &math, &url),
        ("1,000 steps", 16, "thousand", 0, &math, &url),
        ("`chain` as a child", 64, "parent", 0, &math, &url),
        ("One step, under one lock", 64, "locked", 0, &math, &url),
        (
            "`chain` with a `concurrency` of 16",
            64,
            "limited",
            0,
            &vec!["limited".to_owned()],
            &url,
        ),
        (
            "`chain` over 1,000 queues",
            64,
            "spread",
            0,
            &(0..1000).map(|n| format!("q{n}")).collect(),
            &url,
        ),
        (
            "`chain` with 1,000 workers",
            64,
            "chain",
            0,
            &vec!["math".to_owned(); 1000],
            &url,
        ),
        (
            "`chain` with Postgres 2 ms away",
            1024,
            "chain",
            0,
            &math,
            &far,
        ),
    ] {
        if args.only.as_ref().is_some_and(|only| !label.contains(only)) {
            continue;
        }
        let dev = serve(
            database,
            &[
                "--listen",
                &pawl_e2e::free_address()?.to_string(),
                &thousand.path().to_string_lossy(),
            ],
        )?;
        let _workers = workers(&dev, queues)?;
        // The payload is random so that it does not compress.
        let text: String = std::iter::repeat_with(fastrand::alphanumeric)
            .take(padding)
            .collect();
        let endpoint = [Endpoint::new(dev.address, move |number| match padding {
            0 => (RUNS.to_owned(), start_and_wait(template, number)),
            _ => (
                RUNS.to_owned(),
                start_and_wait(
                    template,
                    format_args!(r#"{{"number":{number},"text":"{text}"}}"#),
                ),
            ),
        })];
        let busy = median(&endpoint, callers, args).await?;
        let alone = measure(&endpoint, 1, Duration::from_secs(1)).await?;
        let memory = dev.process.megabytes(true)?;
        println!(
            "| {label} | {callers} | {:.0} | {:.0} | {:.1} | {memory:.0} |",
            busy.runs_per_second, busy.p99_ms, alone.median_ms
        );
        // The next replica would otherwise wait for this one's lease to expire.
        dev.stop()?;
    }
    Ok(())
}

/// The URL of a socket in `folder` that leads to the same Postgres as `url`, and takes 1 ms each
/// way.
fn behind_delay(url: &str, folder: &Path) -> Result<String> {
    const SOCKET: &str = ".s.PGSQL.5432";
    let (rest, home) = url
        .rsplit_once("host=")
        .context("the URL names no socket")?;
    let listener = UnixListener::bind(folder.join(SOCKET))?;
    let home = Path::new(home).join(SOCKET);
    std::thread::spawn(move || -> std::io::Result<()> {
        loop {
            let (near, _) = listener.accept()?;
            let far = UnixStream::connect(&home)?;
            delay(near.try_clone()?, far.try_clone()?);
            delay(far, near);
        }
    });
    Ok(format!("{rest}host={}", folder.display()))
}

/// Tokio's timers are too coarse for this.
fn delay(mut from: UnixStream, mut to: UnixStream) {
    let (sender, delayed) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let mut buffer = vec![0; 256 << 10];
        while let Ok(size @ 1..) = from.read(&mut buffer) {
            let _ = sender.send((
                std::time::Instant::now() + Duration::from_millis(1),
                buffer[..size].to_vec(),
            ));
        }
    });
    std::thread::spawn(move || {
        for (due, bytes) in delayed {
            std::thread::sleep(due - std::time::Instant::now());
            to.write_all(&bytes)?;
        }
        to.shutdown(std::net::Shutdown::Both)
    });
}
