//! Every call, as every kind of caller. A call that has no row here fails the test.

use std::collections::BTreeSet;

use super::access::PortForward;
use super::*;

/// `?` is refused as unknown, `-` is forbidden, and `+` is let in, whatever comes of the call then.
/// The columns:
///
/// 1. the pod of an attempt on the queue that has finished;
/// 2. nobody, and 3. a forged token;
/// 4. an editor and administrator of another namespace;
/// 5. a worker of another queue, and 6. the pod of the attempt in the path;
/// 7. the built-in `view`, and 8. `pawl-viewer`;
/// 9. an editor's token for signals, and 10. its ordinary one.
///
/// A path that does not begin with `/` is within the namespace.
const TABLE: &str = "
    - ? ? - - - - - - +  POST runs
    - ? ? - - - - + - +  GET runs
    - ? ? - - - - + - +  GET runs/{name}
    - ? ? - - - - - - -  DELETE runs/{name}
    - ? ? - - - - + - +  GET runs/{name}/steps
    - ? ? - - - - + - +  GET runs/{name}/steps/{step}
    - ? ? - - - - + - +  GET runs/{name}/history
    - ? ? - - - - + - +  GET runs/{name}/logs
    - ? ? - - - - - + +  POST runs/{name}/signals/{signal}
    - ? ? - - - - - - +  POST runs/{name}/cancel
    - ? ? - - - - - - +  POST runs/{name}/terminate
    - ? ? - - - - - - +  POST runs/{name}/pause
    - ? ? - - - - - - +  POST runs/{name}/resume
    - ? ? - - - - - - +  POST runs/{name}/retry
    - ? ? - - - - - - +  POST runs/{name}/rollback
    - ? ? - - - - + - +  GET templates
    - ? ? - - - - + - +  GET templates/{name}
    - ? ? - - - - + - +  GET schedules
    - ? ? - - - - - - +  POST files/{file}
    - ? ? - - - - + - +  GET files/{set}/{file}
    - ? ? - - - - + - +  GET queues
    - ? ? - - - - + - +  GET queues/{name}
    + ? ? - - + - - - +  POST queues/{name}/exchange
    - ? ? - - + - - - +  GET queues/{name}/attempts/{set}/files/{file}
    - ? ? - - + - - - +  PUT queues/{name}/attempts/{set}/files/{file}
    - ? ? - - - - - - -  POST admin/halt
    - ? ? - - - - - - -  POST admin/resume
    - ? ? - - - - - - -  POST admin/verify
    - ? ? - - - - - - -  GET admin/export
    - ? ? - - - - - - -  GET /v1/namespaces
    - ? ? - - - - - - -  GET /v1/admin/status
    - ? ? - - - - - - -  POST /v1/admin/halt
    - ? ? - - - - - - -  POST /v1/admin/resume
    - ? ? - - - - - - -  POST /v1/admin/verify
    - ? ? - - - - - - -  GET /v1/admin/export
    - ? ? - - - - - - -  POST /v1/admin/import
    - ? ? - - - - - - -  POST /v1/admin/restore
    - ? ? - - - - - - -  POST /v1/admin/promote
    - ? ? - - - - - - +  GRPC PollActivityTaskQueue
    - ? ? - - - - - - +  GRPC RecordActivityTaskHeartbeat
    - ? ? - - - - - - +  GRPC RespondActivityTaskCompleted
    - ? ? - - - - - - +  GRPC RespondActivityTaskFailed
    - ? ? - - - - - - +  GRPC RespondActivityTaskCanceled
    + ? ? + + + + + - +  GRPC GetSystemInfo
    + ? ? + + + + + - +  GRPC DescribeNamespace
    + ? ? + + + + + - +  GRPC ShutdownWorker
    + ? ? + + + + + - +  GRPC PollWorkflowTaskQueue";
/// The other paths that are served. None of them reveals anything about a namespace.
const OTHER_PATHS: &str = "
    + ? ? + + + + + - +  GET /
    + ? ? + + + + + - +  GET /web/main.js
    + ? ? + + + + + - +  GET /openapi.json
    + ? ? + + + + + - +  GET /nothing
    + ? ? + + + + + - +  GRPC Nothing";

/// Each row's verdicts, method and path.
fn rows(table: &str) -> Vec<(&str, &str, String)> {
    let rows = table.lines().skip(1).map(|row| {
        let (verdicts, call) = row.trim().split_once("  ").unwrap();
        let (method, path) = call.split_once(' ').unwrap();
        let base = if method == "GRPC" || path.starts_with('/') {
            ""
        } else {
            "/v1/namespaces/{namespace}/"
        };
        (verdicts, method, format!("{base}{path}"))
    });
    rows.collect()
}

#[test]
fn every_call_has_a_row() {
    let http = pawl_api::calls()
        .into_iter()
        .map(|(method, path)| format!("{method} {path}"));
    let served: BTreeSet<_> = http
        .chain(pawl_api::TEMPORAL_METHODS.map(|method| format!("GRPC {method}")))
        .collect();
    assert_eq!(
        served,
        rows(TABLE)
            .iter()
            .map(|(_, method, path)| format!("{method} {path}"))
            .collect()
    );
}

/// A field of a Protocol Buffers message, of under 16 KiB.
fn field(tag: u8, bytes: &[u8]) -> Vec<u8> {
    [
        &[
            tag << 3 | 2,
            bytes.len() as u8 | 0x80,
            (bytes.len() >> 7) as u8,
        ],
        bytes,
    ]
    .concat()
}

/// The body of a gRPC call about the queue `q`.
fn grpc_body(method: &str, namespace: &str, attempt: &str) -> Vec<u8> {
    let token = json!({"server": uuid::Uuid::nil(), "namespace": namespace, "queue": "q", "worker": "w", "attempt": attempt});
    let message = match method {
        "PollActivityTaskQueue" => {
            [field(1, namespace.as_bytes()), field(2, &field(1, b"q"))].concat()
        }
        // The body is not a valid message, as a valid poll would be held for most of a minute.
        "PollWorkflowTaskQueue" => vec![0xff],
        _ => field(1, token.to_string().as_bytes()),
    };
    [&[0][..], &(message.len() as u32).to_be_bytes(), &message].concat()
}

/// The verdict on each of `rows` for the bearer of `token`, over one connection.
fn verdicts(
    forward: &PortForward,
    rows: &[(&str, &str, String)],
    token: &str,
    namespace: &str,
    attempt: &str,
) -> Vec<&'static str> {
    let folder = Folder::new();
    let mut curl = on_cluster("curl");
    for (i, (_, method, path)) in rows.iter().enumerate() {
        let (method, path, body) = if *method == "GRPC" {
            let body = grpc_body(path, namespace, attempt);
            (
                "POST",
                format!("/temporal.api.workflowservice.v1.WorkflowService/{path}"),
                body,
            )
        } else {
            let path = path
                .replace("{namespace}", namespace)
                .replace("{name}", "q")
                .replace("{set}", attempt);
            (
                *method,
                path.replace(['{', '}'], ""),
                br#"{"worker": "w", "hurry": true}"#.to_vec(),
            )
        };
        curl.args((i > 0).then_some("--next")).args([
            "--silent",
            "--noproxy",
            "*",
            "--output",
            "/dev/null",
        ]);
        curl.args([
            "--write-out",
            "%{http_code} %header{grpc-status}\n",
            "--cacert",
        ])
        .arg(forward.authority());
        curl.args([
            "--request",
            method,
            "--header",
            &format!("Authorization: Bearer {token}"),
            "--data-binary",
        ]);
        curl.arg(format!("@{}", folder.write(&i.to_string(), body).display()));
        curl.arg(format!("https://{}{path}", forward.address()));
    }
    let verdict = |answer: &str| match answer {
        "401 " | "200 16" => "?",
        "403 " | "200 7" => "-",
        "000 " | "503 " | "200 14" => "!",
        _ => "+",
    };
    output_of(&mut curl).stdout.lines().map(verdict).collect()
}

#[tokio::test]
async fn each_caller_may_do_only_what_is_its_own() {
    let namespace = TestNamespace::new().await;
    let elsewhere = TestNamespace::create(None, None);
    let script = until_touched("go");
    let queue = |name, fields| {
        let spec = format!(
            "{{image: \"busybox:1.35\", activities: {{wait: {{script: {script:?}}}}}, {fields}}}"
        );
        resource("TaskQueue", name, &spec)
    };
    namespace.apply(&(queue("q", "mode: Pod") + &queue("other", "scaling: {minReplicas: 1}")));
    let token_of = |pod: &str| {
        namespace.kubectl(&format!(
            "exec {pod} --container main -- cat /pawl/identity/token"
        ))
    };
    let mut pods = Vec::new();
    for run in ["running", "finished"] {
        namespace.apply(&workflow(
            run,
            "steps: [{name: a, activity: {queue: q, type: wait}}]",
        ));
        namespace
            .until_status(&format!("workflow/{run}"), "attempt 1 on")
            .await;
        let all = namespace.kubectl("get pods --output name");
        pods.push(
            all.lines()
                .find(|pod| pod.starts_with(&format!("pod/{run}")))
                .unwrap()
                .to_owned(),
        );
    }
    let attempt = namespace.get(&pods[0])["metadata"]["labels"]["pawl.dev/attempt"]
        .as_str()
        .unwrap()
        .to_owned();
    namespace
        .until("deployment/pawl-pool-other", |pool| {
            pool["status"]["readyReplicas"] == 1
        })
        .await;
    let stranger = elsewhere.account("edit");
    let editor = namespace.account("edit");
    elsewhere.kubectl(&format!(
        "create rolebinding admin --clusterrole pawl-admin --serviceaccount {}:edit",
        elsewhere.name
    ));
    let tokens = [
        token_of(&pods[1]),
        String::new(),
        format!("{}AAAA", &editor[..editor.len() - 4]),
        stranger,
        token_of("deployment/pawl-pool-other"),
        token_of(&pods[0]),
        namespace.account("view"),
        namespace.account("pawl-viewer"),
        namespace
            .kubectl("create token edit --audience pawl.dev/signal")
            .trim()
            .to_owned(),
        editor,
    ];

    // The finished attempt's pod is kept for a moment, as its token is good only as long as that is
    // there.
    let finalize = |list| {
        namespace.kubectl(&format!(
            r#"patch {} --type merge --patch {{"metadata":{{"finalizers":{list}}}}}"#,
            pods[1]
        ))
    };
    let forward = PortForward::open(&namespace).await;
    finalize(r#"["pawl.dev/test"]"#);
    namespace.try_kubectl(&format!(
        "exec {} --container main -- touch /tmp/go",
        pods[1]
    ));
    namespace.finished("finished").await;
    // The finished pod's exchange is admitted, and must return no task, though another task waits.
    namespace.limit_pods("full", 0).await;
    namespace.apply(&workflow(
        "ready",
        "steps: [{name: a, activity: {queue: q, type: wait}}]",
    ));
    namespace.until_status("workflow/ready", "quota").await;
    let bearer = format!("Authorization: Bearer {}", tokens[0]);
    let mut greedy = forward.curl(&format!(
        "/v1/namespaces/{}/queues/q/exchange",
        namespace.name
    ));
    assert_eq!(
        output_of(greedy.args([
            "--header",
            &bearer,
            "--data",
            r#"{"worker": "w", "want": 9, "hurry": true}"#
        ]))
        .stdout,
        "200"
    );
    assert_eq!(namespace.count("ready", "AttemptStarted"), 0);

    let rows = [rows(TABLE), rows(OTHER_PATHS)].concat();
    let found = tokens
        .each_ref()
        .map(|token| verdicts(&forward, &rows, token, &namespace.name, &attempt));
    finalize("null");
    for (i, (expected, method, path)) in rows.iter().enumerate() {
        assert_eq!(
            found.each_ref().map(|verdicts| verdicts[i]).join(" "),
            *expected,
            "{method} {path}"
        );
    }
    let is_unknown = async || {
        verdicts(&forward, &rows, &tokens[0], &namespace.name, &attempt) == vec!["?"; rows.len()]
    };
    eventually("the finished attempt's token to end", async || {
        is_unknown().await.then_some(())
    })
    .await;
}
