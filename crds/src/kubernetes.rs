//! Checks the fields whose types belong to Kubernetes, which Pawl's schemas leave open.

use k8s_openapi::api::core::v1::{EnvVarSource, PodTemplateSpec, ResourceRequirements};
use pawl_core::check::{FieldPath, PathSegment, Problem, Problems, mismatch, without_nulls};
use pawl_core::definition::Pod;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use serde_path_to_error::Segment;

use crate::quantity::check_quantities;

/// Limit on the values of the wrong type that are reported in one field. Each report costs several
/// readings of the whole field.
const MAX_MISMATCHES: usize = 20;

/// Reports what the API server would find wrong with a resource's `metadata`.
pub fn check_metadata(metadata: &Value, problems: &mut Problems) {
    let path = FieldPath::of("metadata");
    check::<kube::api::ObjectMeta>(metadata, &path, problems);
    for (key, value) in metadata["labels"].as_object().into_iter().flatten() {
        let label = [(key.clone(), value.as_str().unwrap_or_default().to_owned())].into();
        problems.note(
            &path.field("labels").field(key),
            pawl_protocol::check_labels(&label),
        );
    }
    let is_label = |label: &str| {
        !label.is_empty()
            && label.trim_matches('-') == label
            && label
                .chars()
                .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
    };
    match &metadata["name"] {
        Value::Null => problems.add(&path.field("name"), "is required"),
        Value::String(name) if name.len() > 253 || !name.split('.').all(is_label) => {
            problems.add(
                &path.field("name"),
                "use up to 253 lower-case letters, digits, `-` and `.`, with a letter or digit \
                 at each end",
            );
        }
        _ => {}
    }
}

pub(crate) fn check_pod(pod: &Pod, path: &FieldPath, problems: &mut Problems) {
    check::<PodTemplateSpec>(
        &json!(pod.pod_template),
        &path.field("podTemplate"),
        problems,
    );
    check::<ResourceRequirements>(&json!(pod.resources), &path.field("resources"), problems);
    let replaced = [
        ("image", true),
        ("resources", pod.resources.is_some()),
        ("command", true),
        ("args", true),
    ];
    let template = json!(pod.pod_template);
    check_quantities(&json!(pod.resources), &template, path, problems);
    warn_of_replaced(&template, &replaced, path, problems);
    if template["spec"]["restartPolicy"]
        .as_str()
        .is_some_and(|policy| policy != "Never")
    {
        let path = path
            .field("podTemplate")
            .field("spec")
            .field("restartPolicy");
        problems.warn(
            &path,
            "has no effect, as a step's pod never restarts; give the step a `retry`",
        );
    }
    for (i, variable) in pod.env.iter().flatten().enumerate() {
        check::<EnvVarSource>(
            &json!(variable.value_from),
            &path.field("env").index(i).field("valueFrom"),
            problems,
        );
    }
}

/// Warns of the fields of the container `main` that Pawl overwrites in the `podTemplate` of the map
/// at `path`. `fields` pairs each field's name with whether Pawl overwrites that field.
pub(crate) fn warn_of_replaced(
    template: &Value,
    fields: &[(&str, bool)],
    path: &FieldPath,
    problems: &mut Problems,
) {
    let path = path.field("podTemplate").field("spec").field("containers");
    let containers = template["spec"]["containers"]
        .as_array()
        .into_iter()
        .flatten()
        .enumerate();
    for (i, main) in containers.filter(|(_, container)| container["name"] == "main") {
        for (field, _) in fields
            .iter()
            .filter(|(field, is_replaced)| *is_replaced && !main[field].is_null())
        {
            let message = format!(
                "has no effect, as Pawl sets the `{field}` of `main` from the fields beside \
                 `podTemplate`"
            );
            problems.push(Problem::warning(&path.index(i).field(field), message).about_key());
        }
    }
}

/// Reports each place where `value` does not fit the type `T`. A null value is accepted.
///
/// Kubernetes' types stop at their first error, and describe the error in Rust's terms. So this
/// function tries each kind of value in the faulty place. The kind that fits names the expected
/// type, and lets the search go on.
pub(crate) fn check<T: DeserializeOwned + Serialize>(
    value: &Value,
    path: &FieldPath,
    problems: &mut Problems,
) {
    let kinds = [
        ("a string", json!("")),
        ("a whole number", json!(0)),
        ("true or false", json!(true)),
        ("a list", json!([])),
        ("a map", json!({})),
    ];
    let mut value = without_nulls(value);
    for _ in 0..MAX_MISMATCHES {
        let fault = match read::<T>(&value) {
            Ok(known) => return report_dropped(&value, &json!(known), path, problems),
            Err(fault) => fault,
        };
        let given = part(&mut value, &fault)
            .map(Value::take)
            .unwrap_or_default();
        let fitting = kinds.iter().find(|(_, sample)| {
            part(&mut value, &fault)
                .into_iter()
                .for_each(|part| *part = sample.clone());
            read::<T>(&value).err().is_none_or(|next| next != fault)
        });
        let place = FieldPath([&path.0[..], &fault.0].concat());
        let Some((expected, sample)) = fitting else {
            return problems.add(&place, "is not a value that Kubernetes takes here");
        };
        problems.add(&place, mismatch(expected, sample.is_string(), &given));
        problems.replace(place);
    }
}

/// Reads `value` as a `T`, or returns the path of the first part that does not fit.
fn read<T: DeserializeOwned>(value: &Value) -> Result<Option<T>, FieldPath> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        error
            .path()
            .iter()
            .fold(FieldPath::default(), |path, segment| match segment {
                Segment::Seq { index } => path.index(*index),
                Segment::Map { key } => path.field(key),
                Segment::Enum { .. } | Segment::Unknown => path,
            })
    })
}

/// Returns the part of `value` at `path`.
fn part<'a>(value: &'a mut Value, path: &FieldPath) -> Option<&'a mut Value> {
    path.0
        .iter()
        .try_fold(value, |value, segment| match segment {
            PathSegment::Field(name) => value.get_mut(name),
            PathSegment::Index(index) => value.get_mut(index),
        })
}

/// Reports unknown fields. Kubernetes' types ignore them, so they are the fields that a round trip
/// loses.
fn report_dropped(given: &Value, known: &Value, path: &FieldPath, problems: &mut Problems) {
    match given {
        Value::Array(list) => list
            .iter()
            .enumerate()
            .for_each(|(i, item)| report_dropped(item, &known[i], &path.index(i), problems)),
        Value::Object(map) => {
            for (key, value) in map {
                match known.get(key) {
                    Some(known) => report_dropped(value, known, &path.field(key), problems),
                    None => {
                        let message =
                            format!("unknown field `{}`", pawl_protocol::clipped(key, 64));
                        problems.push(Problem::new(&path.field(key), message).about_key());
                    }
                }
            }
        }
        _ => {}
    }
}
