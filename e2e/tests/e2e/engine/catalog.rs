//! Changes to templates and namespaces under runs that exist.

use pawl_engine::Settings;
use pawl_protocol::Code;
use serde_json::json;

use super::fixture::{Fixture, namespace_uid, parking_at_once, task};

#[tokio::test]
async fn a_run_finishes_as_it_began_whatever_becomes_of_its_template() {
    let mut fixture = Fixture::new(
        parking_at_once(),
        json!([{"name": "s", "signal": {"name": "go"}}]),
    )
    .await;
    fixture.start("r", json!(null)).await.unwrap();
    fixture
        .set_template(json!([{"name": "f", "fail": {}}]))
        .await;
    fixture
        .engine
        .catalog()
        .set_template(fixture.tenant.name("t"), None)
        .await
        .unwrap();
    fixture.restart(parking_at_once()).await;
    assert_eq!(
        fixture.signal("r").await.unwrap().output.unwrap().text(),
        "\"r\""
    );
}

#[tokio::test]
async fn the_next_user_of_a_namespace_sees_nothing_of_the_last() {
    let fixture = Fixture::new(Settings::new("test"), task()).await;
    fixture.start("r", json!(1)).await.unwrap();
    let next = fixture
        .engine
        .catalog()
        .open_tenant("default", &namespace_uid("2"))
        .await
        .unwrap();
    assert_eq!(
        fixture
            .engine
            .runs()
            .inspect(next.name("r"))
            .await
            .unwrap_err()
            .code,
        Code::NotFound
    );
    assert!(
        fixture.engine.catalog().template(&next.name("t")).is_none()
            && fixture
                .engine
                .runs()
                .list(next, &Default::default())
                .await
                .unwrap()
                .runs
                .is_empty()
    );
}
