//! A worker that a test steers task by task, and that can keep a lease for as long as it likes.

use std::collections::BTreeSet;

use pawl_e2e::Dev;
use serde_json::{Value, json};

use crate::support::*;

pub struct Worker {
    queue: &'static str,
    token: Value,
    /// The tasks that the worker has been given and has not reported.
    pub held: Vec<Value>,
    /// The attempts that the worker has been told to stop.
    pub cancelled: Vec<Value>,
    /// The run, the step and the idempotency key of each task that it has finished.
    pub finished: BTreeSet<String>,
}

impl Worker {
    pub fn new(queue: &'static str) -> Self {
        Self {
            queue,
            token: Value::Null,
            held: Vec::new(),
            cancelled: Vec::new(),
            finished: BTreeSet::new(),
        }
    }

    /// Makes one exchange, with the fields of `more` added to the request.
    pub async fn exchange(&mut self, dev: &Dev, more: Value) {
        let holding: Vec<_> = self.held.iter().map(|task| &task["attempt"]).collect();
        let mut request = json!({"worker": "host/1", "token": self.token, "holding": holding, "want": 100, "hurry": true});
        request
            .as_object_mut()
            .unwrap()
            .extend(more.as_object().cloned().unwrap_or_default());
        let reply = dev
            .call(&format!("queues/{}/exchange", self.queue), request)
            .await;
        let list = |field: &str| reply[field].as_array().cloned().unwrap_or_default();
        self.token = reply["token"].clone();
        self.held.extend(list("tasks"));
        self.cancelled.extend(list("cancelled"));
    }

    /// Reports `task` with the fields of `result`.
    pub async fn report(&mut self, dev: &Dev, task: &Value, mut result: Value) {
        self.held.retain(|held| held != task);
        result["attempt"] = task["attempt"].clone();
        self.exchange(dev, json!({"results": [result]})).await;
    }

    /// Finishes each task that `is_chosen`, with its idempotency key as its output.
    pub async fn finish(&mut self, dev: &Dev, is_chosen: impl Fn(&Value) -> bool) {
        self.exchange(dev, json!({})).await;
        while let Some(task) = self.held.iter().find(|task| is_chosen(task)).cloned() {
            let [run, step, key] =
                ["run", "step", "idempotencyKey"].map(|field| task[field].as_str().unwrap());
            self.finished.insert(format!("{run} {step} {key}"));
            self.report(dev, &task, json!({"output": key})).await;
        }
    }

    /// Waits for a task of `run` that has this type. Meanwhile it finishes the tasks of the type
    /// `instant`.
    pub async fn task(&mut self, dev: &Dev, run: &str, kind: &str) -> Value {
        eventually(kind, async || {
            self.finish(dev, |task| task["type"] == "instant").await;
            self.held
                .iter()
                .find(|task| task["run"] == run && task["type"] == kind)
                .cloned()
        })
        .await
    }

    /// Waits for a task of `run` that has this type, and reports it with the fields of `result`.
    pub async fn answer(&mut self, dev: &Dev, run: &str, kind: &str, result: Value) {
        let task = self.task(dev, run, kind).await;
        self.report(dev, &task, result).await;
    }
}
