//! Evaluates the fields of an `activity` or `pod` step into a job.

use std::collections::BTreeMap;

use pawl_protocol::{Failure, FilePointer, POD_QUEUE, Payload, error_type, limits};
use serde_json::Value;

use crate::expr::Template;
use crate::run::job::{Job, PodJob};
use crate::run::scope::FrameScope;
use crate::{plan, time};

pub(super) fn evaluate(task: &plan::Task, scope: &FrameScope) -> Result<Job, Failure> {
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
        add_files(&given.into(), "", &mut files)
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
    if heartbeat_timeout.is_some_and(|timeout| timeout < time::MIN_HEARTBEAT_TIMEOUT) {
        return Err(Failure::fatal(
            error_type::EXPRESSION,
            "`heartbeatTimeout` must be at least 1s",
        ));
    }
    Ok(Job {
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

/// Adds the file pointers in `value` to `files`, under `path`. A list's indexes are padded, so that
/// a shell's `*` keeps their order.
fn add_files(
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
            .try_for_each(|(name, value)| add_files(value, &within(name), files)),
        Value::Array(list) => {
            let width = list.len().saturating_sub(1).to_string().len().max(4);
            list.iter().enumerate().try_for_each(|(index, value)| {
                add_files(value, &within(&format!("{index:0width$}")), files)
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
