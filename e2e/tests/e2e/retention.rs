//! Forgetting old runs, and only those.

use std::time::Duration;

use pawl_e2e::{Database, Dev, command};
use serde_json::json;

use crate::support::*;

fn manifests() -> String {
    let counter = r#"
steps:
- {name: zero, set: {count: 0}}
- name: loop
  repeat: {until: "<% steps.hear.output == 'stop' %>"}
  steps: [{name: hear, signal: {name: go}}, {name: add, set: {count: "<% vars.count + 1 %>"}}]
output: "<% vars.count %>""#;
    resource("TaskQueue", "q", "activities: {say: {script: echo said}}")
        + &template(
            "brief",
            "steps: [{name: a, activity: {queue: q, type: say}}]",
        )
        + &template("counter", counter)
        + &workflow(
            "resource",
            "steps: [{name: a, activity: {queue: q, type: say}}]",
        )
}

fn serve(folder: &Folder, database: &Database, retention: &str) -> Dev {
    folder.dev_on(database, &manifests(), &format!("--retention {retention}"))
}

async fn until(database: &Database, query: &str, expected: &str) {
    eventually(query, async || {
        (database.query(query).unwrap() == expected).then_some(())
    })
    .await;
}

const KEPT: &str = "SELECT (SELECT count(*) FROM pawl.ended_runs), (SELECT count(DISTINCT run) FROM pawl.history),
                           (SELECT count(DISTINCT run) FROM pawl.logs), (SELECT count(*) FROM pawl.names)";

#[tokio::test]
async fn time_partitions_are_dropped_whole_under_runs_that_outlive_them() {
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let dev = serve(&folder, &database, "2s");
    let counters = ["a", "b", "c"];
    for counter in counters {
        dev.begin("counter", counter, json!(null)).await;
    }
    let first_slices = database
        .query("SELECT low FROM pawl.slices ORDER BY low OFFSET 1 LIMIT 1")
        .unwrap();
    let mut rounds = 0;
    while database
        .query(&format!(
            "SELECT min(low) > {first_slices} FROM pawl.slices"
        ))
        .unwrap()
        != "t"
    {
        assert!(rounds < 5000, "no slice was dropped");
        dev.call(
            "runs",
            json!({"template": "brief", "name": format!("brief-{rounds}"), "wait": true}),
        )
        .await;
        // This one is read back from the database each time, and the others once they have been
        // parked.
        assert_eq!(dev.view("resource").await["name"], "resource");
        dev.call("runs/a/signals/go", json!(null)).await;
        rounds += 1;
    }
    eventually("the first run to go", async || {
        (dev.get("runs/brief-0").await.unwrap().0 == 404).then_some(())
    })
    .await;
    for (counter, count) in counters.into_iter().zip([rounds + 1, 1, 1]) {
        dev.call(&format!("runs/{counter}/signals/go"), json!("stop"))
            .await;
        assert_eq!(dev.ended(counter).await["output"], count);
    }
    dev.pawl(&["admin", "verify"]).text();

    until(&database, KEPT, "1|1|1|1").await;
    assert_eq!(dev.pawl(&["logs", "resource"]).text(), "[a] said\n");
    assert_eq!(
        dev.begin("counter", "brief-0", json!(null)).await["phase"],
        "Running"
    );
}

#[tokio::test]
async fn a_shortened_retention_applies_to_what_is_stored_and_a_backup_holds_up_no_run() {
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let dev = serve(&folder, &database, "30d");
    dev.call(
        "runs",
        json!({"template": "brief", "name": "old", "wait": true}),
    )
    .await;
    dev.ended("resource").await;
    drop(dev);
    // Like pg_dump, this session holds a lock on every table until it ends.
    let mut backup = database.tool("psql").unwrap();
    let hold = "BEGIN; LOCK pawl.history, pawl.ended_runs, pawl.checkpoints, pawl.logs IN ACCESS SHARE MODE; SELECT pg_sleep(600)";
    let _backup =
        pawl_e2e::Process::spawn(backup.args(["-c", hold, &database.url_at(database.address)]))
            .unwrap();
    let held = "SELECT count(*) FROM pg_locks JOIN pg_stat_activity USING (pid)
                WHERE relation = 'pawl.logs'::regclass AND granted AND wait_event = 'PgSleep'";
    until(&database, held, "1").await;
    let dev = serve(&folder, &database, "1s");
    dev.call(
        "runs",
        json!({"template": "brief", "name": "new", "wait": true}),
    )
    .await;
    until(&database, KEPT, "1|1|1|1").await;
}

#[tokio::test]
async fn a_sealed_namespace_goes_with_its_open_runs_and_a_plan_that_nothing_has_goes_too() {
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let elsewhere = template_in(
        "gone",
        "wait",
        "steps: [{name: s, lock: {key: k}, signal: {name: go}}]",
    );
    let dev = folder.dev_on(&database, &(elsewhere + &manifests()), "--retention 1s");
    dev.pawl(&["start", "wait", "-n", "gone"]).text();
    dev.begin("counter", "open", json!(null)).await;
    dev.ended("resource").await;
    drop(dev);

    let edited = manifests()
        .replace("{name: zero,", "{name: nought,")
        .replace("{name: a, activity", "{name: b, activity");
    database
        .query("UPDATE pawl.tenants SET sealed_at = now() WHERE namespace = 'gone'")
        .unwrap();
    let dev = folder.dev_on(&database, &edited, "--retention 1s");
    until(
        &database,
        "SELECT (SELECT count(*) FROM pawl.tenants), (SELECT count(*) FROM pawl.claims), count(*) FROM pawl.open_runs",
        "1|0|1",
    )
    .await;
    database
        .query("INSERT INTO pawl.plans SELECT id, gen_random_uuid(), '' FROM pawl.tenants")
        .unwrap();
    database
        .query("UPDATE pawl.plans SET offered_at = now() - interval '1 hour'")
        .unwrap();
    // Two plans are the templates' current ones, and two are earlier ones that runs still use.
    until(&database, "SELECT count(*) FROM pawl.plans", "4").await;
    dev.call("runs/open/signals/go", json!("stop")).await;
}

#[tokio::test]
async fn an_endless_run_loses_its_oldest_history_and_goes_on() {
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let dev = serve(&folder, &database, "30d");
    dev.begin("counter", "endless", json!(null)).await;
    for _ in 0..20 {
        dev.call("runs/endless/signals/go", json!(null)).await;
    }
    until(
        &database,
        "SELECT count(*) FROM pawl.checkpoints c JOIN pawl.open_runs o ON o.id = c.run AND parked",
        "1",
    )
    .await;
    drop(dev);
    // The run gets 120,000 more history rows, with no events, before its snapshot.
    let padding = r"INSERT INTO pawl.history (tenant, run, seq, body)
                    SELECT tenant, run, seq + n, '\x015b5d' FROM pawl.checkpoints, generate_series(0, 119999) n;
                    UPDATE pawl.checkpoints SET seq = seq + 120000";
    database.query(padding).unwrap();
    tokio::time::sleep(Duration::from_secs(1)).await;
    let dev = serve(&folder, &database, "1s");
    until(
        &database,
        "SELECT count(*) FROM pawl.history h JOIN pawl.checkpoints USING (run)",
        "100000",
    )
    .await;
    dev.pawl(&["rollback", "endless", "--to", "loop"])
        .failed(2, &["over the limit"]);
    dev.pawl(&["admin", "verify"]).text();
    dev.call("runs/endless/signals/go", json!("stop")).await;
    assert_eq!(dev.ended("endless").await["output"], 21);
}

#[test]
fn a_period_of_zero_or_less_is_refused() {
    let dev = ["--retention", "--seize-after"].map(|flag| ("dev", flag));
    let operator = [
        "--retention",
        "--files-retention",
        "--seize-after",
        "--start-grace",
    ]
    .map(|flag| ("operator", flag));
    for (program, flag) in dev.into_iter().chain(operator) {
        for period in ["0", "0s", "0d0h", "-1d", "30d ago"] {
            // Without the refusal, `--help` ends the program before it serves anything.
            output_of(command("pawl").args([program, flag, period, "--help"]))
                .failed(2, &["invalid value", flag]);
        }
    }
}

#[tokio::test]
async fn a_replica_whose_clock_is_ahead_of_the_databases_deletes_nothing_early() {
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let ten_days_behind = "CREATE SCHEMA behind;
        CREATE FUNCTION behind.clock_timestamp() RETURNS timestamptz RETURN pg_catalog.clock_timestamp() - interval '10d';
        ALTER DATABASE postgres SET search_path = behind, pg_catalog";
    database.query(ten_days_behind).unwrap();
    let manifests = template(
        "t",
        r#"steps: [{name: a, pod: {image: i, script: 'touch "$PAWL_FILES_OUT/f"'}}]"#,
    );
    let arguments = format!(
        "--retention 1d --files file://{}",
        folder.path("files").display()
    );
    let dev = folder.dev_on(&database, &manifests, &arguments);
    for name in ["recent", "expired"] {
        dev.call("runs", json!({"template": "t", "name": name, "wait": true}))
            .await;
    }
    dev.stop().unwrap();
    let now = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint";
    assert_eq!(
        database
            .query(&format!("SELECT min(low) <= {now} FROM pawl.slices"))
            .unwrap(),
        "t"
    );

    // By the replica's clock, both runs and both sets of files are then overdue.
    let backdate = format!(
        "UPDATE pawl.ended_runs SET ended_at = {now} - 86400000::bigint * CASE name WHEN 'expired' THEN 50 ELSE 0 END;
         UPDATE pawl.file_sets SET review_at = 0;
         INSERT INTO pawl.file_sets SELECT id, repeat('0', 48), {now} + 86400000 FROM pawl.tenants"
    );
    database.query(&backdate).unwrap();
    let dev = folder.dev_on(&database, &manifests, &arguments);
    until(
        &database,
        "SELECT string_agg(name, ',') FROM pawl.ended_runs",
        "recent",
    )
    .await;
    until(
        &database,
        "SELECT count(*), min(review_at) > 0 FROM pawl.file_sets",
        "2|t",
    )
    .await;
    assert!(
        dev.pawl(&["files", "list", "recent"])
            .text()
            .contains("a/f")
    );
}
