//! Finds `<%` in the places where it is not evaluated.

use serde_json::Value;

use crate::expr::OPEN;
use crate::problem::{FieldPath, Problem, Problems, Target};

/// Reports each `<%` in the strings and keys of `value`. `advice` says what to do instead.
pub fn forbid_expressions(value: &Value, path: &FieldPath, advice: &str, problems: &mut Problems) {
    each_expression(value, path, &mut |path, target| {
        problems.push(Problem {
            target,
            ..Problem::new(path, format!("`<%` is not allowed here; {advice}"))
        });
        problems.replace(path.clone());
    });
}

/// Warns of each `<%` in `data`, which may be meant as text.
pub fn warn_of_expressions(data: &Value, path: &FieldPath, problems: &mut Problems) {
    each_expression(data, path, &mut |path, target| {
        problems.push(Problem {
            target,
            ..Problem::warning(path, "this is data, so its `<%` is not evaluated")
        });
    });
}

/// Reports each `<%` in the keys of `value`, whose strings are evaluated.
pub(super) fn forbid_expressions_in_keys(value: &Value, path: &FieldPath, problems: &mut Problems) {
    each_expression(value, path, &mut |path, target| {
        if target == Target::Key {
            let message = "`<%` is not evaluated in a key; make the whole map an expression, as \
                in \"<% {input.key: 1} %>\"";
            problems.push(Problem::new(path, message).about_key());
        }
    });
}

fn each_expression(value: &Value, path: &FieldPath, found: &mut impl FnMut(&FieldPath, Target)) {
    match value {
        Value::String(text) if text.contains(OPEN) => found(path, Target::Value),
        Value::Array(list) => {
            list.iter()
                .enumerate()
                .for_each(|(i, item)| each_expression(item, &path.index(i), found));
        }
        Value::Object(map) => {
            for (key, item) in map {
                if key.contains(OPEN) {
                    found(&path.field(key), Target::Key);
                }
                each_expression(item, &path.field(key), found);
            }
        }
        _ => {}
    }
}
