//! What has been committed and what has been run, held against the guarantees.

use std::collections::{BTreeMap, BTreeSet};

use pawl_core::run::{Entry, Run, describe};
use pawl_protocol::{AttemptId, RunId, Task};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::world::LIMIT;

/// What a worker makes of a task.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Output {
    attempt: AttemptId,
    key: Uuid,
    config: i64,
    is_at_most_once: bool,
}

#[derive(Default)]
pub(super) struct Ledger {
    /// No result may be committed that was made under an older `config`.
    pub barrier: i64,
    /// Every lease that was ever committed, and those that still stand.
    leased: BTreeSet<AttemptId>,
    storage: BTreeMap<RunId, Vec<AttemptId>>,
    finished: BTreeSet<Uuid>,
    begun: BTreeSet<AttemptId>,
    begun_once: BTreeSet<Uuid>,
    running: BTreeMap<AttemptId, (&'static str, Task)>,
    /// How often each signal's payload has been recorded.
    pub signals: BTreeMap<u64, usize>,
}

impl Ledger {
    /// `run` is as `entries` have left it.
    pub(super) fn committed(&mut self, run: &Run, entries: &[Entry]) {
        let mut last_result = None;
        for (at, event) in entries
            .iter()
            .flat_map(|entry| entry.events.iter().map(|event| (entry.at, event)))
        {
            let described = describe(
                run.plan(),
                &Entry {
                    at,
                    events: vec![event.clone()],
                },
            );
            match described
                .first()
                .map(|event| (event.kind.as_str(), &event.data))
            {
                Some(("SignalReceived", data)) => {
                    *self
                        .signals
                        .entry(data["payload"].decode().unwrap())
                        .or_default() += 1
                }
                Some(("AttemptSucceeded", data)) => {
                    let output: Output = data["output"].decode().unwrap();
                    assert_eq!(
                        Some(output.attempt.nonce),
                        event.reported(),
                        "a stale lease committed"
                    );
                    assert!(
                        output.is_at_most_once || output.config >= self.barrier,
                        "an old config committed"
                    );
                    assert!(
                        self.finished.insert(output.key),
                        "a step's result was recorded twice"
                    );
                    last_result = Some((described[0].step.clone(), output.key));
                }
                // A result that comes after its step was stopped does not finish the step, so a retry may run it again.
                Some(("StepCancelled" | "StepFailed", _)) => {
                    if let Some((_, key)) =
                        last_result.take_if(|(step, _)| *step == described[0].step)
                    {
                        self.finished.remove(&key);
                    }
                }
                _ => {}
            }
        }
        let leases: Vec<_> = run.tasks().filter(|task| task.worker().is_some()).collect();
        for task in leases.iter().filter(|task| self.leased.insert(task.id())) {
            assert!(
                !self
                    .finished
                    .contains(&task.for_worker(Default::default()).idempotency_key),
                "a finished step was leased again"
            );
        }
        self.storage.insert(
            run.state().origin().id,
            leases.iter().map(|task| task.id()).collect(),
        );
    }

    pub(super) fn began(&mut self, queue: &'static str, task: &Task) -> Output {
        let (attempt, key, is_at_most_once) = (
            task.attempt,
            task.idempotency_key,
            &*task.activity == "once",
        );
        assert!(
            self.leased.contains(&attempt),
            "a task left before it was committed"
        );
        assert!(self.begun.insert(attempt), "an attempt ran twice");
        assert!(
            !is_at_most_once || self.begun_once.insert(key),
            "an `atMostOnce` step ran twice"
        );
        self.running.insert(attempt, (queue, task.clone()));

        // A worker that has lost its lease may run on, and nothing can stop it.
        let live = || {
            self.running
                .iter()
                .filter(|(attempt, _)| self.storage[&attempt.run].contains(attempt))
                .map(|(_, live)| live)
        };
        assert!(
            live().filter(|(queue, _)| *queue == "limited").count() <= LIMIT,
            "a queue's limit was passed"
        );
        assert!(
            live()
                .filter(|(_, task)| &*task.activity == "locked")
                .count()
                <= LIMIT,
            "a lock's limit was passed"
        );
        let configs: BTreeSet<_> = live()
            .filter(|(other, _)| *other == queue)
            .map(|(_, task)| task.config.text())
            .collect();
        assert!(
            configs.len() <= 1 || !crate::types::safeguard::BARRIER.holds(),
            "two configs ran at once"
        );
        Output {
            attempt,
            key,
            config: task.config.decode().unwrap(),
            is_at_most_once,
        }
    }

    pub(super) fn stopped(&mut self, attempt: AttemptId) {
        self.running.remove(&attempt);
    }
}
