//! Tenants, templates and queues: copied from Kubernetes into Postgres, and from there into memory, so that the
//! engine never waits on the API server.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use pawl_core::plan::Plan;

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

#[derive(Debug, Default)]
pub(crate) struct Entries {
    /// Those that are not sealed.
    pub tenants: BTreeMap<Arc<str>, (TenantId, Life)>,
    /// Sealed ones too, as their runs still have a namespace.
    pub namespaces: BTreeMap<TenantId, Arc<str>>,
    pub templates: BTreeMap<Name, StoredPlan>,
    pub queues: BTreeSet<Name>,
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
