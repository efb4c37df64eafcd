//! Loads runs into an owner's memory.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use jiff::Timestamp;
use pawl_protocol::RunId;
use sqlx::query_as;
use uuid::Uuid;

use crate::store::connection::Store;
use crate::store::error::Error;
use crate::store::time::timestamp;
use crate::types::batch::{Backlog, Envelope, StorageState};
use crate::types::codec::decode;
use crate::types::ids::{PlanId, ShardAssignment, TenantId};
use crate::types::read::{Found, Loaded, Read, Recovered, StoredRun};

/// Limits on the number and on the bytes of the runs that one scan loads.
const PAGE: usize = 1000;
const PAGE_BYTES: usize = 32 << 20;

/// A run's tenant, id and estimated size in bytes.
type Key = (i32, Uuid, i32);

/// The first of `keys`, up to about `max_bytes` in total.
fn page(keys: &[Key], max_bytes: usize) -> &[Key] {
    let mut bytes = 0;
    let fits = |(.., size): &&Key| {
        let has_room = bytes < max_bytes;
        bytes += *size as usize;
        has_room
    };
    &keys[..keys.iter().take(PAGE).take_while(fits).count()]
}

fn bounds(assignment: ShardAssignment) -> [i16; 2] {
    [*assignment.shards().start(), *assignment.shards().end()].map(i16::from)
}

impl Store {
    /// Loads everything that a new owner must keep in memory. Sealed tenants are left out, as they
    /// never run again.
    pub(crate) async fn recover(&self, assignment: ShardAssignment) -> Result<Recovered, Error> {
        macro_rules! within {
            ($select:literal, $rest:literal) => {{
                let [first, last] = bounds(assignment);
                query_as(concat!(
                    $select,
                    " WHERE tenant IN (SELECT id FROM pawl.tenants WHERE sealed_at IS NULL) AND shard BETWEEN $1 AND $2 ",
                    $rest
                ))
                .bind(first)
                .bind(last)
                .persistent(false)
            }};
        }
        let mut recovered = Recovered::default();
        let keys = self
            .all(within!(
                "SELECT tenant, id, bytes FROM pawl.open_runs",
                "AND NOT parked ORDER BY id"
            ))
            .await?;
        let mut rest = &keys[..];
        while !rest.is_empty() {
            let page = page(rest, PAGE_BYTES);
            recovered.residents.extend(self.load(page).await?);
            rest = &rest[page.len()..];
        }

        let backlogs = within!(
            "SELECT tenant, queue, priority, sum(tasks) FROM pawl.backlog",
            "GROUP BY 1, 2, 3"
        );
        for (tenant, queue, priority, tasks) in
            self.all::<(i32, String, i32, i64)>(backlogs).await?
        {
            recovered
                .backlogs
                .push((TenantId(tenant).name(queue), priority, tasks as u64));
        }
        let inbox = within!(
            "SELECT tenant, id, body FROM pawl.inbox",
            "AND view < $3 ORDER BY position"
        );
        for (tenant, id, body) in self
            .all::<(i32, Uuid, Vec<u8>)>(inbox.bind(assignment.view.0))
            .await?
        {
            match decode(&body) {
                Ok(message) => recovered.inbox.push(Envelope {
                    tenant: TenantId(tenant),
                    id,
                    message,
                }),
                Err(error) => tracing::error!(%error, %id, "passing over a message between runs"),
            }
        }
        let claims = within!("SELECT tenant, key, position, body FROM pawl.claims", "");
        for (tenant, key, position, body) in self.all::<(i32, String, i64, Vec<u8>)>(claims).await?
        {
            recovered
                .claims
                .push((TenantId(tenant).name(key), position, decode(&body)?));
        }
        Ok(recovered)
    }

    pub(crate) async fn read(
        &self,
        assignment: ShardAssignment,
        read: &Read,
    ) -> Result<Found, Error> {
        let [first, last] = bounds(assignment);
        let mut found = Found::default();
        let quarantined: Vec<_> = read.quarantined.iter().map(|id| id.0).collect();
        if !read.names.is_empty() {
            let latest = query_as("SELECT * FROM pawl.latest_runs($1, $2, $3)")
                .bind(
                    read.names
                        .iter()
                        .map(|name| name.tenant.0)
                        .collect::<Vec<_>>(),
                )
                .bind(
                    read.names
                        .iter()
                        .map(|name| &*name.name)
                        .collect::<Vec<_>>(),
                )
                .bind(
                    read.names
                        .iter()
                        .map(|name| RunId::from_generated_name(&name.name).map(|id| id.0))
                        .collect::<Vec<_>>(),
                );
            // A name can look like the generated name of a run that is really called something
            // else.
            found.named = self.fold(self.all(latest).await?).await?;
            found
                .named
                .retain(|loaded| read.names.contains(&loaded.name));
        }
        if let Some(by) = read.due_by {
            let sleepers = query_as("SELECT * FROM pawl.next_sleepers($1, $2, $3, $4, $5, $6)")
                .bind(
                    read.tenants
                        .iter()
                        .map(|tenant| tenant.0)
                        .collect::<Vec<_>>(),
                )
                .bind(first)
                .bind(last)
                .bind(&quarantined)
                .bind(by.as_millisecond())
                .bind(PAGE as i64 + 1);
            let next: Vec<(i32, Uuid, i32, i64)> = self.all(sleepers).await?;
            let due = next
                .iter()
                .take_while(|(.., at)| timestamp(*at) <= by)
                .map(|&(tenant, id, bytes, _)| (tenant, id, bytes));
            let due: Vec<Key> = due.collect();
            let due = page(&due, PAGE_BYTES);
            found.next_wake = next[due.len()..]
                .iter()
                .map(|(.., at)| timestamp(*at))
                .min();
            found.due = self.load(due).await?;
        }
        if let Some((queue, lowest)) = &read.refill {
            let waiting = query_as(
                "SELECT tenant, run, bytes FROM pawl.backlog
                 WHERE tenant = $1 AND queue = $2 AND shard BETWEEN $3 AND $4 AND run <> ALL ($5) AND priority >= $6
                 ORDER BY priority DESC, since, run LIMIT $7",
            );
            let waiting = waiting
                .bind(queue.tenant.0)
                .bind(&*queue.name)
                .bind(first)
                .bind(last)
                .bind(&quarantined);
            let keys = self
                .all(waiting.bind(lowest).bind(PAGE as i64).persistent(false))
                .await?;
            found.refilled = self
                .load(page(&keys, read.refill_bytes.clamp(1, PAGE_BYTES)))
                .await?;
        }
        found.rewinds = self.retries(&read.retries, PAGE_BYTES).await?;
        Ok(found)
    }

    /// The runs among `keys` that exist, in that order.
    async fn load(&self, keys: &[Key]) -> Result<Vec<Loaded>, Error> {
        if keys.is_empty() {
            return Ok(Vec::new());
        }
        let (tenants, ids): (Vec<_>, Vec<_>) =
            keys.iter().map(|(tenant, id, _)| (*tenant, *id)).unzip();
        self.fold(
            self.all(
                query_as("SELECT * FROM pawl.load_runs($1, $2)")
                    .bind(tenants)
                    .bind(ids),
            )
            .await?,
        )
        .await
    }

    async fn fold(&self, rows: Vec<Row>) -> Result<Vec<Loaded>, Error> {
        let mut plans = HashMap::new();
        let mut loaded = Vec::with_capacity(rows.len());
        for (tenant, id, name, plan, parked, seq, snapshot, bodies, queues, priorities, tasks) in
            rows
        {
            let tenant = TenantId(tenant);
            let plan = PlanId(plan);
            let found = match plans.entry((tenant, plan)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => unknown.insert(match self.plan(tenant, plan).await {
                    Err(error) if error.is_transient() => return Err(error),
                    other => other
                        .map(|stored| stored.plan)
                        .map_err(|error| error.to_string()),
                }),
            };
            let backlog =
                queues
                    .into_iter()
                    .zip(priorities)
                    .zip(tasks)
                    .map(|((queue, priority), tasks)| Backlog {
                        queue: queue.into(),
                        priority,
                        since: Timestamp::UNIX_EPOCH,
                        tasks: tasks as u32,
                    });
            let storage = match parked {
                None => StorageState::Ended,
                Some(true) => StorageState::Parked,
                Some(false) => StorageState::Resident,
            };
            let stored = StoredRun {
                name: tenant.name(name),
                id: RunId(id),
                plan,
                storage,
                backlog: backlog.collect(),
                snapshot,
                seq,
                bodies,
            };
            loaded.push(stored.fold(found.clone()));
        }
        Ok(loaded)
    }
}

/// A row of `pawl.load_runs`.
type Row = (
    i32,
    Uuid,
    String,
    Uuid,
    Option<bool>,
    i64,
    Option<Vec<u8>>,
    Vec<Vec<u8>>,
    Vec<String>,
    Vec<i32>,
    Vec<i32>,
);
