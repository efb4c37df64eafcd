mod mistakes;

use pawl_protocol::Payload;
use serde_json::json;

use super::{FieldPath, Problem};
use crate::fixtures::{check_value, check_yaml};

#[track_caller]
fn assert_problems(yaml: &str, expected: &[&str]) {
    let found = check_yaml(yaml).err().unwrap_or_default();
    let matches = found.len() == expected.len()
        && found
            .iter()
            .zip(expected)
            .all(|(found, expected)| found.starts_with(expected));
    assert!(matches, "found {found:#?}");
}

#[test]
fn every_problem_is_reported_once_with_its_path() {
    assert_problems(
        r#"
        steps:
        - {name: a, activty: {queue: q, type: t}}
        - {name: a, sleep: 5}
        - {name: c, activity: {queue: q, inpt: 1}, retry: {maxAttempts: many}}
        - {name: d, sleep: 1s, set: {x: 1}, if: "input.go"}
        - {name: e, pod: {image: i, script: "echo <% input %>"}}
        - 7
        - {name: g, mode: Paralel, steps: []}
        "#,
        &[
            "steps[0].activty: unknown field `activty`; did you mean `activity`?",
            "steps[1].name: another step is named `a`",
            "steps[1].sleep: \"5\" is not a duration",
            "steps[2].activity.inpt: unknown field `inpt`; did you mean `input`?",
            "steps[2].activity.type: is required",
            "steps[2].retry.maxAttempts: expected a whole number from 0 or an expression",
            "steps[3]: has sleep and set, but",
            "steps[3].if: expected true, false or an expression",
            "steps[4].pod.script: `<%` is not allowed here; pass the value in `env`",
            "steps[5]: expected a map, got 7",
            "steps[6].mode: expected one of Sequence, Parallel, Race, Switch, got \"Paralel\"; \
             did you mean `Parallel`?",
        ],
    );
}

#[test]
fn names_in_expressions_must_resolve() {
    assert_problems(
        r#"
        steps:
        - {name: build-image, sleep: 1s}
        - name: use
          set:
            a: "<% steps.build-image.output %>"
            b: "<% steps['build-imag'].output %>"
            c: "<% inptu.x %>"
            d: "<% tojson(1) %>"
            e: "<% steps['build-image'].outptu %>"
            f: "<% error.type %> <% item %>"
            g: "<% vars.nope %>"
            h: "<% 1 + %>"
            i: "<% 1"
        "#,
        &[
            "steps[1].set.a: `steps.build-image` is read as a subtraction; write \
             steps['build-image']",
            "steps[1].set.b: no step is named `build-imag`; did you mean `build-image`?",
            "steps[1].set.c: unknown name `inptu`; did you mean `input`?",
            "steps[1].set.d: unknown function `tojson`; did you mean `toJson`?",
            "steps[1].set.e: a step has no `outptu`",
            "steps[1].set.f: `error` is in scope only in",
            "steps[1].set.f: unknown name `item`",
            "steps[1].set.g: no `set` writes `vars.nope`",
            "steps[1].set.h: cannot parse",
            "steps[1].set.i: `<%` has no `%>`",
        ],
    );
}

#[test]
fn a_step_cannot_be_read_before_it_can_have_finished() {
    assert_problems(
        r#"
        steps:
        - {name: a, set: {later: "<% steps.b.output %>", own: "<% steps.a.output %>",
            key: "<% steps.a.key %>"}}
        - name: b
          mode: Parallel
          steps:
          - {name: p, sleep: 1s}
          - {name: q, needs: [p], sleep: 1s}
          - {name: r, needs: [q], set: {fine: "<% steps.p.output %>"}}
          - {name: s, set: {early: "<% steps.p.output %>"}}
        - name: c
          forEach: {in: [1], until: "<% steps.inner.output == steps.c.output %>"}
          steps: [{name: inner, sleep: 1s}]
        - {name: d, set: {inside: "<% steps.inner.output %>",
            fine: "<% [steps.c.output, steps.r.phase] %>"}}
        "#,
        &[
            "steps[0].set.later: step `b` cannot have finished",
            "steps[0].set.own: step `a` cannot have finished",
            "steps[1].steps[3].set.early: step `p` cannot have finished when this is read; list \
             it in `needs`",
            "steps[3].set.inside: step `inner` is inside a loop; outside it, only the loop `c`",
        ],
    );
}

#[test]
fn needs_must_name_siblings_and_form_no_cycle() {
    assert_problems(
        r#"
        steps:
        - name: g
          mode: Parallel
          steps:
          - {name: a, needs: [b], sleep: 1s}
          - {name: b, needs: [a, bb], sleep: 1s}
        - {name: c, needs: [g], activity: {queue: q, type: t, atMostOnce: true}, retry: {}}
        "#,
        &[
            "steps[0].steps[0].needs: these steps form a cycle: a needs b needs a",
            "steps[0].steps[1].needs[1]: no sibling is named `bb`",
            "steps[1].needs: `needs` works only in",
            "steps[1].retry: `retry` would run an `atMostOnce` step again",
        ],
    );
}

#[test]
fn null_means_absent() {
    assert_problems(
        "steps: [{name: a, sleep: 1s, retry: null, if: null}]\ntimeout: null",
        &[],
    );
}

#[test]
fn steps_nest_32_deep_and_no_deeper() {
    let nested = |depth: usize| {
        let leaf = json!([{"name": "leaf", "sleep": "1s"}]);
        let wrap = |inner, i| json!([{"name": format!("g{i}"), "steps": inner}]);
        json!({"steps": (1..depth).fold(leaf, wrap)})
    };
    assert!(check_value(nested(32)).is_ok());
    assert!(
        check_value(nested(33)).unwrap_err()[0].ends_with("over the limit of 32 levels of nesting")
    );
}

#[test]
fn an_input_schema_fills_in_defaults_and_names_what_does_not_fit() {
    let plan = check_yaml(
        r##"
        steps: [{name: a, sleep: 1s}]
        inputSchema:
          type: object
          required: [size]
          properties: {size: {type: integer, default: 2}, to: {$ref: "#/$defs/address"}}
          $defs: {address: {properties: {country: {type: string, default: DE}}}}
        "##,
    )
    .unwrap();
    let admit = |input| {
        plan.admit(Payload::of(&input), &FieldPath::of("input"))
            .map_err(|problems| Problem::join(&problems))
    };
    assert_eq!(admit(json!(null)).unwrap().text(), r#"{"size":2}"#);
    assert_eq!(
        admit(json!({"to": {}})).unwrap().text(),
        r#"{"size":2,"to":{"country":"DE"}}"#
    );
    assert_eq!(
        admit(json!({"to": {"country": 1}})).unwrap_err(),
        r#"input.to.country: 1 is not of type "string""#
    );
}

#[test]
fn an_input_schema_cannot_be_malformed_recursive_or_remote() {
    for (schema, problem) in [
        ("{type: objct}", "inputSchema.type: "),
        (
            "{items: {$ref: '#'}}",
            "inputSchema: with its `$ref`s followed",
        ),
        (
            "{$ref: 'http://127.0.0.1/s.json'}",
            "inputSchema: \"http://127.0.0.1/s.json\" is not a place in this schema",
        ),
    ] {
        assert_problems(
            &format!("steps: [{{name: a, sleep: 1s}}]\ninputSchema: {schema}"),
            &[problem],
        );
    }
}

#[test]
fn at_most_once_cannot_be_anywhere_under_a_retry() {
    let once = "activity: {queue: q, type: t, atMostOnce: true}";
    assert_problems(
        &format!("steps: [{{name: g, retry: {{}}, steps: [{{name: a, {once}}}]}}]"),
        &["steps[0].retry: `retry` would"],
    );
    assert_problems(
        &format!(
            "steps: [{{name: a, {once}, compensate: {{workflow: {{template: t}}}}}}, {{name: b, \
             sleep: 1s, retry: {{}}}}]"
        ),
        &[],
    );
}
