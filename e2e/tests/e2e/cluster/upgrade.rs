//! `helm upgrade` from the last release's chart and images. `make test-upgrade` runs it on a
//! cluster of its own.

use pawl_e2e::released;

use super::*;

/// Installs the last release's chart, or goes back to it.
fn helm_released(timeout: &str) -> CommandOutput {
    let options = "--namespace pawl --create-namespace --values e2e/values.yaml --wait \
                   --set image.tag=released,workerImage.tag=released";
    output_of(
        on_cluster("helm")
            .args(["upgrade", "--install", "pawl", "--timeout", timeout])
            .arg(released("source/charts/pawl"))
            .args(options.split(' ')),
    )
}

#[tokio::test]
#[ignore = "needs the last release, which `make test-upgrade` builds"]
async fn helm_upgrade_loses_no_attempt_and_a_rollback_leaves_the_new_version_serving() {
    helm_released("5m").text();
    let namespace = TestNamespace::create(None, None);
    namespace.start_blocked_run("w").await;

    helm(&[]);
    // The sleep is longer than a lease, so the old workers must have reached the new replicas.
    namespace.apply(&workflow("later", "steps: [{name: a, sleep: 16s}]"));
    assert_eq!(namespace.finished("later").await["phase"], "Succeeded");
    namespace.finish_blocked_run("w").await;
    let status = namespace.pawl(&["admin", "status"]).text();
    eprintln!("{status}");
    assert_eq!(status.matches(" 128").count(), 2, "{status}");

    // The old pods refuse the database, so the rollout never stops a new one.
    helm_released("20s").failed(1, &["UPGRADE FAILED"]);
    namespace.apply(&workflow("last", "steps: [{name: a, sleep: 0s}]"));
    assert_eq!(namespace.finished("last").await["phase"], "Succeeded");
    helm(&[]);
}
