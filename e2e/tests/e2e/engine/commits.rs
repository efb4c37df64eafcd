//! The cost of work in commits and rows.

use pawl_engine::Settings;
use pawl_protocol::Phase;
use serde_json::json;

use super::fixture::{Fixture, task};

#[tokio::test]
async fn a_step_costs_one_commit_and_one_row_when_a_worker_is_waiting() {
    let fixture = Fixture::new(Settings::new("test"), task()).await;
    let (reply, _) = tokio::join!(biased; fixture.exchange(None, 1), fixture.start("r", json!(1)));
    fixture.exchange(Some(&reply.unwrap()), 0).await.unwrap();
    assert_eq!(
        (
            fixture.ended("r").await.phase,
            fixture.number("SELECT count(*) FROM pawl.history").await
        ),
        (Phase::Succeeded, 2)
    );
}

#[tokio::test]
async fn many_runs_share_a_commit() {
    let fixture = Fixture::new(Settings::new("test"), task()).await;
    let names: Vec<_> = (0..500).map(|n| format!("r{n}")).collect();
    futures::future::try_join_all(names.iter().map(|name| fixture.start(name, json!(1))))
        .await
        .unwrap();
    assert!(
        fixture
            .number("SELECT count(DISTINCT xmin::text) FROM pawl.history")
            .await
            < 50
    );
}
