//! Rate limits and the memory budget.

use pawl_core::run::Input;
use pawl_engine::{QueueSettings, Settings};
use pawl_protocol::{Code, Phase};
use serde_json::json;

use super::fixture::{Fixture, task};

#[tokio::test]
async fn a_raised_rate_applies_at_once() {
    let fixture = Fixture::new(Settings::new("test"), task()).await;
    let limit = async |per_second| {
        fixture
            .engine
            .catalog()
            .set_queue(
                fixture.tenant.name("q"),
                Some(QueueSettings {
                    per_second,
                    ..Default::default()
                }),
            )
            .await
            .unwrap();
    };
    limit(Some(0.001)).await;
    for name in ["a", "b"] {
        fixture.start(name, json!(null)).await.unwrap();
    }
    let first = fixture.exchange(None, 2).await.unwrap();
    limit(None).await;
    assert_eq!(
        [
            first.tasks.len(),
            fixture.exchange(Some(&first), 2).await.unwrap().tasks.len()
        ],
        [1, 1]
    );
}

#[tokio::test]
async fn new_starts_are_refused_under_overload_while_running_work_goes_on() {
    let fixture = Fixture::new(
        Settings {
            memory: 8 << 10,
            ..Settings::new("test")
        },
        task(),
    )
    .await;
    for name in ["a", "b"] {
        fixture.start(name, json!(1)).await.unwrap();
    }
    assert_eq!(
        fixture.start("c", json!(1)).await.unwrap_err().code,
        Code::Overloaded
    );

    let leased = fixture.exchange(None, 1).await.unwrap();
    fixture.exchange(Some(&leased), 0).await.unwrap();
    assert_eq!(fixture.ended("a").await.phase, Phase::Succeeded);
    // The run that has ended has freed its memory.
    fixture.start("c", json!(1)).await.unwrap();

    assert_eq!(
        fixture.start("d", json!(1)).await.unwrap_err().code,
        Code::Overloaded
    );
    fixture
        .engine
        .runs()
        .apply_input(
            fixture.tenant.name("b"),
            None,
            Input::Cancel("enough".into()),
        )
        .await
        .unwrap();
    fixture.start("d", json!(1)).await.unwrap();
}
