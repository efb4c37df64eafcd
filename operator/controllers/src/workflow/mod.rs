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

use crate::Error;
use crate::attach::{self, Attachment, Resource};
use crate::context::{Context, Key, during};
use crate::memos::Memos;
use crate::status::Published;
use crate::work::{Again, Reconciler, drive, triggers, watch};

const CRD: &str = "workflows.pawl.dev";
/// A run that a call started sends no notice when it ends, so a `Workflow` that wants its name must look.
const NAME_POLL: Duration = Duration::from_secs(2);

struct Workflows {
    context: Arc<Context>,
    store: Store<Workflow>,
    crd: Store<PartialObjectMeta<CustomResourceDefinition>>,
    memos: Memos<Memo>,
}

#[derive(Default)]
struct Memo {
    published: Published,
    /// The generation that `checked` is of.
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
        triggers(events, |workflow| Some(Key::of(workflow))),
        crd_events.filter_map(async |_| None),
    );
    drive(
        Workflows {
            context: context.clone(),
            store,
            crd,
            memos: Memos::new(),
        },
        &context.engine,
        triggers,
    )
    .await;
}

impl Workflows {
    fn home(&self) -> Result<String, Error> {
        self.crd
            .get(&ObjectRef::new(CRD))
            .and_then(|crd| crd.uid())
            .ok_or_else(|| Error::Unseen(CRD.to_owned()))
    }

    async fn follow(
        &self,
        key: &Key,
        workflow: &Workflow,
        memo: &mut Memo,
    ) -> Result<Again, Error> {
        let (engine, name) = (&self.context.engine, self.context.name(key).await?);
        let resource = Resource {
            home: self.home()?,
            uid: workflow.uid().unwrap_or_default(),
            labels: workflow.labels().clone(),
        };
        if memo.generation != workflow.metadata.generation {
            (memo.generation, memo.checked) = (workflow.metadata.generation, None);
        }
        let checked = memo
            .checked
            .get_or_insert_with(|| WorkflowSpec::check(&workflow.spec));

        let before = memo.published.current(workflow);
        let (report, again) = match (attach::latest(engine, &name).await, &*checked) {
            (Err(refusal), _) if refusal.reason == Some(Reason::Quarantined) => (
                report::stalled("Quarantined", refusal.message, &before),
                None,
            ),
            (Err(refusal), _) => return Err(refusal.into()),
            // Starting afresh could charge someone twice.
            (Ok(None), _) if before["runId"].is_string() && before["endedAt"].is_string() => {
                return self.note_deletion(&name, workflow, memo).await;
            }
            (Ok(None), _) if before["runId"].is_string() => {
                let why = "the database has no record of its run; delete the Workflow and create it again to run it anew";
                (report::stalled("RunMissing", why.to_owned(), &before), None)
            }
            (Ok(found), Err(problems)) => (
                report::invalid(problems.clone(), found.filter(|run| resource.owns(run))),
                None,
            ),
            (Ok(found), Ok(spec)) => {
                let attachment = attach::attach(engine, &name, &resource, spec, found).await?;
                let again = matches!(attachment, Attachment::NeedsName).then_some(NAME_POLL);
                (report::of(attachment, spec.ready_when), again)
            }
        };
        if report.finished == Some(true) {
            memo.checked = None;
        }
        Ok(memo
            .published
            .publish(&self.context, workflow, report)
            .await?
            .or(again))
    }

    /// Takes the output and the error out of the status of a Workflow whose ended run has been deleted.
    ///
    /// If the run is missing for another reason, such as a restore, the status is all that is left of it, and stays.
    async fn note_deletion(
        &self,
        name: &Name,
        workflow: &Workflow,
        memo: &mut Memo,
    ) -> Result<Again, Error> {
        let (engine, before) = (&self.context.engine, memo.published.current(workflow));
        let Ok(run) = serde_json::from_value(before["runId"].clone()) else {
            return Ok(None);
        };
        if !engine.was_deleted(name, run).await? {
            return Ok(None);
        }
        let again = memo
            .published
            .publish(&self.context, workflow, report::deleted(&before))
            .await?;
        if again.is_none() {
            engine.release(name.tenant, run).await?;
        }
        Ok(again)
    }

    /// Cancels the run of a deleted resource, and then lets it expire. Cancel runs undo, and a run that is forgotten
    /// could run again, so it takes a live read that finds the resource gone while its CRD and namespace stand.
    async fn let_go(&self, key: &Key) -> Result<Again, Error> {
        let (engine, client) = (&self.context.engine, &self.context.client);
        let Some(name) = self.context.known_name(key) else {
            return Ok(None);
        };
        let Some(run) = attach::latest(engine, &name).await? else {
            return Ok(None);
        };
        let Some(resource) = run.origin.resource.as_deref().and_then(Resource::parse) else {
            return Ok(None);
        };
        let has_ended = run.view.phase.has_ended();
        if has_ended && self.home().ok().as_ref() != Some(&resource.home) {
            return Ok(None);
        }

        let live = self
            .context
            .api::<Workflow>(&key.namespace)
            .get_metadata_opt(&key.name)
            .await
            .map_err(during("look for a Workflow"))?;
        if live.is_some() {
            return Ok(None);
        }
        let (crds, namespaces) = (
            Api::<CustomResourceDefinition>::all(client.clone()),
            Api::<Namespace>::all(client.clone()),
        );
        let (crd, namespace) = tokio::try_join!(
            crds.get_metadata_opt(CRD),
            namespaces.get_metadata_opt(&key.namespace)
        )
        .map_err(during("look for a Workflow's CRD and namespace"))?;
        let standing =
            |meta: kube::api::ObjectMeta| meta.uid.filter(|_| meta.deletion_timestamp.is_none());
        let is_same_life = namespace
            .and_then(|namespace| standing(namespace.metadata))
            .is_some_and(|uid| {
                engine
                    .life(&key.namespace)
                    .is_some_and(|life| life.uid == uid)
            });
        let is_deleted =
            is_same_life && crd.and_then(|crd| standing(crd.metadata)) == Some(resource.home);
        if is_deleted && has_ended {
            engine.release(name.tenant, run.view.id).await?;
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
    type Key = Key;

    async fn ready(&self) {
        let _ = tokio::join!(self.store.wait_until_ready(), self.crd.wait_until_ready());
    }

    async fn reconcile(&self, key: &Key) -> Result<Again, Error> {
        match key.find(&self.store) {
            Some(workflow) => {
                self.memos
                    .with(&*workflow, async |memo| {
                        self.follow(key, &workflow, memo).await
                    })
                    .await
            }
            None => {
                self.memos.forget(key);
                self.let_go(key).await
            }
        }
    }

    async fn all(&self) -> Result<Vec<Key>, Error> {
        Ok(self
            .context
            .keys(&self.store, self.context.engine.resource_runs().await?))
    }

    fn concerned(&self, notification: ChangeNotification) -> Vec<Key> {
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
