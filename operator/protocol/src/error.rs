use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::limits;
use crate::text::clipped;

/// Why the server did not do what was asked. It is the body of every error response.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
// Clients that are generated from the OpenAPI document know it by this name.
#[schemars(rename = "Refusal")]
pub struct ApiError {
    /// For programs.
    pub code: Code,
    /// For people.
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
    /// This error, with its particular cause and the name of what that cause is about.
    pub fn with_reason(self, reason: Reason, name: impl Into<String>) -> Self {
        Self {
            reason: Some(reason),
            name: Some(name.into()),
            ..self
        }
    }

    /// The error for a name that no run has.
    pub fn run_not_found(name: &str) -> Self {
        Code::NotFound
            .with_message(format!("there is no run named {name}"))
            .with_reason(Reason::RunNotFound, name)
    }

    /// The error for a name that no valid template has.
    pub fn template_not_found(name: &str) -> Self {
        let name = clipped(name, limits::NAME);
        let message = format!("there is no valid template named {name:?}");
        Code::NotFound
            .with_message(message)
            .with_reason(Reason::TemplateNotFound, name)
    }

    /// The error for a start whose name a run of another template or input has.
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
    /// It has no valid credential.
    Unauthenticated,
    /// Its credential does not allow it.
    Forbidden,
    /// What it names does not exist.
    NotFound,
    /// It does not fit the state of what it names.
    Conflict,
    /// Its server token is another installation's.
    WrongInstallation,
    /// It is over a limit of size.
    TooLarge,
    /// There is too much waiting already. Try again later.
    Overloaded,
    /// The server cannot answer now, and the request may or may not have taken effect. Try again.
    Unavailable,
}

impl Code {
    /// The HTTP status that carries it.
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

    /// An error of this kind.
    pub fn with_message(self, message: impl Into<String>) -> ApiError {
        ApiError {
            code: self,
            message: message.into(),
            reason: None,
            name: None,
        }
    }
}
