//! Checks the fields that are Kubernetes' own, which our schemas leave open.

use k8s_openapi::api::core::v1::{EnvVarSource, PodTemplateSpec, ResourceRequirements};
use pawl_core::check::{FieldPath, Problem, Problems, without_nulls};
use pawl_core::definition::Pod;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use serde_path_to_error::Segment;

/// What the API server would find wrong with a resource's `metadata`.
pub fn check_metadata(metadata: &Value) -> Vec<Problem> {
    let (path, mut problems) = (FieldPath::of("metadata"), Problems::default());
    check::<kube::api::ObjectMeta>(metadata, &path, &mut problems);
    let is_label = |label: &str| {
        !label.is_empty()
            && label.trim_matches('-') == label
            && label.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
    };
    match &metadata["name"] {
        Value::Null => problems.add(&path.field("name"), "is required"),
        Value::String(name) if name.len() > 253 || !name.split('.').all(is_label) => {
            problems.add(
                &path.field("name"),
                "use up to 253 lower-case letters, digits, `-` and `.`, with a letter or digit at each end",
            );
        }
        _ => {}
    }
    problems.into_vec()
}

pub(crate) fn check_pod(pod: &Pod, path: &FieldPath, problems: &mut Problems) {
    check::<PodTemplateSpec>(&json!(pod.pod_template), &path.field("podTemplate"), problems);
    check::<ResourceRequirements>(&json!(pod.resources), &path.field("resources"), problems);
    for (i, variable) in pod.env.iter().flatten().enumerate() {
        check::<EnvVarSource>(&json!(variable.value_from), &path.field("env").index(i).field("valueFrom"), problems);
    }
}

/// Reports where `value`, if it is given, is not a `T`.
pub(crate) fn check<T: DeserializeOwned + Serialize>(value: &Value, path: &FieldPath, problems: &mut Problems) {
    let value = without_nulls(value);
    match serde_path_to_error::deserialize::<_, Option<T>>(&value) {
        Ok(known) => report_dropped(&value, &json!(known), path, problems),
        Err(error) => {
            let within = error.path().iter().fold(path.clone(), |path, segment| match segment {
                Segment::Seq { index } => path.index(*index),
                Segment::Map { key } => path.field(key),
                Segment::Enum { .. } | Segment::Unknown => path,
            });
            problems.add(&within, pawl_protocol::clipped(&error.inner().to_string(), 200));
        }
    }
}

/// Kubernetes' types ignore fields that they do not know, so those are the ones that a round trip loses.
fn report_dropped(given: &Value, known: &Value, path: &FieldPath, problems: &mut Problems) {
    match given {
        Value::Array(list) => {
            list.iter().enumerate().for_each(|(i, item)| report_dropped(item, &known[i], &path.index(i), problems))
        }
        Value::Object(map) => {
            for (key, value) in map {
                match known.get(key) {
                    Some(known) => report_dropped(value, known, &path.field(key), problems),
                    None => {
                        problems.add(&path.field(key), format!("unknown field `{}`", pawl_protocol::clipped(key, 64)))
                    }
                }
            }
        }
        _ => {}
    }
}
