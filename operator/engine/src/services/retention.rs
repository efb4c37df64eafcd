//! Forgets the runs that ended long enough ago.
//!
//! Nearly all go with their slice of time, which is dropped whole. Only those that outlived theirs go row by row.

use std::time::Duration;

use jiff::Timestamp;
use tokio::time::sleep;

use crate::cluster::driver::now;
use crate::engine::Engine;
use crate::store::Error;

/// How many slices make up the retention time. Each read of a run locks them all.
const SLICES: u32 = 16;
const NARROWEST: Duration = Duration::from_secs(2);
const WIDEST: Duration = Duration::from_secs(30 * 86_400);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// The SQLSTATE of a lock that was not to be had, as during a backup.
const BUSY: &str = "55P03";

fn before(time: Timestamp, duration: Duration) -> Timestamp {
    time.checked_sub(duration)
        .unwrap_or_default()
        .max(Timestamp::UNIX_EPOCH)
}

fn report(result: Result<(), Error>) {
    if let Err(error) = result
        && error.code().as_deref() != Some(BUSY)
    {
        tracing::warn!(%error, "retention failed, and will try again");
    }
}

impl Engine {
    fn slice_width(&self) -> Duration {
        (self.0.settings.retention / SLICES).clamp(NARROWEST, WIDEST)
    }

    /// A new database gets its first slices before its first run. Without them, rows only go the slower way.
    pub(crate) async fn add_first_slices(&self) {
        report(self.0.store.add_slices(self.slice_width(), true).await);
    }

    pub(crate) async fn keep_retention(&self) {
        loop {
            let expired = self.expire_runs().await;
            if !matches!(expired, Ok(true)) {
                report(expired.map(drop));
                sleep((self.slice_width() / 2).min(LONGEST_PAUSE)).await;
            }
        }
    }

    /// The time by which runs and files expire. It is the database's, so a replica whose clock is ahead deletes nothing
    /// early. It is also never past this replica's, which stamps the ends of runs and may be behind.
    pub(crate) async fn expiry_time(&self) -> Result<Timestamp, Error> {
        Ok(self.0.store.now().await?.min(now()))
    }

    /// Deletes some of what has expired, and gives whether there may be more.
    async fn expire_runs(&self) -> Result<bool, Error> {
        let (store, width) = (&self.0.store, self.slice_width());
        let cutoff = before(self.expiry_time().await?, self.0.settings.retention);
        report(store.add_slices(width, false).await);
        report(store.drop_slices(cutoff).await);
        // What its slice should have taken with it by now.
        let expired = store.expire(before(cutoff, 2 * width)).await;
        if !matches!(expired, Ok(true)) {
            report(store.tidy(cutoff).await);
        }
        expired
    }
}
