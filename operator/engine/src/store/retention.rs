//! Forgetting old runs. The migration has the statements, and their reasons.

use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::RunId;
use sqlx::query_as;
use uuid::Uuid;

use super::Error;
use super::Store;
use super::time;
use crate::types::ids::TenantId;

impl Store {
    /// The time on the database's clock.
    pub(crate) async fn now(&self) -> Result<Timestamp, Error> {
        self.value(query_as(
            "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint",
        ))
        .await
        .map(time)
    }

    /// Makes the next slices, by the database's clock. Slices only follow the last, so one that a replica made far in
    /// its own future would leave the present without any.
    pub(crate) async fn add_slices(&self, width: Duration, only_if_new: bool) -> Result<(), Error> {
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

    /// Drops the slices that are older than `cutoff`, but for those that too much has outlived.
    pub(crate) async fn drop_slices(&self, cutoff: Timestamp) -> Result<(), Error> {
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

    /// Does some of the work that goes row by row, and gives whether there may be more.
    pub(crate) async fn expire(&self, cutoff: Timestamp) -> Result<bool, Error> {
        let expire = query_as(
            "SELECT pawl.purge_tenants($1) + pawl.expire_runs($1) + pawl.prune_runs($1) > 0",
        );
        self.value(expire.bind(cutoff.as_millisecond())).await
    }

    pub(crate) async fn tidy(&self, cutoff: Timestamp) -> Result<(), Error> {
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
