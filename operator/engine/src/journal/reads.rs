//! Reads that need no owner: lists and histories.

use futures::TryStreamExt;
use pawl_core::run::Entry;
use pawl_protocol::{AttemptId, Phase, RunId, RunRow};
use uuid::Uuid;

use super::format::decode;
use super::{Error, Journal, time};
use crate::ListFilter;
use crate::names::{Name, TenantId};

impl Journal {
    /// Up to `limit` runs, newest first.
    pub(crate) async fn list(&self, tenant: TenantId, filter: &ListFilter, limit: usize) -> Result<Vec<RunRow>, Error> {
        type Row = (Uuid, String, String, Option<String>, i64, Option<i64>);
        let rows: Vec<Row> = sqlx::query_as(
            "(SELECT id, name, 'Running', template, started_at, NULL FROM pawl.open_runs
              WHERE tenant = $1 AND id < $2 AND ($3::text IS NULL OR $3 = 'Running') AND ($4::text IS NULL OR template = $4)
              ORDER BY id DESC LIMIT $5)
             UNION ALL
             (SELECT id, name, phase, template, started_at, ended_at FROM pawl.ended_runs
              WHERE tenant = $1 AND id < $2 AND ($3 IS NULL OR ($3 <> 'Running' AND phase = $3)) AND ($4 IS NULL OR template = $4)
              ORDER BY id DESC LIMIT $5)
             ORDER BY id DESC LIMIT $5",
        )
        .bind(tenant.0)
        .bind(filter.after.map_or(Uuid::max(), |id| id.0))
        .bind(filter.phase.map(|phase| phase.to_string()))
        .bind(&filter.template)
        .bind(limit as i64)
        .persistent(false)
        .fetch_all(&self.pool)
        .await?;
        let row = |(id, name, phase, template, started_at, ended_at): Row| {
            let phase = phase.parse::<Phase>().map_err(|error| Error::Format(error.to_string()))?;
            Ok(RunRow {
                name,
                id: RunId(id),
                phase,
                template,
                started_at: time(started_at),
                ended_at: ended_at.map(time),
            })
        };
        rows.into_iter().map(row).collect()
    }

    /// A page of a run's history from row `from`, and the row that the next page begins at.
    pub(crate) async fn history(
        &self,
        tenant: TenantId,
        run: RunId,
        from: u64,
        rows: u64,
    ) -> Result<(Vec<Entry>, Option<u64>), Error> {
        const PAGE_BYTES: usize = 4 << 20;
        let select = sqlx::query_scalar(
            "SELECT body FROM pawl.history WHERE tenant = $1 AND run = $2 AND seq BETWEEN $3 AND $3 + $4 ORDER BY seq",
        );
        let first = from.min(i64::MAX as u64 - rows) as i64;
        let mut bodies = select.bind(tenant.0).bind(run.0).bind(first).bind(rows as i64).fetch(&self.pool);
        let (mut entries, mut read, mut bytes) = (Vec::new(), 0, 0);
        while let Some::<Vec<u8>>(body) = bodies.try_next().await? {
            if read == rows || bytes >= PAGE_BYTES {
                return Ok((entries, Some(from + read)));
            }
            entries.extend(decode::<Vec<Entry>>(&body)?);
            (read, bytes) = (read + 1, bytes + body.len());
        }
        Ok((entries, None))
    }

    /// Whether the result of `attempt` is in its run's history.
    pub(crate) async fn has_result(&self, tenant: TenantId, attempt: AttemptId) -> Result<bool, Error> {
        let bodies: Vec<Vec<u8>> = sqlx::query_scalar(
            "SELECT body FROM pawl.history WHERE tenant = $1 AND run = $2 AND position($3 IN body) > 0 LIMIT 8",
        )
        .bind(tenant.0)
        .bind(attempt.run.0)
        .bind(format!("[{},", attempt.nonce.0).into_bytes())
        .fetch_all(&self.pool)
        .await?;
        let entries = bodies.iter().map(|body| decode::<Vec<Entry>>(body)).collect::<Result<Vec<_>, _>>()?;
        Ok(entries.iter().flatten().flat_map(|entry| &entry.events).any(|event| event.reports(attempt.nonce)))
    }

    /// The runs of `Workflow` resources that have not ended.
    pub(crate) async fn resource_runs(&self) -> Result<Vec<Name>, Error> {
        let rows: Vec<(i32, String)> =
            sqlx::query_as("SELECT tenant, name FROM pawl.open_runs WHERE resource IS NOT NULL")
                .fetch_all(&self.pool)
                .await?;
        Ok(rows.into_iter().map(|(tenant, name)| TenantId(tenant).name(name)).collect())
    }
}
