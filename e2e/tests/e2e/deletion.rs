//! `pawl delete`.

use pawl_e2e::{Database, Dev, answer};
use reqwest::Method;
use serde_json::json;

use crate::support::*;

const LEAKY: &str = r#"
    steps:
    - {name: a, pod: {image: "busybox:1.35", script: 'echo hunter2 | tee "$PAWL_FILES_OUT/key"'}}
    output: "<% steps.a.files.key %>""#;

fn serve(folder: &Folder, database: &Database, manifests: &str) -> Dev {
    folder.dev_on(
        database,
        manifests,
        &format!("--files file://{}", folder.path("files").display()),
    )
}

fn stored_files(folder: &Folder) -> usize {
    output_of(
        std::process::Command::new("find")
            .arg(folder.path("files"))
            .args(["-type", "f"]),
    )
    .text()
    .lines()
    .count()
}

fn rows(database: &Database) -> String {
    let tables = [
        "ended_runs",
        "history",
        "checkpoints",
        "logs",
        "names",
        "file_uses",
        "file_sets",
    ];
    let counts = tables.map(|table| format!("(SELECT count(*) FROM pawl.{table})"));
    database
        .query(&format!("SELECT {}", counts.join(" + ")))
        .unwrap()
}

#[tokio::test]
async fn deleting_a_run_leaves_nothing_of_it_and_frees_its_name() {
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let dev = serve(&folder, &database, &template("leaky", LEAKY));
    dev.pawl(&["start", "leaky", "--name", "named", "--wait"])
        .text();
    let generated = dev
        .call("runs", json!({"template": "leaky", "wait": true}))
        .await;
    assert_eq!(stored_files(&folder), 2);

    dev.pawl(&["delete", "named", generated["name"].as_str().unwrap()])
        .text();
    assert_eq!((rows(&database).as_str(), stored_files(&folder)), ("0", 0));
    for command in ["get", "logs", "retry", "delete"] {
        dev.pawl(&[command, "named"])
            .failed(2, &["there is no run named named"]);
    }
    dev.pawl(&[
        "start", "leaky", "--name", "named", "--input", "1", "--wait",
    ])
    .text();
}

#[tokio::test]
async fn a_file_stays_while_another_run_points_to_it_and_an_upload_stays_anyway() {
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let dev = serve(
        &folder,
        &database,
        &(template("leaky", LEAKY) + &template("reader", WAITING)),
    );
    let upload = dev
        .pawl(&[
            "files",
            "upload",
            folder.write("given", "data").to_str().unwrap(),
            "-o",
            "json",
        ])
        .text();
    let left = dev
        .pawl(&[
            "start", "leaky", "--name", "writer", "--input", &upload, "--wait",
        ])
        .json();
    dev.begin("reader", "reader", left.clone()).await;

    dev.pawl(&["delete", "writer"]).text();
    dev.pawl(&[
        "files",
        "download",
        left.as_str().unwrap(),
        "--to",
        folder.path("got").to_str().unwrap(),
    ])
    .text();
    dev.pawl(&["delete", "reader"])
        .failed(2, &["has not ended"]);
    dev.pawl(&["terminate", "reader"]).text();
    dev.pawl(&["delete", "reader"]).text();
    assert_eq!(stored_files(&folder), 1);
}

#[tokio::test]
async fn a_name_stands_for_all_its_ended_runs_and_an_id_or_a_filter_for_one() {
    let parent = "steps: [{name: c, workflow: {template: failing, name: child}}]";
    let folder = Folder::new();
    let dev = folder.dev(
        &(template("failing", "steps: [{name: f, fail: {type: X}}]") + &template("parent", parent)),
    );
    let mut ids = Vec::new();
    for _ in 0..3 {
        dev.call("runs", json!({"template": "parent", "wait": true}))
            .await;
        ids.push(dev.view("child").await["id"].take());
    }
    let delete = async |query: &str| {
        answer(dev.request(Method::DELETE, &format!("runs/child{query}")))
            .await
            .unwrap()
            .1
    };
    assert_eq!(
        delete(&format!("?id={}", ids[0].as_str().unwrap())).await["ids"],
        json!(ids[..1])
    );
    assert_eq!(dev.view("child").await["id"], ids[2]);
    assert_eq!(delete("").await["ids"], json!(ids[1..]));

    dev.pawl(&["delete", "--all", "--yes"])
        .failed(2, &["--phase"]);
    dev.pawl(&["delete", "--phase", "Failed"])
        .failed(2, &["this would delete 3 runs"]);
    dev.pawl(&["delete", "--phase", "Failed", "--yes"]).text();
    assert_eq!(dev.get("runs").await.unwrap().1["runs"], json!([]));
}
