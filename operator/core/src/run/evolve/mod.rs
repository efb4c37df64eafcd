//! Applies events to the state. Nothing here evaluates an expression or makes a choice.

mod changes;
mod children;
mod frames;
mod rewinding;
mod sink;
mod stopping;

pub(super) use sink::EffectSink;

use jiff::Timestamp;

use super::effect::Effect;
use super::event::{Change, Entry, Event, EventKind};
use super::state::State;
use crate::plan::Plan;

/// Applies `event`, which happened at the time `at`, and passes its effects to `out`.
pub(super) fn evolve(
    state: &mut State,
    plan: &Plan,
    at: Timestamp,
    event: &Event,
    out: &mut EffectSink,
) {
    match &event.0 {
        EventKind::Started {
            origin,
            input,
            delivered,
        } => {
            state.origin = (**origin).clone();
            state.input = input.clone();
            state.started_at = at;
            state.callers.extend(
                origin
                    .lineage
                    .as_ref()
                    .map(|lineage| lineage.parent.clone()),
            );
            state.inbox.delivered.extend(delivered.iter().cloned());
        }
        EventKind::Signalled { name, payload, key } => state.inbox.add(name, payload, key.as_ref()),
        EventKind::By(_) => {}
        EventKind::Joined(caller) => state.callers.push(caller.clone()),
        EventKind::CallerLeft(caller) => children::remove_caller(state, caller, out),
        EventKind::Detached => state.detached = true,
        EventKind::Adopted(resource) => state.origin.resource = Some(resource.clone()),
        EventKind::CancelRequested(why) => {
            state.cancelled = Some(why.clone());
            stopping::cancel_all(state, plan, out);
        }
        EventKind::Paused { suspended } => {
            state.paused = true;
            state.suspended = *suspended;
            out.effects
                .extend(stopping::queued(state).map(|(_, attempt)| Effect::Retire(attempt.nonce)));
        }
        EventKind::Resumed => stopping::resume(state, out),
        EventKind::Rewinding(rewind) => rewinding::begin_rewind(state, plan, rewind, out),
        EventKind::Rewound => rewinding::finish_rewind(state, plan, out),
        EventKind::Ended(phase, outcome) => {
            stopping::abandon_all(state, out);
            state.ended = Some((at, *phase, outcome.clone()));
            state.saved_results.clear();
            state.saved_times.clear();
            state.earlier_children.clear();
            children::answer_callers(state, outcome, out);
        }
        EventKind::At(id, node, Change::Entered(parent, slot)) => {
            frames::enter(state, plan, at, *id, *node, *parent, *slot);
            out.wake(*id);
        }
        EventKind::At(id, _, Change::Left(_)) => frames::leave(state, plan, *id, out),
        EventKind::At(id, _, change) => changes::change(state, plan, at, *id, change, out),
    }
}

impl State {
    /// Applies the next entry of the run's history.
    pub fn fold(&mut self, plan: &Plan, entry: &Entry) {
        entry
            .events
            .iter()
            .for_each(|event| self.replay(plan, entry.at, event));
    }

    /// Applies a stored event, and discards its effects, which have already happened.
    pub(super) fn replay(&mut self, plan: &Plan, at: Timestamp, event: &Event) {
        evolve(
            self,
            plan,
            at,
            event,
            &mut EffectSink {
                effects: &mut Vec::new(),
                worklist: &mut Vec::new(),
            },
        );
    }
}
