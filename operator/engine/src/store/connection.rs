//! Gets statements to the primary, through failovers and through a pooler.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use pawl_core::plan::Plan;
use sqlx::postgres::{PgArguments, PgConnectOptions, PgPool, PgPoolOptions, PgRow};
use sqlx::query::QueryAs;
use sqlx::{ConnectOptions, Connection, FromRow, PgConnection, Postgres, Row};
use tokio::sync::watch;
use tokio::time::{Instant, timeout};

use crate::store::error::Error;
use crate::store::migrations::migrate;
use crate::store::statement::Sql;
use crate::types::ids::{PlanId, TenantId};

/// A replica that is paused within a transaction must not keep its locks.
const BEGIN: &str = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '3s'";
/// Sending a large statement counts as idle time, so a transaction with large statements gets a
/// longer limit.
const BEGIN_LARGE: &str = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '30s'";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

type Statement<'q, T> = QueryAs<'q, Postgres, T, PgArguments>;

pub(super) trait Record: for<'r> FromRow<'r, PgRow> + Send + Unpin {}
impl<T: for<'r> FromRow<'r, PgRow> + Send + Unpin> Record for T {}

/// A handle to the database. Clones share their connection pools.
#[derive(Clone, Debug)]
pub(crate) struct Store {
    pub(super) pool: PgPool,
    background_pool: PgPool,
    /// True behind a transaction pooler, where only a transaction keeps a client on one backend.
    is_pooled: bool,
    /// The time at which a connection last failed. An older connection may lead to a server that is
    /// gone, or is no longer the primary.
    last_failure: watch::Sender<Instant>,
    /// The plans in memory, so that all runs of a plan share one copy.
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
        migrate(connection.begin_with(BEGIN).await?).await?;
        let is_pooled = is_pooled(connection, &options).await?;
        let options = if is_pooled {
            options.statement_cache_capacity(0)
        } else {
            options
        };

        let (last_failure, failed_at) = watch::channel(Instant::now());
        let pool = PgPoolOptions::new()
            .max_connections(6)
            .acquire_timeout(CONNECT_TIMEOUT)
            .test_before_acquire(false);
        let pool = pool.before_acquire(move |connection, metadata| {
            let is_trusted = metadata.age < failed_at.borrow().elapsed();
            Box::pin(async move {
                Ok(is_trusted
                    && (metadata.idle_for.as_secs() == 0 || connection.ping().await.is_ok()))
            })
        });
        let background_pool = pool
            .clone()
            .max_connections(4)
            .connect_lazy_with(options.clone());
        Ok(Self {
            pool: pool.connect_lazy_with(options),
            background_pool,
            is_pooled,
            last_failure,
            plans: Arc::default(),
        })
    }

    /// A store on the background pool. Statements that may read a whole table use it, so that they
    /// do not take the connections that runs need.
    pub(crate) fn background_pool(&self) -> Self {
        Self {
            pool: self.background_pool.clone(),
            ..self.clone()
        }
    }

    /// The rows of a statement.
    pub(super) async fn all<T: Record>(
        &self,
        statement: Statement<'_, T>,
    ) -> Result<Vec<T>, Error> {
        self.unless_connection_lost(async {
            self.fetch(&mut *self.pool.acquire().await?, statement)
                .await
        })
        .await
    }

    pub(super) async fn run(&self, statement: Statement<'_, ()>) -> Result<(), Error> {
        self.all(statement).await.map(drop)
    }

    /// The single value that a statement returns.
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

    /// The rows of a statement on a dedicated connection.
    pub(super) async fn all_dedicated<T: Record>(
        &self,
        dedicated: &mut DedicatedConnection,
        time_limit: Duration,
        statement: Statement<'_, T>,
    ) -> Result<Vec<T>, Error> {
        let work = async |mut connection: PgConnection| {
            (self.fetch(&mut connection, statement).await, connection)
        };
        self.with_dedicated(dedicated, time_limit, work).await
    }

    /// Runs `statements` as one transaction, which commits only if each returns a row. Returns true
    /// if it committed.
    pub(super) async fn transact_dedicated(
        &self,
        dedicated: &mut DedicatedConnection,
        time_limit: Duration,
        statements: &mut [Sql],
    ) -> Result<bool, Error> {
        if let [only] = statements {
            return Ok(!self
                .all_dedicated::<()>(dedicated, time_limit, only.build_query_as())
                .await?
                .is_empty());
        }
        let time_limit = time_limit * statements.len() as u32;
        let work = async |mut connection: PgConnection| {
            (transact(&mut connection, statements).await, connection)
        };
        self.with_dedicated(dedicated, time_limit, work).await
    }

    /// Lends a dedicated connection to `work`. If the connection fails, no connection that is open
    /// now is used again.
    async fn with_dedicated<T, F: Future<Output = (Result<T, Error>, PgConnection)>>(
        &self,
        dedicated: &mut DedicatedConnection,
        time_limit: Duration,
        work: impl FnOnce(PgConnection) -> F,
    ) -> Result<T, Error> {
        let open = dedicated
            .0
            .take()
            .filter(|(_, since)| *since >= *self.last_failure.borrow());
        let fetching = async {
            let (connection, since) = match open {
                Some(open) => open,
                None => (connect(&self.pool.connect_options()).await?, Instant::now()),
            };
            let (rows, connection) = work(connection).await;
            dedicated.0 = Some((connection, since));
            rows
        };
        let rows = self
            .unless_connection_lost(async {
                Ok(timeout(time_limit, fetching)
                    .await
                    .unwrap_or(Err(Error::ConnectionLost)))
            })
            .await?;
        // The server did not answer, is read-only, is shutting down, or cannot be reached by the
        // pooler.
        let is_connection_error =
            |code: String| code == "25006" || matches!(&code[..2], "08" | "57");
        if rows
            .as_ref()
            .is_err_and(|error| error.code().is_none_or(is_connection_error))
        {
            self.last_failure.send_replace(Instant::now());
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

    /// Abandons `work` when a dedicated connection fails, because a server that has vanished would
    /// never answer.
    async fn unless_connection_lost<T>(
        &self,
        work: impl Future<Output = Result<T, Error>>,
    ) -> Result<T, Error> {
        let mut failures = self.last_failure.subscribe();
        tokio::select! {
            biased;
            result = work => result,
            _ = failures.changed() => Err(Error::ConnectionLost),
        }
    }
}

async fn transact(connection: &mut PgConnection, statements: &mut [Sql]) -> Result<bool, Error> {
    let mut transaction = connection.begin_with(BEGIN_LARGE).await?;
    for statement in statements {
        let rows = statement.build().fetch_all(&mut *transaction).await;
        if !rows.as_ref().is_ok_and(|rows| !rows.is_empty()) {
            // A transaction that is merely dropped keeps its locks until the connection is next
            // used.
            transaction.rollback().await?;
            return Ok(rows.map(|_| false)?);
        }
    }
    transaction.commit().await?;
    Ok(true)
}

async fn connect(options: &PgConnectOptions) -> Result<PgConnection, Error> {
    let connected = timeout(CONNECT_TIMEOUT, options.connect()).await;
    connected
        .unwrap_or_else(|elapsed| Err(sqlx::Error::Io(elapsed.into())))
        .map_err(Error::Connect)
}

/// Detects a pooler, by checking if a new connection is served by a backend that is older than the
/// connection.
///
/// sqlx prepares a statement and runs it in two round trips, between which a pooler may change the
/// backend.
async fn is_pooled(mut earlier: PgConnection, options: &PgConnectOptions) -> Result<bool, Error> {
    const TIMES: &str = "SELECT extract(epoch FROM pg_catalog.clock_timestamp())::float8,
                extract(epoch FROM backend_start)::float8
         FROM pg_stat_get_activity(pg_backend_pid())";
    // A busy pooler may open a new backend for one connection, but is unlikely to for two in a row.
    for _ in 0..2 {
        let before: f64 = sqlx::raw_sql(TIMES)
            .fetch_one(&mut earlier)
            .await?
            .try_get(0)?;
        let mut later = connect(options).await?;
        let backend_start: Option<f64> = sqlx::raw_sql(TIMES)
            .fetch_one(&mut later)
            .await?
            .try_get(1)?;
        std::mem::replace(&mut earlier, later).close().await?;
        if backend_start < Some(before) {
            return Ok(true);
        }
    }
    earlier.close().await?;
    Ok(false)
}
