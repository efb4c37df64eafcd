//! Grows and shrinks a pool.

use std::collections::BTreeSet;
use std::sync::Arc;

use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::Pod;
use kube::ResourceExt;
use kube::api::{DeleteParams, Patch, PatchParams};
use kube::runtime::reflector::Store;
use pawl_crds::queue::CheckedQueue;
use pawl_crds::{QUEUE_LABEL, TaskQueue};
use pawl_engine::{Demand, Name};
use serde_json::{Value, json};
use tokio::time::Instant;

use super::{deployment, sizing};
use crate::context::{Context, ObjectKey};
use crate::error::{Error, failed_to};
use crate::pod_state;
use crate::status::{Health, StatusReport};

const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";

/// The state of one pool between reconciles.
#[derive(Default)]
pub(super) struct PoolState {
    size_history: sizing::SizeHistory,
    /// The manifest that was last applied, and the generation that it made.
    applied: Option<(Value, Option<i64>)>,
    /// The size that was last applied, which the cache may not show yet.
    pub replicas: Option<u32>,
    draining: BTreeSet<String>,
    /// The queue's last generation whose workers have started. Later scaling of that generation
    /// does not make the queue unready.
    rolled_out_generation: Option<i64>,
}

/// Manages the Deployments of the queues that have `mode: Pool`.
pub(super) struct Pools {
    context: Arc<Context>,
    deployments: Store<Deployment>,
    pods: Store<Pod>,
}

impl Pools {
    pub(super) fn new(
        context: Arc<Context>,
        deployments: Store<Deployment>,
        pods: Store<Pod>,
    ) -> Self {
        Self {
            context,
            deployments,
            pods,
        }
    }

    /// Waits until the caches have synced.
    pub(super) async fn ready(&self) {
        let _ = tokio::join!(
            self.deployments.wait_until_ready(),
            self.pods.wait_until_ready()
        );
    }

    /// Deletes the pool of `queue`, if there is one.
    pub(super) async fn remove(&self, queue: &ObjectKey) -> Result<(), Error> {
        let pool = ObjectKey {
            name: deployment::name(&queue.name),
            ..queue.clone()
        };
        if pool.find(&self.deployments).is_some() {
            let api = self.context.api::<Deployment>(&pool.namespace);
            api.delete(&pool.name, &DeleteParams::background())
                .await
                .map_err(failed_to("delete a pool"))?;
        }
        Ok(())
    }

    /// Updates a pool to match its queue's spec, and scales it to the backlog.
    pub(super) async fn reconcile(
        &self,
        name: Name,
        object: &TaskQueue,
        queue: &CheckedQueue,
        secret: Option<&str>,
        pool: &mut PoolState,
    ) -> Result<(StatusReport<()>, Demand), Error> {
        let key = ObjectKey::of(object);
        let deployment = ObjectKey {
            name: deployment::name(&key.name),
            ..key.clone()
        };
        let existing = deployment.find(&self.deployments);
        let observed = existing.as_deref().map(deployment::replicas);
        let pods = self.pods.state_filter(|pod| {
            pod.labels().get(QUEUE_LABEL) == Some(&key.name)
                && pod.metadata.namespace.as_ref() == Some(&key.namespace)
                && pod.metadata.deletion_timestamp.is_none()
                && !pod_state::has_ended(pod)
        });
        let (replicas, demand) = if queue.is_scaled_outside {
            pool.draining.clear();
            (
                None,
                self.context
                    .engine
                    .workers()
                    .demand(name.clone(), u64::MAX, BTreeSet::new())
                    .await?,
            )
        } else {
            let current = pool.replicas.or(observed).unwrap_or(0);
            self.size(name.clone(), queue, &pods, current, pool)
                .await
                .map(|(replicas, demand)| (Some(replicas), demand))?
        };
        self.expire_dead_workers(&deployment, name, &demand).await?;

        let manifest = deployment::manifest(&self.context.workers, object, queue, secret, replicas);
        let generation = existing
            .as_ref()
            .and_then(|deployment| deployment.metadata.generation);
        if pool.applied.as_ref().is_none_or(|(applied, made)| {
            *applied != manifest || generation.is_none() || generation > *made
        }) {
            let api = self.context.api::<Deployment>(&key.namespace);
            match api
                .patch(
                    &deployment.name,
                    &PatchParams::apply("pawl").force(),
                    &Patch::Apply(&manifest),
                )
                .await
            {
                Ok(applied) => pool.applied = Some((manifest, applied.metadata.generation)),
                Err(kube::Error::Api(status)) if matches!(status.code, 400 | 403 | 422) => {
                    return Ok((
                        StatusReport::new(Health::Stalled, "PoolRefused", status.message),
                        demand,
                    ));
                }
                Err(other) => return Err(failed_to("apply a pool")(other)),
            }
        }
        pool.replicas = replicas.or(observed);

        let start_error = pods
            .iter()
            .find_map(|pod| pod_state::cannot_start(pod).or_else(|| pod_state::unschedulable(pod)));
        let mut start_error = start_error.or_else(|| deployment::failure(existing.as_ref()?));
        if let (None, Some(pod)) = (&start_error, pods.first()) {
            start_error = pod_state::warning(&self.context, pod).await?;
        }
        let applied = pool
            .applied
            .as_ref()
            .and_then(|(_, generation)| *generation);
        if queue.is_scaled_outside
            || queue.min_replicas == 0
            || existing.is_some_and(|existing| {
                deployment::has_rolled_out(&existing, applied, queue.min_replicas)
            })
        {
            pool.rolled_out_generation = object.metadata.generation;
        }
        let report = match start_error {
            Some(why) => StatusReport::new(Health::Reconciling, "WorkersCannotStart", why),
            None if pool.rolled_out_generation != object.metadata.generation => StatusReport::new(
                Health::Reconciling,
                "WorkersStarting",
                "waiting for its pool's least number of workers",
            ),
            None if queue.is_scaled_outside => {
                StatusReport::new(Health::Ready, "Ready", "its pool is scaled from outside")
            }
            None => StatusReport::new(Health::Ready, "Ready", "its pool follows its backlog"),
        };
        Ok((report, demand))
    }

    /// Returns the next size for a pool of `current` replicas. A pool shrinks only by pods that
    /// have drained.
    async fn size(
        &self,
        name: Name,
        queue: &CheckedQueue,
        pods: &[Arc<Pod>],
        current: u32,
        pool: &mut PoolState,
    ) -> Result<(u32, Demand), Error> {
        if pool.size_history.is_empty() {
            pool.size_history.record(Instant::now(), current);
        }
        let engine = &self.context.engine;
        let slots = u64::from(queue.slots);
        let serving = current.saturating_sub(pool.draining.len() as u32);
        let capacity = if serving < queue.max_replicas {
            u64::from(serving) * slots
        } else {
            u64::MAX
        };
        let mut demand = engine
            .workers()
            .demand(name.clone(), capacity, pool.draining.clone())
            .await?;
        let target = pool.size_history.target(queue, demand.peak, Instant::now());

        let names: Vec<_> = pods.iter().map(|pod| pod.name_any()).collect();
        let draining = sizing::pods_to_drain(
            &names,
            &demand.hosts,
            &pool.draining,
            names.len().saturating_sub(target as usize),
        );
        if draining != pool.draining {
            // Draining pods get no task after this call, so the pods that it shows as idle stay
            // idle.
            demand.hosts = engine
                .workers()
                .demand(name, u64::from(target) * slots, draining.clone())
                .await?
                .hosts;
            pool.draining = draining;
        }
        let (busy, drained): (Vec<_>, Vec<_>) = pool
            .draining
            .iter()
            .partition(|pod| demand.hosts.get(*pod).is_some_and(|tasks| *tasks > 0));
        let replicas = target.max(current.min(target + busy.len() as u32));
        if replicas < current {
            for pod in pods {
                self.set_deletion_cost(pod, drained.contains(&&pod.name_any()))
                    .await?;
            }
        }
        Ok((replicas, demand))
    }

    /// Frees the tasks of pods that no longer run. The tasks of a Temporal SDK would otherwise wait
    /// for their timeouts.
    async fn expire_dead_workers(
        &self,
        deployment: &ObjectKey,
        queue: Name,
        demand: &Demand,
    ) -> Result<(), Error> {
        // Kubernetes truncates a generated name before its last five characters.
        let prefix = format!("{}-", deployment.name);
        let is_pods_name = |host: &str| match host.len() {
            63 => host.starts_with(&prefix[..prefix.len().min(58)]),
            _ => host
                .strip_prefix(&prefix)
                .is_some_and(|rest| rest.matches('-').count() == 1),
        };
        for (host, _) in demand
            .hosts
            .iter()
            .filter(|(host, tasks)| **tasks > 0 && is_pods_name(host))
        {
            let pod = self
                .context
                .live_pod(
                    &ObjectKey {
                        name: host.clone(),
                        ..deployment.clone()
                    },
                    &self.pods,
                )
                .await?;
            if pod.is_none_or(|pod| pod_state::has_ended(&pod)) {
                self.context
                    .engine
                    .workers()
                    .expire_workers(queue.clone(), host.clone())
                    .await?;
            }
        }
        Ok(())
    }

    /// Tells the ReplicaSet which pods to remove first. The cost is only a hint, so workers also
    /// drain on SIGTERM.
    async fn set_deletion_cost(&self, pod: &Pod, is_drained: bool) -> Result<(), Error> {
        if pod.annotations().contains_key(DELETION_COST) == is_drained {
            return Ok(());
        }
        let patch = Patch::Merge(
            json!({"metadata": {"annotations": {DELETION_COST: is_drained.then_some("-1000")}}}),
        );
        match self
            .context
            .api::<Pod>(&pod.namespace().unwrap_or_default())
            .patch_metadata(&pod.name_any(), &PatchParams::default(), &patch)
            .await
        {
            Err(kube::Error::Api(status)) if status.is_not_found() => Ok(()),
            other => other.map(drop).map_err(failed_to("mark a drained worker")),
        }
    }
}
