//! Writing manifests, running `pawl`, and waiting for things.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::OnceLock;

use pawl_e2e::{Database, Dev, command, free_address};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A spec that waits for the signal `go`.
pub const WAITING: &str = "steps: [{name: s, signal: {name: go}}]";

pub async fn eventually<T>(what: &str, check: impl AsyncFnMut() -> Option<T>) -> T {
    pawl_e2e::eventually(what, check).await.unwrap()
}

/// A resource whose spec is written in YAML at any indentation.
pub fn resource(kind: &str, name: &str, spec: &str) -> String {
    let spec: String = spec.lines().map(|line| format!("  {line}\n")).collect();
    format!(
        "---\napiVersion: pawl.dev/v1alpha1\nkind: {kind}\nmetadata: {{name: {name}}}\nspec:\n{spec}"
    )
}

pub fn workflow(name: &str, spec: &str) -> String {
    resource("Workflow", name, spec)
}

pub fn template(name: &str, spec: &str) -> String {
    resource("WorkflowTemplate", name, spec)
}

pub fn template_in(namespace: &str, name: &str, spec: &str) -> String {
    template(&format!("{name}, namespace: {namespace}"), spec)
}

/// A queue `q` whose activity `note` adds its input to `$LEDGER`. `block` does the same, and then
/// waits for [`Folder::unblock`].
pub fn ledger_queue() -> String {
    let spec = r#"
        image: busybox:1.35
        activities:
          echo: {script: 'cat > "$PAWL_OUTPUT"'}
          note: {script: 'echo "$(tr -d \")" >> "$LEDGER"; cp "$PAWL_INPUT" "$PAWL_OUTPUT"'}
          block:
            script: |
              name=$(tr -d \")
              echo "$name" >> "$LEDGER"
              until [ -e "$LEDGER.$name" ]; do sleep 0.02; done
    "#;
    resource("TaskQueue", "q", spec)
}

/// A folder for one test, with a ledger in which activities record that they ran.
pub struct Folder(TempDir, OnceLock<(Database, SocketAddr)>);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap(), OnceLock::new())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    pub fn ledger(&self) -> Vec<String> {
        std::fs::read_to_string(self.path("ledger"))
            .unwrap_or_default()
            .lines()
            .map(str::to_owned)
            .collect()
    }

    pub async fn until_noted(&self, entry: &str, times: usize) {
        eventually(entry, async || {
            (self.ledger().iter().filter(|noted| *noted == entry).count() >= times).then_some(())
        })
        .await;
    }

    /// Lets the `block` activity with this input end.
    pub fn unblock(&self, name: &str) {
        self.write(&format!("ledger.{name}"), "");
    }

    /// `pawl run --local` on `manifests`.
    pub fn run(&self, manifests: &str) -> Command {
        let mut pawl = command("pawl");
        pawl.args(["run", "--local"])
            .arg(self.write("run.yaml", manifests))
            .env("LEDGER", self.path("ledger"));
        pawl
    }

    /// `pawl dev` on `manifests`, with its data in this folder, or in the pooled pass behind
    /// PgBouncer.
    pub fn dev(&self, manifests: &str) -> Dev {
        if !Database::is_pooled() {
            return self.dev_with(
                manifests,
                &format!("--data {}", self.path("data").display()),
            );
        }
        let (database, address) = self
            .1
            .get_or_init(|| (Database::start().unwrap(), free_address().unwrap()));
        let files = self.path("data/files");
        self.dev_on(
            database,
            manifests,
            &format!("--listen {address} --files file://{}", files.display()),
        )
    }

    /// `pawl dev` on `manifests`, with its data in `database`, and `more` arguments.
    pub fn dev_on(&self, database: &Database, manifests: &str, more: &str) -> Dev {
        self.dev_with(
            manifests,
            &format!("--database-url {} {more}", database.url()),
        )
    }

    /// `pawl dev` on `manifests`, with these arguments.
    pub fn dev_with(&self, manifests: &str, arguments: &str) -> Dev {
        let file = self.write("dev.yaml", manifests);
        Dev::start(|dev| {
            dev.arg(file)
                .args(arguments.split_whitespace())
                .env("LEDGER", self.path("ledger"))
        })
        .unwrap()
    }
}

/// The exit code and the output of a command.
#[derive(Debug)]
pub struct CommandOutput {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for CommandOutput {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

pub fn output_of(command: &mut Command) -> CommandOutput {
    command.output().unwrap().into()
}

/// Repeats a command until it succeeds. If it never does, this returns one more failure, to show
/// why.
pub async fn retried(run: impl Fn() -> CommandOutput) -> CommandOutput {
    let success = pawl_e2e::eventually("success", async || {
        Some(run()).filter(|result| result.code == Some(0))
    })
    .await;
    success.unwrap_or_else(|_| run())
}

impl CommandOutput {
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!(self.code, Some(0), "{}\n{}", self.stdout, self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// Asserts that the command ended with `code`, and that its stderr has all of `phrases`.
    #[track_caller]
    pub fn failed(&self, code: i32, phrases: &[&str]) {
        assert!(
            self.code == Some(code) && phrases.iter().all(|phrase| self.stderr.contains(phrase)),
            "{:?}\n{}",
            self.code,
            self.stderr
        );
    }
}

/// Shorthands for calls that are expected to succeed.
pub trait Calls {
    async fn call(&self, path: &str, body: Value) -> Value;
    async fn view(&self, run: &str) -> Value;
    fn pawl(&self, arguments: &[&str]) -> CommandOutput;

    async fn begin(&self, template: &str, name: &str, input: Value) -> Value {
        self.call(
            "runs",
            json!({"template": template, "name": name, "input": input}),
        )
        .await
    }

    async fn ended(&self, run: &str) -> Value {
        eventually(run, async || {
            Some(self.view(run).await).filter(|view| view["endedAt"].is_string())
        })
        .await
    }

    /// Waits until the run says that it waits for something with `phrase` in it.
    async fn until_waiting(&self, run: &str, phrase: &str) {
        eventually(phrase, async || {
            self.view(run).await["waiting"]
                .to_string()
                .contains(phrase)
                .then_some(())
        })
        .await;
    }
}

impl Calls for Dev {
    async fn call(&self, path: &str, body: Value) -> Value {
        let (status, answer) = self.post(path, body).await.unwrap();
        assert_eq!(status, 200, "{path}: {answer}");
        answer
    }

    async fn view(&self, run: &str) -> Value {
        self.get(&format!("runs/{run}")).await.unwrap().1
    }

    fn pawl(&self, arguments: &[&str]) -> CommandOutput {
        output_of(
            command("pawl")
                .env("PAWL_SERVER", self.url())
                .args(arguments),
        )
    }
}

/// The types of the events in a run's history.
pub fn kinds(history: &Value) -> Vec<&str> {
    history["events"]
        .as_array()
        .unwrap()
        .iter()
        .map(|event| event["type"].as_str().unwrap())
        .collect()
}

/// How many events of this type a run's history has.
pub fn count_events(history: &Value, kind: &str) -> usize {
    kinds(history)
        .iter()
        .filter(|found| **found == kind)
        .count()
}
