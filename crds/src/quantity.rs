//! Checks the quantities in `resources`, such as `500m` and `1Gi`. Kubernetes' Rust types accept
//! any text as a quantity, and the API server would refuse a bad one only when a pod is created.

use pawl_core::check::{FieldPath, Problems};
use pawl_protocol::clipped;
use serde_json::Value;

const SUFFIXES: [&str; 16] = [
    "", "n", "u", "m", "k", "M", "G", "T", "P", "E", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei",
];

/// Checks the quantities in the `resources` and the `podTemplate` of the map at `path`.
pub(crate) fn check_quantities(
    resources: &Value,
    pod_template: &Value,
    path: &FieldPath,
    problems: &mut Problems,
) {
    check_resources(resources, path, problems);
    let spec = &pod_template["spec"];
    let path = path.field("podTemplate").field("spec");
    check_resources(&spec["resources"], &path, problems);
    for list in ["containers", "initContainers"] {
        for (i, container) in spec[list].as_array().into_iter().flatten().enumerate() {
            check_resources(
                &container["resources"],
                &path.field(list).index(i),
                problems,
            );
        }
    }
}

/// Checks the `resources` of the map at `path`. The value of an expression is not known yet.
fn check_resources(resources: &Value, path: &FieldPath, problems: &mut Problems) {
    for bound in ["requests", "limits"] {
        for (name, quantity) in resources[bound].as_object().into_iter().flatten() {
            let text = match quantity {
                Value::String(text) if !text.contains("<%") => text.clone(),
                Value::Number(number) => number.to_string(),
                _ => continue,
            };
            let path = path.field("resources").field(bound).field(name);
            problems.note(&path, check_quantity(text.trim()));
        }
    }
}

fn check_quantity(text: &str) -> Result<(), String> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let suffix = unsigned.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let number = &unsigned[..unsigned.len() - suffix.len()];
    let is_exponent = suffix
        .strip_prefix(['e', 'E'])
        .is_some_and(|exponent| exponent.parse::<i64>().is_ok());
    if text.is_empty()
        || number.matches('.').count() > 1
        || !(SUFFIXES.contains(&suffix) || is_exponent)
    {
        return Err(format!(
            "{:?} is not a quantity such as 500m, 2, 256Mi or 1G",
            clipped(text, 64)
        ));
    }
    if text.starts_with('-') && number.contains(|c| matches!(c, '1'..='9')) {
        return Err("cannot be negative".to_owned());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use pawl_protocol::Payload;
    use serde_json::json;

    use super::*;
    use crate::object::Spec;
    use crate::queue::QueueSpec;
    use crate::template::TemplateSpec;

    fn faulty_paths<S: Spec>(spec: Value) -> Vec<String> {
        let problems = S::check(&Payload::of(&spec)).err().unwrap_or_default();
        problems
            .iter()
            .map(|found| found.path.to_string())
            .collect()
    }

    #[test]
    fn a_quantity_has_the_syntax_of_kubernetes() {
        for text in [
            "2", "0.5", ".5", "500m", "1k", "1G", "1.5Gi", "1e3", "1E", "+1", "-0",
        ] {
            assert_eq!(check_quantity(text), Ok(()), "{text}");
        }
        for text in [
            "", "1GB", "1gi", "1K", "1 Gi", "1,5", "1.2.3", "1e", "-1", "much",
        ] {
            assert!(check_quantity(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_bad_quantity_is_refused_in_a_step_and_in_a_queue() {
        let resources = json!({"limits": {"memory": "1GB", "cpu": "<% input %>"}});
        let pod = json!({"image": "i", "script": "ls", "resources": resources});
        assert_eq!(
            faulty_paths::<TemplateSpec>(json!({"steps": [{"name": "a", "pod": pod}]})),
            ["spec.steps[0].pod.resources.limits.memory"]
        );
        let sidecar = json!({"name": "proxy", "resources": {"requests": {"cpu": "1core"}}});
        let queue = json!({
            "resources": {"requests": {"memory": "1gb", "cpu": "2"}},
            "podTemplate": {"spec": {"containers": [sidecar]}},
        });
        assert_eq!(
            faulty_paths::<QueueSpec>(queue),
            [
                "spec.podTemplate.spec.containers[0].resources.requests.cpu",
                "spec.resources.requests.memory"
            ]
        );
    }
}
