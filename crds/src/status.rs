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

/// What the operator has made of a resource.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Status<T> {
    /// The generation of the spec that this is about.
    #[serde(default)]
    pub observed_generation: i64,
    /// `Ready`, `Reconciling` and `Stalled`, by the rules of kstatus; and for a run, `Finished`.
    #[serde(default)]
    pub conditions: Vec<Condition>,
    /// What is wrong with the spec.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<FieldProblem>,
    /// What only this kind has.
    #[serde(flatten)]
    pub own: T,
}

impl<T> Status<T> {
    /// The condition of this type, if it is true.
    pub fn holding(&self, kind: &str) -> Option<&Condition> {
        self.conditions
            .iter()
            .find(|condition| condition.kind == kind && condition.status == "True")
    }
}

/// One aspect of where a resource stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Condition {
    /// Which aspect.
    #[serde(rename = "type")]
    pub kind: String,
    /// `True` or `False`.
    pub status: String,
    /// Why, in a word.
    pub reason: String,
    /// Why, for people.
    pub message: String,
    /// When `status` last changed.
    pub last_transition_time: String,
    /// The generation of the spec that this is about.
    pub observed_generation: i64,
}

/// One thing that is wrong with a spec.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct FieldProblem {
    /// The field.
    pub path: String,
    /// What is wrong with it.
    pub message: String,
}
