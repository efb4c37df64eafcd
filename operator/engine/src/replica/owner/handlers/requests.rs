//! Serves the calls that name a run. `latest` is always the latest run of that name, which is in
//! memory if it exists.

use pawl_core::run::{Blocker, Dependency, Input};
use pawl_protocol::{ApiError, Code, POD_QUEUE, RunId, Wait};

use super::{starts, turns};
use crate::replica::owner::state::OwnerState;
use crate::types::answer::Inspection;
use crate::types::ids::{Name, Shard, TenantId};
use crate::types::notification::ChangeNotification;
use crate::types::reply::Reply;
use crate::types::start::Start;

/// Starts a run, or returns the run that an earlier copy of the same request has started.
pub fn start(
    state: &mut OwnerState,
    name: &Name,
    latest: Option<RunId>,
    start: Start,
) -> Result<RunId, ApiError> {
    if let Some(id) = latest {
        let existing = &state.runs[id].machine;
        let is_replaced = start.replaces == Some(id) && existing.has_ended();
        if !is_replaced {
            starts::check_same_request(existing.origin(), start.request)?;
            let is_same_resource = existing.origin().resource == start.resource;
            return is_same_resource
                .then_some(id)
                .ok_or_else(|| ApiError::name_in_use(&name.name));
        }
    }
    starts::check_capacity(state, name.tenant)?;
    let id = start
        .generated_id(name)
        .unwrap_or_else(|| state.context.new_run_id(Shard::of_name(&name.name)));
    starts::start(state, name.clone(), id, start, None).map(|()| id)
}

/// Gives a run an input, unless the caller meant `only` another run of the same name.
pub fn apply_input(
    state: &mut OwnerState,
    id: RunId,
    only: Option<RunId>,
    input: Input,
) -> Result<RunId, ApiError> {
    if only.is_some_and(|only| only != id) {
        let name = &state.runs[id].name.name;
        return Err(Code::Conflict.with_message(format!("{name} is now the name of another run")));
    }
    turns::apply(state, id, input).map(|()| id)
}

/// Replies with a run's summary: after the next commit, or with `wait` once the run has ended.
pub fn reply_with_summary(
    state: &mut OwnerState,
    run: Result<RunId, ApiError>,
    wait: bool,
    reply: Reply,
) {
    match run.map(|id| (id, &state.runs[id].machine)) {
        Ok((id, machine)) if wait && !machine.has_ended() => state.runs.add_waiter(id, reply),
        Ok((id, machine)) => {
            state
                .commit
                .reply(Some(id), reply, Ok(Box::new(machine.summary()).into()))
        }
        Err(error) => state.commit.reply(None, reply, Err(error)),
    }
}

/// Frees the name of runs that have been deleted, and has the controller look at their `Workflow`
/// again.
pub fn forget(state: &mut OwnerState, name: Name, runs: &[RunId]) {
    runs.iter().for_each(|id| state.runs.end_quarantine(*id));
    state.commit.notify(ChangeNotification::Run(name));
}

pub fn inspect(state: &OwnerState, id: RunId) -> Inspection {
    let resident = &state.runs[id];
    let machine = &resident.machine;
    let tenant = resident.name.tenant;
    let mut view = machine.view(&|dependency| blocked_reason(state, tenant, dependency));
    if let Some(reason) = state
        .context
        .catalog
        .halt(tenant)
        .filter(|_| !machine.has_ended())
    {
        view.waiting.insert(
            0,
            Wait {
                what: format!("`pawl admin resume`: {reason}"),
                ..Wait::default()
            },
        );
    }
    Inspection {
        view,
        origin: machine.origin().clone(),
        delivered: machine.delivered().clone(),
        suspended: machine.is_suspended(),
        plan_id: resident.plan,
    }
}

/// The reason outside a run that keeps one of its steps waiting, if there is such a reason.
fn blocked_reason(state: &OwnerState, tenant: TenantId, dependency: Dependency) -> Option<Blocker> {
    let catalog = &state.context.catalog;
    match dependency {
        Dependency::Task(attempt, queue) => {
            let of_pod = state
                .tasks
                .get(attempt)
                .and_then(|entry| entry.blocked_reason.clone());
            if of_pod.is_some() || queue == POD_QUEUE {
                return of_pod.map(Blocker::Pod);
            }
            match catalog
                .queues
                .get(&tenant.name(queue))
                .filter(|settings| !settings.is_deleted)
            {
                None => Some(Blocker::NotFound),
                Some(settings) => settings.paused.then_some(Blocker::Paused),
            }
        }
        Dependency::Template(name) => {
            let is_missing = !catalog.templates.contains_key(&tenant.name(name));
            is_missing.then_some(Blocker::NotFound)
        }
    }
}
