//! The commands that find, show and steer runs.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use pawl_e2e::{Dev, Process, built, command, repository};
use serde_json::{Value, json};

use crate::support::*;

const HOSTILE: &str = "\u{1b}[31mred\u{7}";

fn manifests() -> String {
    let order = r#"
steps:
- {name: pack, forEach: {in: [1, 2, 3]}, activity: {queue: q, type: echo}}
- name: both
  mode: Parallel
  steps:
  - {name: flaky, activity: {queue: q, type: flaky}, retry: {initial: 1ms}}
  - {name: end, needs: [flaky], signal: {name: go}}
- {name: check, if: "<% steps.end.output != null %>", fail: {type: Broken, message: "<% steps.end.output %>"}}
finally: [{name: tidy, sleep: 0s}]"#;
    let queue = "image: any\nactivities: {echo: {script: echo packing}, flaky: {script: '[ $PAWL_ATTEMPT = 2 ]'}}";
    resource("TaskQueue", "q", queue)
        + &template("order", order)
        + &template("wait", WAITING)
        + &template_in("other", "wait", WAITING)
}

/// Runs `line` on a terminal of its own.
fn terminal(line: &str) -> Command {
    let mut script = Command::new("script");
    let line = line.replacen("pawl", built("pawl").to_str().unwrap(), 1);
    script.args([
        "--quiet",
        "--return",
        "--command",
        &format!("stty cols 100 rows 30; {line}"),
        "/dev/null",
    ]);
    script
        .env("TERM", "xterm")
        .env_remove("NO_COLOR")
        .stdin(Stdio::piped());
    script
}

/// `pawl` on a terminal, with what is `typed` at it.
fn on_terminal(dev: &Dev, line: &str, typed: &str) -> CommandOutput {
    let mut child = terminal(line)
        .env("PAWL_SERVER", dev.url())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    keyboard.write_all(typed.as_bytes()).unwrap();
    child.wait_with_output().unwrap().into()
}

/// Returns all that a [`terminal`] shows until its command succeeds. Calls `act` once `phrase` has
/// appeared.
async fn watch(command: &mut Command, phrase: &str, act: impl FnOnce()) -> String {
    let folder = Folder::new();
    let screen = folder.path("screen");
    let mut script =
        Process::spawn(command.stdout(std::fs::File::create(&screen).unwrap())).unwrap();
    let shown = || String::from_utf8_lossy(&std::fs::read(&screen).unwrap()).into_owned();
    eventually(phrase, async || shown().contains(phrase).then_some(())).await;
    act();
    let status = eventually("the command to end", async || script.0.try_wait().unwrap()).await;
    assert!(status.success(), "{:?}", shown());
    shown()
}

fn names(dev: &Dev, filters: &str) -> String {
    let listed = dev
        .pawl(
            &[
                &["list", "-o", "json"],
                &filters.split_whitespace().collect::<Vec<_>>()[..],
            ]
            .concat(),
        )
        .json();
    listed["runs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|run| run["name"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

fn start_some(dev: &Dev) {
    for start in [
        "a -l team=shop,tier=web",
        "b -l team=shop",
        "c",
        "d -n other -l team=shop",
    ] {
        dev.pawl(
            &format!("start wait --name {start}")
                .split(' ')
                .collect::<Vec<_>>(),
        )
        .text();
    }
}

#[tokio::test]
async fn runs_are_listed_by_namespace_phase_template_label_name_and_time() {
    let folder = Folder::new();
    let dev = folder.dev(&manifests());
    start_some(&dev);
    dev.pawl(&["signal", "b", "go"]).text();
    for (filters, expected) in [
        ("", "c b a"),
        ("-A", "d c b a"),
        ("-A --limit 2 -l team", "d b"),
        ("-l team=shop,!tier", "b"),
        ("-l tier!=web", "c b"),
        ("--phase succeeded", "b"),
        ("--template order", ""),
        ("--search a", "a"),
        ("--since 1h", "c b a"),
        ("--until 1h", ""),
        ("--since 2020-02-02", "c b a"),
        ("--since 2100-01-01T00:00:00Z", ""),
    ] {
        assert_eq!(names(&dev, filters), expected, "{filters}");
    }
    assert!(
        dev.pawl(&["list", "-A"])
            .text()
            .starts_with("NAMESPACE  NAME  PHASE")
    );
    assert!(
        dev.pawl(&["get", "a", "-o", "yaml"])
            .text()
            .contains("\nlabels:\n  team: shop\n")
    );
    dev.pawl(&["list", "-l", "a b"])
        .failed(2, &["selector", "not a label's key"]);
    dev.pawl(&["get", "d"])
        .failed(2, &["no run named d", "pawl list -A --search d"]);
    output_of(command("pawl").args(["list", "--server", "http://127.0.0.1:9"]))
        .failed(1, &["cannot reach", "pawl dev"]);
}

#[tokio::test]
async fn acting_on_many_takes_a_yes() {
    let folder = Folder::new();
    let dev = folder.dev(&manifests());
    start_some(&dev);
    dev.pawl(&["cancel"]).failed(2, &["name the runs"]);
    dev.pawl(&["cancel", "-A"]).failed(2, &["name the runs"]);
    dev.pawl(&["cancel", "a", "-l", "team"])
        .failed(2, &["either names or filters"]);
    dev.pawl(&["cancel", "-A", "-l", "team"])
        .failed(2, &["this would cancel 3 runs; pass --yes"]);
    assert_eq!(on_terminal(&dev, "pawl cancel --all", "n\n").code, Some(1));
    assert_eq!(names(&dev, "-A --phase Running"), "d c b a");

    assert!(
        on_terminal(&dev, "pawl cancel -l team", "y\n")
            .text()
            .contains("Really cancel 2 runs?")
    );
    assert_eq!(
        dev.pawl(&["terminate", "-A", "--all", "--yes"]).text(),
        "d terminated\nc terminated\n"
    );
    assert_eq!(
        dev.pawl(&["retry", "--phase", "Cancelled", "-y"]).text(),
        "b retried\na retried\n"
    );
    assert_eq!(names(&dev, "-A --phase Running"), "b a");
    dev.pawl(&["pause", "a", "nobody", "b"])
        .failed(1, &["nobody: there is no run"]);
    assert_eq!(dev.view("b").await["paused"], true);
}

#[tokio::test]
async fn a_run_is_shown_as_a_tree_that_is_live_and_coloured_only_on_a_terminal() {
    let folder = Folder::new();
    let dev = folder.dev(&manifests());
    dev.begin("order", "r", json!(null)).await;
    dev.until_waiting("r", "signal go").await;
    let shown = dev.pawl(&["get", "r"]).text();
    let line = |step: &str| shown.lines().find(|line| line.contains(step)).unwrap();
    assert!(
        line("✔ pack").contains("3/3") && line("  ✔ flaky").contains("2 attempts"),
        "{shown}"
    );
    assert!(
        line("  ● end").ends_with("waiting for signal go")
            && shown.contains("`pawl signal r go`")
            && !shown.contains('\x1b'),
        "{shown}"
    );
    assert!(
        on_terminal(&dev, "pawl get r", "")
            .text()
            .contains("\x1b[32m✔")
    );
    assert!(
        !on_terminal(&dev, "NO_COLOR=1 pawl get r", "")
            .text()
            .contains('\x1b')
    );

    let signal = || {
        drop(
            dev.pawl(&["signal", "r", "go", &json!(HOSTILE).to_string()])
                .text(),
        )
    };
    let mut get = terminal("pawl get r --watch");
    let watched = watch(
        get.env("PAWL_SERVER", dev.url()),
        "waiting for signal go",
        signal,
    )
    .await;
    let (_, last) = watched.rsplit_once("A\r").expect("it was drawn over");
    assert!(
        last.contains("Broken: \\u{1b}[31mred\\u{7}") && !watched.contains(HOSTILE),
        "{watched:?}"
    );
    assert!(dev.pawl(&["get", "r"]).text().contains("`pawl retry r`"));
}

#[tokio::test]
async fn a_watch_for_programs_ends_with_the_whole_run() {
    let folder = Folder::new();
    let dev = folder.dev(&template("t", "{steps: [{name: a, sleep: 0s}], output: 7}"));
    dev.call("runs", json!({"template": "t", "name": "r", "wait": true}))
        .await;
    assert_eq!(
        dev.pawl(&["get", "r", "--watch", "-o", "json"]).json()["output"],
        7
    );
}

#[tokio::test]
async fn run_shows_its_tree_under_its_logs_on_a_terminal_and_is_quiet_when_piped() {
    let folder = Folder::new();
    let spec = r#"
        steps:
        - {name: hold, pod: {image: any, script: 'until [ -e "$LEDGER.go" ]; do sleep 0.02; done'}}
        - {name: say, pod: {image: any, script: echo hello}}
        output: 7"#;
    let manifests = workflow("w", spec);
    let mut run = terminal(&format!(
        "NO_COLOR=1 pawl run --local {}",
        folder.write("w.yaml", &manifests).display()
    ));
    let shown = watch(run.env("LEDGER", folder.path("ledger")), "● hold", || {
        folder.unblock("go")
    })
    .await;
    let (_, after) = shown.split_once("[say] hello").unwrap();
    assert!(
        after.contains("✔ say") && after.ends_with("7\r\n"),
        "{shown:?}"
    );

    let piped = output_of(&mut folder.run(&manifests));
    // A slow start says so.
    let said: Vec<_> = piped
        .stderr
        .lines()
        .filter(|line| !line.starts_with("waiting for the shards"))
        .collect();
    assert_eq!((&*piped.stdout, said), ("7\n", vec!["[say] hello"]));
}

#[test]
fn a_misspelt_activity_or_queue_is_named_before_it_costs_time() {
    let folder = Folder::new();
    let typo = manifests() + &workflow("w", "steps: [{name: a, activity: {queue: q, type: ecko}}]");
    let checked = output_of(
        command("pawl")
            .arg("check")
            .arg(folder.write("typo.yaml", typo)),
    );
    assert_eq!(
        checked.stderr,
        "warning: w, step a: queue q has no activity of type \"ecko\"\n"
    );
    let stray = workflow(
        "w",
        "steps: [{name: a, activity: {queue: qq, type: echo, queueTimeout: 3s}}]",
    );
    output_of(&mut folder.run(&stray)).failed(1, &["queue qq, which does not exist"]);
    let foreign = folder.write(
        "argo.yaml",
        "{apiVersion: argoproj.io/v1alpha1, kind: Workflow}",
    );
    output_of(command("pawl").arg("check").arg(foreign))
        .failed(2, &["no resource of pawl.dev/v1alpha1"]);
}

#[tokio::test]
async fn a_run_a_template_and_a_file_are_drawn_as_mermaid() {
    let folder = Folder::new();
    let dev = folder.dev(&manifests());
    let expected = r#"flowchart TD
  s0["pack<br>activity echo, forEach"]
  subgraph s1 ["both · parallel"]
    s2["flaky<br>activity flaky"]
    s3["end<br>signal go"]
  end
  s4["check<br>fail Broken, if"]
  s5["tidy<br>sleep 0s"]
  s0 --> s1
  s2 --> s3
  s1 --> s4
  s4 -. finally .-> s5
"#;
    assert_eq!(dev.pawl(&["graph", "--template", "order"]).text(), expected);
    dev.begin("order", "r", json!(null)).await;
    dev.until_waiting("r", "signal go").await;
    let of_run = dev.pawl(&["graph", "r"]).text();
    assert!(
        of_run.starts_with(expected) && of_run.contains("class s1,s3 Running"),
        "{of_run}"
    );
    let file = folder.write(
        "w.yaml",
        workflow("w", r#"steps: [{name: a, fail: {type: '"]<b>'}}]"#),
    );
    assert!(
        output_of(command("pawl").arg("graph").arg(file))
            .text()
            .contains("fail #34;#93;#60;b#62;")
    );
}

#[tokio::test]
async fn ui_serves_the_page_and_passes_calls_on_only_under_its_secret() {
    let folder = Folder::new();
    let dev = folder.dev(&manifests());
    let mut ui = Process::spawn(
        command("pawl")
            .args(["ui", "-n", "other", "--server", &dev.url()])
            .stdout(Stdio::piped()),
    )
    .unwrap();
    let address = BufReader::new(ui.0.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let base = address.strip_suffix("/#/other").unwrap();
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let page = client.get(format!("{base}/")).send().await.unwrap();
    assert!(
        page.headers().contains_key("content-security-policy")
            && page.text().await.unwrap().contains("web/main.js")
    );

    let start = |base: &str, template| {
        client
            .post(format!("{base}/v1/namespaces/other/runs"))
            .json(&json!({"template": template}))
            .send()
    };
    assert_eq!(
        start(base, "wait")
            .await
            .unwrap()
            .json::<Value>()
            .await
            .unwrap()["phase"],
        "Running"
    );
    assert_eq!(
        start(base, "nowhere")
            .await
            .unwrap()
            .json::<Value>()
            .await
            .unwrap()["code"],
        "NotFound"
    );
    assert_eq!(
        start(base.rsplit_once('/').unwrap().0, "wait")
            .await
            .unwrap()
            .status(),
        403
    );
}

#[test]
fn completion_knows_the_commands_and_their_options() {
    let complete = "source <($0 completion bash); COMP_WORDS=(pawl list --sel); COMP_CWORD=2; _pawl pawl --sel list; echo $COMPREPLY";
    assert_eq!(
        output_of(
            Command::new("bash")
                .args(["-c", complete])
                .arg(built("pawl"))
        )
        .text(),
        "--selector\n"
    );
}

#[test]
fn the_archive_runs_the_order_example_from_outside_the_checkout() {
    let folder = Folder::new();
    let script = "tar -xzf $0/pawl-*.tar.gz && cd pawl-* && ls pawl-*.tgz crds/pawl.yaml bin/pawl-worker >&2 && \
                  PATH=$PWD/bin:$PATH kubectl pawl run --local examples/order.yaml";
    let mut unpack = Command::new(repository("e2e/bin/tool"));
    unpack
        .args(["sh", "-ec", script])
        .arg(repository("target/test-dist"))
        .current_dir(folder.path(""))
        .env("KUBECONFIG", "/dev/null");
    assert_eq!(output_of(&mut unpack).json()["signedBy"], "a neighbour");
}
