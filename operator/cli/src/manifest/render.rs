//! Prints problems in the style of rustc.

use std::io::IsTerminal;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::Result;
use pawl_core::check::Severity;
use pawl_protocol::printable;

use super::documents::Source;
use super::syntax;
use super::yaml::{LocatedProblem, ParseError};
use crate::error::bad_input;
use crate::terminal::style::is_colourless;

/// Prints problems as they are found, and counts the errors.
#[derive(Default)]
pub(super) struct Diagnostics {
    count: usize,
}

impl Diagnostics {
    /// Adds the problems of one resource.
    pub(super) fn add(&mut self, source: &Source, mut problems: Vec<LocatedProblem>) {
        problems.sort_by_key(|found| found.range.start);
        for LocatedProblem { range, problem } in problems {
            let title = if problem.path.0.is_empty() {
                problem.message.clone()
            } else {
                problem.to_string()
            };
            self.print(source, range, problem.severity, &title, None);
        }
    }

    pub(super) fn add_parse_error(&mut self, source: &Source, ParseError { at, why }: &ParseError) {
        let line = line_around(&source.text, *at);
        let help = syntax::help(&source.text[line], &source.text[*at..]);
        self.print(
            source,
            *at..*at,
            Severity::Error,
            &format!("this is not valid YAML: {why}"),
            help,
        );
    }

    fn print(
        &mut self,
        source: &Source,
        range: Range<usize>,
        severity: Severity,
        title: &str,
        help: Option<&str>,
    ) {
        self.count += usize::from(severity == Severity::Error);
        let line = line_around(&source.text, range.start);
        let number = 1 + source.text[..line.start].matches('\n').count();
        let within = range.start.min(line.end) - line.start..range.end.min(line.end) - line.start;
        let snippet = Snippet::source(&source.text[line])
            .line_start(number)
            .path(printable(&source.name));
        let level = if severity == Severity::Error {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let group = level
            .primary_title(printable(title))
            .element(snippet.annotation(AnnotationKind::Primary.span(within)));
        let group = group.elements(help.map(|help| Level::HELP.message(help)));
        let is_coloured = std::io::stderr().is_terminal() && !is_colourless();
        eprintln!(
            "{}\n",
            if is_coloured {
                Renderer::styled()
            } else {
                Renderer::plain()
            }
            .render(&[group])
        );
    }

    pub(super) fn finish(self) -> Result<()> {
        match self.count {
            0 => Ok(()),
            1 => Err(bad_input("found 1 problem")),
            count => Err(bad_input(format!("found {count} problems"))),
        }
    }
}

fn line_around(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    start
        ..text[at..]
            .find(['\r', '\n'])
            .map_or(text.len(), |end| at + end)
}
