//! Acts on messages between runs, and between runs and locks.
//!
//! The sender's commit puts a message in the inbox, and the receiver's commit deletes it. So each
//! takes effect once.

use pawl_core::run::{Caller, Input, Message, Outcome};
use pawl_protocol::RunId;

use super::children::{self, answer_without_child, finish_message};
use super::{leases, turns};
use crate::replica::owner::parts::lock_table::ClaimChange;
use crate::replica::owner::state::{OwnerState, PendingRequest};
use crate::types::batch::Envelope;
use crate::types::ids::Name;

/// Stores the `changes` that the message in `envelope` has made to a lock, and tells the steps that
/// now hold the lock.
pub fn finish_lock_message(
    state: &mut OwnerState,
    lock: &Name,
    envelope: &Envelope,
    changes: Vec<ClaimChange>,
) {
    state.commit.consume_message(None, envelope);
    for (position, claim) in changes {
        if let Some(holder) = claim.as_ref().filter(|claim| claim.held) {
            let grant = Message::Grant {
                to: holder.caller.clone(),
            };
            state
                .commit
                .send_message(None, state.context.envelope(lock.tenant, grant));
        }
        state.commit.write_claim(lock.clone(), position, claim);
    }
}

/// Acts on a message for the name whose latest run is `latest`.
pub fn receive(
    state: &mut OwnerState,
    name: &Name,
    latest: Option<RunId>,
    envelope: Box<Envelope>,
) {
    let carried = match &envelope.message {
        Message::Answer { outcome, .. } => Some(outcome),
        Message::Collect { .. } => latest.and_then(|id| state.runs[id].machine.result()),
        _ => None,
    };
    if carried.is_some_and(|outcome| state.commit.must_postpone(outcome.size())) {
        return state
            .postponed
            .push_back((name.clone(), PendingRequest::Message(envelope)));
    }
    state.commit.count_message_bytes(envelope.message.size());
    let run_of = |caller: &Caller| latest.filter(|id| *id == caller.run);
    let (receiver, answer) = match envelope.message.clone() {
        Message::Stop {
            caller, terminate, ..
        } => {
            let leave = Input::Leave {
                caller: caller.clone(),
                terminate,
            };
            let has_left = latest.is_some_and(|child| turns::apply(state, child, leave).is_ok());
            (
                latest,
                (!has_left).then(|| answer_without_child(caller, Outcome::Cancelled)),
            )
        }
        Message::Answer {
            to,
            outcome,
            is_from_child,
        } => (
            apply_to(
                state,
                run_of(&to),
                Input::Answer {
                    to,
                    outcome,
                    is_from_child,
                },
            ),
            None,
        ),
        Message::Collect { to, run, .. } => {
            let child = latest.filter(|id| *id == run);
            (child, children::collect(state, name, child, to))
        }
        Message::Grant { to } => (apply_to(state, run_of(&to), Input::Grant(to)), None),
        Message::Forfeit { run, .. } => (
            latest
                .filter(|id| *id == run)
                .inspect(|id| leases::forfeit(state, *id)),
            None,
        ),
        Message::Start(_) | Message::Acquire { .. } | Message::Release { .. } => {
            unreachable!("these messages are not dispatched to a run")
        }
    };
    finish_message(state, &envelope, receiver, answer);
}

fn apply_to(state: &mut OwnerState, run: Option<RunId>, input: Input) -> Option<RunId> {
    run.inspect(|id| turns::apply_ignoring_errors(state, *id, input))
}
