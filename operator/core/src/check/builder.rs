//! The plan under construction, and the compiling of the fields that may hold expressions.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::expect::Expect;
use super::names::ExpressionUse;
use super::unevaluated::forbid_expressions_in_keys;
use crate::definition::Pod;
use crate::expr::Template;
use crate::plan::{Kind, Node, NodeId, Role, Step, StepId};
use crate::problem::{FieldPath, Problems};
use crate::shape::without_nulls;

/// Checks the parts of a `pod` step that only Kubernetes' own types can judge.
pub type PodCheck = fn(&Pod, &FieldPath, &mut Problems);

/// Collects the steps, the nodes and the expressions of a plan.
pub(super) struct PlanBuilder<'a> {
    pub problems: &'a mut Problems,
    pub pods: PodCheck,
    /// Expressions whose node has not been added yet.
    pub pending: Vec<ExpressionUse>,
    pub context: StepContext,
    pub uses: Vec<(NodeId, ExpressionUse)>,
    pub steps: Vec<Step>,
    pub names: BTreeMap<Arc<str>, StepId>,
    pub nodes: Vec<Node>,
}

/// The position in the definition of the step that is being lowered.
#[derive(Clone, Copy)]
pub(super) struct StepContext {
    pub step: StepId,
    pub depth: usize,
    pub in_loop: bool,
    pub in_handler: bool,
    pub in_compensation: bool,
}

impl<'a> PlanBuilder<'a> {
    pub(super) fn new(pods: PodCheck, problems: &'a mut Problems) -> Self {
        let context = StepContext {
            step: StepId(0),
            depth: 0,
            in_loop: false,
            in_handler: false,
            in_compensation: false,
        };

        Self {
            problems,
            pods,
            pending: Vec::new(),
            context,
            uses: Vec::new(),
            steps: Vec::new(),
            names: BTreeMap::new(),
            nodes: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, kind: Kind) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        self.uses
            .extend(self.pending.drain(..).map(|found| (id, found)));
        let StepContext {
            step,
            in_compensation,
            ..
        } = self.context;
        let shielded = matches!(kind, Kind::Compensation { .. });
        self.nodes.push(Node {
            step,
            role: Role::Layer,
            read: false,
            wanted: false,
            shielded,
            in_compensation,
            kind,
        });
        id
    }

    pub(super) fn node(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }

    pub(super) fn declare(&mut self, name: &str) -> StepId {
        let id = StepId(self.steps.len() as u32);
        let StepContext {
            depth,
            in_loop,
            in_handler,
            ..
        } = self.context;
        self.steps.push(Step {
            name: name.into(),
            depth,
            in_loop,
            in_handler,
            files_read: false,
            end: id,
        });
        id
    }

    /// Compiles a field. The field's expressions belong to the next node that is added.
    pub(super) fn value(&mut self, value: &Value, path: FieldPath, expect: Expect) -> Template {
        let value = without_nulls(value);
        forbid_expressions_in_keys(&value, &path, self.problems);
        let mut well_formed = true;
        let template = Template::compile(&value, &path, &mut |path, found| match self
            .problems
            .note(path, found)
        {
            Some(expression) => self.pending.push(ExpressionUse::of(expression, path)),
            None => well_formed = false,
        });
        if well_formed {
            self.problems.note(&path, expect.check(&value, &template));
        }
        template
    }

    pub(super) fn text(&mut self, text: &str, path: FieldPath, expect: Expect) -> Template {
        self.value(&text.into(), path, expect)
    }

    pub(super) fn optional(
        &mut self,
        value: &Option<Value>,
        path: FieldPath,
        expect: Expect,
    ) -> Option<Template> {
        value.as_ref().map(|value| self.value(value, path, expect))
    }

    pub(super) fn or(
        &mut self,
        value: &Option<Value>,
        default: impl Into<Value>,
        path: FieldPath,
        expect: Expect,
    ) -> Template {
        self.value(value.as_ref().unwrap_or(&default.into()), path, expect)
    }
}
