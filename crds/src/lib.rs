//! Pawl's Kubernetes resources: their specs and statuses, their checks, and the schemas made from them.

mod kubernetes;
mod names;
mod object;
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

/// One run.
pub type Workflow = Object<workflow::WorkflowSpec>;
/// A reusable definition.
pub type WorkflowTemplate = Object<template::TemplateSpec>;
/// Where activities wait, and what runs them.
pub type TaskQueue = Object<queue::QueueSpec>;
/// Starts a template on a cron line.
pub type WorkflowSchedule = Object<schedule::ScheduleSpec>;
