//! The `WorkflowTemplate` resource.

use std::sync::Arc;

use pawl_core::check::{self, FieldPath, Problems};
use pawl_core::definition::Definition;
use pawl_core::plan::Plan;
use pawl_protocol::limits;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::kubernetes;
use crate::object::{Spec, cached_schema};

/// A reusable definition. A run that the API, a schedule or a parent starts from a template is
/// stored only in Postgres, and has no resource.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct TemplateSpec {
    #[serde(flatten)]
    definition: Definition,
}

/// A template has only the status that every resource has.
#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct TemplateStatus {}

impl Spec for TemplateSpec {
    const KIND: &str = "WorkflowTemplate";
    const PLURAL: &str = "workflowtemplates";
    const SHORT: &str = "pwt";
    const COLUMNS: &[(&str, &str, &str)] =
        &[crate::status::READY_COLUMN, crate::status::MESSAGE_COLUMN];
    type Status = TemplateStatus;
    type Checked = Arc<Plan>;

    cached_schema!();

    fn rules(self, source: &Value, path: &FieldPath, problems: &mut Problems) -> Option<Arc<Plan>> {
        plan(&self.definition, source, path, problems)
    }
}

/// Checks a definition, which is `source` as JSON.
pub(crate) fn plan(
    definition: &Definition,
    source: &Value,
    path: &FieldPath,
    problems: &mut Problems,
) -> Option<Arc<Plan>> {
    if source.to_string().len() > limits::DEFINITION {
        problems.add(path, "the definition is over the limit of 1 MiB");
        return None;
    }
    check::definition(definition, path, kubernetes::check_pod, problems).map(Arc::new)
}
