//! Runs that the database refuses, or whose history cannot be read.

use pawl_engine::Settings;
use pawl_protocol::Phase;
use serde_json::json;

use super::fixture::{Fixture, task};

#[tokio::test]
async fn a_run_that_the_database_refuses_harms_no_other_in_its_batch() {
    let fixture = Fixture::new(Settings::new("test"), task()).await;
    fixture
        .execute("ALTER TABLE pawl.history ADD CHECK (position('poison' IN body) = 0)")
        .await;
    let names: Vec<_> = (0..20)
        .map(|n| {
            if n == 7 {
                "poison".to_owned()
            } else {
                format!("r{n}")
            }
        })
        .collect();
    let started =
        futures::future::join_all(names.iter().map(|name| fixture.start(name, json!(1)))).await;
    assert_eq!(
        started.iter().map(Result::is_ok).collect::<Vec<_>>(),
        (0..20).map(|n| n != 7).collect::<Vec<_>>()
    );
    assert_eq!(fixture.exchange(None, 100).await.unwrap().tasks.len(), 19);
    assert!(
        fixture
            .signal("poison")
            .await
            .unwrap_err()
            .message
            .contains("quarantined")
    );
}

#[tokio::test]
async fn an_attempt_whose_result_the_database_refuses_is_not_given_out_again() {
    let steps = json!([{"name": "a", "activity": {"atMostOnce": true, "queue": "q", "type": "t", "input": "<% input * 2 %>"}}]);
    let mut fixture = Fixture::new(Settings::new("test"), steps).await;
    fixture.start("r", json!(111_111_111)).await.unwrap();
    let given = fixture.exchange(None, 1).await.unwrap();
    fixture.execute("ALTER TABLE pawl.history ADD CONSTRAINT picky CHECK (position('222222222' IN body) = 0) NOT VALID")
        .await;
    fixture.exchange(Some(&given), 0).await.unwrap();
    assert!(
        fixture
            .signal("r")
            .await
            .unwrap_err()
            .message
            .contains("quarantined")
    );
    fixture
        .execute("ALTER TABLE pawl.history DROP CONSTRAINT picky")
        .await;
    fixture.restart(Settings::new("test")).await;
    assert_eq!(fixture.exchange(None, 1).await.unwrap().tasks.len(), 0);
    assert_eq!(fixture.ended("r").await.phase, Phase::Failed);
}

#[tokio::test]
async fn a_history_that_cannot_be_read_is_quarantined_with_the_reason() {
    let mut fixture = Fixture::new(
        Settings::new("test"),
        json!([{"name": "s", "signal": {"name": "go"}}]),
    )
    .await;
    for name in ["sound", "newer"] {
        fixture.start(name, json!(null)).await.unwrap();
    }
    fixture.execute(
        "UPDATE pawl.history SET body = set_byte(body, 0, 99) WHERE position('newer' IN body) > 0",
    )
    .await;
    fixture.restart(Settings::new("test")).await;
    assert_eq!(
        fixture.signal("sound").await.unwrap().phase,
        Phase::Succeeded
    );
    assert!(
        fixture
            .signal("newer")
            .await
            .unwrap_err()
            .message
            .contains("it has format 99")
    );
}
