//! Replays stored histories, to check that snapshots and rows follow from them.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pawl_core::run::{Entry, State};
use pawl_protocol::RunId;
use pawl_protocol::admin::{Fault, Verified};
use sqlx::query_as;
use uuid::Uuid;

use crate::store::connection::Store;
use crate::store::error::Error;
use crate::types::codec::decode;
use crate::types::ids::{PlanId, TenantId};

const RUNS_AT_ONCE: i64 = 500;
/// A history of up to this size is fetched together with its run's row.
const INLINE_HISTORY_BYTES: i64 = 16 << 10;

/// A run's row, its snapshot and the extent of its history, all as of one moment.
struct RunRecord {
    tenant: TenantId,
    id: RunId,
    plan: PlanId,
    phase: String,
    /// For a parked run, its stored wake-up time.
    wake_at: Option<Option<i64>>,
    snapshot: Option<(i64, Vec<u8>)>,
    first: i64,
    count: i64,
    bodies: Option<Vec<Vec<u8>>>,
}

impl Store {
    /// Verifies the next runs after `after`, of one namespace or of all.
    pub(crate) async fn verify(
        &self,
        namespace: Option<&str>,
        after: Option<(i32, RunId)>,
    ) -> Result<Verified, Error> {
        type Row = (
            i32,
            Uuid,
            String,
            String,
            Uuid,
            String,
            bool,
            Option<i64>,
            Option<i64>,
            i64,
            i64,
            Option<Vec<Vec<u8>>>,
        );
        let select = query_as(
            "SELECT r.tenant, r.id, t.namespace, r.name, r.plan, r.phase, r.parked, r.wake_at,
                    (SELECT seq FROM pawl.checkpoints c WHERE c.tenant = r.tenant AND c.run = r.id), h.first, h.count,
                    CASE WHEN h.bytes <= $5 THEN ARRAY(
                        SELECT body FROM pawl.history WHERE tenant = r.tenant AND run = r.id AND h.count = h.last + 1 ORDER BY seq) END
             FROM (SELECT * FROM pawl.tenants WHERE id >= $2 AND ($1::text IS NULL OR namespace = $1) AND sealed_at IS NULL ORDER BY id) t,
             LATERAL (
                 (SELECT tenant, id, name, plan, 'Running' AS phase, parked, wake_at FROM pawl.open_runs
                  WHERE tenant = t.id AND id > CASE WHEN t.id = $2 THEN $3 ELSE pawl.first_id(0) END ORDER BY id LIMIT $4)
                 UNION ALL
                 (SELECT tenant, id, name, plan, phase, false, NULL FROM pawl.ended_runs
                  WHERE tenant = t.id AND id > CASE WHEN t.id = $2 THEN $3 ELSE pawl.first_id(0) END ORDER BY id LIMIT $4)
                 ORDER BY id LIMIT $4
             ) r,
             LATERAL (SELECT coalesce(min(seq), 0) AS first, max(seq) AS last, count(*),
                             sum(coalesce(plain_bytes, length(body))) AS bytes
                      FROM pawl.history WHERE tenant = r.tenant AND run = r.id) h
             WHERE t.id = (SELECT min(n.id) FROM pawl.tenants n
                           WHERE n.id >= $2 AND ($1 IS NULL OR n.namespace = $1) AND n.sealed_at IS NULL AND (
                               EXISTS (SELECT FROM pawl.open_runs WHERE tenant = n.id AND (n.id > $2 OR id > $3))
                               OR EXISTS (SELECT FROM pawl.ended_runs WHERE tenant = n.id AND (n.id > $2 OR id > $3))))
             ORDER BY r.id",
        );
        let (tenant, run) = after.unwrap_or_default();
        let rows: Vec<Row> = self
            .all(
                select
                    .bind(namespace)
                    .bind(tenant)
                    .bind(run.0)
                    .bind(RUNS_AT_ONCE)
                    .bind(INLINE_HISTORY_BYTES)
                    .persistent(false),
            )
            .await?;
        let mut verified = Verified::default();
        for (
            tenant,
            id,
            namespace,
            name,
            plan,
            phase,
            parked,
            wake_at,
            seq,
            first,
            count,
            bodies,
        ) in rows
        {
            verified.next = Some((tenant, RunId(id)));
            let tenant = TenantId(tenant);
            let id = RunId(id);
            // A snapshot that has been replaced in the meantime is skipped.
            let snapshot = query_as(
                "SELECT seq, body FROM pawl.checkpoints WHERE tenant = $1 AND run = $2 AND seq = $3",
            );
            let snapshot = if seq.is_some() {
                self.all(snapshot.bind(tenant.0).bind(id.0).bind(seq))
                    .await?
                    .pop()
            } else {
                None
            };
            verified.runs += 1;
            verified.snapshots += u64::from(snapshot.is_some() && first == 0);
            if first > 0 && seq.is_some() && snapshot.is_none() {
                continue;
            }
            let plan = PlanId(plan);
            let wake_at = parked.then_some(wake_at);
            match self
                .replay(RunRecord {
                    tenant,
                    id,
                    plan,
                    phase,
                    wake_at,
                    snapshot,
                    first,
                    count,
                    bodies,
                })
                .await
            {
                Ok(()) => {}
                Err(Error::Format(problem)) if self.has_run(tenant, id).await? => {
                    verified.faults.push(Fault {
                        namespace,
                        name,
                        id,
                        problem,
                    });
                }
                Err(Error::Format(_)) => {}
                Err(other) => return Err(other),
            }
        }
        Ok(verified)
    }

    /// Retention may have taken a run while it was being replayed.
    async fn has_run(&self, tenant: TenantId, run: RunId) -> Result<bool, Error> {
        let select = query_as(
            "SELECT EXISTS (SELECT FROM pawl.open_runs WHERE tenant = $1 AND id = $2)
                 OR EXISTS (SELECT FROM pawl.ended_runs WHERE tenant = $1 AND id = $2)",
        );
        self.value(select.bind(tenant.0).bind(run.0)).await
    }

    async fn replay(&self, run: RunRecord) -> Result<(), Error> {
        let fault = |problem: String| Err(Error::Format(problem));
        let plan = self.plan(run.tenant, run.plan).await?.plan;
        let snapshot = run
            .snapshot
            .map(|(seq, body)| decode::<State>(&body).map(|state| (seq, state)))
            .transpose()?;
        let (mut next, mut state) = match &snapshot {
            Some((seq, state)) if run.first > 0 => (*seq, state.clone()),
            _ => (0, State::default()),
        };
        let end = if next > 0 {
            run.first + run.count
        } else {
            run.count.max(1)
        };
        let mut inline_rows = run
            .bodies
            .filter(|bodies| !bodies.is_empty())
            .map(|bodies| (0..).zip(bodies).collect());
        while next < end {
            let rows: Vec<_> = match inline_rows.take() {
                Some(rows) => rows,
                None => {
                    self.history_rows(run.tenant, run.id, next, (end - next).min(1000))
                        .await?
                        .0
                }
            };
            if rows.first().is_none_or(|(seq, _)| *seq != next) {
                return fault(format!("row {next} of its history is missing"));
            }
            for (_, (seq, body)) in (next..)
                .zip(rows)
                .take_while(|(expected, (seq, _))| expected == seq)
            {
                let entries: Vec<Entry> = decode(&body)?;
                if catch_unwind(AssertUnwindSafe(|| {
                    entries.iter().for_each(|entry| state.fold(&plan, entry))
                }))
                .is_err()
                {
                    return fault(format!(
                        "row {seq} of its history does not follow from those before it"
                    ));
                }
                next = seq + 1;
                if snapshot
                    .as_ref()
                    .is_some_and(|(at, stored)| *at == next && *stored != state)
                {
                    return fault(format!(
                        "its snapshot does not follow from the {next} rows before it"
                    ));
                }
            }
        }
        let wake_at = state.wake_at().map(|time| time.as_millisecond());
        match snapshot {
            Some((seq, _)) if seq > next => fault(format!("row {next} of its history is missing")),
            _ if state.origin().id != run.id => fault("its history is another run's".to_owned()),
            _ if state.phase().to_string() != run.phase => fault(format!(
                "it is listed as {}, and its history says {}",
                run.phase,
                state.phase()
            )),
            _ if run.wake_at.is_some_and(|stored| stored != wake_at) => {
                fault("it is not set to wake at its next timer".to_owned())
            }
            _ => Ok(()),
        }
    }
}
