//! The handlers for queues.

use jiff::Timestamp;
use pawl_protocol::{Code, ExchangeReply, ExchangeRequest, QueueList, QueueLoad, QueueRow, limits};
use schemars::JsonSchema;
use serde::Deserialize;

use super::authorized::TenantRequest;
use super::content::{Json, JsonResult, Query};

pub(super) async fn exchange(
    request: TenantRequest,
    Json(body): Json<ExchangeRequest, { limits::EXCHANGE }>,
) -> JsonResult<ExchangeReply> {
    request
        .engine()
        .workers()
        .exchange(request.name(), request.claim, body)
        .await
        .map(Json)
}

pub(super) async fn load(request: TenantRequest, (): ()) -> JsonResult<QueueLoad> {
    limits::check_name("queue name", request.parameter("name"))
        .map_err(|why| Code::Invalid.with_message(why))?;
    let load = request
        .engine()
        .workers()
        .loads(Some(request.name()))
        .await?
        .pop();
    Ok(Json(load.map(|(_, load)| load).unwrap_or_default()))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ListQuery {
    /// Give the samples that were taken after this, of the last hour's.
    since: Option<Timestamp>,
}

pub(super) async fn list(
    request: TenantRequest,
    Query(ListQuery { since }): Query<ListQuery>,
) -> JsonResult<QueueList> {
    let loads = request
        .engine()
        .workers()
        .loads(None)
        .await?
        .into_iter()
        .filter(|(name, _)| name.tenant == request.tenant);
    let time = Timestamp::now();
    let rows = loads.filter_map(|(name, load)| {
        let paused = request.engine().catalog().queue(&name)?.paused;
        let samples = since
            .map(|since| request.state.samples.between(&name, since, time))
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
