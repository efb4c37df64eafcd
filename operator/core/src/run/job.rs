//! What an `activity` or `pod` step is to do.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use pawl_protocol::{FilePointer, Payload};
use serde::{Deserialize, Serialize};

use super::defaults::is_default;

/// An `activity` or `pod` step with its expressions evaluated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// Where it waits.
    pub queue: Arc<str>,
    /// The activity type.
    pub activity: Arc<str>,
    /// The activity's input.
    pub input: Payload,
    /// Higher goes first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub priority: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) attempt_timeout: Option<Duration>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) queue_timeout: Option<Duration>,
    /// How long its worker may be silent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heartbeat_timeout: Option<Duration>,
    /// The files that it is given, by their paths in `$PAWL_FILES_IN`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, FilePointer>,
    /// What a `pod` step adds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pod: Option<Box<PodJob>>,
}

/// The fields of a `pod` step that may hold expressions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PodJob {
    /// The image.
    pub image: String,
    /// The variables that have a `value`. The worker sets them, so the kubelet never expands them.
    pub env: BTreeMap<String, String>,
    /// The list of variables that have a `valueFrom`.
    pub env_from: Payload,
    /// The container's resources, or null.
    pub resources: Payload,
}

impl Job {
    /// Whether an attempt at it ends by itself if its worker says nothing.
    pub fn has_timeout(&self) -> bool {
        self.attempt_timeout.is_some() || self.heartbeat_timeout.is_some()
    }

    /// Roughly the bytes of what its expressions gave.
    pub(super) fn size(&self) -> usize {
        let pod = self.pod.as_ref().map_or(0, |pod| {
            pod.image.len()
                + pod.env.values().map(String::len).sum::<usize>()
                + pod.env_from.size()
                + pod.resources.size()
        });
        self.input.size() + pod + 100 * self.files.len()
    }
}
