//! Copies each `WorkflowSchedule` into the engine, and reports what it has done.

use std::sync::Arc;

use jiff::Timestamp;
use kube::runtime::reflector::Store;
use pawl_core::cron::Schedule;
use pawl_crds::schedule::{ScheduleSpec, ScheduleStatus};
use pawl_crds::{Spec, WorkflowSchedule};
use pawl_engine::{ChangeNotification, Name};

use crate::context::{Context, ObjectKey};
use crate::error::Error;
use crate::object_state::ObjectStates;
use crate::reconciler::{Reconciler, RequeueAfter, run_reconciler, triggers, watch};
use crate::status::{Health, StatusReport, StatusWriter};

struct Schedules {
    context: Arc<Context>,
    store: Store<WorkflowSchedule>,
    states: ObjectStates<StatusWriter>,
}

pub(crate) async fn run(context: Arc<Context>) {
    let (store, events) = watch(context.served(), Default::default());
    let schedules = Schedules {
        context: context.clone(),
        store,
        states: ObjectStates::new(),
    };
    run_reconciler(
        schedules,
        &context.engine,
        triggers(events, |schedule| Some(ObjectKey::of(schedule))),
    )
    .await;
}

impl Schedules {
    async fn report(
        &self,
        name: &Name,
        schedule: &Schedule,
    ) -> Result<StatusReport<ScheduleStatus>, Error> {
        let engine = &self.context.engine;
        let state = engine.schedules().state(name).await?;
        let report = match state.error {
            _ if schedule.suspend => {
                StatusReport::<()>::new(Health::Ready, "Suspended", "it starts nothing")
            }
            _ if let Some(why) = engine.catalog().halt_reason(name.tenant) => StatusReport::new(
                Health::Reconciling,
                "Halted",
                format!("waiting for `pawl admin resume`: {why}"),
            ),
            _ if engine
                .catalog()
                .template(&name.tenant.name(schedule.template.as_str()))
                .is_none() =>
            {
                StatusReport::new(
                    Health::Reconciling,
                    "TemplateMissing",
                    format!("waiting for template {}", schedule.template),
                )
            }
            Some(error) => StatusReport::new(Health::Stalled, "StartRefused", error),
            None => StatusReport::new(
                Health::Ready,
                "Scheduled",
                format!("it starts {}", schedule.template),
            ),
        };
        Ok(report.with(ScheduleStatus {
            last_time: state.last.as_ref().map(|(time, _)| time.to_string()),
            last_run: state.last.map(|(_, run)| run),
            next_time: schedule
                .times()
                .and_then(|times| times.next(Timestamp::now()))
                .map(|time| time.to_string()),
            queued: state.queued.len(),
        }))
    }
}

impl Reconciler for Schedules {
    type Key = ObjectKey;

    async fn ready(&self) {
        let _ = self.store.wait_until_ready().await;
    }

    async fn reconcile(&self, key: &ObjectKey) -> Result<RequeueAfter, Error> {
        let engine = &self.context.engine;
        let Some(object) = key.find(&self.store) else {
            self.states.forget(key);
            if let Some(name) = self.context.known_name(key) {
                engine.catalog().set_schedule(name, None).await?;
            }
            return Ok(None);
        };
        let name = self.context.name(key).await?;
        let report = match (
            ScheduleSpec::check(&object.spec),
            engine.catalog().schedule(&name),
        ) {
            (Ok(schedule), _) => {
                engine
                    .catalog()
                    .set_schedule(name.clone(), Some(schedule.clone()))
                    .await?;
                self.report(&name, &schedule).await?
            }
            (Err(problems), Some(last_valid)) => StatusReport::invalid_edit(problems, true)
                .with(self.report(&name, &last_valid).await?.own),
            (Err(problems), None) => StatusReport::invalid(problems),
        };
        self.states
            .with(&*object, async |status_writer| {
                status_writer.publish(&self.context, &object, report).await
            })
            .await
    }

    async fn all(&self) -> Result<Vec<ObjectKey>, Error> {
        Ok(self
            .context
            .keys(&self.store, self.context.engine.catalog().schedules()))
    }

    fn keys_for(&self, notification: ChangeNotification) -> Vec<ObjectKey> {
        match notification {
            ChangeNotification::Schedule(name) => self.context.key(&name).into_iter().collect(),
            ChangeNotification::Catalog(tenant) => {
                self.context.keys_within(tenant, &self.store, |_| true)
            }
            _ => Vec::new(),
        }
    }
}
