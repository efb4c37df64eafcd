//! A replica's lease in the database, as its heartbeats have shown it.

use tokio::time::Instant;

use crate::types::ids::Revision;

/// The result of the latest heartbeats.
#[derive(Clone, Copy, Default)]
pub(crate) struct LeaseStatus {
    /// The time until which no other replica can have taken this one's shards.
    pub valid_until: Option<Instant>,
    pub is_leader: bool,
    /// True if the last heartbeat failed.
    pub is_failing: bool,
    /// No replica commits anything under a catalog older than this revision.
    pub applied_everywhere: Revision,
}

impl LeaseStatus {
    pub(crate) fn is_valid(&self) -> bool {
        self.valid_until.is_some_and(|until| Instant::now() < until)
    }

    /// The time until which this replica may act as the leader, if it may now.
    pub(crate) fn leader_until(&self) -> Option<Instant> {
        self.valid_until
            .filter(|until| self.is_leader && Instant::now() < *until)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_replica_leads_only_while_its_lease_is_valid() {
        let status = |is_leader, valid_for| LeaseStatus {
            valid_until: Some(Instant::now() + valid_for),
            is_leader,
            ..LeaseStatus::default()
        };
        let hour = Duration::from_secs(3600);
        assert!(status(true, hour).leader_until().is_some());
        assert!(status(false, hour).leader_until().is_none());
        assert!(status(true, Duration::ZERO).leader_until().is_none());
        assert!(!LeaseStatus::default().is_valid());
    }
}
