//! Tests that no files of a crate import each other in a circle, so that each file can be read
//! after the files that it depends on.
//!
//! A file depends on the file that defines an item which it names, in a `use` or in a path.
//! Re-exports are followed to the definition. A `mod x;` line or a `pub use` is no dependency by
//! itself, and code under `#[cfg(test)]` is ignored. The test reads only syntax, so it does not see
//! a call of a method that another file implements.

mod modules;
mod references;

use std::path::{Path, PathBuf};

use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;
use walkdir::WalkDir;

use crate::modules::Crate;

/// Describes each circle in the crate at `root`, as the dependencies among the circle's files.
fn circles(root: &Path) -> Vec<String> {
    let loaded = Crate::load(root);
    let dependencies = loaded.dependencies();
    let graph: DiGraphMap<&Path, ()> = DiGraphMap::from_edges(dependencies.iter().copied());
    let folder = root.parent().expect("a file is in a folder");
    let short = |file: &Path| {
        file.strip_prefix(folder)
            .unwrap_or(file)
            .display()
            .to_string()
    };
    let describe = |files: Vec<&Path>| {
        let within = dependencies
            .iter()
            .filter(|(from, to)| files.contains(from) && files.contains(to));
        let lines = within.map(|(from, to)| format!("{} -> {}", short(from), short(to)));
        lines.collect::<Vec<_>>().join(", ")
    };
    let groups = tarjan_scc(&graph).into_iter();
    groups
        .filter(|files| files.len() > 1)
        .map(describe)
        .collect()
}

/// Returns the root file of each library and binary in the workspace.
fn crate_roots() -> Vec<PathBuf> {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let files = ["operator", "crds", "worker-image", "e2e/src"]
        .into_iter()
        .flat_map(|folder| WalkDir::new(workspace.join(folder)).sort_by_file_name())
        .map(|entry| entry.expect("the sources can be listed").into_path());
    files
        .filter(|file| file.ends_with("lib.rs") || file.ends_with("main.rs"))
        .collect()
}

/// Returns the circles of a crate that has these files.
fn circles_among(files: &[(&str, &str)]) -> Vec<String> {
    let folder = tempfile::tempdir().expect("a temporary folder can be created");
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).expect("the file can be written");
    }
    circles(&folder.path().join("lib.rs"))
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let roots = crate_roots();
    assert!(roots.len() >= 9, "some crates were not found: {roots:?}");
    let mut report = String::new();
    for root in roots {
        for circle in circles(&root) {
            report += &format!("\n{}: {circle}\n", root.display());
        }
    }
    assert!(
        report.is_empty(),
        "move the shared items to a file of their own:\n{report}"
    );
}

#[test]
fn a_circle_is_found_however_its_path_is_written() {
    for b in [
        "use crate::a::A;",
        "use super::Renamed;",
        "use crate::a::{self}; fn f() { a::A::new(); }",
        "use crate::a::*; fn f(_: A) {}",
        "fn f(_: Vec<crate::Renamed>) {}",
        "fn f() { println!(\"{}\", super::a::A); }",
    ] {
        let found = circles_among(&[
            ("lib.rs", "mod a; mod b; pub use a::A as Renamed;"),
            ("a.rs", "use crate::b::B; pub struct A;"),
            ("b.rs", &format!("pub struct B; {b}")),
        ]);
        assert_eq!(found, ["a.rs -> b.rs, b.rs -> a.rs"], "{b}");
    }
}

#[test]
fn a_parent_depends_on_a_child_only_if_it_uses_the_child() {
    let with_parent = |code: &str| {
        circles_among(&[
            ("lib.rs", &format!("mod a; pub struct Root; {code}")),
            ("a.rs", "use crate::Root; pub struct A;"),
        ])
    };
    assert!(with_parent("pub use a::A;").is_empty());
    assert!(with_parent("#[cfg(test)] mod tests { use crate::a::A; }").is_empty());
    assert_eq!(with_parent("pub use a::A; fn f(_: A) {}").len(), 1);
    assert_eq!(with_parent("fn f(_: a::A) {}").len(), 1);
}
