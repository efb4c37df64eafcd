//! Getting statements to the primary, through failovers and through a pooler.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use pawl_core::plan::Plan;
use sqlx::postgres::{PgArguments, PgConnectOptions, PgPool, PgPoolOptions, PgRow};
use sqlx::query::QueryAs;
use sqlx::{ConnectOptions, Connection, FromRow, PgConnection, Postgres, Row};
use tokio::sync::watch;
use tokio::time::{Instant, timeout};

use super::Error;
use super::statement::Sql;
use crate::types::ids::{PlanId, TenantId};

/// A replica that is paused within a transaction must not keep its locks.
pub(super) const BEGIN: &str = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '3s'";
/// Sending a large statement counts as idle time, so a transaction of those is given longer.
const BEGIN_LARGE: &str = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '30s'";
const CONNECT: Duration = Duration::from_secs(5);

type Statement<'q, T> = QueryAs<'q, Postgres, T, PgArguments>;

pub(super) trait Record: for<'r> FromRow<'r, PgRow> + Send + Unpin {}
impl<T: for<'r> FromRow<'r, PgRow> + Send + Unpin> Record for T {}

#[derive(Clone, Debug)]
pub(crate) struct Store {
    pub(super) pool: PgPool,
    slow_pool: PgPool,
    /// Whether only a transaction keeps a client on one connection to the server.
    is_pooled: bool,
    /// When a connection last failed. Any older one may lead to a server that is gone, or is no longer the primary.
    cut_at: watch::Sender<Instant>,
    /// Lets the runs of one plan share it.
    pub(super) plans: Arc<Mutex<PlanCache>>,
}

type PlanCache = HashMap<(TenantId, PlanId), Weak<Plan>>;

/// A connection that is kept for one job, which must never wait for the pool.
#[derive(Debug, Default)]
pub(crate) struct DedicatedConnection(Option<(PgConnection, Instant)>);

impl Store {
    /// Connects, and brings the schema up to date.
    pub(crate) async fn open(url: &str) -> Result<Self, Error> {
        let options = url.parse::<PgConnectOptions>().map_err(Error::Url)?;
        let options = options
            .application_name("pawl")
            .extra_float_digits(None)
            .disable_statement_logging();
        let mut connection = connect(&options.clone().statement_cache_capacity(0)).await?;
        super::migrate(&mut connection).await?;
        let is_pooled = is_pooled(connection, &options).await?;
        let options = if is_pooled {
            options.statement_cache_capacity(0)
        } else {
            options
        };

        let (cut_at, last_cut) = watch::channel(Instant::now());
        let pool = PgPoolOptions::new()
            .max_connections(6)
            .acquire_timeout(CONNECT)
            .test_before_acquire(false);
        let pool =
            pool.before_acquire(move |connection, facts| {
                let is_trusted = facts.age < last_cut.borrow().elapsed();
                Box::pin(async move {
                    Ok(is_trusted
                        && (facts.idle_for.as_secs() == 0 || connection.ping().await.is_ok()))
                })
            });
        let slow_pool = pool
            .clone()
            .max_connections(4)
            .connect_lazy_with(options.clone());
        Ok(Self {
            pool: pool.connect_lazy_with(options),
            slow_pool,
            is_pooled,
            cut_at,
            plans: Arc::default(),
        })
    }

    /// The journal for what may read a whole table, and so must not take the connections that runs need.
    pub(crate) fn aside(&self) -> Self {
        Self {
            pool: self.slow_pool.clone(),
            ..self.clone()
        }
    }

    /// The rows of a statement.
    pub(super) async fn all<T: Record>(
        &self,
        statement: Statement<'_, T>,
    ) -> Result<Vec<T>, Error> {
        self.unless_cut(async {
            self.fetch(&mut *self.pool.acquire().await?, statement)
                .await
        })
        .await
    }

    pub(super) async fn run(&self, statement: Statement<'_, ()>) -> Result<(), Error> {
        self.all(statement).await.map(drop)
    }

    /// The one value of a statement.
    pub(super) async fn value<T>(&self, statement: Statement<'_, (T,)>) -> Result<T, Error>
    where
        (T,): Record,
    {
        Ok(self
            .all(statement)
            .await?
            .pop()
            .ok_or(sqlx::Error::RowNotFound)?
            .0)
    }

    /// The rows of a statement on `line`.
    pub(super) async fn all_on<T: Record>(
        &self,
        line: &mut DedicatedConnection,
        patience: Duration,
        statement: Statement<'_, T>,
    ) -> Result<Vec<T>, Error> {
        let work = async |mut connection: PgConnection| {
            (self.fetch(&mut connection, statement).await, connection)
        };
        self.on_line(line, patience, work).await
    }

    /// Runs `statements` on `line` as one transaction, which commits only if each gives a row. Gives whether it did.
    pub(super) async fn transact_on(
        &self,
        line: &mut DedicatedConnection,
        patience: Duration,
        statements: &mut [Sql],
    ) -> Result<bool, Error> {
        if let [only] = statements {
            return Ok(!self
                .all_on::<()>(line, patience, only.build_query_as())
                .await?
                .is_empty());
        }
        let patience = patience * statements.len() as u32;
        let work = async |mut connection: PgConnection| {
            (transact(&mut connection, statements).await, connection)
        };
        self.on_line(line, patience, work).await
    }

    /// Lends the connection of `line` to `work`. If the connection fails, no connection that is open now is used again.
    async fn on_line<T, F: Future<Output = (Result<T, Error>, PgConnection)>>(
        &self,
        line: &mut DedicatedConnection,
        patience: Duration,
        work: impl FnOnce(PgConnection) -> F,
    ) -> Result<T, Error> {
        let open = line
            .0
            .take()
            .filter(|(_, since)| *since >= *self.cut_at.borrow());
        let fetching = async {
            let (connection, since) = match open {
                Some(open) => open,
                None => (connect(&self.pool.connect_options()).await?, Instant::now()),
            };
            let (rows, connection) = work(connection).await;
            line.0 = Some((connection, since));
            rows
        };
        let rows = self
            .unless_cut(async {
                Ok(timeout(patience, fetching)
                    .await
                    .unwrap_or(Err(Error::ConnectionLost)))
            })
            .await?;
        // No answer, or one that the server is read-only, is shutting down, or cannot be reached by the pooler.
        let is_fault = |code: String| code == "25006" || matches!(&code[..2], "08" | "57");
        if rows
            .as_ref()
            .is_err_and(|error| error.code().is_none_or(is_fault))
        {
            self.cut_at.send_replace(Instant::now());
        }
        rows
    }

    async fn fetch<T: Record>(
        &self,
        connection: &mut PgConnection,
        statement: Statement<'_, T>,
    ) -> Result<Vec<T>, Error> {
        if !self.is_pooled {
            return Ok(statement.fetch_all(connection).await?);
        }
        let mut transaction = connection.begin_with(BEGIN).await?;
        let rows = statement.fetch_all(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(rows)
    }

    /// A server that has vanished would leave `work` waiting for ever.
    async fn unless_cut<T>(
        &self,
        work: impl Future<Output = Result<T, Error>>,
    ) -> Result<T, Error> {
        let mut cut = self.cut_at.subscribe();
        tokio::select! {
            biased;
            result = work => result,
            _ = cut.changed() => Err(Error::ConnectionLost),
        }
    }
}

async fn transact(connection: &mut PgConnection, statements: &mut [Sql]) -> Result<bool, Error> {
    let mut transaction = connection.begin_with(BEGIN_LARGE).await?;
    for statement in statements {
        let rows = statement.build().fetch_all(&mut *transaction).await;
        if !rows.as_ref().is_ok_and(|rows| !rows.is_empty()) {
            // A transaction that is merely dropped keeps its locks until the connection is next used.
            transaction.rollback().await?;
            return Ok(rows.map(|_| false)?);
        }
    }
    transaction.commit().await?;
    Ok(true)
}

async fn connect(options: &PgConnectOptions) -> Result<PgConnection, Error> {
    let connected = timeout(CONNECT, options.connect()).await;
    connected
        .unwrap_or_else(|late| Err(sqlx::Error::Io(late.into())))
        .map_err(Error::Connect)
}

/// Whether new connections are served by backends that are older than they are.
///
/// sqlx prepares a statement and runs it in two round trips, between which a pooler may change the backend.
async fn is_pooled(mut earlier: PgConnection, options: &PgConnectOptions) -> Result<bool, Error> {
    const TIMES: &str =
        "SELECT extract(epoch FROM clock_timestamp())::float8, extract(epoch FROM backend_start)::float8
                         FROM pg_stat_get_activity(pg_backend_pid())";
    // A busy pooler may open a backend for one of them, but hardly for both.
    for _ in 0..2 {
        let before: f64 = sqlx::raw_sql(TIMES)
            .fetch_one(&mut earlier)
            .await?
            .try_get(0)?;
        let mut later = connect(options).await?;
        let born: Option<f64> = sqlx::raw_sql(TIMES)
            .fetch_one(&mut later)
            .await?
            .try_get(1)?;
        std::mem::replace(&mut earlier, later).close().await?;
        if born < Some(before) {
            return Ok(true);
        }
    }
    earlier.close().await?;
    Ok(false)
}
