//! Copies each `WorkflowTemplate` into the engine.

use std::sync::Arc;

use kube::runtime::reflector::Store;
use pawl_crds::template::TemplateSpec;
use pawl_crds::{Spec, WorkflowTemplate};
use pawl_engine::ChangeNotification;

use crate::Error;
use crate::context::{Context, Key};
use crate::memos::Memos;
use crate::status::{Health, Published, Report};
use crate::work::{Again, Reconciler, drive, triggers, watch};

struct Templates {
    context: Arc<Context>,
    store: Store<WorkflowTemplate>,
    memos: Memos<Published>,
}

pub(crate) async fn run(context: Arc<Context>) {
    let (store, events) = watch(context.served(), Default::default());
    let templates = Templates {
        context: context.clone(),
        store,
        memos: Memos::new(),
    };
    drive(
        templates,
        &context.engine,
        triggers(events, |template| Some(Key::of(template))),
    )
    .await;
}

impl Reconciler for Templates {
    type Key = Key;

    async fn ready(&self) {
        let _ = self.store.wait_until_ready().await;
    }

    async fn reconcile(&self, key: &Key) -> Result<Again, Error> {
        let engine = &self.context.engine;
        let Some(template) = key.find(&self.store) else {
            self.memos.forget(key);
            if let Some(name) = self.context.known_name(key) {
                engine.set_template(name, None).await?;
            }
            return Ok(None);
        };
        let name = self.context.name(key).await?;
        let report = match TemplateSpec::check(&template.spec) {
            Ok(plan) => {
                let plan = engine.store_plan(name.tenant, plan).await?;
                engine.set_template(name, Some(plan)).await?;
                Report::new(Health::Ready, "Valid", "runs can be started from it")
            }
            // The last valid version is in the database, so it also outlasts a restart.
            Err(problems) => Report::invalid_edit(problems, engine.template(&name).is_some()),
        };
        self.memos
            .with(&*template, async |published| {
                published.publish(&self.context, &template, report).await
            })
            .await
    }

    async fn all(&self) -> Result<Vec<Key>, Error> {
        Ok(self
            .context
            .keys(&self.store, self.context.engine.templates()))
    }

    fn concerned(&self, _: ChangeNotification) -> Vec<Key> {
        Vec::new()
    }
}
