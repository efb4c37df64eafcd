//! The calls about runs.

use pawl_core::plan::digest;
use pawl_core::run::{Input, SignalKey};
use pawl_engine::ListFilter;
use pawl_protocol::{Payload, RollbackRequest};
use serde::Deserialize;

use super::call::{Answered, BODY, Call, ok};

pub(super) async fn start(mut call: Call) -> Answered {
    let tenant = call.admit("create", "runs", None).await?.tenant;
    let request = call.json(BODY).await?;
    ok(call.api.engine.start_template(tenant, request).await?)
}

pub(super) async fn list(mut call: Call) -> Answered {
    let tenant = call.admit("list", "runs", None).await?.tenant;
    let filter: ListFilter = call.query()?;
    ok(call.api.engine.list(tenant, &filter).await?)
}

pub(super) async fn inspect(mut call: Call) -> Answered {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Options {
        #[serde(default)]
        wait: bool,
    }
    let name = call.run("get", None).await?;
    let Options { wait } = call.query()?;
    if wait {
        call.api.engine.wait(name.clone()).await?;
    }
    ok(call.api.engine.inspect(name).await?.view)
}

pub(super) async fn history(mut call: Call) -> Answered {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Page {
        #[serde(default)]
        after: u64,
    }
    let name = call.run("get", None).await?;
    let Page { after } = call.query()?;
    ok(call.api.engine.history(name, after).await?)
}

pub(super) async fn signal(mut call: Call) -> Answered {
    let name = call.run("create", Some("signal")).await?;
    let key = call
        .parts
        .headers
        .get("idempotency-key")
        .filter(|key| !key.is_empty())
        .map(|key| SignalKey::Request(digest(&[key.as_bytes()])));
    let payload: Payload = call.json(BODY).await?;
    let signal = call.parameter("signal").unwrap_or_default().to_owned();
    ok(without_result(call.api.engine.signal(name, None, &signal, payload, key).await?))
}

pub(super) async fn steer(mut call: Call, subresource: &'static str, input: Input) -> Answered {
    let name = call.run("create", Some(subresource)).await?;
    ok(without_result(call.api.engine.steer(name, None, input).await?))
}

pub(super) async fn retry(mut call: Call) -> Answered {
    let name = call.run("create", Some("retry")).await?;
    ok(without_result(call.api.engine.rewind(name, None).await?))
}

pub(super) async fn rollback(mut call: Call) -> Answered {
    let name = call.run("create", Some("rollback")).await?;
    let RollbackRequest { to } = call.json(BODY).await?;
    ok(without_result(call.api.engine.rewind(name, Some(to)).await?))
}

/// The right to steer a run is not the right to read it.
fn without_result(summary: pawl_protocol::RunSummary) -> pawl_protocol::RunSummary {
    pawl_protocol::RunSummary { output: None, error: None, ..summary }
}

pub(super) async fn logs(mut call: Call) -> Answered {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Page {
        step: Option<String>,
        #[serde(default)]
        after: i64,
    }
    let name = call.run("get", None).await?;
    let Page { step, after } = call.query()?;
    ok(call.api.engine.logs(name, step.as_deref(), after).await?)
}
