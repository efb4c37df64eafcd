//! Each test acts as the engine and the workers of one run. After every turn, the stored history
//! must replay to the live state.

mod attempts;
mod children;
mod data;
mod failure;
mod flow;
mod properties;
mod rewinds;
mod step_reports;

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::{ApiError, Failure, Payload, Phase, Report, RunView, Task, WorkerId};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::*;
use crate::fixtures::check_yaml;

struct World {
    run: Run,
    replayed: State,
    now: Timestamp,
    rng: fastrand::Rng,
    history: Vec<Entry>,
    messages: Vec<Message>,
    /// Every attempt that a worker was given.
    begun: Vec<Task>,
}

fn stored<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// Starts a definition in which `do: TYPE` and `undo: TYPE` stand for an activity and a
/// `compensate` of that type.
fn start(yaml: &str) -> World {
    let expanded = yaml.split(' ').scan("", |before, word| {
        let (name, rest) = word.split_at(word.find([',', '}', '\n']).unwrap_or(word.len()));
        Some(match std::mem::replace(before, word) {
            "do:" => format!("{{queue: q, type: {name}}}{rest}"),
            "undo:" => format!("{{activity: {{queue: q, type: {name}}}}}{rest}"),
            _ => word
                .replace("undo:", "compensate:")
                .replace("do:", "activity:"),
        })
    });
    World::start(
        check_yaml(&expanded.collect::<Vec<_>>().join(" ")).unwrap(),
        json!({"n": 2}),
    )
}

impl World {
    fn start(plan: Arc<Plan>, input: impl Serialize) -> Self {
        let now = "2027-01-04T15:59:00Z".parse().unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        let mut turn = Turn::new(now, &mut rng);
        let origin = Origin {
            name: "run".into(),
            ..Origin::default()
        };
        let run = Run::start(
            plan,
            StartOptions {
                origin,
                input: Payload::of(&input),
                ..StartOptions::default()
            },
            &mut turn,
        );
        let events = turn.events;
        let effects = turn.effects;

        let mut world = Self {
            run,
            replayed: State::default(),
            now,
            rng,
            history: Vec::new(),
            messages: Vec::new(),
            begun: Vec::new(),
        };
        world.record(events, effects);
        world
    }

    fn record(&mut self, events: Vec<Event>, effects: Vec<Effect>) {
        let entry = stored(&Entry {
            at: self.now,
            events,
        });
        entry
            .events
            .iter()
            .for_each(|event| self.replayed.replay(&self.run.plan, entry.at, event));
        assert_eq!(self.replayed, self.run.state);
        self.history.push(entry);
        self.messages
            .extend(effects.into_iter().filter_map(|effect| match effect {
                Effect::Send(message) => Some(*message),
                _ => None,
            }));
    }

    fn try_input(&mut self, input: Input) -> Result<(), ApiError> {
        let mut turn = Turn::new(self.now, &mut self.rng);
        let result = self.run.decide(input, &mut turn);
        let events = turn.events;
        let effects = turn.effects;
        self.record(events, effects);
        result
    }

    fn input(&mut self, input: Input) -> &mut Self {
        self.try_input(input).unwrap();
        while self.run.has_yielded() {
            self.try_input(Input::Tick).unwrap();
        }
        self
    }

    /// Reloads the run from a snapshot.
    fn crash(&mut self) -> &mut Self {
        self.run = Run::recover(self.run.plan.clone(), Some(stored(&self.run.state)), []);
        assert_eq!(self.replayed, self.run.state);
        self.input(Input::Tick)
    }

    fn wait(&mut self, seconds: u64) -> &mut Self {
        self.now += Duration::from_secs(seconds);
        self.input(Input::Tick)
    }

    fn signal(&mut self, name: &str, payload: Value) -> &mut Self {
        self.input(Input::Signal {
            name: name.into(),
            payload: Payload::of(&payload),
            key: None,
        })
    }

    fn cancel(&mut self) -> &mut Self {
        self.input(Input::Cancel("asked".into()))
    }

    /// Returns the types of the attempts that are ready or leased.
    fn open(&self) -> Vec<&str> {
        self.run.tasks().map(|task| &*task.job().activity).collect()
    }

    #[track_caller]
    fn frame_of(&self, activity: &str) -> FrameId {
        let found = self
            .run
            .tasks()
            .find(|task| &*task.job().activity == activity);
        found
            .unwrap_or_else(|| panic!("no {activity} among {:?}", self.open()))
            .at
    }

    fn lease_at(&mut self, frame: FrameId) -> Task {
        if self.run.task(frame).unwrap().worker().is_none() {
            self.try_input(Input::Lease(frame, WorkerId("host/1".into()), None))
                .unwrap();
            self.begun
                .push(self.run.task(frame).unwrap().for_worker(Payload::null()));
        }
        self.run.task(frame).unwrap().for_worker(Payload::null())
    }

    #[track_caller]
    fn lease(&mut self, activity: &str) -> Task {
        self.lease_at(self.frame_of(activity))
    }

    fn report_at(&mut self, frame: FrameId, result: Result<Value, Failure>) -> &mut Self {
        let attempt = self.lease_at(frame).attempt;
        self.input(Input::Report(
            frame,
            Report::new(attempt, result.map(|output| Payload::of(&output))),
        ))
    }

    #[track_caller]
    fn finish(&mut self, activity: &str, output: Value) -> &mut Self {
        self.report_at(self.frame_of(activity), Ok(output))
    }

    /// Finishes each of `activities` in turn, with its type as its output.
    #[track_caller]
    fn pass(&mut self, activities: &str) -> &mut Self {
        for activity in activities.split(' ') {
            self.finish(activity, json!(activity));
        }
        self
    }

    #[track_caller]
    fn fail(&mut self, activity: &str, kind: &str) -> &mut Self {
        self.report_at(self.frame_of(activity), Err(Failure::new(kind, "it broke")))
    }

    #[track_caller]
    fn lose(&mut self, activity: &str) -> &mut Self {
        self.lease(activity);
        self.input(Input::Lose(self.frame_of(activity), "gone".into()))
    }

    fn view(&self) -> RunView {
        self.run.view(&|_| None)
    }

    #[track_caller]
    fn output(&self) -> Value {
        let view = self.view();
        assert_eq!(view.phase, Phase::Succeeded, "{view:#?}");
        view.output.unwrap().decode().unwrap()
    }

    /// Returns the run's phase and error type.
    #[track_caller]
    fn error(&self) -> (Phase, String) {
        let view = self.view();
        (
            view.phase,
            view.error
                .as_ref()
                .unwrap_or_else(|| panic!("{view:#?}"))
                .kind
                .clone(),
        )
    }
}
