//! Metrics, what is built on them, and traces.

use std::collections::BTreeSet;
use std::process::Command;
use std::sync::{Arc, Mutex};

use http_body_util::BodyExt;
use pawl_e2e::{Dev, answer, repository};
use serde_json::{Value, json};

use crate::support::*;

fn manifests() -> String {
    let parent = r#"steps: [{name: own, activity: {queue: q, type: show}}, {name: sub, workflow: {template: child}}]
output: "<% [steps.own.output, steps.sub.output] %>""#;
    resource(
        "TaskQueue",
        "q",
        r#"activities: {show: {script: 'echo "\"$TRACEPARENT\"" > $PAWL_OUTPUT'}}"#,
    ) + &template("parent", parent)
        + &template(
            "child",
            "steps: [{name: inner, activity: {queue: q, type: show}}]",
        )
        + &template(
            "stray",
            r#"steps: [{name: a, activity: {queue: "<% run.name %>", type: t, queueTimeout: 1ms}}]"#,
        )
}

async fn scrape(dev: &Dev) -> String {
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    client
        .get(format!("{}/metrics", dev.url()))
        .send()
        .await
        .unwrap()
        .text()
        .await
        .unwrap()
}

/// The words in `text` that could be a metric's name.
fn names(text: &str) -> BTreeSet<&str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| word.starts_with("pawl_"))
        .collect()
}

#[tokio::test]
async fn metrics_count_what_has_happened_and_the_dashboard_the_alerts_and_the_manual_name_real_ones()
 {
    let folder = Folder::new();
    let dev = folder.dev(&manifests());
    for template in ["parent", "stray", "stray"] {
        dev.call("runs", json!({"template": template, "wait": true}))
            .await;
    }
    let metrics = scrape(&dev).await;
    for line in [
        r#"pawl_runs_started_total{namespace="default"} 4"#,
        r#"pawl_runs_ended_total{namespace="default",phase="Succeeded"} 2"#,
        r#"pawl_runs_ended_total{namespace="default",phase="Failed"} 2"#,
        r#"pawl_task_wait_seconds_count{namespace="default",queue="q"} 2"#,
        r#"pawl_attempt_duration_seconds_count{namespace="default",queue="q"} 2"#,
        r#"pawl_queue_workers{namespace="default",queue="q"} 1"#,
        "pawl_shards 256",
    ] {
        assert!(
            metrics.lines().any(|found| found == line),
            "{line} is not in {metrics}"
        );
    }
    assert!(!metrics.contains("stray") && metrics.contains("_undeclared"));

    let read = |path| std::fs::read_to_string(repository(path)).unwrap();
    let dashboard = read("monitoring/dashboard.json");
    let alerts = read("monitoring/alerts.yaml");
    let manual = read("docs/reference/observability.md");
    let samples: Vec<_> = metrics
        .lines()
        .filter(|line| !line.starts_with('#'))
        .collect();
    let real: BTreeSet<_> = samples.iter().flat_map(|line| names(line)).collect();
    assert!(names(&dashboard).is_subset(&real) && names(&alerts).is_subset(&real));
    let stem = |name: &'_ str| {
        ["_bucket", "_sum", "_count"]
            .iter()
            .fold(name, |name, end| name.trim_end_matches(end))
            .to_owned()
    };
    assert_eq!(
        real.iter().map(|name| stem(name)).collect::<BTreeSet<_>>(),
        names(&manual).into_iter().map(stem).collect()
    );

    let panels = serde_json::from_str::<Value>(&dashboard).unwrap()["panels"].take();
    let targets = panels
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|panel| panel["targets"].as_array().unwrap());
    let queries: Vec<_> = targets
        .map(|target| {
            target["expr"]
                .as_str()
                .unwrap()
                .replace("$__rate_interval", "1m")
        })
        .collect();
    for query in queries
        .iter()
        .map(String::as_str)
        .chain(alerts.lines().filter(|line| line.contains("expr:")))
    {
        let labels = ["namespace", "queue", "phase", "le"]
            .into_iter()
            .filter(|label| {
                query
                    .split(['(', ')', '{', '=', ',', ' '])
                    .any(|word| word == *label)
            });
        for (label, name) in
            labels.flat_map(|label| names(query).into_iter().map(move |name| (label, name)))
        {
            assert!(
                samples
                    .iter()
                    .any(|line| line.starts_with(name) && line.contains(&format!("{label}=\""))),
                "{name} has no {label}"
            );
        }
    }
    let rules: Vec<_> = queries
        .iter()
        .enumerate()
        .map(|(n, query)| json!({"record": format!("panel{n}"), "expr": query}))
        .collect();
    let panels = folder.write(
        "panels.json",
        json!({"groups": [{"name": "panels", "rules": rules}]}).to_string(),
    );
    output_of(
        Command::new(repository("e2e/bin/tool"))
            .args(["promtool", "check", "rules"])
            .args([panels, repository("monitoring/alerts.yaml")]),
    )
    .text();
}

#[tokio::test]
async fn a_trace_goes_from_the_caller_through_a_child_to_each_activity_and_is_off_by_default() {
    let folder = Folder::new();
    assert_eq!(
        folder
            .dev(&manifests())
            .call("runs", json!({"template": "parent", "wait": true}))
            .await["output"],
        json!(["", ""])
    );

    let collector = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let received = Arc::new(Mutex::new(Vec::<u8>::new()));
    let endpoint = format!("http://{}", collector.local_addr().unwrap());
    let kept = received.clone();
    let collect =
        hyper::service::service_fn(move |request: http::Request<hyper::body::Incoming>| {
            let kept = kept.clone();
            async move {
                assert_eq!(request.uri(), "/v1/traces");
                let body = request.collect().await?.to_bytes();
                kept.lock().unwrap().extend(body);
                Ok::<_, hyper::Error>(http::Response::new(String::new()))
            }
        });
    tokio::spawn(async move {
        while let Ok((stream, _)) = collector.accept().await {
            tokio::spawn(
                hyper::server::conn::http1::Builder::new()
                    .serve_connection(hyper_util::rt::TokioIo::new(stream), collect.clone()),
            );
        }
    });
    let dev = Dev::start(|dev| {
        dev.arg(folder.write("traced.yaml", manifests()))
            .env("OTEL_EXPORTER_OTLP_ENDPOINT", endpoint)
    })
    .unwrap();
    let caller: pawl_protocol::TraceParent =
        "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"
            .parse()
            .unwrap();
    let start = dev
        .request(reqwest::Method::POST, "runs")
        .header("traceparent", caller.to_string());
    let (_, run) = answer(start.json(&json!({"template": "parent", "wait": true})))
        .await
        .unwrap();
    let seen = [0, 1].map(|n| {
        run["output"][n]
            .as_str()
            .unwrap()
            .parse::<pawl_protocol::TraceParent>()
            .unwrap()
    });
    assert!(seen.iter().all(|span| span.trace == caller.trace) && seen[0].span != seen[1].span);

    // In protobuf, ids are their own bytes: two runs and two attempts, of which one is under the
    // caller's span.
    let count = |id: &[u8]| {
        received
            .lock()
            .unwrap()
            .windows(id.len())
            .filter(|window| *window == id)
            .count()
    };
    eventually("the spans", async || {
        (count(caller.trace.as_bytes()) == 4).then_some(())
    })
    .await;
    assert_eq!(
        [caller, seen[0], seen[1]].map(|span| count(&span.span.to_be_bytes())),
        [1; 3]
    );
}
