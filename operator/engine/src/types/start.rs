//! The request for a new run.

use std::sync::Arc;

use jiff::Timestamp;
use pawl_core::check::{FieldPath, Problem};
use pawl_core::plan::Plan;
use pawl_core::run::request_digest;
use pawl_protocol::{Labels, Payload, RunId, TraceParent};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::types::catalog::StoredPlan;
use crate::types::ids::{Name, PlanId};

/// A request for a new run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Start {
    /// Without one, a name is made up.
    pub name: Option<Arc<str>>,
    /// A schedule's nominal time.
    pub time: Option<Timestamp>,
    /// The `Workflow` that asks, as `CLUSTER/UID`.
    pub resource: Option<Arc<str>>,
    /// The ended run whose name this one may take over.
    pub replaces: Option<RunId>,
    /// Whether to begin paused.
    pub suspended: bool,
    /// What makes two requests the same one.
    pub request: Uuid,
    /// What it can be found by.
    pub labels: Labels,
    /// The span that asks.
    pub trace: Option<TraceParent>,
    pub(crate) by: Option<Arc<str>>,
    pub(crate) plan_id: PlanId,
    /// A replica that it is forwarded to looks this up.
    #[serde(skip)]
    pub(crate) plan: Option<Arc<Plan>>,
    /// Whether its name was made up just now, so that there is no need to look for it.
    pub(crate) is_first_attempt: bool,
    pub(crate) template: Option<Arc<str>>,
    pub(crate) input: Payload,
}

impl Start {
    /// A request to run `plan`, or the ways in which `input`, found at `path`, does not fit it.
    pub fn new(
        plan: StoredPlan,
        template: Option<Arc<str>>,
        input: Payload,
        path: &FieldPath,
    ) -> Result<Self, Vec<Problem>> {
        let input = plan.plan.admit(input, path)?;
        Ok(Self {
            name: None,
            time: None,
            resource: None,
            replaces: None,
            suspended: false,
            request: Uuid::nil(),
            labels: Labels::new(),
            by: None,
            trace: None,
            plan_id: plan.id,
            plan: Some(plan.plan),
            is_first_attempt: false,
            template,
            input,
        })
    }

    /// The id in `name`, if that was made up for this start.
    pub(crate) fn generated_id(&self, name: &Name) -> Option<RunId> {
        RunId::from_generated_name(&name.name).filter(|_| self.name.is_none())
    }

    /// Names the run, which makes it safe to ask again with the same template and `input`, however that is spelt.
    pub fn named(self, name: Arc<str>, input: &Payload) -> Self {
        let request = request_digest(self.template.as_deref().unwrap_or_default(), input);
        Self {
            name: Some(name),
            request,
            ..self
        }
    }
}
