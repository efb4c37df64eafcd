//! One group commit, as one statement that has only the parts that its batch needs.
//!
//! ```sql
//! WITH fence AS (UPDATE pawl.owners ... RETURNING pawl.remove_open_runs($4, $5)),
//!      history AS (INSERT INTO pawl.history (tenant, run) SELECT unnest($6), unnest($7) FROM fence)
//! SELECT true FROM fence
//! ```
//!
//! Every insert selects from the fence's row. Nothing is written without that row, and all deletes
//! precede any insert.
//!
//! Postgres closes the connection on a message of 1 GB, so a large batch becomes several statements
//! in one transaction.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use jiff::Timestamp;
use memchr::memmem::Finder;
use pawl_protocol::{AttemptId, FilePointer, Payload, RunId};
use sqlx::{Postgres, QueryBuilder};

use crate::types::batch::{Batch, Envelope, Log, Row, RunWrite, StorageState};
use crate::types::codec::{compress, encode};
use crate::types::ids::{Shard, ShardAssignment};

pub(super) type Sql = QueryBuilder<Postgres>;

/// A statement takes no more records once it has this many bytes.
const STATEMENT_BYTES: usize = 32 << 20;

/// One of the parts of a batch that can be large, and that any of its statements can write.
#[derive(Clone, Copy)]
enum Record<'a> {
    History(&'a RunWrite, i64, &'a [u8]),
    Snapshot(&'a RunWrite, i64, &'a [u8]),
    Log(&'a RunWrite, &'a Log),
    Message(&'a Envelope),
}

impl Record<'_> {
    fn size(self) -> usize {
        256 + match self {
            Self::History(.., body) | Self::Snapshot(.., body) => body.len(),
            Self::Log(_, log) => log.chunk.text.len(),
            Self::Message(envelope) => envelope.message.size(),
        }
    }
}

/// The records of one kind, as `$fields`.
macro_rules! only {
    ($records:expr, $kind:ident $fields:tt) => {
        $records.iter().filter_map(|record| if let Record::$kind $fields = *record { Some($fields) } else { None })
    };
}

/// Adds a call of `$function` with one array for each column of `$rows`, if there are any.
macro_rules! remove {
    ($sql:ident, $function:literal, $rows:expr, |$row:pat_param| $($column:expr),+) => {{
        let rows: Vec<_> = $rows.collect();
        if !rows.is_empty() {
            let mut arguments = $sql.push(concat!(", pawl.", $function, "(")).separated(", ");
            $(arguments.push_bind(rows.iter().map(|#[allow(unused_variables)] &$row| $column).collect::<Vec<_>>());)+
            $sql.push(")");
        }
    }};
}

/// Adds an insert of `$rows`, if there are any, with one array for each column.
macro_rules! insert {
    ($sql:ident, $table:literal, $rows:expr, |$row:pat_param| {
        $first:ident: $head:expr $(, $name:ident $(as $cast:ident)?: $column:expr)+ $(,)?
    } $(, $conflict:literal)?) => {{
        let rows: Vec<_> = $rows.collect();
        if !rows.is_empty() {
            $sql.push(concat!(
                ", ", $table, " AS (INSERT INTO pawl.", $table, " (", stringify!($first), $(", ", stringify!($name),)+
                ") SELECT unnest("
            ));
            $sql.push_bind(rows.iter().map(|#[allow(unused_variables)] &$row| $head).collect::<Vec<_>>()).push(")");
            $($sql.push(", unnest(")
                .push_bind(rows.iter().map(|#[allow(unused_variables)] &$row| $column).collect::<Vec<_>>())
                .push(concat!(")" $(, "::", stringify!($cast))?));)+
            $sql.push(concat!(" FROM fence", $(" ON CONFLICT ", $conflict,)? ")"));
        }
    }};
}

impl Batch {
    /// The statements that write the batch. Each counts as a batch at the fence, from `number` on,
    /// and returns one row, or none if the owner is revoked or is not at that number.
    pub(crate) fn statements(&self, assignment: ShardAssignment, number: i64) -> Vec<Sql> {
        let mut records = self.records().peekable();
        let mut statements = Vec::new();
        while statements.is_empty() || records.peek().is_some() {
            let mut part = Vec::new();
            let mut bytes = 0;
            while let Some(record) = records.next_if(|_| bytes < STATEMENT_BYTES) {
                bytes += record.size();
                part.push(record);
            }
            let mut sql =
                Sql::new("WITH fence AS (UPDATE pawl.owners SET batch = batch + 1 WHERE view = ");
            sql.push_bind(assignment.view.0)
                .push(" AND slot = ")
                .push_bind(i16::from(assignment.slot.0));
            sql.push(" AND batch = ")
                .push_bind(number + statements.len() as i64);
            sql.push(" AND NOT revoked RETURNING pawl.be_durable()");
            if statements.is_empty() {
                self.add_deletes(&mut sql);
            }
            sql.push(")");
            add_records(&mut sql, assignment, &part);
            if statements.is_empty() {
                self.add_run_rows(&mut sql);
                self.add_claims(&mut sql);
            }
            sql.push(" SELECT true FROM fence");
            statements.push(sql);
        }
        statements
    }

    fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let of_runs = self.runs.iter().flat_map(|run| {
            let history = run
                .history
                .iter()
                .map(move |(seq, body)| Record::History(run, *seq, body));
            let snapshot = run
                .snapshot
                .iter()
                .map(move |(seq, body)| Record::Snapshot(run, *seq, body));
            history
                .chain(snapshot)
                .chain(run.logs.iter().map(move |log| Record::Log(run, log)))
        });
        of_runs.chain(
            self.sent
                .iter()
                .map(|(_, envelope)| Record::Message(envelope)),
        )
    }

    fn rows(&self) -> impl Iterator<Item = (&RunWrite, &Row)> {
        self.runs
            .iter()
            .filter_map(|run| Some((run, run.row.as_ref()?)))
    }

    fn add_deletes(&self, sql: &mut Sql) {
        let were = |states: &'static [StorageState]| {
            self.rows()
                .filter(|(_, row)| row.was.is_some_and(|was| states.contains(&was)))
                .map(|(run, _)| run)
        };
        let open = were(&[StorageState::Resident, StorageState::Parked]);
        remove!(
            sql,
            "remove_open_runs",
            open,
            |run| run.name.tenant.0,
            run.id.0
        );
        remove!(
            sql,
            "remove_backlog",
            were(&[StorageState::Parked]),
            |run| run.name.tenant.0,
            run.id.0
        );
        remove!(
            sql,
            "remove_ended_runs",
            were(&[StorageState::Ended]),
            |run| run.name.tenant.0,
            run.id.0
        );
        remove!(
            sql,
            "remove_messages",
            self.consumed.iter(),
            |(_, tenant, id)| tenant.0,
            *id
        );
        remove!(
            sql,
            "remove_claims",
            self.claims.keys(),
            |(lock, position)| lock.tenant.0,
            &*lock.name,
            *position
        );
    }

    /// Adds the rows by which runs are found: open runs, ended runs, names and backlogs.
    fn add_run_rows(&self, sql: &mut Sql) {
        let open = self
            .rows()
            .filter(|(_, row)| row.storage != StorageState::Ended);
        insert!(sql, "open_runs", open, |(run, row)| {
            tenant: run.name.tenant.0,
            id: run.id.0,
            shard: shard_of(run.id),
            name: &*run.name.name,
            plan: row.plan.0,
            template: row.template.as_deref(),
            resource: row.resource.as_deref(),
            labels as jsonb: row.labels.as_ref().map(Payload::text),
            started_at: row.started_at.as_millisecond(),
            bytes: clamped(row.bytes),
            parked: row.storage == StorageState::Parked,
            wake_at: row.time.map(Timestamp::as_millisecond),
        });
        let ended = self
            .rows()
            .filter(|(_, row)| row.storage == StorageState::Ended);
        insert!(sql, "ended_runs", ended, |(run, row)| {
            tenant: run.name.tenant.0,
            id: run.id.0,
            name: &*run.name.name,
            plan: row.plan.0,
            template: row.template.as_deref(),
            resource: row.resource.as_deref(),
            labels as jsonb: row.labels.as_ref().map(Payload::text),
            started_at: row.started_at.as_millisecond(),
            ended_at: row.time.map(Timestamp::as_millisecond),
            phase: row.phase.to_string(),
        });
        insert!(sql, "names", self.rows().filter(|(_, row)| row.takes_name), |(run, _)| {
            tenant: run.name.tenant.0,
            name: &*run.name.name,
            run: run.id.0,
        }, "(tenant, name) DO UPDATE SET run = excluded.run");
        let backlog = self
            .rows()
            .flat_map(|(run, row)| row.backlog.iter().map(move |backlog| (run, row, backlog)));
        insert!(sql, "backlog", backlog, |(run, row, backlog)| {
            tenant: run.name.tenant.0,
            run: run.id.0,
            queue: &*backlog.queue,
            shard: shard_of(run.id),
            priority: backlog.priority,
            since: backlog.since.as_millisecond(),
            tasks: backlog.tasks as i32,
            bytes: clamped(row.bytes),
        });
    }

    fn add_claims(&self, sql: &mut Sql) {
        let claims = self
            .claims
            .iter()
            .filter_map(|(key, claim)| Some((key, claim.as_ref()?)));
        insert!(sql, "claims", claims, |((lock, position), claim)| {
            tenant: lock.tenant.0,
            key: &*lock.name,
            position: *position,
            shard: i16::from(Shard::of_name(&lock.name).0),
            body: encode(claim),
        });
    }
}

fn add_records(sql: &mut Sql, assignment: ShardAssignment, records: &[Record]) {
    let history = only!(records, History(run, seq, plain));
    let history: Vec<_> = history
        .map(|(run, seq, plain)| (run, seq, plain, compress(plain)))
        .collect();
    insert!(sql, "history", history.iter(), |(run, seq, plain, compressed)| {
        tenant: run.name.tenant.0,
        run: run.id.0,
        seq: *seq,
        plain_bytes: compressed.as_ref().map(|_| clamped(plain.len())),
        body: compressed.as_deref().unwrap_or(plain),
    });
    insert!(sql, "checkpoints", only!(records, Snapshot(run, seq, plain)), |(run, seq, plain)| {
        tenant: run.name.tenant.0,
        run: run.id.0,
        seq: seq,
        body: compress(plain).unwrap_or_else(|| plain.to_vec()),
    }, "(tenant, run) DO UPDATE SET seq = excluded.seq, body = excluded.body");
    insert!(sql, "logs", only!(records, Log(run, log)), |(run, log)| {
        tenant: run.name.tenant.0,
        run: run.id.0,
        nonce: log.chunk.attempt.nonce.0 as i64,
        byte_offset: log.chunk.offset as i64,
        step: &*log.step,
        attempt: log.attempt as i32,
        text: log.chunk.text.as_bytes(),
    }, "DO NOTHING");
    let uses = history
        .iter()
        .flat_map(|(run, _, plain, _)| file_sets(plain).into_iter().map(move |set| (run, set)));
    insert!(sql, "file_uses", uses, |(run, set)| {
        tenant: run.name.tenant.0,
        file_set: set.to_string(),
        run: run.id.0,
    }, "DO NOTHING");
    let messages = records.iter().filter_map(|record| {
        if let Record::Message(envelope) = record {
            Some(*envelope)
        } else {
            None
        }
    });
    insert!(sql, "inbox", messages, |envelope| {
        tenant: envelope.tenant.0,
        id: envelope.id,
        shard: i16::from(Shard::of_name(envelope.message.addressee()).0),
        view: assignment.view.0,
        body: {
            let plain = encode(&envelope.message);
            compress(&plain).unwrap_or(plain)
        },
    });
}

fn shard_of(run: RunId) -> i16 {
    Shard::of(run).0.into()
}

fn clamped(bytes: usize) -> i32 {
    bytes.try_into().unwrap_or(i32::MAX)
}

/// The file sets that a row of history refers to. File pointers are plain strings, so the row's
/// text is searched.
fn file_sets(body: &[u8]) -> BTreeSet<AttemptId> {
    static SCHEME: LazyLock<Finder> = LazyLock::new(|| Finder::new("pawl:"));
    let set_at = |at: usize| {
        // Some writers of JSON escape slashes.
        let rest = [FilePointer::SCHEME, r"pawl:\/\/"]
            .iter()
            .find_map(|scheme| body[at..].strip_prefix(scheme.as_bytes()))?;
        str::from_utf8(rest.get(..AttemptId::LENGTH)?)
            .ok()?
            .parse()
            .ok()
    };
    SCHEME.find_iter(body).filter_map(set_at).collect()
}
