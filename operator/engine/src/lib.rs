//! Runs workflows durably: shards, the journal, timers and queues. No Kubernetes.
//!
//! ```text
//! Engine (any replica) -> peers -> driver -> replica (no I/O): owner + matcher -> batch -> journal (Postgres)
//!        ^                           ^                |
//!        |        keeper: the view --+                |
//!        +------- replies, tasks and notices, released when their batch is committed
//! ```

mod cluster;
mod engine;
mod metrics;
mod replica;
mod safeguard;
mod services;
mod settings;
#[cfg(test)]
mod simulation;
mod store;
mod types;

pub use engine::{Download, Engine, FileStore, ListFilter, LogFilter};
pub use services::admin::Admin;
pub use services::schedules::ScheduleState;
pub use settings::{PeerSettings, Settings, Site};
pub use store::Error;
pub use types::catalog::{NamespaceUid, QueueSettings, StoredPlan};
pub use types::ids::{Name, PlanId, TenantId};
pub use types::request::{
    ChangeNotification, Demand, Inspection, Launch, PodSource, PodStatus, Span, Start,
};
