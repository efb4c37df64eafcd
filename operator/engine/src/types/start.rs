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
    /// The run's name. If it is `None`, a name is generated.
    pub name: Option<Arc<str>>,
    /// A schedule's nominal time.
    pub time: Option<Timestamp>,
    /// The `Workflow` that requests the run, as `CLUSTER/UID`.
    pub resource: Option<Arc<str>>,
    /// The ended run whose name the new run may take over.
    pub replaces: Option<RunId>,
    /// True if the run must start paused.
    pub suspended: bool,
    /// The idempotency key. Two starts with the same name and key are the same request.
    pub request: Uuid,
    /// The labels by which the run can be listed.
    pub labels: Labels,
    /// The caller's span, which becomes the parent of the run's.
    pub trace: Option<TraceParent>,
    pub(crate) by: Option<Arc<str>>,
    pub(crate) plan_id: PlanId,
    /// The plan is not sent to other replicas, which look it up by `plan_id`.
    #[serde(skip)]
    pub(crate) plan: Option<Arc<Plan>>,
    /// True if the name has just been generated, so the owner need not look for an existing run.
    pub(crate) is_first_attempt: bool,
    pub(crate) template: Option<Arc<str>>,
    pub(crate) input: Payload,
}

impl Start {
    /// Creates a request to run `plan`. Fails if `input` does not fit the plan, with problems
    /// located under `path`.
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

    /// The id in `name`, if the name was generated for this start.
    pub(crate) fn generated_id(&self, name: &Name) -> Option<RunId> {
        RunId::from_generated_name(&name.name).filter(|_| self.name.is_none())
    }

    /// Names the run. The request is then safe to repeat with the same template and an equal
    /// `input`.
    pub fn named(self, name: Arc<str>, input: &Payload) -> Self {
        let request = request_digest(self.template.as_deref().unwrap_or_default(), input);
        Self {
            name: Some(name),
            request,
            ..self
        }
    }
}
