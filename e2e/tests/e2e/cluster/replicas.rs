//! Several replicas, retention, and the controls over a namespace.

use std::collections::BTreeSet;

use super::*;

impl Space {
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
    let space = Space::alone().await;
    let replicas = space.replicas(2).await;
    let name = |leads: bool| {
        replicas
            .iter()
            .find(|replica| replica["leads"] == leads)
            .unwrap()["name"]
            .as_str()
    };
    let (leader, follower) = (
        name(true).unwrap().to_owned(),
        name(false).unwrap().to_owned(),
    );
    space.hold("w").await;
    assert_eq!(space.reporters(), BTreeSet::from([leader.clone()]));
    space
        .until("--namespace pawl poddisruptionbudget/pawl", |budget| {
            budget["status"]["disruptionsAllowed"] == 1
        })
        .await;

    // To the others, this is what the loss of its node looks like.
    let container =
        space.get(&format!("--namespace pawl pod/{leader}"))["status"]["containerStatuses"][0]
            .take();
    let id = container["containerID"]
        .as_str()
        .unwrap()
        .trim_start_matches("containerd://");
    ran(&mut launcher(&["signal", "SIGSTOP", id])).text();
    space.apply(&workflow("later", "steps: [{name: a, sleep: 16s}]"));
    // That is longer than a lease, so the held tasks' workers have found the other replica.
    assert_eq!(space.finished("later").await["phase"], "Succeeded");
    space.release("w").await;
    assert_eq!(
        space.reporters(),
        BTreeSet::from([leader, follower.clone()])
    );

    ran(&mut launcher(&["signal", "SIGCONT", id])).text();
    let replicas = space.replicas(2).await;
    assert!(
        replicas
            .iter()
            .all(|replica| replica["leads"] == (replica["name"] == *follower)),
        "{replicas:?}"
    );
}

#[tokio::test]
async fn calls_go_through_an_api_only_replica_and_an_ended_run_is_kept_as_long_as_its_workflow() {
    let space = Space::alone().await;
    helm(&[
        "--set",
        "api.replicas=1,retention=2s,site.name=east,site.join=true",
    ]);
    // A replica that is still stopping gives the old name with each heartbeat.
    eventually("the site's name", async || {
        space
            .pawl(&["admin", "status", "-o", "json"])
            .stdout
            .contains(r#""east""#)
            .then_some(())
    })
    .await;
    let replicas = space.replicas(3).await;
    let front = &replicas
        .iter()
        .find(|replica| replica["shards"] == 0)
        .unwrap()["name"];
    let behind = "get --namespace pawl endpointslices --selector kubernetes.io/service-name=pawl \
                  --output jsonpath={..endpoints[?(@.conditions.ready==true)].targetRef.name}";
    eventually("the Service to lead to the front alone", async || {
        (space.kubectl(behind) == *front).then_some(())
    })
    .await;

    space.apply(&template("t", "steps: [{name: a, sleep: 0s}]"));
    space.hold("w").await;
    space.release("w").await;
    let is_gone = async |run: &str| {
        space
            .pawl(&["get", run])
            .stderr
            .contains("there is no run")
            .then_some(())
    };
    space.pawl(&["start", "t", "--name", "younger"]).text();
    eventually("a younger run to expire", async || is_gone("younger").await).await;
    assert_eq!(space.count("w", "RunSucceeded"), 1);
    space.kubectl("delete workflow w");
    eventually("the Workflow's run to expire", async || is_gone("w").await).await;
    helm(&[]);
}

#[tokio::test]
async fn a_halted_namespace_says_so_and_goes_on_when_it_is_resumed() {
    let space = Space::new().await;
    space.apply(&workflow(
        "old",
        "steps: [{name: s, signal: {name: go}}, {name: a, sleep: 1ms}]",
    ));
    space.until_status("workflow/old", "signal go").await;
    space
        .pawl(&["admin", "halt", "--reason", "an audit"])
        .text();
    space.apply(&workflow("new", "steps: [{name: a, sleep: 0s}]"));
    space.pawl(&["signal", "old", "go"]).text();
    for (run, phase) in [("workflow/old", "Running"), ("workflow/new", "Pending")] {
        assert_eq!(space.until_status(run, "an audit").await["phase"], phase);
    }

    space.pawl(&["admin", "resume"]).text();
    for run in ["old", "new"] {
        assert_eq!(space.finished(run).await["phase"], "Succeeded");
    }
}

#[tokio::test]
async fn a_deleted_namespace_is_sealed_and_its_next_user_sees_nothing_of_it() {
    let space = Space::new().await;
    let waiting = workflow("w", WAITING);
    space.apply(&(template("t", WAITING) + &waiting));
    let first = space.until_status("workflow/w", "signal go").await;
    space.until_status("workflowtemplate/t", "Valid").await;
    space.pawl(&["start", "t", "--name", "called"]).text();

    space.kubectl(&format!("delete namespace {} --timeout 2m", space.name));
    eventually("the seal", async || {
        space
            .pawl(&["list"])
            .stderr
            .contains("there is no namespace")
            .then_some(())
    })
    .await;
    space.kubectl(&format!("create namespace {}", space.name));
    space.apply(&waiting);
    let second = space.until_status("workflow/w", "signal go").await;
    let runs = space.pawl(&["list", "-o", "json"]).json()["runs"].take();
    assert!(
        second["runId"] != first["runId"] && runs[0]["id"] == second["runId"] && runs[1].is_null(),
        "{runs}"
    );
    space
        .pawl(&["start", "t"])
        .failed(2, &["no valid template"]);
}
