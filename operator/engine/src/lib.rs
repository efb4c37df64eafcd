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
mod replica;
mod services;
#[cfg(test)]
mod simulation;
mod store;
mod types;

pub use engine::{Download, Engine};
pub use services::admin::Admin;
pub use store::Error;
pub use types::answer::{Demand, Inspection};
pub use types::catalog::{NamespaceUid, QueueSettings, StoredPlan};
pub use types::filter::{ListFilter, LogFilter};
pub use types::ids::{Name, PlanId, TenantId};
pub use types::notification::ChangeNotification;
pub use types::pod::{Launch, PodSource, PodStatus};
pub use types::schedule::ScheduleState;
pub use types::settings::{FileStore, PeerSettings, Settings, Site};
pub use types::span::Span;
pub use types::start::Start;
