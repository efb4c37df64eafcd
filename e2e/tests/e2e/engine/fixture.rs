//! An engine with one tenant and one template, on a Postgres of its own.

use std::time::Duration;

use pawl_crds::Spec;
use pawl_crds::template::TemplateSpec;
use pawl_e2e::Database;
use pawl_engine::{Engine, NamespaceUid, Settings, TenantId};
use pawl_protocol::{
    ApiError, ExchangeReply, ExchangeRequest, Payload, Report, RunSummary, StartRequest, WorkerId,
};
use serde_json::{Value, json};
use sqlx::PgPool;

use crate::support::eventually;

pub struct Fixture {
    pub engine: Engine,
    pub tenant: TenantId,
    database: PgPool,
    postgres: Database,
}

pub fn namespace_uid(uid: &str) -> NamespaceUid {
    NamespaceUid {
        cluster: "test".into(),
        uid: uid.into(),
    }
}

pub fn parking_at_once() -> Settings {
    Settings {
        park_after: Duration::ZERO,
        window: 10,
        ..Settings::new("test")
    }
}

pub fn task() -> Value {
    json!([{"name": "a", "activity": {"queue": "q", "type": "t", "input": "<% input %>"}}])
}

impl Fixture {
    pub async fn new(settings: Settings, steps: Value) -> Self {
        let postgres = Database::start().unwrap();
        let engine = open(&postgres, settings).await;
        let tenant = engine
            .catalog()
            .open_tenant("default", &namespace_uid("1"))
            .await
            .unwrap();
        let fixture = Self {
            engine,
            tenant,
            database: PgPool::connect_lazy(&postgres.url_at(postgres.address)).unwrap(),
            postgres,
        };
        fixture.set_template(steps).await;
        fixture
    }

    pub async fn set_template(&self, steps: Value) {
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

    pub async fn restart(&mut self, settings: Settings) {
        self.engine.stop().await;
        self.engine = open(&self.postgres, settings).await;
    }

    pub async fn start(&self, name: &str, input: Value) -> Result<RunSummary, ApiError> {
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

    pub async fn signal(&self, run: &str) -> Result<RunSummary, ApiError> {
        self.engine
            .runs()
            .signal(self.tenant.name(run), None, "go", Payload::of(&run), None)
            .await
    }

    pub async fn ended(&self, run: &str) -> RunSummary {
        self.engine
            .runs()
            .wait(self.tenant.name(run))
            .await
            .unwrap()
    }

    pub async fn number(&self, query: &'static str) -> i64 {
        sqlx::query_scalar(query)
            .fetch_one(&self.database)
            .await
            .unwrap()
    }

    pub async fn until_parked(&self, count: i64) {
        eventually("parking", async || {
            (self
                .number("SELECT count(*) FROM pawl.open_runs WHERE parked")
                .await
                == count)
                .then_some(())
        })
        .await;
    }

    pub async fn execute(&self, statement: &'static str) {
        sqlx::raw_sql(statement)
            .execute(&self.database)
            .await
            .unwrap();
    }

    /// Reports the tasks of `last` with their inputs as their results, and asks for `want` more.
    pub async fn exchange(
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
