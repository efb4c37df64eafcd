use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::limits;
use crate::text::clipped;

/// The reason why the server did not carry out a request. Every error response has this body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
// Clients that are generated from the OpenAPI document know the type by this name.
#[schemars(rename = "Refusal")]
pub struct ApiError {
    /// The kind of error, for programs.
    pub code: Code,
    /// A description of the error, for people.
    pub message: String,
    /// The particular cause, where one code has several that a program may want to tell apart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// The name of the run, template or right that the reason is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// The particular causes of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Reason {
    /// No run has the name.
    RunNotFound,
    /// No valid template has the name.
    TemplateNotFound,
    /// A run of the name was started with another template or input.
    NameInUse,
    /// The run cannot be loaded or written, and is left alone until a replica restarts.
    Quarantined,
    /// The caller's roles lack the right.
    MissingRight,
    /// A reason that a later version has added.
    #[serde(other)]
    Unknown,
}

impl ApiError {
    /// Returns this error, with its particular cause and the name of what that cause is about.
    pub fn with_reason(self, reason: Reason, name: impl Into<String>) -> Self {
        Self {
            reason: Some(reason),
            name: Some(name.into()),
            ..self
        }
    }

    /// Creates the error for a name that no run has.
    pub fn run_not_found(name: &str) -> Self {
        Code::NotFound
            .with_message(format!("there is no run named {name}"))
            .with_reason(Reason::RunNotFound, name)
    }

    /// Creates the error for a name that no valid template has.
    pub fn template_not_found(name: &str) -> Self {
        let name = clipped(name, limits::NAME);
        let message = format!("there is no valid template named {name:?}");
        Code::NotFound
            .with_message(message)
            .with_reason(Reason::TemplateNotFound, name)
    }

    /// Creates the error for a start whose name a run of another template or input has.
    pub fn name_in_use(name: &str) -> Self {
        let message = format!("a run named {name} was started with another template or input");
        Code::Conflict
            .with_message(message)
            .with_reason(Reason::NameInUse, name)
    }
}

/// The kinds of [`ApiError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Code {
    /// The request is malformed.
    Invalid,
    /// The request has no valid credential.
    Unauthenticated,
    /// The credential does not allow the request.
    Forbidden,
    /// The object that the request names does not exist.
    NotFound,
    /// The request conflicts with the state of the object that it names.
    Conflict,
    /// The request has the server token of another installation.
    WrongInstallation,
    /// The request is over a size limit.
    TooLarge,
    /// Too much work is already waiting. Try again later.
    Overloaded,
    /// The server cannot answer now, and the request may or may not have taken effect. Try again.
    Unavailable,
}

impl Code {
    /// Returns the HTTP status for this code.
    pub fn status(self) -> u16 {
        match self {
            Self::Invalid => 400,
            Self::Unauthenticated => 401,
            Self::Forbidden => 403,
            Self::NotFound => 404,
            Self::Conflict | Self::WrongInstallation => 409,
            Self::TooLarge => 413,
            Self::Overloaded => 429,
            Self::Unavailable => 503,
        }
    }

    /// Returns an error of this kind.
    pub fn with_message(self, message: impl Into<String>) -> ApiError {
        ApiError {
            code: self,
            message: message.into(),
            reason: None,
            name: None,
        }
    }
}
