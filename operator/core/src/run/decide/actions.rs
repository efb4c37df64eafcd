//! Advances the frames that have an action: tasks, timers, signals, children, `set` and `fail`.

use std::collections::BTreeMap;
use std::sync::Arc;

use pawl_protocol::{ApiError, Failure, Payload, error_type, limits};

use super::decider::{AdvanceResult, Decider};
use super::{attempts, children};
use crate::expr::Template;
use crate::plan::Kind;
use crate::run::event::{Change, EventKind};
use crate::run::frame::{Detail, Timer};
use crate::run::frame_id::FrameId;
use crate::run::inbox::SignalKey;
use crate::run::outcome::Outcome;

pub(super) fn advance_action(decider: &mut Decider, id: FrameId, kind: &Kind) -> AdvanceResult {
    let now = decider.turn.now;
    let frame = decider.frame(id);
    match (&frame.detail, frame.timer) {
        (Detail::Attempt(attempt), Timer::Fired) => return Err(attempts::timed_out(attempt)),
        (_, Timer::Fired) => {
            decider.end(id, Outcome::null());
            return Ok(());
        }
        (Detail::None, Timer::Unset) => {}
        _ => return Ok(()),
    }
    let change = match kind {
        _ if decider.state.saved_results.contains_key(&frame.key) => Change::ResultReused,
        Kind::Task(task) => return attempts::schedule(decider, id, task),
        Kind::Sleep { until } => Change::TimerSet(decider.scope(id).moment(until, now)?),
        Kind::Signal { name, filter } => {
            let scope = decider.scope(id);
            let name = scope.name(name, "signal name")?;
            let mut unread = scope.state.inbox.unread.get(&name).into_iter().flatten();
            let mut scope = scope;
            match unread.find(|(_, payload)| scope.accepts(filter, payload)) {
                Some((number, _)) => Change::SignalTaken(name, *number),
                None => Change::AwaitingSignal(name),
            }
        }
        Kind::Child {
            template,
            input,
            name,
            detach,
        } => children::call(decider, id, template, input, name, *detach)?,
        Kind::Set { values } => assign(decider, id, values)?,
        Kind::Fail {
            kind,
            message,
            details,
        } => {
            let scope = decider.scope(id);
            let failure = Failure::new(kind.text(&scope)?, message.text(&scope)?);
            return Err(Failure {
                details: scope.value(details)?,
                ..failure
            }
            .bounded());
        }
        _ => return Ok(()),
    };
    decider.change(id, change);
    Ok(())
}

fn assign(
    decider: &Decider,
    id: FrameId,
    values: &BTreeMap<String, Template>,
) -> Result<Change, Failure> {
    let scope = decider.scope(id);
    let mut assigned = BTreeMap::new();
    let mut bytes = 0;
    for (name, value) in values {
        let value = scope.value(value)?;
        bytes += value.size();
        if bytes > limits::EVENT {
            return Err(Failure::fatal(
                error_type::LIMIT,
                "the values of one `set` are over the limit of 256 MiB",
            ));
        }
        assigned.insert(name.clone(), value);
    }
    Ok(Change::VarsSet(assigned))
}

/// Records a signal, and gives the signal to the oldest waiting step that accepts it.
pub(super) fn signal(
    decider: &mut Decider,
    name: Arc<str>,
    payload: Payload,
    key: Option<SignalKey>,
) -> Result<(), ApiError> {
    let mut scope = decider.scope(FrameId::default());
    let plan = scope.plan;
    let state = scope.state;
    let waiting = state
        .waiters
        .range((name.clone(), FrameId(0))..=(name.clone(), FrameId(u64::MAX)));
    let taker = waiting.map(|(_, frame)| *frame).find(|frame| {
        scope.frame = *frame;
        let kind = &plan[state.frame(*frame).node].kind;
        matches!(kind, Kind::Signal { filter, .. } if scope.accepts(filter, &payload))
    });
    if taker.is_none() {
        state.inbox.check_capacity(&payload)?;
    }
    let number = state.inbox.next;
    decider.emit(EventKind::Signalled {
        name: name.clone(),
        payload,
        key,
    });
    if let Some(frame) = taker {
        decider.change(frame, Change::SignalTaken(name, number));
    }
    Ok(())
}
