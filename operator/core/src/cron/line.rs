//! Reads a cron line, and finds what would make it fire at other times than it seems to.

use std::ops::RangeInclusive;

use croner::parser::{CronParser, Seconds, Year};
use pawl_protocol::clipped;

const WEEKDAYS: &[&str] = &["SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"];
const MONTHS: &[&str] = &[
    "JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC",
];
const NICKNAMES: [(&str, &str); 7] = [
    ("@yearly", "0 0 1 1 *"),
    ("@annually", "0 0 1 1 *"),
    ("@monthly", "0 0 1 * *"),
    ("@weekly", "0 0 * * 0"),
    ("@daily", "0 0 * * *"),
    ("@midnight", "0 0 * * *"),
    ("@hourly", "0 * * * *"),
];
const USE_REPEAT: &str =
    "for an interval that does not follow the clock, loop with `repeat: {every: …}`";

/// One of the six fields of a line.
struct Field {
    name: &'static str,
    values: RangeInclusive<u32>,
    /// The period after which the field counts from its first value again.
    period: &'static str,
    /// The names that may stand for the field's values.
    names: &'static [&'static str],
}

const FIELDS: [Field; 6] = [
    Field {
        name: "second",
        values: 0..=59,
        period: "minute",
        names: &[],
    },
    Field {
        name: "minute",
        values: 0..=59,
        period: "hour",
        names: &[],
    },
    Field {
        name: "hour",
        values: 0..=23,
        period: "day",
        names: &[],
    },
    Field {
        name: "day of the month",
        values: 1..=31,
        period: "month",
        names: &[],
    },
    Field {
        name: "month",
        values: 1..=12,
        period: "year",
        names: MONTHS,
    },
    Field {
        name: "day of the week",
        values: 0..=6,
        period: "week",
        names: WEEKDAYS,
    },
];

/// A cron line that can be matched against a wall clock.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub pattern: croner::Cron,
    /// The text of each of [`FIELDS`], in upper case.
    fields: [String; 6],
    has_seconds: bool,
}

impl Line {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let text = expand(text.trim())?.to_uppercase();
        let mut fields: Vec<_> = text.split_whitespace().map(str::to_owned).collect();
        let count = fields.len();
        let has_seconds = fields.len() == 6;
        if count == 5 {
            fields.insert(0, "0".to_owned());
        }
        let fields: [String; 6] = fields.try_into().map_err(|_| {
            format!(
                "expected five fields (minute, hour, day of the month, month, day of the week), \
                 or six with seconds first, got {count}"
            )
        })?;
        match parse_pattern(&fields.join(" ")) {
            Some(pattern) => Ok(Self {
                pattern,
                fields,
                has_seconds,
            }),
            None => Err(explain(&fields, has_seconds)),
        }
    }

    /// Returns true if the line names an interval, such as every 15 minutes, rather than fixed
    /// times of the day.
    pub(super) fn is_interval(&self) -> bool {
        let [_, minute, hour, ..] = &self.fields;
        hour.starts_with('*')
            || self.pattern.pattern.hours.is_all_set()
            || minute.contains(['*', '/'])
    }

    /// Refuses a line that parses but cannot mean what it says.
    pub(super) fn check(&self) -> Result<(), String> {
        for (field, text) in FIELDS.iter().zip(&self.fields) {
            let foreign = WEEKDAYS
                .iter()
                .chain(MONTHS)
                .any(|name| text.contains(name) && !field.names.contains(name));
            if foreign || text.split(',').all(str::is_empty) {
                return Err(field.invalid_message(text, self.has_seconds));
            }
            if let Some((_, step)) = steps(text).find(|(_, step)| *step > field.count()) {
                let Field { name, period, .. } = field;
                return Err(format!(
                    "a step of {step} does not fit in the {name} field, which starts again each \
                     {period}; {USE_REPEAT}"
                ));
            }
        }
        Ok(())
    }

    /// Describes each way in which the line is commonly misread.
    pub(super) fn warnings(&self) -> Vec<String> {
        let [second, minute, hour, day, month, weekday] = &self.fields;
        let is_any = |text: &str| matches!(text, "*" | "?");
        let fields = FIELDS.iter().zip(&self.fields);
        let mut warnings: Vec<_> = fields
            .flat_map(|(field, text)| {
                steps(text).filter_map(|(range, step)| field.uneven(range, step))
            })
            .collect();
        if !is_any(day) && !is_any(weekday) && !weekday.starts_with('+') {
            warnings.push(format!(
                "it fires when either the day of the month or the day of the week matches; \
                 to require both, write the day of the week as `+{weekday}`"
            ));
        }
        if is_any(minute) && !is_any(hour) && !hour.contains('-') {
            warnings.push(
                "it fires every minute of those hours; to fire once, write 0 as the minute"
                    .to_owned(),
            );
        }
        if is_any(second) && !is_any(minute) {
            warnings.push(
                "the first of six fields is the second, so it fires every second of those minutes"
                    .to_owned(),
            );
        }
        if is_any(month) && matches!(day.as_str(), "29" | "30" | "31") {
            warnings.push(format!(
                "it skips the months that have no day {day}; `L` is the last day of any month"
            ));
        }
        let is_numbered = weekday
            .trim_start_matches('+')
            .starts_with(|c: char| matches!(c, '1'..='7'));
        if self.has_seconds && day == "?" && is_numbered {
            warnings.push(
                "1 is Monday here, but Sunday in Quartz; write the day's name, such as MON"
                    .to_owned(),
            );
        }
        warnings
    }
}

impl Field {
    fn count(&self) -> u32 {
        self.values.end() - self.values.start() + 1
    }

    fn invalid_message(&self, text: &str, has_seconds: bool) -> String {
        let first = self.values.start();
        let last = self.values.end();
        let names = match self.names {
            [first, .., last] => format!(" or {first} to {last}"),
            _ => String::new(),
        };
        let order = if has_seconds {
            "; the first of six fields is the second, and there is no year"
        } else {
            ""
        };
        format!(
            "`{}` is not a valid {}: use {first} to {last}{names}, `*`, a list, a rising range \
             or a step{order}",
            clipped(text, 64),
            self.name
        )
    }

    /// Describes a step over `range` that does not give equal intervals.
    fn uneven(&self, range: &str, step: u32) -> Option<String> {
        let Self { name, period, .. } = self;
        let bounds = range
            .split_once('-')
            .and_then(|(low, high)| low.parse::<u32>().ok().zip(high.parse().ok()));
        // A lone start, as in `50/15`, is a range to the field's end.
        let late_start = range
            .parse::<u32>()
            .ok()
            .filter(|low| low + step > *self.values.end());
        let bounds = bounds.or(late_start.map(|low| (low, *self.values.end())));
        let is_partial =
            |(low, high): &(u32, u32)| low > self.values.start() || high < self.values.end();
        match bounds.filter(is_partial) {
            Some((low, high)) => (low + step > high).then(|| {
                format!("a step of {step} does not fit in `{range}`, so only {name} {low} matches")
            }),
            None if range.contains(char::is_alphabetic) && range.contains('-') => None,
            // Only the days of the month have a count that varies.
            None if self.count().is_multiple_of(step) && step != 31 => None,
            None => Some(format!(
                "the {name} field starts again each {period}, so a step of {step} gives unequal \
                 intervals; {USE_REPEAT}"
            )),
        }
    }
}

fn parse_pattern(text: &str) -> Option<croner::Cron> {
    // croner takes 7 for Sunday in every form but that of the month's last Sunday.
    let text = &text.replace("7#L", "0L").replace("7L", "0L");
    CronParser::builder()
        .seconds(Seconds::Required)
        .year(Year::Disallowed)
        .build()
        .parse(text)
        .ok()
}

/// Names the field that keeps a line from parsing, by trying each among wildcards.
fn explain(fields: &[String; 6], has_seconds: bool) -> String {
    let is_malformed = |&position: &usize| {
        let mut alone = ["*"; 6];
        alone[position] = &fields[position];
        parse_pattern(&alone.join(" ")).is_none()
    };
    let position = (0..6).find(is_malformed).unwrap_or_default();
    FIELDS[position].invalid_message(&fields[position], has_seconds)
}

/// Returns the range and the step of each item of `field` that has a step.
fn steps(field: &str) -> impl Iterator<Item = (&str, u32)> {
    field.split(',').filter_map(|item| {
        item.split_once('/')
            .and_then(|(range, step)| Some((range, step.parse().ok()?)))
    })
}

/// Replaces a nickname with its fields. For the forms of other schedulers, the error says what to
/// write.
fn expand(text: &str) -> Result<&str, String> {
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    if let Some((variable, zone)) = first.split_once('=')
        && ["CRON_TZ", "TZ"].contains(&variable.to_uppercase().as_str())
    {
        let zone = clipped(zone, 64);
        let rest = clipped(rest.trim(), 64);
        return Err(format!(
            "`{variable}=` is not supported; write the line as \"{rest}\", \
             and give {zone} as the schedule's `timeZone` or as the zone of cron()"
        ));
    }
    if first.eq_ignore_ascii_case("@every") {
        let advice = interval_line(rest.trim())
            .map_or(USE_REPEAT.to_owned(), |line| format!("write \"{line}\""));
        return Err(format!("`@every` is not supported; {advice}"));
    }
    if !text.starts_with('@') {
        return Ok(text);
    }
    let known = NICKNAMES
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(text));
    known
        .map(|(_, fields)| *fields)
        .ok_or_else(|| format!("use one of {}", NICKNAMES.map(|(name, _)| name).join(", ")))
}

/// Returns the line that fires once in each `interval`, if the interval divides a minute, an hour
/// or a day evenly.
fn interval_line(interval: &str) -> Option<String> {
    let millis = crate::time::parse_duration(interval).ok()?.as_millis();
    let step = |unit: u128, count: u128| {
        Some(millis / unit).filter(|step| {
            millis.is_multiple_of(unit) && *step < count && count.is_multiple_of(*step)
        })
    };
    (step(1000, 60).map(|step| format!("*/{step} * * * * *")))
        .or(step(60_000, 60).map(|step| format!("*/{step} * * * *")))
        .or(step(3_600_000, 24).map(|step| format!("0 */{step} * * *")))
        .or((millis == 86_400_000).then(|| "@daily".to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<String>, String> {
        let line = Line::parse(text)?;
        line.check().map(|()| line.warnings())
    }

    #[test]
    fn a_refused_line_is_told_what_to_write() {
        for (text, phrase) in [
            ("@every 5m", "write \"*/5 * * * *\""),
            ("@every 30s", "write \"*/30 * * * * *\""),
            ("@every 6h", "write \"0 */6 * * *\""),
            ("@every 90m", "repeat: {every"),
            ("@every 0s", "repeat: {every"),
            ("@reboot", "use one of @yearly"),
            (
                "CRON_TZ=Asia/Tokyo 0 9 * * *",
                "as \"0 9 * * *\", and give Asia/Tokyo as the schedule's `timeZone`",
            ),
            ("TZ=UTC @daily", "`TZ=` is not supported"),
            (
                "*/90 * * * *",
                "a step of 90 does not fit in the minute field",
            ),
            (
                "0 */36 * * *",
                "a step of 36 does not fit in the hour field",
            ),
            (
                "0 0 1,*/45 * *",
                "a step of 45 does not fit in the day of the month field",
            ),
            (
                "0 0 * * */14",
                "a step of 14 does not fit in the day of the week field",
            ),
            ("0 24 * * *", "`24` is not a valid hour: use 0 to 23"),
            ("0 22-2 * * *", "a rising range"),
            ("0 0 * MON *", "`MON` is not a valid month"),
            (", * * * *", "`,` is not a valid minute"),
            ("0 12 * * ? *", "the first of six fields is the second"),
            ("0 0 12 * * ? 2030", "got 7"),
            ("", "got 0"),
        ] {
            let why = read(text).unwrap_err();
            assert!(why.contains(phrase), "{text}: {why}");
        }
    }

    #[test]
    fn a_line_that_is_commonly_misread_has_a_warning() {
        for (text, phrase) in [
            ("*/45 * * * *", "a step of 45 gives unequal intervals"),
            ("0-59/45 * * * *", "unequal intervals"),
            ("0 0 */2 * *", "starts again each month"),
            ("10-20/30 * * * *", "only minute 10 matches"),
            ("50/15 * * * *", "only minute 50 matches"),
            ("0 9 * * MON/2", "starts again each week"),
            ("0 9 1-7 * MON", "`+MON`"),
            ("* */2 * * *", "every minute of those hours"),
            ("* 5 * * * *", "every second of those minutes"),
            ("0 0 31 * *", "`L` is the last day"),
            ("0 0 9 ? * 2-6", "Sunday in Quartz"),
        ] {
            let warnings = read(text).unwrap();
            assert!(
                matches!(&warnings[..], [only] if only.contains(phrase)),
                "{text}: {warnings:?}"
            );
        }
    }

    #[test]
    fn a_line_that_means_what_it_says_has_no_warning() {
        for text in [
            "@midnight",
            "@DAILY",
            "*/60 * * * *",
            "5/15 * * JAN/3 *",
            "* * * * * *",
            "0 9-17/2 * jan-mar mon-fri",
            "0 9 1-7 * +1",
            "0 0 L * *",
        ] {
            assert_eq!(read(text), Ok(Vec::new()), "{text}");
        }
    }
}
