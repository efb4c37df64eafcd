//! Commits an owner's batches. Each commit updates the owner's row, the fence, and fails if the
//! view has ended.

use std::time::Duration;

use pawl_protocol::RunId;
use sqlx::query_as;
use tokio::sync::watch;
use tokio::time::sleep;
use tracing::{error, info, warn};

use crate::store::connection::{DedicatedConnection, Store};
use crate::types::batch::{Batch, Revoked, was_committed};
use crate::types::ids::ShardAssignment;
use crate::types::retry_loop::RetryLoop;

/// A connection on which a statement takes longer than this is assumed to be dead.
const STATEMENT_TIMEOUT: Duration = Duration::from_secs(30);
const RETRY_INTERVAL: Duration = Duration::from_millis(100);

/// The last batch that a replica has committed. Each heartbeat sends it. If Postgres has a lower
/// number, Postgres has lost commits, and Pawl halts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CommitWatermark {
    pub assignment: ShardAssignment,
    pub batch: i64,
    /// True if the replica has given up that view.
    pub is_released: bool,
}

impl CommitWatermark {
    /// Records that the replica has given up the view of `assignment`, in which it may have
    /// committed nothing.
    pub(crate) fn release(&mut self, assignment: ShardAssignment) {
        if self.assignment != assignment {
            self.assignment = assignment;
            self.batch = 0;
        }
        self.is_released = true;
    }
}

/// The right to write for some shards, and the connection on which they are written.
#[derive(Debug)]
pub(crate) struct Ownership {
    store: Store,
    connection: DedicatedConnection,
    assignment: ShardAssignment,
    batch: i64,
    watermark: watch::Sender<CommitWatermark>,
}

impl Ownership {
    pub(crate) fn new(
        store: Store,
        assignment: ShardAssignment,
        watermark: watch::Sender<CommitWatermark>,
    ) -> Self {
        Self {
            store,
            connection: DedicatedConnection::default(),
            assignment,
            batch: 0,
            watermark,
        }
    }

    /// Sets the number that the next batch is sent with, so that a test can repeat a statement.
    #[cfg(test)]
    pub(crate) fn set_batch(&mut self, batch: i64) {
        self.batch = batch;
    }

    /// Commits `batch`, through an outage of any length. If the database rejects the data, the
    /// batch is halved until the runs at fault are found. Returns those runs, each with the reason.
    pub(crate) async fn commit(&mut self, batch: Batch) -> Result<Vec<(RunId, String)>, Revoked> {
        let first = self.batch;
        let mut parts = vec![batch];
        let mut rejected = Vec::new();
        while let Some(mut part) = parts.pop() {
            let written = self.write(&part).await;
            let written = written.map_err(|revoked| Revoked {
                is_clean: revoked.is_clean && self.batch == first,
            })?;
            let Err(why) = written else { continue };
            let only = if let [run] = part.runs.as_slice() {
                Some(run.id)
            } else {
                None
            };
            if part.runs.is_empty() {
                error!(why, "the database refuses a write that belongs to no run");
                return Err(Revoked { is_clean: false });
            }
            let half = part.split_off();
            match only {
                Some(run) if part.is_empty() => rejected.push((run, why)),
                _ => parts.extend([half, part]),
            }
        }
        Ok(rejected)
    }

    /// Checks, without writing, that this replica still owns its shards.
    pub(crate) async fn confirm(&mut self) -> Result<(), Revoked> {
        let select =
            query_as("SELECT batch, revoked FROM pawl.owners WHERE view = $1 AND slot = $2");
        let select = select
            .bind(self.assignment.view.0)
            .bind(i16::from(self.assignment.slot.0));
        match self
            .store
            .all_dedicated::<(i64, bool)>(&mut self.connection, STATEMENT_TIMEOUT, select)
            .await
        {
            Ok(found) if found == [(self.batch, false)] => Ok(()),
            _ => self
                .has_committed()
                .await
                .map(drop)
                .map_err(|_| Revoked { is_clean: true }),
        }
    }

    /// Writes `batch` exactly once. The inner error is the reason why the database rejects the
    /// batch's data.
    async fn write(&mut self, batch: &Batch) -> Result<Result<(), String>, Revoked> {
        let mut retry = RetryLoop::new(RETRY_INTERVAL);
        let fence_updates = loop {
            let mut statements = batch.statements(self.assignment, self.batch);
            let fence_updates = statements.len() as i64;
            match self
                .store
                .transact_dedicated(&mut self.connection, STATEMENT_TIMEOUT, &mut statements)
                .await
            {
                Ok(true) => break fence_updates,
                Ok(false) => {}
                // Bad data, a broken constraint, or something too large: the same write would fail
                // again.
                Err(error)
                    if error
                        .code()
                        .is_some_and(|code| matches!(&code[..2], "22" | "23" | "54")) =>
                {
                    return Ok(Err(error.to_string()));
                }
                Err(error) => {
                    retry.failed(|| warn!(%error, "a commit failed; holding all replies until it is settled")).await;
                }
            }
            if self.has_committed().await? {
                break fence_updates;
            }
        };
        if retry.succeeded() {
            info!("commits go through again");
        }
        self.batch += fence_updates;
        self.watermark.send_replace(CommitWatermark {
            assignment: self.assignment,
            batch: self.batch,
            is_released: false,
        });
        Ok(Ok(()))
    }

    /// Finds out if a commit whose outcome is unknown has taken effect.
    async fn has_committed(&mut self) -> Result<bool, Revoked> {
        loop {
            let settle = query_as("SELECT * FROM pawl.settle($1, $2)")
                .bind(self.assignment.view.0)
                .bind(i16::from(self.assignment.slot.0));
            match self
                .store
                .all_dedicated::<(i64, bool)>(&mut self.connection, STATEMENT_TIMEOUT, settle)
                .await
                .as_deref()
            {
                Ok(found) => return was_committed(self.batch, found.first().copied()),
                Err(_) => sleep(RETRY_INTERVAL).await,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::ids::View;

    #[test]
    fn releasing_a_view_never_claims_the_batches_of_an_earlier_one() {
        let in_view = |view| ShardAssignment {
            view: View(view),
            ..ShardAssignment::default()
        };
        let mut watermark = CommitWatermark {
            assignment: in_view(1),
            batch: 7,
            is_released: false,
        };

        watermark.release(in_view(1));
        assert_eq!(watermark.batch, 7);
        assert!(watermark.is_released);

        watermark.release(in_view(2));
        assert_eq!(watermark.batch, 0);
        assert_eq!(watermark.assignment, in_view(2));
    }
}
