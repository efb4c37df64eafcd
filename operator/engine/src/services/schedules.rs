//! Starts runs of templates on cron schedules.
//!
//! A run is named after its nominal time, and starting a name twice is harmless. A schedule that
//! forgets its last start, in a crash or a takeover, therefore still starts exactly one run for
//! each time.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use pawl_core::check::{FieldPath, Problem};
use pawl_core::cron::{Overlap, Schedule};
use pawl_core::run::Input;
use pawl_protocol::{ApiError, Code, RunView};
use tokio::sync::broadcast;
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use crate::cluster::channels::Observer;
use crate::cluster::clock::now;
use crate::services::runs::RunService;
use crate::store::connection::Store;
use crate::types::catalog::{Catalog, StoredSchedule};
use crate::types::ids::Name;
use crate::types::notification::ChangeNotification;
use crate::types::schedule::ScheduleState;
use crate::types::start::Start;

/// Limit on one sleep, so that a change to the system clock is noticed soon.
const MAX_SLEEP: Duration = Duration::from_secs(10);
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// Runs the catalog's schedules on the leader, and reports their progress on any replica.
#[derive(Clone)]
pub struct ScheduleService {
    runs: RunService,
    store: Store,
    catalog: Observer<Arc<Catalog>>,
    notifications: broadcast::Sender<ChangeNotification>,
}

impl ScheduleService {
    pub(crate) fn new(
        runs: RunService,
        store: Store,
        catalog: Observer<Arc<Catalog>>,
        notifications: broadcast::Sender<ChangeNotification>,
    ) -> Self {
        Self {
            runs,
            store,
            catalog,
            notifications,
        }
    }

    /// The stored progress of a schedule.
    pub async fn state(&self, name: &Name) -> Result<ScheduleState, ApiError> {
        Ok(self.store.schedule_state(name).await?)
    }

    /// Keeps one task for each schedule whose tenant is not halted. Dropping the future aborts
    /// those tasks.
    pub(crate) async fn run(&self) {
        let mut changes = self.catalog.subscribe();
        let mut tasks = BTreeMap::<Name, (Arc<StoredSchedule>, _)>::new();
        loop {
            let catalog = changes.borrow_and_update().clone();
            let is_running = |name: &Name| catalog.halt(name.tenant).is_none();
            tasks.retain(|name, (schedule, _)| {
                is_running(name) && catalog.schedules.get(name) == Some(schedule)
            });
            for (name, schedule) in catalog
                .schedules
                .iter()
                .filter(|(name, _)| is_running(name))
            {
                tasks.entry(name.clone()).or_insert_with(|| {
                    let task = self.clone().run_schedule(name.clone(), schedule.clone());
                    (schedule.clone(), AbortOnDropHandle::new(tokio::spawn(task)))
                });
            }
            let _ = changes.changed().await;
        }
    }

    async fn run_schedule(self, name: Name, definition: Arc<StoredSchedule>) {
        let StoredSchedule { schedule, since } = &*definition;
        let Some(cron) = schedule.times() else { return };
        let mut stored = loop {
            match self.state(&name).await {
                Ok(stored) => break stored,
                Err(_) => sleep(RETRY_INTERVAL).await,
            }
        };
        let mut state = stored.clone().for_times_since(*since);
        loop {
            state.queue_due(schedule, &cron, now());
            let handled = self.handle_first_queued(&name, schedule, &mut state).await;
            if state != stored && self.store.set_schedule_state(&name, &state).await.is_ok() {
                stored = state.clone();
                let _ = self
                    .notifications
                    .send(ChangeNotification::Schedule(name.clone()));
            }
            let pause = state.next_time(&cron).map_or(MAX_SLEEP, |next| {
                let remaining = next.duration_since(Timestamp::now());
                MAX_SLEEP.min(remaining.try_into().unwrap_or_default())
            });
            match handled {
                _ if handled.is_err() || state != stored => sleep(RETRY_INTERVAL).await,
                Ok(Some(blocker)) => drop(timeout(pause, self.runs.wait(blocker)).await),
                _ if state.queued.is_empty() => sleep(pause).await,
                _ => {}
            }
        }
    }

    /// Starts or skips the first queued time. If another run must end first, it returns that run's
    /// name instead.
    async fn handle_first_queued(
        &self,
        name: &Name,
        schedule: &Schedule,
        state: &mut ScheduleState,
    ) -> Result<Option<Name>, ApiError> {
        let Some(&time) = state.queued.front() else {
            return Ok(None);
        };
        if schedule.overlap != Overlap::Allow
            && let Some((_, last)) = &state.last
        {
            let last = name.tenant.name(last.as_str());
            if let Some(view) = self.open_run(&last).await? {
                return self.handle_overlap(schedule, state, last, view).await;
            }
        }
        self.start_run(name, schedule, state, time).await?;
        state.queued.pop_front();
        Ok(None)
    }

    /// The run called `name`, if it exists and has not ended.
    async fn open_run(&self, name: &Name) -> Result<Option<RunView>, ApiError> {
        match self.runs.inspect(name.clone()).await {
            Ok(run) => Ok(Some(run.view).filter(|view| !view.phase.has_ended())),
            Err(error) if error.code == Code::Unavailable => Err(error),
            Err(_) => Ok(None),
        }
    }

    /// Applies the `overlap` policy while the schedule's `last` run is open. Returns `last` if a
    /// time still waits for it.
    async fn handle_overlap(
        &self,
        schedule: &Schedule,
        state: &mut ScheduleState,
        last: Name,
        view: RunView,
    ) -> Result<Option<Name>, ApiError> {
        match schedule.overlap {
            // A time that was missed before the open run started did not overlap that run, so it
            // waits for its turn.
            Overlap::Skip if schedule.catch_up.is_some() => {
                state.queued.retain(|time| *time < view.started_at);
                Ok(state.queued.front().and(Some(last)))
            }
            Overlap::Skip => {
                state.queued.pop_front();
                Ok(None)
            }
            Overlap::Replace => {
                let cancel = Input::Cancel("its schedule has replaced it".to_owned());
                self.runs
                    .apply_input(last.clone(), Some(view.id), cancel)
                    .await?;
                Ok(Some(last))
            }
            _ => Ok(Some(last)),
        }
    }

    /// Starts the run for `time`, and records the result in `state`. An error means that the time
    /// must be tried again.
    async fn start_run(
        &self,
        name: &Name,
        schedule: &Schedule,
        state: &mut ScheduleState,
        time: Timestamp,
    ) -> Result<(), ApiError> {
        let template = name.tenant.name(schedule.template.as_str());
        let plan = self.catalog.borrow().template(&template);
        let plan = plan.ok_or_else(|| Code::NotFound.with_message("the template is missing"))?;
        let prefix = &name.name[..name.name.floor_char_boundary(240)];
        let run = format!("{prefix}-{}", time.as_second());
        let input_path = FieldPath::of("spec").field("input");
        let started = match Start::new(
            plan,
            Some(template.name),
            schedule.input.clone(),
            &input_path,
        ) {
            Ok(start) => {
                let mut start = start.named(run.as_str().into(), &schedule.input);
                start.time = Some(time);
                self.runs.start(name.tenant, start, false).await.map(drop)
            }
            Err(problems) => Err(Code::Invalid.with_message(Problem::join(&problems))),
        };
        match started {
            Err(error) if matches!(error.code, Code::Unavailable | Code::Overloaded) => {
                return Err(error);
            }
            Err(error) if error.code != Code::Conflict => state.error = Some(error.message),
            // A conflict means that this time's run was started before the schedule was edited.
            _ => {
                state.last = Some((time, run));
                state.error = None;
            }
        }
        Ok(())
    }
}
