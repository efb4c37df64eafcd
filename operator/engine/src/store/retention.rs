//! Deletes old runs. `0004_retention.sql` has the statements and the reasons for them. The schema's
//! name for a time partition is `slice`.

use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::RunId;
use sqlx::query_as;
use uuid::Uuid;

use crate::store::connection::Store;
use crate::store::error::Error;
use crate::store::time::timestamp;
use crate::types::ids::TenantId;

impl Store {
    /// The time on the database's clock.
    pub(crate) async fn now(&self) -> Result<Timestamp, Error> {
        self.value(query_as(
            "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint",
        ))
        .await
        .map(timestamp)
    }

    /// Creates the next time partitions, by the database's clock. A partition is only ever added
    /// after the last one, so a replica whose clock was far ahead would leave the present without a
    /// partition.
    pub(crate) async fn add_partitions(
        &self,
        width: Duration,
        only_if_new: bool,
    ) -> Result<(), Error> {
        let now = self.now().await?;
        let add = query_as(
            "SELECT pawl.add_slices($1, $2) WHERE NOT $3 OR NOT EXISTS (SELECT FROM pawl.sites)",
        );
        self.run(
            add.bind(now.as_millisecond())
                .bind(width.as_millis() as i64)
                .bind(only_if_new),
        )
        .await
    }

    /// Drops the time partitions that are older than `cutoff`, except those in which too many runs
    /// are still needed.
    pub(crate) async fn drop_partitions(&self, cutoff: Timestamp) -> Result<(), Error> {
        let cutoff = cutoff.as_millisecond();
        let old = query_as("SELECT low, is_dropped FROM pawl.slices WHERE high <= $1 ORDER BY low")
            .bind(cutoff);
        for (low, is_dropped) in self.all::<(i64, bool)>(old).await? {
            if !is_dropped
                && !self
                    .value::<bool>(
                        query_as("SELECT pawl.drop_slice($1, $2)")
                            .bind(low)
                            .bind(cutoff),
                    )
                    .await?
            {
                continue;
            }
            let forget = |from: Option<Uuid>| {
                query_as("SELECT pawl.forget_names($1, $2)")
                    .bind(low)
                    .bind(from)
            };
            let mut next: Option<Uuid> = self.value(forget(None)).await?;
            while next.is_some() {
                next = self.value(forget(next)).await?;
            }
        }
        Ok(())
    }

    /// Deletes some expired rows one by one. Returns true if there may be more.
    pub(crate) async fn expire(&self, cutoff: Timestamp) -> Result<bool, Error> {
        let expire = query_as(
            "SELECT pawl.purge_tenants($1) + pawl.expire_runs($1) + pawl.prune_runs($1) > 0",
        );
        self.value(expire.bind(cutoff.as_millisecond())).await
    }

    /// Deletes unused plans, and releases the runs whose `Workflow` has a later run.
    pub(crate) async fn delete_unused(&self, cutoff: Timestamp) -> Result<(), Error> {
        self.run(query_as("SELECT pawl.tidy($1)").bind(cutoff.as_millisecond()))
            .await
    }

    /// Lets an ended run expire, or forgets that it was deleted.
    pub(crate) async fn release(&self, tenant: TenantId, run: RunId) -> Result<(), Error> {
        let release = query_as(
            "WITH released AS (
                 UPDATE pawl.ended_runs SET resource = NULL WHERE tenant = $1 AND id = $2 AND resource IS NOT NULL
             )
             DELETE FROM pawl.names WHERE run = $2 AND tenant + 0 = $1 AND NOT pawl.run_exists($1, $2)",
        );
        self.run(release.bind(tenant.0).bind(run.0)).await
    }
}
