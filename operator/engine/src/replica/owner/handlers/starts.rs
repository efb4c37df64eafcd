//! Starts runs, for callers and for parents alike.

use std::sync::Arc;

use pawl_core::run::{Lineage, Origin, StartOptions};
use pawl_protocol::{ApiError, Code, RunId};
use uuid::Uuid;

use super::turns;
use crate::replica::machine::Machine;
use crate::replica::owner::parts::resident::Resident;
use crate::replica::owner::state::OwnerState;
use crate::types::ids::{Name, TenantId};
use crate::types::start::Start;

/// The reason that a tenant cannot start a run now.
pub enum StartBlocked {
    Halted(Arc<str>),
    OutOfMemory,
}

impl From<StartBlocked> for ApiError {
    fn from(blocked: StartBlocked) -> Self {
        match blocked {
            StartBlocked::Halted(reason) => Code::Unavailable.with_message(format!(
                "nothing starts until `pawl admin resume`: {reason}"
            )),
            StartBlocked::OutOfMemory => Code::Overloaded
                .with_message("too many runs are in progress to start another; try again shortly"),
        }
    }
}

pub fn check_capacity(state: &OwnerState, tenant: TenantId) -> Result<(), StartBlocked> {
    match state.context.catalog.halt(tenant) {
        Some(reason) => Err(StartBlocked::Halted(reason.clone())),
        None if !state.runs.budget().has_room_for(tenant) => Err(StartBlocked::OutOfMemory),
        None => Ok(()),
    }
}

/// Checks that the run that has a name was started by the same request, so that the run can stand
/// for this one.
pub fn check_same_request(existing: &Origin, request: Uuid) -> Result<(), ApiError> {
    if existing.request == request {
        Ok(())
    } else {
        Err(ApiError::name_in_use(&existing.name))
    }
}

/// Starts a run and makes it the latest of its name.
pub fn start(
    state: &mut OwnerState,
    name: Name,
    id: RunId,
    start: Start,
    lineage: Option<Lineage>,
) -> Result<(), ApiError> {
    let OwnerState { context, runs, .. } = state;
    let plan = start
        .plan
        .ok_or_else(|| Code::Unavailable.with_message("the run's plan was not looked up"))?;
    // A `Workflow` that runs again must not get the signals that its earlier run has had.
    let earlier = runs.by_name(&name).map(|earlier| &runs[earlier].machine);
    let earlier = earlier.filter(|earlier| earlier.origin().resource == start.resource);
    let delivered = earlier
        .into_iter()
        .flat_map(Machine::delivered)
        .cloned()
        .collect();
    let origin = Origin {
        id,
        name: name.name.clone(),
        namespace: context
            .catalog
            .tenants
            .get(&name.tenant)
            .map(|tenant| tenant.namespace.clone())
            .unwrap_or_default(),
        template: start.template,
        labels: start.labels,
        request: start.request,
        seed: context.rng.u64(..),
        time: start.time,
        resource: start.resource,
        by: start.by,
        lineage: lineage.map(Box::new),
        trace: start.trace.filter(|_| context.settings.spans.is_some()),
    };
    let options = StartOptions {
        origin,
        input: start.input,
        delivered,
        suspended: start.suspended,
    };
    let (machine, output) = Machine::start(plan, options, context.now, &mut context.rng)
        .map_err(|_| Code::Invalid.with_message("the interpreter failed on this run"))?;
    state.telemetry.run_started(context, name.tenant);
    runs.insert_started(
        id,
        Resident::started(machine, name, start.plan_id, context.now),
    );
    turns::record(state, id, output);
    Ok(())
}
