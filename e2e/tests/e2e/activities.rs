//! An attempt's result, logs and checkpoints.

use nix::sys::signal::Signal;
use pawl_e2e::{Process, command};
use serde_json::json;

use crate::support::*;

/// A template `t` whose one step `a` runs `script`. `fields` are the pod's.
fn script(script: &str, fields: &str) -> String {
    let pod = format!(
        "{{image: \"busybox:1.35\", script: {}, {fields}}}",
        json!(script)
    );
    template(
        "t",
        &format!("{{steps: [{{name: a, pod: {pod}, retry: {{initial: 1ms, maxAttempts: 3}}}}]}}"),
    )
}

#[tokio::test]
async fn logs_are_followed_live_as_harmless_text_and_outlast_a_restart() {
    let folder = Folder::new();
    let manifests = script(
        r#"printf 'one \033[2J\377\0\n'; until [ -e "$LEDGER.go" ]; do sleep 0.02; done; echo two >&2"#,
        "",
    );
    let dev = folder.dev(&manifests);
    dev.begin("t", "r", json!(null)).await;
    let followed = || std::fs::read_to_string(folder.path("followed")).unwrap();
    let mut follow = command("pawl");
    follow
        .env("PAWL_SERVER", dev.url())
        .args(["logs", "r", "--follow"]);
    let mut follow =
        Process::spawn(follow.stdout(std::fs::File::create(folder.path("followed")).unwrap()))
            .unwrap();
    eventually("the first line", async || {
        followed().contains("one").then_some(())
    })
    .await;
    folder.unblock("go");
    assert!(
        eventually("the run's end", async || follow.0.try_wait().unwrap())
            .await
            .success()
    );
    assert!(
        followed().contains("two") && !followed().contains(['\x1b', '\0']),
        "{:?}",
        followed()
    );

    drop(dev);
    assert_eq!(
        folder.dev(&manifests).pawl(&["logs", "r"]).text(),
        followed()
    );
}

#[test]
fn a_very_long_line_is_logged_whole_and_an_unended_one_is_ended() {
    let folder = Folder::new();
    let dev = folder.dev(&script(
        "yes 日 | head -n 40000 | tr -d '\\n'; exec >&-; sleep 0.3; printf last >&2",
        "",
    ));
    dev.pawl(&["start", "t", "--name", "r", "--wait"]).text();
    assert!(dev.pawl(&["logs", "r"]).text() == format!("[a] {}\n[a] last\n", "日".repeat(40_000)));
    dev.pawl(&["logs", "r", "b"])
        .failed(2, &["no step is named \"b\""]);
}

#[tokio::test]
async fn a_long_log_keeps_its_beginning_and_its_end() {
    let folder = Folder::new();
    let file = folder.write(
        "t.yaml",
        script("seq 400000 | paste -s -d '         \\n'", ""),
    );
    let dev = pawl_e2e::Dev::start(|dev| dev.arg(file)).unwrap();
    dev.begin("t", "r", json!(null)).await;
    dev.ended("r").await;
    let log = dev.pawl(&["logs", "r", "a"]).text();
    assert!(log.contains("1 2 3 ") && log.contains(" 400000") && !log.contains(" 300000"));
    assert!(log.len() < 3 << 19, "{}", log.len());
}

#[tokio::test]
async fn a_checkpoint_reaches_the_attempt_after_a_crash_and_after_a_failure() {
    let folder = Folder::new();
    let counting = r#"
        printf "$PAWL_ATTEMPT\377" >> "$PAWL_CHECKPOINT"
        case $PAWL_ATTEMPT in
          1) sleep 6; echo saved >> "$LEDGER"; sleep 1000 ;;
          2) exit 1 ;;
        esac
        tr '\377' 0 < "$PAWL_CHECKPOINT" > "$PAWL_OUTPUT""#;
    let manifests = script(counting, "heartbeatTimeout: 5s");
    let dev = folder.dev(&manifests);
    dev.begin("t", "r", json!(null)).await;
    folder.until_noted("saved", 1).await;
    drop(dev);
    assert_eq!(folder.dev(&manifests).ended("r").await["output"], 102030);
}

#[tokio::test]
async fn a_checkpoint_that_is_too_large_fails_its_step_for_good() {
    let folder = Folder::new();
    let growing = r#"echo ran >> "$LEDGER"; head -c "$(cat)" /dev/zero | tr '\0' x > "$PAWL_CHECKPOINT"; sleep 1000"#;
    let dev = folder.dev(&script(growing, r#"input: "<% input %>""#));
    for size in [3_000_000, 50_000_000] {
        let run = dev
            .call(
                "runs",
                json!({"template": "t", "input": size, "wait": true}),
            )
            .await;
        assert_eq!(
            run["error"]["message"],
            "the checkpoint is over the payload limit of 2 MiB"
        );
    }
    assert_eq!(folder.ledger().len(), 2);
}

#[tokio::test]
async fn a_worker_that_goes_silent_raises_a_heartbeat_timeout() {
    let folder = Folder::new();
    let dev = folder.dev(&template(
        "t",
        "steps: [{name: a, activity: {queue: q, type: t, heartbeatTimeout: 1s}}]",
    ));
    dev.begin("t", "r", json!(null)).await;
    dev.call("queues/q/exchange", json!({"worker": "w", "want": 1}))
        .await;
    let error = dev.ended("r").await["error"].take();
    assert!(
        error["type"] == "Timeout" && error["message"].as_str().unwrap().contains("heartbeat"),
        "{error}"
    );
}

#[tokio::test]
async fn a_command_that_succeeded_is_not_run_again_because_of_its_result() {
    let folder = Folder::new();
    let dev = folder.dev(&script(
        r#"echo ran >> "$LEDGER"; eval "$CODE""#,
        r#"env: [{name: CODE, value: "<% input %>"}]"#,
    ));
    let cases = [
        (
            "echo cfe12d6 > $PAWL_OUTPUT",
            "InvalidOutput",
            "to return text, write it as a JSON string",
        ),
        (
            r#"printf '"\351"' > $PAWL_OUTPUT"#,
            "InvalidOutput",
            "is not UTF-8 text",
        ),
        (
            "mkdir $PAWL_OUTPUT",
            "InvalidOutput",
            "$PAWL_OUTPUT cannot be read",
        ),
        ("seq 1000000 > $PAWL_OUTPUT", "Limit", "2 MiB"),
        (
            "ln -s missing $PAWL_FILES_OUT/link",
            "InvalidOutput",
            "$PAWL_FILES_OUT",
        ),
        (
            r#"touch "$PAWL_FILES_OUT/$(printf '\351')""#,
            "InvalidOutput",
            "a name is not UTF-8",
        ),
        (
            r#"printf '\357\273\277{"type": "No", "message": "no", "retryable": false}' > $PAWL_ERROR; false"#,
            "No",
            "no",
        ),
    ];
    for (earlier, (code, kind, phrase)) in cases.into_iter().enumerate() {
        let error = dev
            .call(
                "runs",
                json!({"template": "t", "input": code, "wait": true}),
            )
            .await["error"]
            .take();
        assert!(
            error["type"] == kind && error["message"].as_str().unwrap().contains(phrase),
            "{code}: {error}"
        );
        assert_eq!(folder.ledger().len(), earlier + 1, "{code}");
    }
    for code in [
        r#"echo '"some text"' > "$PAWL_OUTPUT""#,
        r#"printf '\357\273\277"some text"' > $PAWL_OUTPUT"#,
    ] {
        assert_eq!(
            dev.call(
                "runs",
                json!({"template": "t", "input": code, "wait": true})
            )
            .await["output"],
            "some text"
        );
    }
}

#[tokio::test]
async fn a_commands_files_are_stored_through_an_outage_of_the_store_and_a_shutdown() {
    let folder = Folder::new();
    let watching =
        r#"trap 'echo stopping >> "$LEDGER"' TERM; echo watching >> "$LEDGER"; sleep 1000"#;
    let manifests = script(r#"echo ran >> "$LEDGER"; touch "$PAWL_FILES_OUT/f""#, "")
        + &template(
            "watch",
            &format!(
                "steps: [{{name: a, pod: {{image: i, script: {}}}}}]",
                json!(watching)
            ),
        );
    let mut dev = folder.dev(&manifests);
    std::fs::remove_dir(folder.path("data/files")).unwrap();
    let in_the_way = folder.write("data/files", "");
    dev.begin("t", "r", json!(null)).await;
    dev.begin("watch", "watch", json!(null)).await;
    folder.until_noted("watching", 1).await;
    eventually("a failed upload", async || {
        dev.pawl(&["logs", "r"])
            .text()
            .contains("tried again")
            .then_some(())
    })
    .await;

    dev.process.signal(Signal::SIGTERM).unwrap();
    folder.until_noted("stopping", 1).await;
    std::fs::remove_file(in_the_way).unwrap();
    assert!(dev.process.0.wait().unwrap().success());
    let dev = folder.dev(&manifests);
    assert_eq!(dev.ended("r").await["phase"], "Succeeded");
    assert!(dev.pawl(&["files", "list", "r"]).text().contains("a/f"));
    assert_eq!(
        folder
            .ledger()
            .iter()
            .filter(|entry| *entry == "ran")
            .count(),
        1
    );
}
