//! Serves a step's request for a child: starts a run, joins the run that has the name, or retries
//! the step's earlier child.

use pawl_core::check::{FieldPath, Problem};
use pawl_core::run::{Caller, ChildRequest, Input, Message, Outcome, Reopen, request_digest};
use pawl_protocol::{Failure, Payload, Phase, RunId, error_type};
use serde_json::json;

use super::starts::{self, StartBlocked};
use super::turns;
use crate::replica::owner::parts::child_requests::{Awaited, RequestKey};
use crate::replica::owner::parts::resident::Residency;
use crate::replica::owner::state::{OwnerState, PendingRequest};
use crate::types::batch::Envelope;
use crate::types::ids::{Name, Shard};
use crate::types::notification::ChangeNotification;
use crate::types::read::{Planned, RetryRead};
use crate::types::start::Start;

/// The result of one try at serving a request.
enum Progress {
    /// The request has this child. Its step gets this outcome now, or with none when the child
    /// ends.
    Served(RunId, Option<Outcome>),
    Blocked(Awaited),
    /// The request is to be tried again in a later batch.
    Postponed,
}

/// The answer to a request that has led to no child.
pub fn answer_without_child(to: Caller, outcome: Outcome) -> Message {
    Message::Answer {
        to,
        outcome,
        is_from_child: false,
    }
}

/// The request with this key, unless its step has withdrawn it.
pub fn pending(state: &OwnerState, key: RequestKey) -> Option<&ChildRequest> {
    match &state.child_requests.get(key)?.message {
        Message::Start(request) => Some(request),
        _ => None,
    }
}

/// True if the child's name was generated for this very request, so that no run can have the name
/// yet.
pub fn has_new_name(request: &ChildRequest) -> bool {
    RunId::from_generated_name(&request.name) == Some(request.id)
}

fn detached(name: &Name, id: RunId) -> Outcome {
    Outcome::Succeeded(Payload::of(&json!({"name": name.name, "id": id})))
}

/// Deletes a message from the inbox and sends its answer, both with the write of the run
/// `receiver`.
pub fn finish_message(
    state: &mut OwnerState,
    envelope: &Envelope,
    receiver: Option<RunId>,
    answer: Option<Message>,
) {
    // A message for a quarantined run stays in the inbox for the next view.
    if receiver.is_some_and(|id| state.runs.is_quarantined(id)) {
        return;
    }
    // Even a run that the message has not changed may have a write in flight. If the database
    // refuses that write, an answer that shows the run's state must be discarded with it.
    state.commit.consume_message(receiver, envelope);
    if let Some(answer) = answer {
        state
            .commit
            .send_message(receiver, state.context.envelope(envelope.tenant, answer));
    }
}

/// Drops the request of a step that has stopped, along with the `stop` message that says so.
pub fn withdraw(state: &mut OwnerState, caller: &Caller, stop: &Envelope) {
    if let Some(request) = state.child_requests.remove(caller) {
        state.commit.consume_message(None, &request);
    }
    finish_message(
        state,
        stop,
        None,
        Some(answer_without_child(caller.clone(), Outcome::Cancelled)),
    );
}

/// Serves a request for the child `name`, whose latest run is `latest`.
pub fn serve(
    state: &mut OwnerState,
    name: &Name,
    latest: Option<RunId>,
    key: RequestKey,
    may_retry: bool,
) {
    let Some(request) = pending(state, key).cloned() else {
        return;
    };
    let progress = match latest {
        _ if state.context.is_halted(name.tenant) => Ok(Progress::Blocked(Awaited::Catalog)),
        Some(existing) => use_existing(state, name, existing, &request, may_retry),
        None if request.reopen == Some(Reopen::Required) => {
            let message = format!(
                "child run {} has expired or been deleted, so it cannot go on; \
                 roll back to this step to start a new one",
                name.name
            );
            Err(Failure::fatal(error_type::CONFLICT, message))
        }
        None => match starts::check_capacity(state, name.tenant) {
            Ok(()) => start(state, name, &request),
            Err(StartBlocked::Halted(_)) => Ok(Progress::Blocked(Awaited::Catalog)),
            Err(StartBlocked::OutOfMemory) => Ok(Progress::Blocked(Awaited::Memory(name.tenant))),
        },
    };
    let to = request.lineage.parent;
    match progress {
        Ok(Progress::Served(child, outcome)) => {
            let answer = outcome.map(|outcome| Message::Answer {
                to: to.clone(),
                outcome,
                is_from_child: true,
            });
            finish_request(state, &to, Some(child), answer);
        }
        Ok(Progress::Blocked(awaited)) => {
            state.child_requests.block(key, awaited);
            // The parent's status says which template its step waits for.
            if awaited == Awaited::Catalog {
                state
                    .commit
                    .notify(ChangeNotification::Run(name.tenant.name(to.name)));
            }
        }
        Ok(Progress::Postponed) => state
            .postponed
            .push_back((name.clone(), PendingRequest::Child { key, may_retry })),
        Err(failure) => fail_request(state, &to, failure),
    }
}

fn finish_request(
    state: &mut OwnerState,
    caller: &Caller,
    child: Option<RunId>,
    answer: Option<Message>,
) {
    let envelope = state
        .child_requests
        .remove(caller)
        .expect("the request is pending");
    finish_message(state, &envelope, child, answer);
}

fn fail_request(state: &mut OwnerState, caller: &Caller, failure: Failure) {
    finish_request(
        state,
        caller,
        None,
        Some(answer_without_child(caller.clone(), failure.into())),
    );
}

/// Serves a request whose name the run `existing` has.
fn use_existing(
    state: &mut OwnerState,
    name: &Name,
    existing: RunId,
    request: &ChildRequest,
    may_retry: bool,
) -> Result<Progress, Failure> {
    let machine = &state.runs[existing].machine;
    // A child with a generated name has no digest. Its parent has compared the two requests.
    let is_own_child =
        request.reopen.is_some() && RunId::from_generated_name(&name.name) == Some(existing);
    if !is_own_child {
        starts::check_same_request(
            machine.origin(),
            request_digest(&request.template, &request.input),
        )
        .map_err(|error| Failure::fatal(error_type::CONFLICT, error.message))?;
    }
    match machine.phase() {
        Phase::Running if !request.detach && request.lineage.ancestors.contains(&existing) => {
            Err(Failure::fatal(
                error_type::DEADLOCK,
                format!("run {} already waits for this one", name.name),
            ))
        }
        Phase::Running if machine.is_cancelling() => Ok(Progress::Blocked(Awaited::End(existing))),
        Phase::Failed | Phase::Cancelled | Phase::Terminated if may_retry => match request.reopen {
            Some(_) => Ok(read_for_retry(state, name, existing)),
            // If the database refused the write that ends the run, the run would go on without its
            // name.
            None if state.runs[existing].residency() != Residency::Cached => {
                Ok(Progress::Postponed)
            }
            // The new run takes the place of the ended one in memory. Waiting for room could last
            // for ever, because each try loads the ended run again, and that run counts against the
            // budget.
            None => start(state, name, request),
        },
        _ if request.detach => {
            turns::apply_ignoring_errors(state, existing, Input::Detach);
            Ok(Progress::Served(existing, Some(detached(name, existing))))
        }
        _ if machine
            .result()
            .is_some_and(|outcome| state.commit.must_postpone(outcome.size())) =>
        {
            Ok(Progress::Postponed)
        }
        _ => Ok(Progress::Served(
            existing,
            join(state, existing, &request.lineage.parent),
        )),
    }
}

/// Returns the result of `child`, or makes `caller` wait for that result.
fn join(state: &mut OwnerState, child: RunId, caller: &Caller) -> Option<Outcome> {
    if let Some(result) = state.runs[child].machine.result() {
        return Some(result.clone());
    }
    // A timer that is due can end the child before it takes the input.
    turns::apply(state, child, Input::Join(caller.clone())).err()?;
    state.runs.get(child)?.machine.result().cloned()
}

/// The answer to a step that waited for `child` when it ended. There is none yet if the child is
/// running again.
pub fn collect(
    state: &mut OwnerState,
    name: &Name,
    child: Option<RunId>,
    to: Caller,
) -> Option<Message> {
    let outcome = match child {
        Some(child) => join(state, child, &to)?,
        None => {
            let message = format!(
                "child run {} was replaced or deleted before its result was passed on",
                name.name
            );
            Failure::fatal(error_type::CONFLICT, message).into()
        }
    };
    Some(Message::Answer {
        to,
        outcome,
        is_from_child: true,
    })
}

fn start(state: &mut OwnerState, name: &Name, request: &ChildRequest) -> Result<Progress, Failure> {
    let ChildRequest {
        lineage,
        template,
        input,
        detach,
        ..
    } = request;
    let Some(plan) = state
        .context
        .catalog
        .templates
        .get(&name.tenant.name(template.clone()))
    else {
        return Ok(Progress::Blocked(Awaited::Catalog));
    };
    let start = Start::new(
        plan.clone(),
        Some(template.clone()),
        input.clone(),
        &FieldPath::of("input"),
    )
    .map_err(|problems| Failure::fatal(error_type::INVALID_INPUT, Problem::join(&problems)))?;
    let start = if has_new_name(request) {
        start
    } else {
        start.named(name.name.clone(), input)
    };
    let start = Start {
        trace: Some(lineage.span),
        ..start
    };
    let id = Shard::of_name(&name.name).stamp(request.id);
    starts::start(
        state,
        name.clone(),
        id,
        start,
        (!detach).then(|| lineage.clone()),
    )
    .map_err(|error| Failure::fatal(error_type::START_FAILED, error.message))?;
    Ok(Progress::Served(id, detach.then(|| detached(name, id))))
}

/// Has the history of `child` read, once the database has all of it. [`retry`] follows.
fn read_for_retry(state: &mut OwnerState, name: &Name, child: RunId) -> Progress {
    let resident = &state.runs[child];
    if resident.residency() != Residency::Cached {
        return Progress::Postponed;
    }
    if !state.child_requests.is_blocked_on(Awaited::Retry(child)) {
        let rows = resident.history().next_seq();
        state.loader.read_for_retry(RetryRead {
            name: name.clone(),
            id: child,
            plan: resident.plan,
            rows,
        });
    }
    Progress::Blocked(Awaited::Retry(child))
}

/// Retries a child once for all the steps that have gone back to it, and lets those steps wait for
/// it.
pub fn retry(state: &mut OwnerState, read: RetryRead, rewind: Planned) {
    let waiting = state.child_requests.unblock(Awaited::Retry(read.id));
    let is_unchanged = state.runs.by_name(&read.name) == Some(read.id) && {
        let resident = &state.runs[read.id];
        resident.history().next_seq() == read.rows && !resident.is_dirty()
    };
    let retried = (is_unchanged && !waiting.is_empty())
        .then(|| rewind.and_then(|rewind| turns::apply(state, read.id, Input::Rewind(rewind))));
    for (name, key) in waiting {
        if let Some(Err(error)) = &retried {
            let caller = pending(state, key)
                .expect("a blocked request is pending")
                .lineage
                .parent
                .clone();
            let message = format!("child run {} cannot be retried: {error}", name.name);
            fail_request(
                state,
                &caller,
                Failure::fatal(error_type::CONFLICT, message),
            );
        } else if let Ok(latest) = state.runs.latest(&name) {
            serve(state, &name, latest, key, retried.is_none());
        }
    }
}

#[cfg(test)]
mod tests {
    use pawl_core::run::{Lineage, Origin};

    use super::*;
    use crate::replica::owner::parts::budget::UNIT;
    use crate::replica::owner::parts::fixtures::{TENANT, caller, context, run_id, template};

    const NAME: &str = "shared";

    /// An owner whose budget has room for one run.
    fn owner() -> OwnerState {
        let mut context = context();
        context.settings.memory = UNIT;
        let catalog = std::sync::Arc::make_mut(&mut context.catalog);
        catalog
            .templates
            .insert(TENANT.name("template"), template());
        OwnerState::new(context)
    }

    /// Serves a request for the child [`NAME`], and returns the latest run of that name.
    fn request_child(state: &mut OwnerState, number: u64) -> RunId {
        let name = TENANT.name(NAME);
        let request = ChildRequest {
            lineage: Lineage {
                parent: caller(number),
                ancestors: Vec::new(),
                locks: Vec::new(),
                span: Origin::default().span(),
            },
            id: run_id(number << 8),
            name: NAME.into(),
            template: "template".into(),
            input: Payload::null(),
            detach: false,
            reopen: None,
        };
        let envelope = state.context.envelope(TENANT, Message::Start(request));
        let key = state.child_requests.add(&caller(number), envelope);
        serve(state, &name, state.runs.by_name(&name), key, true);
        state.runs.by_name(&name).unwrap()
    }

    /// Starts a child and terminates it. The write that says so is left in flight.
    fn child_with_end_in_flight(state: &mut OwnerState) -> RunId {
        let child = request_child(state, 1);
        turns::apply(state, child, Input::Terminate(String::new())).unwrap();
        state.runs.take_dirty();
        state.runs.take_write(child);
        state.commit.seal();
        child
    }

    #[test]
    fn a_child_replaces_an_ended_run_that_fills_the_memory_budget() {
        let mut state = owner();
        let first = child_with_end_in_flight(&mut state);
        state.runs[first].unloaded();
        assert!(!state.runs.budget().has_room_for(TENANT));
        assert_ne!(request_child(&mut state, 2), first);
    }

    #[test]
    fn a_run_keeps_its_name_until_its_end_is_committed() {
        let mut state = owner();
        let first = child_with_end_in_flight(&mut state);
        assert_eq!(request_child(&mut state, 2), first);
        assert_eq!(state.postponed.len(), 1);
    }

    #[test]
    fn an_answer_is_discarded_if_the_write_in_flight_that_it_shows_is_refused() {
        let mut state = owner();
        let child = child_with_end_in_flight(&mut state);
        let collect = Message::Collect {
            to: caller(2),
            name: NAME.into(),
            run: child,
        };
        let envelope = state.context.envelope(TENANT, collect);
        let answer = super::collect(&mut state, &TENANT.name(NAME), Some(child), caller(2));
        finish_message(&mut state, &envelope, Some(child), answer);

        state.commit.committed(true, |_| true);
        state.commit.discard_messages_of(child);
        assert!(state.commit.seal().is_empty());
    }
}
