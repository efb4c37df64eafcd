//! A load of callers and workers, which check Pawl's guarantees against what they observe.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use pawl_protocol::AttemptId;
use pawl_worker::{Attempt, Connection, Worker};
use reqwest::{Client, RequestBuilder};
use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::support::eventually;

const CALLERS: usize = 16;
/// The concurrency limit of the queue `narrow`, and of the lock.
const LIMIT: usize = 3;

pub const MANIFESTS: &str = r#"
{apiVersion: pawl.dev/v1alpha1, kind: TaskQueue, metadata: {name: wide}, spec: {mode: External}}
---
{apiVersion: pawl.dev/v1alpha1, kind: TaskQueue, metadata: {name: narrow}, spec: {mode: External, limits: {concurrency: 3}}}
---
apiVersion: pawl.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: single}
spec:
  steps: [{name: only, activity: {queue: narrow, type: narrow, input: "<% input %>"}}]
---
apiVersion: pawl.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: order}
spec:
  steps:
  - {name: once, activity: {queue: wide, type: once, input: "<% run.name + '/once' %>", atMostOnce: true}, catch: [{errors: [Lost]}]}
  - {name: child, workflow: {template: single, input: "<% run.name + '/child' %>"}}
  - {name: locked, lock: {key: k, limit: 3}, activity: {queue: wide, type: locked, input: "<% run.name + '/locked' %>"}}
  - {name: none, set: {heard: []}}
  - name: listen
    repeat: {until: "<% steps.hear.output == 'last' %>"}
    steps: [{name: hear, signal: {name: say}}, {name: keep, set: {heard: "<% vars.heard + [steps.hear.output] %>"}}]
  output: {once: "<% steps.once.output %>", child: "<% steps.child.output %>", locked: "<% steps.locked.output %>", heard: "<% vars.heard %>"}
"#;

#[derive(Default)]
struct Observations {
    /// Each step's idempotency key and the attempts that began, by the step's input, which is
    /// unique.
    steps: HashMap<String, (uuid::Uuid, Vec<(u32, AttemptId)>)>,
    attempts: HashSet<AttemptId>,
    running: HashMap<&'static str, usize>,
    /// The attempt whose result each step has recorded.
    results: Vec<(String, Value)>,
    violations: Vec<String>,
    runs: usize,
    in_doubt: usize,
}

#[derive(Clone, Default)]
struct Ledger(Arc<Mutex<Observations>>);

/// An attempt that is running, until it ends or is stopped.
struct Running(Ledger, &'static str);

impl Drop for Running {
    fn drop(&mut self) {
        *self.0.observations().running.entry(self.1).or_default() -= 1;
    }
}

impl Ledger {
    fn observations(&self) -> MutexGuard<'_, Observations> {
        self.0.lock().unwrap()
    }

    fn begin(&self, kind: &'static str, step: String, attempt: &Attempt) -> Running {
        let observations = &mut *self.observations();
        let task = attempt.task();
        let running = observations.running.entry(kind).or_default();
        *running += 1;
        let (key, begun) = observations
            .steps
            .entry(step.clone())
            .or_insert((task.idempotency_key, Vec::new()));
        begun.push((task.number, task.attempt));
        let rules = [
            (kind == "once" || *running <= LIMIT, "passed its limit"),
            (
                observations.attempts.insert(task.attempt),
                "ran twice as one attempt",
            ),
            (*key == task.idempotency_key, "was started twice"),
            (
                kind != "once" || begun.len() == 1,
                "ran twice, although it is `atMostOnce`",
            ),
        ];
        observations.violations.extend(
            rules
                .iter()
                .filter(|(holds, _)| !holds)
                .map(|(_, what)| format!("{step} {what}")),
        );
        Running(self.clone(), kind)
    }
}

pub struct Load {
    ledger: Ledger,
    stop: CancellationToken,
    callers: JoinSet<()>,
    _workers: JoinSet<Result<(), pawl_worker::Error>>,
}

impl Load {
    pub fn start(url: String) -> Self {
        let ledger = Ledger::default();
        let stop = CancellationToken::new();
        let worker = |queue| {
            let worker =
                Worker::new(Connection::new(&url, "default", queue, None).unwrap()).slots(4);
            let worker = ["once", "narrow", "locked"]
                .into_iter()
                .fold(worker, |worker, kind| {
                    let ledger = ledger.clone();
                    worker.activity(kind, move |step: String, attempt: Attempt| {
                        let running = ledger.begin(kind, step, &attempt);
                        async move {
                            sleep(Duration::from_millis(fastrand::u64(1..15))).await;
                            drop(running);
                            Ok(attempt.task().attempt)
                        }
                    })
                });
            worker.run_until(CancellationToken::new())
        };
        let _workers = ["wide", "wide", "narrow", "narrow"]
            .map(worker)
            .into_iter()
            .collect();
        let client = Client::builder()
            .no_proxy()
            .tls_certs_only([])
            .timeout(Duration::from_secs(10))
            .build()
            .unwrap();
        let caller = |number| {
            Caller {
                client: client.clone(),
                url: url.clone(),
                ledger: ledger.clone(),
            }
            .run(number, stop.clone())
        };
        Self {
            callers: (0..CALLERS).map(caller).collect(),
            ledger,
            stop,
            _workers,
        }
    }

    /// The number of runs that have ended. Panics if a caller or a worker has seen a guarantee
    /// broken.
    pub fn runs(&self) -> usize {
        let violations = self.ledger.observations().violations.clone();
        assert_eq!(violations, [""; 0]);
        self.ledger.observations().runs
    }

    pub async fn until_more_runs(&self, count: usize) {
        let goal = self.runs() + count;
        eventually("more runs to end", async || {
            (self.runs() >= goal).then_some(())
        })
        .await;
    }

    pub async fn finish(self) -> Summary {
        self.stop.cancel();
        self.callers.join_all().await;
        let observations = self.ledger.observations();
        assert_eq!(observations.violations, [""; 0]);
        for (step, result) in &observations.results {
            let (_, begun) = &observations.steps[step];
            assert_eq!(
                json!(begun.iter().max().unwrap().1),
                *result,
                "{step} ran again after it had finished: {begun:?}"
            );
        }
        Summary {
            runs: observations.runs,
            steps: observations.steps.len(),
            repeated_steps: observations.attempts.len() - observations.steps.len(),
            calls_in_doubt: observations.in_doubt,
        }
    }
}

pub struct Summary {
    pub runs: usize,
    pub steps: usize,
    pub repeated_steps: usize,
    pub calls_in_doubt: usize,
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{} runs, {} steps, {} of them run again, {} calls in doubt",
            self.runs, self.steps, self.repeated_steps, self.calls_in_doubt
        )
    }
}

struct Caller {
    client: Client,
    url: String,
    ledger: Ledger,
}

impl Caller {
    fn post(&self, path: &str, body: Value) -> RequestBuilder {
        self.client
            .post(format!("{}/v1/namespaces/default/{path}", self.url))
            .json(&body)
    }

    /// The answer, unless the call may or may not have taken effect.
    async fn try_once(&self, request: RequestBuilder) -> Option<Value> {
        let (status, answer) = pawl_e2e::answer(request)
            .await
            .unwrap_or((503, Value::Null));
        self.ledger.observations().in_doubt += usize::from(status == 503);
        self.check(matches!(status, 200 | 503), || {
            format!("a call was refused: {answer}")
        });
        (status == 200).then_some(answer)
    }

    async fn send_until_answered(&self, request: RequestBuilder) -> Value {
        for _ in 0..3000 {
            match self.try_once(request.try_clone().unwrap()).await {
                Some(answer) => return answer,
                None => sleep(Duration::from_millis(50)).await,
            }
        }
        panic!("no answer came to {request:?}")
    }

    fn check(&self, holds: bool, violation: impl FnOnce() -> String) {
        self.ledger
            .observations()
            .violations
            .extend((!holds).then(violation));
    }

    async fn result(&self, run: &str) -> Value {
        let mut view = self
            .send_until_answered(self.client.get(format!(
                "{}/v1/namespaces/default/runs/{run}?wait=true",
                self.url
            )))
            .await;
        self.check(view["phase"] == "Succeeded", || {
            format!("a run did not succeed: {view}")
        });
        view["output"].take()
    }

    async fn run(self, number: usize, stop: CancellationToken) {
        for round in (0..).take_while(|_| !stop.is_cancelled()) {
            let name = format!("order-{number}-{round}");
            self.send_until_answered(self.post("runs", json!({"template": "order", "name": name})))
                .await;
            let nameless = self
                .try_once(self.post("runs", json!({"template": "single", "input": name})))
                .await;
            let say = |word: &str| self.post(&format!("runs/{name}/signals/say"), json!(word));
            self.send_until_answered(say("first").header("Idempotency-Key", "first"))
                .await;
            let was_delivered = self.try_once(say("unkeyed")).await.is_some();
            self.send_until_answered(say("last").header("Idempotency-Key", "last"))
                .await;

            let output = self.result(&name).await;
            let is_once = output["heard"] == json!(["first", "unkeyed", "last"])
                || (!was_delivered && output["heard"] == json!(["first", "last"]));
            self.check(is_once, || format!("{name} heard {}", output["heard"]));
            let steps = ["once", "child", "locked"]
                .into_iter()
                .filter(|step| *step != "once" || !output[step].is_null());
            let mut results: Vec<_> = steps
                .map(|step| (format!("{name}/{step}"), output[step].clone()))
                .collect();
            if let Some(started) = &nameless {
                results.push((name, self.result(started["name"].as_str().unwrap()).await));
            }
            let mut observations = self.ledger.observations();
            observations.results.extend(results);
            observations.runs += 2 + usize::from(nameless.is_some());
        }
    }
}
