//! Moves runs between memory and Postgres. A parked run costs no memory while it waits.

use std::time::Duration;

use pawl_core::run::Input;
use pawl_protocol::RunId;

use super::tasks::{self, Overflow};
use super::turns;
use crate::replica::owner::parts::budget::UNIT;
use crate::replica::owner::parts::resident::{Residency, Resident};
use crate::replica::owner::state::OwnerState;
use crate::types::notification::ChangeNotification;
use crate::types::read::{Loaded, Read};

/// A parked run is loaded this long before its timer is due.
const LOOKAHEAD: Duration = Duration::from_secs(2);
/// A run whose timer is due sooner than this is not worth parking.
const SOON: Duration = Duration::from_secs(4);

/// Starts the next read, if one is needed and none is in flight.
pub fn next_read(state: &mut OwnerState) -> Option<Read> {
    let window = state.window();
    let now = state.context.now;
    let horizon = if state.runs.budget().is_tight() {
        now
    } else {
        now + LOOKAHEAD
    };
    let mut read = state
        .loader
        .next_read(horizon, || state.tasks.next_refill(window))?;
    if read.due_by.is_some() || read.refill.is_some() {
        read.quarantined = state.runs.quarantined().collect();
        read.tenants = state.context.catalog.running_tenants().collect();
        read.refill_bytes = window * UNIT / 2;
    }
    Some(read)
}

/// Adds a run that was read to memory, unless it is there already. Returns false if the run is
/// quarantined.
pub fn insert_loaded(state: &mut OwnerState, loaded: Loaded) -> bool {
    let id = loaded.id;
    if state.runs.get(id).is_none() && !state.runs.is_quarantined(id) {
        match Resident::loaded(loaded, state.context.now) {
            Ok(resident) => {
                state.runs.insert_loaded(id, resident);
                state.loader.add_evictable(id);
            }
            Err((name, backlog, cause)) => {
                turns::mark_quarantined(state, id, name, &backlog, cause)
            }
        }
    }
    !state.runs.is_quarantined(id)
}

/// Activates a run that was read, and gives it `input` so that it catches up. Returns false if the
/// run is quarantined.
pub fn resume_loaded(
    state: &mut OwnerState,
    loaded: Loaded,
    overflow: Overflow,
    input: Input,
) -> bool {
    let id = loaded.id;
    let tenant = loaded.name.tenant;
    if insert_loaded(state, loaded) {
        turns::activate(state, id, overflow);
        if !state.context.is_halted(tenant) {
            turns::apply_ignoring_errors(state, id, input);
        }
    }
    !state.runs.is_quarantined(id)
}

/// Adds the changes of every dirty run to the next batch.
pub fn write_dirty_runs(state: &mut OwnerState) {
    for id in state.runs.take_dirty() {
        if should_park_with_write(state, &state.runs[id]) {
            park(state, id);
        }
        let write = state.runs.take_write(id);
        if !write.history.is_empty() && state.runs[id].machine.origin().resource.is_some() {
            state
                .commit
                .notify(ChangeNotification::Run(write.name.clone()));
        }
        state.commit.write_run(write);
    }
}

fn may_park(state: &OwnerState, resident: &Resident) -> bool {
    let is_waiting =
        resident.is_active() && !resident.machine.has_ended() && !resident.machine.has_yielded();
    is_waiting
        && resident
            .schedule
            .wake_at()
            .is_none_or(|due| due > state.context.now + SOON)
}

/// True if a run is to be parked at once, because memory is short or its queues have no room for
/// its tasks.
fn should_park_with_write(state: &OwnerState, resident: &Resident) -> bool {
    // Reading a large run back at each of its steps would cost more than parking it saves.
    let is_worth_it = resident.history().is_cheap_to_load() || state.runs.budget().is_tight();
    let has_no_room = || match resident.indexed_tasks {
        0 => state.runs.count() > state.window(),
        _ => resident.machine.tasks().all(|(_, task)| {
            state
                .tasks
                .get(task.id())
                .is_some_and(|entry| entry.overflows())
        }),
    };
    may_park(state, resident) && is_worth_it && has_no_room()
}

/// Parks the runs that have not changed for a while, and have no task that a worker has or could
/// get.
pub fn park_idle_runs(state: &mut OwnerState) {
    let context = &state.context;
    let is_idle = |resident: &Resident| {
        let is_stalled = || {
            context.is_halted(resident.name.tenant)
                && resident
                    .machine
                    .tasks()
                    .all(|(_, task)| task.worker().is_none())
        };
        resident.changed_at() + context.settings.park_after <= context.now
            && (resident.indexed_tasks == 0 || is_stalled())
    };
    let idle = state
        .runs
        .iter()
        .filter(|(_, resident)| is_idle(resident) && may_park(state, resident));
    for id in idle.map(|(id, _)| id).collect::<Vec<_>>() {
        park(state, id);
    }
}

fn park(state: &mut OwnerState, id: RunId) {
    let attempts: Vec<_> = state.runs[id]
        .machine
        .tasks()
        .map(|(_, task)| task.id())
        .collect();
    for attempt in attempts {
        tasks::retire(state, attempt);
    }
    let resident = &mut state.runs[id];
    resident.park();
    for backlog in resident.backlog() {
        let queue = resident.name.tenant.name(backlog.queue.clone());
        state.tasks.add_parked(
            &state.context,
            &queue,
            backlog.priority,
            backlog.tasks.into(),
        );
    }
    turns::mark_dirty(state, id);
}

/// Removes the cached runs from memory, unless a read is in flight.
pub fn evict(state: &mut OwnerState) {
    for id in state.loader.take_evictable() {
        if state
            .runs
            .get(id)
            .is_some_and(|resident| resident.residency() == Residency::Cached)
        {
            state.runs.remove(id);
        }
    }
}
