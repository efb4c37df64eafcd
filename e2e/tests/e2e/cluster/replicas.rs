//! Several replicas, retention, and the controls over a namespace.

use std::collections::BTreeSet;

use super::*;

impl TestNamespace {
    /// The replicas as `pawl admin status` gives them, once there are `count` and two have shards.
    async fn replicas(&self, count: usize) -> Vec<Value> {
        eventually("the replicas", async || {
            let status: Value =
                serde_json::from_str(&self.pawl(&["admin", "status", "-o", "json"]).stdout).ok()?;
            let replicas = status["sites"][0]["replicas"].as_array()?.clone();
            let sharing = replicas
                .iter()
                .filter(|replica| replica["shards"] == 128)
                .count();
            (replicas.len() == count && sharing == 2).then_some(replicas)
        })
        .await
    }

    /// The pods that have written Events about Pawl's resources.
    fn reporters(&self) -> BTreeSet<String> {
        let ours = "get events --field-selector reportingComponent=pawl --output jsonpath={..reportingInstance}";
        self.kubectl(ours).split(' ').map(str::to_owned).collect()
    }
}

#[tokio::test]
async fn one_replica_reconciles_and_a_run_goes_on_when_that_one_goes_silent() {
    let namespace = TestNamespace::exclusive().await;
    let replicas = namespace.replicas(2).await;
    let name = |leads: bool| {
        replicas
            .iter()
            .find(|replica| replica["leads"] == leads)
            .unwrap()["name"]
            .as_str()
    };
    let leader = name(true).unwrap().to_owned();
    let follower = name(false).unwrap().to_owned();
    namespace.start_blocked_run("w").await;
    assert_eq!(namespace.reporters(), BTreeSet::from([leader.clone()]));
    namespace
        .until("--namespace pawl poddisruptionbudget/pawl", |budget| {
            budget["status"]["disruptionsAllowed"] == 1
        })
        .await;

    // To the others, this is what the loss of its node looks like.
    let container =
        namespace.get(&format!("--namespace pawl pod/{leader}"))["status"]["containerStatuses"][0]
            .take();
    let id = container["containerID"]
        .as_str()
        .unwrap()
        .trim_start_matches("containerd://");
    output_of(&mut cluster_script(&["signal", "SIGSTOP", id])).text();
    namespace.apply(&workflow("later", "steps: [{name: a, sleep: 16s}]"));
    // The sleep is longer than a lease, so the workers of the blocked tasks have found the other
    // replica.
    assert_eq!(namespace.finished("later").await["phase"], "Succeeded");
    namespace.finish_blocked_run("w").await;
    assert_eq!(
        namespace.reporters(),
        BTreeSet::from([leader, follower.clone()])
    );

    output_of(&mut cluster_script(&["signal", "SIGCONT", id])).text();
    let replicas = namespace.replicas(2).await;
    assert!(
        replicas
            .iter()
            .all(|replica| replica["leads"] == (replica["name"] == *follower)),
        "{replicas:?}"
    );
}

#[tokio::test]
async fn calls_go_through_an_api_only_replica_and_an_ended_run_is_kept_as_long_as_its_workflow() {
    let namespace = TestNamespace::exclusive().await;
    helm(&[
        "--set",
        "api.replicas=1,retention=2s,site.name=east,site.join=true",
    ]);
    // A replica that is still stopping gives the old name with each heartbeat.
    eventually("the site's name", async || {
        namespace
            .pawl(&["admin", "status", "-o", "json"])
            .stdout
            .contains(r#""east""#)
            .then_some(())
    })
    .await;
    let replicas = namespace.replicas(3).await;
    let front = &replicas
        .iter()
        .find(|replica| replica["shards"] == 0)
        .unwrap()["name"];
    let behind = "get --namespace pawl endpointslices --selector kubernetes.io/service-name=pawl \
                  --output jsonpath={..endpoints[?(@.conditions.ready==true)].targetRef.name}";
    eventually("the Service to lead to the front alone", async || {
        (namespace.kubectl(behind) == *front).then_some(())
    })
    .await;

    namespace.apply(&template("t", "steps: [{name: a, sleep: 0s}]"));
    namespace.start_blocked_run("w").await;
    namespace.finish_blocked_run("w").await;
    let is_gone = async |run: &str| {
        namespace
            .pawl(&["get", run])
            .stderr
            .contains("there is no run")
            .then_some(())
    };
    namespace.pawl(&["start", "t", "--name", "younger"]).text();
    eventually("a younger run to expire", async || is_gone("younger").await).await;
    assert_eq!(namespace.count("w", "RunSucceeded"), 1);
    namespace.kubectl("delete workflow w");
    eventually("the Workflow's run to expire", async || is_gone("w").await).await;
    helm(&[]);
}

#[tokio::test]
async fn a_halted_namespace_says_so_and_goes_on_when_it_is_resumed() {
    let namespace = TestNamespace::new().await;
    namespace.apply(&workflow(
        "old",
        "steps: [{name: s, signal: {name: go}}, {name: a, sleep: 1ms}]",
    ));
    namespace.until_status("workflow/old", "signal go").await;
    namespace
        .pawl(&["admin", "halt", "--reason", "an audit"])
        .text();
    namespace.apply(&workflow("new", "steps: [{name: a, sleep: 0s}]"));
    namespace.pawl(&["signal", "old", "go"]).text();
    for (run, phase) in [("workflow/old", "Running"), ("workflow/new", "Pending")] {
        assert_eq!(
            namespace.until_status(run, "an audit").await["phase"],
            phase
        );
    }

    namespace.pawl(&["admin", "resume"]).text();
    for run in ["old", "new"] {
        assert_eq!(namespace.finished(run).await["phase"], "Succeeded");
    }
}

#[tokio::test]
async fn a_deleted_namespace_is_sealed_and_its_next_user_sees_nothing_of_it() {
    let namespace = TestNamespace::new().await;
    let waiting = workflow("w", WAITING);
    namespace.apply(&(template("t", WAITING) + &waiting));
    let first = namespace.until_status("workflow/w", "signal go").await;
    namespace.until_status("workflowtemplate/t", "Valid").await;
    namespace.pawl(&["start", "t", "--name", "called"]).text();

    namespace.kubectl(&format!("delete namespace {} --timeout 2m", namespace.name));
    eventually("the seal", async || {
        namespace
            .pawl(&["list"])
            .stderr
            .contains("there is no namespace")
            .then_some(())
    })
    .await;
    namespace.kubectl(&format!("create namespace {}", namespace.name));
    namespace.apply(&waiting);
    let second = namespace.until_status("workflow/w", "signal go").await;
    let runs = namespace.pawl(&["list", "-o", "json"]).json()["runs"].take();
    assert!(
        second["runId"] != first["runId"] && runs[0]["id"] == second["runId"] && runs[1].is_null(),
        "{runs}"
    );
    namespace
        .pawl(&["start", "t"])
        .failed(2, &["no valid template"]);
}
