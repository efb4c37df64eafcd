//! Runs workflows durably on Postgres. This crate knows nothing of Kubernetes.
//!
//! The folders follow the way that a request takes:
//!
//! ```text
//! Engine -> services/ -> cluster/ (router, peers, driver) -> replica/ (owner, matcher) -> store/ (Postgres)
//!               ^                                                 |
//!               +---- answers, sent once their batch is committed +
//! ```
//!
//! Imports point one way. `store/` and `replica/` import only `types/`, `cluster/` connects those
//! two, `services/` builds on `cluster/` and `store/`, and this file wires the services together.

mod cluster;
mod replica;
mod services;
#[cfg(test)]
mod simulation;
mod store;
mod types;

use std::sync::Arc;

use tokio::sync::broadcast;
use tokio::time::timeout;

use crate::cluster::Cluster;
pub use crate::cluster::lifecycle::Lifecycle;
use crate::cluster::lifecycle::SHUTDOWN_TIMEOUT;
pub use crate::services::admin::Admin;
pub use crate::services::catalog::CatalogService;
pub use crate::services::files::FileService;
pub use crate::services::files::object_store::Download;
pub use crate::services::metrics::MetricsService;
pub use crate::services::queue_keys::QueueKeyService;
use crate::services::retention::RetentionService;
pub use crate::services::runs::RunService;
pub use crate::services::schedules::ScheduleService;
pub use crate::services::step_reports::StepReportService;
pub use crate::services::workers::WorkerService;
use crate::store::connection::Store;
pub use crate::store::error::Error;
pub use crate::types::answer::{Demand, Inspection};
pub use crate::types::catalog::{NamespaceUid, QueueSettings, StoredPlan};
pub use crate::types::filter::{ListFilter, LogFilter};
pub use crate::types::ids::{Name, PlanId, TenantId};
pub use crate::types::notification::ChangeNotification;
pub use crate::types::pod::{Launch, PodSource, PodStatus};
pub use crate::types::schedule::ScheduleState;
pub use crate::types::settings::{FileStore, PeerSettings, Settings, Site};
pub use crate::types::span::Span;
pub use crate::types::start::Start;

/// A handle to one replica and its services. Any replica takes any request, and answers only with
/// committed state.
#[derive(Clone)]
pub struct Engine {
    parts: Arc<Parts>,
    /// Each handle has its own, because the service carries the caller that the handle acts for.
    runs: RunService,
}

struct Parts {
    store: Store,
    lifecycle: Arc<Lifecycle>,
    notifications: broadcast::Sender<ChangeNotification>,
    admin: Admin,
    catalog: CatalogService,
    files: Arc<FileService>,
    metrics: MetricsService,
    queue_keys: QueueKeyService,
    schedules: ScheduleService,
    step_reports: StepReportService,
    workers: WorkerService,
}

impl Engine {
    /// Migrates the database at `url`, and joins its replicas. Call [`ready`](Self::ready) before
    /// the first request.
    pub async fn open(url: &str, settings: Settings) -> Result<Self, Error> {
        let store = Store::open(url).await?;
        let secret = store.secret().await?;
        let retention = RetentionService::new(store.clone(), settings.retention);
        retention.create_first_partitions().await;
        let Cluster {
            router,
            lifecycle,
            catalog,
            notifications,
            metrics,
            tasks,
        } = Cluster::join(&store, &settings, &secret).await?;

        let site_id = settings.site.id;
        let files = Arc::new(FileService::new(
            router.clone(),
            store.clone(),
            catalog.clone(),
            settings.files,
        ));
        let runs = RunService::new(
            router.clone(),
            store.clone(),
            catalog.clone(),
            files.clone(),
            metrics.refused.clone(),
        );
        let parts = Arc::new(Parts {
            admin: Admin::on_replica(store.clone(), lifecycle.clone(), site_id.clone()),
            catalog: CatalogService::new(
                store.clone(),
                lifecycle.clone(),
                catalog.clone(),
                site_id,
            ),
            files,
            metrics: MetricsService::new(
                router.clone(),
                lifecycle.clone(),
                catalog.clone(),
                metrics,
            ),
            queue_keys: QueueKeyService::new(catalog.clone(), &secret),
            schedules: ScheduleService::new(
                runs.clone(),
                store.clone(),
                catalog,
                notifications.clone(),
            ),
            step_reports: StepReportService::new(router.clone(), store.clone(), runs.clone()),
            workers: WorkerService::new(router, store.clone(), tasks.clone()),
            store,
            lifecycle,
            notifications,
        });

        let leader = parts.clone();
        tasks.spawn_critical(async move {
            let duties = async || {
                tokio::join!(
                    leader.schedules.run(),
                    leader.files.run_sweeps(),
                    retention.run()
                )
            };
            leader.lifecycle.lead(duties).await
        });
        Ok(Self { parts, runs })
    }

    /// Waits until this replica's site holds the shards and the replica can answer requests.
    pub async fn ready(&self) {
        self.parts.lifecycle.ready().await;
    }

    /// Commits the results that this replica holds for workers, hands its shards over, and gives up
    /// its lease.
    pub async fn stop(&self) {
        let Parts {
            store,
            lifecycle,
            workers,
            ..
        } = &*self.parts;
        workers
            .flush_held_results(SHUTDOWN_TIMEOUT, lifecycle.stalled())
            .await;
        lifecycle.stop().await;
        if !lifecycle.lease().is_failing {
            let _ = timeout(SHUTDOWN_TIMEOUT / 2, store.leave(lifecycle.id())).await;
        }
    }

    /// Waits until the engine has stopped, whether on request or because it has failed.
    pub async fn stopped(&self) {
        self.parts.lifecycle.stopped().await;
    }

    /// A handle whose starts, signals and other inputs are recorded in history as coming from
    /// `caller`.
    pub fn acting_for(&self, caller: Option<Arc<str>>) -> Self {
        Self {
            parts: self.parts.clone(),
            runs: self.runs.acting_for(caller),
        }
    }

    /// Subscribes to the changes that the leader's controllers reconcile. A receiver that lags has
    /// missed some, and should reconcile everything.
    pub fn notifications(&self) -> broadcast::Receiver<ChangeNotification> {
        self.parts.notifications.subscribe()
    }

    /// Returns the API's stored certificate authorities, after replacing them with `new` if they
    /// equal `old`.
    pub async fn authority(
        &self,
        old: Option<&[u8]>,
        new: Option<&[u8]>,
    ) -> Result<Option<Vec<u8>>, Error> {
        self.parts.store.swap_authority(old, new).await
    }

    /// This replica's readiness, leadership and hand-over.
    pub fn lifecycle(&self) -> &Lifecycle {
        &self.parts.lifecycle
    }

    /// The service that starts, controls and reads runs.
    pub fn runs(&self) -> &RunService {
        &self.runs
    }

    /// The service that reports what each step of a run has done.
    pub fn step_reports(&self) -> &StepReportService {
        &self.parts.step_reports
    }

    /// The service for tenants, templates, queues and schedules.
    pub fn catalog(&self) -> &CatalogService {
        &self.parts.catalog
    }

    /// The service for workers, worker pools and task pods.
    pub fn workers(&self) -> &WorkerService {
        &self.parts.workers
    }

    /// The service that issues and checks queue keys.
    pub fn queue_keys(&self) -> &QueueKeyService {
        &self.parts.queue_keys
    }

    /// The service that stores and serves files.
    pub fn files(&self) -> &FileService {
        &self.parts.files
    }

    /// The service that starts runs on schedule.
    pub fn schedules(&self) -> &ScheduleService {
        &self.parts.schedules
    }

    /// The service that renders metrics.
    pub fn metrics(&self) -> &MetricsService {
        &self.parts.metrics
    }

    /// The administrator's controls over the installation.
    pub fn admin(&self) -> Admin {
        self.parts.admin.clone()
    }
}
