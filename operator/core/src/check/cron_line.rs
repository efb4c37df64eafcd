//! Checks a cron line that is written out, in a schedule or in a call of `cron()`.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::cron::{self, Cron};
use crate::problem::{FieldPath, Problems};

/// Reads the cron line at `path`, and reports anything that would make the line fire at unexpected
/// times.
pub fn check_cron_line(
    line: &str,
    zone: TimeZone,
    path: &FieldPath,
    problems: &mut Problems,
) -> Option<Cron> {
    let cron = problems.note(path, Cron::new(line, zone))?;
    if cron.next(Timestamp::UNIX_EPOCH).is_none() {
        problems.add(path, "the cron line names a date that never comes");
        return None;
    }
    cron.warnings()
        .into_iter()
        .for_each(|warning| problems.warn(path, warning));
    Some(cron)
}

/// Checks the literal arguments of a call of `cron()`.
pub(super) fn check_cron_call(
    line: Option<&str>,
    zone: Option<&str>,
    path: &FieldPath,
    problems: &mut Problems,
) {
    let zone = zone.and_then(|name| problems.note(path, cron::zone(name)));
    if let Some(line) = line {
        check_cron_line(line, zone.unwrap_or(TimeZone::UTC), path, problems);
    }
}
