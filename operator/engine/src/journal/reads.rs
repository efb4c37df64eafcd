//! Reads that need no owner: lists and histories.

use std::collections::HashSet;

use futures::TryStreamExt;
use pawl_core::run::{Entry, Event};
use pawl_protocol::{LogLines, Nonce, Phase, RunId, RunRow};
use uuid::Uuid;

use super::format::decode;
use super::{Error, Journal, time};
use crate::ListFilter;
use crate::names::{Name, TenantId};

const PAGE_BYTES: usize = 4 << 20;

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

    /// The bytes in a run's history.
    pub(crate) async fn history_size(&self, tenant: TenantId, run: RunId) -> Result<i64, Error> {
        let sum = sqlx::query_scalar(
            "SELECT coalesce(sum(length(body)), 0) FROM pawl.history WHERE tenant = $1 AND run = $2",
        );
        Ok(sum.bind(tenant.0).bind(run.0).fetch_one(&self.pool).await?)
    }

    /// A page of a run's logs after the position `after`, and the position of the last.
    pub(crate) async fn logs(
        &self,
        tenant: TenantId,
        run: RunId,
        step: Option<&str>,
        after: i64,
    ) -> Result<(Vec<LogLines>, i64), Error> {
        let rows: Vec<(i64, String, i32, Vec<u8>)> = sqlx::query_as(
            "SELECT position, step, attempt, text FROM pawl.logs
             WHERE tenant = $1 AND run = $2 AND position > $3 AND ($4::text IS NULL OR step = $4) ORDER BY position LIMIT 64",
        )
        .bind(tenant.0)
        .bind(run.0)
        .bind(after)
        .bind(step)
        .fetch_all(&self.pool)
        .await?;
        let last = rows.last().map_or(after, |(position, ..)| *position);
        let lines = rows.into_iter().map(|(_, step, attempt, text)| LogLines {
            step,
            attempt: attempt as u32,
            text: String::from_utf8_lossy(&text).into_owned(),
        });
        Ok((lines.collect(), last))
    }

    /// The attempts of `run` whose results are in the end of its history, which is where a resent one is.
    pub(crate) async fn recent_results(&self, tenant: TenantId, run: RunId) -> Result<HashSet<Nonce>, Error> {
        let select = sqlx::query_scalar(
            "SELECT body FROM pawl.history WHERE tenant = $1 AND run = $2 ORDER BY seq DESC LIMIT 200",
        );
        let (mut bodies, mut found, mut bytes) =
            (select.bind(tenant.0).bind(run.0).fetch(&self.pool), HashSet::new(), 0);
        while bytes < 4 * PAGE_BYTES
            && let Some::<Vec<u8>>(body) = bodies.try_next().await?
        {
            bytes += body.len();
            found.extend(
                decode::<Vec<Entry>>(&body)?.iter().flat_map(|entry| &entry.events).filter_map(Event::reported),
            );
        }
        Ok(found)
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
