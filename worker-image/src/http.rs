//! `http` activities.

use std::time::Duration;

use futures::FutureExt;
use pawl_protocol::{Failure, Payload, Task, clipped, error_type, limits};
use reqwest::header::CONTENT_TYPE;
use reqwest::{Client, Response, StatusCode, Url};
use tokio::time::{Instant, sleep};

use crate::attempt::Attempt;
use crate::connection::client_for;
use crate::output;

const HTTP_ERROR: &str = "Http";
/// Until this long after the worker's start, a refused connection is tried again:
/// the server is usually in the same pod, and may be starting.
const STARTUP: Duration = Duration::from_secs(30);

pub(crate) struct HttpActivity {
    client: Client,
    url: Url,
    created_at: Instant,
}

impl HttpActivity {
    pub(crate) fn new(url: &str) -> Result<Self, Failure> {
        let url = Url::parse(url).map_err(|why| {
            Failure::fatal(
                error_type::START_FAILED,
                format!("`http` is not a URL: {why}"),
            )
        })?;
        let client = client_for(&url, None).build().map_err(failure)?;
        Ok(Self {
            client,
            url,
            created_at: Instant::now(),
        })
    }

    pub(crate) async fn post(&self, attempt: &Attempt) -> Result<Payload, Failure> {
        let response = attempt.unless_stopped(self.send(attempt.task())).await?;
        if response.status().is_success() {
            attempt.collect_result(read_result(response)).await
        } else {
            attempt
                .unless_stopped(read_failure(response).map(Err))
                .await
        }
    }

    async fn send(&self, task: &Task) -> Result<Response, Failure> {
        loop {
            let request = self.client.post(self.url.clone()).json(&task.input);
            let request = request.header("Idempotency-Key", task.idempotency_key.to_string());
            let request = if task.config.is_null() {
                request
            } else {
                request.header("Pawl-Config", ascii(task.config.text()))
            };
            let request = task.traceparent.iter().fold(request, |request, parent| {
                request.header("traceparent", parent)
            });
            match request
                .header("Pawl-Attempt", task.number)
                .header("Pawl-Attempt-Id", task.attempt.to_string())
                .send()
                .await
            {
                Err(error) if error.is_connect() && self.created_at.elapsed() < STARTUP => {
                    sleep(Duration::from_millis(100)).await
                }
                other => return other.map_err(failure),
            }
        }
    }
}

async fn read_result(mut response: Response) -> Result<Payload, Failure> {
    let body = read_bounded(&mut response).await.map_err(|error| {
        output::invalid(format!(
            "the call succeeded, but its response broke off: {}",
            describe(error)
        ))
    })?;
    output::of_response(
        response
            .headers()
            .get(CONTENT_TYPE)
            .and_then(|value| value.to_str().ok()),
        &body,
    )
}

/// Converts an error response to a failure. Only the status decides whether the call is retried. A
/// redirect is not retried, because the server would redirect again, and may already have acted on
/// the POST.
async fn read_failure(mut response: Response) -> Failure {
    let status = response.status();
    let retryable = status.is_server_error()
        || matches!(
            status,
            StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS
        );
    let detail = if status.is_redirection() {
        "redirects are not followed; give `http` a URL that answers with a 2xx status".to_owned()
    } else {
        let body = read_bounded(&mut response).await;
        body.map_or_else(describe, |body| {
            clipped(&String::from_utf8_lossy(&body), 1000)
        })
    };
    let details = Payload::of(&serde_json::json!({"status": status.as_u16()}));
    Failure {
        details,
        retryable,
        ..Failure::new(HTTP_ERROR, format!("{status}: {detail}"))
    }
}

/// Escapes the non-ASCII characters in `json`, so that a header can hold it.
fn ascii(json: &str) -> String {
    json.encode_utf16()
        .map(|unit| {
            u8::try_from(unit)
                .ok()
                .filter(|byte| *byte < 0x7f)
                .map_or_else(|| format!("\\u{unit:04x}"), |byte| char::from(byte).into())
        })
        .collect()
}

/// Reads the body, or enough of it to show that it is over the limit.
async fn read_bounded(response: &mut Response) -> reqwest::Result<Vec<u8>> {
    let mut body = Vec::new();
    while body.len() <= limits::PAYLOAD + 1
        && let Some(chunk) = response.chunk().await?
    {
        body.extend_from_slice(&chunk);
    }
    Ok(body)
}

/// Describes `error` without its URL, which may hold a credential.
fn describe(error: reqwest::Error) -> String {
    format!("{:#}", anyhow::Error::new(error.without_url()))
}

fn failure(error: reqwest::Error) -> Failure {
    Failure::new(HTTP_ERROR, describe(error))
}
