//! `pawl run --local` and `pawl dev`: the same engine and the same worker code, with no cluster.

pub(crate) mod postgres;
mod workers;

use std::net::ToSocketAddrs;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use console::Term;
use pawl_api::{Gate, Server, local_life};
use pawl_controllers::attach::{self, Attachment, EDIT_KEPT, Resource};
use pawl_core::check::Problem;
use pawl_crds::workflow::CheckedWorkflow;
use pawl_engine::{Engine, FileStore, Name, Settings};
use pawl_protocol::{Code, RunView};
use tokio::time::timeout;

use self::postgres::Postgres;
use self::workers::Workers;
use crate::args::{Dev, Run, Target};
use crate::bad_input;
use crate::manifest::{Checked, Manifest, Manifests, Use};
use crate::output::{Progress, conclude, note};
use crate::replica::{bow_out, listen};
use crate::runs::all_steps;
use crate::screen::Screen;

const LOCAL: &str = "local";
const PROGRESS: Duration = Duration::from_millis(200);

struct Local {
    engine: Engine,
    workers: Workers,
    namespace: String,
    postgres: Option<Postgres>,
}

pub(crate) async fn run(run: Run, target: &Target) -> Result<ExitCode> {
    let manifests = Manifests::read(&run.files, run.input, Use::Local)?;
    let (manifest, workflow) = manifests.only_workflow()?;
    let stop = pawl_worker::stop_on_signal()?;
    let mut local = Local::start(
        run.data.as_deref(),
        None,
        None,
        Settings::new(LOCAL),
        target,
    )
    .await?;
    let following = async {
        local.apply(&manifests).await?;
        let screen = Screen::on(Term::stderr());
        let pause = if screen.is_some() {
            PROGRESS
        } else {
            5 * PROGRESS
        };
        local.follow(manifest, workflow, screen, pause).await
    };
    let ended = stop.run_until_cancelled(following).await;
    local.stop(None).await;
    match (ended, run.data) {
        (Some(view), _) => conclude(&view?, target.output),
        (None, Some(_)) => bail!("interrupted; the same command resumes the run"),
        (None, None) => bail!("interrupted; with --data, a run can be resumed"),
    }
}

pub(crate) async fn dev(dev: Dev, target: &Target) -> Result<ExitCode> {
    let address = dev
        .listen
        .to_socket_addrs()
        .ok()
        .and_then(|mut addresses| addresses.next())
        .filter(|address| address.ip().is_loopback());
    let address = address.ok_or_else(|| bad_input("--listen must be a loopback address and a port, such as 127.0.0.1:7700: this server runs commands and asks for no credential"))?;
    let manifests = if dev.files.is_empty() {
        Manifests::default()
    } else {
        Manifests::read(&dev.files, None, Use::Local)?
    };
    let (listener, stop) = (listen(address)?, pawl_worker::stop_on_signal()?);
    let address = listener.local_addr()?;
    let name = if dev.database_url.is_some() {
        format!("{}:{}", pawl_worker::host(), address.port())
    } else {
        LOCAL.to_owned()
    };
    let mut settings = dev.replica.settings(
        name,
        dev.replica.site.clone().unwrap_or_else(|| LOCAL.to_owned()),
    )?;
    // No other replica can reach a private Postgres.
    settings.peers.take_if(|_| dev.database_url.is_none());
    let (mut local, mut server) = (
        Local::start(
            dev.data.as_deref(),
            dev.database_url,
            dev.files_url,
            settings,
            target,
        )
        .await?,
        None,
    );
    let serving = async {
        local.apply(&manifests).await?;
        let local = &local;
        let workflows = futures::future::join_all(manifests.workflows().map(
            |(manifest, workflow)| async move {
                let ended = local
                    .follow(manifest, workflow, None, Duration::from_secs(3600))
                    .await;
                note(format!(
                    "{}: {}",
                    manifest.name,
                    ended.map_or_else(|error| error.to_string(), |view| view.phase.to_string())
                ));
            },
        ));
        for (manifest, workflow) in manifests.workflows() {
            local.attach(manifest, workflow).await?;
        }
        server = Some(Server::start(
            listener,
            None,
            local.engine.clone(),
            Gate::Local,
        ));
        note(format!("serving on http://{address}"));
        tokio::select! { _ = futures::future::join(workflows, std::future::pending::<()>()) => {} () = local.engine.stopped() => {} }
        bail!("the engine stopped")
    };
    let served: Option<Result<()>> = stop.run_until_cancelled(serving).await;
    local.stop(server).await;
    served.transpose().map(|_| ExitCode::SUCCESS)
}

pub(crate) fn already_ran(name: &str) -> anyhow::Error {
    bad_input(format!(
        "{name} has already run with another definition or input; give it a new name, or set `onChange: Rerun`"
    ))
}

impl Local {
    async fn start(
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
            .flat_map(|_| crate::replica::store_variables().into_keys())
            .collect();
        let files = match (files_url, &postgres) {
            (Some(url), _) => Some(crate::replica::store(&url)?),
            (None, Some(postgres)) => Some(
                FileStore::in_folder(&postgres.folder().join("files"))
                    .map_err(anyhow::Error::from_boxed)?,
            ),
            (None, None) => None,
        };
        let (host, engine) = (
            settings.replica.clone(),
            Engine::open(&url, Settings { files, ..settings }).await?,
        );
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

    /// The workers stop first, since the only replica can commit their last reports only while it has the shards.
    async fn stop(self, server: Option<Server>) {
        self.workers.stop().await;
        bow_out(&self.engine, server, Duration::ZERO).await;
        self.engine.stop().await;
        drop(self.postgres);
    }

    async fn name(&self, manifest: &Manifest) -> Result<Name> {
        Ok(self
            .engine
            .open_tenant(manifest.namespace_or(&self.namespace), &local_life())
            .await?
            .name(manifest.name.as_str()))
    }

    /// Does what the controllers would for all but the Workflows.
    async fn apply(&mut self, manifests: &Manifests) -> Result<()> {
        if timeout(Duration::from_secs(2), self.engine.ready())
            .await
            .is_err()
        {
            let why = self
                .engine
                .check_site()
                .err()
                .map(|refusal| refusal.message)
                .or_else(|| self.engine.unreadiness());
            note(format!(
                "waiting for the shards: {}",
                why.unwrap_or_default()
            ));
            self.engine.ready().await;
        }

        let mut stale_schedules = if manifests.0.is_empty() {
            Vec::new()
        } else {
            self.engine.schedules()
        };
        for manifest in &manifests.0 {
            let name = self.name(manifest).await?;
            match &manifest.checked {
                Checked::Workflow(_) => {}
                Checked::Template(plan) => {
                    let plan = self.engine.store_plan(name.tenant, plan.clone()).await?;
                    self.engine.set_template(name, Some(plan)).await?;
                }
                Checked::Queue(queue) => {
                    self.engine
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
                        .set_schedule(name, Some(schedule.clone()))
                        .await?;
                }
            }
        }
        for name in stale_schedules {
            self.engine.set_schedule(name, None).await?;
        }
        for tenant in self
            .engine
            .namespaces()
            .iter()
            .filter_map(|namespace| self.engine.tenant(namespace))
        {
            self.workers.serve_pods(tenant).await?;
        }
        Ok(())
    }

    async fn attach(&self, manifest: &Manifest, workflow: &CheckedWorkflow) -> Result<Attachment> {
        let (name, resource) = (
            self.name(manifest).await?,
            Resource {
                home: LOCAL.to_owned(),
                uid: manifest.name.clone(),
                labels: manifest.labels(),
            },
        );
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
                Err(refusal) if refusal.code == Code::Unavailable => {
                    tokio::time::sleep(PROGRESS).await
                }
                other => return Ok(other?),
            }
        }
    }

    /// Runs a Workflow to its end, with its steps on `screen`. It reads the run again after each `pause`.
    async fn follow(
        &self,
        manifest: &Manifest,
        workflow: &CheckedWorkflow,
        screen: Option<Screen>,
        pause: Duration,
    ) -> Result<RunView> {
        let (name, mut progress, mut was_running) =
            (self.name(manifest).await?, Progress::default(), false);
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
                    progress.warn([format!(
                        "{}: waiting for `pawl admin resume`: {why}",
                        manifest.name
                    )]);
                    tokio::time::sleep(PROGRESS).await;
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
                        && not_applied.iter().any(|what| what == EDIT_KEPT)
                    {
                        return Err(already_ran(&manifest.name));
                    }
                    let warnings = not_applied
                        .iter()
                        .map(|what| format!("warning: not applied to {}: {what}", manifest.name));
                    // With no tree to show it, a wait that nothing will end would look like a hang.
                    let stuck = view
                        .waiting
                        .iter()
                        .filter(|wait| screen.is_none() && wait.is_blocked());
                    progress.warn(
                        warnings
                            .chain(stuck.map(ToString::to_string))
                            .chain(view.paused.then(|| "paused".to_owned())),
                    );
                    if let Some(screen) = &screen {
                        screen.draw(
                            &view,
                            &all_steps(async || self.engine.steps(name.clone()).await).await?,
                        )?;
                    }
                    if view.phase.has_ended() {
                        return Ok(view);
                    }
                    was_running = true;
                }
            }
            let _ = timeout(pause, self.engine.wait(name.clone())).await;
        }
    }
}
