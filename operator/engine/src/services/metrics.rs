//! Renders a replica's metrics for Prometheus.

use std::time::Duration;

use pawl_protocol::{ApiError, QueueLoad};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;

use crate::engine::Engine;
use crate::types::metrics::{Labels, of_queue};

type Reading = fn(&QueueLoad) -> u64;

const LOADS: [(&str, &str, Reading); 5] = [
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

impl Engine {
    /// This replica's metrics, and every queue's load, in the OpenMetrics text format.
    pub async fn metrics(&self) -> String {
        // The replica's own figures matter most when the owners cannot be asked.
        let loads = tokio::time::timeout(Duration::from_secs(2), self.loads(None)).await;
        let loads: Vec<_> = loads
            .ok()
            .and_then(Result::<_, ApiError>::ok)
            .unwrap_or_default();
        let (catalog, mut registry) = (self.catalog(), Registry::with_prefix("pawl"));
        self.0.metrics.forget_the_gone(&catalog);
        self.0.metrics.register(&mut registry);
        for (name, help, read) in LOADS {
            let family = Family::<Labels<2>, Gauge>::default();
            for (queue, load) in loads
                .iter()
                .filter(|(queue, _)| self.namespace(queue.tenant).is_some())
            {
                family
                    .get_or_create(&of_queue(&catalog, queue.tenant, &queue.name))
                    .set(read(load) as i64);
            }
            registry.register(name, help, family);
        }
        let halted = catalog
            .namespaces
            .values()
            .filter(|tenant| catalog.halt(**tenant).is_some())
            .count();
        for (name, help, value) in [
            (
                "database_up",
                "Whether this replica has its lease",
                self.has_lease().into(),
            ),
            (
                "site_active",
                "Whether this replica's site holds the shards",
                self.check_site().is_ok().into(),
            ),
            ("halted_namespaces", "Namespaces that are halted", halted),
        ] {
            registry.register(
                name,
                help,
                prometheus_client::metrics::gauge::ConstGauge::new(value as i64),
            );
        }
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &registry);
        text
    }
}
