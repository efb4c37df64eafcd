//! Holding the shards, and writing behind the fence.

use std::cmp::Ordering;
use std::time::Duration;

use pawl_protocol::RunId;
use sqlx::{ConnectOptions, PgConnection};
use tokio::time::{sleep, timeout};
use tracing::{error, info, warn};
use uuid::Uuid;

use super::{Batch, Error, Journal};
use crate::names::{SHARDS, Shard};

/// How long the shards stay with a replica that has stopped committing.
const LEASE: Duration = Duration::from_secs(5);
/// After this a connection is taken for dead.
const STATEMENT: Duration = Duration::from_secs(30);
/// A batch that is larger goes in parts.
const STATEMENT_BYTES: usize = 64 << 20;
/// Postgres hangs up on a message of 1 GB, which would look like an outage that never ends.
const MAX_STATEMENT: usize = 512 << 20;
const RETRY: Duration = Duration::from_millis(100);

/// The right to write for some shards, with the connection that it is used on.
#[derive(Debug)]
pub(crate) struct Ownership {
    journal: Journal,
    connection: Option<PgConnection>,
    id: Uuid,
    batch: i64,
    pub shards: Vec<Shard>,
}

/// What is in memory can no longer be trusted to follow from the database.
#[derive(Debug)]
pub(crate) struct Revoked;

impl Journal {
    /// Takes all the shards, unless a live replica has some. One named `predecessor` is known to be dead.
    pub(crate) async fn acquire(&self, replica: &str, predecessor: Option<&str>) -> Result<Option<Ownership>, Error> {
        let id = Uuid::new_v4();
        let mut transaction = self.pool.begin().await?;
        sqlx::raw_sql("SET LOCAL idle_in_transaction_session_timeout = '5s'; SELECT FROM pawl.installation FOR UPDATE")
            .execute(&mut *transaction)
            .await?;
        // This waits for any commit that the old owner has under way, and fails all its later ones.
        sqlx::query("DELETE FROM pawl.owners WHERE expires_at < clock_timestamp() OR replica = $1")
            .bind(predecessor)
            .execute(&mut *transaction)
            .await?;
        sqlx::query("INSERT INTO pawl.owners (id, replica, expires_at) VALUES ($1, $2, clock_timestamp() + make_interval(secs => $3))")
            .bind(id)
            .bind(replica)
            .bind(LEASE.as_secs_f64())
            .execute(&mut *transaction)
            .await?;
        let shards: Vec<i16> = sqlx::query_scalar("UPDATE pawl.shards SET owner = $1 WHERE owner IS NULL RETURNING id")
            .bind(id)
            .fetch_all(&mut *transaction)
            .await?;
        if shards.len() < SHARDS as usize {
            transaction.rollback().await?;
            return Ok(None);
        }
        transaction.commit().await?;
        Ok(Some(Ownership {
            journal: self.clone(),
            connection: None,
            id,
            batch: 0,
            shards: shards.into_iter().map(Shard).collect(),
        }))
    }
}

impl Ownership {
    /// Commits `batch`, waiting out any outage, and gives the runs whose writes the database will not take.
    pub(crate) async fn commit(&mut self, batch: Batch) -> Result<Vec<(RunId, String)>, Revoked> {
        let (mut parts, mut rejected) = (vec![batch], Vec::new());
        while let Some(mut part) = parts.pop() {
            let written = match part.size() {
                size if size > MAX_STATEMENT || (size > STATEMENT_BYTES && part.runs.len() > 1) => {
                    Err(format!("it is {size} bytes"))
                }
                _ => self.write(&part).await?,
            };
            let Err(why) = written else { continue };
            let only = if let [run] = part.runs.as_slice() { Some(run.id) } else { None };
            if part.runs.is_empty() {
                error!(why, "the database refuses a write that belongs to no run");
                return Err(Revoked);
            }
            let half = part.split_off();
            match only {
                Some(run) if part.is_empty() => rejected.push((run, why)),
                _ => parts.extend([half, part]),
            }
        }
        Ok(rejected)
    }

    /// Writes `batch` once, or says what is wrong with its data.
    async fn write(&mut self, batch: &Batch) -> Result<Result<(), String>, Revoked> {
        let mut is_first_failure = true;
        loop {
            let statement = batch.statement(self.id, self.batch, LEASE.as_secs_f64());
            let Err(error) = self.on_connection(async |connection| statement.execute(connection).await).await else {
                break;
            };
            // Bad data, a broken constraint, or something too large: the same write would fail again.
            if error
                .as_database_error()
                .and_then(|error| error.code())
                .is_some_and(|code| matches!(&code[..2], "22" | "23" | "54"))
            {
                return Ok(Err(error.to_string()));
            }
            if std::mem::take(&mut is_first_failure) {
                warn!(%error, "a commit failed; holding all replies until it is settled");
            }
            if self.has_committed().await? {
                break;
            }
        }
        if !is_first_failure {
            info!("commits go through again");
        }
        self.batch += 1;
        Ok(Ok(()))
    }

    /// Settles a commit whose outcome is unknown. Writing the row waits for that commit, where reading would race it.
    async fn has_committed(&mut self) -> Result<bool, Revoked> {
        loop {
            // The old connection may lead to a server that is no longer the primary.
            self.connection = None;
            sleep(RETRY).await;
            let query =
                sqlx::query_scalar("UPDATE pawl.owners SET batch = batch WHERE id = $1 RETURNING batch").bind(self.id);
            let Ok(found) = self.on_connection(async |connection| query.fetch_optional(connection).await).await else {
                continue;
            };
            return match found.ok_or(Revoked).map(|batch: i64| batch.cmp(&self.batch))? {
                Ordering::Greater => Ok(true),
                Ordering::Equal => Ok(false),
                Ordering::Less => {
                    error!("the database has gone back in time, and has lost commits that were acknowledged");
                    Err(Revoked)
                }
            };
        }
    }

    async fn on_connection<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut PgConnection) -> sqlx::Result<T>,
    ) -> sqlx::Result<T> {
        let attempt = async {
            let connection = match &mut self.connection {
                Some(connection) => connection,
                none => none.insert(self.journal.pool.connect_options().connect().await?),
            };
            work(connection).await
        };
        timeout(STATEMENT, attempt).await.unwrap_or_else(|elapsed| Err(sqlx::Error::Io(elapsed.into())))
    }

    /// Hands the shards back, so that the next owner need not wait for the lease.
    pub(crate) async fn release(self) -> Result<(), Error> {
        sqlx::query("DELETE FROM pawl.owners WHERE id = $1").bind(self.id).execute(&self.journal.pool).await?;
        Ok(())
    }
}
