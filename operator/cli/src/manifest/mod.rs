//! Reads files as kubectl does, and checks the Pawl resources in them.

mod documents;
mod input;
mod positions;
mod references;
mod render;
mod resource;
mod scalars;
mod syntax;
#[cfg(test)]
mod tests;
mod yaml;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use pawl_core::check::FieldPath;
use pawl_crds::Spec;
use pawl_crds::workflow::{self, CheckedWorkflow, WorkflowSpec};
use pawl_protocol::{Labels, Payload};
use serde_json::Value;

use self::documents::Source;
use self::references::Definitions;
use self::render::Diagnostics;
use self::resource::Resource;
pub(crate) use self::resource::{Checked, Environment};
use self::yaml::Document;
use crate::error::bad_input;
use crate::terminal::print::note;

/// Resources that have no problems.
#[derive(Default)]
pub(crate) struct Manifests(pub Vec<Manifest>);

pub(crate) struct Manifest {
    pub kind: String,
    pub name: String,
    pub object: Value,
    pub checked: Checked,
}

impl Manifest {
    pub(crate) fn labels(&self) -> Labels {
        serde_json::from_value(self.object["metadata"]["labels"].clone()).unwrap_or_default()
    }

    pub(crate) fn namespace_or<'a>(&'a self, default: &'a str) -> &'a str {
        self.object["metadata"]["namespace"]
            .as_str()
            .unwrap_or(default)
    }
}

impl Manifests {
    /// Reads `paths`, and gives each Workflow the `input`. Prints every problem, and fails if any
    /// is an error.
    pub(crate) fn read(
        paths: &[PathBuf],
        input: Option<Payload>,
        environment: Environment,
    ) -> Result<Self> {
        let input = input
            .as_ref()
            .map(input::for_spec)
            .transpose()
            .map_err(|why| bad_input(format!("--input: {why}")))?;
        let sources = files(paths)?
            .iter()
            .map(|path| Source::read(path))
            .collect::<Result<Vec<_>>>()?;
        let mut diagnostics = Diagnostics::default();
        let mut resources = Vec::new();
        let mut documents = Vec::new();
        for source in &sources {
            let parsed = source
                .documents()
                .map_err(|error| diagnostics.add_parse_error(source, &error));
            for Document {
                value,
                positions,
                problems: yaml_problems,
            } in parsed.unwrap_or_default()
            {
                let first = resources.len();
                for (at, mut object) in resource::find(FieldPath::default(), value) {
                    let takes_input =
                        object["kind"] == WorkflowSpec::KIND && object["spec"].is_object();
                    if let Some(input) = input.as_ref().filter(|_| takes_input) {
                        object["spec"]["input"] = input.clone();
                    }
                    resources.push(Resource::check(at, object, environment));
                }
                if first < resources.len() {
                    documents.push((source, positions, yaml_problems, first..resources.len()));
                }
            }
        }
        check_together(&mut resources);
        for (source, positions, yaml_problems, held) in documents {
            for resource in &mut resources[held] {
                diagnostics.add(source, resource.locate_problems(&positions, &yaml_problems));
            }
        }
        diagnostics.finish()?;
        let manifests = resources.into_iter().filter_map(|resource| {
            let kind = resource.kind().to_owned();
            let name = resource.name().to_owned();
            Some(Manifest {
                kind,
                name,
                object: resource.object,
                checked: resource.checked?,
            })
        });
        let manifests = Self(manifests.collect());
        manifests.unknown_activities().for_each(note);
        Ok(manifests)
    }

    /// Returns a warning for each activity that its queue lacks. Only queues that are in the files
    /// and list their `activities` are checked.
    fn unknown_activities(&self) -> impl Iterator<Item = String> {
        let queues = self
            .0
            .iter()
            .filter_map(|manifest| match &manifest.checked {
                Checked::Queue(queue) => Some((
                    (manifest.namespace_or(""), manifest.name.clone()),
                    &queue.worker.activities,
                )),
                _ => None,
            });
        let queues: BTreeMap<_, _> = queues
            .filter(|(_, activities)| !activities.is_empty())
            .collect();
        let plans = self
            .0
            .iter()
            .filter_map(|manifest| match &manifest.checked {
                Checked::Template(plan)
                | Checked::Workflow(CheckedWorkflow {
                    source: workflow::Source::Inline(plan),
                    ..
                }) => Some((manifest, plan)),
                _ => None,
            });
        let activities = plans.flat_map(|(manifest, plan)| {
            plan.activities().map(move |activity| (manifest, activity))
        });
        activities.filter_map(move |(manifest, (step, queue, activity))| {
            let is_unknown = !queues
                .get(&(manifest.namespace_or(""), queue.clone()))?
                .contains_key(&activity);
            is_unknown.then(|| {
                format!(
                    "warning: {}, step {step}: queue {queue} has no activity of type {activity:?}",
                    manifest.name
                )
            })
        })
    }

    pub(crate) fn workflows(&self) -> impl Iterator<Item = (&Manifest, &CheckedWorkflow)> {
        self.0
            .iter()
            .filter_map(|manifest| match &manifest.checked {
                Checked::Workflow(workflow) => Some((manifest, workflow)),
                _ => None,
            })
    }

    pub(crate) fn only_workflow(&self) -> Result<(&Manifest, &CheckedWorkflow)> {
        match self.workflows().collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => Err(bad_input("the files hold no Workflow to run")),
            ref several => Err(bad_input(format!(
                "the files hold {} Workflows, and `run` follows one",
                several.len()
            ))),
        }
    }
}

/// Adds the problems that show only when `resources` are compared with each other.
fn check_together(resources: &mut [Resource]) {
    let mut namespaces = BTreeMap::<String, Definitions>::new();
    let mut seen = BTreeSet::new();
    for resource in resources.iter_mut() {
        namespaces
            .entry(resource.namespace().to_owned())
            .or_default()
            .add(&resource.object, &resource.references);
        let identity = [resource.kind(), resource.namespace(), resource.name()].map(str::to_owned);
        if resource.checked.is_some() && !resource.name().is_empty() && !seen.insert(identity) {
            let message = format!("another {} has this name", resource.kind());
            resource
                .problems
                .add(&FieldPath::of("metadata").field("name"), message);
        }
    }
    for resource in resources {
        let definitions = &namespaces[resource.namespace()];
        for problem in resource
            .references
            .iter()
            .flat_map(|(path, reference)| definitions.check(path, reference))
        {
            resource.problems.push(problem);
        }
    }
}

/// Returns `paths`, with each folder replaced by the manifests in it and its subfolders.
fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_manifest = |path: &Path| {
        path.extension().is_some_and(|extension| {
            ["yaml", "yml", "json"]
                .iter()
                .any(|known| extension == *known)
        })
    };
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push(path.clone());
            continue;
        }
        let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        }) {
            let entry = entry.map_err(|why| bad_input(why.to_string()))?;
            found.extend(
                (entry.path().is_file() && is_manifest(entry.path())).then(|| entry.into_path()),
            );
        }
    }
    Ok(found)
}
