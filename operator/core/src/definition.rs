//! A definition as users write it. The comments here are the schema's descriptions.
//!
//! Nothing in these types has been checked. [`check`](crate::check) makes a
//! [`Plan`](crate::plan::Plan) of them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

/// The steps of a workflow, and the settings that apply to a whole run.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Definition {
    /// The steps, run in order.
    pub steps: Option<Vec<Step>>,
    /// A JSON Schema that the input must match. The schema's defaults are filled in.
    pub input_schema: Option<Map<String, Value>>,
    /// The run's output. Defaults to the output of the last step.
    pub output: Option<Value>,
    /// The time limit of the run, such as `30s` or `14d`. Exceeding the limit raises `Timeout`.
    pub timeout: Option<Value>,
    /// A lock to hold for the whole run.
    pub lock: Option<Lock>,
    /// Handlers for the run's error. The first handler that matches is used.
    pub catch: Option<Vec<Catch>>,
    /// Steps that always run at the end, unless the run is terminated.
    pub finally: Option<Vec<Step>>,
}

/// One step. Set exactly one of `activity`, `pod`, `sleep`, `signal`, `workflow`, `set`, `fail` and
/// `steps`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// The step's name, which must be unique in the definition.
    pub name: String,
    /// Runs an activity on a queue.
    pub activity: Option<Activity>,
    /// Runs a one-off pod.
    pub pod: Option<Pod>,
    /// Waits for a duration, or until a timestamp.
    pub sleep: Option<Value>,
    /// Waits for a signal. The signal's payload is the step's output.
    pub signal: Option<Signal>,
    /// Runs a template as a child run.
    pub workflow: Option<Child>,
    /// Writes the run's `vars`. Every expression in one `set` sees the values from before the step.
    pub set: Option<BTreeMap<String, Value>>,
    /// Raises an error.
    pub fail: Option<Fail>,
    /// A group of steps.
    pub steps: Option<Vec<Step>>,
    /// The way in which a group runs its steps: `Sequence` (the default), `Parallel`, `Race` or
    /// `Switch`.
    pub mode: Option<Mode>,
    /// A group's output. The default depends on the group's mode.
    pub output: Option<Value>,
    /// In a `Parallel` group, the siblings to wait for.
    pub needs: Option<Vec<String>>,
    /// A condition. The step is skipped when the condition is false.
    #[serde(rename = "if")]
    pub condition: Option<Value>,
    /// Runs the step once per item.
    pub for_each: Option<ForEach>,
    /// Runs the step repeatedly, in rounds.
    pub repeat: Option<Repeat>,
    /// Steps that always run after this step. Cancelling the run does not interrupt them.
    pub finally: Option<Vec<Step>>,
    /// Handlers for the step's error. The first handler that matches is used.
    pub catch: Option<Vec<Catch>>,
    /// The time limit of the step, including the wait for its lock and all attempts. Exceeding the
    /// limit raises `Timeout`.
    pub timeout: Option<Value>,
    /// A lock to hold during the step.
    pub lock: Option<Lock>,
    /// Runs the step again after a failure. Without `retry`, a failure is final.
    pub retry: Option<Retry>,
    /// The step's compensation: an action that undoes the step.
    pub compensate: Option<Compensate>,
}

/// The way in which a group runs its steps.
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
    /// The name of the `TaskQueue`.
    pub queue: String,
    /// The activity type.
    #[serde(rename = "type")]
    pub kind: String,
    /// The task's priority. A task with a higher priority leaves the queue first. Defaults to 0.
    pub priority: Option<Value>,
    /// The fields that activities and pods have in common.
    #[serde(flatten)]
    pub task: Task,
}

/// A one-off pod.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Pod {
    /// The container image. Any image works.
    pub image: String,
    /// The program and its arguments. Expressions are not allowed here, so pass values in `env`.
    pub command: Option<Vec<String>>,
    /// A script, which is run by the interpreter in its `#!` line, or else by `sh -e`. Expressions
    /// are not allowed here, so pass values in `env`.
    pub script: Option<String>,
    /// Environment variables.
    pub env: Option<Vec<EnvVar>>,
    /// The container's `requests` and `limits`.
    pub resources: Option<Map<String, Value>>,
    /// Any other settings of the pod. The step runs in the container `main`.
    pub pod_template: Option<Map<String, Value>>,
    /// The fields that activities and pods have in common.
    #[serde(flatten)]
    pub task: Task,
}

/// The fields that activities and pods have in common.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    /// The input, as JSON.
    pub input: Option<Value>,
    /// The time limit of one attempt. Exceeding the limit raises `Timeout`.
    pub attempt_timeout: Option<Value>,
    /// The longest time that one attempt may wait to start. Exceeding the limit raises `Timeout`.
    pub queue_timeout: Option<Value>,
    /// The longest time that the worker may go without a heartbeat, which must be at least `1s`.
    /// Exceeding the limit raises `Timeout`.
    pub heartbeat_timeout: Option<Value>,
    /// Files to put in `$PAWL_FILES_IN`, by name. A list or a map becomes a directory.
    pub files: Option<Value>,
    /// If true, a lost attempt raises `Lost`, and the code does not run a second time.
    pub at_most_once: Option<bool>,
}

/// An environment variable.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EnvVar {
    /// The variable's name.
    pub name: String,
    /// The variable's value. Quote a number or a boolean. A list, a map or an expression's result
    /// is passed as JSON.
    pub value: Option<Value>,
    /// The source from which Kubernetes takes the value.
    pub value_from: Option<Map<String, Value>>,
}

/// A wait for a signal.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Signal {
    /// The signal's name.
    pub name: String,
    /// A condition on the signal. The step takes only a signal for which the condition is true. In
    /// the condition, `signal` is the payload.
    #[serde(rename = "where")]
    pub filter: Option<Value>,
}

/// A child run.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Child {
    /// The name of the `WorkflowTemplate`.
    pub template: String,
    /// The child's input.
    pub input: Option<Value>,
    /// The child's name. By default the child gets a generated name.
    pub name: Option<String>,
    /// If true, the step ends as soon as the child has started, and the child keeps running
    /// whatever happens to this run.
    pub detach: Option<bool>,
}

/// An error to raise.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Fail {
    /// The error type, which `catch` matches. Defaults to `Failed`.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// A description of the error, for people.
    pub message: Option<String>,
    /// Data about the error, for programs.
    pub details: Option<Value>,
}

/// A loop over a list.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ForEach {
    /// The list of items.
    #[serde(rename = "in")]
    pub items: Value,
    /// The name of the variable that holds the item. Defaults to `item`.
    #[serde(rename = "as")]
    pub variable: Option<String>,
    /// The number of items that run at once. Defaults to 1.
    pub concurrency: Option<Value>,
    /// A condition that is tested after each item. Once the condition is true, no more items start.
    pub until: Option<Value>,
}

/// A loop of rounds.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Repeat {
    /// A condition that is tested after each round, and ends the loop when true. Without `until`,
    /// the loop never ends.
    pub until: Option<Value>,
    /// The minimum time from the start of a round to the start of the next, or a timestamp to wait
    /// for.
    pub every: Option<Value>,
}

/// A handler for errors.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Catch {
    /// The error types to handle. Defaults to all.
    pub errors: Option<Vec<String>>,
    /// Steps to run, with `error` in scope.
    pub steps: Option<Vec<Step>>,
    /// The output with which the handled step succeeds. Defaults to the output of the handler's
    /// last step.
    pub output: Option<Value>,
}

/// A fair semaphore across the namespace.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Lock {
    /// The lock's name.
    pub key: String,
    /// The number of holders that the lock allows at once. Defaults to 1.
    pub limit: Option<Value>,
}

/// A retry policy.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Retry {
    /// The most attempts, including the first. Defaults to 3. Use 0 for no limit.
    pub max_attempts: Option<Value>,
    /// The wait before the first retry. Defaults to `1s`.
    pub initial: Option<Value>,
    /// The factor by which each wait is longer than the one before. Defaults to 2.
    pub factor: Option<f64>,
    /// The longest wait. Defaults to `100s`. If `factor` is set or `initial` is at least `100s`,
    /// the default is 100 times `initial` or `100s`, whichever is longer.
    pub max: Option<Value>,
    /// Error types that are not retried.
    pub except: Option<Vec<String>>,
}

/// An action that undoes a step. Set exactly one of `activity`, `pod` and `workflow`.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Compensate {
    /// Runs an activity on a queue.
    pub activity: Option<Activity>,
    /// Runs a one-off pod.
    pub pod: Option<Pod>,
    /// Runs a template as a child run.
    pub workflow: Option<Child>,
    /// The retry policy of the compensation. By default, attempts have no limit.
    pub retry: Option<Retry>,
    /// The time limit of all attempts together.
    pub timeout: Option<Value>,
}
