//! `pawl run` on a cluster.

use std::cell::Cell;
use std::pin::pin;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use console::Term;
use futures::StreamExt;
use kube::api::{ApiResource, DynamicObject, GroupVersionKind, Patch, PatchParams};
use kube::runtime::WatchStreamExt;
use kube::runtime::wait::await_condition;
use kube::runtime::watcher::{self, Event};
use kube::{Api, Client, ResourceExt};
use pawl_crds::Workflow;
use pawl_crds::status::Status;
use pawl_crds::workflow::WorkflowStatus;

use super::args::RunArgs;
use crate::client::api::ApiClient;
use crate::client::kubeconfig;
use crate::client::runs::{REFRESH, snapshot};
use crate::error::{already_ran, bad_input};
use crate::manifest::{Environment, Manifest, Manifests};
use crate::options::{Format, Target};
use crate::terminal::print::{NewNotes, note, note_if_interactive, print_as, print_outcome};
use crate::terminal::screen::Screen;

pub(crate) async fn run(args: RunArgs, target: &Target) -> Result<ExitCode> {
    let manifests = Manifests::read(&args.files, args.input, Environment::Cluster)?;
    let (workflow, _) = manifests.only_workflow()?;
    let client = Client::try_from(kubeconfig::load(target).await?)?;
    let namespace = |manifest: &Manifest| {
        manifest
            .namespace_or(
                target
                    .namespace
                    .as_deref()
                    .unwrap_or(client.default_namespace()),
            )
            .to_owned()
    };

    // An edited template must take effect before the run starts from it.
    for manifest in manifests
        .0
        .iter()
        .filter(|manifest| !std::ptr::eq(*manifest, workflow))
    {
        let (api, applied) = apply(&client, &namespace(manifest), manifest).await?;
        if manifest.kind == "WorkflowTemplate" && applied.metadata.generation > Some(1) {
            let is_seen = |now: Option<&DynamicObject>| {
                now.is_none_or(|now| {
                    now.data["status"]["observedGeneration"].as_i64() >= applied.metadata.generation
                })
            };
            await_condition(api, &manifest.name, is_seen)
                .await
                .context("cannot watch the template")?;
        }
    }
    let (_, applied) = apply(&client, &namespace(workflow), workflow).await?;
    let target = Target {
        namespace: Some(namespace(workflow)),
        ..target.clone()
    };
    let status = follow_on_screen(
        Api::namespaced(client.clone(), &namespace(workflow)),
        &applied,
        &target,
    )
    .await?;
    if status.own.edit_ignored && applied.data["status"]["endedAt"].is_string() {
        return Err(already_ran(&workflow.name));
    }
    if status.own.output_omitted {
        let api = ApiClient::connect(&target).await?;
        return print_outcome(
            &api.get(&format!("runs/{}", workflow.name)).await?,
            target.output,
        );
    }
    match status
        .holding("Stalled")
        .filter(|_| status.own.phase != "Succeeded")
    {
        None => print_as(target.output.unwrap_or(Format::Json), &status.own.output),
        Some(stalled) => {
            note(format!(
                "{} {}: {}",
                workflow.name, status.own.phase, stalled.message
            ));
            Ok(ExitCode::FAILURE)
        }
    }
}

async fn apply(
    client: &Client,
    namespace: &str,
    manifest: &Manifest,
) -> Result<(Api<DynamicObject>, DynamicObject)> {
    let kind = ApiResource::from_gvk(&GroupVersionKind::gvk(
        pawl_crds::GROUP,
        pawl_crds::VERSION,
        &manifest.kind,
    ));
    let api = Api::<DynamicObject>::namespaced_with(client.clone(), namespace, &kind);
    let object = api
        .patch(
            &manifest.name,
            &PatchParams::apply("pawl").force(),
            &Patch::Apply(&manifest.object),
        )
        .await;
    let object = object.map_err(|error| match error {
        kube::Error::Api(status) if status.is_not_found() && status.details.is_none() => {
            anyhow::anyhow!("Pawl is not installed in this cluster")
        }
        kube::Error::Api(status) if status.is_invalid() => bad_input(status.message),
        kube::Error::Api(status) => anyhow::anyhow!(status.message),
        other => other.into(),
    });
    let object =
        object.with_context(|| format!("cannot apply {} {}", manifest.kind, manifest.name))?;
    note_if_interactive(format!("{} {} applied", manifest.kind, manifest.name));
    Ok((api, object))
}

/// Follows a Workflow, and draws its steps on the terminal. A user who may not read the run sees
/// the Workflow's status instead.
async fn follow_on_screen(
    workflows: Api<Workflow>,
    applied: &DynamicObject,
    target: &Target,
) -> Result<Status<WorkflowStatus>> {
    let is_drawn = Cell::new(false);
    let following = follow(workflows, applied, &is_drawn);
    let Some(screen) = Screen::on(Term::stderr()) else {
        return following.await;
    };
    let Ok(api) = ApiClient::connect(target).await else {
        return following.await;
    };
    let draw = async || {
        let fetched = snapshot(&api, &applied.name_any(), true).await;
        is_drawn.set(
            fetched
                .and_then(|(view, steps)| screen.draw(&view, &steps))
                .is_ok(),
        );
    };
    let mut following = pin!(following);
    loop {
        draw().await;
        if let Ok(status) = tokio::time::timeout(REFRESH, &mut following).await {
            draw().await;
            return status;
        }
    }
}

/// Returns the status of the `applied` Workflow once it has finished.
async fn follow(
    api: Api<Workflow>,
    applied: &DynamicObject,
    is_drawn: &Cell<bool>,
) -> Result<Status<WorkflowStatus>> {
    let only = watcher::Config::default().fields(&format!("metadata.name={}", applied.name_any()));
    let mut events = pin!(watcher::watcher(api, only).default_backoff());
    let mut notes = NewNotes::default();
    let mut is_listed = false;
    while let Some(event) = events.next().await {
        let workflow = match event {
            Ok(Event::Apply(workflow) | Event::InitApply(workflow))
                if workflow.uid() == applied.uid() =>
            {
                workflow
            }
            Ok(Event::Init) => {
                is_listed = false;
                continue;
            }
            Ok(Event::InitDone) if is_listed => continue,
            Ok(_) => break,
            Err(error) => {
                notes.update([format!("cannot watch the Workflow; trying again: {error}")]);
                continue;
            }
        };
        is_listed = true;
        let status: Status<WorkflowStatus> = workflow.status.decode()?;
        if Some(status.observed_generation) < applied.metadata.generation {
            continue;
        }
        if !status.problems.is_empty() {
            return Err(bad_input(
                status
                    .holding("Stalled")
                    .map(|stalled| stalled.message.clone())
                    .unwrap_or_default(),
            ));
        }
        // Without a terminal, only the reason that the run has not started is printed.
        let should_print =
            status.own.phase == "Pending" || (Term::stderr().is_term() && !is_drawn.get());
        let state = status
            .conditions
            .first()
            .filter(|_| should_print && status.holding("Finished").is_none());
        let state = state.map(|ready| {
            format!(
                "{} {}",
                status.own.progress.as_deref().unwrap_or(&status.own.phase),
                ready.message
            )
        });
        notes.update(
            status
                .own
                .not_applied
                .iter()
                .map(|what| format!("warning: not applied: {what}"))
                .chain(state),
        );
        if status.holding("Finished").is_some() {
            return Ok(status);
        }
    }
    bail!("the Workflow was deleted")
}
