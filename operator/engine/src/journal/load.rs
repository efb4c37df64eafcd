//! Bringing runs back into memory.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use jiff::Timestamp;
use pawl_core::run::{Entry, Run, State};
use pawl_protocol::RunId;
use uuid::Uuid;

use super::format::decode;
use super::{Backlog, Claim, Envelope, Error, Journal, Standing, time};
use crate::names::{Name, PlanId, Shard, TenantId};

/// How many runs one scan brings back.
const PAGE: usize = 1000;

/// What the owner needs from the database.
#[derive(Debug, Default)]
pub(crate) struct Read {
    /// The latest run of each.
    pub names: Vec<Name>,
    /// Parked runs that are to wake before this.
    pub due_before: Option<Timestamp>,
    /// Parked runs with the first tasks of this queue, of at least this priority.
    pub refill: Option<(Name, i32)>,
    /// Runs that the scans must pass over.
    pub quarantined: Vec<RunId>,
}

#[derive(Debug, Default)]
pub(crate) struct Found {
    pub named: Vec<Loaded>,
    pub due: Vec<Loaded>,
    /// When the first parked run that was not brought back is to wake.
    pub next_wake: Option<Timestamp>,
    pub refilled: Vec<Loaded>,
}

#[derive(Debug)]
pub(crate) struct Loaded {
    pub name: Name,
    pub id: RunId,
    pub plan: PlanId,
    pub standing: Standing,
    pub backlog: Vec<Backlog>,
    pub next_seq: i64,
    pub checkpoint_bytes: usize,
    pub bytes_since_checkpoint: usize,
    /// Or why its history cannot be folded.
    pub run: Result<Run, String>,
}

/// What a new owner starts from.
#[derive(Debug, Default)]
pub(crate) struct Recovered {
    pub residents: Vec<Loaded>,
    /// How many tasks of each queue and priority are parked.
    pub backlogs: Vec<(Name, i32, u64)>,
    pub inbox: Vec<Envelope>,
    pub claims: Vec<(Name, i64, Claim)>,
}

type Key = (i32, Uuid);

fn numbers(shards: &[Shard]) -> Vec<i16> {
    shards.iter().map(|shard| shard.0).collect()
}

impl Journal {
    pub(crate) async fn recover(&self, shards: &[Shard]) -> Result<Recovered, Error> {
        let shards = numbers(shards);
        let mut recovered = Recovered::default();
        let keys: Vec<Key> =
            sqlx::query_as("SELECT tenant, id FROM pawl.open_runs WHERE NOT parked AND shard = ANY ($1) ORDER BY id")
                .bind(&shards)
                .fetch_all(&self.pool)
                .await?;
        for page in keys.chunks(PAGE) {
            recovered.residents.extend(self.load(page).await?);
        }

        let backlogs: Vec<(i32, String, i32, i64)> = sqlx::query_as(
            "SELECT tenant, queue, priority, sum(tasks) FROM pawl.backlog WHERE shard = ANY ($1) GROUP BY 1, 2, 3",
        )
        .bind(&shards)
        .fetch_all(&self.pool)
        .await?;
        recovered.backlogs = backlogs
            .into_iter()
            .map(|(tenant, queue, priority, tasks)| (TenantId(tenant).name(queue), priority, tasks as u64))
            .collect();

        let inbox: Vec<(i32, Uuid, Vec<u8>)> =
            sqlx::query_as("SELECT tenant, id, body FROM pawl.inbox WHERE shard = ANY ($1) ORDER BY position")
                .bind(&shards)
                .fetch_all(&self.pool)
                .await?;
        for (tenant, id, body) in inbox {
            recovered.inbox.push(Envelope { tenant: TenantId(tenant), id, message: decode(&body)? });
        }

        let claims: Vec<(i32, String, i64, Vec<u8>)> =
            sqlx::query_as("SELECT tenant, key, position, body FROM pawl.claims WHERE shard = ANY ($1)")
                .bind(&shards)
                .fetch_all(&self.pool)
                .await?;
        for (tenant, key, position, body) in claims {
            recovered.claims.push((TenantId(tenant).name(key), position, decode(&body)?));
        }
        Ok(recovered)
    }

    pub(crate) async fn read(&self, shards: &[Shard], read: &Read) -> Result<Found, Error> {
        let (shards, mut found) = (numbers(shards), Found::default());
        let quarantined: Vec<_> = read.quarantined.iter().map(|id| id.0).collect();
        if !read.names.is_empty() {
            let keys: Vec<Key> = sqlx::query_as(
                "SELECT * FROM (
                     SELECT w.tenant, coalesce((SELECT run FROM pawl.names n WHERE n.tenant = w.tenant AND n.name = w.name), w.within) AS id
                     FROM unnest($1, $2, $3) w (tenant, name, within)
                 ) latest WHERE id IS NOT NULL",
            )
            .bind(read.names.iter().map(|name| name.tenant.0).collect::<Vec<_>>())
            .bind(read.names.iter().map(|name| &*name.name).collect::<Vec<_>>())
            .bind(read.names.iter().map(|name| RunId::within(&name.name).map(|id| id.0)).collect::<Vec<_>>())
            .persistent(false)
            .fetch_all(&self.pool)
            .await?;
            // A name can look as if it carried the id of a run that has another.
            found.named = self.load(&keys).await?;
            found.named.retain(|loaded| read.names.contains(&loaded.name));
        }
        if let Some(before) = read.due_before {
            let next: Vec<(i32, Uuid, i64)> = sqlx::query_as(
                "SELECT tenant, id, wake_at FROM pawl.open_runs
                 WHERE wake_at IS NOT NULL AND shard = ANY ($1) AND id <> ALL ($2) ORDER BY wake_at LIMIT $3",
            )
            .bind(&shards)
            .bind(&quarantined)
            .bind(PAGE as i64 + 1)
            .persistent(false)
            .fetch_all(&self.pool)
            .await?;
            let due: Vec<Key> = next
                .iter()
                .take(PAGE)
                .take_while(|(.., at)| time(*at) < before)
                .map(|&(tenant, id, _)| (tenant, id))
                .collect();
            found.next_wake = next.get(due.len()).map(|(.., at)| time(*at));
            found.due = self.load(&due).await?;
        }
        if let Some((queue, lowest)) = &read.refill {
            let keys: Vec<Key> = sqlx::query_as(
                "SELECT tenant, run FROM pawl.backlog WHERE tenant = $1 AND queue = $2 AND shard = ANY ($3) AND run <> ALL ($4)
                 AND priority >= $6 ORDER BY priority DESC, since LIMIT $5",
            )
            .bind(queue.tenant.0)
            .bind(&*queue.name)
            .bind(&shards)
            .bind(&quarantined)
            .bind(PAGE as i64)
            .bind(lowest)
            .persistent(false)
            .fetch_all(&self.pool)
            .await?;
            found.refilled = self.load(&keys).await?;
        }
        Ok(found)
    }

    /// The runs among `keys` that exist, in that order.
    async fn load(&self, keys: &[Key]) -> Result<Vec<Loaded>, Error> {
        if keys.is_empty() {
            return Ok(Vec::new());
        }
        let (tenants, ids): (Vec<_>, Vec<_>) = keys.iter().copied().unzip();
        let rows: Vec<StoredRun> = sqlx::query_as("SELECT * FROM pawl.load_runs($1, $2)")
            .bind(tenants)
            .bind(ids)
            .fetch_all(&self.pool)
            .await?;
        let mut plans = HashMap::new();
        let mut loaded = Vec::with_capacity(rows.len());
        for (tenant, id, name, plan, parked, seq, checkpoint, bodies, queues, priorities, tasks) in rows {
            let (tenant, plan) = (TenantId(tenant), PlanId(plan));
            let stored = match plans.entry((tenant, plan)) {
                std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
                std::collections::hash_map::Entry::Vacant(unknown) => {
                    unknown.insert(match self.plan(tenant, plan).await {
                        Err(error) if error.is_transient() => return Err(error),
                        other => other.map_err(|error| error.to_string()),
                    })
                }
            };
            let backlog = queues.into_iter().zip(priorities).zip(tasks).map(|((queue, priority), tasks)| Backlog {
                queue: queue.into(),
                priority,
                since: Timestamp::UNIX_EPOCH,
                tasks: tasks as u32,
            });
            loaded.push(Loaded {
                name: tenant.name(name),
                id: RunId(id),
                plan,
                standing: parked
                    .map_or(Standing::Ended, |parked| if parked { Standing::Parked } else { Standing::Resident }),
                backlog: backlog.collect(),
                next_seq: seq + bodies.len() as i64,
                checkpoint_bytes: checkpoint.as_ref().map_or(0, Vec::len),
                bytes_since_checkpoint: bodies.iter().map(Vec::len).sum(),
                run: stored.clone().and_then(|stored| {
                    fold(stored.plan, checkpoint.as_deref(), &bodies).map_err(|error| error.to_string())
                }),
            });
        }
        Ok(loaded)
    }
}

/// A row of `pawl.load_runs`.
type StoredRun =
    (i32, Uuid, String, Uuid, Option<bool>, i64, Option<Vec<u8>>, Vec<Vec<u8>>, Vec<String>, Vec<i32>, Vec<i32>);

fn fold(
    plan: std::sync::Arc<pawl_core::plan::Plan>,
    checkpoint: Option<&[u8]>,
    bodies: &[Vec<u8>],
) -> Result<Run, Error> {
    let checkpoint = checkpoint.map(decode::<State>).transpose()?;
    let entries = bodies.iter().map(|body| decode::<Vec<Entry>>(body)).collect::<Result<Vec<_>, _>>()?;
    catch_unwind(AssertUnwindSafe(|| Run::recover(plan, checkpoint, entries.iter().flatten())))
        .map_err(|_| Error::Format("its events do not follow from each other".to_owned()))
}
