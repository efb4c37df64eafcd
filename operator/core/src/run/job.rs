//! What an `activity` or `pod` step is to do.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use pawl_protocol::{Failure, FilePointer, POD_QUEUE, Payload, error_type, limits};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::frame::is_default;
use super::scope::FrameScope;
use crate::expr::Template;
use crate::{plan, time};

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

    pub(super) fn of(task: &plan::Task, scope: &FrameScope) -> Result<Self, Failure> {
        let duration = |template: &Option<Template>| {
            template
                .as_ref()
                .map(|template| scope.duration(template))
                .transpose()
        };
        let pod = task
            .pod
            .as_ref()
            .map(|pod| pod_job(pod, scope))
            .transpose()?;
        let mut files = BTreeMap::new();
        if let Some(template) = &task.files {
            let given = template.typed::<serde_json::Map<_, _>>(scope, "a map of files")?;
            place(&given.into(), "", &mut files)
                .map_err(|why| Failure::fatal(error_type::EXPRESSION, format!("files: {why}")))?;
        }
        if files.len() > limits::FILES {
            return Err(Failure::too_many_files());
        }
        let activity = task.activity.text(scope)?;
        if activity.len() > limits::NAME {
            return Err(Failure::fatal(
                error_type::LIMIT,
                "the activity type is over the limit of 253 bytes",
            ));
        }
        let heartbeat_timeout = duration(&task.heartbeat_timeout)?;
        if heartbeat_timeout.is_some_and(|timeout| timeout < time::SHORTEST_PULSE) {
            return Err(Failure::fatal(
                error_type::EXPRESSION,
                "`heartbeatTimeout` must be at least 1s",
            ));
        }
        Ok(Self {
            queue: if pod.is_some() {
                POD_QUEUE.into()
            } else {
                scope.name(&task.queue, "queue name")?
            },
            activity: activity.into(),
            input: task
                .input
                .as_ref()
                .map_or(Ok(Payload::null()), |input| scope.value(input))?,
            priority: task
                .priority
                .as_ref()
                .map_or(Ok(0), |priority| priority.typed(scope, "a whole number"))?,
            attempt_timeout: duration(&task.attempt_timeout)?,
            queue_timeout: duration(&task.queue_timeout)?,
            heartbeat_timeout,
            files,
            pod,
        })
    }
}

/// Lays out `value` at `path`. A list's indexes are padded, so that a shell's `*` keeps their order.
fn place(
    value: &Value,
    path: &str,
    files: &mut BTreeMap<String, FilePointer>,
) -> Result<(), String> {
    let within = |name: &str| {
        if path.is_empty() {
            name.to_owned()
        } else {
            format!("{path}/{name}")
        }
    };
    match value {
        Value::Null => Ok(()),
        Value::Object(map) => map
            .iter()
            .try_for_each(|(name, value)| place(value, &within(name), files)),
        Value::Array(list) => {
            let width = list.len().saturating_sub(1).to_string().len().max(4);
            list.iter().enumerate().try_for_each(|(index, value)| {
                place(value, &within(&format!("{index:0width$}")), files)
            })
        }
        other => {
            FilePointer::check_name(path)?;
            files.insert(
                path.to_owned(),
                other
                    .as_str()
                    .map_or_else(|| other.to_string().parse(), str::parse)?,
            );
            Ok(())
        }
    }
}

fn pod_job(pod: &plan::Pod, scope: &FrameScope) -> Result<Box<PodJob>, Failure> {
    let mut size = 0;
    let env = pod.env.iter().map(|(name, value)| {
        let text = value.text(scope)?;
        size += text.len();
        if size > limits::PAYLOAD {
            Err(Failure::too_large("`env`"))
        } else {
            Ok((name.clone(), text))
        }
    });
    Ok(Box::new(PodJob {
        image: pod.image.text(scope)?,
        env: env.collect::<Result<_, _>>()?,
        env_from: scope.value(&pod.env_from)?,
        resources: scope.value(&pod.resources)?,
    }))
}
