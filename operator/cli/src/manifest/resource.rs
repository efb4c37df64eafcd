//! Finds the Pawl resources in a document, and checks each by itself.

use std::sync::Arc;

use pawl_core::check::{FieldPath, Problem, Problems, Reference, Severity, Target, suggestion};
use pawl_core::cron::Schedule;
use pawl_core::plan::Plan;
use pawl_crds::queue::{CheckedQueue, QueueSpec};
use pawl_crds::schedule::ScheduleSpec;
use pawl_crds::template::TemplateSpec;
use pawl_crds::workflow::{CheckedWorkflow, WorkflowSpec};
use pawl_crds::{API_VERSION, GROUP, Spec};
use pawl_protocol::Payload;
use serde_json::Value;

use super::positions::Positions;
use super::yaml::LocatedProblem;

const KINDS: [&str; 4] = [
    WorkflowSpec::KIND,
    TemplateSpec::KIND,
    QueueSpec::KIND,
    ScheduleSpec::KIND,
];

/// Where the resources are to run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Environment {
    Cluster,
    Local,
}

pub(crate) enum Checked {
    Workflow(CheckedWorkflow),
    Template(Arc<Plan>),
    Queue(CheckedQueue),
    Schedule(Schedule),
}

/// A Pawl resource, which may have problems.
pub(super) struct Resource {
    /// The resource's path from the root of its document.
    at: FieldPath,
    pub object: Value,
    pub checked: Option<Checked>,
    pub problems: Problems,
    pub references: Vec<(FieldPath, Reference)>,
}

/// Returns the Pawl resources in a document, each with its path. Other kinds are skipped.
pub(super) fn find(at: FieldPath, mut value: Value) -> Vec<(FieldPath, Value)> {
    let version = value["apiVersion"].as_str().unwrap_or_default();
    let kind = value["kind"].as_str().unwrap_or_default();
    if kind.ends_with("List") && value["items"].is_array() {
        let Value::Array(items) = value["items"].take() else {
            return Vec::new();
        };
        return items
            .into_iter()
            .enumerate()
            .flat_map(|(i, item)| find(at.field("items").index(i), item))
            .collect();
    }
    let is_ours = version.split('/').next() == Some(GROUP)
        || (KINDS.contains(&kind) && (!version.contains('/') || version.starts_with("pawl")));
    if is_ours {
        vec![(at, value)]
    } else {
        Vec::new()
    }
}

impl Resource {
    pub(super) fn check(at: FieldPath, mut object: Value, environment: Environment) -> Self {
        if let (Some(prefix), None) = (
            object["metadata"]["generateName"].as_str(),
            object["metadata"].get("name"),
        ) {
            object["metadata"]["name"] =
                format!("{prefix}{:08x}", uuid::Uuid::new_v4().as_fields().0).into();
        }
        let mut problems = Problems::default();
        let checked = check_spec(&object, environment, &mut problems);
        if object["apiVersion"] != API_VERSION {
            problems.add(
                &FieldPath::of("apiVersion"),
                format!("expected {API_VERSION}"),
            );
        }
        let fields = ["apiVersion", "kind", "metadata", "spec", "status"];
        let keys = object.as_object().into_iter().flat_map(|map| map.keys());
        for key in keys.filter(|key| !fields.contains(&key.as_str())) {
            let message = format!("unknown field `{key}`{}", suggestion(key, fields));
            problems.push(Problem::new(&FieldPath::of(key), message).about_key());
        }
        pawl_crds::check_metadata(&object["metadata"], &mut problems);
        Self {
            at,
            object,
            checked,
            references: problems.take_references(),
            problems,
        }
    }

    pub(super) fn kind(&self) -> &str {
        self.object["kind"].as_str().unwrap_or_default()
    }

    pub(super) fn name(&self) -> &str {
        self.object["metadata"]["name"].as_str().unwrap_or_default()
    }

    pub(super) fn namespace(&self) -> &str {
        self.object["metadata"]["namespace"]
            .as_str()
            .unwrap_or_default()
    }

    /// Takes the resource's problems, and gives each a position. Adds the document's
    /// `yaml_problems` that are inside the resource or on one of its parents.
    pub(super) fn locate_problems(
        &mut self,
        positions: &Positions,
        yaml_problems: &[LocatedProblem],
    ) -> Vec<LocatedProblem> {
        let own = yaml_problems
            .iter()
            .filter_map(|LocatedProblem { range, problem }| {
                let around = self.at.0.starts_with(&problem.path.0).then_some(&[][..]);
                let path = FieldPath(
                    problem
                        .path
                        .0
                        .strip_prefix(&self.at.0[..])
                        .or(around)?
                        .to_vec(),
                );
                Some(LocatedProblem {
                    range: range.clone(),
                    problem: Problem {
                        path,
                        ..problem.clone()
                    },
                })
            });
        let (mut located, warnings): (Vec<_>, Vec<_>) =
            own.partition(|found| found.problem.severity == Severity::Error);
        let has_error = |located: &[LocatedProblem], path: &FieldPath| {
            located.iter().any(|LocatedProblem { problem, .. }| {
                problem.severity == Severity::Error && problem.path == *path
            })
        };

        // A value that was misread is reported once, by its cause.
        let mut problems = std::mem::take(&mut self.problems).with_warnings();
        problems
            .retain(|problem| problem.target == Target::Key || !has_error(&located, &problem.path));
        located.extend(problems.into_iter().map(|problem| {
            let path = FieldPath([&self.at.0[..], &problem.path.0].concat());
            LocatedProblem {
                range: positions.find(&path, problem.target),
                problem,
            }
        }));
        let warnings: Vec<_> = warnings
            .into_iter()
            .filter(|found| !has_error(&located, &found.problem.path))
            .collect();
        located.extend(warnings);
        located
    }
}

fn check_spec(
    object: &Value,
    environment: Environment,
    problems: &mut Problems,
) -> Option<Checked> {
    let spec = Payload::of(&object["spec"]);
    match object["kind"].as_str().unwrap_or_default() {
        WorkflowSpec::KIND => WorkflowSpec::review(&spec, problems).map(Checked::Workflow),
        TemplateSpec::KIND => TemplateSpec::review(&spec, problems).map(Checked::Template),
        ScheduleSpec::KIND => ScheduleSpec::review(&spec, problems).map(Checked::Schedule),
        QueueSpec::KIND => {
            let queue = QueueSpec::review(&spec, problems)?;
            if environment == Environment::Cluster {
                let name = object["metadata"]["name"].as_str().unwrap_or_default();
                queue
                    .cluster_problems(name)
                    .into_iter()
                    .for_each(|problem| problems.push(problem));
            }
            Some(Checked::Queue(queue))
        }
        other => {
            let message = format!(
                "expected one of {}{}",
                KINDS.join(", "),
                suggestion(other, KINDS)
            );
            problems.add(&FieldPath::of("kind"), message);
            None
        }
    }
}
