//! Gets each request and message to its handler, once the latest run of its name is in memory.

use pawl_core::run::{Input, Message};
use pawl_protocol::ApiError;

use super::tasks::Overflow;
use super::{children, messages, parking, requests, turns};
use crate::replica::owner::parts::child_requests::{Awaited, RequestKey};
use crate::replica::owner::state::{OwnerState, PendingRequest};
use crate::types::batch::Envelope;
use crate::types::ids::Name;
use crate::types::read::{Found, Read};
use crate::types::reply::{Reply, RequestOutcome};
use crate::types::start::Start;

/// Serves `request` now, or after the latest run of `name` has been read. Requests for one name
/// keep their order.
pub fn to_name(state: &mut OwnerState, name: Name, request: PendingRequest) {
    if !state.loader.is_awaited(&name) && state.runs.by_name(&name).is_some() {
        serve(state, &name, request);
    } else {
        state.loader.wait_for(name, request);
    }
}

fn serve(state: &mut OwnerState, name: &Name, request: PendingRequest) {
    let latest = state.runs.latest(name);
    let existing = || {
        latest
            .clone()?
            .ok_or_else(|| ApiError::run_not_found(&name.name))
    };
    match request {
        PendingRequest::Start { start, wait, reply } => {
            let run = latest.and_then(|latest| requests::start(state, name, latest, *start));
            requests::reply_with_summary(state, run, wait, reply);
        }
        PendingRequest::ApplyInput { only, input, reply } => {
            let run = existing().and_then(|id| requests::apply_input(state, id, only, input));
            requests::reply_with_summary(state, run, false, reply);
        }
        PendingRequest::Inspect(reply) => {
            let inspection = existing().map(|id| Box::new(requests::inspect(state, id)).into());
            state.commit.reply(existing().ok(), reply, inspection);
        }
        PendingRequest::Await(reply) => {
            requests::reply_with_summary(state, existing(), true, reply)
        }
        // A message for a quarantined run stays in the inbox for the next view.
        PendingRequest::Message(envelope) => {
            if let Ok(latest) = latest {
                messages::receive(state, name, latest, envelope);
            }
        }
        PendingRequest::Child { key, may_retry } => {
            if let Ok(latest) = latest {
                children::serve(state, name, latest, key, may_retry);
            }
        }
    }
}

/// Dispatches a start. The first attempt under a generated name needs no read, since no run can
/// have that name yet.
pub fn start(state: &mut OwnerState, name: Name, start: Box<Start>, wait: bool, reply: Reply) {
    let generated = start.generated_id(&name);
    if !start.is_first_attempt {
        state.context.note_repeated_start(generated);
        to_name(state, name, PendingRequest::Start { start, wait, reply });
    } else if state.context.may_be_overtaken(generated) {
        // The attempt may have been held up on a broken connection. Its caller sends it again, as a
        // repeat.
        reply.send(RequestOutcome::Moved);
    } else {
        let run = requests::start(state, &name, None, *start);
        requests::reply_with_summary(state, run, wait, reply);
    }
}

/// Dispatches a message that is in the inbox.
pub fn message(state: &mut OwnerState, envelope: Envelope) {
    let name = envelope.tenant.name(envelope.message.addressee().clone());
    match &envelope.message {
        Message::Acquire { caller, limit, .. } => {
            let changes = state.locks.acquire(&name, caller.clone(), *limit);
            messages::finish_lock_message(state, &name, &envelope, changes);
        }
        Message::Release { caller, .. } => {
            let changes = state.locks.release(&name, caller);
            messages::finish_lock_message(state, &name, &envelope, changes);
        }
        Message::Start(request) => {
            let key = state
                .child_requests
                .add(&request.lineage.parent.clone(), envelope);
            child_request(state, name, key);
        }
        Message::Stop { caller, .. } if state.child_requests.has(caller) => {
            children::withdraw(state, caller, &envelope)
        }
        _ => to_name(state, name, PendingRequest::Message(Box::new(envelope))),
    }
}

fn child_request(state: &mut OwnerState, name: Name, key: RequestKey) {
    if children::pending(state, key).is_some_and(children::has_new_name) {
        children::serve(state, &name, None, key, true);
    } else {
        to_name(
            state,
            name,
            PendingRequest::Child {
                key,
                may_retry: true,
            },
        );
    }
}

/// Tries the requests for children that waited for `awaited` again.
pub fn unblock(state: &mut OwnerState, awaited: Awaited) {
    for (name, key) in state.child_requests.unblock(awaited) {
        child_request(state, name, key);
    }
}

/// Dispatches the postponed requests, oldest first, until the next batch is full.
pub fn postponed(state: &mut OwnerState) {
    state.commit.reset_message_bytes();
    for _ in 0..state.postponed.len() {
        let Some((name, request)) = state.postponed.pop_front_if(|_| !state.commit.is_full())
        else {
            break;
        };
        to_name(state, name, request);
    }
}

/// Adds the runs that a read has found to memory, and serves the requests that waited for the read.
pub fn found(state: &mut OwnerState, read: Read, found: Found) {
    state
        .loader
        .finished(!found.due.is_empty() || read.refill.is_some());
    state.loader.wake_by(found.next_wake);
    for (runs, overflow) in [
        (found.due, Overflow::Park),
        (found.refilled, Overflow::Keep),
    ] {
        for loaded in runs {
            let id = loaded.id;
            if parking::resume_loaded(state, loaded, overflow, Input::Tick) {
                // The database must learn that the run is no longer parked, even if the run has no
                // new event.
                turns::mark_dirty(state, id);
            }
        }
    }
    if let Some((queue, _)) = &read.refill {
        state.tasks.refilled(&state.context, queue);
    }
    for loaded in found.named {
        parking::insert_loaded(state, loaded);
    }
    for name in read.names {
        for request in state.loader.take_waiting(&name) {
            serve(state, &name, request);
        }
    }
    let mut rewinds = found.rewinds.into_iter();
    for retry in read.retries {
        match rewinds.next() {
            Some(rewind) => children::retry(state, retry, rewind),
            None => state.loader.read_for_retry(retry),
        }
    }
    parking::evict(state);
}
