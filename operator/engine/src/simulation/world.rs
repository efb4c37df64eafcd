//! The clock, the events that wait on it, and the faults.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use jiff::Timestamp;
use pawl_core::check::{self, FieldPath, Problems};
use pawl_core::plan::{Plan, digest};
use pawl_protocol::Payload;
use serde_json::{Value, json};

use super::callers::Caller;
use super::ledger::Ledger;
use super::nodes::Node;
use super::store::ModelStore;
use super::workers::Worker;
use crate::types::catalog::{Catalog, NamespaceUid, QueueSettings, StoredPlan, Tenant};
use crate::types::ids::{PlanId, Revision, TenantId};

pub(super) const TENANT: TenantId = TenantId(1);
pub(super) const NODES: usize = 3;
/// Of the queue `limited`, and of the lock.
pub(super) const LIMIT: usize = 2;
/// Faults and new work come only within this, and everything must have ended a while after.
const STORM: Duration = Duration::from_secs(25);
const PATIENCE: Duration = Duration::from_secs(300);

pub(super) static TEMPLATES: LazyLock<[(&str, StoredPlan); 3]> = LazyLock::new(|| {
    let task = |queue: &str, kind: &str| json!({"queue": queue, "type": kind, "priority": "<% input % 3 %>"});
    let lock = json!({"key": "k", "limit": LIMIT});
    let main = json!([
        {"name": "first", "activity": task("open", "plain"), "compensate": {"activity": task("open", "plain")}},
        {"name": "both", "mode": "Parallel", "steps": [
            {"name": "once", "activity": {"queue": "open", "type": "once", "atMostOnce": true}, "catch": [{}]},
            {"name": "narrow", "forEach": {"in": [1, 2], "concurrency": 2}, "activity": task("limited", "plain")},
            {"name": "child", "workflow": {"template": "child", "input": "<% input %>"}},
            {"name": "shared", "catch": [{}], "retry": {"maxAttempts": 3},
             "workflow": {"template": "flaky", "name": "flaky-<% input % 2 %>"}},
        ]},
        {"name": "nap", "sleep": "<% string(input) + 's' %>"},
        {"name": "wait", "signal": {"name": "go"}, "timeout": "8s", "catch": [{}]},
        {"name": "last", "lock": lock, "activity": task("open", "locked")},
    ]);
    let child = json!([{"name": "inner", "lock": lock, "activity": task("open", "locked")}]);
    // Its second step fails by chance, so parents go back to it, and its first step must not run again.
    let flaky = json!([
        {"name": "kept", "activity": {"queue": "open", "type": "plain"}},
        {"name": "slow", "activity": {"queue": "open", "type": "plain"}, "timeout": "500ms"},
    ]);
    [("main", main), ("child", child), ("flaky", flaky)].map(|(name, steps)| {
        (
            name,
            StoredPlan {
                id: PlanId(digest(&[name.as_bytes()])),
                plan: plan(steps),
            },
        )
    })
});

fn plan(steps: Value) -> Arc<Plan> {
    let (definition, mut problems) = (
        serde_json::from_value(json!({"steps": steps})).unwrap(),
        Problems::default(),
    );
    let plan = check::definition(
        &definition,
        &FieldPath::default(),
        |_, _, _| {},
        &mut problems,
    );
    Arc::new(plan.unwrap_or_else(|| panic!("{:?}", problems.into_vec())))
}

/// Its queues' `config` is the number of its revision.
fn catalog(revision: i64) -> Arc<Catalog> {
    let namespace_uid = NamespaceUid {
        cluster: String::new(),
        uid: String::new(),
    };
    let tenant = Tenant {
        namespace: "default".into(),
        namespace_uid,
        folder: Default::default(),
        halted: None,
        is_sealed: false,
    };
    let queue = |name: &str, concurrency| {
        (
            TENANT.name(name),
            Arc::new(QueueSettings {
                concurrency,
                config: Payload::of(&revision),
                ..Default::default()
            }),
        )
    };
    Arc::new(Catalog {
        revision: Revision(revision),
        tenants: [(TENANT, Arc::new(tenant))].into(),
        templates: TEMPLATES
            .iter()
            .map(|(name, plan)| (TENANT.name(*name), plan.clone()))
            .collect(),
        queues: [queue("open", None), queue("limited", Some(LIMIT as u32))].into(),
        ..Catalog::default()
    })
}

type Event = Box<dyn FnOnce(&mut World)>;

pub(super) struct World {
    pub rng: fastrand::Rng,
    pub now: Timestamp,
    calm_from: Timestamp,
    /// The share of messages that go astray, which differs from seed to seed.
    loss: f64,
    events: BTreeMap<(Timestamp, u64), Event>,
    scheduled: u64,
    pub store: ModelStore,
    pub ledger: Ledger,
    pub nodes: [Node; NODES],
    pub workers: Vec<Worker>,
    pub callers: Vec<Caller>,
}

impl World {
    pub(super) fn new(seed: u64) -> Self {
        let (mut rng, now) = (
            fastrand::Rng::with_seed(seed),
            Timestamp::from_second(1_800_000_000).unwrap(),
        );
        Self {
            loss: [0.0, 0.02, 0.1][rng.usize(..3)],
            nodes: std::array::from_fn(|_| Node::new(&mut rng)),
            rng,
            now,
            calm_from: now + STORM,
            events: BTreeMap::new(),
            scheduled: 0,
            store: ModelStore::new(catalog(1)),
            ledger: Ledger::default(),
            workers: Vec::new(),
            callers: Vec::new(),
        }
    }

    /// Gives a digest of all that was stored. It panics if a guarantee is broken.
    pub(super) fn run(mut self) -> uuid::Uuid {
        self.regroup();
        for queue in ["open", "open", "limited", "limited"] {
            self.hire(queue);
        }
        for number in 0..self.rng.usize(3..10) {
            let most = if self.rng.bool() { 200 } else { 15_000 };
            self.after(0..most, move |world| world.start_run(number));
        }
        for _ in 0..self.rng.usize(..14) {
            self.after(0..STORM.as_millis() as u64, Self::strike);
        }
        while self.is_stormy() || !self.is_finished() {
            assert!(
                self.now < self.calm_from + PATIENCE,
                "a run is stuck: {}",
                self.store.open_runs()
            );
            let ((at, _), event) = self.events.pop_first().expect("something is always due");
            self.now = at;
            event(&mut self);
            self.collect_calls();
            self.collect_exchanges();
        }
        self.check_calls();
        self.store.digest()
    }

    fn is_finished(&self) -> bool {
        self.store.is_idle() && self.callers.iter().all(Caller::is_done)
    }

    pub(super) fn is_stormy(&self) -> bool {
        self.now < self.calm_from
    }

    pub(super) fn after(
        &mut self,
        millis: std::ops::Range<u64>,
        event: impl FnOnce(&mut Self) + 'static,
    ) {
        let at = self.now + Duration::from_millis(self.rng.u64(millis));
        self.at(at, event);
    }

    pub(super) fn at(&mut self, time: Timestamp, event: impl FnOnce(&mut Self) + 'static) {
        self.scheduled += 1;
        self.events
            .insert((time.max(self.now), self.scheduled), Box::new(event));
    }

    pub(super) fn is_unlucky(&mut self) -> bool {
        self.is_stormy() && self.rng.f64() < self.loss
    }

    /// A message's time on its way: short as a rule, and now and then long enough to be overtaken.
    pub(super) fn travel(&mut self, event: impl FnOnce(&mut Self) + 'static) {
        let most = if self.is_unlucky() { 3000 } else { 5 };
        self.after(0..most, event);
    }

    /// Sends a message that may be lost, or may arrive twice.
    pub(super) fn transmit(&mut self, event: impl FnOnce(&mut Self) + Clone + 'static) {
        if self.is_unlucky() {
            self.after(0..6000, event.clone());
        }
        if !self.is_unlucky() {
            self.travel(event);
        }
    }

    fn strike(&mut self) {
        let (node, worker) = (
            self.rng.usize(..NODES),
            self.rng.usize(..self.workers.len()),
        );
        match self.rng.u8(..8) {
            0 | 1 => self.crash(node),
            2 | 3 => self.pause(node),
            4 => self.regroup(),
            5 => self.kill_worker(worker),
            6 => self.freeze_worker(worker),
            _ => {
                self.store.catalog = catalog(self.store.catalog.revision.0 + 1);
                self.spread_catalog();
            }
        }
    }
}
