//! Temporal's SDKs as workers from outside the cluster, over TLS and with a queue's key.

use pawl_e2e::{Process, configure_sdk};
use serde_json::json;

use super::access::Door;
use super::*;

const SDKS: [&str; 2] = ["py", "ts"];

impl Space {
    /// The probe for the queue that is named after its SDK, with the variables that a pool would give it.
    async fn probe(&self, door: &Door, sdk: &str, key: &str) -> Command {
        let mut probe = on_cluster("e2e/sdks/run");
        configure_sdk(
            probe.arg(format!("e2e/sdks/probe.{sdk}")),
            door.address(),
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
    let space = Space::new().await;
    space.apply(&queues());
    for sdk in SDKS {
        // A client that hangs up abruptly can end a port-forward, so each has its own.
        let (door, folder) = (Door::open(&space).await, Folder::new());
        let mut key = space.key(sdk, "token").await;
        // Into its signature, which is between the namespace and the queue.
        key.insert(key.rfind('.').unwrap(), '0');
        let mut probe = space.probe(&door, sdk, &key).await;
        ran(probe.env("LEDGER", folder.path("ledger")))
            .failed(1, &["this needs a valid Kubernetes token"]);
    }
}

#[tokio::test]
async fn sdks_serve_their_queues_through_a_restart_of_the_operator() {
    let space = Space::alone().await;
    space.apply(&queues());
    let (door, folder, mut workers) = (Door::open(&space).await, Folder::new(), Vec::new());
    for sdk in SDKS {
        let mut probe = space
            .probe(&door, sdk, &space.key(sdk, "token").await)
            .await;
        workers.push(Process::spawn(probe.env("LEDGER", folder.path("ledger"))).unwrap());
        let spec = format!(
            r#"
            steps:
            - {{name: a, activity: {{queue: {sdk}, type: hold, input: {sdk}}}}}
            - {{name: b, activity: {{queue: {sdk}, type: arguments, input: "<% steps.a.output %>"}}}}"#
        );
        space.apply(&workflow(sdk, &spec));
        folder.until_noted(sdk, 1).await;
    }

    space.scale_operator(0).await;
    space.scale_operator(2).await;
    let _door = door.reopen(&space).await;
    for sdk in SDKS {
        folder.release(sdk);
        assert_eq!(space.finished(sdk).await["phase"], "Succeeded");
        assert_eq!(
            space.pawl(&["get", sdk, "-o", "json"]).json()["output"],
            json!([[1]])
        );
    }
}
