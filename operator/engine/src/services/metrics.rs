//! Renders a replica's metrics for Prometheus.

use std::sync::Arc;
use std::time::Duration;

use pawl_protocol::QueueLoad;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::registry::Registry;
use tokio::time::timeout;

use crate::cluster::channels::Observer;
use crate::cluster::lifecycle::Lifecycle;
use crate::cluster::router::Router;
use crate::types::catalog::Catalog;
use crate::types::ids::Name;
use crate::types::metrics::{Labels, Metrics, queue_labels};
use crate::types::request::Request;

/// After this time a scrape goes without the queues' loads. A replica's own metrics matter most
/// when the owners do not answer.
const LOADS_TIMEOUT: Duration = Duration::from_secs(2);

type LoadField = fn(&QueueLoad) -> u64;

/// The name, the help text and the value of each gauge that a queue has.
const QUEUE_GAUGES: [(&str, &str, LoadField); 5] = [
    (
        "queue_ready_tasks",
        "Tasks that wait for a worker",
        |load| load.ready,
    ),
    ("queue_running_tasks", "Tasks that a worker has", |load| {
        load.running
    }),
    (
        "queue_wanted_tasks",
        "Ready and running tasks that the queue's limits let run",
        |load| load.wanted,
    ),
    (
        "queue_workers",
        "Hosts whose workers have been heard from lately",
        |load| load.workers,
    ),
    (
        "queue_oldest_wait_seconds",
        "How long the oldest ready task has waited",
        |load| load.oldest_wait_seconds,
    ),
];

/// Answers Prometheus's scrapes.
pub struct MetricsService {
    router: Arc<Router>,
    lifecycle: Arc<Lifecycle>,
    catalog: Observer<Arc<Catalog>>,
    metrics: Arc<Metrics>,
}

impl MetricsService {
    pub(crate) fn new(
        router: Arc<Router>,
        lifecycle: Arc<Lifecycle>,
        catalog: Observer<Arc<Catalog>>,
        metrics: Arc<Metrics>,
    ) -> Self {
        Self {
            router,
            lifecycle,
            catalog,
            metrics,
        }
    }

    /// This replica's metrics, and every queue's load, in the OpenMetrics text format.
    pub async fn render(&self) -> String {
        let loads = timeout(LOADS_TIMEOUT, self.router.call_all(Request::Loads(None))).await;
        let loads = loads.ok().and_then(Result::ok).unwrap_or_default();
        let catalog = self.catalog.get();
        let mut registry = Registry::with_prefix("pawl");
        self.metrics.remove_stale_series(&catalog);
        self.metrics.register(&mut registry);
        register_queue_gauges(&mut registry, &catalog, loads);
        self.register_status_gauges(&mut registry, &catalog);
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &registry);
        text
    }

    fn register_status_gauges(&self, registry: &mut Registry, catalog: &Catalog) {
        let tenants = catalog.namespaces.values();
        let halted = tenants
            .filter(|tenant| catalog.halt(**tenant).is_some())
            .count();
        for (name, help, value) in [
            (
                "database_up",
                "Whether this replica has its lease",
                self.lifecycle.lease().is_valid().into(),
            ),
            (
                "site_active",
                "Whether this replica's site holds the shards",
                self.router.check_site().is_ok().into(),
            ),
            ("halted_namespaces", "Namespaces that are halted", halted),
        ] {
            registry.register(name, help, ConstGauge::new(value as i64));
        }
    }
}

fn register_queue_gauges(
    registry: &mut Registry,
    catalog: &Catalog,
    mut loads: Vec<(Name, QueueLoad)>,
) {
    loads.retain(|(queue, _)| catalog.namespace(queue.tenant).is_some());
    for (name, help, field) in QUEUE_GAUGES {
        let family = Family::<Labels<2>, Gauge>::default();
        for (queue, load) in &loads {
            let labels = queue_labels(catalog, queue.tenant, &queue.name);
            family.get_or_create(&labels).set(field(load) as i64);
        }
        registry.register(name, help, family);
    }
}
