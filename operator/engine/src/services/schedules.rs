//! Starting templates on cron lines.
//!
//! A run is named after its nominal time, and starting a name twice is harmless. So a schedule may forget what it has
//! just done, in a crash or a takeover, and still starts one run for each time.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use pawl_core::check::{FieldPath, Problem};
use pawl_core::cron::{Cron, MAX_QUEUED, Overlap, Schedule};
use pawl_core::run::Input;
use pawl_protocol::{ApiError, Code};
use serde::{Deserialize, Serialize};
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use crate::cluster::driver::now;
use crate::engine::Engine;
use crate::types::catalog::StoredSchedule;
use crate::types::ids::Name;
use crate::types::request::{ChangeNotification, Start};

/// A time that is noticed within this is not a missed one.
const PUNCTUAL: Duration = Duration::from_secs(10);
/// The longest sleep, so that a clock that is set does not go unnoticed.
const NAP: Duration = Duration::from_secs(10);
const RETRY: Duration = Duration::from_secs(1);

/// What a schedule has done.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScheduleState {
    /// The [`StoredSchedule::since`] that it follows.
    since: Timestamp,
    /// Times up to this one have been dealt with or queued.
    seen: Timestamp,
    /// Times that have come, and have no run yet.
    pub queued: VecDeque<Timestamp>,
    /// The nominal time and the name of the last run that it started.
    pub last: Option<(Timestamp, String)>,
    /// Why the last time that came has no run.
    pub error: Option<String>,
}

impl ScheduleState {
    /// Queues the times that have come by `now`.
    fn queue_due(&mut self, schedule: &Schedule, cron: &Cron, now: Timestamp) {
        if cron.next(self.seen).is_none_or(|next| next > now) {
            return;
        }
        let due = match schedule.catch_up {
            Some(window) => {
                let from = self.seen.max(
                    now.checked_sub(window.max(PUNCTUAL))
                        .unwrap_or(Timestamp::MIN),
                );
                let newest_first = std::iter::successors(cron.latest(from, now), |time| {
                    cron.latest(from, *time - Duration::from_secs(1))
                });
                newest_first.take(MAX_QUEUED).collect()
            }
            None => Vec::from_iter(cron.latest(self.seen, now)),
        };
        self.queued.extend(due.into_iter().rev());
        let is_backlog_wanted = schedule.overlap == Overlap::Queue
            || (schedule.catch_up.is_some() && schedule.overlap != Overlap::Replace);
        self.queued.drain(
            ..self
                .queued
                .len()
                .saturating_sub(if is_backlog_wanted { MAX_QUEUED } else { 1 }),
        );
        self.seen = now;
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    fn queued_after_an_outage(overlap: Overlap, catch_up: Option<Duration>) -> Vec<String> {
        let (cron, zone, template) = ("0 * * * *".into(), "UTC".into(), "t".into());
        let schedule = Schedule {
            cron,
            zone,
            template,
            input: Default::default(),
            overlap,
            catch_up,
            suspend: false,
        };
        let mut state = ScheduleState {
            seen: "2027-01-01T00:30:00Z".parse().unwrap(),
            ..ScheduleState::default()
        };
        for _ in 0..2 {
            state.queue_due(
                &schedule,
                &schedule.times().unwrap(),
                "2027-01-01T09:30:00Z".parse().unwrap(),
            );
        }
        state
            .queued
            .iter()
            .map(|time| time.strftime("%H").to_string())
            .collect()
    }

    #[test]
    fn by_default_only_the_latest_missed_time_runs() {
        assert_eq!(queued_after_an_outage(Overlap::Queue, None), ["09"]);
    }

    #[test]
    fn catch_up_has_both_passes_of_a_repeated_hour() {
        let (cron, zone, template) = ("*/30 * * * *".into(), "Europe/Berlin".into(), "t".into());
        let (input, overlap, catch_up) = (
            Default::default(),
            Overlap::Queue,
            Some(Duration::from_secs(86_400)),
        );
        let schedule = Schedule {
            cron,
            zone,
            template,
            input,
            overlap,
            catch_up,
            suspend: false,
        };
        let mut state = ScheduleState {
            seen: "2027-10-30T23:45:00Z".parse().unwrap(),
            ..ScheduleState::default()
        };
        state.queue_due(
            &schedule,
            &schedule.times().unwrap(),
            "2027-10-31T02:10:00Z".parse().unwrap(),
        );
        let queued: Vec<_> = state
            .queued
            .iter()
            .map(|time| time.strftime("%H:%M").to_string())
            .collect();
        assert_eq!(queued, ["00:00", "00:30", "01:00", "01:30", "02:00"]);
    }

    #[test]
    fn catch_up_runs_the_missed_times_within_it_in_order() {
        assert_eq!(
            queued_after_an_outage(Overlap::Allow, Some(Duration::from_secs(3 * 3600))),
            ["07", "08", "09"]
        );
        assert!(queued_after_an_outage(Overlap::Allow, Some(Duration::ZERO)).is_empty());
    }
}
