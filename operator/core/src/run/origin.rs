//! A run's identity.

use std::sync::Arc;

use jiff::Timestamp;
use pawl_protocol::{Labels, RunId, TraceParent};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::message::Lineage;

/// The identity of a run, and the request that started the run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// `run.id`.
    pub id: RunId,
    /// `run.name`.
    pub name: Arc<str>,
    /// `run.namespace`.
    pub namespace: Arc<str>,
    /// The template that the run was started from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub template: Option<Arc<str>>,
    /// The run's labels, by which lists of runs can be filtered.
    #[serde(default, skip_serializing_if = "Labels::is_empty")]
    pub labels: Labels,
    /// A digest of the start request, which distinguishes a repeated request from a conflicting
    /// one.
    pub request: Uuid,
    /// The seed of `uuid()`.
    pub seed: u64,
    /// The scheduled time of a schedule's run, which replaces the start time as `run.time`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<Timestamp>,
    /// The `Workflow` that the run belongs to, as `CLUSTER/UID`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resource: Option<Arc<str>>,
    /// The identity of the caller that started the run, unless a schedule or a parent did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<Arc<str>>,
    /// The run's ancestors, if the run is a child that is not detached.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lineage: Option<Box<Lineage>>,
    /// The span of the API call or of the parent that started the run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<TraceParent>,
}

impl Origin {
    /// Returns the run's own span. The span is derived from stored values, so a crash does not
    /// change it.
    pub fn span(&self) -> TraceParent {
        TraceParent {
            trace: self.trace.map_or(self.id.0, |parent| parent.trace),
            span: self.id.0.as_u64_pair().1,
        }
    }
}
