//! The whole worker protocol: one batched long poll.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::failure::Failure;
use crate::ids::{AttemptId, ServerToken, WorkerId};
use crate::limits;
use crate::payload::Payload;

/// The queue on which `pod` steps wait. No `TaskQueue` can have this name.
pub const POD_QUEUE: &str = "_pods";

/// A worker's poll. Each request renews all of the worker's leases, and ends the worker's previous
/// request.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExchangeRequest {
    /// The id of the worker process.
    pub worker: WorkerId,
    /// The token from the first reply. Only a worker with nothing to report may leave the token
    /// out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token: Option<ServerToken>,
    /// A number that grows with each request, so that the server can ignore a request that arrives
    /// out of order.
    #[serde(default)]
    pub sequence: u64,
    /// The attempts that the worker is running. Any other attempt that is leased to the worker is
    /// delivered again.
    #[serde(default)]
    pub holding: Vec<AttemptId>,
    /// The results of finished attempts. The worker sends each result until a reply acknowledges
    /// it.
    #[serde(default)]
    pub results: Vec<Report>,
    /// The checkpoints that running attempts leave for later attempts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checkpoints: Vec<Checkpoint>,
    /// The new log output of attempts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub logs: Vec<LogChunk>,
    /// The number of further tasks that the worker can take.
    #[serde(default)]
    pub want: u32,
    /// If true, the server answers at once. Otherwise the server holds the request until there is
    /// something to report: for up to five seconds if the request has nothing to store, and briefly
    /// if the request reports all of the worker's attempts and wants more.
    #[serde(default)]
    pub hurry: bool,
}

impl ExchangeRequest {
    /// Creates a request of `worker` that reports nothing and asks for nothing.
    pub fn new(worker: WorkerId) -> Self {
        Self {
            worker,
            token: None,
            sequence: 0,
            holding: Vec::new(),
            results: Vec::new(),
            checkpoints: Vec::new(),
            logs: Vec::new(),
            want: 0,
            hurry: false,
        }
    }

    /// Returns true if the request has results, checkpoints or logs to store.
    pub fn has_results(&self) -> bool {
        !(self.results.is_empty() && self.checkpoints.is_empty() && self.logs.is_empty())
    }
}

/// The progress of an attempt, saved for the next attempt.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Checkpoint {
    /// The attempt.
    pub attempt: AttemptId,
    /// The data that the next attempt is given.
    pub data: Payload,
}

/// A piece of an attempt's logs.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LogChunk {
    /// The attempt.
    pub attempt: AttemptId,
    /// The number of bytes of the attempt's logs before this piece.
    pub offset: u64,
    /// The text.
    pub text: String,
}

/// The result of an attempt: `error` or `abandoned` if either is set, and otherwise `output`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Report {
    /// The attempt.
    pub attempt: AttemptId,
    /// The output of an attempt that succeeded.
    #[serde(default, skip_serializing_if = "Payload::is_null")]
    pub output: Payload,
    /// The names of the files that the attempt has uploaded, if the attempt succeeded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    /// The error of an attempt that failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<Box<Failure>>,
    /// The reason why the attempt has neither an output nor an error.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub abandoned: Option<Abandoned>,
}

/// The reason why a worker gives an attempt back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Abandoned {
    /// The attempt's code never started, so the task can run elsewhere without counting as lost.
    NotBegun,
    /// The attempt's code was stopped, which counts as a lost attempt.
    Interrupted,
}

impl Report {
    /// Reports `result`. A result that is over the payload limit is replaced by a failure that
    /// names the limit.
    pub fn new(attempt: AttemptId, result: Result<Payload, Failure>) -> Self {
        let (output, error) = match result {
            Ok(output) if output.size() <= limits::PAYLOAD => (output, None),
            Ok(_) => (Payload::null(), Some(Failure::too_large("the result"))),
            Err(failure) => (Payload::null(), Some(failure.bounded())),
        };
        Self {
            attempt,
            output,
            files: Vec::new(),
            error: error.map(Box::new),
            abandoned: None,
        }
    }

    /// Creates the report of an attempt that has no result.
    pub fn abandoned(attempt: AttemptId, how: Abandoned) -> Self {
        Self {
            abandoned: Some(how),
            ..Self::new(attempt, Ok(Payload::null()))
        }
    }

    /// Returns the bytes of user data that the report carries.
    pub fn size(&self) -> usize {
        self.output.size()
            + self.files.iter().map(String::len).sum::<usize>()
            + self.error.as_ref().map_or(0, |error| error.size())
    }
}

/// The server's answer to a poll. The answer acknowledges every result in the request, and those
/// results are committed by then.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ExchangeReply {
    /// The installation that answers.
    pub token: ServerToken,
    /// Attempts now leased to the worker.
    pub tasks: Vec<Task>,
    /// Attempts that the worker should stop, and then report.
    pub cancelled: Vec<AttemptId>,
    /// The attempts whose results arrived after their lease had ended, and were dropped.
    pub refused: Vec<AttemptId>,
}

/// One attempt at an activity.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    /// The attempt's id, which is random and is never used again.
    pub attempt: AttemptId,
    /// The attempt's number, starting at 1.
    pub number: u32,
    /// The activity type.
    #[serde(rename = "type")]
    pub activity: Arc<str>,
    /// The activity's input.
    pub input: Payload,
    /// The `config` of the task's queue.
    #[serde(default, skip_serializing_if = "Payload::is_null")]
    pub config: Payload,
    /// The checkpoint that an earlier attempt left.
    #[serde(default, skip_serializing_if = "Payload::is_null")]
    pub checkpoint: Payload,
    /// The paths of the task's input files.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    /// The step's options that only Temporal's SDKs need.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terms: Option<SdkOptions>,
    /// The attempt's span, as W3C's `traceparent`, if the operator exports traces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub traceparent: Option<String>,
    /// A key that is the same for all attempts of the task.
    pub idempotency_key: Uuid,
    /// The run's name.
    pub run: Arc<str>,
    /// The step's name.
    pub step: Arc<str>,
    /// The program to run, for a `pod` step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<Box<Program>>,
}

impl Task {
    /// Estimates the bytes of the task as JSON.
    pub fn size(&self) -> usize {
        256 + self.input.size() + self.config.size() + self.checkpoint.size()
    }
}

/// The options of a step that a Temporal SDK needs.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
// Clients that are generated from the OpenAPI document know the type by this name.
#[schemars(rename = "Terms")]
pub struct SdkOptions {
    /// True if the step has an `input`, even a null one.
    pub has_input: bool,
    /// The step's `attemptTimeout`.
    pub attempt_timeout: Option<Duration>,
    /// The step's `heartbeatTimeout`.
    pub heartbeat_timeout: Option<Duration>,
}

/// The action that `pawl-worker` takes for one activity type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Action {
    /// Runs this program.
    Run(Program),
    /// POSTs the input to this URL.
    Post(String),
}

/// A process to run for a task.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Program {
    /// The program and its arguments, unless there is a script.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub command: Vec<String>,
    /// A script, which is run by the interpreter in its `#!` line, or else by `sh -e`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
    /// The variables to add to the worker's environment.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub env: BTreeMap<String, String>,
}
