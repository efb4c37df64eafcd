//! The throughput of the chart's installation, for calls over TLS and for a burst of resources.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use k8s_openapi::api::core::v1::{Secret, Service, ServiceAccount};
use k8s_openapi::api::rbac::v1::RoleBinding;
use kube::runtime::{WatchStreamExt, watcher};
use kube::{Api, ResourceExt};
use pawl_e2e::{Process, command};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde_json::{Value, json};

use crate::args::{Args, System};
use crate::cluster::{TestNamespace, create};
use crate::load::{Endpoint, Measurement, in_turn, start_and_wait};
use crate::stats::print_medians;

pub(crate) async fn chain(args: &Args) -> Result<()> {
    let namespace = TestNamespace::create(args).await?;
    let step = |name, input| json!({"name": name, "activity": {"queue": "math", "type": "add", "input": input}});
    let steps = [
        step("a", "<% input %>"),
        step("b", "<% steps.a.output %>"),
        step("c", "<% steps.b.output %>"),
    ];
    namespace
        .apply(
            "WorkflowTemplate",
            "chain",
            json!({"steps": steps}),
            Value::is_object,
        )
        .await?;
    let queue = namespace
        .apply("TaskQueue", "math", json!({"mode": "External"}), |status| {
            status["keySecret"].is_string()
        })
        .await?;
    let key = namespace
        .api::<Secret>()
        .get(queue["keySecret"].as_str().unwrap_or_default())
        .await?
        .data
        .unwrap_or_default();
    let [key, authority] =
        ["token", "ca.crt"].map(|name| String::from_utf8_lossy(&key[name].0).into_owned());

    let role = json!({"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "pawl-starter"});
    let subjects =
        json!([{"kind": "ServiceAccount", "name": "default", "namespace": namespace.name}]);
    create(
        &namespace.api::<RoleBinding>(),
        json!({"metadata": {"name": "start"}, "roleRef": role, "subjects": subjects}),
    )
    .await?;
    let token = namespace
        .api::<ServiceAccount>()
        .create_token_request("default", &Default::default(), &Default::default())
        .await?;
    let token = json!(token)["status"]["token"]
        .as_str()
        .map(|token| format!("Bearer {token}"))
        .context("no token")?;

    let service = json!(
        Api::<Service>::namespaced(namespace.client.clone(), "pawl")
            .get("pawl")
            .await?
    );
    let address = SocketAddr::new(
        service["spec"]["clusterIP"]
            .as_str()
            .unwrap_or_default()
            .parse()?,
        443,
    );
    let server = format!("https://{address}");
    let name = namespace.name.clone();
    let settings = [
        ("SERVER", &*server),
        ("NAMESPACE", &name),
        ("QUEUE", "math"),
        ("TOKEN", &key),
        ("CA", &authority),
    ];
    let _worker = Process::spawn(
        command("examples/add").envs(settings.map(|(name, value)| (format!("PAWL_{name}"), value))),
    )?;

    let mut roots = rustls::RootCertStore::empty();
    roots.add_parsable_certificates(CertificateDer::pem_slice_iter(authority.as_bytes()).flatten());
    let tls = rustls::ClientConfig::builder_with_provider(
        rustls::crypto::aws_lc_rs::default_provider().into(),
    )
    .with_safe_default_protocol_versions()?;
    let tls = Arc::new(tls.with_root_certificates(roots).with_no_client_auth());
    let mut endpoint = Endpoint::new(address, move |input| {
        (
            format!("/v1/namespaces/{name}/runs"),
            start_and_wait("chain", input),
        )
    });
    endpoint.tls = Some((tls.into(), token));
    println!(
        "\n`chain` through the chart: the median of {} measurements of {} s\n",
        args.rounds, args.seconds
    );
    println!(
        "| Callers | Runs/s | Median, ms | p99, ms | Locally, runs/s | Against that |\n| --- | --- | --- | --- | --- | --- |"
    );
    let local = System::Pawl.start().await?;
    let candidates = [[endpoint], [local.endpoint.clone()]];
    for &callers in &args.callers {
        let rounds = in_turn(&[&candidates[0], &candidates[1]], callers, args).await?;
        let [
            Measurement {
                runs_per_second: rate,
                median_ms,
                p99_ms,
                ..
            },
            local,
        ] = [0, 1].map(|i| Measurement::median(&rounds[i]));
        let local = local.runs_per_second;
        println!(
            "| {callers} | {rate:.0} | {median_ms:.2} | {p99_ms:.1} | {local:.0} | {:.2}× |",
            rate / local
        );
    }
    namespace.delete().await
}

pub(crate) async fn resources(args: &Args) -> Result<()> {
    let labels = [
        "All created, s",
        "All finished, s",
        "The most status writes for one",
    ];
    print_medians(args, "1,000 Workflows at once", labels, async || {
        flood(args).await
    })
    .await
}

async fn flood(args: &Args) -> Result<[f64; 3]> {
    const COUNT: usize = 1000;
    let namespace = TestNamespace::create(args).await?;
    let workflows = namespace.resources("Workflow");
    let began = Instant::now();
    let creating = async {
        let spec = json!({"steps": [{"name": "a", "set": {"x": 1}}, {"name": "b", "sleep": "1s"}]});
        let each = stream::iter(0..COUNT).map(|n| {
            create(
                &workflows,
                crate::cluster::manifest("Workflow", &format!("w{n}"), &spec),
            )
        });
        each.buffer_unordered(16)
            .try_for_each(async |_| Ok(()))
            .await
            .map(|()| began.elapsed().as_secs_f64())
    };
    let watching = async {
        let mut writes = HashMap::<String, usize>::new();
        let mut ended = std::collections::HashSet::new();
        let mut events = watcher(workflows.clone(), Default::default())
            .applied_objects()
            .boxed();
        while ended.len() < COUNT
            && let Some(workflow) = events.try_next().await?
        {
            let status = &workflow.data["status"];
            ensure!(
                status["endedAt"].is_null() || status["phase"] == "Succeeded",
                "a run ended with {status}"
            );
            *writes.entry(workflow.name_any()).or_default() +=
                usize::from(status["phase"].is_string());
            ended.extend(status["endedAt"].is_string().then(|| workflow.name_any()));
        }
        Ok((
            began.elapsed().as_secs_f64(),
            writes.into_values().max().unwrap_or(0),
        ))
    };
    let (created, (finished, writes)) = tokio::try_join!(creating, watching)?;
    namespace
        .delete()
        .await
        .map(|()| [created, finished, writes as f64])
}
