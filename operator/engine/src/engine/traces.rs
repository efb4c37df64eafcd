//! What each step of a run has done. It comes from history, off the owner's thread, and only when somebody asks.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use pawl_core::run::{Entry, StepReporter};
use pawl_protocol::{ApiError, Code, RunId, RunSteps, RunView, ServerToken, StepExecutions};
use tokio::sync::Mutex;

use super::Engine;
use crate::store::MAX_REWIND;
use crate::types::codec::decode;
use crate::types::ids::{Name, PlanId, TenantId};

/// How many traces are kept, so that watching a run costs only its new events.
const KEPT: usize = 16;
/// A call answers with what it has read by this time.
const PATIENCE: Duration = Duration::from_millis(500);
const ROWS: i64 = 1000;

/// The traces that were last asked for, oldest first. There is one lock, so all readers together take one core.
pub(super) type Traces = Arc<Mutex<VecDeque<Reading>>>;

#[derive(Clone, Copy, PartialEq)]
struct Subject {
    /// A restored database has a new one, and may have another history for the same run.
    token: ServerToken,
    tenant: TenantId,
    run: RunId,
    item: Option<u64>,
}

pub(super) struct Reading {
    of: Subject,
    trace: StepReporter,
    since: Option<Timestamp>,
    /// The first row of history that it has not read.
    next: i64,
    is_complete: bool,
}

impl Engine {
    /// Every step of the latest run of `name`.
    pub async fn steps(&self, name: Name) -> Result<RunSteps, ApiError> {
        self.traced(name, None, |reading, view| {
            let steps = reading.trace.steps(&view.waiting);
            Ok(RunSteps {
                id: view.id,
                steps,
                since: reading.since,
                complete: reading.is_complete,
            })
        })
        .await
    }

    /// Some executions of one step of the latest run of `name`, or those in one `item` of the loop around it.
    pub async fn executions(
        &self,
        name: Name,
        step: &str,
        item: Option<u64>,
    ) -> Result<StepExecutions, ApiError> {
        self.traced(name, item, |reading, _| {
            Ok(StepExecutions {
                executions: reading.trace.executions(step)?,
                complete: reading.is_complete,
            })
        })
        .await
    }

    async fn traced<T>(
        &self,
        name: Name,
        item: Option<u64>,
        tell: impl FnOnce(&Reading, &RunView) -> Result<T, ApiError>,
    ) -> Result<T, ApiError> {
        let (tenant, run) = (name.tenant, self.inspect(name).await?);
        let of = Subject {
            token: self.route()?.roster.token,
            tenant,
            run: run.view.id,
            item,
        };
        let mut traces = self.0.traces.clone().lock_owned().await;
        let began = Instant::now();
        let known = traces
            .iter()
            .position(|reading| reading.of == of)
            .and_then(|place| traces.remove(place));
        let reading = if let Some(known) = known {
            known
        } else {
            self.begin_reading(of, run.plan_id).await?
        };
        let mut next = reading.next;
        traces.push_back(reading);
        if traces.len() > KEPT {
            traces.pop_front();
        }
        loop {
            let (rows, has_more) = self
                .0
                .store
                .history_rows(tenant, run.view.id, next, ROWS)
                .await?;
            // The lock goes with the work, so a caller who hangs up loses none of it. A reading that fails is dropped.
            let read = tokio::task::spawn_blocking(move || {
                let mut reading = traces.pop_back()?;
                for (seq, body) in rows {
                    (seq == reading.next).then_some(())?;
                    decode::<Vec<Entry>>(&body)
                        .ok()?
                        .iter()
                        .for_each(|entry| reading.trace.read(entry));
                    reading.next += 1;
                }
                traces.push_back(Reading {
                    is_complete: !has_more,
                    ..reading
                });
                Some(traces)
            });
            let unreadable = || Code::Conflict.with_message("the run's history cannot be replayed");
            traces = read.await.ok().flatten().ok_or_else(unreadable)?;
            let reading = traces.back().ok_or_else(unreadable)?;
            if reading.is_complete || began.elapsed() > PATIENCE {
                return tell(reading, &run.view);
            }
            next = reading.next;
        }
    }

    async fn begin_reading(&self, of: Subject, plan: PlanId) -> Result<Reading, ApiError> {
        let trace = StepReporter::new(self.plan(of.tenant, plan).await?, of.item);
        let mut reading = Reading {
            of,
            trace,
            since: None,
            next: 0,
            is_complete: false,
        };
        if self
            .0
            .store
            .history_size(of.tenant, of.run)
            .await?
            .is_none_or(|size| size > MAX_REWIND)
            && let Some((state, next, at)) = self.0.store.snapshot(of.tenant, of.run).await?
        {
            reading.trace.skip_to(state, at);
            (reading.next, reading.since) = (next, Some(at));
        }
        Ok(reading)
    }
}
