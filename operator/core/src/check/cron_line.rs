//! Checks a cron line that is written out, in a schedule or in a call of `cron()`.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::problem::{FieldPath, Problems};
use crate::cron::{self, Cron};

/// Reads the cron line at `path`, and reports what would make it fire at other times than it seems to.
pub fn check_cron_line(line: &str, zone: TimeZone, path: &FieldPath, problems: &mut Problems) -> Option<Cron> {
    let cron = problems.note(path, Cron::new(line, zone))?;
    if cron.next(Timestamp::UNIX_EPOCH).is_none() {
        problems.add(path, "the cron line names a date that never comes");
        return None;
    }
    cron.warnings().into_iter().for_each(|warning| problems.warn(path, warning));
    Some(cron)
}

/// Checks the arguments of each call of `cron()` in `expression`, as far as they are plain strings.
pub(super) fn check_cron_calls(expression: &str, path: &FieldPath, problems: &mut Problems) {
    for (line, rest) in expression.split("cron(").skip(1).filter_map(|arguments| string_argument(arguments, ',')) {
        let zone = string_argument(rest, ')').and_then(|(name, _)| problems.note(path, cron::zone(name)));
        check_cron_line(line, zone.unwrap_or(TimeZone::UTC), path, problems);
    }
}

/// The string that `text` begins with and the text after `end`, if `end` follows it and it has no escape.
fn string_argument(text: &str, end: char) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let quote = text.chars().next().filter(|first| matches!(first, '\'' | '"'))?;
    let (argument, rest) = text[1..].split_once(quote).filter(|(argument, _)| !argument.contains('\\'))?;
    Some((argument, rest.trim_start().strip_prefix(end)?))
}
