//! Exports: a header, then each namespace with its rows, then a count of the lines. Each is one line of JSON.

use futures::{Sink, SinkExt, Stream, StreamExt, TryStreamExt};
use pawl_protocol::admin::Imported;
use pawl_protocol::{ApiError, Code, Payload, limits};
use serde::{Deserialize, Serialize};
use sqlx::{AssertSqlSafe, PgConnection, query, query_as, query_scalar};
use uuid::Uuid;

use super::Error;
use super::Store;

/// Each version adds kinds of events, which a Pawl that knows only an earlier one could not read.
const FORMAT: u32 = 2;
const BATCH_BYTES: usize = 4 << 20;

/// What is exported of a tenant, and in what order.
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

fn failed(error: sqlx::Error) -> ApiError {
    Error::from(error).into()
}

impl Store {
    /// Writes all of one namespace, or of every one, as it was at one moment.
    pub(crate) async fn export(
        &self,
        namespace: Option<&str>,
        out: impl Sink<String>,
    ) -> Result<(), ApiError> {
        let (mut out, mut lines) = (
            std::pin::pin!(out.sink_map_err(|_| {
                Code::Unavailable.with_message("the export's reader has gone")
            })),
            0,
        );
        // The locks come before the snapshot, so that no slice is dropped after it.
        let begin =
            "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = '5min';
                     LOCK TABLE pawl.history, pawl.checkpoints, pawl.logs, pawl.ended_runs IN ACCESS SHARE MODE";
        let mut transaction = self.aside().pool.begin_with(begin).await.map_err(failed)?;
        let tenants = query_as(
            "SELECT id, namespace, folder, halted FROM pawl.tenants
             WHERE sealed_at IS NULL AND ($1::text IS NULL OR namespace = $1) ORDER BY namespace",
        );
        let tenants: Vec<(i32, String, Uuid, Option<String>)> = tenants
            .bind(namespace)
            .fetch_all(&mut *transaction)
            .await
            .map_err(failed)?;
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
                while let Some(row) = rows.try_next().await.map_err(failed)? {
                    out.feed(format!("{{\"row\":[\"{table}\",{row}]}}\n"))
                        .await?;
                    lines += 1;
                }
            }
            lines += 1;
        }
        out.send(text(Line::End { lines })).await
    }

    /// Brings in an export, all of it or none, and leaves it halted. Its namespaces must have no runs here.
    pub(crate) async fn import(
        &self,
        lines: impl Stream<Item = Result<String, String>>,
    ) -> Result<Imported, ApiError> {
        let begin = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '5min'";
        let mut transaction = self.aside().pool.begin_with(begin).await.map_err(failed)?;
        let (mut lines, mut import, mut end) = (
            std::pin::pin!(lines.zip(futures::stream::iter(1..))),
            Import::default(),
            None,
        );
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
        finish.execute(&mut *transaction).await.map_err(failed)?;
        transaction.commit().await.map_err(failed)?;
        Ok(import.done)
    }
}

#[derive(Default)]
struct Import {
    /// Known once the header has been read.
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
                let tenant: Option<i32> = open.fetch_one(database).await.map_err(refused)?;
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
        let (table, rows) = (self.table, std::mem::take(&mut self.rows));
        if rows.is_empty() {
            return Ok(());
        }
        // What the cluster has applied already stays as it is.
        let clash = if matches!(table, "plans" | "catalog" | "schedules") {
            "ON CONFLICT DO NOTHING"
        } else {
            ""
        };
        let insert = format!(
            "INSERT INTO pawl.{table} SELECT r.* FROM jsonb_array_elements($1::jsonb) given,
             jsonb_populate_record(NULL::pawl.{table}, given || jsonb_build_object('tenant', $2, 'revision', 0, 'view', 0)) r {clash}"
        );
        let insert = query(AssertSqlSafe(insert))
            .bind(format!("[{rows}]"))
            .bind(self.tenants.last());
        insert.execute(database).await.map(drop).map_err(refused)
    }
}

fn refused(error: sqlx::Error) -> ApiError {
    match error.as_database_error().filter(|error| {
        error
            .code()
            .is_some_and(|code| matches!(&code[..2], "22" | "23"))
    }) {
        Some(why) => Code::Invalid.with_message(format!(
            "a row before this one does not fit: {}",
            why.message()
        )),
        None => failed(error),
    }
}
