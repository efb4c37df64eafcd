//! Tenants, plans, templates, queues and schedules.

use std::collections::BTreeSet;
use std::sync::{Arc, PoisonError};

use pawl_core::plan::{Plan, digest};
use sqlx::query_as;
use uuid::Uuid;

use crate::store::connection::Store;
use crate::store::error::Error;
use crate::types::catalog::{
    Catalog, NamespaceUid, QueueSettings, StoredPlan, StoredSchedule, Tenant,
};
use crate::types::codec::{decode, encode};
use crate::types::ids::{Name, PlanId, Revision, TenantId};
use crate::types::schedule::ScheduleState;

/// The new value of an entry in the catalog. `None` removes the entry.
pub(crate) enum CatalogEntry {
    Template(Option<PlanId>),
    Queue(QueueSettings),
    Schedule(Option<StoredSchedule>),
}

impl CatalogEntry {
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Template(_) => "template",
            Self::Queue(_) => "queue",
            Self::Schedule(_) => "schedule",
        }
    }
}

impl Store {
    /// Brings `catalog` up to date, and returns the tenants whose entries have changed.
    pub(crate) async fn refresh_catalog(
        &self,
        catalog: &mut Catalog,
    ) -> Result<BTreeSet<TenantId>, Error> {
        // The revision is read first, so whatever is written meanwhile is read again next time.
        let head: Vec<(i64, Option<String>)> = self
            .all(query_as("SELECT revision, halted FROM pawl.installation"))
            .await?;
        let (revision, halted) = head.into_iter().next().unwrap_or_default();
        let known = catalog.revision.0;
        let mut changed = BTreeSet::new();

        let tenants = query_as(
            "SELECT id, namespace, cluster, uid, folder, halted, sealed_at IS NOT NULL FROM pawl.tenants WHERE revision > $1",
        );
        type TenantRow = (i32, String, String, String, Uuid, Option<String>, bool);
        let tenants: Vec<TenantRow> = self.all(tenants.bind(known)).await?;
        for (id, namespace, cluster, uid, folder, halted, is_sealed) in tenants {
            let halted = if is_sealed {
                Some("its namespace was deleted".into())
            } else {
                halted.map(Arc::from)
            };
            let tenant = Tenant {
                namespace: namespace.into(),
                namespace_uid: NamespaceUid { cluster, uid },
                folder,
                halted,
                is_sealed,
            };
            catalog.tenants.insert(TenantId(id), Arc::new(tenant));
            changed.insert(TenantId(id));
        }
        if !changed.is_empty() {
            let open = catalog
                .tenants
                .iter()
                .filter(|(_, tenant)| !tenant.is_sealed);
            catalog.namespaces = open
                .map(|(id, tenant)| (tenant.namespace.clone(), *id))
                .collect();
        }

        type Row = (i32, String, String, Option<Uuid>, Option<Vec<u8>>);
        let entries =
            query_as("SELECT tenant, kind, name, plan, body FROM pawl.catalog WHERE revision > $1");
        for (tenant, kind, name, plan, body) in self.all::<Row>(entries.bind(known)).await? {
            let name = TenantId(tenant).name(name);
            changed.insert(name.tenant);
            match (kind.as_str(), plan, body) {
                ("template", Some(plan), _) => match self.plan(name.tenant, PlanId(plan)).await {
                    Ok(plan) => drop(catalog.templates.insert(name, plan)),
                    Err(error) if error.is_transient() => return Err(error),
                    Err(error) => {
                        tracing::error!(%error, template = %name.name, "passing over a template")
                    }
                },
                ("template", None, _) => drop(catalog.templates.remove(&name)),
                ("queue", _, Some(body)) => drop(catalog.queues.insert(name, decode(&body)?)),
                ("schedule", _, Some(body)) => drop(catalog.schedules.insert(name, decode(&body)?)),
                ("schedule", _, None) => drop(catalog.schedules.remove(&name)),
                _ => {}
            }
        }
        if halted.as_deref() != catalog.halted.as_deref() {
            changed.extend(catalog.tenants.keys());
        }
        catalog.revision = Revision(revision);
        catalog.halted = halted.map(Arc::from);
        Ok(changed)
    }

    /// Writes an entry, provided that `site` holds the shards.
    pub(crate) async fn set_entry(
        &self,
        site: &str,
        name: &Name,
        entry: &CatalogEntry,
    ) -> Result<Revision, Error> {
        let (plan, body) = match entry {
            CatalogEntry::Template(plan) => (plan.map(|plan| plan.0), None),
            CatalogEntry::Queue(settings) => (None, Some(encode(settings))),
            CatalogEntry::Schedule(schedule) => (None, schedule.as_ref().map(encode)),
        };
        let upsert = query_as(
            "WITH retired AS (
                 UPDATE pawl.plans SET offered_at = now()
                 WHERE (tenant, id) = (SELECT tenant, plan FROM pawl.catalog WHERE (tenant, kind, name) = ($1, $2, $3))
             ), forgotten AS (
                 DELETE FROM pawl.schedules WHERE (tenant, 'schedule', name) = ($1, $2, $3) AND $5 IS NULL
             )
             INSERT INTO pawl.catalog VALUES ($1, $2, $3, $4, $5, pawl.next_revision($6))
             ON CONFLICT (tenant, kind, name) DO UPDATE SET plan = $4, body = $5, revision = excluded.revision
             RETURNING revision",
        );
        let upsert = upsert
            .bind(name.tenant.0)
            .bind(entry.kind())
            .bind(&*name.name)
            .bind(plan)
            .bind(body)
            .bind(site);
        self.value(upsert).await.map(Revision)
    }

    pub(crate) async fn open_tenant(
        &self,
        site: &str,
        namespace: &str,
        namespace_uid: &NamespaceUid,
    ) -> Result<(TenantId, Revision), Error> {
        let open = query_as("SELECT * FROM pawl.open_tenant($1, $2, $3, $4)");
        let rows = self
            .all(
                open.bind(site)
                    .bind(namespace)
                    .bind(&namespace_uid.cluster)
                    .bind(&namespace_uid.uid),
            )
            .await?;
        let (id, revision) = rows.into_iter().next().ok_or(sqlx::Error::RowNotFound)?;
        Ok((TenantId(id), Revision(revision)))
    }

    pub(crate) async fn seal_tenant(
        &self,
        site: &str,
        tenant: TenantId,
    ) -> Result<Revision, Error> {
        let seal = query_as(
            "UPDATE pawl.tenants SET sealed_at = coalesce(sealed_at, now()), revision = (SELECT pawl.next_revision($1))
             WHERE id = $2 RETURNING revision",
        );
        self.value(seal.bind(site).bind(tenant.0))
            .await
            .map(Revision)
    }

    pub(crate) async fn store_plan(
        &self,
        tenant: TenantId,
        plan: Arc<Plan>,
    ) -> Result<StoredPlan, Error> {
        let body = encode(&plan);
        let id = PlanId(digest(&[&body]));
        // Retention keeps a plan for minutes after it was last stored, so storing it again within a
        // minute writes nothing.
        let upsert = query_as(
            "INSERT INTO pawl.plans SELECT $1, $2, $3 WHERE NOT EXISTS (
                 SELECT FROM pawl.plans WHERE tenant = $1 AND id = $2 AND offered_at > now() - interval '1 minute')
             ON CONFLICT (tenant, id) DO UPDATE SET offered_at = now()",
        );
        self.run(upsert.bind(tenant.0).bind(id.0).bind(body))
            .await?;
        Ok(self
            .cached_plan(tenant, id)
            .unwrap_or_else(|| self.cache_plan(tenant, id, plan)))
    }

    pub(crate) async fn plan(&self, tenant: TenantId, id: PlanId) -> Result<StoredPlan, Error> {
        if let Some(stored) = self.cached_plan(tenant, id) {
            return Ok(stored);
        }
        let select = query_as("SELECT body FROM pawl.plans WHERE tenant = $1 AND id = $2")
            .bind(tenant.0)
            .bind(id.0);
        let (body,): (Vec<u8>,) = self
            .all(select)
            .await?
            .pop()
            .ok_or_else(|| Error::Format("its plan is missing".to_owned()))?;
        Ok(self.cache_plan(tenant, id, decode(&body)?))
    }

    fn cached_plan(&self, tenant: TenantId, id: PlanId) -> Option<StoredPlan> {
        let plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        Some(StoredPlan {
            id,
            plan: plans.get(&(tenant, id))?.upgrade()?,
        })
    }

    fn cache_plan(&self, tenant: TenantId, id: PlanId, plan: Arc<Plan>) -> StoredPlan {
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        if plans.len() == plans.capacity() {
            plans.retain(|_, plan| plan.strong_count() > 0);
        }
        plans.insert((tenant, id), Arc::downgrade(&plan));
        StoredPlan { id, plan }
    }

    pub(crate) async fn schedule_state(&self, name: &Name) -> Result<ScheduleState, Error> {
        let select = query_as("SELECT body FROM pawl.schedules WHERE tenant = $1 AND name = $2");
        let found: Option<(Vec<u8>,)> = self
            .all(select.bind(name.tenant.0).bind(&*name.name))
            .await?
            .pop();
        Ok(found.map_or_else(|| Ok(ScheduleState::default()), |(body,)| decode(&body))?)
    }

    pub(crate) async fn set_schedule_state(
        &self,
        name: &Name,
        state: &ScheduleState,
    ) -> Result<(), Error> {
        let upsert = query_as(
            "INSERT INTO pawl.schedules VALUES ($1, $2, $3) ON CONFLICT (tenant, name) DO UPDATE SET body = $3",
        );
        self.run(
            upsert
                .bind(name.tenant.0)
                .bind(&*name.name)
                .bind(encode(state)),
        )
        .await
    }
}
