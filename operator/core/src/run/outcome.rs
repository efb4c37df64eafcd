//! The way in which a step or a run ended.

use std::sync::Arc;

use pawl_protocol::{Failure, Payload, Phase, error_type};
use serde::{Deserialize, Serialize};

/// How a step or a run ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// With this output.
    Succeeded(Payload),
    /// With this error.
    Failed(Arc<Failure>),
    /// It was stopped from outside.
    Cancelled,
    /// It did not run.
    Skipped,
}

impl Outcome {
    pub(super) fn null() -> Self {
        Self::Succeeded(Payload::null())
    }

    /// Roughly the bytes of its output or its error.
    pub fn size(&self) -> usize {
        match self {
            Self::Succeeded(output) => output.size(),
            Self::Failed(error) => error.size(),
            Self::Cancelled | Self::Skipped => 0,
        }
    }

    /// Whether what follows it may go on.
    pub(super) fn is_ok(&self) -> bool {
        matches!(self, Self::Succeeded(_) | Self::Skipped)
    }

    pub(super) fn phase(&self) -> Phase {
        match self {
            Self::Succeeded(_) => Phase::Succeeded,
            Self::Failed(_) => Phase::Failed,
            Self::Cancelled => Phase::Cancelled,
            Self::Skipped => Phase::Skipped,
        }
    }

    pub(super) fn output(&self) -> Payload {
        match self {
            Self::Succeeded(output) => output.clone(),
            _ => Payload::null(),
        }
    }

    pub(super) fn error(&self) -> Option<Arc<Failure>> {
        match self {
            Self::Failed(failure) => Some(failure.clone()),
            Self::Cancelled => Some(Arc::new(Failure::fatal(error_type::CANCELLED, "cancelled"))),
            Self::Succeeded(_) | Self::Skipped => None,
        }
    }
}

impl From<Failure> for Outcome {
    fn from(failure: Failure) -> Self {
        Self::Failed(Arc::new(failure))
    }
}
