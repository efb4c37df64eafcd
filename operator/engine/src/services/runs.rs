//! Starts, controls and reads runs.

use std::sync::Arc;

use pawl_core::check::{FieldPath, Problem};
use pawl_core::run::{Input, SignalKey, describe};
use pawl_protocol::{
    ApiError, Code, DeletedRuns, HistoryPage, LogPage, Payload, Requirement, RunId, RunPage,
    RunSummary, StartRequest, TraceParent, check_labels, limits,
};
use prometheus_client::metrics::counter::Counter;

use crate::cluster::channels::Observer;
use crate::cluster::router::Router;
use crate::services::files::FileService;
use crate::services::names::check_name;
use crate::store::connection::Store;
use crate::types::answer::Inspection;
use crate::types::catalog::Catalog;
use crate::types::filter::{ListFilter, LogFilter};
use crate::types::ids::{Name, Shard, TenantId};
use crate::types::request::Request;
use crate::types::start::Start;

const DEFAULT_RUNS_PER_PAGE: usize = 100;
const MAX_RUNS_PER_PAGE: usize = 1000;
const MAX_HISTORY_ROWS_PER_PAGE: u32 = 200;

/// The operations on runs. Changes go through the run's owner, and long reads go straight to the
/// database.
#[derive(Clone)]
pub struct RunService {
    shared: Arc<Shared>,
    /// History records this as the source of starts and inputs.
    caller: Option<Arc<str>>,
}

/// The dependencies that the services of all callers have in common.
struct Shared {
    router: Arc<Router>,
    store: Store,
    catalog: Observer<Arc<Catalog>>,
    files: Arc<FileService>,
    refused_starts: Counter,
}

#[expect(
    clippy::boxed_local,
    reason = "the parameter's type selects the kind of answer"
)]
fn unboxed<T>(boxed: Box<T>) -> T {
    *boxed
}

impl RunService {
    pub(crate) fn new(
        router: Arc<Router>,
        store: Store,
        catalog: Observer<Arc<Catalog>>,
        files: Arc<FileService>,
        refused_starts: Counter,
    ) -> Self {
        Self {
            shared: Arc::new(Shared {
                router,
                store,
                catalog,
                files,
                refused_starts,
            }),
            caller: None,
        }
    }

    pub(crate) fn acting_for(&self, caller: Option<Arc<str>>) -> Self {
        Self {
            shared: self.shared.clone(),
            caller,
        }
    }

    /// Validates an API request, and starts a run of its template.
    pub async fn start_template(
        &self,
        tenant: TenantId,
        request: StartRequest,
        trace: Option<TraceParent>,
    ) -> Result<RunSummary, ApiError> {
        let StartRequest {
            template,
            name,
            input,
            labels,
            wait,
        } = request;
        check_labels(&labels)
            .map_err(|why| Code::Invalid.with_message(format!("labels: {why}")))?;
        if input.size() > limits::PAYLOAD {
            return Err(Code::TooLarge.with_message(limits::over_payload("the input")));
        }
        let template = tenant.name(template);
        let plan = self.shared.catalog.borrow().template(&template);
        let plan = plan.ok_or_else(|| ApiError::template_not_found(&template.name))?;
        let mut start = Start::new(
            plan,
            Some(template.name),
            input.clone(),
            &FieldPath::of("input"),
        )
        .map_err(|problems| Code::Invalid.with_message(Problem::join(&problems)))?;
        if let Some(name) = name {
            start = start.named(name.into(), &input);
        }
        start.labels = labels;
        start.trace = trace;
        self.start(tenant, start, wait).await
    }

    /// Starts a run, or finds the run that the same request has started. With `wait`, it returns
    /// when the run has ended.
    pub async fn start(
        &self,
        tenant: TenantId,
        start: Start,
        wait: bool,
    ) -> Result<RunSummary, ApiError> {
        let started = self.send_start(tenant, start, wait).await;
        if started
            .as_ref()
            .is_err_and(|error| error.code == Code::Overloaded)
        {
            self.shared.refused_starts.inc();
        }
        started
    }

    /// Sends a start to the owner of its name. For a run with no name, it first chooses a shard and
    /// generates a name.
    async fn send_start(
        &self,
        tenant: TenantId,
        mut start: Start,
        wait: bool,
    ) -> Result<RunSummary, ApiError> {
        let router = &self.shared.router;
        start.is_first_attempt = start.name.is_none();
        start.by = self.caller.clone();
        let request_for = |name: Arc<str>, start| Request::Start {
            name: tenant.name(name),
            start: Box::new(start),
            wait,
        };
        let send = async |request: &mut Request| {
            if wait {
                router.call_without_timeout(request).await
            } else {
                router.call(request).await
            }
            .map(unboxed)
        };
        if let Some(name) = start.name.clone() {
            check_name("run name", &name)?;
            return send(&mut request_for(name, start)).await;
        }
        // The name is generated before the request is sent, so that the request is safe to repeat
        // to the next owner.
        let name_on = |shard: Shard| {
            shard
                .stamp(RunId(uuid::Uuid::now_v7()))
                .generated_name(start.template.as_deref().unwrap_or("run"))
                .into()
        };
        let first_queue = || Some(tenant.name(start.plan.as_ref()?.first_queue()?));
        if let Some((shard, _permit)) = router.colocated_shard(first_queue) {
            let mut request = request_for(name_on(shard), start.clone());
            match send(&mut request).await {
                // A start that was sent more than once may still take effect there, so it must not
                // also start here.
                Err(error) if error.code == Code::Overloaded && request.is_first_attempt() => {}
                other => return other,
            }
        }
        send(&mut request_for(name_on(router.any_shard()), start)).await
    }

    /// Gives `input` to the latest run of `name`. If `only` is set, that run must have this id.
    pub async fn apply_input(
        &self,
        name: Name,
        only: Option<RunId>,
        input: Input,
    ) -> Result<RunSummary, ApiError> {
        check_name("run name", &name.name)?;
        let input = match &self.caller {
            Some(caller) => Input::By(caller.clone(), Box::new(input)),
            None => input,
        };
        let request = Request::ApplyInput { name, only, input };
        self.shared.router.call(request).await.map(unboxed)
    }

    /// Sends a signal to the latest run of `name`. If `only` is set, that run must have this id.
    pub async fn signal(
        &self,
        name: Name,
        only: Option<RunId>,
        signal: &str,
        payload: Payload,
        key: Option<SignalKey>,
    ) -> Result<RunSummary, ApiError> {
        check_name("signal name", signal)?;
        if payload.size() > limits::PAYLOAD {
            return Err(Code::TooLarge.with_message(limits::over_payload("the signal")));
        }
        let input = Input::Signal {
            name: signal.into(),
            payload,
            key,
        };
        self.apply_input(name, only, input).await
    }

    /// The current state of the latest run of `name`.
    pub async fn inspect(&self, name: Name) -> Result<Inspection, ApiError> {
        check_name("run name", &name.name)?;
        self.shared
            .router
            .call(Request::Inspect(name))
            .await
            .map(unboxed)
    }

    /// Waits for the latest run of `name` to end.
    pub async fn wait(&self, name: Name) -> Result<RunSummary, ApiError> {
        check_name("run name", &name.name)?;
        let request = Request::Await(name);
        self.shared
            .router
            .call_without_timeout(request)
            .await
            .map(unboxed)
    }

    /// Rolls a run back to the step `target`. With no target, it retries the run.
    pub async fn rewind(&self, name: Name, target: Option<String>) -> Result<RunSummary, ApiError> {
        let store = &self.shared.store;
        let Inspection { view, plan_id, .. } = self.inspect(name.clone()).await?;
        let (rewind, _) = store.rewind(name.tenant, view.id, plan_id, target).await?;
        self.apply_input(name, Some(view.id), Input::Rewind(rewind?))
            .await
    }

    /// Deletes the ended runs that have had `name`, with their histories, logs and files. If `only`
    /// is set, no other run is deleted.
    pub async fn delete(&self, name: Name, only: Option<RunId>) -> Result<DeletedRuns, ApiError> {
        let Shared {
            router,
            store,
            files,
            ..
        } = &*self.shared;
        check_name("run name", &name.name)?;
        router.check_site()?;
        if store.is_open(&name, only).await? {
            return Err(Code::Conflict.with_message(format!(
                "run {} has not ended; cancel or terminate it first",
                name.name
            )));
        }
        let (ids, file_sets) = store.delete_runs(&name, only).await?;
        if ids.is_empty() {
            return Err(ApiError::run_not_found(&name.name));
        }
        router
            .call::<()>(Request::Forget(name.clone(), ids.clone()))
            .await?;
        files.sweep_now(file_sets).await?;
        Ok(DeletedRuns {
            name: name.name.to_string(),
            ids,
        })
    }

    /// Returns true if `run`, the run of the `Workflow` called `name`, has been deleted and not yet
    /// released.
    pub async fn was_deleted(&self, name: &Name, run: RunId) -> Result<bool, ApiError> {
        Ok(self.shared.store.was_deleted(name, run).await?)
    }

    /// A page of the history of the latest run of `name`. `after` is the `next` of an earlier page.
    pub async fn history(
        &self,
        name: Name,
        after: u64,
        limit: Option<u32>,
    ) -> Result<HistoryPage, ApiError> {
        let store = &self.shared.store;
        let tenant = name.tenant;
        let Inspection { view, plan_id, .. } = self.inspect(name).await?;
        let plan = store.plan(tenant, plan_id).await?.plan;
        let rows = limit
            .unwrap_or(u32::MAX)
            .clamp(1, MAX_HISTORY_ROWS_PER_PAGE);
        let (entries, next) = store.history(tenant, view.id, after, rows.into()).await?;
        let events = entries.iter().flat_map(|entry| describe(&plan, entry));
        Ok(HistoryPage {
            events: events.collect(),
            next,
        })
    }

    /// A page of the logs of the latest run of `name`.
    pub async fn logs(&self, name: Name, filter: &LogFilter) -> Result<LogPage, ApiError> {
        if let Some(step) = &filter.step {
            check_name("step name", step)?;
        }
        let store = &self.shared.store;
        let tenant = name.tenant;
        let Inspection { view, plan_id, .. } = self.inspect(name).await?;
        let plan = store.plan(tenant, plan_id).await?.plan;
        if let Some(step) = &filter.step {
            plan.check_step(step)?;
        }
        let (chunks, next) = store.logs(tenant, view.id, filter).await?;
        Ok(LogPage {
            ended: view.phase.has_ended() && chunks.is_empty(),
            chunks,
            next,
        })
    }

    /// A page of runs, newest first.
    pub async fn list(&self, tenant: TenantId, filter: &ListFilter) -> Result<RunPage, ApiError> {
        if let Some(template) = &filter.template {
            check_name("template name", template)?;
        }
        let store = &self.shared.store;
        let limit = filter
            .limit
            .unwrap_or(DEFAULT_RUNS_PER_PAGE)
            .clamp(1, MAX_RUNS_PER_PAGE);
        let selector = Requirement::parse_all(filter.selector.as_deref().unwrap_or_default())
            .map_err(|why| Code::Invalid.with_message(format!("selector: {why}")))?;
        let mut runs = match &filter.search {
            // No name contains a NUL, and Postgres rejects text that does.
            Some(search) if search.contains('\0') => Vec::new(),
            _ => store.list(tenant, filter, &selector, limit + 1).await?,
        };
        let next = (runs.len() > limit).then(|| runs[limit - 1].id);
        runs.truncate(limit);
        Ok(RunPage { runs, next })
    }

    /// Lets an ended run expire, now that its `Workflow` is gone or knows that the run was deleted.
    pub async fn release(&self, tenant: TenantId, run: RunId) -> Result<(), ApiError> {
        Ok(self.shared.store.release(tenant, run).await?)
    }

    /// The names of the runs that belong to a `Workflow` resource and have not been released.
    pub async fn resource_runs(&self) -> Result<Vec<Name>, ApiError> {
        Ok(self.shared.store.resource_runs().await?)
    }
}
