//! Pawl's Kubernetes resources: their specs and statuses, their checks, and the schemas made from
//! them.

mod kubernetes;
mod names;
mod object;
mod quantity;
pub mod queue;
mod reference;
pub mod schedule;
pub mod schema;
pub mod status;
pub mod template;
pub mod workflow;

pub use kubernetes::check_metadata;
pub use names::{
    API_VERSION, ATTEMPT_LABEL, AUDIENCE, GROUP, QUEUE_LABEL, SIGNAL_AUDIENCE, VERSION,
};
pub use object::{Object, Spec};
pub use reference::reference;

/// The resource for one run.
pub type Workflow = Object<workflow::WorkflowSpec>;
/// The resource for a reusable definition.
pub type WorkflowTemplate = Object<template::TemplateSpec>;
/// The resource for a queue of tasks and its workers.
pub type TaskQueue = Object<queue::QueueSpec>;
/// The resource that starts a template on a cron schedule.
pub type WorkflowSchedule = Object<schedule::ScheduleSpec>;
