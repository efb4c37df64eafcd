//! Helpers that the crate's tests share.

use std::sync::{Arc, LazyLock};

use serde_json::Value;

use crate::check;
use crate::definition::Definition;
use crate::plan::Plan;
use crate::problem::{FieldPath, Problem, Problems};

static SCHEMA: LazyLock<Value> = LazyLock::new(check::schema_of::<Definition>);

/// Returns the plan of a definition, or its problems as `path: message`.
pub(crate) fn check_value(value: Value) -> Result<Arc<Plan>, Vec<String>> {
    let path = FieldPath::default();
    let mut problems = Problems::default();
    let definition = check::conform(&SCHEMA, value, &path, &mut problems);
    match definition
        .and_then(|definition| check::definition(&definition, &path, |_, _, _| (), &mut problems))
    {
        // Tests run the plan as it would be read back from the database.
        Some(plan) => Ok(serde_json::from_str(&serde_json::to_string(&plan).unwrap()).unwrap()),
        None => Err(problems
            .into_vec()
            .iter()
            .map(ToString::to_string)
            .collect()),
    }
}

/// Returns the errors and the warnings of a definition.
pub(crate) fn review_yaml(yaml: &str) -> Vec<Problem> {
    let path = FieldPath::default();
    let mut problems = Problems::default();
    let definition = check::conform(
        &SCHEMA,
        serde_saphyr::from_str(yaml).unwrap(),
        &path,
        &mut problems,
    );
    check::definition(&definition.unwrap(), &path, |_, _, _| (), &mut problems);
    problems.with_warnings()
}

pub(crate) fn check_yaml(yaml: &str) -> Result<Arc<Plan>, Vec<String>> {
    check_value(serde_saphyr::from_str(yaml).unwrap())
}
