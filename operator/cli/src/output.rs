//! Writing results and progress. Users' text never reaches a terminal as control characters.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use pawl_protocol::{Payload, Phase, RunView, printable};

/// Writes a result, which may be the last thing that a command does.
pub(crate) fn print(text: impl AsRef<str>) -> Result<ExitCode> {
    writeln!(std::io::stdout(), "{}", printable(text.as_ref().trim_end_matches('\n')))?;
    Ok(ExitCode::SUCCESS)
}

pub(crate) fn print_json(value: &impl serde::Serialize) -> Result<ExitCode> {
    // Outside its strings, JSON's only control characters are white space. Inside them it allows DEL and the C1 set.
    let text = serde_json::to_string(value)?.replace(['\n', '\r', '\t'], "");
    print(
        text.chars()
            .map(|c| if c.is_control() { format!("\\u{:04x}", c as u32) } else { c.to_string() })
            .collect::<String>(),
    )
}

pub(crate) fn note(text: impl AsRef<str>) {
    let _ = writeln!(std::io::stderr(), "{}", printable(text.as_ref()));
}

/// Lines up `rows` in columns.
pub(crate) fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<_> =
        (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(|column| width(column).min(u16::MAX.into())).collect();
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

/// Prints how a run ended: its output as the result, or else why it has none.
pub(crate) fn conclude(view: &RunView) -> Result<ExitCode> {
    for (name, count) in &view.unread_signals {
        note(format!("warning: the run ended with {count} unread of signal {name}"));
    }
    for failure in &view.failed_undos {
        note(format!("warning: an undo gave up: {failure}"));
    }
    if view.phase == Phase::Succeeded {
        return print_json(view.output.as_ref().unwrap_or(&Payload::null()));
    }
    note(format!("{} {}: {}", view.name, view.phase, view.error.as_ref().map(ToString::to_string).unwrap_or_default()));
    Ok(ExitCode::FAILURE)
}

/// Notes each line when it first appears.
#[derive(Default)]
pub(crate) struct Progress(BTreeSet<String>);

impl Progress {
    pub(crate) fn show(&mut self, lines: impl IntoIterator<Item = String>) {
        let before = std::mem::take(&mut self.0);
        for line in lines {
            if !before.contains(&line) && !self.0.contains(&line) {
                note(&line);
            }
            self.0.insert(line);
        }
    }
}
