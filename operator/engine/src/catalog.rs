//! Tenants, templates and queues: copied from Kubernetes into Postgres, and from there into memory, so that the
//! engine never waits on the API server.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::time::Duration;

use pawl_core::plan::{Plan, digest};
use pawl_protocol::Payload;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::names::{Name, PlanId, TenantId};

/// One life of a namespace.
#[derive(Clone, Debug, PartialEq)]
pub struct Life {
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
}

impl QueueSettings {
    /// The least time between the starts of two tasks.
    pub(crate) fn interval(&self) -> Option<Duration> {
        self.per_second.map(|rate| Duration::try_from_secs_f64(rate.recip()).unwrap_or(Duration::MAX))
    }

    pub(crate) fn config_digest(&self) -> Option<Uuid> {
        (!self.config.is_null()).then(|| digest(&[self.config.text().as_bytes()]))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Entries {
    /// Those that are not sealed.
    pub tenants: BTreeMap<Arc<str>, (TenantId, Life)>,
    /// Sealed ones too, as their runs still have a namespace.
    pub namespaces: BTreeMap<TenantId, Arc<str>>,
    pub templates: BTreeMap<Name, StoredPlan>,
    pub queues: BTreeMap<Name, Arc<QueueSettings>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog(Arc<RwLock<Entries>>);

impl Catalog {
    pub(crate) fn read(&self) -> RwLockReadGuard<'_, Entries> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn write(&self) -> RwLockWriteGuard<'_, Entries> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}
