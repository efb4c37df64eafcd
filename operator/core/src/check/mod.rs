//! Turns a definition into a [`Plan`], or into every problem that it has.
//!
//! ```text
//! JSON -> shape (fields and types) -> Definition -> lower (rules, expressions) -> names -> Plan
//! ```
//!
//! Each stage goes on past a problem, so that all are reported at once.

mod actions;
mod cron_line;
mod env;
mod input_fields;
mod input_literal;
mod input_schema;
mod lower;
mod names;
mod problem;
mod program;
mod references;
mod schema_keywords;
mod shape;
#[cfg(test)]
mod tests;
mod unevaluated;
mod values;

pub use cron_line::check_cron_line;
pub use env::check_env_names;
pub use input_schema::InputSchema;
pub use problem::{
    FieldPath, PathSegment, Problem, Problems, Severity, Target, closest, suggestion,
};
pub use program::check_program;
pub use references::{Reference, WrittenInput};
pub use shape::{conform, mismatch, resolved, schema_of, without_nulls};
pub use unevaluated::{forbid_expressions, warn_of_expressions};

use crate::definition::{Definition, Pod};
use crate::plan::Plan;

/// Checks the parts of a `pod` step that only Kubernetes' own types can judge.
pub type PodCheck = fn(&Pod, &FieldPath, &mut Problems);

/// Adds the problems of the definition at `path`. There is a plan only if `problems` is empty afterwards.
pub fn definition(
    definition: &Definition,
    path: &FieldPath,
    pods: PodCheck,
    problems: &mut Problems,
) -> Option<Plan> {
    let (mut plan, uses) = lower::Lowering::new(pods, problems).definition(definition, path);
    names::resolve(&mut plan, &uses, problems);
    problems.is_empty().then_some(plan)
}
