//! Runs that leave memory, and are loaded again from Postgres.

use pawl_protocol::Phase;
use serde_json::json;

use super::fixture::{Fixture, parking_at_once, task};
use crate::support::eventually;

#[tokio::test]
async fn parked_runs_wake_for_signals_and_timers_after_a_restart() {
    let steps = json!([{"name": "s", "signal": {"name": "go"}, "timeout": "<% input %>"}]);
    let mut fixture = Fixture::new(parking_at_once(), steps).await;
    for (name, timeout) in [("signalled", "1h"), ("timed", "12s")] {
        fixture.start(name, json!(timeout)).await.unwrap();
    }
    fixture.until_parked(2).await;
    fixture.restart(parking_at_once()).await;
    assert_eq!(
        fixture
            .engine
            .runs()
            .inspect(fixture.tenant.name("signalled"))
            .await
            .unwrap()
            .view
            .waiting[0]
            .what,
        "signal go"
    );
    assert_eq!(
        fixture.signal("signalled").await.unwrap().phase,
        Phase::Succeeded
    );
    // No request names the run, so only its timer can load it again.
    eventually("the timer", async || {
        (fixture.number("SELECT count(*) FROM pawl.open_runs").await == 0).then_some(())
    })
    .await;
    assert_eq!(fixture.ended("timed").await.error.unwrap().kind, "Timeout");
}

#[tokio::test]
async fn a_backlog_beyond_memory_stays_in_postgres_and_is_served_in_order() {
    let mut fixture = Fixture::new(parking_at_once(), task()).await;
    for n in 0..100 {
        fixture.start(&format!("r{n}"), json!(n)).await.unwrap();
    }
    fixture.until_parked(90).await;
    fixture.restart(parking_at_once()).await;
    assert_eq!(
        fixture
            .engine
            .workers()
            .demand(fixture.tenant.name("q"), 0, Default::default())
            .await
            .unwrap()
            .load
            .ready,
        100
    );

    let mut served = Vec::new();
    let mut last = None;
    while served.len() < 100 {
        let reply = fixture.exchange(last.as_ref(), 3).await.unwrap();
        served.extend(
            reply
                .tasks
                .iter()
                .map(|task| task.input.decode::<i32>().unwrap()),
        );
        last = Some(reply);
    }
    fixture.exchange(last.as_ref(), 0).await.unwrap();
    assert_eq!(served, (0..100).collect::<Vec<_>>());
    assert_eq!(
        fixture
            .number("SELECT (SELECT count(*) FROM pawl.backlog) + count(*) FROM pawl.open_runs")
            .await,
        0
    );
}

#[tokio::test]
async fn priorities_hold_between_memory_and_postgres() {
    let steps = json!([{"name": "a", "activity": {"queue": "q", "type": "t", "input": "<% input %>", "priority": "<% input[0] %>"}}]);
    let mut fixture = Fixture::new(parking_at_once(), steps).await;
    let mut given: Vec<_> = [(-1, 8), (0, 30), (5, 30), (0, 5)]
        .into_iter()
        .flat_map(|(priority, count)| vec![priority; count])
        .zip(0..)
        .collect();
    for task in &given {
        fixture
            .start(&format!("r{}", task.1), json!(task))
            .await
            .unwrap();
    }
    assert!(fixture.number("SELECT count(*) FROM pawl.backlog").await >= 23);

    let mut served = Vec::new();
    let mut last = None;
    while served.len() < given.len() {
        let reply = fixture.exchange(last.as_ref(), 3).await.unwrap();
        served.extend(
            reply
                .tasks
                .iter()
                .map(|task| task.input.decode::<(i32, i32)>().unwrap()),
        );
        last = Some(reply);
        if served.len() == 3 {
            fixture.restart(parking_at_once()).await;
        }
    }
    given.sort_by_key(|(priority, _)| -priority);
    assert_eq!(served, given);
}

#[tokio::test]
async fn a_long_run_is_recovered_from_its_snapshot_alone() {
    let steps = json!([
        {"name": "each", "forEach": {"in": "<% range(5000) %>"}, "set": {"last": "<% item %>"}},
        {"name": "s", "signal": {"name": "go"}},
    ]);
    let mut fixture = Fixture::new(parking_at_once(), steps).await;
    fixture.start("r", json!(null)).await.unwrap();
    fixture.until_parked(1).await;
    assert!(
        fixture
            .number("SELECT max(length(body))::bigint FROM pawl.checkpoints")
            .await
            < 4000
    );
    fixture
        .execute("DELETE FROM pawl.history WHERE seq < (SELECT seq FROM pawl.checkpoints)")
        .await;
    fixture.restart(parking_at_once()).await;
    assert_eq!(fixture.signal("r").await.unwrap().phase, Phase::Succeeded);
    assert_eq!(
        fixture
            .engine
            .runs()
            .inspect(fixture.tenant.name("r"))
            .await
            .unwrap()
            .view
            .vars["last"]
            .text(),
        "4999"
    );
}
