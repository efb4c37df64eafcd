//! Medians and quantiles of measurements.

use anyhow::Result;

use crate::args::Args;

/// Does `work` once for each round, and prints the median of each figure that it gives.
pub(crate) async fn print_medians<const N: usize>(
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
pub(crate) fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values
        .get((values.len().saturating_sub(1) as f64 * share).round() as usize)
        .copied()
        .unwrap_or(f64::NAN)
}
