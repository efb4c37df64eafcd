//! Every example and every link in the manual.
//!
//! A `yaml` block is the `spec` of a Workflow, unless it begins with `apiVersion`. It is run with
//! the queue `q`, and must end as its last comment says. An `sh` block is run by bash; an `sh
//! cluster` block, on the cluster. The `sh tutorial` blocks are run one after another, in one
//! shell. An `sh make` block is one that `.ci/run` runs, or whose commands start the cluster tests.

use std::fs::read_to_string;
use std::path::PathBuf;
use std::process::Command;

use pawl_e2e::{built, command, repository};
use serde_json::Value;
use walkdir::WalkDir;

use crate::support::*;

/// The Markdown files at any depth of `docs`, in the order of their paths.
fn pages_in_docs() -> impl Iterator<Item = PathBuf> {
    let files = WalkDir::new(repository("docs"))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    files.filter(|file| file.extension().is_some_and(|extension| extension == "md"))
}

/// Every page of the manual.
fn pages() -> impl Iterator<Item = PathBuf> {
    pages_in_docs().chain(["README.md", "CONTRIBUTING.md"].map(repository))
}

/// The code blocks of the manual whose info string is `kind`.
pub fn blocks(kind: &str) -> Vec<String> {
    let text: String = pages().map(|page| read_to_string(page).unwrap()).collect();
    let found: Vec<_> = text
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| Some(block.strip_prefix(kind)?.strip_prefix('\n')?.to_owned()))
        .collect();
    assert!(!found.is_empty(), "the manual has no {kind} block");
    found
}

/// Makes `bash` run `block` in the repository, with the built programs on its PATH, and end what it
/// leaves running.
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
            output_of(
                command("pawl")
                    .arg("check")
                    .arg(folder.write("block.yaml", &block)),
            )
            .text();
            continue;
        }
        let double = template(
            "double",
            r#"{steps: [{name: a, sleep: 0s}], output: "<% input * 2 %>"}"#,
        );
        let result =
            output_of(&mut folder.run(&(ledger_queue() + &double + &workflow("example", &block))));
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
        output_of(shell(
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
    let folder = Folder::new();
    let address = pawl_e2e::free_address().unwrap().to_string();
    output_of(
        shell(
            bash.env_remove("PAWL_SERVER"),
            &script.replace("127.0.0.1:7700", &address),
        )
        .current_dir(folder.path("")),
    )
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

/// The text of `markdown` without its code blocks.
fn prose(markdown: &str) -> String {
    markdown.split("```").step_by(2).collect()
}

/// The targets of the links and images in `markdown`, except for URLs.
fn relative_links(markdown: &str) -> Vec<String> {
    let prose = prose(markdown);
    let targets = prose
        .split("](")
        .skip(1)
        .filter_map(|rest| Some(rest.split_once(')')?.0));
    let definitions = prose
        .lines()
        .filter_map(|line| Some(line.strip_prefix('[')?.split_once("]: ")?.1));
    targets
        .chain(definitions)
        .filter(|target| !target.contains("://"))
        .map(str::to_owned)
        .collect()
}

/// The anchors that GitHub gives to the headings of `markdown`.
fn anchors(markdown: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let title = heading.trim_start_matches('#').trim().to_lowercase();
        title.replace(' ', "-").replace(
            |c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_'),
            "",
        )
    };
    prose(markdown)
        .lines()
        .filter(|line| line.starts_with('#'))
        .map(anchor)
        .collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_that_exist() {
    let mut broken = Vec::new();
    for page in pages().chain([repository("CHANGELOG.md")]) {
        for link in relative_links(&read_to_string(&page).unwrap()) {
            let (path, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let file = if path.is_empty() {
                page.clone()
            } else {
                page.parent().unwrap().join(path)
            };
            let has_anchor = || {
                anchors(&read_to_string(&file).unwrap())
                    .iter()
                    .any(|found| found == anchor)
            };
            if !(file.exists() && (anchor.is_empty() || has_anchor())) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "these links are broken: {broken:#?}");
}

#[test]
fn the_readme_links_to_every_page() {
    let links = relative_links(&read_to_string(repository("README.md")).unwrap());
    for page in pages_in_docs() {
        assert!(
            links.iter().any(|link| repository(link) == page),
            "README.md does not link to {}",
            page.display()
        );
    }
}
