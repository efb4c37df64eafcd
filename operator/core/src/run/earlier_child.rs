//! Finds the child that a `workflow` step had the last time that the step ran.

use jiff::Timestamp;

use super::event::ChildCall;
use super::frame::{Detail, EarlierChild};
use super::frame_id::FrameId;
use super::message::{Reopen, request_digest};
use super::state::State;
use crate::plan::{Kind, Plan};

pub(super) fn find(state: &State, frame: FrameId) -> Option<&EarlierChild> {
    let key = state.frame(frame).key;
    let in_attempts = state
        .enclosing(Some(frame))
        .find_map(|(_, enclosing)| enclosing.earlier_children.get(&key));
    in_attempts.or_else(|| state.earlier_children.get(&key))
}

/// Returns the record of the child that `call` requests, which a later execution of the step in
/// `frame` needs to find the child again.
pub(super) fn remember(
    state: &State,
    plan: &Plan,
    frame: FrameId,
    call: &ChildCall,
    at: Timestamp,
) -> EarlierChild {
    find(state, frame)
        .filter(|_| call.reopen.is_some())
        .cloned()
        .unwrap_or_else(|| EarlierChild {
            name: call.name.clone(),
            request: request_digest(&call.template, &call.input),
            at,
            attempt: state.attempt(plan, frame),
            reopen: Reopen::IfFound,
        })
}

/// Returns the outermost `retry` that may run the step in `frame` again with the same key.
///
/// A `repeat` that begins again has new keys, so the search ends there, and an endless loop
/// remembers nothing.
pub(super) fn outermost_retry(state: &State, plan: &Plan, frame: FrameId) -> Option<FrameId> {
    state
        .enclosing(Some(frame))
        .take_while(|(_, enclosing)| !matches!(plan[enclosing.node].kind, Kind::Repeat { .. }))
        .filter(|(_, enclosing)| matches!(enclosing.detail, Detail::Retry { .. }))
        .map(|(id, _)| id)
        .last()
}
