//! Tenants, templates, queues and schedules: copied from Kubernetes into Postgres, and from there into each replica's
//! memory, so that the engine never waits on the API server.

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

/// One life of a namespace.
#[derive(Clone, Debug, PartialEq)]
pub struct NamespaceUid {
    /// The cluster that it is in.
    pub cluster: String,
    /// Its UID there.
    pub uid: String,
}

/// A plan that is in the database, so that runs can begin from it.
#[derive(Clone, Debug)]
pub struct StoredPlan {
    pub(crate) id: PlanId,
    pub(crate) plan: Arc<Plan>,
}

impl StoredPlan {
    /// What it runs.
    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }
}

/// What the engine knows of a `TaskQueue`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct QueueSettings {
    /// How many of its tasks may run at once.
    pub concurrency: Option<u32>,
    /// How many may begin each second.
    pub per_second: Option<f64>,
    /// Whether none may begin.
    pub paused: bool,
    /// What every task is given. An attempt that began under another value cannot commit.
    pub config: Payload,
    /// If each task gets a pod of its own, what the launcher needs to know. Otherwise null.
    pub pod: Payload,
    /// The resource's UID. Its keys end with it.
    pub uid: String,
    /// Which of its keys is the newest.
    pub key_generation: u32,
    /// Whether the resource is gone. What has begun may finish as it began, and the rest waits for it to come back.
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
    /// When its times last changed. Those before that were not missed.
    pub since: Timestamp,
}

#[derive(Clone, Debug)]
pub(crate) struct Tenant {
    pub namespace: Arc<str>,
    pub life: NamespaceUid,
    /// Where its files are.
    pub folder: Uuid,
    /// Why it is halted, if it is. A sealed one is halted for good.
    pub halted: Option<Arc<str>>,
    pub is_sealed: bool,
}

/// The catalog as of one revision.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog {
    pub revision: Revision,
    /// Why the whole installation is halted, if it is.
    pub halted: Option<Arc<str>>,
    pub tenants: BTreeMap<TenantId, Arc<Tenant>>,
    /// The tenants that are not sealed.
    pub namespaces: BTreeMap<Arc<str>, TenantId>,
    pub templates: BTreeMap<Name, StoredPlan>,
    /// Deleted ones too.
    pub queues: BTreeMap<Name, Arc<QueueSettings>>,
    pub schedules: BTreeMap<Name, Arc<StoredSchedule>>,
}

impl Catalog {
    /// Why nothing of `tenant` may begin.
    pub(crate) fn halt(&self, tenant: TenantId) -> Option<&Arc<str>> {
        self.halted
            .as_ref()
            .or_else(|| self.tenants.get(&tenant)?.halted.as_ref())
    }

    /// The tenants whose runs go on.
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

/// What the catalog comes to for one queue.
#[derive(Default)]
pub(crate) struct Rules {
    pub settings: Arc<QueueSettings>,
    /// The digest of its `config`.
    pub config: Option<Uuid>,
    /// Whether no task may begin.
    pub is_held: bool,
    /// Whether each task gets a pod of its own, where there is a launcher.
    pub has_pods: bool,
}
