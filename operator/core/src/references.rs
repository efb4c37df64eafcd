//! References from one resource to others. Only a caller that has all the resources can check a
//! reference.

use serde_json::Value;

/// An input as a resource writes it.
#[derive(Clone, Debug)]
pub enum WrittenInput {
    /// The input of a `Workflow` or a schedule, which is never evaluated.
    Data(Value),
    /// The input of a child, whose strings may hold expressions.
    Template(Value),
}

/// A name that is written out, and that another resource may define.
#[derive(Clone, Debug)]
pub enum Reference {
    /// A run is started with this `template` and `input`.
    Starts(String, WrittenInput),
    /// A step gives tasks to this queue.
    Queue(String),
    /// A `catch` or a `retry.except` names this error type.
    Matches(String),
    /// A `fail` step raises this error type.
    Raises(String),
}
