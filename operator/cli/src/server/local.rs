//! The replica of `pawl run --local` and `pawl dev`: the usual engine and workers, with no cluster.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use pawl_api::{Server, local_namespace_uid};
use pawl_controllers::attach::{self, Attachment, NotApplied, WorkflowRef};
use pawl_core::check::Problem;
use pawl_crds::workflow::CheckedWorkflow;
use pawl_engine::{Engine, FileStore, Name, Settings};
use pawl_postgres::Postgres;
use pawl_protocol::{Code, RunView};
use tokio::time::timeout;

use super::file_store::{file_store_variables, open_file_store};
use super::shutdown::drain;
use super::workers::Workers;
use crate::client::runs::all_steps;
use crate::error::{already_ran, bad_input};
use crate::manifest::{Checked, Manifest, Manifests};
use crate::options::Target;
use crate::terminal::print::{NewNotes, note};
use crate::terminal::screen::Screen;

pub(crate) const LOCAL: &str = "local";
pub(crate) const POLL_INTERVAL: Duration = Duration::from_millis(200);

pub(crate) struct LocalReplica {
    pub engine: Engine,
    workers: Workers,
    namespace: String,
    postgres: Option<Postgres>,
}

impl LocalReplica {
    pub(crate) async fn start(
        data: Option<&Path>,
        database_url: Option<String>,
        files_url: Option<String>,
        settings: Settings,
        target: &Target,
    ) -> Result<Self> {
        let (url, postgres) = match database_url {
            Some(url) => (url, None),
            None => Postgres::start(data)
                .await
                .map(|postgres| (postgres.url(), Some(postgres)))?,
        };
        let withheld = files_url
            .iter()
            .flat_map(|_| file_store_variables().into_keys())
            .collect();
        let files = match (files_url, &postgres) {
            (Some(url), _) => Some(open_file_store(&url)?),
            (None, Some(postgres)) => Some(
                FileStore::in_folder(&postgres.folder().join("files"))
                    .map_err(anyhow::Error::from_boxed)?,
            ),
            (None, None) => None,
        };
        let host = settings.replica.clone();
        let engine = Engine::open(&url, Settings { files, ..settings }).await?;
        let namespace = target
            .namespace
            .clone()
            .unwrap_or_else(|| "default".to_owned());
        Ok(Self {
            workers: Workers::new(engine.clone(), host, withheld)?,
            engine,
            namespace,
            postgres,
        })
    }

    /// Stops the workers first, because their last results can be committed only while this replica
    /// has the shards.
    pub(crate) async fn stop(self, server: Option<Server>) {
        self.workers.stop().await;
        drain(&self.engine, server, Duration::ZERO).await;
        self.engine.stop().await;
        drop(self.postgres);
    }

    async fn name(&self, manifest: &Manifest) -> Result<Name> {
        Ok(self
            .engine
            .catalog()
            .open_tenant(
                manifest.namespace_or(&self.namespace),
                &local_namespace_uid(),
            )
            .await?
            .name(manifest.name.as_str()))
    }

    /// Applies the templates, queues and schedules, as the controllers would on a cluster.
    pub(crate) async fn apply(&mut self, manifests: &Manifests) -> Result<()> {
        if timeout(Duration::from_secs(2), self.engine.ready())
            .await
            .is_err()
        {
            let why = self
                .engine
                .lifecycle()
                .check_site()
                .err()
                .map(|error| error.message)
                .or_else(|| self.engine.lifecycle().unready_reason());
            note(format!(
                "waiting for the shards: {}",
                why.unwrap_or_default()
            ));
            self.engine.ready().await;
        }

        let mut stale_schedules = if manifests.0.is_empty() {
            Vec::new()
        } else {
            self.engine.catalog().schedules()
        };
        for manifest in &manifests.0 {
            let name = self.name(manifest).await?;
            match &manifest.checked {
                Checked::Workflow(_) => {}
                Checked::Template(plan) => {
                    let plan = self
                        .engine
                        .catalog()
                        .store_plan(name.tenant, plan.clone())
                        .await?;
                    self.engine.catalog().set_template(name, Some(plan)).await?;
                }
                Checked::Queue(queue) => {
                    self.engine
                        .catalog()
                        .set_queue(
                            name.clone(),
                            Some(pawl_controllers::queue_settings(queue, String::new())),
                        )
                        .await?;
                    self.workers.serve_queue(name, queue).await?;
                }
                Checked::Schedule(schedule) => {
                    stale_schedules.retain(|stale| *stale != name);
                    self.engine
                        .catalog()
                        .set_schedule(name, Some(schedule.clone()))
                        .await?;
                }
            }
        }
        for name in stale_schedules {
            self.engine.catalog().set_schedule(name, None).await?;
        }
        for tenant in self
            .engine
            .catalog()
            .namespaces()
            .iter()
            .filter_map(|namespace| self.engine.catalog().tenant(namespace))
        {
            self.workers.serve_pods(tenant).await?;
        }
        Ok(())
    }

    pub(crate) async fn attach(
        &self,
        manifest: &Manifest,
        workflow: &CheckedWorkflow,
    ) -> Result<Attachment> {
        let name = self.name(manifest).await?;
        let resource = WorkflowRef {
            crd_uid: LOCAL.to_owned(),
            uid: manifest.name.clone(),
            labels: manifest.labels(),
        };
        loop {
            let attaching = async {
                attach::attach(
                    &self.engine,
                    &name,
                    &resource,
                    workflow,
                    attach::latest(&self.engine, &name).await?,
                )
                .await
            };
            match attaching.await {
                Err(error) if error.code == Code::Unavailable => {
                    tokio::time::sleep(POLL_INTERVAL).await
                }
                other => return Ok(other?),
            }
        }
    }

    /// Runs a Workflow to its end, and draws its steps on `screen` after each `pause`.
    pub(crate) async fn follow(
        &self,
        manifest: &Manifest,
        workflow: &CheckedWorkflow,
        screen: Option<Screen>,
        pause: Duration,
    ) -> Result<RunView> {
        let name = self.name(manifest).await?;
        let mut notes = NewNotes::default();
        let mut was_running = false;
        loop {
            if was_running
                && attach::latest(&self.engine, &name)
                    .await
                    .is_ok_and(|run| run.is_none())
            {
                bail!("its run has been deleted");
            }
            match self.attach(manifest, workflow).await? {
                Attachment::NeedsName => {}
                Attachment::Halted(why) => {
                    notes.update([format!(
                        "{}: waiting for `pawl admin resume`: {why}",
                        manifest.name
                    )]);
                    tokio::time::sleep(POLL_INTERVAL).await;
                    continue;
                }
                Attachment::NeedsTemplate(template) => {
                    return Err(bad_input(format!(
                        "spec.template: no WorkflowTemplate named {template} is in the files"
                    )));
                }
                Attachment::Invalid(problems) => return Err(bad_input(Problem::join(&problems))),
                Attachment::Attached(run, not_applied) => {
                    let view = run.view;
                    if view.phase.has_ended()
                        && !was_running
                        && not_applied.contains(&NotApplied::Edit)
                    {
                        return Err(already_ran(&manifest.name));
                    }
                    let warnings = not_applied
                        .iter()
                        .map(|what| format!("warning: not applied to {}: {what}", manifest.name));
                    // With no tree on the screen, a blocked step would look like a hang.
                    let blocked = view
                        .waiting
                        .iter()
                        .filter(|wait| screen.is_none() && wait.is_blocked());
                    notes.update(
                        warnings
                            .chain(blocked.map(ToString::to_string))
                            .chain(view.paused.then(|| "paused".to_owned())),
                    );
                    if let Some(screen) = &screen {
                        screen.draw(
                            &view,
                            &all_steps(async || {
                                self.engine.step_reports().steps(name.clone()).await
                            })
                            .await?,
                        )?;
                    }
                    if view.phase.has_ended() {
                        return Ok(view);
                    }
                    was_running = true;
                }
            }
            let _ = timeout(pause, self.engine.runs().wait(name.clone())).await;
        }
    }
}
