//! A definition as users write it. The comments here are the schema's descriptions.
//!
//! Nothing in these types has been checked. [`check`](crate::check) makes a [`Plan`](crate::plan::Plan) of them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

/// What a workflow does.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Definition {
    /// The steps, run in order.
    pub steps: Option<Vec<Step>>,
    /// A JSON Schema that the input must fit. Its defaults apply.
    pub input_schema: Option<Map<String, Value>>,
    /// The run's output. Defaults to the last step's.
    pub output: Option<Value>,
    /// The longest that the run may take, such as `30s` or `14d`. Raises `Timeout`.
    pub timeout: Option<Value>,
    /// A lock to hold for the whole run.
    pub lock: Option<Lock>,
    /// Handlers for the run's error. The first that matches is used.
    pub catch: Option<Vec<Catch>>,
    /// Steps that always run at the end, unless the run is terminated.
    pub finally: Option<Vec<Step>>,
}

/// One step. It has exactly one of `activity`, `pod`, `sleep`, `signal`, `workflow`, `set`, `fail` and `steps`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// Unique in the definition.
    pub name: String,
    /// Runs an activity on a queue.
    pub activity: Option<Activity>,
    /// Runs a one-off pod.
    pub pod: Option<Pod>,
    /// Waits for a duration, or until a timestamp.
    pub sleep: Option<Value>,
    /// Waits for a signal, and outputs its payload.
    pub signal: Option<Signal>,
    /// Runs a template as a child run.
    pub workflow: Option<Child>,
    /// Writes the run's `vars`. Right-hand sides see the old ones.
    pub set: Option<BTreeMap<String, Value>>,
    /// Raises an error.
    pub fail: Option<Fail>,
    /// A group of steps.
    pub steps: Option<Vec<Step>>,
    /// How a group runs: `Sequence` (the default), `Parallel`, `Race` or `Switch`.
    pub mode: Option<Mode>,
    /// A group's output. The default depends on its mode.
    pub output: Option<Value>,
    /// In a `Parallel` group, the siblings to wait for.
    pub needs: Option<Vec<String>>,
    /// The step is skipped when this is false.
    #[serde(rename = "if")]
    pub condition: Option<Value>,
    /// Runs the step once per item.
    pub for_each: Option<ForEach>,
    /// Runs the step again and again.
    pub repeat: Option<Repeat>,
    /// Steps that always run afterwards. Cancel does not interrupt them.
    pub finally: Option<Vec<Step>>,
    /// Handlers for the step's error. The first that matches is used.
    pub catch: Option<Vec<Catch>>,
    /// The longest that the lock wait and all attempts may take together. Raises `Timeout`.
    pub timeout: Option<Value>,
    /// A lock to hold during the step.
    pub lock: Option<Lock>,
    /// Tries again after a failure. Without it, a failure is final.
    pub retry: Option<Retry>,
    /// The step's undo.
    pub compensate: Option<Compensate>,
}

/// How a group runs its steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[allow(missing_docs)]
pub enum Mode {
    #[default]
    Sequence,
    Parallel,
    Race,
    Switch,
}

/// An activity on a queue.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Activity {
    /// The `TaskQueue`.
    pub queue: String,
    /// The activity type.
    #[serde(rename = "type")]
    pub kind: String,
    /// Higher goes first on the queue. Defaults to 0.
    pub priority: Option<Value>,
    /// What activities and pods have in common.
    #[serde(flatten)]
    pub task: Task,
}

/// A one-off pod.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Pod {
    /// Any image.
    pub image: String,
    /// The program and its arguments. Expressions belong in `env`.
    pub command: Option<Vec<String>>,
    /// Run by its `#!` line, or else by `sh -e`. Expressions belong in `env`.
    pub script: Option<String>,
    /// Environment variables.
    pub env: Option<Vec<EnvVar>>,
    /// The container's `requests` and `limits`.
    pub resources: Option<Map<String, Value>>,
    /// Everything else about the pod. The step runs in the container `main`.
    pub pod_template: Option<Map<String, Value>>,
    /// What activities and pods have in common.
    #[serde(flatten)]
    pub task: Task,
}

/// What activities and pods have in common.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    /// The input, as JSON.
    pub input: Option<Value>,
    /// The longest that one attempt may run. Raises `Timeout`.
    pub attempt_timeout: Option<Value>,
    /// The longest that one attempt may wait to begin. Raises `Timeout`.
    pub queue_timeout: Option<Value>,
    /// The longest that its worker may go without a heartbeat: at least `1s`. Raises `Timeout`.
    pub heartbeat_timeout: Option<Value>,
    /// Files to put in `$PAWL_FILES_IN`, by name. A list or a map becomes a directory.
    pub files: Option<Value>,
    /// Raise `Lost` rather than run the code a second time.
    pub at_most_once: Option<bool>,
}

/// An environment variable.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EnvVar {
    /// Its name.
    pub name: String,
    /// Its value. Quote a number or a boolean. A list, a map or an expression's result is given as JSON.
    pub value: Option<Value>,
    /// Where Kubernetes takes its value from.
    pub value_from: Option<Map<String, Value>>,
}

/// A wait for a signal.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Signal {
    /// The signal's name.
    pub name: String,
    /// Takes only a signal for which this holds. `signal` is its payload.
    #[serde(rename = "where")]
    pub filter: Option<Value>,
}

/// A child run.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Child {
    /// The `WorkflowTemplate`.
    pub template: String,
    /// The child's input.
    pub input: Option<Value>,
    /// The child's name. Without one, a name is made up.
    pub name: Option<String>,
    /// Go on once the child has started, and leave it running whatever becomes of this run.
    pub detach: Option<bool>,
}

/// An error to raise.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Fail {
    /// What `catch` matches. Defaults to `Failed`.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// For people.
    pub message: Option<String>,
    /// For programs.
    pub details: Option<Value>,
}

/// A loop over a list.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ForEach {
    /// The list.
    #[serde(rename = "in")]
    pub items: Value,
    /// What to call the item. Defaults to `item`.
    #[serde(rename = "as")]
    pub variable: Option<String>,
    /// How many items run at once. Defaults to 1.
    pub concurrency: Option<Value>,
    /// Tested after each item. Once it holds, no more items begin.
    pub until: Option<Value>,
}

/// A loop of rounds.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Repeat {
    /// Tested after each round. Without it, the loop never ends.
    pub until: Option<Value>,
    /// The least time from the start of a round to the start of the next, or a timestamp to wait for.
    pub every: Option<Value>,
}

/// A handler for errors.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Catch {
    /// The error types to handle. Defaults to all.
    pub errors: Option<Vec<String>>,
    /// Steps to run, with `error` in scope.
    pub steps: Option<Vec<Step>>,
    /// The output to succeed with. Defaults to the last step's.
    pub output: Option<Value>,
}

/// A fair semaphore across the namespace.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Lock {
    /// Its name.
    pub key: String,
    /// How many may hold it at once. Defaults to 1.
    pub limit: Option<Value>,
}

/// How to try again.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Retry {
    /// Attempts in all. Defaults to 3; 0 is no limit.
    pub max_attempts: Option<Value>,
    /// The first wait. Defaults to `1s`.
    pub initial: Option<Value>,
    /// What each wait is multiplied by. Defaults to 2.
    pub factor: Option<f64>,
    /// The longest wait. Defaults to `100s`. With a `factor`, or an `initial` of `100s` or more, it defaults to 100 times
    /// `initial` if that is longer.
    pub max: Option<Value>,
    /// Error types that are not retried.
    pub except: Option<Vec<String>>,
}

/// A step's undo. It has exactly one of `activity`, `pod` and `workflow`.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Compensate {
    /// Runs an activity on a queue.
    pub activity: Option<Activity>,
    /// Runs a one-off pod.
    pub pod: Option<Pod>,
    /// Runs a template as a child run.
    pub workflow: Option<Child>,
    /// How to try again. Defaults to no limit.
    pub retry: Option<Retry>,
    /// The longest that all attempts may take together.
    pub timeout: Option<Value>,
}
