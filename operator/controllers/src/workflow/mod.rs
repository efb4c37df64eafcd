//! Gives each `Workflow` its run, and cancels the run when the resource is deleted.

mod report;

use std::sync::Arc;
use std::time::Duration;

use futures::{StreamExt, stream};
use k8s_openapi::api::core::v1::Namespace;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::core::PartialObjectMeta;
use kube::runtime::reflector::{ObjectRef, Store};
use kube::runtime::watcher;
use kube::{Api, ResourceExt};
use pawl_core::check::Problem;
use pawl_core::run::Input;
use pawl_crds::workflow::{CheckedWorkflow, WorkflowSpec};
use pawl_crds::{Spec, Workflow};
use pawl_engine::{ChangeNotification, Name};
use pawl_protocol::Reason;
use tracing::info;

use crate::attach::{self, Attachment, WorkflowRef};
use crate::context::{Context, ObjectKey};
use crate::error::{Error, failed_to};
use crate::object_state::ObjectStates;
use crate::reconciler::{Reconciler, RequeueAfter, run_reconciler, triggers, watch};
use crate::status::StatusWriter;

const CRD: &str = "workflows.pawl.dev";
/// How often a `Workflow` checks whether its name is free. A run that was started through the API
/// sends no notification when it ends.
const NAME_POLL: Duration = Duration::from_secs(2);

struct Workflows {
    context: Arc<Context>,
    store: Store<Workflow>,
    crd: Store<PartialObjectMeta<CustomResourceDefinition>>,
    states: ObjectStates<WorkflowState>,
}

#[derive(Default)]
struct WorkflowState {
    status_writer: StatusWriter,
    /// The generation of the spec in `checked`.
    generation: Option<i64>,
    checked: Option<Result<CheckedWorkflow, Vec<Problem>>>,
}

pub(crate) async fn run(context: Arc<Context>) {
    let (store, events) = watch(context.served(), Default::default());
    let (crd, crd_events) = watch(
        Api::all(context.client.clone()),
        watcher::Config::default().fields(&format!("metadata.name={CRD}")),
    );
    let triggers = stream::select(
        triggers(events, |workflow| Some(ObjectKey::of(workflow))),
        crd_events.filter_map(async |_| None),
    );
    run_reconciler(
        Workflows {
            context: context.clone(),
            store,
            crd,
            states: ObjectStates::new(),
        },
        &context.engine,
        triggers,
    )
    .await;
}

impl Workflows {
    fn crd_uid(&self) -> Result<String, Error> {
        self.crd
            .get(&ObjectRef::new(CRD))
            .and_then(|crd| crd.uid())
            .ok_or_else(|| Error::NotCached(CRD.to_owned()))
    }

    async fn sync(
        &self,
        key: &ObjectKey,
        workflow: &Workflow,
        state: &mut WorkflowState,
    ) -> Result<RequeueAfter, Error> {
        let engine = &self.context.engine;
        let name = self.context.name(key).await?;
        let resource = WorkflowRef {
            crd_uid: self.crd_uid()?,
            uid: workflow.uid().unwrap_or_default(),
            labels: workflow.labels().clone(),
        };
        if state.generation != workflow.metadata.generation {
            state.generation = workflow.metadata.generation;
            state.checked = None;
        }
        let checked = state
            .checked
            .get_or_insert_with(|| WorkflowSpec::check(&workflow.spec));

        let before = state.status_writer.current(workflow);
        let (report, requeue_after) = match (attach::latest(engine, &name).await, &*checked) {
            (Err(error), _) if error.reason == Some(Reason::Quarantined) => {
                (report::stalled("Quarantined", error.message, &before), None)
            }
            (Err(error), _) => return Err(error.into()),
            // A missing run is never started again, because that could repeat its side effects.
            (Ok(None), _) if before["runId"].is_string() && before["endedAt"].is_string() => {
                return self.report_deleted_run(&name, workflow, state).await;
            }
            (Ok(None), _) if before["runId"].is_string() => {
                let why = "the database has no record of its run; delete the Workflow and create \
                    it again to run it anew";
                (report::stalled("RunMissing", why.to_owned(), &before), None)
            }
            (Ok(found), Err(problems)) => (
                report::invalid(problems.clone(), found.filter(|run| resource.owns(run))),
                None,
            ),
            (Ok(found), Ok(spec)) => {
                let attachment = attach::attach(engine, &name, &resource, spec, found).await?;
                let requeue_after =
                    matches!(attachment, Attachment::NeedsName).then_some(NAME_POLL);
                (report::of(attachment, spec.ready_when), requeue_after)
            }
        };
        if report.finished == Some(true) {
            state.checked = None;
        }
        Ok(state
            .status_writer
            .publish(&self.context, workflow, report)
            .await?
            .or(requeue_after))
    }

    /// Removes the output and the error from the status of a Workflow whose ended run was deleted.
    ///
    /// If the run is missing for another reason, such as a restore, the status is kept, because it
    /// is the only record of the run.
    async fn report_deleted_run(
        &self,
        name: &Name,
        workflow: &Workflow,
        state: &mut WorkflowState,
    ) -> Result<RequeueAfter, Error> {
        let engine = &self.context.engine;
        let before = state.status_writer.current(workflow);
        let Ok(run) = serde_json::from_value(before["runId"].clone()) else {
            return Ok(None);
        };
        if !engine.runs().was_deleted(name, run).await? {
            return Ok(None);
        }
        let requeue_after = state
            .status_writer
            .publish(&self.context, workflow, report::deleted(&before))
            .await?;
        if requeue_after.is_none() {
            engine.runs().release(name.tenant, run).await?;
        }
        Ok(requeue_after)
    }

    /// Cancels the run of a deleted resource, and then lets the run expire.
    ///
    /// Cancelling undoes steps, and an expired run could be started again, so the cache is not
    /// trusted. A live read must find the resource gone while its CRD and namespace still exist.
    async fn handle_deletion(&self, key: &ObjectKey) -> Result<RequeueAfter, Error> {
        let engine = &self.context.engine;
        let client = &self.context.client;
        let Some(name) = self.context.known_name(key) else {
            return Ok(None);
        };
        let Some(run) = attach::latest(engine, &name).await? else {
            return Ok(None);
        };
        let Some(resource) = run.origin.resource.as_deref().and_then(WorkflowRef::parse) else {
            return Ok(None);
        };
        let has_ended = run.view.phase.has_ended();
        if has_ended && self.crd_uid().ok().as_ref() != Some(&resource.crd_uid) {
            return Ok(None);
        }

        let live = self
            .context
            .api::<Workflow>(&key.namespace)
            .get_metadata_opt(&key.name)
            .await
            .map_err(failed_to("look for a Workflow"))?;
        if live.is_some() {
            return Ok(None);
        }
        let crds = Api::<CustomResourceDefinition>::all(client.clone());
        let namespaces = Api::<Namespace>::all(client.clone());
        let (crd, namespace) = tokio::try_join!(
            crds.get_metadata_opt(CRD),
            namespaces.get_metadata_opt(&key.namespace)
        )
        .map_err(failed_to("look for a Workflow's CRD and namespace"))?;
        let live_uid =
            |meta: kube::api::ObjectMeta| meta.uid.filter(|_| meta.deletion_timestamp.is_none());
        let is_same_namespace = namespace
            .and_then(|namespace| live_uid(namespace.metadata))
            .is_some_and(|uid| {
                engine
                    .catalog()
                    .namespace_uid(&key.namespace)
                    .is_some_and(|known| known.uid == uid)
            });
        let is_deleted = is_same_namespace
            && crd.and_then(|crd| live_uid(crd.metadata)) == Some(resource.crd_uid);
        if is_deleted && has_ended {
            engine.runs().release(name.tenant, run.view.id).await?;
        } else if is_deleted {
            attach::apply_input(
                engine,
                &name,
                run.view.id,
                Input::Cancel("its Workflow was deleted".to_owned()),
            )
            .await?;
        } else if !has_ended {
            info!(
                namespace = key.namespace,
                run = key.name,
                "a run is orphaned: its Workflow went with its namespace, CRD or cluster"
            );
        }
        Ok(None)
    }
}

impl Reconciler for Workflows {
    type Key = ObjectKey;

    async fn ready(&self) {
        let _ = tokio::join!(self.store.wait_until_ready(), self.crd.wait_until_ready());
    }

    async fn reconcile(&self, key: &ObjectKey) -> Result<RequeueAfter, Error> {
        match key.find(&self.store) {
            Some(workflow) => {
                self.states
                    .with(&*workflow, async |state| {
                        self.sync(key, &workflow, state).await
                    })
                    .await
            }
            None => {
                self.states.forget(key);
                self.handle_deletion(key).await
            }
        }
    }

    async fn all(&self) -> Result<Vec<ObjectKey>, Error> {
        Ok(self.context.keys(
            &self.store,
            self.context.engine.runs().resource_runs().await?,
        ))
    }

    fn keys_for(&self, notification: ChangeNotification) -> Vec<ObjectKey> {
        match notification {
            ChangeNotification::Run(name) => self.context.key(&name).into_iter().collect(),
            ChangeNotification::Catalog(tenant) => {
                self.context.keys_within(tenant, &self.store, |workflow| {
                    workflow
                        .status
                        .value()
                        .is_ok_and(|status| status["endedAt"].is_null())
                })
            }
            _ => Vec::new(),
        }
    }
}
