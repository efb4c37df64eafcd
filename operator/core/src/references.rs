//! What a resource says about other resources. Only a caller that has them all can check it.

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
    /// The map that has these as its `template` and `input` starts a run.
    Starts(String, WrittenInput),
    /// A step gives tasks to this queue.
    Queue(String),
    /// A `catch` or a `retry.except` names this error type.
    Matches(String),
    /// A `fail` step raises this error type.
    Raises(String),
}
