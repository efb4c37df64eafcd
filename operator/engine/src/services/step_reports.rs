//! Reports what each step of a run has done. A report is built from history on request, so it costs
//! the run's owner nothing.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use pawl_core::run::{Entry, StepReporter};
use pawl_protocol::{ApiError, Code, RunId, RunSteps, RunView, ServerToken, StepExecutions};
use tokio::sync::Mutex;

use crate::cluster::router::Router;
use crate::services::runs::RunService;
use crate::store::connection::Store;
use crate::store::rewinds::MAX_REWIND;
use crate::types::codec::decode;
use crate::types::ids::{Name, PlanId, TenantId};

/// Limit on cached reports. While its report is cached, watching a run costs only its new events.
const MAX_CACHED: usize = 16;
/// After this time, a call answers with the part of the history that it has read.
const READ_TIME_LIMIT: Duration = Duration::from_millis(500);
const ROWS_PER_READ: i64 = 1000;

#[derive(Clone, Copy, PartialEq)]
struct ReportKey {
    /// A restored database has a new token, and may have another history for the same run.
    token: ServerToken,
    tenant: TenantId,
    run: RunId,
    item: Option<u64>,
}

/// A report on the rows of a run's history that have been read so far.
struct Report {
    reporter: StepReporter,
    /// Set if the report begins at a snapshot instead of at the run's start.
    since: Option<Timestamp>,
    next_row: i64,
    is_complete: bool,
}

impl Report {
    /// Adds `rows` to the report. Returns `None` if a row is missing or cannot be decoded.
    fn extended(mut self, rows: Vec<(i64, Vec<u8>)>, has_more: bool) -> Option<Self> {
        for (seq, body) in rows {
            if seq != self.next_row {
                return None;
            }
            for entry in &decode::<Vec<Entry>>(&body).ok()? {
                self.reporter.read(entry);
            }
            self.next_row += 1;
        }
        self.is_complete = !has_more;
        Some(self)
    }
}

/// The most recently used reports, oldest first.
struct ReportCache<T>(VecDeque<(ReportKey, T)>);

impl<T> ReportCache<T> {
    fn take(&mut self, key: ReportKey) -> Option<T> {
        let index = self.0.iter().position(|(cached, _)| *cached == key)?;
        self.0.remove(index).map(|(_, report)| report)
    }

    /// Adds a report whose key is not in the cache, and evicts the oldest if the cache is full.
    fn put(&mut self, key: ReportKey, report: T) {
        self.0.push_back((key, report));
        if self.0.len() > MAX_CACHED {
            self.0.pop_front();
        }
        if cfg!(debug_assertions) {
            self.check_invariants();
        }
    }

    fn newest(&self) -> Option<&T> {
        self.0.back().map(|(_, report)| report)
    }

    fn check_invariants(&self) {
        assert!(self.0.len() <= MAX_CACHED);
        for (key, _) in &self.0 {
            let copies = self.0.iter().filter(|(other, _)| other == key).count();
            assert_eq!(copies, 1, "a report is cached twice");
        }
    }
}

/// Builds reports on the steps of runs.
pub struct StepReportService {
    router: Arc<Router>,
    store: Store,
    runs: RunService,
    /// One lock covers all reports, so all readers together use at most one core.
    cache: Arc<Mutex<ReportCache<Report>>>,
}

impl StepReportService {
    pub(crate) fn new(router: Arc<Router>, store: Store, runs: RunService) -> Self {
        Self {
            router,
            store,
            runs,
            cache: Arc::new(Mutex::new(ReportCache(VecDeque::new()))),
        }
    }

    /// Every step of the latest run of `name`.
    pub async fn steps(&self, name: Name) -> Result<RunSteps, ApiError> {
        self.with_report(name, None, |report, view| {
            Ok(RunSteps {
                id: view.id,
                steps: report.reporter.steps(&view.waiting),
                since: report.since,
                complete: report.is_complete,
            })
        })
        .await
    }

    /// Some executions of one step of the latest run of `name`. `item` selects one item of the loop
    /// around the step.
    pub async fn executions(
        &self,
        name: Name,
        step: &str,
        item: Option<u64>,
    ) -> Result<StepExecutions, ApiError> {
        self.with_report(name, item, |report, _| {
            Ok(StepExecutions {
                executions: report.reporter.executions(step)?,
                complete: report.is_complete,
            })
        })
        .await
    }

    /// Brings a run's report up to date, as far as [`READ_TIME_LIMIT`] allows, and passes it to
    /// `answer`.
    async fn with_report<T>(
        &self,
        name: Name,
        item: Option<u64>,
        answer: impl FnOnce(&Report, &RunView) -> Result<T, ApiError>,
    ) -> Result<T, ApiError> {
        let tenant = name.tenant;
        let run = self.runs.inspect(name).await?;
        let key = ReportKey {
            token: self.router.server_token()?,
            tenant,
            run: run.view.id,
            item,
        };
        let mut cache = self.cache.clone().lock_owned().await;
        let began = Instant::now();
        let report = match cache.take(key) {
            Some(report) => report,
            None => self.new_report(key, run.plan_id).await?,
        };
        let mut next_row = report.next_row;
        cache.put(key, report);
        loop {
            let (rows, has_more) = self
                .store
                .history_rows(tenant, key.run, next_row, ROWS_PER_READ)
                .await?;
            // The blocking task owns the lock, so its work is kept even if the caller disconnects.
            // A report that fails is not put back.
            let extending = tokio::task::spawn_blocking(move || {
                let report = cache.take(key)?.extended(rows, has_more)?;
                cache.put(key, report);
                Some(cache)
            });
            let unreadable = || Code::Conflict.with_message("the run's history cannot be replayed");
            cache = extending.await.ok().flatten().ok_or_else(unreadable)?;
            let report = cache.newest().ok_or_else(unreadable)?;
            if report.is_complete || began.elapsed() > READ_TIME_LIMIT {
                return answer(report, &run.view);
            }
            next_row = report.next_row;
        }
    }

    /// An empty report. If the run's history is pruned or very large, the report begins at the
    /// run's snapshot.
    async fn new_report(&self, key: ReportKey, plan: PlanId) -> Result<Report, ApiError> {
        let plan = self.store.plan(key.tenant, plan).await?.plan;
        let mut report = Report {
            reporter: StepReporter::new(plan, key.item),
            since: None,
            next_row: 0,
            is_complete: false,
        };
        let history_bytes = self.store.history_size(key.tenant, key.run).await?;
        if history_bytes.is_none_or(|bytes| bytes > MAX_REWIND)
            && let Some((state, next_row, at)) = self.store.snapshot(key.tenant, key.run).await?
        {
            report.reporter.skip_to(state, at);
            report.next_row = next_row;
            report.since = Some(at);
        }
        Ok(report)
    }
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;

    fn key(number: usize) -> ReportKey {
        ReportKey {
            token: ServerToken(Uuid::nil()),
            tenant: TenantId(1),
            run: RunId(Uuid::from_u128(number as u128)),
            item: None,
        }
    }

    #[test]
    fn a_full_cache_evicts_the_report_that_was_used_least_recently() {
        let mut cache = ReportCache(VecDeque::new());
        for number in 0..MAX_CACHED {
            cache.put(key(number), number);
        }
        let first = cache.take(key(0)).unwrap();
        cache.put(key(0), first);

        cache.put(key(MAX_CACHED), MAX_CACHED);

        cache.check_invariants();
        assert_eq!(cache.newest(), Some(&MAX_CACHED));
        assert_eq!(cache.take(key(0)), Some(0));
        assert_eq!(cache.take(key(1)), None);
    }
}
