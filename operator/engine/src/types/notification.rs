//! Notifications that tell the controllers to reconcile something.

use pawl_protocol::AttemptId;
use serde::{Deserialize, Serialize};

use crate::types::ids::{Name, TenantId};

/// Tells the controllers to reconcile something. A notification is sent once its change is
/// committed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ChangeNotification {
    /// The run of a `Workflow` has changed.
    Run(Name),
    /// An attempt has come to need a pod, or no longer does.
    Pod(TenantId, AttemptId),
    /// A queue has more work than its pool was sized for.
    Demand(Name),
    /// Something in the catalog has changed for this tenant.
    Catalog(TenantId),
    /// A schedule's state has changed.
    Schedule(Name),
    /// The shards were taken over, so anything may have changed.
    Recovered,
}
