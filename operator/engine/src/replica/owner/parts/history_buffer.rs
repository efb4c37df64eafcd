//! The events of one run that are not in a batch yet, and the choice of when to write a snapshot.

use jiff::Timestamp;
use pawl_core::run::{Entry, Event};

use crate::replica::machine::Machine;
use crate::types::codec::encode_history;

/// A run gets a new snapshot after this many bytes of history, if the snapshot would be much
/// smaller than that history.
const SNAPSHOT_BYTES: usize = 256 << 10;
/// A parked run is read back soon, so it gets a snapshot after less history. A shorter history is
/// as quick to replay.
const PARKED_SNAPSHOT_BYTES: usize = SNAPSHOT_BYTES / 64;
/// A run whose state is larger gets no new snapshot, and is replayed from an earlier one.
const MAX_SNAPSHOT: usize = 256 << 20;

#[derive(Default)]
pub struct HistoryBuffer {
    unwritten: Vec<Entry>,
    /// The number of the next row of history.
    next_seq: i64,
    snapshot_bytes: usize,
    bytes_since_snapshot: usize,
}

impl HistoryBuffer {
    /// The buffer of a run that has been read from the database.
    pub fn loaded(next_seq: i64, snapshot_bytes: usize, bytes_since_snapshot: usize) -> Self {
        Self {
            unwritten: Vec::new(),
            next_seq,
            snapshot_bytes,
            bytes_since_snapshot,
        }
    }

    pub fn next_seq(&self) -> i64 {
        self.next_seq
    }

    pub fn snapshot_bytes(&self) -> usize {
        self.snapshot_bytes
    }

    /// True if loading the run again would read little.
    pub fn is_cheap_to_load(&self) -> bool {
        self.snapshot_bytes + self.bytes_since_snapshot <= SNAPSHOT_BYTES
    }

    pub fn push(&mut self, at: Timestamp, events: Vec<Event>) {
        match self.unwritten.last_mut() {
            Some(entry) if entry.at == at => entry.events.extend(events),
            _ => self.unwritten.push(Entry { at, events }),
        }
    }

    /// Encodes the unwritten events as numbered rows of history.
    pub fn take_rows(&mut self) -> Vec<(i64, Vec<u8>)> {
        let rows: Vec<_> = (self.next_seq..)
            .zip(encode_history(&self.unwritten))
            .collect();
        self.unwritten.clear();
        self.next_seq += rows.len() as i64;
        self.bytes_since_snapshot += rows.iter().map(|(_, body)| body.len()).sum::<usize>();
        rows
    }

    /// A snapshot of `machine` with the number of the row after it, if a snapshot is due.
    pub fn take_snapshot(&mut self, machine: &Machine, is_parked: bool) -> Option<(i64, Vec<u8>)> {
        let least = if is_parked {
            PARKED_SNAPSHOT_BYTES
        } else {
            SNAPSHOT_BYTES
        };
        if self.bytes_since_snapshot
            <= least
                .max(self.snapshot_bytes)
                .max(2 * machine.payload_size())
        {
            return None;
        }
        let body = machine.encode(MAX_SNAPSHOT);
        self.snapshot_bytes = body.as_ref().map_or(MAX_SNAPSHOT, Vec::len);
        self.bytes_since_snapshot = 0;
        Some((self.next_seq, body?))
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::{new_run, run_id};
    use super::*;

    #[test]
    fn a_parked_run_gets_a_snapshot_sooner_and_only_once() {
        let machine = new_run(run_id(1), "a").machine;
        let mut buffer = HistoryBuffer::loaded(3, 0, 10_000);
        assert!(buffer.take_snapshot(&machine, false).is_none());
        assert_eq!(buffer.take_snapshot(&machine, true).unwrap().0, 3);
        assert!(buffer.take_snapshot(&machine, true).is_none());
    }
}
