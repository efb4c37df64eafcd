//! The worker protocol, through raw requests and through the library.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use pawl_e2e::{Dev, add_worker, free_address, repository};
use pawl_worker::{Attempt, Connection, Worker};
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use crate::support::*;

fn one_task() -> String {
    template(
        "t",
        "steps: [{name: a, activity: {queue: math, type: add, input: 1}, retry: {maxAttempts: 0}}]",
    )
}

async fn exchange(dev: &Dev, worker: &str, fields: Value) -> Value {
    let mut request = json!({"worker": worker, "hurry": true});
    request
        .as_object_mut()
        .unwrap()
        .extend(fields.as_object().unwrap().clone());
    dev.call("queues/math/exchange", request).await
}

#[tokio::test]
async fn a_lost_reply_is_delivered_again_and_a_resent_result_counts_once() {
    let folder = Folder::new();
    let dev = folder.dev(&one_task());
    dev.begin("t", "r", json!(null)).await;
    let first = exchange(&dev, "w", json!({"want": 5})).await;
    let again = exchange(&dev, "w", json!({"want": 5})).await;
    assert_eq!(
        (first["tasks"].as_array().unwrap().len(), &first["tasks"]),
        (1, &again["tasks"])
    );
    let token = &first["token"];
    let attempt = &first["tasks"][0]["attempt"];
    assert_eq!(
        exchange(
            &dev,
            "w",
            json!({"token": token, "holding": [attempt], "want": 5})
        )
        .await["tasks"],
        json!([])
    );

    let stolen = exchange(
        &dev,
        "other",
        json!({"token": token, "results": [{"attempt": attempt, "output": "stolen"}]}),
    )
    .await;
    assert_eq!(stolen["refused"], json!([attempt]));
    for output in [2, 3] {
        assert_eq!(
            exchange(
                &dev,
                "w",
                json!({"token": token, "results": [{"attempt": attempt, "output": output}]})
            )
            .await["refused"],
            json!([])
        );
    }
    assert_eq!(dev.view("r").await["output"], 2);
}

#[tokio::test]
async fn a_late_worker_commits_nothing() {
    let folder = Folder::new();
    let dev = folder.dev(&one_task());
    dev.begin("t", "r", json!(null)).await;
    let late = exchange(&dev, "late", json!({"want": 1})).await;
    let next = eventually("the lease to lapse", async || {
        Some(exchange(&dev, "next", json!({"want": 1})).await)
            .filter(|reply| reply["tasks"] != json!([]))
    })
    .await;
    let old = &late["tasks"][0];
    let new = &next["tasks"][0];
    assert!(
        old["attempt"] != new["attempt"]
            && old["idempotencyKey"] == new["idempotencyKey"]
            && new["number"] == 2
    );

    let result = |task: &Value, output| json!({"token": late["token"], "results": [{"attempt": task["attempt"], "output": output}]});
    assert_eq!(
        exchange(&dev, "late", result(old, "late")).await["refused"],
        json!([old["attempt"]])
    );
    exchange(&dev, "next", result(new, "next")).await;
    assert_eq!(dev.view("r").await["output"], "next");
}

#[tokio::test]
async fn a_result_or_a_failure_that_is_too_large_fails_its_step_for_good() {
    let folder = Folder::new();
    let dev = folder.dev(&one_task());
    let large = "x".repeat(3_000_000);
    for (run, field, value) in [
        ("result", "output", json!(large)),
        ("failure", "error", json!({"type": "X", "message": large})),
    ] {
        dev.begin("t", run, json!(null)).await;
        let reply = exchange(&dev, "w", json!({"want": 1})).await;
        let results = |value| json!({"worker": "w", "token": reply["token"], "results": [{"attempt": reply["tasks"][0]["attempt"], field: value}]});
        let (status, error) = dev
            .post(
                "queues/math/exchange",
                results(json!("x".repeat(50_000_000))),
            )
            .await
            .unwrap();
        assert!(
            status == 413 && error["message"].as_str().unwrap().contains("2 MiB"),
            "{error}"
        );
        dev.call("queues/math/exchange", results(value)).await;
        assert_eq!(
            dev.ended(run).await["error"]["message"],
            format!("the {run} is over the payload limit of 2 MiB")
        );
    }
}

#[tokio::test]
async fn a_worker_that_is_left_idle_has_its_result_acknowledged_and_is_held_to_the_limit_on_files()
{
    let folder = Folder::new();
    let dev = folder.dev(&one_task());
    dev.begin("t", "r", json!(null)).await;
    let reply = exchange(&dev, "w", json!({"want": 1})).await;
    let files: Vec<_> = (0..=10_000).map(|n| n.to_string()).collect();
    let results = json!([{"attempt": reply["tasks"][0]["attempt"], "files": files}]);
    let reply = exchange(
        &dev,
        "w",
        json!({"token": reply["token"], "results": results, "want": 1, "hurry": false}),
    )
    .await;
    assert_eq!(
        (&reply["tasks"], &reply["refused"]),
        (&json!([]), &json!([]))
    );
    assert_eq!(
        dev.view("r").await["error"]["message"],
        "over the limit of 10,000 files for one attempt"
    );
}

#[tokio::test]
async fn a_line_of_logs_that_one_attempt_leaves_open_is_not_joined_to_the_next() {
    let folder = Folder::new();
    let dev = folder.dev(&one_task());
    dev.begin("t", "r", json!(null)).await;
    for text in ["first", "second"] {
        let reply = exchange(&dev, "w", json!({"want": 1})).await;
        let attempt = &reply["tasks"][0]["attempt"];
        let logs = json!([{"attempt": attempt, "offset": 0, "text": text}]);
        let results = json!([{"attempt": attempt, "abandoned": "Interrupted"}]);
        exchange(
            &dev,
            "w",
            json!({"token": reply["token"], "logs": logs, "results": results}),
        )
        .await;
    }
    assert_eq!(dev.pawl(&["logs", "r"]).text(), "[a] first\n[a #2] second");
}

#[tokio::test]
async fn a_worker_outlives_its_server_but_commits_nothing_to_another_installation() {
    let address = free_address().unwrap().to_string();
    let folder = Folder::new();
    let serve = |data| {
        Dev::start(|dev| {
            dev.arg(repository("docs/examples/chain.yaml"))
                .args(["--listen", &address, "--data"])
                .arg(folder.path(data))
        })
        .unwrap()
    };
    let mut worker = add_worker(&format!("http://{address}")).unwrap();
    for input in 0..2 {
        assert_eq!(
            serve("one")
                .call(
                    "runs",
                    json!({"template": "chain", "input": input, "wait": true})
                )
                .await["output"],
            input + 3
        );
    }

    let other = serve("two");
    other.begin("chain", "r", json!(0)).await;
    assert!(
        !eventually("the worker to give up", async || worker
            .0
            .try_wait()
            .unwrap())
        .await
        .success()
    );
    assert_eq!(
        kinds(&other.get("runs/r/history").await.unwrap().1),
        ["RunStarted", "StepStarted", "TaskScheduled"]
    );
}

/// A server on loopback, and a queue `q` whose activity `call` posts to it.
fn http_queue() -> (TcpListener, String) {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let activities = format!(
        "activities: {{call: {{http: \"http://{}/\"}}}}",
        server.local_addr().unwrap()
    );
    (server, resource("TaskQueue", "q", &activities))
}

/// Reads the next request, whose body must be a list.
fn accept(server: &TcpListener) -> (TcpStream, String) {
    let mut stream = server.accept().unwrap().0;
    let mut request = Vec::new();
    while !request.ends_with(b"]") {
        let mut byte = [0];
        stream.read_exact(&mut byte).unwrap();
        request.push(byte[0]);
    }
    (stream, String::from_utf8(request).unwrap())
}

#[test]
fn an_http_activity_posts_its_input_and_does_not_retry_a_4xx() {
    let (server, queue) = http_queue();
    let served = std::thread::spawn(move || {
        ["503 Busy", "200 OK", "404 Not Found"].map(|status| {
            let (mut stream, request) = accept(&server);
            write!(
                stream,
                "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: 3\r\n\r\n[7]"
            )
            .unwrap();
            request
        })
    });
    let spec = r#"
        steps:
        - {name: a, activity: {queue: q, type: call, input: [1]}, retry: {initial: 1ms}}
        - {name: b, activity: {queue: q, type: call, input: "<% steps.a.output %>"}, retry: {initial: 1ms}}"#;
    output_of(&mut Folder::new().run(&(queue + &workflow("w", spec))))
        .failed(1, &["Http in step b: 404 Not Found"]);
    let requests = served.join().unwrap();
    assert!(
        requests[1].contains("pawl-attempt: 2")
            && requests[1].ends_with("[1]")
            && requests[2].ends_with("[7]"),
        "{requests:?}"
    );
}

#[tokio::test]
async fn an_http_response_is_read_by_its_content_type_and_never_causes_a_second_post() {
    let folder = Folder::new();
    let (server, queue) = http_queue();
    let call =
        "steps: [{name: a, activity: {queue: q, type: call, input: []}, retry: {initial: 1ms}}]";
    let dev = folder.dev(&(queue + &template("t", call)));
    let large = vec![b'x'; 3_000_000];
    let escaped = vec![b'"'; 1_500_000];
    let cases: [(&str, &[u8], Result<Value, &str>); 13] = [
        ("200 OK\r\nContent-Type: text/html", b"ok", Ok(json!("ok"))),
        (
            "200 OK\r\nContent-Type: text/plain; charset=iso-8859-1",
            b"caf\xe9",
            Ok(json!("café")),
        ),
        (
            "201 Created\r\nContent-Type: application/json",
            b"\xef\xbb\xbf[1]",
            Ok(json!([1])),
        ),
        (
            "200 OK\r\nContent-Type: application/json",
            b"",
            Ok(json!(null)),
        ),
        ("204 No Content", b"", Ok(json!(null))),
        (
            "200 OK\r\nContent-Type: application/json",
            b"ok",
            Err("InvalidOutput"),
        ),
        ("200 OK\r\nContent-Length: 100", b"12", Err("InvalidOutput")),
        (
            "200 OK\r\nTransfer-Encoding: chunked",
            b"2\r\n12\r\n",
            Err("InvalidOutput"),
        ),
        ("200 OK", &large, Err("Limit")),
        ("200 OK\r\nContent-Type: text/plain", &escaped, Err("Limit")),
        ("303 See Other\r\nLocation: /receipt", b"", Err("Http")),
        ("307 Temporary Redirect\r\nLocation: /", b"", Err("Http")),
        (
            "402 Payment Required\r\nContent-Length: 100",
            b"no",
            Err("Http"),
        ),
    ];
    for (number, (head, body, expected)) in cases.into_iter().enumerate() {
        let name = format!("r{number}");
        dev.begin("t", &name, json!(null)).await;
        let (mut stream, request) = accept(&server);
        assert!(request.contains("pawl-attempt: 1\r\n"), "{request}");
        // The worker hangs up on a body that is over the limit.
        let _ = stream.write_all(
            &[
                b"HTTP/1.1 ",
                head.as_bytes(),
                b"\r\nConnection: close\r\n\r\n",
                body,
            ]
            .concat(),
        );
        drop(stream);
        let run = dev.ended(&name).await;
        assert_eq!(
            run["error"]["type"]
                .as_str()
                .map_or(Ok(run["output"].clone()), Err),
            expected,
            "{head}: {run}"
        );
    }
}

fn rust_worker(dev: &Dev) -> Worker {
    Worker::new(Connection::new(&dev.url(), "default", "math", None).unwrap()).slots(8)
}

#[tokio::test]
async fn a_function_whose_result_is_not_json_is_not_run_again() {
    let folder = Folder::new();
    let dev = folder.dev(&one_task());
    let worker =
        rust_worker(&dev).activity("add", async |n: u32, _| Ok(BTreeMap::from([([n], n)])));
    tokio::spawn(worker.run_until(CancellationToken::new()));
    dev.begin("t", "r", json!(null)).await;
    assert_eq!(dev.ended("r").await["error"]["type"], "InvalidOutput");
    assert_eq!(
        count_events(
            &dev.get("runs/r/history").await.unwrap().1,
            "AttemptStarted"
        ),
        1
    );
}

#[tokio::test]
async fn a_worker_that_is_busy_with_short_tasks_sends_a_long_ones_checkpoint_and_logs() {
    let folder = Folder::new();
    let endless = r#"steps: [{name: a, repeat: {until: "<% false %>"}, activity: {queue: math, type: short}}]"#;
    let long = "steps: [{name: a, activity: {queue: math, type: long}}]";
    let dev = folder.dev(&(template("endless", endless) + &template("long", long)));
    let worker = rust_worker(&dev).activity("short", async |(): (), _| Ok(()));
    let worker = worker.activity("long", async |(): (), attempt: Attempt| {
        // By now the exchange that brought this task is long over.
        tokio::time::sleep(Duration::from_millis(100)).await;
        attempt.checkpoint(&"halfway")?;
        attempt.log("still here\n");
        std::future::pending::<Result<(), _>>().await
    });
    let busy = tokio::spawn(worker.run_until(CancellationToken::new()));
    for name in ["a", "b", "c", "d"] {
        dev.begin("endless", name, json!(null)).await;
    }
    dev.begin("long", "r", json!(null)).await;
    let is_logged = async || {
        dev.get("runs/r/logs")
            .await
            .unwrap()
            .1
            .to_string()
            .contains("still here")
            .then_some(())
    };
    eventually("the log", is_logged).await;

    busy.abort();
    let next = rust_worker(&dev).activity("long", async |(): (), attempt: Attempt| {
        Ok(attempt.task().checkpoint.clone())
    });
    tokio::spawn(next.run_until(CancellationToken::new()));
    assert_eq!(dev.ended("r").await["output"], "halfway");
}
