//! What the steps that act do next: timers, signals, `set` and `fail`.

use std::collections::BTreeMap;
use std::sync::Arc;

use pawl_protocol::{ApiError, Failure, Payload, error_type, limits};

use super::advance::Advanced;
use super::decide::Decider;
use super::event::{Change, Fact};
use super::frame::{Detail, Timer};
use super::scope::FrameScope;
use super::{FrameId, Outcome, SignalKey};
use crate::expr::Template;
use crate::plan::Kind;

impl Decider<'_, '_> {
    pub(super) fn act(&mut self, id: FrameId, kind: &Kind) -> Advanced {
        let (now, frame) = (self.turn.now, self.frame(id));
        match (&frame.detail, frame.timer) {
            (Detail::Attempt(attempt), Timer::Fired) => return Err(attempt.timed_out()),
            (_, Timer::Fired) => {
                self.end(id, Outcome::null());
                return Ok(());
            }
            (Detail::None, Timer::Unset) => {}
            _ => return Ok(()),
        }
        let change = match kind {
            _ if self.run.state.memo.contains_key(&frame.key) => Change::Recalled,
            Kind::Task(task) => return self.schedule(id, task),
            Kind::Sleep { until } => Change::TimerSet(self.scope(id).moment(until, now)?),
            Kind::Signal { name, filter } => {
                let scope = self.scope(id);
                let name = scope.name(name, "signal name")?;
                let mut unread = scope.state.inbox.unread.get(&name).into_iter().flatten();
                let mut scope = scope;
                match unread.find(|(_, payload)| scope.accepts(filter, payload)) {
                    Some((number, _)) => Change::Took(name, *number),
                    None => Change::Awaiting(name),
                }
            }
            Kind::Child {
                template,
                input,
                name,
                detach,
            } => self.call(id, template, input, name, *detach)?,
            Kind::Set { values } => self.assign(id, values)?,
            Kind::Fail {
                kind,
                message,
                details,
            } => {
                let scope = self.scope(id);
                let failure = Failure::new(kind.text(&scope)?, message.text(&scope)?);
                return Err(Failure {
                    details: scope.value(details)?,
                    ..failure
                }
                .bounded());
            }
            _ => return Ok(()),
        };
        self.change(id, change);
        Ok(())
    }

    fn assign(&self, id: FrameId, values: &BTreeMap<String, Template>) -> Result<Change, Failure> {
        let scope = self.scope(id);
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
        Ok(Change::Assigned(assigned))
    }

    /// Records a signal, and gives it to the oldest step that waits for one like it.
    pub(super) fn signal(
        &mut self,
        name: Arc<str>,
        payload: Payload,
        key: Option<SignalKey>,
    ) -> Result<(), ApiError> {
        let mut scope = self.scope(FrameId::default());
        let (plan, state) = (scope.plan, scope.state);
        let waiting = state
            .waiters
            .range((name.clone(), FrameId(0))..=(name.clone(), FrameId(u64::MAX)));
        let taker = waiting.map(|(_, frame)| *frame).find(|frame| {
            scope.frame = *frame;
            matches!(&plan[state.frame(*frame).node].kind, Kind::Signal { filter, .. } if scope.accepts(filter, &payload))
        });
        if taker.is_none() {
            state.inbox.has_room_for(&payload)?;
        }
        let number = state.inbox.next;
        self.emit(Fact::Signalled {
            name: name.clone(),
            payload,
            key,
        });
        if let Some(frame) = taker {
            self.change(frame, Change::Took(name, number));
        }
        Ok(())
    }
}

impl<'a> FrameScope<'a> {
    /// Whether a signal passes a `where`. One that the expression fails on does not.
    fn accepts(&mut self, filter: &Option<Template>, payload: &'a Payload) -> bool {
        self.signal = Some(payload);
        filter
            .as_ref()
            .is_none_or(|filter| self.holds(filter).unwrap_or(false))
    }
}
