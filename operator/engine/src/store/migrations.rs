//! The schema's migrations, and the version that follows from them.

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{Postgres, SqlStr, Transaction};

use crate::store::error::Error;

/// The version of the stored forms and the peer protocol: the package's major and minor version,
/// then the number of migrations. A view holds replicas of one version only, and an older version
/// never gets the shards back.
///
/// Every minor release and every migration raises the version, so nobody has to remember to. A
/// patch release that changes a stored form or a peer message must add a migration, which may be
/// empty.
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

/// Brings the schema up to date within `transaction`, and commits.
pub(super) async fn migrate(mut transaction: Transaction<'_, Postgres>) -> Result<(), Error> {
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

/// Tells a lock timeout or a deadlock, after which a migration is worth trying again, from a fault
/// in the migration.
fn is_lock_conflict(error: &sqlx::Error) -> bool {
    let code = error.as_database_error().and_then(|error| error.code());
    matches!(code.as_deref(), Some("55P03" | "40P01"))
}
