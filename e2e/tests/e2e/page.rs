//! The web page, the calls that it reads, and the API's description of itself.

use std::process::Command;

use pawl_e2e::{Dev, repository};
use serde_json::{Value, json};

use crate::support::*;

fn shop(folder: &Folder) -> Dev {
    folder.dev(&std::fs::read_to_string(repository("e2e/sdks/page.yaml")).unwrap())
}

async fn read(dev: &Dev, path: &str) -> Value {
    let (status, answer) = dev.get(path).await.unwrap();
    assert_eq!(status, 200, "{path}: {answer}");
    answer
}

fn each(list: &Value, field: &str) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item[field].clone())
        .collect()
}

#[test]
fn the_page_works_in_chromium() {
    let folder = Folder::new();
    let dev = shop(&folder);
    let mut browser = Command::new(repository("e2e/sdks/run"));
    browser
        .arg(repository("e2e/sdks/page.ts"))
        .env("PAWL_SERVER", dev.url())
        .env("LEDGER", folder.path("ledger"));
    println!("{}", output_of(&mut browser).text());
}

#[tokio::test]
async fn the_page_is_behind_the_gate_and_under_a_strict_policy() {
    let folder = Folder::new();
    let dev = shop(&folder);
    let client = reqwest::Client::builder()
        .no_proxy()
        .tls_certs_only([])
        .build()
        .unwrap();
    let get = |path: &str| client.get(dev.url() + path);
    for path in ["/", "/web/main.js", "/openapi.json"] {
        assert_eq!(get(path).send().await.unwrap().status(), 200, "{path}");
        assert_eq!(
            get(path)
                .header("host", "other.test")
                .send()
                .await
                .unwrap()
                .status(),
            403,
            "{path}"
        );
        assert_eq!(
            get(path)
                .header("origin", "http://other.test")
                .send()
                .await
                .unwrap()
                .status(),
            403,
            "{path}"
        );
    }
    assert_eq!(
        get("/web/..%2Fsrc%2Fweb.rs").send().await.unwrap().status(),
        404
    );
    let page = get("/").send().await.unwrap();
    let policy = page.headers()["content-security-policy"].to_str().unwrap();
    assert!(
        policy.contains("default-src 'none'") && policy.contains("frame-ancestors 'none'"),
        "{policy}"
    );
    assert!(!policy.contains("unsafe"), "{policy}");
}

#[tokio::test]
async fn a_run_tells_of_each_step_and_each_attempt_has_its_own_logs() {
    let folder = Folder::new();
    let dev = shop(&folder);
    dev.call(
        "runs",
        json!({"template": "order", "name": "one", "input": {"order": 1}, "wait": true}),
    )
    .await;
    let steps = &read(&dev, "runs/one/steps").await["steps"];
    assert_eq!(each(steps, "attempts"), json!([0, 3, 1, 1, 3, 0]));
    assert_eq!(
        each(steps, "needs"),
        json!([[], [], [], ["reserve", "charge"], ["prepare"], ["ship"]])
    );
    assert_eq!(
        each(steps, "needs"),
        each(&read(&dev, "templates/order").await["steps"], "needs")
    );

    let item = &read(&dev, "runs/one/steps/reserve?item=1").await["executions"];
    assert_eq!(
        each(item, "output"),
        json!([{"text": "\"teapot\"", "size": 8}])
    );
    let logs = format!(
        "runs/one/logs?attempt={}",
        item[0]["attempts"][0]["id"].as_str().unwrap()
    );
    assert_eq!(
        each(&read(&dev, &logs).await["chunks"], "text"),
        json!(["working on \"teapot\"\n"])
    );
    assert!(
        dev.get("runs/one/steps/shipp").await.unwrap().1["message"]
            .as_str()
            .unwrap()
            .contains("`ship`")
    );

    // The server has read the history so far, and must go on from there.
    folder.unblock("carrier");
    dev.call("runs/one/retry", json!(null)).await;
    dev.until_waiting("one", "signal delivered").await;
    let steps = &read(&dev, "runs/one/steps").await["steps"];
    assert_eq!(
        (&steps[4]["phase"], &steps[5]["waiting"]),
        (&json!("Succeeded"), &json!(["signal delivered"]))
    );
}

#[tokio::test]
async fn lists_hold_only_what_is_in_their_namespace() {
    let folder = Folder::new();
    let dev = shop(&folder);
    for (kind, names) in [
        ("templates", json!(["echo", "invoice", "order", "wide"])),
        ("queues", json!(["invoices", "shop"])),
        ("schedules", json!(["monthly-invoices"])),
    ] {
        assert_eq!(each(&read(&dev, kind).await[kind], "name"), names);
        assert_eq!(
            read(&dev, &format!("../other/{kind}")).await[kind],
            json!([])
        );
    }
}

#[tokio::test]
async fn the_api_keeps_to_its_openapi_document() {
    let folder = Folder::new();
    let queue = resource(
        "TaskQueue",
        "known",
        "{image: busybox, activities: {a: {script: echo hello}}}",
    );
    let steps = "steps: [{name: known, forEach: {in: [1]}, activity: {queue: known, type: a}}]";
    let schedule = resource(
        "WorkflowSchedule",
        "known",
        "{cron: '@yearly', template: known}",
    );
    let dev = folder.dev(&(queue + &template("known", steps) + &schedule));
    dev.call(
        "runs",
        json!({"template": "known", "name": "known", "wait": true}),
    )
    .await;

    // The controls go last, as they halt the server.
    let tested = ["--exclude-tag", "--include-tag"].map(|choice| {
        let mut check = Command::new(repository("e2e/bin/tool"));
        check.args([
            "sh",
            "-c",
            r#"exec "$PAWL_TOOLS/sdks/venv/bin/schemathesis" "$@""#,
            "sh",
            "--config-file",
        ]);
        check.arg(repository("e2e/sdks/conformance.toml"));
        check.args([
            "run",
            "--no-color",
            choice,
            "installation",
            &(dev.url() + "/openapi.json"),
        ]);
        check
            .env("SCHEMATHESIS_HOOKS", repository("e2e/sdks/conformance.py"))
            .env("PYTHONDONTWRITEBYTECODE", "1");
        let report = output_of(check.env("no_proxy", "*").current_dir(folder.path(""))).text();
        report
            .lines()
            .find_map(|line| line.trim().strip_prefix("Tested: ")?.parse::<usize>().ok())
            .unwrap()
    });
    assert_eq!(tested[0] + tested[1], pawl_api::calls().len());
}
