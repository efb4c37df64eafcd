//! Tenants, plans, templates, queues and schedules.

use std::sync::{Arc, PoisonError};

use pawl_core::plan::{Plan, digest};
use uuid::Uuid;

use super::format::{decode, encode};
use super::{Error, Journal};
use crate::catalog::{Entries, Life, QueueSettings, StoredPlan};
use crate::names::{Name, PlanId, TenantId};
use crate::schedule::StoredSchedule;

impl Journal {
    pub(crate) async fn catalog(&self) -> Result<Entries, Error> {
        let mut entries = Entries::default();
        let tenants: Vec<(i32, String, String, String, bool)> =
            sqlx::query_as("SELECT id, namespace, cluster, uid, sealed FROM pawl.tenants")
                .fetch_all(&self.pool)
                .await?;
        for (id, namespace, cluster, uid, sealed) in tenants {
            entries.namespaces.insert(TenantId(id), namespace.as_str().into());
            entries.tenants.extend((!sealed).then(|| (namespace.into(), (TenantId(id), Life { cluster, uid }))));
        }
        let templates: Vec<(i32, String, Uuid)> =
            sqlx::query_as("SELECT tenant, name, plan FROM pawl.templates").fetch_all(&self.pool).await?;
        for (tenant, name, plan) in templates {
            match self.plan(TenantId(tenant), PlanId(plan)).await {
                Ok(plan) => drop(entries.templates.insert(TenantId(tenant).name(name), plan)),
                Err(error) if error.is_transient() => return Err(error),
                Err(error) => tracing::error!(%error, template = name, "passing over a template"),
            }
        }
        let queues: Vec<(i32, String, Vec<u8>)> =
            sqlx::query_as("SELECT tenant, name, body FROM pawl.queues").fetch_all(&self.pool).await?;
        for (tenant, name, body) in queues {
            entries.queues.insert(TenantId(tenant).name(name), decode(&body)?);
        }
        Ok(entries)
    }

    /// The tenant of `namespace` in `life`. Another life in the same cluster is over; one in another cluster goes on.
    pub(crate) async fn open_tenant(&self, namespace: &str, life: &Life) -> Result<TenantId, Error> {
        let mut transaction = self.pool.begin().await?;
        sqlx::query(
            "UPDATE pawl.tenants SET sealed = true WHERE namespace = $1 AND NOT sealed AND cluster = $2 AND uid <> $3",
        )
        .bind(namespace)
        .bind(&life.cluster)
        .bind(&life.uid)
        .execute(&mut *transaction)
        .await?;
        let id = sqlx::query_scalar(
            "INSERT INTO pawl.tenants (namespace, cluster, uid) VALUES ($1, $2, $3)
             ON CONFLICT (namespace) WHERE NOT sealed DO UPDATE SET cluster = $2, uid = $3 RETURNING id",
        )
        .bind(namespace)
        .bind(&life.cluster)
        .bind(&life.uid)
        .fetch_one(&mut *transaction)
        .await?;
        transaction.commit().await?;
        Ok(TenantId(id))
    }

    pub(crate) async fn seal_tenant(&self, tenant: TenantId) -> Result<(), Error> {
        sqlx::query("UPDATE pawl.tenants SET sealed = true WHERE id = $1").bind(tenant.0).execute(&self.pool).await?;
        Ok(())
    }

    pub(crate) async fn store_plan(&self, tenant: TenantId, plan: Arc<Plan>) -> Result<StoredPlan, Error> {
        let body = encode(&plan);
        let id = PlanId(digest(&[&body]));
        if let Some(stored) = self.cached_plan(tenant, id) {
            return Ok(stored);
        }
        let insert = sqlx::query("INSERT INTO pawl.plans VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
        insert.bind(tenant.0).bind(id.0).bind(body).execute(&self.pool).await?;
        Ok(self.cache_plan(tenant, id, plan))
    }

    pub(super) async fn plan(&self, tenant: TenantId, id: PlanId) -> Result<StoredPlan, Error> {
        if let Some(stored) = self.cached_plan(tenant, id) {
            return Ok(stored);
        }
        let select = sqlx::query_scalar("SELECT body FROM pawl.plans WHERE tenant = $1 AND id = $2");
        let body: Option<Vec<u8>> = select.bind(tenant.0).bind(id.0).fetch_optional(&self.pool).await?;
        let plan = decode(&body.ok_or_else(|| Error::Format("its plan is missing".to_owned()))?)?;
        Ok(self.cache_plan(tenant, id, plan))
    }

    fn cached_plan(&self, tenant: TenantId, id: PlanId) -> Option<StoredPlan> {
        let plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        Some(StoredPlan { id, plan: plans.get(&(tenant, id))?.upgrade()? })
    }

    fn cache_plan(&self, tenant: TenantId, id: PlanId, plan: Arc<Plan>) -> StoredPlan {
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        if plans.len() == plans.capacity() {
            plans.retain(|_, plan| plan.strong_count() > 0);
        }
        plans.insert((tenant, id), Arc::downgrade(&plan));
        StoredPlan { id, plan }
    }

    pub(crate) async fn set_template(&self, name: &Name, plan: Option<PlanId>) -> Result<(), Error> {
        let query = match plan {
            Some(plan) => sqlx::query(
                "INSERT INTO pawl.templates VALUES ($2, $3, $1) ON CONFLICT (tenant, name) DO UPDATE SET plan = $1",
            )
            .bind(plan.0),
            None => sqlx::query("DELETE FROM pawl.templates WHERE tenant = $1 AND name = $2"),
        };
        query.bind(name.tenant.0).bind(&*name.name).execute(&self.pool).await?;
        Ok(())
    }

    pub(crate) async fn set_queue(&self, name: &Name, settings: Option<&QueueSettings>) -> Result<(), Error> {
        let query = match settings {
            Some(settings) => sqlx::query(
                "INSERT INTO pawl.queues VALUES ($2, $3, $1) ON CONFLICT (tenant, name) DO UPDATE SET body = $1",
            )
            .bind(encode(settings)),
            None => sqlx::query("DELETE FROM pawl.queues WHERE tenant = $1 AND name = $2"),
        };
        query.bind(name.tenant.0).bind(&*name.name).execute(&self.pool).await?;
        Ok(())
    }

    pub(crate) async fn schedules(&self) -> Result<Vec<(Name, StoredSchedule)>, Error> {
        let rows: Vec<(i32, String, Vec<u8>)> =
            sqlx::query_as("SELECT s.tenant, s.name, s.body FROM pawl.schedules s JOIN pawl.tenants t ON t.id = s.tenant WHERE NOT t.sealed")
                .fetch_all(&self.pool)
                .await?;
        rows.into_iter().map(|(tenant, name, body)| Ok((TenantId(tenant).name(name), decode(&body)?))).collect()
    }

    pub(crate) async fn set_schedule(&self, name: &Name, schedule: Option<&StoredSchedule>) -> Result<(), Error> {
        let query = match schedule {
            Some(schedule) => sqlx::query(
                "INSERT INTO pawl.schedules VALUES ($2, $3, $1) ON CONFLICT (tenant, name) DO UPDATE SET body = $1",
            )
            .bind(encode(schedule)),
            None => sqlx::query("DELETE FROM pawl.schedules WHERE tenant = $1 AND name = $2"),
        };
        query.bind(name.tenant.0).bind(&*name.name).execute(&self.pool).await?;
        Ok(())
    }
}
