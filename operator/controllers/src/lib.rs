//! One reconciler for each resource, and one for task pods.
//!
//! ```text
//! watches ---------+                         +-> engine: templates, queues, schedules, runs
//!                  +-> work queue -> observe, decide, apply
//! notifications ---+                         +-> Kubernetes: status, Events, pools, task pods
//! ```
//!
//! No reconciler writes a spec or uses a finalizer.

pub mod attach;
mod context;
mod error;
mod events;
mod namespaces;
mod object_state;
mod pod_spec;
mod pod_state;
mod pods;
mod queue;
mod reconciler;
mod schedules;
mod settings;
mod status;
mod templates;
mod workflow;

use std::collections::BTreeSet;
use std::sync::Arc;

use kube::Client;
use kube::runtime::watcher;
use pawl_engine::Engine;
use tokio::sync::Semaphore;

pub use crate::error::Error;
pub use crate::queue::queue_settings;
pub use crate::settings::WorkerSettings;

/// Returns the UID of `kube-system`, which lasts as long as the cluster.
pub async fn identify_cluster(client: &Client) -> Result<String, Error> {
    let system = kube::Api::<k8s_openapi::api::core::v1::Namespace>::all(client.clone())
        .get_metadata("kube-system")
        .await;
    Ok(system
        .map_err(error::failed_to("identify the cluster"))?
        .metadata
        .uid
        .unwrap_or_default())
}

/// Runs every reconciler until the future is dropped. `cluster` is the cluster's id. The
/// reconcilers serve `namespaces`, or every namespace if that list is empty.
pub async fn run(
    client: &Client,
    engine: &Engine,
    workers: &WorkerSettings,
    cluster: &str,
    namespaces: &[String],
) {
    // A watch covers one namespace or all of them, so each namespace gets its own reconcilers.
    let scopes: BTreeSet<_> = namespaces
        .iter()
        .map(Some)
        .chain(namespaces.is_empty().then_some(None))
        .collect();
    let serve = async |scope: Option<&String>| {
        let only = watcher::Config {
            field_selector: scope.map(|name| format!("metadata.name={name}")),
            ..Default::default()
        };
        let (namespaces, namespace_events) =
            reconciler::watch(kube::Api::all(client.clone()), only);
        let (events, writing_events) = events::Events::open(client.clone());
        let context = Arc::new(context::Context {
            client: client.clone(),
            engine: engine.acting_for(Some("its Workflow".into())),
            workers: workers.clone(),
            events,
            status_writes: Semaphore::new(status::BUSY_WRITES),
            namespaces,
            cluster: cluster.to_owned(),
            scope: scope.cloned(),
        });
        tokio::join!(
            writing_events,
            namespaces::run(context.clone(), namespace_events),
            templates::run(context.clone()),
            schedules::run(context.clone()),
            queue::run(context.clone()),
            workflow::run(context.clone()),
            pods::run(context),
        );
    };
    futures::future::join_all(scopes.into_iter().map(serve)).await;
}
