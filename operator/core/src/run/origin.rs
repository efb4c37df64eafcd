//! A run's identity.

use std::sync::Arc;

use jiff::Timestamp;
use pawl_protocol::{Labels, RunId, TraceParent};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::message::Lineage;

/// Who a run is, and what started it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// `run.id`.
    pub id: RunId,
    /// `run.name`.
    pub name: Arc<str>,
    /// `run.namespace`.
    pub namespace: Arc<str>,
    /// The template that it was started from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub template: Option<Arc<str>>,
    /// What it can be found by.
    #[serde(default, skip_serializing_if = "Labels::is_empty")]
    pub labels: Labels,
    /// A digest of the request, by which a resend is told from a conflict.
    pub request: Uuid,
    /// What `uuid()` draws from.
    pub seed: u64,
    /// A schedule's nominal time, which is `run.time` in place of the start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<Timestamp>,
    /// The `Workflow` that it is the run of, as `CLUSTER/UID`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resource: Option<Arc<str>>,
    /// Who asked for it, if it is not the run of a schedule or of a parent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<Arc<str>>,
    /// Its ancestors, if it is a child that is not detached.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lineage: Option<Box<Lineage>>,
    /// The span of the call or of the run that started it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<TraceParent>,
}

impl Origin {
    /// The run's own span. It follows from what is stored, so it is the same after any crash.
    pub fn span(&self) -> TraceParent {
        TraceParent {
            trace: self.trace.map_or(self.id.0, |parent| parent.trace),
            span: self.id.0.as_u64_pair().1,
        }
    }
}
