//! Holds back the answer to a poll until the replica has proved that its view is still current.
//!
//! The proof is a batch that was sealed after the poll arrived and has passed the fence in
//! Postgres. Without it, a replica whose view has ended could deliver a task that the worker has
//! already finished in the next view.

#[derive(Default)]
pub(super) struct Fence {
    /// The number of batches sealed in this view.
    sealed: u64,
    /// The number of those batches that have passed the fence.
    passed: u64,
    /// True if a poll waits for a batch that has not been sealed yet.
    needs_batch: bool,
}

/// The number of batches that must have passed the fence before a poll is answered.
#[derive(Clone, Copy)]
pub(super) struct RequiredBatch(u64);

impl Fence {
    /// The requirement for a poll that arrives now.
    pub(super) fn next_batch(&self) -> RequiredBatch {
        RequiredBatch(self.sealed + 1)
    }

    /// Returns true if `required` has passed the fence. Otherwise asks for that batch, unless it is
    /// sealed already.
    pub(super) fn check(&mut self, required: RequiredBatch) -> bool {
        if self.passed >= required.0 || !crate::types::safeguard::FENCE.holds() {
            return true;
        }
        self.needs_batch |= self.sealed < required.0;
        false
    }

    pub(super) fn needs_batch(&self) -> bool {
        self.needs_batch
    }

    pub(super) fn batch_sealed(&mut self) {
        self.sealed += 1;
        self.needs_batch = false;
    }

    pub(super) fn batch_passed(&mut self) {
        self.passed = self.sealed;
    }

    #[cfg(test)]
    pub(super) fn check_invariants(&self) {
        let in_flight = self.sealed.checked_sub(self.passed);
        assert!(
            matches!(in_flight, Some(0 | 1)),
            "at most one batch is in flight"
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_that_was_sealed_before_a_poll_does_not_release_it() {
        let mut fence = Fence::default();
        fence.batch_sealed();
        let required = fence.next_batch();
        fence.batch_passed();
        assert!(!fence.check(required));
        assert!(fence.needs_batch());

        fence.batch_sealed();
        assert!(!fence.check(required));
        assert!(!fence.needs_batch());

        fence.batch_passed();
        assert!(fence.check(required));
    }
}
