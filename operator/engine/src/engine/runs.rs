//! Starting, steering and reading runs.

use std::sync::Arc;

use pawl_core::check::{FieldPath, Problem};
use pawl_core::run::{Input, SignalKey, describe};
use pawl_protocol::{
    ApiError, Code, DeletedRuns, HistoryPage, LogPage, Payload, Requirement, RunId, RunPage,
    RunSummary, StartRequest, TraceParent, check_labels, limits,
};

use super::{Engine, check_name};
use crate::types::answer::Inspection;
use crate::types::filter::{ListFilter, LogFilter};
use crate::types::ids::{Name, Shard, TenantId};
use crate::types::request::Request;
use crate::types::start::Start;

const PAGE: usize = 1000;

#[expect(
    clippy::boxed_local,
    reason = "it names the type that an answer is to have"
)]
fn unboxed<T>(boxed: Box<T>) -> T {
    *boxed
}

impl Engine {
    /// Starts a template, as the API does.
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
        let plan = self
            .template(&template)
            .ok_or_else(|| ApiError::template_not_found(&template.name))?;
        let start = Start::new(
            plan,
            Some(template.name),
            input.clone(),
            &FieldPath::of("input"),
        );
        let mut start =
            start.map_err(|problems| Code::Invalid.with_message(Problem::join(&problems)))?;
        if let Some(name) = name {
            start = start.named(name.into(), &input);
        }
        self.start(
            tenant,
            Start {
                labels,
                trace,
                ..start
            },
            wait,
        )
        .await
    }

    /// Starts a run, or finds that the same request has. With `wait`, it answers when the run has ended.
    pub async fn start(
        &self,
        tenant: TenantId,
        start: Start,
        wait: bool,
    ) -> Result<RunSummary, ApiError> {
        let started = self.place(tenant, start, wait).await;
        if started
            .as_ref()
            .is_err_and(|refusal| refusal.code == Code::Overloaded)
        {
            self.0.metrics.refused.inc();
        }
        started
    }

    /// Gets a start to the owner of its name, choosing the name if it has none.
    async fn place(
        &self,
        tenant: TenantId,
        mut start: Start,
        wait: bool,
    ) -> Result<RunSummary, ApiError> {
        (start.is_first_attempt, start.by) = (start.name.is_none(), self.1.clone());
        let ask_as = |name: Arc<str>, start| Request::Start {
            name: tenant.name(name),
            start: Box::new(start),
            wait,
        };
        let send = async |request: &mut Request| {
            if wait {
                self.call_patiently(request).await
            } else {
                self.call(request).await
            }
            .map(unboxed)
        };
        if let Some(name) = start.name.clone() {
            check_name("run name", &name)?;
            return send(&mut ask_as(name, start)).await;
        }
        // The name is made up here, so that the request is safe to repeat to the next owner.
        let name_on = |shard: Shard| {
            shard
                .stamp(RunId(uuid::Uuid::now_v7()))
                .generated_name(start.template.as_deref().unwrap_or("run"))
                .into()
        };
        if let Some((shard, _guest)) =
            self.shard_beside(|| Some(tenant.name(start.plan.as_ref()?.first_queue()?)))
        {
            let mut request = ask_as(name_on(shard), start.clone());
            match send(&mut request).await {
                // Had it been asked more than once, one of the others might yet take effect.
                Err(refusal) if refusal.code == Code::Overloaded && request.is_first_attempt() => {}
                other => return other,
            }
        }
        send(&mut ask_as(name_on(self.any_shard()), start)).await
    }

    /// Gives `input` to the latest run of `name`, provided that it is `only`, if that is given.
    pub async fn apply_input(
        &self,
        name: Name,
        only: Option<RunId>,
        input: Input,
    ) -> Result<RunSummary, ApiError> {
        check_name("run name", &name.name)?;
        let input = self.1.iter().fold(input, |input, caller| {
            Input::By(caller.clone(), Box::new(input))
        });
        self.call(Request::ApplyInput { name, only, input })
            .await
            .map(unboxed)
    }

    /// Sends a signal to the latest run of `name`, provided that it is `only`, if that is given.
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
        self.apply_input(
            name,
            only,
            Input::Signal {
                name: signal.into(),
                payload,
                key,
            },
        )
        .await
    }

    /// The latest run of `name`.
    pub async fn inspect(&self, name: Name) -> Result<Inspection, ApiError> {
        check_name("run name", &name.name)?;
        self.call(Request::Inspect(name)).await.map(unboxed)
    }

    /// Waits for the latest run of `name` to end.
    pub async fn wait(&self, name: Name) -> Result<RunSummary, ApiError> {
        check_name("run name", &name.name)?;
        self.call_patiently(Request::Await(name)).await.map(unboxed)
    }

    /// Rolls a run back to the step `target`, or with none retries it.
    pub async fn rewind(&self, name: Name, target: Option<String>) -> Result<RunSummary, ApiError> {
        let Inspection { view, plan_id, .. } = self.inspect(name.clone()).await?;
        let (rewind, _) = self
            .0
            .store
            .rewind(name.tenant, view.id, plan_id, target)
            .await?;
        self.apply_input(name, Some(view.id), Input::Rewind(rewind?))
            .await
    }

    /// Deletes the ended runs that have had `name`, or `only` that one, with their histories, logs and files.
    pub async fn delete(&self, name: Name, only: Option<RunId>) -> Result<DeletedRuns, ApiError> {
        check_name("run name", &name.name)?;
        self.check_site()?;
        if self.0.store.is_open(&name, only).await? {
            return Err(Code::Conflict.with_message(format!(
                "run {} has not ended; cancel or terminate it first",
                name.name
            )));
        }
        let (ids, file_sets) = self.0.store.delete_runs(&name, only).await?;
        if ids.is_empty() {
            return Err(ApiError::run_not_found(&name.name));
        }
        self.call::<()>(Request::Forget(name.clone(), ids.clone()))
            .await?;
        self.sweep_files_now(file_sets).await?;
        Ok(DeletedRuns {
            name: name.name.to_string(),
            ids,
        })
    }

    /// Whether `run`, which was the run of the `Workflow` of this name, has been deleted and not yet released.
    pub async fn was_deleted(&self, name: &Name, run: RunId) -> Result<bool, ApiError> {
        Ok(self.0.store.was_deleted(name, run).await?)
    }

    /// A page of the history of the latest run of `name`. `after` is an earlier page's `next`.
    pub async fn history(
        &self,
        name: Name,
        after: u64,
        limit: Option<u32>,
    ) -> Result<HistoryPage, ApiError> {
        let tenant = name.tenant;
        let Inspection { view, plan_id, .. } = self.inspect(name).await?;
        let plan = self.plan(tenant, plan_id).await?;
        let rows = limit.unwrap_or(u32::MAX).clamp(1, 200);
        let (entries, next) = self
            .0
            .store
            .history(tenant, view.id, after, rows.into())
            .await?;
        Ok(HistoryPage {
            events: entries
                .iter()
                .flat_map(|entry| describe(&plan, entry))
                .collect(),
            next,
        })
    }

    /// A page of the logs of the latest run of `name`.
    pub async fn logs(&self, name: Name, filter: &LogFilter) -> Result<LogPage, ApiError> {
        let step = filter.step.as_deref();
        step.map_or(Ok(()), |step| check_name("step name", step))?;
        let tenant = name.tenant;
        let Inspection { view, plan_id, .. } = self.inspect(name).await?;
        let plan = self.plan(tenant, plan_id).await?;
        step.map_or(Ok(()), |step| plan.check_step(step))?;
        let (chunks, next) = self.0.store.logs(tenant, view.id, filter).await?;
        Ok(LogPage {
            ended: view.phase.has_ended() && chunks.is_empty(),
            chunks,
            next,
        })
    }

    /// A page of runs, newest first.
    pub async fn list(&self, tenant: TenantId, filter: &ListFilter) -> Result<RunPage, ApiError> {
        filter
            .template
            .as_deref()
            .map_or(Ok(()), |name| check_name("template name", name))?;
        let limit = filter.limit.unwrap_or(100).clamp(1, PAGE);
        let selector = Requirement::parse_all(filter.selector.as_deref().unwrap_or_default());
        let selector =
            selector.map_err(|why| Code::Invalid.with_message(format!("selector: {why}")))?;
        let mut runs = match &filter.search {
            // No name has one, and Postgres takes none.
            Some(search) if search.contains('\0') => Vec::new(),
            _ => {
                self.0
                    .store
                    .list(tenant, filter, &selector, limit + 1)
                    .await?
            }
        };
        let next = (runs.len() > limit).then(|| runs[limit - 1].id);
        runs.truncate(limit);
        Ok(RunPage { runs, next })
    }

    /// Lets an ended run expire, now that its `Workflow` is gone or knows that the run was deleted.
    pub async fn release(&self, tenant: TenantId, run: RunId) -> Result<(), ApiError> {
        Ok(self.0.store.release(tenant, run).await?)
    }

    /// The runs of `Workflow` resources, but those that have been released.
    pub async fn resource_runs(&self) -> Result<Vec<Name>, ApiError> {
        Ok(self.0.store.resource_runs().await?)
    }
}
