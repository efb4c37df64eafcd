//! Runs workflows durably: shards, the journal, timers and queues. No Kubernetes.
//!
//! ```text
//! Engine (handle) -> commands -> driver -> owner (no I/O) -> batch -> journal (Postgres)
//!        ^                                   |
//!        +--- replies, tasks and notices, released when their batch is committed
//! ```

mod catalog;
mod command;
mod driver;
mod engine;
mod journal;
mod names;
mod owner;
mod schedule;

pub use catalog::{Life, QueueSettings, StoredPlan};
pub use command::{Demand, Inspection, Launch, Notice, PodSource, Start, Verdict};
pub use engine::{Download, Engine, FileStore, ListFilter, Settings};
pub use journal::Error;
pub use names::{Name, TenantId};
pub use schedule::ScheduleState;
