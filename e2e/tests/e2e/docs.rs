//! Every example in the manual.
//!
//! A `yaml` block is the `spec` of a Workflow, unless it begins with `apiVersion`. It is run with the queue `q`, and
//! must end as its last comment says. An `sh` block is run by bash; an `sh cluster` block, on the cluster. The
//! `sh tutorial` blocks are run one after another, in one shell. An
//! `sh make` block is one that `.ci/run` runs, or whose commands start the cluster tests.

use std::process::Command;

use pawl_e2e::{built, command, repository};
use serde_json::Value;

use crate::support::*;

/// The code blocks of the manual whose info string is `kind`.
pub fn blocks(kind: &str) -> Vec<String> {
    let pages = std::fs::read_dir(repository("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = pages
        .chain([repository("README.md")])
        .filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    let text: String = pages
        .map(|page| std::fs::read_to_string(page).unwrap())
        .collect();
    let found: Vec<_> = text
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| Some(block.strip_prefix(kind)?.strip_prefix('\n')?.to_owned()))
        .collect();
    assert!(!found.is_empty(), "the manual has no {kind} block");
    found
}

/// Makes `bash` run `block` in the repository, with the built programs on its PATH, and end what it leaves running.
pub fn shell<'a>(bash: &'a mut Command, block: &str) -> &'a mut Command {
    let programs = built("pawl").parent().unwrap().display().to_string();
    let preamble = format!(
        "PATH={programs}:{programs}/examples:$PATH; trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT"
    );
    bash.args(["-euo", "pipefail", "-c", &format!("{preamble}\n{block}")])
        .current_dir(repository(""))
}

#[test]
fn every_yaml_block_ends_as_it_says() {
    for block in blocks("yaml") {
        let folder = Folder::new();
        if block.starts_with("apiVersion") {
            ran(command("pawl")
                .arg("check")
                .arg(folder.write("block.yaml", &block)))
            .text();
            continue;
        }
        let double = template(
            "double",
            r#"{steps: [{name: a, sleep: 0s}], output: "<% input * 2 %>"}"#,
        );
        let result =
            ran(&mut folder.run(&(ledger_queue() + &double + &workflow("example", &block))));
        match block.trim_end().lines().last().unwrap().split_once(": ") {
            Some(("# Output", output)) => {
                assert_eq!(
                    result.json(),
                    serde_json::from_str::<Value>(output).unwrap(),
                    "{block}"
                )
            }
            Some(("# Error", error)) => result.failed(1, &[error]),
            _ => panic!("this block does not say how it ends:\n{block}"),
        }
    }
}

#[test]
fn every_shell_block_succeeds() {
    for block in blocks("sh") {
        // The manual's port is the default one, which something else on this machine may have.
        let block = block.replace(
            "127.0.0.1:7700",
            &pawl_e2e::free_address().unwrap().to_string(),
        );
        ran(shell(
            Command::new("bash")
                .env("KUBECONFIG", "/dev/null")
                .env_remove("PAWL_SERVER"),
            &block,
        ))
        .text();
    }
}

/// Runs `script` in an empty folder, on a port of its own.
pub fn follow_tutorial(bash: &mut Command, script: &str) -> String {
    let (folder, address) = (Folder::new(), pawl_e2e::free_address().unwrap().to_string());
    ran(shell(
        bash.env_remove("PAWL_SERVER"),
        &script.replace("127.0.0.1:7700", &address),
    )
    .current_dir(folder.path("")))
    .text()
}

#[test]
fn the_tutorial_goes_as_it_says() {
    let printed = follow_tutorial(
        Command::new("bash").env("KUBECONFIG", "/dev/null"),
        &blocks("sh tutorial").concat(),
    );
    assert_eq!(
        printed.matches(r#"[charge] charging for "teapot""#).count(),
        1,
        "{printed}"
    );
    assert!(
        printed.contains(r#""signedBy":"a neighbour""#)
            && printed.contains(r#""signedBy":"the customer""#),
        "{printed}"
    );
}
