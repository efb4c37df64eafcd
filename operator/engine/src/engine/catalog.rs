//! Tenants, templates, queues and schedules. Once a change has returned, every replica acts on it.

use std::sync::{Arc, PoisonError};
use std::time::Duration;

use pawl_core::cron::Schedule;
use pawl_core::plan::Plan;
use pawl_protocol::ApiError;
use tokio::time::timeout;

use super::routing::{PATIENCE, unsettled};
use super::{Engine, check_name};
use crate::cluster::driver::now;
use crate::store::Entry;
use crate::types::catalog::{NamespaceUid, QueueSettings, StoredPlan, StoredSchedule};
use crate::types::ids::{Name, PlanId, Revision, TenantId};

impl Engine {
    /// The tenant that has `namespace` now.
    pub fn tenant(&self, namespace: &str) -> Option<TenantId> {
        self.0.catalog.borrow().namespaces.get(namespace).copied()
    }

    /// The namespace of `tenant`, unless it is sealed.
    pub fn namespace(&self, tenant: TenantId) -> Option<Arc<str>> {
        self.0
            .catalog
            .borrow()
            .tenants
            .get(&tenant)
            .filter(|found| !found.is_sealed)
            .map(|found| found.namespace.clone())
    }

    /// The life that `namespace` is known to be in.
    pub fn life(&self, namespace: &str) -> Option<NamespaceUid> {
        let catalog = self.catalog();
        Some(
            catalog
                .tenants
                .get(catalog.namespaces.get(namespace)?)?
                .life
                .clone(),
        )
    }

    /// The namespaces that have a tenant.
    pub fn namespaces(&self) -> Vec<String> {
        self.catalog()
            .namespaces
            .keys()
            .map(ToString::to_string)
            .collect()
    }

    /// Why `tenant` is halted, if it is.
    pub fn halt(&self, tenant: TenantId) -> Option<Arc<str>> {
        self.catalog().halt(tenant).cloned()
    }

    /// The tenant of `namespace` in this life. An earlier life in the same cluster is sealed.
    pub async fn open_tenant(
        &self,
        namespace: &str,
        life: &NamespaceUid,
    ) -> Result<TenantId, ApiError> {
        if let Some(id) = self
            .tenant(namespace)
            .filter(|_| self.life(namespace).as_ref() == Some(life))
        {
            return Ok(id);
        }
        check_name("namespace", namespace)?;
        let (id, revision) = self
            .0
            .store
            .open_tenant(&self.0.settings.site.id, namespace, life)
            .await?;
        self.settle(revision).await.map(|()| id)
    }

    /// Seals the tenant of `namespace`, which is gone from `cluster`, unless it was last seen in another.
    pub async fn seal_tenant(&self, namespace: &str, cluster: &str) -> Result<(), ApiError> {
        match self.tenant(namespace).filter(|_| {
            self.life(namespace)
                .is_some_and(|life| life.cluster == cluster)
        }) {
            Some(id) => {
                self.settle(
                    self.0
                        .store
                        .seal_tenant(&self.0.settings.site.id, id)
                        .await?,
                )
                .await
            }
            None => Ok(()),
        }
    }

    /// Stores a plan, so that runs can begin from it.
    pub async fn store_plan(
        &self,
        tenant: TenantId,
        plan: Arc<Plan>,
    ) -> Result<StoredPlan, ApiError> {
        Ok(self.0.store.store_plan(tenant, plan).await?)
    }

    /// A plan that a run has.
    pub async fn plan(&self, tenant: TenantId, id: PlanId) -> Result<Arc<Plan>, ApiError> {
        Ok(self.0.store.plan(tenant, id).await?.plan)
    }

    /// The plan of a template.
    pub fn template(&self, name: &Name) -> Option<StoredPlan> {
        self.0.catalog.borrow().templates.get(name).cloned()
    }

    /// The names of all templates.
    pub fn templates(&self) -> Vec<Name> {
        self.catalog().templates.keys().cloned().collect()
    }

    /// Sets or removes a template. Runs keep the plan that they began with.
    pub async fn set_template(&self, name: Name, plan: Option<StoredPlan>) -> Result<(), ApiError> {
        let id = plan.map(|plan| plan.id);
        self.set_entry(
            self.template(&name).map(|plan| plan.id) == id,
            name,
            Entry::Template(id),
        )
        .await
    }

    /// The names of all queues.
    pub fn queues(&self) -> Vec<Name> {
        self.catalog()
            .queues
            .iter()
            .filter(|(_, queue)| !queue.is_deleted)
            .map(|(name, _)| name.clone())
            .collect()
    }

    /// The settings of a queue.
    pub fn queue(&self, name: &Name) -> Option<Arc<QueueSettings>> {
        self.0
            .catalog
            .borrow()
            .queues
            .get(name)
            .filter(|queue| !queue.is_deleted)
            .cloned()
    }

    /// Sets or removes a queue. Once this has returned, nothing commits that began under another `config`.
    pub async fn set_queue(
        &self,
        name: Name,
        settings: Option<QueueSettings>,
    ) -> Result<(), ApiError> {
        let known = self.catalog().queues.get(&name).cloned();
        let deleted = || {
            known.as_ref().map(|known| QueueSettings {
                is_deleted: true,
                ..(**known).clone()
            })
        };
        let Some(settings) = settings.or_else(deleted) else {
            return Ok(());
        };
        self.set_entry(
            known.as_deref() == Some(&settings),
            name,
            Entry::Queue(settings),
        )
        .await
    }

    /// The names of all schedules.
    pub fn schedules(&self) -> Vec<Name> {
        self.catalog().schedules.keys().cloned().collect()
    }

    /// What a schedule is to do.
    pub fn schedule(&self, name: &Name) -> Option<Schedule> {
        self.catalog()
            .schedules
            .get(name)
            .map(|timetable| timetable.schedule.clone())
    }

    /// Sets or removes a schedule. Its runs go on either way.
    pub async fn set_schedule(
        &self,
        name: Name,
        schedule: Option<Schedule>,
    ) -> Result<(), ApiError> {
        let known = self.catalog().schedules.get(&name).cloned();
        let timing = |schedule: &Schedule| {
            (
                schedule.cron.clone(),
                schedule.zone.clone(),
                schedule.suspend,
            )
        };
        let timetable = schedule.map(|schedule| {
            let unchanged = known
                .as_ref()
                .filter(|known| timing(&known.schedule) == timing(&schedule));
            StoredSchedule {
                since: unchanged.map_or_else(now, |known| known.since),
                schedule,
            }
        });
        self.set_entry(
            known.as_deref() == timetable.as_ref(),
            name,
            Entry::Schedule(timetable),
        )
        .await
    }

    async fn set_entry(
        &self,
        is_unchanged: bool,
        name: Name,
        entry: Entry,
    ) -> Result<(), ApiError> {
        let (key, in_doubt) = ((entry.kind(), name), || {
            self.0
                .in_doubt
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        });
        if is_unchanged && !in_doubt().contains(&key) {
            return Ok(());
        }
        in_doubt().insert(key.clone());
        self.settle(
            self.0
                .store
                .set_entry(&self.0.settings.site.id, &key.1, &entry)
                .await?,
        )
        .await?;
        in_doubt().remove(&key);
        Ok(())
    }

    /// Waits until every replica has `revision`, and has committed all that it decided before. One that does not answer
    /// loses its lease, and the fence keeps it from committing anything.
    pub(crate) async fn settle(&self, revision: Revision) -> Result<(), ApiError> {
        self.0.peers.poke();
        let (mut storage, mut pause) = (self.0.lease_status.subscribe(), Duration::from_millis(5));
        let settling = async {
            loop {
                self.0.poke.notify_one();
                if timeout(
                    pause,
                    storage.wait_for(|storage| storage.settled >= revision),
                )
                .await
                .is_ok()
                {
                    return;
                }
                pause = (pause * 2).min(Duration::from_secs(1));
            }
        };
        timeout(PATIENCE, settling).await.map_err(|_| unsettled())
    }
}
