//! Works out a retry or a rollback from a run's stored history.

use pawl_core::run::Rewind;
use pawl_protocol::{Code, RunId, limits};

use crate::store::connection::Store;
use crate::store::error::Error;
use crate::types::codec::encode_within;
use crate::types::ids::{PlanId, TenantId};
use crate::types::read::{Planned, RetryRead};

/// Limit on the bytes in the history of a run that is rewound, because the whole history is read
/// into memory.
pub(crate) const MAX_REWIND: i64 = 256 << 20;
const ROWS_AT_ONCE: i64 = 1000;

impl Store {
    /// Plans the rollback of a run to `target`, or its retry if there is no target. Also returns
    /// the bytes of history that were read.
    pub(crate) async fn rewind(
        &self,
        tenant: TenantId,
        run: RunId,
        plan: PlanId,
        target: Option<String>,
    ) -> Result<(Planned, usize), Error> {
        let too_large = |what| {
            Code::TooLarge.with_message(format!(
                "{what} over the limit of 256 MiB for a retry or a rollback"
            ))
        };
        let plan = self.plan(tenant, plan).await?.plan;
        let Some(bytes) = self
            .history_size(tenant, run)
            .await?
            .filter(|bytes| *bytes <= MAX_REWIND)
        else {
            return Ok((Err(too_large("the run's history is")), 0));
        };
        let mut history = Vec::new();
        let mut next = Some(0);
        while let Some(from) = next {
            let (entries, after) = self.history(tenant, run, from, ROWS_AT_ONCE).await?;
            history.extend(entries);
            next = after;
        }
        let planning = tokio::task::spawn_blocking(move || {
            let rewind = match target {
                Some(target) => Rewind::rollback(&plan, &history, &target)?,
                None => Rewind::retry(&plan, &history)?,
            };
            // Compensations share a payload in memory but each store a copy, so a state can be
            // larger than its history.
            encode_within(&rewind, limits::EVENT)
                .ok_or_else(|| too_large("the state to go back to is"))?;
            Ok(Box::new(rewind))
        });
        let unreadable =
            |_| Err(Code::Conflict.with_message("the run's history cannot be replayed"));
        Ok((planning.await.unwrap_or_else(unreadable), bytes as usize))
    }

    /// Plans the retries of `runs` in order, and stops once their histories exceed `max_bytes`
    /// bytes.
    pub(super) async fn retries(
        &self,
        runs: &[RetryRead],
        max_bytes: usize,
    ) -> Result<Vec<Planned>, Error> {
        let mut rewinds = Vec::new();
        let mut total = 0;
        for run in runs {
            let (rewind, bytes) = match self.rewind(run.name.tenant, run.id, run.plan, None).await {
                // One history that cannot be read must not hold up the owner's other reads.
                Err(error) if !error.is_transient() => (Err(error.into()), 0),
                other => other?,
            };
            rewinds.push(rewind);
            total += bytes;
            if total > max_bytes {
                break;
            }
        }
        Ok(rewinds)
    }
}
