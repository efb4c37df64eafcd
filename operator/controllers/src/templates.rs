//! Copies each `WorkflowTemplate` into the engine.

use std::sync::Arc;

use kube::runtime::reflector::Store;
use pawl_crds::template::TemplateSpec;
use pawl_crds::{Spec, WorkflowTemplate};
use pawl_engine::ChangeNotification;

use crate::context::{Context, ObjectKey};
use crate::error::Error;
use crate::object_state::ObjectStates;
use crate::reconciler::{Reconciler, RequeueAfter, run_reconciler, triggers, watch};
use crate::status::{Health, StatusReport, StatusWriter};

struct Templates {
    context: Arc<Context>,
    store: Store<WorkflowTemplate>,
    states: ObjectStates<StatusWriter>,
}

pub(crate) async fn run(context: Arc<Context>) {
    let (store, events) = watch(context.served(), Default::default());
    let templates = Templates {
        context: context.clone(),
        store,
        states: ObjectStates::new(),
    };
    run_reconciler(
        templates,
        &context.engine,
        triggers(events, |template| Some(ObjectKey::of(template))),
    )
    .await;
}

impl Reconciler for Templates {
    type Key = ObjectKey;

    async fn ready(&self) {
        let _ = self.store.wait_until_ready().await;
    }

    async fn reconcile(&self, key: &ObjectKey) -> Result<RequeueAfter, Error> {
        let engine = &self.context.engine;
        let Some(template) = key.find(&self.store) else {
            self.states.forget(key);
            if let Some(name) = self.context.known_name(key) {
                engine.catalog().set_template(name, None).await?;
            }
            return Ok(None);
        };
        let name = self.context.name(key).await?;
        let report = match TemplateSpec::check(&template.spec) {
            Ok(plan) => {
                let plan = engine.catalog().store_plan(name.tenant, plan).await?;
                engine.catalog().set_template(name, Some(plan)).await?;
                StatusReport::new(Health::Ready, "Valid", "runs can be started from it")
            }
            // The last valid version is in the database, so it also outlasts a restart.
            Err(problems) => {
                StatusReport::invalid_edit(problems, engine.catalog().template(&name).is_some())
            }
        };
        self.states
            .with(&*template, async |status_writer| {
                status_writer
                    .publish(&self.context, &template, report)
                    .await
            })
            .await
    }

    async fn all(&self) -> Result<Vec<ObjectKey>, Error> {
        Ok(self
            .context
            .keys(&self.store, self.context.engine.catalog().templates()))
    }

    fn keys_for(&self, _: ChangeNotification) -> Vec<ObjectKey> {
        Vec::new()
    }
}
