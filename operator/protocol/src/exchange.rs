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

/// What a worker tells the server. Each request renews all its leases, and ends its previous request.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExchangeRequest {
    /// The process.
    pub worker: WorkerId,
    /// The token of the first reply. Only a worker with nothing to report may leave it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token: Option<ServerToken>,
    /// Counts up, so that a request overtaken on the way is ignored.
    #[serde(default)]
    pub sequence: u64,
    /// The attempts it is working on. Any other that is leased to it is delivered again.
    #[serde(default)]
    pub holding: Vec<AttemptId>,
    /// The attempts it has finished, until a reply acknowledges them.
    #[serde(default)]
    pub results: Vec<Report>,
    /// What attempts want their successors to have.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checkpoints: Vec<Checkpoint>,
    /// What attempts have printed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub logs: Vec<LogChunk>,
    /// How many more tasks it can take.
    #[serde(default)]
    pub want: u32,
    /// Answer at once. Otherwise a request is held until there is news: for up to five seconds if it hands in nothing,
    /// and for a moment if it hands in all that its worker had and wants more.
    #[serde(default)]
    pub hurry: bool,
}

impl ExchangeRequest {
    /// A request of `worker` that reports nothing and asks for nothing.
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

    /// Whether it brings anything to be stored.
    pub fn has_results(&self) -> bool {
        !(self.results.is_empty() && self.checkpoints.is_empty() && self.logs.is_empty())
    }
}

/// How far an attempt has got.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Checkpoint {
    /// The attempt.
    pub attempt: AttemptId,
    /// What the next attempt is to be given.
    pub data: Payload,
}

/// A piece of an attempt's logs.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LogChunk {
    /// The attempt.
    pub attempt: AttemptId,
    /// How many bytes came before it.
    pub offset: u64,
    /// The text.
    pub text: String,
}

/// How an attempt ended: with `error`, or `abandoned`, or else with `output`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Report {
    /// The attempt.
    pub attempt: AttemptId,
    /// Its result.
    #[serde(default, skip_serializing_if = "Payload::is_null")]
    pub output: Payload,
    /// The names of the files that it has uploaded, if it succeeded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    /// Its failure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<Box<Failure>>,
    /// Why it has neither.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub abandoned: Option<Abandoned>,
}

/// Why a worker gives an attempt back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Abandoned {
    /// Its code never started, so running it elsewhere costs nothing.
    NotBegun,
    /// Its code was stopped, which counts as a lost attempt.
    Interrupted,
}

impl Report {
    /// The report of `result`, or of the limit that it is over.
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

    /// The report of an attempt that has no result.
    pub fn abandoned(attempt: AttemptId, how: Abandoned) -> Self {
        Self {
            abandoned: Some(how),
            ..Self::new(attempt, Ok(Payload::null()))
        }
    }

    /// The bytes that it carries.
    pub fn size(&self) -> usize {
        self.output.size()
            + self.files.iter().map(String::len).sum::<usize>()
            + self.error.as_ref().map_or(0, |error| error.size())
    }
}

/// The server's answer. It acknowledges every result of the request, which are committed by then.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ExchangeReply {
    /// The installation that answers.
    pub token: ServerToken,
    /// Attempts now leased to the worker.
    pub tasks: Vec<Task>,
    /// Attempts that the worker should stop, and then report.
    pub cancelled: Vec<AttemptId>,
    /// Results that came after their lease had ended, and were dropped.
    pub refused: Vec<AttemptId>,
}

/// One attempt at an activity.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    /// Random, and never used again.
    pub attempt: AttemptId,
    /// Which attempt this is, from 1.
    pub number: u32,
    /// The activity type.
    #[serde(rename = "type")]
    pub activity: Arc<str>,
    /// The activity's input.
    pub input: Payload,
    /// Its queue's `config`.
    #[serde(default, skip_serializing_if = "Payload::is_null")]
    pub config: Payload,
    /// What an earlier attempt left for it.
    #[serde(default, skip_serializing_if = "Payload::is_null")]
    pub checkpoint: Payload,
    /// The paths of the files that it is given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    /// What only Temporal's SDKs need to be told.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terms: Option<SdkOptions>,
    /// Its span, as W3C's `traceparent`, if the operator exports traces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub traceparent: Option<String>,
    /// The same for all attempts.
    pub idempotency_key: Uuid,
    /// The run's name.
    pub run: Arc<str>,
    /// The step's name.
    pub step: Arc<str>,
    /// What a `pod` step runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<Box<Program>>,
}

impl Task {
    /// Roughly its bytes as JSON.
    pub fn size(&self) -> usize {
        256 + self.input.size() + self.config.size() + self.checkpoint.size()
    }
}

/// How a step is written, as far as its worker may care.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
// Clients that are generated from the OpenAPI document know the type by this name.
#[schemars(rename = "Terms")]
pub struct SdkOptions {
    /// Whether the step has an `input`, null or not.
    pub has_input: bool,
    /// Its `attemptTimeout`.
    pub attempt_timeout: Option<Duration>,
    /// Its `heartbeatTimeout`.
    pub heartbeat_timeout: Option<Duration>,
}

/// What `pawl-worker` does for one activity type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Action {
    /// Runs this.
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
    /// Run by its `#!` line, or else by `sh -e`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
    /// Added to the worker's environment.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub env: BTreeMap<String, String>,
}
