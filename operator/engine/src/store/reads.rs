//! Reads that do not go through a run's owner: lists, histories and logs.

use std::collections::HashSet;

use jiff::Timestamp;
use pawl_core::run::{Entry, Event, State};
use pawl_protocol::{LogLines, Nonce, Payload, Phase, Requirement, RunId, RunRow};
use sqlx::query_as;
use uuid::Uuid;

use crate::store::connection::Store;
use crate::store::error::Error;
use crate::store::time::timestamp;
use crate::types::codec::decode;
use crate::types::filter::{ListFilter, LogFilter};
use crate::types::ids::{Name, TenantId};

const PAGE_BYTES: i64 = 4 << 20;

/// The conditions of a list that hold for open and ended runs alike.
macro_rules! listed {
    () => {
        " tenant = $1 AND id < $2 AND ($3::bigint IS NULL OR id >= pawl.first_id($3))
          AND ($4::bigint IS NULL OR id < pawl.first_id($4)) AND ($6::text IS NULL OR template = $6)
          AND ($7::text IS NULL OR strpos(name, $7) > 0)
          AND ($8::text IS NULL OR NOT EXISTS (
              SELECT FROM jsonb_to_recordset($8::jsonb) r (key text, among text[], negated boolean)
              WHERE negated = coalesce(labels ? key AND (among IS NULL OR labels ->> key = ANY (among)), false)))
          ORDER BY id DESC LIMIT $9"
    };
}

impl Store {
    /// Up to `limit` runs, newest first.
    pub(crate) async fn list(
        &self,
        tenant: TenantId,
        filter: &ListFilter,
        selector: &[Requirement],
        limit: usize,
    ) -> Result<Vec<RunRow>, Error> {
        type Row = (
            Uuid,
            String,
            String,
            Option<String>,
            Option<String>,
            i64,
            Option<i64>,
        );
        let select = query_as(concat!(
            "(SELECT id, name, 'Running', template, labels::text, started_at, NULL FROM pawl.open_runs
              WHERE ($5::text IS NULL OR $5 = 'Running') AND",
            listed!(),
            ") UNION ALL
             (SELECT id, name, phase, template, labels::text, started_at, ended_at FROM pawl.ended_runs
              WHERE ($5 IS NULL OR ($5 <> 'Running' AND phase = $5)) AND",
            listed!(),
            ") ORDER BY id DESC LIMIT $9"
        ))
        .bind(tenant.0)
        .bind(filter.after.map_or(Uuid::max(), |id| id.0))
        .bind(filter.since.map(|time| time.as_millisecond()))
        .bind(filter.until.map(|time| time.as_millisecond()))
        .bind(filter.phase.map(|phase| phase.to_string()))
        .bind(&filter.template)
        .bind(&filter.search)
        .bind((!selector.is_empty()).then(|| Payload::of(&selector).text().to_owned()))
        .bind(limit as i64);
        let row = |(id, name, phase, template, labels, started_at, ended_at): Row| {
            let phase = phase
                .parse::<Phase>()
                .map_err(|error| Error::Format(error.to_string()))?;
            let labels = labels
                .and_then(|labels| serde_json::from_str(&labels).ok())
                .unwrap_or_default();
            Ok(RunRow {
                name,
                id: RunId(id),
                phase,
                template,
                labels,
                started_at: timestamp(started_at),
                ended_at: ended_at.map(timestamp),
            })
        };
        self.background_pool()
            .all(select.persistent(false))
            .await?
            .into_iter()
            .map(row)
            .collect()
    }

    /// Up to `rows` of a run's history from row `from` on, each with its number. The flag is true
    /// if there are more.
    pub(crate) async fn history_rows(
        &self,
        tenant: TenantId,
        run: RunId,
        from: i64,
        rows: i64,
    ) -> Result<(Vec<(i64, Vec<u8>)>, bool), Error> {
        let select = query_as(
            "SELECT seq, CASE WHEN row_number() OVER earlier <= $4 AND coalesce(sum(bytes) OVER earlier, 0) < $5 THEN body END
             FROM (SELECT seq, body, coalesce(plain_bytes, length(body)) AS bytes FROM pawl.history
                   WHERE tenant = $1 AND run = $2 AND seq >= $3 ORDER BY seq LIMIT $4 + 1) h
             WINDOW earlier AS (ORDER BY seq ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) ORDER BY seq",
        );
        let found: Vec<(i64, Option<Vec<u8>>)> = self
            .all(
                select
                    .bind(tenant.0)
                    .bind(run.0)
                    .bind(from)
                    .bind(rows)
                    .bind(PAGE_BYTES),
            )
            .await?;
        let has_more = found.last().is_some_and(|(_, body)| body.is_none());
        Ok((
            found
                .into_iter()
                .map_while(|(seq, body)| Some((seq, body?)))
                .collect(),
            has_more,
        ))
    }

    /// A page of a run's history from row `from`, and the row that the next page begins at.
    pub(crate) async fn history(
        &self,
        tenant: TenantId,
        run: RunId,
        from: u64,
        rows: i64,
    ) -> Result<(Vec<Entry>, Option<u64>), Error> {
        let (rows, has_more) = self
            .history_rows(tenant, run, from.try_into().unwrap_or(i64::MAX), rows)
            .await?;
        let entries = rows
            .iter()
            .map(|(_, body)| decode::<Vec<Entry>>(body))
            .collect::<Result<Vec<_>, _>>()?;
        let next = rows
            .last()
            .filter(|_| has_more)
            .map(|(seq, _)| *seq as u64 + 1);
        Ok((entries.into_iter().flatten().collect(), next))
    }

    /// The bytes in a run's history, unless its beginning has been pruned.
    pub(crate) async fn history_size(
        &self,
        tenant: TenantId,
        run: RunId,
    ) -> Result<Option<i64>, Error> {
        let sum = "SELECT CASE WHEN min(seq) = 0 THEN sum(coalesce(plain_bytes, length(body))) END
                   FROM pawl.history WHERE tenant = $1 AND run = $2";
        self.value(query_as(sum).bind(tenant.0).bind(run.0)).await
    }

    /// A run's snapshot, the number of the first row of history after it, and the time at which it
    /// was taken.
    pub(crate) async fn snapshot(
        &self,
        tenant: TenantId,
        run: RunId,
    ) -> Result<Option<(State, i64, Timestamp)>, Error> {
        let select = query_as(
            "SELECT c.body, c.seq, (extract(epoch FROM coalesce(h.written_at, now())) * 1000)::bigint
             FROM pawl.checkpoints c
             LEFT JOIN pawl.history h ON h.tenant = $1 AND h.run = $2 AND h.seq = c.seq - 1
             WHERE c.tenant = $1 AND c.run = $2",
        );
        let found: Option<(Vec<u8>, i64, i64)> =
            self.all(select.bind(tenant.0).bind(run.0)).await?.pop();
        found
            .map(|(body, seq, at)| Ok((decode(&body)?, seq, timestamp(at))))
            .transpose()
    }

    /// A page of a run's logs after the position `after`, and the position of the last.
    pub(crate) async fn logs(
        &self,
        tenant: TenantId,
        run: RunId,
        LogFilter {
            step,
            attempt,
            after,
        }: &LogFilter,
    ) -> Result<(Vec<LogLines>, i64), Error> {
        let select = query_as(
            "SELECT position, step, attempt, text FROM pawl.logs
             WHERE tenant = $1 AND run = $2 AND position > $3 AND ($4::text IS NULL OR step = $4)
               AND ($5::bigint IS NULL OR nonce = $5)
             ORDER BY position LIMIT 64",
        );
        let select = select
            .bind(tenant.0)
            .bind(run.0)
            .bind(after)
            .bind(step)
            .bind(attempt.map(|id| id.nonce.0 as i64));
        // The best index depends on whether an attempt is given, so the statement is planned each
        // time.
        let rows: Vec<(i64, String, i32, Vec<u8>)> = self.all(select.persistent(false)).await?;
        let last = rows.last().map_or(*after, |(position, ..)| *position);
        let lines = rows.into_iter().map(|(_, step, attempt, text)| LogLines {
            step,
            attempt: attempt as u32,
            text: String::from_utf8_lossy(&text).into_owned(),
        });
        Ok((lines.collect(), last))
    }

    /// The attempts whose results are near the end of the history of `run`. A result that is sent
    /// again is that recent.
    pub(crate) async fn recent_results(
        &self,
        tenant: TenantId,
        run: RunId,
    ) -> Result<HashSet<Nonce>, Error> {
        let select = query_as(
            "SELECT body FROM (
                 SELECT body, sum(coalesce(plain_bytes, length(body)))
                     OVER (ORDER BY seq DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS later
                 FROM pawl.history WHERE tenant = $1 AND run = $2 ORDER BY seq DESC LIMIT 200
             ) h WHERE coalesce(later, 0) < $3",
        );
        let mut found = HashSet::new();
        for (body,) in self
            .all::<(Vec<u8>,)>(select.bind(tenant.0).bind(run.0).bind(4 * PAGE_BYTES))
            .await?
        {
            found.extend(
                decode::<Vec<Entry>>(&body)?
                    .iter()
                    .flat_map(|entry| &entry.events)
                    .filter_map(Event::reported),
            );
        }
        Ok(found)
    }

    /// The runs that are open or kept for a `Workflow`.
    pub(crate) async fn resource_runs(&self) -> Result<Vec<Name>, Error> {
        let select = query_as(
            "SELECT tenant, name FROM pawl.open_runs WHERE resource IS NOT NULL
             UNION SELECT tenant, name FROM pawl.ended_runs WHERE resource IS NOT NULL",
        );
        let rows: Vec<(i32, String)> = self.all(select).await?;
        Ok(rows
            .into_iter()
            .map(|(tenant, name)| TenantId(tenant).name(name))
            .collect())
    }
}
