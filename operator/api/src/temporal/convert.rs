//! Converts between Temporal's messages and Pawl's.

use std::time::{Duration, SystemTime};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use pawl_protocol::{Abandoned, AttemptId, Failure, Payload, Report, Task, error_type};
use prost::Message;
use serde::{Deserialize, Serialize};

use super::messages::{self, ActivityTask, Execution, Header, Named, Payloads};

/// The timeout that is sent for a step with no `attemptTimeout`. Go's SDK needs more than zero, and
/// Node's timers need less than 25 days.
const NO_TIMEOUT: Duration = Duration::from_secs(24 * 86_400);

/// Heartbeat details that are not one JSON value, kept as they came.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Opaque {
    temporal_payloads: String,
}

fn json(payload: &Payload) -> messages::Payload {
    messages::Payload {
        metadata: [("encoding".to_owned(), b"json/plain".to_vec())].into(),
        data: payload.text().into(),
    }
}

fn value(payload: &messages::Payload) -> Result<Payload, String> {
    match payload
        .metadata
        .get("encoding")
        .map_or(&[][..], Vec::as_slice)
    {
        b"binary/null" => Ok(Payload::null()),
        b"json/plain" | b"json/protobuf" => {
            Payload::parse(&payload.data).map_err(|why| format!("the result is not JSON: {why}"))
        }
        other => Err(format!(
            "the result is {}, and only JSON can be stored; return bytes as a string, such as \
             base64",
            String::from_utf8_lossy(other)
        )),
    }
}

pub(super) fn task(task: Task, namespace: String, task_token: Vec<u8>) -> ActivityTask {
    let now = Some(SystemTime::now().into());
    let to_proto = |duration: Duration| duration.try_into().ok();
    let terms = task.terms.unwrap_or_default();
    let opaque = task
        .checkpoint
        .decode()
        .ok()
        .and_then(|Opaque { temporal_payloads }| {
            Payloads::decode(&*BASE64_STANDARD.decode(temporal_payloads).ok()?).ok()
        });
    let config = (!task.config.is_null()).then(|| ("pawl-config".to_owned(), json(&task.config)));
    // The SDKs' OpenTelemetry interceptors read the trace context from this header.
    let trace = task.traceparent.as_ref().map(|parent| {
        (
            "_tracer-data".to_owned(),
            json(&Payload::of(&serde_json::json!({"traceparent": parent}))),
        )
    });
    let fields: std::collections::BTreeMap<_, _> = config.into_iter().chain(trace).collect();
    ActivityTask {
        task_token,
        workflow_namespace: namespace,
        workflow_type: Some(Named {
            name: task.step.to_string(),
        }),
        workflow_execution: Some(Execution {
            workflow_id: task.run.to_string(),
            run_id: task.attempt.run.to_string(),
        }),
        activity_type: Some(Named {
            name: task.activity.to_string(),
        }),
        activity_id: task.idempotency_key.to_string(),
        header: (!fields.is_empty()).then_some(Header { fields }),
        input: terms.has_input.then(|| Payloads {
            payloads: vec![json(&task.input)],
        }),
        heartbeat_details: opaque.or_else(|| {
            (!task.checkpoint.is_null()).then(|| Payloads {
                payloads: vec![json(&task.checkpoint)],
            })
        }),
        scheduled_time: now,
        current_attempt_scheduled_time: now,
        started_time: now,
        attempt: task.number.try_into().unwrap_or(i32::MAX),
        schedule_to_close_timeout: to_proto(Duration::ZERO),
        start_to_close_timeout: to_proto(
            terms
                .attempt_timeout
                .unwrap_or(NO_TIMEOUT)
                .max(Duration::from_millis(1)),
        ),
        heartbeat_timeout: terms.heartbeat_timeout.and_then(to_proto),
    }
}

/// Converts heartbeat details to a checkpoint. With no details, the last checkpoint stays.
pub(super) fn checkpoint(details: Option<Payloads>) -> Option<Payload> {
    let details = details?;
    match details
        .payloads
        .iter()
        .map(value)
        .collect::<Vec<_>>()
        .as_slice()
    {
        [] => None,
        [Ok(only)] => Some(only.clone()).filter(|only| !only.is_null()),
        _ => Some(Payload::of(&Opaque {
            temporal_payloads: BASE64_STANDARD.encode(details.encode_to_vec()),
        })),
    }
}

/// Converts a completion to a report. A result that cannot be stored is a fatal failure, because a
/// retry would repeat the activity's side effects.
pub(super) fn completed(attempt: AttemptId, result: Option<Payloads>) -> Report {
    let output = result
        .unwrap_or_default()
        .payloads
        .first()
        .map_or(Ok(Payload::null()), value);
    Report::new(
        attempt,
        output.map_err(|why| Failure::fatal(error_type::INVALID_OUTPUT, why)),
    )
}

/// Returns true if the SDK failed while it encoded the activity's result. An SDK reports this like
/// an error of the activity, so only the stack trace shows that the activity succeeded.
fn is_from_encoding_result(stack_trace: &str) -> bool {
    // Each pair is text from two successive lines of the trace: first Python's, then TypeScript's.
    const FRAMES: [[&str; 2]; 2] = [
        ["_activity.py", ".encode([result])"],
        ["at encodeToPayload ", "@temporalio/worker/"],
    ];
    let mut pairs = stack_trace.lines().zip(stack_trace.lines().skip(1));
    pairs.any(|(line, next)| {
        FRAMES
            .iter()
            .any(|[first, second]| line.contains(first) && next.contains(second))
    })
}

pub(super) fn failed(attempt: AttemptId, failure: messages::Failure) -> Report {
    let info = failure.application_failure_info.unwrap_or_default();
    let details: Vec<_> = info
        .details
        .unwrap_or_default()
        .payloads
        .iter()
        .map(|detail| value(detail).unwrap_or_default())
        .collect();
    let details = if details.len() > 1 {
        Payload::of(&details)
    } else {
        details.into_iter().next().unwrap_or_default()
    };
    let failure = match info.r#type.as_str() {
        "WorkerShutdown" => return Report::abandoned(attempt, Abandoned::Interrupted),
        "PayloadsTooLarge" => Failure::too_large("the result"),
        _ if is_from_encoding_result(&failure.stack_trace) => Failure::fatal(
            error_type::INVALID_OUTPUT,
            format!(
                "the activity succeeded, but its result cannot be written as JSON: {}",
                failure.message
            ),
        ),
        kind => Failure {
            details,
            retryable: !info.non_retryable,
            ..Failure::new(
                if kind.is_empty() { "Error" } else { kind },
                failure.message,
            )
        },
    };
    Report::new(attempt, Err(failure))
}
