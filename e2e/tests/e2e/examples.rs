//! The files in `docs/examples`, run locally.

use std::process::Stdio;

use pawl_e2e::{Dev, Process, add_worker, command, repository};
use serde_json::{Value, json};

use crate::support::*;

fn run(name: &str, input: Option<Value>) -> CommandOutput {
    let mut pawl = command("pawl");
    pawl.args(["run", "--local"])
        .arg(repository(&format!("docs/examples/{name}.yaml")));
    output_of(
        pawl.args(
            input
                .iter()
                .flat_map(|input| ["--input".to_owned(), input.to_string()]),
        ),
    )
}

fn dev(name: &str) -> Dev {
    Dev::start(|dev| dev.arg(repository(&format!("docs/examples/{name}.yaml")))).unwrap()
}

#[test]
fn an_order_goes_from_payment_to_review() {
    let ordered = run("order", None);
    assert!(
        ordered
            .stderr
            .contains("[review] asking for a review of the teapot"),
        "{ordered:?}"
    );
    let output = ordered.json();
    assert!(
        output["payment"].is_string()
            && output["pickup"].as_str().unwrap().ends_with("-day")
            && output["signedBy"] == "a neighbour"
    );
}

#[test]
fn an_order_that_is_out_of_stock_is_refunded() {
    let ordered = run("order", Some(json!({"order": 1043, "item": "unicorn"})));
    ordered.failed(
        1,
        &["[charge] refunding payment", "OutOfStock in step reserve"],
    );
    assert!(ordered.stdout.is_empty() && !ordered.stderr.contains("back on the shelf"));
}

#[tokio::test]
async fn the_shop_waits_for_its_delivery() {
    let dev = dev("shop");
    dev.until_waiting("order-1042", "signal delivered").await;
    dev.pawl(&["signal", "order-1042", "delivered"]).text();
    assert!(dev.pawl(&["wait", "order-1042"]).json()["payment"].is_string());
}

#[test]
fn a_chain_is_served_by_a_library_worker() {
    let dev = dev("chain");
    let _worker = add_worker(&dev.url()).unwrap();
    assert_eq!(
        dev.pawl(&["start", "chain", "--input", "1", "--wait"])
            .json(),
        json!(4)
    );
    dev.pawl(&["start", "chain", "--input", "\"one\"", "--wait"])
        .failed(1, &["InvalidInput in step a"]);
}

#[test]
fn a_ride_is_offered_to_one_driver_at_a_time() {
    let input = json!({"drivers": ["driver-1", "driver-2", "driver-3"], "patience": "300ms"});
    assert_eq!(
        run("ride", Some(input)).json(),
        json!({"driver": "driver-2", "offers": 2})
    );
    run(
        "ride",
        Some(json!({"drivers": ["driver-9"], "patience": "1ms"})),
    )
    .failed(1, &["NoDriver"]);
    run("ride", Some(json!({"drivers": 3}))).failed(2, &["spec.input.drivers"]);
}

#[tokio::test]
async fn a_flash_sale_releases_its_seat_unless_payment_comes_first() {
    let unpaid = run(
        "flash-sale",
        Some(json!({"seat": "12A", "holdFor": "200ms"})),
    );
    assert!(unpaid.stderr.contains("releasing seat"));
    assert_eq!(unpaid.json(), json!("released"));

    let dev = dev("flash-sale");
    dev.pawl(&["signal", "flash-sale", "paid", r#"{"receipt": 7}"#])
        .text();
    assert_eq!(dev.ended("flash-sale").await["output"], "sold");
}

#[tokio::test]
async fn after_a_crash_only_a_videos_unfinished_fragments_run() {
    let folder = Folder::new();
    let video = std::fs::read_to_string(repository("docs/examples/video.yaml")).unwrap();
    // The last fragment is held, so that it is unfinished however late the kill comes.
    let held =
        r#"! grep -q 7 "$PAWL_FILES_IN/in.ts" || until [ -e "$LEDGER.last" ]; do sleep 0.02; done"#;
    let mut pawl = folder.run(&video.replace("sleep 1", held));
    pawl.arg("--data").arg(folder.path("data"));
    let first =
        Process::spawn(pawl.stderr(std::fs::File::create(folder.path("ledger")).unwrap())).unwrap();
    // With four at a time, the last has begun only once four have finished.
    folder
        .until_noted("[transcode] transcoding scene 7", 1)
        .await;
    drop(first);
    folder.unblock("last");

    let resumed = output_of(pawl.stderr(Stdio::piped()));
    assert!(
        (1..=4).contains(&resumed.stderr.matches("transcoding").count()),
        "{resumed:?}"
    );
    let dev = Dev::start(|dev| dev.arg("--data").arg(folder.path("data"))).unwrap();
    dev.pawl(&[
        "files",
        "download",
        resumed.json().as_str().unwrap(),
        "--to",
        folder.path("").to_str().unwrap(),
    ])
    .text();
    let scenes: String = (0..8).map(|n| format!("SCENE {n}\n")).collect();
    assert_eq!(
        std::fs::read_to_string(folder.path("video.mp4")).unwrap(),
        scenes
    );
}

#[tokio::test]
async fn a_pipeline_takes_records_for_ever() {
    let dev = dev("pipeline");
    for n in 0..20 {
        dev.call(
            "runs/pipeline/signals/record",
            json!(format!(" record {n} ")),
        )
        .await;
    }
    let view = eventually("all records", async || {
        Some(dev.view("pipeline").await).filter(|view| view["vars"]["stored"] == 20)
    })
    .await;
    assert_eq!(
        (&view["phase"], &view["vars"]["dropped"]),
        (&json!("Running"), &json!(0))
    );
    assert!(
        dev.pawl(&["get", "pipeline"])
            .text()
            .contains("stored = 20")
    );
}

#[test]
fn a_deploy_goes_live_once_it_is_approved() {
    let deployed = run("deploy", None);
    assert!(deployed.stderr.contains("rolling 1.4.0 out to production"));
    assert_eq!(deployed.json(), json!("1.4.0 is live"));
}

#[test]
fn a_nightly_dag_tolerates_a_bad_table_and_pages_when_most_are_bad() {
    let tolerated = run("nightly", None);
    assert!(!tolerated.stderr.contains("paging"));
    assert_eq!(tolerated.json(), json!({"rate": 1.5, "tables": 2}));
    run(
        "nightly",
        Some(json!({"tables": ["corrupt", "corrupt-too", "fine"]})),
    )
    .failed(
        1,
        &["paging: \"nightly-now: more than half", "TooManyBadTables"],
    );
}
