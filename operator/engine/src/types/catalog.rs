//! Tenants, templates, queues and schedules: copied from Kubernetes into Postgres, and from there
//! into each replica's memory, so that the engine never waits on the API server.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use pawl_core::cron::Schedule;
use pawl_core::plan::{Plan, digest};
use pawl_protocol::{POD_QUEUE, Payload};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::types::ids::{Name, PlanId, Revision, TenantId};

/// The identity of a namespace. A namespace that is deleted and created again has a new one.
#[derive(Clone, Debug, PartialEq)]
pub struct NamespaceUid {
    /// The cluster that the namespace is in.
    pub cluster: String,
    /// The namespace's UID in that cluster.
    pub uid: String,
}

/// A plan that is in the database, so that runs can begin from it.
#[derive(Clone, Debug)]
pub struct StoredPlan {
    pub(crate) id: PlanId,
    pub(crate) plan: Arc<Plan>,
}

impl StoredPlan {
    /// The plan itself.
    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }
}

/// The engine's copy of a `TaskQueue`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct QueueSettings {
    /// Limit on the tasks that run at once.
    pub concurrency: Option<u32>,
    /// Limit on the tasks that start each second.
    pub per_second: Option<f64>,
    /// True if no task may start.
    pub paused: bool,
    /// The configuration that every task is given. An attempt that began under another value cannot
    /// commit.
    pub config: Payload,
    /// The pod launcher's settings if each task gets its own pod, and otherwise null.
    pub pod: Payload,
    /// The resource's UID. Queue keys are signed with it, so a recreated queue rejects the old
    /// keys.
    pub uid: String,
    /// The generation of the queue's newest key.
    pub key_generation: u32,
    /// True if the resource is gone. Running tasks may finish, and the others wait for the queue to
    /// be created again.
    pub is_deleted: bool,
}

impl QueueSettings {
    /// The least time between the starts of two tasks.
    pub(crate) fn interval(&self) -> Option<Duration> {
        self.per_second
            .map(|rate| Duration::try_from_secs_f64(rate.recip()).unwrap_or(Duration::MAX))
    }
}

/// A schedule as the catalog has it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredSchedule {
    pub schedule: Schedule,
    /// The time at which the schedule's times last changed. Earlier times do not count as missed.
    pub since: Timestamp,
}

#[derive(Clone, Debug)]
pub(crate) struct Tenant {
    pub namespace: Arc<str>,
    pub namespace_uid: NamespaceUid,
    /// The tenant's folder in the file store.
    pub folder: Uuid,
    /// The reason why the tenant is halted, if it is. A sealed tenant, whose namespace was deleted,
    /// is halted for good.
    pub halted: Option<Arc<str>>,
    pub is_sealed: bool,
}

/// The catalog as of one revision.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog {
    pub revision: Revision,
    /// The reason why the whole installation is halted, if it is.
    pub halted: Option<Arc<str>>,
    pub tenants: BTreeMap<TenantId, Arc<Tenant>>,
    /// The tenants that are not sealed.
    pub namespaces: BTreeMap<Arc<str>, TenantId>,
    pub templates: BTreeMap<Name, StoredPlan>,
    /// All queues, including deleted ones.
    pub queues: BTreeMap<Name, Arc<QueueSettings>>,
    pub schedules: BTreeMap<Name, Arc<StoredSchedule>>,
}

impl Catalog {
    /// The namespace of `tenant`, unless the tenant is sealed.
    pub(crate) fn namespace(&self, tenant: TenantId) -> Option<&Arc<str>> {
        let tenant = self.tenants.get(&tenant)?;
        (!tenant.is_sealed).then_some(&tenant.namespace)
    }

    pub(crate) fn template(&self, name: &Name) -> Option<StoredPlan> {
        self.templates.get(name).cloned()
    }

    /// The settings of a queue, unless the queue is deleted.
    pub(crate) fn queue(&self, name: &Name) -> Option<&Arc<QueueSettings>> {
        self.queues.get(name).filter(|queue| !queue.is_deleted)
    }

    /// The reason why `tenant` is halted, whether alone or with the whole installation.
    pub(crate) fn halt(&self, tenant: TenantId) -> Option<&Arc<str>> {
        self.halted
            .as_ref()
            .or_else(|| self.tenants.get(&tenant)?.halted.as_ref())
    }

    /// The tenants that are not halted.
    pub(crate) fn running_tenants(&self) -> impl Iterator<Item = TenantId> {
        self.tenants
            .keys()
            .copied()
            .filter(|tenant| self.halt(*tenant).is_none())
    }

    pub(crate) fn rules(&self, queue: &Name) -> Rules {
        let settings = self.queues.get(queue).cloned().unwrap_or_default();
        Rules {
            config: (!settings.config.is_null())
                .then(|| digest(&[settings.config.text().as_bytes()])),
            is_held: settings.paused || settings.is_deleted || self.halt(queue.tenant).is_some(),
            has_pods: &*queue.name == POD_QUEUE || !settings.pod.is_null(),
            settings,
        }
    }
}

/// The rules for dispatching one queue's tasks, as derived from the catalog.
#[derive(Default)]
pub(crate) struct Rules {
    pub settings: Arc<QueueSettings>,
    /// The digest of the queue's `config`.
    pub config: Option<Uuid>,
    /// True if no task may start, because the queue is paused or deleted, or its tenant is halted.
    pub is_held: bool,
    /// True if each task gets its own pod, provided that a pod launcher is running.
    pub has_pods: bool,
}
