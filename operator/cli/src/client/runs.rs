//! Reads a run's steps and history, which can take several requests.

use std::time::Duration;

use anyhow::Result;
use pawl_protocol::{HistoryEvent, HistoryPage, RunSteps, RunView, StepReport};

use super::api::ApiClient;
use super::path::run_path;

pub(crate) const REFRESH: Duration = Duration::from_millis(250);

/// Fetches a run and its steps. With `is_brief`, the run's payloads are left out.
pub(crate) async fn snapshot(
    api: &ApiClient,
    run: &str,
    is_brief: bool,
) -> Result<(RunView, Vec<StepReport>)> {
    let view = api
        .get(&run_path(run, if is_brief { "?brief=true" } else { "" })?)
        .await?;
    Ok((
        view,
        all_steps(async || api.get(&run_path(run, "/steps")?).await).await?,
    ))
}

/// Calls `fetch` until the server has read the run's whole history, and returns the steps.
pub(crate) async fn all_steps<E>(
    fetch: impl AsyncFn() -> Result<RunSteps, E>,
) -> Result<Vec<StepReport>, E> {
    loop {
        if let RunSteps {
            steps,
            complete: true,
            ..
        } = fetch().await?
        {
            return Ok(steps);
        }
    }
}

/// Reads a history a page at a time.
pub(crate) struct History<'a> {
    api: &'a ApiClient,
    path: String,
    after: Option<u64>,
}

impl<'a> History<'a> {
    pub(crate) fn of(api: &'a ApiClient, run: &str) -> Result<Self> {
        Ok(Self {
            api,
            path: run_path(run, "/history")?,
            after: Some(0),
        })
    }

    pub(crate) async fn next(&mut self) -> Result<Option<Vec<HistoryEvent>>> {
        let Some(after) = self.after else {
            return Ok(None);
        };
        let page: HistoryPage = self
            .api
            .get(&format!("{}?after={after}", self.path))
            .await?;
        self.after = page.next;
        Ok(Some(page.events))
    }
}
