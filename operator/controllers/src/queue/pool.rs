//! Growing and shrinking a pool.

use std::collections::BTreeSet;
use std::sync::Arc;

use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::Pod;
use kube::ResourceExt;
use kube::api::{Patch, PatchParams};
use pawl_crds::queue::CheckedQueue;
use pawl_crds::{QUEUE_LABEL, TaskQueue};
use pawl_engine::{Demand, Name};
use serde_json::{Value, json};
use tokio::time::Instant;

use super::{Queues, deployment, sizing};
use crate::context::{Key, during};
use crate::status::{Health, Report};
use crate::{Error, pod_state};

const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";

/// What is remembered of a pool.
#[derive(Default)]
pub(super) struct Pool {
    needs: sizing::Needs,
    /// The manifest that was last applied, and the generation that it made.
    applied: Option<(Value, Option<i64>)>,
    /// The size that we last gave it, which the cache may not show yet.
    pub replicas: Option<u32>,
    draining: BTreeSet<String>,
    /// The last generation of the queue that has been seen to run. From then on, scaling does not make it unready.
    proven: Option<i64>,
}

impl Queues {
    /// Brings a pool to what its queue says, and to the size that its backlog calls for.
    pub(super) async fn keep_pool(
        &self,
        name: Name,
        object: &TaskQueue,
        queue: &CheckedQueue,
        secret: Option<&str>,
        pool: &mut Pool,
    ) -> Result<(Report<()>, Demand), Error> {
        let key = Key::of(object);
        let deployment = Key {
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
                    .demand(name.clone(), u64::MAX, BTreeSet::new())
                    .await?,
            )
        } else {
            let current = pool.replicas.or(observed).unwrap_or(0);
            self.size(name.clone(), queue, &pods, current, pool)
                .await
                .map(|(replicas, demand)| (Some(replicas), demand))?
        };
        self.dismiss_the_gone(&deployment, name, &demand).await?;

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
                        Report::new(Health::Stalled, "PoolRefused", status.message),
                        demand,
                    ));
                }
                Err(other) => return Err(during("apply a pool")(other)),
            }
        }
        pool.replicas = replicas.or(observed);

        let trouble = pods
            .iter()
            .find_map(|pod| pod_state::cannot_start(pod).or_else(|| pod_state::unschedulable(pod)));
        let mut trouble = trouble.or_else(|| deployment::failure(existing.as_ref()?));
        if let (None, Some(pod)) = (&trouble, pods.first()) {
            trouble = pod_state::warning(&self.context, pod).await?;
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
            pool.proven = object.metadata.generation;
        }
        let report = match trouble {
            Some(why) => Report::new(Health::Reconciling, "WorkersCannotStart", why),
            None if pool.proven != object.metadata.generation => Report::new(
                Health::Reconciling,
                "WorkersStarting",
                "waiting for its pool's least number of workers",
            ),
            None if queue.is_scaled_outside => {
                Report::new(Health::Ready, "Ready", "its pool is scaled from outside")
            }
            None => Report::new(Health::Ready, "Ready", "its pool follows its backlog"),
        };
        Ok((report, demand))
    }

    /// The size that a pool of `current` replicas can have now. It shrinks only by pods that have drained.
    async fn size(
        &self,
        name: Name,
        queue: &CheckedQueue,
        pods: &[Arc<Pod>],
        current: u32,
        pool: &mut Pool,
    ) -> Result<(u32, Demand), Error> {
        if pool.needs.is_empty() {
            pool.needs.record(Instant::now(), current);
        }
        let (engine, slots) = (&self.context.engine, u64::from(queue.slots));
        let serving = current.saturating_sub(pool.draining.len() as u32);
        let capacity = if serving < queue.max_replicas {
            u64::from(serving) * slots
        } else {
            u64::MAX
        };
        let mut demand = engine
            .demand(name.clone(), capacity, pool.draining.clone())
            .await?;
        let target = pool.needs.target(queue, demand.peak, Instant::now());

        let names: Vec<_> = pods.iter().map(|pod| pod.name_any()).collect();
        let draining = sizing::spare(
            &names,
            &demand.hosts,
            &pool.draining,
            names.len().saturating_sub(target as usize),
        );
        if draining != pool.draining {
            // From this answer on they get no task, so those that it shows idle stay idle.
            demand.hosts = engine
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

    /// Frees the tasks of pods that no longer run. A Temporal SDK's would otherwise wait for their timeouts.
    async fn dismiss_the_gone(
        &self,
        deployment: &Key,
        queue: Name,
        demand: &Demand,
    ) -> Result<(), Error> {
        // Kubernetes cuts a generated name short before its last five characters.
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
                    &Key {
                        name: host.clone(),
                        ..deployment.clone()
                    },
                    &self.pods,
                )
                .await?;
            if pod.is_none_or(|pod| pod_state::has_ended(&pod)) {
                self.context
                    .engine
                    .dismiss(queue.clone(), host.clone())
                    .await?;
            }
        }
        Ok(())
    }

    /// Tells the ReplicaSet which pods to remove first. It is only a hint, so workers also drain on SIGTERM.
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
            other => other.map(drop).map_err(during("mark a drained worker")),
        }
    }
}
