//! Replays the store's calls of some seeds on both the model and a real Postgres, and requires the
//! same answers.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use pawl_core::plan::digest;
use pawl_postgres::Postgres;
use sqlx::{Connection, PgConnection, query, query_as, query_scalar, raw_sql};
use tokio::sync::watch;

use super::coverage::Feature;
use super::model_store::{ModelStore, Operation};
use super::scenario::run_seed;
use crate::store::connection::Store;
use crate::store::ownership::Ownership;
use crate::types::batch::{Batch, was_committed};
use crate::types::catalog::Catalog;
use crate::types::codec::encode;
use crate::types::ids::{ShardAssignment, View};
use crate::types::read::{Found, Loaded, Read, Recovered};

/// This many seeds are replayed in any case. A later seed is replayed if it is the first with one
/// of [`FEATURES`].
const FIRST_SEEDS: u64 = 5;
const FEATURES: [Feature; 5] = [
    Feature::ParkedTasksLoaded,
    Feature::FailedChildReopened,
    Feature::BatchBisected,
    Feature::CommitFenced,
    Feature::CommitRepeated,
];
/// Besides the replicas' own reads, every run is read after this many operations, and whenever
/// tasks are parked.
const FULL_READ_INTERVAL: usize = 60;
const SITE: &str = "simulated";

/// The model and an empty database, which are given the same operations.
struct Comparison {
    model: ModelStore,
    store: Store,
    /// For the statements that the replicas' heartbeats would run.
    connection: PgConnection,
    /// Postgres numbers its views by the clock. This maps the model's views to them.
    views: BTreeMap<View, View>,
    ownerships: BTreeMap<(View, usize), Ownership>,
}

/// The kinds of answer that have been compared, by name. An empty answer would match whatever the
/// SQL did.
#[derive(Default)]
struct Compared(BTreeMap<&'static str, usize>);

impl Compared {
    fn assert_same(&mut self, kind: &'static str, sql: Vec<String>, model: Vec<String>) {
        assert_eq!(sql, model, "the SQL and the model differ in {kind}");
        *self.0.entry(kind).or_default() += sql.len();
    }
}

impl Comparison {
    async fn new(url: &str, catalog: Arc<Catalog>) -> Self {
        let mut connection = PgConnection::connect(url).await.unwrap();
        raw_sql("DROP SCHEMA IF EXISTS pawl CASCADE")
            .execute(&mut connection)
            .await
            .unwrap();
        let store = Store::open(url).await.unwrap();
        query("UPDATE pawl.installation SET site = $1")
            .bind(SITE)
            .execute(&mut connection)
            .await
            .unwrap();
        for (id, tenant) in &catalog.tenants {
            let opened = store
                .open_tenant(SITE, &tenant.namespace, &tenant.namespace_uid)
                .await;
            assert_eq!(opened.unwrap().0, *id);
        }
        for (name, template) in &catalog.templates {
            let stored = store.store_plan(name.tenant, template.plan.clone()).await;
            assert_eq!(stored.unwrap().id, template.id);
        }
        Self {
            model: ModelStore::new(catalog),
            store,
            connection,
            views: BTreeMap::new(),
            ownerships: BTreeMap::new(),
        }
    }

    fn in_postgres(&self, assignment: ShardAssignment) -> ShardAssignment {
        ShardAssignment {
            view: self.views[&assignment.view],
            ..assignment
        }
    }

    async fn rebalance(&mut self, nodes: &[usize]) {
        self.model.rebalance(nodes);
        let connection = &mut self.connection;
        query("DELETE FROM pawl.replicas")
            .execute(&mut *connection)
            .await
            .unwrap();
        let insert = query(
            "INSERT INTO pawl.replicas (id, site, name, serving_since, revision, expires_at)
             SELECT gen_random_uuid(), $1, slot::text, now(), 0, 'infinity' FROM generate_series(1, $2) slot",
        );
        insert
            .bind(SITE)
            .bind(nodes.len() as i32)
            .execute(&mut *connection)
            .await
            .unwrap();
        query("SELECT pawl.rebalance()")
            .execute(&mut *connection)
            .await
            .unwrap();
        let view = query_scalar("SELECT view FROM pawl.installation")
            .fetch_one(connection)
            .await;
        self.views.insert(self.model.view(), View(view.unwrap()));
        // An owner of an earlier view connects again if it still has a batch to send.
        self.ownerships.clear();
    }

    async fn commit(
        &mut self,
        assignment: ShardAssignment,
        number: i64,
        batch: &Batch,
        compared: &mut Compared,
    ) {
        let has_passed = self.model.commit(assignment, number, batch);
        let model_row = self.model.owner_row(assignment);
        let model_result = was_committed(number, Some(model_row)).map(|_| Vec::<()>::new());

        let real = self.in_postgres(assignment);
        let ownership = self
            .ownerships
            .entry((real.view, real.slot.index()))
            .or_insert_with(|| Ownership::new(self.store.clone(), real, watch::Sender::default()));
        ownership.set_batch(number);
        let result = ownership.commit(batch.clone()).await;
        let row: (i64, bool) =
            query_as("SELECT batch, revoked FROM pawl.owners WHERE view = $1 AND slot = $2")
                .bind(real.view.0)
                .bind(i16::from(real.slot.0))
                .fetch_one(&mut self.connection)
                .await
                .unwrap();
        let kind = match model_result {
            _ if has_passed => "commits",
            Ok(_) => "repeated commits",
            Err(_) => "commits of revoked owners",
        };
        compared.assert_same(
            kind,
            vec![format!("{result:?} {row:?}")],
            vec![format!("{model_result:?} {model_row:?}")],
        );
    }

    async fn recover(&self, assignment: ShardAssignment, compared: &mut Compared) {
        let sql = self
            .store
            .recover(self.in_postgres(assignment))
            .await
            .unwrap();
        let model = self.model.recover(assignment);
        for ((kind, sql), (_, model)) in describe_recovered(sql)
            .into_iter()
            .zip(describe_recovered(model))
        {
            compared.assert_same(kind, sql, model);
        }
    }

    async fn read(&self, assignment: ShardAssignment, read: &Read, compared: &mut Compared) {
        let sql = self
            .store
            .read(self.in_postgres(assignment), read)
            .await
            .unwrap();
        // No seed has enough runs to fill one of the real store's pages.
        let model = self.model.read(assignment, read, usize::MAX);
        for ((kind, sql), (_, model)) in describe_found(sql).into_iter().zip(describe_found(model))
        {
            compared.assert_same(kind, sql, model);
        }
    }

    /// Compares all that one owner of every shard could recover or read, in every tenant.
    async fn read_everything(&self, compared: &mut Compared) {
        let assignment = ShardAssignment {
            view: self.model.view(),
            slots: 1,
            ..ShardAssignment::default()
        };
        self.recover(assignment, compared).await;
        let tenants: Vec<_> = self.model.catalog.running_tenants().collect();
        let in_each_tenant = |name: &Arc<str>| {
            tenants
                .iter()
                .map(|tenant| tenant.name(name.clone()))
                .collect::<Vec<_>>()
        };
        let read = Read {
            names: self
                .model
                .names()
                .flat_map(|name| in_each_tenant(&name.name))
                .collect(),
            due_by: Some(Timestamp::MAX),
            tenants,
            ..Read::default()
        };
        self.read(assignment, &read, compared).await;
    }
}

fn parks_tasks(operation: &Operation) -> bool {
    let Operation::Commit { batch, .. } = operation else {
        return false;
    };
    let mut rows = batch.runs.iter().filter_map(|write| write.row.as_ref());
    rows.any(|row| !row.backlog.is_empty())
}

fn sorted(mut lines: Vec<String>) -> Vec<String> {
    lines.sort();
    lines
}

fn debug_each<T: std::fmt::Debug>(items: &[T]) -> Vec<String> {
    items.iter().map(|item| format!("{item:?}")).collect()
}

fn describe_runs(runs: Vec<Loaded>) -> Vec<String> {
    let describe = |mut loaded: Loaded| {
        let run = std::mem::replace(&mut loaded.run, Err(String::new())).unwrap();
        loaded.backlog.sort_by_key(|backlog| backlog.queue.clone());
        format!(
            "{loaded:?} with the state {}",
            digest(&[&encode(run.state())])
        )
    };
    runs.into_iter().map(describe).collect()
}

/// A list is sorted only if the store promises no order for it.
fn describe_recovered(recovered: Recovered) -> [(&'static str, Vec<String>); 4] {
    [
        ("resident runs", describe_runs(recovered.residents)),
        ("backlogs", sorted(debug_each(&recovered.backlogs))),
        ("messages", debug_each(&recovered.inbox)),
        ("claims", sorted(debug_each(&recovered.claims))),
    ]
}

fn describe_found(found: Found) -> [(&'static str, Vec<String>); 5] {
    [
        ("runs read by name", describe_runs(found.named)),
        ("runs that are due", sorted(describe_runs(found.due))),
        ("times to wake", debug_each(found.next_wake.as_slice())),
        ("refills", describe_runs(found.refilled)),
        ("retries", debug_each(&found.rewinds)),
    ]
}

#[tokio::test]
async fn postgres_answers_as_the_model_does() {
    let postgres = Postgres::start(None).await.unwrap();
    let mut compared = Compared::default();
    let mut missing = FEATURES.to_vec();
    for seed in 0..200 {
        if seed >= FIRST_SEEDS && missing.is_empty() {
            break;
        }
        let world = run_seed(seed);
        let added = missing
            .extract_if(.., |feature| world.ledger.coverage.has(*feature))
            .count();
        if seed >= FIRST_SEEDS && added == 0 {
            continue;
        }
        println!("replaying seed {seed}");
        let mut comparison = Comparison::new(&postgres.url(), world.store.catalog.clone()).await;
        for (index, operation) in world.operations.iter().enumerate() {
            match operation {
                Operation::Rebalance(nodes) => comparison.rebalance(nodes).await,
                Operation::Commit {
                    assignment,
                    number,
                    batch,
                } => {
                    comparison
                        .commit(*assignment, *number, batch, &mut compared)
                        .await
                }
                Operation::Recover(assignment) => {
                    comparison.recover(*assignment, &mut compared).await
                }
                Operation::Read(assignment, read) => {
                    comparison.read(*assignment, read, &mut compared).await
                }
            }
            if index % FULL_READ_INTERVAL == 0 || parks_tasks(operation) {
                comparison.read_everything(&mut compared).await;
            }
        }
        comparison.read_everything(&mut compared).await;
    }
    println!("compared: {:?}", compared.0);
    assert!(
        compared.0.values().all(|count| *count > 0),
        "some kind of answer was always empty"
    );
    assert_eq!(missing, [], "no seed had these features");
}
