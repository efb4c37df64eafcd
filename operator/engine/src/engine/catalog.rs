//! Tenants, templates and queues.

use std::sync::Arc;

use pawl_core::plan::Plan;
use pawl_protocol::Refusal;

use super::{Engine, check_name};
use crate::command::{Command, Notice};
use crate::{Life, Name, QueueSettings, StoredPlan, TenantId};

impl Engine {
    /// The tenant that has `namespace` now.
    pub fn tenant(&self, namespace: &str) -> Option<TenantId> {
        self.0.catalog.read().tenants.get(namespace).map(|(id, _)| *id)
    }

    /// The namespace of `tenant`, unless it is sealed.
    pub fn namespace(&self, tenant: TenantId) -> Option<Arc<str>> {
        let namespace = self.0.catalog.read().namespaces.get(&tenant).cloned();
        namespace.filter(|namespace| self.tenant(namespace) == Some(tenant))
    }

    /// The tenant of `namespace` in this life. An earlier life in the same cluster is sealed.
    pub async fn open_tenant(&self, namespace: &str, life: &Life) -> Result<TenantId, Refusal> {
        if let Some((id, _)) = self.0.catalog.read().tenants.get(namespace).filter(|(_, known)| known == life) {
            return Ok(*id);
        }
        check_name("namespace", namespace)?;
        let _writing = self.0.catalog_writer.lock().await;
        let id = self.0.journal.open_tenant(namespace, life).await?;
        let mut catalog = self.0.catalog.write();
        catalog.namespaces.insert(id, namespace.into());
        catalog.tenants.insert(namespace.into(), (id, life.clone()));
        Ok(id)
    }

    /// The life that `namespace` is known to be in.
    pub fn life(&self, namespace: &str) -> Option<Life> {
        self.0.catalog.read().tenants.get(namespace).map(|(_, life)| life.clone())
    }

    /// The namespaces that have a tenant.
    pub fn namespaces(&self) -> Vec<String> {
        self.0.catalog.read().tenants.keys().map(ToString::to_string).collect()
    }

    /// Seals the tenant of `namespace`, which is gone from `cluster`, unless it was last seen in another.
    pub async fn seal_tenant(&self, namespace: &str, cluster: &str) -> Result<(), Refusal> {
        let _writing = self.0.catalog_writer.lock().await;
        let Some((id, _)) =
            self.0.catalog.read().tenants.get(namespace).filter(|(_, life)| life.cluster == cluster).cloned()
        else {
            return Ok(());
        };
        self.0.journal.seal_tenant(id).await?;
        self.0.catalog.write().tenants.remove(namespace);
        Ok(())
    }

    /// Stores a plan, so that runs can begin from it.
    pub async fn store_plan(&self, tenant: TenantId, plan: Arc<Plan>) -> Result<StoredPlan, Refusal> {
        Ok(self.0.journal.store_plan(tenant, plan).await?)
    }

    /// The plan of a template.
    pub fn template(&self, name: &Name) -> Option<StoredPlan> {
        self.0.catalog.read().templates.get(name).cloned()
    }

    /// The names of all templates.
    pub fn templates(&self) -> Vec<Name> {
        self.0.catalog.read().templates.keys().cloned().collect()
    }

    /// Sets or removes a template. Runs keep the plan that they began with.
    pub async fn set_template(&self, name: Name, plan: Option<StoredPlan>) -> Result<(), Refusal> {
        let (_writing, tenant) = (self.0.catalog_writer.lock().await, name.tenant);
        let id = plan.as_ref().map(|plan| plan.id);
        if self.template(&name).map(|plan| plan.id) != id {
            self.0.journal.set_template(&name, id).await?;
            match plan {
                Some(plan) => self.0.catalog.write().templates.insert(name, plan),
                None => self.0.catalog.write().templates.remove(&name),
            };
            let _ = self.0.commands.send(Command::TemplateAdded).await;
            let _ = self.0.notices.send(Notice::Catalog(tenant));
        }
        Ok(())
    }

    /// The names of all queues.
    pub fn queues(&self) -> Vec<Name> {
        self.0.catalog.read().queues.keys().cloned().collect()
    }

    /// The settings of a queue.
    pub fn queue(&self, name: &Name) -> Option<Arc<QueueSettings>> {
        self.0.catalog.read().queues.get(name).cloned()
    }

    /// Sets or removes a queue. Once this has returned, nothing commits that began under another `config`.
    pub async fn set_queue(&self, name: Name, settings: Option<QueueSettings>) -> Result<(), Refusal> {
        let _writing = self.0.catalog_writer.lock().await;
        if self.queue(&name).as_deref() != settings.as_ref() {
            self.0.journal.set_queue(&name, settings.as_ref()).await?;
            match settings {
                Some(settings) => self.0.catalog.write().queues.insert(name.clone(), Arc::new(settings)),
                None => self.0.catalog.write().queues.remove(&name),
            };
            // If this fails the shards were lost, and their next owner reads the settings from the database.
            let _ = self.call_patiently(|reply| Command::Configure { queue: name.clone(), reply }).await;
            let _ = self.0.notices.send(Notice::Catalog(name.tenant));
        }
        Ok(())
    }
}
