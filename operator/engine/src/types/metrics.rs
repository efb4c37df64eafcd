//! One replica's Prometheus metrics. No label holds a name that a run can choose, so the number of
//! series is bounded.

use std::time::Duration;

use pawl_protocol::{POD_QUEUE, Phase};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::types::catalog::Catalog;
use crate::types::ids::{Name, TenantId};

pub(crate) type Labels<const N: usize> = [(&'static str, String); N];
type Histograms<const N: usize> = Family<Labels<N>, Histogram, fn() -> Histogram>;

const FINAL_PHASES: [Phase; 4] = [
    Phase::Succeeded,
    Phase::Failed,
    Phase::Cancelled,
    Phase::Terminated,
];
/// The label value for every queue that no `TaskQueue` declares.
const UNDECLARED: &str = "_undeclared";

/// A histogram for durations from a millisecond to three days.
fn durations() -> Histogram {
    Histogram::new(exponential_buckets(0.001, 4.0, 15))
}

pub(crate) struct Metrics {
    started: Family<Labels<1>, Counter>,
    ended: Family<Labels<2>, Counter>,
    run_seconds: Histograms<1>,
    wait_seconds: Histograms<2>,
    attempt_seconds: Histograms<2>,
    lost: Family<Labels<2>, Counter>,
    pub refused: Counter,
    pub commit_seconds: Histogram,
    pub commit_runs: Histogram,
    pub views: Counter,
    pub shards: Gauge,
    pub resident_runs: Gauge,
    pub run_bytes: Gauge,
    pub quarantined: Gauge,
}

/// One tenant's series, so that counting a run takes no lookup by name.
pub(crate) struct RunMeter {
    pub started: Counter,
    ended: [Counter; 4],
    seconds: Histogram,
}

/// One queue's series, so that counting a task takes no lookup by name.
pub(crate) struct QueueMeter {
    pub wait_seconds: Histogram,
    pub attempt_seconds: Histogram,
    pub lost: Counter,
}

impl RunMeter {
    pub(crate) fn ended(&self, phase: Phase, after: Duration) {
        FINAL_PHASES
            .iter()
            .zip(&self.ended)
            .filter(|(ending, _)| **ending == phase)
            .for_each(|(_, count)| _ = count.inc());
        self.seconds.observe(after.as_secs_f64());
    }
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            started: Family::default(),
            ended: Family::default(),
            run_seconds: Family::new_with_constructor(durations),
            wait_seconds: Family::new_with_constructor(durations),
            attempt_seconds: Family::new_with_constructor(durations),
            lost: Family::default(),
            refused: Counter::default(),
            commit_seconds: Histogram::new(exponential_buckets(0.000_25, 2.0, 16)),
            commit_runs: Histogram::new(exponential_buckets(1.0, 4.0, 8)),
            views: Counter::default(),
            shards: Gauge::default(),
            resident_runs: Gauge::default(),
            run_bytes: Gauge::default(),
            quarantined: Gauge::default(),
        }
    }
}

fn namespace_label(catalog: &Catalog, tenant: TenantId) -> (&'static str, String) {
    (
        "namespace",
        catalog
            .tenants
            .get(&tenant)
            .map(|tenant| tenant.namespace.to_string())
            .unwrap_or_default(),
    )
}

pub(crate) fn queue_labels(catalog: &Catalog, tenant: TenantId, queue: &str) -> Labels<2> {
    [
        namespace_label(catalog, tenant),
        ("queue", queue.to_owned()),
    ]
}

impl Metrics {
    pub(crate) fn of_tenant(&self, catalog: &Catalog, tenant: TenantId) -> RunMeter {
        let namespace_label = namespace_label(catalog, tenant);
        RunMeter {
            ended: FINAL_PHASES.map(|phase| {
                self.ended
                    .get_or_create_owned(&[namespace_label.clone(), ("phase", phase.to_string())])
            }),
            started: self
                .started
                .get_or_create_owned(std::array::from_ref(&namespace_label)),
            seconds: self.run_seconds.get_or_create_owned(&[namespace_label]),
        }
    }

    pub(crate) fn of_queue(&self, catalog: &Catalog, queue: &Name) -> QueueMeter {
        let is_known = &*queue.name == POD_QUEUE || catalog.queue(queue).is_some();
        let labels = queue_labels(
            catalog,
            queue.tenant,
            if is_known { &queue.name } else { UNDECLARED },
        );
        QueueMeter {
            wait_seconds: self.wait_seconds.get_or_create_owned(&labels),
            attempt_seconds: self.attempt_seconds.get_or_create_owned(&labels),
            lost: self.lost.get_or_create_owned(&labels),
        }
    }

    /// Zeroes the gauges that describe an owner, once this replica no longer owns shards.
    pub(crate) fn reset_owner_gauges(&self) {
        for gauge in [
            &self.shards,
            &self.resident_runs,
            &self.run_bytes,
            &self.quarantined,
        ] {
            gauge.set(0);
        }
    }

    /// Removes the series of the namespaces and queues that have been deleted.
    pub(crate) fn remove_stale_series(&self, catalog: &Catalog) {
        let is_gone = |tenant: &TenantId| {
            let (_, namespace) = namespace_label(catalog, *tenant);
            !catalog.namespaces.contains_key(namespace.as_str())
        };
        let remove_queue = |tenant, queue: &str| {
            let labels = queue_labels(catalog, tenant, queue);
            self.wait_seconds.remove(&labels);
            self.attempt_seconds.remove(&labels);
            self.lost.remove(&labels);
        };
        for tenant in catalog.tenants.keys().copied().filter(is_gone) {
            let labels = [namespace_label(catalog, tenant)];
            self.started.remove(&labels);
            self.run_seconds.remove(&labels);
            for phase in FINAL_PHASES {
                self.ended
                    .remove(&[labels[0].clone(), ("phase", phase.to_string())]);
            }
            remove_queue(tenant, POD_QUEUE);
            remove_queue(tenant, UNDECLARED);
        }
        for (name, queue) in &catalog.queues {
            if is_gone(&name.tenant)
                || (queue.is_deleted && !catalog.tenants[&name.tenant].is_sealed)
            {
                remove_queue(name.tenant, &name.name);
            }
        }
    }

    pub(crate) fn register(&self, registry: &mut Registry) {
        registry.register(
            "runs_started",
            "Runs that have started",
            self.started.clone(),
        );
        registry.register("runs_ended", "Runs that have ended", self.ended.clone());
        registry.register(
            "run_duration_seconds",
            "From a run's start to its end",
            self.run_seconds.clone(),
        );
        registry.register(
            "task_wait_seconds",
            "From a task being ready to its lease",
            self.wait_seconds.clone(),
        );
        registry.register(
            "attempt_duration_seconds",
            "From an attempt's lease to its end",
            self.attempt_seconds.clone(),
        );
        registry.register(
            "attempts_lost",
            "Attempts whose worker was gone or silent",
            self.lost.clone(),
        );
        registry.register(
            "starts_refused",
            "Starts that were refused for want of memory",
            self.refused.clone(),
        );
        registry.register(
            "commit_duration_seconds",
            "The time of one group commit",
            self.commit_seconds.clone(),
        );
        registry.register(
            "commit_runs",
            "The runs in one group commit",
            self.commit_runs.clone(),
        );
        registry.register(
            "takeovers",
            "The times that this replica has taken over shards",
            self.views.clone(),
        );
        registry.register(
            "shards",
            "The shards that this replica serves, of 256",
            self.shards.clone(),
        );
        registry.register(
            "resident_runs",
            "The runs in this replica's memory",
            self.resident_runs.clone(),
        );
        registry.register(
            "resident_bytes",
            "What those count for against its limit",
            self.run_bytes.clone(),
        );
        registry.register(
            "quarantined_runs",
            "The runs that this replica has set aside",
            self.quarantined.clone(),
        );
    }
}
