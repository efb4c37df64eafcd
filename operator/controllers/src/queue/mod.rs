//! Copies each `TaskQueue` into the engine, and gives it its pool and its key.

mod deployment;
mod pool;
mod sizing;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use futures::stream;
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::{Pod, Secret};
use kube::ResourceExt;
use kube::api::{DeleteParams, PostParams};
use kube::runtime::reflector::Store;
use kube::runtime::watcher;
use pawl_crds::queue::{CheckedQueue, Mode, QueueSpec, QueueStatus};
use pawl_crds::{QUEUE_LABEL, Spec, TaskQueue};
use pawl_engine::{ChangeNotification, Name, QueueSettings};
use pawl_protocol::{Payload, QueueLoad};
use serde_json::json;
use tokio::time::Instant;

use crate::context::{Context, Key, during};
use crate::memos::Memos;
use crate::status::{Health, Published, Report};
use crate::work::{Again, Reconciler, drive, triggers, watch};
use crate::{Error, WorkerSettings};

/// How often a queue is looked at, for its status and to shrink its pool. Growth does not wait for this.
const POLL: Duration = Duration::from_secs(2);
/// How often a key's Secret is made again, in case it was deleted.
const KEY_RENEWAL: Duration = Duration::from_secs(60);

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
    pool: pool::Pool,
    /// The Secret that was last made, and when.
    key_secret: Option<(String, Instant)>,
}

fn queue_of(object: &impl ResourceExt) -> Option<Key> {
    Some(Key {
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
        triggers(queue_events, |queue| Some(Key::of(queue))),
        children,
    );
    drive(
        Queues {
            context: context.clone(),
            store,
            deployments,
            pods,
            memos: Memos::new(),
        },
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
                self.context.engine.set_queue(name, None).await?;
            }
            return Ok(None);
        };
        self.memos
            .with(&*object, async |memo| self.serve(key, &object, memo).await)
            .await
    }

    async fn all(&self) -> Result<Vec<Key>, Error> {
        Ok(self.context.keys(&self.store, self.context.engine.queues()))
    }

    fn concerned(&self, notification: ChangeNotification) -> Vec<Key> {
        let ChangeNotification::Demand(name) = notification else {
            return Vec::new();
        };
        self.context.key(&name).into_iter().collect()
    }
}

impl Queues {
    async fn serve(&self, key: &Key, object: &TaskQueue, memo: &mut Memo) -> Result<Again, Error> {
        let (engine, name) = (&self.context.engine, self.context.name(key).await?);
        let checked = QueueSpec::check(&object.spec).and_then(|queue| {
            let problems = queue.cluster_problems(&key.name);
            if problems.is_empty() {
                Ok(queue)
            } else {
                Err(problems)
            }
        });
        let (report, demand, key_secret) = match checked {
            // What an earlier spec set up goes on as it is.
            Err(problems) => {
                let report = Report::invalid_edit(problems, engine.queue(&name).is_some());
                (
                    report,
                    engine.demand(name, u64::MAX, BTreeSet::new()).await?,
                    None,
                )
            }
            Ok(queue) => {
                engine
                    .set_queue(
                        name.clone(),
                        Some(queue_settings(&queue, object.uid().unwrap_or_default())),
                    )
                    .await?;
                let secret = self.publish_key(&name, object, &queue, memo).await?;
                let (report, demand) = match queue.mode {
                    Mode::Pool => {
                        self.keep_pool(name, object, &queue, secret.as_deref(), &mut memo.pool)
                            .await?
                    }
                    other => {
                        self.remove_pool(key, memo).await?;
                        let message = if other == Mode::Pod {
                            "each task gets a pod"
                        } else {
                            "its workers run elsewhere"
                        };
                        (
                            Report::new(Health::Ready, "Ready", message),
                            engine.demand(name, u64::MAX, BTreeSet::new()).await?,
                        )
                    }
                };
                (
                    if queue.paused {
                        Report::new(Health::Ready, "Paused", "no task begins")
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
            replicas: memo.pool.replicas.unwrap_or(0),
            oldest_wait,
            key_secret,
        };
        let postponed = memo
            .published
            .publish(&self.context, object, report.with(own))
            .await?;
        Ok(postponed.or(Some(POLL)))
    }

    async fn remove_pool(&self, queue: &Key, memo: &mut Memo) -> Result<(), Error> {
        let pool = Key {
            name: deployment::name(&queue.name),
            ..queue.clone()
        };
        if pool.find(&self.deployments).is_some() {
            let api = self.context.api::<Deployment>(&pool.namespace);
            api.delete(&pool.name, &DeleteParams::background())
                .await
                .map_err(during("delete a pool"))?;
        }
        memo.pool = pool::Pool::default();
        Ok(())
    }

    /// Puts the queue's newest key in a Secret, and gives its name. The operator may create Secrets, but never read one.
    async fn publish_key(
        &self,
        name: &Name,
        object: &TaskQueue,
        queue: &CheckedQueue,
        memo: &mut Memo,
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
        if memo
            .key_secret
            .as_ref()
            .is_none_or(|(made, at)| *made != secret || at.elapsed() > KEY_RENEWAL)
        {
            let WorkerSettings { server, ca, .. } = &self.context.workers;
            let data = json!({"token": self.context.engine.queue_key(name), "server": server, "ca.crt": ca});
            let manifest = json!({"metadata": deployment::child_metadata(object, &secret), "immutable": true, "stringData": data});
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
                other => drop(other.map_err(during("create a queue's key"))?),
            }
            memo.key_secret = Some((secret.clone(), Instant::now()));
        }
        Ok(Some(secret))
    }
}

/// What the engine needs to know of a queue whose resource has this `uid`.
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
