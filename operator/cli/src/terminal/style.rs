//! Colours, symbols, tables and other formatting of text.

use console::Style;
use jiff::Timestamp;
use pawl_protocol::{Phase, clipped, printable};

pub(crate) fn is_colourless() -> bool {
    std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}

pub(super) fn paint(phase: Phase, text: &str) -> String {
    let style = match phase {
        Phase::Succeeded => Style::new().green(),
        Phase::Running => Style::new().cyan(),
        Phase::Failed => Style::new().red(),
        Phase::Cancelled | Phase::Terminated => Style::new().yellow(),
        Phase::Pending | Phase::Skipped => Style::new().dim(),
    };
    style.force_styling(true).apply_to(text).to_string()
}

pub(super) fn symbol(phase: Phase) -> &'static str {
    match phase {
        Phase::Succeeded => "✔",
        Phase::Running => "●",
        Phase::Failed => "✘",
        Phase::Cancelled | Phase::Terminated => "⊘",
        Phase::Pending => "○",
        Phase::Skipped => "–",
    }
}

pub(crate) fn one_line(text: &str) -> String {
    printable(&clipped(text, 200).replace(['\n', '\r', '\t'], " "))
}

/// Formats the time between two moments, with less precision for longer times.
pub(crate) fn format_elapsed(from: Timestamp, to: Timestamp) -> String {
    let millis = to.duration_since(from).as_millis().max(0);
    let seconds = millis / 1000;
    let minutes = millis / 60_000;
    let hours = millis / 3_600_000;
    match seconds {
        0 => format!("{millis}ms"),
        1..10 => format!("{seconds}.{}s", millis % 1000 / 100),
        10..60 => format!("{seconds}s"),
        60..3600 => format!("{minutes}m{}s", seconds % 60),
        3600..86_400 => format!("{hours}h{}m", minutes % 60),
        _ => format!("{}d{}h", hours / 24, hours % 24),
    }
}

/// Lines up `rows` in columns.
pub(crate) fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0))
        .map(|column| width(column).min(u16::MAX.into()))
        .collect();
    let line = |row: &Vec<String>| {
        row.iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell:width$}  "))
            .collect::<String>()
            .trim_end()
            .to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
