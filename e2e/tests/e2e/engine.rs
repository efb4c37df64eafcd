//! The engine as a library on a real Postgres, where its limits can be made small and its database tampered with.

use std::time::Duration;

use pawl_core::run::Input;
use pawl_crds::Spec;
use pawl_crds::template::TemplateSpec;
use pawl_e2e::Database;
use pawl_engine::{Engine, FileStore, NamespaceUid, QueueSettings, Settings, TenantId};
use pawl_protocol::{
    ApiError, Code, ExchangeReply, ExchangeRequest, FilePointer, Payload, Phase, Report,
    RunSummary, StartRequest, WorkerId,
};
use serde_json::{Value, json};
use sqlx::PgPool;

use crate::support::eventually;

struct Rig {
    engine: Engine,
    tenant: TenantId,
    database: PgPool,
    postgres: Database,
}

fn life(uid: &str) -> NamespaceUid {
    NamespaceUid {
        cluster: "test".into(),
        uid: uid.into(),
    }
}

fn eager() -> Settings {
    Settings {
        park_after: Duration::ZERO,
        window: 10,
        ..Settings::new("test")
    }
}

fn task() -> Value {
    json!([{"name": "a", "activity": {"queue": "q", "type": "t", "input": "<% input %>"}}])
}

impl Rig {
    async fn new(settings: Settings, steps: Value) -> Self {
        let postgres = Database::start().unwrap();
        let engine = open(&postgres, settings).await;
        let tenant = engine
            .catalog()
            .open_tenant("default", &life("1"))
            .await
            .unwrap();
        let rig = Self {
            engine,
            tenant,
            database: PgPool::connect_lazy(&postgres.url_at(postgres.address)).unwrap(),
            postgres,
        };
        rig.set_template(steps).await;
        rig
    }

    async fn set_template(&self, steps: Value) {
        let plan = self
            .engine
            .catalog()
            .store_plan(
                self.tenant,
                TemplateSpec::check(&Payload::of(&json!({"steps": steps}))).unwrap(),
            )
            .await
            .unwrap();
        self.engine
            .catalog()
            .set_template(self.tenant.name("t"), Some(plan))
            .await
            .unwrap();
    }

    async fn restart(&mut self, settings: Settings) {
        self.engine.stop().await;
        self.engine = open(&self.postgres, settings).await;
    }

    async fn start(&self, name: &str, input: Value) -> Result<RunSummary, ApiError> {
        let request = StartRequest {
            template: "t".into(),
            name: Some(name.into()),
            input: Payload::of(&input),
            ..Default::default()
        };
        self.engine
            .runs()
            .start_template(self.tenant, request, None)
            .await
    }

    async fn signal(&self, run: &str) -> Result<RunSummary, ApiError> {
        self.engine
            .runs()
            .signal(self.tenant.name(run), None, "go", Payload::of(&run), None)
            .await
    }

    async fn ended(&self, run: &str) -> RunSummary {
        self.engine
            .runs()
            .wait(self.tenant.name(run))
            .await
            .unwrap()
    }

    async fn number(&self, query: &'static str) -> i64 {
        sqlx::query_scalar(query)
            .fetch_one(&self.database)
            .await
            .unwrap()
    }

    async fn until_parked(&self, count: i64) {
        eventually("parking", async || {
            (self
                .number("SELECT count(*) FROM pawl.open_runs WHERE parked")
                .await
                == count)
                .then_some(())
        })
        .await;
    }

    async fn execute(&self, statement: &'static str) {
        sqlx::raw_sql(statement)
            .execute(&self.database)
            .await
            .unwrap();
    }

    /// Hands back the tasks of `last` with their inputs as their results, and asks for `want` more.
    async fn exchange(
        &self,
        last: Option<&ExchangeReply>,
        want: u32,
    ) -> Result<ExchangeReply, ApiError> {
        let results = last
            .iter()
            .flat_map(|reply| &reply.tasks)
            .map(|task| Report::new(task.attempt, Ok(task.input.clone())))
            .collect();
        let request = ExchangeRequest {
            token: last.map(|reply| reply.token),
            results,
            want,
            ..ExchangeRequest::new(WorkerId("w".into()))
        };
        self.engine
            .workers()
            .exchange(self.tenant.name("q"), None, request)
            .await
    }
}

async fn open(postgres: &Database, settings: Settings) -> Engine {
    let engine = Engine::open(&postgres.url(), settings).await.unwrap();
    engine.ready().await;
    engine
}

#[tokio::test]
async fn a_step_costs_one_commit_and_one_row_when_a_worker_is_waiting() {
    let rig = Rig::new(Settings::new("test"), task()).await;
    let (reply, _) = tokio::join!(biased; rig.exchange(None, 1), rig.start("r", json!(1)));
    rig.exchange(Some(&reply.unwrap()), 0).await.unwrap();
    assert_eq!(
        (
            rig.ended("r").await.phase,
            rig.number("SELECT count(*) FROM pawl.history").await
        ),
        (Phase::Succeeded, 2)
    );
}

#[tokio::test]
async fn many_runs_share_a_commit() {
    let rig = Rig::new(Settings::new("test"), task()).await;
    let names: Vec<_> = (0..500).map(|n| format!("r{n}")).collect();
    futures::future::try_join_all(names.iter().map(|name| rig.start(name, json!(1))))
        .await
        .unwrap();
    assert!(
        rig.number("SELECT count(DISTINCT xmin::text) FROM pawl.history")
            .await
            < 50
    );
}

#[tokio::test]
async fn parked_runs_wake_for_signals_and_timers_after_a_restart() {
    let steps = json!([{"name": "s", "signal": {"name": "go"}, "timeout": "<% input %>"}]);
    let mut rig = Rig::new(eager(), steps).await;
    for (name, timeout) in [("signalled", "1h"), ("timed", "12s")] {
        rig.start(name, json!(timeout)).await.unwrap();
    }
    rig.until_parked(2).await;
    rig.restart(eager()).await;
    assert_eq!(
        rig.engine
            .runs()
            .inspect(rig.tenant.name("signalled"))
            .await
            .unwrap()
            .view
            .waiting[0]
            .what,
        "signal go"
    );
    assert_eq!(
        rig.signal("signalled").await.unwrap().phase,
        Phase::Succeeded
    );
    // Nothing asks for it by name, so only its timer can bring it back.
    eventually("the timer", async || {
        (rig.number("SELECT count(*) FROM pawl.open_runs").await == 0).then_some(())
    })
    .await;
    assert_eq!(rig.ended("timed").await.error.unwrap().kind, "Timeout");
}

#[tokio::test]
async fn a_backlog_beyond_memory_stays_in_postgres_and_is_served_in_order() {
    let mut rig = Rig::new(eager(), task()).await;
    for n in 0..100 {
        rig.start(&format!("r{n}"), json!(n)).await.unwrap();
    }
    rig.until_parked(90).await;
    rig.restart(eager()).await;
    assert_eq!(
        rig.engine
            .workers()
            .demand(rig.tenant.name("q"), 0, Default::default())
            .await
            .unwrap()
            .load
            .ready,
        100
    );

    let (mut served, mut last) = (Vec::new(), None);
    while served.len() < 100 {
        let reply = rig.exchange(last.as_ref(), 3).await.unwrap();
        served.extend(
            reply
                .tasks
                .iter()
                .map(|task| task.input.decode::<i32>().unwrap()),
        );
        last = Some(reply);
    }
    rig.exchange(last.as_ref(), 0).await.unwrap();
    assert_eq!(served, (0..100).collect::<Vec<_>>());
    assert_eq!(
        rig.number("SELECT (SELECT count(*) FROM pawl.backlog) + count(*) FROM pawl.open_runs")
            .await,
        0
    );
}

#[tokio::test]
async fn priorities_hold_between_memory_and_postgres() {
    let steps = json!([{"name": "a", "activity": {"queue": "q", "type": "t", "input": "<% input %>", "priority": "<% input[0] %>"}}]);
    let mut rig = Rig::new(eager(), steps).await;
    let mut given: Vec<_> = [(-1, 8), (0, 30), (5, 30), (0, 5)]
        .into_iter()
        .flat_map(|(priority, count)| vec![priority; count])
        .zip(0..)
        .collect();
    for task in &given {
        rig.start(&format!("r{}", task.1), json!(task))
            .await
            .unwrap();
    }
    assert!(rig.number("SELECT count(*) FROM pawl.backlog").await >= 23);

    let (mut served, mut last) = (Vec::new(), None);
    while served.len() < given.len() {
        let reply = rig.exchange(last.as_ref(), 3).await.unwrap();
        served.extend(
            reply
                .tasks
                .iter()
                .map(|task| task.input.decode::<(i32, i32)>().unwrap()),
        );
        last = Some(reply);
        if served.len() == 3 {
            rig.restart(eager()).await;
        }
    }
    given.sort_by_key(|(priority, _)| -priority);
    assert_eq!(served, given);
}

#[tokio::test]
async fn a_raised_rate_applies_at_once() {
    let rig = Rig::new(Settings::new("test"), task()).await;
    let limit = async |per_second| {
        rig.engine
            .catalog()
            .set_queue(
                rig.tenant.name("q"),
                Some(QueueSettings {
                    per_second,
                    ..Default::default()
                }),
            )
            .await
            .unwrap();
    };
    limit(Some(0.001)).await;
    for name in ["a", "b"] {
        rig.start(name, json!(null)).await.unwrap();
    }
    let first = rig.exchange(None, 2).await.unwrap();
    limit(None).await;
    assert_eq!(
        [
            first.tasks.len(),
            rig.exchange(Some(&first), 2).await.unwrap().tasks.len()
        ],
        [1, 1]
    );
}

#[tokio::test]
async fn a_long_run_is_recovered_from_its_checkpoint_alone() {
    let steps = json!([
        {"name": "each", "forEach": {"in": "<% range(5000) %>"}, "set": {"last": "<% item %>"}},
        {"name": "s", "signal": {"name": "go"}},
    ]);
    let mut rig = Rig::new(eager(), steps).await;
    rig.start("r", json!(null)).await.unwrap();
    rig.until_parked(1).await;
    assert!(
        rig.number("SELECT max(length(body))::bigint FROM pawl.checkpoints")
            .await
            < 4000
    );
    rig.execute("DELETE FROM pawl.history WHERE seq < (SELECT seq FROM pawl.checkpoints)")
        .await;
    rig.restart(eager()).await;
    assert_eq!(rig.signal("r").await.unwrap().phase, Phase::Succeeded);
    assert_eq!(
        rig.engine
            .runs()
            .inspect(rig.tenant.name("r"))
            .await
            .unwrap()
            .view
            .vars["last"]
            .text(),
        "4999"
    );
}

#[tokio::test]
async fn a_run_that_the_database_refuses_harms_no_other_in_its_batch() {
    let rig = Rig::new(Settings::new("test"), task()).await;
    rig.execute("ALTER TABLE pawl.history ADD CHECK (position('poison' IN body) = 0)")
        .await;
    let names: Vec<_> = (0..20)
        .map(|n| {
            if n == 7 {
                "poison".to_owned()
            } else {
                format!("r{n}")
            }
        })
        .collect();
    let started =
        futures::future::join_all(names.iter().map(|name| rig.start(name, json!(1)))).await;
    assert_eq!(
        started.iter().map(Result::is_ok).collect::<Vec<_>>(),
        (0..20).map(|n| n != 7).collect::<Vec<_>>()
    );
    assert_eq!(rig.exchange(None, 100).await.unwrap().tasks.len(), 19);
    assert!(
        rig.signal("poison")
            .await
            .unwrap_err()
            .message
            .contains("quarantined")
    );
}

#[tokio::test]
async fn an_attempt_whose_result_the_database_refuses_is_not_given_out_again() {
    let steps = json!([{"name": "a", "activity": {"atMostOnce": true, "queue": "q", "type": "t", "input": "<% input * 2 %>"}}]);
    let mut rig = Rig::new(Settings::new("test"), steps).await;
    rig.start("r", json!(111_111_111)).await.unwrap();
    let given = rig.exchange(None, 1).await.unwrap();
    rig.execute("ALTER TABLE pawl.history ADD CONSTRAINT picky CHECK (position('222222222' IN body) = 0) NOT VALID")
        .await;
    rig.exchange(Some(&given), 0).await.unwrap();
    assert!(
        rig.signal("r")
            .await
            .unwrap_err()
            .message
            .contains("quarantined")
    );
    rig.execute("ALTER TABLE pawl.history DROP CONSTRAINT picky")
        .await;
    rig.restart(Settings::new("test")).await;
    assert_eq!(rig.exchange(None, 1).await.unwrap().tasks.len(), 0);
    assert_eq!(rig.ended("r").await.phase, Phase::Failed);
}

#[tokio::test]
async fn a_history_that_cannot_be_read_is_quarantined_with_the_reason() {
    let mut rig = Rig::new(
        Settings::new("test"),
        json!([{"name": "s", "signal": {"name": "go"}}]),
    )
    .await;
    for name in ["sound", "newer"] {
        rig.start(name, json!(null)).await.unwrap();
    }
    rig.execute(
        "UPDATE pawl.history SET body = set_byte(body, 0, 99) WHERE position('newer' IN body) > 0",
    )
    .await;
    rig.restart(Settings::new("test")).await;
    assert_eq!(rig.signal("sound").await.unwrap().phase, Phase::Succeeded);
    assert!(
        rig.signal("newer")
            .await
            .unwrap_err()
            .message
            .contains("it has format 99")
    );
}

#[tokio::test]
async fn a_run_finishes_as_it_began_whatever_becomes_of_its_template() {
    let mut rig = Rig::new(eager(), json!([{"name": "s", "signal": {"name": "go"}}])).await;
    rig.start("r", json!(null)).await.unwrap();
    rig.set_template(json!([{"name": "f", "fail": {}}])).await;
    rig.engine
        .catalog()
        .set_template(rig.tenant.name("t"), None)
        .await
        .unwrap();
    rig.restart(eager()).await;
    assert_eq!(
        rig.signal("r").await.unwrap().output.unwrap().text(),
        "\"r\""
    );
}

#[tokio::test]
async fn new_starts_are_refused_under_overload_while_running_work_goes_on() {
    let rig = Rig::new(
        Settings {
            memory: 8 << 10,
            ..Settings::new("test")
        },
        task(),
    )
    .await;
    for name in ["a", "b"] {
        rig.start(name, json!(1)).await.unwrap();
    }
    assert_eq!(
        rig.start("c", json!(1)).await.unwrap_err().code,
        Code::Overloaded
    );
    rig.engine
        .runs()
        .apply_input(rig.tenant.name("a"), None, Input::Cancel("enough".into()))
        .await
        .unwrap();
    rig.start("c", json!(1)).await.unwrap();
}

#[tokio::test]
async fn the_next_user_of_a_namespace_sees_nothing_of_the_last() {
    let rig = Rig::new(Settings::new("test"), task()).await;
    rig.start("r", json!(1)).await.unwrap();
    let next = rig
        .engine
        .catalog()
        .open_tenant("default", &life("2"))
        .await
        .unwrap();
    assert_eq!(
        rig.engine
            .runs()
            .inspect(next.name("r"))
            .await
            .unwrap_err()
            .code,
        Code::NotFound
    );
    assert!(
        rig.engine.catalog().template(&next.name("t")).is_none()
            && rig
                .engine
                .runs()
                .list(next, &Default::default())
                .await
                .unwrap()
                .runs
                .is_empty()
    );
}

#[tokio::test]
async fn the_sweep_takes_an_orphans_files_and_keeps_the_others_while_a_run_points_to_them() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = FileStore::in_folder(folder.path()).unwrap();
    (store.retention, store.sweep) = (Duration::from_secs(6), Duration::from_millis(100));
    let steps = json!([task()[0], {"name": "b", "signal": {"name": "go"}}]);
    let rig = Rig::new(
        Settings {
            files: Some(store),
            ..Settings::new("test")
        },
        steps,
    )
    .await;
    let bytes = || futures::stream::iter([Ok(bytes::Bytes::from("text"))]);
    let until_stored = async |sets| {
        let tenants = || std::fs::read_dir(folder.path()).unwrap().flatten();
        let stored = || {
            tenants()
                .flat_map(|tenant| std::fs::read_dir(tenant.path()))
                .flatten()
                .count()
        };
        eventually("the sweep", async || (stored() == sets).then_some(())).await;
    };

    let uploaded = rig
        .engine
        .files()
        .upload(rig.tenant, "given", bytes())
        .await
        .unwrap();
    let escaped = serde_json::from_str(&json!(uploaded).to_string().replace('/', "\\/")).unwrap();
    rig.engine
        .runs()
        .start_template(
            rig.tenant,
            StartRequest {
                template: "t".into(),
                name: Some("r".into()),
                input: escaped,
                ..Default::default()
            },
            None,
        )
        .await
        .unwrap();
    // It is never used, so once it has gone the others have been kept past their own retention.
    rig.engine
        .files()
        .upload(rig.tenant, "unused", bytes())
        .await
        .unwrap();
    let mut kept = vec![uploaded];
    for abandoned in [Some(pawl_protocol::Abandoned::Interrupted), None] {
        let leased = rig.exchange(None, 1).await.unwrap();
        let (queue, file) = (
            rig.tenant.name("q"),
            FilePointer {
                set: leased.tasks[0].attempt,
                name: "out".into(),
            },
        );
        rig.engine
            .files()
            .put_attempt_file(&queue, file.clone(), bytes())
            .await
            .unwrap();
        let result = Report {
            files: vec!["out".into()],
            abandoned,
            ..Report::new(file.set, Ok(Payload::default()))
        };
        let request = ExchangeRequest {
            token: Some(leased.token),
            results: vec![result],
            ..ExchangeRequest::new(WorkerId("w".into()))
        };
        rig.engine
            .workers()
            .exchange(queue, None, request)
            .await
            .unwrap();
        kept.extend(abandoned.is_none().then_some(file));
    }
    until_stored(2).await;
    for file in &kept {
        assert_eq!(
            rig.engine
                .files()
                .download(rig.tenant, file)
                .await
                .unwrap()
                .0,
            4
        );
    }
    rig.signal("r").await.unwrap();
    until_stored(0).await;
}
