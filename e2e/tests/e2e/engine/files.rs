//! The sweep of files that no run needs.

use std::time::Duration;

use pawl_engine::{FileStore, Settings};
use pawl_protocol::{ExchangeRequest, FilePointer, Payload, Report, StartRequest, WorkerId};
use serde_json::json;

use super::fixture::{Fixture, task};
use crate::support::eventually;

#[tokio::test]
async fn the_sweep_takes_an_orphans_files_and_keeps_the_others_while_a_run_points_to_them() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = FileStore::in_folder(folder.path()).unwrap();
    store.retention = Duration::from_secs(6);
    store.sweep = Duration::from_millis(100);
    let steps = json!([task()[0], {"name": "b", "signal": {"name": "go"}}]);
    let fixture = Fixture::new(
        Settings {
            files: Some(store),
            ..Settings::new("test")
        },
        steps,
    )
    .await;
    let bytes = || futures::stream::iter([Ok(bytes::Bytes::from("text"))]);
    let until_stored = async |sets| {
        let tenants = || std::fs::read_dir(folder.path()).unwrap().flatten();
        let stored = || {
            tenants()
                .flat_map(|tenant| std::fs::read_dir(tenant.path()))
                .flatten()
                .count()
        };
        eventually("the sweep", async || (stored() == sets).then_some(())).await;
    };

    let uploaded = fixture
        .engine
        .files()
        .upload(fixture.tenant, "given", bytes())
        .await
        .unwrap();
    let escaped = serde_json::from_str(&json!(uploaded).to_string().replace('/', "\\/")).unwrap();
    fixture
        .engine
        .runs()
        .start_template(
            fixture.tenant,
            StartRequest {
                template: "t".into(),
                name: Some("r".into()),
                input: escaped,
                ..Default::default()
            },
            None,
        )
        .await
        .unwrap();
    // This file is never used, so once it has gone the others have been kept past their own
    // retention.
    fixture
        .engine
        .files()
        .upload(fixture.tenant, "unused", bytes())
        .await
        .unwrap();
    let mut kept = vec![uploaded];
    for abandoned in [Some(pawl_protocol::Abandoned::Interrupted), None] {
        let leased = fixture.exchange(None, 1).await.unwrap();
        let queue = fixture.tenant.name("q");
        let file = FilePointer {
            set: leased.tasks[0].attempt,
            name: "out".into(),
        };
        fixture
            .engine
            .files()
            .put_attempt_file(&queue, file.clone(), bytes())
            .await
            .unwrap();
        let result = Report {
            files: vec!["out".into()],
            abandoned,
            ..Report::new(file.set, Ok(Payload::default()))
        };
        let request = ExchangeRequest {
            token: Some(leased.token),
            results: vec![result],
            ..ExchangeRequest::new(WorkerId("w".into()))
        };
        fixture
            .engine
            .workers()
            .exchange(queue, None, request)
            .await
            .unwrap();
        kept.extend(abandoned.is_none().then_some(file));
    }
    until_stored(2).await;
    for file in &kept {
        assert_eq!(
            fixture
                .engine
                .files()
                .download(fixture.tenant, file)
                .await
                .unwrap()
                .0,
            4
        );
    }
    fixture.signal("r").await.unwrap();
    until_stored(0).await;
}
