//! The heartbeat and stop deadlines of one queue's leases. Heartbeats are kept only here, and are
//! never stored.

use std::time::Duration;

use jiff::Timestamp;
use pawl_core::time::after;
use pawl_protocol::AttemptId;

use crate::types::ids::Map;
use crate::types::peer_message::LeaseEnd;

/// The time that a worker has to stop an attempt before the lease is revoked.
pub(super) const STOP_GRACE: Duration = Duration::from_secs(60);

/// Has an entry only for a lease with a `heartbeatTimeout`, or one whose attempt must stop.
#[derive(Default)]
pub(super) struct LeaseDeadlines(Map<AttemptId, Deadlines>);

#[derive(Default)]
struct Deadlines {
    heartbeat: Option<Heartbeat>,
    stop_by: Option<Timestamp>,
}

struct Heartbeat {
    timeout: Duration,
    last_at: Timestamp,
}

impl LeaseDeadlines {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn require_heartbeats(
        &mut self,
        attempt: AttemptId,
        timeout: Duration,
        now: Timestamp,
    ) {
        let heartbeat = Some(Heartbeat {
            timeout,
            last_at: now,
        });
        self.0.insert(
            attempt,
            Deadlines {
                heartbeat,
                stop_by: None,
            },
        );
    }

    /// Records a heartbeat, and returns the attempt's `heartbeatTimeout` if it has one.
    pub(super) fn record_heartbeat(
        &mut self,
        attempt: AttemptId,
        now: Timestamp,
    ) -> Option<Duration> {
        let heartbeat = self.0.get_mut(&attempt)?.heartbeat.as_mut()?;
        heartbeat.last_at = now;
        Some(heartbeat.timeout)
    }

    /// Sets the time by which an attempt must have stopped. A repeated request keeps the first
    /// deadline.
    pub(super) fn require_stop(&mut self, attempt: AttemptId, by: Timestamp) {
        self.0.entry(attempt).or_default().stop_by.get_or_insert(by);
    }

    pub(super) fn must_stop(&self, attempt: AttemptId) -> bool {
        self.0
            .get(&attempt)
            .is_some_and(|deadlines| deadlines.stop_by.is_some())
    }

    pub(super) fn remove(&mut self, attempt: AttemptId) {
        self.0.remove(&attempt);
    }

    /// Restarts every deadline from `now`.
    pub(super) fn renew_all(&mut self, now: Timestamp) {
        for deadlines in self.0.values_mut() {
            if let Some(heartbeat) = &mut deadlines.heartbeat {
                heartbeat.last_at = now;
            }
            if let Some(stop_by) = &mut deadlines.stop_by {
                *stop_by = now + STOP_GRACE;
            }
        }
    }

    /// The attempts that have missed a deadline, each with the way in which its lease ends.
    pub(super) fn missed(&self, now: Timestamp) -> impl Iterator<Item = (AttemptId, LeaseEnd)> {
        self.0.iter().filter_map(move |(attempt, deadlines)| {
            let end = match &deadlines.heartbeat {
                Some(heartbeat) if after(heartbeat.last_at, heartbeat.timeout) < now => {
                    LeaseEnd::Expired
                }
                _ if deadlines.stop_by? <= now => {
                    LeaseEnd::Lost("its worker did not stop it".to_owned())
                }
                _ => return None,
            };
            Some((*attempt, end))
        })
    }

    #[cfg(test)]
    pub(super) fn attempts(&self) -> impl Iterator<Item = AttemptId> {
        self.0.keys().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replica::matcher::fixtures::{at, attempt};

    #[test]
    fn a_heartbeat_postpones_expiry() {
        let mut deadlines = LeaseDeadlines::default();
        deadlines.require_heartbeats(attempt(0), Duration::from_secs(10), at(0));
        deadlines.record_heartbeat(attempt(0), at(5));
        assert!(deadlines.missed(at(15)).next().is_none());
        assert!(matches!(
            deadlines.missed(at(16)).next(),
            Some((_, LeaseEnd::Expired))
        ));
    }

    #[test]
    fn only_a_renewal_postpones_a_stop() {
        let mut deadlines = LeaseDeadlines::default();
        deadlines.require_stop(attempt(0), at(10));
        deadlines.require_stop(attempt(0), at(20));
        assert!(matches!(
            deadlines.missed(at(10)).next(),
            Some((_, LeaseEnd::Lost(_)))
        ));
        deadlines.renew_all(at(10));
        assert!(deadlines.missed(at(20)).next().is_none());
    }
}
