//! Writing behind the fence.

use std::time::Duration;

use pawl_protocol::RunId;
use sqlx::query_as;
use tokio::sync::watch;
use tokio::time::sleep;
use tracing::{error, info, warn};

use super::DedicatedConnection;
use super::Store;
use crate::types::batch::{Batch, Revoked, has_landed};
use crate::types::ids::ShardAssignment;

/// After this a connection is taken for dead.
const STATEMENT: Duration = Duration::from_secs(30);
const RETRY: Duration = Duration::from_millis(100);

/// How far a replica knows that it has committed. The heartbeat holds the database to it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CommitWatermark {
    pub assignment: ShardAssignment,
    pub batch: i64,
    /// Whether it has given that view up.
    pub is_released: bool,
}

/// The right to write for some shards, with the connection that it is used on.
#[derive(Debug)]
pub(crate) struct Ownership {
    store: Store,
    line: DedicatedConnection,
    assignment: ShardAssignment,
    batch: i64,
    mark: watch::Sender<CommitWatermark>,
}

impl Ownership {
    pub(crate) fn new(
        store: Store,
        assignment: ShardAssignment,
        mark: watch::Sender<CommitWatermark>,
    ) -> Self {
        Self {
            store,
            line: DedicatedConnection::default(),
            assignment,
            batch: 0,
            mark,
        }
    }

    /// Commits `batch`, waiting out any outage, and gives the runs whose writes the database will not take.
    pub(crate) async fn commit(&mut self, batch: Batch) -> Result<Vec<(RunId, String)>, Revoked> {
        let (mut parts, mut rejected, first) = (vec![batch], Vec::new(), self.batch);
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

    /// Passes the fence with nothing to write.
    pub(crate) async fn confirm(&mut self) -> Result<(), Revoked> {
        let select =
            query_as("SELECT batch, revoked FROM pawl.owners WHERE view = $1 AND slot = $2");
        let select = select
            .bind(self.assignment.view.0)
            .bind(i16::from(self.assignment.slot.0));
        match self
            .store
            .all_on::<(i64, bool)>(&mut self.line, STATEMENT, select)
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

    /// Writes `batch` once, or says what is wrong with its data.
    async fn write(&mut self, batch: &Batch) -> Result<Result<(), String>, Revoked> {
        let mut has_warned = false;
        let passes = loop {
            let mut statements = batch.statements(self.assignment, self.batch);
            let passes = statements.len() as i64;
            match self
                .store
                .transact_on(&mut self.line, STATEMENT, &mut statements)
                .await
            {
                Ok(true) => break passes,
                Ok(false) => {}
                // Bad data, a broken constraint, or something too large: the same write would fail again.
                Err(error)
                    if error
                        .code()
                        .is_some_and(|code| matches!(&code[..2], "22" | "23" | "54")) =>
                {
                    return Ok(Err(error.to_string()));
                }
                Err(error) => {
                    if !std::mem::replace(&mut has_warned, true) {
                        warn!(%error, "a commit failed; holding all replies until it is settled");
                    }
                    sleep(RETRY).await;
                }
            }
            if self.has_committed().await? {
                break passes;
            }
        };
        if has_warned {
            info!("commits go through again");
        }
        self.batch += passes;
        self.mark.send_replace(CommitWatermark {
            assignment: self.assignment,
            batch: self.batch,
            is_released: false,
        });
        Ok(Ok(()))
    }

    /// Settles a commit whose outcome is unknown.
    async fn has_committed(&mut self) -> Result<bool, Revoked> {
        loop {
            let settle = query_as("SELECT * FROM pawl.settle($1, $2)")
                .bind(self.assignment.view.0)
                .bind(i16::from(self.assignment.slot.0));
            match self
                .store
                .all_on::<(i64, bool)>(&mut self.line, STATEMENT, settle)
                .await
                .as_deref()
            {
                Ok(found) => return has_landed(self.batch, found.first().copied()),
                Err(_) => sleep(RETRY).await,
            }
        }
    }
}
