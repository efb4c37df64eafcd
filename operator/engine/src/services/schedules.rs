//! Starting templates on cron lines.
//!
//! A run is named after its nominal time, and starting a name twice is harmless. So a schedule may forget what it has
//! just done, in a crash or a takeover, and still starts one run for each time.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use pawl_core::check::{FieldPath, Problem};
use pawl_core::cron::{Overlap, Schedule};
use pawl_core::run::Input;
use pawl_protocol::{ApiError, Code};
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use crate::cluster::driver::now;
use crate::engine::Engine;
use crate::types::catalog::StoredSchedule;
use crate::types::ids::Name;
use crate::types::notification::ChangeNotification;
use crate::types::schedule::ScheduleState;
use crate::types::start::Start;

/// The longest sleep, so that a clock that is set does not go unnoticed.
const NAP: Duration = Duration::from_secs(10);
const RETRY: Duration = Duration::from_secs(1);

impl Engine {
    /// What a schedule has done.
    pub async fn schedule_state(&self, name: &Name) -> Result<ScheduleState, ApiError> {
        Ok(self.0.store.schedule_state(name).await?)
    }

    /// Follows each schedule in the catalog on a task of its own, which ends when it is dropped.
    pub(crate) async fn keep_schedules(&self) {
        let (mut changes, mut followed) = (
            self.0.catalog.subscribe(),
            BTreeMap::<Name, (Arc<StoredSchedule>, _)>::new(),
        );
        loop {
            let catalog = changes.borrow_and_update().clone();
            let is_running = |name: &Name| catalog.halt(name.tenant).is_none();
            followed.retain(|name, (timetable, _)| {
                is_running(name) && catalog.schedules.get(name) == Some(timetable)
            });
            for (name, timetable) in catalog
                .schedules
                .iter()
                .filter(|(name, _)| is_running(name))
            {
                followed.entry(name.clone()).or_insert_with(|| {
                    let following =
                        tokio::spawn(self.clone().follow(name.clone(), timetable.clone()));
                    (timetable.clone(), AbortOnDropHandle::new(following))
                });
            }
            let _ = changes.changed().await;
        }
    }

    async fn follow(self, name: Name, timetable: Arc<StoredSchedule>) {
        let StoredSchedule { schedule, since } = &*timetable;
        let Some(cron) = schedule.times() else { return };
        let mut stored = loop {
            match self.schedule_state(&name).await {
                Ok(stored) => break stored,
                Err(_) => sleep(RETRY).await,
            }
        };
        let mut state = stored.clone();
        if state.since != *since {
            // The past times of a new line, and those that passed in suspension, were not missed.
            state = ScheduleState {
                since: *since,
                seen: *since,
                last: state.last,
                ..ScheduleState::default()
            };
        }
        loop {
            state.queue_due(schedule, &cron, now());
            let acted = self.act(&name, schedule, &mut state).await;
            if state != stored && self.0.store.set_schedule_state(&name, &state).await.is_ok() {
                stored = state.clone();
                let _ = self
                    .0
                    .notifications
                    .send(ChangeNotification::Schedule(name.clone()));
            }
            let next = cron.next(state.seen);
            let nap = next
                .map_or(NAP, |next| {
                    next.duration_since(Timestamp::now())
                        .try_into()
                        .unwrap_or_default()
                })
                .min(NAP);
            match acted {
                _ if acted.is_err() || state != stored => sleep(RETRY).await,
                Ok(Some(blocker)) => drop(tokio::time::timeout(nap, self.wait(blocker)).await),
                _ if state.queued.is_empty() => sleep(nap).await,
                _ => {}
            }
        }
    }

    /// Deals with the first queued time, or gives the run that must end before it can.
    async fn act(
        &self,
        name: &Name,
        schedule: &Schedule,
        state: &mut ScheduleState,
    ) -> Result<Option<Name>, ApiError> {
        let Some(&time) = state.queued.front() else {
            return Ok(None);
        };
        if let Some((_, last)) = state
            .last
            .as_ref()
            .filter(|_| schedule.overlap != Overlap::Allow)
        {
            let last = name.tenant.name(last.as_str());
            let open = match self.inspect(last.clone()).await {
                Ok(found) => Some(found.view).filter(|view| !view.phase.has_ended()),
                Err(refusal) if refusal.code == Code::Unavailable => return Err(refusal),
                Err(_) => None,
            };
            match (open, schedule.overlap) {
                (None, _) => {}
                // A time that was missed before the open run began did not overlap it, and waits for its turn.
                (Some(view), Overlap::Skip) if schedule.catch_up.is_some() => {
                    state.queued.retain(|time| *time < view.started_at);
                    return Ok(state.queued.front().and(Some(last)));
                }
                (Some(_), Overlap::Skip) => return Ok(state.queued.pop_front().and(None)),
                (Some(view), Overlap::Replace) => {
                    self.apply_input(
                        last.clone(),
                        Some(view.id),
                        Input::Cancel("its schedule has replaced it".to_owned()),
                    )
                    .await?;
                    return Ok(Some(last));
                }
                (Some(_), _) => return Ok(Some(last)),
            }
        }

        let template = name.tenant.name(schedule.template.as_str());
        let plan = self
            .template(&template)
            .ok_or_else(|| Code::NotFound.with_message("the template is missing"))?;
        let run = format!(
            "{}-{}",
            &name.name[..name.name.floor_char_boundary(240)],
            time.as_second()
        );
        let started = match Start::new(
            plan,
            Some(template.name),
            schedule.input.clone(),
            &FieldPath::of("spec").field("input"),
        ) {
            Ok(start) => self
                .start(
                    name.tenant,
                    Start {
                        time: Some(time),
                        ..start.named(run.as_str().into(), &schedule.input)
                    },
                    false,
                )
                .await
                .map(drop),
            Err(problems) => Err(Code::Invalid.with_message(Problem::join(&problems))),
        };
        match started {
            Err(refusal) if matches!(refusal.code, Code::Unavailable | Code::Overloaded) => {
                return Err(refusal);
            }
            Err(refusal) if refusal.code != Code::Conflict => state.error = Some(refusal.message),
            // A conflict is this time's run, started before the schedule was edited.
            _ => (state.last, state.error) = (Some((time, run)), None),
        }
        state.queued.pop_front();
        Ok(None)
    }
}
