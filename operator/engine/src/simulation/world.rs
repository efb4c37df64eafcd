//! All the state of one seed, with the clock, the queue of future events, and the unreliable
//! network.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use super::catalog::generate_catalog;
use super::ledger::Ledger;
use super::model_store::{ModelStore, Operation};
use super::participants::{Call, Node, Worker};
use super::plans::Workload;

pub(super) const NODES: usize = 3;
/// Faults are injected and runs are started only in this period, at the beginning of a seed.
pub(super) const FAULT_PERIOD: Duration = Duration::from_secs(25);

type Event = Box<dyn FnOnce(&mut World)>;

pub(super) struct World {
    pub rng: fastrand::Rng,
    pub workload: Workload,
    pub now: Timestamp,
    pub faults_end_at: Timestamp,
    /// The share of messages that are lost, repeated or delayed.
    network_fault_rate: f64,
    /// The limit on a message's usual delay. Slow commits put more runs into one batch.
    max_latency_millis: u64,
    /// The share of attempts that fail.
    pub task_failure_rate: f64,
    /// The share of batches in which the store refuses one run's write.
    pub write_refusal_rate: f64,
    /// Events by their time, and then in the order in which they were scheduled.
    events: BTreeMap<(Timestamp, u64), Event>,
    scheduled: u64,
    pub store: ModelStore,
    /// Every call of the store so far.
    pub operations: Vec<Operation>,
    pub ledger: Ledger,
    pub nodes: [Node; NODES],
    pub workers: Vec<Worker>,
    pub calls: Vec<Call>,
}

impl World {
    pub(super) fn new(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let now = Timestamp::from_second(1_800_000_000).unwrap();
        // The smallest budget has room for two runs.
        let memory = [8 << 10, 32 << 10, 512 << 20, 512 << 20][rng.usize(..4)];
        let workload = if rng.u8(..4) == 0 {
            Workload::SharedChildren
        } else {
            Workload::Mixed
        };
        let latencies = match workload {
            Workload::Mixed => [5, 5, 80],
            Workload::SharedChildren => [80, 150, 300],
        };
        Self {
            workload,
            network_fault_rate: [0.0, 0.02, 0.1][rng.usize(..3)],
            task_failure_rate: [0.0, 0.1, 0.3][rng.usize(..3)],
            write_refusal_rate: [0.0, 0.0, 0.03, 0.15][rng.usize(..4)],
            max_latency_millis: latencies[rng.usize(..3)],
            nodes: std::array::from_fn(|_| Node::new(&mut rng, memory)),
            store: ModelStore::new(Arc::new(generate_catalog(&mut rng, workload))),
            rng,
            now,
            faults_end_at: now + FAULT_PERIOD,
            events: BTreeMap::new(),
            scheduled: 0,
            operations: Vec::new(),
            ledger: Ledger::default(),
            workers: Vec::new(),
            calls: Vec::new(),
        }
    }

    /// Advances the clock to the next event, and runs that event.
    pub(super) fn step(&mut self) {
        let ((at, _), event) = self
            .events
            .pop_first()
            .expect("an event is always scheduled");
        self.now = at;
        event(self);
    }

    pub(super) fn at(&mut self, time: Timestamp, event: impl FnOnce(&mut Self) + 'static) {
        self.scheduled += 1;
        self.events
            .insert((time.max(self.now), self.scheduled), Box::new(event));
    }

    /// Schedules `event` after a random delay.
    pub(super) fn after(&mut self, millis: Range<u64>, event: impl FnOnce(&mut Self) + 'static) {
        let time = self.now + Duration::from_millis(self.rng.u64(millis));
        self.at(time, event);
    }

    pub(super) fn is_fault_period(&self) -> bool {
        self.now < self.faults_end_at
    }

    /// Returns true with the probability `rate`, and only in the fault period.
    pub(super) fn draw_fault(&mut self, rate: f64) -> bool {
        self.is_fault_period() && self.rng.f64() < rate
    }

    pub(super) fn draw_network_fault(&mut self) -> bool {
        self.draw_fault(self.network_fault_rate)
    }

    /// Delivers a message exactly once. The delay is usually short, and sometimes long enough to
    /// reorder messages.
    pub(super) fn send(&mut self, arrival: impl FnOnce(&mut Self) + 'static) {
        let max_millis = if self.draw_network_fault() {
            3000
        } else {
            self.max_latency_millis
        };
        self.after(0..max_millis, arrival);
    }

    /// Sends a message that may also be lost, or arrive twice.
    pub(super) fn send_unreliably(&mut self, arrival: impl FnOnce(&mut Self) + Clone + 'static) {
        if self.draw_network_fault() {
            self.after(0..6000, arrival.clone());
        }
        if !self.draw_network_fault() {
            self.send(arrival);
        }
    }
}
