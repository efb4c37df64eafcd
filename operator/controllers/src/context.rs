//! The clients and caches that the reconcilers share.

use std::sync::Arc;

use k8s_openapi::api::core::v1::{Namespace, Pod};
use kube::core::PartialObjectMeta;
use kube::runtime::reflector::{ObjectRef, Store};
use kube::{Api, Client, Resource, ResourceExt};
use pawl_engine::{Engine, Name, NamespaceUid, TenantId};
use tokio::sync::Semaphore;

use crate::error::{Error, failed_to};
use crate::events::Events;
use crate::settings::WorkerSettings;

/// The namespace and name of an object.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ObjectKey {
    pub namespace: String,
    pub name: String,
}

impl ObjectKey {
    pub(crate) fn of(object: &impl ResourceExt) -> Self {
        Self {
            namespace: object.namespace().unwrap_or_default(),
            name: object.name_any(),
        }
    }

    pub(crate) fn find<K: Resource<DynamicType = ()> + Clone>(
        &self,
        store: &Store<K>,
    ) -> Option<Arc<K>> {
        store.get(&ObjectRef::new(&self.name).within(&self.namespace))
    }
}

pub(crate) struct Context {
    pub client: Client,
    pub engine: Engine,
    pub workers: WorkerSettings,
    pub events: Events,
    /// Counts the status writes in flight. No permit is left while the API server is busy with
    /// them.
    pub status_writes: Semaphore,
    pub namespaces: Store<PartialObjectMeta<Namespace>>,
    pub cluster: String,
    /// The one namespace that is served, if not all are.
    pub scope: Option<String>,
}

impl Context {
    pub(crate) fn serves(&self, namespace: &str) -> bool {
        self.scope.as_ref().is_none_or(|scope| scope == namespace)
    }

    /// Returns the API for a kind of object in all the namespaces that are served.
    pub(crate) fn served<
        K: Resource<DynamicType = (), Scope = k8s_openapi::NamespaceResourceScope>,
    >(
        &self,
    ) -> Api<K> {
        self.scope
            .as_ref()
            .map_or_else(|| Api::all(self.client.clone()), |scope| self.api(scope))
    }

    pub(crate) fn api<
        K: Resource<DynamicType = (), Scope = k8s_openapi::NamespaceResourceScope>,
    >(
        &self,
        namespace: &str,
    ) -> Api<K> {
        Api::namespaced(self.client.clone(), namespace)
    }

    /// Looks for a pod in `store`, and then in the API server, because the cache may lag.
    pub(crate) async fn live_pod(
        &self,
        key: &ObjectKey,
        store: &Store<Pod>,
    ) -> Result<Option<Arc<Pod>>, Error> {
        match key.find(store) {
            None => Ok(self
                .api(&key.namespace)
                .get_opt(&key.name)
                .await
                .map_err(failed_to("look for a pod"))?
                .map(Arc::new)),
            cached => Ok(cached),
        }
    }

    pub(crate) fn namespace_uid(&self, namespace: &str) -> Option<NamespaceUid> {
        Some(NamespaceUid {
            cluster: self.cluster.clone(),
            uid: self.namespaces.get(&ObjectRef::new(namespace))?.uid()?,
        })
    }

    /// Returns the namespace of `tenant`, unless the tenant is sealed or the namespace is not
    /// served. Objects in an unwatched namespace must not be mistaken for deleted ones.
    pub(crate) fn namespace(&self, tenant: TenantId) -> Option<String> {
        self.engine
            .catalog()
            .namespace(tenant)
            .filter(|namespace| self.serves(namespace))
            .map(|namespace| namespace.to_string())
    }

    /// Returns the engine's name for an object that exists.
    pub(crate) async fn name(&self, key: &ObjectKey) -> Result<Name, Error> {
        let _ = self.namespaces.wait_until_ready().await;
        let uid = self
            .namespace_uid(&key.namespace)
            .ok_or_else(|| Error::NotCached(format!("namespace {}", key.namespace)))?;
        Ok(self
            .engine
            .catalog()
            .open_tenant(&key.namespace, &uid)
            .await?
            .name(key.name.as_str()))
    }

    /// Returns the engine's name for an object, without creating a tenant for a namespace that may
    /// have been deleted.
    pub(crate) fn known_name(&self, key: &ObjectKey) -> Option<Name> {
        Some(
            self.engine
                .catalog()
                .tenant(&key.namespace)?
                .name(key.name.as_str()),
        )
    }

    /// Returns the key of the object that the engine calls `name`, if that object is in a served
    /// [`namespace`](Self::namespace).
    pub(crate) fn key(&self, name: &Name) -> Option<ObjectKey> {
        Some(ObjectKey {
            namespace: self.namespace(name.tenant)?,
            name: name.name.to_string(),
        })
    }

    /// Returns the keys of the `wanted` objects of one tenant.
    pub(crate) fn keys_within<K>(
        &self,
        tenant: TenantId,
        store: &Store<K>,
        wanted: impl Fn(&K) -> bool,
    ) -> Vec<ObjectKey>
    where
        K: Resource<DynamicType = ()> + Clone,
    {
        let namespace = self.engine.catalog().namespace(tenant);
        let objects = store.state_filter(|object| {
            object.meta().namespace.as_deref() == namespace.as_deref() && wanted(object)
        });
        objects
            .iter()
            .map(|object| ObjectKey::of(&**object))
            .collect()
    }

    /// Returns the keys of the objects in `store`, and of the `names` that the engine still has.
    pub(crate) fn keys<K: Resource<DynamicType = ()> + Clone>(
        &self,
        store: &Store<K>,
        names: impl IntoIterator<Item = Name>,
    ) -> Vec<ObjectKey> {
        store
            .state()
            .iter()
            .map(|object| ObjectKey::of(&**object))
            .chain(names.into_iter().filter_map(|name| self.key(&name)))
            .collect()
    }
}
