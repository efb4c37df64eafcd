//! Catching up on a schedule's missed times.

use jiff::Timestamp;

use crate::support::*;

#[tokio::test]
async fn the_default_overlap_skips_no_time_that_catch_up_asks_for() {
    let schedule = resource(
        "WorkflowSchedule",
        "s",
        "{cron: '* * * * * *', template: late, catchUp: 1h}",
    );
    let folder = Folder::new();

    // While its template is missing, a schedule's times come and find no run open.
    let dev = folder.dev(&schedule);
    let queued = async || dev.get("schedules").await.unwrap().1["schedules"][0]["queued"].as_u64();
    eventually("three missed times", async || {
        queued().await.filter(|count| *count >= 3)
    })
    .await;
    let missed_until = Timestamp::now().as_second();
    drop(dev);

    let dev = folder.dev(&(template("late", "steps: [{name: a, sleep: 100ms}]") + &schedule));
    for time in missed_until - 2..=missed_until {
        assert_eq!(dev.ended(&format!("s-{time}")).await["phase"], "Succeeded");
    }
}
