//! The `Workflow` resource.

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

/// One run, either of a definition that is written here or of a template.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct WorkflowSpec {
    #[serde(flatten)]
    definition: Definition,
    /// The `WorkflowTemplate` to run, in place of `steps`.
    template: Option<String>,
    /// The run's input. The input is data, so expressions in it are not evaluated.
    input: Option<Value>,
    /// The signals to send to the run. Each signal is delivered once for this resource.
    signals: Option<Vec<Signal>>,
    /// If true, the run is paused.
    suspend: Option<bool>,
    /// The effect of editing the definition, `template` or `input`: `Keep` (the default) or
    /// `Rerun`.
    on_change: Option<OnChange>,
    /// The point at which the condition `Ready` becomes true: once the run has `Succeeded` (the
    /// default), or as soon as it has `Started`.
    ready_when: Option<ReadyWhen>,
}

/// A signal in a `Workflow`.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Signal {
    /// An id that is unique in the list. A signal is delivered once for each id.
    pub id: String,
    /// The signal's name.
    pub name: String,
    /// The signal's payload.
    pub payload: Option<Value>,
}

/// The effect that an edit has on a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[allow(missing_docs)]
pub enum OnChange {
    #[default]
    Keep,
    Rerun,
}

/// The point at which a `Workflow` becomes ready.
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
    /// The definition or the template to run.
    pub source: Source,
    /// The run's input.
    pub input: Payload,
    /// A digest of the source and the input, which changes when either is edited.
    pub request: Uuid,
    /// The signals to deliver.
    pub signals: Vec<Signal>,
    /// True if the run is to be paused.
    pub suspend: bool,
    /// The effect of an edit.
    pub on_change: OnChange,
    /// The point at which the resource becomes ready.
    pub ready_when: ReadyWhen,
}

/// The source of a run's definition.
#[derive(Debug)]
pub enum Source {
    /// The definition is written in the resource.
    Inline(std::sync::Arc<Plan>),
    /// The template of this name.
    Template(String),
}

/// The state of a run.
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
    /// True if the output is too large to show here. `pawl get` shows the whole output.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub output_omitted: bool,
    /// The error of a run that did not succeed, with its `type`, `message`, `details` and `step`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Value>,
    /// The number of top-level steps that have ended, and their total.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<String>,
    /// The things that the run is waiting for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waiting: Vec<String>,
    /// The time at which the run started.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_at: Option<String>,
    /// The time at which the run ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<String>,
    /// The number of signals of each name that were still unread when the run ended.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub unread_signals: BTreeMap<String, usize>,
    /// The errors of the compensations that gave up.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failed_undos: Vec<String>,
    /// The parts of the spec that have had no effect: an edit under `onChange: Keep`, or a signal
    /// that came too late.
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
        // Client-side apply drops nulls and server-side apply keeps them, which must not count as
        // an edit.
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
