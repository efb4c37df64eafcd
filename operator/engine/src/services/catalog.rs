//! Reads and changes tenants, templates, queues and schedules.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pawl_core::cron::Schedule;
use pawl_core::plan::Plan;
use pawl_protocol::ApiError;

use crate::cluster::channels::Observer;
use crate::cluster::clock::now;
use crate::cluster::lifecycle::Lifecycle;
use crate::services::names::check_name;
use crate::store::catalog::CatalogEntry;
use crate::store::connection::Store;
use crate::types::catalog::{Catalog, NamespaceUid, QueueSettings, StoredPlan, StoredSchedule};
use crate::types::ids::{Name, PlanId, Set, TenantId};

/// The catalog. Reads come from this replica's memory. Once a change has returned, every replica
/// acts on it.
pub struct CatalogService {
    store: Store,
    lifecycle: Arc<Lifecycle>,
    catalog: Observer<Arc<Catalog>>,
    site_id: String,
    unconfirmed: UnconfirmedWrites,
}

impl CatalogService {
    pub(crate) fn new(
        store: Store,
        lifecycle: Arc<Lifecycle>,
        catalog: Observer<Arc<Catalog>>,
        site_id: String,
    ) -> Self {
        Self {
            store,
            lifecycle,
            catalog,
            site_id,
            unconfirmed: UnconfirmedWrites::default(),
        }
    }

    /// The current tenant of `namespace`.
    pub fn tenant(&self, namespace: &str) -> Option<TenantId> {
        self.catalog.borrow().namespaces.get(namespace).copied()
    }

    /// The namespace of `tenant`, unless the tenant is sealed.
    pub fn namespace(&self, tenant: TenantId) -> Option<Arc<str>> {
        self.catalog.borrow().namespace(tenant).cloned()
    }

    /// The UID with which `namespace` was last seen.
    pub fn namespace_uid(&self, namespace: &str) -> Option<NamespaceUid> {
        let catalog = self.catalog.borrow();
        let tenant = catalog.tenants.get(catalog.namespaces.get(namespace)?)?;
        Some(tenant.namespace_uid.clone())
    }

    /// The namespaces that have a tenant.
    pub fn namespaces(&self) -> Vec<String> {
        self.catalog
            .get()
            .namespaces
            .keys()
            .map(ToString::to_string)
            .collect()
    }

    /// The reason why `tenant` is halted, if it is.
    pub fn halt_reason(&self, tenant: TenantId) -> Option<Arc<str>> {
        self.catalog.borrow().halt(tenant).cloned()
    }

    /// Finds or creates the tenant of the namespace that has `uid`. If an earlier namespace in the
    /// same cluster had the same name, its tenant is sealed.
    pub async fn open_tenant(
        &self,
        namespace: &str,
        uid: &NamespaceUid,
    ) -> Result<TenantId, ApiError> {
        if let Some(tenant) = self.tenant(namespace)
            && self.namespace_uid(namespace).as_ref() == Some(uid)
        {
            return Ok(tenant);
        }
        check_name("namespace", namespace)?;
        let (tenant, revision) = self
            .store
            .open_tenant(&self.site_id, namespace, uid)
            .await?;
        self.lifecycle.wait_for_revision(revision).await?;
        Ok(tenant)
    }

    /// Seals the tenant of a namespace that is gone from `cluster`, unless the namespace was last
    /// seen in another cluster.
    pub async fn seal_tenant(&self, namespace: &str, cluster: &str) -> Result<(), ApiError> {
        if let Some(tenant) = self.tenant(namespace)
            && self
                .namespace_uid(namespace)
                .is_some_and(|uid| uid.cluster == cluster)
        {
            let revision = self.store.seal_tenant(&self.site_id, tenant).await?;
            self.lifecycle.wait_for_revision(revision).await?;
        }
        Ok(())
    }

    /// Stores a plan, so that runs can start from it.
    pub async fn store_plan(
        &self,
        tenant: TenantId,
        plan: Arc<Plan>,
    ) -> Result<StoredPlan, ApiError> {
        Ok(self.store.store_plan(tenant, plan).await?)
    }

    /// Loads a stored plan.
    pub async fn plan(&self, tenant: TenantId, id: PlanId) -> Result<Arc<Plan>, ApiError> {
        Ok(self.store.plan(tenant, id).await?.plan)
    }

    /// The plan of a template.
    pub fn template(&self, name: &Name) -> Option<StoredPlan> {
        self.catalog.borrow().template(name)
    }

    /// The names of all templates.
    pub fn templates(&self) -> Vec<Name> {
        self.catalog.get().templates.keys().cloned().collect()
    }

    /// Sets or removes a template. Runs keep the plan that they started with.
    pub async fn set_template(&self, name: Name, plan: Option<StoredPlan>) -> Result<(), ApiError> {
        let id = plan.map(|plan| plan.id);
        let is_unchanged = self.template(&name).map(|plan| plan.id) == id;
        self.set_entry(name, CatalogEntry::Template(id), is_unchanged)
            .await
    }

    /// The names of all queues.
    pub fn queues(&self) -> Vec<Name> {
        let catalog = self.catalog.get();
        let existing = catalog.queues.iter().filter(|(_, queue)| !queue.is_deleted);
        existing.map(|(name, _)| name.clone()).collect()
    }

    /// The settings of a queue.
    pub fn queue(&self, name: &Name) -> Option<Arc<QueueSettings>> {
        self.catalog.borrow().queue(name).cloned()
    }

    /// Sets or removes a queue. Once this has returned, no attempt that began under another
    /// `config` can commit.
    pub async fn set_queue(
        &self,
        name: Name,
        settings: Option<QueueSettings>,
    ) -> Result<(), ApiError> {
        let current = self.catalog.borrow().queues.get(&name).cloned();
        let settings = match (settings, current.as_deref()) {
            (Some(settings), _) => settings,
            (None, Some(current)) => QueueSettings {
                is_deleted: true,
                ..current.clone()
            },
            (None, None) => return Ok(()),
        };
        let is_unchanged = current.as_deref() == Some(&settings);
        self.set_entry(name, CatalogEntry::Queue(settings), is_unchanged)
            .await
    }

    /// The names of all schedules.
    pub fn schedules(&self) -> Vec<Name> {
        self.catalog.get().schedules.keys().cloned().collect()
    }

    /// The definition of a schedule.
    pub fn schedule(&self, name: &Name) -> Option<Schedule> {
        Some(self.catalog.get().schedules.get(name)?.schedule.clone())
    }

    /// Sets or removes a schedule. The runs that it has started are not affected.
    pub async fn set_schedule(
        &self,
        name: Name,
        schedule: Option<Schedule>,
    ) -> Result<(), ApiError> {
        let current = self.catalog.borrow().schedules.get(&name).cloned();
        let stored = schedule.map(|schedule| {
            let since = match &current {
                Some(current) if has_same_times(&current.schedule, &schedule) => current.since,
                _ => now(),
            };
            StoredSchedule { schedule, since }
        });
        let is_unchanged = current.as_deref() == stored.as_ref();
        self.set_entry(name, CatalogEntry::Schedule(stored), is_unchanged)
            .await
    }

    async fn set_entry(
        &self,
        name: Name,
        entry: CatalogEntry,
        is_unchanged: bool,
    ) -> Result<(), ApiError> {
        if !self.unconfirmed.begin(entry.kind(), &name, is_unchanged) {
            return Ok(());
        }
        let revision = self.store.set_entry(&self.site_id, &name, &entry).await?;
        self.lifecycle.wait_for_revision(revision).await?;
        self.unconfirmed.confirm(entry.kind(), name);
        Ok(())
    }
}

fn has_same_times(left: &Schedule, right: &Schedule) -> bool {
    left.cron == right.cron && left.zone == right.zone && left.suspend == right.suspend
}

/// The entries whose last write may or may not have taken effect, by kind and name. The catalog in
/// memory cannot show that another write to such an entry is unnecessary.
#[derive(Default)]
struct UnconfirmedWrites(Mutex<Set<(&'static str, Name)>>);

impl UnconfirmedWrites {
    fn lock(&self) -> MutexGuard<'_, Set<(&'static str, Name)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns true if the entry must be written. It then stays unconfirmed until
    /// [`confirm`](Self::confirm).
    fn begin(&self, kind: &'static str, name: &Name, is_unchanged: bool) -> bool {
        let key = (kind, name.clone());
        let mut entries = self.lock();
        if is_unchanged {
            return entries.contains(&key);
        }
        entries.insert(key);
        true
    }

    fn confirm(&self, kind: &'static str, name: Name) {
        self.lock().remove(&(kind, name));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unchanged_entry_is_written_only_while_an_earlier_write_is_unconfirmed() {
        let writes = UnconfirmedWrites::default();
        let name = TenantId(1).name("a");
        assert!(!writes.begin("queue", &name, true));

        assert!(writes.begin("queue", &name, false));
        assert!(writes.begin("queue", &name, true));
        assert!(!writes.begin("template", &name, true));

        writes.confirm("queue", name.clone());
        assert!(!writes.begin("queue", &name, true));
    }
}
