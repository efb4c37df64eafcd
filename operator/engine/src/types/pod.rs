//! The data that passes between the engine and the pod launcher.

use std::sync::Arc;

use pawl_core::run::PodJob;
use pawl_protocol::{Failure, Payload};
use serde::{Deserialize, Serialize};

use crate::types::ids::TenantId;

/// An attempt that needs a pod.
#[derive(Debug, Serialize, Deserialize)]
pub struct Launch {
    /// Whose it is.
    pub tenant: TenantId,
    /// Its run's name.
    pub run: Arc<str>,
    /// Its step's name.
    pub step: Arc<str>,
    /// Whether a pod has claimed it.
    pub claimed: bool,
    /// Its queue.
    pub queue: Arc<str>,
    /// What its pod is made from.
    pub source: PodSource,
}

/// What a task pod is made from.
#[derive(Debug, Serialize, Deserialize)]
pub enum PodSource {
    /// A `pod` step: what its expressions came to, and its `podTemplate` or null.
    Step(PodJob, Payload),
    /// A queue with `mode: Pod`: its [`QueueSettings::pod`](crate::QueueSettings::pod).
    Queue(Payload),
}

/// What the pod launcher has found out about an attempt.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PodStatus {
    /// It cannot begin for now, for this reason.
    Blocked(String),
    /// The pod that claimed it is gone, for this reason.
    Lost(String),
    /// Its pod has failed, and cannot say so itself.
    Failed(Failure),
}
