//! The sets of files in the object store, and the runs that refer to them.

use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::AttemptId;
use sqlx::query_as;

use crate::store::connection::Store;
use crate::store::error::Error;
use crate::store::time::timestamp;
use crate::types::ids::TenantId;

/// A set of files whose review is due.
pub(crate) struct FileSet {
    pub tenant: TenantId,
    pub id: AttemptId,
    pub is_committed: bool,
    /// True if a run that refers to the set has not ended.
    pub is_in_use: bool,
    /// The latest end time among the runs that refer to the set.
    pub last_used: Option<Timestamp>,
}

impl Store {
    /// Records a set, and sets its next review to `keep` from now on the database's clock.
    pub(crate) async fn keep_file_set(
        &self,
        tenant: TenantId,
        set: AttemptId,
        keep: Duration,
    ) -> Result<(), Error> {
        let upsert = query_as(
            "INSERT INTO pawl.file_sets VALUES ($1, $2, (extract(epoch FROM clock_timestamp()) * 1000)::bigint + $3)
             ON CONFLICT (tenant, id) DO UPDATE SET review_at = excluded.review_at",
        );
        self.run(
            upsert
                .bind(tenant.0)
                .bind(set.to_string())
                .bind(keep.as_millis() as i64),
        )
        .await
    }

    pub(crate) async fn is_file_set_committed(
        &self,
        tenant: TenantId,
        set: AttemptId,
    ) -> Result<bool, Error> {
        let select = query_as(
            "SELECT EXISTS (SELECT FROM pawl.file_uses WHERE tenant = $1 AND file_set = $2 AND run = $3)",
        );
        self.value(select.bind(tenant.0).bind(set.to_string()).bind(set.run.0))
            .await
    }

    pub(crate) async fn file_sets_due(&self, now: Timestamp) -> Result<Vec<FileSet>, Error> {
        let select = query_as(
            "SELECT s.tenant, s.id, u.* FROM (SELECT * FROM pawl.file_sets WHERE review_at <= $1 ORDER BY review_at LIMIT 100) s,
             LATERAL (
                 SELECT coalesce(bool_or(u.run = right(s.id, 32)::uuid), false),
                        coalesce(bool_or(EXISTS (SELECT FROM pawl.open_runs o WHERE o.tenant = u.tenant AND o.id = u.run)), false),
                        max((SELECT ended_at FROM pawl.ended_runs e WHERE e.tenant = u.tenant AND e.id = u.run))
                 FROM pawl.file_uses u WHERE u.tenant = s.tenant AND u.file_set = s.id
             ) u",
        );
        let rows = self
            .all(select.bind(now.as_millisecond()).persistent(false))
            .await?;
        let set = |(tenant, id, is_committed, is_in_use, last_used): (
            i32,
            String,
            bool,
            bool,
            Option<i64>,
        )| {
            let id = id
                .parse()
                .map_err(|why: &str| Error::Format(why.to_owned()))?;
            Ok(FileSet {
                tenant: TenantId(tenant),
                id,
                is_committed,
                is_in_use,
                last_used: last_used.map(timestamp),
            })
        };
        rows.into_iter().map(set).collect()
    }

    /// Forgets a set, unless a write has postponed the set's review since `reviewed_at`.
    pub(crate) async fn forget_file_set(
        &self,
        tenant: TenantId,
        set: AttemptId,
        reviewed_at: Timestamp,
    ) -> Result<(), Error> {
        let delete = query_as(
            "WITH gone AS (DELETE FROM pawl.file_sets WHERE tenant = $1 AND id = $2 AND review_at <= $3 RETURNING id)
             DELETE FROM pawl.file_uses WHERE tenant = $1 AND file_set IN (SELECT id FROM gone)",
        );
        self.run(
            delete
                .bind(tenant.0)
                .bind(set.to_string())
                .bind(reviewed_at.as_millisecond()),
        )
        .await
    }
}
