//! The engine's public face.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use pawl_core::check::{FieldPath, Problem};
use pawl_core::plan::Plan;
use pawl_core::run::{Input, Rewind, SignalKey, describe};
use pawl_protocol::{
    AttemptId, Code, ExchangeReply, ExchangeRequest, HistoryPage, Payload, Phase, Refusal, RunId, RunPage, RunSummary,
    ServerToken, StartRequest, limits,
};
use tokio::sync::{Mutex, broadcast, mpsc, oneshot, watch};
use tokio_util::sync::CancellationToken;

use crate::catalog::{Catalog, Life, StoredPlan};
use crate::command::{Command, Demand, Inspection, Launch, Notice, Reply, Start, Verdict};
use crate::driver::Driver;
use crate::journal::{Error, Journal};
use crate::schedule::Schedules;
use crate::{Name, TenantId};

/// How long a call waits for the shards or the database.
const PATIENCE: Duration = Duration::from_secs(20);
const PAGE: usize = 1000;

/// How an engine is to run.
#[derive(Clone, Debug)]
pub struct Settings {
    /// This replica's name. One that restarts under the same name need not wait for its own old lease.
    pub replica: String,
    /// How long a worker may be silent before its attempts are lost.
    pub lease: Duration,
    /// How long a run that waits for no task stays in memory.
    pub park_after: Duration,
    /// How many of a queue's ready tasks are kept in memory, and how many runs before idle ones are parked at once.
    pub window: usize,
    /// New starts are refused while this many runs are in memory.
    pub max_resident: usize,
}

impl Settings {
    /// The defaults, for the replica named `replica`.
    pub fn new(replica: impl Into<String>) -> Self {
        let (lease, park_after) = (Duration::from_secs(15), Duration::from_secs(2));
        Self { replica: replica.into(), lease, park_after, window: 10_000, max_resident: 100_000 }
    }
}

/// Which runs to list.
#[derive(Debug, Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListFilter {
    /// Only those in this phase.
    pub phase: Option<Phase>,
    /// Only those of this template.
    pub template: Option<String>,
    /// Only those older than this one.
    pub after: Option<RunId>,
    /// At most this many: 100 by default, and never more than 1000.
    pub limit: Option<usize>,
}

/// A handle to a running engine. Every answer that it gives is of what has been committed.
#[derive(Clone)]
pub struct Engine(pub(crate) Arc<Inner>);

pub(crate) struct Inner {
    pub journal: Journal,
    pub catalog: Catalog,
    pub notices: broadcast::Sender<Notice>,
    pub schedules: Schedules,
    pub stop: CancellationToken,
    token: ServerToken,
    commands: mpsc::Sender<Command>,
    is_owner: watch::Receiver<bool>,
    /// Keeps the catalog's two copies in the same order.
    catalog_writer: Mutex<()>,
}

impl Engine {
    /// Migrates the database at `url`, and starts to take its shards, which [`ready`](Self::ready) waits for.
    pub async fn open(url: &str, settings: Settings) -> Result<Self, Error> {
        let journal = Journal::open(url).await?;
        journal.prepare_days().await?;
        let (token, catalog, stop) = (journal.token().await?, Catalog::default(), CancellationToken::new());
        let ((commands, inbox), (notices, _), (announce, is_owner)) =
            (mpsc::channel(4096), broadcast::channel(16_384), watch::channel(false));
        let driver = Driver {
            journal: journal.clone(),
            settings,
            token,
            catalog: catalog.clone(),
            commands: inbox,
            notices: notices.clone(),
            is_owner: announce,
            stop: stop.clone(),
        };
        tokio::spawn(driver.run());
        let (schedules, catalog_writer) = Default::default();
        let engine = Self(Arc::new(Inner {
            journal,
            catalog,
            notices,
            schedules,
            stop,
            token,
            commands,
            is_owner,
            catalog_writer,
        }));
        tokio::spawn(engine.0.stop.clone().run_until_cancelled_owned(engine.clone().keep_days()));
        tokio::spawn(engine.0.stop.clone().run_until_cancelled_owned(engine.clone().keep_schedules()));
        Ok(engine)
    }

    async fn keep_days(self) {
        loop {
            tokio::time::sleep(Duration::from_secs(3600)).await;
            if let Err(error) = self.0.journal.prepare_days().await {
                tracing::warn!(%error, "failed to make the next days' partitions");
            }
        }
    }

    /// Whether it holds the shards.
    pub fn is_ready(&self) -> bool {
        *self.0.is_owner.borrow()
    }

    /// Waits until it holds the shards, or has stopped.
    pub async fn ready(&self) {
        let _ = self.0.is_owner.clone().wait_for(|is_owner| *is_owner).await;
    }

    pub(crate) fn ownership(&self) -> watch::Receiver<bool> {
        self.0.is_owner.clone()
    }

    /// Waits until it has stopped, whether it was told to or has failed.
    pub async fn stopped(&self) {
        self.0.commands.closed().await;
    }

    /// Finishes the commit in flight, and hands the shards back.
    pub async fn stop(&self) {
        self.0.stop.cancel();
        self.stopped().await;
    }

    /// Hints of what has changed. A receiver that lags has missed some, and should look at everything.
    pub fn notices(&self) -> broadcast::Receiver<Notice> {
        self.0.notices.subscribe()
    }

    /// The key of the installation's certificate authority, which becomes `candidate` if there is none yet.
    pub async fn authority(&self, candidate: &[u8]) -> Result<Vec<u8>, Error> {
        self.0.journal.authority(candidate).await
    }

    async fn call<T>(&self, command: impl FnOnce(Reply<T>) -> Command) -> Result<T, Refusal> {
        let unsettled = "the database has not answered; the request may yet take effect";
        tokio::time::timeout(PATIENCE, self.call_patiently(command))
            .await
            .unwrap_or_else(|_| Err(Code::Unavailable.because(unsettled)))
    }

    async fn call_patiently<T>(&self, command: impl FnOnce(Reply<T>) -> Command) -> Result<T, Refusal> {
        let (reply, answer) = oneshot::channel();
        let _ = self.0.commands.send(command(reply)).await;
        answer.await.unwrap_or_else(|_| {
            Err(Code::Unavailable.because("the call was interrupted, and may or may not have taken effect"))
        })
    }
}

/// Runs.
impl Engine {
    /// Starts a template, as the API does.
    pub async fn start_template(&self, tenant: TenantId, request: StartRequest) -> Result<RunSummary, Refusal> {
        let StartRequest { template, name, input, wait } = request;
        if input.size() > limits::PAYLOAD {
            return Err(Code::TooLarge.because(limits::over_payload("the input")));
        }
        let template = tenant.name(template);
        let plan = self.template(&template).ok_or_else(|| {
            Code::NotFound.because(format!(
                "there is no valid template named {:?}",
                pawl_protocol::clipped(&template.name, limits::NAME)
            ))
        })?;
        let start = Start::new(plan, Some(template.name), input.clone(), &FieldPath::of("input"));
        let mut start = start.map_err(|problems| Code::Invalid.because(Problem::join(&problems)))?;
        if let Some(name) = name {
            start = start.named(name.into(), &input);
        }
        self.start(tenant, start, wait).await
    }

    /// Starts a run, or finds that the same request has. With `wait`, it answers when the run has ended.
    pub async fn start(&self, tenant: TenantId, start: Start, wait: bool) -> Result<RunSummary, Refusal> {
        start.name.as_deref().map_or(Ok(()), |name| check_name("run name", name))?;
        let command = |reply| Command::Start { tenant, start: Box::new(start), wait, reply };
        if wait { self.call_patiently(command).await } else { self.call(command).await }
    }

    /// Gives `input` to the latest run of `name`, provided that it is `only`, if that is given.
    pub async fn steer(&self, name: Name, only: Option<RunId>, input: Input) -> Result<RunSummary, Refusal> {
        check_name("run name", &name.name)?;
        self.call(|reply| Command::Steer { name, only, input, reply }).await
    }

    /// Sends a signal to the latest run of `name`, provided that it is `only`, if that is given.
    pub async fn signal(
        &self,
        name: Name,
        only: Option<RunId>,
        signal: &str,
        payload: Payload,
        key: Option<SignalKey>,
    ) -> Result<RunSummary, Refusal> {
        check_name("signal name", signal)?;
        if payload.size() > limits::PAYLOAD {
            return Err(Code::TooLarge.because(limits::over_payload("the signal")));
        }
        self.steer(name, only, Input::Signal { name: signal.into(), payload, key }).await
    }

    /// The latest run of `name`.
    pub async fn inspect(&self, name: Name) -> Result<Inspection, Refusal> {
        check_name("run name", &name.name)?;
        self.call(|reply| Command::Inspect { name, reply }).await
    }

    /// Waits for the latest run of `name` to end.
    pub async fn wait(&self, name: Name) -> Result<RunSummary, Refusal> {
        check_name("run name", &name.name)?;
        self.call_patiently(|reply| Command::Await { name, reply }).await
    }

    /// Rolls a run back to the step `target`, or with none retries it.
    pub async fn rewind(&self, name: Name, target: Option<String>) -> Result<RunSummary, Refusal> {
        let Inspection { view, plan, .. } = self.inspect(name.clone()).await?;
        let (mut history, mut next) = (Vec::new(), Some(0));
        while let Some(from) = next {
            let page = self.0.journal.history(name.tenant, view.id, from, PAGE as u64).await?;
            history.extend(page.0);
            next = page.1;
        }
        let rewind = tokio::task::spawn_blocking(move || match target {
            Some(target) => Rewind::rollback(&plan.plan, &history, &target),
            None => Rewind::retry(&plan.plan, &history),
        });
        let rewind = rewind.await.map_err(|_| Code::Conflict.because("the run's history cannot be replayed"))??;
        self.steer(name, Some(view.id), Input::Rewind(Box::new(rewind))).await
    }

    /// A page of the history of the latest run of `name`. `after` is an earlier page's `next`.
    pub async fn history(&self, name: Name, after: u64) -> Result<HistoryPage, Refusal> {
        let tenant = name.tenant;
        let Inspection { view, plan, .. } = self.inspect(name).await?;
        let (entries, next) = self.0.journal.history(tenant, view.id, after, 200).await?;
        Ok(HistoryPage { events: entries.iter().flat_map(|entry| describe(&plan.plan, entry)).collect(), next })
    }

    /// A page of runs, newest first.
    pub async fn list(&self, tenant: TenantId, filter: &ListFilter) -> Result<RunPage, Refusal> {
        filter.template.as_deref().map_or(Ok(()), |name| check_name("template name", name))?;
        let limit = filter.limit.unwrap_or(100).clamp(1, PAGE);
        let mut runs = self.0.journal.list(tenant, filter, limit + 1).await?;
        let next = (runs.len() > limit).then(|| runs[limit - 1].id);
        runs.truncate(limit);
        Ok(RunPage { runs, next })
    }

    /// The runs of `Workflow` resources that have not ended.
    pub async fn resource_runs(&self) -> Result<Vec<Name>, Refusal> {
        Ok(self.0.journal.resource_runs().await?)
    }
}

/// Workers and pods.
impl Engine {
    /// One exchange with a worker. One that has a `claim` may have that attempt and no other.
    pub async fn exchange(
        &self,
        queue: Name,
        claim: Option<AttemptId>,
        request: ExchangeRequest,
    ) -> Result<ExchangeReply, Refusal> {
        match request.token {
            Some(token) if token != self.0.token => {
                return Err(
                    Code::WrongInstallation.because("this worker's server token is that of another installation")
                );
            }
            None if !request.results.is_empty() || !request.holding.is_empty() => {
                return Err(Code::Invalid.because("`token` must be that of the reply that brought the tasks"));
            }
            _ if !(1..=2 * limits::NAME).contains(&request.worker.0.len()) => {
                return Err(Code::Invalid.because("`worker` is empty or too long"));
            }
            _ => {}
        }
        let tenant = queue.tenant;
        let mut reply = self.call(|reply| Command::Exchange { queue, claim, request, reply }).await?;
        // The owner has forgotten a result once it is recorded, so only history can tell a resent one from a stale one.
        for attempt in std::mem::take(&mut reply.refused) {
            if !self.0.journal.has_result(tenant, attempt).await? {
                reply.refused.push(attempt);
            }
        }
        Ok(reply)
    }

    /// The work on a queue. A [`Notice::Demand`] follows once that has grown and is more than `capacity`.
    ///
    /// From now on, workers on the `draining` hosts are given nothing new.
    pub async fn demand(&self, queue: Name, capacity: u64, draining: BTreeSet<String>) -> Result<Demand, Refusal> {
        self.call(|reply| Command::Demand { queue, capacity, draining, reply }).await
    }

    /// Gives up on the workers of `host`, which are known to be gone, without waiting for their leases.
    pub async fn dismiss(&self, host: String) -> Result<(), Refusal> {
        self.call(|reply| Command::Dismiss { host, reply }).await
    }

    /// What the pod of `attempt` is to be, if it needs one.
    pub async fn launch(&self, attempt: AttemptId) -> Result<Option<Launch>, Refusal> {
        self.call(|reply| Command::Launch { attempt, reply }).await
    }

    /// Every attempt that needs a pod.
    pub async fn launches(&self) -> Result<Vec<(TenantId, AttemptId)>, Refusal> {
        self.call(|reply| Command::Launches { reply }).await
    }

    /// Passes on what has become of the pod of `attempt`.
    pub async fn judge(&self, attempt: AttemptId, verdict: Verdict) -> Result<(), Refusal> {
        self.call(|reply| Command::Judge { attempt, verdict, reply }).await
    }
}

/// Tenants, templates and queues.
impl Engine {
    /// The tenant that has `namespace` now.
    pub fn tenant(&self, namespace: &str) -> Option<TenantId> {
        self.0.catalog.read().tenants.get(namespace).map(|(id, _)| *id)
    }

    /// The namespace of `tenant`, unless it is sealed.
    pub fn namespace(&self, tenant: TenantId) -> Option<Arc<str>> {
        let namespace = self.0.catalog.read().namespaces.get(&tenant).cloned();
        namespace.filter(|namespace| self.tenant(namespace) == Some(tenant))
    }

    /// The tenant of `namespace` in this life. An earlier life in the same cluster is sealed.
    pub async fn open_tenant(&self, namespace: &str, life: &Life) -> Result<TenantId, Refusal> {
        if let Some((id, _)) = self.0.catalog.read().tenants.get(namespace).filter(|(_, known)| known == life) {
            return Ok(*id);
        }
        check_name("namespace", namespace)?;
        let _writing = self.0.catalog_writer.lock().await;
        let id = self.0.journal.open_tenant(namespace, life).await?;
        let mut catalog = self.0.catalog.write();
        catalog.namespaces.insert(id, namespace.into());
        catalog.tenants.insert(namespace.into(), (id, life.clone()));
        Ok(id)
    }

    /// The life that `namespace` is known to be in.
    pub fn life(&self, namespace: &str) -> Option<Life> {
        self.0.catalog.read().tenants.get(namespace).map(|(_, life)| life.clone())
    }

    /// The namespaces that have a tenant.
    pub fn namespaces(&self) -> Vec<String> {
        self.0.catalog.read().tenants.keys().map(ToString::to_string).collect()
    }

    /// Seals the tenant of `namespace`, which is gone from `cluster`, unless it was last seen in another.
    pub async fn seal_tenant(&self, namespace: &str, cluster: &str) -> Result<(), Refusal> {
        let _writing = self.0.catalog_writer.lock().await;
        let Some((id, _)) =
            self.0.catalog.read().tenants.get(namespace).filter(|(_, life)| life.cluster == cluster).cloned()
        else {
            return Ok(());
        };
        self.0.journal.seal_tenant(id).await?;
        self.0.catalog.write().tenants.remove(namespace);
        Ok(())
    }

    /// Stores a plan, so that runs can begin from it.
    pub async fn store_plan(&self, tenant: TenantId, plan: Arc<Plan>) -> Result<StoredPlan, Refusal> {
        Ok(self.0.journal.store_plan(tenant, plan).await?)
    }

    /// The plan of a template.
    pub fn template(&self, name: &Name) -> Option<StoredPlan> {
        self.0.catalog.read().templates.get(name).cloned()
    }

    /// The names of all templates.
    pub fn templates(&self) -> Vec<Name> {
        self.0.catalog.read().templates.keys().cloned().collect()
    }

    /// Sets or removes a template. Runs keep the plan that they began with.
    pub async fn set_template(&self, name: Name, plan: Option<StoredPlan>) -> Result<(), Refusal> {
        let (_writing, tenant) = (self.0.catalog_writer.lock().await, name.tenant);
        let id = plan.as_ref().map(|plan| plan.id);
        if self.template(&name).map(|plan| plan.id) != id {
            self.0.journal.set_template(&name, id).await?;
            match plan {
                Some(plan) => self.0.catalog.write().templates.insert(name, plan),
                None => self.0.catalog.write().templates.remove(&name),
            };
            let _ = self.0.commands.send(Command::TemplateAdded).await;
            let _ = self.0.notices.send(Notice::Catalog(tenant));
        }
        Ok(())
    }

    /// The names of all queues.
    pub fn queues(&self) -> Vec<Name> {
        self.0.catalog.read().queues.iter().cloned().collect()
    }

    /// Records whether a queue exists. Its tasks wait either way.
    pub async fn set_queue(&self, name: Name, exists: bool) -> Result<(), Refusal> {
        let (_writing, tenant) = (self.0.catalog_writer.lock().await, name.tenant);
        if self.0.catalog.read().queues.contains(&name) != exists {
            self.0.journal.set_queue(&name, exists).await?;
            let mut catalog = self.0.catalog.write();
            let _ = if exists { catalog.queues.insert(name) } else { catalog.queues.remove(&name) };
            let _ = self.0.notices.send(Notice::Catalog(tenant));
        }
        Ok(())
    }
}

fn check_name(what: &str, name: &str) -> Result<(), Refusal> {
    limits::check_name(what, name).map_err(|why| Code::Invalid.because(why))
}
