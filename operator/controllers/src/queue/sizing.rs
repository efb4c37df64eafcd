//! Computes a pool's size, without reading a clock or the cluster.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use pawl_crds::queue::CheckedQueue;
use tokio::time::Instant;

/// The sizes that a pool has needed recently. Each entry is larger than all later ones, so the
/// first is the maximum.
#[derive(Default)]
pub(super) struct SizeHistory(VecDeque<(Instant, u32)>);

impl SizeHistory {
    /// Records that the pool needed `size` at `now`.
    pub(super) fn record(&mut self, now: Instant, size: u32) {
        while self
            .0
            .pop_back_if(|(_, earlier)| *earlier <= size)
            .is_some()
        {}
        self.0.push_back((now, size));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the size for `load` tasks, or for the highest load within `scaleDownAfter`.
    pub(super) fn target(&mut self, queue: &CheckedQueue, load: u64, now: Instant) -> u32 {
        self.record(
            now,
            load.div_ceil(queue.slots.into())
                .try_into()
                .unwrap_or(u32::MAX),
        );
        while self
            .0
            .pop_front_if(|(at, _)| now.duration_since(*at) > queue.scale_down_after)
            .is_some()
        {}
        self.0
            .front()
            .map_or(0, |(_, size)| *size)
            .clamp(queue.min_replicas, queue.max_replicas)
    }
}

/// Chooses `count` pods to remove: idle pods first, then those already draining, then the least
/// busy.
pub(super) fn pods_to_drain(
    pods: &[String],
    tasks: &BTreeMap<String, usize>,
    draining: &BTreeSet<String>,
    count: usize,
) -> BTreeSet<String> {
    let mut pods: Vec<_> = pods.iter().collect();
    pods.sort_by_key(|pod| {
        (
            tasks.get(*pod).is_some_and(|tasks| *tasks > 0),
            !draining.contains(*pod),
            tasks.get(*pod),
            *pod,
        )
    });
    pods.into_iter().take(count).cloned().collect()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use pawl_crds::Spec;
    use pawl_crds::queue::QueueSpec;
    use pawl_protocol::Payload;
    use serde_json::json;

    use super::*;

    #[test]
    fn a_pool_grows_at_once_within_its_bounds_and_shrinks_after_a_while() {
        let spec = json!({
            "slots": 4,
            "scaling": {"minReplicas": 1, "maxReplicas": 5, "scaleDownAfter": "1m"},
        });
        let queue = QueueSpec::check(&Payload::of(&spec)).unwrap();
        let start = Instant::now();
        let mut size_history = SizeHistory::default();
        let sizes = [
            (0, 0),
            (1, 9),
            (2, 1000),
            (30, 5),
            (61, 0),
            (63, 0),
            (91, 0),
        ]
        .map(|(second, load)| {
            size_history.target(&queue, load, start + Duration::from_secs(second))
        });
        assert_eq!(sizes, [1, 3, 5, 5, 5, 2, 1]);
    }

    #[test]
    fn idle_pods_are_spared_before_busy_ones() {
        let pods = ["busy", "idle", "starting", "busier"].map(String::from);
        let tasks = [("busy".into(), 1), ("idle".into(), 0), ("busier".into(), 5)].into();
        assert_eq!(
            pods_to_drain(&pods, &tasks, &BTreeSet::new(), 3),
            ["busy", "idle", "starting"].map(String::from).into()
        );
    }
}
