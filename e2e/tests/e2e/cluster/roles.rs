//! The roles that the chart ships, the credentials that go with them, and where those must never be
//! seen.

use super::access::PortForward;
use super::*;

impl TestNamespace {
    /// `pawl` with a kubeconfig whose user is `user`, and who has no rights but those given in this
    /// namespace.
    fn pawl_as(&self, user: &Value, arguments: &str) -> CommandOutput {
        let folder = Folder::new();
        let own = self.kubectl("config view --raw --minify --output json");
        let mut config: Value = serde_json::from_str(&own).unwrap();
        config["users"][0]["user"] = user.clone();
        config["contexts"][0]["context"]["namespace"] = json!(self.name);
        let kubeconfig = format!(
            "KUBECONFIG={}",
            folder.write("config", config.to_string()).display()
        );
        output_of(
            on_cluster("env")
                .arg(kubeconfig)
                .arg(built("pawl"))
                .args(arguments.split(' ')),
        )
    }
}

#[tokio::test]
async fn each_role_does_its_own_job_with_nothing_but_a_kubeconfig_and_history_says_who_it_was() {
    let namespace = TestNamespace::new().await;
    namespace.apply(&(template("t", WAITING) + &workflow("w", WAITING)));
    namespace.until_status("workflow/w", "signal go").await;
    namespace.until_status("workflowtemplate/t", "Valid").await;

    let commands = [
        "list",
        "history w",
        "logs w",
        "signal w other",
        "start t",
        "pause w",
        "admin verify -n",
    ];
    for (role, expected) in [
        ("view", ""),
        ("pawl-viewer", "list, history w, logs w"),
        ("pawl-signaller", "signal w other"),
        ("pawl-starter", "start t"),
        (
            "pawl-author",
            "list, history w, logs w, signal w other, start t, pause w",
        ),
        ("pawl-admin", "admin verify -n"),
    ] {
        let user = json!({"token": namespace.account(role)});
        let allowed = commands.into_iter().filter(|command| {
            let result = namespace.pawl_as(
                &user,
                &command.replace("-n", &format!("-n {}", namespace.name)),
            );
            assert!(
                result.code == Some(0) || result.stderr.contains("of pawl.dev in namespace"),
                "{result:?}"
            );
            result.code == Some(0)
        });
        assert_eq!(allowed.collect::<Vec<_>>().join(", "), expected, "{role}");

        let may = |what: &str| {
            namespace
                .try_kubectl(&format!(
                    "auth can-i {what} --as system:serviceaccount:{}:{role}",
                    namespace.name
                ))
                .code
                == Some(0)
        };
        let writes = ["workflows", "workflowtemplates", "taskqueues"]
            .map(|kind| may(&format!("create {kind}")));
        assert_eq!(
            (writes, may("create pods")),
            ([role == "pawl-author"; 3], role == "pawl-author"),
            "{role}"
        );
        assert_eq!(
            may("get workflows"),
            matches!(role, "pawl-viewer" | "pawl-author"),
            "{role}"
        );
    }

    let author = json!({"token": namespace.kubectl("create token pawl-author").trim()});
    for command in [
        "start t --name called",
        "cancel called",
        "cancel called",
        "retry called",
        "terminate called",
    ] {
        namespace.pawl_as(&author, command).text();
    }
    let askers = |run| {
        let history = namespace.pawl(&["history", run, "-o", "json"]).json();
        let account = format!(":{}:", namespace.name);
        let asked = history["events"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|event| {
                Some(format!(
                    "{} {}",
                    event["type"].as_str()?,
                    event["data"]["by"].as_str()?.split(&account).last()?
                ))
            });
        asked.collect::<Vec<_>>().join(", ")
    };
    assert_eq!(
        askers("w"),
        "RunStarted its Workflow, SignalReceived pawl-signaller, SignalReceived pawl-author, RunPaused pawl-author"
    );
    assert_eq!(
        askers("called"),
        "RunStarted pawl-author, CancelRequested pawl-author, RetryRequested pawl-author, RunTerminated pawl-author"
    );
}

#[tokio::test]
async fn only_an_admin_deletes_a_run_and_its_workflow_loses_the_output_and_does_not_run_again() {
    let namespace = TestNamespace::new().await;
    namespace.apply(&workflow(
        "w",
        "{steps: [{name: a, sleep: 0s}], output: hunter2}",
    ));
    let before = namespace.finished("w").await;
    let as_role = |role| namespace.pawl_as(&json!({"token": namespace.account(role)}), "delete w");
    as_role("pawl-author").failed(1, &["cannot delete runs"]);
    as_role("pawl-admin").text();
    let after = namespace.until_status("workflow/w", "RunDeleted").await;
    assert!(
        !after.to_string().contains("hunter2") && after["runId"] == before["runId"],
        "{after}"
    );
    assert_eq!(
        namespace.pawl(&["list", "-o", "json"]).json()["runs"],
        json!([])
    );
}

#[tokio::test]
async fn the_cli_takes_an_exec_plugin_and_heeds_nothing_that_a_namespaces_editor_can_plant() {
    let namespace = TestNamespace::new().await;
    let status = json!({"token": namespace.account("pawl-viewer")});
    let version = "client.authentication.k8s.io/v1";
    let credential =
        json!({"apiVersion": version, "kind": "ExecCredential", "status": status}).to_string();
    let user = json!({"exec": {"apiVersion": version, "command": "echo", "args": [credential], "interactiveMode": "Never"}});

    // All of a release that fits in a namespace, with no replica behind it and an authority of its
    // own.
    let values = "--set crds.install=false,replicas=0,postgres.existingSecret=x";
    let parts = ["operator", "network"]
        .map(|part| format!("--show-only templates/{part}.yaml"))
        .join(" ");
    namespace.apply(
        &namespace
            .helm(&format!("template pawl charts/pawl {values} {parts}"))
            .text(),
    );
    namespace.kubectl("create configmap pawl --from-literal ca.crt=planted");
    namespace.kubectl(&format!(
        "create role pawl.dev:served:{} --verb get --resource pods",
        namespace.name
    ));
    // The operator may not have seen the namespace yet.
    retried(|| namespace.pawl_as(&user, "list")).await.text();
    namespace
        .pawl_as(&user, "list -n default")
        .failed(1, &["pawl-viewer cannot list runs"]);

    // The tunnel leads to the API, and to no other port.
    let viewer = format!("--as system:serviceaccount:{}:pawl-viewer", namespace.name);
    let proxy = |port| {
        namespace.try_kubectl(&format!(
            "get --raw /api/v1/namespaces/pawl/services/{port}/proxy/metrics {viewer}"
        ))
    };
    proxy("pawl:metrics").failed(1, &["Forbidden"]);
    proxy("pawl:tunnel").failed(1, &["NotFound"]);
}

#[tokio::test]
async fn a_token_for_signals_does_nothing_else_and_ends_with_its_account() {
    let namespace = TestNamespace::new().await;
    namespace.apply(&workflow(
        "w",
        "steps: [{name: s, forEach: {in: [1, 2]}, signal: {name: go}}]",
    ));
    namespace.until_status("workflow/w", "signal go").await;
    // The token can only send signals, even if its account may do much more.
    let full = namespace.account("edit");
    let forward = PortForward::open(&namespace).await;
    let token = namespace
        .kubectl("create token edit --audience pawl.dev/signal")
        .trim()
        .to_owned();
    let call = |method, path| forward.status(&token, method, &format!("{}/{path}", namespace.name));
    assert_eq!(
        [
            call("GET", "runs/w"),
            call("POST", "runs/w/cancel"),
            call("POST", "runs")
        ],
        ["403"; 3]
    );
    assert_eq!(
        forward.status(&token, "POST", "default/runs/w/signals/go"),
        "403"
    );
    namespace
        .pawl_as(&json!({"token": token}), "list")
        .failed(1, &["Unauthorized"]);

    let signal = format!("/v1/namespaces/{}/runs/w/signals/go", namespace.name);
    let basic = |token: &str| {
        output_of(
            forward
                .curl(&signal)
                .args(["--data", "1", "--user", &format!("any:{token}")]),
        )
        .stdout
    };
    assert_eq!(
        [
            basic(&full),
            basic(&token),
            call("POST", "runs/w/signals/go")
        ],
        ["401", "200", "200"]
    );
    assert_eq!(namespace.finished("w").await["output"][0], 1);
    namespace.kubectl("delete serviceaccount edit");
    eventually("the token to end", async || {
        (basic(&token) == "401").then_some(())
    })
    .await;
}

#[tokio::test]
async fn no_credential_shows_in_logs_statuses_events_history_or_an_activitys_environment() {
    let namespace = TestNamespace::new().await;
    namespace.apply(&resource("TaskQueue", "outside", "mode: External"));
    namespace
        .start_blocked_run_after("w", "env", r#"env: [{name: PAWL_POD_LOG, value: "true"}]"#)
        .await;
    let logs = || namespace.pawl(&["logs", "w"]).stdout;
    eventually("both environments", async || {
        (logs().matches("PAWL_ATTEMPT_ID=").count() == 2).then_some(())
    })
    .await;

    let mut credentials = vec![
        namespace.account("pawl-author"),
        namespace.key("outside", "token").await,
    ];
    let pods = namespace.kubectl("get pods --output name");
    let mut seen = vec![logs()];
    for pod in pods.lines() {
        credentials.push(namespace.kubectl(&format!(
            "exec {pod} --container main -- cat /pawl/identity/token"
        )));
        let log = namespace.kubectl(&format!("logs {pod} --all-containers"));
        assert_eq!(
            log.contains("PAWL_ATTEMPT_ID="),
            !pod.contains("pawl-pool"),
            "only the step has asked for {log}"
        );
        seen.push(log);
    }
    // Each credential is used, refused, and refused as a forgery.
    let forward = PortForward::open(&namespace).await;
    for token in credentials
        .iter()
        .flat_map(|token| [token.clone(), format!("{token}x")])
    {
        for path in ["runs/w/signals/s", "queues/outside/exchange"] {
            assert!(["200", "401", "403"].contains(&&*forward.status(
                &token,
                "POST",
                &format!("{}/{path}", namespace.name)
            )));
        }
    }
    credentials.extend([
        read_secret("pawl", "pawl-postgres", "password"),
        "PRIVATE KEY".to_owned(),
    ]);

    seen.extend([
        namespace.kubectl(&format!("logs {OPERATORS} --tail -1")),
        namespace.kubectl("get pawl,events,pods,deployments --output json"),
        namespace.kubectl("get --namespace pawl events,pods,configmaps --output json"),
        namespace.pawl(&["history", "w", "-o", "json"]).text(),
    ]);
    assert!(!seen[0].contains("PAWL_TOKEN") && credentials.len() == 6);
    for (i, credential) in credentials.iter().enumerate() {
        assert_eq!(
            seen.iter().position(|text| text.contains(credential)),
            None,
            "credential {i}"
        );
    }
    namespace.touch("go");
}
