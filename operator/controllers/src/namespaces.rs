//! Gives each namespace a tenant, and seals the tenant when the namespace is gone.

use std::sync::Arc;

use futures::stream::BoxStream;
use k8s_openapi::api::core::v1::Namespace;
use kube::ResourceExt;
use kube::core::PartialObjectMeta;
use kube::runtime::watcher::Event;
use pawl_engine::ChangeNotification;

use crate::context::Context;
use crate::error::Error;
use crate::reconciler::{Reconciler, RequeueAfter, run_reconciler, triggers};

struct Namespaces(Arc<Context>);

pub(crate) async fn run(
    context: Arc<Context>,
    events: BoxStream<'static, Event<PartialObjectMeta<Namespace>>>,
) {
    run_reconciler(
        Namespaces(context.clone()),
        &context.engine,
        triggers(events, |namespace| Some(namespace.name_any())),
    )
    .await;
}

impl Reconciler for Namespaces {
    type Key = String;

    async fn ready(&self) {
        let _ = self.0.namespaces.wait_until_ready().await;
    }

    async fn reconcile(&self, namespace: &String) -> Result<RequeueAfter, Error> {
        match self.0.namespace_uid(namespace) {
            Some(uid) => drop(self.0.engine.catalog().open_tenant(namespace, &uid).await?),
            None => {
                self.0
                    .engine
                    .catalog()
                    .seal_tenant(namespace, &self.0.cluster)
                    .await?
            }
        }
        Ok(None)
    }

    async fn all(&self) -> Result<Vec<String>, Error> {
        let existing = self
            .0
            .namespaces
            .state()
            .into_iter()
            .map(|namespace| namespace.name_any());
        Ok(existing
            .chain(self.0.engine.catalog().namespaces())
            .filter(|namespace| self.0.serves(namespace))
            .collect())
    }

    fn keys_for(&self, _: ChangeNotification) -> Vec<String> {
        Vec::new()
    }
}
