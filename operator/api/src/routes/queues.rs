//! The calls about queues.

use jiff::Timestamp;
use pawl_protocol::{Code, ExchangeReply, ExchangeRequest, QueueList, QueueLoad, QueueRow, limits};
use schemars::JsonSchema;
use serde::Deserialize;

use super::call::Call;
use super::content::{Answered, Json, Query};

pub(super) async fn exchange(
    call: Call,
    Json(request): Json<ExchangeRequest, { limits::EXCHANGE }>,
) -> Answered<ExchangeReply> {
    call.engine()
        .exchange(call.name(), call.claim, request)
        .await
        .map(Json)
}

pub(super) async fn load(call: Call, (): ()) -> Answered<QueueLoad> {
    limits::check_name("queue name", call.parameter("name"))
        .map_err(|why| Code::Invalid.with_message(why))?;
    let load = call.engine().loads(Some(call.name())).await?.pop();
    Ok(Json(load.map(|(_, load)| load).unwrap_or_default()))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Past {
    /// Give the samples that were taken after this, of the last hour's.
    since: Option<Timestamp>,
}

pub(super) async fn list(call: Call, Query(Past { since }): Query<Past>) -> Answered<QueueList> {
    let loads = call
        .engine()
        .loads(None)
        .await?
        .into_iter()
        .filter(|(name, _)| name.tenant == call.tenant);
    let time = Timestamp::now();
    let rows = loads.filter_map(|(name, load)| {
        let paused = call.engine().queue(&name)?.paused;
        let samples = since
            .map(|since| call.api.samples.between(&name, since, time))
            .unwrap_or_default();
        Some(QueueRow {
            name: name.name.to_string(),
            paused,
            load,
            samples,
        })
    });
    let mut queues: Vec<_> = rows.collect();
    queues.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(Json(QueueList { queues, time }))
}
