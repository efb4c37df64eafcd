//! The way in which a step or a run ended.

use std::sync::Arc;

use pawl_protocol::{Failure, Payload, Phase, error_type};
use serde::{Deserialize, Serialize};

/// The result of a step or a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// The work succeeded with this output.
    Succeeded(Payload),
    /// The work failed with this error.
    Failed(Arc<Failure>),
    /// The work was stopped from outside.
    Cancelled,
    /// The work did not run.
    Skipped,
}

impl Outcome {
    pub(super) fn null() -> Self {
        Self::Succeeded(Payload::null())
    }

    /// Returns the bytes of user data in the output or the error.
    pub fn size(&self) -> usize {
        match self {
            Self::Succeeded(output) => output.size(),
            Self::Failed(error) => error.size(),
            Self::Cancelled | Self::Skipped => 0,
        }
    }

    /// Returns true if the steps that follow may run.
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
