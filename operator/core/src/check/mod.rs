//! Turns a definition into a [`Plan`], or reports every problem of the definition.
//!
//! ```text
//! JSON -> shape (fields and types) -> Definition -> steps (rules, expressions) -> names -> Plan
//! ```
//!
//! Each stage continues after a problem, so that all problems are reported at once.

mod actions;
mod builder;
mod cron_line;
mod env;
mod expect;
mod names;
mod needs;
mod program;
mod steps;
#[cfg(test)]
mod tests;
mod unevaluated;
mod wrappers;

pub use builder::PodCheck;
pub use cron_line::check_cron_line;
pub use env::check_env_names;
pub use program::check_program;
pub use unevaluated::{forbid_expressions, warn_of_expressions};

pub use crate::input_schema::InputSchema;
pub use crate::problem::{
    FieldPath, PathSegment, Problem, Problems, Severity, Target, closest, suggestion,
};
pub use crate::references::{Reference, WrittenInput};
pub use crate::shape::{conform, mismatch, resolved, schema_of, without_nulls};

use self::builder::PlanBuilder;
use crate::definition::Definition;
use crate::plan::Plan;

/// Checks the definition at `path`, and adds its problems. Returns a plan only if `problems` has no
/// error afterwards.
pub fn definition(
    definition: &Definition,
    path: &FieldPath,
    pods: PodCheck,
    problems: &mut Problems,
) -> Option<Plan> {
    let mut builder = PlanBuilder::new(pods, problems);
    let mut plan = steps::definition(&mut builder, definition, path);
    names::resolve(&mut plan, &builder.uses, builder.problems);
    problems.is_empty().then_some(plan)
}
