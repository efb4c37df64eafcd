//! Showing a run: once, or until it ends.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use console::Term;
use pawl_protocol::{ApiError, Code, Phase, RunSteps, RunView, StepReport};
use tokio::time::{sleep, timeout};

use super::path;
use crate::args::Target;
use crate::client::Api;
use crate::output::{Progress, conclude, print_as, print_styled};
use crate::screen::Screen;
use crate::tree;

pub(crate) const REFRESH: Duration = Duration::from_millis(250);

/// A run and its steps. With `is_brief` its payloads are left out.
pub(crate) async fn snapshot(
    api: &Api,
    run: &str,
    is_brief: bool,
) -> Result<(RunView, Vec<StepReport>)> {
    let view = api
        .get(&path(run, if is_brief { "?brief=true" } else { "" })?)
        .await?;
    Ok((
        view,
        all_steps(async || api.get(&path(run, "/steps")?).await).await?,
    ))
}

/// A run's steps, asked for again until all of its history has been read.
pub(crate) async fn all_steps<E>(
    ask: impl AsyncFn() -> Result<RunSteps, E>,
) -> Result<Vec<StepReport>, E> {
    loop {
        if let RunSteps {
            steps,
            complete: true,
            ..
        } = ask().await?
        {
            return Ok(steps);
        }
    }
}

/// Shows a run every moment, or with no `show` only waits, until it ends. That may take longer than a server stays up.
async fn until_ended(
    mut api: Api,
    target: &Target,
    run: &str,
    mut show: Option<impl FnMut(&RunView, &[StepReport]) -> Result<()>>,
) -> Result<RunView> {
    let (mut has_answered, mut progress, waiting) = (
        false,
        Progress::default(),
        path(run, "?wait=true&brief=true")?,
    );
    loop {
        let round = async {
            let view = match &mut show {
                Some(show) => snapshot(&api, run, true)
                    .await
                    .and_then(|(view, steps)| show(&view, &steps).map(|()| view))?,
                None => api.get(&path(run, "?brief=true")?).await?,
            };
            has_answered = true;
            if view.phase.has_ended() {
                return api.get(&path(run, "")?).await.map(Some);
            }
            // Giving up on a call would cost its connection, which may be a tunnel.
            if show.is_some() {
                sleep(REFRESH).await
            } else {
                drop(api.get::<RunView>(&waiting).await?)
            }
            Ok(None)
        };
        match round.await {
            Ok(Some(view)) => return Ok(view),
            Ok(None) => {}
            Err(error)
                if has_answered
                    && error
                        .downcast_ref::<ApiError>()
                        .is_some_and(|refusal| refusal.code == Code::Unavailable) =>
            {
                progress.warn(["the server is away; waiting for it".to_owned()]);
                sleep(Duration::from_secs(1)).await;
                api = timeout(Duration::from_secs(20), Api::connect(target))
                    .await
                    .ok()
                    .and_then(Result::ok)
                    .unwrap_or(api);
            }
            Err(error) => return Err(error),
        }
    }
}

/// Waits for a run, with its steps on the terminal if there is one, and prints how it ended.
pub(super) async fn finish(api: Api, target: &Target, run: &str) -> Result<ExitCode> {
    let show = Screen::on(Term::stderr())
        .map(|screen| move |view: &RunView, steps: &[StepReport]| screen.draw(view, steps));
    let view = until_ended(api, target, run, show).await?;
    let Some(format) = target.output else {
        return conclude(&view, None);
    };
    print_as(format, &view)?;
    Ok(if view.phase == Phase::Succeeded {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

pub(super) async fn get(api: Api, target: &Target, run: &str, watch: bool) -> Result<ExitCode> {
    if !watch {
        return match target.output {
            Some(format) => print_as(format, &api.get::<RunView>(&path(run, "")?).await?),
            None => snapshot(&api, run, false)
                .await
                .and_then(|(view, steps)| print_styled(&tree::describe(&view, &steps))),
        };
    }
    // Where it cannot be redrawn, it is printed anew only when a step has moved on.
    let (screen, mut last) = (
        Screen::on(Term::stdout()).filter(|_| target.output.is_none()),
        None,
    );
    let show = |view: &RunView, steps: &[StepReport]| {
        let standing = (
            view.phase,
            view.waiting.clone(),
            steps
                .iter()
                .map(|step| (step.phase, step.attempts))
                .collect::<Vec<_>>(),
        );
        match (&screen, target.output) {
            (Some(screen), _) => screen.draw(view, steps),
            _ if last.replace(standing) == last => Ok(()),
            (None, Some(_)) if view.phase.has_ended() => Ok(()),
            (None, Some(format)) => format
                .separate()
                .and_then(|()| print_as(format, view))
                .map(drop),
            (None, None) => {
                print_styled(&[tree::live(view, steps, usize::MAX), vec![String::new()]].concat())
                    .map(drop)
            }
        }
    };
    let whole = until_ended(api, target, run, Some(show)).await?;
    target.output.map_or(Ok(ExitCode::SUCCESS), |format| {
        format.separate().and_then(|()| print_as(format, &whole))
    })
}
