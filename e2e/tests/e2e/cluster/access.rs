//! Authentication of the API's callers.

use pawl_e2e::Process;

use super::*;

/// A port-forward to the API, for curl and the SDKs.
pub(super) struct PortForward {
    _forward: Process,
    url: String,
    folder: Folder,
}

impl PortForward {
    pub(super) async fn open(namespace: &TestNamespace) -> Self {
        Self::open_at(namespace, "").await
    }

    /// Forwards the same port to the next operator, since a port-forward ends with its pod.
    pub(super) async fn reopen(self, namespace: &TestNamespace) -> Self {
        let port = self.address().rsplit(':').next().unwrap().to_owned();
        drop(self);
        Self::open_at(namespace, &port).await
    }

    pub(super) fn address(&self) -> &str {
        self.url.trim_start_matches("https://")
    }

    async fn open_at(namespace: &TestNamespace, port: &str) -> Self {
        let folder = Folder::new();
        folder.write("ca.crt", namespace.published());
        let mut forward = on_cluster("kubectl");
        forward
            .args([
                "--namespace",
                "pawl",
                "port-forward",
                "service/pawl",
                &format!("{port}:443"),
            ])
            .stdout(std::fs::File::create(folder.path("ledger")).unwrap());
        let forward = Process::spawn(&mut forward).unwrap();
        let address = eventually("the port-forward", async || {
            Some(folder.ledger().first()?.split(' ').nth(2)?.to_owned())
        })
        .await;
        Self {
            _forward: forward,
            url: format!("https://{address}"),
            folder,
        }
    }

    pub(super) fn authority(&self) -> std::path::PathBuf {
        self.folder.path("ca.crt")
    }

    /// A curl for `path` that prints only the status. It trusts the authority that was published
    /// when the port-forward began.
    pub(super) fn curl(&self, path: &str) -> Command {
        let mut curl = on_cluster("curl");
        curl.args([
            "--silent",
            "--noproxy",
            "*",
            "--output",
            "/dev/null",
            "--write-out",
            "%{http_code}",
            "--cacert",
        ]);
        curl.arg(self.authority())
            .arg(format!("{}{path}", self.url));
        curl
    }

    pub(super) fn status(&self, token: &str, method: &str, path: &str) -> String {
        let mut curl = self.curl(&format!("/v1/namespaces/{path}"));
        let bearer = format!("Authorization: Bearer {token}");
        output_of(curl.args([
            "--request",
            method,
            "--header",
            &bearer,
            "--data",
            r#"{"worker": "w", "hurry": true}"#,
        ]))
        .stdout
    }
}

#[tokio::test]
async fn the_api_speaks_only_tls() {
    let namespace = TestNamespace::new().await;
    let forward = PortForward::open(&namespace).await;
    assert_eq!(forward.status("", "GET", "default/runs"), "401");
    let url = format!("http://{}/v1/namespaces/default/runs", forward.address());
    let plain = output_of(on_cluster("curl").args(["--silent", "--noproxy", "*", &url]));
    assert!(
        plain.code != Some(0) && !plain.stdout.contains("runs"),
        "{plain:?}"
    );
}

#[tokio::test]
async fn a_queues_key_opens_that_queue_until_it_is_rotated_twice_or_the_queue_is_made_anew() {
    let namespace = TestNamespace::new().await;
    let forward = PortForward::open(&namespace).await;
    let key = async |generation: u32| {
        namespace.apply(&resource(
            "TaskQueue",
            "q",
            &format!("{{mode: External, keyGeneration: {generation}}}"),
        ));
        let is_newest = |name: &str| name.ends_with(&format!("-{generation}"));
        let queue = namespace
            .until("taskqueue/q", |queue| {
                queue["status"]["keySecret"].as_str().is_some_and(is_newest)
            })
            .await;
        read_secret(
            &namespace.name,
            queue["status"]["keySecret"].as_str().unwrap(),
            "token",
        )
    };
    let status =
        |key: &str, path: &str| forward.status(key, "POST", &format!("{}/{path}", namespace.name));
    let serve = |key: &String| status(key, "queues/q/exchange");

    let first = key(0).await;
    let second = key(1).await;
    assert_eq!([&first, &second].map(serve), ["200", "200"]);
    assert_eq!(
        [
            status(&second, "queues/other/exchange"),
            status(&second, "runs")
        ],
        ["403", "403"]
    );
    let third = key(2).await;
    assert_eq!([&first, &second, &third].map(serve), ["401", "200", "200"]);
    namespace.kubectl("delete taskqueue q");
    assert_eq!([&key(2).await, &third].map(serve), ["200", "401"]);
}
