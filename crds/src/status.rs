//! The part of `status` that every resource has.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) const READY_COLUMN: (&str, &str, &str) = (
    "Ready",
    "string",
    r#".status.conditions[?(@.type=="Ready")].status"#,
);
pub(crate) const MESSAGE_COLUMN: (&str, &str, &str) = (
    "Message",
    "string",
    r#".status.conditions[?(@.type=="Ready")].message"#,
);

/// The state of a resource, as the operator last observed it.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Status<T> {
    /// The generation of the spec that this status describes.
    #[serde(default)]
    pub observed_generation: i64,
    /// The conditions `Ready`, `Reconciling` and `Stalled`, which follow the rules of kstatus. A
    /// run also has `Finished`.
    #[serde(default)]
    pub conditions: Vec<Condition>,
    /// The errors in the spec.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<FieldProblem>,
    /// The fields that only this kind of resource has.
    #[serde(flatten)]
    pub own: T,
}

impl<T> Status<T> {
    /// Returns the condition of the type `kind`, if that condition is true.
    pub fn holding(&self, kind: &str) -> Option<&Condition> {
        self.conditions
            .iter()
            .find(|condition| condition.kind == kind && condition.status == "True")
    }
}

/// One aspect of a resource's state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Condition {
    /// The type of the condition, such as `Ready`.
    #[serde(rename = "type")]
    pub kind: String,
    /// `True` or `False`.
    pub status: String,
    /// The cause of the status, as one word for programs.
    pub reason: String,
    /// The cause of the status, as text for people.
    pub message: String,
    /// The time at which `status` last changed.
    pub last_transition_time: String,
    /// The generation of the spec that this condition describes.
    pub observed_generation: i64,
}

/// One error in a spec.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct FieldProblem {
    /// The path of the faulty field.
    pub path: String,
    /// A description of the error.
    pub message: String,
}
