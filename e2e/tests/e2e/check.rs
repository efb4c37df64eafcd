//! `pawl check`.

use std::fs::File;

use pawl_e2e::{command, repository};
use serde_json::json;

use crate::support::*;

fn check(content: impl AsRef<[u8]>) -> CommandOutput {
    let folder = Folder::new();
    folder.write("flow.yaml", content);
    output_of(
        command("pawl")
            .current_dir(folder.path(""))
            .args(["check", "flow.yaml"]),
    )
}

#[test]
fn every_problem_is_shown_with_its_path_line_and_column() {
    let spec = "steps:\n- name: a\n  activty: {queue: q, type: t}\n- name: b\n  sleep: \"<% steps.c.output %>\"\n- name: c\n  pod: {image: i, script: x, podTemplate: {spec: {nodeSelectr: {}}}}";
    let checked = check(workflow("w", spec) + &resource("TaskQueue", "q", "slots: many"));
    checked.failed(
        2,
        &[
            "error: spec.steps[0].activty: unknown field `activty`; did you mean `activity`?\n --> flow.yaml:8:5",
            "spec.steps[1].sleep: step `c` cannot have finished when this is read\n  --> flow.yaml:10:12",
            "spec.steps[2].pod.podTemplate.spec.nodeSelectr: unknown field",
            "spec.slots: expected a whole number",
            "found 4 problems",
        ],
    );
    assert_eq!(checked.stdout, "");
}

#[test]
fn kubectls_traps_are_named() {
    let spec = "input: {n: 1, \"y\": 2}\nsteps:\n- {name: a, set: {x: !important value}}\n- {name: no, sleep: 1s}";
    check(workflow("w", spec)).failed(
        2,
        &[
            "unquoted key `n` into a boolean",
            "takes `!important` for a YAML tag",
            "so quote it",
            "found 3 problems",
        ],
    );
    check(workflow(
        "w",
        "steps:\n- name: a\n  if: <% true ? true : false %>",
    ))
    .failed(2, &["not valid YAML", "flow.yaml:8:", "quote a value"]);
}

#[test]
fn what_yaml_would_change_is_refused_or_warned_of() {
    let with_input = |input: &str| {
        check(workflow(
            "w",
            &format!("steps: [{{name: a, sleep: 0s}}]\ninput:\n  {input}"),
        ))
    };
    for (input, phrase) in [
        (
            "zip: 08540",
            "spec.input.zip: kubectl reads `08540` as 8540; quote it",
        ),
        ("account: 012345670123", "as 1402433619"),
        ("id: 123456789012345678901234", "does not fit in 64 bits"),
        ("3.10: a", "unquoted key `3.10` into a number"),
        ("{a: 1, a: 2}", "written twice"),
        (
            "[&small {size: 1}, {size: 3, <<: *small}]",
            "replace the earlier `size`",
        ),
        (
            "[&a {size: 1}, &b {size: 2}, {<<: *a, <<: *b}]",
            "replace the earlier `size`",
        ),
        ("{url: http://h/?q}", "unquoted `?`"),
        ("cron: */5 * * * *", "quote a value that begins with `*`"),
        ("a:\u{a0}1\n  b: 2", "no-break space"),
        ("a: {{ name }}", "a key must be text"),
    ] {
        with_input(input).failed(2, &[phrase, "found 1 problem"]);
    }
    for (input, phrase) in [
        (
            "[3.9, 3.10]",
            "warning: spec.input[1]: kubectl reads `3.10` as 3.1",
        ),
        ("version: 2.0", "`2.0` as 2"),
        ("country: NO", "`NO` as false"),
        ("phone: +4930123", "as 4930123"),
        ("commit: 12e03", "as 12000"),
        ("agent: 007", "as 7"),
        ("env: [{name: A, value: null}]", "leaves the variable empty"),
        ("channel: #general", "as a comment"),
        ("{text: hello, world}", "a key with no value"),
        ("at: '<% now %>'", "is not evaluated"),
    ] {
        with_input(input).failed(0, &[phrase]);
    }
    let plain = "[1, -2.5, 20.00, 1e-3, True, 1:30, 2030-01-31, '007', !!str 007, {defaultMode: 0644}, {404: a}] # A note.";
    assert_eq!(with_input(plain).stderr, "");

    let json = r#"{"apiVersion": "pawl.dev/v1alpha1", "kind": "TaskQueue", "metadata": {"name": "q"},
        "spec": {"image": "a\/b", "slots": 4.0, "config": {"a": 1, "a": 2}}}"#;
    check(json).failed(
        2,
        &[
            "spec.config.a: this key is written twice",
            "found 1 problem",
        ],
    );
    check(workflow("w", WAITING).replace("spec:", "\t\nspec:"))
        .failed(2, &["a tab in the indentation"]);
    let two = workflow("a", WAITING) + &workflow("b", WAITING).replace("---", "...");
    check(two).failed(
        2,
        &["kubectl ignores a document that does not begin with `---`"],
    );
}

#[test]
fn a_number_in_a_field_that_needs_text_is_only_told_to_be_quoted() {
    let spec =
        "steps: [{name: a, pod: {image: i, command: [sleep, 010], env: [{name: A, value: 0022}]}}]";
    check(workflow("w", spec)).failed(2, &["`010` as 8; quote it\n", "`0022` as 18; quote it\n"]);
}

#[test]
fn an_input_on_the_command_line_is_never_rounded_to_another_id() {
    let file = workflow(
        "w",
        "steps: [{name: a, sleep: 0s}]\noutput: <% input.ids %>",
    );
    let run = |id| {
        output_of(
            Folder::new()
                .run(&file)
                .args(["--input", &format!(r#"{{"ids": [{id}]}}"#)]),
        )
    };
    run("123456789012345678901234").failed(
        2,
        &["--input: a Workflow cannot hold 123456789012345678901234"],
    );
    assert_eq!(run("9223372036854775807").json(), json!([i64::MAX]));
}

#[test]
fn a_script_that_yaml_folds_or_cuts_has_a_warning() {
    let with_script = |script: &str| {
        check(resource(
            "TaskQueue",
            "q",
            &format!("image: i\nactivities:\n  a:\n    script: {script}"),
        ))
    };
    for script in [
        ">\n      echo a\n      echo b",
        "echo a\n      echo b",
        "'echo a\n      echo b'",
    ] {
        with_script(script).failed(
            0,
            &["warning: spec.activities.a.script: YAML joins the lines"],
        );
    }
    with_script("#!/bin/bash\n      echo a").failed(0, &["the `#!` beside `script:` as a comment"]);
    assert!(!with_script("''").stderr.contains("joins"));
    with_script("echo \"a # b\"").failed(0, &["as a comment"]);
    with_script(r#""echo a\r\n""#).failed(2, &["spec.activities.a.script: has carriage returns"]);
    for script in [
        "|\n      echo a\n      echo b",
        ">\n      echo a\n\n      echo b",
        "echo a # A note.",
    ] {
        assert_eq!(with_script(script).stderr, "", "{script}");
    }
}

#[test]
fn a_script_in_a_file_with_crlf_runs_as_in_a_clean_one() {
    let spec = "steps:\n- name: a\n  pod:\n    image: i\n    script: |\n      #!/bin/sh\n      echo 7 > \"$PAWL_OUTPUT\"";
    assert_eq!(
        output_of(&mut Folder::new().run(&workflow("w", spec).replace('\n', "\r\n"))).json(),
        7
    );
}

#[test]
fn a_queues_mistakes_are_named_in_the_users_terms() {
    let spec = "image: i\nenv: [{name: A, value: 1}, {name: B, value: true}]\nresources: {limits: [1]}\n\
        activities: {a: {http: 'http://localhost/<% input.id %>'}, b: {http: 'http://localhost:port'}}\n\
        podTemplate: {spec: {priority: high, containers: [{name: main, image: other}]}}";
    check(resource("TaskQueue", "q, labels: {version: 2}", spec)).failed(
        2,
        &[
            "metadata.labels.version: expected a string, got 2; quote it",
            "spec.env[0].value: expected a string, got 1; quote it",
            "spec.env[1].value: expected a string, got true",
            "spec.resources.limits: expected a map, got a list",
            "spec.podTemplate.spec.priority: expected a whole number, got \"high\"",
            "spec.activities.a.http: `<%` is not allowed here",
            "spec.activities.b.http: is not a valid URL",
            "warning: spec.podTemplate.spec.containers[0].image: has no effect",
            "found 7 problems",
        ],
    );
}

#[test]
fn resources_are_checked_against_the_templates_beside_them() {
    let schema =
        "inputSchema: {additionalProperties: false, properties: {amount: {type: integer}}}";
    let callee = template(
        "callee",
        &format!("{schema}\nsteps: [{{name: a, set: {{x: '<% input.amonut %>'}}}}]"),
    );
    let steps = "steps:\n- {name: a, workflow: {template: callee, input: {wrong: 1}}, catch: [{errors: [Timout, Own]}]}\n\
        - {name: b, workflow: {template: calee}}\n- {name: c, workflow: {template: elsewhere}}";
    let schedule = resource(
        "WorkflowSchedule",
        "s",
        "{cron: '* * * * *', catchUp: 2d, template: callee, input: {amount: a}}",
    );
    let elsewhere = workflow(
        "w, namespace: other",
        "{template: callee, input: {wrong: 1}}",
    );
    let checked = check(
        template("caller", steps)
            + &callee
            + &schedule
            + &workflow("w", "{template: callee, input: {amount: 1.5}}")
            + &elsewhere,
    );
    checked.failed(
        2,
        &[
            "allows no `amonut` in `input`; did you mean `amount`?",
            "error: spec.steps[0].workflow.input: does not fit the `inputSchema` of `callee`",
            "spec.input.amount: does not fit the `inputSchema` of `callee`: \"a\" is not",
            "spec.input.amount: does not fit the `inputSchema` of `callee`: 1.5 is not",
            "`Timout`; did you mean `Timeout`?",
            "warning: spec.steps[1].workflow.template: the files have no template `calee`; did you mean `callee`?",
            "warning: spec.catchUp: spans more than 1000 times",
            "found 4 problems",
        ],
    );
    assert_eq!(
        checked.stderr.matches("warning:").count(),
        3,
        "{}",
        checked.stderr
    );
}

#[test]
fn a_file_as_people_save_it_reads_as_a_clean_one() {
    let clean = std::fs::read_to_string(repository("docs/examples/order.yaml")).unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let among_others = format!(
        "---\n# nothing\n---\n{clean}\n---\napiVersion: v1\nkind: ConfigMap\ndata: {{on: off}}\n---\n"
    );
    for variant in [
        format!("\u{feff}{clean}").into_bytes(),
        clean.replace('\n', "\r\n").into_bytes(),
        utf16,
        among_others.into_bytes(),
    ] {
        assert_eq!(
            check(variant).text(),
            "TaskQueue/orders is valid\nWorkflow/order is valid\n"
        );
    }
    check(b"kind: Workflow\n# caf\xe9\n").failed(2, &["flow.yaml:2: this is not UTF-8"]);
}

#[test]
fn json_lists_folders_and_stdin_are_read() {
    let object = |name, sleep| json!({"apiVersion": "pawl.dev/v1alpha1", "kind": "Workflow", "metadata": {"name": name}, "spec": {"steps": [{"name": "a", "sleep": sleep}]}});
    let list = json!({"apiVersion": "v1", "kind": "List", "items": [object("c", "1s"), object("d", "soon")]});
    check(format!("{list:#}")).failed(
        2,
        &[
            "spec.steps[0].sleep: \"soon\" is not a duration",
            "\"sleep\": \"soon\"",
            "found 1 problem",
        ],
    );

    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("all/deeper")).unwrap();
    folder.write(
        "all/deeper/two.json",
        format!("{}\n{}", object("a", "1s"), object("b", "1s")),
    );
    folder.write("all/notes.txt", "{");
    let stdin = File::open(folder.write("piped", object("e", "1s").to_string())).unwrap();
    let checked = output_of(
        command("pawl")
            .args(["check", "-o", "json"])
            .arg(folder.path("all"))
            .arg("-")
            .stdin(stdin),
    );
    assert_eq!(
        checked.json(),
        json!(["Workflow/a", "Workflow/b", "Workflow/e"])
    );
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let steps: String = (0..30_000)
        .map(|i| format!("- {{name: step-number-{i}, sleep: 1s}}\n"))
        .collect();
    check(workflow("w", &format!("steps:\n{steps}"))).failed(2, &["over the limit of 1 MiB"]);
    check(workflow(
        "w",
        &format!(
            "steps: [{{name: a, sleep: 1s}}]\ninput: {}",
            "x".repeat(3 << 20)
        ),
    ))
    .failed(2, &["spec.input", "2 MiB"]);
    check(workflow("w", &format!("input: {}", "[".repeat(100_000)))).failed(2, &["limit"]);
    let bomb: String = (1..40)
        .map(|i| format!("a{i}: &a{i} [*a{0}, *a{0}]\n", i - 1))
        .collect();
    check(format!("a0: &a0 x\n{bomb}")).failed(2, &["limit"]);
}

#[test]
fn users_text_cannot_drive_the_terminal() {
    let checked = check(workflow(
        "w",
        "steps: [{name: a, sleep: 1s, \"\\e[2Jx\": 1}]",
    ));
    assert!(
        checked.stderr.contains("unknown field") && !checked.stderr.contains('\x1b'),
        "{checked:?}"
    );
}
