//! The names that an expression can read from one frame.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::{Failure, Payload, Phase, error_type, limits};
use uuid::Uuid;

use super::frame::{Frame, StepRecord};
use super::frame_id::FrameId;
use super::outcome::Outcome;
use super::state::{State, StepRecordRef};
use crate::expr::{self, Datum, Path, Scope, Template};
use crate::plan::{Plan, digest};
use crate::time;

pub(super) struct FrameScope<'a> {
    pub plan: &'a Plan,
    pub state: &'a State,
    pub frame: FrameId,
    pub now: Timestamp,
    pub signal: Option<&'a Payload>,
    /// The attempt that `uuid()` draws for, if that is not the present one.
    pub uuid_attempt: Option<u32>,
    /// The number of UUIDs that have been drawn.
    pub drawn: AtomicU64,
}

impl From<expr::Error> for Failure {
    fn from(error: expr::Error) -> Self {
        match error {
            expr::Error::Failed(why) => Self::fatal(error_type::EXPRESSION, why),
            expr::Error::Limit(why) => Self::fatal(error_type::LIMIT, why),
        }
    }
}

/// Returns a failure as expressions see it: with every field, even those that are null.
pub(super) fn error_payload(failure: Option<&Failure>) -> Payload {
    #[derive(serde::Serialize)]
    struct Error<'a> {
        details: &'a Payload,
        message: &'a str,
        step: &'a Option<String>,
        r#type: &'a str,
    }
    Payload::of(&failure.map(
        |Failure {
             kind,
             message,
             details,
             step,
             ..
         }| Error {
            details,
            message,
            step,
            r#type: kind,
        },
    ))
}

impl Scope for FrameScope<'_> {
    fn get(&self, path: &Path) -> Option<Datum<'_>> {
        let state = self.state;
        let origin = &self.state.origin;
        Some(match path.root.as_str() {
            "input" => Datum::of(&state.input),
            "now" => Datum::time(self.now),
            "attempt" => Datum::int(state.attempt(self.plan, self.frame).into()),
            "index" => Datum::int(state.local(self.frame, "index")?.decode().ok()?),
            "signal" => Datum::of(self.signal?),
            "vars" => Datum::Map(match path.key(0) {
                Some(key) => state
                    .vars
                    .get_key_value(key)
                    .into_iter()
                    .map(entry)
                    .collect(),
                None => state.vars.iter().map(entry).collect(),
            }),
            "run" => Datum::Map(vec![
                ("name", Datum::text(&origin.name)),
                ("id", Datum::text(&origin.id.to_string())),
                ("namespace", Datum::text(&origin.namespace)),
                ("time", Datum::time(origin.time.unwrap_or(state.started_at))),
            ]),
            "steps" => {
                let (name, step) = self.plan.names.get_key_value(path.key(0)?)?;
                let found = state.record(self.plan, self.frame, *step);
                let fields = STEP_FIELDS
                    .into_iter()
                    .filter(|field| path.key(1).is_none_or(|key| key == *field));
                Datum::Map(vec![(
                    &**name,
                    Datum::Map(
                        fields
                            .map(|field| (field, step_field(found, field)))
                            .collect(),
                    ),
                )])
            }
            local => Datum::of(state.local(self.frame, local)?),
        })
    }

    /// Draws a UUID that depends only on the run's seed and the position in the run, so a step that
    /// a retry repeats gets the same UUID.
    fn uuid(&self) -> Uuid {
        let state = self.state;
        let drawn = self.drawn.fetch_add(1, Ordering::Relaxed);
        let frame = state.frame(self.frame);
        let attempt = self
            .uuid_attempt
            .unwrap_or_else(|| state.attempt(self.plan, self.frame));
        let place = [
            state.origin.seed,
            frame.node.0.into(),
            attempt.into(),
            drawn,
        ]
        .map(u64::to_le_bytes);
        let random = digest(&[frame.key.as_bytes(), place.as_flattened()]);
        uuid::Builder::from_random_bytes(random.into_bytes()).into_uuid()
    }
}

fn entry<'a>((key, value): (&'a String, &'a Payload)) -> (&'a str, Datum<'a>) {
    (key, Datum::of(value))
}

const STEP_FIELDS: [&str; 5] = ["output", "files", "phase", "error", "key"];

/// Returns one field of `steps.NAME`. A step that has no record was skipped.
fn step_field<'a>(found: Option<StepRecordRef<'a>>, field: &str) -> Datum<'a> {
    let record = || found.map(|found| found.to_record());
    match (field, found) {
        (
            "output",
            Some(
                StepRecordRef::Ended(StepRecord { output, .. })
                | StepRecordRef::Handled(Outcome::Succeeded(output), _),
            ),
        ) => Datum::of(output),
        (
            "files",
            Some(
                StepRecordRef::Ended(StepRecord { files, .. })
                | StepRecordRef::Handled(_, Frame { files, .. }),
            ),
        ) if !files.is_null() => Datum::of(files),
        ("files", _) => Datum::Map(Vec::new()),
        ("phase", _) => Datum::text(
            &record()
                .map_or(Phase::Skipped, |record| record.phase)
                .to_string(),
        ),
        ("error", _) => {
            let error = record().and_then(|record| record.error);
            Datum::Payload(error_payload(error.as_deref()))
        }
        ("key", _) => Datum::Payload(Payload::of(&record().map(|record| record.key))),
        _ => Datum::Payload(Payload::null()),
    }
}

impl<'a> FrameScope<'a> {
    pub(super) fn value(&self, template: &Template) -> Result<Payload, Failure> {
        Ok(template.evaluate(self)?)
    }

    pub(super) fn holds(&self, condition: &Template) -> Result<bool, Failure> {
        Ok(condition.typed(self, "true or false")?)
    }

    pub(super) fn count(&self, template: &Template, least: u32) -> Result<u32, Failure> {
        let expected = format!("a whole number from {least}");
        let count = template.typed(self, &expected)?;
        if count < least {
            Err(invalid(format!("expected {expected}, got {count}")))
        } else {
            Ok(count)
        }
    }

    pub(super) fn duration(&self, template: &Template) -> Result<Duration, Failure> {
        time::parse_duration(&template.text(self)?).map_err(invalid)
    }

    pub(super) fn moment(
        &self,
        template: &Template,
        since: Timestamp,
    ) -> Result<Timestamp, Failure> {
        time::parse_moment(&template.text(self)?, since).map_err(invalid)
    }

    pub(super) fn name(
        &self,
        template: &Template,
        what: &str,
    ) -> Result<std::sync::Arc<str>, Failure> {
        let name = template.text(self)?;
        limits::check_name(what, &name).map_err(invalid)?;
        Ok(name.into())
    }

    /// Returns true if a signal passes the condition `where`. A signal on which the expression
    /// fails does not pass.
    pub(super) fn accepts(&mut self, filter: &Option<Template>, payload: &'a Payload) -> bool {
        self.signal = Some(payload);
        filter
            .as_ref()
            .is_none_or(|filter| self.holds(filter).unwrap_or(false))
    }
}

fn invalid(why: String) -> Failure {
    expr::Error::Failed(why).into()
}
