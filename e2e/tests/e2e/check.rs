//! `pawl check`.

use std::fs::File;

use pawl_e2e::{command, repository};
use serde_json::json;

use crate::support::*;

fn check(content: impl AsRef<[u8]>) -> Ran {
    let folder = Folder::new();
    folder.write("flow.yaml", content);
    ran(command("pawl").current_dir(folder.path("")).args(["check", "flow.yaml"]))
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
        &["unquoted key `n` into a boolean", "takes `!important` for a YAML tag", "so quote it", "found 3 problems"],
    );
    check(workflow("w", "steps:\n- name: a\n  if: <% true ? true : false %>"))
        .failed(2, &["not valid YAML", "flow.yaml:8:", "quote a value"]);
}

#[test]
fn a_file_as_people_save_it_reads_as_a_clean_one() {
    let clean = std::fs::read_to_string(repository("docs/examples/order.yaml")).unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let among_others =
        format!("---\n# nothing\n---\n{clean}\n---\napiVersion: v1\nkind: ConfigMap\ndata: {{on: off}}\n---\n");
    for variant in [
        format!("\u{feff}{clean}").into_bytes(),
        clean.replace('\n', "\r\n").into_bytes(),
        utf16,
        among_others.into_bytes(),
    ] {
        assert_eq!(check(variant).text(), "TaskQueue/orders is valid\nWorkflow/order is valid\n");
    }
    check(b"kind: Workflow\n# caf\xe9\n").failed(2, &["flow.yaml:2: this is not UTF-8"]);
}

#[test]
fn json_lists_folders_and_stdin_are_read() {
    let object = |name, sleep| json!({"apiVersion": "pawl.dev/v1alpha1", "kind": "Workflow", "metadata": {"name": name}, "spec": {"steps": [{"name": "a", "sleep": sleep}]}});
    let list = json!({"apiVersion": "v1", "kind": "List", "items": [object("c", "1s"), object("d", "soon")]});
    check(format!("{list:#}"))
        .failed(2, &["spec.steps[0].sleep: \"soon\" is not a duration", "\"sleep\": \"soon\"", "found 1 problem"]);

    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("all/deeper")).unwrap();
    folder.write("all/deeper/two.json", format!("{}\n{}", object("a", "1s"), object("b", "1s")));
    folder.write("all/notes.txt", "{");
    let stdin = File::open(folder.write("piped", object("e", "1s").to_string())).unwrap();
    let checked = ran(command("pawl").args(["check", "-o", "json"]).arg(folder.path("all")).arg("-").stdin(stdin));
    assert_eq!(checked.json(), json!(["Workflow/a", "Workflow/b", "Workflow/e"]));
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let steps: String = (0..30_000).map(|i| format!("- {{name: step-number-{i}, sleep: 1s}}\n")).collect();
    check(workflow("w", &format!("steps:\n{steps}"))).failed(2, &["over the limit of 1 MiB"]);
    check(workflow("w", &format!("steps: [{{name: a, sleep: 1s}}]\ninput: {}", "x".repeat(3 << 20))))
        .failed(2, &["spec.input", "2 MiB"]);
    check(workflow("w", &format!("input: {}", "[".repeat(100_000)))).failed(2, &["limit"]);
    let bomb: String = (1..40).map(|i| format!("a{i}: &a{i} [*a{0}, *a{0}]\n", i - 1)).collect();
    check(format!("a0: &a0 x\n{bomb}")).failed(2, &["limit"]);
}

#[test]
fn users_text_cannot_drive_the_terminal() {
    let checked = check(workflow("w", "steps: [{name: a, sleep: 1s, \"\\e[2Jx\": 1}]"));
    assert!(checked.stderr.contains("unknown field") && !checked.stderr.contains('\x1b'), "{checked:?}");
}
