//! Checks references between resources, where both resources are in the files.

use std::collections::{BTreeMap, BTreeSet};

use pawl_core::check::{FieldPath, InputSchema, Problem, Problems, Reference, closest};
use pawl_crds::Spec;
use pawl_crds::queue::QueueSpec;
use pawl_crds::template::TemplateSpec;
use pawl_protocol::error_type;
use serde_json::Value;

/// The names that the resources of one namespace define, including resources that have problems.
#[derive(Default)]
pub(super) struct Definitions {
    templates: BTreeMap<String, Option<InputSchema>>,
    queues: BTreeSet<String>,
    raised: BTreeSet<String>,
}

impl Definitions {
    pub(super) fn add(&mut self, object: &Value, references: &[(FieldPath, Reference)]) {
        let name = object["metadata"]["name"]
            .as_str()
            .unwrap_or_default()
            .to_owned();
        if object["kind"] == TemplateSpec::KIND {
            // The template's own check reports what is wrong with its schema.
            let compile =
                |schema| InputSchema::new(schema, &FieldPath::default(), &mut Problems::default());
            self.templates.insert(
                name,
                object["spec"]["inputSchema"].as_object().and_then(compile),
            );
        } else if object["kind"] == QueueSpec::KIND {
            self.queues.insert(name);
        }
        for (_, reference) in references {
            if let Reference::Raises(kind) = reference {
                self.raised.insert(kind.clone());
            }
        }
    }

    /// Returns the problems of the `reference` at `path`. A name may be defined elsewhere, so a
    /// near miss is only a warning.
    pub(super) fn check(&self, path: &FieldPath, reference: &Reference) -> Vec<Problem> {
        let near_miss = |path: &FieldPath, what: &str, name: &str, known: Vec<&str>| {
            let meant = closest(name, known.iter().copied()).filter(|_| !known.contains(&name));
            let message = meant.map(|meant| format!("{what} `{name}`; did you mean `{meant}`?"));
            Vec::from_iter(message.map(|message| Problem::warning(path, message)))
        };
        match reference {
            Reference::Starts(name, input) => match self.templates.get(name) {
                Some(schema) => {
                    let misfits = schema
                        .iter()
                        .flat_map(|schema| schema.mismatches(input, &path.field("input")));
                    let explain = |found: Problem| Problem {
                        message: format!(
                            "does not fit the `inputSchema` of `{name}`: {}",
                            found.message
                        ),
                        ..found
                    };
                    misfits.map(explain).collect()
                }
                None => {
                    let known = self.templates.keys().map(String::as_str).collect();
                    near_miss(
                        &path.field("template"),
                        "the files have no template",
                        name,
                        known,
                    )
                }
            },
            Reference::Queue(name) => near_miss(
                path,
                "the files have no queue",
                name,
                self.queues.iter().map(String::as_str).collect(),
            ),
            Reference::Matches(kind) => {
                let known = self
                    .raised
                    .iter()
                    .map(String::as_str)
                    .chain(error_type::ALL)
                    .collect();
                near_miss(path, "neither Pawl nor a `fail` step raises", kind, known)
            }
            Reference::Raises(_) => Vec::new(),
        }
    }
}
