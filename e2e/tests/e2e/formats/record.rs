//! Records the golden data of a format version: runs that have every kind of event and frame
//! between them.

use std::path::Path;

use pawl_core::run::Input;
use pawl_e2e::{Database, Dev, command};
use pawl_engine::{Engine, Settings};
use serde_json::json;

use super::finish::{LATE, run_on};
use super::worker::Worker;
use crate::support::*;

/// A message is in the inbox only for a moment, so a trigger keeps a copy of each.
const COPY_MESSAGES: &str = "
    CREATE TABLE public.sent (message text);
    CREATE FUNCTION public.copy() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN INSERT INTO public.sent VALUES (convert_from(substr(NEW.body, 2), 'UTF8')); RETURN NULL; END $$;
    CREATE TRIGGER copy AFTER INSERT ON pawl.inbox FOR EACH ROW EXECUTE FUNCTION public.copy()";
const ONE_OF_EACH_MESSAGE: &str = "
    DROP FUNCTION public.copy CASCADE;
    SELECT DISTINCT ON (split_part(message, '\"', 2)) message FROM public.sent";

/// Writes the files of one format version into `target`.
pub async fn record(target: &Path) {
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let mut worker = Worker::new("outside");

    let dev = serve(&folder, &database, 1, "'* * * * * *'");
    database.query(COPY_MESSAGES).unwrap();
    eventually("a scheduled run", async || {
        dev.get("runs?search=tick").await.ok()?.1["runs"]
            .get(0)
            .map(drop)
    })
    .await;
    dev.begin("single", "superseded", json!(null)).await;
    worker.task(&dev, "superseded", "single").await;
    quarantine(&dev, &database, &mut worker).await;
    dev.stop().unwrap();

    adopt(&database).await;

    // The queue has another `config` now, and the Workflow another input.
    let dev = serve(&folder, &database, 2, "'0 0 29 2 *'");
    for run in ["superseded", "quarantined"] {
        worker
            .answer(&dev, run, "single", json!({"abandoned": "Interrupted"}))
            .await;
    }
    for (run, ending) in [
        ("failed", "signals/verdict"),
        ("cancelled", "cancel"),
        ("terminated", "terminate"),
    ] {
        open_every_branch(&dev, &mut worker, run).await;
        dev.call(&format!("runs/{run}/{ending}"), json!("fail"))
            .await;
        eventually(run, async || {
            worker.finish(&dev, |task| task["run"] == run).await;
            dev.view(run).await["endedAt"].as_str().map(drop)
        })
        .await;
    }
    rewind_orders(&dev, &mut worker).await;
    for run in ["paused", "open"] {
        open_every_branch(&dev, &mut worker, run).await;
    }
    for action in ["pause", "resume", "pause"] {
        dev.call(&format!("runs/paused/{action}"), json!(null))
            .await;
    }
    // The pause keeps the next attempt and the undo from beginning.
    worker
        .answer(
            &dev,
            "paused",
            "tidy",
            json!({"error": {"type": "Busy", "message": ""}}),
        )
        .await;
    worker
        .answer(&dev, "paused", "late", json!({"abandoned": "Interrupted"}))
        .await;
    for run in ["paused", "open"] {
        dev.call(
            &format!("runs/{run}/signals/padding"),
            json!("x".repeat(300_000)),
        )
        .await;
        let signal = dev.request(reqwest::Method::POST, &format!("runs/{run}/signals/unread"));
        signal
            .header("Idempotency-Key", "once")
            .json(&"\u{0} ü")
            .send()
            .await
            .unwrap()
            .error_for_status()
            .unwrap();
    }

    drop(dev);

    overflow_a_queue_and_halt(&database).await;
    let write = |name: &str, text: String| std::fs::write(target.join(name), text).unwrap();
    write(
        "messages.ndjson",
        database.query(ONE_OF_EACH_MESSAGE).unwrap() + "\n",
    );
    write(
        "export.ndjson",
        output_of(command("pawl").args(["admin", "--database-url", &database.url(), "export"]))
            .text(),
    );
    let mut dump = database.tool("pg_dump").unwrap();
    let dump = output_of(dump.args([
        "--schema=pawl",
        "--no-owner",
        &database.url_at(database.address),
    ]))
    .text();
    // Older versions of psql do not know these two commands.
    let is_portable =
        |line: &&str| !line.starts_with("\\restrict") && !line.starts_with("\\unrestrict");
    write(
        "database.sql",
        dump.split_inclusive('\n').filter(is_portable).collect(),
    );

    let dev = folder.dev_on(&database, LATE, "");
    write("expected.json", format!("{:#}\n", run_on(&dev).await));
}

fn serve(folder: &Folder, database: &Database, revision: u32, cron: &str) -> Dev {
    let manifests = include_str!("manifests.yaml")
        .replace("REVISION", &revision.to_string())
        .replace("CRON", cron);
    let file = folder.write("dev.yaml", manifests);
    // Runs record their trace context only while spans are exported. Nothing listens at this
    // address.
    let collector = format!("http://{}", pawl_e2e::free_address().unwrap());
    Dev::start(|dev| {
        dev.arg(file)
            .args(["--database-url", &database.url()])
            .env("OTEL_EXPORTER_OTLP_ENDPOINT", collector)
    })
    .unwrap()
}

/// Has the database refuse a write of a run that has a lease, so that the lease is lost in the next
/// view.
async fn quarantine(dev: &Dev, database: &Database, worker: &mut Worker) {
    dev.begin("single", "quarantined", json!(null)).await;
    worker.task(dev, "quarantined", "single").await;
    database
        .query(
            "ALTER TABLE pawl.history ADD CONSTRAINT picky CHECK (position('poison' IN body) = 0)",
        )
        .unwrap();
    assert_eq!(
        dev.post("runs/quarantined/signals/poison", json!(null))
            .await
            .unwrap()
            .0,
        503
    );
    assert_eq!(dev.get("runs/quarantined").await.unwrap().0, 409);
    database
        .query("ALTER TABLE pawl.history DROP CONSTRAINT picky")
        .unwrap();
}

/// Records what only a cluster's callers cause: a user's name, and a move to another `Workflow`.
async fn adopt(database: &Database) {
    let engine = Engine::open(&database.url(), Settings::new("recorder"))
        .await
        .unwrap();
    engine.ready().await;
    let name = engine.catalog().tenant("default").unwrap().name("resource");
    let user = engine.acting_for(Some("system:serviceaccount:default:deployer".into()));
    user.runs()
        .apply_input(name, None, Input::Adopt("local/resource".into()))
        .await
        .unwrap();
    engine.stop().await;
}

/// Parks runs whose tasks are ready, which gives them rows in the backlog.
async fn overflow_a_queue_and_halt(database: &Database) {
    let engine = Engine::open(
        &database.url(),
        Settings {
            window: 1,
            ..Settings::new("recorder")
        },
    )
    .await
    .unwrap();
    engine.ready().await;
    for name in ["parked-1", "parked-2"] {
        let request = serde_json::from_str(
            &json!({"template": "single", "name": name, "input": "idle"}).to_string(),
        )
        .unwrap();
        engine
            .runs()
            .start_template(engine.catalog().tenant("default").unwrap(), request, None)
            .await
            .unwrap();
    }
    engine.admin().halt(None, None).await.unwrap();
    engine.stop().await;
}

/// Starts the template `everything`, and takes each of its branches to the point where it waits.
async fn open_every_branch(dev: &Dev, worker: &mut Worker, run: &str) {
    // The items are spelled as no JSON library would write them, because their text is part of
    // their keys.
    let until = jiff::Timestamp::now() + std::time::Duration::from_secs(15);
    let items = r#"[{"price": 20.00, "id": 123456789012345678901234}, {"b": 1e2, "a": "\u00fc"}, 2.50, "x"]"#;
    let start = format!(
        r#"{{"template": "everything", "name": "{run}", "labels": {{"team": "shop"}}, "input": {{"items": {items}, "until": "{until}"}}}}"#
    );
    let request = dev.request(reqwest::Method::POST, "runs").body(start);
    let traced = request.header(
        "traceparent",
        "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01",
    );
    traced.send().await.unwrap().error_for_status().unwrap();

    worker
        .answer(
            dev,
            run,
            "upload",
            json!({"output": "uploaded", "files": ["report.txt"]}),
        )
        .await;
    for _ in 0..2 {
        worker
            .answer(dev, run, "item", json!({"output": "early"}))
            .await;
    }
    worker.task(dev, run, "search").await;
    worker
        .finish(dev, |task| {
            task["run"] == run && task["type"] == "search" && task["input"] == 0
        })
        .await;
    worker
        .answer(
            dev,
            run,
            "hopeless",
            json!({"error": {"type": "Gone", "message": "it cannot be undone"}}),
        )
        .await;
    for how in ["NotBegun", "Interrupted"] {
        worker
            .answer(dev, run, "flaky", json!({"abandoned": how}))
            .await;
    }
    let attempt = worker.task(dev, run, "flaky").await["attempt"].clone();
    let logs = json!([{"attempt": attempt, "offset": 0, "text": "halfway\n"}]);
    worker
        .exchange(
            dev,
            json!({"checkpoints": [{"attempt": attempt, "data": 50}], "logs": logs}),
        )
        .await;
    worker
        .answer(
            dev,
            run,
            "flaky",
            json!({"error": {"type": "Busy", "message": "try later", "details": 503}}),
        )
        .await;
    let late = worker.task(dev, run, "late").await["attempt"].clone();
    eventually("the timeout", async || {
        worker.finish(dev, |task| task["type"] == "instant").await;
        worker.cancelled.contains(&late).then_some(())
    })
    .await;
}

/// Leaves one order succeeded after a retry, one in the middle of a retry, and one in the middle of
/// a rollback.
async fn rewind_orders(dev: &Dev, worker: &mut Worker) {
    for run in ["retried", "retrying"] {
        dev.begin("order", run, json!(null)).await;
        worker.answer(dev, run, "reserve", json!({})).await;
        worker
            .answer(
                dev,
                run,
                "ship",
                json!({"error": {"type": "NoVan", "message": ""}}),
            )
            .await;
        worker.answer(dev, run, "release", json!({})).await;
        dev.ended(run).await;
        dev.call(&format!("runs/{run}/retry"), json!(null)).await;
    }
    dev.begin("order", "rolling-back", json!(null)).await;
    for run in ["retried", "rolling-back"] {
        worker.answer(dev, run, "reserve", json!({})).await;
        worker.answer(dev, run, "ship", json!({})).await;
        dev.call(&format!("runs/{run}/signals/go"), json!(null))
            .await;
        dev.ended(run).await;
    }
    dev.call("runs/rolling-back/rollback", json!({"to": "reserve"}))
        .await;

    // A large checkpoint makes the history long enough for a snapshot.
    for (run, kind) in [("retrying", "reserve"), ("rolling-back", "release")] {
        let attempt = worker.task(dev, run, kind).await["attempt"].clone();
        worker
            .exchange(
                dev,
                json!({"checkpoints": [{"attempt": attempt, "data": "x".repeat(300_000)}]}),
            )
            .await;
    }
}
