//! The values that pass between steps.

use super::*;

const LOOP: &str = r#"
    steps:
    - name: each
      forEach: {in: "<% input %>"}
      activity: {queue: q, type: a, input: "<% item %>"}
    "#;

fn start_with(yaml: &str, input: &str) -> World {
    World::start(
        check_yaml(yaml).unwrap(),
        Payload::parse(input.as_bytes()).unwrap(),
    )
}

#[test]
fn an_item_keeps_the_text_of_its_numbers() {
    let item = r#"{"id":123456789012345678901234,"price":20.00,"rate":1234567.123456789012345}"#;
    let mut world = start_with(LOOP, &format!("[1, {item}]"));
    assert_eq!(world.pass("a").crash().lease("a").input.text(), item);
}

#[test]
fn the_key_of_an_item_depends_on_every_digit_of_an_id_but_not_on_spelling() {
    let key = |input| start_with(LOOP, input).lease("a").idempotency_key;
    assert_ne!(
        key("[123456789012345678901234]"),
        key("[123456789012345678901235]")
    );
    assert_eq!(
        key(r#"[{"a": 20.50, "b": 1}]"#),
        key(r#"[{"b":1,"a":20.5}]"#)
    );
}

#[test]
fn a_stored_list_with_rounded_items_replays_to_the_same_items_and_keys() {
    let world = start_with(
        LOOP,
        r#"[{"price": 20.50, "id": 123456789012345678901234}]"#,
    );
    let history = serde_json::to_string(&world.history)
        .unwrap()
        .replace("ExactList", "List");
    let mut state = State::default();
    for entry in serde_json::from_str::<Vec<Entry>>(&history).unwrap() {
        entry
            .events
            .iter()
            .for_each(|event| state.replay(&world.run.plan, entry.at, event));
    }
    let round = state
        .frames
        .values()
        .find(|frame| frame.locals.names.contains_key("item"))
        .unwrap();
    let item = r#"{"id":1.2345678901234569e+23,"price":20.5}"#;
    assert_eq!(round.locals.names["item"].text(), item);
    let outer = state.frame(round.parent.unwrap()).key;
    assert_eq!(
        round.key,
        crate::plan::digest(&[outer.as_bytes(), &0u64.to_le_bytes(), item.as_bytes()])
    );
}

#[test]
fn a_plan_that_was_stored_with_rounded_items_lists_them_in_the_same_way_when_it_retries() {
    let input = r#"{"list": [{"price": 20.00, "id": 123456789012345678901234}]}"#;
    for (list, item) in [
        (
            r#""<% input.list %>""#,
            r#"{"id":1.2345678901234569e+23,"price":20.0}"#,
        ),
        (
            r#""<% input.list.filter(x, true) %>""#,
            r#"{"id":1.2345678901234569e+23,"price":20}"#,
        ),
        (
            r#"[{a: "<% input.list[0].price %>", b: "<% dyn(input.list[0].price) %>"}]"#,
            r#"{"a":20.0,"b":20}"#,
        ),
    ] {
        let each = format!(
            r#"{{name: each, forEach: {{in: {list}}}, activity: {{queue: q, type: a,
                input: "<% item %>"}}}}"#
        );
        let plan = check_yaml(&format!(
            "steps: [{{name: group, retry: {{}}, steps: [{each}]}}]"
        ))
        .unwrap();
        let stored = serde_json::to_string(&plan)
            .unwrap()
            .replace(r#","is_exact":true"#, "");
        let mut world = World::start(
            serde_json::from_str(&stored).unwrap(),
            Payload::parse(input.as_bytes()).unwrap(),
        );
        world.fail("a", "Busy").wait(2);
        assert_eq!(world.lease("a").input.text(), item);
    }
}

#[test]
fn variables_and_items_are_data_and_the_index_is_an_integer() {
    let world = start_with(
        r#"
        steps:
        - {name: a, set: {used: "<% double(input.used) %>", count: "<% 9 %>"}}
        - name: each
          forEach: {in: "<% range(2) %>", concurrency: "<% input.used %>"}
          steps: [{name: b, set: {halves: "<% [item / 2, index / 2] %>"}}]
        output: "<% [vars.used / 10, vars.count / 2, vars.halves] %>"
        "#,
        r#"{"used": 9.0}"#,
    );
    assert_eq!(world.output(), json!([0.9, 4.5, [0.5, 0]]));
}

#[test]
fn a_field_that_is_text_refuses_null() {
    for step in [
        r#"pod: {image: "app:<% input %>", script: x}"#,
        r#"pod: {image: "<% input %>", script: x}"#,
        r#"pod: {image: app, script: x, env: [{name: TAG, value: "<% input %>"}]}"#,
        r#"activity: {queue: "<% input %>", type: a}"#,
        r#"activity: {queue: q, type: "<% input %>"}"#,
        r#"sleep: 1s, lock: {key: "<% input %>"}"#,
        r#"signal: {name: "<% input %>"}"#,
        r#"workflow: {template: t, name: "<% input %>"}"#,
    ] {
        let world = start_with(&format!("steps: [{{name: a, {step}}}]"), "null");
        assert_eq!(
            world.error(),
            (Phase::Failed, "Expression".to_owned()),
            "{step}"
        );
    }
}

#[test]
fn the_output_of_a_skipped_step_has_no_optional_field() {
    let yaml = r#"
        steps: [{name: build, if: false, do: build}]
        output: "<% steps.build.output.?tag.orValue('latest') %>"
        "#;
    assert_eq!(start(yaml).output(), json!("latest"));
}

/// Snapshots store this sum, so a change to the formula would make stored runs fail verification.
#[test]
fn the_stored_input_bytes_count_a_list_a_job_and_a_childs_input() {
    let world = start(
        r#"
        steps:
        - name: both
          mode: Parallel
          steps:
          - {name: a, forEach: {in: [1, 2]}, activity: {queue: q, type: a, input: abc}}
          - {name: b, workflow: {template: t, input: 1234}}
          - {name: c, pod: {image: busybox, script: ls, env: [{name: A, value: xy}]}}
        "#,
    );
    let parts = [
        "[1,2]", r#""abc""#, "1234", "null", "busybox", "xy", "[]", "null",
    ];
    assert_eq!(world.run.state.input_bytes, parts.concat().len());
}
