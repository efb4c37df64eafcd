//! Compares the reader with the real kubectl on generated files.

use std::process::Command;

use fastrand::Rng;
use pawl_core::check::Severity;
use serde_json::Value;

use super::documents::Source;

const FILES: usize = 4000;
const WORDS: &str = "y Y n N yes Yes yEs NO on On oN OFF true True tRue FALSE null Null nULL ~ = \
    << .inf -.Inf .nan inf nan 0 -0 00 007 08 0022 08540 0o17 0O17 0x1F -0x1f 0b11 0b-1 0x 1_000 \
    _1 1_ .5_0 ._5 +12 1. .5 -.5 3.10 1.0 20.00 1e3 1E-7 1e21 1e999 12e03 1:30 190:20:30 \
    2001-01-01 2001-1-1T1:2:3Z 1.2.3 9007199254740993 9223372036854775807 9223372036854775808 \
    -9223372036854775809 0xFFFFFFFFFFFFFFFF 123456789012345678901234 0.1234567890123456789012 \
    0.00001 1234567.5 a b c a:b a: :a a?b ?a -a - a#b a,b http://h/p?q é 😀 \\/ \\n \\\\ \\x41 \
    \\ud83d\\ude00 %a @a";
const TAGS: [&str; 10] = [
    "!!str",
    "!!int",
    "!!float",
    "!!bool",
    "!!null",
    "!!map",
    "!!seq",
    "!!binary",
    "!!timestamp",
    "!",
];
/// Characters that a typo may add to a file.
const TYPOS: [&str; 16] = [
    " ", "\t", "\n", "\r", ":", ",", "#", "?", "-", "\"", "\u{85}", "\u{a0}", "\u{feff}",
    "\n---\n", "\n...\n", "&x.y ",
];

struct Generator(Rng);

impl Generator {
    fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.0.usize(..options.len())]
    }

    fn word(&mut self) -> String {
        match self.0.u8(..4) {
            0 => (0..self.0.usize(1..6))
                .map(|_| {
                    self.0
                        .choice(b"00011789_.+-exob")
                        .map_or('0', |c| *c as char)
                })
                .collect(),
            _ => self.pick(&WORDS.split(' ').collect::<Vec<_>>()).to_owned(),
        }
    }

    fn scalar(&mut self) -> String {
        let word = self.word();
        match self.0.u8(..12) {
            0 => format!("\"{word}\""),
            1 => format!("'{word}'"),
            2 => format!("{} {word}", self.pick(&TAGS)),
            3 => format!("{word} {}", self.word()),
            _ => word,
        }
    }

    fn entry(&mut self, value: impl FnOnce(&mut Self) -> String) -> String {
        match self.0.u8(..6) {
            0 => {
                format!(
                    "<<: {}",
                    self.pick(&[
                        "*one",
                        "*two",
                        "[*one, *two]",
                        "[*two, *one]",
                        "{a: 3}",
                        "*list",
                        "~"
                    ])
                )
            }
            1 => format!("{}: {}", self.scalar(), value(self)),
            _ => format!(
                "{}: {}",
                self.pick(&["a", "b", "c", "d", "e", "\"<<\"", "'1'"]),
                value(self)
            ),
        }
    }

    fn flow(&mut self, depth: usize) -> String {
        let count = self.0.usize(..3);
        let comma = self.pick(&[", ", ",", " , "]);
        match self.0.u8(..if depth == 0 { 4 } else { 7 }) {
            0..3 => self.scalar(),
            3 => self.pick(&["*one", "*list", "&one {c: 4}", ""]).to_owned(),
            4 => format!(
                "[{}]",
                (0..count)
                    .map(|_| self.flow(depth - 1))
                    .collect::<Vec<_>>()
                    .join(comma)
            ),
            _ => {
                let entries: Vec<_> = (0..count)
                    .map(|_| self.entry(|this| this.flow(depth - 1)))
                    .collect();
                format!("{{{}}}", entries.join(comma))
            }
        }
    }

    /// Returns a value whose lines after the first are indented by `depth` levels.
    fn block(&mut self, depth: usize) -> String {
        let kind = self.0.u8(..if depth < 4 { 7 } else { 4 });
        let count = self.0.usize(1..4);
        let indent = "  ".repeat(depth);
        let mut lines = |line: &dyn Fn(&mut Self) -> String| {
            (0..count)
                .map(|_| format!("\n{indent}{}", line(self)))
                .collect::<String>()
        };
        match kind {
            0..3 => self.flow(2),
            3 => {
                let text = lines(&|this| {
                    format!(
                        "{}{}",
                        this.pick(&["", "", "", " ", "\t", "\n"]),
                        this.word()
                    )
                });
                format!(
                    "{}{text}",
                    self.pick(&["|", "|-", "|+", ">", ">-", "|2", "text"])
                )
            }
            4 => lines(&|this| format!("- {}", this.block(depth + 1))),
            _ => lines(&|this| this.entry(|this| this.block(depth + 1))),
        }
    }

    fn file(&mut self, name: usize) -> String {
        let mut value = self.block(2);
        if self.0.u8(..3) == 0 {
            value.insert_str(
                value.floor_char_boundary(self.0.usize(..=value.len())),
                self.pick(&TYPOS),
            );
        }
        let start = if self.0.u8(..8) == 0 {
            self.pick(&["---\n", "--- # a\n", "--- !!map\n", "%YAML 1.1\n---\n"])
        } else {
            ""
        };
        let text = format!(
            "{start}apiVersion: pawl.dev/v1alpha1\nkind: Workflow\nmetadata: {{name: \
             w{name}}}\nspec:\n  anchors: [&one {{a: 1, b: 1}}, &two {{a: 2}}, &list [*one]]\n  \
             value: {value}{}",
            self.pick(&["\n", "", "\n\n"])
        );
        if self.0.u8(..8) == 0 {
            text.replace('\n', "\r\n")
        } else {
            text
        }
    }
}

/// Returns the one document of a file, unless the reader refuses the file.
fn accepted(source: &Source) -> Option<Value> {
    let [document] = <[_; 1]>::try_from(source.documents().ok()?).ok()?;
    document
        .problems
        .iter()
        .all(|found| found.problem.severity == Severity::Warning)
        .then_some(document.value)
}

#[test]
fn a_file_is_read_as_kubectl_reads_it_or_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mut generator = Generator(Rng::with_seed(1));
    let mut ours = Vec::new();
    for name in 0..FILES {
        let path = folder.path().join(format!("{name}.yaml"));
        let text = generator.file(name);
        std::fs::write(&path, &text).unwrap();
        match accepted(&Source::read(&path).unwrap()) {
            Some(value) => ours.push((text, value)),
            None => std::fs::remove_file(path).unwrap(),
        }
    }
    assert!(
        ours.len() > FILES / 3,
        "only {} files were accepted",
        ours.len()
    );

    let kubeconfig = tempfile::NamedTempFile::new().unwrap();
    let mut kubectl = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../e2e/bin/tool"));
    kubectl
        .args([
            "kubectl", "patch", "--local", "--type", "merge", "-p", "{}", "-o", "json", "-f",
        ])
        .arg(folder.path());
    let output = kubectl
        .env("KUBECONFIG", kubeconfig.path())
        .output()
        .unwrap();
    let theirs: Vec<Value> = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .map(Result::unwrap)
        .collect();
    let differences = ours.iter().filter_map(|(text, ours)| {
        let theirs = theirs
            .iter()
            .find(|theirs| theirs["metadata"] == ours["metadata"])
            .unwrap_or(&Value::Null);
        let value = text.split_once("value:").unwrap().1;
        (theirs != ours).then(|| {
            format!(
                "{value:?}\n  Pawl: {}\n  kubectl: {}\n",
                ours["spec"]["value"], theirs["spec"]["value"]
            )
        })
    });
    let differences: String = differences.take(40).collect();
    assert!(
        differences.is_empty(),
        "{differences}{}",
        String::from_utf8_lossy(&output.stderr[..output.stderr.len().min(999)])
    );
}
