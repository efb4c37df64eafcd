//! The wire types that the server, workers and the CLI share.
//!
//! A `size` method, here and in `pawl-core`, counts the bytes of user data in a value.
//! [`Payload::size`] and [`Failure::size`] are the two definitions, and a value that holds payloads
//! or failures adds up their sizes.

pub mod admin;
mod catalog;
mod error;
mod exchange;
mod failure;
mod files;
mod ids;
mod json;
mod labels;
pub mod limits;
mod payload;
mod runs;
mod schemas;
mod steps;
mod text;
mod trace;

pub use catalog::{
    NamespaceList, QueueList, QueueRow, QueueSample, ScheduleList, ScheduleRow, TemplateList,
    TemplateRow, TemplateView,
};
pub use error::{ApiError, Code, Reason};
pub use exchange::{
    Abandoned, Action, Checkpoint, ExchangeReply, ExchangeRequest, LogChunk, POD_QUEUE, Program,
    Report, SdkOptions, Task,
};
pub use failure::{Failure, error_type};
pub use files::FilePointer;
pub use ids::{AttemptId, Nonce, RunId, ServerToken, WorkerId, WorkerKind};
pub use json::Json;
pub use labels::{Labels, Requirement, check_labels};
pub use payload::Payload;
pub use runs::{
    DeletedRuns, HistoryEvent, HistoryPage, LogLines, LogPage, Phase, Progress, QueueLoad,
    RollbackRequest, RunPage, RunRow, RunSummary, RunView, StartRequest, StepView, Wait,
    WaitReason,
};
pub use schemas::flatten_enum;
pub use steps::{
    AttemptReport, Counts, Excerpt, Execution, Part, RunSteps, Span, StepExecutions, StepKind,
    StepOutline, StepReport,
};
pub use text::{clipped, printable};
pub use trace::TraceParent;
