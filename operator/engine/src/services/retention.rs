//! Deletes the runs that ended longer ago than the retention time.
//!
//! Nearly all runs go when their time partition is dropped. Only runs that outlived their partition
//! are deleted row by row.

use std::time::Duration;

use jiff::Timestamp;
use tokio::time::sleep;

use crate::cluster::clock::now;
use crate::store::connection::Store;
use crate::store::error::Error;

/// The number of time partitions in the retention time. It is small because each read of a run
/// locks them all.
const PARTITIONS: u32 = 16;
const MIN_PARTITION_WIDTH: Duration = Duration::from_secs(2);
const MAX_PARTITION_WIDTH: Duration = Duration::from_secs(30 * 86_400);
const MAX_INTERVAL: Duration = Duration::from_secs(60);
/// The SQLSTATE `lock_not_available`, which is expected during a backup.
const LOCK_NOT_AVAILABLE: &str = "55P03";

/// Creates and drops time partitions, and deletes expired rows.
pub(crate) struct RetentionService {
    store: Store,
    retention: Duration,
    partition_width: Duration,
}

impl RetentionService {
    pub(crate) fn new(store: Store, retention: Duration) -> Self {
        Self {
            store,
            retention,
            partition_width: (retention / PARTITIONS)
                .clamp(MIN_PARTITION_WIDTH, MAX_PARTITION_WIDTH),
        }
    }

    /// Gives a new database its partitions before its first run. If that fails, early runs are
    /// deleted row by row.
    pub(crate) async fn create_first_partitions(&self) {
        log_failure(self.store.add_partitions(self.partition_width, true).await);
    }

    /// Deletes expired runs for ever. Only the leader runs this.
    pub(crate) async fn run(&self) {
        loop {
            let has_more = self.expire_runs().await;
            if !matches!(has_more, Ok(true)) {
                log_failure(has_more.map(drop));
                sleep((self.partition_width / 2).min(MAX_INTERVAL)).await;
            }
        }
    }

    /// Deletes some of the expired data. Returns true if there may be more.
    async fn expire_runs(&self) -> Result<bool, Error> {
        let store = &self.store;
        let cutoff = before(expiry_time(store).await?, self.retention);
        log_failure(store.add_partitions(self.partition_width, false).await);
        log_failure(store.drop_partitions(cutoff).await);
        // A younger row may still go with its partition, which is cheaper.
        let has_more = store.expire(before(cutoff, 2 * self.partition_width)).await;
        if !matches!(has_more, Ok(true)) {
            log_failure(store.delete_unused(cutoff).await);
        }
        has_more
    }
}

/// The current time for expiring runs and files: the earlier of the database's clock and this
/// replica's.
///
/// The database's clock keeps a replica whose clock is ahead from deleting early. This replica's
/// clock counts too, because it stamps the ends of runs and may be behind.
pub(super) async fn expiry_time(store: &Store) -> Result<Timestamp, Error> {
    Ok(store.now().await?.min(now()))
}

fn before(time: Timestamp, duration: Duration) -> Timestamp {
    time.checked_sub(duration)
        .unwrap_or_default()
        .max(Timestamp::UNIX_EPOCH)
}

fn log_failure(result: Result<(), Error>) {
    if let Err(error) = result
        && error.code().as_deref() != Some(LOCK_NOT_AVAILABLE)
    {
        tracing::warn!(%error, "retention failed, and will try again");
    }
}
