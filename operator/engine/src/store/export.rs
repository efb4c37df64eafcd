//! Exports: a header, then each namespace with its rows, then a count of the lines. Each is one
//! line of JSON.

use futures::{Sink, SinkExt, Stream, StreamExt, TryStreamExt};
use pawl_protocol::admin::Imported;
use pawl_protocol::{ApiError, Code, Payload, limits};
use serde::{Deserialize, Serialize};
use sqlx::{AssertSqlSafe, PgConnection, query, query_as, query_scalar};
use uuid::Uuid;

use crate::store::connection::Store;
use crate::store::error::Error;

/// Each version adds kinds of events, which a Pawl that knows only an earlier one could not read.
const FORMAT: u32 = 2;
const BATCH_BYTES: usize = 4 << 20;

/// The tables that are exported for each tenant, each with the order of its rows.
const TABLES: [(&str, &str); 14] = [
    ("plans", "id"),
    ("catalog", "kind, name"),
    ("schedules", "name"),
    ("names", "name"),
    ("open_runs", "id"),
    ("backlog", "run, queue"),
    ("ended_runs", "id"),
    ("history", "run, seq"),
    ("checkpoints", "run"),
    ("logs", "run, position"),
    ("file_sets", "id"),
    ("file_uses", "file_set, run"),
    ("inbox", "position"),
    ("claims", "key, position"),
];

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Line {
    PawlExport {
        format: u32,
        is_whole: bool,
    },
    Namespace {
        name: String,
        folder: Uuid,
        halted: Option<String>,
    },
    Row(String, Payload),
    End {
        lines: u64,
    },
}

fn query_error(error: sqlx::Error) -> ApiError {
    Error::from(error).into()
}

impl Store {
    /// Writes one namespace, or all of them, as of one moment.
    pub(crate) async fn export(
        &self,
        namespace: Option<&str>,
        out: impl Sink<String>,
    ) -> Result<(), ApiError> {
        let out =
            out.sink_map_err(|_| Code::Unavailable.with_message("the export's reader has gone"));
        let mut out = std::pin::pin!(out);
        let mut lines = 0;
        // The locks are taken before the transaction's snapshot, so that no time partition is
        // dropped during the export.
        let begin =
            "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = '5min';
                     LOCK TABLE pawl.history, pawl.checkpoints, pawl.logs, pawl.ended_runs IN ACCESS SHARE MODE";
        let mut transaction = self
            .background_pool()
            .pool
            .begin_with(begin)
            .await
            .map_err(query_error)?;
        let tenants = query_as(
            "SELECT id, namespace, folder, halted FROM pawl.tenants
             WHERE sealed_at IS NULL AND ($1::text IS NULL OR namespace = $1) ORDER BY namespace",
        );
        let tenants: Vec<(i32, String, Uuid, Option<String>)> = tenants
            .bind(namespace)
            .fetch_all(&mut *transaction)
            .await
            .map_err(query_error)?;
        if let Some(namespace) = namespace.filter(|_| tenants.is_empty()) {
            return Err(Code::NotFound.with_message(format!("there is no namespace {namespace}")));
        }
        let text = |line: Line| Payload::of(&line).text().to_owned() + "\n";
        out.send(text(Line::PawlExport {
            format: FORMAT,
            is_whole: namespace.is_none(),
        }))
        .await?;
        for (tenant, name, folder, halted) in tenants {
            out.send(text(Line::Namespace {
                name,
                folder,
                halted,
            }))
            .await?;
            for (table, order) in TABLES {
                let select = format!(
                    "SELECT (to_jsonb(t) - '{{tenant,revision,view}}'::text[])::text FROM pawl.{table} t WHERE tenant = $1 ORDER BY {order}"
                );
                let mut rows = query_scalar::<_, String>(AssertSqlSafe(select))
                    .bind(tenant)
                    .persistent(false)
                    .fetch(&mut *transaction);
                while let Some(row) = rows.try_next().await.map_err(query_error)? {
                    out.feed(format!("{{\"row\":[\"{table}\",{row}]}}\n"))
                        .await?;
                    lines += 1;
                }
            }
            lines += 1;
        }
        out.send(text(Line::End { lines })).await
    }

    /// Imports an export in one transaction, and leaves its namespaces halted. They must have no
    /// runs here yet.
    pub(crate) async fn import(
        &self,
        lines: impl Stream<Item = Result<String, String>>,
    ) -> Result<Imported, ApiError> {
        let begin = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '5min'";
        let mut transaction = self
            .background_pool()
            .pool
            .begin_with(begin)
            .await
            .map_err(query_error)?;
        let mut lines = std::pin::pin!(lines.zip(futures::stream::iter(1..)));
        let mut import = Import::default();
        let mut end = None;
        while let Some((text, number)) = lines.next().await {
            let text =
                text.map_err(|why| Code::Invalid.with_message(format!("line {number}: {why}")))?;
            if text.trim().is_empty() {
                continue;
            }
            let taken = match serde_json::from_str(text.trim_start_matches('\u{feff}')) {
                Ok(_) if end.is_some() => {
                    Err(Code::Invalid.with_message("this comes after the export's end"))
                }
                Ok(Line::End { lines }) => {
                    end = Some(lines);
                    import.flush(&mut transaction).await
                }
                Ok(line) => import.take(line, &mut transaction).await,
                Err(_) if import.is_whole.is_none() => {
                    Err(Code::Invalid.with_message("this is not from `pawl admin export`"))
                }
                Err(why) => Err(Code::Invalid.with_message(why.to_string())),
            };
            taken.map_err(|ApiError { code, message, .. }| {
                code.with_message(format!("line {number}: {message}"))
            })?;
        }
        if end != Some(import.lines) {
            return Err(Code::Invalid
                .with_message("the export is not whole: it was cut short, or has lost lines"));
        }
        let finish = query("SELECT pawl.finish_import($1, $2)")
            .bind(&import.tenants)
            .bind(import.is_whole);
        finish
            .execute(&mut *transaction)
            .await
            .map_err(query_error)?;
        transaction.commit().await.map_err(query_error)?;
        Ok(import.done)
    }
}

#[derive(Default)]
struct Import {
    /// True for an export of all namespaces. It is `None` until the header has been read.
    is_whole: Option<bool>,
    tenants: Vec<i32>,
    lines: u64,
    /// Rows of one table, as the inside of a JSON list.
    table: &'static str,
    rows: String,
    done: Imported,
}

impl Import {
    async fn take(&mut self, line: Line, database: &mut PgConnection) -> Result<(), ApiError> {
        match (line, self.is_whole) {
            (
                Line::PawlExport {
                    format: 1..=FORMAT,
                    is_whole,
                },
                None,
            ) => {
                self.is_whole = Some(is_whole);
                return Ok(());
            }
            (Line::PawlExport { format, .. }, None) => {
                return Err(Code::Invalid.with_message(format!(
                    "the export has format {format}, and this Pawl reads formats up to {FORMAT}"
                )));
            }
            (
                Line::Namespace {
                    name,
                    folder,
                    halted,
                },
                Some(_),
            ) => {
                self.flush(database).await?;
                limits::check_name("namespace", &name)
                    .map_err(|why| Code::Invalid.with_message(why))?;
                let open = query_scalar("SELECT pawl.begin_import($1, $2, $3)")
                    .bind(&name)
                    .bind(folder)
                    .bind(halted);
                let tenant: Option<i32> = open.fetch_one(database).await.map_err(import_error)?;
                let occupied = || {
                    Code::Conflict
                        .with_message(format!("namespace {name} has runs or files here already"))
                };
                self.tenants.push(tenant.ok_or_else(occupied)?);
                self.done.namespaces.push(name);
            }
            (Line::Row(table, row), Some(_)) if !self.tenants.is_empty() => {
                let known = TABLES.iter().find(|(known, _)| *known == table);
                let (table, _) =
                    known.ok_or_else(|| Code::Invalid.with_message("there is no such table"))?;
                if *table != self.table || self.rows.len() > BATCH_BYTES {
                    self.flush(database).await?;
                }
                self.table = table;
                self.rows
                    .extend([if self.rows.is_empty() { "" } else { "," }, row.text()]);
                self.done.runs += u64::from(table.ends_with("_runs"));
            }
            _ => return Err(Code::Invalid.with_message("this is out of place in an export")),
        }
        self.lines += 1;
        Ok(())
    }

    async fn flush(&mut self, database: &mut PgConnection) -> Result<(), ApiError> {
        let table = self.table;
        let rows = std::mem::take(&mut self.rows);
        if rows.is_empty() {
            return Ok(());
        }
        // Entries that the controllers have already copied from Kubernetes are kept.
        let on_conflict = if matches!(table, "plans" | "catalog" | "schedules") {
            "ON CONFLICT DO NOTHING"
        } else {
            ""
        };
        let insert = format!(
            "INSERT INTO pawl.{table} SELECT r.* FROM jsonb_array_elements($1::jsonb) given,
             jsonb_populate_record(NULL::pawl.{table}, given || jsonb_build_object('tenant', $2, 'revision', 0, 'view', 0)) r {on_conflict}"
        );
        let insert = query(AssertSqlSafe(insert))
            .bind(format!("[{rows}]"))
            .bind(self.tenants.last());
        insert
            .execute(database)
            .await
            .map(drop)
            .map_err(import_error)
    }
}

fn import_error(error: sqlx::Error) -> ApiError {
    match error.as_database_error().filter(|error| {
        error
            .code()
            .is_some_and(|code| matches!(&code[..2], "22" | "23"))
    }) {
        Some(why) => Code::Invalid.with_message(format!(
            "a row before this one does not fit: {}",
            why.message()
        )),
        None => query_error(error),
    }
}
