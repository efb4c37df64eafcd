//! The work of an `activity` or `pod` step.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use pawl_protocol::{FilePointer, Payload};
use serde::{Deserialize, Serialize};

use super::defaults::is_default;

/// An `activity` or `pod` step with its expressions evaluated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// The queue on which the task waits.
    pub queue: Arc<str>,
    /// The activity type.
    pub activity: Arc<str>,
    /// The activity's input.
    pub input: Payload,
    /// The task's priority. A task with a higher priority leaves the queue first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub priority: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) attempt_timeout: Option<Duration>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) queue_timeout: Option<Duration>,
    /// The longest time that the worker may go without a heartbeat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heartbeat_timeout: Option<Duration>,
    /// The task's input files, by their paths in `$PAWL_FILES_IN`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, FilePointer>,
    /// The further fields of a `pod` step.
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
    /// Returns true if an attempt times out even when its worker reports nothing.
    pub fn has_timeout(&self) -> bool {
        self.attempt_timeout.is_some() || self.heartbeat_timeout.is_some()
    }

    /// Returns the bytes of user data in the job. Snapshots store sums of this size, so the formula
    /// must not change.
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
