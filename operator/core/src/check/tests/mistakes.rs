//! Definitions that are well formed, but would not do what they seem to.

use serde_json::{Value, json};

use crate::check::Severity::{self, Error, Warning};
use crate::check::{FieldPath, InputSchema, Problems, WrittenInput};
use crate::fixtures::review_yaml;

#[track_caller]
fn assert_found(yaml: &str, expected: Option<(Severity, &str)>) {
    let found = review_yaml(yaml);
    let is_expected = match (&found[..], expected) {
        ([only], Some((severity, phrase))) => {
            only.severity == severity && only.to_string().contains(phrase)
        }
        (found, expected) => found.is_empty() && expected.is_none(),
    };
    assert!(is_expected, "{yaml}\n{found:#?}");
}

fn with_pod(field: &str, value: Value) -> String {
    let mut pod = json!({"image": "i", field: value});
    if field == "env" {
        pod["script"] = "true".into();
    }
    json!({"steps": [{"name": "a", "pod": pod}]})
        .to_string()
        .replace('\u{feff}', "\\ufeff")
}

#[test]
fn a_script_must_run_as_it_looks() {
    for (script, expected) in [
        ("#!/bin/sh\r\necho 7\r\n", Some((Error, "carriage returns"))),
        ("echo a\necho b\r\n", Some((Error, "carriage returns"))),
        (
            "#!/usr/bin/python3\rprint(1)",
            Some((Error, "carriage returns")),
        ),
        (
            "cat <<END\nGET /\r\nEND\n",
            Some((Warning, "carriage returns")),
        ),
        ("\u{feff}#!/bin/sh\necho", Some((Error, "byte-order mark"))),
        (
            "\n#!/usr/bin/env python3\nprint(1)",
            Some((Error, "first two characters")),
        ),
        (
            "# A note.\n #!/bin/bash\necho",
            Some((Error, "first two characters")),
        ),
        ("\n#!/bin/sh\necho", Some((Warning, "first two characters"))),
        (
            "#/bin/bash\necho",
            Some((Warning, "does not begin with `#!`")),
        ),
        ("#!/bin/sh echo a echo b", Some((Error, "as one argument"))),
        (
            "#!/usr/bin/env python3 -u\nprint(1)",
            Some((Error, "gives `python3 -u` to /usr/bin/env as one")),
        ),
        (
            "#!/bin/bash -euo pipefail\necho",
            Some((Error, "as one argument")),
        ),
        ("#!\necho", Some((Error, "names no program"))),
        ("# A note. echo a", Some((Warning, "only comments"))),
        ("echo\u{a0}a", Some((Warning, "U+00A0"))),
        ("#!/usr/bin/env -S python3 -u\r\nprint(1)\r\n", None),
        ("echo a \\ \n b", Some((Warning, "does not continue"))),
        ("tr -d '\r'", None),
        ("cat > run <<END\n#!/bin/bash\nEND", None),
    ] {
        assert_found(&with_pod("script", script.into()), expected);
    }
}

#[test]
fn a_command_is_not_a_shell_line() {
    for (command, expected) in [
        (
            json!(["echo hello"]),
            Some((Error, "command[0]: is taken as the name of one program")),
        ),
        (json!([""]), Some((Error, "cannot be empty"))),
        (
            json!(["sh", "-ec", "a\r\nb\r\n"]),
            Some((Error, "command[2]: has carriage returns")),
        ),
        (json!(["/opt/my app/run"]), Some((Warning, "one program"))),
        (
            json!(["echo", "1", ">", "out"]),
            Some((Warning, "command[2]: is passed as it is written")),
        ),
        (
            json!(["echo", "$(NAME)"]),
            Some((Warning, "no shell reads")),
        ),
        (
            json!(["sh", "-c", "echo", "hello"]),
            Some((Warning, "command[3]: is not run")),
        ),
        (
            json!(["sh", "-c", "echo $1 > $PAWL_OUTPUT", "sh", "1"]),
            None,
        ),
        (json!(["awk", "{print $1}"]), None),
    ] {
        assert_found(&with_pod("command", command), expected);
    }
}

#[test]
fn a_variable_is_text_and_is_set_once() {
    for (env, expected) in [
        (
            json!([{"name": "A", "value": 3.1}]),
            Some((Error, "env[0].value: expected a string, got 3.1; quote it")),
        ),
        (
            json!([{"name": "A", "value": false}]),
            Some((Error, "so quote it")),
        ),
        (
            json!([{"name": "A"}, {"name": "A"}]),
            Some((Warning, "env[1].name: an earlier entry")),
        ),
        (
            json!([{"name": "PAWL_OUTPUT", "value": "/out"}]),
            Some((Warning, "Pawl sets this variable")),
        ),
        (
            json!([{"name": "<% input %>"}]),
            Some((Error, "`<%` is not allowed")),
        ),
        (
            json!([{"name": "A", "value": "<% 1 %>"}, {"name": "B", "value": {"size": 1}}]),
            None,
        ),
    ] {
        assert_found(&with_pod("env", env), expected);
    }
}

#[test]
fn an_if_cannot_read_the_loop_beside_it() {
    let alone = |step: &str| format!("steps: [{{name: a, sleep: 0s, {step}}}]");
    let nested = |step: &str| {
        format!(
            "steps: [{{name: outer, forEach: {{in: [0]}}, {}}}]",
            alone(step)
        )
    };
    let on_item = "forEach: {in: [1]}, if: '<% item > 1 %>'";
    let on_index = "repeat: {}, if: '<% index < 3 %>'";
    assert_found(
        &alone(on_item),
        Some((
            Error,
            "has no `item`; to test each item or round, move `if` to a step",
        )),
    );
    assert_found(&alone(on_index), Some((Error, "has no `index`")));
    assert_found(
        &nested("forEach: {in: [1], as: x}, if: '<% x > 1 %>'"),
        Some((Error, "has no `x`")),
    );
    assert_found(
        &nested(on_item),
        Some((Warning, "`item` is the outer loop's")),
    );
    assert_found(
        &nested(on_index),
        Some((Warning, "`index` is the outer loop's")),
    );
    assert_found(
        &nested(on_item).replace("outer,", "outer, mode: Switch,"),
        Some((Warning, "outer loop's")),
    );
    assert_found(
        &nested("forEach: {in: '<% [item] %>', as: x}, if: '<% item > 1 %>'"),
        None,
    );
    assert_found(
        &alone("forEach: {in: [1]}, if: '<% [1].all(item, item > 0) %>'"),
        None,
    );
}

#[test]
fn an_expression_is_refused_where_it_is_not_evaluated() {
    for step in [
        "{name: '<% input %>', sleep: 0s}",
        "{name: a, set: {'<% input %>': 1}}",
        "{name: a, activity: {queue: q, type: t, input: [{deep: {'<% input %>': 1}}]}}",
        "{name: a, sleep: 0s, catch: [{errors: ['<% input %>']}]}",
        "{name: a, sleep: 0s, retry: {except: ['<% input %>']}}",
    ] {
        assert_found(&format!("steps: [{step}]"), Some((Error, "`<%` is not")));
    }
    let default =
        "steps: [{name: a, sleep: 0s}]\ninputSchema: {properties: {at: {default: '<% now %>'}}}";
    assert_found(
        default,
        Some((Warning, "inputSchema.properties.at.default: this is data")),
    );
}

#[test]
fn a_message_names_the_cause() {
    for (expression, phrase) in [
        (
            "[1].all(true)",
            "write `all` as in input.list.all(x, x > 0)",
        ),
        ("cron('@daily')", "takes a line and a time zone"),
        ("[1].map(x, cron(input.line, r'Berlin'))", "not a time zone"),
        ("cron('*/90 * * * *', 'UTC')", "a step of 90 does not fit"),
        ("cron('0 0 30 2 *', input.zone)", "never comes"),
        ("cron('@midnight', 'Berlin')", "not a time zone"),
    ] {
        assert_found(
            &format!("steps: [{{name: a, set: {{x: \"<% {expression} %>\"}}}}]"),
            Some((Error, phrase)),
        );
    }
    let keyword = "steps: [{name: a, sleep: 0s}]\ninputSchema: {properties: {tpye: {requried: \
        [a], x-note: 1}}}";
    assert_found(
        keyword,
        Some((Warning, "tpye.requried: is not a keyword of JSON Schema")),
    );
    assert_found(
        "steps: [{name: a, sleep: 0s, catch: [{}, {errors: [A]}]}]",
        Some((Warning, "catch[1]: is never used")),
    );
    let misspelt = "steps: [{name: a, sleep: 0s}]\ninputSchema: {type: objct}";
    assert_found(
        misspelt,
        Some((Error, "inputSchema.type: \"objct\" is not one of")),
    );
}

const CLOSED: &str = r##"{
    "additionalProperties": false, "required": ["amount"], "patternProperties": {"^x_": {}},
    "properties": {
        "amount": {"type": "integer"}, "size": {"default": 1}, "open": {"properties": {"a": {}}},
        "to": {"anyOf": [{"type": "null"}, {"$ref": "#/$defs/address"}]},
        "stops": {"type": "array", "items": {"$ref": "#/$defs/address"}},
        "both": {"allOf": [{"properties": {"a": {}}}], "unevaluatedProperties": false}
    },
    "$defs": {"address": {"additionalProperties": false,
        "properties": {"city": {"type": "string"}}}}
}"##;

#[test]
fn an_expression_cannot_read_what_a_closed_schema_lacks() {
    for (read, phrase) in [
        (
            "input.amonut",
            Some("allows no `amonut` in `input`; did you mean `amount`?"),
        ),
        ("has(input.amonut)", Some("`amonut`")),
        ("input.?amonut.orValue(0)", Some("`amonut`")),
        ("input.?to.?ctiy.hasValue()", Some("`ctiy` in `input.to`")),
        (
            "[input.?amount.orValue(0), input.to.?city, item.?city.orValue('').size()]",
            None,
        ),
        (
            "input.to.ctiy",
            Some("allows no `ctiy` in `input.to`; did you mean `city`?"),
        ),
        (
            "input.stops[index].town",
            Some("`town` in `input.stops[…]`"),
        ),
        ("item.town", Some("`town` in `input.stops[…]`")),
        ("input[?'amonut']", Some("`amonut`")),
        ("input.stops[0].?town", Some("`town` in `input.stops[…]`")),
        (
            "input.stops.map(stop, stop.town)",
            Some("`town` in `input.stops[…]`"),
        ),
        (
            "input.stops.exists(i, stop, has(stop.town))",
            Some("`town` in `input.stops[…]`"),
        ),
        (
            "input.?stops.orValue([]).filter(stop, true).reverse()[0].town",
            Some("`town` in `input.stops[…]`"),
        ),
        (
            "cel.bind(to, input.to, to.ctiy)",
            Some("`ctiy` in `input.to`"),
        ),
        (
            "['input.?nope', input, input.stops.map(input, input.?city)]",
            None,
        ),
        (
            "[input.?to.orValue({'town': 1}).?town, input.stops.map(stop, {'town': \
             1}).map(stop, stop.town)]",
            None,
        ),
        ("input.both.b", Some("`b` in `input.both`")),
        (
            "[input.amount, input.x_any, input.open.b, input.to.city, item.city, input.both.a, \
             input[item.city]]",
            None,
        ),
    ] {
        let step = json!({
            "name": "a",
            "forEach": {"in": "<% input.stops %>"},
            "set": {"x": format!("<% {read} %>")},
        });
        assert_found(
            &format!("{{\"inputSchema\": {CLOSED}, \"steps\": [{step}]}}"),
            phrase.map(|phrase| (Error, phrase)),
        );
    }
}

#[test]
fn an_item_has_the_schema_of_the_list_that_it_is_selected_from() {
    for (list, phrase) in [
        ("input['stops']", Some("`town`")),
        ("input.?stops.orValue([])", Some("`town`")),
        (
            "input.stops.filter(stop, has(stop.city)).sortBy(stop, stop.city)",
            Some("`town`"),
        ),
        ("input.stops.map(stop, {'town': stop.city})", None),
    ] {
        let step = json!({
            "name": "a",
            "forEach": {"in": format!("<% {list} %>")},
            "set": {"x": "<% item.town %>"},
        });
        assert_found(
            &format!("{{\"inputSchema\": {CLOSED}, \"steps\": [{step}]}}"),
            phrase.map(|phrase| (Error, phrase)),
        );
    }
}

#[test]
fn a_childs_input_is_checked_as_far_as_it_is_written_out() {
    let path = FieldPath::of("input");
    let schema = InputSchema::new(
        &serde_json::from_str(CLOSED).unwrap(),
        &path,
        &mut Problems::default(),
    )
    .unwrap();
    for (input, phrase) in [
        (json!(null), Some("\"amount\" is a required property")),
        (
            json!({"amount": "<% 1 %>", "wrong": "<% 1 %>"}),
            Some("'wrong'"),
        ),
        (
            json!({"amount": "<% 1 %>", "stops": [{"city": 1}]}),
            Some("input.stops[0].city: 1 is not"),
        ),
        (json!({"amount": ["<% 1 %>"]}), Some("input.amount: ")),
        (
            json!({"amount": "<% 1 %>", "to": "<% null %>", "stops": ["<% input %>"]}),
            None,
        ),
        (json!("<% input %>"), None),
    ] {
        let found: Vec<_> = schema
            .mismatches(&WrittenInput::Template(input), &path)
            .iter()
            .map(ToString::to_string)
            .collect();
        assert!(
            found.len() == phrase.iter().len()
                && found.concat().contains(phrase.unwrap_or_default()),
            "{found:?}"
        );
    }
    assert_eq!(
        schema
            .mismatches(&WrittenInput::Data(json!({"amount": "<% 1 %>"})), &path)
            .len(),
        1
    );
}

#[test]
fn a_literal_that_a_function_can_never_parse_is_refused() {
    for (expression, phrase) in [
        ("duration('1month')", Some("is not a duration")),
        ("duration(5)", Some("does not apply to int")),
        ("timestamp('2030-01-31')", Some("is not a timestamp")),
        ("input.matches('(a')", Some("unclosed group")),
        ("input.exists(x, matches(x, '(?=a)'))", Some("look-ahead")),
        ("timestamp('2030-01-31T09:00:00Z') + duration('5d')", None),
        ("timestamp(1700000000) + duration(input + 's')", None),
        ("'(a'.matches(input) || input.matches('^a{,2}$')", None),
    ] {
        assert_found(
            &format!("steps: [{{name: a, set: {{x: \"<% {expression} %>\"}}}}]"),
            phrase.map(|phrase| (Error, phrase)),
        );
    }
}

#[test]
fn checking_many_costly_patterns_takes_bounded_work() {
    let costly = ["<% input.matches('((a{999}){999}){999}') %>"; 100];
    let before = crate::expr::spent();
    assert_found(
        &json!({"steps": [{"name": "a", "set": {"x": costly.concat()}}]}).to_string(),
        Some((Error, "repeats too much")),
    );
    assert!(crate::expr::spent() - before < 4_000_000);
}
