//! The peers that this replica knows, and when each was last heard from.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::Instant;

use crate::cluster::peers::wire::ClientFrame;
use crate::store::members::Member;
use crate::types::ids::{ReplicaId, View};
use crate::types::reply::Reply;
use crate::types::request::Request;

pub(super) const PING_INTERVAL: Duration = Duration::from_secs(1);
/// A peer that has been silent for this long is unreachable. The time is longer than a lease, so a
/// dead peer is evicted before any replica gives up its shards for being unable to reach it.
const UNREACHABLE_AFTER: Duration = Duration::from_secs(10);
const OUTGOING_QUEUE: usize = 4096;

/// An item in the queue of a connection to a peer.
pub(super) enum Outgoing {
    Frame(ClientFrame),
    Request(u64, View, Request, Reply),
}

struct Peer {
    /// The connection closes shortly after this sender is dropped.
    outgoing: mpsc::Sender<Outgoing>,
    added_at: Instant,
    /// The last pong on the connection that this replica dialled.
    last_pong: Option<Instant>,
    /// The last ping on the connection that the peer dialled.
    last_ping: Option<Instant>,
    /// True if the last pong said that the peer has its lease.
    has_lease: bool,
}

/// The state that the connections in both directions share.
#[derive(Default)]
pub(super) struct PeerTable(Mutex<HashMap<ReplicaId, Peer>>);

impl PeerTable {
    fn lock(&self) -> MutexGuard<'_, HashMap<ReplicaId, Peer>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Forgets the peers that are not among `members`. Adds each new member that has an address,
    /// other than `local`, and calls `dial` with its queue.
    pub(super) fn set_members(
        &self,
        local: ReplicaId,
        members: &[Member],
        mut dial: impl FnMut(ReplicaId, SocketAddr, mpsc::Receiver<Outgoing>),
    ) {
        let mut peers = self.lock();
        peers.retain(|id, _| members.iter().any(|member| member.id == *id));
        for member in members.iter().filter(|member| member.id != local) {
            let Some(address) = member.address else {
                continue;
            };
            peers.entry(member.id).or_insert_with(|| {
                let (outgoing, queue) = mpsc::channel(OUTGOING_QUEUE);
                dial(member.id, address, queue);
                Peer {
                    outgoing,
                    added_at: Instant::now(),
                    last_pong: None,
                    last_ping: None,
                    has_lease: false,
                }
            });
        }
    }

    pub(super) fn contains(&self, id: ReplicaId) -> bool {
        self.lock().contains_key(&id)
    }

    /// Returns true for a known peer's first ping.
    pub(super) fn record_ping(&self, id: ReplicaId, now: Instant) -> bool {
        self.lock()
            .get_mut(&id)
            .is_some_and(|peer| peer.last_ping.replace(now).is_none())
    }

    /// Returns true for a known peer's first pong.
    pub(super) fn record_pong(&self, id: ReplicaId, has_lease: bool, now: Instant) -> bool {
        self.lock().get_mut(&id).is_some_and(|peer| {
            peer.has_lease = has_lease;
            peer.last_pong.replace(now).is_none()
        })
    }

    pub(super) fn is_connected(&self, id: ReplicaId, trust_new: bool, now: Instant) -> bool {
        self.lock().get(&id).is_some_and(|peer| {
            let is_recent = |heard_at: Option<Instant>| {
                heard_at
                    .or(trust_new.then_some(peer.added_at))
                    .is_some_and(|at| now < at + UNREACHABLE_AFTER)
            };
            is_recent(peer.last_pong) && is_recent(peer.last_ping)
        })
    }

    pub(super) fn any_has_lease(&self, now: Instant) -> bool {
        let is_recent = |at: Instant| now < at + 2 * PING_INTERVAL;
        self.lock()
            .values()
            .any(|peer| peer.has_lease && peer.last_pong.is_some_and(is_recent))
    }

    pub(super) fn queue_of(&self, id: ReplicaId) -> Option<mpsc::Sender<Outgoing>> {
        self.lock().get(&id).map(|peer| peer.outgoing.clone())
    }

    /// Queues `frame` for a peer. The frame is dropped if the peer is unknown or its queue is full.
    pub(super) fn try_send(&self, id: ReplicaId, frame: ClientFrame) {
        if let Some(peer) = self.lock().get(&id) {
            let _ = peer.outgoing.try_send(Outgoing::Frame(frame));
        }
    }

    /// Queues a frame for every peer whose queue has room.
    pub(super) fn try_broadcast(&self, frame: impl Fn() -> ClientFrame) {
        for peer in self.lock().values() {
            let _ = peer.outgoing.try_send(Outgoing::Frame(frame()));
        }
    }
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;
    use crate::types::ids::Revision;

    const LOCAL: ReplicaId = ReplicaId(Uuid::nil());
    const PEER: ReplicaId = ReplicaId(Uuid::max());

    /// Returns the queues of the peers that were dialled.
    fn set_members(table: &PeerTable, ids: &[ReplicaId]) -> Vec<mpsc::Receiver<Outgoing>> {
        let member = |id: &ReplicaId| Member {
            id: *id,
            address: Some(([127, 0, 0, 1], 0).into()),
            revision: Revision::default(),
        };
        let members: Vec<_> = ids.iter().map(member).collect();
        let mut queues = Vec::new();
        table.set_members(LOCAL, &members, |_, _, queue| queues.push(queue));
        queues
    }

    #[test]
    fn a_peer_is_dialled_once_and_its_queue_closes_when_it_leaves() {
        let table = PeerTable::default();
        let queues = set_members(&table, &[LOCAL, PEER]);
        assert_eq!(queues.len(), 1);
        assert!(set_members(&table, &[LOCAL, PEER]).is_empty());
        assert!(!queues[0].is_closed());

        set_members(&table, &[LOCAL]);
        assert!(queues[0].is_closed());
    }

    #[test]
    fn a_peer_is_connected_only_while_it_is_heard_in_both_directions() {
        let table = PeerTable::default();
        set_members(&table, &[PEER]);
        let now = Instant::now();
        assert!(table.is_connected(PEER, true, now));

        assert!(table.record_ping(PEER, now));
        assert!(!table.is_connected(PEER, false, now));
        assert!(table.record_pong(PEER, true, now));
        assert!(table.is_connected(PEER, false, now));
        assert!(table.any_has_lease(now));

        let later = now + UNREACHABLE_AFTER;
        assert!(!table.record_ping(PEER, later));
        assert!(!table.is_connected(PEER, true, later));
        assert!(!table.any_has_lease(later));
    }
}
