//! Sends a run's requests for children, and a child's answers to its callers.

use jiff::Timestamp;

use super::sink::EffectSink;
use crate::plan::{Kind, Plan};
use crate::run::earlier_child;
use crate::run::event::ChildCall;
use crate::run::frame::Detail;
use crate::run::frame_id::FrameId;
use crate::run::message::{Caller, ChildRequest, Lineage, Message, Reopen};
use crate::run::outcome::Outcome;
use crate::run::state::State;

/// Limit on the total bytes of a run's answers to its callers. Past the limit, the run sends
/// `Collect` messages, so that its owner can pace the answers.
const ANSWER_BYTES: usize = 4 << 20;

pub(super) fn call(
    state: &mut State,
    plan: &Plan,
    at: Timestamp,
    id: FrameId,
    call: &ChildCall,
    out: &mut EffectSink,
) {
    if let Some(retry) =
        earlier_child::outermost_retry(state, plan, id).filter(|_| call.is_remembered)
    {
        let key = state.frame(id).key;
        let child = earlier_child::remember(state, plan, id, call, at);
        state.frame_mut(retry).earlier_children.insert(key, child);
    }
    let ChildCall {
        call,
        id: child,
        name,
        template,
        input,
        reopen,
        ..
    } = call.clone();
    let earlier = state
        .origin
        .lineage
        .iter()
        .flat_map(|lineage| &lineage.ancestors);
    let lineage = Lineage {
        parent: state.caller(id, call),
        ancestors: earlier.copied().chain([state.origin.id]).collect(),
        locks: state.locks(id).cloned().collect(),
        span: state.origin.span(),
    };
    let detach = matches!(
        plan[state.frame(id).node].kind,
        Kind::Child { detach: true, .. }
    );
    state.frame_mut(id).detail = Detail::Child {
        call,
        name: name.clone(),
        template: template.clone(),
    };
    out.send(Message::Start(ChildRequest {
        lineage,
        id: child,
        name,
        template,
        input,
        detach,
        reopen,
    }));
}

/// Records that the child of the step in the frame `id` has run, so that a later attempt never
/// starts a new child in its place.
pub(super) fn require_child(state: &mut State, plan: &Plan, id: FrameId) {
    let key = state.frame(id).key;
    if let Some(retry) = earlier_child::outermost_retry(state, plan, id)
        && let Some(child) = state.frame_mut(retry).earlier_children.get_mut(&key)
    {
        child.reopen = Reopen::Required;
    }
}

pub(super) fn remove_caller(state: &mut State, caller: &Caller, out: &mut EffectSink) {
    if let Some(place) = state.callers.iter().rposition(|waiting| waiting == caller) {
        let to = state.callers.remove(place);
        out.send(Message::Answer {
            to,
            outcome: Outcome::Cancelled,
            is_from_child: true,
        });
    }
}

pub(super) fn answer_callers(state: &mut State, outcome: &Outcome, out: &mut EffectSink) {
    let is_large = state.callers.len() * outcome.size() > ANSWER_BYTES;
    for to in std::mem::take(&mut state.callers) {
        out.send(if is_large {
            Message::Collect {
                to,
                name: state.origin.name.clone(),
                run: state.origin.id,
            }
        } else {
            Message::Answer {
                to,
                outcome: outcome.clone(),
                is_from_child: true,
            }
        });
    }
}
