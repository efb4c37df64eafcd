//! The time that Pawl adds to Kubernetes' own time for a pod.

use std::fmt::Debug;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use k8s_openapi::NamespaceResourceScope;
use k8s_openapi::api::core::v1::{Namespace, Pod};
use kube::api::{ApiResource, DynamicObject, GroupVersionKind};
use kube::config::Kubeconfig;
use kube::runtime::wait::await_condition;
use kube::{Api, Client, Config, Resource, ResourceExt};
use pawl_e2e::eventually;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::args::Args;
use crate::stats::print_medians;

const IMAGE: &str = "busybox:1.35";
/// The node shares this machine's kernel, so this is a clock that both sides can read.
const UPTIME: &str = "cut -d ' ' -f 1 /proc/uptime";

/// A namespace for one measurement.
pub(crate) struct TestNamespace {
    pub client: Client,
    pub name: String,
}

pub(crate) async fn pods(args: &Args) -> Result<()> {
    let labels = [
        "Ten bare pods in sequence, s",
        "Ten `pod` steps, s",
        "Until a bare pod's code runs, s",
        "Until a first task's does, s",
    ];
    let round = async || {
        let namespace = TestNamespace::create(args).await?;
        let figures = [
            namespace.ten_pods().await?,
            namespace.ten_steps().await?,
            namespace.floor().await?,
            namespace.first_task().await?,
        ];
        namespace.delete().await.map(|()| figures)
    };
    print_medians(args, "On a cluster", labels, round).await
}

impl TestNamespace {
    pub(crate) async fn create(args: &Args) -> Result<Self> {
        let kubeconfig = Kubeconfig::read_from(
            args.kubeconfig
                .as_ref()
                .context("this needs --kubeconfig")?,
        )?;
        let client = Client::try_from(
            Config::from_custom_kubeconfig(kubeconfig, &Default::default()).await?,
        )?;
        let made = create(
            &Api::<Namespace>::all(client.clone()),
            json!({"metadata": {"generateName": "bench-"}}),
        )
        .await?;
        let namespace = Self {
            client,
            name: made.name_any(),
        };
        // The first pod of a namespace waits for its service account.
        eventually("a first pod", async || {
            namespace.bare("true", &[]).await.ok()
        })
        .await?;
        Ok(namespace)
    }

    /// Deletes the namespace and waits until it is gone, as emptying it would slow the next
    /// measurement.
    pub(crate) async fn delete(self) -> Result<()> {
        let namespaces = Api::<Namespace>::all(self.client);
        namespaces.delete(&self.name, &Default::default()).await?;
        eventually("its end", async || {
            namespaces
                .get_opt(&self.name)
                .await
                .ok()?
                .is_none()
                .then_some(())
        })
        .await
    }

    pub(crate) fn api<K: Resource<DynamicType = (), Scope = NamespaceResourceScope>>(
        &self,
    ) -> Api<K> {
        Api::namespaced(self.client.clone(), &self.name)
    }

    pub(crate) fn resources(&self, kind: &str) -> Api<DynamicObject> {
        let resource = ApiResource::from_gvk(&GroupVersionKind::gvk("pawl.dev", "v1alpha1", kind));
        Api::namespaced_with(self.client.clone(), &self.name, &resource)
    }

    /// Runs a pod to its end, and gives its name.
    async fn bare(&self, script: &str, init: &[Value]) -> Result<String> {
        let main = json!({"name": "main", "image": IMAGE, "command": ["sh", "-c", script]});
        let spec = json!({"restartPolicy": "Never", "initContainers": init, "containers": [main]});
        let name = create(
            &self.api::<Pod>(),
            json!({"metadata": {"generateName": "bare-"}, "spec": spec}),
        )
        .await?
        .name_any();
        until(self.api::<Pod>(), &name, |status| {
            status["phase"] == "Succeeded"
        })
        .await?;
        Ok(name)
    }

    /// Creates one of Pawl's resources, and gives its status once that has `is_done`.
    pub(crate) async fn apply(
        &self,
        kind: &str,
        name: &str,
        spec: Value,
        is_done: fn(&Value) -> bool,
    ) -> Result<Value> {
        create(&self.resources(kind), manifest(kind, name, &spec)).await?;
        until(self.resources(kind), name, is_done).await
    }

    async fn run(&self, name: &str, steps: Value) -> Result<Value> {
        let mut status = self
            .apply("Workflow", name, json!({"steps": steps}), |status| {
                status["endedAt"].is_string()
            })
            .await?;
        ensure!(
            status["phase"] == "Succeeded",
            "the run ended with {status}"
        );
        Ok(status["output"].take())
    }

    async fn ten_pods(&self) -> Result<f64> {
        let began = Instant::now();
        for _ in 0..10 {
            self.bare("true", &[]).await?;
        }
        Ok(began.elapsed().as_secs_f64())
    }

    async fn ten_steps(&self) -> Result<f64> {
        let began = Instant::now();
        self.run(
            "ten",
            (0..10)
                .map(
                    |n| json!({"name": format!("s{n}"), "pod": {"image": IMAGE, "script": "true"}}),
                )
                .collect(),
        )
        .await?;
        let seconds = began.elapsed().as_secs_f64();
        // The last pods are still being torn down, which would slow what is timed next.
        tokio::time::sleep(std::time::Duration::from_secs(4)).await;
        Ok(seconds)
    }

    async fn floor(&self) -> Result<f64> {
        let began = uptime()?;
        let name = self
            .bare(
                UPTIME,
                &[json!({"name": "init", "image": IMAGE, "command": ["true"]})],
            )
            .await?;
        Ok(self
            .api::<Pod>()
            .logs(&name, &Default::default())
            .await?
            .trim()
            .parse::<f64>()?
            - began)
    }

    async fn first_task(&self) -> Result<f64> {
        let queue = json!({"image": IMAGE, "activities": {"now": {"script": format!("{UPTIME} > $PAWL_OUTPUT")}}});
        self.apply("TaskQueue", "q", queue, |status| status["replicas"] == 0)
            .await?;
        let began = uptime()?;
        let output_of = self
            .run(
                "first",
                json!([{"name": "a", "activity": {"queue": "q", "type": "now"}}]),
            )
            .await?;
        Ok(output_of.as_f64().context("the task gave no time")? - began)
    }
}

fn uptime() -> Result<f64> {
    Ok(std::fs::read_to_string("/proc/uptime")?
        .split(' ')
        .next()
        .unwrap_or_default()
        .parse()?)
}

pub(crate) fn manifest(kind: &str, name: &str, spec: &Value) -> Value {
    json!({"apiVersion": "pawl.dev/v1alpha1", "kind": kind, "metadata": {"name": name}, "spec": spec})
}

pub(crate) async fn create<K: Clone + Debug + DeserializeOwned + Serialize>(
    api: &Api<K>,
    manifest: Value,
) -> Result<K> {
    Ok(api
        .create(&Default::default(), &serde_json::from_value(manifest)?)
        .await?)
}

async fn until<K>(api: Api<K>, name: &str, is_done: fn(&Value) -> bool) -> Result<Value>
where
    K: Resource + Clone + Debug + DeserializeOwned + Serialize + Send + 'static,
{
    let found = await_condition(api, name, |object: Option<&K>| {
        is_done(&json!(object)["status"])
    })
    .await?;
    Ok(json!(found)["status"].take())
}
