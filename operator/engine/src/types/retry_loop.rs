//! The pacing and logging of a loop that tries something until it works.

use std::time::Duration;

use tokio::time::{Sleep, sleep};

/// Pauses between failed attempts, and logs one warning for each outage instead of one for each
/// attempt.
pub(crate) struct RetryLoop {
    interval: Duration,
    is_failing: bool,
}

impl RetryLoop {
    pub(crate) fn new(interval: Duration) -> Self {
        Self {
            interval,
            is_failing: false,
        }
    }

    /// Records a failed attempt, and calls `warn` if it is the first of an outage. Returns the
    /// pause before the next.
    pub(crate) fn failed(&mut self, warn: impl FnOnce()) -> Sleep {
        if !self.is_failing {
            self.is_failing = true;
            warn();
        }
        sleep(self.interval)
    }

    /// Records a successful attempt. Returns true if it ends an outage.
    pub(crate) fn succeeded(&mut self) -> bool {
        std::mem::take(&mut self.is_failing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn each_outage_is_logged_once() {
        let mut retry = RetryLoop::new(Duration::ZERO);
        let mut warnings = 0;
        for outage in 1..=2 {
            assert!(!retry.succeeded());
            for _ in 0..3 {
                retry.failed(|| warnings += 1).await;
            }
            assert_eq!(warnings, outage);
            assert!(retry.succeeded());
        }
    }
}
