//! Copies each `TaskQueue` into the engine, and gives it its pool and its key.

mod deployment;
mod pool;
mod sizing;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use futures::stream;
use k8s_openapi::api::core::v1::Secret;
use kube::ResourceExt;
use kube::api::PostParams;
use kube::runtime::reflector::Store;
use kube::runtime::watcher;
use pawl_crds::queue::{CheckedQueue, Mode, QueueSpec, QueueStatus};
use pawl_crds::{QUEUE_LABEL, Spec, TaskQueue};
use pawl_engine::{ChangeNotification, Name, QueueSettings};
use pawl_protocol::{Payload, QueueLoad};
use serde_json::json;
use tokio::time::Instant;

use self::pool::{PoolState, Pools};
use crate::context::{Context, ObjectKey};
use crate::error::{Error, failed_to};
use crate::object_state::ObjectStates;
use crate::reconciler::{Reconciler, RequeueAfter, run_reconciler, triggers, watch};
use crate::settings::WorkerSettings;
use crate::status::{Health, StatusReport, StatusWriter};

/// How often a queue is reconciled to update its status and shrink its pool. A notification from
/// the engine grows the pool at once.
const POLL_INTERVAL: Duration = Duration::from_secs(2);
/// How often a key's Secret is made again, in case it was deleted.
const KEY_RENEWAL: Duration = Duration::from_secs(60);

struct Queues {
    context: Arc<Context>,
    store: Store<TaskQueue>,
    pools: Pools,
    states: ObjectStates<QueueState>,
}

#[derive(Default)]
struct QueueState {
    status_writer: StatusWriter,
    pool: PoolState,
    /// The Secret that was last made, and when.
    key_secret: Option<(String, Instant)>,
}

fn queue_of(object: &impl ResourceExt) -> Option<ObjectKey> {
    Some(ObjectKey {
        namespace: object.namespace()?,
        name: object.labels().get(QUEUE_LABEL)?.clone(),
    })
}

pub(crate) async fn run(context: Arc<Context>) {
    let ours = || watcher::Config::default().labels(QUEUE_LABEL);
    let (store, queue_events) = watch(context.served(), Default::default());
    let (deployments, deployment_events) = watch(context.served(), ours());
    let (pods, pod_events) = watch(context.served(), ours());
    let children = stream::select(
        triggers(deployment_events, queue_of),
        triggers(pod_events, queue_of),
    );
    let triggers = stream::select(
        triggers(queue_events, |queue| Some(ObjectKey::of(queue))),
        children,
    );
    run_reconciler(
        Queues {
            context: context.clone(),
            store,
            pools: Pools::new(context.clone(), deployments, pods),
            states: ObjectStates::new(),
        },
        &context.engine,
        triggers,
    )
    .await;
}

impl Reconciler for Queues {
    type Key = ObjectKey;

    async fn ready(&self) {
        let _ = tokio::join!(self.store.wait_until_ready(), self.pools.ready());
    }

    async fn reconcile(&self, key: &ObjectKey) -> Result<RequeueAfter, Error> {
        let Some(object) = key.find(&self.store) else {
            self.states.forget(key);
            if let Some(name) = self.context.known_name(key) {
                self.context.engine.catalog().set_queue(name, None).await?;
            }
            return Ok(None);
        };
        self.states
            .with(&*object, async |state| self.sync(key, &object, state).await)
            .await
    }

    async fn all(&self) -> Result<Vec<ObjectKey>, Error> {
        Ok(self
            .context
            .keys(&self.store, self.context.engine.catalog().queues()))
    }

    fn keys_for(&self, notification: ChangeNotification) -> Vec<ObjectKey> {
        let ChangeNotification::Demand(name) = notification else {
            return Vec::new();
        };
        self.context.key(&name).into_iter().collect()
    }
}

impl Queues {
    async fn sync(
        &self,
        key: &ObjectKey,
        object: &TaskQueue,
        state: &mut QueueState,
    ) -> Result<RequeueAfter, Error> {
        let engine = &self.context.engine;
        let name = self.context.name(key).await?;
        let checked = QueueSpec::check(&object.spec).and_then(|queue| {
            let problems = queue.cluster_problems(&key.name);
            if problems.is_empty() {
                Ok(queue)
            } else {
                Err(problems)
            }
        });
        let (report, demand, key_secret) = match checked {
            // The settings and the pool from the last valid spec stay as they are.
            Err(problems) => {
                let report =
                    StatusReport::invalid_edit(problems, engine.catalog().queue(&name).is_some());
                (
                    report,
                    engine
                        .workers()
                        .demand(name, u64::MAX, BTreeSet::new())
                        .await?,
                    None,
                )
            }
            Ok(queue) => {
                engine
                    .catalog()
                    .set_queue(
                        name.clone(),
                        Some(queue_settings(&queue, object.uid().unwrap_or_default())),
                    )
                    .await?;
                let secret = self.publish_key(&name, object, &queue, state).await?;
                let (report, demand) = match queue.mode {
                    Mode::Pool => {
                        self.pools
                            .reconcile(name, object, &queue, secret.as_deref(), &mut state.pool)
                            .await?
                    }
                    other => {
                        self.pools.remove(key).await?;
                        state.pool = PoolState::default();
                        let message = if other == Mode::Pod {
                            "each task gets a pod"
                        } else {
                            "its workers run elsewhere"
                        };
                        (
                            StatusReport::new(Health::Ready, "Ready", message),
                            engine
                                .workers()
                                .demand(name, u64::MAX, BTreeSet::new())
                                .await?,
                        )
                    }
                };
                (
                    if queue.paused {
                        StatusReport::new(Health::Ready, "Paused", "no task begins")
                    } else {
                        report
                    },
                    demand,
                    secret,
                )
            }
        };
        let QueueLoad {
            ready,
            running,
            workers,
            oldest_wait_seconds,
            ..
        } = demand.load;
        let oldest_wait = (ready > 0).then(|| {
            format!(
                "{:#}",
                jiff::SignedDuration::from_secs(oldest_wait_seconds as i64)
            )
        });
        let own = QueueStatus {
            ready,
            running,
            workers,
            replicas: state.pool.replicas.unwrap_or(0),
            oldest_wait,
            key_secret,
        };
        let postponed = state
            .status_writer
            .publish(&self.context, object, report.with(own))
            .await?;
        Ok(postponed.or(Some(POLL_INTERVAL)))
    }

    /// Puts the queue's newest key in a Secret, and returns the Secret's name. The operator may
    /// create these Secrets, but not read them.
    async fn publish_key(
        &self,
        name: &Name,
        object: &TaskQueue,
        queue: &CheckedQueue,
        state: &mut QueueState,
    ) -> Result<Option<String>, Error> {
        if !(queue.mode == Mode::External
            || (queue.mode == Mode::Pool && queue.worker.activities.is_empty()))
        {
            return Ok(None);
        }
        let secret = format!(
            "pawl-key-{}-{:.8}-{}",
            name.name,
            object.uid().unwrap_or_default(),
            queue.key_generation
        );
        if state
            .key_secret
            .as_ref()
            .is_none_or(|(made, at)| *made != secret || at.elapsed() > KEY_RENEWAL)
        {
            let WorkerSettings { server, ca, .. } = &self.context.workers;
            let data = json!({
                "token": self.context.engine.queue_keys().newest(name),
                "server": server,
                "ca.crt": ca,
            });
            let manifest = json!({
                "metadata": deployment::child_metadata(object, &secret),
                "immutable": true,
                "stringData": data,
            });
            let api = self
                .context
                .api::<Secret>(&object.namespace().unwrap_or_default());
            match api
                .create(
                    &PostParams::default(),
                    &serde_json::from_value(manifest).unwrap_or_default(),
                )
                .await
            {
                Err(kube::Error::Api(status)) if status.is_already_exists() => {}
                other => drop(other.map_err(failed_to("create a queue's key"))?),
            }
            state.key_secret = Some((secret.clone(), Instant::now()));
        }
        Ok(Some(secret))
    }
}

/// Returns the engine's settings for a queue whose resource has this `uid`.
pub fn queue_settings(queue: &CheckedQueue, uid: String) -> QueueSettings {
    QueueSettings {
        concurrency: queue.concurrency,
        per_second: queue.per_second,
        paused: queue.paused,
        config: queue.config.clone(),
        pod: Payload::of(&(queue.mode == Mode::Pod).then_some(&queue.worker)),
        uid,
        key_generation: queue.key_generation,
        is_deleted: false,
    }
}
