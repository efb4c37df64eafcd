//! All SQL.

mod admin;
mod catalog;
mod connection;
mod deletion;
mod export;
mod files;
#[cfg(test)]
mod golden;
mod load;
mod members;
mod ownership;
mod reads;
mod retention;
mod rewinds;
mod statement;
mod verify;

use pawl_protocol::{ApiError, Code};
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{Connection, PgConnection, SqlStr, query_as};

use crate::types::codec::DecodeError;
pub(crate) use catalog::Entry;
pub(crate) use connection::{DedicatedConnection, Store};
pub(crate) use files::FileSet;
pub(crate) use members::{Beat, Member, Members, Role};
pub(crate) use ownership::{CommitWatermark, Ownership};
pub(crate) use rewinds::MAX_REWIND;

/// The version of the stored forms and the peer protocol: the package's major and minor version, then the number of
/// migrations. A view holds replicas of one version only, and an older version never gets the shards back.
///
/// Every minor release and every migration raises the version, so nobody has to remember to. A patch release that
/// changes a stored form or a peer message must add a migration, which may be empty.
pub(crate) const VERSION: [i32; 3] = [
    parse_number(env!("CARGO_PKG_VERSION_MAJOR")),
    parse_number(env!("CARGO_PKG_VERSION_MINOR")),
    MIGRATIONS.len() as i32,
];

const fn parse_number(digits: &str) -> i32 {
    match i32::from_str_radix(digits, 10) {
        Ok(number) => number,
        Err(_) => panic!("the package's version is not made of numbers"),
    }
}

const MIGRATIONS: [(&str, &str); 7] = [
    ("tables", include_str!("../../migrations/0001_tables.sql")),
    ("runs", include_str!("../../migrations/0002_runs.sql")),
    (
        "replicas",
        include_str!("../../migrations/0003_replicas.sql"),
    ),
    (
        "retention",
        include_str!("../../migrations/0004_retention.sql"),
    ),
    ("imports", include_str!("../../migrations/0005_imports.sql")),
    (
        "deletion",
        include_str!("../../migrations/0006_deletion.sql"),
    ),
    (
        "versions",
        include_str!("../../migrations/0007_versions.sql"),
    ),
];

impl From<DecodeError> for Error {
    fn from(error: DecodeError) -> Self {
        Self::Format(error.0)
    }
}

/// A failure to use the database.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error("the database URL is not valid")]
    Url(#[source] sqlx::Error),
    #[error("failed to connect to the database")]
    Connect(#[source] sqlx::Error),
    #[error(
        "the database was written by a newer Pawl (schema {0}); run that version or a later one"
    )]
    Newer(i64),
    #[error("failed to migrate the database")]
    Migrate(#[source] MigrateError),
    #[error("a database query failed: {0}")]
    Query(#[from] sqlx::Error),
    #[error("the connection to the database was lost")]
    ConnectionLost,
    #[error("stored data cannot be read: {0}")]
    Format(String),
    #[error("failed to listen for other replicas")]
    Listen(#[source] Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Whether trying again may help.
    pub fn is_transient(&self) -> bool {
        matches!(
            self,
            Self::Connect(_) | Self::Query(_) | Self::ConnectionLost
        )
    }

    /// The SQLSTATE, if the database has answered.
    pub(crate) fn code(&self) -> Option<String> {
        let Self::Query(error) = self else {
            return None;
        };
        Some(error.as_database_error()?.code()?.into_owned())
    }
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        Code::Unavailable.with_message(error.to_string())
    }
}

impl Store {
    /// The secret that queues' keys and the replicas' key are made from.
    pub(crate) async fn secret(&self) -> Result<Vec<u8>, Error> {
        self.value(query_as("SELECT secret FROM pawl.installation"))
            .await
    }

    /// The API's authorities, which become `new` if they are `old` now.
    pub(crate) async fn swap_authority(
        &self,
        old: Option<&[u8]>,
        new: Option<&[u8]>,
    ) -> Result<Option<Vec<u8>>, Error> {
        let swap = "UPDATE pawl.installation SET authority = $2 WHERE $2 IS NOT NULL AND authority IS NOT DISTINCT FROM $1";
        self.run(query_as(swap).bind(old).bind(new)).await?;
        self.value(query_as("SELECT authority FROM pawl.installation"))
            .await
    }
}

/// Brings the schema up to date.
async fn migrate(connection: &mut PgConnection) -> Result<(), Error> {
    let migrations = (1..).zip(MIGRATIONS).map(|(version, (name, sql))| {
        Migration::new(
            version,
            name.into(),
            MigrationType::Simple,
            SqlStr::from_static(sql),
            false,
        )
    });
    let mut migrator = Migrator::with_migrations(migrations.collect());
    migrator.set_locking(false).create_schema("pawl");
    migrator.dangerous_set_table_name("pawl.migrations");

    let mut transaction = connection.begin_with(connection::BEGIN).await?;
    // sqlx's own lock lasts for the session, which a pooler may share.
    sqlx::raw_sql("SELECT pg_advisory_xact_lock(hashtext('pawl migrations'))")
        .execute(&mut *transaction)
        .await?;
    migrator
        .run_direct(None, &mut *transaction, false)
        .await
        .map_err(|error| match error {
            MigrateError::VersionMissing(version) => Error::Newer(version),
            MigrateError::Execute(error) => Error::Query(error),
            MigrateError::ExecuteMigration(error, _) if is_lock_conflict(&error) => {
                Error::Query(error)
            }
            other => Error::Migrate(other),
        })?;
    Ok(transaction.commit().await?)
}

/// Tells a lock timeout or a deadlock, after which a migration is worth trying again, from a fault in the migration.
fn is_lock_conflict(error: &sqlx::Error) -> bool {
    let code = error.as_database_error().and_then(|error| error.code());
    matches!(code.as_deref(), Some("55P03" | "40P01"))
}

/// A stored time. One out of range is as good as never.
fn time(millis: i64) -> jiff::Timestamp {
    jiff::Timestamp::from_millisecond(millis).unwrap_or(jiff::Timestamp::MAX)
}
