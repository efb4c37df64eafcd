//! Users who start runs and act on them. A request is sent again by the same rule as in the real
//! router.

use pawl_core::check::FieldPath;
use pawl_core::run::{Input, SignalKey};
use pawl_protocol::{ApiError, Code, Payload, Phase, Reason, RunId};
use serde_json::json;
use tokio::sync::oneshot::error::TryRecvError;
use uuid::Uuid;

use super::coverage::Feature;
use super::driver::{any_view, route_request};
use super::ledger::{Ledger, RunRecord};
use super::participants::{Call, CallState};
use super::place::step_name;
use super::plans::{MAX_ROOT_STEPS, ROOT_TEMPLATES, SIGNAL};
use super::world::World;
use crate::types::ids::Name;
use crate::types::reply::{Reply, RequestOutcome};
use crate::types::request::Request;
use crate::types::retry::{RetryDecision, decide_retry};
use crate::types::start::Start;

/// Starts a run in a random tenant, and schedules some signals and actions for the following
/// seconds.
pub(super) fn start_run(world: &mut World) {
    let catalog = world.store.catalog.clone();
    let tenant = *world.rng.choice(catalog.tenants.keys()).unwrap();
    let template = world.rng.choice(ROOT_TEMPLATES).unwrap();
    let plan = catalog.templates[&tenant.name(template)].clone();
    let input = Payload::of(&json!({"priority": world.rng.u8(..3)}));
    let mut start = Start::new(
        plan,
        Some(template.into()),
        input.clone(),
        &FieldPath::default(),
    )
    .unwrap();
    let name = if world.rng.bool() {
        start.is_first_attempt = true;
        tenant.name(RunId(Uuid::from_u128(world.rng.u128(..))).generated_name("run"))
    } else {
        // Runs are numbered within their tenant, so that tenants have runs of the same name.
        let is_earlier = |call: &&Call| matches!(&call.request, Request::Start { name, .. } if name.tenant == tenant);
        let name = tenant.name(format!(
            "run-{}",
            world.calls.iter().filter(is_earlier).count()
        ));
        start = start.named(name.name.clone(), &input);
        name
    };
    let request = Request::Start {
        name: name.clone(),
        start: Box::new(start),
        wait: world.rng.bool(),
    };
    call(world, request);

    for _ in 0..world.rng.u8(..3) {
        let name = name.clone();
        world.after(0..6000, move |world| signal(world, name));
    }
    for _ in 0..world.rng.u8(..4) {
        world.after(0..8000, act_on_random_run);
    }
}

fn signal(world: &mut World, name: Name) {
    let id = world.rng.u64(..);
    let input = Input::Signal {
        name: SIGNAL.into(),
        payload: Payload::of(&id),
        key: world
            .rng
            .bool()
            .then_some(SignalKey::Request(Uuid::from_u128(id.into()))),
    };
    call(
        world,
        Request::ApplyInput {
            name,
            only: None,
            input,
        },
    );
}

fn random_run(world: &mut World, matches: impl Fn(&RunRecord) -> bool) -> Option<RunId> {
    let runs = world
        .ledger
        .runs()
        .iter()
        .filter(|(_, record)| matches(record));
    world
        .rng
        .choice(runs.map(|(id, _)| *id).collect::<Vec<_>>())
}

/// Stops, pauses, retries or rolls back any run, which may be a child.
fn act_on_random_run(world: &mut World) {
    let action = world.rng.u8(..10);
    let is_suitable = |record: &RunRecord| match (action, record.run.state().phase()) {
        (0..5, phase) => !phase.has_ended(),
        (5..8, phase) => phase.has_ended() && phase != Phase::Succeeded,
        _ => true,
    };
    let Some(run) = random_run(world, is_suitable) else {
        return;
    };
    match action {
        0..3 => {
            let stop = if action == 0 {
                Input::Terminate
            } else {
                Input::Cancel
            };
            apply_input(world, run, stop("a user's reason".to_owned()));
            if world.rng.bool() {
                world.after(0..3000, move |world| rewind(world, run, None));
            }
        }
        3..5 => {
            apply_input(world, run, Input::Pause);
            world.after(0..6000, move |world| apply_input(world, run, Input::Resume));
        }
        5..8 => rewind(world, run, None),
        _ => {
            let target = step_name(world.rng.u32(1..=MAX_ROOT_STEPS / 2));
            rewind(world, run, Some(&target));
        }
    }
}

/// Plans a rewind from the stored history and sends it, as the engine does. The run may change in
/// between.
fn rewind(world: &mut World, run: RunId, target: Option<&str>) {
    if let Ok(rewind) = world.store.plan_rewind(run, target) {
        world.send(move |world| apply_input(world, run, Input::Rewind(rewind)));
    }
}

/// Resumes every paused run, now and at intervals, because a late pause can overtake the resume
/// that belongs to it.
pub(super) fn keep_resuming_runs(world: &mut World) {
    while let Some(run) = paused_run_without_call(world) {
        apply_input(world, run, Input::Resume);
    }
    world.after(2000..4000, keep_resuming_runs);
}

fn paused_run_without_call(world: &World) -> Option<RunId> {
    let has_call = |run: RunId| {
        let is_for_run = |call: &Call| matches!(call.request, Request::ApplyInput { only, .. } if only == Some(run));
        world
            .calls
            .iter()
            .any(|call| !call.is_done() && is_for_run(call))
    };
    let mut runs = world.ledger.runs().iter();
    runs.find(|(id, record)| record.is_paused && !has_call(**id))
        .map(|(id, _)| *id)
}

/// The input names its sender, by which the ledger tells a user's action from a parent's.
fn apply_input(world: &mut World, run: RunId, input: Input) {
    let request = Request::ApplyInput {
        name: world.ledger.runs()[&run].name.clone(),
        only: Some(run),
        input: Input::By("user".into(), Box::new(input)),
    };
    call(world, request);
}

fn call(world: &mut World, request: Request) {
    world.calls.push(Call {
        request,
        state: CallState::BackingOff,
    });
    send(world, world.calls.len() - 1);
}

fn send(world: &mut World, index: usize) {
    let (reply, outcome) = Reply::new();
    let view = any_view(world);
    let request = world.calls[index].request.clone();
    world.calls[index].state = CallState::Waiting(outcome);
    if request.is_first_attempt() && world.draw_network_fault() {
        // The connection breaks, and the request still arrives, perhaps after its own retry.
        reply.send(RequestOutcome::InDoubt);
        world.after(0..6000, move |world| {
            route_request(world, view, request, Reply::new().0)
        });
    } else {
        route_request(world, view, request, reply);
    }
}

/// Takes the outcomes that replicas have just given, and retries or checks each call.
pub(super) fn collect_outcomes(world: &mut World) {
    for index in 0..world.calls.len() {
        let CallState::Waiting(outcome) = &mut world.calls[index].state else {
            continue;
        };
        let outcome = match outcome.try_recv() {
            Err(TryRecvError::Empty) => continue,
            Err(TryRecvError::Closed) => RequestOutcome::Moved,
            // The connection to the owner may break while the answer is in transit.
            Ok(_) if world.draw_network_fault() => RequestOutcome::InDoubt,
            Ok(outcome) => outcome,
        };
        let call = &mut world.calls[index];
        call.state = match decide_retry(&mut call.request, outcome) {
            RetryDecision::Answered(Ok(_)) => CallState::Acknowledged,
            RetryDecision::Answered(Err(error)) => match temporary_refusal(&error) {
                Some(feature) => {
                    world.ledger.coverage.record(feature);
                    call.request.mark_repeated();
                    CallState::BackingOff
                }
                None => CallState::Refused,
            },
            RetryDecision::GiveUp => CallState::InDoubt,
            RetryDecision::Retry => CallState::BackingOff,
        };
        if call.is_done() {
            check_call(call, &world.ledger);
        } else {
            world.after(50..800, move |world| send(world, index));
        }
    }
}

/// Returns the cause if a user would try again later after this error.
fn temporary_refusal(error: &ApiError) -> Option<Feature> {
    match (error.code, error.reason) {
        (Code::Overloaded, _) => Some(Feature::StartRefusedForMemory),
        (_, Some(Reason::Quarantined)) => Some(Feature::QuarantineReported),
        _ => None,
    }
}

/// Checks that a start or a signal took effect once if it was acknowledged, and never more than
/// once.
pub(super) fn check_call(Call { request, state }: &Call, ledger: &Ledger) {
    let times = match request {
        Request::Start { name, .. } => ledger.count_runs(name),
        Request::ApplyInput {
            input: Input::Signal { payload, .. },
            ..
        } => ledger.count_signals(payload.decode().unwrap()),
        _ => return,
    };
    match state {
        CallState::Acknowledged => assert_eq!(
            times, 1,
            "an acknowledged call did not take effect once: {request:?}"
        ),
        CallState::Refused => {
            let is_start = matches!(request, Request::Start { .. });
            assert!(
                times == 0 && !is_start,
                "a call was wrongly refused: {request:?}"
            );
        }
        _ => assert!(times <= 1, "a call took effect twice: {request:?}"),
    }
}
