//! The messages of `temporal.api` that activity workers use, with only the fields that Pawl reads
//! or must send. The field numbers must match Temporal's.

use std::collections::BTreeMap;

use prost::Message;
use prost_types::{Duration, Timestamp};

#[derive(Clone, PartialEq, Message)]
pub(super) struct Empty {}

/// A task queue, an activity type or a workflow type.
#[derive(Clone, PartialEq, Message)]
pub(super) struct Named {
    #[prost(string, tag = "1")]
    pub name: String,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct SystemInfo {
    #[prost(message, optional, tag = "2")]
    pub capabilities: Option<SystemCapabilities>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct SystemCapabilities {
    #[prost(bool, tag = "3")]
    pub activity_failure_include_heartbeat: bool,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct NamespaceDescription {
    #[prost(message, optional, tag = "1")]
    pub namespace_info: Option<NamespaceInfo>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct NamespaceInfo {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(message, optional, tag = "7")]
    pub capabilities: Option<NamespaceCapabilities>,
    #[prost(message, optional, tag = "8")]
    pub limits: Option<NamespaceLimits>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct NamespaceCapabilities {
    #[prost(bool, tag = "8")]
    pub worker_poll_complete_on_shutdown: bool,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct NamespaceLimits {
    #[prost(int64, tag = "1")]
    pub blob_size_limit_error: i64,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct Poll {
    #[prost(string, tag = "1")]
    pub namespace: String,
    #[prost(message, optional, tag = "2")]
    pub task_queue: Option<Named>,
    #[prost(string, tag = "3")]
    pub identity: String,
    #[prost(string, tag = "8")]
    pub worker_instance_key: String,
}

/// The response to a poll, which is empty if there is no task.
#[derive(Clone, PartialEq, Message)]
pub(super) struct ActivityTask {
    #[prost(bytes = "vec", tag = "1")]
    pub task_token: Vec<u8>,
    #[prost(string, tag = "2")]
    pub workflow_namespace: String,
    #[prost(message, optional, tag = "3")]
    pub workflow_type: Option<Named>,
    #[prost(message, optional, tag = "4")]
    pub workflow_execution: Option<Execution>,
    #[prost(message, optional, tag = "5")]
    pub activity_type: Option<Named>,
    #[prost(string, tag = "6")]
    pub activity_id: String,
    #[prost(message, optional, tag = "7")]
    pub header: Option<Header>,
    #[prost(message, optional, tag = "8")]
    pub input: Option<Payloads>,
    #[prost(message, optional, tag = "9")]
    pub heartbeat_details: Option<Payloads>,
    #[prost(message, optional, tag = "10")]
    pub scheduled_time: Option<Timestamp>,
    #[prost(message, optional, tag = "11")]
    pub current_attempt_scheduled_time: Option<Timestamp>,
    #[prost(message, optional, tag = "12")]
    pub started_time: Option<Timestamp>,
    #[prost(int32, tag = "13")]
    pub attempt: i32,
    #[prost(message, optional, tag = "14")]
    pub schedule_to_close_timeout: Option<Duration>,
    #[prost(message, optional, tag = "15")]
    pub start_to_close_timeout: Option<Duration>,
    #[prost(message, optional, tag = "16")]
    pub heartbeat_timeout: Option<Duration>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct Execution {
    #[prost(string, tag = "1")]
    pub workflow_id: String,
    #[prost(string, tag = "2")]
    pub run_id: String,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct Header {
    #[prost(btree_map = "string, message", tag = "1")]
    pub fields: BTreeMap<String, Payload>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct Payloads {
    #[prost(message, repeated, tag = "1")]
    pub payloads: Vec<Payload>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct Payload {
    #[prost(btree_map = "string, bytes", tag = "1")]
    pub metadata: BTreeMap<String, Vec<u8>>,
    #[prost(bytes = "vec", tag = "2")]
    pub data: Vec<u8>,
}

/// A heartbeat with its details, a completion with its result, or a cancellation.
#[derive(Clone, PartialEq, Message)]
pub(super) struct TaskRequest {
    #[prost(bytes = "vec", tag = "1")]
    pub task_token: Vec<u8>,
    #[prost(message, optional, tag = "2")]
    pub payloads: Option<Payloads>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct HeartbeatResponse {
    #[prost(bool, tag = "1")]
    pub cancel_requested: bool,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct TaskFailed {
    #[prost(bytes = "vec", tag = "1")]
    pub task_token: Vec<u8>,
    #[prost(message, optional, tag = "2")]
    pub failure: Option<Failure>,
    #[prost(message, optional, tag = "5")]
    pub last_heartbeat_details: Option<Payloads>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct Failure {
    #[prost(string, tag = "1")]
    pub message: String,
    #[prost(string, tag = "3")]
    pub stack_trace: String,
    #[prost(message, optional, tag = "5")]
    pub application_failure_info: Option<ApplicationFailure>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct ApplicationFailure {
    #[prost(string, tag = "1")]
    pub r#type: String,
    #[prost(bool, tag = "2")]
    pub non_retryable: bool,
    #[prost(message, optional, tag = "3")]
    pub details: Option<Payloads>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct Shutdown {
    #[prost(string, tag = "6")]
    pub worker_instance_key: String,
}
