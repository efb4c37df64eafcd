//! Gives each namespace a tenant, and seals the tenant when the namespace is gone.

use std::sync::Arc;

use futures::stream::BoxStream;
use k8s_openapi::api::core::v1::Namespace;
use kube::ResourceExt;
use kube::core::PartialObjectMeta;
use kube::runtime::watcher::Event;
use pawl_engine::ChangeNotification;

use crate::Error;
use crate::context::Context;
use crate::work::{Again, Reconciler, drive, triggers};

struct Namespaces(Arc<Context>);

pub(crate) async fn run(
    context: Arc<Context>,
    events: BoxStream<'static, Event<PartialObjectMeta<Namespace>>>,
) {
    drive(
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

    async fn reconcile(&self, namespace: &String) -> Result<Again, Error> {
        match self.0.life(namespace) {
            Some(life) => drop(self.0.engine.open_tenant(namespace, &life).await?),
            None => {
                self.0
                    .engine
                    .seal_tenant(namespace, &self.0.cluster)
                    .await?
            }
        }
        Ok(None)
    }

    async fn all(&self) -> Result<Vec<String>, Error> {
        let standing = self
            .0
            .namespaces
            .state()
            .into_iter()
            .map(|namespace| namespace.name_any());
        Ok(standing
            .chain(self.0.engine.namespaces())
            .filter(|namespace| self.0.serves(namespace))
            .collect())
    }

    fn concerned(&self, _: ChangeNotification) -> Vec<String> {
        Vec::new()
    }
}
