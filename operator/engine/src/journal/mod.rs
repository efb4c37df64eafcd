//! All SQL. No statement leaves state on its connection.

mod batch;
mod catalog;
mod files;
mod format;
mod load;
mod ownership;
mod reads;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use pawl_core::plan::Plan;
use pawl_protocol::{Code, Refusal, ServerToken};
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::postgres::{PgConnectOptions, PgPool, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, SqlStr};

pub(crate) use batch::{Backlog, Batch, Claim, Envelope, Log, Row, RunWrite, Standing};
pub(crate) use files::FileSet;
pub(crate) use format::{encode, encode_within};
pub(crate) use load::{Found, Loaded, Read, Recovered};
pub(crate) use ownership::{Ownership, Revoked};

use crate::names::{PlanId, TenantId};

const MIGRATIONS: [(&str, &str); 1] = [("initial", include_str!("../../migrations/0001_initial.sql"))];

/// A failure to use the database.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error("the database URL is not valid")]
    Url(#[source] sqlx::Error),
    #[error("failed to connect to the database")]
    Connect(#[source] sqlx::Error),
    #[error("the database was written by a newer Pawl (schema {0}); run that version or a later one")]
    Newer(i64),
    #[error("failed to migrate the database")]
    Migrate(#[source] MigrateError),
    #[error("a database query failed: {0}")]
    Query(#[from] sqlx::Error),
    #[error("stored data cannot be read: {0}")]
    Format(String),
}

impl Error {
    /// Whether trying again may help.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Connect(_) | Self::Query(_))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Code::Unavailable.because(error.to_string())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Journal {
    pool: PgPool,
    plans: Arc<Mutex<PlanCache>>,
}

/// Lets the runs of one plan share it.
type PlanCache = HashMap<(TenantId, PlanId), Weak<Plan>>;

impl Journal {
    /// Connects, and brings the schema up to date.
    pub(crate) async fn open(url: &str) -> Result<Self, Error> {
        let options =
            url.parse::<PgConnectOptions>().map_err(Error::Url)?.application_name("pawl").disable_statement_logging();
        let mut connection = options.connect().await.map_err(Error::Connect)?;
        let mut transaction = connection.begin().await?;
        // sqlx's own lock lasts for the session, which a pooler may share.
        sqlx::query("SELECT pg_advisory_xact_lock(hashtext('pawl migrations'))").execute(&mut *transaction).await?;
        migrator().run_direct(None, &mut *transaction, false).await.map_err(|error| match error {
            MigrateError::VersionMissing(version) => Error::Newer(version),
            other => Error::Migrate(other),
        })?;
        transaction.commit().await?;
        connection.close().await?;

        let pool =
            PgPoolOptions::new().max_connections(8).acquire_timeout(Duration::from_secs(5)).connect_lazy_with(options);
        Ok(Self { pool, plans: Arc::default() })
    }

    /// The server token, and the secret that signs queues' keys.
    pub(crate) async fn identity(&self) -> Result<(ServerToken, Vec<u8>), Error> {
        let (token, secret) =
            sqlx::query_as("SELECT token, secret FROM pawl.installation").fetch_one(&self.pool).await?;
        Ok((ServerToken(token), secret))
    }

    /// The installation's authority, which becomes `candidate` if it has none yet.
    pub(crate) async fn authority(&self, candidate: &[u8]) -> Result<Vec<u8>, Error> {
        let query =
            sqlx::query_scalar("UPDATE pawl.installation SET authority = coalesce(authority, $1) RETURNING authority");
        Ok(query.bind(candidate).fetch_one(&self.pool).await?)
    }

    pub(crate) async fn prepare_days(&self) -> Result<(), Error> {
        sqlx::query("SELECT pawl.prepare_days()").execute(&self.pool).await?;
        Ok(())
    }
}

fn migrator() -> Migrator {
    let migrations = (1..).zip(MIGRATIONS).map(|(version, (name, sql))| {
        Migration::new(version, name.into(), MigrationType::Simple, SqlStr::from_static(sql), false)
    });
    let mut migrator = Migrator::with_migrations(migrations.collect());
    migrator.set_locking(false).create_schema("pawl");
    migrator.dangerous_set_table_name("pawl.migrations");
    migrator
}

/// A stored time. One out of range is as good as never.
fn time(millis: i64) -> jiff::Timestamp {
    jiff::Timestamp::from_millisecond(millis).unwrap_or(jiff::Timestamp::MAX)
}
