//! Writes a resource's status, which is the last step of every reconcile.

use std::time::Duration;

use jiff::Timestamp;
use kube::api::{Patch, PatchParams};
use kube::runtime::events::{Event, EventType};
use kube::{Resource, ResourceExt};
use pawl_core::check::Problem;
use pawl_crds::status::{Condition, FieldProblem, Status};
use pawl_crds::{Object, Spec};
use pawl_protocol::clipped;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::time::Instant;

use crate::context::Context;
use crate::error::{Error, failed_to};
use crate::reconciler::RequeueAfter;

/// The least time between two writes that only report progress.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(2);
/// With this many writes in flight, the first status of a new run is postponed.
pub(crate) const BUSY_WRITES: usize = 2;
const MAX_MESSAGE: usize = 4000;
const MAX_EVENT_NOTE: usize = 1000;

/// A resource's state, as kstatus classifies it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Health {
    Ready,
    Reconciling,
    /// The resource will not become ready unless someone acts.
    Stalled,
}

pub(crate) struct StatusReport<T> {
    pub health: Health,
    pub reason: String,
    pub message: String,
    /// The `Finished` condition, which only a `Workflow` has.
    pub finished: Option<bool>,
    pub problems: Vec<Problem>,
    pub own: T,
}

impl<T: Default> StatusReport<T> {
    pub(crate) fn new(health: Health, reason: &str, message: impl Into<String>) -> Self {
        Self {
            health,
            reason: reason.to_owned(),
            message: message.into(),
            finished: None,
            problems: Vec::new(),
            own: T::default(),
        }
    }

    pub(crate) fn invalid(problems: Vec<Problem>) -> Self {
        let report = Self::new(Health::Stalled, "InvalidSpec", Problem::join(&problems));
        Self { problems, ..report }
    }

    /// Reports an edit that has problems. With `has_valid_version`, the message adds that the last
    /// valid version stays in force.
    pub(crate) fn invalid_edit(problems: Vec<Problem>, has_valid_version: bool) -> Self {
        let mut report = Self::invalid(problems);
        if has_valid_version {
            // The note goes first, because a long message is clipped at its end.
            report.message.insert_str(
                0,
                "the last valid version stays in force, as this one has problems: ",
            );
        }
        report
    }
}

impl StatusReport<()> {
    pub(crate) fn with<T>(self, own: T) -> StatusReport<T> {
        let Self {
            health,
            reason,
            message,
            finished,
            problems,
            own: (),
        } = self;
        StatusReport {
            health,
            reason,
            message,
            finished,
            problems,
            own,
        }
    }
}

/// Writes one object's status, and remembers the last write, which the cache may not show yet.
#[derive(Default)]
pub(crate) struct StatusWriter {
    last: Option<(Value, Instant)>,
    /// When the first write was postponed.
    first_due: Option<Instant>,
}

impl StatusWriter {
    /// Returns the latest status.
    pub(crate) fn current<S>(&self, object: &Object<S>) -> Value {
        self.last.as_ref().map_or_else(
            || object.status.decode().unwrap_or_default(),
            |(status, _)| status.clone(),
        )
    }

    /// Writes `report` as the status, if it differs. A write that only reports progress may be
    /// postponed, and then the delay is returned.
    pub(crate) async fn publish<S>(
        &mut self,
        context: &Context,
        object: &Object<S>,
        report: StatusReport<S::Status>,
    ) -> Result<RequeueAfter, Error>
    where
        S: Spec<Status: Serialize>,
    {
        let before = self.current(object);
        let generation = object.metadata.generation.unwrap_or_default();
        let earlier: Vec<Condition> =
            serde_json::from_value(before["conditions"].clone()).unwrap_or_default();
        let StatusReport {
            health,
            reason,
            message,
            finished,
            problems,
            own,
        } = report;
        let states = [
            ("Ready", Health::Ready),
            ("Reconciling", Health::Reconciling),
            ("Stalled", Health::Stalled),
        ];
        let states = states
            .map(|(kind, holds)| (kind, holds == health))
            .into_iter()
            .chain(finished.map(|finished| ("Finished", finished)));
        let conditions = states.map(|(kind, holds)| {
            let status = if holds { "True" } else { "False" };
            let since = earlier
                .iter()
                .find(|old| old.kind == kind && old.status == status)
                .map(|old| old.last_transition_time.clone());
            Condition {
                kind: kind.to_owned(),
                status: status.to_owned(),
                reason: reason.clone(),
                message: if holds || kind == "Ready" {
                    pawl_protocol::printable(&clipped(&message, MAX_MESSAGE))
                } else {
                    String::new()
                },
                last_transition_time: since.unwrap_or_else(|| format!("{:.0}", Timestamp::now())),
                observed_generation: generation,
            }
        });
        let problems = problems.into_iter().map(|problem| FieldProblem {
            path: problem.path.to_string(),
            message: problem.message,
        });
        let status = json!(Status {
            observed_generation: generation,
            conditions: conditions.collect(),
            problems: problems.collect(),
            own
        });
        if status == before {
            return Ok(None);
        }
        let has_new_reason = earlier.first().is_none_or(|ready| ready.reason != reason);
        let is_urgent = has_new_reason
            || before["observedGeneration"] != generation
            || before["runId"] != status["runId"];
        if let Some(wait) = self
            .last
            .as_ref()
            .and_then(|(_, at)| PROGRESS_INTERVAL.checked_sub(at.elapsed()))
            .filter(|_| !is_urgent)
        {
            return Ok(Some(wait));
        }

        // During a burst, a short run ends within the delay, which saves its first write.
        let permit = context.status_writes.try_acquire();
        if permit.is_err()
            && earlier.is_empty()
            && (health, reason.as_str()) == (Health::Reconciling, "Running")
            && let Some(wait) = PROGRESS_INTERVAL
                .checked_sub(self.first_due.get_or_insert_with(Instant::now).elapsed())
        {
            return Ok(Some(wait));
        }

        // The whole status is replaced, as a merge would drop the nulls of an output.
        let patch = json!([
            {"op": "test", "path": "/metadata/uid", "value": object.uid()},
            {"op": "add", "path": "/status", "value": status},
        ]);
        let patch = Patch::<()>::Json(serde_json::from_value(patch).unwrap_or_default());
        let api = context.api::<Object<S>>(&object.namespace().unwrap_or_default());
        match api
            .patch_status(&object.name_any(), &PatchParams::default(), &patch)
            .await
        {
            Err(kube::Error::Api(status)) if status.is_not_found() => return Ok(None),
            other => other.map_err(failed_to("write a status"))?,
        };
        self.last = Some((status, Instant::now()));

        if has_new_reason {
            let type_ = if health == Health::Stalled {
                EventType::Warning
            } else {
                EventType::Normal
            };
            // The built-in `view` role reads Events, and a run's error may quote its payloads or
            // its logs.
            let is_private = finished.is_some() && health == Health::Stalled;
            let message = if is_private {
                "its status says why"
            } else {
                &message
            };
            let note =
                Some(pawl_protocol::printable(message)).map(|note| clipped(&note, MAX_EVENT_NOTE));
            let event = Event {
                type_,
                reason,
                note,
                action: "Reconcile".to_owned(),
                secondary: None,
            };
            context.events.add(event, object.object_ref(&()));
        }
        Ok(None)
    }
}
