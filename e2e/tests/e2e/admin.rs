//! `pawl admin`.

use std::time::Duration;

use pawl_e2e::{Database, Dev, command, repository};
use serde_json::json;

use crate::support::*;

/// Runs that stop at each kind of wait, and then note that they have gone on.
fn manifests() -> String {
    let order = r#"
steps:
- {name: charge, activity: {queue: q, type: note, input: "<% 'charge ' + run.name %>"}}
- {name: count, forEach: {in: "<% range(20) %>"}, set: {last: "<% item %>"}}
- {name: pack, lock: {key: bench}, workflow: {template: pack, name: "<% run.name + '-pack' %>"}}
- {name: ship, activity: {queue: q, type: note, input: "<% 'ship ' + run.name %>"}}
output: "<% [input, steps.pack.output] %>""#;
    ledger_queue()
        + &template("order", order)
        + &template(
            "pack",
            "steps: [{name: s, signal: {name: packed}, timeout: 36500d}]",
        )
        + &template(
            "nap",
            "steps: [{name: s, signal: {name: go}}, {name: a, sleep: 1ms}]",
        )
        + &template(
            "note",
            "steps: [{name: s, activity: {queue: q, type: note, input: noted}}]",
        )
}

/// Leaves one order ended, one waiting in its child, and one waiting for that one's lock.
async fn fill(dev: &Dev) {
    for name in ["done", "first", "second"] {
        dev.begin("order", name, json!({"of": name, "odd": "\u{0} ü"}))
            .await;
        dev.until_waiting(
            name,
            if name == "second" {
                "lock bench"
            } else {
                "child run"
            },
        )
        .await;
        if name == "done" {
            // The history row of this run is large enough to be compressed.
            dev.call("runs/done/signals/spare", json!("x".repeat(10_000)))
                .await;
            dev.until_waiting("done-pack", "signal packed").await;
            dev.call("runs/done-pack/signals/packed", json!(0)).await;
            dev.ended(name).await;
        }
    }
    dev.until_waiting("first-pack", "signal packed").await;
}

/// Takes the orders that [`fill`] has left to their ends.
async fn finish(dev: &Dev, folder: &Folder) {
    assert_eq!(
        dev.view("done").await["output"],
        json!([{"of": "done", "odd": "\u{0} ü"}, 0])
    );
    for name in ["first", "second"] {
        dev.until_waiting(&format!("{name}-pack"), "signal packed")
            .await;
        dev.call(&format!("runs/{name}-pack/signals/packed"), json!(name))
            .await;
        assert_eq!(dev.ended(name).await["output"][1], name);
    }
    assert_eq!(folder.ledger(), ["ship first", "ship second"]);
    assert!(
        dev.pawl(&["admin", "verify"])
            .text()
            .starts_with("6 runs replayed")
    );
}

fn admin(database: &Database, arguments: &[&str]) -> CommandOutput {
    output_of(
        command("pawl")
            .args(["admin", "--database-url", &database.url()])
            .args(arguments),
    )
}

#[tokio::test]
async fn a_halt_holds_starts_attempts_and_timers_through_a_restart_and_loses_nothing() {
    let folder = Folder::new();
    let dev = folder.dev(&manifests());
    fill(&dev).await;
    dev.begin("nap", "nap", json!(null)).await;
    assert!(
        dev.pawl(&["admin", "halt", "--reason", "a bad release"])
            .text()
            .contains("Everything is halted: a bad release")
    );
    dev.pawl(&["start", "nap"])
        .failed(1, &["pawl admin resume", "a bad release"]);
    dev.call("runs/nap/signals/go", json!(null)).await;
    dev.call("runs/first-pack/signals/packed", json!(1)).await;
    dev.until_waiting("first", "a worker on queue q").await;

    drop(dev);
    let dev = folder.dev(&manifests());
    let noted = folder.ledger();
    tokio::time::sleep(Duration::from_secs(2)).await;
    assert!(
        dev.view("nap").await["waiting"]
            .to_string()
            .contains("a bad release")
            && folder.ledger() == noted
    );
    dev.pawl(&["admin", "resume"]).text();
    assert_eq!(
        [
            &dev.ended("nap").await["phase"],
            &dev.ended("first").await["phase"]
        ],
        ["Succeeded"; 2]
    );
}

#[tokio::test]
async fn a_halt_of_one_namespace_leaves_the_others_alone() {
    let folder = Folder::new();
    let dev =
        folder.dev(&(manifests() + &template_in("other", "nap", "steps: [{name: s, sleep: 0s}]")));
    dev.pawl(&["admin", "halt", "-n", "other"]).text();
    dev.pawl(&["start", "nap", "-n", "other"])
        .failed(1, &["halted"]);
    assert_eq!(dev.pawl(&["start", "note", "--wait"]).json(), "noted");
    assert!(
        dev.pawl(&["admin", "resume"])
            .text()
            .contains("Namespace other is halted")
    );
    dev.pawl(&["admin", "resume", "-n", "other"]).text();
    dev.pawl(&["start", "nap", "-n", "other", "--wait"]).text();
    dev.pawl(&["admin", "halt", "-n", "nowhere"])
        .failed(2, &["no namespace nowhere"]);
}

#[tokio::test]
async fn an_export_goes_on_in_another_installation_and_repeats_nothing() {
    let source = Folder::new();
    let target = Folder::new();
    let old = source.dev(&manifests());
    let new = target.dev(&manifests());
    let file = source.path("export");
    fill(&old).await;
    old.pawl(&["admin", "export", "-n", "default", file.to_str().unwrap()])
        .text();
    let import = |text: &str| {
        new.pawl(&[
            "admin",
            "import",
            target.write("given", text).to_str().unwrap(),
        ])
    };
    let text = std::fs::read_to_string(&file).unwrap();

    import(&text[..text.trim_end().rfind('\n').unwrap()]).failed(2, &["cut short"]);
    import(&text.replacen("\"format\":2", "\"format\":9", 1)).failed(2, &["line 1", "format 9"]);
    import(&text.replacen("\"seq\": 0", "\"seq\": \"x\"", 1)).failed(2, &["does not fit"]);
    import(&"steps: []\n".repeat(2_000_000)).failed(2, &["line 1", "not from `pawl admin export`"]);
    assert_eq!(new.get("runs").await.unwrap().1["runs"], json!([]));

    assert_eq!(
        import(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).text(),
        "imported 5 runs in default\n"
    );
    import(&text).failed(2, &["has runs"]);
    new.until_waiting("second", "it was imported").await;
    new.pawl(&["admin", "resume", "-n", "default"]).text();
    finish(&new, &target).await;
}

#[tokio::test]
async fn an_export_under_load_is_of_one_moment() {
    let source = Folder::new();
    let target = Folder::new();
    let family = r#"steps: [{name: c, forEach: {in: "<% range(4) %>", concurrency: 4}, lock: {key: k, limit: 50}, workflow: {template: leaf}}]"#;
    let many = r#"
        steps:
        - {name: c, forEach: {in: "<% range(300) %>", concurrency: 20}, workflow: {template: family}}
        - {name: s, signal: {name: go}}"#;
    let manifests = template("leaf", "steps: [{name: s, sleep: 20ms}]")
        + &template("family", family)
        + &template("many", many);
    let old = source.dev(&manifests);
    old.begin("many", "many", json!(null)).await;
    eventually("some progress", async || {
        (old.view("many").await["steps"][0]["items"]["done"].as_u64()? > 20).then_some(())
    })
    .await;
    let file = source.write("export", old.pawl(&["admin", "export"]).text());

    let new = target.dev("");
    new.pawl(&["admin", "import", file.to_str().unwrap()])
        .text();
    assert_eq!(new.view("many").await["phase"], "Running");
    new.pawl(&["admin", "resume"]).text();
    new.call("runs/many/signals/go", json!(null)).await;
    assert_eq!(new.ended("many").await["phase"], "Succeeded");
    assert!(
        new.pawl(&["admin", "verify"])
            .text()
            .starts_with("1501 runs replayed")
    );
}

#[tokio::test]
async fn a_restored_database_is_halted_and_refuses_the_workers_of_the_old_one() {
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let outside = template(
        "outside",
        "steps: [{name: a, activity: {queue: outside, type: t}}]",
    );
    let serve = |database: &Database| folder.dev_on(database, &outside, "");
    let dev = serve(&database);
    dev.begin("outside", "r", json!(null)).await;
    let by_files = database.copy(false).unwrap();
    let by_dump = Database::start().unwrap();
    let dump = output_of(
        database
            .tool("pg_dump")
            .unwrap()
            .args(["--schema=pawl", &database.url_at(database.address)]),
    )
    .text();
    let mut load = by_dump.tool("psql").unwrap();
    load.args(["-v", "ON_ERROR_STOP=1", &by_dump.url_at(by_dump.address)])
        .stdin(std::fs::File::open(folder.write("dump", dump)).unwrap());
    output_of(&mut load).text();
    let old = dev
        .call("queues/outside/exchange", json!({"worker": "w", "want": 1}))
        .await;
    drop(dev);

    // Pawl can detect a restored dump, but not a restored copy of the files.
    admin(&by_files, &["restore"]).text();
    for restored in [by_files, by_dump] {
        let dev = serve(&restored);
        dev.until_waiting("r", "the database was restored").await;
        let late = json!({"worker": "w", "token": old["token"], "results": [{"attempt": old["tasks"][0]["attempt"]}]});
        assert_eq!(
            dev.post("queues/outside/exchange", late).await.unwrap().1["code"],
            "WrongInstallation"
        );
        admin(&restored, &["resume"]).text();
        let new = dev
            .call(
                "queues/outside/exchange",
                json!({"worker": "new", "want": 1}),
            )
            .await;
        assert_eq!(
            new["tasks"][0]["idempotencyKey"],
            old["tasks"][0]["idempotencyKey"]
        );
    }
}

#[tokio::test]
async fn verify_names_each_run_that_is_not_as_its_history_says() {
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let dev = folder.dev_on(&database, &manifests(), "");
    fill(&dev).await;
    eventually("parking", async || {
        (database
            .query("SELECT count(*) FROM pawl.open_runs WHERE parked")
            .unwrap()
            == "3")
            .then_some(())
    })
    .await;
    drop(dev);
    let sound = admin(&database, &["verify", "-o", "json"]).json();
    assert!(
        sound["runs"] == 5 && sound["checkpoints"].as_u64() >= Some(2),
        "{sound}"
    );

    let of = |name: &str| format!("(SELECT run FROM pawl.names WHERE name = '{name}')");
    let edited =
        r#"convert_to(replace(convert_from(body, 'UTF8'), '"last":19', '"last":18'), 'UTF8')"#;
    for damage in [
        format!(
            "UPDATE pawl.checkpoints SET body = {edited} WHERE run = {}",
            of("first")
        ),
        format!(
            "DELETE FROM pawl.history WHERE seq = 1 AND run = {}",
            of("done")
        ),
        format!(
            "UPDATE pawl.open_runs SET wake_at = NULL WHERE id = {}",
            of("first-pack")
        ),
        format!(
            "UPDATE pawl.ended_runs SET phase = 'Failed' WHERE id = {}",
            of("done-pack")
        ),
    ] {
        database.query(&damage).unwrap();
    }
    let found = admin(&database, &["verify"]);
    let lines: Vec<_> = found.stdout.lines().collect();
    let expected = [
        ("done ", "row 1 of"),
        ("done-pack ", "listed as Failed"),
        ("first ", "snapshot"),
        ("first-pack ", "wake"),
        ("5 runs", "4 faults"),
    ];
    let is_said =
        |(line, (run, what)): (&&str, (&str, &str))| line.contains(run) && line.contains(what);
    assert!(
        found.code == Some(1) && lines.len() == 5 && lines.iter().zip(expected).all(is_said),
        "{found:?}"
    );
}

/// `e2e/formats/1.ndjson` has what [`fill`] left under format version 1.
#[tokio::test]
async fn orders_that_the_first_version_exported_still_finish() {
    let folder = Folder::new();
    let dev = folder.dev_with(&ledger_queue(), "--retention 36500d");
    dev.pawl(&[
        "admin",
        "import",
        repository("e2e/formats/1.ndjson").to_str().unwrap(),
    ])
    .text();
    dev.pawl(&["admin", "resume"]).text();
    finish(&dev, &folder).await;
}

#[test]
fn a_database_of_a_newer_version_is_refused() {
    let database = Database::start().unwrap();
    admin(&database, &["status"]).text();
    database
        .query("INSERT INTO pawl.migrations VALUES (999, 'later', now(), true, '', 0)")
        .unwrap();
    let phrases = ["written by a newer Pawl", "run that version or a later one"];
    admin(&database, &["status"]).failed(1, &phrases);
    output_of(command("pawl").args([
        "dev",
        "--listen",
        "127.0.0.1:0",
        "--database-url",
        &database.url(),
    ]))
    .failed(1, &phrases);
}
