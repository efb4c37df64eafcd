//! The commands that start, read and steer runs through the API.

mod action;
mod follow;
mod records;
mod select;

use std::process::ExitCode;

use anyhow::Result;
use pawl_protocol::{RollbackRequest, RunSummary, StartRequest};

use self::action::Action;
use self::follow::finish;
pub(crate) use self::follow::{REFRESH, all_steps, snapshot};
pub(crate) use self::records::History;
pub(crate) use self::select::{Filter, Selection};
use crate::args::{Call, Target};
use crate::client::{Api, segment};
use crate::output::print_or;

fn path(run: &str, rest: &str) -> Result<String> {
    segment("run name", run).map(|run| format!("runs/{run}{rest}"))
}

pub(crate) async fn call(call: Call, target: &Target) -> Result<ExitCode> {
    let (api, format) = (Api::connect(target).await?, target.output);
    let done = |summary: RunSummary, what: &str| {
        print_or(format, &summary, || format!("{} {what}", summary.name))
    };
    match call {
        Call::Start {
            template,
            name,
            input,
            labels,
            wait,
        } => {
            let (input, labels) = (input.unwrap_or_default(), labels.into_iter().collect());
            let summary: RunSummary = api
                .post(
                    "runs",
                    &StartRequest {
                        template,
                        name,
                        input,
                        labels,
                        wait: false,
                    },
                    None,
                )
                .await?;
            if wait {
                finish(api, target, &summary.name).await
            } else {
                print_or(format, &summary, || summary.name.clone())
            }
        }
        Call::Signal {
            run,
            name,
            payload,
            idempotency_key,
        } => {
            let path = path(
                &run,
                &format!("/signals/{}", segment("signal name", &name)?),
            )?;
            done(
                api.post(&path, &payload, idempotency_key.as_deref())
                    .await?,
                "signalled",
            )
        }
        Call::Rollback { run, to } => done(
            api.post(&path(&run, "/rollback")?, &RollbackRequest { to }, None)
                .await?,
            "rolled back",
        ),
        Call::Wait { run } => finish(api, target, &run).await,
        Call::Get { run, watch } => follow::get(api, target, &run, watch).await,
        Call::List { filter, limit } => select::list(&api, &filter, limit, format).await,
        Call::History { run } => records::history(&api, &run, format).await,
        Call::Logs { run, step, follow } => records::logs(&api, &run, step, follow, format).await,
        Call::Files(files) => crate::files::call(files, &api, format).await,
        Call::Cancel(selection) => selection.apply(&api, Action::Cancel, format).await,
        Call::Terminate(selection) => selection.apply(&api, Action::Terminate, format).await,
        Call::Pause(selection) => selection.apply(&api, Action::Pause, format).await,
        Call::Resume(selection) => selection.apply(&api, Action::Resume, format).await,
        Call::Retry(selection) => selection.apply(&api, Action::Retry, format).await,
        Call::Delete(selection) => selection.apply(&api, Action::Delete, format).await,
    }
}
