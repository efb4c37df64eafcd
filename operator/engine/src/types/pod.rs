//! The data that passes between the engine and the pod launcher.

use std::sync::Arc;

use pawl_core::run::PodJob;
use pawl_protocol::{Failure, Payload};
use serde::{Deserialize, Serialize};

use crate::types::ids::TenantId;

/// An attempt that needs a pod.
#[derive(Debug, Serialize, Deserialize)]
pub struct Launch {
    /// The tenant of the attempt's run.
    pub tenant: TenantId,
    /// The run's name.
    pub run: Arc<str>,
    /// The step's name.
    pub step: Arc<str>,
    /// True if a pod has claimed the attempt.
    pub claimed: bool,
    /// The queue's name.
    pub queue: Arc<str>,
    /// The source of the pod's spec.
    pub source: PodSource,
}

/// The source of a task pod's spec.
#[derive(Debug, Serialize, Deserialize)]
pub enum PodSource {
    /// A `pod` step: the values of its expressions, and its `podTemplate` or null.
    Step(PodJob, Payload),
    /// A queue with `mode: Pod`: the `pod` of its `QueueSettings`.
    Queue(Payload),
}

/// A problem that the pod launcher has found with an attempt's pod.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PodStatus {
    /// The pod cannot start for now, for this reason.
    Blocked(String),
    /// The pod that claimed the attempt is gone, for this reason.
    Lost(String),
    /// The pod has failed, and cannot report that itself.
    Failed(Failure),
}
