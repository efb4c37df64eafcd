//! Spaces out the starts of a queue's tasks, for `perSecond`.

use std::time::Duration;

use jiff::{RoundMode, Timestamp, TimestampRound, Unit};
use pawl_core::time::after;

/// The most unused time that a queue may make up for after a late tick.
const MAX_CATCH_UP: Duration = Duration::from_millis(10);
/// The resolution of the replica's clock. A queue may always make up for this much.
const CLOCK_RESOLUTION: Duration = Duration::from_millis(1);

#[derive(Default)]
pub(super) struct RateLimiter {
    next_start: Timestamp,
}

impl RateLimiter {
    pub(super) fn allows_start(&self, now: Timestamp) -> bool {
        self.next_start <= now
    }

    /// The first tick of the clock at which a task may start.
    pub(super) fn next_tick(&self) -> Timestamp {
        let rounding = TimestampRound::new()
            .smallest(Unit::Millisecond)
            .mode(RoundMode::Ceil);
        self.next_start.round(rounding).unwrap_or(self.next_start)
    }

    pub(super) fn record_start(&mut self, interval: Duration, now: Timestamp) {
        let earliest = now - MAX_CATCH_UP.min(interval / 2).max(CLOCK_RESOLUTION);
        self.next_start = after(self.next_start.max(earliest), interval);
    }

    /// Shortens the current wait to at most `interval`, so that a raised rate takes effect at once.
    pub(super) fn limit_wait(&mut self, interval: Duration, now: Timestamp) {
        self.next_start = self.next_start.min(after(now, interval));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replica::matcher::fixtures::at;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn idle_time_is_not_saved_up_for_a_burst() {
        let mut limiter = RateLimiter::default();
        limiter.record_start(SECOND, at(60));
        assert!(!limiter.allows_start(at(60)));
        assert_eq!(limiter.next_tick(), at(61) - MAX_CATCH_UP);
    }

    #[test]
    fn a_raised_rate_shortens_the_current_wait() {
        let mut limiter = RateLimiter::default();
        limiter.record_start(3600 * SECOND, at(60));
        limiter.limit_wait(SECOND, at(61));
        assert!(limiter.allows_start(at(62)));
    }
}
