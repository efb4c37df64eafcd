//! The time that a person waits for commands, and for the web page's views.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use pawl_e2e::{Dev, command, repository};

use crate::stats::quantile;

const TIMES: usize = 3;

/// Goes through `lines` several times, with `-N` in them standing for which time it is.
pub(crate) fn time(dev: &Dev, lines: &[&str]) -> Result<()> {
    let time = |line: String| {
        let mut pawl = command("pawl");
        pawl.args(line.split(' '))
            .env("PAWL_SERVER", dev.url())
            .current_dir(repository(""))
            .stdout(Stdio::null());
        let began = Instant::now();
        let ended = pawl.output()?;
        ensure!(
            ended.status.success(),
            "{line} failed: {}",
            String::from_utf8_lossy(&ended.stderr)
        );
        Ok(began.elapsed().as_secs_f64() * 1000.0)
    };
    let all = (0..TIMES).flat_map(|round| {
        lines
            .iter()
            .map(move |line| line.replace("-N", &format!("-{round}")))
    });
    print_rows(
        "Command",
        lines,
        &all.map(time).collect::<Result<Vec<_>>>()?,
    );
    Ok(())
}

/// Opens each of `places` in Chromium.
pub(crate) fn time_pages(dev: &Dev, places: &[&str]) -> Result<()> {
    let mut browser = Command::new(repository("e2e/sdks/run"));
    browser
        .arg(repository("e2e/sdks/page-times.ts"))
        .env("PAWL_SERVER", dev.url())
        .stderr(Stdio::inherit());
    let ended = browser
        .env("PAWL_PLACES", places.repeat(TIMES).join(" "))
        .output()?;
    ensure!(ended.status.success(), "the page failed");
    print_rows(
        "Page",
        places,
        &String::from_utf8(ended.stdout)?
            .lines()
            .map(str::parse)
            .collect::<Result<Vec<_>, _>>()?,
    );
    Ok(())
}

fn print_rows(title: &str, rows: &[&str], milliseconds: &[f64]) {
    println!("\n| {title} | First, ms | Median, ms |\n| --- | --- | --- |");
    for (index, row) in rows.iter().enumerate() {
        let own = milliseconds.iter().copied().skip(index).step_by(rows.len());
        println!(
            "| `{row}` | {:.0} | {:.0} |",
            milliseconds[index],
            quantile(own, 0.5)
        );
    }
}
