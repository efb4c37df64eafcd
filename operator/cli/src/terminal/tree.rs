//! Renders a run as lines of text. Colours are the only control characters in those lines.

use console::{Alignment, measure_text_width, pad_str};
use jiff::Timestamp;
use pawl_protocol::{Part, Phase, RunView, StepReport, Wait, WaitReason, error_type, printable};

use super::style::{format_elapsed, one_line, paint, symbol, table};

fn phase_label(view: &RunView) -> String {
    paint(
        view.phase,
        &format!(
            "{}{}",
            view.phase,
            if view.paused { " (paused)" } else { "" }
        ),
    )
}

/// Renders the output of `pawl get`.
pub(crate) fn describe(view: &RunView, steps: &[StepReport]) -> Vec<String> {
    let mut facts = vec![("Name", view.name.clone()), ("Id", view.id.to_string())];
    facts.extend(view.template.clone().map(|template| ("Template", template)));
    facts.extend(
        view.labels
            .iter()
            .map(|(key, value)| ("Label", format!("{key}={value}"))),
    );
    facts.push(("Started", format!("{:.0}", view.started_at)));
    facts.extend(view.ended_at.map(|time| ("Ended", format!("{time:.0}"))));
    facts.push(("Input", view.input.text().to_owned()));
    facts.extend(
        view.output
            .iter()
            .map(|output| ("Output", output.text().to_owned())),
    );
    facts.extend(view.error.iter().map(|error| ("Error", error.to_string())));
    facts.extend(
        view.vars
            .iter()
            .map(|(name, value)| ("Var", format!("{name} = {}", value.text()))),
    );
    facts.extend(
        view.unread_signals
            .iter()
            .map(|(name, count)| ("Unread", format!("{count} of signal {name}"))),
    );
    facts.extend(
        view.failed_undos
            .iter()
            .map(|failure| ("Undo failed", failure.to_string())),
    );
    let facts: Vec<_> = facts
        .into_iter()
        .map(|(name, value)| vec![format!("{name}:"), one_line(&value)])
        .collect();
    let advice = advice(view)
        .into_iter()
        .flat_map(|line| [String::new(), line]);
    table(&facts)
        .lines()
        .map(str::to_owned)
        .chain([String::new()])
        .chain(live(view, steps, usize::MAX))
        .chain(advice)
        .collect()
}

/// Suggests the command that the user most likely needs next.
fn advice(view: &RunView) -> Option<String> {
    let run = &view.name;
    let fix_advice = |wait: &Wait| match wait.reason {
        Some(WaitReason::QueueNotFound | WaitReason::TemplateNotFound) => {
            Some("Apply what is missing, and it goes on by itself.".to_owned())
        }
        Some(WaitReason::QueuePaused) => {
            Some("Unset the queue's `spec.paused`, and it goes on.".to_owned())
        }
        _ if wait.undo && view.stalled.is_some() => Some(format!(
            "See `pawl logs {run} {}`. `pawl terminate {run}` gives up on the undo.",
            wait.step
        )),
        _ => None,
    };
    let signal_advice = |wait: &Wait| {
        Some(format!(
            "`pawl signal {run} {}` sends what it waits for.",
            wait.name
                .as_ref()
                .filter(|_| wait.reason == Some(WaitReason::Signal))?
        ))
    };
    let advice = match view.error.as_ref().filter(|_| view.phase == Phase::Failed) {
        Some(error) if error.kind == error_type::EXPRESSION => {
            format!(
                "A run keeps its input and its definition, so start another. If a step's output \
                 is to blame, `pawl rollback {run} --to STEP`."
            )
        }
        Some(error) => {
            let step = error
                .step
                .as_ref()
                .map(|step| format!(" {step}"))
                .unwrap_or_default();
            format!(
                "See `pawl logs {run}{step}`. Once the cause is mended, `pawl retry {run}` goes \
                 on from there."
            )
        }
        None if view.phase == Phase::Terminated => {
            "Whatever is not marked as undone has been left as it was.".to_owned()
        }
        None if view.paused && !view.phase.has_ended() => {
            format!("`pawl resume {run}` lets it go on.")
        }
        None => view
            .waiting
            .iter()
            .find_map(fix_advice)
            .or_else(|| view.waiting.iter().find_map(signal_advice))?,
    };
    Some(printable(&advice))
}

/// Renders a headline and the steps in at most `height` lines. If some steps do not fit, those
/// around the first waiting step are shown.
pub(crate) fn live(view: &RunView, steps: &[StepReport], height: usize) -> Vec<String> {
    let now = view.ended_at.unwrap_or_else(Timestamp::now);
    let mut lines = vec![format!(
        "{}  {}  {}  {}",
        view.name,
        phase_label(view),
        view.progress,
        format_elapsed(view.started_at, now)
    )];
    lines.extend(
        view.waiting
            .iter()
            .filter(|wait| wait.step.is_empty())
            .map(|wait| one_line(&wait.to_string())),
    );
    lines.extend(
        view.stalled
            .iter()
            .map(|why| paint(Phase::Failed, &one_line(why))),
    );

    let room = height.saturating_sub(lines.len()).max(3);
    let is_cut = steps.len() > room;
    let count = if is_cut { room - 1 } else { steps.len() };
    let busy = steps.iter().position(|step| !step.waiting.is_empty());
    let first = busy
        .unwrap_or(steps.len())
        .saturating_sub(count / 2)
        .min(steps.len() - count);
    let rows: Vec<_> = steps[first..first + count]
        .iter()
        .map(|step| row(step, now))
        .collect();
    let width = |column: usize| {
        rows.iter()
            .map(|row| measure_text_width(&row[column]))
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..5).map(width).collect();
    lines.extend(rows.iter().map(|row| {
        let cells = row.iter().zip(&widths).filter(|(_, width)| **width > 0);
        let cells: Vec<_> = cells
            .map(|(cell, width)| pad_str(cell, *width, Alignment::Left, None))
            .collect();
        cells.join("  ").trim_end().to_owned()
    }));
    lines.extend(is_cut.then(|| {
        format!(
            "and {} more steps, which `pawl get` shows",
            steps.len() - count
        )
    }));
    lines
}

fn row(step: &StepReport, now: Timestamp) -> [String; 5] {
    let part = match step.outline.part {
        Part::Steps => "",
        Part::Catch => "catch: ",
        Part::Finally => "finally: ",
    };
    let name = format!(
        "{}{} {part}{}",
        "  ".repeat(step.outline.depth),
        paint(step.phase, symbol(step.phase)),
        one_line(&step.outline.name)
    );
    let duration = step
        .started_at
        .map(|began| format_elapsed(began, step.ended_at.unwrap_or(now)))
        .unwrap_or_default();

    let done = step.executions;
    let undos = step.undos;
    let executions = done.running + done.succeeded + done.failed + done.cancelled;
    let counts = [
        step.items.map(|items| items.to_string()),
        (step.outline.repeat && step.items.is_none()).then(|| format!("round {executions}")),
        (step.outline.in_loop && executions > 1 && step.items.is_none())
            .then(|| format!("{executions} times")),
        (done.failed + done.caught > 0 && executions > 1)
            .then(|| format!("{} failed", done.failed + done.caught)),
        (step.attempts > executions.max(1)).then(|| format!("{} attempts", step.attempts)),
        (undos.succeeded > 0).then(|| "undone".to_owned()),
        (undos.failed + undos.cancelled > 0).then(|| "its undo did not finish".to_owned()),
    ];
    let error = step
        .error
        .as_ref()
        .map(|error| format!("{}: {}", error.kind, error.message));
    let detail = step
        .waiting
        .first()
        .map(|what| format!("waiting for {what}"))
        .or(error)
        .unwrap_or_default();
    [
        name,
        paint(step.phase, &step.phase.to_string()),
        duration,
        counts.into_iter().flatten().collect::<Vec<_>>().join(", "),
        one_line(&detail),
    ]
}
