//! Waiting for a condition.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

/// Repeats `check` until it returns a value, for up to 150 s or `PAWL_TEST_TIMEOUT` seconds.
pub async fn eventually<T>(what: &str, mut check: impl AsyncFnMut() -> Option<T>) -> Result<T> {
    let seconds = std::env::var("PAWL_TEST_TIMEOUT").map_or(Ok(150), |text| text.parse())?;
    let deadline = Instant::now() + Duration::from_secs(seconds);
    let mut pause = Duration::from_millis(5);
    while Instant::now() < deadline {
        if let Some(found) = check().await {
            return Ok(found);
        }
        tokio::time::sleep(pause).await;
        pause = (pause * 5 / 4).min(Duration::from_millis(500));
    }
    bail!("gave up waiting for {what}")
}
