//! The objects that the chart renders, and the permissions that it gives the operator.

use super::*;

/// Every optional object but the ServiceMonitor, whose kind the cluster does not know.
const OPTIONS: &str = "api.replicas=2,ingress.host=pawl.example,networkPolicy.enabled=true,tls.existingSecret=tls,\
    networkPolicy.metricsFrom[0].podSelector.matchLabels.app=prometheus,files.existingClaim=files,site.name=east,\
    env[0].name=OTEL_SERVICE_NAME,env[0].value=p,\
    site.join=true,podLabels.team=a,podAnnotations.note=b,nodeSelector.pool=system,tolerations[0].operator=Exists";

fn render(arguments: &str) -> CommandOutput {
    output_of(
        on_cluster("helm")
            .args(["template", "pawl", "charts/pawl"])
            .args(arguments.split(' ')),
    )
}

#[test]
fn the_chart_renders_the_same_twice() {
    let all = || render(&format!("--set {OPTIONS},serviceMonitor.enabled=true")).text();
    assert!(all() == all() && all().contains("kind: ServiceMonitor"));
}

#[test]
fn the_plain_manifests_have_not_drifted() {
    let expected = render("--namespace pawl --no-hooks --set crds.install=false").text();
    let found = std::fs::read_to_string(repository("deploy/plain/pawl.yaml")).unwrap();
    assert!(
        found == expected,
        "deploy/plain/pawl.yaml is out of date; run `make generate`"
    );
}

#[test]
fn a_wrong_value_is_refused_by_name_and_every_right_one_is_in_the_manual() {
    for (wrong, name) in [
        ("replica=3", "replica"),
        ("retention=a-month", "retention"),
        ("site.join=1", "join"),
    ] {
        render(&format!("--set {wrong}")).failed(1, &["schema", name]);
    }
    for period in [
        "retention",
        "files.retention",
        "site.seizeAfter",
        "startGrace",
    ] {
        for wrong in ["0", "0s", "0d0.0h", "-1d"] {
            render(&format!("--set {period}={wrong}")).failed(1, &["schema"]);
        }
    }
    render("--namespace team --set namespaces={team}").failed(1, &["the release's own"]);
    let read = |path| std::fs::read_to_string(repository(path)).unwrap();
    let schema = read("charts/pawl/values.schema.json");
    let manual = read("docs/reference/chart.md");
    for (name, value) in serde_json::from_str::<Value>(&schema).unwrap()["properties"]
        .as_object()
        .unwrap()
    {
        let inner = value["properties"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, _)| format!("{name}.{key}"));
        for path in inner.chain(value["properties"].is_null().then(|| name.clone())) {
            assert!(
                manual.contains(&format!("`{path}`")),
                "docs/reference/chart.md lacks {path}"
            );
        }
    }
}

#[tokio::test]
async fn the_api_server_takes_the_optional_objects_at_the_restricted_level() {
    let namespace = TestNamespace::new().await;
    namespace.kubectl(&format!(
        "label namespace {} pod-security.kubernetes.io/warn=restricted",
        namespace.name
    ));
    let rendered = render(&format!(
        "--namespace {0} --set {OPTIONS},crds.install=false,namespaces={{default}}",
        namespace.name
    ));
    let apply =
        "apply --server-side --force-conflicts --dry-run=server --warnings-as-errors --filename -";
    // A pod is refused until its account exists.
    namespace.kubectl("create serviceaccount pawl-test");
    let applied = output_with_stdin(
        on_cluster("kubectl").args(apply.split(' ')),
        &rendered.text(),
    )
    .text();
    for object in [
        "ingress.networking.k8s.io/pawl ",
        "networkpolicy.networking.k8s.io/pawl-postgres ",
        "/pawl-api ",
    ] {
        assert!(applied.contains(object), "{applied}");
    }
}

#[tokio::test]
async fn the_operator_reads_no_secret_but_its_own_and_the_release_is_small() {
    let namespace = TestNamespace::new().await;
    let may = |what: &str| {
        namespace
            .try_kubectl(&format!(
                "auth can-i {what} --as system:serviceaccount:pawl:pawl"
            ))
            .stdout
    };
    assert_eq!(may("get secret/pawl-postgres --namespace pawl"), "yes\n");
    for what in [
        "get secrets",
        "list secrets",
        "watch secrets",
        "get secrets --namespace pawl",
        "update workflows",
    ] {
        assert_eq!(may(what), "no\n", "{what}");
    }
    // Helm keeps each revision in a Secret, which holds 1 MiB.
    let release = namespace.get("--namespace pawl secrets --selector owner=helm,name=pawl")["items"][0]
        ["data"]
        .take();
    assert!((1..400 << 10).contains(&release["release"].as_str().unwrap().len()));
}
