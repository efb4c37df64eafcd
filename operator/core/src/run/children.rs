//! Both sides of a `workflow` step: the parent's request for a child, and the child's dealings with its callers.
//!
//! A step that runs again, because of a `retry` field or of `pawl retry`, goes back to the child that it had before.
//! A new child would repeat the finished steps of the old one, with new idempotency keys.

use std::sync::Arc;

use jiff::Timestamp;
use pawl_protocol::{ApiError, Code, Failure, Payload, RunId, error_type, limits};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::decide::Decider;
use super::event::{Call, Change, Fact};
use super::frame::Detail;
use super::scope::FrameScope;
use super::{Caller, FrameId, Input, Outcome, Reopen, State};
use crate::expr::Template;
use crate::plan::{Kind, Plan, digest};

/// The child that a step had the last time that it ran with its present idempotency key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct EarlierChild {
    name: Arc<str>,
    request: Uuid,
    /// The `now` and the attempt of the first request. The step is evaluated with them again, so that neither the time
    /// nor `uuid()` makes it look like a request for other work.
    at: Timestamp,
    attempt: u32,
    pub reopen: Reopen,
}

/// A digest that is equal for two requests of the same `template` and `input`, however that input is spelled.
pub fn request_digest(template: &str, input: &Payload) -> Uuid {
    digest(&[template.as_bytes(), input.canonical_text().as_bytes()])
}

impl State {
    pub(super) fn earlier_child(&self, frame: FrameId) -> Option<&EarlierChild> {
        let key = self.frame(frame).key;
        let in_attempts = self
            .around(Some(frame))
            .find_map(|(_, around)| around.earlier_children.get(&key));
        in_attempts.or_else(|| self.earlier_children.get(&key))
    }

    /// What a later run of the step in `frame` has to know of the child that `call` asks for.
    pub(super) fn child_of(
        &self,
        plan: &Plan,
        frame: FrameId,
        call: &Call,
        at: Timestamp,
    ) -> EarlierChild {
        self.earlier_child(frame)
            .filter(|_| call.reopen.is_some())
            .cloned()
            .unwrap_or_else(|| EarlierChild {
                name: call.name.clone(),
                request: request_digest(&call.template, &call.input),
                at,
                attempt: self.attempt(plan, frame),
                reopen: Reopen::IfFound,
            })
    }

    /// The outermost `retry` that may run the step in `frame` again with the same key.
    ///
    /// A `repeat` that begins again has new keys, so the search ends there, and an endless loop remembers nothing.
    pub(super) fn outermost_retry(&self, plan: &Plan, frame: FrameId) -> Option<FrameId> {
        self.around(Some(frame))
            .take_while(|(_, around)| !matches!(plan[around.node].kind, Kind::Repeat { .. }))
            .filter(|(_, around)| matches!(around.detail, Detail::Retry { .. }))
            .map(|(id, _)| id)
            .last()
    }
}

/// The fields of a `workflow` step, evaluated.
struct Request {
    template: Arc<str>,
    name: Option<Arc<str>>,
    input: Payload,
}

impl Request {
    fn is_for(&self, earlier: &EarlierChild) -> bool {
        self.name.as_ref().is_none_or(|name| *name == earlier.name)
            && request_digest(&self.template, &self.input) == earlier.request
    }
}

impl Decider<'_, '_> {
    /// Asks for the child of the step in the frame `id`.
    pub(super) fn call(
        &mut self,
        id: FrameId,
        template: &Template,
        input: &Template,
        name: &Option<Template>,
        detach: bool,
    ) -> Result<Change, Failure> {
        let depth = self
            .run
            .state
            .origin
            .lineage
            .as_ref()
            .map_or(0, |lineage| lineage.ancestors.len());
        if !detach && depth >= limits::DEPTH {
            let why = format!("over the limit of {} levels of child runs", limits::DEPTH);
            return Err(Failure::fatal(error_type::LIMIT, why));
        }
        let random = std::array::from_fn(|_| self.turn.rng.u8(..));
        let millis = self.turn.now.as_millisecond() as u64;
        let child = RunId(uuid::Builder::from_unix_timestamp_millis(millis, &random).into_uuid());
        let call = self.nonce();

        let evaluate = |scope: FrameScope| -> Result<Request, Failure> {
            Ok(Request {
                template: scope.name(template, "template name")?,
                name: name
                    .as_ref()
                    .map(|name| scope.name(name, "run name"))
                    .transpose()?,
                input: scope.value(input)?,
            })
        };
        let repeated = self.run.state.earlier_child(id).and_then(|earlier| {
            let scope = FrameScope {
                now: earlier.at,
                uuid_attempt: Some(earlier.attempt),
                ..self.scope(id)
            };
            let request = evaluate(scope)
                .ok()
                .filter(|request| request.is_for(earlier))?;
            Some((
                Request {
                    name: Some(earlier.name.clone()),
                    ..request
                },
                Some(earlier.reopen),
            ))
        });
        let (
            Request {
                template,
                name,
                input,
            },
            reopen,
        ) = match repeated {
            Some(repeated) => repeated,
            None => (evaluate(self.scope(id))?, None),
        };
        let name = name.unwrap_or_else(|| child.generated_name(&template).into());
        let is_remembered = self.run.state.outermost_retry(&self.run.plan, id).is_some();
        Ok(Change::Called(Box::new(Call {
            call,
            id: child,
            name,
            template,
            input,
            reopen,
            is_remembered,
        })))
    }

    /// Gives a step the outcome of its request for a child, unless the step has moved on.
    pub(super) fn answer(&mut self, to: &Caller, outcome: Outcome, is_from_child: bool) {
        let waiting = self
            .run
            .state
            .frames
            .get(&to.frame)
            .map(|frame| &frame.detail);
        if !matches!(waiting, Some(Detail::Child { call, .. }) if *call == to.call) {
            return;
        }
        if is_from_child && !outcome.is_ok() {
            self.change(to.frame, Change::ChildEnded);
        }
        let outcome = outcome.error().map_or(outcome, |error| {
            self.blame(to.frame, Arc::unwrap_or_clone(error))
        });
        self.change(to.frame, Change::Answered(outcome));
    }

    /// Lets `caller` stop waiting for this run. A child stops with the last of its callers, and any other run goes on.
    pub(super) fn leave(&mut self, caller: Caller, terminate: bool) -> Result<(), ApiError> {
        let state = &self.run.state;
        if !state.callers.iter().rev().any(|waiting| *waiting == caller) {
            return Err(Code::Conflict.with_message("the step does not wait for this run"));
        }
        if state.callers.len() > 1 || !state.stops_with_callers() {
            self.emit(Fact::CallerLeft(caller));
            return Ok(());
        }
        let why = format!("its parent {} no longer wants it", caller.name);
        self.apply(if terminate {
            Input::Terminate(why)
        } else {
            Input::Cancel(why)
        })
    }
}
