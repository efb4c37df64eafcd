//! The life of each resource.

use serde_json::json;

use super::*;

fn condition<'a>(status: &'a Value, kind: &str) -> &'a Value {
    status["conditions"]
        .as_array()
        .unwrap()
        .iter()
        .find(|condition| condition["type"] == kind)
        .unwrap()
}

#[tokio::test]
async fn the_shop_runs_from_an_empty_pool_to_an_empty_pool() {
    let namespace = TestNamespace::new().await;
    let shop = example("shop");
    let (queue, order) = shop.split_once("---").unwrap();
    namespace.apply(queue);
    namespace
        .until("deployment/pawl-pool-shop", |pool| {
            pool["spec"]["replicas"] == 0
        })
        .await;
    namespace.apply(order);
    namespace
        .until_status("workflow/order-1042", "waiting for signal delivered")
        .await;
    assert_eq!(
        namespace.get("deployment/pawl-pool-shop")["spec"]["replicas"],
        1
    );
    assert!(namespace.kubectl("get workflows").contains("Running   2/4"));

    namespace
        .pawl(&["signal", "order-1042", "delivered"])
        .text();
    namespace.kubectl("wait --for=condition=Finished workflow/order-1042 --timeout=120s");
    let status = namespace.finished("order-1042").await;
    assert!(
        status["output"]["payment"].is_string() && condition(&status, "Ready")["status"] == "True",
        "{status}"
    );
    // The example's `catch` would hide a failure from the run.
    let review = namespace.pawl(&["get", "order-1042", "-o", "json"]).json()["steps"][3].take();
    assert!(
        review["name"] == "review" && review["phase"] == "Succeeded" && review["error"].is_null(),
        "{review}"
    );
    namespace
        .until("events", |events| {
            events.to_string().contains("the run succeeded")
        })
        .await;

    // Applying it again runs nothing twice, and the example's five minutes are cut short.
    namespace.apply(&shop.replace("scaleDownAfter: 5m", "scaleDownAfter: 1s"));
    namespace.until_no_pods().await;
    assert_eq!(
        namespace.finished("order-1042").await["runId"],
        status["runId"]
    );
}

#[tokio::test]
async fn the_examples_run_with_pawl_run() {
    let namespace = TestNamespace::new().await;
    let run = |name: &str, more: &[&str]| {
        namespace.pawl(&[&["run", &format!("docs/examples/{name}.yaml")], more].concat())
    };
    assert_eq!(run("order", &[]).json()["signedBy"], "a neighbour");
    run("order", &["--input", "{}"]).failed(2, &["has already run"]);
    assert_eq!(
        run("ride", &[]).json(),
        json!({"driver": "driver-2", "offers": 2})
    );
    assert_eq!(
        run("nightly", &[]).json(),
        json!({"rate": 1.5, "tables": 2})
    );
    assert_eq!(
        run(
            "flash-sale",
            &["--input", r#"{"seat": "1A", "holdFor": "1s"}"#]
        )
        .json(),
        "released"
    );

    namespace.kubectl("delete workflow order");
    run("order", &["--input", r#"{"item": "unicorn"}"#]).failed(1, &["OutOfStock"]);
    assert_eq!(namespace.count("order", "UndoSucceeded"), 1);
}

#[tokio::test]
async fn pawl_run_begins_from_its_template_as_edited_wherever_that_is_in_the_file() {
    let namespace = TestNamespace::new().await;
    let folder = Folder::new();
    for edition in 1..=2 {
        let steps = format!("{{steps: [{{name: a, sleep: 0s}}], output: {edition}}}");
        let file = folder.write(
            "all.yaml",
            workflow(&format!("w{edition}"), "template: t") + &template("t", &steps),
        );
        assert_eq!(
            namespace.pawl(&["run", file.to_str().unwrap()]).json(),
            edition
        );
    }
}

#[tokio::test]
async fn a_deploy_waits_for_git_and_an_edit_runs_it_anew() {
    let namespace = TestNamespace::new().await;
    let approved = example("deploy");
    namespace.apply(approved.split("  # The approval").next().unwrap());
    namespace
        .until_status("workflow/deploy", "signal approve")
        .await;
    namespace.apply(&approved);
    let first = namespace.finished("deploy").await;
    assert_eq!(first["output"], "1.4.0 is live");

    namespace.apply(&approved.replace("input: {version: 1.4.0}", "input: {version: 1.5.0}"));
    let second = namespace
        .until_status("workflow/deploy", "signal approve")
        .await;
    assert!(second["runId"] != first["runId"] && namespace.count("deploy", "SignalReceived") == 0);
}

#[tokio::test]
async fn a_bad_definition_has_all_its_problems_in_its_status_and_runs_nothing() {
    let namespace = TestNamespace::new().await;
    let deep = (0..6).fold("{name: leaf, slep: 1s}".to_owned(), |inner, i| {
        format!("{{name: g{i}, steps: [{inner}]}}")
    });
    let spec = format!(
        "steps: [{{name: a, pod: {{image: \"busybox:1.35\", script: x, imag: y}}}}, {{name: b, sleep: 5}}, {deep}]\noutput: \"<% steps.z.output %>\""
    );
    namespace.apply(&(workflow("bad", &spec) + &template("bad", &spec)));
    for what in ["workflow/bad", "workflowtemplate/bad"] {
        let status = namespace.until_status(what, "InvalidSpec").await;
        let paths: Vec<_> = status["problems"]
            .as_array()
            .unwrap()
            .iter()
            .map(|problem| problem["path"].as_str().unwrap())
            .collect();
        assert_eq!(
            paths,
            [
                "spec.output",
                "spec.steps[0].pod.imag",
                "spec.steps[1].sleep",
                &format!("spec.steps[2]{}.slep", ".steps[0]".repeat(6))
            ]
        );
        assert_eq!(condition(&status, "Stalled")["status"], "True");
    }
    assert_eq!(
        (
            &namespace.pawl(&["list", "-o", "json"]).json()["runs"],
            &namespace.get("pods")["items"]
        ),
        (&json!([]), &json!([]))
    );

    namespace.apply(&workflow("bad", "steps: [{name: a, sleep: 0s}]"));
    assert_eq!(namespace.finished("bad").await["phase"], "Succeeded");
}

#[tokio::test]
async fn a_run_waits_visibly_for_its_template_and_its_queue() {
    let namespace = TestNamespace::new().await;
    namespace.apply(&workflow(
        "w",
        "{template: t, input: {big: \"<% data %>\"}}",
    ));
    assert_eq!(
        namespace
            .until_status("workflow/w", "waiting for template t")
            .await["phase"],
        "Pending"
    );
    namespace.apply(&template(
        "t",
        r#"steps: [{name: a, activity: {queue: q, type: echo, input: "<% input %>"}}]"#,
    ));
    namespace
        .until_status("workflow/w", "queue q, which does not exist")
        .await;
    namespace.kubectl("delete workflowtemplate t");
    namespace.apply(&ledger_queue());
    assert_eq!(
        namespace.finished("w").await["output"],
        json!({"big": "<% data %>"})
    );
}

#[tokio::test]
async fn suspend_pauses_signals_come_once_and_an_edit_is_not_applied() {
    let namespace = TestNamespace::new().await;
    let apply = |fields: &str| {
        namespace.apply(&workflow(
            "w",
            &format!(
                "{{steps: [{{name: two, forEach: {{in: [1, 2]}}, signal: {{name: s}}}}], {fields}}}"
            ),
        ))
    };
    let one = "{id: a, name: s, payload: 1}";
    let two = "{id: b, name: s, payload: {nothing: [null]}}";
    apply(&format!("suspend: true, signals: [{one}]"));
    namespace.until_status("workflow/w", "Paused").await;
    apply(&format!("input: edited, signals: [{one}]"));
    let status = namespace
        .until_status("workflow/w", "waiting for signal s")
        .await;
    assert!(
        status["notApplied"][0]
            .as_str()
            .unwrap()
            .contains("the edit"),
        "{status}"
    );
    apply(&format!("signals: [{one}, {two}]"));
    assert_eq!(
        namespace.finished("w").await["output"],
        json!([1, {"nothing": [null]}])
    );
}

#[tokio::test]
async fn deleting_a_workflow_cancels_its_run_and_the_next_waits_for_the_undo() {
    let namespace = TestNamespace::new().await;
    let manifests = template("undo", WAITING)
        + &workflow(
            "w",
            "steps: [{name: a, sleep: 0s, compensate: {workflow: {template: undo, name: undo}}}, {name: s, signal: {name: never}}]",
        );
    namespace.apply(&manifests);
    let first = namespace.until_status("workflow/w", "signal never").await;
    namespace.kubectl("delete workflow w");
    namespace.apply(&manifests);
    namespace
        .until_status("workflow/w", "an earlier run of this name")
        .await;
    namespace.pawl(&["signal", "undo", "go"]).text();
    assert_ne!(
        namespace.until_status("workflow/w", "signal never").await["runId"],
        first["runId"]
    );
    assert_eq!(
        namespace
            .pawl(&["list", "--phase", "Cancelled", "-o", "json"])
            .json()["runs"][0]["id"],
        first["runId"]
    );
}

#[tokio::test]
async fn a_large_output_stays_out_of_the_status_and_pawl_run_still_prints_it() {
    let namespace = TestNamespace::new().await;
    let folder = Folder::new();
    let file = folder.write(
        "w.yaml",
        workflow(
            "w",
            r#"{steps: [{name: a, sleep: 0s}], output: "<% range(100000) %>"}"#,
        ),
    );
    assert_eq!(
        namespace.pawl(&["run", file.to_str().unwrap()]).json()[99_999],
        99_999
    );
    let status = namespace.finished("w").await;
    assert!(status["outputOmitted"] == true && status.to_string().len() < 2000);
}

#[tokio::test]
async fn a_schedule_starts_its_template_and_says_so() {
    let namespace = TestNamespace::new().await;
    namespace.apply(&resource(
        "WorkflowSchedule",
        "s",
        "{cron: \"* * * * * *\", template: t, input: 21}",
    ));
    namespace
        .until_status("workflowschedule/s", "waiting for template t")
        .await;
    namespace.apply(&template(
        "t",
        r#"{steps: [{name: a, sleep: 0s}], output: "<% input * 2 %>"}"#,
    ));
    let status = namespace
        .until_status("workflowschedule/s", "lastRun")
        .await;
    assert_eq!(
        namespace
            .pawl(&["wait", status["lastRun"].as_str().unwrap()])
            .json(),
        42
    );
}

#[tokio::test]
async fn a_typo_in_a_live_template_or_schedule_leaves_its_last_valid_version_in_force() {
    let namespace = TestNamespace::exclusive().await;
    let edition = |field: &str, output: u32| {
        template(
            "t",
            &format!("{{steps: [{{name: a, {field}: 0s}}], output: {output}}}"),
        )
    };
    let schedule = |cron: &str| {
        resource(
            "WorkflowSchedule",
            "s",
            &format!("{{cron: {cron:?}, template: t}}"),
        )
    };
    // A call fails until the Service has the new replicas, and a named start is safe to repeat.
    let start = async |name: &str| {
        retried(|| namespace.pawl(&["start", "t", "--name", name, "--wait"]))
            .await
            .json()
    };
    let is_observed =
        |object: &Value| object["status"]["observedGeneration"] == object["metadata"]["generation"];
    namespace.apply(&(edition("sleep", 1) + &schedule("* * * * * *")));
    namespace
        .until_status("workflowschedule/s", "lastRun")
        .await;

    namespace.apply(&(edition("slep", 2) + &schedule("* * nonsense * * *")));
    for what in ["workflowtemplate/t", "workflowschedule/s"] {
        let status = namespace.until_status(what, "InvalidSpec").await;
        let stalled = condition(&status, "Stalled");
        assert_eq!(stalled["status"], "True");
        assert!(
            stalled["message"]
                .as_str()
                .unwrap()
                .starts_with("the last valid version stays in force"),
            "{status}"
        );
    }
    assert_eq!(start("before-restart").await, 1);

    // A second typo shows when the restarted operator has looked at the template.
    namespace.scale_operator(0).await;
    namespace.apply(&edition("slep", 3));
    namespace.scale_operator(2).await;
    namespace.until("workflowtemplate/t", is_observed).await;
    assert_eq!(start("after-restart").await, 1);
    let mut last_run = namespace.get("workflowschedule/s")["status"]["lastRun"].take();
    for _ in 0..2 {
        let has_moved_on = |object: &Value| {
            object["status"]["lastRun"].is_string() && object["status"]["lastRun"] != last_run
        };
        last_run =
            namespace.until("workflowschedule/s", has_moved_on).await["status"]["lastRun"].take();
    }
    assert_eq!(
        retried(|| namespace.pawl(&["wait", last_run.as_str().unwrap()]))
            .await
            .json(),
        1
    );

    namespace.apply(&edition("sleep", 4));
    namespace.until("workflowtemplate/t", is_observed).await;
    assert_eq!(start("mended").await, 4);
}
