//! The handlers for templates and schedules.

use jiff::Timestamp;
use pawl_protocol::{ApiError, ScheduleList, ScheduleRow, TemplateList, TemplateRow, TemplateView};

use super::authorized::TenantRequest;
use super::content::{Json, JsonResult};

const NEXT_TIMES: usize = 5;

pub(super) async fn templates(request: TenantRequest, (): ()) -> JsonResult<TemplateList> {
    let names = request
        .engine()
        .catalog()
        .templates()
        .into_iter()
        .filter(|name| name.tenant == request.tenant);
    let rows = names.filter_map(|name| {
        Some(TemplateRow {
            steps: request
                .engine()
                .catalog()
                .template(&name)?
                .plan()
                .step_count(),
            name: name.name.to_string(),
        })
    });
    Ok(Json(TemplateList {
        templates: rows.collect(),
    }))
}

pub(super) async fn template(request: TenantRequest, (): ()) -> JsonResult<TemplateView> {
    let name = request.parameter("name");
    let missing = || ApiError::template_not_found(name);
    let stored = request
        .engine()
        .catalog()
        .template(&request.name())
        .ok_or_else(missing)?;
    let plan = stored.plan();
    Ok(Json(TemplateView {
        name: name.to_owned(),
        input_schema: plan.input_schema().cloned(),
        steps: plan.outline(),
    }))
}

pub(super) async fn schedules(request: TenantRequest, (): ()) -> JsonResult<ScheduleList> {
    let engine = request.engine();
    let mut schedules = Vec::new();
    for name in engine
        .catalog()
        .schedules()
        .into_iter()
        .filter(|name| name.tenant == request.tenant)
    {
        let Some(schedule) = engine.catalog().schedule(&name) else {
            continue;
        };
        let state = engine.schedules().state(&name).await?;
        let cron = schedule.times();
        let times =
            std::iter::successors(Some(Timestamp::now()), |time| cron.as_ref()?.next(*time));
        schedules.push(ScheduleRow {
            name: name.name.to_string(),
            next: times.skip(1).take(NEXT_TIMES).collect(),
            cron: schedule.cron,
            time_zone: schedule.zone,
            template: schedule.template,
            suspend: schedule.suspend,
            queued: state.queued.len(),
            last_run: state.last.map(|(_, run)| run),
            error: state.error,
        });
    }
    Ok(Json(ScheduleList { schedules }))
}
