//! Gives a run an input, and acts on the events and actions that come of the turn.

use pawl_core::run::{Event, Message};
use pawl_protocol::{ApiError, AttemptId, Code, RunId};
use tracing::error;

use super::tasks::{self, Overflow};
use crate::replica::machine::{Action, MachineInput, TurnOutput};
use crate::replica::owner::parts::child_requests::Awaited;
use crate::replica::owner::parts::scheduler::TickNeeds;
use crate::replica::owner::state::{OwnerState, PendingRequest};
use crate::types::batch::Backlog;
use crate::types::ids::Name;
use crate::types::notification::ChangeNotification;

/// Gives an input to a run that is in memory. If the interpreter panics, the run is quarantined and
/// leaves memory.
pub fn apply(
    state: &mut OwnerState,
    id: RunId,
    input: impl Into<MachineInput>,
) -> Result<(), ApiError> {
    let context = &mut state.context;
    let Ok((result, output)) =
        state.runs[id]
            .machine
            .apply(input.into(), context.now, &mut context.rng)
    else {
        quarantine(state, id, "the interpreter failed on it".to_owned());
        return Err(
            Code::Unavailable.with_message("the interpreter failed, and the run is quarantined")
        );
    };
    record(state, id, output);
    result
}

/// The same as [`apply`], for an input that has no caller to tell of an error.
pub fn apply_ignoring_errors(state: &mut OwnerState, id: RunId, input: impl Into<MachineInput>) {
    let _ = apply(state, id, input);
}

/// Puts the events of a turn in the next batch, and carries out the turn's actions.
pub fn record(state: &mut OwnerState, id: RunId, TurnOutput { events, actions }: TurnOutput) {
    if events.is_empty() {
        return schedule(state, id);
    }
    let has_just_ended = events.iter().any(Event::is_end);
    let resident = &mut state.runs[id];
    let tenant = resident.name.tenant;
    let has_ended = resident.machine.has_ended();
    resident.add_events(state.context.now, events);
    activate(state, id, Overflow::Park);
    for action in actions {
        match action {
            Action::Offer(key) => tasks::offer(state, id, key, Overflow::Park),
            Action::Interrupt(nonce) => tasks::stop_if_needed(state, AttemptId { run: id, nonce }),
            Action::Retire(nonce) => tasks::retire(state, AttemptId { run: id, nonce }),
            Action::Send(message) => state
                .commit
                .send_message(Some(id), state.context.envelope(tenant, *message)),
        }
    }
    mark_dirty(state, id);
    if has_just_ended {
        let span = state
            .telemetry
            .run_ended(&state.context, tenant, &state.runs[id].machine);
        state.commit.export_span(span);
        for (name, key) in state.child_requests.unblock(Awaited::End(id)) {
            state.postponed.push_back((
                name,
                PendingRequest::Child {
                    key,
                    may_retry: true,
                },
            ));
        }
    }
    if has_ended {
        for reply in state.runs.take_waiters(id) {
            let summary = Box::new(state.runs[id].machine.summary());
            state.commit.reply(Some(id), reply, Ok(summary.into()));
        }
    }
}

/// Puts a run's timer and tasks in the indexes, unless the run is active already.
pub fn activate(state: &mut OwnerState, id: RunId, overflow: Overflow) {
    let resident = &mut state.runs[id];
    let Some(backlog) = resident.activate() else {
        return;
    };
    state
        .tasks
        .remove_parked(&state.context, resident.name.tenant, &backlog);
    let keys: Vec<_> = resident.machine.tasks().map(|(key, _)| key).collect();
    for key in keys {
        tasks::offer(state, id, key, overflow);
    }
    schedule(state, id);
}

/// Puts a run in the next batch.
pub fn mark_dirty(state: &mut OwnerState, id: RunId) {
    state.runs.mark_dirty(id);
    schedule(state, id);
}

/// Arranges a run's next tick.
pub fn schedule(state: &mut OwnerState, id: RunId) {
    let resident = &mut state.runs[id];
    let tenant = resident.name.tenant;
    let needs = TickNeeds {
        tenant,
        may_tick: resident.is_active() && !state.context.is_halted(tenant),
        has_yielded: resident.machine.has_yielded(),
        next_timer: resident.machine.wake_at(),
    };
    state
        .scheduler
        .schedule(id, &mut resident.schedule, needs, state.context.now);
}

/// Drops a run that cannot go on, so that it harms no other run. The database has the run as of its
/// last commit.
pub fn quarantine(state: &mut OwnerState, id: RunId, cause: String) {
    let attempts = state
        .tasks
        .iter()
        .map(|(attempt, _)| attempt)
        .filter(|attempt| attempt.run == id);
    for attempt in attempts.collect::<Vec<_>>() {
        tasks::retire(state, attempt);
    }
    // The run may have been quarantined while the write that the database refused was in flight.
    let Some(mut resident) = state.runs.remove(id) else {
        return;
    };
    state.scheduler.set_timer(id, &mut resident.schedule, None);
    state.commit.discard_messages_of(id);
    // Results that its workers have reported may be lost, so the next view must not trust the run's
    // leases.
    let forfeit = Message::Forfeit {
        name: resident.name.name.clone(),
        run: id,
    };
    state
        .commit
        .store_message(None, state.context.envelope(resident.name.tenant, forfeit));
    mark_quarantined(state, id, resident.name.clone(), resident.backlog(), cause);
}

/// Keeps a run that is not in memory from being loaded or served until the next view.
pub fn mark_quarantined(
    state: &mut OwnerState,
    id: RunId,
    name: Name,
    backlog: &[Backlog],
    cause: String,
) {
    error!(run = %name.name, %id, why = cause, "quarantining a run");
    state
        .tasks
        .remove_parked(&state.context, name.tenant, backlog);
    state.commit.notify(ChangeNotification::Run(name.clone()));
    state.runs.quarantine(id, name, cause);
}
