//! The owner of some shards: it keeps their runs in memory, and decides all that happens to them.
//! The owner does no I/O and reads no clock.
//!
//! A request changes memory at once. Every reply and message that would show the change waits until
//! the batch with that change is committed. `parts/` hold the state, and `handlers/` are the
//! operations that involve several parts.

mod handlers;
mod parts;
mod state;

use std::sync::Arc;

use jiff::Timestamp;
use pawl_core::run::Input;
use pawl_protocol::RunId;

use self::handlers::tasks::{self, Overflow};
use self::handlers::{dispatch, leases, parking, pods, requests, turns};
use self::parts::child_requests::Awaited;
use self::parts::commit_pipeline::UnloadedRun;
use self::parts::context::Context;
use self::state::{OwnerState, PendingRequest};
use crate::types::answer::Answer;
use crate::types::batch::{Batch, Envelope};
use crate::types::catalog::Catalog;
use crate::types::ids::{Revision, Set, ShardAssignment, Slot, TenantId};
use crate::types::metrics::Metrics;
use crate::types::peer_message::{PeerMessage, ToOwner};
use crate::types::read::{Found, Read, Recovered};
use crate::types::reply::Reply;
use crate::types::request::Request;
use crate::types::settings::Settings;

/// The number of runs whose timers fire before other work gets a turn.
const TIMERS_AT_ONCE: usize = 2_000;

pub(crate) struct Owner(OwnerState);

impl Owner {
    pub(crate) fn new(
        settings: Settings,
        metrics: Arc<Metrics>,
        assignment: ShardAssignment,
        catalog: Arc<Catalog>,
        now: Timestamp,
        rng: fastrand::Rng,
    ) -> Self {
        Self(OwnerState::new(Context::new(
            settings, metrics, assignment, catalog, now, rng,
        )))
    }

    pub(super) fn context(&self) -> &Context {
        &self.0.context
    }

    /// Every decision that this owner made under an older catalog has been committed.
    pub(crate) fn revision(&self) -> Revision {
        self.0.commit.revision()
    }

    /// The messages that may leave now.
    pub(super) fn outbox(&mut self) -> &mut Vec<(Slot, PeerMessage)> {
        self.0.commit.outbox()
    }

    /// Takes over all that the database has of this owner's shards, apart from parked and ended
    /// runs.
    pub(crate) fn recover(&mut self, recovered: Recovered) {
        let state = &mut self.0;
        for (queue, priority, tasks) in recovered.backlogs {
            state
                .tasks
                .add_parked(&state.context, &queue, priority, tasks);
        }
        for (lock, position, claim) in recovered.claims {
            state.locks.restore(lock, position, claim);
        }
        for loaded in recovered.residents {
            parking::resume_loaded(state, loaded, Overflow::Keep, Input::Recover);
        }
        for envelope in recovered.inbox {
            dispatch::message(state, envelope);
        }
        state.commit.broadcast(PeerMessage::Recovered);
    }

    /// Serves a request about a run or an attempt.
    pub(super) fn handle(&mut self, request: Request, reply: Reply) {
        let state = &mut self.0;
        let answer = match request {
            Request::Start { name, start, wait } => {
                return dispatch::start(state, name, start, wait, reply);
            }
            Request::ApplyInput { name, only, input } => {
                return dispatch::to_name(
                    state,
                    name,
                    PendingRequest::ApplyInput { only, input, reply },
                );
            }
            Request::Inspect(name) => {
                return dispatch::to_name(state, name, PendingRequest::Inspect(reply));
            }
            Request::Await(name) => {
                return dispatch::to_name(state, name, PendingRequest::Await(reply));
            }
            Request::Forget(name, runs) => {
                requests::forget(state, name, &runs);
                ().into()
            }
            Request::LeaseInfo { attempt, path } => {
                leases::lease_info(state, attempt, &path).into()
            }
            Request::Launch(attempt) => pods::launch(state, attempt).into(),
            Request::Launches => pods::launches(state).into(),
            Request::ReportPodStatus { attempt, status } => {
                pods::report_pod_status(state, attempt, status);
                ().into()
            }
            Request::Exchange { .. }
            | Request::Demand { .. }
            | Request::Loads(_)
            | Request::ExpireWorkers { .. } => {
                unreachable!("the matcher serves the requests about queues")
            }
        };
        self.reply_after_commit(reply, answer);
    }

    /// Answers a caller once all that has happened so far is committed.
    pub(super) fn reply_after_commit(&mut self, reply: Reply, answer: Answer) {
        self.0.commit.reply(None, reply, Ok(answer));
    }

    pub(super) fn handle_matcher_message(&mut self, message: ToOwner) {
        leases::handle_matcher_message(&mut self.0, message);
    }

    /// Acts on a message between runs that its sender has committed.
    pub(super) fn deliver(&mut self, envelope: Envelope) {
        dispatch::message(&mut self.0, envelope);
    }

    /// Moves the clock on, and fires the timers that are due.
    pub(super) fn tick(&mut self, now: Timestamp) {
        let state = &mut self.0;
        state.context.now = now;
        for _ in 0..TIMERS_AT_ONCE {
            let Some((_, id)) = state.scheduler.next_timer().filter(|(due, _)| *due <= now) else {
                break;
            };
            turns::apply_ignoring_errors(state, id, Input::Tick);
        }
    }

    /// The time when [`Self::tick`] next has something to do.
    pub(super) fn deadline(&self) -> Option<Timestamp> {
        self.0.scheduler.next_timer().map(|(due, _)| due)
    }

    /// Does the periodic work: updates gauges, frees what is idle, and starts the children that
    /// waited for memory.
    pub(super) fn sweep(&mut self) {
        let state = &mut self.0;
        let metrics = &state.context.metrics;
        metrics.resident_runs.set(state.runs.count() as i64);
        metrics.run_bytes.set(state.runs.budget().used() as i64);
        metrics
            .quarantined
            .set(state.runs.quarantined().len() as i64);
        parking::park_idle_runs(state);
        tasks::report_backlogs(state);
        state.tasks.sweep();
        state.runs.sweep_waiters();
        for tenant in state.child_requests.tenants_blocked_on_memory() {
            if state.runs.budget().has_room_for(tenant) {
                dispatch::unblock(state, Awaited::Memory(tenant));
            }
        }
    }

    /// Tells the matchers of the queues whose parked tasks have changed.
    pub(super) fn report_backlogs(&mut self) {
        tasks::report_backlogs(&mut self.0);
    }

    /// Switches to a newer catalog.
    pub(super) fn reconfigure(&mut self, catalog: Arc<Catalog>) {
        let state = &mut self.0;
        let before = std::mem::replace(&mut state.context.catalog, catalog.clone());
        let has_halt_changed =
            |tenant: &TenantId| before.halt(*tenant).is_some() != catalog.halt(*tenant).is_some();
        let halt_changed: Set<_> = catalog
            .tenants
            .keys()
            .copied()
            .filter(has_halt_changed)
            .collect();
        if !halt_changed.is_empty() {
            state.loader.wake_by(Some(state.context.now));
            for id in state.runs.iter().map(|(id, _)| id).collect::<Vec<_>>() {
                turns::schedule(state, id);
            }
        }
        state.tasks.reconfigure(&state.context, |queue| {
            halt_changed.contains(&queue.tenant)
                || before.queues.get(queue) != catalog.queues.get(queue)
        });
        leases::raise_barriers(state, &before);
        dispatch::unblock(state, Awaited::Catalog);
        state.commit.advance_revision(catalog.revision);
    }

    /// Starts the next read, if one is needed and none is in flight. [`Self::found`] must follow.
    pub(crate) fn next_read(&mut self) -> Option<Read> {
        parking::next_read(&mut self.0)
    }

    pub(crate) fn found(&mut self, read: Read, found: Found) {
        dispatch::found(&mut self.0, read, found);
    }

    /// Continues the work that waited for the last commit: runs that have yielded, and postponed
    /// requests.
    pub(super) fn resume(&mut self) {
        let state = &mut self.0;
        let runnable = state.scheduler.take_yielded(|id| {
            state.runs.get_mut(id).is_some_and(|resident| {
                resident.schedule.dequeued();
                resident.machine.has_yielded() && !state.context.is_halted(resident.name.tenant)
            })
        });
        for id in runnable {
            turns::apply_ignoring_errors(state, id, Input::Tick);
        }
        dispatch::postponed(state);
    }

    /// Closes the next batch, if there is anything for it to do or the caller wants it anyway.
    pub(super) fn seal(&mut self, is_wanted: bool) -> Option<Batch> {
        let state = &mut self.0;
        parking::write_dirty_runs(state);
        let has_more_to_do = state.scheduler.has_yielded_runs() || !state.postponed.is_empty();
        if state.commit.is_empty() && !has_more_to_do && !is_wanted {
            return None;
        }
        state.loader.sealed();
        Some(state.commit.seal())
    }

    /// Acts on the commit of the batch in flight. `rejected` are the runs whose writes the database
    /// has refused.
    pub(super) fn committed(&mut self, rejected: Vec<(RunId, String)>) {
        let state = &mut self.0;
        let has_rejected = !rejected.is_empty();
        for (id, cause) in rejected {
            turns::quarantine(
                state,
                id,
                format!("the database refuses its write: {cause}"),
            );
        }
        for UnloadedRun { id, wake_at } in state
            .commit
            .committed(has_rejected, |id| state.runs.is_quarantined(id))
        {
            state.loader.wake_by(wake_at);
            if let Some(resident) = state.runs.get_mut(id) {
                resident.unloaded();
                state.loader.add_evictable(id);
            }
        }
        state.loader.committed();
        parking::evict(state);
    }

    /// Records that nothing of the batch in flight was committed, so its callers can safely ask the
    /// next owner.
    pub(super) fn aborted(&mut self) {
        self.0.commit.aborted();
    }

    #[cfg(test)]
    pub(super) fn check_invariants(&self) {
        self.0.check_invariants();
    }
}
