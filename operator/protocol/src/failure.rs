use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::limits;
use crate::payload::Payload;

/// The built-in values of [`Failure::kind`].
pub mod error_type {
    /// A `timeout`, `attemptTimeout` or `queueTimeout` passed.
    pub const TIMEOUT: &str = "Timeout";
    /// Too many attempts were lost.
    pub const LOST: &str = "Lost";
    /// A command ended with a status other than zero.
    pub const EXIT_CODE: &str = "ExitCode";
    /// A pod went over its memory limit.
    pub const OUT_OF_MEMORY: &str = "OutOfMemory";
    /// A pod or a command could not be started.
    pub const START_FAILED: &str = "StartFailed";
    /// The work succeeded, but its result or one of its files cannot be stored.
    pub const INVALID_OUTPUT: &str = "InvalidOutput";
    /// An input does not match the type or schema that its receiver expects.
    pub const INVALID_INPUT: &str = "InvalidInput";
    /// An expression failed.
    pub const EXPRESSION: &str = "Expression";
    /// A stated limit was passed.
    pub const LIMIT: &str = "Limit";
    /// A step asked for a lock that an enclosing step or an ancestor run holds.
    pub const DEADLOCK: &str = "Deadlock";
    /// The run was cancelled or terminated.
    pub const CANCELLED: &str = "Cancelled";
    /// A child's name belongs to another run.
    pub const CONFLICT: &str = "Conflict";
    /// An `http` activity got a status other than 2xx, or no answer.
    pub const HTTP: &str = "Http";
    /// An activity of a Rust worker panicked.
    pub const PANIC: &str = "Panic";

    /// Every built-in type, for finding a misspelt one.
    pub const ALL: [&str; 14] = [
        TIMEOUT,
        LOST,
        EXIT_CODE,
        OUT_OF_MEMORY,
        START_FAILED,
        INVALID_OUTPUT,
        INVALID_INPUT,
        EXPRESSION,
        LIMIT,
        DEADLOCK,
        CANCELLED,
        CONFLICT,
        HTTP,
        PANIC,
    ];
}

/// The error of a step or a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Failure {
    /// The error type, which `catch` and `retry.except` match.
    #[serde(rename = "type")]
    pub kind: String,
    /// A description of the error, for people.
    #[serde(default)]
    pub message: String,
    /// Data about the error, for programs.
    #[serde(default, skip_serializing_if = "Payload::is_null")]
    pub details: Payload,
    /// The step that raised the error.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step: Option<String>,
    /// True if `retry` may try again.
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub retryable: bool,
}

fn yes() -> bool {
    true
}

impl Failure {
    /// Creates a failure that `retry` may try again.
    pub fn new(kind: impl Into<String>, message: impl Into<String>) -> Self {
        Self {
            kind: kind.into(),
            message: message.into(),
            details: Payload::null(),
            step: None,
            retryable: true,
        }
    }

    /// Creates a failure that `retry` does not try again.
    pub fn fatal(kind: impl Into<String>, message: impl Into<String>) -> Self {
        Self {
            retryable: false,
            ..Self::new(kind, message)
        }
    }

    /// Creates the failure of `what`, which is over the payload limit.
    pub fn too_large(what: &str) -> Self {
        Self::fatal(error_type::LIMIT, limits::over_payload(what))
    }

    /// Creates the failure of an attempt that is given, or leaves, more files than it may.
    pub fn too_many_files() -> Self {
        Self::fatal(
            error_type::LIMIT,
            "over the limit of 10,000 files for one attempt",
        )
    }

    /// Returns the bytes of user data in the failure: its type, message and details.
    pub fn size(&self) -> usize {
        self.kind.len() + self.message.len() + self.details.size()
    }

    /// Returns this failure, or a failure that names the payload limit if this one's JSON is over
    /// the limit.
    pub fn bounded(self) -> Self {
        if Payload::of(&self).size() > limits::PAYLOAD {
            Self::too_large("the failure")
        } else {
            self
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.step {
            Some(step) => write!(f, "{} in step {step}: {}", self.kind, self.message),
            None => write!(f, "{}: {}", self.kind, self.message),
        }
    }
}

impl std::error::Error for Failure {}
