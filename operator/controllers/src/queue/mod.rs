//! Gives each `TaskQueue` its pool, and sizes the pool to the backlog.

mod deployment;
mod sizing;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use futures::stream;
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::Pod;
use kube::api::{DeleteParams, Patch, PatchParams};
use kube::runtime::reflector::Store;
use kube::runtime::watcher;
use kube::{Api, ResourceExt};
use pawl_crds::queue::{CheckedQueue, Mode, QueueSpec, QueueStatus};
use pawl_crds::{QUEUE_LABEL, Spec, TaskQueue};
use pawl_engine::{Demand, Name, Notice};
use serde_json::{Value, json};
use tokio::time::Instant;

use crate::context::{Context, Key, during};
use crate::status::{Health, Published, Report};
use crate::work::{Again, Memos, Reconciler, drive, triggers, watch};
use crate::{Error, pod_spec};

/// How often a queue that has work or workers is looked at. Growth does not wait for this.
const POLL: Duration = Duration::from_secs(2);
const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";

struct Queues {
    context: Arc<Context>,
    store: Store<TaskQueue>,
    deployments: Store<Deployment>,
    pods: Store<Pod>,
    memos: Memos<Memo>,
}

#[derive(Default)]
struct Memo {
    published: Published,
    needs: sizing::Needs,
    /// The manifest that was last applied, and the generation that it made.
    applied: Option<(Value, Option<i64>)>,
    replicas: Option<u32>,
    draining: BTreeSet<String>,
}

fn queue_of(object: &impl ResourceExt) -> Option<Key> {
    Some(Key { namespace: object.namespace()?, name: object.labels().get(QUEUE_LABEL)?.clone() })
}

pub(crate) async fn run(context: Arc<Context>) {
    let ours = || watcher::Config::default().labels(QUEUE_LABEL);
    let (store, queue_events) = watch(Api::all(context.client.clone()), Default::default());
    let (deployments, deployment_events) = watch(Api::all(context.client.clone()), ours());
    let (pods, pod_events) = watch(Api::all(context.client.clone()), ours());
    let children = stream::select(triggers(deployment_events, queue_of), triggers(pod_events, queue_of));
    let triggers = stream::select(triggers(queue_events, |queue| Some(Key::of(queue))), children);
    drive(
        Queues { context: context.clone(), store, deployments, pods, memos: Memos::new() },
        &context.engine,
        triggers,
    )
    .await;
}

impl Reconciler for Queues {
    type Key = Key;

    async fn ready(&self) {
        let _ = tokio::join!(
            self.store.wait_until_ready(),
            self.deployments.wait_until_ready(),
            self.pods.wait_until_ready()
        );
    }

    async fn reconcile(&self, key: &Key) -> Result<Again, Error> {
        let Some(object) = key.find(&self.store) else {
            self.memos.forget(key);
            if let Some(name) = self.context.known_name(key) {
                self.context.engine.set_queue(name, false).await?;
            }
            return Ok(None);
        };
        self.memos.with(&*object, async |memo| self.serve(key, &object, memo).await).await
    }

    async fn all(&self) -> Result<Vec<Key>, Error> {
        Ok(self.context.keys(&self.store, self.context.engine.queues()))
    }

    fn concerned(&self, notice: Notice) -> Vec<Key> {
        let Notice::Demand(name) = notice else { return Vec::new() };
        self.context.key(&name).into_iter().collect()
    }
}

impl Queues {
    async fn serve(&self, key: &Key, object: &TaskQueue, memo: &mut Memo) -> Result<Again, Error> {
        let (engine, name) = (&self.context.engine, self.context.name(key).await?);
        engine.set_queue(name.clone(), true).await?;
        let checked = QueueSpec::check(&object.spec).and_then(|queue| {
            let problems = queue.cluster_problems(&key.name);
            if problems.is_empty() { Ok(queue) } else { Err(problems) }
        });
        let pool = Key { name: deployment::name(&key.name), ..key.clone() };
        let (report, demand) = match checked {
            // A pool that an earlier spec made goes on as it is.
            Err(problems) => (Report::invalid(problems), engine.demand(name, 0, BTreeSet::new()).await?),
            Ok(queue) if queue.mode == Mode::Pool => self.size(&pool, name, object, &queue, memo).await?,
            Ok(_) => {
                if pool.find(&self.deployments).is_some() {
                    let api = self.context.api::<Deployment>(&pool.namespace);
                    api.delete(&pool.name, &DeleteParams::background()).await.map_err(during("delete a pool"))?;
                }
                (memo.applied, memo.replicas) = (None, None);
                (
                    Report::new(Health::Ready, "External", "its workers run elsewhere"),
                    engine.demand(name, u64::MAX, BTreeSet::new()).await?,
                )
            }
        };
        let own = QueueStatus {
            ready: demand.ready,
            running: demand.running,
            workers: demand.hosts.len() as u64,
            replicas: memo.replicas.unwrap_or(0),
        };
        let is_at_rest = memo.replicas == Some(0) && own.ready + own.running + own.workers == 0;
        let postponed = memo.published.publish(&self.context, object, report.with(own)).await?;
        Ok(postponed.or((!is_at_rest).then_some(POLL)))
    }

    /// Brings a pool to the size that its backlog calls for.
    async fn size(
        &self,
        pool: &Key,
        name: Name,
        object: &TaskQueue,
        queue: &CheckedQueue,
        memo: &mut Memo,
    ) -> Result<(Report<()>, Demand), Error> {
        let existing = pool.find(&self.deployments);
        let current = memo.replicas.or(existing.as_deref().map(deployment::replicas)).unwrap_or(0);
        if memo.needs.is_empty() {
            memo.needs.record(Instant::now(), current);
        }
        let serving = current.saturating_sub(memo.draining.len() as u32);
        let capacity =
            if serving < queue.max_replicas { u64::from(serving) * u64::from(queue.slots) } else { u64::MAX };
        let demand = self.context.engine.demand(name.clone(), capacity, memo.draining.clone()).await?;
        let target = memo.needs.target(queue, demand.peak, Instant::now());

        let key = Key::of(object);
        let pods = self
            .pods
            .state_filter(|pod| queue_of(pod).as_ref() == Some(&key) && pod.metadata.deletion_timestamp.is_none());
        let names: Vec<_> = pods.iter().map(|pod| pod.name_any()).collect();
        let draining =
            sizing::spare(&names, &demand.hosts, &memo.draining, names.len().saturating_sub(target as usize));
        let mut hosts = demand.hosts.clone();
        if draining != memo.draining {
            // From this answer on they get no task, so those that it shows idle stay idle.
            hosts = self
                .context
                .engine
                .demand(name, u64::from(target) * u64::from(queue.slots), draining.clone())
                .await?
                .hosts;
            memo.draining = draining;
        }
        let (busy, drained): (Vec<_>, Vec<_>) =
            memo.draining.iter().partition(|pod| hosts.get(*pod).is_some_and(|tasks| *tasks > 0));
        let replicas = target.max(current.min(target + busy.len() as u32));
        if replicas < current {
            for pod in &pods {
                self.set_deletion_cost(pod, drained.contains(&&pod.name_any())).await?;
            }
        }

        let manifest = deployment::manifest(&self.context.workers, object, queue, replicas);
        let generation = existing.as_ref().and_then(|deployment| deployment.metadata.generation);
        if memo
            .applied
            .as_ref()
            .is_none_or(|(applied, made)| *applied != manifest || generation.is_none() || generation > *made)
        {
            let api = self.context.api::<Deployment>(&pool.namespace);
            match api.patch(&pool.name, &PatchParams::apply("pawl").force(), &Patch::Apply(&manifest)).await {
                Ok(applied) => memo.applied = Some((manifest, applied.metadata.generation)),
                Err(kube::Error::Api(status)) if matches!(status.code, 400 | 403 | 422) => {
                    return Ok((Report::new(Health::Stalled, "PoolRefused", status.message), demand));
                }
                Err(other) => return Err(during("apply a pool")(other)),
            }
        }
        memo.replicas = Some(replicas);

        let trouble = pods.iter().find_map(|pod| pod_spec::cannot_start(pod).or_else(|| pod_spec::unschedulable(pod)));
        let report = match trouble.or_else(|| deployment::failure(existing.as_ref()?)) {
            Some(why) => Report::new(Health::Reconciling, "WorkersCannotStart", why),
            None => Report::new(Health::Ready, "Ready", "its pool follows its backlog"),
        };
        Ok((report, demand))
    }

    /// Tells the ReplicaSet which pods to remove first. It is only a hint, so workers also drain on SIGTERM.
    async fn set_deletion_cost(&self, pod: &Pod, is_drained: bool) -> Result<(), Error> {
        if pod.annotations().contains_key(DELETION_COST) == is_drained {
            return Ok(());
        }
        let patch = Patch::Merge(json!({"metadata": {"annotations": {DELETION_COST: is_drained.then_some("-1000")}}}));
        match self
            .context
            .api::<Pod>(&pod.namespace().unwrap_or_default())
            .patch_metadata(&pod.name_any(), &PatchParams::default(), &patch)
            .await
        {
            Err(kube::Error::Api(status)) if status.is_not_found() => Ok(()),
            other => other.map(drop).map_err(during("mark a drained worker")),
        }
    }
}
