//! Generated definitions, under generated orders of events.

use std::collections::BTreeMap;

use fastrand::Rng;
use pawl_protocol::Abandoned;
use uuid::Uuid;

use super::*;
use crate::fixtures::check_value;
use crate::run::event::{Change, EventKind};

struct Generator {
    rng: Rng,
    count: u32,
}

impl Generator {
    fn steps(&mut self, depth: u32) -> Vec<Value> {
        (0..self.rng.usize(1..=3))
            .map(|_| self.step(depth))
            .collect()
    }

    fn step(&mut self, depth: u32) -> Value {
        self.count += 1;
        let name = format!("s{}", self.count);
        let key = format!("<% steps.{name}.key %>");
        let mut step = match self.rng.u32(0..if depth == 0 { 9 } else { 16 }) {
            0..=3 => json!({"activity": {"queue": "q", "type": "do", "attemptTimeout": "40s"}}),
            4 => json!({"sleep": "3s"}),
            5 => json!({"signal": {"name": "s"}}),
            6 => json!({"set": {"x": "<% uuid() %>"}}),
            7 => json!({"workflow": {"template": "child"}}),
            8 => json!({"fail": {"type": "X"}, "if": self.rng.bool()}),
            _ => self.group(depth - 1),
        };
        step["name"] = name.clone().into();
        let wrappers = [
            (
                2,
                "compensate",
                json!({"activity": {"queue": "q", "type": "undo", "input": key}}),
            ),
            (6, "retry", json!({"maxAttempts": 2})),
            (6, "timeout", json!("10s")),
            (6, "lock", json!({"key": name})),
            (
                8,
                "forEach",
                json!({"in": [1, 2, 3], "concurrency": self.rng.u32(1..=3)}),
            ),
            (
                12,
                "repeat",
                json!({"until": "<% index == 1 %>", "every": "1s"}),
            ),
        ];
        for (odds, field, value) in wrappers {
            if self.rng.u32(0..odds) == 0 {
                step[field] = value;
            }
        }
        if self.rng.u32(0..5) == 0 {
            step["catch"] = json!([{"steps": if depth > 0 { self.steps(0) } else { Vec::new() }}]);
        }
        if depth > 0 && self.rng.u32(0..6) == 0 {
            step["finally"] = self.steps(0).into();
        }
        step
    }

    fn group(&mut self, depth: u32) -> Value {
        let mode = ["Sequence", "Parallel", "Race", "Switch"][self.rng.usize(0..4)];
        let mut steps = self.steps(depth);
        for i in 0..steps.len() {
            match mode {
                "Switch" => steps[i]["if"] = self.rng.bool().into(),
                "Parallel" if i > 0 && self.rng.bool() => {
                    steps[i]["needs"] = json!([steps[i - 1]["name"]])
                }
                _ => {}
            }
        }
        json!({"mode": mode, "steps": steps})
    }
}

/// A model of the run's locks and children.
#[derive(Default)]
struct Others {
    /// Locks that have been asked for and not released.
    claims: Vec<Caller>,
    /// Answers and grants on their way.
    replies: Vec<Input>,
}

impl Others {
    fn receive(&mut self, world: &mut World, rng: &mut Rng) {
        for message in std::mem::take(&mut world.messages) {
            match message {
                Message::Acquire { caller, .. } => {
                    self.claims.push(caller.clone());
                    self.replies.push(Input::Grant(caller));
                }
                Message::Release { caller, .. } => {
                    self.claims.remove(
                        self.claims
                            .iter()
                            .position(|claim| *claim == caller)
                            .expect("one release for each claim"),
                    );
                }
                Message::Start(ChildRequest { lineage, .. }) => {
                    let outcome = if rng.u32(0..4) == 0 {
                        Failure::new("X", "").into()
                    } else {
                        Outcome::null()
                    };
                    self.replies.push(Input::Answer {
                        to: lineage.parent,
                        outcome,
                        is_from_child: true,
                    });
                }
                _ => {}
            }
        }
    }
}

/// Gives the run one random input. `wild` adds the inputs that operators and faults cause.
fn disturb(world: &mut World, others: &mut Others, rng: &mut Rng, wild: bool) {
    others.receive(world, rng);
    let tasks: Vec<_> = world.run.tasks().map(|task| task.at).collect();
    match (rng.u32(0..if wild { 104 } else { 80 }), rng.choice(tasks)) {
        (0..35, Some(frame)) => _ = world.report_at(frame, Ok(json!(1))),
        (0..55, _) if !others.replies.is_empty() => {
            _ = world.input(
                others
                    .replies
                    .swap_remove(rng.usize(..others.replies.len())),
            )
        }
        (35..45, Some(frame)) => _ = world.lease_at(frame),
        (45..65, _) if !world.run.state.waiters.is_empty() => _ = world.signal("s", json!(1)),
        (0..80, _) => _ = world.wait(rng.u64(1..4)),
        (80..88, Some(frame)) => _ = world.report_at(frame, Err(Failure::new("X", ""))),
        (88..92, Some(frame)) => {
            let report = Report::abandoned(world.lease_at(frame).attempt, Abandoned::Interrupted);
            world.input(Input::Report(frame, report));
        }
        (92..98, _) => _ = world.crash(),
        (98, _) => _ = world.cancel(),
        (99, _) => _ = world.try_input(Input::Pause),
        (100, _) if rng.u32(0..4) == 0 => _ = world.input(Input::Terminate("now".into())),
        (101, _) => _ = world.rollback(&format!("s{}", rng.u32(1..6))),
        _ => _ = world.input(Input::Resume),
    }
}

fn run_to_the_end(world: &mut World, others: &mut Others, rng: &mut Rng) {
    for turn in 0..50_000 {
        if world.run.state.has_ended() {
            others.receive(world, rng);
            assert_eq!(others.claims, [], "every lock is released");
            assert!(world.run.state.frames.is_empty() && world.run.state.wake_at().is_none());
            return;
        }
        if turn == 200 {
            world.input(Input::Resume);
        }
        disturb(world, others, rng, turn < 200);
    }
    panic!("the run does not end: {:#?}", world.run.state);
}

/// Asserts that each registered compensation starts at most once, and that a frame runs its
/// compensations one at a time, newest first.
fn assert_undos_are_orderly(world: &World) {
    let plan = &world.run.plan;
    let mut state = State::default();
    let mut registered = BTreeMap::<Uuid, usize>::new();
    let mut undone = BTreeMap::<FrameId, usize>::new();
    let mut spent = Vec::new();
    let events = world
        .history
        .iter()
        .flat_map(|entry| entry.events.iter().map(|event| (entry.at, event)));
    for (position, (at, event)) in events.enumerate() {
        match &event.0 {
            EventKind::At(id, _, Change::CompensationRegistered) => {
                _ = registered.insert(state.frame(*id).key, position)
            }
            EventKind::At(id, _, Change::Scheduled(..)) => {
                assert!(
                    !spent.contains(&state.frame(*id).key),
                    "an undone key is used again"
                )
            }
            EventKind::At(_, node, Change::Entered(Some(parent), _))
                if matches!(plan[*node].kind, crate::plan::Kind::Compensation { .. }) =>
            {
                let frame = state.frame(*parent);
                let key = frame.compensations.last_key_value().unwrap().1.key;
                let since = registered.remove(&key).expect("an undo runs once");
                assert!(
                    frame.children.is_empty()
                        && undone
                            .insert(*parent, since)
                            .is_none_or(|newer| newer > since)
                );
                spent.push(key);
            }
            EventKind::At(id, _, Change::Left(phase)) if *phase != Phase::Succeeded => {
                assert!(state.frame(*id).compensations.is_empty())
            }
            EventKind::Rewound => undone.clear(),
            _ => {}
        }
        state.replay(plan, at, event);
    }
}

#[test]
fn every_run_ends_replays_undoes_in_order_and_releases_its_locks() {
    let seeds = std::env::var("PAWL_SEEDS").map_or(600, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let mut generator = Generator {
            rng: Rng::with_seed(seed),
            count: 0,
        };
        let definition = json!({"steps": generator.steps(2)});
        let check = std::panic::AssertUnwindSafe(|| {
            let mut world = World::start(check_value(definition.clone()).unwrap(), json!(null));
            let mut others = Others::default();
            run_to_the_end(&mut world, &mut others, &mut generator.rng);
            for _ in 0..2 {
                if world.view().phase != Phase::Succeeded {
                    run_to_the_end(world.retry(), &mut others, &mut generator.rng);
                }
            }
            assert_undos_are_orderly(&world);
            for step in world.reporter(None).steps(&[]) {
                assert!(
                    step.phase.has_ended() && step.executions.running + step.undos.running == 0,
                    "{step:?}"
                );
            }
            assert_eq!(
                Run::recover(world.run.plan.clone(), None, &world.history).state,
                world.run.state
            );
        });
        assert!(
            std::panic::catch_unwind(check).is_ok(),
            "seed {seed}: {definition}"
        );
    }
}
