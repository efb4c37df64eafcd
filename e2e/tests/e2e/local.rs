//! Local mode: its commands, and its private Postgres.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Stdio;

use nix::sys::signal::Signal;
use pawl_e2e::{Database, Process, answer, command};
use pawl_postgres::Postgres;
use serde_json::{Value, json};

use crate::support::*;

fn script(script: &str) -> String {
    workflow(
        "w",
        &format!(
            "steps: [{{name: a, pod: {{image: i, script: {}, input: {{k: 1}}}}}}]",
            json!(script)
        ),
    )
}

/// True if the process has ended, reaped or not.
fn is_gone(id: &str) -> bool {
    !Path::new(&format!("/proc/{id}/cwd")).exists()
}

#[test]
fn a_command_has_its_input_its_ids_and_none_of_the_workers_credentials() {
    let body = r#"echo "[$(cat), $(cat "$PAWL_INPUT"), $PAWL_ATTEMPT, ${#PAWL_ATTEMPT_ID}, \"$PAWL_TOKEN$INHERITED\"]" > "$PAWL_OUTPUT""#;
    let output = output_of(
        Folder::new()
            .run(&script(body))
            .env("PAWL_TOKEN", "secret")
            .env("INHERITED", "yes"),
    )
    .json();
    assert_eq!(output, json!([{"k": 1}, {"k": 1}, 1, 48, "yes"]));
}

#[test]
fn a_command_that_fails_says_how() {
    for (body, phrase) in [
        (
            "echo oh dear >&2; false; echo not reached",
            "ExitCode in step a: exit code 1: oh dear",
        ),
        (
            "#!/bin/sh -u\necho $NOT_SET",
            "ExitCode in step a: exit code 2",
        ),
        ("echo '{' > $PAWL_OUTPUT", "InvalidOutput in step a"),
        (
            "#!/no/such/program",
            "StartFailed in step a: cannot run /no/such/program",
        ),
        (
            "head -c 3000000 /dev/zero > $PAWL_OUTPUT",
            "Limit in step a: the result is over the payload limit of 2 MiB",
        ),
        (
            "head -c 50000000 /dev/zero > $PAWL_ERROR; false",
            "Limit in step a: the failure is over the payload limit of 2 MiB",
        ),
        (r"printf '\033[2J' >&2; false", r"exit code 1: \u{1b}[2J"),
    ] {
        output_of(&mut Folder::new().run(&script(body))).failed(1, &[phrase]);
    }
}

#[test]
fn a_timeout_sends_sigterm_to_the_whole_process_group() {
    let folder = Folder::new();
    let body =
        r#"sh -c 'trap "echo tidied >> $LEDGER; exit" TERM; while :; do sleep 0.05; done' & wait"#;
    output_of(&mut folder.run(&workflow(
        "w",
        &format!(
            "steps: [{{name: a, timeout: 5s, pod: {{image: i, script: {}}}}}]",
            json!(body)
        ),
    )))
    .failed(1, &["Timeout"]);
    assert_eq!(folder.ledger(), ["tidied"]);
}

#[tokio::test]
async fn nothing_is_left_behind_even_by_kill_9() {
    for signal in [Signal::SIGINT, Signal::SIGKILL] {
        let folder = Folder::new();
        let temporary = Folder::new();
        let body = r#"{ head -n 1 "$TMPDIR"/pawl-data-*/postgres/postmaster.pid; echo $$; echo ready; } >> "$LEDGER"; exec sleep 1000"#;
        let pawl = Process::spawn(
            folder
                .run(&script(body))
                .env("TMPDIR", temporary.path(""))
                .stderr(Stdio::null()),
        )
        .unwrap();
        folder.until_noted("ready", 1).await;
        pawl.signal(signal).unwrap();
        let is_clean = || {
            folder.ledger()[..2].iter().all(|id| is_gone(id))
                && std::fs::read_dir(temporary.path("")).unwrap().count() == 0
        };
        eventually("the clean-up", async || is_clean().then_some(())).await;
    }
}

#[tokio::test]
async fn the_private_postgres_is_for_its_user_alone() {
    use sqlx::Connection;
    let folder = Folder::new();
    let postgres = Postgres::start(Some(&folder.path("data"))).await.unwrap();
    let mut connection = sqlx::PgConnection::connect(&postgres.url()).await.unwrap();
    let facts = "SELECT current_setting('listen_addresses'), current_setting('unix_socket_directories'), current_setting('fsync'),
                 (SELECT string_agg(auth_method, ',') FROM pg_hba_file_rules)";
    let (addresses, socket, fsync, methods): (String, String, String, String) =
        sqlx::query_as(facts)
            .fetch_one(&mut connection)
            .await
            .unwrap();
    assert_eq!([addresses, fsync, methods], ["", "on", "peer"]);
    assert_eq!(
        std::fs::metadata(socket).unwrap().permissions().mode() & 0o777,
        0o700
    );

    output_of(
        folder
            .run(&script("true"))
            .arg("--data")
            .arg(folder.path("data")),
    )
    .failed(2, &["another Pawl is using"]);
}

#[test]
fn a_machine_without_postgres_is_told_what_to_install() {
    output_of(
        Folder::new()
            .run(&script("true"))
            .env("PAWL_POSTGRES_BIN", "/no/such"),
    )
    .failed(1, &["needs Postgres 15", "apt-get install postgresql"]);
}

#[test]
fn a_finished_run_is_not_run_again_unless_its_edit_says_so() {
    let folder = Folder::new();
    let run = |on_change: &str, input: &str| {
        let spec = format!(
            "onChange: {on_change}\nsteps: [{{name: a, activity: {{queue: q, type: note, input: \"<% input %>\"}}}}]"
        );
        output_of(
            folder
                .run(&(ledger_queue() + &workflow("w", &spec)))
                .args(["--input", input, "--data"])
                .arg(folder.path("data")),
        )
    };
    assert_eq!([run("Keep", "1").json(), run("Keep", "1").json()], [1, 1]);
    run("Keep", "2").failed(2, &["has already run with another definition or input"]);
    assert_eq!(
        (run("Rerun", "2").json(), folder.ledger()),
        (json!(2), vec!["1".to_owned(), "2".to_owned()])
    );
}

#[test]
fn a_bad_definition_runs_nothing() {
    let folder = Folder::new();
    let spec =
        "steps: [{name: a, activity: {queue: q, type: note, input: ran}}, {name: b, sleep: soon}]";
    output_of(&mut folder.run(&(ledger_queue() + &workflow("w", spec))))
        .failed(2, &["spec.steps[1].sleep"]);
    assert!(folder.ledger().is_empty());
}

#[tokio::test]
async fn a_web_page_cannot_drive_the_dev_server() {
    output_of(command("pawl").args(["dev", "--listen", "0.0.0.0:0"])).failed(2, &["loopback"]);
    let folder = Folder::new();
    let dev = folder.dev("");
    for (header, value, status) in [
        ("origin", "http://example.test", 403),
        ("host", "example.test", 403),
        ("origin", &dev.url(), 200),
    ] {
        let (found, _): (u16, Value) = answer(
            dev.request(reqwest::Method::GET, "runs")
                .header(header, value),
        )
        .await
        .unwrap();
        assert_eq!(found, status, "{header}: {value}");
    }
}

#[tokio::test]
async fn the_only_replica_commits_its_workers_last_reports_before_it_gives_up_the_shards() {
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let manifests = script(r#"trap 'echo goodbye' TERM; echo began >> "$LEDGER"; sleep 1000"#);
    let dev = folder.dev_on(&database, &manifests, "");
    folder.until_noted("began", 1).await;
    dev.stop().unwrap();
    assert_eq!(
        database
            .query("SELECT count(*) FROM pawl.replicas WHERE serving_since IS NOT NULL")
            .unwrap(),
        "0"
    );
    assert!(
        folder
            .dev_on(&database, &manifests, "")
            .pawl(&["logs", "w"])
            .text()
            .contains("[a] goodbye")
    );
}

#[tokio::test]
async fn a_typo_in_a_served_file_leaves_the_last_valid_template_in_force() {
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let valid = template("t", "{steps: [{name: a, sleep: 0s}], output: 1}");
    let dev = folder.dev_on(&database, &valid, "");
    let file = folder.write("dev.yaml", valid.replace("sleep", "slep"));
    output_of(command("pawl").arg("dev").arg(file).args([
        "--listen",
        "127.0.0.1:0",
        "--database-url",
        &database.url(),
    ]))
    .failed(2, &["spec.steps[0].slep"]);
    assert_eq!(dev.pawl(&["start", "t", "--wait"]).json(), 1);
}
