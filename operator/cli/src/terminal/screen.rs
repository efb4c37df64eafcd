//! Draws a run's tree on a terminal, and redraws it in place.

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use console::{Term, truncate_str};
use pawl_protocol::{RunView, StepReport};

use super::style::is_colourless;
use super::tree;

/// The lines that are on the terminal now, which must be erased before anything else is written.
static DRAWN: Mutex<Vec<String>> = Mutex::new(Vec::new());

fn drawn() -> MutexGuard<'static, Vec<String>> {
    DRAWN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn cursor_up(lines: &[String]) -> String {
    if lines.is_empty() {
        String::new()
    } else {
        format!("\x1b[{}A\r", lines.len())
    }
}

/// Writes a line to stderr. Any tree is erased first, and the next draw puts it below the line.
pub(crate) fn write_above(line: &str) {
    let mut drawn = drawn();
    let must_erase = !drawn.is_empty() && Term::stderr().is_term();
    let erase = if must_erase {
        cursor_up(&std::mem::take(&mut *drawn)) + "\x1b[J"
    } else {
        String::new()
    };
    let _ = Term::stderr().write_str(&format!("{erase}{line}\n"));
}

/// A terminal that shows a tree. The last tree stays visible after the screen is dropped.
pub(crate) struct Screen {
    terminal: Term,
}

impl Drop for Screen {
    fn drop(&mut self) {
        drawn().clear();
    }
}

impl Screen {
    /// Returns a screen if `terminal` can move its cursor.
    pub(crate) fn on(terminal: Term) -> Option<Self> {
        let can_redraw =
            terminal.is_term() && std::env::var_os("TERM").is_some_and(|kind| kind != "dumb");
        can_redraw.then(|| Self { terminal })
    }

    pub(crate) fn draw(&self, view: &RunView, steps: &[StepReport]) -> Result<()> {
        // Lines that have scrolled off or wrapped cannot be redrawn, so the tree is cut to fit.
        let (rows, columns) = self.terminal.size();
        let is_coloured = self.terminal.features().colors_supported() && !is_colourless();
        let fit = |line: &String| {
            let line = if is_coloured {
                line.into()
            } else {
                console::strip_ansi_codes(line)
            };
            truncate_str(&line, usize::from(columns).saturating_sub(1), "…").into_owned()
        };
        let lines: Vec<_> = tree::live(view, steps, usize::from(rows).saturating_sub(2))
            .iter()
            .map(fit)
            .collect();
        let mut drawn = drawn();
        if lines != *drawn {
            self.terminal.write_str(&format!(
                "{}{}\x1b[K\n\x1b[J",
                cursor_up(&drawn),
                lines.join("\x1b[K\n")
            ))?;
            *drawn = lines;
        }
        Ok(())
    }
}
