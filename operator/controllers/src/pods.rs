//! Creates a pod for each attempt of a `pod` step, and for each attempt on a queue with
//! `mode: Pod`.
//!
//! The pod claims its attempt and reports its own result. This reconciler only creates and deletes
//! pods, and reports the failures that a pod cannot report itself.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use k8s_openapi::api::core::v1::Pod;
use kube::api::{DeleteParams, PostParams, Preconditions};
use kube::core::Request;
use kube::runtime::reflector::Store;
use kube::runtime::watcher;
use kube::{Resource, ResourceExt};
use pawl_crds::queue::WorkerPod;
use pawl_crds::{ATTEMPT_LABEL, QUEUE_LABEL};
use pawl_engine::{ChangeNotification, Launch, PodSource, PodStatus};
use pawl_protocol::{AttemptId, Failure, clipped, error_type};
use serde_json::{Value, json};

use crate::context::{Context, ObjectKey};
use crate::error::{Error, failed_to};
use crate::pod_spec::{self, MAIN, Role};
use crate::pod_state;
use crate::reconciler::{Reconciler, RequeueAfter, run_reconciler, triggers, watch};
use crate::settings::WorkerSettings;

/// How often a pod that has not started is checked. Some causes show only in Events, and no watch
/// reports that a quota has freed up.
const PENDING_POLL: Duration = Duration::from_secs(2);

struct Pods {
    context: Arc<Context>,
    store: Store<Pod>,
    /// When each attempt's pod was first seen unable to start. Waiting for a node or a quota does
    /// not count.
    failing_since: Mutex<HashMap<AttemptId, Instant>>,
}

/// An attempt, in the namespace that its pod belongs in.
type PodKey = (String, AttemptId);

fn pod_key(pod: &Pod) -> Option<PodKey> {
    Some((
        pod.namespace()?,
        pod.labels().get(ATTEMPT_LABEL)?.parse().ok()?,
    ))
}

pub(crate) async fn run(context: Arc<Context>) {
    let (store, events) = watch(
        context.served(),
        watcher::Config::default().labels(ATTEMPT_LABEL),
    );
    run_reconciler(
        Pods {
            context: context.clone(),
            store,
            failing_since: Mutex::default(),
        },
        &context.engine,
        triggers(events, pod_key),
    )
    .await;
}

impl Reconciler for Pods {
    type Key = PodKey;

    async fn ready(&self) {
        let _ = self.store.wait_until_ready().await;
    }

    async fn reconcile(&self, (namespace, attempt): &PodKey) -> Result<RequeueAfter, Error> {
        let engine = &self.context.engine;
        let Some(launch) = engine
            .workers()
            .launch(*attempt)
            .await?
            .filter(|launch| engine.catalog().tenant(namespace) == Some(launch.tenant))
        else {
            return self.delete_pods(namespace, *attempt).await.map(|()| None);
        };
        // A pod exits only after its result is committed. If that happened just now, the engine
        // ignores the status, because the attempt is over.
        let key = ObjectKey {
            namespace: namespace.clone(),
            name: pod_name(&launch, *attempt),
        };
        let pod = if launch.claimed {
            self.context.live_pod(&key, &self.store).await?
        } else {
            key.find(&self.store)
        };
        let pod_status = match pod {
            None if launch.claimed => Some(PodStatus::Lost("its pod was deleted".to_owned())),
            None => self.create(&key, *attempt, &launch).await?,
            Some(pod) => self.examine(&pod, *attempt, launch.claimed).await?,
        };
        if let Some(pod_status) = pod_status {
            engine
                .workers()
                .report_pod_status(*attempt, pod_status)
                .await?;
        }
        Ok((!launch.claimed).then_some(PENDING_POLL))
    }

    async fn all(&self) -> Result<Vec<PodKey>, Error> {
        let wanted = self
            .context
            .engine
            .workers()
            .launches()
            .await?
            .into_iter()
            .flat_map(|(tenant, attempt)| self.keys_for(ChangeNotification::Pod(tenant, attempt)));
        Ok(wanted
            .chain(self.store.state().iter().filter_map(|pod| pod_key(pod)))
            .collect())
    }

    fn keys_for(&self, notification: ChangeNotification) -> Vec<PodKey> {
        let ChangeNotification::Pod(tenant, attempt) = notification else {
            return Vec::new();
        };
        self.context
            .namespace(tenant)
            .map(|namespace| (namespace, attempt))
            .into_iter()
            .collect()
    }
}

impl Pods {
    async fn create(
        &self,
        key: &ObjectKey,
        attempt: AttemptId,
        launch: &Launch,
    ) -> Result<Option<PodStatus>, Error> {
        let manifest = manifest(&self.context.workers, &key.name, attempt, launch).to_string();
        let request = Request::new(Pod::url_path(&(), Some(&key.namespace)))
            .create(&PostParams::default(), manifest.into_bytes());
        let request = request
            .map_err(kube::Error::BuildRequest)
            .map_err(failed_to("create a task pod"))?;
        Ok(match self.context.client.request_text(request).await {
            Ok(_) => None,
            Err(kube::Error::Api(status)) if status.is_already_exists() => None,
            Err(kube::Error::Api(status)) if matches!(status.code, 400 | 422) => {
                Some(start_failed(status.message))
            }
            // A quota frees up by itself, so it never fails the step. Any other cause gets the
            // start grace period.
            Err(kube::Error::Api(status))
                if status.is_forbidden() && status.message.contains("exceeded quota") =>
            {
                Some(blocked(&status.message))
            }
            Err(kube::Error::Api(status)) if status.is_forbidden() => {
                Some(self.blocked_or_failed(attempt, status.message))
            }
            Err(other) => return Err(failed_to("create a task pod")(other)),
        })
    }

    async fn examine(
        &self,
        pod: &Pod,
        attempt: AttemptId,
        claimed: bool,
    ) -> Result<Option<PodStatus>, Error> {
        Ok(match (termination(pod), claimed) {
            (Some(Termination::OutOfMemory), _) => Some(PodStatus::Failed(Failure::new(
                error_type::OUT_OF_MEMORY,
                "the pod went over its memory limit",
            ))),
            (Some(Termination::Disrupted(why) | Termination::Exited(why)), true) => {
                Some(PodStatus::Lost(why))
            }
            (Some(Termination::Exited(why)), false) => Some(start_failed(why)),
            // The pod never claimed the attempt, so a new pod can, without using up a retry.
            (Some(Termination::Disrupted(_)), false) => {
                self.delete(pod, Some(0)).await.map(|()| None)?
            }
            (None, true) => None,
            (None, false) => match (pod_state::cannot_start(pod), pod_state::unschedulable(pod)) {
                (Some(why), _) => Some(self.blocked_or_failed(attempt, why)),
                (None, Some(why)) => Some(blocked(&why)),
                (None, None) => pod_state::warning(&self.context, pod)
                    .await?
                    .map(|why| self.blocked_or_failed(attempt, why)),
            },
        })
    }

    fn failing_since(&self) -> MutexGuard<'_, HashMap<AttemptId, Instant>> {
        self.failing_since
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn blocked_or_failed(&self, attempt: AttemptId, why: String) -> PodStatus {
        let elapsed = self
            .failing_since()
            .entry(attempt)
            .or_insert_with(Instant::now)
            .elapsed();
        if elapsed > self.context.workers.start_grace {
            start_failed(why)
        } else {
            blocked(&why)
        }
    }

    /// Deletes the pods of an attempt that is over.
    async fn delete_pods(&self, namespace: &str, attempt: AttemptId) -> Result<(), Error> {
        self.failing_since().remove(&attempt);
        let label = attempt.to_string();
        let is_left = |pod: &Pod| {
            pod.labels().get(ATTEMPT_LABEL) == Some(&label)
                && pod.metadata.namespace.as_deref() == Some(namespace)
                && pod.metadata.deletion_timestamp.is_none()
        };
        for pod in self.store.state_filter(is_left) {
            self.delete(&pod, None).await?;
        }
        Ok(())
    }

    async fn delete(&self, pod: &Pod, grace_period_seconds: Option<u32>) -> Result<(), Error> {
        let preconditions = Some(Preconditions {
            uid: pod.uid(),
            resource_version: None,
        });
        let parameters = DeleteParams {
            grace_period_seconds,
            preconditions,
            ..DeleteParams::default()
        };
        match self
            .context
            .api::<Pod>(&pod.namespace().unwrap_or_default())
            .delete(&pod.name_any(), &parameters)
            .await
        {
            Err(kube::Error::Api(status)) if status.is_not_found() || status.is_conflict() => {
                Ok(())
            }
            other => other.map(drop).map_err(failed_to("delete a task pod")),
        }
    }
}

fn blocked(why: &str) -> PodStatus {
    PodStatus::Blocked(format!(
        "its pod, which cannot start: {}",
        clipped(why, 400)
    ))
}

fn start_failed(why: String) -> PodStatus {
    PodStatus::Failed(Failure::new(error_type::START_FAILED, why))
}

enum Termination {
    OutOfMemory,
    /// Kubernetes or a person stopped the pod.
    Disrupted(String),
    Exited(String),
}

/// Returns how `pod` ended, or `None` while its worker may still be running.
fn termination(pod: &Pod) -> Option<Termination> {
    let status = pod.status.as_ref()?;
    let has_installer =
        pod_state::containers(pod).any(|container| container.name == pod_spec::INSTALLER);
    let has_failed = status.phase.as_deref() == Some("Failed");
    let ended = pod_state::containers(pod).find_map(|container| {
        let ended = container.state.as_ref()?.terminated.as_ref()?;
        (container.name == MAIN || (has_failed && ended.exit_code != 0))
            .then_some((&container.name, ended))
    });
    let disruption = status
        .conditions
        .iter()
        .flatten()
        .find(|condition| condition.type_ == "DisruptionTarget" && condition.status == "True");
    let cause = disruption
        .and_then(|condition| condition.reason.as_deref())
        .or(status.reason.as_deref());
    match (
        ended,
        cause.or(pod.metadata.deletion_timestamp.as_ref().map(|_| "Deleted")),
    ) {
        (None, _) if !has_failed => None,
        (_, Some(cause)) => Some(Termination::Disrupted(format!(
            "its pod was stopped ({cause})"
        ))),
        (Some((_, ended)), _) if ended.reason.as_deref() == Some("OOMKilled") => {
            Some(Termination::OutOfMemory)
        }
        // The worker exited because the server had no task for it.
        (Some((_, ended)), _) if ended.exit_code == 0 && has_installer => {
            Some(Termination::Disrupted("its worker left".to_owned()))
        }
        (Some((name, ended)), _) => {
            let detail = ended
                .message
                .as_deref()
                .map(|message| format!(": {}", clipped(message, 400)))
                .unwrap_or_default();
            Some(Termination::Exited(format!(
                "container {name} ended with code {}{detail}",
                ended.exit_code
            )))
        }
        (None, None) => Some(Termination::Disrupted("its pod failed".to_owned())),
    }
}

/// Returns a readable name that is always the same for one attempt.
fn pod_name(launch: &Launch, attempt: AttemptId) -> String {
    let words = format!(
        "{}-{}",
        &launch.run[..launch.run.floor_char_boundary(28)],
        launch.step
    )
    .to_lowercase();
    let words = words.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    format!("{}{}", &words[..words.len().min(46)], attempt.pod_suffix())
}

fn manifest(settings: &WorkerSettings, name: &str, attempt: AttemptId, launch: &Launch) -> Value {
    let worker = match &launch.source {
        PodSource::Queue(pod) => pod.decode().unwrap_or_default(),
        PodSource::Step(job, template) => WorkerPod {
            image: Some(job.image.clone()),
            env: job.env_from.decode().unwrap_or_default(),
            resources: job.resources.decode().unwrap_or_default(),
            template: template.decode().unwrap_or_default(),
            ..WorkerPod::default()
        },
    };
    let mut pod = pod_spec::build(settings, &launch.queue, Role::Task, worker);
    pod["apiVersion"] = json!("v1");
    pod["kind"] = json!("Pod");
    pod["spec"]["restartPolicy"] = "Never".into();
    let metadata = &mut pod["metadata"];
    metadata["name"] = name.into();
    metadata["labels"][ATTEMPT_LABEL] = attempt.to_string().into();
    metadata["annotations"][QUEUE_LABEL] = json!(launch.queue);
    metadata["annotations"]["pawl.dev/run"] = json!(launch.run);
    metadata["annotations"]["pawl.dev/step"] = json!(launch.step);
    pod
}
