//! The parent's side of a `workflow` step: requesting a child, and taking the answer.
//!
//! A step that runs again, because of a `retry` field or of `pawl retry`, goes back to the child
//! that it had before. A new child would repeat the finished steps of the old one, with new
//! idempotency keys.

use std::sync::Arc;

use pawl_protocol::{Failure, Payload, RunId, error_type, limits};

use super::decider::Decider;
use crate::expr::Template;
use crate::run::earlier_child;
use crate::run::event::{Change, ChildCall};
use crate::run::frame::{Detail, EarlierChild};
use crate::run::frame_id::FrameId;
use crate::run::message::{Caller, request_digest};
use crate::run::outcome::Outcome;
use crate::run::scope::FrameScope;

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

/// Asks for the child of the step in the frame `id`.
pub(super) fn call(
    decider: &mut Decider,
    id: FrameId,
    template: &Template,
    input: &Template,
    name: &Option<Template>,
    detach: bool,
) -> Result<Change, Failure> {
    let depth = decider
        .state
        .origin
        .lineage
        .as_ref()
        .map_or(0, |lineage| lineage.ancestors.len());
    if !detach && depth >= limits::DEPTH {
        let why = format!("over the limit of {} levels of child runs", limits::DEPTH);
        return Err(Failure::fatal(error_type::LIMIT, why));
    }
    let random = std::array::from_fn(|_| decider.turn.rng.u8(..));
    let millis = decider.turn.now.as_millisecond() as u64;
    let child = RunId(uuid::Builder::from_unix_timestamp_millis(millis, &random).into_uuid());
    let call = decider.nonce();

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
    let repeated = earlier_child::find(decider.state, id).and_then(|earlier| {
        let scope = FrameScope {
            now: earlier.at,
            uuid_attempt: Some(earlier.attempt),
            ..decider.scope(id)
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
        None => (evaluate(decider.scope(id))?, None),
    };
    let name = name.unwrap_or_else(|| child.generated_name(&template).into());
    let is_remembered = earlier_child::outermost_retry(decider.state, decider.plan, id).is_some();
    Ok(Change::ChildRequested(Box::new(ChildCall {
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
pub(super) fn answer(decider: &mut Decider, to: &Caller, outcome: Outcome, is_from_child: bool) {
    let waiting = decider
        .state
        .frames
        .get(&to.frame)
        .map(|frame| &frame.detail);
    if !matches!(waiting, Some(Detail::Child { call, .. }) if *call == to.call) {
        return;
    }
    if is_from_child && !outcome.is_ok() {
        decider.change(to.frame, Change::ChildEnded);
    }
    let outcome = outcome.error().map_or(outcome, |error| {
        decider.attribute_to_step(to.frame, Arc::unwrap_or_clone(error))
    });
    decider.change(to.frame, Change::ChildAnswered(outcome));
}
