//! `pawl get` and `pawl wait`: show a run once, or until it ends.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use console::Term;
use pawl_protocol::{ApiError, Code, Phase, RunView, StepReport};
use tokio::time::{sleep, timeout};

use crate::client::api::ApiClient;
use crate::client::path::run_path;
use crate::client::runs::{REFRESH, snapshot};
use crate::options::Target;
use crate::terminal::print::{NewNotes, print_as, print_outcome, print_separator, print_styled};
use crate::terminal::screen::Screen;
use crate::terminal::tree;

/// Waits until a run ends, and passes its state to `show` periodically. A run can outlast the
/// server, so this reconnects after an outage.
async fn until_ended(
    mut api: ApiClient,
    target: &Target,
    run: &str,
    mut show: Option<impl FnMut(&RunView, &[StepReport]) -> Result<()>>,
) -> Result<RunView> {
    let mut has_answered = false;
    let mut notes = NewNotes::default();
    let waiting = run_path(run, "?wait=true&brief=true")?;
    loop {
        let round = async {
            let view = match &mut show {
                Some(show) => snapshot(&api, run, true)
                    .await
                    .and_then(|(view, steps)| show(&view, &steps).map(|()| view))?,
                None => api.get(&run_path(run, "?brief=true")?).await?,
            };
            has_answered = true;
            if view.phase.has_ended() {
                return api.get(&run_path(run, "")?).await.map(Some);
            }
            // The long poll is not used with `show`, because cancelling a request closes its
            // connection, which may be a tunnel.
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
                        .is_some_and(|error| error.code == Code::Unavailable) =>
            {
                notes.update(["the server is away; waiting for it".to_owned()]);
                sleep(Duration::from_secs(1)).await;
                api = timeout(Duration::from_secs(20), ApiClient::connect(target))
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
pub(crate) async fn wait(api: ApiClient, target: &Target, run: &str) -> Result<ExitCode> {
    let show = Screen::on(Term::stderr())
        .map(|screen| move |view: &RunView, steps: &[StepReport]| screen.draw(view, steps));
    let view = until_ended(api, target, run, show).await?;
    let Some(format) = target.output else {
        return print_outcome(&view, None);
    };
    print_as(format, &view)?;
    Ok(if view.phase == Phase::Succeeded {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

#[derive(clap::Args)]
pub(crate) struct GetArgs {
    run: String,
    /// Keep showing the run until it ends
    #[arg(short, long)]
    watch: bool,
}

pub(crate) async fn get(args: GetArgs, api: ApiClient, target: &Target) -> Result<ExitCode> {
    let run = &args.run;
    if !args.watch {
        return match target.output {
            Some(format) => print_as(format, &api.get::<RunView>(&run_path(run, "")?).await?),
            None => snapshot(&api, run, false)
                .await
                .and_then(|(view, steps)| print_styled(&tree::describe(&view, &steps))),
        };
    }
    // Output that cannot be redrawn is printed again only when a step changes.
    let screen = Screen::on(Term::stdout()).filter(|_| target.output.is_none());
    let mut last = None;
    let show = |view: &RunView, steps: &[StepReport]| {
        let state = (
            view.phase,
            view.waiting.clone(),
            steps
                .iter()
                .map(|step| (step.phase, step.attempts))
                .collect::<Vec<_>>(),
        );
        match (&screen, target.output) {
            (Some(screen), _) => screen.draw(view, steps),
            _ if last.replace(state) == last => Ok(()),
            (None, Some(_)) if view.phase.has_ended() => Ok(()),
            (None, Some(format)) => print_separator(format)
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
        print_separator(format).and_then(|()| print_as(format, &whole))
    })
}
