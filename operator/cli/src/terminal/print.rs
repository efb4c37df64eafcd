//! Prints results and progress. Control characters in users' text never reach the terminal.

use std::collections::BTreeSet;
use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use pawl_protocol::{Payload, Phase, RunView, printable};
use serde::Serialize;

use super::screen::write_above;
use super::style::is_colourless;
use crate::options::Format;

/// Prints a result to stdout. Returns success, so that a command can end with this call.
pub(crate) fn print(text: impl AsRef<str>) -> Result<ExitCode> {
    writeln!(
        std::io::stdout(),
        "{}",
        printable(text.as_ref().trim_end_matches('\n'))
    )?;
    Ok(ExitCode::SUCCESS)
}

/// Prints lines whose only control characters are colours. Only a terminal gets the colours.
pub(crate) fn print_styled(lines: &[String]) -> Result<ExitCode> {
    let text = lines.join("\n");
    let is_coloured =
        std::io::stdout().is_terminal() && console::colors_enabled() && !is_colourless();
    writeln!(
        std::io::stdout(),
        "{}",
        if is_coloured {
            text.as_str().into()
        } else {
            console::strip_ansi_codes(&text)
        }
    )?;
    Ok(ExitCode::SUCCESS)
}

pub(crate) fn print_as(format: Format, value: &impl Serialize) -> Result<ExitCode> {
    let text = serde_json::to_string(value)?;
    if let Format::Yaml = format {
        return print(serde_saphyr::to_string(&serde_json::from_str::<
            serde_json::Value,
        >(&text)?)?);
    }
    // Outside strings, JSON's only control characters are white space. Inside strings, JSON allows
    // DEL and the C1 set, so those are escaped here.
    let escape = |c: char| {
        if c.is_control() {
            format!("\\u{:04x}", c as u32)
        } else {
            c.to_string()
        }
    };
    print(
        text.replace(['\n', '\r', '\t'], "")
            .chars()
            .map(escape)
            .collect::<String>(),
    )
}

/// Prints `value` in `format` if one was given, and otherwise the text from `words`.
pub(crate) fn print_or(
    format: Option<Format>,
    value: &impl Serialize,
    words: impl FnOnce() -> String,
) -> Result<ExitCode> {
    format.map_or_else(|| print(words()), |format| print_as(format, value))
}

/// Prints the separator that `format` needs before each value of a stream.
pub(crate) fn print_separator(format: Format) -> Result<()> {
    if let Format::Yaml = format {
        print("---")?;
    }
    Ok(())
}

pub(crate) fn note(text: impl AsRef<str>) {
    write_above(&printable(text.as_ref()));
}

/// Prints a note only if stderr is a terminal.
pub(crate) fn note_if_interactive(text: impl AsRef<str>) {
    if std::io::stderr().is_terminal() {
        note(text);
    }
}

/// Prints the output of a run that succeeded, or else the run's error.
pub(crate) fn print_outcome(view: &RunView, format: Option<Format>) -> Result<ExitCode> {
    for (name, count) in &view.unread_signals {
        note(format!(
            "warning: the run ended with {count} unread of signal {name}"
        ));
    }
    for failure in &view.failed_undos {
        note(format!("warning: an undo gave up: {failure}"));
    }
    if view.phase == Phase::Succeeded {
        return print_as(
            format.unwrap_or(Format::Json),
            view.output.as_ref().unwrap_or(&Payload::null()),
        );
    }
    let why = view.error.as_ref().map(|error| {
        if view.phase == Phase::Failed {
            error.to_string()
        } else {
            error.message.clone()
        }
    });
    note(format!(
        "{} {}: {}",
        view.name,
        view.phase,
        why.unwrap_or_default()
    ));
    Ok(ExitCode::FAILURE)
}

/// Prints each line that was not in the previous update, so that polling does not repeat notes.
#[derive(Default)]
pub(crate) struct NewNotes(BTreeSet<String>);

impl NewNotes {
    pub(crate) fn update(&mut self, lines: impl IntoIterator<Item = String>) {
        let before = std::mem::take(&mut self.0);
        for line in lines {
            if !before.contains(&line) && !self.0.contains(&line) {
                note(&line);
            }
            self.0.insert(line);
        }
    }
}
