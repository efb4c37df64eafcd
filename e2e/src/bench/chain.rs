//! `chain`: three activities in a row, on each system in turn.

use std::time::{Duration, Instant};

use anyhow::Result;
use pawl_postgres::Postgres;
use sqlx::{Connection, PgConnection};

use crate::args::{Args, System};
use crate::load::{Measurement, measure, median};
use crate::plot;
use crate::stats::quantile;

pub(crate) async fn compare(args: &Args) -> Result<()> {
    println!(
        "\n`chain`: the median of {} measurements of {} s\n",
        args.rounds, args.seconds
    );
    println!(
        "| System | Callers | Runs/s | Median, ms | p99, ms | CPU a run, µs |\n| --- | --- | --- | --- | --- | --- |"
    );
    let mut rates = Vec::new();
    let mut costs = String::new();
    for &system in &args.systems {
        let running = system.start().await?;
        let endpoint = [running.endpoint.clone()];
        let (disk, wal) = running.store.bytes().await?;
        let mut runs = measure(&endpoint, 64, Duration::from_secs(args.seconds.min(4)))
            .await?
            .runs;
        // With more callers than this, one run of Temporal's outlasts a measurement.
        for &callers in args
            .callers
            .iter()
            .filter(|callers| system != System::Temporal || **callers <= 256)
        {
            let Measurement {
                runs_per_second,
                median_ms,
                p99_ms,
                cpu_micros,
                runs: more,
                ..
            } = median(&endpoint, callers, args).await?;
            println!(
                "| {system} | {callers} | {runs_per_second:.0} | {median_ms:.2} | {p99_ms:.1} | {cpu_micros:.0} |"
            );
            rates.push((system, callers, runs_per_second));
            runs += more;
        }
        let memory = running.server.megabytes(true)?;
        let (disk_after, wal_after) = running.store.bytes().await?;
        let wal = wal
            .zip(wal_after)
            .map(|(before, after)| format!("{:.0}", (after - before) / runs as f64));
        costs += &format!(
            "| {system} | {memory:.0} | {:.0} | {} |\n",
            (disk_after - disk) / runs as f64,
            wal.unwrap_or_default()
        );
    }
    println!(
        "\n| Server | Peak memory, MB | Disk a run, bytes | WAL a run, bytes |\n| --- | --- | --- | --- |\n{costs}"
    );
    args.plot
        .iter()
        .try_for_each(|file| std::fs::write(file, plot::bars(&rates)))?;
    postgres_alone(args).await
}

/// Measures how many runs a second Postgres alone could store on one connection, at six rows a run.
async fn postgres_alone(args: &Args) -> Result<()> {
    let postgres = Postgres::start(None).await?;
    let mut connection = PgConnection::connect(&postgres.url()).await?;
    sqlx::raw_sql("CREATE TABLE rows (id bigserial PRIMARY KEY, body bytea)")
        .execute(&mut connection)
        .await?;
    let mut median_seconds = async |rows: i32| {
        let until = Instant::now() + Duration::from_secs(args.seconds) / 2;
        let mut times = Vec::new();
        while let began = Instant::now()
            && began < until
        {
            let insert =
                sqlx::query("INSERT INTO rows (body) SELECT $1 FROM generate_series(1, $2)");
            insert
                .bind(&[b'x'; 200][..])
                .bind(rows)
                .execute(&mut connection)
                .await?;
            times.push(began.elapsed().as_secs_f64());
        }
        anyhow::Ok(quantile(times, 0.5))
    };
    let rate = 256.0 / median_seconds(6 * 256).await?;
    let latency = 4000.0 * median_seconds(1).await?;
    println!(
        "Postgres alone: {rate:.0} runs/s in batches of 256, and {latency:.2} ms for four commits"
    );
    Ok(())
}
