//! Decides what to read from Postgres next, and holds the requests that wait for a read. One read
//! is in flight at a time.
//!
//! A run leaves memory only when the database has all of it and no read is in flight. So a run that
//! a read returns is either still in memory, in which case the copy is dropped, or is exactly as
//! the read found it.

use std::collections::VecDeque;

use jiff::Timestamp;
use pawl_protocol::RunId;

use crate::types::ids::{Map, Name};
use crate::types::read::{Read, RetryRead};

const NAMES_AT_ONCE: usize = 256;
const RETRIES_AT_ONCE: usize = 32;

pub struct Loader<R> {
    /// The requests that wait for the latest run of a name, in the order that they came.
    waiting: Map<Name, Vec<R>>,
    names_to_read: VecDeque<Name>,
    /// The children that are to be retried once their histories have been read.
    retries_to_read: VecDeque<RetryRead>,
    is_reading: bool,
    /// The runs to evict once no read is in flight, unless they have changed by then.
    evictable: Vec<RunId>,
    /// No parked run is due before this time.
    next_wake: Option<Timestamp>,
    scan: Scan,
}

/// A scan for parked runs would find the same runs again until the database knows that they have
/// been loaded.
#[derive(Clone, Copy, PartialEq)]
enum Scan {
    Allowed,
    AwaitingSeal,
    AwaitingCommit,
}

impl<R> Loader<R> {
    pub fn new(now: Timestamp) -> Self {
        Self {
            waiting: Map::default(),
            names_to_read: VecDeque::new(),
            retries_to_read: VecDeque::new(),
            is_reading: false,
            evictable: Vec::new(),
            next_wake: Some(now),
            scan: Scan::Allowed,
        }
    }

    pub fn is_awaited(&self, name: &Name) -> bool {
        self.waiting.contains_key(name)
    }

    /// Holds `request` until the latest run of `name` has been read.
    pub fn wait_for(&mut self, name: Name, request: R) {
        let earlier = self.waiting.entry(name).or_insert_with_key(|name| {
            self.names_to_read.push_back(name.clone());
            Vec::new()
        });
        earlier.push(request);
    }

    pub fn take_waiting(&mut self, name: &Name) -> Vec<R> {
        self.waiting.remove(name).unwrap_or_default()
    }

    pub fn read_for_retry(&mut self, retry: RetryRead) {
        self.retries_to_read.push_back(retry);
    }

    /// Makes sure that parked runs are scanned by `time`.
    pub fn wake_by(&mut self, time: Option<Timestamp>) {
        self.next_wake = self.next_wake.into_iter().chain(time).min();
    }

    /// Starts the next read, if one is needed and none is in flight. It takes the parked runs that
    /// are due by `horizon`, and those of the queue that `next_refill` gives. [`Self::finished`]
    /// must follow.
    pub fn next_read(
        &mut self,
        horizon: Timestamp,
        next_refill: impl FnOnce() -> Option<(Name, i32)>,
    ) -> Option<Read> {
        if self.is_reading {
            return None;
        }
        let mut read = Read {
            names: take_first(&mut self.names_to_read, NAMES_AT_ONCE),
            retries: take_first(&mut self.retries_to_read, RETRIES_AT_ONCE),
            ..Read::default()
        };
        // A child that is to be retried may have left memory since it was asked for.
        read.names
            .extend(read.retries.iter().map(|retry| retry.name.clone()));
        if self.scan == Scan::Allowed {
            read.due_by = self
                .next_wake
                .take_if(|due| *due <= horizon)
                .map(|_| horizon);
            read.refill = next_refill();
        }
        self.is_reading = read.due_by.is_some() || read.refill.is_some() || !read.names.is_empty();
        self.is_reading.then_some(read)
    }

    /// Ends the read in flight. After one that `has_unparked` runs, scans wait until those runs
    /// have been written.
    pub fn finished(&mut self, has_unparked: bool) {
        self.is_reading = false;
        if has_unparked {
            self.scan = Scan::AwaitingSeal;
        }
    }

    pub fn sealed(&mut self) {
        if self.scan == Scan::AwaitingSeal {
            self.scan = Scan::AwaitingCommit;
        }
    }

    pub fn committed(&mut self) {
        if self.scan == Scan::AwaitingCommit {
            self.scan = Scan::Allowed;
        }
    }

    pub fn add_evictable(&mut self, id: RunId) {
        self.evictable.push(id);
    }

    /// The runs that may be evicted now. There are none while a read is in flight.
    pub fn take_evictable(&mut self) -> Vec<RunId> {
        if self.is_reading {
            Vec::new()
        } else {
            std::mem::take(&mut self.evictable)
        }
    }

    /// `cached` are the runs that are in memory only until they can be evicted.
    #[cfg(test)]
    pub fn check_invariants(&self, mut cached: impl Iterator<Item = RunId>) {
        assert!(
            cached.all(|id| self.evictable.contains(&id)),
            "a cached run would never be evicted"
        );
        let is_queued = |name| self.names_to_read.contains(name);
        assert!(
            self.is_reading || self.waiting.keys().all(is_queued),
            "a request waits for no read"
        );
    }
}

fn take_first<T>(queue: &mut VecDeque<T>, most: usize) -> Vec<T> {
    queue.drain(..queue.len().min(most)).collect()
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::{NOW, TENANT, run_id};
    use super::*;

    #[test]
    fn requests_for_one_name_share_a_read_and_keep_their_order() {
        let mut loader = Loader::new(NOW);
        loader.wait_for(TENANT.name("a"), 1);
        loader.wait_for(TENANT.name("a"), 2);
        assert_eq!(
            loader.next_read(NOW, || None).unwrap().names,
            [TENANT.name("a")]
        );
        loader.wait_for(TENANT.name("a"), 3);
        assert_eq!(loader.take_waiting(&TENANT.name("a")), [1, 2, 3]);
    }

    #[test]
    fn no_run_is_evicted_while_a_read_is_in_flight() {
        let mut loader = Loader::<()>::new(NOW);
        loader.next_read(NOW, || None).unwrap();
        loader.add_evictable(run_id(1));
        assert!(loader.take_evictable().is_empty());
        loader.finished(false);
        assert_eq!(loader.take_evictable(), [run_id(1)]);
    }

    #[test]
    fn a_scan_waits_for_the_commit_that_has_the_runs_of_the_last_scan() {
        let mut loader = Loader::<()>::new(NOW);
        loader.finished(true);
        loader.committed();
        assert!(loader.next_read(NOW, || None).is_none());
        loader.sealed();
        loader.committed();
        assert_eq!(loader.next_read(NOW, || None).unwrap().due_by, Some(NOW));
    }
}
