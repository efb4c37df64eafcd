//! Files between steps, in a folder and on a real S3 server.

use std::process::{Command, Stdio};

use pawl_e2e::{Dev, Process, answer, free_address, repository};
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::*;

/// A template `t` that copies the file in its input under an awkward name, and outputs the copy's
/// checksum.
fn copy_template() -> String {
    let spec = r#"
        steps:
        - name: copy
          pod:
            image: busybox:1.35
            files: {given: "<% input %>"}
            script: |
              cd "$PAWL_FILES_OUT"; mkdir deep; : > empty; : > "$(yes 日 | head -n 85 | tr -d '\n')"
              cp "$PAWL_FILES_IN/given" 'deep/é #?%41+ .bin'
        - name: sum
          pod:
            image: busybox:1.35
            files: {all: "<% steps.copy.files %>"}
            script: cd "$PAWL_FILES_IN/all"; test -f empty; cat deep/* | cksum | cut -d ' ' -f 1 > "$PAWL_OUTPUT""#;
    template("t", spec)
}

/// Uploads a file that takes several parts, passes it through a run, and downloads it again.
fn round_trip(dev: &Dev, folder: &Folder) {
    let bytes: Vec<u8> = (0..20_000_000_u32).map(|n| (n % 251) as u8).collect();
    let file = folder.write("given", &bytes);
    let pointer = dev
        .pawl(&["files", "upload", file.to_str().unwrap(), "-o", "json"])
        .text();
    let sum = dev
        .pawl(&["start", "t", "--name", "r", "--input", &pointer, "--wait"])
        .text();
    assert!(
        output_of(Command::new("cksum").arg(file))
            .text()
            .starts_with(sum.trim())
    );

    dev.pawl(&[
        "files",
        "download",
        "r",
        "--to",
        folder.path("got").to_str().unwrap(),
    ])
    .text();
    assert!(std::fs::read(folder.path("got/copy/deep/é #?%41+ .bin")).unwrap() == bytes);
    assert!(
        dev.pawl(&["files", "list", "r"])
            .text()
            .contains("copy/empty")
    );
}

#[test]
fn files_pass_through_a_folder() {
    let folder = Folder::new();
    let dev = folder.dev(&copy_template());
    round_trip(&dev, &folder);
    let missing = json!(format!("pawl://{}/given", "0".repeat(48))).to_string();
    dev.pawl(&["start", "t", "--input", &missing, "--wait"])
        .failed(1, &["there is no file pawl://"]);
    dev.pawl(&["files", "upload", folder.path("got").to_str().unwrap()])
        .failed(2, &["is a folder"]);
}

#[test]
fn a_loops_files_are_downloaded_by_index_whichever_came_first() {
    let folder = Folder::new();
    let spec = r#"
        steps:
        - name: s
          forEach: {in: [0.5, 0], concurrency: 2}
          pod: {image: "busybox:1.35", input: "<% item %>", script: 'sleep "$(tee "$PAWL_FILES_OUT/f")"'}"#;
    let dev = folder.dev(&template("t", spec));
    dev.pawl(&["start", "t", "--name", "r", "--wait"]).text();
    dev.pawl(&[
        "files",
        "download",
        "r",
        "--to",
        folder.path("").to_str().unwrap(),
    ])
    .text();
    assert_eq!(
        ["s/0000/f", "s/0001/f"].map(|path| std::fs::read_to_string(folder.path(path)).unwrap()),
        ["0.5", "0"]
    );
}

#[tokio::test]
async fn files_pass_through_s3_whose_credentials_no_activity_gets() {
    let folder = Folder::new();
    let (_server, endpoint) = s3(&folder).await;
    let looking = template(
        "look",
        r#"steps: [{name: a, pod: {image: "busybox:1.35", script: echo "key=$AWS_SECRET_ACCESS_KEY."}}]"#,
    );
    let file = folder.write("t.yaml", copy_template() + &looking);
    let dev = Dev::start(|dev| {
        dev.arg(file)
            .args(["--files", "s3://bucket/prefix"])
            .envs(CREDENTIALS);
        dev.envs([
            ("AWS_ENDPOINT", &*endpoint),
            ("AWS_ALLOW_HTTP", "true"),
            ("AWS_REGION", "us-east-1"),
        ])
    })
    .unwrap();
    round_trip(&dev, &folder);

    dev.pawl(&["start", "look", "--name", "look", "--wait"])
        .text();
    assert!(dev.pawl(&["logs", "look"]).text().contains("key=."));
}

const CREDENTIALS: [(&str, &str); 2] = [
    ("AWS_ACCESS_KEY_ID", "test"),
    ("AWS_SECRET_ACCESS_KEY", "not-for-workers"),
];

/// SeaweedFS on loopback, with a bucket named `bucket`, and its URL.
async fn s3(folder: &Folder) -> (Process, String) {
    let mut server = Command::new(repository("e2e/bin/tool"));
    server
        .envs(CREDENTIALS)
        .current_dir(folder.path(""))
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    server.args(
        "weed -logtostderr server -dir=. -ip=127.0.0.1 -master.telemetry=false -s3 -s3.port.iceberg=0".split(' '),
    );
    server.args([
        "-filer.localSocket=filer.sock",
        "-s3.localSocket=s3.sock",
        "-volume.max=100",
    ]);
    let [.., address] = ["master", "volume", "filer", "s3"].map(|part| {
        let http = free_address().unwrap();
        let grpc = free_address().unwrap();
        server
            .arg(format!("-{part}.port={}", http.port()))
            .arg(format!("-{part}.port.grpc={}", grpc.port()));
        http
    });
    let server = Process::spawn(&mut server).unwrap();
    let url = format!("http://{address}");
    let mut create = Command::new("curl");
    create.args([
        "--fail",
        "--silent",
        "--noproxy",
        "*",
        "--request",
        "PUT",
        "--aws-sigv4",
        "aws:amz:us-east-1:s3",
    ]);
    create.args([
        "--user",
        &format!("{}:{}", CREDENTIALS[0].1, CREDENTIALS[1].1),
        &format!("{url}/bucket"),
    ]);
    eventually("the bucket", async || {
        (output_of(&mut create).code == Some(0)).then_some(())
    })
    .await;
    (server, url)
}

#[tokio::test]
async fn an_orphan_cannot_touch_the_committed_attempts_file() {
    let folder = Folder::new();
    let dev = folder.dev(&template(
        "t",
        "steps: [{name: a, activity: {queue: q, type: t}}]",
    ));
    dev.begin("t", "r", json!(null)).await;
    let put = async |attempt: &Value, text: &'static str| {
        let path = format!("queues/q/attempts/{}/files/out", attempt.as_str().unwrap());
        answer(dev.request(Method::PUT, &path).body(text))
            .await
            .unwrap()
            .0
    };
    let read = async |attempt: &Value| {
        let response = dev
            .request(
                Method::GET,
                &format!("files/{}/out", attempt.as_str().unwrap()),
            )
            .send()
            .await
            .unwrap();
        if response.status() == 404 {
            None
        } else {
            Some(response.text().await.unwrap())
        }
    };
    let first = dev
        .call("queues/q/exchange", json!({"worker": "w", "want": 1}))
        .await;
    let submit = async |result| {
        dev.call(
            "queues/q/exchange",
            json!({"worker": "w", "token": first["token"], "results": [result]}),
        )
        .await
    };
    let orphan = &first["tasks"][0]["attempt"];
    assert_eq!(
        (put(orphan, "orphan").await, read(orphan).await),
        (200, None)
    );
    submit(json!({"attempt": orphan, "abandoned": "Interrupted"})).await;

    let good = &dev
        .call("queues/q/exchange", json!({"worker": "w", "want": 1}))
        .await["tasks"][0]["attempt"];
    assert_eq!(
        [put(good, "good").await, put(orphan, "late").await],
        [200, 409]
    );
    assert_eq!(
        submit(json!({"attempt": orphan, "files": ["out"]})).await["refused"],
        json!([orphan])
    );
    submit(json!({"attempt": good, "files": ["out"]})).await;
    assert_eq!(put(good, "changed").await, 409);
    assert_eq!(
        [read(good).await, read(orphan).await],
        [Some("good".into()), None]
    );
}
