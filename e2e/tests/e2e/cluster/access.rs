//! Who the API lets in.

use pawl_e2e::Process;

use super::*;

/// The API as curl finds it, through a port-forward.
pub(super) struct Door {
    _forward: Process,
    url: String,
    folder: Folder,
}

impl Door {
    pub(super) async fn open(space: &Space) -> Self {
        Self::open_at(space, "").await
    }

    /// The same address for the next operator, since a port-forward ends with its pod.
    pub(super) async fn reopen(self, space: &Space) -> Self {
        let port = self.address().rsplit(':').next().unwrap().to_owned();
        drop(self);
        Self::open_at(space, &port).await
    }

    pub(super) fn address(&self) -> &str {
        self.url.trim_start_matches("https://")
    }

    async fn open_at(space: &Space, port: &str) -> Self {
        let folder = Folder::new();
        folder.write("ca.crt", space.published());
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

    /// A curl for `path` that trusts the authority of when this was opened, and prints only the status.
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
        let (mut curl, bearer) = (
            self.curl(&format!("/v1/namespaces/{path}")),
            format!("Authorization: Bearer {token}"),
        );
        ran(curl.args([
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
    let space = Space::new().await;
    let door = Door::open(&space).await;
    assert_eq!(door.status("", "GET", "default/runs"), "401");
    let url = format!("http://{}/v1/namespaces/default/runs", door.address());
    let plain = ran(on_cluster("curl").args(["--silent", "--noproxy", "*", &url]));
    assert!(
        plain.code != Some(0) && !plain.stdout.contains("runs"),
        "{plain:?}"
    );
}

#[tokio::test]
async fn a_queues_key_opens_that_queue_until_it_is_rotated_twice_or_the_queue_is_made_anew() {
    let space = Space::new().await;
    let door = Door::open(&space).await;
    let key = async |generation: u32| {
        space.apply(&resource(
            "TaskQueue",
            "q",
            &format!("{{mode: External, keyGeneration: {generation}}}"),
        ));
        let is_newest = |name: &str| name.ends_with(&format!("-{generation}"));
        let queue = space
            .until("taskqueue/q", |queue| {
                queue["status"]["keySecret"].as_str().is_some_and(is_newest)
            })
            .await;
        read_secret(
            &space.name,
            queue["status"]["keySecret"].as_str().unwrap(),
            "token",
        )
    };
    let status =
        |key: &str, path: &str| door.status(key, "POST", &format!("{}/{path}", space.name));
    let serve = |key: &String| status(key, "queues/q/exchange");

    let (first, second) = (key(0).await, key(1).await);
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
    space.kubectl("delete taskqueue q");
    assert_eq!([&key(2).await, &third].map(serve), ["200", "401"]);
}
