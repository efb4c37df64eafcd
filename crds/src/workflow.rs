//! `Workflow`.

use std::collections::{BTreeMap, BTreeSet};

use pawl_core::check::{
    FieldPath, Problems, Reference, WrittenInput, forbid_expressions, warn_of_expressions,
    without_nulls,
};
use pawl_core::definition::Definition;
use pawl_core::plan::{Plan, digest};
use pawl_protocol::{Payload, limits};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::object::{Spec, cached_schema};
use crate::template;

/// The fields of a spec that are not part of its definition.
const OWN_FIELDS: [&str; 6] = [
    "template",
    "input",
    "signals",
    "suspend",
    "onChange",
    "readyWhen",
];

/// One run, of a definition given here or of a template.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct WorkflowSpec {
    #[serde(flatten)]
    definition: Definition,
    /// The `WorkflowTemplate` to run, in place of `steps`.
    template: Option<String>,
    /// The run's input. It is data, and is never evaluated.
    input: Option<Value>,
    /// Signals to deliver, each once for this resource.
    signals: Option<Vec<Signal>>,
    /// Pauses the run.
    suspend: Option<bool>,
    /// What an edit of the definition, `template` or `input` does: `Keep` (the default) or `Rerun`.
    on_change: Option<OnChange>,
    /// When the condition `Ready` holds: once the run has `Succeeded` (the default), or as soon as it has `Started`.
    ready_when: Option<ReadyWhen>,
}

/// A signal in a `Workflow`.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Signal {
    /// Unique in the list. A signal is delivered once for each id.
    pub id: String,
    /// The signal's name.
    pub name: String,
    /// Its payload.
    pub payload: Option<Value>,
}

/// What an edit does to a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[allow(missing_docs)]
pub enum OnChange {
    #[default]
    Keep,
    Rerun,
}

/// How far a run must have got for its `Workflow` to be ready.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[allow(missing_docs)]
pub enum ReadyWhen {
    #[default]
    Succeeded,
    Started,
}

/// A `Workflow` that has no problems.
#[derive(Debug)]
pub struct CheckedWorkflow {
    /// What to run.
    pub source: Source,
    /// What to give it.
    pub input: Payload,
    /// A digest of the two, which changes when they are edited.
    pub request: Uuid,
    /// What to signal it.
    pub signals: Vec<Signal>,
    /// Whether to pause it.
    pub suspend: bool,
    /// What to do about an edit.
    pub on_change: OnChange,
    /// When it is ready.
    pub ready_when: ReadyWhen,
}

/// Where a run's definition comes from.
#[derive(Debug)]
pub enum Source {
    /// The resource itself.
    Inline(std::sync::Arc<Plan>),
    /// The template of this name.
    Template(String),
}

/// Where a run stands.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct WorkflowStatus {
    /// `Pending`, `Running`, `Succeeded`, `Failed`, `Cancelled` or `Terminated`.
    pub phase: String,
    /// The id of the run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_id: Option<String>,
    /// The run's output, unless it is over 16 KiB.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<Value>,
    /// Whether the output was too large to show here. `pawl get` has it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub output_omitted: bool,
    /// Why the run did not succeed: its `type`, `message`, `details` and `step`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Value>,
    /// How many top-level steps have ended, of how many.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<String>,
    /// What the run waits for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waiting: Vec<String>,
    /// When the run began.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_at: Option<String>,
    /// When the run ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<String>,
    /// How many signals of each name the run ended without taking.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub unread_signals: BTreeMap<String, usize>,
    /// The undos that gave up.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failed_undos: Vec<String>,
    /// What in the spec has had no effect: an edit under `onChange: Keep`, or a signal that came too late.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub not_applied: Vec<String>,
    /// True if the spec was edited under `onChange: Keep`, so that it no longer describes the run.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub edit_ignored: bool,
}

impl Spec for WorkflowSpec {
    const KIND: &str = "Workflow";
    const PLURAL: &str = "workflows";
    const SHORT: &str = "pwf";
    const COLUMNS: &[(&str, &str, &str)] = &[
        ("Phase", "string", ".status.phase"),
        ("Progress", "string", ".status.progress"),
        crate::status::MESSAGE_COLUMN,
    ];
    type Status = WorkflowStatus;
    type Checked = CheckedWorkflow;

    cached_schema!();

    fn rules(
        self,
        source: &Value,
        path: &FieldPath,
        problems: &mut Problems,
    ) -> Option<CheckedWorkflow> {
        let signals = self.signals.unwrap_or_default();
        check_signals(&signals, &path.field("signals"), problems);
        for field in ["input", "signals"] {
            warn_of_expressions(&source[field], &path.field(field), problems);
        }

        let given = source
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| !OWN_FIELDS.contains(&key.as_str()));
        let definition = without_nulls(&given.map(|(key, value)| (key, value.clone())).collect());
        let input = Payload::of(&self.input);
        // Client-side apply drops nulls and server-side apply keeps them, which is no edit.
        let comparable = Payload::of(&(
            &definition,
            &self.template,
            self.input.as_ref().map(without_nulls),
        ));
        let request = digest(&[comparable.text().as_bytes()]);

        let source = match self.template {
            Some(name) => {
                let advice = "only a `workflow` step can compute the name of its template";
                forbid_expressions(&json!(name), &path.field("template"), advice, problems);
                problems.refer(
                    path,
                    Reference::Starts(name.clone(), WrittenInput::Data(json!(self.input))),
                );
                problems.note(
                    &path.field("template"),
                    limits::check_name("template name", &name),
                );
                for field in definition
                    .as_object()
                    .into_iter()
                    .flat_map(|map| map.keys())
                    .filter(|key| Self::schema()["properties"].get(key).is_some())
                {
                    problems.add(
                        &path.field(field),
                        "belongs in the template, as this Workflow has `template`",
                    );
                }
                Source::Template(name)
            }
            None => {
                let plan = template::plan(&self.definition, &definition, path, problems)?;
                for problem in plan
                    .admit(input.clone(), &path.field("input"))
                    .err()
                    .unwrap_or_default()
                {
                    problems.add(&problem.path, problem.message);
                }
                Source::Inline(plan)
            }
        };
        let suspend = self.suspend.unwrap_or_default();
        let on_change = self.on_change.unwrap_or_default();
        let ready_when = self.ready_when.unwrap_or_default();
        Some(CheckedWorkflow {
            source,
            input,
            request,
            signals,
            suspend,
            on_change,
            ready_when,
        })
    }
}

fn check_signals(signals: &[Signal], path: &FieldPath, problems: &mut Problems) {
    let mut ids = BTreeSet::new();
    for (i, signal) in signals.iter().enumerate() {
        problems.note(
            &path.index(i).field("name"),
            limits::check_name("signal name", &signal.name),
        );
        if !ids.insert(&signal.id) {
            problems.add(&path.index(i).field("id"), "another signal has this id");
        }
        if Payload::of(&signal.payload).size() > limits::PAYLOAD {
            problems.add(
                &path.index(i).field("payload"),
                limits::over_payload("the signal"),
            );
        }
    }
}
