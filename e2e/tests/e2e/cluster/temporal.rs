//! Temporal's SDKs as workers from outside the cluster, over TLS and with a queue's key.

use pawl_e2e::{Process, configure_sdk};
use serde_json::json;

use super::access::PortForward;
use super::*;

const SDKS: [&str; 2] = ["py", "ts"];

impl TestNamespace {
    /// The probe for the queue that is named after its SDK, with the variables that a pool would
    /// give it.
    async fn probe(&self, forward: &PortForward, sdk: &str, key: &str) -> Command {
        let mut probe = on_cluster("e2e/sdks/run");
        configure_sdk(
            probe.arg(format!("e2e/sdks/probe.{sdk}")),
            forward.address(),
            &self.name,
            sdk,
        );
        probe
            .env("TEMPORAL_API_KEY", key)
            .env("TEMPORAL_TLS", "true")
            .env(
                "TEMPORAL_TLS_SERVER_CA_CERT_DATA",
                self.key(sdk, "ca.crt").await,
            );
        probe
    }
}

fn queues() -> String {
    SDKS.map(|sdk| resource("TaskQueue", sdk, "mode: External"))
        .concat()
}

#[tokio::test]
async fn an_sdk_with_a_wrong_key_is_refused() {
    let namespace = TestNamespace::new().await;
    namespace.apply(&queues());
    for sdk in SDKS {
        // A client that hangs up abruptly can end a port-forward, so each has its own.
        let forward = PortForward::open(&namespace).await;
        let folder = Folder::new();
        let mut key = namespace.key(sdk, "token").await;
        // The change goes into the key's signature, which is between the namespace and the queue.
        key.insert(key.rfind('.').unwrap(), '0');
        let mut probe = namespace.probe(&forward, sdk, &key).await;
        output_of(probe.env("LEDGER", folder.path("ledger")))
            .failed(1, &["this needs a valid Kubernetes token"]);
    }
}

#[tokio::test]
async fn sdks_serve_their_queues_through_a_restart_of_the_operator() {
    let namespace = TestNamespace::exclusive().await;
    namespace.apply(&queues());
    let forward = PortForward::open(&namespace).await;
    let folder = Folder::new();
    let mut workers = Vec::new();
    for sdk in SDKS {
        let mut probe = namespace
            .probe(&forward, sdk, &namespace.key(sdk, "token").await)
            .await;
        workers.push(Process::spawn(probe.env("LEDGER", folder.path("ledger"))).unwrap());
        let spec = format!(
            r#"
            steps:
            - {{name: a, activity: {{queue: {sdk}, type: block, input: {sdk}}}}}
            - {{name: b, activity: {{queue: {sdk}, type: arguments, input: "<% steps.a.output %>"}}}}"#
        );
        namespace.apply(&workflow(sdk, &spec));
        folder.until_noted(sdk, 1).await;
    }

    namespace.scale_operator(0).await;
    namespace.scale_operator(2).await;
    let _door = forward.reopen(&namespace).await;
    for sdk in SDKS {
        folder.unblock(sdk);
        assert_eq!(namespace.finished(sdk).await["phase"], "Succeeded");
        assert_eq!(
            namespace.pawl(&["get", sdk, "-o", "json"]).json()["output"],
            json!([[1]])
        );
    }
}
